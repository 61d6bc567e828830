"""The tagger's checkpoint, and the bundle that is exported from it."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from wenzhen.errors import InvalidInput
from wenzhen.inference import Tensors
from wenzhen.reader.encoding import BUCKETS, MARKS, ROLES, UNKNOWN, VOCABULARY_FILE, Vocabulary
from wenzhen_models.checkpoint import Checkpoint
from wenzhen_models.exporting import Bundle, Graph
from wenzhen_models.language.model import OUTPUTS, Network, Served

MAX_BATCH = 32


def load_network(checkpoint: Checkpoint) -> tuple[Network, Vocabulary]:
    """The trained network of a `language` checkpoint."""
    if checkpoint.kind != "language":
        raise InvalidInput(f"{checkpoint.path} is a {checkpoint.kind} checkpoint, not a language one")
    vocabulary = Vocabulary.read(checkpoint.path / VOCABULARY_FILE)
    settings: Mapping[str, Any] = checkpoint.config["settings"]
    sizes = vocabulary.size, len(vocabulary.names), settings["embedding"], settings["hidden"]
    network = Network(*sizes, tags=vocabulary.format > 1, recurrent=settings.get("recurrent"))
    network.load_state_dict(checkpoint.tensors())
    return network.eval(), vocabulary


def build_bundle(checkpoint: Checkpoint) -> Bundle:
    """One graph, with the vocabulary beside it."""
    network, vocabulary = load_network(checkpoint)

    def probe(lengths: list[int], width: int) -> Tensors:
        ids = np.zeros((2, len(lengths), width), dtype=np.int64)
        for row, length in enumerate(lengths):
            chance = np.random.default_rng(length)
            ids[0, row, :length] = chance.integers(UNKNOWN, vocabulary.size, length)
            ids[1, row, :length] = chance.integers(0, len(MARKS), length)
        return {"characters": ids[0], "marks": ids[1]}

    shortest, longest = BUCKETS[0], BUCKETS[-1]
    widths = (shortest, 1, 2, shortest - 1, shortest + 1, *BUCKETS[1:])
    outputs = OUTPUTS if network.tags else OUTPUTS[:-1]
    graph = Graph(
        ROLES[vocabulary.format],
        Served(network),
        probes=[probe([width // 2 + 1, width, 1], width) for width in widths],
        outputs=outputs,
        free_axes={name: {1: "length"} for name in ("characters", "marks", *outputs) if name != "intents"},
        paddings=[(probe([20, 7], 20), probe([20, 7], longest))],
        max_batch_size=MAX_BATCH,
    )
    return Bundle([graph], {VOCABULARY_FILE: vocabulary.model_dump_json()})
