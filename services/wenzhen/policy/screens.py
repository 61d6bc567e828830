"""Several symptoms at once, as a list to tick.

The generator's first choice is sound, but its runners-up can be anything. So a pack with a knowledge table
lists only what belongs to a condition that is still in play.
"""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from wenzhen.policy.evidence import STOP
from wenzhen.policy.spec import PackSpec

MARGIN = 2.0  # in log gain: how far behind the best a question may be, and still share its screen
LEAST_CHANCE = 0.04  # that the child has the symptom, through the conditions in play


class Screens:
    """Chooses a pack's lists of symptoms."""

    def __init__(self, spec: PackSpec) -> None:
        self._symptoms, self._conditions = spec.symptoms, [each.name for each in spec.conditions]
        rates = [
            [each.findings.get(symptom.name, 0.0) for symptom in spec.symptoms] for each in spec.conditions
        ]
        self._has_table = any(each.findings for each in spec.conditions)
        self._rates = np.array(rates, np.float32) * [each.tickable for each in spec.symptoms]

    def choose(self, scores: NDArray[np.float32], in_play: Mapping[str, float], size: int) -> list[str]:
        """The best symptoms by the generator's `scores`, (S + 1,), of those that beat stopping, if any."""
        gains = np.where(scores[1:] > scores[STOP], scores[1:], -np.inf)
        if size > 1 and self._has_table:
            chances = np.array([in_play.get(name, 0.0) for name in self._conditions]) @ self._rates
            gains[chances < LEAST_CHANCE] = -np.inf
        close = np.flatnonzero(gains > gains.max() - MARGIN)
        screen: list[int] = []
        for index in close[np.argsort(-gains[close], kind="stable")].tolist():
            if not screen or (self._has_table and not any(self._overlap(index, each) for each in screen)):
                screen.append(index)
            if len(screen) == size:
                break
        return [self._symptoms[index].name for index in screen]

    def _overlap(self, one: int, other: int) -> bool:
        """Whether one symptom is a form of the other."""
        first, second = self._symptoms[one], self._symptoms[other]
        return first.name in second.implies or second.name in first.implies
