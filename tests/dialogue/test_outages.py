"""No missing or damaged model stands between a parent and the advice for an emergency."""

import shutil

import pytest

from wenzhen.assembly import Parts, embedded
from wenzhen.errors import WenzhenError
from wenzhen.findings import Status
from wenzhen.inference import Repository
from wenzhen.v1.common_pb2 import URGENCY_EMERGENCY


@pytest.fixture
def models(tmp_path):
    ignored = shutil.ignore_patterns("qa*", "dxy*")
    return shutil.copytree(Repository.shipped().root, tmp_path / "models", ignore=ignored)


@pytest.mark.parametrize("damaged", ["language_reader/*/model.onnx", "paediatrics_*/*/pack.json", "*.json"])
async def test_an_emergency_is_answered_and_stored_whatever_is_cut_short(models, damaged):
    paths = list(models.glob(damaged))
    assert paths
    for path in paths:
        path.write_bytes(path.read_bytes()[:20])
    async with embedded(Parts(models=models)) as client:
        interview = await client.start("孩子三岁，发烧，刚才抽搐了")
        assert interview.triage.urgency == URGENCY_EMERGENCY
        assert "抽搐" in (await client.handoff(interview.id)).note


async def test_without_the_policy_taps_go_on_until_it_is_needed_and_the_note_is_given(
    client, assembly, monkeypatch
):
    async def down(*_):
        raise WenzhenError("the models are down")

    interview = await client.start("孩子三岁，咳嗽两天")
    monkeypatch.setattr(assembly.inference, "infer", down)
    with pytest.raises(WenzhenError, match="down"):
        while True:
            interview = await client.answer(interview, Status.ABSENT)
    assert interview.revision > 1 and await client.get(interview.id) == interview
    assert "咳嗽2天" in (await client.handoff(interview.id)).record
