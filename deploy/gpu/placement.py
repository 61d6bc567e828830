"""Where a graph's heavy nodes really run. One without a CUDA kernel goes to the CPU in silence."""

import json
import tempfile
from pathlib import Path

import onnxruntime

from deploy.gpu.recording import Call
from wenzhen.inference.embedded import CPU, CUDA
from wenzhen.inference.repository import graph_path

HEAVY = ("MatMul", "Gemm", "Conv", "GRU", "LSTM", "Attention")


def heavy_nodes_on_cpu(root: Path, call: Call) -> set[str]:
    """The heavy operators that run on the CPU in one call, when CUDA has the first choice of nodes."""
    providers = [name for name in (CUDA, CPU) if name in onnxruntime.get_available_providers()]
    return {operator for operator, provider in _heavy_nodes(root, call, providers) if provider == CPU}


def heavy_nodes_without_cuda_kernel(root: Path, call: Call) -> set[str]:
    """What is known with no GPU at hand: CUDA multiplies only signed bytes, and the int8 graphs' are not."""
    return {operator for operator, _ in _heavy_nodes(root, call, [CPU]) if "Integer" in operator}


def _heavy_nodes(root: Path, call: Call, providers: list[str]) -> set[tuple[str, str]]:
    with tempfile.TemporaryDirectory() as scratch:
        options = onnxruntime.SessionOptions()
        options.enable_profiling, options.profile_file_prefix = True, str(Path(scratch, "profile"))
        options.log_severity_level, options.intra_op_num_threads = 3, 1
        session = onnxruntime.InferenceSession(graph_path(root, call.model, call.version), options, providers)
        session.run(None, dict(call.inputs))
        events = json.loads(Path(session.end_profiling()).read_bytes())
    nodes = (event["args"] for event in events if "provider" in event.get("args", ()))
    return {(n["op_name"], n["provider"]) for n in nodes if any(word in n["op_name"] for word in HEAVY)}
