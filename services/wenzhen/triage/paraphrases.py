"""Signs in words that the table does not list: a linear model over the characters of a clause or two.

Like the rules it runs in this process, so it answers when Triton is down. It never rules a sign out.
"""

import hashlib
import io
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from wenzhen.errors import InvalidInput
from wenzhen.reader import Doc

FORMAT = 1
BUILT_IN = Path(__file__).with_name("paraphrases.npz")

_SHORTEST, _LONGEST, _STEP, _LONGEST_PAIR = 3, 20, 10, 30  # characters of a window
_PAIR_REACH = 8
_WIDTHS = np.array([1, 2, 3, *range(2, _PAIR_REACH + 2)])  # of each kind of feature
_BITS = 21  # of a code point
SHIFTS, CODE_POINT = np.array([2 * _BITS, _BITS, 0]), (1 << _BITS) - 1  # to unpack a feature
_FEWEST_FEATURES = 30  # so that a very short window does not score high on one word
_TELLING_SHARE = 0.3  # of the strongest character's credit

Keys = NDArray[np.int64]
Stretch = tuple[int, int]


@dataclass(frozen=True)
class Paraphrase:
    """A window that reads like a sign, with its features and what each of them counts for that sign."""

    sign: str
    score: float
    words: str
    keys: Keys
    weights: Keys

    @cached_property
    def telling(self) -> Keys:
        """The places in `words` of the characters that the score owes most to."""
        parts = self.keys >> SHIFTS[:, None] & CODE_POINT
        holds = (np.fromiter(map(ord, self.words), np.int64)[:, None, None] == parts).any(axis=1)
        credit = holds @ self.weights.astype(np.int64)
        return np.flatnonzero(credit >= min(credit.max(), _TELLING_SHARE * credit.max()))


def windows(doc: Doc) -> Iterator[Stretch]:
    """Each clause, in pieces if it is long, and each two that follow one another."""
    pieces = [
        (start, min(start + _LONGEST, clause.end))
        for clause in doc.clauses
        for start in range(clause.start, max(clause.start + 1, clause.end - _STEP), _STEP)
    ]
    yield from ((start, end) for start, end in pieces if end - start >= _SHORTEST)
    yield from ((start, end) for (start, _), (_, end) in pairwise(pieces) if end - start <= _LONGEST_PAIR)


def features(text: str, stretches: Sequence[Stretch]) -> tuple[Keys, Keys, Keys]:
    """Runs of one to three characters, and ordered pairs with up to seven others between them.

    Gives the text's features in order. Then, once for each feature of each stretch, the number of that
    stretch and of that feature. A feature is packed into an integer, and a pair is its two with a blank.
    """
    codes = np.fromiter(map(ord, text + "\0" * _PAIR_REACH), np.int64)
    ahead = codes[np.arange(len(text))[:, None] + np.arange(_PAIR_REACH + 1)]
    one = ahead[:, :1] << 2 * _BITS
    two = one | ahead[:, 1:2] << _BITS
    packed = np.hstack([one, two, two | ahead[:, 2:3], one | ord(" ") << _BITS | ahead[:, 1:]])
    keys, numbers = np.unique(packed, return_inverse=True)

    starts, ends = np.array(stretches).T
    owners = np.repeat(np.arange(len(starts)), ends - starts)
    left = np.cumsum(ends - starts)[owners] - np.arange(len(owners))  # characters to the stretch's end
    both = owners[:, None] << 32 | numbers.reshape(packed.shape)[ends[owners] - left]
    both = np.sort(both[left[:, None] >= _WIDTHS])
    both = both[np.diff(both, prepend=-1) > 0]
    return keys, both >> 32, both & 0xFFFFFFFF


def scales(owners: Keys) -> NDArray[np.float64]:
    """What a feature counts for in each stretch."""
    return np.maximum(np.bincount(owners), _FEWEST_FEATURES) ** -0.5


class Paraphrases:
    """A trained model. A score is a margin: above 0, a window is more like the sign than like none."""

    def __init__(self, content: bytes) -> None:
        try:
            with np.load(io.BytesIO(content)) as stored:
                if stored["format"] > FORMAT:
                    raise InvalidInput(f"it is in format {stored['format']}, and this wenzhen reads {FORMAT}")
                self.signs: list[str] = stored["signs"].tolist()
                keys = (stored["features"].astype("<U3").view("<u4").reshape(-1, 3) << SHIFTS).sum(axis=1)
                order = keys.argsort()
                self._keys, self._weights = keys[order], stored["weights"][order]
                self._step, self._bias = stored["step"], stored["bias"]
        except (OSError, ValueError, LookupError, TypeError, EOFError, zipfile.BadZipFile):
            raise InvalidInput("it is not a file that `wenzhen-models train triage` wrote") from None
        self.digest = hashlib.sha256(content).hexdigest()

    def find(self, text: str, stretches: Sequence[Stretch], above: float) -> dict[Stretch, Paraphrase]:
        """For each stretch of the text, the sign that it is most like, if that scores `above`."""
        distinct = {text[start:end]: (start, end) for start, end in stretches}  # a text may repeat itself
        if not distinct:
            return {}
        keys, owners, numbers = features(text, list(distinct.values()))
        rows = self._keys.searchsorted(keys).clip(max=len(self._keys) - 1)
        known = (self._keys[rows] == keys)[numbers]
        rows, edges = rows[numbers[known]], owners[known].searchsorted(np.arange(len(distinct) + 1))
        own = [rows[start:end] for start, end in pairwise(edges.tolist())]
        totals = np.array([self._weights.take(each, axis=0).sum(axis=0, dtype=np.int32) for each in own])
        scores = totals * self._step * scales(owners)[:, None] + self._bias
        found = {
            words: Paraphrase(self.signs[best], score, words, self._keys[rows], self._weights[rows, best])
            for words, rows, best, score in zip(distinct, own, scores.argmax(1), scores.max(1), strict=True)
            if score > above
        }
        return {each: found[words] for each in stretches if (words := text[slice(*each)]) in found}
