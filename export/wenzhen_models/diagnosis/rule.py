"""The expected-gain rule: the default generator's teacher, and its baseline. It has nothing to learn."""

import torch
from torch import Tensor, nn

from wenzhen_models.diagnosis.engine import AnswerFeatures
from wenzhen_models.diagnosis.gain import expected_gain
from wenzhen_models.diagnosis.generator import Interviewer


class ExpectedGainRule(Interviewer):
    """Asks what is expected to lower the Gini impurity of the engine's belief the most.

    `stakes`, (C,), make a condition count for more than its probability.
    """

    likelihoods: Tensor
    stakes: Tensor
    price: Tensor

    def __init__(self, engine: nn.Module, likelihoods: Tensor, stakes: Tensor | None = None) -> None:
        super().__init__()
        self.generator, self.engine, self.features = None, engine, AnswerFeatures()
        self.register_buffer("likelihoods", likelihoods)
        self.register_buffer(
            "stakes", torch.ones(len(likelihoods)) if stakes is None else stakes, persistent=False
        )
        self.register_buffer("price", torch.zeros(2))

    def forward(self, state: Tensor, known: Tensor, grams: Tensor) -> Tensor:
        return self.scores(self.engine(known, grams).softmax(1), known, grams)

    def scores(self, belief: Tensor, known: Tensor, grams: Tensor) -> Tensor:
        """The price of a question, then the log of each one's gain."""
        gains = expected_gain(belief * self.stakes, self.features.hesitancy(known), self.likelihoods)
        return torch.cat([self.price[grams[:, :1].sign()], gains[:, 1:].log()], 1)
