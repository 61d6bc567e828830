"""The facts as a table's conditions see them: once as far as they are certain, and once at their worst."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, replace

from wenzhen.findings import Status
from wenzhen.triage.facts import Facts
from wenzhen.triage.table import Condition, Range, Screen, Sign


@dataclass(frozen=True)
class Situation:
    """The signs taken to be present, of which only the `confirmed` ones can rule anything out."""

    table: Mapping[str, Sign]
    facts: Facts
    signs: Set[str]
    confirmed: Set[str]

    @property
    def age_signs(self) -> list[str]:
        """The signs that stand in for an age."""
        return sorted(key for key in self.signs if self.table[key].implies_age_days is not None)

    def is_of_age(self, ages: Range | None) -> bool:
        """Whether the age is in the range, if there is one."""
        return ages is None or ages.holds(self.facts.age_days)

    def meets(self, condition: Condition) -> bool:
        """Whether the condition holds."""
        if condition.any and sum(map(self.signs.__contains__, condition.any)) < condition.count:
            return False
        return all(map(self.signs.__contains__, condition.all)) and self._allows(condition)

    def suits(self, screen: Screen) -> bool:
        """Whether the screen is for this child."""
        if any(map(self.facts.complaints.__contains__, screen.complaints)):
            return self._allows(screen)
        return bool(screen.all or screen.any or not screen.complaints) and self.meets(screen)

    def may_have(self, key: str) -> bool:
        """Whether a sign is not yet counted, and neither age nor sex rules it out."""
        sign, age, sex = self.table[key], self.facts.age_days, self.facts.sex
        fits_age = sign.ages is None or sign.ages.holds(age)
        return key not in self.signs and fits_age and (None in (sex, sign.sex) or sex == sign.sex)

    def _allows(self, condition: Condition) -> bool:
        return self.confirmed.isdisjoint(condition.unless) and all(
            wanted.holds(getattr(self.facts, number)) for number, wanted in condition.ranges
        )


def inferable(table: Mapping[str, Sign]) -> dict[str, Sign]:
    """The few signs that may hold, or be in doubt, though nobody has named them."""
    return {
        key: sign
        for key, sign in table.items()
        if sign.from_temperature_c or sign.ask_when or sign.implies_age_days
    }


def situations(
    table: Mapping[str, Sign],
    unnamed: Mapping[str, Sign],
    facts: Facts,
    by_finding: Mapping[str, Sequence[str]],
) -> tuple[Situation, Situation]:
    """What is certain, and what holds if every doubt goes the bad way: one object, if nothing is in doubt."""
    known = {key: status for key, status in facts.signs.items() if key in table}
    for name, status in facts.findings.items():
        for key in by_finding.get(name, ()) if status is not Status.ABSENT else ():
            if status is Status.PRESENT and name in table[key].findings:
                known[key] = status
            known.setdefault(key, Status.UNSURE)
    for key, sign in unnamed.items():
        if sign.from_temperature_c and (facts.temperature_c or 0) >= sign.from_temperature_c:
            known[key] = Status.PRESENT
    if facts.lowest_temperature_c is None:
        facts = replace(facts, lowest_temperature_c=facts.temperature_c)
    present = {key for key, status in known.items() if status is Status.PRESENT}
    certain = Situation(table, _with_implied_age(table, facts, present), present, present)

    unsure = {key for key, status in known.items() if status is Status.UNSURE}
    for key, sign in unnamed.items():
        if key not in known and (sign.ask_when or sign.implies_age_days):
            may_be_young = _may_be(sign, certain.facts)
            if may_be_young or (any(map(certain.meets, sign.ask_when)) and certain.may_have(key)):
                unsure.add(key)
    if not unsure:
        return certain, certain
    signs = present | unsure
    return certain, Situation(table, _with_implied_age(table, certain.facts, signs), signs, present)


def _may_be(sign: Sign, facts: Facts) -> bool:
    """Whether a sign that stands in for an age fits one reading of an ambiguous age."""
    ages = sign.ages if sign.implies_age_days is not None else None
    return ages is not None and facts.age_days is None and any(map(ages.holds, facts.possible_age_days))


def _with_implied_age(table: Mapping[str, Sign], facts: Facts, signs: Set[str]) -> Facts:
    if facts.age_days is not None:
        return facts
    ages: list[int] = []
    for sign in map(table.__getitem__, signs):
        if sign.implies_age_days is not None:
            readings = [age for age in facts.possible_age_days if sign.ages and sign.ages.holds(age)]
            ages += readings or [sign.implies_age_days]
    return replace(facts, age_days=min(ages)) if ages else facts
