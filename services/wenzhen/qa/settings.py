"""What an exported QA bundle tells the service about itself."""

from typing import Self

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ValidationError

from wenzhen.errors import InvalidInput

SETTINGS_FILE, TOKENIZER_FILE = "qa.json", "tokenizer.json"
SETTINGS_FORMAT = 2  # 2 added the verifier

Scores = NDArray[np.floating]


class Linear(BaseModel):
    """A weighted sum of named signals, fitted on questions that the networks did not train on."""

    weights: dict[str, float]
    bias: float = 0.0

    def __call__(self, signals: dict[str, Scores]) -> Scores:
        total: Scores = np.sum([weight * signals[name] for name, weight in self.weights.items()], axis=0)
        return total + self.bias

    def probability(self, signals: dict[str, Scores]) -> Scores:
        """The sum read as log-odds."""
        return 0.5 + 0.5 * np.tanh(self(signals) / 2)


class Fusion(BaseModel):
    """How the signals are joined at each step.

    `encoder` is the dual encoder's cosine, `bm25` is relative to the best candidate's, and `matcher` is the
    matcher's score. `likeness` and `overlap` compare the question with an entry's stored question.
    The confidence also weighs their words, the things that they name, and any verifier's log-odds.
    """

    shortlist: Linear
    final: Linear
    confidence_by_answer: Linear
    confidence_by_question: Linear
    confidence_verified: Linear | None = None


class _Saved(BaseModel):
    format: int = SETTINGS_FORMAT
    encoder: str
    question_length: int
    answer_length: int

    @classmethod
    def parse(cls, content: bytes) -> Self:
        """Read the bundle's `qa.json`."""
        try:
            settings = cls.model_validate_json(content)
        except ValidationError as error:
            raise InvalidInput(
                f"the QA models' {SETTINGS_FILE} is damaged: {error.errors()[0]['msg']}"
            ) from None
        if settings.format > SETTINGS_FORMAT:
            raise InvalidInput(f"the QA models have format {settings.format}; upgrade wenzhen to use them")
        return settings


class Settings(_Saved):
    """`encoder` identifies the weights: an index is of use only with the encoder that made it."""

    fusion: Fusion


class DeepSettings(_Saved):
    """`fusion` weighs the `light` score against the `deep` one, for the light stage that `encoder` names."""

    fusion: Linear
