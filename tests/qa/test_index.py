import dataclasses
import json
import shutil

import numpy as np
import pytest

from wenzhen.errors import Conflict, InvalidInput, NotReady
from wenzhen.qa.bank import Bank, build_bank
from wenzhen.qa.entries import SAMPLE_BANK, read_entries
from wenzhen.qa.index import INDEX_FORMAT, current_version, read_index, write_index
from wenzhen.qa.lexical import Bm25
from wenzhen.qa.settings import Linear
from wenzhen.v1.qa_pb2 import AskRequest

ENTRIES = read_entries(SAMPLE_BANK)


@pytest.fixture
async def bank(models):
    return await build_bank(models, ENTRIES[:6])


@pytest.fixture
def index(tmp_path, bank):
    write_index(tmp_path / "bank.index", bank, 1)
    return tmp_path / "bank.index"


async def first_id(servicer, entry):
    return (await servicer.Ask(AskRequest(question=entry.question, min_confidence=0))).answers[0].id


async def test_a_running_service_follows_a_new_version(serve, models, index):
    servicer = serve(index)
    assert await first_id(servicer, ENTRIES[2]) == ENTRIES[2].id
    for version in (2, 3):
        write_index(index, await build_bank(models, ENTRIES[20:24]), version)
    assert await first_id(servicer, ENTRIES[21]) == ENTRIES[21].id
    assert sorted(path.name for path in index.iterdir()) == ["2", "3", "wenzhen-index"]


async def test_only_new_entries_are_encoded(models, bank):
    marked, heard = dataclasses.replace(bank, vectors=bank.vectors * 0), []
    grown = await build_bank(models, ENTRIES[4:8], marked, heard.append)
    assert np.linalg.norm(grown.vectors[1], axis=1) == pytest.approx([0, 0, 1, 1])
    assert heard == [2, 1, 1]


def test_search_covers_the_stored_questions():
    entries = [dataclasses.replace(entry, answer="请看医生") for entry in ENTRIES]
    bank = Bank.of(entries, np.zeros((2, len(entries), 4), np.float32), "")
    (place,) = bank.search(Linear(weights={"encoder": 1, "bm25": 1}), "蜂蜜", np.ones(4, np.float32), 1)
    assert entries[place].id == "honey"


def test_an_interrupted_build_leaves_the_old_index_whole(index, bank, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Bm25, "save", interrupt)
    with pytest.raises(KeyboardInterrupt):
        write_index(index, bank, 2)
    (index / ".draft-of-a-killed-build").mkdir()
    assert read_index(index, current_version(index)).entries == ENTRIES[:6]


def test_the_slower_of_two_builds_is_refused(index, bank):
    with pytest.raises(Conflict):
        write_index(index, bank, 1)


async def test_another_encoders_index_is_refused_with_the_command(serve, index, bank):
    write_index(index, dataclasses.replace(bank, encoder="other"), 2)
    shutil.rmtree(index / "1")
    with pytest.raises(NotReady, match=f"wenzhen index --out {index}"):
        await serve(index).Ask(AskRequest(question="发烧"))


def test_a_newer_or_damaged_index_is_refused(index):
    (index / "1/vectors.npy").write_bytes(b"")
    with pytest.raises(InvalidInput, match="damaged"):
        read_index(index, 1)
    (index / "1/index.json").write_text(json.dumps({"format": INDEX_FORMAT + 1}))
    with pytest.raises(InvalidInput, match="upgrade wenzhen"):
        read_index(index, 1)


def test_a_folder_of_other_things_is_not_taken_for_an_index(tmp_path):
    (tmp_path / "2024").mkdir()
    with pytest.raises(InvalidInput, match="not an answer index"):
        current_version(tmp_path)
