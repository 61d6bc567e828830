"""Scoring interviewers on cases that they never saw."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
import torch

from wenzhen.simulator.cases import Case
from wenzhen.simulator.metrics import Outcome
from wenzhen.simulator.patient import PatientKind
from wenzhen_models.diagnosis.cohort import Cohort
from wenzhen_models.diagnosis.generator import Interviewer
from wenzhen_models.diagnosis.interviews import Constraints, play

FOLDS = 5
CALIBRATION_BINS = 10
SURE = 0.8  # from here, a wrong first condition misleads


def is_first(outcome: Outcome) -> bool:
    return outcome.rank == 1


def is_in_three(outcome: Outcome) -> bool:
    return outcome.rank is not None and outcome.rank <= 3


class Scores(NamedTuple):
    """How a set of interviews went."""

    outcomes: list[Outcome]
    cases: list[str]  # the id behind each outcome
    conditions: list[str]  # and its true condition
    confidences: list[float]  # the leading condition's probability; 0 after an abstention
    capped: list[tuple[int, int]]  # questions asked and right answers, in all, with a cap of 0, 1, ... T

    @classmethod
    def of(
        cls,
        cases: Sequence[Case],
        outcomes: list[Outcome],
        confidences: list[float],
        capped: list[tuple[int, int]] | None = None,
    ) -> "Scores":
        """Without `capped`, it holds the one point where the interviews ended."""
        ended = (sum(each.questions for each in outcomes), sum(each.rank == 1 for each in outcomes))
        ids, conditions = [case.id for case in cases], [case.condition for case in cases]
        return cls(outcomes, ids, conditions, confidences, capped or [ended])

    def of_condition(self, condition: str) -> list[Outcome]:
        """The outcomes of the cases that have this condition."""
        return [each for each, name in zip(self.outcomes, self.conditions, strict=True) if name == condition]

    def sure_and_wrong(self) -> float:
        """The share of cases in which a wrong condition is first, at `SURE` or more."""
        pairs = zip(self.outcomes, self.confidences, strict=True)
        return sum(not is_first(each) and share >= SURE for each, share in pairs) / len(self.outcomes)

    def unranked(self) -> float:
        """The share of cases with no ranking."""
        return self.confidences.count(0) / len(self.outcomes)

    def calibration_error(self) -> float:
        """The expected gap between confidence and accuracy, over bins of equal width."""
        confidences = np.array(self.confidences)
        gaps = confidences - [outcome.rank == 1 for outcome in self.outcomes]
        bins = (confidences * CALIBRATION_BINS).astype(int).clip(max=CALIBRATION_BINS - 1)
        return float(np.abs(np.bincount(bins, gaps)).sum() / max(np.count_nonzero(confidences), 1))


def lead(ours: Scores, theirs: Scores, measure: Callable[[Outcome], float] = is_first) -> tuple[float, float]:
    """The mean difference, paired by case, and its 95% margin. Repeats of one case count once."""
    differences = [
        measure(one) - measure(other) for one, other in zip(ours.outcomes, theirs.outcomes, strict=True)
    ]
    _, case = np.unique(ours.cases, return_inverse=True)
    by_case = np.bincount(case, differences) / np.bincount(case)
    return float(by_case.mean()), float(1.96 * by_case.std() / len(by_case) ** 0.5)


def pool(parts: Iterable[Scores]) -> Scores:
    """The scores of several folds or seeds, as one."""
    *by_case, capped = zip(*parts, strict=True)
    outcomes, cases, conditions, confidences = (list(chain.from_iterable(each)) for each in by_case)
    totals = [(int(questions), int(right)) for questions, right in np.sum(capped, 0)]
    return Scores(outcomes, cases, conditions, confidences, totals)


def cross_validation(cases: Sequence[Case], seed: int) -> Iterator[tuple[list[Case], list[Case]]]:
    """The training and held-out cases of each fold. Every condition is spread evenly over the folds."""
    shuffled = random.Random(seed).sample(cases, len(cases))
    ordered = sorted(shuffled, key=lambda case: case.condition)
    for fold in range(FOLDS):
        yield [case for place, case in enumerate(ordered) if place % FOLDS != fold], ordered[fold::FOLDS]


def score(
    interviewer: Interviewer, constraints: Constraints, cohort: Cohort, cases: Sequence[Case]
) -> dict[PatientKind, Scores]:
    """Interview `cohort`, which encodes `cases`, as each kind of patient. All methods meet one noise."""
    scores, rows = {}, torch.arange(len(cohort))
    for kind in PatientKind:
        torch.manual_seed(0)
        played = play(interviewer, cohort, cohort.answers(kind), constraints)
        lengths, right = (
            played.lengths(constraints.confidence),
            played.beliefs.argmax(2) == cohort.label[:, None],
        )
        capped = [lengths.clamp(max=cap) for cap in range(constraints.max_questions + 1)]
        scores[kind] = Scores.of(
            cases,
            played.outcomes(cohort, lengths),
            played.beliefs[rows, lengths].amax(1).tolist(),
            [(int(each.sum()), int(right[rows, each].sum())) for each in capped],
        )
    return scores
