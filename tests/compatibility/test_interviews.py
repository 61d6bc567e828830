"""The last release's own client and store against today's server."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from google.protobuf.json_format import ParseDict

from tests.support.servers import Service
from wenzhen.client import Client
from wenzhen.findings import Status
from wenzhen.v1 import interview_pb2 as pb
from wenzhen.v1.common_pb2 import URGENCY_EMERGENCY

RELEASED = Path(__file__).with_name("04f2cfc")


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    """Today's server on a store that the release wrote, and what the release said of each interview."""
    store = shutil.copy(RELEASED / "interviews.sqlite", tmp_path_factory.mktemp("store"))
    views = json.loads((RELEASED / "interviews.json").read_bytes())
    with Service("dialogue", store=store) as server, Client(server.address) as client:
        yield server, client, {name: ParseDict(view, pb.Interview()) for name, view in views.items()}


def test_every_stored_interview_opens_whole_and_goes_on_to_its_end(upgraded):
    _, client, stored = upgraded
    for name, then in stored.items():
        now = client.get(then.id)
        for field in (
            "revision",
            "visit_id",
            "reply",
            "conditions",
            "findings",
            "signs",
            "measurements",
            "triage",
        ):
            assert getattr(now, field) == getattr(then, field), (name, field)
        for field in ("peak_urgency", "alarms", "policy_questions", "safety_questions", "expire_time"):
            assert getattr(now, field) == getattr(then, field), (name, field)
        assert [(turn.text, turn.reply, turn.undone) for turn in now.turns] == [
            (turn.text, turn.reply, turn.undone) for turn in then.turns
        ]
        assert (now.question.text, now.result.stop_reason) == (then.question.text, then.result.stop_reason)
        while now.HasField("question"):
            assert now.question.kind not in (pb.QUESTION_KIND_HISTORY, pb.QUESTION_KIND_SUMMARY)
            now = client.answer(now, "三岁" if now.question.kind == pb.QUESTION_KIND_AGE else Status.ABSENT)
        assert (now.triage.urgency == URGENCY_EMERGENCY) == (name == "an emergency"), name
        asked = [turn.question.symptom for turn in now.turns[then.revision - 1 :] if turn.question.symptom]
        assert len(set(asked)) == len(asked) and not set(asked) & {finding.name for finding in then.findings}
        handoff = client.handoff(now.id)
        assert "【主诉】" in handoff.note
        assert all(alarm.name in handoff.note for alarm in then.alarms), name
    assert client.answer(client.get(stored["ended"].id), "孩子抽搐了").triage.urgency == URGENCY_EMERGENCY


def test_the_released_client_holds_a_whole_interview_with_buttons_or_by_typing(upgraded):
    command = [sys.executable, RELEASED / "interviews.py", "talk", upgraded[0].address]
    old_client = os.environ | {"PYTHONPATH": str(RELEASED / "client.zip")}
    held = json.loads(subprocess.run(command, env=old_client, stdout=subprocess.PIPE, check=True).stdout)
    assert "client.zip" in held["package"]
    for way in ("buttons", "no", "typing"):
        assert held[way]["result"]["stopReason"] in ("STOP_REASON_CONFIDENT", "STOP_REASON_POLICY")
        assert held[way]["revision"] <= 15
        assert "咳嗽2天" in held[way]["note"]
    assert held["alarmed"]["triage"]["urgency"] == held["undone"]["peakUrgency"] == "URGENCY_EMERGENCY"
    assert held["undone"]["question"]["kind"] == "QUESTION_KIND_SCREENING"
    assert [mention["name"] for mention in held["parsed"]["mentions"]] == ["咳嗽", "呕吐"]
