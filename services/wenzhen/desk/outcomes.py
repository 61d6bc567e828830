"""What outlives an interview: its counts for the report and, if the clinic so chooses, a training record."""

import re
import time
from datetime import timedelta

from wenzhen.concepts import ConceptTable
from wenzhen.desk.cards import FORMAT, digest, name
from wenzhen.desk.context import Desk
from wenzhen.desk.notes import handoff_of, note
from wenzhen.desk.queue import opening
from wenzhen.store import Card
from wenzhen.v1 import interview_pb2 as pb
from wenzhen.v1.report_pb2 import OutcomeRecord
from wenzhen.v1.visit_pb2 import VISIT_STATE_WAITING, Alert, KeptVisit, VisitRecord

REPORTED_DAYS = 400
GIVEN_UP_SECONDS = 600.0
EXIT_CHARACTERS = 40
CALLED_IN = "答题中被叫号"
# These questions differ from child to child, and may quote the parent.
EXITS = {
    pb.QUESTION_KIND_SYMPTOM: "伴随症状",
    pb.QUESTION_KIND_AGE: "年龄",
    pb.QUESTION_KIND_SCREENING: "危险信号排查",
    pb.QUESTION_KIND_CLARIFICATION: "追问确认",
    pb.QUESTION_KIND_COMPLAINT: "哪里不舒服",
    pb.QUESTION_KIND_CLOSING: "是否结束",
}
LONG_NUMBER = re.compile(r"\d(?:[ -]?\d){6,}[Xx]?")  # a telephone, an identity card or a record number
SHORTEST_TELLING_ID = 4  # a shorter one, such as 12, is likelier to be an age or a dose


def still_going(record: VisitRecord, interview: pb.Interview) -> bool:
    """Whether the parent may yet answer, so that the outcome is not settled."""
    idle = time.time() - interview.update_time.seconds
    return (
        not interview.HasField("result") and record.state == VISIT_STATE_WAITING and idle < GIVEN_UP_SECONDS
    )


def outcome_card(desk: Desk, record: VisitRecord, interview: pb.Interview) -> Card:
    """The visit's counts, in place of any earlier ones."""
    review = record.review
    ending = next((turn for turn in interview.turns if turn.HasField("result") and not turn.undone), None)
    last = ending or interview.turns[-1]
    stopped_at = _exit(record, interview, last)
    outcome = OutcomeRecord(
        department=record.department,
        completed=not stopped_at and (bool(ending) or last.question.kind == pb.QUESTION_KIND_SUMMARY),
        exit=stopped_at,
        minutes=(last.time.ToMilliseconds() - interview.create_time.ToMilliseconds()) / 60_000,
        diagnosis=desk.concepts.canonical(review.diagnoses[0].name) if review.diagnoses else "",
        rank=_best_rank(record, interview, desk.concepts),
        edited_share=review.edited_share if record.HasField("review") else None,
        alarms=len(_raised(interview) | {each.rule for each in review.verdicts}),
    )
    names = {alarm.rule: alarm.name for alarm in interview.alarms}
    for verdict in review.verdicts:
        (outcome.right_alarms if verdict.right else outcome.wrong_alarms).append(
            names.get(verdict.rule, verdict.rule)
        )
    return _card(desk, record.clinic, digest(record.interview_id), record.create_microseconds / 1e6, outcome)


def acknowledgement_card(desk: Desk, clinic: str, department: str, alert: Alert) -> Card:
    """How long an alert stayed up."""
    raised, taken = (each.ToMilliseconds() / 1000 for each in (alert.raise_time, alert.acknowledged.time))
    outcome = OutcomeRecord(department=department, acknowledge_seconds=max(0, taken - raised))
    return _card(desk, clinic, digest(alert.id, str(raised)), raised, outcome)


async def kept_card(desk: Desk, record: VisitRecord, interview: pb.Interview) -> Card:
    """The training record of a confirmed visit, or else the erasure of one."""
    token, days = digest(record.interview_id), desk.keep_days_of(record.clinic)
    if not (days and record.review.diagnoses):
        return Card.erasing(name("kept", token))

    def scrubbed(text: str) -> str:
        if len(record.visit_id) >= SHORTEST_TELLING_ID:
            text = re.sub(re.escape(record.visit_id), "", text, flags=re.IGNORECASE)
        return LONG_NUMBER.sub("", text)

    sections = note(record, interview, await handoff_of(desk, interview.id)).sections
    day, measured = desk.day_of(record.create_microseconds / 1e6), interview.measurements
    kept = KeptVisit(
        day=day.isoformat(),
        age_days=measured.age_days if measured.HasField("age_days") else None,
        sex=interview.sex,
        opening=scrubbed(opening(interview)),
        history=scrubbed(next((each.text for each in sections if each.title == "现病史"), "")),
        findings=[
            pb.Finding(name=scrubbed(each.name), status=each.status, asked=each.asked)
            for each in interview.findings
        ],
        diagnoses=record.review.diagnoses,
    )
    places = {name("kept", record.clinic): kept.day + token}
    return Card(
        name("kept", token), 0, desk.start_of(day + timedelta(days + 1)), kept.SerializeToString(), places
    )


def _card(desk: Desk, clinic: str, token: str, began: float, outcome: OutcomeRecord) -> Card:
    day = desk.day_of(began)
    outcome.format, outcome.day = FORMAT, day.isoformat()
    expire_time, places = (
        desk.start_of(day + timedelta(REPORTED_DAYS)),
        {name("outcomes", clinic): outcome.day + token},
    )
    return Card(name("outcome", token), 0, expire_time, outcome.SerializeToString(), places)


def _raised(interview: pb.Interview) -> set[str]:
    """The alarms' rules, less the doubts (ending in a question mark) that the parent's answers settled."""
    standing = {alarm.rule for alarm in interview.triage.alarms}
    return {each.rule for each in interview.alarms if each.rule in standing or not each.rule.endswith("?")}


def _exit(record: VisitRecord, interview: pb.Interview, last: pb.Turn) -> str:
    """Where the parent stopped. Empty when they reached the end, or are still answering."""
    ended = last.HasField("result")
    question = interview.turns[max(0, last.number - 2)].question if ended else last.question
    if still_going(record, interview) or (ended and not last.result.ended_early):
        return ""
    if question.kind == pb.QUESTION_KIND_SUMMARY:
        return ""  # everything had been answered
    waited = (record.call_time.ToMilliseconds() - last.time.ToMilliseconds()) / 1000
    if record.HasField("call_time") and waited <= (0 if ended else GIVEN_UP_SECONDS):
        return CALLED_IN
    return EXITS.get(question.kind) or (question.title or question.text or "开始时")[:EXIT_CHARACTERS]


def _best_rank(record: VisitRecord, interview: pb.Interview, concepts: ConceptTable) -> int:
    """A diagnosis agrees with a condition that is the same or broader, by its name or its ICD-10 code."""
    diagnoses = record.review.diagnoses
    names = {n for each in diagnoses for n in (concepts.canonical(each.name), *concepts.broader(each.name))}
    for rank, condition in enumerate(interview.conditions, 1):
        by_code = condition.icd10 and any(
            each.icd10.upper().startswith(condition.icd10) for each in diagnoses
        )
        if by_code or concepts.canonical(condition.name) in names:
            return rank
    return 0
