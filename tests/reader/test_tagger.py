"""What the shipped tagger adds to the word list."""

import numpy as np
import pytest

from wenzhen.concepts import ConceptTable
from wenzhen.errors import InvalidInput, Unavailable
from wenzhen.inference import Repository
from wenzhen.inference.embedded import EmbeddedInference
from wenzhen.reader import Reader
from wenzhen.reader.analysis import Kind, Span
from wenzhen.reader.decoding import Decoder
from wenzhen.reader.encoding import BUCKETS, CARE_TAGS, LONGEST_MENTION, VOCABULARY_FORMAT, Vocabulary
from wenzhen.reader.wordlist import WordList
from wenzhen_models.language.graphs import MAX_BATCH

MISSED = pytest.mark.xfail(reason="the shipped tagger scores this span below its threshold")


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("拉的有点稀", "稀便"),
        ("鼻子完全不通气", "鼻塞"),
        pytest.param("大便是墨绿色的", "绿便", marks=MISSED),
        pytest.param("鼻子呼哧呼哧不通", "鼻塞", marks=MISSED),
    ],
)
def test_wordings_that_the_table_lacks_are_found_and_linked(tagged, listed, text, name):
    assert listed(text).mentions == ()
    assert [(m.name, m.linked, m.status) for m in tagged(text).mentions] == [(name, True, "present")]


def test_drugs_that_no_list_holds_are_found(tagged):
    assert [m.name for m in tagged("吃了多酶片和莲花清瘟颗粒").of("drug")] == ["多酶片", "莲花清瘟颗粒"]


def test_a_listed_drug_or_test_is_kept_whatever_the_tagger_makes_of_it(tagged):
    assert [m.name for m in tagged("吃了中药，做过骨龄").of("drug", "test")] == ["中药", "骨龄"]


def test_a_drug_never_stands_in_the_place_of_a_listed_symptom():
    text, table = "昏迷,咳喘宁", ConceptTable.load()
    words, nothing = WordList.of(table), np.zeros((len(text), LONGEST_MENTION))
    care = np.zeros((*nothing.shape, len(CARE_TAGS)))
    care[0, 1, 0] = care[3, 2, 0] = 1
    listed = [Span(0, 2, "昏迷", Kind.SYMPTOM), Span(3, 4, "咳嗽", Kind.SYMPTOM)]
    scores = {"spans": nothing, "open_spans": nothing, "care_spans": care}
    spans = Decoder(text, listed, scores, Vocabulary(characters="", names=[]), table, words).spans()
    assert [(text[s.start : s.end], s.kind) for s in spans] == [("昏迷", "symptom"), ("咳喘宁", "drug")]


@pytest.mark.parametrize(
    ("text", "fever"), [("疹子退了", False), ("退黄", False), ("红点一直不退", False), ("烧一直不退", True)]
)
def test_only_a_fever_that_recedes_is_a_fever(text, fever):
    table, nothing = ConceptTable.load(), np.zeros((len(text), LONGEST_MENTION))
    sure = nothing.copy()
    start = min(text.index(each) for each in "一退" if each in text)
    sure[start, text.index("退") - start] = 1
    scores = {"spans": sure, "open_spans": nothing, "names": np.zeros(len(text), int)}
    scores["name_probabilities"] = np.ones(len(text))
    vocabulary = Vocabulary(characters="", names=["退热"])
    assert bool(Decoder(text, [], scores, vocabulary, table, WordList.of(table)).spans()) is fever


def test_a_finding_that_fits_no_concept_is_returned_unlinked(tagged):
    (mention,) = tagged("孩子指甲发黑").mentions
    assert (mention.name, mention.linked) == ("指甲发黑", False)


async def test_with_inference_down_the_word_list_reads_alone(listed):
    class Down(EmbeddedInference):
        async def infer(self, model, version, inputs):
            raise Unavailable("down")

    text = "两个月，发烧38.5，没有抽搐"
    analysis = await Reader(None, Repository.shipped(), Down(Repository.shipped())).read_with_tagger(text)
    assert (analysis, analysis.tagged, analysis.age_days) == (listed(text), False, 60)


async def test_inputs_take_only_a_few_shapes_so_that_triton_can_batch_them():
    shapes = set()

    class Watched(EmbeddedInference):
        async def infer(self, model, version, inputs):
            shapes.add(inputs["characters"].shape)
            return await super().infer(model, version, inputs)

    reader = Reader(None, Repository.shipped(), Watched(Repository.shipped()))
    for text in (*("咳" * length for length in range(1, 300, 7)), "㍿" * 4_000):
        assert (await reader.read_with_tagger(text)).tagged
    assert {width for _, width in shapes} == set(BUCKETS)
    assert 1 < max(rows for rows, _ in shapes) <= MAX_BATCH


def test_a_newer_vocabulary_is_refused(tmp_path):
    path = tmp_path / "vocabulary.json"
    path.write_text(Vocabulary(format=VOCABULARY_FORMAT + 1, characters="", names=[]).model_dump_json())
    with pytest.raises(InvalidInput, match="upgrade wenzhen"):
        Vocabulary.read(path)
