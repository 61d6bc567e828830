"""Interviews through a pack's exported graphs and the served policy, with its age rules and abstentions."""

import tempfile
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path

from wenzhen.concepts import ConceptTable
from wenzhen.findings import StopReason
from wenzhen.inference import Repository
from wenzhen.inference.embedded import EmbeddedInference
from wenzhen.policy import Decision, Evidence, Observation, Pack, Policy
from wenzhen.policy.spec import ConditionSpec, SymptomSpec
from wenzhen.simulator.cases import Case
from wenzhen.simulator.goals import Names, Role, goal_of
from wenzhen.simulator.patient import Patient, PatientKind
from wenzhen_models.checkpoint import Checkpoint
from wenzhen_models.diagnosis.graphs import build_bundle
from wenzhen_models.diagnosis.packs import TrainedPack
from wenzhen_models.diagnosis.scoring import Scores
from wenzhen_models.exporting import ExportOptions
from wenzhen_models.exporting.publish import publish


@asynccontextmanager
async def policy_in(repository: Repository, name: str) -> AsyncIterator[Policy]:
    """The served policy of a repository's pack."""
    inference = EmbeddedInference(repository, device="cpu")
    try:
        yield Policy(Pack.load(repository, name), inference)
    finally:
        await inference.close()


@asynccontextmanager
async def policy_of(pack: TrainedPack | Checkpoint) -> AsyncIterator[Policy]:
    """The served policy, on a passing export of `pack`."""
    with tempfile.TemporaryDirectory() as folder:
        checkpoint = pack if isinstance(pack, Checkpoint) else pack.save(Path(folder, "pack"))
        root = Path(folder, "repository")
        publish([checkpoint], root, lambda found, _: build_bundle(found), ExportOptions())
        async with policy_in(Repository(root), checkpoint.name) as policy:
            yield policy


async def interview(policy: Policy, evidence: Evidence, patient: Patient) -> tuple[list[str], Decision]:
    """The questions asked after an opening, and the last decision."""
    asked: list[str] = []
    while (decision := await policy.decide(evidence)).symptom is not None:
        symptom = decision.symptom
        asked.append(symptom)
        answer = Observation(symptom, patient.answer(symptom), True, patient.suspects(symptom))
        evidence = replace(evidence, observations=[*evidence.observations, answer], questions=len(asked))
    return asked, decision


async def score_served(
    policy: Policy,
    concepts: ConceptTable,
    openings: Sequence[tuple[Case, Evidence]],
    kind: PatientKind,
    seed: int,
) -> Scores:
    """Interview each case from its opening, with the simulator's own patients and verdicts."""
    spec, outcomes, confidences = policy.pack.spec, [], []
    symptoms, conditions = _names(concepts, spec.symptoms), _names(concepts, spec.conditions)
    for case, opening in openings:
        name = policy.pack.match_case(case.condition, case.icd10) or case.condition
        role = Role(goal_of(replace(case, condition=name)), symptoms, conditions)
        asked, decision = await interview(policy, opening, role.patient(kind, seed))
        ranking = [condition.name for condition in decision.conditions]
        outcomes.append(role.judge(asked, ranking, decision.stop_reason is StopReason.QUESTION_LIMIT))
        confidences.append(decision.conditions[0].probability if ranking else 0.0)
    return Scores.of([case for case, _ in openings], outcomes, confidences)


def _names(concepts: ConceptTable, entries: Sequence[SymptomSpec | ConditionSpec]) -> Names:
    aliases = {alias: entry.name for entry in reversed(entries) for alias in entry.aliases}
    return Names(concepts, [entry.name for entry in entries], aliases)
