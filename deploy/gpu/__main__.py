"""Run every current graph on a GPU and on this machine's CPU. Fail if they differ, or the GPU is not used."""

import argparse
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import tritonclient.grpc as triton
from tritonclient.grpc.model_config_pb2 import ModelInstanceGroup
from tritonclient.utils import InferenceServerException

from deploy.gpu.comparison import calls_per_second, worst_difference
from deploy.gpu.placement import heavy_nodes_on_cpu, heavy_nodes_without_cuda_kernel
from deploy.gpu.recording import Call, record_calls
from wenzhen.cli.running import Parser, run_command
from wenzhen.errors import NotReady, Unavailable, WenzhenError
from wenzhen.inference import Inference, Repository
from wenzhen.inference.embedded import EmbeddedInference
from wenzhen.inference.triton import CHANNEL_OPTIONS, TritonInference

TOLERANCE = 0.02  # room for TF32 and half precision, whose products keep about three digits


async def check(args: argparse.Namespace) -> None:
    """Compare the GPU that the flags name."""
    repository = Repository(args.models)
    if args.triton:
        require_gpu_instances(args.triton, repository)
    gpu = TritonInference(args.triton, 120) if args.triton else EmbeddedInference(repository, "cuda")
    try:
        # Triton does not say where a node ran, so its graphs are judged by their operators.
        on_cpu = heavy_nodes_without_cuda_kernel if args.triton else heavy_nodes_on_cpu
        require_gpu_nodes(repository, await record_calls(repository), on_cpu)
        await compare(repository, gpu, args.tolerance)
    finally:
        await gpu.close()


async def compare(
    repository: Repository, candidate: Inference, tolerance: float, seconds: float = 1.0
) -> None:
    """Print a row for each graph, then raise if any is further than `tolerance` from the CPU."""
    recorded, cpu, failed = await record_calls(repository), EmbeddedInference(repository, "cpu"), []
    if missing := [model for model in _models(repository) if model not in recorded]:
        raise WenzhenError(f"nothing called {', '.join(missing)}, so it cannot be checked")
    print(f"{'model':<28}{'difference':>12}{'CPU calls/s':>14}{'GPU calls/s':>14}{'ratio':>8}")
    for model, calls in sorted(recorded.items()):
        difference = await worst_difference(candidate, calls)
        before, after = await calls_per_second([cpu, candidate], calls, seconds)
        print(
            f"{model:<28}{difference:>12.1e}{before:>14,.1f}{after:>14,.1f}{after / before:>8.2f}", flush=True
        )
        if difference > tolerance:
            failed.append(model)
    await cpu.close()
    if failed:
        raise WenzhenError(f"the GPU and the CPU differ by more than {tolerance:g} on {', '.join(failed)}")


def require_gpu_nodes(
    repository: Repository, recorded: Mapping[str, Sequence[Call]], on_cpu: Callable[[Path, Call], set[str]]
) -> None:
    """Raise if `on_cpu` finds heavy nodes of any graph there."""
    found = {model: on_cpu(repository.root, calls[0]) for model, calls in sorted(recorded.items())}
    if named := [f"{model} ({', '.join(sorted(nodes))})" for model, nodes in found.items() if nodes]:
        raise NotReady(
            f"heavy nodes of {'; '.join(named)} run on the CPU; run `make export ARGS='--device cuda'`"
        )


def require_gpu_instances(address: str, repository: Repository) -> None:
    """Raise unless Triton has put every model on a GPU. Left to choose, it uses the CPU in silence."""
    with triton.InferenceServerClient(address, channel_args=CHANNEL_OPTIONS) as client:
        for model in _models(repository):
            try:
                groups = client.get_model_config(model, client_timeout=10).config.instance_group
            except InferenceServerException as error:
                raise Unavailable(f"Triton at {address} cannot describe {model}: {error.message()}") from None
            if any(group.kind != ModelInstanceGroup.KIND_GPU for group in groups):
                raise NotReady(f"Triton at {address} runs {model} on the CPU; give it a GPU")


def _models(repository: Repository) -> list[str]:
    releases = [repository.release(bundle) for bundle in repository.bundles()]
    if not releases:
        raise NotReady(f"{repository.root} holds no models; `make export` writes them")
    return [release.model(role) for release in releases for role in release.roles]


if __name__ == "__main__":
    parser = Parser(prog="make check-gpu", description=__doc__)
    parser.add_argument("--models", type=Path, required=True, help="the model repository")
    parser.add_argument("--triton", metavar="HOST:PORT", help="check this server, not CUDA in process")
    parser.add_argument("--tolerance", type=float, default=TOLERANCE, help=f"(default {TOLERANCE})")
    parser.set_defaults(run=check)
    sys.exit(run_command(parser, None))
