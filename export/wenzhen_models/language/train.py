"""Trains the tagger on the labels, and then as its own teacher on unlabelled text too."""

import copy
import zlib
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from random import Random

import torch
from torch import Tensor
from torch.optim.swa_utils import get_ema_multi_avg_fn

from wenzhen.reader.encoding import UNKNOWN, VOCABULARY_FILE, Vocabulary
from wenzhen.reader.wordlist import WordList
from wenzhen_models.checkpoint import Checkpoint
from wenzhen_models.language.batches import Batch, batches, group
from wenzhen_models.language.corpus import Corpus
from wenzhen_models.language.graphs import load_network
from wenzhen_models.language.model import Network
from wenzhen_models.language.targets import loss_of, targets_of
from wenzhen_models.language.vectors import character_vectors
from wenzhen_models.training import Resumable, Stateful, best_device, progress, seed_everything


@dataclass(frozen=True)
class Settings:
    """Everything but the data that decides the weights."""

    seed: int = 0
    epochs: int = 14
    embedding: int = 96
    hidden: int = 128
    recurrent: int = 64
    dropout: float = 0.3
    unknown_share: float = 0.03
    learning_rate: float = 4e-3
    weight_decay: float = 0.05
    batch_characters: int = 1024
    composed: int = 2_500  # sentences an epoch
    average: float = 0.998  # the decay of the moving average of the weights, which is what is kept
    held_out_share: float = 0.1
    # The second stage, in which the first one's tagger is the teacher.
    taught_epochs: int = 5
    taught_learning_rate: float = 2.5e-3
    taught_unknown_share: float = 0.06


def settings_for(start: Checkpoint | None) -> Settings:
    """The default settings, or gentler ones with the same sizes for going on from a trained tagger."""
    if start is None:
        return Settings()
    network, _ = load_network(start)
    return Settings(
        epochs=6,
        learning_rate=1e-3,
        average=0.95,
        taught_epochs=0,
        embedding=network.characters.embedding_dim,
        hidden=network.mix.out_features,
        recurrent=network.encoder.rightwards.hidden_size,
    )


def train(
    corpus: Corpus,
    settings: Settings,
    start: Checkpoint | None = None,
    resume: Path | None = None,
    vectors: str | None = None,
) -> tuple[Network, Vocabulary]:
    """Train on from `start`, from the character vectors of the pretrained model `vectors`, or from scratch.

    A stopped run goes on from the state saved at `resume`.
    """
    vocabulary = corpus.vocabulary(Vocabulary.read(start.path / VOCABULARY_FILE) if start else None)
    seed_everything(settings.seed)
    sizes = vocabulary.size, len(vocabulary.names), settings.embedding, settings.hidden
    network = Network(*sizes, settings.dropout, recurrent=settings.recurrent)
    if start:
        _copy_rows(start.tensors(), network)
    elif vectors:
        known = character_vectors(vectors, vocabulary.characters, settings.embedding)
        network.characters.weight.data[UNKNOWN + 1 :, : known.shape[1]] = known

    texts = corpus.public, corpus.clinic, corpus.unlabelled
    data = zlib.crc32(repr((*texts, vocabulary, start and start.fingerprint(), vectors)).encode())
    network = _fit(network, None, corpus, vocabulary, settings, resume, data)
    if corpus.unlabelled and settings.taught_epochs:
        second = replace(
            settings,
            epochs=settings.taught_epochs,
            learning_rate=settings.taught_learning_rate,
            unknown_share=settings.taught_unknown_share,
        )
        state = resume and resume.with_suffix(".taught")
        network = _fit(copy.deepcopy(network), network, corpus, vocabulary, second, state, data)
        if state:
            state.unlink()
    return network.cpu(), vocabulary


def _fit(
    network: Network,
    teacher: Network | None,
    corpus: Corpus,
    vocabulary: Vocabulary,
    settings: Settings,
    resume: Path | None,
    data: int,
) -> Network:
    """One stage. It returns the moving average of the weights, ready to read."""
    device, words = best_device(), WordList.of(corpus.concepts)
    averaged, average = copy.deepcopy(network.to(device)).eval(), get_ema_multi_avg_fn(settings.average)
    means, latest = list(averaged.parameters()), list(network.train().parameters())
    optimiser = torch.optim.AdamW(latest, weight_decay=settings.weight_decay, fused=True)
    parts: dict[str, Stateful] = {"network": network, "averaged": averaged, "optimiser": optimiser}
    run = Resumable(resume, (asdict(settings), data), parts)
    for epoch in range(run.restore(), settings.epochs):
        chance = Random(f"{settings.seed}/{epoch}")
        sentences = (corpus.taught_epoch if teacher else corpus.epoch)(settings.composed, chance)
        grouped = group(sentences, settings.batch_characters, chance)
        title = f"{'self-taught ' if teacher else ''}epoch {epoch + 1}/{settings.epochs}"
        bar = progress(batches(grouped, vocabulary, words, chance), title, len(grouped))
        for step, batch in enumerate(bar, start=1):
            done = (epoch + step / len(grouped)) / settings.epochs
            optimiser.param_groups[0]["lr"] = settings.learning_rate * min(done / 0.04, 1.02 - done)
            targets = targets_of(Batch(*(each.to(device) for each in batch)), len(vocabulary.names), teacher)
            loss = loss_of(network, targets, settings.unknown_share) / (settings.batch_characters / 16)
            optimiser.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(latest, 1.0)
            optimiser.step()
            average(means, latest, step)
            if step % 50 == 0:  # reading the loss waits for the GPU
                bar.set_postfix(loss=f"{loss.item():.3f}", refresh=False)
        run.save(epoch + 1)
    return averaged


def _copy_rows(earlier: dict[str, Tensor], network: Network) -> None:
    """Start from earlier weights. The rows of new characters, names and heads keep their random ones."""
    for name, weights in network.state_dict().items():
        if name in earlier:
            weights[: len(earlier[name])] = earlier[name]
