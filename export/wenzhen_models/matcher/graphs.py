"""The `qa` bundle: the encoder, the matcher and any verifier, joined with their backbone."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
import onnx
import torch

from wenzhen.errors import InvalidInput
from wenzhen.inference import Tensors
from wenzhen.inference.embedded import open_session
from wenzhen.qa.entries import SAMPLE_BANK, read_entries
from wenzhen.qa.settings import SETTINGS_FILE, TOKENIZER_FILE, Settings
from wenzhen.qa.text import bucket, pad
from wenzhen_models.checkpoint import Checkpoint
from wenzhen_models.exporting import Bundle, ExportError, ExportOptions, Graph
from wenzhen_models.matcher.networks import EncoderGraph, MatcherGraph, Networks, encoder_id
from wenzhen_models.matcher.precision import to_fp16, to_int8

REWRITES = {"int8": to_int8, "fp16": to_fp16, "fp32": None}
MAX_BATCH = 32
THREADS = 2  # left to itself, Triton starts one for each core of the node, whatever the pod's limit
# Rounding moves single entries of a state by far more than it turns the state, so the encoder is held to
# the direction of its outputs, and only loosely to their entries.
LEAST_COSINE, STATE_TOLERANCE = 0.98, 2.0

Rows = Sequence[Sequence[int]]


def build_bundle(checkpoint: Checkpoint, options: ExportOptions) -> Bundle:
    """The graphs at the precision asked for, with the tokenizer and the fusion weights."""
    if options.precision not in REWRITES:
        raise InvalidInput(f"the precision must be one of {', '.join(REWRITES)}, not {options.precision!r}")
    networks = Networks.load(checkpoint, options.backbone)
    config, entries = networks.config, read_entries(SAMPLE_BANK)[:3]

    def rows(longest: int, *lengths: int) -> Rows:
        """Real text, cut to each length."""
        texts = [(entry.question + entry.answer) * (longest // 32 + 1) for entry in entries]
        return [
            networks.tokenizer.read(text, min(n, longest)).ids
            for text, n in zip(texts, lengths, strict=False)
        ]

    def pair(questions: Rows, answers: Rows, padding: int = 0) -> Tensors:
        inputs: dict[str, np.ndarray] = {}
        for side, texts in (("question", questions), ("answer", answers)):
            ids = pad(texts, max(map(len, texts)) + padding)
            with torch.no_grad():
                inputs |= {
                    f"{side}_ids": ids,
                    f"{side}_states": networks.trunk(torch.from_numpy(ids)).numpy(),
                }
        return inputs

    questions, answers = partial(rows, config.question_length), partial(rows, config.answer_length)
    # Unsorted mixed lengths, then the traced length ± 1, the shortest texts and the longest.
    lengths = [(9, 14, 5), (13,), (15,), (2,), (3,), (10_000, 7)]
    texts = [{"ids": pad(answers(*each))} for each in lengths]
    pairs = [pair(questions(*each), answers(*(n + n // 4 for n in reversed(each)))) for each in lengths]
    short = questions(9), answers(12)
    converts = options.precision != "fp32"
    encoder = Graph(
        "encoder",
        EncoderGraph(networks),
        texts,
        ["states", "question_vector", "answer_vector"],
        free_axes={"ids": {1: "length"}, "states": {1: "length"}},
        paddings=[({"ids": pad(short[1])}, {"ids": pad(short[1], bucket(config.answer_length))})],
        max_batch_size=MAX_BATCH,
        threads=THREADS,
        convert=partial(convert, options.precision, texts) if converts else None,
        converted_tolerance=STATE_TOLERANCE,
    )
    matcher = Graph(
        "matcher",
        MatcherGraph(networks),
        pairs,
        ["score", "attention"],
        free_axes={name: {1: name.split("_")[0]} for name in pairs[0]}
        | {"attention": {1: "question", 2: "answer"}},
        paddings=[(pair(*short), pair(*short, padding=64))],
        max_batch_size=MAX_BATCH,
        threads=THREADS,
        convert=partial(convert, options.precision, []) if converts else None,
    )
    graphs = [encoder, matcher]
    if networks.verifier:

        def as_stored(inputs: Tensors) -> Tensors:
            return {name.replace("answer", "stored"): value for name, value in inputs.items()}

        probes = [as_stored(inputs) for inputs in pairs]
        graphs.append(
            Graph(
                "verifier",
                networks.verifier,
                probes,
                ["log_odds"],
                free_axes={name: {1: name.split("_")[0]} for name in probes[0]},
                paddings=[(as_stored(pair(*short)), as_stored(pair(*short, padding=64)))],
                max_batch_size=MAX_BATCH,
            )
        )
    settings = Settings(
        encoder=encoder_id(checkpoint),
        question_length=config.question_length,
        answer_length=config.answer_length,
        fusion=checkpoint.config["fusion"],
    )
    assets = {
        SETTINGS_FILE: settings.model_dump_json(indent=1),
        TOKENIZER_FILE: networks.backbone.tokenizer_json,
    }
    return Bundle(graphs, assets)


def convert(precision: str, probes: Sequence[Tensors], path: Path) -> None:
    """Rewrite the graph, and check that on `probes` its outputs still point the same way."""
    rewrite = REWRITES[precision]
    assert rewrite is not None
    before = _outputs(path, probes)
    onnx.save(rewrite(onnx.load(path)), path)
    for old, new in zip(before, _outputs(path, probes), strict=True):
        lengths = np.linalg.norm(old, axis=-1) * np.linalg.norm(new, axis=-1)
        real = old.any(-1)  # padding's word vector may be all zeros
        cosines = (old * new).sum(-1)[real] / lengths[real]
        if not cosines.mean() >= LEAST_COSINE:
            raise ExportError(f"{precision} changes this backbone too much; export with --precision fp32")


def _outputs(path: Path, probes: Sequence[Tensors]) -> list[np.ndarray]:
    session = open_session(path)
    return [output for inputs in probes for output in session.run(None, dict(inputs))]
