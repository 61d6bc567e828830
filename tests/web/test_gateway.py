import gzip
import json
import struct

import grpc
import pytest
from google.protobuf import json_format
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.interviews import OPENING
from tests.support.servers import eventually
from tests.web.support import EMERGENCY, answer, fetch, post, start, stream
from wenzhen.common.limits import MAX_CANDIDATES
from wenzhen.rpc.decoding import MAX_ORDINARY_BYTES
from wenzhen.rpc.routes import SERVICES
from wenzhen.v1 import dialogue_pb2, dialogue_pb2_grpc
from wenzhen.web.gateway import MAX_BODY_BYTES
from wenzhen.web.json_messages import MAX_VALUES

START, PARSE = "DialogueService/StartInterview", "DialogueService/ParseText"
RPCS = [(f"{name}/{m.name}", m.server_streaming) for name, s in SERVICES.items() for m in s.methods]


def test_json_and_binary_give_what_grpc_gives(server):
    request = dialogue_pb2.ParseTextRequest(text=f"😷{OPENING}")
    with grpc.insecure_channel(f"127.0.0.1:{server.settings['port']}") as channel:
        expected = dialogue_pb2_grpc.DialogueServiceStub(channel).ParseText(request)
    as_json = post(server, PARSE, {"text": request.text})
    as_binary = post(
        server, PARSE, request.SerializeToString(), headers={"Content-Type": "application/proto"}
    )
    assert expected.mentions
    assert json_format.Parse(as_json.body, dialogue_pb2.ParseTextResponse()) == expected
    assert dialogue_pb2.ParseTextResponse.FromString(as_binary.body) == expected


def test_json_is_readable_and_needs_no_defaults(server):
    reply = post(server, PARSE, {"text": "咳嗽"})
    assert "咳嗽".encode() in reply.body
    assert reply.json["mentions"][0]["start"] == 0
    assert reply.json["triage"]["alarms"] == []
    assert "ageDays" not in reply.json["measurements"]


@pytest.mark.parametrize(
    ("body", "content_type"),
    [
        ('{"text": "发烧", "age_days": 20}', "application/json"),
        ('{"text": "发烧", "ageDays": "20"}', "application/json; charset=UTF-8"),
        ('\ufeff\r\n{"text": "发烧",\r\n"ageDays": 20}\r\n', "application/json"),
    ],
)
def test_requests_as_people_write_them(server, body, content_type):
    reply = post(server, START, body.encode(), headers={"Content-Type": content_type})
    assert reply.json["interview"]["measurements"]["ageDays"] == 20


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b'{"text": "x", "age": 20}', 'no field named "age"'),
        (b'{"findings": [{"name": "x", "status": "yes"}]}', "yes"),
        (b'{"text": ', "JSON"),
        (b'{"text": "\\ud800"}', "surrogate"),
        (b'{"\\ud800": 1}', "JSON"),
        ('{"text": "咳嗽"}'.encode("gbk"), "utf-8"),
        (b"", "not a JSON object"),
        (b"[]", "not a JSON object"),
        (b'{"findings": ' + b"[" * 5_000, "JSON"),
        (b'{"findings": [' + b"{}," * MAX_VALUES + b"{}]}", "too many values"),
        (b'{"text": "' + b'\\"' * 100_000, "JSON"),
        (b'{"text": "' + b"x" * MAX_ORDINARY_BYTES + b'"}', "too many bytes"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_request_is_told_why(server, body, cause):
    reply = post(server, START, body)
    assert (reply.status, reply.json["code"]) == (400, "invalid_argument")
    assert cause in reply.json["message"]
    assert len(reply.json["message"]) < 400


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["name", "status", "triage"]), inner, max_size=2)
    ),
    max_leaves=5,
)
start_fields = st.sampled_from(
    [field.json_name for field in dialogue_pb2.StartInterviewRequest.DESCRIPTOR.fields]
)


@settings(max_examples=150)
@given(st.dictionaries(start_fields, json_values, max_size=3))
def test_no_json_is_a_server_error(server, fields):
    assert post(server, START, fields).status in (200, 400, 404)


def test_commas_inside_text_are_not_values(guarded):
    request = {"question": "咳嗽", "candidates": ["a,[{" * 100] * (MAX_CANDIDATES + 1)}
    assert (
        "number of candidates"
        in post(guarded, "QaService/Rank", request, guarded.token("staff")).json["message"]
    )


