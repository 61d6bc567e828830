"""A screen of one or more fields, and the parent's answers to it."""

from dataclasses import dataclass
from enum import StrEnum


class Stage(StrEnum):
    """The parts of a history, in the order in which they are taken."""

    OPENING = "opening"  # what is wrong
    COMPLAINT = "complaint"  # since when, how often, what it is like
    SYMPTOMS = "symptoms"  # other symptoms
    GENERAL = "general"  # spirits, feeding, sleep, urine and stool
    CARE = "care"  # drugs, visits and tests
    BACKGROUND = "background"  # allergies, past illness, birth, family and contacts


class FieldKind(StrEnum):
    """How a field is answered."""

    CHOICE = "choice"
    SEVERAL = "several"
    NUMBER = "number"
    DURATION = "duration"
    TEXT = "text"


@dataclass(frozen=True)
class Choice:
    """Something to tap. An `exclusive` one, such as 都没有, cannot be ticked with another."""

    id: str
    label: str
    exclusive: bool = False


@dataclass(frozen=True)
class Field:
    """One question on a screen. A text field may have choices too, to tap in place of typing."""

    id: str
    kind: FieldKind
    label: str
    choices: tuple[Choice, ...] = ()
    unit: str = ""
    minimum: float = 0
    maximum: float = 0
    step: float = 1
    placeholder: str = ""


@dataclass(frozen=True)
class Screen:
    """What is put to the parent at once. `text` stands alone, for a client that draws no fields.

    `deniable` says that 没有 answers it, and means "none of these".
    """

    id: str
    stage: Stage
    title: str
    text: str
    fields: tuple[Field, ...]
    deniable: bool = False


@dataclass(frozen=True)
class Answer:
    """What was tapped or typed into one field. Ticking none of several means "none of these"."""

    field: str
    choices: tuple[str, ...] = ()
    number: float | None = None
    days: float | None = None
    text: str = ""
    unsure: bool = False
