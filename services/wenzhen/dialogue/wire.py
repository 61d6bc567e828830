"""The turn's dataclasses as proto messages, and back."""

from collections.abc import Iterable, Sequence

from google.protobuf.internal.containers import RepeatedCompositeFieldContainer
from pydantic import TypeAdapter

from wenzhen.common.enums import STATUS, STOP_REASON, EnumMap
from wenzhen.dialogue.evidence import vital_sign
from wenzhen.dialogue.state import Ending, Option, Question, QuestionKind, Step
from wenzhen.handoff.summary import Section, Statement
from wenzhen.history.chart import Chart, Fact
from wenzhen.history.screens import Answer, Choice, Field, FieldKind, Stage
from wenzhen.policy import Basis, Decision, Pack
from wenzhen.triage import Setting
from wenzhen.v1 import common_pb2, form_pb2, summary_pb2
from wenzhen.v1 import interview_pb2 as pb

QUESTION_KIND = EnumMap(QuestionKind, pb.QuestionKind, "QUESTION_KIND")
FIELD_KIND = EnumMap(FieldKind, form_pb2.FieldKind, "FIELD_KIND")
SETTING = EnumMap(Setting, common_pb2.Setting, "SETTING")
BASIS = EnumMap(Basis, pb.Basis, "BASIS")
SEXES = {"male": common_pb2.SEX_MALE, "female": common_pb2.SEX_FEMALE}
_FACTS = TypeAdapter(tuple[Fact, ...])


def write_facts(facts: tuple[Fact, ...]) -> str:
    """A turn's facts as they are stored. No facts are no text."""
    return _FACTS.dump_json(facts, exclude_defaults=True).decode() if facts else ""


def read_facts(stored: str) -> tuple[Fact, ...]:
    """The reverse of `write_facts`."""
    return _FACTS.validate_json(stored) if stored else ()


def write_question(message: pb.Question, question: Question) -> None:
    """Fill `message` in place, since a constructor copies each level that it is given."""
    message.kind, message.id, message.symptom = (
        QUESTION_KIND.encode(question.kind),
        question.id,
        question.symptom,
    )
    message.text, message.title = question.text, question.title
    message.repeated, message.last_try = question.repeated, question.last_try
    message.signs.extend(question.signs)
    message.read_back.extend(sections(question.read_back))
    for status, label in question.options:
        message.options.add(status=STATUS.encode(status), label=label)
    for field in question.fields:
        written = message.fields.add(
            id=field.id, kind=FIELD_KIND.encode(field.kind), label=field.label, placeholder=field.placeholder
        )
        written.unit, written.step = field.unit, field.step
        if field.maximum:
            written.minimum, written.maximum = field.minimum, field.maximum
        for choice in field.choices:
            written.choices.add(id=choice.id, label=choice.label, exclusive=choice.exclusive)


def read_step(turn: pb.Turn, stage: str) -> Step:
    """The question or the ending that a stored turn led to."""
    if not turn.HasField("question"):
        return Ending(STOP_REASON.decode(turn.result.stop_reason), turn.result.ended_early)
    question = turn.question
    return Question(
        kind=QUESTION_KIND.decode(question.kind),
        id=question.id,
        text=question.text,
        options=tuple(Option(STATUS.decode(each.status), each.label) for each in question.options),
        title=question.title,
        fields=tuple(map(_read_field, question.fields)),
        stage=Stage(stage) if stage else None,
        symptom=question.symptom,
        signs=tuple(question.signs),
        read_back=tuple(map(_read_section, question.read_back)),
        repeated=question.repeated,
        last_try=question.last_try,
    )


def read_answers(form: form_pb2.Form) -> tuple[Answer, ...]:
    """What was filled in."""
    return tuple(
        Answer(
            each.field,
            tuple(dict.fromkeys(each.choices)),
            each.number if each.HasField("number") else None,
            each.days if each.HasField("days") else None,
            each.text.strip(),
            each.unsure,
        )
        for each in form.answers
    )


def sections(summary: Iterable[Section]) -> list[summary_pb2.Section]:
    """A read-back."""
    return [
        summary_pb2.Section(
            title=section.title,
            text=section.text,
            statements=[
                summary_pb2.Statement(text=each.text, turns=each.turns) for each in section.statements
            ],
        )
        for section in summary
    ]


def write_findings(messages: "RepeatedCompositeFieldContainer[pb.Finding]", facts: Iterable[Fact]) -> None:
    """Add a finding for each fact."""
    for fact in facts:
        messages.add(
            name=fact.name,
            status=STATUS.encode(fact.status),
            asked=fact.asked,
            turn=fact.turn,
            start=fact.start,
            end=fact.end,
            suspected=fact.suspected,
            duration_days=fact.days,
            resolved=fact.over,
        )


def measurements(chart: Chart, duration_days: float | None) -> common_pb2.Measurements:
    """The numbers known."""
    breaths = vital_sign(chart, "breaths")
    return common_pb2.Measurements(
        age_days=chart.age_days,
        temperature_c=telling_temperature(chart.temperatures),
        duration_days=duration_days,
        breaths_per_minute=None if breaths is None else round(breaths),
        weight_kg=chart.weight_kg,
    )


def telling_temperature(given: Sequence[float]) -> float | None:
    """The highest; or the lowest, if that is under 35.5 °C and none reaches 38 °C."""
    return min(given) if given and min(given) < 35.5 and max(given) < 38 else max(given, default=None)


def conditions(decision: Decision, pack: Pack, most: int | None) -> list[pb.Condition]:
    """The `most` likely, and any others that are not to be missed."""
    kept = (
        (each, pack.condition(each.name))
        for place, each in enumerate(decision.conditions)
        if most is None or place < most or each.name in decision.not_to_be_missed
    )
    return [
        pb.Condition(
            name=each.name,
            probability=each.probability,
            icd10=spec.icd10,
            basis=BASIS.encode(spec.basis),
            not_to_be_missed=each.name in decision.not_to_be_missed,
        )
        for each, spec in kept
    ]


def _read_field(field: form_pb2.Field) -> Field:
    choices = tuple(Choice(each.id, each.label, each.exclusive) for each in field.choices)
    kind, bounds = FIELD_KIND.decode(field.kind), (field.minimum, field.maximum)
    return Field(field.id, kind, field.label, choices, field.unit, *bounds, field.step, field.placeholder)


def _read_section(section: summary_pb2.Section) -> Section:
    statements = tuple(Statement(each.text, tuple(each.turns)) for each in section.statements)
    return Section(section.title, section.text, statements)
