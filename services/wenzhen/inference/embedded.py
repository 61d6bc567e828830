"""ONNX Runtime in this process, on the same files that Triton reads."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import onnxruntime
from onnxruntime.capi import onnxruntime_pybind11_state as runtime

from wenzhen.errors import NotFound, NotReady, Unavailable
from wenzhen.inference.cores import usable_cores
from wenzhen.inference.interface import Tensors
from wenzhen.inference.repository import Repository, graph_path

Device = Literal["auto", "cpu", "cuda"]

CUDA, CPU = "CUDAExecutionProvider", "CPUExecutionProvider"
# A smaller graph runs in less time than it takes to hand it to a thread.
LARGE_GRAPH_BYTES = 16 * 1024 * 1024
LARGE_INPUT_VALUES = 256  # unless it is given a long text, or many rows
LOAD_ERRORS = (
    runtime.Fail,
    runtime.InvalidArgument,
    runtime.InvalidGraph,
    runtime.InvalidProtobuf,
    runtime.NoSuchFile,
    runtime.NotImplemented,
    runtime.RuntimeException,
)


@dataclass(frozen=True)
class _Graph:
    session: onnxruntime.InferenceSession
    outputs: list[str]
    large: bool

    def run(self, inputs: Tensors) -> Tensors:
        return dict(zip(self.outputs, self.session.run(self.outputs, inputs), strict=True))


class EmbeddedInference:
    """Loads each graph on first use. Large graphs queue on a thread, so they never hold up small ones."""

    def __init__(self, repository: Repository, device: Device = "auto", threads: int = 0) -> None:
        """`threads` is how many a large graph may use; 0 means one for each core that we may use."""
        if device == "cuda" and CUDA not in onnxruntime.get_available_providers():
            raise NotReady("CUDA was asked for, but this onnxruntime has none; run `make setup GPU=1`")
        self._root = repository.root
        self._device = device
        self._threads = threads or usable_cores()
        self._graphs: dict[tuple[str, int], _Graph] = {}
        self._worker = ThreadPoolExecutor(1, thread_name_prefix="wenzhen-inference")
        if device == "cuda":  # fail now, and not at the first patient
            for release in map(repository.release, repository.bundles()[:1]):
                open_session(release.graph(release.roles[0]), device)

    async def infer(self, model: str, version: int, inputs: Tensors) -> Tensors:
        graph = self._graphs.get((model, version)) or await self._load(model, version)
        if graph.large:
            return await asyncio.get_running_loop().run_in_executor(self._worker, graph.run, inputs)
        if any(array.size > LARGE_INPUT_VALUES for array in inputs.values()):
            return await asyncio.to_thread(graph.run, inputs)
        return graph.run(inputs)

    async def ready(self, model: str, version: int) -> bool:
        return graph_path(self._root, model, version).is_file()

    async def close(self) -> None:
        self._worker.shutdown(wait=False, cancel_futures=True)

    async def _load(self, model: str, version: int) -> _Graph:
        if not await self.ready(model, version):
            raise NotFound(f"the model repository has no version {version} of {model}")
        path = graph_path(self._root, model, version)
        if path.stat().st_size < LARGE_GRAPH_BYTES:
            return self._open(model, version, large=False)
        return await asyncio.get_running_loop().run_in_executor(
            self._worker, self._open, model, version, True
        )

    def _open(self, model: str, version: int, large: bool) -> _Graph:
        if (model, version) not in self._graphs:
            path = graph_path(self._root, model, version)
            # A small graph runs in less time than it takes to hand it to a GPU.
            device = "cpu" if self._device == "auto" and not large else self._device
            try:
                session = open_session(path, device, self._threads if large else 1)
            except LOAD_ERRORS as error:  # its text names the server's own paths
                raise Unavailable(
                    f"version {version} of {model} does not load: its graph is damaged"
                ) from error
            self._graphs[model, version] = _Graph(session, [out.name for out in session.get_outputs()], large)
        return self._graphs[model, version]


def open_session(path: Path, device: Device = "cpu", threads: int = 1) -> onnxruntime.InferenceSession:
    """A session for one graph. With `cuda`, falling back to the CPU is an error."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 3
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    try_cuda = device != "cpu" and CUDA in onnxruntime.get_available_providers()
    if try_cuda:
        onnxruntime.preload_dlls()  # CUDA's libraries, when pip installed them
    session = onnxruntime.InferenceSession(path, options, providers=[CUDA, CPU] if try_cuda else [CPU])
    # onnxruntime-gpu lists CUDA on any machine; only a session tells whether it works.
    if device == "cuda" and CUDA not in session.get_providers():
        raise NotReady("CUDA was asked for, but ONNX Runtime found no usable GPU or driver")
    return session
