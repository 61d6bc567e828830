"""The rules table's format. Loading checks all of it, so that a slip cannot switch a rule off unseen."""

from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from wenzhen.findings import Urgency
from wenzhen.triage.facts import Setting

FORMAT = 2
MAX_SCREEN_ITEMS = 6

_NO_SIGN_OF_ILLNESS = {"age_days", "duration_days"}

Id = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]*$")]
Text = Annotated[str, Field(min_length=1)]
Words = Annotated[
    tuple[str, ...], BeforeValidator(lambda value: value.split() if isinstance(value, str) else value)
]


class _Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class Range(_Entry):
    """From `at_least` up to but not including `below`."""

    at_least: float | None = None
    below: float | None = None
    or_unknown: bool = False

    @model_validator(mode="after")
    def _holds_something(self) -> Self:
        if self.at_least is None and self.below is None:
            raise ValueError("give at_least, below or both")
        if self.at_least is not None and self.below is not None and self.at_least >= self.below:
            raise ValueError("at_least must be less than below")
        return self

    def holds(self, value: float | None) -> bool:
        """Whether the value, which may be unknown, is in the range."""
        if value is None:
            return self.or_unknown
        return (self.at_least is None or value >= self.at_least) and (
            self.below is None or value < self.below
        )


class Condition(_Entry):
    """Holds with `all` its signs, `count` of `any`, none of `unless`, and each number in its range."""

    all: Words = ()
    any: Words = ()
    count: Annotated[int, Field(ge=1)] = 1
    unless: Words = ()
    age_days: Range | None = None
    temperature_c: Range | None = None
    duration_days: Range | None = None
    breaths_per_minute: Range | None = None
    lowest_temperature_c: Range | None = None
    fever_days: Range | None = None
    diarrhoea_days: Range | None = None
    heart_rate: Range | None = None
    oxygen_saturation: Range | None = None

    @cached_property
    def ranges(self) -> tuple[tuple[str, Range], ...]:
        """The numbers that it tests, by their names in `Facts`."""
        return tuple((number, wanted) for number, wanted in self if isinstance(wanted, Range))


class Examples(_Entry):
    """Messages, by what each must lead to. `wenzhen-models bench triage` checks them."""

    emergency: Words = ()
    ask: Words = ()
    soon: Words = ()
    routine: Words = ()


class Patterns(_Entry):
    """The ways in which parents tell of a sign. The header of patterns.yaml explains each field."""

    wordings: Words = ()
    hints: Words = ()
    denials: Words = ()
    ignore: Words = ()
    explained_by: Words = ()
    topics: Words = ()
    sequels: Words = ()
    paraphrase_needs: Words = ()
    hints_add_up: bool = False


class Sign(Patterns):
    """Something a parent can report. The header of rules.yaml explains each field."""

    name: Text
    term: str = ""
    ask: Text
    label: str = ""
    urgency: Urgency = Urgency.ROUTINE
    source: str = ""
    ages: Range | None = None
    sex: Literal["male", "female"] | None = None
    ask_when: tuple[Condition, ...] = ()
    findings: Words = ()
    hint_findings: Words = ()
    ask_order: Literal["first", "between", "last"] = "between"
    graded: bool = False
    can_be_chronic: bool = False
    accident: bool = False
    lifelong: bool = False
    suspicion_counts: bool = False
    counts_when_over: bool = False
    implies_age_days: int | None = None
    from_temperature_c: float | None = None
    examples: Examples = Examples()


class Rule(Condition):
    """A level for signs and numbers taken together."""

    name: Text
    urgency: Urgency
    source: Text
    examples: Examples = Examples()


class Screen(Condition):
    """The signs to list when the condition holds, or the child has one of the concepts in `complaints`."""

    complaints: Words = ()
    ask: Annotated[Words, Field(min_length=1)]

    @property
    def is_specific(self) -> bool:
        """Whether it is for some children only."""
        return bool(self.all or self.any or self.complaints or self.ranges)


class Advice(_Entry):
    """What the parent is told at each level, and the signs that mean going to a doctor at once."""

    emergency: Text
    soon: Text
    routine: Text
    safety: Text
    if_yes: str = ""  # follows a question about an emergency sign


