"""Runs the Bi-LSTM over a message of any length."""

from collections.abc import Sequence

import numpy as np

from wenzhen.common.offloading import in_turn
from wenzhen.inference import Inference, Release, Tensors
from wenzhen.reader.analysis import Span
from wenzhen.reader.encoding import BUCKETS, ROLES, VOCABULARY_FILE, Vocabulary, mark

_WINDOW = BUCKETS[-1]
_MARGIN = 16  # windows overlap, so that every character is read with at least this many on each side
_WINDOWS_A_CALL = 2  # the model serves in order, so a short message waits for this much of a long one


class Tagger:
    """One version of the `language` bundle."""

    def __init__(self, release: Release, inference: Inference) -> None:
        self.release = release
        self.vocabulary = Vocabulary.read(release.asset(VOCABULARY_FILE))
        self._inference = inference

    async def score(self, text: str, listed: Sequence[Span]) -> Tensors:
        """The graph's outputs for folded `text`, not empty, given what the word list found in it."""
        width = next((bucket for bucket in BUCKETS if len(text) <= bucket), _WINDOW)
        encoded = np.zeros((2, len(text) + width), dtype=np.int64)
        encoded[:, : len(text)] = self.vocabulary.encode(text), mark(len(text), listed)
        starts = range(0, max(1, len(text) - 2 * _MARGIN), _WINDOW - 2 * _MARGIN)
        windows = encoded[:, np.add.outer(starts, np.arange(width))]
        model, batches = self.release.model(ROLES[self.vocabulary.format]), []
        for row in range(0, len(starts), _WINDOWS_A_CALL):
            inputs = dict(zip(("characters", "marks"), windows[:, row : row + _WINDOWS_A_CALL], strict=True))
            async with in_turn(len(text) > _WINDOW):
                batches.append(await self._inference.infer(model, self.release.version, inputs))
        outputs = {name: np.concatenate([batch[name] for batch in batches]) for name in batches[0]}
        rows = np.clip((np.arange(len(text)) - _MARGIN) // starts.step, 0, len(starts) - 1)
        places = rows, np.arange(len(text)) - rows * starts.step
        return {name: each.mean(0) if name == "intents" else each[places] for name, each in outputs.items()}
