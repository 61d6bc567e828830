"""One row of the concept table."""

import math
from dataclasses import dataclass
from enum import StrEnum


class Kind(StrEnum):
    """What a concept is. Only a symptom can be asked about."""

    SYMPTOM = "symptom"
    DIAGNOSIS = "diagnosis"
    TEST = "test"


@dataclass(frozen=True)
class Concept:
    """A finding, with the ways people write it.

    `question` is empty where a parent cannot observe the finding, and is worded so that 没有 means it is
    absent. `implies` names broader concepts (高热 implies 发热). `near` names the concepts that may stand in
    for this one in a pack that lacks it (咳痰 for 痰). A code is empty where there is none.

    `term` is the doctor's word, for the record, and `label` the parent's, for a list to tick; both are the
    name unless given. Symptoms of one `group` may share a screen. `sex` and the ages say who can be asked.
    """

    id: str
    name: str
    aliases: tuple[str, ...] = ()
    kind: Kind = Kind.SYMPTOM
    question: str = ""
    implies: tuple[str, ...] = ()
    near: tuple[str, ...] = ()
    hpo: str = ""
    snomed: str = ""
    icd10: str = ""
    term: str = ""
    label: str = ""
    group: str = ""
    sex: str = ""
    min_age_days: int | None = None
    max_age_days: int | None = None
    format: int = 1  # of the table that first had it

    def __post_init__(self) -> None:
        object.__setattr__(self, "term", self.term or self.name)
        object.__setattr__(self, "label", self.label or self.name)

    def fits(self, age_days: float | None, sex: str | None = None) -> bool:
        """Whether it makes sense to ask this of such a child. What is not known rules nothing out."""
        if self.sex and sex and sex != self.sex:
            return False
        return age_days is None or (self.min_age_days or 0) <= age_days <= (self.max_age_days or math.inf)

    @property
    def wordings(self) -> tuple[str, ...]:
        """The name and the aliases."""
        return (self.name, *self.aliases)