def test_a_body_past_the_limit_is_refused_even_when_compressed(server):
    body = json.dumps({"text": "x" * MAX_BODY_BYTES}).encode()
    assert post(server, START, body).json["code"] == "resource_exhausted"
    zipped = post(server, START, gzip.compress(body), headers={"Content-Encoding": "gzip"})
    assert zipped.json["code"] == "resource_exhausted"


def test_a_large_binary_body_is_not_parsed_for_a_stranger(guarded):
    body, binary = b"?" * (MAX_ORDINARY_BYTES + 1), {"Content-Type": "application/proto"}
    assert post(guarded, "QaService/Rank", body, headers=binary).json["code"] == "unauthenticated"


def test_errors_keep_their_codes(server):
    interview = start(server, OPENING)
    named = {"interviewId": interview["id"]}
    replies = [
        post(server, "DialogueService/GetInterview", {"interviewId": "none"}),
        post(server, "DialogueService/AnswerInterview", {**named, "action": "ACTION_UNDO"}),
        post(server, "DialogueService/AnswerInterview", {**named, "option": "STATUS_ABSENT", "revision": 9}),
    ]
    codes = [(reply.status, reply.json["code"]) for reply in replies]
    assert codes == [(404, "not_found"), (400, "failed_precondition"), (409, "aborted")]


def test_a_repeated_request_id_takes_no_extra_turn(server):
    interview = start(server, OPENING)
    first, again = (answer(server, interview, option="STATUS_ABSENT", requestId="once") for _ in range(2))
    assert first == again
    assert again["revision"] == 2


def test_patients_words_cannot_go_in_a_url(server):
    assert fetch(server, "GET", "/wenzhen.v1.QaService/Ask?encoding=json&message=%7B%7D").status == 405


@pytest.mark.parametrize(("rpc", "streaming"), RPCS)
def test_every_rpc_is_served_and_needs_a_token(guarded, rpc, streaming):
    if streaming:
        with stream(guarded, rpc) as messages:
            assert [message["error"]["code"] for message in messages] == ["unauthenticated"]
    else:
        reply = post(guarded, rpc)
        assert (reply.status, reply.json["code"]) == (401, "unauthenticated")


def test_roles_hold(guarded):
    kiosk = guarded.token("kiosk")
    mine, other = (post(guarded, START, {"text": OPENING}, kiosk).json for _ in range(2))

    def read(opened, token):
        return post(
            guarded, "DialogueService/GetInterview", {"interviewId": opened["interview"]["id"]}, token
        )

    assert read(mine, mine["token"]).status == 200
    assert read(other, mine["token"]).status == 403
    assert read(mine, kiosk).status == 403


def test_the_rate_limit_holds(guarded):
    token = guarded.token("staff", subject="hasty", rate=0.01)
    replies = [post(guarded, "DialogueService/ListPacks", token=token) for _ in range(30)]
    assert replies[0].status == 200
    assert (replies[-1].status, replies[-1].json["code"]) == (429, "resource_exhausted")


def test_a_stream_delivers_as_things_happen_and_ends_with_its_caller(guarded):
    token, labels = guarded.token("staff", clinic="stream"), {"rpc": "StaffService/WatchEmergencies"}

    def ended():
        return guarded.metric("wenzhen_calls_total", status="CANCELLED", **labels)

    before = ended()
    with stream(guarded, labels["rpc"], token=token) as messages:
        assert "interview" not in next(messages)
        interview = start(guarded, EMERGENCY, token)
        assert (
            next(message for message in messages if "interview" in message)["interview"]["id"]
            == interview["id"]
        )
    eventually(lambda: ended() > before)


def test_grpc_web_works_too(server):
    body = dialogue_pb2.ParseTextRequest(text="咳嗽").SerializeToString()
    framed = struct.pack(">BI", 0, len(body)) + body
    reply = post(server, PARSE, framed, headers={"Content-Type": "application/grpc-web+proto"})
    size = struct.unpack(">BI", reply.body[:5])[1]
    assert dialogue_pb2.ParseTextResponse.FromString(reply.body[5 : 5 + size]).mentions[0].name == "咳嗽"
