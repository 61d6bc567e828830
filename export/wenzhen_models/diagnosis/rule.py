"""The expected-gain rule: the default generator's teacher, and its baseline. It has nothing to learn."""

import torch
from torch import Tensor, nn

from wenzhen_models.diagnosis.cohort import ANSWERS
from wenzhen_models.diagnosis.engine import AnswerFeatures
from wenzhen_models.diagnosis.generator import Interviewer

LEAST_GAIN = 1e-3  # added to every gain, so that its log is steady
SHARPNESS = 1.4  # stresses the leading conditions, since only a change among those can change the answer


class ExpectedGainRule(Interviewer):
    """Asks what is expected to lower the Gini impurity of the engine's belief the most.

    `likelihoods`, (C, 2 * A * (S + 1)), are P(answer | condition) for hesitant and for firm patients.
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
        gains = self.gain(belief, self.features.hesitancy(known))
        return torch.cat([self.price[grams[:, :1].sign()], gains[:, 1:].log()], 1)

    def gain(self, belief: Tensor, hesitancy: Tensor) -> Tensor:
        """(B, S + 1) how far each answer is expected to lower the impurity."""
        raised = (belief * self.stakes).pow(SHARPNESS)
        belief = raised / raised.sum(1, keepdim=True)
        squared = belief * belief
        purity = (squared @ (self.likelihoods * self.likelihoods)) / (belief @ self.likelihoods)
        manners = torch.cat([hesitancy] * len(ANSWERS) + [1 - hesitancy] * len(ANSWERS), 1).unsqueeze(1)
        columns = int(self.likelihoods.shape[1]) // (2 * len(ANSWERS))
        expected = (manners @ purity.view(-1, 2 * len(ANSWERS), columns)).flatten(1)
        return (expected - squared.sum(1, keepdim=True)).clamp(min=0) + LEAST_GAIN
