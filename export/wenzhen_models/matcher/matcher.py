"""The matcher of Zhang, Kang et al. (语义及句法特征多注意力交互的医疗自动问答).

    score = cosine of the attentively pooled views + match probability from [CLS] + coverage

With `separate_layers=0` and `coverage=False` this is the paper's network. The light stage has no joint layers
and so no [CLS] term: its views read the frozen layers' states, which depend on one text only.
"""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from wenzhen_models.matcher.arcs import ArcScorer
from wenzhen_models.matcher.backbone import Backbone, Layer, embed, mask_bias
from wenzhen_models.matcher.config import QaConfig
from wenzhen_models.matcher.encoder import ANSWER, QUESTION
from wenzhen_models.matcher.terms import FEATURES, Terms, ngrams
from wenzhen_models.matcher.views import BiGru, Gcn, log_edges

SHARPNESS = 5.0  # scores times this are the logits of the loss
EXACT, PAIRINGS = 3, 4  # ways for a token to be matched: by n-gram, and in each pairing of views
IMPORTANCE_WIDTH = 64


@dataclass(frozen=True)
class Text:
    """Padded texts with the trunk's states. `heads` are a parser's arcs, to use instead of predicted ones."""

    ids: Tensor  # batch, length
    states: Tensor  # batch, length, backbone width
    heads: Tensor | None = None

    def __getitem__(self, rows: Tensor) -> "Text":
        return Text(
            self.ids[rows],
            self.states.index_select(0, rows),
            None if self.heads is None else self.heads[rows],
        )


@dataclass(frozen=True)
class Side:
    """One side of a pair, before it meets the other."""

    mask: Tensor  # batch, length
    keys: Tensor  # batch, EXACT, length
    views: Tensor  # batch, 2, length, width: meaning and syntax, each token of unit length
    probes: Tensor  # a question's Qᵀ U: batch, 2 (the answer's views), 2 * length, width. An answer has none
    importance: Tensor  # batch, EXACT + PAIRINGS, length: what each kind of match is worth

    def __getitem__(self, rows: Tensor) -> "Side":
        return Side(*(part.index_select(0, rows) for part in vars(self).values()))


