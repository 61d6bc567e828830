"""The matcher's two views of a text: meaning from a BiGRU, and syntax from a GCN on its dependency arcs."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from wenzhen_models.matcher.backbone import mask_bias


class BiGru(nn.Module):
    """Both directions start at the text's own ends, so padding changes nothing and needs no packing."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.onward = nn.GRU(width, width // 2, batch_first=True)
        self.backward = nn.GRU(width, width // 2, batch_first=True)

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        """States of the same shape."""
        mirror = (mask.sum(1, keepdim=True) - mask.long().cumsum(1)).unsqueeze(2).expand_as(states)
        backward = self.backward(states.gather(1, mirror))[0]
        backward = backward.gather(1, mirror[..., : self.backward.hidden_size])
        return torch.cat([self.onward(states)[0], backward], dim=2)


class Gcn(nn.Module):
    """One graph convolution. An edge is a dependency arc, weighted by the attention between its ends."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.attend = nn.Linear(width, width, bias=False)
        self.transform = nn.Linear(width, width)

    def forward(self, states: Tensor, edges: Tensor) -> Tensor:
        """`edges` [batch, length, length] holds the logarithm of each edge's strength."""
        attention = self.attend(states) @ states.transpose(1, 2) / states.shape[2] ** 0.5
        return F.relu(self.transform(F.softmax(attention + edges, dim=2) @ states))


def log_edges(heads: Tensor, mask: Tensor) -> Tensor:
    """An undirected graph with self-loops, from each token's distribution over heads."""
    place = torch.ones_like(mask, dtype=torch.long).cumsum(1)
    loops = place.unsqueeze(1) == place.unsqueeze(2)
    return (heads + heads.transpose(1, 2) + loops + 1e-6).log() + mask_bias(mask.unsqueeze(1))
