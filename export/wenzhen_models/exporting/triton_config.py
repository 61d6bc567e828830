"""Triton's `config.pbtxt` for a graph, and the check that the two agree."""

from pathlib import Path

from google.protobuf import text_format
from onnxruntime import NodeArg
from tritonclient.grpc import model_config_pb2 as triton

from wenzhen.inference.embedded import open_session
from wenzhen.inference.warmup import warmup_inputs
from wenzhen_models.exporting.bundle import ExportError, Graph

DATA_TYPES = {
    "tensor(bool)": triton.TYPE_BOOL,
    "tensor(uint8)": triton.TYPE_UINT8,
    "tensor(int8)": triton.TYPE_INT8,
    "tensor(int32)": triton.TYPE_INT32,
    "tensor(int64)": triton.TYPE_INT64,
    "tensor(float16)": triton.TYPE_FP16,
    "tensor(float)": triton.TYPE_FP32,
}


def make_config(model: str, graph: Graph, path: Path) -> str:
    """A complete config for the ONNX file at `path`."""
    session = open_session(path)
    config = triton.ModelConfig(name=model, backend="onnxruntime", max_batch_size=graph.max_batch_size)
    config.version_policy.all.SetInParent()  # an interview finishes on the version that it began with
    config.dynamic_batching.default_queue_policy.max_queue_size = graph.max_queue_size
    config.instance_group.add(count=1)  # KIND_AUTO: one on each GPU, or else one on the CPU
    config.parameters["intra_op_thread_count"].string_value = str(graph.threads)
    warmup = config.model_warmup.add(name="zeros", batch_size=1)
    for node in session.get_inputs():
        config.input.add(name=node.name, data_type=DATA_TYPES[node.type], dims=_dims(node)[1:])
        sample = warmup.inputs[node.name]
        sample.data_type, sample.zero_data = DATA_TYPES[node.type], True
        sample.dims.extend(graph.probes[0][node.name].shape[1:])
    for node in session.get_outputs():
        config.output.add(name=node.name, data_type=DATA_TYPES[node.type], dims=_dims(node)[1:])
    return str(text_format.MessageToString(config, use_short_repeated_primitives=True))


def check_config(text: str, path: Path) -> None:
    """Raise ExportError unless NVIDIA's native backend would load the ONNX file under this config."""
    try:
        config = text_format.Parse(text, triton.ModelConfig())
    except text_format.ParseError as error:
        raise ExportError(f"the config.pbtxt of {path.parents[1].name} is malformed: {error}") from None
    session = open_session(path)
    for tensors, nodes in ((config.input, session.get_inputs()), (config.output, session.get_outputs())):
        declared = {tensor.name: (tensor.data_type, [-1, *tensor.dims]) for tensor in tensors}
        actual = {node.name: (DATA_TYPES.get(node.type), _dims(node)) for node in nodes}
        for name in sorted(declared.keys() | actual.keys()):
            if declared.get(name) != actual.get(name) or len(declared[name][1]) < 2:
                raise ExportError(
                    f"{config.name}: config.pbtxt and the graph disagree on {name}: (type, shape) is "
                    f"{declared.get(name)} against {actual.get(name)}. All versions of a model share one "
                    "config, so a model with other tensors needs a new name or a new repository"
                )
    try:
        session.run(None, warmup_inputs(config))
    except Exception as error:  # ONNX Runtime's errors share no narrower base
        raise ExportError(f"{config.name} fails on its all-zero warmup input: {error}") from None


def _dims(node: NodeArg) -> list[int]:
    return [size if isinstance(size, int) else -1 for size in node.shape]
