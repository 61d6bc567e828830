"""A pack's two graphs, which take the same input."""

from typing import cast

import numpy as np
import torch
from torch import Tensor, nn

from wenzhen.inference import Tensors
from wenzhen.policy.evidence import (
    ACTION_CAPACITY,
    CONDITION_CAPACITY,
    HISTORY_LENGTH,
    MAX_BATCH,
    STATUS_OF,
    TEXT_CHARACTERS,
    to_tensors,
)
from wenzhen.policy.spec import SPEC_FILE
from wenzhen.policy.vocabulary import Vocabulary
from wenzhen_models.checkpoint import Checkpoint
from wenzhen_models.diagnosis.generator import Generator
from wenzhen_models.diagnosis.packs import TrainedPack
from wenzhen_models.diagnosis.seen import SEEN_FILE
from wenzhen_models.exporting import Bundle, Graph


class _PackGraph(nn.Module):
    nothing_known: Tensor

    def __init__(self, pack: TrainedPack) -> None:
        super().__init__()
        self.interviewer = pack.interviewer
        self.register_buffer(
            "nothing_known", torch.zeros(1, Vocabulary(pack.spec).tokens + 1, dtype=torch.long)
        )

    def known(self, symptoms: Tensor, statuses: Tensor, grams: Tensor) -> Tensor:
        """(B, S + 1) status codes. They are built on `grams`, or an export would drop an unused input."""
        return (grams[:, :1] * self.nothing_known).scatter(1, symptoms, statuses)


class GeneratorGraph(_PackGraph):
    """Scores stopping, and then each symptom."""

    def forward(self, symptoms: Tensor, statuses: Tensor, grams: Tensor) -> Tensor:
        known = self.known(symptoms, statuses, grams)
        lengths = known.sign().sum(1)  # the paper's generator has no other use for `known`
        longest = lengths.max()  # the LSTM need not read padding that every row has
        states = cast(Generator, self.interviewer.generator).states(
            symptoms[:, :longest], statuses[:, :longest]
        )
        state = states.gather(1, lengths.view(-1, 1, 1).expand(-1, 1, states.shape[2])).flatten(1)
        return _pad(self.interviewer(state, known, grams), ACTION_CAPACITY)


class EngineGraph(_PackGraph):
    """Gives each condition's probability."""

    def forward(self, symptoms: Tensor, statuses: Tensor, grams: Tensor) -> Tensor:
        logits = self.interviewer.engine(self.known(symptoms, statuses, grams), grams)
        return _pad(logits.softmax(1), CONDITION_CAPACITY)


def _pad(values: Tensor, capacity: int) -> Tensor:
    return nn.functional.pad(values, (0, capacity - int(values.shape[1]))).view(-1, capacity)


def build_bundle(checkpoint: Checkpoint) -> Bundle:
    """The generator, the engine, `pack.json` and any digests of the cases that it was trained on."""
    pack = TrainedPack.load(checkpoint)
    probes = _probes(Vocabulary(pack.spec).tokens)
    for name, weights in pack.interviewer.named_parameters():
        if pack.spec.format > 1 and name.endswith(".text"):
            weights.data = weights.half()  # as the checkpoint has it
    graphs = [
        Graph("generator", GeneratorGraph(pack), probes, ["actions"], max_batch_size=MAX_BATCH),
        Graph("engine", EngineGraph(pack), probes, ["probabilities"], max_batch_size=MAX_BATCH),
    ]
    files = (checkpoint.path / name for name in (SPEC_FILE, SEEN_FILE))
    return Bundle(graphs, {file.name: file.read_bytes() for file in files if file.exists()})


def _probes(symptoms: int) -> list[Tensors]:
    """Histories from empty to full, mixed and alone, with no text, a short one and an overlong one."""
    chance = np.random.default_rng(0)

    def history(length: int) -> dict[int, int]:
        return {
            int(id_): int(chance.choice(list(STATUS_OF))) for id_ in chance.permutation(symptoms)[:length] + 1
        }

    long_text = "".join(map(chr, range(0x4E00, 0x4E00 + TEXT_CHARACTERS + 1)))
    return [
        to_tensors([history(length) for length in (3, 0, 7, 1, 2)], "咳嗽两天"),
        *(to_tensors([history(length)]) for length in (0, 1, 2, 6, 8)),
        to_tensors([history(HISTORY_LENGTH), history(1)], long_text),
    ]
