"""The console and the JSON gateway under uvicorn, on the event loop that gRPC uses."""

import asyncio
import math
import socket
import ssl
from contextlib import AbstractContextManager, nullcontext

import uvicorn

from wenzhen.rpc.pipeline import Pipeline
from wenzhen.server.settings import Settings
from wenzhen.web import create_app

MAX_CONNECTIONS = 2_048


class HttpServer(uvicorn.Server):
    """Has the same TLS as the gRPC port, and is started and stopped with it."""

    def __init__(self, pipeline: Pipeline, settings: Settings) -> None:
        super().__init__(
            uvicorn.Config(
                create_app(pipeline, settings.cors_origins, settings.http_hosts),
                lifespan="off",
                ws="none",
                log_config=None,
                access_log=False,
                server_header=False,
                proxy_headers=False,
                limit_concurrency=MAX_CONNECTIONS,
                timeout_graceful_shutdown=math.ceil(settings.drain_seconds),
                ssl_certfile=settings.tls_cert,
                ssl_keyfile=settings.tls_key,
                ssl_ca_certs=str(settings.tls_client_ca) if settings.tls_client_ca else None,
                ssl_cert_reqs=ssl.CERT_REQUIRED if settings.tls_client_ca else ssl.CERT_NONE,
            )
        )
        self._serving: asyncio.Task[None] | None = None

    def start(self, listener: socket.socket) -> None:
        """Serve a socket that is already listening."""
        self._serving = asyncio.create_task(self.serve([listener]))

    async def stop(self, grace: float) -> None:
        """Take no more connections, and wait for the requests under way unless `grace` is 0."""
        self.should_exit, self.force_exit = True, not grace
        if self._serving:
            await asyncio.shield(self._serving)

    def capture_signals(self) -> AbstractContextManager[None]:  # type: ignore[override]
        """Leave signals to `wenzhen.server.process`, which drains every port together."""
        return nullcontext()
