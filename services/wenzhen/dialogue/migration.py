"""Opening an interview of format 1, which kept findings and numbers in its turns and had no chart."""

from collections.abc import Iterator
from dataclasses import replace

from wenzhen.common.enums import STATUS
from wenzhen.concepts import ConceptTable
from wenzhen.dialogue import wire, wording
from wenzhen.dialogue.evidence import FINDINGS, topic_of
from wenzhen.dialogue.transcript import ACTIONS
from wenzhen.findings import Status
from wenzhen.history.chart import TEMPERATURE, Chart, Fact, Topic
from wenzhen.triage import Rules
from wenzhen.v1.interview_pb2 import Finding, Turn
from wenzhen.v1.record_pb2 import InterviewRecord

SYMPTOMS_IN_A_COMPLAINT = 3


def upgrade(record: InterviewRecord) -> None:
    """Make it format 2, in place. It goes on as it began, one symptom at a time."""
    charts = {0: Chart()}  # after each turn
    for turn in record.turns:
        before = charts[(turn.undoes or turn.number) - 1]
        facts = (*_findings(turn, before), *_numbers(turn, before))
        charts[turn.number] = chart = before.adding(facts)
        told = [f.name for f in chart.about(*FINDINGS) if f.status is Status.PRESENT and not f.asked]
        illness = chart.find(Topic.DURATION)
        record.turn_records.add(
            facts=wire.write_facts(facts),
            chief_complaint="、".join(told[:SYMPTOMS_IN_A_COMPLAINT]),
            duration_days=illness.days if illness else None,
        )
        _split_reply(turn)
    record.format = 2


def _split_reply(turn: Turn) -> None:
    """Pages draw a turn from its parts. An old ending named diseases, which parents are no longer shown."""
    turn.said = wording.REPLIES[STATUS.decode(turn.option)] if turn.option else ACTIONS.get(turn.action, "")
    if not turn.HasField("question"):
        turn.result.next_step = turn.triage.advice
        return
    turn.question.id = turn.question.symptom or "age"
    remarks = turn.reply.removesuffix(turn.question.text)
    if turn.triage.advice and remarks.startswith(turn.triage.advice):
        turn.advice = turn.triage.advice
    if not turn.HasField("side_answer"):
        turn.remark = remarks.removeprefix(turn.advice).strip()
    else:
        turn.side_answer.notice = wording.REFERENCE if turn.side_answer.text else wording.NO_ANSWER


def _findings(turn: Turn, before: Chart) -> Iterator[Fact]:
    concepts, rules = ConceptTable.load(), Rules.load()
    for known in before.about(*FINDINGS):
        if known.name in turn.withdrawn:
            yield replace(known, withdrawn=True)
    for finding in turn.findings:
        yield _fact(topic_of(finding.name, concepts), finding)
    for sign in turn.signs:
        yield replace(_fact(Topic.SIGN, sign), value=rules.sign_name(sign.name))


def _fact(topic: Topic, finding: Finding) -> Fact:
    return Fact(
        topic,
        finding.name,
        STATUS.decode(finding.status),
        finding.turn,
        start=finding.start,
        end=finding.end,
        asked=finding.asked,
        suspected=finding.suspected,
    )


def _numbers(turn: Turn, before: Chart) -> Iterator[Fact]:
    """In format 1 the worst reading stood, unless it was corrected."""
    given, number = turn.measurements, turn.number
    if given.HasField("age_days"):
        yield Fact(Topic.AGE, turn=number, number=given.age_days)
    if given.HasField("temperature_c"):
        if turn.correction:
            yield Fact(Topic.VITAL, TEMPERATURE, turn=number, withdrawn=True)
        yield Fact(Topic.VITAL, TEMPERATURE, turn=number, number=given.temperature_c)
    illness, breaths = before.find(Topic.DURATION), before.find(Topic.VITAL, "breaths")
    longest = (illness.days or 0) if illness and not turn.correction else 0
    if given.HasField("duration_days") and given.duration_days >= longest:
        yield Fact(Topic.DURATION, turn=number, days=given.duration_days)
    fastest = (breaths.number or 0) if breaths and not turn.correction else 0
    if given.HasField("breaths_per_minute") and given.breaths_per_minute >= fastest:
        yield Fact(Topic.VITAL, "breaths", turn=number, number=given.breaths_per_minute)
