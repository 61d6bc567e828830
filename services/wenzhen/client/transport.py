"""How a request reaches its servicer: over gRPC, or directly when both are in one process.

Every RPC has a request type of its own, so a request alone says where it goes.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Protocol

import grpc
from google.protobuf.descriptor import FileDescriptor, MethodDescriptor
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

from wenzhen.common.channels import CONNECTION_OPTIONS, KEEPALIVE_MILLISECONDS
from wenzhen.errors import Overloaded, WenzhenError, error_for_status

Metadata = Iterable[tuple[str, str]]

MAX_REPLY_BYTES = 64 * 1024 * 1024
CHANNEL_OPTIONS = [
    ("grpc.max_receive_message_length", MAX_REPLY_BYTES),
    # A host that vanishes closes no connection, and a stream from it would otherwise wait for ever.
    ("grpc.keepalive_time_ms", KEEPALIVE_MILLISECONDS),
    ("grpc.keepalive_timeout_ms", 10_000),
    ("grpc.http2.ping_timeout_ms", 10_000),
    ("grpc.http2.max_pings_without_data", 0),
    *CONNECTION_OPTIONS,
]


@dataclass(frozen=True)
class Tls:
    """PEM files: the authority to trust (the system's when None) and, for mutual TLS, our own identity."""

    ca: Path | None = None
    cert: Path | None = None
    key: Path | None = None

    def credentials(self) -> grpc.ChannelCredentials:
        ca, key, cert = (path.read_bytes() if path else None for path in (self.ca, self.key, self.cert))
        return grpc.ssl_channel_credentials(ca, key, cert)


class Transport(Protocol):
    """Delivers requests. Failures raise the errors of `wenzhen.errors`."""

    async def call(self, request: Message) -> Any: ...
    def stream(self, request: Message) -> AsyncIterator[Any]: ...
    async def close(self) -> None: ...


class GrpcTransport:
    """A channel, opened on first use in each event loop, since it belongs to the loop that made it."""

    def __init__(
        self, address: str, tls: Tls | None, timeout: float, metadata: Callable[[], Metadata]
    ) -> None:
        self._address = address
        self._credentials = tls.credentials() if tls else None
        self._timeout = timeout
        self._metadata = metadata
        self._channel: grpc.aio.Channel | None = None
        self._loop: asyncio.AbstractEventLoop | None = None
        self._callables: dict[type[Message], Any] = {}

    async def call(self, request: Message) -> Any:
        try:
            return await self._callable(request)(
                request, timeout=self._timeout, metadata=tuple(self._metadata())
            )
        except grpc.aio.AioRpcError as error:
            raise self._explain(error) from None

    async def stream(self, request: Message) -> AsyncIterator[Any]:
        call = self._callable(request)(request, metadata=tuple(self._metadata()))
        try:
            async for response in call:
                yield response
        except grpc.aio.AioRpcError as error:
            raise self._explain(error) from None
        finally:
            call.cancel()

    async def close(self) -> None:
        if self._channel and self._loop is asyncio.get_running_loop():
            await self._channel.close()
        self._channel, self._callables = None, {}

    def _callable(self, request: Message) -> Any:
        if self._loop is not (loop := asyncio.get_running_loop()):
            self._channel, self._loop, self._callables = None, loop, {}
        if type(request) not in self._callables:
            method, channel = method_of(request), self._channel or self._open()
            make = channel.unary_stream if method.server_streaming else channel.unary_unary
            self._callables[type(request)] = make(
                f"/{method.containing_service.full_name}/{method.name}",
                request_serializer=type(request).SerializeToString,
                response_deserializer=GetMessageClass(method.output_type).FromString,
            )
        return self._callables[type(request)]

    def _open(self) -> grpc.aio.Channel:
        self._channel = (
            grpc.aio.secure_channel(self._address, self._credentials, CHANNEL_OPTIONS)
            if self._credentials
            else grpc.aio.insecure_channel(self._address, CHANNEL_OPTIONS)
        )
        return self._channel

    def _explain(self, error: grpc.aio.AioRpcError) -> WenzhenError:
        status, details = error.code().name, error.details() or ""
        if status == "CANCELLED":  # how gRPC itself sheds the calls that a server has no room to queue
            return Overloaded(f"the service at {self._address} dropped the call; try again shortly")
        connected = self._channel and self._channel.get_state() is grpc.ChannelConnectivity.READY
        if status == "UNAVAILABLE" and not connected:
            details = f"the service at {self._address} cannot be reached: {details}"
        return error_for_status(status, details or status)


class LocalTransport:
    """Calls servicers in this process. Each is built on first use, by its service's name."""

    def __init__(self, builders: Mapping[str, Callable[[], object]]) -> None:
        self._servicer = cache(lambda service: builders[service]())

    async def call(self, request: Message) -> Any:
        return await self._handler(request)(request)

    def stream(self, request: Message) -> AsyncIterator[Any]:
        responses: AsyncIterator[Any] = self._handler(request)(request)
        return responses

    async def close(self) -> None:
        """There is no connection to close."""

    def _handler(self, request: Message) -> Any:
        method = method_of(request)
        return getattr(self._servicer(method.containing_service.name), method.name)


def method_of(request: Message) -> MethodDescriptor:
    """The RPC that takes this request."""
    return _methods(request.DESCRIPTOR.file)[request.DESCRIPTOR.name]


@cache
def _methods(file: FileDescriptor) -> dict[str, MethodDescriptor]:
    services = file.services_by_name.values()
    return {method.input_type.name: method for service in services for method in service.methods}
