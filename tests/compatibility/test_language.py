"""A clinic's concept table and tagger, as the last release wrote and read them."""

import asyncio
import json
import shutil
from pathlib import Path

import pytest

from wenzhen.concepts import ConceptTable, Kind
from wenzhen.inference import Repository
from wenzhen.inference.embedded import EmbeddedInference
from wenzhen.reader import Reader
from wenzhen_models.checkpoint import shipped_checkpoints
from wenzhen_models.cli import main

RELEASED = Path(__file__).with_name("04f2cfc")
CONCEPTS = RELEASED / "concepts.csv"
READINGS = json.loads((RELEASED / "language.json").read_bytes())


@pytest.fixture
def stored(tmp_path):
    shutil.unpack_archive(RELEASED / "language.zip", tmp_path)
    return tmp_path


async def assert_reads_as_released(models):
    repository = Repository(models)
    reader = Reader(ConceptTable.load(CONCEPTS), repository, EmbeddedInference(repository))
    for text, then in READINGS.items():
        findings = (await reader.read_with_tagger(text)).findings
        assert [[m.name, m.status] for m in findings if m.linked] == then


async def run(*command):
    assert await asyncio.to_thread(main, list(map(str, command))) == 0


def test_a_concept_table_keeps_every_cell():
    table = ConceptTable.load(CONCEPTS)
    cough = table.find("夜头咳")
    assert (cough.name, cough.id, cough.question) == ("半夜咳", "cough_at_midnight", "孩子夜里有没有咳嗽？")
    assert (cough.hpo, cough.snomed, cough.icd10) == ("HP:0012735", "161947006", "R05")
    assert (table.broader("半夜咳"), cough.near) == (("咳嗽",), ("干咳",))
    assert table.find("打摆子").question == "娃娃有没有发烧？"
    assert table.find("肺炎").icd10 == "J18.901"
    assert (table.find("胎癣").name, table.find("胎癣").kind) == ("奶癣", Kind.DIAGNOSIS)


async def test_a_model_repository_reads_as_it_did_and_the_word_list_adds_drugs(stored):
    await assert_reads_as_released(stored / "models")
    repository = Repository(stored / "models")
    analysis = await Reader(None, repository, EmbeddedInference(repository)).read_with_tagger("吃了头孢")
    assert analysis.tagged
    assert [(m.name, m.kind) for m in analysis.of("drug")] == [("头孢", "drug")]


async def test_a_checkpoint_is_exported_again(stored):
    await run("export", "--checkpoints", stored / "checkpoints", "--out", stored / "again")
    await assert_reads_as_released(stored / "again")


async def test_training_goes_on_from_a_checkpoint_and_keeps_its_vocabulary(stored):
    earlier, later = stored / "checkpoints/language", stored / "later/language"
    options = ("--text", stored / "text.csv", "--concepts", CONCEPTS, "--epochs", 1, "--held-out", 0)
    await run("train", "language", *options, "--start-from", earlier, "--out", later.parent)
    then, now = (json.loads((each / "vocabulary.json").read_bytes()) for each in (earlier, later))
    assert now["characters"].startswith(then["characters"])
    assert now["names"][: len(then["names"])] == then["names"]


async def test_a_newer_tagger_joins_the_repository_and_the_older_stays(stored):
    shutil.copytree(shipped_checkpoints() / "language", stored / "newer/language")
    await run("export", "--checkpoints", stored / "newer", "--out", stored / "models")
    repository = Repository(stored / "models")
    assert repository.release("language", 1).graph("tagger").exists()
    analysis = await Reader(None, repository, EmbeddedInference(repository)).read_with_tagger("吃了多酶片")
    assert [m.name for m in analysis.of("drug")] == ["多酶片"]
