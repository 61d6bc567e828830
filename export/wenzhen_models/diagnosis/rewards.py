"""GAMP's reward, which both recipes train their generators on."""

import torch
from torch import Tensor
from torch.nn.functional import softplus


def gamp_rewards(beliefs: Tensor, realism: Tensor, share: float, offset: float) -> Tensor:
    """(B, T) R_F = (1 - λ) R_M + λ (R_D - ε), where R_M is the fall in the engine's entropy."""
    information = -torch.special.entr(beliefs).sum(2).diff(dim=1)
    return torch.lerp(information, realism - offset, share)


def advantages(rewards: Tensor, asked: Tensor) -> Tensor:
    """Each reward less the mean of its turn, over the interviews that got that far."""
    baseline = (rewards * asked).sum(0) / asked.sum(0).clamp(min=1)
    return (rewards - baseline) * asked


def discriminator_loss(real: Tensor, generated: Tensor) -> Tensor:
    """Cross-entropy, on the logits of doctors' questions and of the generator's."""
    return softplus(-real).mean() + softplus(generated).mean()
