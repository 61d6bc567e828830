"""Playing goals against DialogueService."""

import asyncio
from collections.abc import AsyncGenerator

from wenzhen.client import AsyncClient
from wenzhen.common.enums import STATUS
from wenzhen.concepts import ConceptTable
from wenzhen.errors import InvalidInput
from wenzhen.findings import Status
from wenzhen.simulator.answering import respond, symptoms_on
from wenzhen.simulator.goals import Names, Role
from wenzhen.simulator.metrics import Outcome
from wenzhen.simulator.patient import PatientKind
from wenzhen.v1 import dialogue_pb2
from wenzhen.v1.interview_pb2 import STOP_REASON_QUESTION_LIMIT
from wenzhen.v1.simulator_pb2 import RunCasesRequest, Verdict

PATIENTS_AT_ONCE = 16  # enough for Triton to batch, and few enough to leave room for real parents


async def run_cases(
    request: RunCasesRequest, kind: PatientKind, dialogue: AsyncClient, concepts: ConceptTable
) -> AsyncGenerator[tuple[Verdict, Outcome], None]:
    """Interview every goal, yielding each as it ends. The first failure ends the run."""
    if request.open_with_text:
        for number, goal in enumerate(request.goals, 1):
            if not goal.self_report.strip():
                raise InvalidInput(f"case {number} has no self_report to open with")
    pack = await dialogue.pack(request.pack)
    symptoms = Names(concepts, pack.symptoms, pack.symptom_aliases)
    conditions = Names(concepts, pack.conditions, pack.condition_aliases)
    playing: set[asyncio.Task[tuple[Verdict, Outcome]]] = set()
    waiting = list(enumerate(request.goals))[::-1]
    try:
        while waiting or playing:
            while waiting and len(playing) < PATIENTS_AT_ONCE:
                index, goal = waiting.pop()
                playing.add(
                    asyncio.create_task(
                        _play(index, Role(goal, symptoms, conditions), kind, request, dialogue)
                    )
                )
            ended, _ = await asyncio.wait(playing, return_when=asyncio.FIRST_COMPLETED)
            for task in ended:
                playing.remove(task)
                yield task.result()
    finally:
        for task in playing:
            task.cancel()
        await asyncio.gather(*playing, return_exceptions=True)


async def _play(
    index: int, role: Role, kind: PatientKind, run: RunCasesRequest, dialogue: AsyncClient
) -> tuple[Verdict, Outcome]:
    opening = dialogue_pb2.StartInterviewRequest(
        text=role.goal.self_report if run.open_with_text else "",
        findings=[] if run.open_with_text else role.goal.explicit_findings,
        age_days=role.goal.age_days if role.goal.HasField("age_days") else None,
        registration=dialogue_pb2.Registration(sex=role.goal.sex) if role.goal.sex else None,
        pack=run.pack,
        max_questions=run.max_questions if run.HasField("max_questions") else None,
        simulation=dialogue_pb2.Simulation(triage=run.triage, history=run.history),
    )
    patient, questions = role.patient(kind, run.seed), []
    interview = (await dialogue.call(opening)).interview
    while interview.HasField("question"):
        questions += symptoms_on(interview.question)
        reply = respond(patient, interview.question)
        answer = dialogue_pb2.AnswerInterviewRequest(interview_id=interview.id)
        if isinstance(reply, Status):
            answer.option, answer.suspected = (
                STATUS.encode(reply),
                patient.suspects(interview.question.symptom),
            )
        else:
            answer.form.CopyFrom(reply)
        interview = (await dialogue.call(answer)).interview
    await dialogue.delete(interview.id)
    ranking, stop_reason = [each.name for each in interview.conditions], interview.result.stop_reason
    outcome = role.judge(questions, ranking, timed_out=stop_reason == STOP_REASON_QUESTION_LIMIT)
    verdict = verdict_of(index, outcome, questions, ranking)
    verdict.stop_reason, verdict.safety_questions = stop_reason, interview.safety_questions
    verdict.screens = interview.revision - 1
    return verdict, outcome


def verdict_of(index: int, outcome: Outcome, questions: list[str], ranking: list[str]) -> Verdict:
    """An outcome, as SimulatorService reports it."""
    return Verdict(
        index=index, rank=outcome.rank, success=outcome.success, questions=questions, conditions=ranking
    )