class Matcher(nn.Module):
    """Scores (question, answer) pairs."""

    def __init__(self, config: QaConfig, backbone: Backbone, terms: Terms) -> None:
        super().__init__()
        self.config, self.terms, width = config, terms, config.width
        self.embeddings = None if config.separate_layers else backbone.embeddings
        joint = backbone.layers[config.separate_layers :]
        self.joint = nn.ModuleList(Layer(layer, config.adapter_rank) for layer in joint)
        if joint:
            self.pooler, self.next_sentence = backbone.pooler, backbone.next_sentence
            self.next_sentence.requires_grad_(True)
            if not config.adapter_rank:
                self.joint.requires_grad_(True)
                self.pooler.requires_grad_(True)

        self.project = nn.Linear(backbone.width, width)
        self.arc_scorer = ArcScorer(backbone.width)
        self.grus = nn.ModuleList(BiGru(width) for _ in range(config.gru_layers))
        self.gcns = nn.ModuleList(Gcn(width) for _ in range(config.gcn_layers))
        self.bilinear = nn.Parameter(torch.eye(width).repeat(2, 2, 1, 1))  # U for each pairing of views
        self.log_focus = nn.Parameter(torch.tensor(1.0))  # a softmax of bare tanh values is nearly flat

        self.weigh_features = nn.Linear(FEATURES, IMPORTANCE_WIDTH)
        self.weigh_meaning = nn.Linear(width, IMPORTANCE_WIDTH)
        self.weigh = nn.ModuleList(nn.Linear(IMPORTANCE_WIDTH, EXACT + PAIRINGS) for _ in (QUESTION, ANSWER))
        self.length_power = nn.Parameter(torch.full((2, EXACT + PAIRINGS, 1), 0.6))

    def forward(self, question: Text, answer: Text) -> tuple[Tensor, Tensor]:
        """Scores [batch], and the attention map G [batch, question length, answer length]."""
        probability, question, answer = self.read_jointly(question, answer)
        score, attention = self.compare(self.read(question, QUESTION), self.read(answer, ANSWER))
        return score + probability, attention.mean(1).tanh()

    def read_jointly(self, question: Text, answer: Text) -> tuple[Tensor, Text, Text]:
        """Step 1: `[CLS] question [SEP] answer [SEP]` through BERT. Gives the match probability."""
        if not self.joint:
            return torch.zeros_like(question.states[:, 0, 0]), question, answer
        if self.embeddings is None:
            states, mask = _side_by_side(question, answer)
            *lower, last = self.joint
            for layer in lower:
                states = layer(states, mask)
            odds = self._log_odds(last.first_token(states, mask))  # type: ignore[operator]
        else:
            odds, question, answer = self.read_pair(question, answer)
        return odds.sigmoid(), question, answer

    def read_pair(self, question: Text, answer: Text) -> tuple[Tensor, Text, Text]:
        """Every token of the pair through the joint layers. Gives the log-odds of a match, and both sides."""
        (states, mask), length = _side_by_side(question, answer), question.ids.shape[1]
        if self.embeddings is not None:
            segments = torch.cat([torch.zeros_like(question.ids), torch.ones_like(answer.ids)], dim=1)
            states = embed(self.embeddings, states, mask, segments)
        for layer in self.joint:
            states = layer(states, mask)
        return (
            self._log_odds(states[:, :1]),
            Text(question.ids, states[:, :length], question.heads),
            Text(answer.ids, states[:, length:], answer.heads),
        )

    def read(self, text: Text, side: int) -> Side:
        """Step 2: the BiGRU and the GCN, side by side."""
        mask = text.ids >= 0
        meaning = syntax = F.dropout(self.project(text.states), self.config.dropout, self.training)
        for gru in self.grus:
            meaning = meaning + gru(meaning, mask)
        if self.gcns:
            edges = log_edges(self._heads(text, mask) * mask.unsqueeze(2), mask)
            for gcn in self.gcns:
                syntax = syntax + gcn(syntax, edges)
        views = F.normalize(torch.stack([meaning, syntax], dim=1), dim=3)
        probes = views[:, :0]
        if side == QUESTION:
            turned = [[views[:, own] @ self.bilinear[own, other] for own in (0, 1)] for other in (0, 1)]
            probes = torch.stack([torch.cat(both, dim=1) for both in turned], dim=1)

        features = self.terms.features(text.ids)
        hidden = F.gelu(self.weigh_features(features) + self.weigh_meaning(meaning))
        rarity = features[:, :, 1:2]  # in answers: like BM25, training starts from rare terms counting most
        worth = (self.weigh[side](hidden) + 2 * rarity).exp().transpose(1, 2) * mask.unsqueeze(1)
        importance = worth / worth.sum(2, keepdim=True) ** self.length_power[side]
        if self.training:  # whole tokens drop out, so that no match rests on one of them
            importance = importance * F.dropout(torch.ones_like(importance[:, :1]), self.config.dropout)
        keys = ngrams(text.ids).masked_fill(~mask.unsqueeze(1), -1 - side)
        return Side(mask, keys, views, probes, importance)

    def compare(self, question: Side, answer: Side) -> tuple[Tensor, Tensor]:
        """Steps 3 and 4: four attentive poolings and their cosine. Also gives each Qᵀ U A."""
        affinity = question.probes @ answer.views.transpose(2, 3)
        affinity = affinity.view(affinity.shape[0], PAIRINGS, -1, affinity.shape[3])
        # tanh is monotonic, so it can wait until after the maximum.
        rows = (affinity + mask_bias(answer.mask[:, None, None])).max(3).values
        columns = (affinity + mask_bias(question.mask[:, None, :, None])).max(2).values
        score = rows.new_zeros(rows.shape[0])
        if self.config.cosine:
            asked = self._pool(rows, question.mask).view(rows.shape[0], 2, 2, -1).sum(1).unsqueeze(2)
            given = self._pool(columns, answer.mask).view(rows.shape[0], 2, 2, -1).sum(2, keepdim=True)
            vectors = (asked @ question.views).sum((1, 2)), (given @ answer.views).sum((1, 2))
            score = score + (F.normalize(vectors[0], dim=1) * F.normalize(vectors[1], dim=1)).sum(1)
        if self.config.coverage:
            same = (question.keys.unsqueeze(3) == answer.keys.unsqueeze(2)).to(torch.uint8)
            of_question = (torch.cat([same.amax(3).float(), rows], dim=1) * question.importance).sum((1, 2))
            of_answer = (torch.cat([same.amax(2).float(), columns], dim=1) * answer.importance).sum((1, 2))
            score = score + (of_question + of_answer / 2) / SHARPNESS
        return score, affinity

    @torch.no_grad()
    def rough_scores(self, questions: Side, answers: Side) -> Tensor:
        """Every question's coverage by every answer, in one pairing of views, to find hard negatives."""
        keys, places = torch.cat([questions.keys.flatten(), answers.keys.flatten()]).unique(
            return_inverse=True
        )
        asked, given = places.split([questions.keys.numel(), answers.keys.numel()])
        holds = answers.views.new_zeros(len(answers.keys), len(keys))
        holds.scatter_(1, given.view(len(holds), -1), 1.0)
        wants = holds.new_zeros(len(questions.keys), len(keys))
        wants.scatter_add_(1, asked.view(len(wants), -1), questions.importance[:, :EXACT].flatten(1))
        tokens = questions.probes[:, 0, : questions.mask.shape[1]][questions.mask]
        nearest = [
            (views[0, mask] @ tokens.T).amax(0)
            for views, mask in zip(answers.views, answers.mask, strict=True)
        ]
        worth = questions.importance[:, EXACT:].sum(1)[questions.mask]
        owners = questions.mask.nonzero()[:, 0]
        return (wants @ holds.T).index_add_(0, owners, torch.stack(nearest, dim=1) * worth.unsqueeze(1))

    def _log_odds(self, first: Tensor) -> Tensor:
        with torch.autocast(first.device.type, enabled=False):  # half precision would tie close candidates
            logits: Tensor = self.next_sentence(self.pooler(first.float()).tanh())[:, 0]
        return logits[:, 0] - logits[:, 1]

    def _heads(self, text: Text, mask: Tensor) -> Tensor:
        if text.heads is not None:
            return F.one_hot(text.heads, mask.shape[1]).float()
        with torch.no_grad():  # the scorer answers to the parser alone
            return F.softmax(self.arc_scorer(text.states, mask), dim=2)

    def _pool(self, maxima: Tensor, mask: Tensor) -> Tensor:
        focus = self.log_focus.exp() * float(self.config.attentive_pooling)
        return F.softmax(maxima.tanh() * focus + mask_bias(mask.unsqueeze(1)), dim=2)


def _side_by_side(question: Text, answer: Text) -> tuple[Tensor, Tensor]:
    """The pair's states, and which of them may be attended to: not padding, nor the answer's own [CLS]."""
    mask = torch.cat([question.ids >= 0, torch.zeros_like(answer.ids[:, :1]) > 0, answer.ids[:, 1:] >= 0], 1)
    return torch.cat([question.states, answer.states], dim=1), mask
