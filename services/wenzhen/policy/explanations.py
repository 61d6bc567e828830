"""Why a question is asked, and why a condition is ranked where it is."""

from collections.abc import Sequence, Set
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from wenzhen.findings import Status

SMALLEST_CHANGE = 0.005  # anything less would be shown as 0%
MOST_SEPARATIONS = 5


@dataclass(frozen=True)
class Separation:
    """A condition's probability after each answer to a question."""

    condition: str
    if_present: float
    if_absent: float


@dataclass(frozen=True)
class Contribution:
    """A condition's probability with this finding, less its probability without."""

    symptom: str
    status: Status
    change: float


@dataclass(frozen=True)
class ConditionEvidence:
    """The findings for and against a condition, the strongest first."""

    condition: str
    probability: float
    supporting: Sequence[Contribution]
    opposing: Sequence[Contribution]


def separations(
    conditions: Sequence[str], if_present: NDArray[np.float32], if_absent: NDArray[np.float32]
) -> list[Separation]:
    """The conditions that the answer moves most. There are always two, since a question separates."""
    moves = np.abs(if_present - if_absent)
    count = np.clip((moves >= SMALLEST_CHANGE).sum(), 2, MOST_SEPARATIONS)
    return [
        Separation(conditions[index], float(if_present[index]), float(if_absent[index]))
        for index in np.argsort(-moves, kind="stable")[:count]
        if if_present[index] > 0
    ]


def weigh_findings(
    condition: str,
    probability: float,
    findings: Sequence[tuple[str, Status]],
    without: Sequence[float],
    own: Set[str],
) -> ConditionEvidence:
    """Sort findings by the condition's probability `without` each of them.

    One of its `own` that is present supports it whatever the change. The change is nil where the others
    suffice, and negative where a rival has the finding more often, and neither speaks against the condition.
    """
    contributions = (
        Contribution(*finding, probability - other) for finding, other in zip(findings, without, strict=True)
    )
    supporting, opposing = [], []
    for each in sorted(contributions, key=lambda each: -each.change):
        if each.change >= SMALLEST_CHANGE or (each.status is Status.PRESENT and each.symptom in own):
            supporting.append(each)
        elif each.change <= -SMALLEST_CHANGE:
            opposing.append(each)
    return ConditionEvidence(condition, probability, supporting, opposing[::-1])
