"""Running a release's graphs on the warm-up inputs of their Triton configs, to prove that they work."""

from functools import lru_cache
from pathlib import Path

import numpy as np
from google.protobuf import text_format
from tritonclient.grpc.model_config_pb2 import DataType, ModelConfig
from tritonclient.utils import triton_to_np_dtype

from wenzhen.errors import Unavailable, WenzhenError
from wenzhen.inference.interface import Inference, Tensors
from wenzhen.inference.repository import Release


async def run_graphs(release: Release, inference: Inference) -> None:
    """Run each graph once."""
    for model in map(release.model, release.roles):
        inputs = _read_inputs(release.root / model / "config.pbtxt")
        try:
            await inference.infer(model, release.version, inputs)
        except WenzhenError:
            raise
        except Exception as error:  # ONNX Runtime's errors share no narrower base
            raise Unavailable(f"version {release.version} of {model} does not run: {error}") from None


def warmup_inputs(config: ModelConfig) -> Tensors:
    """One row of zeros for each input."""
    return {
        name: np.zeros([1, *row.dims], triton_to_np_dtype(DataType.Name(row.data_type).removeprefix("TYPE_")))
        for name, row in config.model_warmup[0].inputs.items()
    }


@lru_cache
def _read_inputs(path: Path) -> Tensors:
    try:
        return warmup_inputs(text_format.Parse(path.read_text("utf-8"), ModelConfig()))
    except (OSError, ValueError, IndexError, text_format.ParseError):
        raise Unavailable(f"the config.pbtxt of {path.parent.name} is missing or damaged") from None
