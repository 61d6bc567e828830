"""The half of the check that needs no model."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wenzhen.qa.facts import FactReader, differences
from wenzhen.qa.glossary import shipped_glossary


@pytest.fixture(scope="module")
def conflict():
    read = FactReader().read

    def conflict(asked, stored, answer="请遵医嘱。", age_days=None):
        return differences(read(asked), read(stored), read(answer), age_days).conflict

    return conflict


@pytest.mark.parametrize(
    ("asked", "stored", "kind"),
    [
        ("一岁以下能喝蜂蜜吗", "一岁以上能喝蜂蜜吗", "age"),
        ("2个月能吃布洛芬吗", "6个月以上能吃布洛芬吗", "age"),
        ("不满半岁能吃布洛芬吗", "6个月以上能吃布洛芬吗", "age"),
        ("能喝蜂蜜吗", "一岁以上能喝蜂蜜吗", "unstated age"),
        ("三个月的宝宝能喝蜂蜜吗", "孩子能喝蜂蜜吗", "unstated age"),
        ("妈妈有艾滋病还能喂母乳吗", "妈妈感冒了还能喂母乳吗", "illness"),
        ("水痘要隔离多久", "手足口病要隔离多久", "illness"),
        ("泰诺林隔多久吃一次", "布洛芬隔多久吃一次", "drug"),
        ("10斤的孩子美林吃多少", "10公斤的孩子美林吃多少", "amount"),
        ("孩子美林吃多少", "10公斤的孩子美林吃多少", "amount"),
        ("体温38度以上要吃退烧药吗", "体温38度以下要吃退烧药吗", "amount"),
        ("体温39度要吃退烧药吗", "体温38度以下要吃退烧药吗", "amount"),
        ("体温38度5要吃退烧药吗", "体温不到38℃要吃退烧药吗", "amount"),
        ("咳嗽三周要去医院吗", "咳嗽三天要去医院吗", "amount"),
        ("血友病孩子流鼻血怎么止血", "孩子流鼻血怎么止血", "danger"),
        ("吃完奶总是喷射性吐奶正常吗", "吃完奶总是吐奶正常吗", "danger"),
        ("宝宝拉肚子有血怎么护理", "宝宝拉肚子怎么护理", "danger"),
        ("妈妈在化疗还能喂母乳吗", "妈妈感冒了还能喂母乳吗", "danger"),
        ("孕妇便秘怎么办", "孩子便秘怎么办", "person"),
        ("拉肚子有血要化验吗", "拉肚子没有血要化验吗", "denial"),
        ("咳嗽不发烧要去医院吗", "咳嗽发烧要去医院吗", "denial"),
    ],
)
def test_a_look_alike_conflicts(conflict, asked, stored, kind):
    assert conflict(asked, stored) == kind


@pytest.mark.parametrize(
    ("asked", "stored"),
    [
        ("两岁了能喝蜂蜜吗", "一岁以上能喝蜂蜜吗"),
        ("滿12個月能喝蜂蜜嗎", "一岁以上能喝蜂蜜吗"),
        ("美林隔几个小时能再吃", "布洛芬两次间隔多久"),
        ("感冒要不要吃头孢", "感冒需要吃抗生素吗"),
        ("二十斤的孩子美林吃多少", "10kg的孩子美林吃多少"),
        ("体温37.8要吃退烧药吗", "体温38度以下要吃退烧药吗"),
        ("鼻子出血了怎么止住", "流鼻血怎么止血"),
        ("癫痫病会遗传吗，这种病传给孩子吗", "癫痫会遗传吗"),
        ("多大长牙算正常", "几个月开始长牙"),
        ("打完疫苗发不发烧", "打完疫苗会发烧吗"),
    ],
)
def test_a_rewording_does_not(conflict, asked, stored):
    assert conflict(asked, stored) == ""


def test_with_no_stored_question_the_answer_must_name_the_danger(conflict):
    assert conflict("吐奶是喷射性的", "", "竖抱拍嗝。") == "danger"
    assert conflict("吐奶是喷射性的", "", "喷射性吐奶请就医。") == ""


@pytest.mark.parametrize(("days", "kind"), [(364, "age"), (365, "")])
def test_the_childs_known_age_counts_when_the_question_gives_none(conflict, days, kind):
    assert conflict("能喝蜂蜜吗", "一岁以上能喝蜂蜜吗", age_days=days) == kind


def test_a_babys_known_age_keeps_it_from_an_answer_that_ignores_age(conflict):
    asked = "咳嗽能喝点蜂蜜水吗", "孩子咳嗽能喝蜂蜜吗"
    assert conflict(*asked, "可以少量喝。", age_days=90) == "unstated age"
    assert conflict(*asked, "可以少量喝。", age_days=900) == ""
    assert conflict(*asked, "一岁以内不能喝。", age_days=90) == ""


_WORDS = [
    "孩子",
    "不",
    "没有",
    "发烧",
    "水痘",
    "美林",
    "蜂蜜",
    "能吃",
    "吗",
    "，",
    "3",
    "个月",
    "半",
    "岁",
    "以上",
    "😭",
    "\0",
]


@given(st.lists(st.sampled_from(_WORDS), min_size=1, max_size=8).map("".join))
def test_no_question_conflicts_with_itself_but_for_a_babys_age(conflict, text):
    assert conflict(text, text) in ("", "unstated age")


def test_no_wording_in_the_glossary_names_two_things():
    wordings = [wording for term in shipped_glossary().terms for wording in set(term.wordings)]
    assert [wording for wording in set(wordings) if wordings.count(wording) > 1] == []
