"""What reading a message gives. Offsets count code points of the text as sent, except in a `Span`."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum

from wenzhen.common.caching import cached_property
from wenzhen.findings import Status
from wenzhen.reader.doc import Doc


class Kind(StrEnum):
    """What a mention names."""

    SYMPTOM = "symptom"
    DIAGNOSIS = "diagnosis"
    SIGN = "sign"  # a danger sign, named by its id
    DRUG = "drug"
    TEST = "test"
    PROCEDURE = "procedure"
    ALLERGY = "allergy"  # named by its allergen, or by nothing in 没有过敏史
    DETAIL = "detail"  # a protocol's own words, which change nothing else in the reading


class Whose(StrEnum):
    """Whom something is said of."""

    CHILD = "child"
    FAMILY = "family"
    OTHER = "other"


class When(StrEnum):
    """Where something stands in time."""

    NOW = "now"
    OVER = "over"  # in this illness, and has stopped: 现在不烧了
    LATELY = "lately"  # this illness or an earlier one: 之前, 上周
    EARLIER = "earlier"  # an earlier illness: 去年, 得过


class Degree(StrEnum):
    """How bad something is said to be."""

    MILD = "mild"
    SEVERE = "severe"


class Quantity(StrEnum):
    """What a number measures. A year is 365 days and a month 30."""

    AGE = "age"  # days
    DURATION = "duration"  # days
    TEMPERATURE = "temperature"  # °C
    WEIGHT = "weight"  # kilograms
    BREATHS = "breaths"  # a minute
    PULSE = "pulse"  # a minute
    OXYGEN = "oxygen"  # per cent
    TIMES = "times"  # 吐了三次, 一天五次


class Intent(StrEnum):
    """What a message is for. The tagger's outputs are in this order."""

    DESCRIBING = "describing"
    ANSWERING = "answering"
    CORRECTING = "correcting"
    ASKING = "asking"
    THANKING = "thanking"
    CLOSING = "closing"
    GREETING = "greeting"


@dataclass(frozen=True, slots=True)
class Span:
    """A bare wording in a `Doc`. `name` is None when the wording fits no concept.

    `gaps` are the stretches inside it that are not the wording's own words. A cue in a gap applies
    (嘴唇[没有]发紫), and one in the wording's own words does not (叫不醒). `evidence` is the finder's own
    note, which is handed on to the mention. A `tentative` span is read apart, and hides no cue from others.
    """

    start: int
    end: int
    name: str | None
    kind: Kind = Kind.SYMPTOM
    gaps: tuple[tuple[int, int], ...] = ()
    evidence: str = ""
    tentative: bool = False


Finder = Callable[[Doc], Iterable[Span]]


@dataclass(slots=True)
class Mention:
    """Something that a message names. `name` is a concept's when `linked`, and else the wording itself.

    A drug is linked when its generic name is known; the parent's own name for it is at `start:end`.
    A symptom that has stopped is present, with `when` over. Each step of the reader fills in its own
    fields, and nothing changes a mention afterwards.
    """

    name: str
    status: Status = Status.PRESENT
    start: int = 0
    end: int = 0
    kind: Kind = Kind.SYMPTOM
    linked: bool = True
    whose: Whose = Whose.CHILD
    person: str = ""  # the parent's word for someone else: 哥哥, 同学
    when: When = When.NOW
    contested: bool = False  # a mark may be missing before it, and then it is the child's, real and now
    supposed: bool = False  # 如果, 怕, 会不会, 怎么预防, 能吃…吗
    asked: bool = False  # the parent wonders whether it is so: 是不是肺炎
    degree: Degree | None = None
    nearly: bool = False  # 差点
    habitual: bool = False  # 经常, 有时, 一…就; also a lasting illness: 有哮喘
    sudden: bool = False  # 突然, 刚才, 今天, 五分钟前
    days: float | None = None  # how long it has lasted, or how long ago it began or happened
    times: float | None = None  # how many times, in all or a day
    result: str = ""  # as typed: a test's result, a drug's effect, or when an earlier illness was
    evidence: str = ""

    @property
    def is_finding(self) -> bool:
        """Whether this tells of the child's present illness, and is not only supposed or asked about."""
        told = not (self.supposed or self.asked or self.nearly)
        return told and self.whose is Whose.CHILD and self.when is not When.EARLIER

    @property
    def is_past_illness(self) -> bool:
        """Whether this belongs to the child's history."""
        return self.whose is Whose.CHILD and self.when is When.EARLIER and not (self.supposed or self.asked)

    @property
    def is_family_history(self) -> bool:
        """Whether this is a relative's lasting or old illness."""
        lasting = self.habitual or self.when is When.EARLIER or self.kind is Kind.ALLERGY
        return self.whose is Whose.FAMILY and lasting and not self.supposed

    @property
    def is_contact(self) -> bool:
        """Whether this is someone else's present illness."""
        ill = self.kind in (Kind.SYMPTOM, Kind.DIAGNOSIS) and self.when is not When.EARLIER
        return ill and self.whose is not Whose.CHILD and not (self.supposed or self.is_family_history)


