from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wenzhen.qa.cascade import best, final_scores
from wenzhen.qa.heatmap import heat_map
from wenzhen.qa.lexical import Bm25, overlap, substitution, terms, unmatched
from wenzhen.qa.settings import Fusion, Linear
from wenzhen.qa.text import TextEncoder, bucket, fold


@pytest.fixture(scope="module")
def reader(qa_repository):
    return TextEncoder(qa_repository.release("qa").asset("tokenizer.json").read_text("utf-8"))


def test_capitals_width_and_traditional_characters_are_folded():
    assert fold("發燒３９℃，做ＣＴ") == "发烧39°c,做ct"


@given(text=st.text(max_size=80), limit=st.integers(3, 40))
def test_any_text_fits_its_limit_between_two_markers(reader, text, limit):
    tokens = reader.read(text, limit)
    assert 2 <= len(tokens.ids) <= limit
    assert (tokens.ids[0], tokens.ids[-1]) == (2, 3)
    assert len(tokens.pieces) == len(tokens.ids) - 2


def test_truncation_is_flagged_exactly_when_a_token_is_lost(reader):
    assert not reader.read("孩子发烧", 6).truncated
    cut = reader.read("孩子发烧了", 6)
    assert (cut.truncated, cut.pieces) == (True, list("孩子发烧"))


def test_a_typed_marker_stays_text(reader):
    assert reader.read("发烧[SEP]咳嗽", 32).ids.count(3) == 1


def test_lengths_fall_into_a_few_buckets():
    assert {bucket(length) for length in range(2, 49)} == {16, 32, 48}


def test_bigrams_stop_at_punctuation_and_latin_words_stay_whole():
    assert terms("发烧，做CT") == ["发", "烧", "发烧", "做", "ct", "做ct"]
    assert overlap("发烧", "發燒") == 1
    assert overlap("发烧", "") == 0


def test_bm25_is_relative_to_the_best_and_survives_texts_without_terms():
    assert Bm25.of(["骨折要固定", "发烧多喝水"]).scores("发烧了").tolist() == [0, 1]
    assert Bm25.of(["！", "？"]).scores("发烧").tolist() == [0, 0]
    assert Bm25.of(["发烧"]).scores("……").tolist() == [0]


@given(st.lists(st.tuples(st.floats(-1, 1), st.floats(-50, 50)), min_size=1, max_size=12), st.integers(1, 15))
def test_the_shortlist_outranks_the_rest_which_keep_their_order(candidates, depth):
    first, matcher = np.array(candidates).round(3).T
    one, two = Linear(weights={"encoder": 1}), Linear(weights={"matcher": 1})
    fusion = Fusion(shortlist=one, final=two, confidence_by_answer=one, confidence_by_question=one)
    shortlist = best(first, depth)
    scores = final_scores(fusion, {"encoder": first}, shortlist, matcher[shortlist])
    rest = np.setdiff1d(np.arange(len(first)), shortlist)
    assert scores[shortlist].tolist() == matcher[shortlist].tolist()
    assert (scores[rest] < scores[shortlist].min()).all()
    assert (np.diff(scores[rest][first[rest].argsort()]) >= 0).all()


def test_the_heat_map_keeps_labels_as_text_and_shades_by_strength():
    picture = ElementTree.fromstring(heat_map(["烧", "<b>"], ["热", "&\x01"], [[0.9, 0.1], [0.1, 0.5]]))
    labels = [text.text for text in picture.findall("{*}text")]
    lightness = [int(cell.get("fill").split()[-1][:-2]) for cell in picture.findall("{*}rect")[1:]]
    assert sorted(labels[1:]) == sorted(["烧", "<b>", "热", "&"])
    assert lightness[0] < lightness[3] < lightness[1] == lightness[2]


def test_one_swapped_word_counts_against_a_question_and_an_added_or_idle_one_does_not():
    stored = "耳朵里有耳屎可以自己掏吗"
    assert substitution("耳朵里有虫子可以自己掏吗", stored) > 0.2
    assert substitution("孩子耳朵里有很多耳屎,可以自己掏吧", stored) == 0
    assert substitution("耵聍需要挖出来吗", stored) == 0
    assert unmatched("可以掏虫吗", stored) == 0.5
