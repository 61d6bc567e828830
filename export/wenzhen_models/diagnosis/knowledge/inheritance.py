"""Starting a pack's engine from another's. The generator then starts from that engine."""

import copy
from collections.abc import Callable
from typing import cast

import torch
from torch import Tensor

from wenzhen_models.diagnosis.engine import KnowledgeEngine
from wenzhen_models.diagnosis.generator import BARRED
from wenzhen_models.diagnosis.packs import TrainedPack


@torch.no_grad()
def inherit(engine: KnowledgeEngine, start: TrainedPack) -> Callable[[Tensor, Tensor], Tensor]:
    """Copy the weights, and return the old engine with outputs that match the new one's.

    The new pack may have more conditions, which come before the last output, and more that have records.
    """
    old_engine = cast(KnowledgeEngine, copy.deepcopy(start.interviewer.engine)).to(engine.trust.device)
    added = engine.conditions - old_engine.conditions

    def widened(old: Tensor, axis: int, filling: float = 0.0) -> Tensor:
        known, last = old.split([old.shape[axis] - 1, 1], axis)
        return torch.cat([known, *[torch.full_like(last, filling)] * added, last], axis)

    weights = engine.state_dict()
    for name, old in old_engine.state_dict().items():
        if name.startswith("records."):
            old = widened(old @ old_engine.members, -1) @ engine.members.T
        for axis, size in enumerate(weights[name].shape):
            if size != old.shape[axis]:
                old = widened(old, axis)
        weights[name].copy_(old)
    return lambda known, grams: widened(old_engine(known, grams), 1, BARRED)
