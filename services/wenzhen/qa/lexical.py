"""BM25 over characters and their bigrams, which needs no word segmentation."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from wenzhen.qa.settings import Scores
from wenzhen.qa.text import fold
from wenzhen.reader.cues import regex

SEARCHED_CHARACTERS = 1_000
_UNIT = re.compile(r"[a-z0-9]+|\w")  # a Latin word or a number counts as one character
_CLAUSE = re.compile(r"\w+")
_ANY_TEXT = "_any_"  # bm25s cannot index a corpus without a single term
_FUNCTION_WORDS = regex(
    "{patient|speaker|not}|可以|需要|应该|怎么办|怎么|什么|一般"
    "|[的了吗吧呢是有在要给还就都也得着个这那,很太又再把被让去来一下点些会和]"
)
_SAME_FRAME = 0.4  # the overlap past which two questions are built alike


def terms(text: str) -> list[str]:
    """Characters, and pairs of them that no punctuation divides."""
    found: list[str] = []
    for clause in _CLAUSE.findall(fold(text[:SEARCHED_CHARACTERS])):
        units = _UNIT.findall(clause)
        found += units
        found += map(str.__add__, units, units[1:])
    return found


def overlap(first: str, second: str) -> float:
    """The cosine of two texts' sets of terms."""
    ours, theirs = set(terms(first)), set(terms(second))
    return len(ours & theirs) / max(1.0, float(np.sqrt(len(ours) * len(theirs))))


def substitution(asked: str, stored: str) -> float:
    """How far two questions are one sentence with a word swapped, as most look-alikes are.

    A parent who means the same seldom hits on the stored sentence with only one word changed.
    """
    ours, theirs = _content(asked), _content(stored)
    return max(0.0, overlap(asked, stored) - _SAME_FRAME) if ours - theirs and theirs - ours else 0.0


def unmatched(asked: str, entry: str) -> float:
    """The share of a question's telling characters that an entry's text lacks."""
    ours = _content(asked)
    return len(ours - set(entry)) / max(1, len(ours))


def _content(standard: str) -> set[str]:
    return set(_FUNCTION_WORDS.sub("", standard))


class Bm25:
    """An index of some texts, in their order."""

    def __init__(self, index: Any) -> None:
        self._index = index

    @classmethod
    def of(cls, texts: Iterable[str]) -> "Bm25":
        """Index the texts."""
        import bm25s

        vocabulary = {_ANY_TEXT: 0}
        ids = [[0, *(vocabulary.setdefault(term, len(vocabulary)) for term in terms(text))] for text in texts]
        index = bm25s.BM25()
        index.index((ids, vocabulary), show_progress=False)
        return cls(index)

    @classmethod
    def load(cls, folder: Path) -> "Bm25":
        """Read what `save` wrote."""
        import bm25s

        return cls(bm25s.BM25.load(folder, show_progress=False))

    def save(self, folder: Path) -> None:
        """Write the index into a folder."""
        self._index.save(folder, show_progress=False)

    def scores(self, question: str) -> Scores:
        """Each text's score as a share of the best one's, so that the question's length does not count."""
        ids = self._index.get_tokens_ids(sorted(set(terms(question))))
        scores: Scores = self._index.get_scores_from_ids(ids)
        return scores / max(float(scores.max()), 1e-9)
