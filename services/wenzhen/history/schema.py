"""The format of a protocol file. docs/history.md describes it for the clinic."""

import re
from collections.abc import Iterable
from enum import StrEnum
from functools import cached_property
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from wenzhen.history.screens import FieldKind, Stage
from wenzhen.history.wordings import check_wordings, parts_of_label

FORMAT = 1
OTHER = "other"  # the general protocol, for a complaint that no other takes
VALUE = "{}"

_DAYS = {"d": 1, "w": 7, "m": 30, "y": 365}
_PERIOD = re.compile(r"(?:(\d+)([dwmy]))?-(?:(\d+)([dwmy]))?")


class Period(NamedTuple):
    """From `start` days up to, but not including, `end`."""

    start: float = 0
    end: float = 1e6

    @classmethod
    def parse(cls, text: object) -> "Period":
        """`3m-2y`, `-28d` or `6y-`."""
        match = _PERIOD.fullmatch(str(text).replace(" ", ""))
        if match is None or not (match[1] or match[3]):
            raise ValueError(f"{text!r} is no range; write one such as 3m-2y, -28d or 6y-")
        start = int(match[1]) * _DAYS[match[2]] if match[1] else 0
        period = cls(start, int(match[3]) * _DAYS[match[4]]) if match[3] else cls(start)
        if period.start >= period.end:
            raise ValueError(f"the range {text} is empty")
        return period

    def holds(self, days: float) -> bool:
        """Whether so many days lie in it."""
        return self.start <= days < self.end


class Heading(StrEnum):
    """The sections of an outpatient record, in their order."""

    CHIEF_COMPLAINT = "主诉"
    PRESENT = "现病史"
    PAST = "既往史"
    ALLERGY = "过敏史"
    PERSONAL = "个人史"
    FAMILY = "家族史"
    CONTACT = "流行病学史"
    TESTS = "辅助检查"


Id = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]*$", max_length=40)]
Text = Annotated[str, Field(min_length=1, max_length=120, pattern=r"^[^\n\r【】]*$")]
Words = Annotated[
    tuple[Text, ...], BeforeValidator(lambda value: value.split() if isinstance(value, str) else value)
]
Records = Literal[
    "onset",
    "temperature",
    "weight",
    "times",
    "drug",
    "effect",
    "test",
    "allergy",
    "past",
    "family",
    "contact",
]
Wordings = Annotated[Words, AfterValidator(check_wordings)]
Range = Annotated[Period, BeforeValidator(Period.parse)]


class _Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, coerce_numbers_to_str=True)


class Conditional(_Entry):
    """Applies when one of `when` is present, none of `unless`, and the age, sex and duration fit."""

    when: Words = ()
    unless: Words = ()
    age: Range | None = None
    sex: Literal["male", "female"] | None = None
    lasted: Range | None = None


class Option(Conditional):
    """Something to tap. `note` is its phrase in the record, and `denied` the phrase if left unticked."""

    label: Text
    note: Text | None = None
    denied: Text | None = None
    symptom: Text | None = None
    none: bool = False  # it says that there is nothing to tell
    unlisted: bool = False  # understood when typed, but not offered
    usual: bool = False  # 正常 or 还可以 picks it
    words: Wordings = ()  # understood in any message
    replies: Wordings = ()  # understood only while the question is open
    normal: Wordings = ()  # deny it in any message

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, value: Any) -> Any:
        """`label=note` is short for both."""
        if not isinstance(value, str):
            return value
        label, _, note = value.partition("=")
        return {"label": label.strip(), "note": note.strip() or None}

    @property
    def id(self) -> str:
        """It does not depend on the list's order, so an edit cannot change an open question."""
        return self.symptom or self.label

    @property
    def phrase(self) -> str:
        """What the record says when it is picked."""
        return self.note or self.label

    @cached_property
    def answers(self) -> tuple[str, ...]:
        """Every wording that picks it while its question is open."""
        return (*self.words, *self.replies, *parts_of_label(self.label))


