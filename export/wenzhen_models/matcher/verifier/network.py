"""A small joint model of two questions, after ESIM (Chen et al., 2017), on the trunk's frozen states.

Each token is set beside what the other question has that is most like it. What is left unmatched decides.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from wenzhen_models.matcher.backbone import mask_bias
from wenzhen_models.matcher.matcher import Text
from wenzhen_models.matcher.terms import ngrams
from wenzhen_models.matcher.views import BiGru

MATCH_FEATURES = 6
DROPOUT, TOKEN_DROPOUT = 0.2, 0.1


class Verifier(nn.Module):
    """Gives the log-odds [batch, 1] that a stored question means the same as the one asked."""

    def __init__(self, backbone_width: int, width: int) -> None:
        super().__init__()
        self.project = nn.Linear(backbone_width, width)
        self.attend = nn.Linear(width, width, bias=False)
        self.weigh_matches = nn.Linear(MATCH_FEATURES, width)
        self.compare = nn.Linear(4 * width, width)
        self.compose = BiGru(width)
        self.decide = nn.Sequential(
            nn.Dropout(DROPOUT), nn.Linear(6 * width, width), nn.GELU(), nn.Linear(width, 1)
        )
        self.focus = nn.Parameter(torch.tensor(10.0))

    def forward(
        self, question_ids: Tensor, question_states: Tensor, stored_ids: Tensor, stored_states: Tensor
    ) -> Tensor:
        asked, stored = Text(question_ids, question_states), Text(stored_ids, stored_states)
        ours, theirs = self._reduce(asked), self._reduce(stored)
        cosines = F.normalize(asked.states, dim=2) @ F.normalize(stored.states, dim=2).transpose(1, 2)
        learned = self.attend(ours) @ self.attend(theirs).transpose(1, 2) / ours.shape[2] ** 0.5
        affinity = cosines * self.focus + learned
        first = self._summarise(asked.ids, stored.ids, ours, theirs, cosines, affinity)
        second = self._summarise(
            stored.ids, asked.ids, theirs, ours, cosines.transpose(1, 2), affinity.transpose(1, 2)
        )
        log_odds: Tensor = self.decide(torch.cat([first, second, (first - second).abs()], dim=1))
        return log_odds

    def _reduce(self, text: Text) -> Tensor:
        reduced = F.dropout(self.project(text.states).tanh(), DROPOUT, self.training)
        # With what it says hidden, a token must count by how well it is matched, as an unseen word will.
        return reduced * F.dropout(torch.ones_like(reduced[..., :1]), TOKEN_DROPOUT, self.training)

    def _summarise(
        self, ids: Tensor, other_ids: Tensor, own: Tensor, other: Tensor, cosines: Tensor, affinity: Tensor
    ) -> Tensor:
        mask, hidden = ids >= 0, mask_bias((other_ids >= 0).unsqueeze(1))
        aligned = F.softmax(affinity + hidden, dim=2) @ other
        other_keys = ngrams(other_ids).masked_fill((other_ids < 0).unsqueeze(1), -1)
        same = (ngrams(ids).unsqueeze(3) == other_keys.unsqueeze(2)).float().amax(3)
        ending = torch.cat([same[:, 1:2, :1], same[:, 1:2, :-1]], dim=2)  # the bigram that ends here
        nearest = (cosines + hidden).amax(2).unsqueeze(1) * 4 - 2
        matches = torch.cat([same, ending, nearest, nearest * (1 - same[:, :1])], dim=1).transpose(1, 2)
        joined = torch.cat([own, aligned, own - aligned, own * aligned], dim=2)
        compared = F.gelu(self.compare(joined) + self.weigh_matches(matches))
        composed = compared + self.compose(compared, mask)
        mean = (composed * mask.unsqueeze(2)).sum(1) / mask.sum(1, keepdim=True)
        return torch.cat([(composed + mask_bias(mask.unsqueeze(2))).amax(1), mean], dim=1)
