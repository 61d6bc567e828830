"""Requests past a limit, sent to a real server."""

from pathlib import Path

import grpc
import psutil
import pytest

from tests.support.interviews import OPENING
from tests.support.servers import Service, write_key
from wenzhen.client import Client
from wenzhen.common import limits
from wenzhen.rpc.decoding import BULK, MAX_ORDINARY_BYTES, TAG_BYTES
from wenzhen.rpc.routes import SERVICES
from wenzhen.v1.dialogue_pb2 import ParseTextRequest, StartInterviewRequest
from wenzhen.v1.qa_pb2 import RankRequest
from wenzhen.v1.simulator_pb2 import Goal, RunCasesRequest

START, RANK, RUN = "DialogueService/StartInterview", "QaService/Rank", "SimulatorService/RunCases"
FULL = limits.MAX_MESSAGE_BYTES
ALLOWED_GROWTH = 16 * FULL  # parsing a flood would take about sixty times its size


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Service(token_key_file=write_key(tmp_path_factory.mktemp("key"))) as server:
        yield server


def refusal(server, rpc, payload, role="tester", compression=None):
    headers = [("authorization", f"Bearer {server.token(role)}")] if role else []
    with grpc.insecure_channel(server.address) as channel, pytest.raises(grpc.RpcError) as refused:
        list(channel.unary_stream(f"/wenzhen.v1.{rpc}")(payload, 60, headers, compression=compression))
    return f"{refused.value.code().name}: {refused.value.details()}"


def flood(request):
    """The request's one empty value, repeated up to the largest message."""
    return (unit := request.SerializeToString()) * (FULL // len(unit))


def peak_bytes(server):
    return 1024 * int(Path(f"/proc/{server.pid}/status").read_text().partition("VmHWM:")[2].split()[0])


@pytest.mark.parametrize(
    ("rpc", "message", "cause"),
    [
        (START, StartInterviewRequest(text="咳" * 4001), "4,001, and the limit is 4,000"),
        (START, StartInterviewRequest(text="咳嗽", visit_id="7" * 129), "visit_id: 129"),
        (START, StartInterviewRequest(findings=[{"name": "咳嗽", "status": 1}] * 201), "findings: 201"),
        (START, StartInterviewRequest(text="a" * MAX_ORDINARY_BYTES), "bytes in a StartInterview request"),
        ("DialogueService/ParseText", ParseTextRequest(text="咳" * 4001), "the limit is 4,000"),
        (RANK, RankRequest(question="怎么办", candidates=["喝水"] * 1001), "1 to 1,000"),
        (RUN, RunCasesRequest(goals=[Goal(condition="肺炎")] * 50_001), "the limit is 50,000"),
    ],
    ids=["text", "name", "findings", "bytes", "parse", "candidates", "cases"],
)
def test_one_past_a_limit_is_refused_by_name(server, rpc, message, cause):
    found = refusal(server, rpc, message.SerializeToString())
    assert found.startswith("INVALID_ARGUMENT") and cause in found


def test_text_at_the_limit_is_taken(server):
    with Client(server.address, token=server.token("staff")) as client:
        assert client.start((OPENING * 400)[: limits.MAX_TEXT_CHARACTERS]).findings


@pytest.mark.parametrize("payload", [b"\xff", b"\x0a\x05ab", b"\x0a\x02\xff\xfe"])
def test_bytes_that_are_no_message_are_refused_by_name(server, payload):
    assert refusal(server, START, payload).endswith("not a well-formed StartInterviewRequest")


@pytest.mark.skipif(not psutil.LINUX, reason="reads the peak memory from /proc")
def test_floods_are_refused_in_bounded_memory(server):
    before, goals = peak_bytes(server), flood(RunCasesRequest(goals=[Goal()]))
    full_goal = Goal(explicit_findings=[{}] * limits.MAX_FINDINGS)
    assert "too many values" in refusal(server, RUN, goals)
    assert "too many values" in refusal(server, RUN, flood(RunCasesRequest(goals=[full_goal])))
    assert "too many values" in refusal(server, RANK, flood(RankRequest(candidates=[""])))
    assert "too many bytes" in refusal(server, START, flood(StartInterviewRequest(findings=[{}])))
    assert refusal(server, RUN, goals, role=None).startswith("UNAUTHENTICATED")
    assert refusal(server, RUN, goals, role="kiosk").startswith("PERMISSION_DENIED")
    assert refusal(server, RANK, bytes(FULL + 1)).startswith("RESOURCE_EXHAUSTED")
    zipped = refusal(server, RANK, bytes(32 * FULL), compression=grpc.Compression.Gzip)
    assert zipped.startswith(("RESOURCE_EXHAUSTED", "UNIMPLEMENTED"))
    assert peak_bytes(server) - before < ALLOWED_GROWTH


def test_every_list_of_a_bulk_request_has_a_tag_that_is_counted():
    messages = [
        SERVICES[service].methods_by_name[rpc].input_type
        for service, rpc in (name.split("/") for name in BULK)
    ]
    for message in messages:
        for field in message.fields:
            assert not field.is_repeated or (field.number << 3 | 2) in TAG_BYTES, field.full_name
            messages += [field.message_type] if field.message_type else []
