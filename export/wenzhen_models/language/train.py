"""Trains the tagger. Results are in docs/results/language.md."""

import zlib
from dataclasses import asdict, dataclass
from pathlib import Path
from random import Random

import torch
from torch import Tensor
from torch.nn import functional
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from wenzhen.reader.encoding import PADDING, UNKNOWN, VOCABULARY_FILE, Vocabulary
from wenzhen.reader.wordlist import WordList
from wenzhen_models.checkpoint import Checkpoint
from wenzhen_models.language.batches import IGNORED, Batch, batches, group
from wenzhen_models.language.corpus import Corpus
from wenzhen_models.language.graphs import load_network
from wenzhen_models.language.model import Network
from wenzhen_models.training import Resumable, best_device, progress, seed_everything


@dataclass(frozen=True)
class Settings:
    """Everything but the data that decides the weights."""

    seed: int = 0
    epochs: int = 14
    embedding: int = 96
    hidden: int = 128
    dropout: float = 0.3
    unknown_share: float = 0.03  # of characters are hidden, so that an unknown one is no surprise
    learning_rate: float = 4e-3
    weight_decay: float = 0.05
    batch_characters: int = 1024
    composed: int = 2_500  # sentences an epoch
    average: float = 0.998  # the decay of the moving average of the weights, which is what is kept
    held_out_share: float = 0.1


def settings_for(start: Checkpoint | None) -> Settings:
    """The default settings, or gentler ones with the same sizes for going on from a trained tagger."""
    if start is None:
        return Settings()
    network, _ = load_network(start)
    embedding, hidden = network.characters.embedding_dim, network.mix.out_features
    return Settings(epochs=6, learning_rate=1e-3, average=0.95, embedding=embedding, hidden=hidden)


def train(
    corpus: Corpus, settings: Settings, start: Checkpoint | None = None, resume: Path | None = None
) -> tuple[Network, Vocabulary]:
    """Train from scratch, or on from `start`. A stopped run goes on from the state saved at `resume`."""
    seed_everything(settings.seed)
    device = best_device()
    vocabulary = corpus.vocabulary(Vocabulary.read(start.path / VOCABULARY_FILE) if start else None)
    network = Network(
        vocabulary.size, len(vocabulary.names), settings.embedding, settings.hidden, settings.dropout
    )
    if start:
        _copy_rows(start.tensors(), network)
    network.to(device)
    averaged = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(settings.average))
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=settings.weight_decay, fused=True)
    words = WordList.of(corpus.concepts)

    data = zlib.crc32(
        repr((corpus.public, corpus.clinic, vocabulary, start and start.fingerprint())).encode()
    )
    run = Resumable(
        resume, (asdict(settings), data), {"network": network, "averaged": averaged, "optimiser": optimiser}
    )
    for epoch in range(run.restore(), settings.epochs):
        chance = Random(f"{settings.seed}/{epoch}")
        groups = group(corpus.epoch(settings.composed, chance), settings.batch_characters, chance)
        bar = progress(
            batches(groups, vocabulary, words, chance), f"epoch {epoch + 1}/{settings.epochs}", len(groups)
        )
        for step, batch in enumerate(bar):
            done = (epoch + (step + 1) / len(groups)) / settings.epochs
            optimiser.param_groups[0]["lr"] = settings.learning_rate * min(done / 0.03, 1.05 - done)
            loss = _loss(network, Batch(*(tensor.to(device) for tensor in batch)), settings)
            optimiser.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimiser.step()
            averaged.update_parameters(network)
            bar.set_postfix(loss=f"{loss.item():.3f}", refresh=False)
        run.save(epoch + 1)
    network.load_state_dict(averaged.module.state_dict())
    return network.cpu().eval(), vocabulary


def _loss(network: Network, batch: Batch, settings: Settings) -> Tensor:
    hidden = torch.rand_like(batch.characters, dtype=torch.float) < settings.unknown_share
    logits = network(
        batch.characters.masked_fill(hidden & (batch.characters != PADDING), UNKNOWN), batch.marks
    )
    named = batch.names != IGNORED
    spans = functional.binary_cross_entropy_with_logits(
        logits.spans, batch.spans, batch.span_weights, reduction="sum"
    )
    if logits.tags is not None:
        spans += functional.binary_cross_entropy_with_logits(
            logits.tags, batch.tags, batch.tag_weights, reduction="sum"
        )
    statuses = functional.cross_entropy(
        logits.statuses.flatten(0, 1), batch.statuses.flatten(), reduction="sum"
    )
    names = functional.cross_entropy(network.names(logits.states[named]), batch.names[named], reduction="sum")
    intents = functional.cross_entropy(logits.intents, batch.intents, reduction="sum", label_smoothing=0.05)
    # Status and name are scored at each character of a mention, and a span only once.
    return (spans + 0.5 * statuses + 0.25 * (names + intents)) / (settings.batch_characters / 16)


def _copy_rows(earlier: dict[str, Tensor], network: Network) -> None:
    """Start from earlier weights. The rows of new characters, names and heads keep their random ones."""
    for name, weights in network.state_dict().items():
        if name in earlier:
            weights[: len(earlier[name])] = earlier[name]
