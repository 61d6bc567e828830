"""What goes into the danger-sign rules, and what comes out."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from wenzhen.findings import Status, Urgency


class Setting(StrEnum):
    """Where the parent is, which decides whether they are told to call 120 or to tell a nurse."""

    HOME = "home"
    WAITING_ROOM = "waiting_room"


class Outcome(StrEnum):
    """What a message leads to. `ask` is a question about an unsure sign."""

    EMERGENCY = "emergency"
    ASK = "ask"
    SOON = "soon"
    ROUTINE = "routine"


@dataclass(frozen=True)
class SignMention:
    """A sign that a text reports of the child in this illness. The span is in the text as sent."""

    sign: str
    status: Status
    start: int
    end: int


@dataclass(frozen=True)
class Facts:
    """All that is known so far.

    `signs` gathers what `Rules.signs_in`, `Rules.answer` and `Rules.ticked` return. `findings` holds
    concept names that the parent ticked or sent as such; one that is present always counts.
    """

    signs: Mapping[str, Status] = field(default_factory=dict)
    findings: Mapping[str, Status] = field(default_factory=dict)
    age_days: int | None = None
    temperature_c: float | None = None  # the highest
    duration_days: float | None = None  # of the chief complaint
    breaths_per_minute: int | None = None
    lowest_temperature_c: float | None = None
    fever_days: float | None = None
    diarrhoea_days: float | None = None
    heart_rate: float | None = None
    oxygen_saturation: float | None = None
    sex: str | None = None  # male or female
    possible_age_days: tuple[int, ...] = ()  # the readings of an ambiguous age, such as 一周半
    complaints: tuple[str, ...] = ()  # every concept that the child has; they only choose the list to tick


@dataclass(frozen=True)
class Alarm:
    """A rule that fired: its id, its Chinese name, its level and where it comes from."""

    rule: str
    name: str
    urgency: Urgency
    source: str


@dataclass(frozen=True)
class Verdict:
    """The highest level among the alarms, which come most urgent first, and what to tell the parent."""

    urgency: Urgency
    alarms: tuple[Alarm, ...]
    advice: str


@dataclass(frozen=True)
class SignQuestion:
    """A yes/no question, worded so that 没有 means none of its signs. `Rules.answer` records the reply.

    The id is a Chinese name for what is asked about. A list to tick has a label for each sign.
    """

    id: str
    text: str
    signs: tuple[str, ...]
    labels: tuple[str, ...] = ()
    title: str = ""  # the text without its list
