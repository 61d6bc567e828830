"""Prometheus metrics. Every label comes from a fixed set, never from a request."""

from functools import cache

from google.protobuf.message import Message
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

from wenzhen.common.enums import STOP_REASON, URGENCY
from wenzhen.findings import StopReason
from wenzhen.rpc.lanes import Lane
from wenzhen.v1.dialogue_pb2 import AnswerInterviewResponse, StartInterviewResponse
from wenzhen.v1.interview_pb2 import Interview
from wenzhen.v1.qa_pb2 import AskResponse

LATENCY_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30)


class Metrics:
    """The metrics of one process, in a registry of their own."""

    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)

        def counter(name: str, meaning: str, *labels: str) -> Counter:
            return Counter(f"wenzhen_{name}", meaning, labels, registry=registry)

        calls = counter("calls", "Finished calls, by gRPC status", "rpc", "status")
        seconds = Histogram(
            "wenzhen_call_seconds", "Time to answer", ["rpc"], buckets=LATENCY_BUCKETS, registry=registry
        )
        turns = counter("turns", "Turns answered, by their verdict", "urgency")
        # Finding a labelled child costs more than counting does.
        self._calls = cache(calls.labels)
        self._seconds = cache(seconds.labels)
        self._turns = cache(turns.labels)
        self._results = counter("results", "Turns that ended an interview", "stop_reason", "urgency")
        self._abstentions = counter("abstentions", "Replies that declined to answer", "service")
        self._unsaved = counter("unsaved_emergencies", "Emergencies that were answered but not recorded")
        self._unalerted = counter("unalerted_emergencies", "Those of them that staff were not told of")
        self.count_audit_failure = counter("audit_failures", "Audit lines that could not be written").inc
        self._in_flight = Gauge("wenzhen_calls_in_flight", "Calls being served", ["lane"], registry=registry)
        self._up = Gauge("wenzhen_dependency_up", "1 when it answers", ["dependency"], registry=registry)
        for service in ("dialogue", "qa"):
            self._abstentions.labels(service)  # an alert on a rate needs the series to start at zero

    def watch_lane(self, lane: Lane) -> None:
        """Report how full a lane is."""
        self._in_flight.labels(lane.name).set_function(lambda: lane.in_flight)

    def set_dependency(self, name: str, up: bool) -> None:
        """Report the latest check of the store or the models."""
        self._up.labels(name).set(up)

    def count_call(self, rpc: str, status: str, seconds: float | None) -> None:
        """Count a finished call, and its latency when that means something."""
        self._calls(rpc, status).inc()
        if seconds is not None:
            self._seconds(rpc).observe(seconds)

    def count_outcome(self, response: Message) -> None:
        """Count what a response decided."""
        if isinstance(response, StartInterviewResponse | AnswerInterviewResponse):
            self._count_turn(response.interview)
        elif isinstance(response, AskResponse) and not response.answers:
            self._abstentions.labels("qa").inc()

    def _count_turn(self, interview: Interview) -> None:
        urgency = URGENCY.decode(interview.triage.urgency) if interview.triage.urgency else "unchecked"
        self._turns(urgency).inc()
        if interview.unsaved:
            self._unsaved.inc()
            self._unalerted.inc(not interview.staff_alerted)
        if interview.HasField("result"):
            reason = STOP_REASON.decode(interview.result.stop_reason)
            self._results.labels(reason, urgency).inc()
            if reason is StopReason.OUT_OF_SCOPE:
                self._abstentions.labels("dialogue").inc()
