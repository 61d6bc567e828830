"""A bank that changes on disk while it is served."""

import shutil

import pytest

from wenzhen.access.caller import Caller, Role, acting_as
from wenzhen.errors import NotReady
from wenzhen.qa.bank import build_bank
from wenzhen.qa.entries import Entry
from wenzhen.qa.index import write_index
from wenzhen.v1.qa_pb2 import AskRequest

QUESTION = "哪里开发票"


async def served(servicer):
    response = await servicer.Ask(AskRequest(question=QUESTION))
    return response.answers[0].text, response.bank_warning


@pytest.fixture
def build(models, tmp_path):
    async def build(answer, version):
        write_index(tmp_path / "index", await build_bank(models, [Entry("1", QUESTION, answer)]), version)
        return tmp_path / "index"

    return build


async def test_an_edited_file_is_picked_up_and_a_broken_one_is_reported(serve, tmp_path, caplog):
    path = tmp_path / "bank.csv"
    path.write_text(f"问题,回答\n{QUESTION},一楼\n", "utf-8")
    servicer = serve(path)
    assert await served(servicer) == ("一楼", "")
    path.write_text(f"问题,回答\n{QUESTION},二楼大厅\n", "utf-8")
    assert await served(servicer) == ("二楼大厅", "")

    path.write_text(f"问题,回答\n{QUESTION},\n", "utf-8")
    text, warning = await served(servicer)
    assert text == "二楼大厅"
    assert "row 2: the answer is empty" in warning
    with acting_as(Caller(Role.PARENT, "parent", "east")):
        assert await served(servicer) == ("二楼大厅", "")
    assert caplog.text.count("the answer is empty") == 1

    path.write_text(f"问题,回答\n{QUESTION},三楼\n", "utf-8")
    assert await served(servicer) == ("三楼", "")


async def test_an_index_rebuilt_under_the_same_version_is_picked_up(serve, build):
    index = await build("一楼", 1)
    servicer = serve(index)
    assert await served(servicer) == ("一楼", "")
    shutil.rmtree(index)
    text, warning = await served(servicer)
    assert (text, "no answer index" in warning) == ("一楼", True)
    await build("二楼", 1)
    assert await served(servicer) == ("二楼", "")


@pytest.mark.parametrize("name", ["index.json", "entries.jsonl", "vectors.npy", "bm25/*.npy", "bm25/*.json"])
async def test_a_half_copied_version_leaves_the_last_one_serving_until_it_is_whole(serve, build, name):
    index = await build("一楼", 1)
    await served(running := serve(index))
    part = min((await build("二楼", 2) / "2").glob(name))
    whole = part.read_bytes()
    part.write_bytes(whole[: len(whole) // 2])
    for servicer in (running, serve(index)):
        text, warning = await served(servicer)
        assert (text, "damaged" in warning) == ("一楼", True)
    part.write_bytes(whole)
    assert await served(running) == ("二楼", "")


async def test_with_no_good_version_the_cause_is_given(serve, build, caplog):
    index = await build("一楼", 1)
    (index / "1/vectors.npy").unlink()
    with pytest.raises(NotReady, match="damaged"):
        await served(serve(index))
    assert "damaged" in caplog.text


@pytest.mark.parametrize(
    ("ending", "kept", "cause"), [("\n", -3, "cut off"), ("", -1, "cut off"), ("\n", 24, "lost 8 of 11")]
)
async def test_a_half_copied_file_does_not_replace_the_bank(serve, tmp_path, ending, kept, cause):
    rows = [f"第{n}问,答" for n in range(10)]
    whole, path = "\n".join(["问题,回答", *rows, f"{QUESTION},一楼或二楼{ending}"]), tmp_path / "bank.csv"
    path.write_text(whole, "utf-8")
    await served(servicer := serve(path))
    path.write_text(whole[:kept], "utf-8")
    text, warning = await served(servicer)
    assert (text, cause in warning) == ("一楼或二楼", True)