@dataclass(frozen=True, slots=True)
class Measurement:
    """A number about the child in this illness. `about` names the mention that it belongs to, if any."""

    quantity: Quantity
    value: float
    start: int = 0
    end: int = 0
    about: str = ""
    least: float | None = None  # of a count that is given as a range: 五六次


@dataclass(frozen=True, slots=True)
class Correction:
    """A number that replaces an earlier one, which is `wrong` if the parent repeated it.

    `readings` has two entries where the words leave it open: 说错了，是两个月 is an age or a duration.
    """

    readings: tuple[Measurement, ...]
    wrong: float | None = None


@dataclass(frozen=True, slots=True)
class Expecting:
    """The open question: the quantities that a bare number would be, and the concepts asked about."""

    quantities: tuple[Quantity, ...] = ()
    findings: tuple[str, ...] = ()
    question: str = ""  # its text, so that 叫得醒 can answer 叫不醒
    choices: int = 0  # how many items it lists, so that 第二个 can point at one
    grave: bool = False  # a yes raises the alarm, so naming a symptom of the question is not one


@dataclass(frozen=True)
class Analysis:
    """All that one message says. Mentions and measurements are in reading order."""

    text: str = ""
    mentions: tuple[Mention, ...] = ()
    measurements: tuple[Measurement, ...] = ()
    ambiguous: tuple[tuple[Measurement, ...], ...] = ()  # the readings of each number that has several
    corrections: tuple[Correction, ...] = ()
    sex: str = ""  # "male", "female" or unknown
    intent: Intent = Intent.DESCRIBING
    reply: Status | None = None  # the yes, no or "don't know" that it gives to the open question
    bare: bool = False  # it holds nothing but that reply, a greeting or thanks
    questions: tuple[str, ...] = ()  # side questions, as typed
    picks: tuple[tuple[int, Status], ...] = ()  # the listed items that it points at, counted from 0
    stop: bool = False  # the whole message asks to end the interview
    undo: bool = False  # the whole message takes back the last one
    tagged: bool = False  # the tagger took part
    duration_days: float | None = None  # the main complaint's, or the least that it can be
    doc: Doc = field(default=Doc(""), repr=False, compare=False)  # `text`, folded and in clauses

    def of(self, *kinds: Kind) -> list[Mention]:
        """The mentions of these kinds."""
        return [mention for mention in self.mentions if mention.kind in kinds]

    def values(self, quantity: Quantity) -> list[float]:
        """Every value given for a quantity."""
        return [found.value for found in self.measurements if found.quantity is quantity]

    @cached_property
    def findings(self) -> list[Mention]:
        """The symptoms and diagnoses of this illness, one mention for each name: the one that stands."""
        standing: dict[str, Mention] = {}
        for mention in self.of(Kind.SYMPTOM, Kind.DIAGNOSIS):
            rival = standing.get(mention.name)
            if mention.is_finding:
                standing[mention.name] = _merged(rival, mention) if rival else mention
        return list(standing.values())

    @property
    def age_days(self) -> int | None:
        """The child's age, unless it is missing or could be read two ways."""
        return next(map(round, self.values(Quantity.AGE)), None)

    @property
    def possible_age_days(self) -> tuple[int, ...]:
        """What the age may be, where it could be read two ways: 一周半, or 发烧38.5，2个月."""
        readings = (found for readings in self.ambiguous for found in readings)
        return tuple(round(found.value) for found in readings if found.quantity is Quantity.AGE)

    @property
    def weight_kg(self) -> float | None:
        """The child's weight."""
        return next(reversed(self.values(Quantity.WEIGHT)), None)

    @property
    def temperature_c(self) -> float | None:
        """The highest temperature; or the lowest, if that is under 35.5 °C and none reaches 38 °C."""
        given = self.values(Quantity.TEMPERATURE)
        if given and min(given) < 35.5 and max(given) < 38:
            return min(given)
        return max(given, default=None)


def _merged(earlier: Mention, later: Mention) -> Mention:
    """A report outranks a denial (白天不咳，晚上咳), and that a doubt. Two reports share their course."""
    if earlier.status is not later.status:
        return max(
            earlier, later, key=lambda each: (Status.UNSURE, Status.ABSENT, Status.PRESENT).index(each.status)
        )
    if (later.when, later.days, later.times) == (earlier.when, earlier.days, earlier.times):
        return earlier
    # 烧退了，又烧了 goes on, and 不烧了，前天烧的 does not.
    when = later.when if later.when is When.OVER or (later.days or 0) < 1 else earlier.when
    days = max(earlier.days or 0, later.days or 0) or None
    return replace(earlier, when=when, days=days, times=max(earlier.times or 0, later.times or 0) or None)


def places(found: Iterable[Span | Mention | Measurement]) -> set[int]:
    """Every position that these take up."""
    return {at for each in found for at in range(each.start, each.end)}


def fever_grade(degrees: float) -> str | None:
    """The concept for a temperature, or None when it is no fever."""
    return "高热" if degrees >= 39 else "中等度热" if degrees >= 38 else "低热" if degrees >= 37.3 else None
