"""The pipeline's routes as Connect endpoints, so that a new RPC needs no code here."""

import re
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import aclosing, contextmanager
from dataclasses import dataclass
from typing import Any

from connectrpc.code import Code
from connectrpc.errors import ConnectError
from connectrpc.method import IdempotencyLevel, MethodInfo, StreamType
from connectrpc.request import RequestContext
from connectrpc.server import ConnectASGIApplication, Endpoint
from google.protobuf.message import Message
from starlette.responses import PlainTextResponse

from wenzhen.errors import WenzhenError
from wenzhen.rpc.pipeline import Origin, Pipeline, Route
from wenzhen.web.json_messages import read_json, write_json

RPC_PREFIX = "/wenzhen.v1."
GRPC = re.compile(rb"application/grpc(?!-web)")
MAX_BODY_BYTES = 2 * 1024 * 1024  # enough for Rank's 1,000 candidates; bulk simulations go by gRPC


@dataclass(frozen=True)
class _Payload:
    """A request not yet parsed: its limits depend on the route and the caller, which no codec sees."""

    content: bytes
    subtype: str


@dataclass(frozen=True)
class _Codec:
    subtype: str  # of `Content-Type`
    write: Callable[[Message], bytes]

    def name(self) -> str:
        return self.subtype

    def encode(self, message: Message) -> bytes:
        return self.write(message)

    def decode(self, data: bytes | bytearray, message_class: object) -> _Payload:
        return _Payload(bytes(data), self.subtype)


class Gateway(ConnectASGIApplication[Pipeline]):
    """Answers `POST /wenzhen.v1.<Service>/<Method>`, in JSON or binary protobuf."""

    def __init__(self, pipeline: Pipeline) -> None:
        super().__init__(
            service=pipeline,
            endpoints=_endpoints,
            read_max_bytes=MAX_BODY_BYTES,
            codecs=[
                _Codec("json", write_json),
                _Codec("proto", lambda message: message.SerializeToString()),
            ],
        )

    @property
    def path(self) -> str:
        """Where the application is mounted."""
        return "/"

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # The library treats these two as faults of the server: a header that is not UTF-8, such as
        # another application's cookie, and gRPC proper, which needs HTTP/2.
        headers = [(name, value) for name, value in scope["headers"] if value.isascii()]
        if GRPC.match(dict(headers).get(b"content-type", b"")):
            await PlainTextResponse("gRPC is served on its own port", 415)(scope, receive, send)
        else:
            await super().__call__({**scope, "headers": headers}, receive, send)


def _endpoints(pipeline: Pipeline) -> dict[str, Any]:
    return {
        f"/{route.service}/{route.method}": _endpoint(pipeline, route) for route in pipeline.routes.values()
    }


def _endpoint(pipeline: Pipeline, route: Route) -> Endpoint[_Payload, Message]:
    def read(payload: _Payload, context: RequestContext[_Payload, Message]) -> tuple[Message, Origin]:
        host, _, _port = (context.client_address or "").rpartition(":")
        origin = Origin(headers=dict(context.request_headers), peer=host)
        if payload.subtype == "json":
            return read_json(route, payload.content), origin
        return pipeline.decode(route, payload.content, origin), origin

    async def call(payload: _Payload, context: RequestContext[_Payload, Message]) -> Any:
        with _connect_errors():
            return await pipeline.call(*read(payload, context))

    async def stream(payload: _Payload, context: RequestContext[_Payload, Message]) -> AsyncIterator[Message]:
        with _connect_errors():
            async with aclosing(pipeline.stream(*read(payload, context))) as responses:
                async for response in responses:
                    yield response

    method = MethodInfo(
        name=route.method,
        service_name=route.service,
        input=_Payload,
        output=route.response_type,
        # NO_SIDE_EFFECTS would allow GET, which puts patients' words in URLs, and so in proxies' logs.
        idempotency_level=IdempotencyLevel.UNKNOWN,
        stream_type=StreamType.SERVER_STREAM if route.streaming else StreamType.UNARY,
    )
    return Endpoint.server_stream(method, stream) if route.streaming else Endpoint.unary(method, call)


@contextmanager
def _connect_errors() -> Iterator[None]:
    try:
        yield
    except WenzhenError as error:
        raise ConnectError(Code[error.status], str(error)) from error
