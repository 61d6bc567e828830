import pytest
from hypothesis import given
from hypothesis import strategies as st

from wenzhen.concepts.spelling import fold_character
from wenzhen.reader import Doc


@pytest.mark.parametrize(
    ("typed", "flat"),
    [
        ("寶寶發燒，睡不著", "宝宝发烧,睡不着"),
        ("３８．５℃", "38.5°c"),
        ("做了ＣＴ和Ⅱ期", "做了ct和ii期"),
        ("咳😷嗽👨‍👩‍👧👍🏽", "咳嗽"),
        ("  发烧 \u3000 咳嗽\n乾嘔 ", "发烧,咳嗽,干呕"),
        ("宝 宝 两 个 月", "宝宝两个月"),
        ("体温37，8", "体温37.8"),
        ("体温37，8天了", "体温37,8天了"),
        ("\ud800\x00", ""),
    ],
)
def test_folding(typed, flat):
    assert Doc(typed).flat == flat


def test_clauses_know_their_sentence_and_their_question_mark():
    doc = Doc("发烧，咳嗽。要紧吗？")
    clauses = [(doc.quote(each.start, each.end), each.sentence, each.question_mark) for each in doc.clauses]
    assert clauses == [("发烧", 0, False), ("咳嗽", 0, False), ("要紧吗", 1, True)]


@given(st.text(st.characters() | st.sampled_from("發燒℃Ⅱ３😭 \n")))
def test_each_folded_character_comes_from_the_character_it_points_to(text):
    doc = Doc(text)
    assert len(doc.text) == len(doc.flat) == len(doc.origins)
    assert doc.origins == sorted(doc.origins)
    for index, character in enumerate(doc.text):
        assert character in fold_character(doc.quote(index, index + 1)) + "."
