"""SimulatorService."""

from collections.abc import AsyncIterator, Sequence
from contextlib import aclosing
from dataclasses import asdict, dataclass

from wenzhen.client import AsyncClient
from wenzhen.common import limits
from wenzhen.common.enums import STATUS, EnumMap
from wenzhen.concepts import ConceptTable
from wenzhen.errors import InvalidInput
from wenzhen.findings import Status
from wenzhen.simulator.answering import respond
from wenzhen.simulator.goals import Names, Role, check_goal
from wenzhen.simulator.metrics import summarise
from wenzhen.simulator.patient import PatientKind
from wenzhen.simulator.running import run_cases, verdict_of
from wenzhen.v1 import simulator_pb2 as pb

PATIENT_KIND = EnumMap(PatientKind, pb.PatientKind, "PATIENT_KIND")
REPLIES = {Status.PRESENT: "有", Status.ABSENT: "没有", Status.UNSURE: "不清楚"}
PHRASES = {Status.PRESENT: "有{}", Status.ABSENT: "没有{}", Status.UNSURE: "不清楚有没有{}"}


@dataclass(frozen=True)
class SimulatorServicer:
    """The RPCs of `simulator.proto`, which documents them."""

    dialogue: AsyncClient
    concepts: ConceptTable

    async def OpenCase(self, request: pb.OpenCaseRequest, context: object = None) -> pb.OpenCaseResponse:
        goal = request.goal
        check_goal(goal)
        told = "，".join(
            PHRASES[STATUS.decode(each.status)].format(each.name) for each in goal.explicit_findings
        )
        return pb.OpenCaseResponse(
            findings=goal.explicit_findings, text=goal.self_report or f"孩子{told or '不舒服'}。"
        )

    async def AskPatient(
        self, request: pb.AskPatientRequest, context: object = None
    ) -> pb.AskPatientResponse:
        check_goal(request.goal)
        if request.HasField("question"):
            return self._ask_in_full(request)
        limits.check_text("symptom", request.symptom)
        role = self._role(request.goal, [request.symptom], [])
        patient = role.patient(_kind(request.patient), request.seed)
        status, suspected = patient.answer(request.symptom), patient.suspects(request.symptom)
        text = "可能有" if suspected else REPLIES[status]
        return pb.AskPatientResponse(status=STATUS.encode(status), text=text, suspected=suspected)

    async def JudgeInterviews(
        self, request: pb.JudgeInterviewsRequest, context: object = None
    ) -> pb.JudgeInterviewsResponse:
        _check_goals([transcript.goal for transcript in request.transcripts])
        verdicts, outcomes = [], []
        for index, transcript in enumerate(request.transcripts):
            limits.check_count("questions in a transcript", len(transcript.questions), limits.MAX_QUESTIONS)
            limits.check_count(
                "conditions in a transcript", len(transcript.conditions), limits.MAX_CANDIDATES
            )
            questions, ranking = list(transcript.questions), list(transcript.conditions)
            outcome = self._role(transcript.goal, questions, ranking).judge(
                questions, ranking, transcript.timed_out
            )
            outcomes.append(outcome)
            verdicts.append(verdict_of(index, outcome, questions, ranking))
        return pb.JudgeInterviewsResponse(
            verdicts=verdicts, metrics=pb.Metrics(**asdict(summarise(outcomes)))
        )

    async def RunCases(
        self, request: pb.RunCasesRequest, context: object = None
    ) -> AsyncIterator[pb.RunCasesResponse]:
        _check_goals(request.goals)
        outcomes, screens = [], 0
        async with aclosing(run_cases(request, _kind(request.patient), self.dialogue, self.concepts)) as run:
            async for verdict, outcome in run:
                outcomes.append(outcome)
                screens += verdict.screens
                yield pb.RunCasesResponse(verdict=verdict)
        metrics = pb.Metrics(**asdict(summarise(outcomes)), screens=screens / len(outcomes))
        yield pb.RunCasesResponse(metrics=metrics)

    def _ask_in_full(self, request: pb.AskPatientRequest) -> pb.AskPatientResponse:
        question = request.question
        labels = {choice.id: choice.label for field in question.fields for choice in field.choices}
        limits.check_count("choices in the question", len(labels), limits.MAX_FINDINGS)
        role = self._role(request.goal, [*labels, question.symptom], [])
        patient = role.patient(_kind(request.patient), request.seed)
        reply = respond(patient, question)
        if isinstance(reply, Status):
            suspected = not question.fields and patient.suspects(question.symptom)
            return pb.AskPatientResponse(
                status=STATUS.encode(reply), text=REPLIES[reply], suspected=suspected
            )
        ticked = [labels[choice] for answer in reply.answers for choice in answer.choices]
        return pb.AskPatientResponse(form=reply, text="，".join(ticked) or REPLIES[Status.ABSENT])

    def _role(self, goal: pb.Goal, symptoms: Sequence[str], conditions: Sequence[str]) -> Role:
        return Role(goal, Names(self.concepts, symptoms), Names(self.concepts, conditions))


def _kind(value: int) -> PatientKind:
    return PATIENT_KIND.decode(value) if value else PatientKind.RECORDED


def _check_goals(goals: Sequence[pb.Goal]) -> None:
    if not goals:
        raise InvalidInput("there are no cases")
    limits.check_count("cases", len(goals), limits.MAX_CASES)
    for goal in goals:
        check_goal(goal)
