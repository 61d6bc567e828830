"""The rules table's format. Loading checks all of it, so that a slip cannot switch a rule off unseen."""

from collections.abc import Hashable
from functools import cached_property
from typing import Annotated, Any, Self

import yaml
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from wenzhen.errors import InvalidInput
from wenzhen.findings import Urgency
from wenzhen.triage.facts import Setting

FORMAT = 1

_MAX_DEPTH = 8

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
    """Holds when `all` its signs are present, one of `any`, none of `unless`, and each number is in range."""

    all: Words = ()
    any: Words = ()
    unless: Words = ()
    age_days: Range | None = None
    temperature_c: Range | None = None
    duration_days: Range | None = None
    breaths_per_minute: Range | None = None

    @cached_property
    def ranges(self) -> tuple[tuple[str, Range], ...]:
        """The numbers that it tests, by their names in `Facts`."""
        return tuple((number, wanted) for number, wanted in self if isinstance(wanted, Range))


class Sign(_Entry):
    """Something a parent can report, and the ways they say it. The table's header explains each field."""

    name: Text
    term: str = ""
    ask: Text
    urgency: Urgency = Urgency.ROUTINE
    source: str = ""
    wordings: Words = ()
    hints: Words = ()
    denials: Words = ()
    ignore: Words = ()
    paraphrase_needs: Words = ()
    findings: Words = ()
    hint_findings: Words = ()
    hints_add_up: bool = False
    graded: bool = False
    accident: bool = False
    suspicion_counts: bool = False
    counts_when_over: bool = False
    implies_age_days: int | None = None
    from_temperature_c: float | None = None


class Rule(Condition):
    """A level for signs and numbers taken together."""

    name: Text
    urgency: Urgency
    source: Text


class Screen(Condition):
    """The signs to ask about, in one question, when the condition fits the complaint."""

    ask: Annotated[Words, Field(min_length=1)]


class Advice(_Entry):
    """What the parent is told at each level, and the signs that mean going to a doctor at once."""

    emergency: Text
    soon: Text
    routine: Text
    safety: Text


class ParaphraseSettings(_Entry):
    """The scores from which the paraphrase model makes a sign unsure, and present."""

    unsure_above: float
    present_above: float
    weights: str = ""  # a file beside the table, instead of the built-in one


class RuleTable(_Entry):
    """A whole rules file."""

    format: Annotated[int, Field(ge=1)]
    sources: dict[Id, Text]
    advice: Advice
    waiting_room_advice: Advice | None = None
    terms: dict[Id, Words] = {}
    ignore: Words = ()
    fillers: Words = ()
    paraphrases: ParaphraseSettings | None = None
    signs: Annotated[dict[Id, Sign], Field(min_length=1)]
    rules: dict[Id, Rule] = {}
    screens: dict[Id, Screen] = {}

    @model_validator(mode="after")
    def _refers_to_what_exists(self) -> Self:
        for key, sign in self.signs.items():
            if sign.urgency is not Urgency.ROUTINE:
                self._check_source(f"signs.{key}", sign.source)
        for key, rule in self.rules.items():
            self._check_source(f"rules.{key}", rule.source)
            self._check_signs(f"rules.{key}", (*rule.all, *rule.any, *rule.unless))
            if key in self.signs:
                raise ValueError(f"rules.{key}: a sign already has this id")
            if rule.urgency is Urgency.ROUTINE:
                raise ValueError(f"rules.{key}: the urgency must be soon or emergency")
            if not (rule.all or rule.any or rule.temperature_c or rule.breaths_per_minute):
                raise ValueError(f"rules.{key}: it needs a sign, a temperature or a breathing rate")
        for key, screen in self.screens.items():
            self._check_signs(f"screens.{key}", (*screen.all, *screen.any, *screen.unless, *screen.ask))
            for asked in screen.ask:
                if self.signs[asked].urgency is not Urgency.EMERGENCY:
                    raise ValueError(f"screens.{key}: a yes means an emergency, and {asked!r} is not one")
        return self

    def advice_for(self, setting: Setting) -> Advice:
        """A table with no advice for the waiting room gives its one advice everywhere."""
        return (setting is Setting.WAITING_ROOM and self.waiting_room_advice) or self.advice

    def _check_source(self, where: str, source: str) -> None:
        if source not in self.sources:
            raise ValueError(f"{where}: the source must be one of {', '.join(self.sources)}")

    def _check_signs(self, where: str, signs: tuple[str, ...]) -> None:
        for sign in signs:
            if sign not in self.signs:
                raise ValueError(f"{where}: there is no sign called {sign!r}")


class _Loader(yaml.CSafeLoader):
    """Refuses a repeated key, which would drop a rule unseen."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise InvalidInput(f"line {key.start_mark.line + 1}: {key.value!r} is given twice")
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


def _check_shape(text: str) -> None:
    """Aliases can blow a small file up, and deep nesting would overflow the parser's stack."""
    depth = 0
    for event in yaml.parse(text, _Loader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if isinstance(event, yaml.AliasEvent) or depth > _MAX_DEPTH:
            raise InvalidInput("YAML aliases and deep nesting are not supported")


def parse_table(text: str) -> RuleTable:
    """The table in a YAML text, or `InvalidInput` naming the entry at fault."""
    try:
        _check_shape(text)
        content = yaml.load(text, _Loader)
    except (yaml.YAMLError, ValueError) as error:
        raise InvalidInput(f"it is not valid YAML: {' '.join(str(error).split())}") from None
    if not isinstance(content, dict):
        raise InvalidInput("it is not a rules table: start from a copy of the built-in one")
    if isinstance(content.get("format"), int) and content["format"] > FORMAT:
        raise InvalidInput(f"it is in format {content['format']}, and this wenzhen reads {FORMAT}: upgrade")
    try:
        return RuleTable.model_validate(content)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))
        cause = first["msg"].removeprefix("Value error, ")
        raise InvalidInput(f"{where}: {cause}" if where else cause) from None
