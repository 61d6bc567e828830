"""Metrics, traces and logs: what they must show, and the patient's words that they must not."""

import json
import logging
from contextlib import suppress
from urllib.parse import quote

import pytest

from tests.server.collector import Collector
from tests.support.clinic import EMERGENCY, open_clinic
from tests.support.interviews import OPENING, deny_to_the_end
from tests.support.servers import Service, triton_on_interview_models, until, write_key
from wenzhen.client import AsyncClient
from wenzhen.common.enums import STOP_REASON
from wenzhen.errors import WenzhenError
from wenzhen.rpc.logs import JsonFormatter
from wenzhen.v1.simulator_pb2 import Goal, RunCasesRequest

SECRET = "王小明13800138000"
TRACE_ID = bytes(range(1, 17))


@pytest.fixture(scope="module")
def collector():
    with Collector() as collector:
        yield collector


@pytest.fixture(scope="module")
def server(tmp_path_factory, collector):
    folder, prompt = tmp_path_factory.mktemp("observed"), {"OTEL_BSP_SCHEDULE_DELAY": "100"}
    tracing = ("mode=opentelemetry", "level=TIMESTAMPS", "rate=0", f"opentelemetry,url={collector.http_url}")
    flags = [f"--trace-config={each}" for each in (*tracing, "opentelemetry,bsp_schedule_delay=100")]
    outputs = {"log_level": "debug", "audit_log": folder / "audit", "otlp_endpoint": collector.grpc_url}
    with triton_on_interview_models(folder / "models", flags=flags) as triton:
        models = {"models": triton.repository, "triton": triton.address}
        with Service(token_key_file=write_key(folder), env=prompt, **models, **outputs) as server:
            yield server


async def test_metrics_count_what_happened(server):
    def counts():
        start = "DialogueService/StartInterview"
        return [
            server.metric("wenzhen_calls_total", rpc=start, status="OK"),
            server.metric("wenzhen_calls_total", rpc=start, status="INVALID_ARGUMENT"),
            server.metric("wenzhen_call_seconds_count", rpc=start),
            server.metric("wenzhen_results_total", stop_reason="danger_sign", urgency="emergency"),
            server.metric("wenzhen_abstentions_total", service="dialogue"),
            server.metric("wenzhen_turns_total"),
        ]

    before = counts()
    async with AsyncClient(server.address, token=server.token("staff", rate=1e4)) as client:
        ended = await deny_to_the_end(client, await client.start(OPENING))
        await client.start(EMERGENCY)
        await client.finish(await client.start("咳嗽两天", age_days=45 * 365))
        with suppress(WenzhenError):
            await client.start(" ")
    assert [now - then for now, then in zip(counts(), before, strict=True)] == [
        3,
        1,
        3,
        1,
        1,
        ended.revision + 3,
    ]
    assert server.metric("wenzhen_results_total", stop_reason=STOP_REASON.decode(ended.result.stop_reason))


async def test_one_trace_runs_from_the_caller_through_both_services_to_triton_and_the_store(
    server, collector
):
    parent = [("traceparent", f"00-{TRACE_ID.hex()}-{'1' * 16}-01")]
    goal = Goal(condition="肺炎", explicit_findings=[{"name": "咳嗽", "status": "STATUS_PRESENT"}])
    async with AsyncClient(
        server.address, token=server.token("tester", rate=1e4), metadata=lambda: parent
    ) as client:
        for _ in range(4):  # on a busy machine, Triton's own spans go missing for about one call in a hundred
            async for _ in client.stream(RunCasesRequest(goals=[goal])):
                pass
    expected = {
        ("RunCases", "StartInterview", "infer paediatrics_engine", "InferRequest", "paediatrics_engine"),
        ("RunCases", "StartInterview", "store create"),
        ("RunCases", "DeleteInterview", "store delete"),
    }
    with suppress(AssertionError):  # the next line says what is missing
        await until(lambda: expected <= collector.lineages(TRACE_ID))
    assert expected <= collector.lineages(TRACE_ID)
    assert TRACE_ID.hex() in {event["trace_id"] for event in server.events("call")}


async def test_no_output_holds_a_patients_words_or_a_token(server, collector):
    token = server.token("staff", rate=1e4)
    async with AsyncClient(server.address, token=token) as client:
        interview = await client.start(f"{OPENING}，{SECRET}", visit_id=SECRET)
        for call in (
            client.answer(interview, f"{SECRET}能洗澡吗？"),
            client.answer(interview, f"{SECRET}抽搐了"),
            client.answer(interview, SECRET),
            client.start(f"{SECRET}抽搐了", visit_id=SECRET * 20),
            client.start(SECRET, pack=SECRET),
            client.start(SECRET * 1000),
            client.get(SECRET),
            client.parse(SECRET),
            client.rank(SECRET, [SECRET]),
            client.explain(interview.id),
        ):
            with suppress(WenzhenError):
                await call
    await until(lambda: "ExplainInterview" in str(collector.batches))
    trail, log = server.settings["audit_log"], server.log()
    assert interview.id in trail.read_text() and trail.stat().st_mode & 0o077 == 0
    assert {"OK", "ABORTED", "NOT_FOUND"} <= {json.loads(line).get("status") for line in log.splitlines()}
    spans = b"".join(batch.SerializeToString() for batch in collector.batches).decode(errors="ignore")
    for output in (log, trail.read_text(), spans, server.metrics_page()):
        for words in ("王小明", "13800138000", "咳嗽", quote("王"), json.dumps("王")[1:-1], token):
            assert words not in output


def test_only_our_own_log_lines_keep_their_arguments():
    ours, theirs = (
        JsonFormatter().format(logging.LogRecord(name, logging.WARNING, "", 0, "row %s", (7,), None))
        for name in ("wenzhen.qa.library", "asyncio")
    )
    assert (json.loads(ours)["event"], json.loads(theirs)["event"]) == ("row 7", "row %s")


class FaultyQa:
    async def Rank(self, request):
        raise KeyError(request.question)

    Ask = Explain = ListUnanswered = Rank


async def test_a_fault_is_logged_with_its_stack_and_without_its_message(caplog):
    async with open_clinic({"QaService": FaultyQa()}) as clinic:
        with pytest.raises(WenzhenError, match=r"incident \w+$") as failure:
            await clinic.client("staff").ask(SECRET)
    (record,) = (record for record in caplog.records if record.levelno == logging.ERROR)
    line = JsonFormatter().format(record)
    event = json.loads(line)
    assert (event["error"], event["stack"][-1].split()[-1]) == ("KeyError", "Rank")
    assert event["incident"] in str(failure.value) and SECRET not in line + str(failure.value)
