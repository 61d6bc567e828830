"""Runs the Bi-LSTM over a message of any length."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from wenzhen.common.offloading import in_turn
from wenzhen.inference import Inference, Release
from wenzhen.reader.analysis import Span
from wenzhen.reader.encoding import BUCKETS, ROLES, VOCABULARY_FILE, Vocabulary, mark

_WINDOW = BUCKETS[-1]
# Windows overlap, so that every character is read with at least this many on each side.
_MARGIN = 32
# The model serves its callers in order, so a short message waits for at most this much of a long one.
_WINDOWS_A_CALL = 2


@dataclass(frozen=True)
class Scores:
    """The tagger's outputs for one message. The first axis of all but `intents` is the character.

    `spans[i, w]` is the probability that characters i to i + w are a mention as the paediatric training
    text marks them. `open_spans` is the same for any clinical finding.
    """

    spans: NDArray[np.float32]
    open_spans: NDArray[np.float32]
    statuses: NDArray[np.float32]  # log-probabilities, in the order of Status
    names: NDArray[np.int64]  # the likeliest, as an index into the vocabulary's names
    name_probabilities: NDArray[np.float32]
    intents: NDArray[np.float32]  # probabilities, in the order of INTENTS
    care_spans: NDArray[np.float32] | None = None  # as `spans`, for each of CARE_TAGS; not in format 1


PER_CHARACTER = ("spans", "open_spans", "statuses", "names", "name_probabilities", "care_spans")
OUTPUTS = (*PER_CHARACTER[:-1], "intents", "care_spans")


class Tagger:
    """One version of the `language` bundle."""

    def __init__(self, release: Release, inference: Inference) -> None:
        self.release = release
        self.vocabulary = Vocabulary.read(release.asset(VOCABULARY_FILE))
        self._inference = inference

    async def score(self, text: str, listed: Sequence[Span]) -> Scores:
        """Score folded `text`, not empty, given what the word list found in it."""
        encoded = np.array([self.vocabulary.encode(text), mark(len(text), listed)], dtype=np.int64)
        width = next((bucket for bucket in BUCKETS if len(text) <= bucket), _WINDOW)
        starts = range(0, max(1, len(text) - 2 * _MARGIN), _WINDOW - 2 * _MARGIN)
        windows = np.zeros((2, len(starts), width), dtype=np.int64)
        for row, start in enumerate(starts):
            piece = encoded[:, start : start + width]
            windows[:, row, : piece.shape[1]] = piece

        model, batches = self.release.model(ROLES[self.vocabulary.format]), []
        for row in range(0, len(starts), _WINDOWS_A_CALL):
            characters, marks = windows[:, row : row + _WINDOWS_A_CALL]
            async with in_turn(len(text) > _WINDOW):
                inputs = {"characters": characters, "marks": marks}
                batches.append(await self._inference.infer(model, self.release.version, inputs))
        outputs = {name: np.concatenate([batch[name] for batch in batches]) for name in batches[0]}
        positions = np.arange(len(text))
        rows = np.clip((positions - _MARGIN) // starts.step, 0, len(starts) - 1)
        columns = positions - rows * starts.step
        return Scores(
            **{name: outputs[name][rows, columns] for name in PER_CHARACTER if name in outputs},
            intents=outputs["intents"].mean(axis=0),
        )
