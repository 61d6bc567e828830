"""The answer index, QA checkpoint and model repository that 04f2cfc/qa.py wrote."""

import json
import shutil
from pathlib import Path

import pytest

from tests.support.tiny_qa import export_qa
from wenzhen.assembly import Parts, embedded
from wenzhen.cli import main
from wenzhen.qa.entries import SAMPLE_BANK
from wenzhen.qa.index import read_index
from wenzhen.v1.qa_pb2 import RankRequest
from wenzhen_models.checkpoint import load_checkpoint
from wenzhen_models.cli import main as models_main


@pytest.fixture(autouse=True)
def stored(tmp_path, monkeypatch):
    shutil.unpack_archive(Path(__file__).with_name("04f2cfc") / "qa.zip", tmp_path)
    monkeypatch.chdir(tmp_path)  # the checkpoint names its backbone by a relative path


@pytest.mark.parametrize("exported_again", [False, True])
async def test_old_models_give_the_same_scores_and_answer_from_their_index(tmp_path, exported_again):
    models = (
        export_qa(tmp_path / "new", tmp_path / "checkpoints/qa") if exported_again else tmp_path / "models"
    )
    ranked = json.loads((tmp_path / "ranked.json").read_bytes())
    async with embedded(Parts(models=models, answers=tmp_path / "index")) as client:
        response = await client.call(
            RankRequest(question=ranked["question"], candidates=ranked["candidates"])
        )
        answer = (await client.ask("孩子发烧怎么办？")).answers[0]
        look_alike = await client.ask("孩子不发烧怎么办")
    assert [each.score for each in response.candidates] == pytest.approx(ranked["scores"], abs=1e-3)
    assert (answer.id, answer.text, answer.source) == ("fever", "多喝水，注意体温。", "儿科")
    assert "fever" not in [each.id for each in look_alike.answers]


def test_an_old_index_takes_a_correction_and_keeps_the_rest():
    before = read_index(Path("index"), 1).entries
    Path("more.csv").write_text("id,question,answer\n1,咳嗽怎么办,多喝温水。\n", "utf-8")
    assert main(["index", "more.csv", "--add", "--out", "index", "--models", "models"]) == 0
    *kept, corrected = read_index(Path("index"), 2).entries
    assert [entry.id for entry in before][:2] == ["fever", "1.0"]
    assert kept == [before[0], *before[2:]]
    assert (corrected.id, corrected.answer) == ("1", "多喝温水。")


def test_an_old_checkpoint_is_trained_further():
    flags = ["--start-from", "checkpoints/qa", "--out", "further"]
    assert models_main(["train", "qa", str(SAMPLE_BANK), *flags]) == 0
    old, new = (load_checkpoint(Path(folder, "qa")) for folder in ("checkpoints", "further"))
    assert new.tensors().keys() == old.tensors().keys()
    assert new.config["started_from"] == old.fingerprint()


def test_an_old_checkpoint_is_pruned_to_a_light_stage_that_keeps_its_indexes(capsys):
    def prune(data, start):
        return models_main(["train", "qa-prune", str(data), "--start-from", start, "--out", "light"])

    assert prune(SAMPLE_BANK, "checkpoints/qa") == 0
    old, new = (load_checkpoint(Path(folder, "qa")) for folder in ("checkpoints", "light"))
    before, after = old.tensors(), new.tensors()
    assert after.keys() < before.keys()
    assert all(tensor.equal(before[name]) for name, tensor in after.items())
    assert (new.config["settings"]["joint_layers"], new.config["encoder"]) == (0, old.fingerprint())
    assert "qa-prune" in (new.path / "README.md").read_text("utf-8")

    assert prune(SAMPLE_BANK, "light/qa") == 2
    assert "needs both separate and joint layers" in capsys.readouterr().err
    Path("less.csv").write_text("".join(SAMPLE_BANK.read_text("utf-8").splitlines(True)[:30]), "utf-8")
    assert prune("less.csv", "checkpoints/qa") == 2
    assert "give the data that" in capsys.readouterr().err
