"""The conditions that a child can have, their probabilities, and those that must not be missed."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wenzhen.findings import Status
from wenzhen.policy.evidence import Evidence
from wenzhen.policy.spec import PackSpec
from wenzhen.policy.vocabulary import Vocabulary

LEAST_DANGER = 0.01  # the probability from which a dangerous condition is listed, given a key finding
LIKELY_DANGER = 0.15  # and without one
MOST_DANGERS = 3


class Belief(NamedTuple):
    """The engine's output for B histories."""

    probabilities: NDArray[np.float32]  # (B, C), summing to 1
    none_of_these: NDArray[np.float32]  # (B,) that the pack lacks the condition


class Candidates:
    """A pack's conditions, with the limits of age and sex that no finding can outweigh."""

    def __init__(self, spec: PackSpec) -> None:
        self._spec, conditions = spec, spec.conditions
        self._youngest = np.array([each.min_age_days or 0 for each in conditions])
        self._oldest = np.array([math.inf if c.max_age_days is None else c.max_age_days for c in conditions])
        self._sexes = np.array([each.sex for each in conditions])
        self._dangerous = np.array([each.dangerous for each in conditions])

    def allowed(self, evidence: Evidence) -> NDArray[np.bool_]:
        """(C,) which conditions the child's age and sex leave open."""
        allowed = np.ones(len(self._sexes), bool)
        if evidence.age_days is not None:
            allowed &= (self._youngest <= evidence.age_days) & (evidence.age_days <= self._oldest)
        if evidence.sex:
            allowed &= (self._sexes == "") | (self._sexes == evidence.sex)
        return allowed

    def belief(self, outputs: NDArray[np.float32], allowed: NDArray[np.bool_]) -> Belief:
        """The chance of "none of these" is spread evenly, so that a poor fit makes no condition look sure."""
        table = (outputs[:, : len(allowed)] + np.float32(1e-12)) * allowed
        other = outputs[:, len(allowed)] if self._spec.open_set else np.zeros(len(table), np.float32)
        total = table.sum(axis=1) + other
        table += other[:, None] * allowed / np.float32(np.count_nonzero(allowed))
        return Belief(table / total[:, None], other / total)

    def not_to_be_missed(
        self, probabilities: NDArray[np.float32], evidence: Evidence, vocabulary: Vocabulary
    ) -> list[str]:
        """Dangerous conditions that are fairly likely, or possible and with a key finding present."""
        possible = np.flatnonzero(self._dangerous & (probabilities >= LEAST_DANGER))
        if not len(possible):
            return []
        latest = {each.symptom: each.status for each in evidence.observations}
        ids = (
            vocabulary.symptom_id(name, status) for name, status in latest.items() if status is Status.PRESENT
        )
        symptoms = [self._spec.symptoms[id_ - 1] for id_ in ids if id_]
        present = {name for symptom in symptoms for name in (symptom.name, *symptom.implies)}
        conditions = self._spec.conditions
        return [
            conditions[index].name
            for index in possible[np.argsort(-probabilities[possible])]
            if probabilities[index] >= LIKELY_DANGER or present.intersection(conditions[index].key_findings)
        ][:MOST_DANGERS]
