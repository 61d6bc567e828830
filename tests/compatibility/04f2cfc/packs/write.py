"""Wrote these fixtures. Run it from a checkout of 04f2cfc, with that release's Python."""

import asyncio
import json
import sys
from pathlib import Path

sys.path.insert(0, ".")

from tests.support.cases import made_up_cases
from wenzhen.concepts import ConceptTable
from wenzhen.simulator.patient import Patient, PatientKind
from wenzhen_models.diagnosis.cohort import labelled_opening
from wenzhen_models.diagnosis.graphs import build_bundle
from wenzhen_models.diagnosis.packs import train_pack
from wenzhen_models.diagnosis.recipes import DefaultRecipe, PaperRecipe
from wenzhen_models.diagnosis.served import interview, policy_of
from wenzhen_models.exporting import ExportOptions
from wenzhen_models.exporting.publish import publish

HERE = Path(__file__).parent
RECIPES = {
    "default": DefaultRecipe(budget=3, members=2, engine_hidden=4, hidden=4, generator_steps=20, lessons=100),
    "paper": PaperRecipe(most_steps=40, hidden=8, engine_hidden=8),
}


async def main():
    expected = {}
    for name, recipe in RECIPES.items():
        pack = train_pack(made_up_cases(120), ConceptTable.load(), recipe)
        checkpoint = pack.save(HERE / "checkpoints" / name)
        publish([checkpoint], HERE / "models", lambda found, _: build_bundle(found), ExportOptions())
        expected[name] = []
        async with policy_of(pack) as policy:
            for case in made_up_cases(12, seed=1):
                patient = Patient({**case.implicit, **case.explicit}, PatientKind.DENYING)
                asked, decision = await interview(policy, labelled_opening(case), patient)
                expected[name].append([asked, dict(decision.conditions)])
    (HERE / "interviews.json").write_text(json.dumps(expected, ensure_ascii=False) + "\n")


asyncio.run(main())
