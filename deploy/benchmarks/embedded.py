"""A decision in ONNX Runtime, beside the same weights in eager torch. Each has one thread."""

import argparse
import statistics
import time
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
import torch

from deploy.benchmarks import rig
from deploy.benchmarks.recording import record_inputs
from wenzhen.errors import NotReady
from wenzhen.inference import Inference, Repository, Tensors
from wenzhen.inference.embedded import EmbeddedInference
from wenzhen.policy import Evidence, Observation, Pack, Policy
from wenzhen.policy.evidence import ANSWERED, STATUS_OF
from wenzhen_models.checkpoint import load_checkpoint
from wenzhen_models.diagnosis.graphs import build_bundle


class EagerInference(EmbeddedInference):
    """The modules that the graphs were exported from."""

    def __init__(self, repository: Repository, args: argparse.Namespace) -> None:
        super().__init__(repository)
        release, bundle = (
            repository.release(args.pack),
            build_bundle(load_checkpoint(args.checkpoints / args.pack)),
        )
        self._modules = {
            release.model(graph.role): (graph.module.eval(), graph.outputs[0]) for graph in bundle.graphs
        }

    async def infer(self, model: str, version: int, inputs: Tensors) -> Tensors:
        module, output = self._modules[model]
        with torch.inference_mode():
            return {output: module(*map(torch.from_numpy, inputs.values())).numpy()}


async def measure(args: argparse.Namespace) -> None:
    """Print the time of the two graphs alone, and of the whole decision around them."""
    torch.set_num_threads(1)
    repository = Repository(args.models)
    pack, inputs = Pack.load(repository, args.pack), await record_inputs(args.models, args.pack)
    backends = {"onnx": EmbeddedInference(repository, "cpu"), "torch": EagerInference(repository, args)}

    async def graphs(backend: Inference, tensors: Tensors) -> list[Tensors]:
        return [await backend.infer(model, pack.version, tensors) for model in (pack.generator, pack.engine)]

    ours, theirs = [(await graphs(backend, inputs[-1]))[1]["probabilities"] for backend in backends.values()]
    if not np.allclose(ours, theirs, atol=1e-3):
        raise NotReady(f"{args.checkpoints / args.pack} is not the checkpoint that the repository serves")

    evidence = [_evidence(pack, tensors) for tensors in inputs]
    contenders = {}
    for name, backend in backends.items():
        contenders["The two graphs", name] = partial(_time, partial(graphs, backend), inputs, args.seconds)
        contenders["A whole decision", name] = partial(
            _time, Policy(pack, backend).decide, evidence, args.seconds
        )
    times = await rig.interleave(contenders, args.rounds)
    rig.print_table(
        "Processor time",
        ["", "Embedded, ms", "Eager torch, ms", "Times as fast"],
        (
            [
                what,
                *(f"{statistics.median(times[what, name]):.3f}" for name in backends),
                rig.ratio(times[what, "torch"], times[what, "onnx"]),
            ]
            for what in ("The two graphs", "A whole decision")
        ),
    )


def _evidence(pack: Pack, tensors: Tensors) -> Evidence:
    history = zip(tensors["symptoms"][0].tolist(), tensors["statuses"][0].tolist(), strict=True)
    observations = [
        Observation(pack.symptoms[symptom - 1], STATUS_OF[code], asked=code in ANSWERED.values())
        for symptom, code in history
        if 0 < symptom <= len(pack.symptoms)  # the others stand for the age, the sex and the duration
    ]
    return Evidence(observations)


async def _time(step: Callable[[Any], Awaitable[object]], cases: Sequence[object], seconds: float) -> float:
    """The mean milliseconds of processor time for a step, over whole passes through the cases."""
    started, steps = time.process_time(), 0
    while (used := time.process_time() - started) < seconds / 2:
        for case in cases:
            await step(case)
        steps += len(cases)
    return 1000 * used / steps
