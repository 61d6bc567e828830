"""The deep stage's graph, called with texts. It reads question and answer together."""

import asyncio
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from wenzhen.inference import Inference, Release
from wenzhen.qa.settings import SETTINGS_FILE, DeepSettings, Scores
from wenzhen.qa.text import TextEncoder, bucket, pad

DEEP_BUNDLE = "qa-deep"


class DeepModel:
    """One release of the deep bundle. It shares the light stage's tokenizer."""

    def __init__(self, release: Release, inference: Inference) -> None:
        self.release = release
        self.settings = DeepSettings.parse(release.asset(SETTINGS_FILE).read_bytes())
        self._inference = inference

    async def score(
        self, tokenizer: TextEncoder, question: str, answers: Sequence[str]
    ) -> tuple[Scores, NDArray[np.bool_]]:
        """The paper's score for each of a few answers, and whether it was truncated."""
        asked = tokenizer.read(question, self.settings.question_length)
        given = await asyncio.to_thread(
            lambda: [tokenizer.read(text, self.settings.answer_length) for text in answers]
        )
        inputs = {
            "question_ids": pad([asked.ids] * len(given), bucket(len(asked.ids))),
            "answer_ids": pad([each.ids for each in given], bucket(max(len(each.ids) for each in given))),
        }
        outputs = await self._inference.infer(self.release.model("matcher"), self.release.version, inputs)
        return outputs["score"][:, 0], np.array([each.truncated for each in given])
