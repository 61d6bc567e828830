"""The questions that a clinic's bank had no answer to, so that staff know what to write next.

They are parents' own words, so they stay in this process's memory: never on disk, and never in a log.
"""

import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from cachetools import TTLCache

from wenzhen.qa.text import question_key

KEPT_SECONDS = 7 * 24 * 3600
KEPT_PER_CLINIC = 500
KEPT_CHARACTERS = 200


@dataclass(frozen=True)
class Unanswered:
    """A question, with the stored ones that were offered in its place, as (entry id, question)."""

    question: str
    count: int
    last_asked: float
    offered: Sequence[tuple[str, str]]


class UnansweredLog:
    """Each clinic's latest unanswered questions. Those that differ only in punctuation count as one."""

    def __init__(self, clock: Callable[[], float] = time.time) -> None:
        self._clock = clock
        self._clinics: dict[str, TTLCache[str, Unanswered]] = defaultdict(
            lambda: TTLCache(KEPT_PER_CLINIC, KEPT_SECONDS, clock)
        )

    def add(self, clinic: str, question: str, offered: Sequence[tuple[str, str]]) -> None:
        """Count one more asking of `question`."""
        known, key = self._clinics[clinic], question_key(question[:KEPT_CHARACTERS])
        count = known[key].count + 1 if key in known else 1
        known[key] = Unanswered(question[:KEPT_CHARACTERS], count, self._clock(), offered)

    def remove(self, clinic: str, question: str) -> None:
        """Forget a question that the bank now answers."""
        self._clinics[clinic].pop(question_key(question[:KEPT_CHARACTERS]), None)

    def of(self, clinic: str) -> list[Unanswered]:
        """The most often asked first, and then the latest."""
        return sorted(self._clinics[clinic].values(), key=lambda each: (-each.count, -each.last_asked))
