"""Packs of format 1 hold the interviews that they held in the release that wrote them."""

import json
from pathlib import Path

import pytest

from tests.support.cases import made_up_cases
from wenzhen.inference import Repository
from wenzhen.simulator.patient import Patient, PatientKind
from wenzhen_models.checkpoint import load_checkpoint
from wenzhen_models.diagnosis.cohort import labelled_opening
from wenzhen_models.diagnosis.served import interview, policy_in, policy_of

STORED = Path(__file__).with_name("04f2cfc") / "packs"


@pytest.mark.parametrize("recipe", ["default", "paper"])
@pytest.mark.parametrize("stored_as", ["repository", "checkpoint"])
async def test_it_asks_and_ranks_as_it_did(recipe, stored_as):
    expected = json.loads((STORED / "interviews.json").read_text("utf-8"))[recipe]
    assert any(asked for asked, _ in expected)
    if stored_as == "repository":
        opened = policy_in(Repository(STORED / "models"), recipe)
    else:
        opened = policy_of(load_checkpoint(STORED / "checkpoints" / recipe))
    async with opened as policy:
        for case, (questions, ranking) in zip(made_up_cases(12, seed=1), expected, strict=True):
            patient = Patient({**case.implicit, **case.explicit}, PatientKind.DENYING)
            asked, decision = await interview(policy, labelled_opening(case), patient)
            assert asked == questions
            assert dict(decision.conditions) == pytest.approx(ranking, abs=1e-4)
