"""What every call goes through, whichever transport brought it.

In order: authentication, the rate limit, the role's permissions, the limit on calls in flight, the servicer,
and then the audit trail, metrics, trace and log. A turn that is refused on the way still goes to the
dialogue's safety net, in case it is an emergency.
"""

import logging
import secrets
import time
from collections.abc import AsyncGenerator, Hashable, Iterator, Mapping
from contextlib import aclosing, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from google.protobuf.message import Message

from wenzhen.access import LOCAL_CALLER, Caller, acting_as
from wenzhen.access.audit import audit
from wenzhen.access.permissions import authorise
from wenzhen.access.rate_limit import RateLimiter
from wenzhen.errors import Unavailable, WenzhenError
from wenzhen.rpc import decoding
from wenzhen.rpc.lanes import Lanes
from wenzhen.rpc.logs import log
from wenzhen.rpc.metrics import Metrics
from wenzhen.rpc.routes import Route, routes_of
from wenzhen.v1.dialogue_pb2 import AnswerInterviewRequest, StartInterviewRequest
from wenzhen.v1.qa_pb2 import AskRequest

if TYPE_CHECKING:
    from opentelemetry.trace import Span

    from wenzhen.access.tokens import Tokens
    from wenzhen.dialogue.safety_net import SafetyNet
    from wenzhen.rpc.tracing import Tracing

__all__ = ["Origin", "Pipeline", "Route"]

# Any other status is the caller's doing, or too frequent under overload to be worth a line each.
LOG_LEVELS = {"UNAVAILABLE": logging.WARNING, "DEADLINE_EXCEEDED": logging.WARNING}
TURNS = (StartInterviewRequest, AnswerInterviewRequest)
EXPIRED_TOKEN_ALERTS_SECONDS = 7 * 24 * 3600  # not for ever, or a leaked token could always ring the desk


@dataclass(frozen=True)
class Origin:
    """Where a call came from: its headers, named in lower case, and the client's host."""

    headers: Mapping[str, str]
    peer: str


@dataclass(slots=True)
class _Call:
    route: Route
    request: Message
    origin: Origin
    span: "Span | None"
    caller: Caller | None = None  # once authenticated


