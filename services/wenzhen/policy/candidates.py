"""The conditions that a child can have, their probabilities, and those that must not be missed."""

import math
from collections import defaultdict
from collections.abc import Sequence, Set
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wenzhen.policy.evidence import Evidence
from wenzhen.policy.spec import Basis, PackSpec

LEAST_DANGER = 0.01  # the probability from which a dangerous condition is listed, given a key finding
LIKELY_DANGER = 0.15  # and without one
MOST_DANGERS = 3
LEAST_IN_PLAY = 0.04
# For a condition that explains no finding. Those with records are common, so they lead when nothing is known.
LEAST_UNSUPPORTED = {Basis.TABLE: 0.2, Basis.RECORDS: 0.35}


class Belief(NamedTuple):
    """The engine's output for B histories."""

    probabilities: NDArray[np.float32]  # (B, C), summing to 1, less the share of any that a red flag took off
    none_of_these: NDArray[np.float32]  # (B,) that the pack lacks the condition, or a red flag took it off
    spread: NDArray[np.float32]  # (B,) what each probability owes to "none of these"


class Candidates:
    """A pack's conditions, with the limits of age and sex that no finding can outweigh."""

    def __init__(self, spec: PackSpec) -> None:
        self._spec, conditions = spec, spec.conditions
        self._youngest = np.array([each.min_age_days or 0 for each in conditions])
        self._oldest = np.array([math.inf if c.max_age_days is None else c.max_age_days for c in conditions])
        self._sexes = np.array([each.sex for each in conditions])
        self._dangerous = np.array([each.dangerous for each in conditions])
        broader = {symptom.name: symptom.implies for symptom in spec.symptoms}
        self._explained = [
            {
                kin
                for name in (each.name, *each.aliases, *each.findings)
                for kin in (name, *broader.get(name, ()))
            }
            for each in conditions
        ]
        self._flagged: dict[frozenset[str], list[int]] = defaultdict(list)
        for index, each in enumerate(conditions):
            for flag in each.red_flags:
                self._flagged[frozenset(flag)].append(index)

    def allowed(self, evidence: Evidence) -> NDArray[np.bool_]:
        """(C,) which conditions the child's age and sex leave open."""
        allowed = np.ones(len(self._sexes), bool)
        if evidence.age_days is not None:
            allowed &= (self._youngest <= evidence.age_days) & (evidence.age_days <= self._oldest)
        if evidence.sex:
            allowed &= (self._sexes == "") | (self._sexes == evidence.sex)
        return allowed

    def belief(
        self, outputs: NDArray[np.float32], allowed: NDArray[np.bool_], holding: Sequence[Set[str]]
    ) -> Belief:
        """The chance of "none of these" is spread evenly, so that a poor fit makes no condition look sure.

        `holding` names what is true in each row. A condition with a red flag among those loses its share,
        and no other gains it: what looked like growing pains is not therefore the next best thing.
        """
        table = (outputs[:, : len(allowed)] + np.float32(1e-12)) * allowed
        other = outputs[:, len(allowed)] if self._spec.open_set else np.zeros(len(table), np.float32)
        total = table.sum(axis=1) + other
        off = np.zeros(table.shape, bool)
        for row, names in zip(off, holding, strict=True):
            for flag, places in self._flagged.items():
                if flag <= names:
                    row[places] = True
        spread = other / np.float32(np.count_nonzero(allowed))
        shares = (table + spread[:, None] * allowed) * ~off
        return Belief(shares / total[:, None], (other + (table * off).sum(axis=1)) / total, spread / total)

    def in_play(self, probabilities: NDArray[np.float32], present: Set[str]) -> list[int]:
        """The conditions that explain something `present`, or that the wording alone makes likely."""
        return [
            index
            for index in np.flatnonzero(probabilities >= LEAST_IN_PLAY).tolist()
            if probabilities[index] >= LEAST_UNSUPPORTED[self._spec.conditions[index].basis]
            or not present.isdisjoint(self._explained[index])
        ]

    def own_findings(self, index: int) -> set[str]:
        """What a condition explains, with any grade of a general symptom among that: 高热 for 发热.

        Other narrower forms are left out, since a barking cough does speak against bronchitis.
        """
        symptoms, own = self._spec.symptoms, self._explained[index]
        general = {each.name for each in symptoms if each.general} & own
        return own | {each.name for each in symptoms if not general.isdisjoint(each.implies)}

    def not_to_be_missed(self, probabilities: NDArray[np.float32], present: Set[str]) -> list[str]:
        """Dangerous conditions that are fairly likely, or possible and with a key finding present.

        `probabilities` must leave out the spread, which would make every one of them possible.
        """
        possible = np.flatnonzero(self._dangerous & (probabilities >= LEAST_DANGER))
        conditions = self._spec.conditions
        return [
            conditions[index].name
            for index in possible[np.argsort(-probabilities[possible])]
            if probabilities[index] >= LIKELY_DANGER or not present.isdisjoint(conditions[index].key_findings)
        ][:MOST_DANGERS]
