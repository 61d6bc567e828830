"""How the services of one process call each other."""

import asyncio
from collections.abc import AsyncIterator, Callable
from typing import Any

from google.protobuf.message import Message

from wenzhen.access import current_caller
from wenzhen.client.transport import Metadata
from wenzhen.rpc.pipeline import Origin, Pipeline


class PipelineTransport:
    """Sends requests through this process's own pipeline, with the token of the caller being served.

    It needs no socket, and so no TLS, and it outlasts the drain. Set `pipeline` before the first call.
    """

    pipeline: Pipeline

    def __init__(self, metadata: Callable[[], Metadata]) -> None:
        self._metadata = metadata

    async def call(self, request: Message) -> Any:
        await asyncio.sleep(0)  # a simulated interview may never wait for anything, and others need the loop
        return await self.pipeline.call(request, self._origin())

    def stream(self, request: Message) -> AsyncIterator[Any]:
        return self.pipeline.stream(request, self._origin())

    async def close(self) -> None:
        """There is no connection to close."""

    def _origin(self) -> Origin:
        headers = {**dict(self._metadata()), "authorization": f"Bearer {current_caller().token}"}
        return Origin(headers, peer="self")
