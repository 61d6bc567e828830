"""Signs in words that the table does not list: a linear model over the characters of a clause or two.

Like the rules it runs in this process, so it answers when Triton is down. It only ever adds a sign.
"""

import hashlib
import io
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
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
_SHIFTS = np.array([2 * _BITS, _BITS, 0])
_FEWEST_FEATURES = 30  # so that a very short window does not score high on one word
_TELLING_SHARE = 0.3  # of the strongest character's credit

Keys = NDArray[np.int64]


@dataclass(frozen=True)
class Paraphrase:
    """A stretch that reads like a sign. `gaps` are the stretches inside it that did not count."""

    sign: str
    score: float
    window: str
    span: tuple[int, int]
    gaps: tuple[tuple[int, int], ...]


def windows(doc: Doc) -> Iterator[tuple[int, int]]:
    """Each clause, in pieces if it is long, and each two that follow one another."""
    pieces = [
        (start, min(start + _LONGEST, clause.end))
        for clause in doc.clauses
        for start in range(clause.start, max(clause.start + 1, clause.end - _STEP), _STEP)
    ]
    yield from ((start, end) for start, end in pieces if end - start >= _SHORTEST)
    yield from ((start, end) for (start, _), (_, end) in pairwise(pieces) if end - start <= _LONGEST_PAIR)


def features(text: str, stretches: Sequence[tuple[int, int]]) -> tuple[Keys, Keys, Keys]:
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


def to_bytes(
    signs: Sequence[str], keys: Keys, weights: NDArray[np.floating], bias: NDArray[np.floating]
) -> bytes:
    """A model's file. `weights` is (features, signs), and is kept to eight bits."""
    step = np.abs(weights).max() / 127
    names = (keys[:, None] >> _SHIFTS & (1 << _BITS) - 1).astype("<u4").view("<U3").ravel()
    content = io.BytesIO()
    eight_bits = np.round(weights / step).astype(np.int8)
    np.savez_compressed(
        content, format=FORMAT, signs=signs, features=names, weights=eight_bits, step=step, bias=bias
    )
    return content.getvalue()


class Paraphrases:
    """A trained model. A score is a margin: above 0, a window is more like the sign than like none."""

    def __init__(self, content: bytes) -> None:
        try:
            with np.load(io.BytesIO(content)) as stored:
                if stored["format"] > FORMAT:
                    raise InvalidInput(f"it is in format {stored['format']}, and this wenzhen reads {FORMAT}")
                self._signs: list[str] = stored["signs"].tolist()
                keys = (stored["features"].astype("<U3").view("<u4").reshape(-1, 3) << _SHIFTS).sum(axis=1)
                order = keys.argsort()
                self._keys, self._weights = keys[order], stored["weights"][order]
                self._step, self._bias = stored["step"], stored["bias"]
        except (OSError, ValueError, LookupError, TypeError, EOFError, zipfile.BadZipFile):
            raise InvalidInput("it is not a file that `wenzhen-models train triage` wrote") from None
        self.digest = hashlib.sha256(content).hexdigest()

    def find(self, text: str, stretches: Sequence[tuple[int, int]], above: float) -> Iterator[Paraphrase]:
        """For each stretch of the text, the sign that it is most like, if that scores `above`."""
        distinct = {text[start:end]: (start, end) for start, end in stretches}  # a text may repeat itself
        found = dict(self._likest(text, list(distinct.values()), above)) if distinct else {}
        for start, end in stretches:
            if (window := text[start:end]) in found:
                sign, score, places = found[window]
                telling = (start + places).tolist()
                gaps = tuple((one + 1, other) for one, other in pairwise(telling) if other > one + 1)
                yield Paraphrase(sign, score, window, (telling[0], telling[-1] + 1), gaps)

    def _likest(
        self, text: str, stretches: Sequence[tuple[int, int]], above: float
    ) -> Iterator[tuple[str, tuple[str, float, Keys]]]:
        keys, owners, numbers = features(text, stretches)
        rows = self._keys.searchsorted(keys).clip(max=len(self._keys) - 1)
        known = (self._keys[rows] == keys)[numbers]
        rows, edges = rows[numbers[known]], owners[known].searchsorted(np.arange(len(stretches) + 1))
        own = [rows[start:end] for start, end in pairwise(edges.tolist())]
        totals = np.array([self._weights.take(each, axis=0).sum(axis=0, dtype=np.int32) for each in own])
        scores = totals * self._step * scales(owners)[:, None] + self._bias
        for at in np.flatnonzero(scores.max(axis=1) > above).tolist():
            window, best = text[slice(*stretches[at])], int(scores[at].argmax())
            yield window, (self._signs[best], float(scores[at, best]), self._telling(window, own[at], best))

    def _telling(self, window: str, rows: Keys, sign: int) -> Keys:
        """The places of the characters that the score owes most to."""
        parts = self._keys[rows] >> _SHIFTS[:, None] & (1 << _BITS) - 1
        holds = (np.fromiter(map(ord, window), np.int64)[:, None, None] == parts).any(axis=1)
        credit = holds @ self._weights[rows, sign].astype(np.int64)
        return np.flatnonzero(credit >= min(credit.max(), _TELLING_SHARE * credit.max()))
