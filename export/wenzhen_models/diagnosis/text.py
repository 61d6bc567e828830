"""The engine's term on the opening text: what the words add to the findings that were read from them."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, embedding_bag

from wenzhen_models.diagnosis.cohort import Cohort
from wenzhen_models.diagnosis.committee import PartialEvidence
from wenzhen_models.diagnosis.engine import Engine, gram_weights

DRAWS = 4  # of partial evidence for each case


def fit_text(
    typed: Cohort,
    folds: Tensor,
    engines: Sequence[Engine],
    size: int,
    evidence: PartialEvidence,
    ridge: float,
) -> Tensor:
    """(K, size, C) a ridge regression for each member, on the errors that held-out engines make.

    Conditions with no typed case take no part and keep weights of zero, and each gram's weights sum to
    zero. So the model cannot learn that whoever types has one of the conditions that came with text.
    """
    members, rows = len(engines), torch.arange(len(typed), device=typed.device)
    covered, labels = typed.label.unique(return_inverse=True)
    with torch.no_grad():
        draws = [evidence(typed) for _ in range(DRAWS)]
        logits = torch.stack(
            [torch.stack([engine(known, typed.grams) for engine in engines]) for known in draws]
        )
    held_out = logits[:, folds, rows][..., covered]  # (draws, N, covered)
    buckets, grams = typed.grams.unique(return_inverse=True)
    shares = gram_weights(typed.grams)
    sighted = folds[:, None] != torch.arange(members, device=typed.device)
    weights = torch.zeros(len(buckets), members * len(covered), device=typed.device, requires_grad=True)
    optimiser = torch.optim.LBFGS([weights], max_iter=20, history_size=5, line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        optimiser.zero_grad()
        terms = embedding_bag(grams, weights, mode="sum", per_sample_weights=shares).view(
            len(typed), members, -1
        )
        joint = (held_out[:, :, None] + terms).permute(1, 3, 0, 2)  # (N, covered, draws, K)
        errors = cross_entropy(joint, labels[:, None, None].expand(-1, DRAWS, members), reduction="none")
        value = (errors.mean(1) * sighted).sum() + ridge * weights.square().sum()
        value.backward()
        return value

    optimiser.step(loss)
    tables = torch.zeros(members, size, logits.shape[-1], device=typed.device)
    tables[:, buckets[:, None], covered] = weights.detach().view(len(buckets), members, -1).transpose(0, 1)
    return tables