class Pipeline:
    """Serves the RPCs of `servicers`, which are keyed as `DialogueService`. Only `wenzhen.errors` come out.

    Without `tokens`, every call is the local caller's. `rate_limit` is in calls a second for each client,
    and 0 means none. `loopback` says that the transports listen on this machine alone.
    """

    def __init__(
        self,
        servicers: Mapping[str, object],
        *,
        tokens: "Tokens | None" = None,
        rate_limit: float = 0,
        lanes: Lanes | None = None,
        audited: bool = False,
        tracing: "Tracing | None" = None,
        loopback: bool = True,
    ) -> None:
        self.routes = routes_of(servicers)
        self.metrics = Metrics()
        self.authenticates = tokens is not None
        self.loopback = loopback
        self._tokens = tokens
        self._rate_limit = rate_limit
        self._limiter = RateLimiter()
        self._lanes = lanes or Lanes()
        self._audited = audited or self.authenticates
        self._tracing = tracing
        self._safety_net: SafetyNet | None = getattr(servicers.get("DialogueService"), "safety_net", None)
        for route in self.routes.values():
            self.metrics.watch_lane(self._lanes.of(route))
        if self._safety_net:
            self.metrics.watch_lane(self._lanes.long_messages)

    def decode(self, route: Route, payload: bytes, origin: Origin) -> Message:
        """The request in a binary payload. A large one is parsed only for a caller who may send it."""
        try:
            if self._tokens and len(payload) > decoding.MAX_ORDINARY_BYTES:
                caller = self._tokens.authenticate(origin.headers.get("authorization", ""))
                authorise(caller, route.name, route.request_type())
            return decoding.decode(route, payload)
        except WenzhenError as error:
            self._finish(_Call(route, route.request_type(), origin, None), error.status, 0)
            raise

    async def call(self, request: Message, origin: Origin) -> Any:
        """Answer a request."""
        judged = False  # by the servicer, which hands its own failures to the safety net
        try:
            with self._admitted(request, origin) as call:
                with self._within(call):
                    judged = True
                    response = await call.route.handler(request)
                    judged = False
                self._deliver(call, response)
                return response
        except WenzhenError as refusal:
            if self._safety_net and isinstance(request, AskRequest) and not judged:
                raise await self._safety_net.advise(request.question, refusal) from None
            if judged or not (self._safety_net and isinstance(request, TURNS)):
                raise
            response = await self._safety_net.catch(request, refusal, self._identify(origin))
            self.metrics.count_outcome(response)
            return response

    async def stream(self, request: Message, origin: Origin) -> AsyncGenerator[Any, None]:
        """Answer a request with a stream. Close it when leaving early, to free its place at once."""
        with self._admitted(request, origin) as call:
            async with aclosing(call.route.handler(request)) as responses:
                while True:
                    # Context variables are set for one step at a time: another task may take the next.
                    with self._within(call):
                        response = await anext(responses, None)
                    if response is None:
                        return
                    self._deliver(call, response)
                    yield response

    @contextmanager
    def _admitted(self, request: Message, origin: Origin) -> Iterator[_Call]:
        route, started, status = self.routes[type(request)], time.perf_counter(), "CANCELLED"
        span = self._tracing.start_rpc(route, origin.headers) if self._tracing else None
        call, lane = _Call(route, request, origin, span), self._lanes.of(route, request)
        try:
            client = self._check_caller(call)
            lane.enter(client)
            try:
                yield call
            finally:
                lane.leave(client)
            status = "OK"
        except WenzhenError as error:
            status = error.status
            if status == WenzhenError.status:
                log(logging.ERROR, "fault", error, rpc=route.name)
            raise
        except Exception as error:
            status, incident = WenzhenError.status, secrets.token_hex(4)
            log(logging.ERROR, "fault", error, rpc=route.name, incident=incident)
            raise WenzhenError(
                f"the server failed; its log has the details, as incident {incident}"
            ) from None
        finally:
            self._finish(call, status, time.perf_counter() - started)

    def _check_caller(self, call: _Call) -> Hashable:
        """Returns whom the call counts against."""
        if self._tokens:
            caller = self._tokens.authenticate(call.origin.headers.get("authorization", ""))
            client: Hashable = caller.client
        else:
            caller, client = LOCAL_CALLER, call.origin.peer
        call.caller = caller
        if rate := caller.rate_limit or self._rate_limit:
            self._limiter.spend(client, rate)
        authorise(caller, call.route.name, call.request)
        return client

    def _identify(self, origin: Origin) -> Caller | None:
        """Whose call it is, for the safety net. A token that has lately expired still says so."""
        if not self._tokens:
            return LOCAL_CALLER
        with suppress(WenzhenError):
            caller = self._tokens.identify(origin.headers.get("authorization", ""))
            if time.time() < caller.expire_time + EXPIRED_TOKEN_ALERTS_SECONDS:
                return caller
        return None

    @contextmanager
    def _within(self, call: _Call) -> Iterator[None]:
        assert call.caller is not None
        traced = self._tracing.within(call.span) if self._tracing and call.span else nullcontext()
        with acting_as(call.caller), traced:
            yield

    def _deliver(self, call: _Call, response: Message) -> None:
        self.metrics.count_outcome(response)
        # A stream goes on, because it may be how staff hear of an emergency.
        if not self._audit(call, response, "OK") and not call.route.streaming:
            raise Unavailable("the audit trail cannot be written, so no record can be shown")

    def _audit(self, call: _Call, response: Message | None, status: str) -> bool:
        try:
            if self._audited:
                audit(call.caller, call.origin.peer, call.route.name, call.request, response, status)
        except OSError as error:
            self.metrics.count_audit_failure()
            log(logging.ERROR, "audit failed", rpc=call.route.name, status=status, cause=error.strerror)
            return False
        return True

    def _finish(self, call: _Call, status: str, seconds: float) -> None:
        rpc = call.route.name
        self.metrics.count_call(rpc, status, seconds if status == "OK" and not call.route.streaming else None)
        if status not in ("OK", "CANCELLED", "RESOURCE_EXHAUSTED"):
            self._audit(call, None, status)
        trace = {}
        if self._tracing and call.span:
            trace["trace_id"] = f"{call.span.get_span_context().trace_id:032x}"
            self._tracing.end(call.span, status)
        level = LOG_LEVELS.get(status, logging.DEBUG)
        log(level, "call", None, rpc=rpc, status=status, ms=round(seconds * 1000, 1), **trace)
