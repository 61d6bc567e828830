"""OpenTelemetry traces: a span for each RPC, model call and store call, joined by `traceparent`.

Spans carry names and statuses, never a request or an error's message. This module is imported only when
traces are asked for.
"""

from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from typing import Any, TypeVar, cast

from opentelemetry import trace
from opentelemetry.exporter.otlp.proto.grpc.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

from wenzhen import __version__
from wenzhen.errors import WenzhenError
from wenzhen.inference import Inference
from wenzhen.rpc.routes import Route
from wenzhen.store import Store

Wrapped = TypeVar("Wrapped")

EXPORT_SECONDS = 2.0  # a collector that is down delays the exit by no more than this
PROPAGATOR = TraceContextTextMapPropagator()


class Tracing:
    """Sends spans to an OTLP collector over gRPC. The standard `OTEL_*` variables set the sampling."""

    def __init__(self, service: str, endpoint: str) -> None:
        resource = Resource.create({"service.name": service, "service.version": __version__})
        self._provider = TracerProvider(resource=resource, shutdown_on_exit=False)
        exporter = OTLPSpanExporter(endpoint, timeout=EXPORT_SECONDS)
        self._provider.add_span_processor(BatchSpanProcessor(exporter))
        self._tracer = self._provider.get_tracer("wenzhen")

    def start_rpc(self, route: Route, headers: Mapping[str, str]) -> trace.Span:
        """The span of an incoming call, within the caller's trace if it has one."""
        return self._tracer.start_span(
            f"{route.service}/{route.method}",
            PROPAGATOR.extract(headers),
            trace.SpanKind.SERVER,
            {"rpc.service": route.service, "rpc.method": route.method},
        )

    def within(self, span: trace.Span) -> AbstractContextManager[trace.Span]:
        """Make the span the parent of whatever starts inside."""
        return trace.use_span(span, record_exception=False, set_status_on_exception=False)

    def end(self, span: trace.Span, status: str) -> None:
        """End a span with the name of a gRPC status."""
        span.set_attribute("rpc.response.status_code", status)
        if status != "OK":
            span.set_status(trace.StatusCode.ERROR, status)
        span.end()

    def headers(self) -> list[tuple[str, str]]:
        """What a call downstream sends in order to join the current trace."""
        carrier: dict[str, str] = {}
        PROPAGATOR.inject(carrier)
        return list(carrier.items())

    def inference(self, inference: Inference) -> Inference:
        """The same inference, with a span for each model call."""

        async def infer(model: str, version: int, inputs: Any) -> Any:
            with self._downstream(f"infer {model}", {"model.version": version}):
                return await inference.infer(model, version, inputs)

        return _overriding(inference, infer=infer)

    def store(self, store: Store) -> Store:
        """The same store, with a span for each call that a request waits for."""

        def traced(name: str) -> Callable[..., Awaitable[Any]]:
            async def call(*args: Any) -> Any:
                with self._downstream(f"store {name}", {}):
                    return await getattr(store, name)(*args)

            return call

        names = ("create", "get", "replace", "delete", "page")
        return _overriding(store, **{name: traced(name) for name in names})

    def close(self) -> None:
        """Send the spans that are still waiting."""
        self._provider.shutdown()

    @contextmanager
    def _downstream(self, name: str, attributes: Mapping[str, int]) -> Iterator[None]:
        span, status = self._tracer.start_span(name, None, trace.SpanKind.CLIENT, attributes), "CANCELLED"
        try:
            with self.within(span):
                yield
            status = "OK"
        except Exception as error:
            status = error.status if isinstance(error, WenzhenError) else WenzhenError.status
            raise
        finally:
            self.end(span, status)


def _overriding(inner: Wrapped, **methods: object) -> Wrapped:
    class Proxy:
        def __getattr__(self, name: str) -> object:
            return methods.get(name) or getattr(inner, name)

    return cast(Wrapped, Proxy())
