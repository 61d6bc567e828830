"""Dependency arcs between characters: from a parser in training, and from a small scorer in service."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from wenzhen.errors import NotReady
from wenzhen.qa.text import Tokens
from wenzhen_models.matcher.backbone import mask_bias

REACH = 16  # farther heads share one distance
ARC_WIDTH = 48


class Parser:
    """spaCy's word-level parse, brought down to tokens. It remembers what it has parsed."""

    def __init__(self, pipeline: str) -> None:
        try:
            import spacy

            self._nlp = spacy.load(pipeline, enable=["tok2vec", "parser"])
        except (ImportError, OSError):
            raise NotReady(
                f"training the GCN needs spaCy's {pipeline}: `pip install spacy` and "
                f"`python -m spacy download {pipeline}`. Or pass --start-from shipped, or --arcs adjacent"
            ) from None
        self.heads: dict[tuple[int, ...], list[int]] = {}

    def parse(self, texts: Sequence[Tokens]) -> None:
        """Add the texts to `heads`."""
        new = [text for text in texts if tuple(text.ids) not in self.heads]
        documents = self._nlp.pipe(text.folded[: text.spans[-2][1]] for text in new)
        for text, document in zip(new, documents, strict=True):
            words = [(word.idx, word.idx + len(word), word.head.i) for word in document]
            self.heads[tuple(text.ids)] = token_heads(text.spans, words)

    def lookup(self, ids: Tensor) -> Tensor:
        """Heads [batch, length] for padded ids of texts that were parsed. Padding points to [CLS]."""
        rows = [self.heads[tuple(row[row >= 0].tolist())] for row in ids]
        return ids.new_tensor([row + [0] * (ids.shape[1] - len(row)) for row in rows])


def token_heads(spans: Sequence[tuple[int, int]], words: Sequence[tuple[int, int, int]]) -> list[int]:
    """Each token's head, given words as (start, end, the index of the head word).

    A word's first token stands for it and heads its other tokens. Roots and markers point to [CLS].
    """
    word_at = {at: word for word, (start, end, _) in enumerate(words) for at in range(start, end)}
    owners = {token: word_at.get(spans[token][0]) for token in range(1, len(spans) - 1)}
    first = {word: token for token, word in reversed(owners.items())}
    heads = [0] * len(spans)
    for token, word in owners.items():
        if word is not None and token != first[word]:
            heads[token] = first[word]
        elif word is not None and words[word][2] != word:
            heads[token] = first.get(words[word][2], 0)
    return heads


class ArcScorer(nn.Module):
    """Scores every token as the head of every other. Untrained, it points each to the one before."""

    def __init__(self, backbone_width: int) -> None:
        super().__init__()
        self.reduce = nn.Linear(backbone_width, ARC_WIDTH * 2)
        self.context = nn.Conv1d(ARC_WIDTH * 2, ARC_WIDTH * 2, 3, padding=1)
        self.distance = nn.Linear(ARC_WIDTH * 2, 2 * REACH + 1)  # how far each token expects its head to be
        self.roles = nn.Linear(ARC_WIDTH * 2, ARC_WIDTH * 2)
        for layer in (self.distance, self.roles):
            nn.init.normal_(layer.weight, std=0.01)
        with torch.no_grad():
            self.distance.bias.copy_(-(torch.arange(-REACH, REACH + 1) + 1).abs().sqrt() * 3)

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        """Logits [batch, dependent, head]."""
        hidden = F.relu(self.reduce(states)) * mask.unsqueeze(2)
        hidden = hidden + F.relu(self.context(hidden.transpose(1, 2))).transpose(1, 2)
        roles = self.roles(hidden)
        place = torch.ones_like(mask, dtype=torch.long).cumsum(1)
        offset = (place.unsqueeze(1) - place.unsqueeze(2)).clamp(-REACH, REACH) + REACH
        logits: Tensor = roles[..., :ARC_WIDTH] @ roles[..., ARC_WIDTH:].transpose(1, 2)
        by_distance: Tensor = self.distance(hidden).gather(2, offset)
        return logits + by_distance + mask_bias(mask.unsqueeze(1))
