"""All that is known of the child. Each turn adds facts, and the chart is those facts folded together."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

from wenzhen.common.caching import cached_property
from wenzhen.findings import Status


class Topic(StrEnum):
    """What a fact is about. These values are stored with interviews, so none may change."""

    AGE = "age"  # `number` is in days
    SEX = "sex"  # `value` is "male" or "female"
    WEIGHT = "weight"  # `number` is in kilograms
    VITAL = "vital"  # `name` is TEMPERATURE, "breaths", "pulse" or "oxygen"
    DURATION = "duration"  # `days` since the illness began, when no one symptom was named with it
    COMPLAINT = "complaint"  # a reason for coming that is no concept: `name` is its protocol's id
    SYMPTOM = "symptom"
    SIGN = "sign"  # a danger sign: `name` is its id, and `value` its Chinese name
    DIAGNOSIS = "diagnosis"  # of this illness
    DRUG = "drug"
    TEST = "test"
    PROCEDURE = "procedure"
    ALLERGY = "allergy"
    PAST = "past"  # an earlier illness
    FAMILY = "family"  # a relative's lasting illness
    CONTACT = "contact"  # someone else's present illness
    DETAIL = "detail"  # the answer to a protocol's field: `name` is the field's id
    SHOWN = "shown"  # a field was put to the parent, whether or not it was filled in


TEMPERATURE = "temperature"
LOWERED = "lowered"  # the `about` of a temperature that a fever came down to
GUESSED = "guessed"  # the `about` of a symptom that only the tagger has put a name to


@dataclass(frozen=True)
class Fact:
    """One thing that the parent said. Turn 0 is the registration.

    `name` is a concept's name, or else the parent's own wording. `value` is a test's result, a drug's
    effect, a symptom's degree, or a detail's phrase for the note. `about` is whose illness it is, or where
    in the note a detail belongs. `days` is how long ago it began. `start` and `end` are code points of the
    turn's text. `label` is how the parent saw or typed it. A `withdrawn` fact removes the earlier one of its
    topic and name. `also` holds the other turns that went into it, and is set by the chart.
    """

    topic: Topic
    name: str = ""
    status: Status = Status.PRESENT
    turn: int = 0
    value: str = ""
    about: str = ""
    number: float | None = None
    days: float | None = None
    start: int = 0
    end: int = 0
    asked: bool = False
    suspected: bool = False
    over: bool = False
    withdrawn: bool = False
    label: str = ""
    also: tuple[int, ...] = ()

    @property
    def turns(self) -> tuple[int, ...]:
        """Every turn that it comes from."""
        return tuple(sorted({self.turn, *self.also}))


@dataclass(frozen=True)
class Chart:
    """The facts that stand, in the order in which they first came up."""

    facts: tuple[Fact, ...] = ()

    def adding(self, facts: Iterable[Fact]) -> "Chart":
        """The chart after more facts. A later one replaces an earlier one, but keeps what it omits."""
        known = dict(self._by_key)
        for fact in facts:
            if fact.withdrawn:
                known = {k: v for k, v in known.items() if (v.topic, v.name) != (fact.topic, fact.name)}
            else:
                key = _key(fact)
                known[key] = _merged(known.get(key), fact)
        chart = Chart(tuple(known.values()))
        vars(chart)["_by_key"] = known  # as the property would work it out
        return chart

    def changes(self, facts: Iterable[Fact]) -> list[Fact]:
        """Those of `facts` that do more than repeat what is known."""
        known = dict(self._by_key)
        news = []
        for fact in facts:
            earlier = known.get(_key(fact))
            if fact.withdrawn:
                known = {k: v for k, v in known.items() if (v.topic, v.name) != (fact.topic, fact.name)}
            elif earlier and _content(_merged(earlier, fact)) == _content(earlier):
                continue
            else:
                known[_key(fact)] = _merged(earlier, fact)
            news.append(fact)
        return news

    def about(self, *topics: Topic) -> list[Fact]:
        """The facts of these topics."""
        if len(topics) == 1:
            return list(self._by_topic.get(topics[0], ()))
        held = [facts for topic in topics if (facts := self._by_topic.get(topic))]
        if len(held) < 2:
            return list(*held)
        return [fact for fact in self.facts if fact.topic in topics]

    def find(self, topic: Topic, name: str = "") -> Fact | None:
        """The latest fact of this topic and name."""
        return self._latest.get((topic, name))

    @property
    def findings(self) -> dict[str, Status]:
        """The status of each symptom and diagnosis of this illness."""
        return {fact.name: fact.status for fact in self.about(Topic.SYMPTOM, Topic.DIAGNOSIS)}

    @cached_property
    def age_days(self) -> int | None:
        """The child's age."""
        fact = self.find(Topic.AGE)
        return None if fact is None or fact.number is None else round(fact.number)

    @cached_property
    def sex(self) -> str:
        """Either "male" or "female", or empty when it is not known."""
        fact = self.find(Topic.SEX)
        return fact.value if fact else ""

    @property
    def weight_kg(self) -> float | None:
        """The child's weight."""
        fact = self.find(Topic.WEIGHT)
        return fact.number if fact else None

    @property
    def temperatures(self) -> list[float]:
        """Every temperature given for this illness, in °C."""
        return [f.number for f in self.about(Topic.VITAL) if f.name == TEMPERATURE and f.number is not None]

    @cached_property
    def _by_key(self) -> dict[tuple[object, ...], Fact]:
        return {_key(fact): fact for fact in self.facts}

    @cached_property
    def _by_topic(self) -> dict[Topic, list[Fact]]:
        found: dict[Topic, list[Fact]] = {}
        for fact in self.facts:
            found.setdefault(fact.topic, []).append(fact)
        return found

    @cached_property
    def _latest(self) -> dict[tuple[Topic, str], Fact]:
        return {(fact.topic, fact.name): fact for fact in self.facts}


def _key(fact: Fact) -> tuple[object, ...]:
    """Every temperature is kept, since a low one matters as much as the highest, and so is every relative."""
    if fact.topic is Topic.VITAL and fact.name == TEMPERATURE:
        return fact.topic, fact.name, fact.number
    return fact.topic, fact.name, fact.about if fact.topic in (Topic.FAMILY, Topic.CONTACT) else ""


def _content(fact: Fact) -> tuple[object, ...]:
    return fact.status, fact.value, fact.number, fact.days, fact.over, fact.asked, fact.suspected


def _merged(earlier: Fact | None, later: Fact) -> Fact:
    if earlier is None or earlier.status is not later.status:
        return later
    base = earlier if later.asked and not earlier.asked else later  # the parent's own words keep their place
    return replace(
        base,
        value=later.value or earlier.value,
        number=earlier.number if later.number is None else later.number,
        days=earlier.days if later.days is None else later.days,
        label=later.label or earlier.label,
        asked=earlier.asked and later.asked,
        also=tuple(turn for turn in (*earlier.turns, later.turn) if turn != base.turn),
    )
