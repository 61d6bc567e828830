"""Writing a finished turn down: what callers see of it, and what is kept beside that."""

from collections.abc import Iterator

from wenzhen.common.enums import STATUS, STOP_REASON
from wenzhen.dialogue import wire, wording
from wenzhen.dialogue.evidence import FINDINGS
from wenzhen.dialogue.questions import AGE_FIELD
from wenzhen.dialogue.state import Question
from wenzhen.dialogue.turn import Outcome
from wenzhen.history import units
from wenzhen.history.chart import Chart, Topic
from wenzhen.history.screens import FieldKind
from wenzhen.triage.wire import triage_message
from wenzhen.v1.form_pb2 import Form
from wenzhen.v1.interview_pb2 import ACTION_FINISH, ACTION_UNDO, Turn
from wenzhen.v1.record_pb2 import TurnRecord

ACTIONS = {ACTION_UNDO: "撤回上一条", ACTION_FINISH: "结束问诊"}
NUMBERS = (Topic.AGE, Topic.VITAL, Topic.WEIGHT, Topic.DURATION)
SKIPPED = "跳过"


def write(turn: Turn, asked: Question | None, outcome: Outcome, rules_version: str) -> TurnRecord:
    """Complete a turn whose message came under the question `asked`."""
    update, step = outcome.update, outcome.step
    turn.said = _said(turn, asked)
    turn.correction = update.correction or bool(turn.undoes)
    turn.remark = update.remark or (wording.corrected([_revised(asked, outcome)]) if turn.undoes else "")
    turn.advice = outcome.advice
    turn.progress.answered, turn.progress.remaining = outcome.progress
    turn.triage.CopyFrom(triage_message(outcome.verdict, rules_version))
    if update.answer:
        turn.answer = STATUS.encode(update.answer)
    if update.facts:
        _write_facts(turn, outcome)
    if isinstance(step, Question):
        wire.write_question(turn.question, step)
        closing = step.text
    else:
        farewell, result = outcome.farewell, turn.result
        assert farewell is not None
        result.stop_reason, result.ended_early = STOP_REASON.encode(step.reason), step.early
        result.next_step, result.safety_advice = farewell.next_step, farewell.safety_advice
        result.read_back.extend(wire.sections(farewell.read_back))
        closing = farewell.text
    aside = wording.side_answer(turn.side_answer) if turn.HasField("side_answer") else ""
    turn.reply = wording.lines("" if turn.advice in closing else turn.advice, aside, turn.remark, closing)
    return TurnRecord(
        facts=wire.write_facts(update.facts),
        stage=step.stage if isinstance(step, Question) else None,
        chief_complaint=outcome.chief_complaint,
        department=outcome.department,
        duration_days=outcome.duration_days,
    )


def repeat(turn: Turn, earlier: Turn, kept: TurnRecord) -> TurnRecord:
    """Complete an undo, which leads to the step of an `earlier` turn again."""
    turn.said = ACTIONS.get(turn.action, "")
    turn.conditions.extend(earlier.conditions)
    turn.triage.CopyFrom(earlier.triage)
    turn.progress.CopyFrom(earlier.progress)
    if earlier.HasField("question"):
        turn.question.CopyFrom(earlier.question)
        turn.reply = wording.lines(turn.remark, earlier.question.text)
    else:
        turn.result.CopyFrom(earlier.result)
        advice = earlier.result.next_step or earlier.triage.advice
        turn.reply = wording.lines(turn.remark, advice, earlier.result.safety_advice, wording.NOT_A_DIAGNOSIS)
    again = TurnRecord()
    again.CopyFrom(kept)
    again.ClearField("facts")
    return again


def _write_facts(turn: Turn, outcome: Outcome) -> None:
    facts = outcome.update.facts
    added = Chart().adding(facts)
    wire.write_findings(turn.findings, added.about(*FINDINGS))
    wire.write_findings(turn.signs, added.about(Topic.SIGN))
    turn.withdrawn.extend(
        dict.fromkeys(fact.name for fact in facts if fact.withdrawn and fact.topic in FINDINGS)
    )
    timed = outcome.duration_days if any(fact.days == outcome.duration_days for fact in added.facts) else None
    if timed is not None or added.about(*NUMBERS):
        turn.measurements.CopyFrom(wire.measurements(added, timed))


def _revised(asked: Question | None, outcome: Outcome) -> str:
    options = asked.options if asked else ()
    label = next((each.label for each in options if each.status is outcome.update.answer), "不清楚")
    return f"上一题改为“{label}”"


def _said(turn: Turn, asked: Question | None) -> str:
    if turn.action or asked is None:
        return ACTIONS.get(turn.action, "")
    if turn.option:
        status = STATUS.decode(turn.option)
        return next((each.label for each in asked.options if each.status is status), wording.REPLIES[status])
    if turn.HasField("form"):
        return "；".join(filter(None, (*_filled_in(turn.form, asked), turn.form.remark.strip()))) or SKIPPED
    return ""


def _filled_in(form: Form, asked: Question) -> Iterator[str]:
    answers = {each.field: each for each in wire.read_answers(form)}
    for field in asked.fields:
        if answer := answers.get(field.id):
            parts = [choice.label for choice in field.choices if choice.id in answer.choices]
            if answer.number is not None:
                parts.append(f"{answer.number:g}{field.unit}")
            if answer.days is not None:
                parts.append(_time(answer.days, field.id))
            nothing = "不清楚" if answer.unsure else "都没有" if field.kind is FieldKind.SEVERAL else SKIPPED
            words = "、".join(filter(None, (*parts, answer.text))) or nothing
            yield f"{field.label.rstrip('？?')}：{words}" if field.label and len(asked.fields) > 1 else words


def _time(days: float, field: str) -> str:
    return units.age(round(days), for_parent=True) if field == AGE_FIELD else units.duration(days)
