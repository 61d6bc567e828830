"""What the shipped tagger adds to the word list."""

import pytest

from wenzhen.concepts import ConceptTable
from wenzhen.errors import InvalidInput
from wenzhen.inference import Repository
from wenzhen.inference.embedded import EmbeddedInference
from wenzhen.language.encoding import BUCKETS, MAX_BATCH, Vocabulary
from wenzhen.language.linker import Linker
from wenzhen.language.parser import Parser
from wenzhen.language.wordlist import WordList

TABLE = ConceptTable.load()
LINKER = Linker(TABLE, WordList(TABLE))


@pytest.mark.parametrize(
    ("text", "name"),
    [("拉的有点稀", "稀便"), ("大便是墨绿色的", "绿便"), ("体温39.4", "高热"), ("鼻子呼哧呼哧不通", "鼻塞")],
)
async def test_wordings_that_the_table_lacks_are_found_and_linked(tagger, word_list, text, name):
    assert (await word_list.parse(text)).mentions == ()
    assert [(m.name, m.linked) for m in (await tagger.parse(text)).mentions] == [(name, True)]


async def test_a_finding_that_fits_no_concept_is_returned_unlinked(tagger):
    (mention,) = (await tagger.parse("孩子手指麻木")).mentions
    assert (mention.name, mention.linked) == ("手指麻木", False)


@pytest.mark.parametrize(
    ("wording", "proposed", "name"),
    [
        ("发烧", "咳嗽", "发热"),
        ("烧到39度", "发热", "高热"),
        ("三十七度八", None, "低热"),
        ("36.8", "低热", None),
        ("嗓子冒烟", "咽喉不适", "咽喉不适"),
        ("膝盖发麻", "咽喉不适", None),
        ("膝盖发麻", "不在表里", None),
    ],
)
def test_linking(wording, proposed, name):
    assert LINKER.link(wording, proposed, strict=True) == name


async def test_inputs_take_only_a_few_shapes_so_that_triton_can_batch_them():
    shapes = set()

    class Watched(EmbeddedInference):
        async def infer(self, model, version, inputs):
            shapes.add(inputs["characters"].shape)
            return await super().infer(model, version, inputs)

    parser = Parser(TABLE, Repository.shipped(), Watched(Repository.shipped()))
    for text in (*("咳" * length for length in range(1, 300, 7)), "㍿" * 4_000):
        await parser.parse(text)
    assert {width for _, width in shapes} == set(BUCKETS)
    assert max(rows for rows, _ in shapes) == MAX_BATCH


def test_a_newer_vocabulary_is_refused(tmp_path):
    path = tmp_path / "vocabulary.json"
    path.write_text(Vocabulary(format=2, characters="", names=[]).model_dump_json())
    with pytest.raises(InvalidInput, match="upgrade wenzhen"):
        Vocabulary.read(path)
