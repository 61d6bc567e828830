"""The tagger: a Bi-LSTM over characters, with heads for spans, status, name and intent.

Shapes: B sentences, T characters, W widths of a span, H hidden units.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from wenzhen.findings import Status
from wenzhen.reader.encoding import CARE_TAGS, INTENTS, LONGEST_MENTION, MARKS, PADDING

# Symptoms as IMCS-21 marks them are learned too, for the sake of the shared layers, but are not served.
TAGS = (*CARE_TAGS, "Symptom")
EMBEDDING_SCALE = 0.3
OUTPUTS = ("spans", "open_spans", "statuses", "names", "name_probabilities", "intents", "care_spans")


class Logits(NamedTuple):
    """The heads' outputs. `states` are what `Network.names` reads, which training does only where needed."""

    spans: Tensor  # (B, T, W, 2): the paediatric scheme, then the open one
    statuses: Tensor  # (B, T, statuses)
    intents: Tensor  # (B, intents)
    states: Tensor  # (B, T, H)
    tags: Tensor | None  # (B, T, W, tags)


class BiLSTM(nn.Module):
    """Each direction starts at its own end of the sentence, so padding changes nothing.

    Packed sequences would do the same, but lose torch's fast CPU kernel and export badly.
    """

    def __init__(self, inputs: int, hidden: int) -> None:
        super().__init__()
        self.rightwards = nn.LSTM(inputs, hidden, batch_first=True)
        self.leftwards = nn.LSTM(inputs, hidden, batch_first=True)

    def forward(self, inputs: Tensor, real: Tensor) -> Tensor:
        positions = torch.ones_like(real, dtype=torch.long).cumsum(1) - 1  # (B, T)
        mirror = torch.where(real, real.sum(1, keepdim=True) - 1 - positions, positions)
        rows = torch.ones_like(positions).cumsum(0) - 1
        flat = (rows * positions.shape[1] + mirror).flatten()

        def mirrored(states: Tensor) -> Tensor:
            return states.flatten(0, 1).index_select(0, flat).view_as(states)

        backwards = mirrored(self.leftwards(mirrored(inputs))[0].contiguous())
        return torch.cat([self.rightwards(inputs)[0], backwards], dim=2)


def _span_features(ends: Tensor, widths: Tensor) -> Tensor:
    """A span is its first character, its last and its width: (B, T, H/2) to (B, T, W, H/4)."""
    first, last = ends.chunk(2, dim=2)
    last = functional.pad(last, (0, 0, 0, LONGEST_MENTION))
    lasts = torch.stack([last[:, w : w - LONGEST_MENTION] for w in range(LONGEST_MENTION)], dim=2)
    return (first.unsqueeze(2) + lasts + widths).relu()


class TagHead(nn.Module):
    """Scores every span as a drug, a class of drugs, a test, a procedure and a symptom."""

    def __init__(self, hidden: int) -> None:
        super().__init__()
        self.ends = nn.Linear(hidden, hidden // 2)
        self.widths = nn.Parameter(torch.zeros(LONGEST_MENTION, hidden // 4))
        self.spans = nn.Linear(hidden // 4, len(TAGS))
        nn.init.constant_(self.spans.bias, -5.0)

    def forward(self, states: Tensor) -> Tensor:
        logits: Tensor = self.spans(_span_features(self.ends(states), self.widths))
        return logits


class Network(nn.Module):
    """Scores every span of up to W characters, so that a mention has a probability of its own.

    `recurrent` is the size of each direction of the LSTM, which takes most of the time.
    """

    def __init__(
        self,
        characters: int,
        names: int,
        embedding: int,
        hidden: int,
        dropout: float = 0.0,
        tags: bool = True,
        recurrent: int | None = None,
    ) -> None:
        super().__init__()
        recurrent = recurrent or hidden
        self.characters = nn.Embedding(characters, embedding, padding_idx=PADDING)
        self.marks = nn.Embedding(len(MARKS), embedding)
        for table in (self.characters, self.marks):
            nn.init.normal_(table.weight, std=EMBEDDING_SCALE)
        self.trigrams = nn.Conv1d(embedding, hidden, kernel_size=3, padding=1)
        self.encoder = BiLSTM(hidden, recurrent)
        self.mix = nn.Linear(hidden + 2 * recurrent, hidden)
        self.dropout = nn.Dropout(dropout)
        self.ends = nn.Linear(hidden, hidden // 2)
        self.widths = nn.Parameter(torch.zeros(LONGEST_MENTION, hidden // 4))
        self.spans = nn.Linear(hidden // 4, 2)
        nn.init.constant_(self.spans.bias, -4.0)  # nearly every span is not a mention
        self.statuses = nn.Linear(hidden, len(Status))
        self.names = nn.Linear(hidden, names)
        self.intents = nn.Linear(2 * recurrent, len(INTENTS))
        self.tags = TagHead(hidden) if tags else None  # a checkpoint of format 1 has none

    def forward(self, characters: Tensor, marks: Tensor) -> Logits:
        real = characters != PADDING  # (B, T)
        mask = real.unsqueeze(2).float()
        embedded = self.dropout(self.characters(characters) + self.marks(marks)) * mask
        # The convolution as a product: cuDNN would plan it anew for every shape of batch.
        padded = functional.pad(embedded, (0, 0, 1, 1))
        trigrams = torch.cat([padded[:, :-2], embedded, padded[:, 2:]], dim=2)
        kernel = self.trigrams.weight.transpose(1, 2).flatten(1)
        local = functional.linear(trigrams, kernel, self.trigrams.bias).relu()  # (B, T, H)
        context = self.encoder(local, real)
        states = self.mix(self.dropout(torch.cat([local, context], dim=2))).relu() * mask
        pooled = (context + 2 * (mask - 1)).amax(dim=1)  # padding falls below any real state
        spans = self.spans(_span_features(self.ends(states), self.widths))
        tags = self.tags(states) if self.tags else None
        return Logits(spans, self.statuses(states), self.intents(self.dropout(pooled)), states, tags)


class Served(nn.Module):
    """The network as it is exported. No output's shape depends on the vocabulary.

    `spans[b, i, w]` is the probability that characters i to i + w are a mention as the paediatric training
    text marks them. `open_spans` is the same for any clinical finding, and `care_spans` for each of
    CARE_TAGS. Each character has log-probabilities of `statuses`, and the likeliest of the vocabulary's
    `names` with its probability. `intents` are the probabilities of INTENTS.
    """

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, characters: Tensor, marks: Tensor) -> tuple[Tensor, ...]:
        logits = self.network(characters, marks)
        spans = logits.spans.sigmoid()
        probabilities, names = self.network.names(logits.states).softmax(dim=2).max(dim=2)
        statuses, intents = logits.statuses.log_softmax(dim=2), logits.intents.softmax(dim=1)
        care = [] if logits.tags is None else [logits.tags[..., : len(CARE_TAGS)].sigmoid()]
        return spans[..., 0], spans[..., 1], statuses, names, probabilities, intents, *care
