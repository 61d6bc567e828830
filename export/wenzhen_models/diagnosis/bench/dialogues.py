"""Typed openings through the real dialogue, with its reader and tagger. Danger-sign rules are off."""

import asyncio
from collections.abc import Mapping, Sequence
from pathlib import Path

from wenzhen.assembly import Parts, embedded
from wenzhen.client import AsyncClient
from wenzhen.concepts import ConceptTable
from wenzhen.inference import Repository
from wenzhen.simulator.cases import Case
from wenzhen.simulator.goals import Names, Role, goal_of
from wenzhen.simulator.patient import PatientKind
from wenzhen.v1.dialogue_pb2 import Simulation, StartInterviewRequest
from wenzhen.v1.interview_pb2 import STOP_REASON_QUESTION_LIMIT, Interview
from wenzhen_models.diagnosis.bench.plan import Plan
from wenzhen_models.diagnosis.scoring import Scores
from wenzhen_models.diagnosis.shipped import PAEDIATRICS


def repositories(plan: Plan) -> Mapping[str, Path]:
    """The shipped repository, and those to set beside it."""
    return {"Shipped": Repository.shipped().root, **{str(path): path for path in plan.beside}}


def score_typed(
    models: Path, cases: Sequence[Case], max_questions: int | None = None
) -> tuple[Scores, list[Interview]]:
    """Interview each case from its text, as a `denying` patient."""
    return asyncio.run(_score(models, cases, max_questions))


async def _score(
    models: Path, cases: Sequence[Case], max_questions: int | None
) -> tuple[Scores, list[Interview]]:
    concepts, outcomes, interviews = ConceptTable.load(), [], []
    async with embedded(Parts(models=models, device="cpu")) as client:
        pack = await client.pack(PAEDIATRICS)
        symptoms = Names(concepts, pack.symptoms, pack.symptom_aliases)
        conditions = Names(concepts, pack.conditions, pack.condition_aliases)
        for case in cases:
            role = Role(goal_of(case), symptoms, conditions)
            asked, interview = await _consult(client, role, max_questions)
            timed_out = interview.result.stop_reason == STOP_REASON_QUESTION_LIMIT
            outcomes.append(role.judge(asked, [each.name for each in interview.conditions], timed_out))
            interviews.append(interview)
    confidences = [each.conditions[0].probability if each.conditions else 0.0 for each in interviews]
    return Scores.of(cases, outcomes, confidences), interviews


async def _consult(client: AsyncClient, role: Role, max_questions: int | None) -> tuple[list[str], Interview]:
    opening = StartInterviewRequest(
        text=role.goal.self_report, pack=PAEDIATRICS, max_questions=max_questions, simulation=Simulation()
    )
    patient, asked = role.patient(PatientKind.DENYING, 0), []
    interview: Interview = (await client.call(opening)).interview
    while interview.HasField("question"):
        asked.append(interview.question.symptom)
        interview = await client.answer(interview, patient.answer(asked[-1]))
    return asked, interview