class Slot(Conditional):
    """One question. `note` is the record's phrase, with {} where a number, a time or typed words go."""

    id: Id
    ask: Text
    kind: FieldKind = FieldKind.CHOICE
    choices: tuple[Option, ...] = Field((), max_length=12)
    note: Text = VALUE
    label: Text | None = None  # the same for the read-back
    topic: Text | None = None  # what the record says is unknown, after 不清楚
    denied: Text | None = None  # the phrase for 没有
    records: Records | None = None
    told_by: Words = ()
    ongoing: bool = False  # not asked of a complaint that has stopped
    words: Wordings = ()  # with one of these beside it, a number answers the question unasked
    cues: Wordings = ()  # on a screen of several questions, these show that a clause is about this one
    section: Heading = Heading.PRESENT
    unit: str = ""
    range: tuple[float, float] | None = None
    step: float = Field(1, gt=0)
    example: str = ""

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if self.kind in (FieldKind.CHOICE, FieldKind.SEVERAL) and not self.choices:
            raise ValueError(f"a question of kind {self.kind} needs choices")
        if self.kind is FieldKind.NUMBER and not (self.range and self.range[0] < self.range[1]):
            raise ValueError("a number needs a range, such as [35, 43]")
        if self.records in ("temperature", "weight", "times") and self.kind is not FieldKind.NUMBER:
            raise ValueError(f"only a number can record {self.records}")
        if VALUE not in self.note:
            raise ValueError("the note needs {} where the answer goes")
        if self.section is Heading.CHIEF_COMPLAINT:
            raise ValueError("主诉 is written from the complaints; choose another section")
        _check_unique("choice", (choice.id for choice in self.choices))
        return self

    @property
    def deniable(self) -> bool:
        """Whether 没有 answers it."""
        return self.kind is FieldKind.SEVERAL or bool(self.denied) or any(each.none for each in self.choices)


class CommonSlot(Slot):
    """A question that is not one complaint's own. An `optional` one is asked where a protocol lists it."""

    stage: Literal[Stage.GENERAL, Stage.CARE, Stage.BACKGROUND]
    optional: bool = False


class Protocol(Conditional):
    """The history of one presenting complaint."""

    id: Id
    name: Text
    label: Text
    concepts: Words = ()  # symptoms that open it
    minor: Words = ()  # symptoms that open it only when there is no other complaint
    words: Wordings = ()  # other wordings that open it, each `wording` or `wording=term`
    subjects: Wordings = ()  # open it when nothing else does, and their clause is quoted as the complaint
    secondary: bool = False  # its words and minor symptoms open it only if the parent leads with them
    onset: Text | None = "{}有多久了？"
    event: bool = False  # it happened once, as an injury does, and has not lasted
    tap: Text | None = None  # offered on the first screen, and records this symptom
    follow: bool = False  # also taken when the symptom is only ticked in a list
    questions: tuple[Slot, ...] = ()
    symptoms: Words = ()
    common: Words = ()  # optional common questions to ask
    without: Words = ()  # common questions to leave out when it is the only complaint

    @model_validator(mode="after")
    def _distinct(self) -> Self:
        _check_unique("question", ["onset", *(slot.id for slot in self.questions)])
        return self


class ProtocolFile(_Entry):
    """One file. Its entries replace earlier ones of the same id."""

    format: Literal[1]
    version: Text
    protocols: tuple[Protocol, ...] = ()
    common: tuple[CommonSlot, ...] = ()
    remove: Words = ()

    @model_validator(mode="after")
    def _distinct(self) -> Self:
        _check_unique("protocol", (each.id for each in self.protocols))
        _check_unique("common question", (each.id for each in self.common))
        return self


def _check_unique(what: str, names: Iterable[str]) -> None:
    seen: set[str] = set()
    for name in names:
        if name in seen:
            raise ValueError(f"the {what} {name!r} stands twice")
        seen.add(name)
