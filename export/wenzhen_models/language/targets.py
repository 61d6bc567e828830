"""What a network should say of a batch, by its labels or a teacher, and the loss against that.

Shapes are the model's, and N is the number of characters inside mentions.
"""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from wenzhen.findings import Status
from wenzhen.reader.encoding import INTENTS, LONGEST_MENTION, PADDING, UNKNOWN
from wenzhen_models.language.batches import IGNORED, Batch
from wenzhen_models.language.model import Logits, Network

_LABEL_SHARE = 0.5  # of a target, where both the labels and the teacher tell
_INTENT_SMOOTHING = 0.05
_FAINTEST_MENTION = 0.05


class Targets(NamedTuple):
    """Probabilities. A row of statuses, names or intents adds up to its weight, which is 0 if unknown."""

    characters: Tensor  # (B, T)
    marks: Tensor  # (B, T)
    spans: Tensor  # (B, T, W, 2 + tags)
    span_weights: Tensor
    mentioned: Tensor  # (N,), places in B * T
    statuses: Tensor  # (N, statuses)
    names: Tensor  # (N, names)
    intents: Tensor  # (B, intents)


@torch.no_grad()
def targets_of(batch: Batch, names: int, teacher: Network | None = None) -> Targets:
    """The labels as probabilities. A teacher softens them, and speaks wherever they are silent."""
    spans = torch.cat([batch.spans, batch.tags], dim=3)
    weights = torch.cat([batch.span_weights, batch.tag_weights.expand_as(batch.tags)], dim=3)
    labelled = ((batch.statuses != IGNORED) | (batch.names != IGNORED)).flatten()
    intents = _one_hot(batch.intents, len(INTENTS))
    intents = intents.lerp(intents.mean(1, keepdim=True), _INTENT_SMOOTHING)

    def at(places: Tensor) -> tuple[Tensor, Tensor]:
        statuses, named = batch.statuses.flatten()[places], batch.names.flatten()[places]
        return _one_hot(statuses, len(Status)), _one_hot(named, names)

    if teacher is None:
        places = labelled.nonzero()[:, 0]
        return Targets(batch.characters, batch.marks, spans, weights, places, *at(places), intents)

    logits = teacher(batch.characters, batch.marks)
    real = (batch.characters != PADDING)[:, :, None, None].float()
    taught = _spans(logits).sigmoid() * real
    inside = _inside(taught[..., :2].amax(dim=3)).flatten()
    places = (labelled | (inside > _FAINTEST_MENTION)).nonzero()[:, 0]
    statuses, named = (
        _blend(labels, told.softmax(1) * inside[places, None])
        for labels, told in zip(at(places), _mentions(teacher, logits, places), strict=True)
    )
    spans, intents = taught.lerp(spans, _LABEL_SHARE * weights), _blend(intents, logits.intents.softmax(1))
    return Targets(batch.characters, batch.marks, spans, real, places, statuses, named, intents)


def loss_of(network: Network, targets: Targets, unknown_share: float) -> Tensor:
    """The summed loss, with a share of the characters hidden so that an unknown one is no surprise."""
    characters = targets.characters
    hidden = (torch.rand_like(characters, dtype=torch.float) < unknown_share) & (characters != PADDING)
    logits = network(characters.masked_fill(hidden, UNKNOWN), targets.marks)
    spans = functional.binary_cross_entropy_with_logits(
        _spans(logits), targets.spans, targets.span_weights, reduction="sum"
    )
    statuses, names, intents = (
        -(wanted * given.log_softmax(1)).sum()
        for wanted, given in zip(
            (targets.statuses, targets.names, targets.intents),
            (*_mentions(network, logits, targets.mentioned), logits.intents),
            strict=True,
        )
    )
    # Status and name are scored at each character of a mention, and a span only once.
    return spans + 0.5 * statuses + 0.25 * (names + intents)


def _spans(logits: Logits) -> Tensor:
    assert logits.tags is not None
    return torch.cat([logits.spans, logits.tags], dim=3)


def _mentions(network: Network, logits: Logits, places: Tensor) -> tuple[Tensor, Tensor]:
    statuses, states = (
        each.flatten(0, 1).index_select(0, places) for each in (logits.statuses, logits.states)
    )
    return statuses, network.names(states)


def _one_hot(labels: Tensor, classes: int) -> Tensor:
    return (labels.unsqueeze(1) == torch.arange(classes, device=labels.device)).float()


def _blend(labels: Tensor, taught: Tensor) -> Tensor:
    return taught.lerp(labels, _LABEL_SHARE * labels.sum(1, keepdim=True))


def _inside(spans: Tensor) -> Tensor:
    """The likeliest span that covers each character: (B, T, W) to (B, T)."""
    length = spans.shape[1]
    reaching = (functional.pad(spans[:, :, w:].amax(2), (w, 0))[:, :length] for w in range(LONGEST_MENTION))
    return torch.stack(list(reaching)).amax(0)
