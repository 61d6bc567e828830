"""Naive Bayes over answers: the asker's whole model, and a part of the default recipe."""

import torch
from torch import Tensor

from wenzhen.policy.evidence import SUSPECTED
from wenzhen.simulator.patient import NOISE_RATE
from wenzhen_models.diagnosis.cohort import NO, TOLD_YES, UNKNOWN, UNSURE, YES, Cohort

FIRM_NOISE = NOISE_RATE / 2  # half of the firm patients in training are noisy
STRENGTHS = (0.5, 2.0, 8.0, 32.0, 128.0, 512.0)  # how many cases the pooled rates may count for


def shrunk_shares(counts: Tensor) -> Tensor:
    """Counts of (A, C, S) answers as shares, each symptom drawn to its pooled rates as far as suits it.

    Every strength is weighted by its Dirichlet-multinomial evidence. So a symptom that only seems to differ
    between conditions is flattened, and one that some conditions never have keeps its zeros.
    """
    pooled = counts.sum(1, keepdim=True) + 0.5
    strengths = counts.new_tensor(STRENGTHS).view(-1, 1, 1, 1)
    prior, totals = strengths * pooled / pooled.sum(0), counts.sum(0, keepdim=True)
    evidence = ((counts + prior).lgamma() - prior.lgamma()).sum((1, 2))
    evidence += (strengths.lgamma() - (totals + strengths).lgamma()).sum((1, 2))
    weights = evidence.softmax(0)  # (strengths, S)
    for _ in range(5):  # a rare symptom goes by what suits the others
        weights = (evidence + weights.mean(1, keepdim=True).add(0.01).log()).softmax(0)
    return (weights[:, None, None] * (counts + prior) / (totals + strengths)).sum(0)


class Counts:
    """How patients with each condition open and answer.

    Having a symptom is counted apart from volunteering it, so that both ways of learning of it share cases.
    """

    def __init__(self, cohort: Cohort, conditions: int) -> None:
        told = cohort.opening() == TOLD_YES
        present = told | (cohort.record == YES)

        def shares(*events: Tensor) -> Tensor:
            zeros = torch.zeros(conditions, told.shape[1], device=cohort.device)
            return shrunk_shares(
                torch.stack([zeros.index_add(0, cohort.label, each.float()) for each in events])
            )

        self.prior = cohort.label.bincount(minlength=conditions) + 0.5  # (C,)
        has, lacks = shares(present, ~present)  # (C, S + 1)
        self.told = has * shares(told, present & ~told)[0]
        self.silent = 1 - self.told
        yes = (has - self.told) / self.silent
        others = shares(*(~present & (cohort.record == code) for code in (NO, UNSURE, SUSPECTED, UNKNOWN)))
        no, doubt, maybe, blank = others * lacks / self.silent
        # P(answer | condition, symptom), (A, C, S + 1), for the two manners of answering.
        self.hesitant = torch.stack([yes, no, doubt + blank, maybe])
        firm = torch.stack([yes, no + blank, doubt, maybe])
        slips = torch.stack([1 - firm[0], 1 - firm[1], 1 - doubt - maybe, torch.zeros_like(maybe)]) / 2
        self.firm = firm.lerp(slips, FIRM_NOISE)

    def likelihoods(self) -> Tensor:
        """(C, 2 * A * (S + 1)) as the expected-gain rule takes them."""
        return torch.cat([self.hesitant, self.firm]).transpose(0, 1).flatten(1)

    def weights(self) -> tuple[Tensor, Tensor]:
        """The model as a linear layer on the engine's features: weights (C, F, S + 1) and bias (C,)."""
        told_no = self.hesitant[1:].sum(0)
        weights = torch.stack([self.told / self.silent, told_no, *self.hesitant, *self.firm], 1).log()
        bias = self.prior.log() + self.silent[:, 1:].log().sum(1)
        return weights - weights.mean(0), bias - bias.mean()
