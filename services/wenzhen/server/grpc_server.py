"""The pipeline behind gRPC, with health and reflection."""

import ssl
from contextlib import aclosing
from typing import Any, TypeAlias

import grpc
from grpc_health.v1 import health_pb2_grpc
from grpc_health.v1.health import SERVICE_NAME as HEALTH_SERVICE
from grpc_reflection.v1alpha import reflection

from wenzhen.common.channels import KEEPALIVE_MILLISECONDS
from wenzhen.common.limits import MAX_MESSAGE_BYTES
from wenzhen.errors import InvalidInput, WenzhenError
from wenzhen.rpc.pipeline import Origin, Pipeline, Route
from wenzhen.server.health import Health
from wenzhen.server.settings import Settings

Context: TypeAlias = grpc.aio.ServicerContext[Any, Any]

MAX_DETAIL_CHARACTERS = 600  # percent-encoded Chinese must still fit a client's 8 KiB of trailers
MAX_PENDING_CALLS = 1_024  # received, but not yet picked up by the event loop
OPTIONS = [
    ("grpc.so_reuseport", 0),  # or a second server would share the port in silence
    ("grpc.max_receive_message_length", MAX_MESSAGE_BYTES),
    ("grpc.server.max_pending_requests", MAX_PENDING_CALLS),
    ("grpc.server.max_pending_requests_hard_limit", MAX_PENDING_CALLS),
    ("grpc.keepalive_time_ms", 60_000),  # frees the streams of clients that vanished
    ("grpc.http2.min_ping_interval_without_data_ms", KEEPALIVE_MILLISECONDS // 2),  # allows their pings
    ("grpc.enable_channelz", 0),
]


def build_server(
    pipeline: Pipeline | None, health: Health, max_connection_seconds: float = 0
) -> grpc.aio.Server:
    """A server with no port yet. Without a pipeline it answers health checks alone."""
    age = (
        [("grpc.max_connection_age_ms", int(max_connection_seconds * 1000))] if max_connection_seconds else []
    )
    server = grpc.aio.server(options=OPTIONS + age)
    health_pb2_grpc.add_HealthServicer_to_server(health.servicer, server)
    routes = list(pipeline.routes.values()) if pipeline else []
    services = sorted({route.service for route in routes})
    for service in services:
        assert pipeline is not None
        handlers = {route.method: _handler(pipeline, route) for route in routes if route.service == service}
        server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler(service, handlers)])
    reflection.enable_server_reflection([*services, HEALTH_SERVICE, reflection.SERVICE_NAME], server)
    return server


def listen(server: grpc.aio.Server, address: str, credentials: grpc.ServerCredentials | None = None) -> int:
    """Bind an address, and return its port."""
    try:
        if credentials:
            return int(server.add_secure_port(address, credentials))
        return int(server.add_insecure_port(address))
    except RuntimeError:
        raise InvalidInput(f"cannot listen on {address}") from None


def server_credentials(settings: Settings) -> grpc.ServerCredentials | None:
    """TLS, or mutual TLS, as the settings ask."""
    if not (settings.tls_cert and settings.tls_key):
        return None
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)  # gRPC would only say that it could not bind
    try:
        context.load_cert_chain(settings.tls_cert, settings.tls_key, password="")
    except ssl.SSLError:
        raise InvalidInput(
            "--tls-cert and --tls-key are not a PEM certificate and its unencrypted key"
        ) from None
    for authority in filter(None, (settings.tls_client_ca, settings.tls_ca)):
        try:
            context.load_verify_locations(authority)
        except ssl.SSLError:
            raise InvalidInput(f"{authority} holds no PEM certificate") from None
    clients = settings.tls_client_ca.read_bytes() if settings.tls_client_ca else None
    identity = (settings.tls_key.read_bytes(), settings.tls_cert.read_bytes())
    return grpc.ssl_server_credentials([identity], clients, require_client_auth=clients is not None)


def _handler(pipeline: Pipeline, route: Route) -> Any:
    # The handlers take bytes: a deserialiser that fails would give UNKNOWN, and name no cause.
    async def call(payload: bytes, context: Context) -> Any:
        try:
            origin = _origin(context)
            return await pipeline.call(pipeline.decode(route, payload, origin), origin)
        except WenzhenError as error:
            await _abort(context, error)

    async def stream(payload: bytes, context: Context) -> None:
        try:
            origin = _origin(context)
            async with aclosing(
                pipeline.stream(pipeline.decode(route, payload, origin), origin)
            ) as responses:
                async for response in responses:
                    await context.write(response)
        except WenzhenError as error:
            await _abort(context, error)

    serialise = route.response_type.SerializeToString
    if route.streaming:
        return grpc.unary_stream_rpc_method_handler(stream, response_serializer=serialise)
    return grpc.unary_unary_rpc_method_handler(call, response_serializer=serialise)


def _origin(context: Context) -> Origin:
    headers: Any = context.invocation_metadata()
    # A peer is ipv4:10.0.0.1:40000 or ipv6:%5B::1%5D:40000.
    host = context.peer().partition(":")[2].rpartition(":")[0]
    return Origin(dict(headers), host.removeprefix("%5B").removesuffix("%5D"))


async def _abort(context: Context, error: WenzhenError) -> None:
    await context.abort(grpc.StatusCode[error.status], str(error)[:MAX_DETAIL_CHARACTERS])
