"""The stored form of an interview: turns that only grow. Reading one needs no table and no model."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from wenzhen.common.caching import Recent
from wenzhen.common.enums import URGENCY
from wenzhen.dialogue import wire
from wenzhen.dialogue.evidence import FINDINGS
from wenzhen.dialogue.state import SAFETY_KINDS, Answered, Format, State, volunteers_a_symptom
from wenzhen.errors import NotReady
from wenzhen.history.chart import Chart, Topic
from wenzhen.history.screens import Stage
from wenzhen.v1.common_pb2 import URGENCY_ROUTINE
from wenzhen.v1.interview_pb2 import QUESTION_KIND_CLOSING, QUESTION_KIND_SYMPTOM, Interview, Turn
from wenzhen.v1.record_pb2 import InterviewRecord

RECORD_FORMAT = 2
LARGEST_REMEMBERED = 20_000  # characters of facts; a usual interview ends with a quarter of that
# By the very facts that they were made of, so none can be out of date.
_charts: Recent[tuple[str, ...], Chart] = Recent(256)
_SAFETY_KINDS = frozenset(map(wire.QUESTION_KIND.encode, SAFETY_KINDS))


def load(content: bytes) -> InterviewRecord:
    """Read a stored interview of this format or an earlier one."""
    record = InterviewRecord.FromString(content)
    if record.format > RECORD_FORMAT:
        raise NotReady(f"the interview was stored in format {record.format}; upgrade wenzhen to read it")
    if record.format < RECORD_FORMAT:
        from wenzhen.dialogue.migration import upgrade

        upgrade(record)
    return record


def standing(turns: Iterable[Turn]) -> list[Turn]:
    """The turns that no later one has taken back."""
    kept: list[Turn] = []
    for turn in turns:
        if turn.undoes:
            kept = [earlier for earlier in kept if earlier.number < turn.undoes]
        kept.append(turn)
    return kept


def last_change(record: InterviewRecord) -> Turn | None:
    """The turn that an undo would take back. The opening is never one."""
    for turn in reversed(standing(record.turns)[1:]):
        stopped = turn.result.ended_early or turn.question.kind == QUESTION_KIND_CLOSING
        if turn.answer or record.turn_records[turn.number - 1].facts or (stopped and not turn.undoes):
            return turn
    return None


def replay(record: InterviewRecord, before: int | None = None) -> State:
    """The state after the latest turn, or as it was before turn number `before`."""
    held = Format(
        record.takes_history,
        not record.skip_triage,
        record.max_questions,
        wire.SETTING.decode(record.setting) if record.setting else Format.setting,
    )
    turns = [turn for turn in standing(record.turns) if before is None or turn.number < before]
    if not turns:
        return State(held)
    kept = [record.turn_records[turn.number - 1] for turn in turns]
    answered = (
        Answered(
            wire.QUESTION_KIND.decode(asking.question.kind),
            asking.question.id,
            Stage(each.stage) if each.stage else None,
            tuple(asking.question.signs),
        )
        for asking, each, reply in zip(turns, kept, turns[1:], strict=False)
        if reply.answer
    )
    telling = (
        turn.text
        for turn, each in zip(turns, kept, strict=True)
        if turn.text and volunteers_a_symptom(wire.read_facts(each.facts))
    )
    return State(
        format=held,
        chart=_charts.take(_stored_facts(record, turns)) or _chart(record, turns),
        step=wire.read_step(turns[-1], kept[-1].stage),
        urgency=URGENCY.decode(turns[-1].triage.urgency),
        answered=tuple(answered),
        shown=frozenset(turn.question.id for turn in turns),
        first_text=next((turn.text for turn in turns if turn.text), ""),
        complaint_text=next(filter(None, telling), ""),
        after_aside=turns[-1].HasField("side_answer"),
    )


def view(
    record: InterviewRecord, revision: int | None = None, chart: Chart | None = None, time_zone: str = ""
) -> Interview:
    """The interview after its latest turn, or after turn `revision`. Pass its `chart` if that is at hand."""
    turns = record.turns[:revision]
    last, kept, current = turns[-1], record.turn_records[len(turns) - 1], standing(turns)
    chart = chart or _chart(record, current)
    asked = [asking.question.kind for asking, reply in pairwise(current) if reply.answer]
    asked.append(last.question.kind)
    alarming = [turn.triage for turn in turns if turn.triage.urgency > URGENCY_ROUTINE]
    # A doubt, whose rule ends in a question mark, gives way to the alarm that confirms it.
    alarms = {alarm.rule: alarm for triage in alarming for alarm in triage.alarms}
    interview = Interview(
        id=record.id,
        revision=len(turns),
        visit_id=record.visit_id,
        pack=record.pack,
        pack_version=record.pack_version,
        create_time=turns[0].time,
        update_time=last.time,
        expire_time=record.expire_time,
        reply=last.reply,
        question=last.question if last.HasField("question") else None,
        result=None if last.HasField("question") else last.result,
        conditions=last.conditions,
        measurements=wire.measurements(chart, kept.duration_days if kept.HasField("duration_days") else None),
        triage=last.triage,
        peak_urgency=max((triage.urgency for triage in alarming), default=URGENCY_ROUTINE),
        alarms=[alarm for rule, alarm in alarms.items() if not (rule.endswith("?") and rule[:-1] in alarms)],
        policy_questions=asked.count(QUESTION_KIND_SYMPTOM),
        max_questions=record.max_questions,
        safety_questions=sum(kind in _SAFETY_KINDS for kind in asked),
        turns=turns,
        sex=wire.SEXES.get(chart.sex),
        setting=record.setting,
        progress=last.progress,
        chief_complaint=kept.chief_complaint,
        department=kept.department,
        time_zone=time_zone,
    )
    wire.write_findings(interview.findings, chart.about(*FINDINGS))
    wire.write_findings(interview.signs, chart.about(Topic.SIGN))
    if len(current) < len(turns):
        numbers = {turn.number for turn in current}
        for turn in interview.turns:
            turn.undone = turn.number not in numbers and bool(turn.answer or not turn.undoes)
    return interview


def remember_chart(record: InterviewRecord, chart: Chart) -> None:
    """Spare the next turn the replay of every fact, if it comes to this process."""
    if (key := _stored_facts(record, standing(record.turns))) and sum(map(len, key)) < LARGEST_REMEMBERED:
        _charts.put(key, chart)


def _chart(record: InterviewRecord, turns: Sequence[Turn]) -> Chart:
    stored = _stored_facts(record, turns)
    return Chart().adding(fact for facts in stored for fact in wire.read_facts(facts))


def _stored_facts(record: InterviewRecord, turns: Sequence[Turn]) -> tuple[str, ...]:
    kept = record.turn_records
    return tuple(facts for turn in turns if (facts := kept[turn.number - 1].facts))
