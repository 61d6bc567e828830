"""Trains the tagger, on the labels alone or after a teacher. Results are in docs/results/language.md."""

import copy
import math
import time
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, dataclass, replace
from itertools import chain
from pathlib import Path
from random import Random

import torch
from torch import Tensor
from torch.optim.swa_utils import get_ema_multi_avg_fn

from wenzhen.reader.encoding import UNKNOWN, VOCABULARY_FILE, Vocabulary
from wenzhen.reader.wordlist import WordList
from wenzhen_models.checkpoint import Checkpoint
from wenzhen_models.datasets.nlu import Sentence
from wenzhen_models.language.batches import Batch, batches, group
from wenzhen_models.language.corpus import Corpus
from wenzhen_models.language.graphs import load_network
from wenzhen_models.language.model import Heads, Network
from wenzhen_models.language.targets import Targets, loss_of, targets_of
from wenzhen_models.language.teacher import Teacher
from wenzhen_models.training import Resumable, Stateful, best_device, progress, seed_everything

_BACKBONE_RATE = 0.07  # of the learning rate, for pretrained weights
_TEACHERS_TIME = 0.35  # of a time limit


@dataclass(frozen=True)
class Settings:
    """Everything but the data that decides the weights."""

    seed: int = 0
    epochs: int = 14
    passes: int = 1  # over each epoch's batches, which are slow to make beside a GPU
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
    teacher_epochs: int = 0


_TAUGHT = Settings(
    epochs=10,
    passes=4,
    dropout=0.1,
    unknown_share=0.02,
    learning_rate=8e-3,
    batch_characters=8192,
    composed=6_000,
    average=0.99,
    teacher_epochs=6,
)


def settings_for(start: Checkpoint | None, taught: bool = False) -> Settings:
    """The default settings, or gentler ones with the same sizes for going on from a trained tagger."""
    settings = _TAUGHT if taught else Settings()
    if start is None:
        return settings
    network, _ = load_network(start)
    return replace(
        settings,
        epochs=6,
        learning_rate=1e-3,
        average=0.95,
        embedding=network.characters.embedding_dim,
        hidden=network.mix.out_features,
        recurrent=network.encoder.rightwards.hidden_size,
    )


def train(
    corpus: Corpus,
    settings: Settings,
    start: Checkpoint | None = None,
    resume: Path | None = None,
    backbone: str | None = None,
    deadline: float = math.inf,
) -> tuple[Network, Vocabulary]:
    """Train from scratch, or on from `start`. A stopped run goes on from the state saved at `resume`.

    With a `backbone`, a teacher is fine-tuned from it first. The schedule is hurried as far as is needed to
    end by `deadline`, a time on the monotonic clock.
    """
    seed_everything(settings.seed)
    vocabulary = corpus.vocabulary(Vocabulary.read(start.path / VOCABULARY_FILE) if start else None)
    texts = corpus.public, corpus.clinic, corpus.unlabelled
    data = zlib.crc32(repr((*texts, vocabulary, start and start.fingerprint(), backbone)).encode())
    trainer = _Trainer(vocabulary, WordList.of(corpus.concepts), best_device())

    teacher = Teacher(backbone, vocabulary).to(trainer.device) if backbone else None
    kept = None
    if teacher:
        own = replace(
            Settings(seed=settings.seed, epochs=settings.teacher_epochs, composed=settings.composed),
            unknown_share=0.01,
            learning_rate=1e-3,
            batch_characters=4096,
            average=0.97,
        )
        # Its optimiser's state is too large to save at each epoch, so it is kept only once it is trained.
        kept = Resumable(resume and resume.with_suffix(".teacher"), (asdict(own), data), {"teacher": teacher})
        if not kept.restore():
            now = time.monotonic()
            trainer.fit(teacher, own, corpus.full_epoch, now + _TEACHERS_TIME * (deadline - now))
            kept.save(1)
        teacher.eval()
        seed_everything(settings.seed)

    sizes = vocabulary.size, len(vocabulary.names), settings.embedding, settings.hidden
    network = Network(*sizes, settings.dropout, recurrent=settings.recurrent)
    if start:
        _copy_rows(start.tensors(), network)
    elif teacher:
        known = teacher.embeddings(settings.embedding)[UNKNOWN:]
        network.characters.weight.data[UNKNOWN:, : known.shape[1]] = known
    draw = corpus.taught_epoch if teacher else corpus.epoch
    trainer.fit(network.to(trainer.device), settings, draw, deadline, teacher, resume, data)
    if kept:
        kept.finish()
    return network.cpu().eval(), vocabulary


