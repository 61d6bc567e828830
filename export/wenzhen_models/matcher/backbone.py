"""A BERT-style backbone in two parts: frozen layers that read each text alone, and layers for the pair."""

import hashlib
import json
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from wenzhen.errors import InvalidInput
from wenzhen_models.pretrained import loading

MASKED = -1e4  # far enough for a softmax, and still finite in half precision


@dataclass
class Backbone:
    """The first layers of a pretrained model, with its next-sentence head where it has one."""

    embeddings: Any
    layers: list[Any]
    pooler: nn.Linear
    next_sentence: nn.Linear
    tokenizer_json: str
    checksum: str

    @property
    def checksums(self) -> dict[str, str]:
        """Of the weights and of the vocabulary, as a checkpoint records them."""
        vocabulary = json.dumps(json.loads(self.tokenizer_json)["model"]["vocab"], sort_keys=True)
        return {
            "backbone_checksum": self.checksum,
            "vocabulary_checksum": hashlib.sha256(vocabulary.encode()).hexdigest(),
        }

    @property
    def width(self) -> int:
        """The size of a token's state."""
        return self.pooler.in_features

    @property
    def positions(self) -> int:
        """The most tokens that it can read."""
        return int(self.embeddings.position_embeddings.num_embeddings) - _first_position(self.embeddings)


def load_backbone(name: str, depth: int) -> Backbone:
    """Load `depth` layers of a hub model or a local folder, frozen."""
    with loading(name, "backbone") as (transformers, revision):
        config = transformers.AutoConfig.from_pretrained(name, revision=revision)
        if depth > config.num_hidden_layers:
            raise InvalidInput(f"the backbone {name} has {config.num_hidden_layers} layers, not {depth}")
        config.num_hidden_layers = depth
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(0)  # a head that the model lacks must come out the same at every load
            model = transformers.AutoModelForPreTraining.from_pretrained(
                name, revision=revision, config=config, dtype=torch.float32
            )
            spare = nn.Linear(config.hidden_size, config.hidden_size), nn.Linear(config.hidden_size, 2)
        tokenizer = transformers.AutoTokenizer.from_pretrained(name, revision=revision)
    base = model.base_model
    if not hasattr(getattr(base, "encoder", None), "layer") or hasattr(base, "embeddings_project"):
        raise InvalidInput(f"the backbone {name} is not laid out like BERT")
    pooler = base.pooler.dense if getattr(base, "pooler", None) else spare[0]
    next_sentence = getattr(getattr(model, "cls", None), "seq_relationship", spare[1])
    digest = hashlib.sha256()
    for part in (base.embeddings, *base.encoder.layer, pooler, next_sentence):
        part.requires_grad_(False).eval()
        for weight in part.parameters():
            digest.update(weight.detach().contiguous().numpy().data)
    tokenizer_json = tokenizer.backend_tokenizer.to_str()
    layers = list(base.encoder.layer)
    return Backbone(base.embeddings, layers, pooler, next_sentence, tokenizer_json, digest.hexdigest())


def mask_bias(mask: Tensor) -> Tensor:
    """What to add to scores so that a softmax or a maximum sees only where `mask` holds."""
    return (1 - mask.float()) * MASKED


def _first_position(embeddings: Any) -> int:
    return int(getattr(embeddings, "padding_idx", -1)) + 1  # RoBERTa counts from past its padding id


def embed(embeddings: Any, words: Tensor, mask: Tensor, segments: Tensor) -> Tensor:
    """Add positions and segments to word vectors. Padding takes no position, wherever it lies."""
    positions = (mask.long().cumsum(1) - 1).clamp(min=0) + _first_position(embeddings)
    segments = segments.clamp(max=embeddings.token_type_embeddings.num_embeddings - 1)
    summed = words + embeddings.position_embeddings(positions) + embeddings.token_type_embeddings(segments)
    return torch.as_tensor(embeddings.LayerNorm(summed))


