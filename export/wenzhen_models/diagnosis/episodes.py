"""Interviews with sampled questions, to learn from.

They are played without gradients. A learner then reads each whole episode in one pass of its LSTM.
"""

from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor, nn

from wenzhen.policy.evidence import STOP
from wenzhen_models.diagnosis.cohort import Cohort, pad_last
from wenzhen_models.diagnosis.generator import BARRED, Generator
from wenzhen_models.diagnosis.interviews import Constraints, Consultations


class Episodes(NamedTuple):
    """B interviews of T turns."""

    symptoms: Tensor  # (B, L + T) the opening, then the questions, then padding
    statuses: Tensor  # (B, L + T)
    places: Tensor  # (B, T) how many findings came before each turn
    questions: Tensor  # (B, T)
    logits: Tensor  # (B, T, S + 1) what each was drawn from; BARRED where a question was closed
    known: Tensor  # (B, T + 1, S + 1) before each turn, and after the last

    def states(self, generator: Generator) -> Tensor:
        """(B, T, H) the generator's state at each turn."""
        longest = int(self.places.max())
        states = generator.states(self.symptoms[:, :longest], self.statuses[:, :longest])
        return states.take_along_dim(self.places[..., None], 1)

    def only_open(self, logits: Tensor) -> Tensor:
        """(B, T, S + 1) the logits, BARRED where a question was closed."""
        return logits.masked_fill(self.logits <= BARRED, BARRED)

    def log_policy(self, logits: Tensor) -> Tensor:
        """(B, T, S + 1) log probabilities over the questions that were open."""
        return self.only_open(logits).log_softmax(2)

    def chosen(self, values: Tensor) -> Tensor:
        """(B, T) of a value for every question, that of the one asked."""
        return values.gather(2, self.questions[..., None]).squeeze(2)

    @torch.no_grad()
    def beliefs(self, engine: nn.Module, grams: Tensor) -> Tensor:
        """(B, T + 1, C) the engine's belief before each turn, and after the last."""
        return torch.stack([engine(known, grams) for known in self.known.unbind(1)], 1).softmax(2)


@torch.no_grad()
def sample_episodes(
    policy: Callable[[Tensor, Tensor], Tensor],
    generator: Generator | None,
    cohort: Cohort,
    answers: Tensor,
    constraints: Constraints,
    turns: int,
) -> Episodes:
    """`policy` maps the generator's state and what is known to logits. It may draw STOP, and play goes on."""
    running = Consultations(generator, cohort, answers, constraints)
    steps, known = [], [running.known.byte()]
    for _ in range(turns):
        scores = policy(running.state, running.known)
        logits = scores.masked_fill(running.closed, BARRED)
        logits[:, STOP] = scores[:, STOP]
        steps.append((*running.ask(draw(logits.softmax(1))[:, 0]), logits))
        known.append(running.known.byte())
    questions, replies, logits = (torch.stack(column, 1) for column in zip(*steps, strict=True))
    symptoms, statuses = pad_last(
        torch.cat([cohort.symptoms, questions], 1), torch.cat([cohort.statuses, replies], 1)
    )
    places = (cohort.symptoms > 0).sum(1, keepdim=True) + torch.arange(turns, device=cohort.device)
    return Episodes(symptoms, statuses, places, questions, logits, torch.stack(known, 1))


def draw(weights: Tensor, count: int = 1) -> Tensor:
    """(..., count) indices along the last axis, in proportion to the weights. `multinomial` is far slower."""
    cumulative = weights.cumsum(-1)
    points = torch.rand(*weights.shape[:-1], count, device=weights.device) * cumulative[..., -1:]
    return torch.searchsorted(cumulative, points, right=True).clamp(max=weights.shape[-1] - 1)
