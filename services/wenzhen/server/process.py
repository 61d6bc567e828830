"""The life of a server process: start, serve until a signal, drain."""

import asyncio
import gc
import logging
import os
import socket
import sys
from contextlib import AsyncExitStack
from typing import TYPE_CHECKING, Protocol

import prometheus_client

from wenzhen import __version__
from wenzhen.access.tokens import Tokens
from wenzhen.errors import InvalidInput
from wenzhen.rpc.lanes import Lanes
from wenzhen.rpc.logs import log
from wenzhen.rpc.pipeline import Pipeline
from wenzhen.server.grpc_server import build_server, listen, server_credentials
from wenzhen.server.health import Health
from wenzhen.server.services import Services
from wenzhen.server.settings import Settings, flag_of
from wenzhen.server.signals import stop_signals

if TYPE_CHECKING:
    from wenzhen.rpc.tracing import Tracing

DEFAULT_RATE_LIMIT = 50.0
ALLOCATIONS_PER_COLLECTION = 10_000  # at Python's 700, turns in flight are walked again and again
# A turn takes the interpreter back dozens of times from the thread that reads long texts. At Python's
# 5 ms it would wait that long each time.
THREAD_SWITCH_SECONDS = 0.0001


class Listener(Protocol):
    """A server that can drain."""

    async def stop(self, grace: float) -> None: ...


async def serve(service: str | None, settings: Settings) -> None:
    """Run one service, or all of them, until SIGTERM or SIGINT. A second signal cuts the drain short."""
    async with AsyncExitStack() as resources:
        process = _Process(service, settings, resources)
        await process.start()
        signals = stop_signals()
        await process.announce()
        await signals.get()
        racing = [asyncio.create_task(process.drain()), asyncio.create_task(signals.get())]
        _, unfinished = await asyncio.wait(racing, return_when=asyncio.FIRST_COMPLETED)
        for task in unfinished:
            task.cancel()
    log(logging.INFO, "stopped")


class _Process:
    def __init__(self, service: str | None, settings: Settings, resources: AsyncExitStack) -> None:
        self._service = service
        self._settings = settings
        self._resources = resources
        self._tokens = Tokens.load(settings.token_key_file) if settings.token_key_file else None
        self._tracing = self._start_tracing()
        self._services = Services(settings, self._tokens, self._tracing, resources)
        self._draining: list[Listener] = []
        self._ports: dict[str, int] = {}

    async def start(self) -> None:
        settings, credentials = self._settings, server_credentials(self._settings)
        await self._services.add(self._service)
        self._services.local.pipeline = pipeline = self._build_pipeline()
        served = {route.service for route in pipeline.routes.values()}
        self._health = health = Health(served, self._services.checks, pipeline.metrics)
        await health.set_ready(True)
        await health.check()
        self._resources.callback(asyncio.create_task(health.keep_checking()).cancel)

        main = build_server(pipeline, health, settings.max_connection_seconds)
        self._ports["port"] = listen(main, self._free_address("port"), credentials)
        self._draining.append(main)
        servers = [main]
        if settings.health_port is not None:
            servers.append(build_server(None, health))
            self._ports["health_port"] = listen(servers[-1], self._free_address("health_port"))
        for server in servers:
            await server.start()
            self._resources.push_async_callback(server.stop, 0)
        if settings.metrics_port is not None:
            self._start_metrics(pipeline)
        if settings.http_port is not None and "DialogueService" in self._services.servicers:
            self._start_http(pipeline)

    async def announce(self) -> None:
        sys.setswitchinterval(THREAD_SWITCH_SECONDS)
        gc.freeze()  # what is loaded by now stays, and the collector need not walk it during turns
        gc.set_threshold(ALLOCATIONS_PER_COLLECTION)
        settings = self._settings
        details: dict[str, object] = {"service": self._service or "all", "version": __version__}
        if "http_port" in self._ports:
            scheme = "https" if settings.tls_cert else "http"
            details["console"] = f"{scheme}://{_join(settings.host, self._ports['http_port'])}/"
        log(logging.INFO, "listening", None, host=settings.host, **self._ports, **details)
        if not settings.loopback and not settings.tls_cert:
            log(logging.WARNING, "no TLS", cause="patients' words and tokens cross the network unencrypted")

    async def drain(self) -> None:
        log(logging.INFO, "draining")
        await self._health.set_ready(False)
        await asyncio.sleep(self._settings.drain_delay_seconds)
        self._services.stopping.set()
        await asyncio.gather(*(each.stop(self._settings.drain_seconds) for each in self._draining))

    def _build_pipeline(self) -> Pipeline:
        settings = self._settings
        default_rate = DEFAULT_RATE_LIMIT if self._tokens else 0
        return Pipeline(
            self._services.servicers,
            tokens=self._tokens,
            rate_limit=default_rate if settings.rate_limit is None else settings.rate_limit,
            lanes=Lanes(settings.max_turns_in_flight, settings.max_qa_in_flight),
            audited=settings.audit_log is not None,
            tracing=self._tracing,
            loopback=settings.loopback,
        )

    def _start_tracing(self) -> "Tracing | None":
        if not self._settings.otlp_endpoint:
            return None
        from wenzhen.rpc.tracing import Tracing

        name = f"wenzhen-{self._service}" if self._service else "wenzhen"
        tracing = Tracing(name, self._settings.otlp_endpoint)
        self._resources.callback(tracing.close)
        return tracing

    def _start_metrics(self, pipeline: Pipeline) -> None:
        host, port = self._free_port("metrics_port")
        server, _ = prometheus_client.start_http_server(port, host, pipeline.metrics.registry)
        self._ports["metrics_port"] = server.server_port

    def _start_http(self, pipeline: Pipeline) -> None:
        from wenzhen.server.http_server import HttpServer

        server, listener = HttpServer(pipeline, self._settings), self._bind("http_port")
        self._ports["http_port"] = listener.getsockname()[1]
        server.start(listener)
        self._draining.append(server)
        self._resources.push_async_callback(server.stop, 0)

    def _free_address(self, setting: str) -> str:
        return _join(*self._free_port(setting))

    def _free_port(self, setting: str) -> tuple[str, int]:
        """Try the port first, since neither gRPC nor Prometheus would say which flag to change."""
        self._bind(setting).close()
        return self._settings.host, getattr(self._settings, setting)

    def _bind(self, setting: str) -> socket.socket:
        host, port = self._settings.host, getattr(self._settings, setting)
        try:
            return socket.create_server(
                (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
            )
        except OSError as error:
            cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such host"
            raise InvalidInput(
                f"cannot listen on {_join(host, port)}: {cause.lower()}; change {flag_of(setting)} or --host"
            ) from None


def _join(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