class Layer(nn.Module):
    """One pretrained transformer layer, with a bottleneck adapter after its attention if `rank` > 0."""

    def __init__(self, pretrained: Any, rank: int = 0) -> None:
        super().__init__()
        attention = pretrained.attention.self
        self.heads: int = attention.num_attention_heads
        self.query, self.key, self.value = attention.query, attention.key, attention.value
        self.mix, self.mix_norm = pretrained.attention.output.dense, pretrained.attention.output.LayerNorm
        self.feed = pretrained.intermediate
        self.out, self.out_norm = pretrained.output.dense, pretrained.output.LayerNorm
        self.adapter = None
        if rank:
            width = self.query.in_features
            up = nn.Linear(rank, width, bias=False)
            nn.init.zeros_(up.weight)
            self.adapter = nn.Sequential(nn.Linear(width, rank), nn.GELU(), up)

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        """New states for every token."""
        query, key, value = (self._split(part(states)) for part in (self.query, self.key, self.value))
        attended = self._attend(query @ key.transpose(2, 3), mask) @ value
        return self._finish(states, attended)

    def first_token(self, states: Tensor, mask: Tensor) -> Tensor:
        """`forward(...)[:, :1]`, for a twentieth of the work.

        With one query, the key and value weights can be applied once a head instead of once a token.
        The key's bias shifts every score alike, so it drops out of the softmax.
        """
        first, width = states[:, :1], self.query.in_features
        query = self._split(self.query(first))[:, :, 0].transpose(0, 1)  # heads, batch, size
        probes = (query @ self.key.weight.view(self.heads, -1, width)).transpose(0, 1)  # batch, heads, width
        weights = self._attend((probes @ states.transpose(1, 2))[:, :, None], mask)[:, :, 0]
        mixed = (weights @ states).transpose(0, 1)  # heads, batch, width
        values = mixed @ self.value.weight.view(self.heads, -1, width).transpose(1, 2)
        attended = values.transpose(0, 1) + self.value.bias.view(self.heads, -1)
        return self._finish(first, attended[:, :, None])

    def _split(self, states: Tensor) -> Tensor:
        size = self.query.out_features // self.heads
        return states.reshape(states.shape[0], -1, self.heads, size).transpose(1, 2)

    def _attend(self, scores: Tensor, mask: Tensor) -> Tensor:
        scale = (self.query.out_features // self.heads) ** -0.5
        return F.softmax(scores * scale + mask_bias(mask[:, None, None]), dim=-1)

    def _finish(self, states: Tensor, attended: Tensor) -> Tensor:
        mixed = self.mix(attended.transpose(1, 2).flatten(2))
        if self.adapter is not None:
            mixed = mixed + self.adapter(mixed)
        states = self.mix_norm(states + mixed)
        return torch.as_tensor(self.out_norm(states + self.out(self.feed(states))))


class PairTrunk(nn.Module):
    """The frozen layers that read `[CLS] first [SEP] second [SEP]` as one text, with its segment ids."""

    def __init__(self, backbone: Backbone, depth: int, separator: int) -> None:
        super().__init__()
        self.embeddings, self.separator = backbone.embeddings, separator
        self.layers = nn.ModuleList(Layer(layer) for layer in backbone.layers[:depth])

    def second(self, ids: Tensor) -> Tensor:
        """Which tokens come after the first separator."""
        separators = (ids == self.separator).long()
        return separators.cumsum(1) - separators > 0

    def forward(self, ids: Tensor) -> Tensor:
        """States [batch, length, width] for ids [batch, length], where padding is negative."""
        mask, words = ids >= 0, self.embeddings.word_embeddings(ids.clamp(min=0))
        states = embed(self.embeddings, words, mask, self.second(ids).long())
        for layer in self.layers:
            states = layer(states, mask)
        return states


class Trunk(nn.Module):
    """The frozen layers that read one text alone. With none, its states are the word vectors."""

    def __init__(self, backbone: Backbone, depth: int) -> None:
        super().__init__()
        self.embeddings = backbone.embeddings
        self.layers = nn.ModuleList(Layer(layer) for layer in backbone.layers[:depth])

    def forward(self, ids: Tensor) -> Tensor:
        """States [batch, length, width] for ids [batch, length], where padding is negative."""
        mask = ids >= 0
        states: Tensor = self.embeddings.word_embeddings(ids.clamp(min=0))
        if self.layers:
            states = embed(self.embeddings, states, mask, torch.zeros_like(ids))
        for layer in self.layers:
            states = layer(states, mask)
        return states
