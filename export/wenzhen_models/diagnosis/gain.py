"""What a question is expected to be worth, given a belief about the condition."""

import torch
from torch import Tensor

from wenzhen_models.diagnosis.cohort import ANSWERS, UNSURE

LEAST_GAIN = 1e-3  # added to every gain, so that its log is steady
SHARPNESS = 1.4  # stresses the leading conditions, since only a change among those can change the answer
KINDS_OF_ANSWER = 2 * len(ANSWERS)  # from hesitant patients, then from firm ones


def expected_gain(belief: Tensor, hesitancy: Tensor, likelihoods: Tensor) -> Tensor:
    """(B, S + 1) how far each answer is expected to lower the Gini impurity of `belief`, (B, C).

    `likelihoods`, (C, 2 * A * (S + 1)), are P(answer | condition) for hesitant and for firm patients.
    """
    raised = belief.pow(SHARPNESS)
    belief = raised / raised.sum(1, keepdim=True)
    squared = belief * belief
    purity = (squared @ (likelihoods * likelihoods)) / (belief @ likelihoods)
    manners = torch.cat([hesitancy] * len(ANSWERS) + [1 - hesitancy] * len(ANSWERS), 1).unsqueeze(1)
    columns = int(likelihoods.shape[1]) // KINDS_OF_ANSWER
    expected = (manners @ purity.view(-1, KINDS_OF_ANSWER, columns)).flatten(1)
    return (expected - squared.sum(1, keepdim=True)).clamp(min=0) + LEAST_GAIN


def mention_rates(likelihoods: Tensor) -> Tensor:
    """(C, S + 1) how often each symptom comes up in a consultation. If not, a hesitant patient is unsure."""
    return 1 - likelihoods.view(len(likelihoods), KINDS_OF_ANSWER, -1)[:, ANSWERS.index(UNSURE)]
