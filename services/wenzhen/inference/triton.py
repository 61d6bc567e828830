"""Triton Inference Server, over gRPC."""

import asyncio
from collections.abc import Callable, Hashable, Iterable
from functools import partial

import numpy as np
import tritonclient.grpc.aio as triton
from tritonclient.utils import InferenceServerException, np_to_triton_dtype

from wenzhen.common.batching import Batcher
from wenzhen.common.channels import CONNECTION_OPTIONS
from wenzhen.errors import DeadlineExceeded, NotFound, Overloaded, Unavailable, WenzhenError
from wenzhen.inference.interface import Tensors

READY_TIMEOUT_SECONDS = 2.0
SHARED_ROWS = 32  # no graph has a smaller max_batch_size
CHANNEL_OPTIONS = [
    # Passing any option drops tritonclient's own, the message limits among them.
    ("grpc.max_send_message_length", triton.MAX_GRPC_MESSAGE_SIZE),
    ("grpc.max_receive_message_length", triton.MAX_GRPC_MESSAGE_SIZE),
    *CONNECTION_OPTIONS,
]


class TritonInference:
    """Calls the Triton servers that `address` resolves to, each call within `timeout` seconds.

    Concurrent single rows of one shape share a call, because a call costs more than a small graph does.
    """

    def __init__(
        self, address: str, timeout: float = 10.0, metadata: Callable[[], Iterable[tuple[str, str]]] = tuple
    ) -> None:
        """`metadata` gives the headers of each call, such as its trace context."""
        self._metadata = metadata
        self._address = address
        self._timeout = timeout
        self._client: triton.InferenceServerClient | None = None
        self._loop: asyncio.AbstractEventLoop | None = None
        self._batchers: dict[Hashable, Batcher[Tensors, Tensors]] = {}

    async def infer(self, model: str, version: int, inputs: Tensors) -> Tensors:
        if any(len(array) != 1 for array in inputs.values()):
            return await self._call(model, version, inputs)
        kind = (model, version, *((name, array.shape, array.dtype) for name, array in inputs.items()))
        if kind not in self._batchers:
            self._batchers[kind] = Batcher(partial(self._call_together, model, version), SHARED_ROWS)
        return await self._batchers[kind].submit(inputs)

    async def ready(self, model: str, version: int) -> bool:
        try:
            client = self._connect()
            return bool(
                await client.is_model_ready(model, str(version), client_timeout=READY_TIMEOUT_SECONDS)
            )
        except InferenceServerException:
            return False

    async def close(self) -> None:
        if self._client and self._loop is asyncio.get_running_loop():
            await self._client.close()
        self._client = None

    async def _call_together(self, model: str, version: int, rows: list[Tensors]) -> list[Tensors]:
        if len(rows) == 1:
            return [await self._call(model, version, rows[0])]
        inputs = {name: np.concatenate([row[name] for row in rows]) for name in rows[0]}
        outputs = await self._call(model, version, inputs)
        return [{name: array[at : at + 1] for name, array in outputs.items()} for at in range(len(rows))]

    async def _call(self, model: str, version: int, inputs: Tensors) -> Tensors:
        tensors = [
            triton.InferInput(name, array.shape, np_to_triton_dtype(array.dtype)).set_data_from_numpy(array)
            for name, array in inputs.items()
        ]
        try:
            result = await self._connect().infer(
                model, tensors, str(version), client_timeout=self._timeout, headers=dict(self._metadata())
            )
        except InferenceServerException as error:
            raise self._explain(error, f"version {version} of {model}") from None
        return {output.name: result.as_numpy(output.name) for output in result.get_response().outputs}

    def _connect(self) -> triton.InferenceServerClient:
        # An asyncio channel belongs to the loop that it was made in.
        loop = asyncio.get_running_loop()
        if self._client is None or self._loop is not loop:
            self._client = triton.InferenceServerClient(self._address, channel_args=CHANNEL_OPTIONS)
            self._loop = loop
        return self._client

    def _explain(self, error: InferenceServerException, what: str) -> WenzhenError:
        status, detail = str(error.status()).removeprefix("StatusCode."), str(error.message())
        where = f"Triton at {self._address}"
        # A full queue and an outage share one status; only the text tells them apart.
        if status == "UNAVAILABLE" and ("queue size" in detail or "timeout expired" in detail):
            return Overloaded(f"{where} is overloaded; try again shortly")
        if status in ("UNAVAILABLE", "CANCELLED"):
            return Unavailable(f"{where} is unavailable")
        if status == "DEADLINE_EXCEEDED":
            return DeadlineExceeded(f"{where} did not answer within {self._timeout:g} s")
        if status == "NOT_FOUND":
            return NotFound(f"{where} has not loaded {what}")
        return WenzhenError(f"{where} failed to run {what}: {detail}")
