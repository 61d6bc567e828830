"""Signs in words that the table does not list: a linear model over the characters of a clause or two.

Like the rules it runs in this process, so it answers when Triton is down. It only ever adds a sign.
"""

import hashlib
import io
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from operator import add
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from wenzhen.errors import InvalidInput
from wenzhen.reader import Doc

FORMAT = 1
BUILT_IN = Path(__file__).with_name("paraphrases.npz")

_SHORTEST, _LONGEST, _STEP, _LONGEST_PAIR = 3, 20, 10, 30  # characters of a window
_PAIR_REACH = 8
_FEWEST_FEATURES = 30  # so that a very short window does not score high on one word
_TELLING_SHARE = 0.3  # of the strongest character's credit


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


def features(window: str) -> set[str]:
    """Runs of one to three characters, and ordered pairs with up to seven others between them."""
    twos, spaced = list(map(add, window, window[1:])), [character + " " for character in window]
    found = {*window, *twos, *map(add, twos, window[2:])}
    for distance in range(1, _PAIR_REACH + 1):
        found.update(map(add, spaced, window[distance:]))
    return found


def scale(feature_count: int) -> float:
    """What each feature of a window counts for."""
    return float(max(feature_count, _FEWEST_FEATURES) ** -0.5)


def to_bytes(
    signs: Sequence[str], names: Sequence[str], weights: NDArray[np.floating], bias: NDArray[np.floating]
) -> bytes:
    """A model's file. `weights` is (features, signs), and is kept to eight bits."""
    step = np.abs(weights).max() / 127
    content = io.BytesIO()
    np.savez_compressed(
        content,
        format=FORMAT,
        signs=signs,
        features=names,
        weights=np.round(weights / step).astype(np.int8),
        step=step,
        bias=bias,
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
                self._rows = {name: row for row, name in enumerate(stored["features"].tolist())}
                self._weights, self._step, self._bias = stored["weights"], stored["step"], stored["bias"]
        except (OSError, ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile):
            raise InvalidInput("it is not a file that `wenzhen-models train triage` wrote") from None
        self.digest = hashlib.sha256(content).hexdigest()

    def find(self, text: str, stretches: Iterable[tuple[int, int]], above: float) -> Iterator[Paraphrase]:
        """For each stretch of the text, the sign that it is most like, if that scores `above`."""
        scores_of, telling_of = cache(self._scores), cache(self._telling)  # a text may repeat itself
        for start, end in stretches:
            scores = scores_of(text[start:end])
            if scores[best := int(scores.argmax())] > above:
                telling = [start + place for place in telling_of(text[start:end], best)]
                gaps = tuple((one + 1, other) for one, other in pairwise(telling) if other > one + 1)
                span = telling[0], telling[-1] + 1
                yield Paraphrase(self._signs[best], float(scores[best]), text[start:end], span, gaps)

    def _scores(self, window: str) -> NDArray[np.float64]:
        found = features(window)
        rows = [row for row in map(self._rows.get, found) if row is not None]
        total = self._weights.take(rows, axis=0).sum(axis=0, dtype=np.int32)
        scores: NDArray[np.float64] = total * self._step * scale(len(found)) + self._bias
        return scores

    def _telling(self, window: str, sign: int) -> list[int]:
        """The places of the characters that the score owes most to."""
        credit = dict.fromkeys(window, 0)
        for name in features(window) & self._rows.keys():
            for character in credit.keys() & set(name):
                credit[character] += int(self._weights[self._rows[name], sign])
        least = min(most := max(credit.values()), _TELLING_SHARE * most)
        return [place for place, character in enumerate(window) if credit[character] >= least]