@dataclass(frozen=True)
class _Trainer:
    """The loop that the teacher and the tagger share."""

    vocabulary: Vocabulary
    words: WordList
    device: torch.device

    def fit(
        self,
        network: Heads,
        settings: Settings,
        draw: Callable[[int, Random], list[Sentence]],
        deadline: float,
        teacher: Teacher | None = None,
        resume: Path | None = None,
        data: int = 0,
    ) -> None:
        weights = dict(network.train().named_parameters())
        pretrained = [weights.pop(name) for name in list(weights) if name.startswith("backbone.")]
        groups = [
            {"params": list(weights.values()), "rate": 1},
            {"params": pretrained, "rate": _BACKBONE_RATE},
        ]
        optimiser = torch.optim.AdamW(groups, weight_decay=settings.weight_decay, fused=True)
        averaged, average = copy.deepcopy(network), get_ema_multi_avg_fn(settings.average)
        parts: dict[str, Stateful] = {"network": network, "averaged": averaged, "optimiser": optimiser}
        run = Resumable(resume, (asdict(settings), data), parts)
        means, latest = list(averaged.parameters()), list(network.parameters())
        first, began, done = run.restore(), time.monotonic(), 0.0
        for epoch in range(first, settings.epochs):
            chance = Random(f"{settings.seed}/{epoch}")
            grouped = group(draw(settings.composed, chance), settings.batch_characters, chance)
            steps, title = (
                settings.passes * len(grouped),
                f"{type(network).__name__.lower()}, epoch {epoch + 1}",
            )
            made = self._targets(grouped, teacher, chance)
            bar = progress(_repeated(made, settings.passes, chance), f"{title}/{settings.epochs}", steps)
            for step, targets in enumerate(bar, start=1):
                spent = (time.monotonic() - began) / max(deadline - began, 1e-9)
                done = max(epoch + step / steps, first + spent * (settings.epochs - first)) / settings.epochs
                for each in optimiser.param_groups:
                    each["lr"] = each["rate"] * settings.learning_rate * max(0, min(done / 0.04, 1.02 - done))
                loss = loss_of(network, targets, settings.unknown_share) / (settings.batch_characters / 16)
                optimiser.zero_grad()
                loss.backward()
                torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
                optimiser.step()
                average(means, latest, step)
                if step % 50 == 0:  # reading the loss waits for the GPU
                    bar.set_postfix(loss=f"{loss.item():.3f}", refresh=False)
                if done >= 1:
                    break
            run.save(epoch + 1)
            if done >= 1:
                break
        network.load_state_dict(averaged.state_dict())

    def _targets(
        self, grouped: list[list[Sentence]], teacher: Teacher | None, chance: Random
    ) -> Iterator[Targets]:
        for batch in batches(grouped, self.vocabulary, self.words, chance):
            moved = Batch(*(tensor.to(self.device) for tensor in batch))
            yield targets_of(moved, len(self.vocabulary.names), teacher)


def _repeated(made: Iterable[Targets], passes: int, chance: Random) -> Iterator[Targets]:
    """Each batch as it is made, then all of them again in new orders."""
    kept = []
    for targets in made:
        if passes > 1:
            kept.append(targets)
        yield targets
    yield from chain.from_iterable(chance.sample(kept, len(kept)) for _ in range(passes - 1))


def _copy_rows(earlier: dict[str, Tensor], network: Network) -> None:
    """Start from earlier weights. The rows of new characters, names and heads keep their random ones."""
    for name, weights in network.state_dict().items():
        if name in earlier:
            weights[: len(earlier[name])] = earlier[name]