class ParaphraseSettings(_Entry):
    """The scores from which the paraphrase model makes a sign unsure, and present."""

    unsure_above: float
    present_above: float
    faint_above: float | None = None  # from here a find is worth a question, but no warning without one
    weights: str = ""  # a file beside the table, instead of the built-in one


class _PatternSettings(_Entry):
    format: Annotated[int, Field(ge=1)]
    terms: dict[Id, Words] = {}
    ignore: Words = ()
    fillers: Words = ()
    compounds: Words = ()
    paraphrases: ParaphraseSettings | None = None


class PatternTable(_PatternSettings):
    """A whole patterns file."""

    signs: dict[Id, Patterns] = {}


class RuleTable(_PatternSettings):
    """A whole rules file. Format 1 holds all its patterns, and format 2 takes them from a patterns file."""

    patterns: str = ""  # a file beside the table, instead of the built-in one
    sources: dict[Id, Text]
    advice: Advice
    waiting_room_advice: Advice | None = None
    signs: Annotated[dict[Id, Sign], Field(min_length=1)]
    rules: dict[Id, Rule] = {}
    screens: dict[Id, Screen] = {}

    @model_validator(mode="after")
    def _refers_to_what_exists(self) -> Self:
        for key, sign in self.signs.items():
            if sign.urgency is not Urgency.ROUTINE:
                self._check_source(f"signs.{key}", sign.source)
            for condition in sign.ask_when:
                self._check_condition(f"signs.{key}.ask_when", condition)
        for key, rule in self.rules.items():
            self._check_source(f"rules.{key}", rule.source)
            self._check_condition(f"rules.{key}", rule)
            if key in self.signs:
                raise ValueError(f"rules.{key}: a sign already has this id")
            if rule.urgency is Urgency.ROUTINE:
                raise ValueError(f"rules.{key}: the urgency must be soon or emergency")
        for key, screen in self.screens.items():
            self._check_signs(f"screens.{key}", (*screen.all, *screen.any, *screen.unless, *screen.ask))
            for asked in screen.ask:
                if self.signs[asked].urgency is not Urgency.EMERGENCY:
                    raise ValueError(f"screens.{key}: a yes means an emergency, and {asked!r} is not one")
        return self

    def advice_for(self, setting: Setting) -> Advice:
        """A table with no advice for the waiting room gives its one advice everywhere."""
        return (setting is Setting.WAITING_ROOM and self.waiting_room_advice) or self.advice

    def with_patterns(self, patterns: PatternTable) -> Self:
        """The table with a file's patterns, to which any that it holds itself are added."""
        signs = dict(self.signs)
        for key in signs.keys() & patterns.signs.keys():
            own = dict(signs[key])
            added = {
                field: value + own[field] if isinstance(value, tuple) else value or own[field]
                for field, value in patterns.signs[key]
            }
            signs[key] = signs[key].model_copy(update=added)
        is_own_model = "paraphrases" in self.model_fields_set
        merged = {
            "signs": signs,
            "terms": patterns.terms | self.terms,
            "ignore": patterns.ignore + self.ignore,
            "fillers": patterns.fillers + self.fillers,
            "compounds": patterns.compounds + self.compounds,
            "paraphrases": self.paraphrases if is_own_model else patterns.paraphrases,
        }
        return self.model_copy(update=merged)

    def _check_condition(self, where: str, condition: Condition) -> None:
        self._check_signs(where, (*condition.all, *condition.any, *condition.unless))
        if not (condition.all or condition.any or dict(condition.ranges).keys() - _NO_SIGN_OF_ILLNESS):
            raise ValueError(f"{where}: it needs a sign or a measurement, such as a temperature")
        if condition.count > max(len(condition.any), 1):
            raise ValueError(f"{where}: count is more than the number of signs in `any`")

    def _check_source(self, where: str, source: str) -> None:
        if source not in self.sources:
            raise ValueError(f"{where}: the source must be one of {', '.join(self.sources)}")

    def _check_signs(self, where: str, signs: tuple[str, ...]) -> None:
        for sign in signs:
            if sign not in self.signs:
                raise ValueError(f"{where}: there is no sign called {sign!r}")
