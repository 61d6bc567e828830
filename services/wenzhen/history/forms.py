"""Tapped and filled-in answers as facts, after checking them against the screen that was shown."""

from collections.abc import Iterator, Mapping, Sequence

from wenzhen.errors import InvalidInput
from wenzhen.findings import Status
from wenzhen.history.chart import Fact, Topic
from wenzhen.history.hearing import Message
from wenzhen.history.picture import ONSET, Picture
from wenzhen.history.recording import Entry
from wenzhen.history.screens import Answer, Field, FieldKind, Screen
from wenzhen.reader import Analysis


def answered(
    picture: Picture, screen: Screen, answers: Sequence[Answer], turn: int, readings: Mapping[str, Analysis]
) -> list[Fact]:
    """A field that is left out is skipped, and is not asked again."""
    fields = {field.id: field for field in screen.fields}
    facts: list[Fact] = []
    for place, answer in enumerate(answers):
        if answer.field not in fields:
            raise InvalidInput(f"the open question has no field {answer.field!r}")
        if any(earlier.field == answer.field for earlier in answers[:place]):
            raise InvalidInput(f"the field {answer.field!r} is answered twice")
        _check(fields[answer.field], answer)
        entry = Entry.of(picture, fields[answer.field], turn)
        facts += _filled(entry, answer, readings.get(answer.field))
    return [*facts, *shown(screen, fields, turn)]


def skipped(picture: Picture, screen: Screen, status: Status, turn: int) -> list[Fact]:
    """One word for the whole screen. 没有 says nothing of a question such as "how long?"."""
    entries = [Entry.of(picture, field, turn) for field in screen.fields]
    facts: list[Fact] = []
    for entry in entries:
        if status is Status.UNSURE:
            # Among other questions, a list that is passed over is not doubted item by item.
            facts += (fact for fact in entry.unsure() if len(entries) == 1 or fact.topic is not Topic.SYMPTOM)
        elif status is Status.ABSENT and entry.takes_no(len(entries)):
            facts += entry.denied()
        elif status is Status.PRESENT and screen.deniable and len(entries) == len(entry.options) == 1:
            facts += entry.picked(
                [option.id for option in entry.options if not option.none], rest_denied=False
            )
    return [*facts, *shown(screen, [field.id for field in screen.fields], turn)]


def shown(screen: Screen, fields: Sequence[str] | Mapping[str, Field], turn: int) -> list[Fact]:
    """Marks fields as done with, and the screen as spent."""
    return [Fact(Topic.SHOWN, name, turn=turn, value=screen.id) for name in (*fields, screen.id)]


def _filled(entry: Entry, answer: Answer, reading: Analysis | None) -> Iterator[Fact]:
    several = entry.slot.kind is FieldKind.SEVERAL
    if entry.slot.records == ONSET and answer.choices:
        yield from entry.days(float(answer.choices[0]))
    elif answer.choices:
        yield from entry.picked(answer.choices, rest_denied=not answer.unsure)
    elif answer.number is not None:
        yield from entry.number(answer.number)
    elif answer.days is not None:
        yield from entry.days(answer.days)
    elif answer.unsure and not answer.text.strip():
        yield from entry.unsure()
    elif several and not answer.text.strip():
        yield from entry.denied()
    if answer.text.strip():
        yield from _typed(entry, answer.text, reading)


def _typed(entry: Entry, text: str, reading: Analysis | None) -> Iterator[Fact]:
    if reading is None:
        yield from entry.quoted(text)
    elif reading.bare and reading.reply is Status.UNSURE:
        yield from entry.unsure()
    elif reading.bare and reading.reply is Status.ABSENT:
        yield from entry.denied()
    else:
        message = Message(entry.picture, reading, entry.turn, [entry])
        yield from [*message.facts, *message.remark] or entry.quoted(text)


def _check(field: Field, answer: Answer) -> None:
    offered = {choice.id: choice for choice in field.choices}
    name, picked = repr(field.id), set(answer.choices)
    if unknown := picked - offered.keys():
        raise InvalidInput(f"the field {name} has no choice {min(unknown)!r}")
    if len(picked) > 1 and field.kind not in (FieldKind.SEVERAL, FieldKind.TEXT):
        raise InvalidInput(f"the field {name} takes one choice, not {len(picked)}")
    if len(picked) > 1 and (alone := next((each for each in picked if offered[each].exclusive), None)):
        raise InvalidInput(f"in the field {name}, {alone!r} cannot be ticked with another choice")
    for kind, value in ((FieldKind.NUMBER, answer.number), (FieldKind.DURATION, answer.days)):
        if value is not None and field.kind is not kind:
            raise InvalidInput(f"the field {name} takes no {kind}")
        if value is not None and not field.minimum <= value <= field.maximum:
            raise InvalidInput(f"the field {name} takes a {kind} from {field.minimum:g} to {field.maximum:g}")
