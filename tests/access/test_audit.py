import logging
from contextlib import aclosing, suppress
from pathlib import Path

import pytest

from tests.support.clinic import EMERGENCY
from tests.support.interviews import OPENING
from wenzhen.access.audit import LOGGER
from wenzhen.errors import Unavailable, WenzhenError
from wenzhen.rpc.logs import AuditFile
from wenzhen.v1.dialogue_pb2 import StartInterviewRequest
from wenzhen.v1.staff_pb2 import ListInterviewsRequest, WatchEmergenciesRequest


@pytest.fixture
def trail(caplog):
    """`trail("rpc", "status")` gives those fields of each record."""
    caplog.set_level(logging.INFO, "wenzhen.audit")
    return lambda *names: [
        tuple(record.fields.get(name) for name in names)
        for record in caplog.records
        if record.name == "wenzhen.audit"
    ]


async def test_every_way_that_staff_see_an_interview_is_recorded(clinic, trail):
    interview = await clinic.client("kiosk").start(EMERGENCY)
    staff = clinic.client("staff", subject="dr.li")
    await staff.call(ListInterviewsRequest())
    async with aclosing(staff.stream(WatchEmergenciesRequest())) as stream:
        _emergency, _heartbeat = await anext(stream), await anext(stream)
    await staff.answer(interview, "谢谢")
    for call in (staff.get, staff.explain, staff.handoff, staff.delete):
        await call(interview.id)
    assert [rpc.partition("/")[2] for (rpc,) in trail("rpc")] == [
        *("ListInterviews", "WatchEmergencies", "AnswerInterview", "GetInterview"),
        *("ExplainInterview", "GetHandoff", "DeleteInterview"),
    ]
    expected = ("staff", "dr.li", "east", "192.0.2.1", "OK", [interview.id])
    assert trail("role", "subject", "clinic", "peer", "status", "interviews") == [expected] * 7


async def test_a_parents_own_turns_are_not_recorded_but_their_reads_are(clinic, trail):
    started = await clinic.client("kiosk").call(StartInterviewRequest(text=OPENING))
    parent = clinic.holder(started.token)
    await parent.answer(started.interview, "没有")
    await parent.get(started.interview.id)
    assert trail("role", "rpc") == [("parent", "DialogueService/GetInterview")]


async def test_refusals_are_recorded_without_the_callers_words(clinic, trail):
    interview = await clinic.client("kiosk").start(OPENING)
    for call in (
        clinic.holder("forged").get(interview.id),
        clinic.client("kiosk").get(interview.id),
        clinic.client("staff", "west").get(interview.id),
        clinic.client("staff").get(OPENING),
        clinic.client("staff").get("13800138000"),
    ):
        with suppress(WenzhenError):
            await call
    assert trail("clinic", "status", "interviews") == [
        (None, "UNAUTHENTICATED", [interview.id]),
        ("east", "PERMISSION_DENIED", [interview.id]),
        ("west", "NOT_FOUND", [interview.id]),
        ("east", "NOT_FOUND", []),
        ("east", "NOT_FOUND", []),
    ]


def fill_the_disk(handler):
    if earlier := handler.setStream(Path("/dev/full").open("w")):  # noqa: SIM115
        earlier.close()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
async def test_with_the_audit_disk_full_reads_are_refused_but_emergencies_still_stream(
    clinic, monkeypatch, tmp_path
):
    (file := tmp_path / "audit").touch()
    handler = AuditFile(file, encoding="utf-8")
    monkeypatch.setattr(LOGGER, "handlers", [handler])
    monkeypatch.setattr(LOGGER, "isEnabledFor", lambda level: True)
    interview, staff = await clinic.client("kiosk").start(EMERGENCY), clinic.client("staff")

    fill_the_disk(handler)
    with pytest.raises(Unavailable, match="audit trail"):
        await staff.get(interview.id)
    fill_the_disk(handler)
    async with aclosing(staff.stream(WatchEmergenciesRequest())) as stream:
        assert (await anext(stream)).interview.id == interview.id
    assert clinic.pipeline.metrics.registry.get_sample_value("wenzhen_audit_failures_total") == 2

    assert await staff.get(interview.id) == interview  # once there is room again
    assert len(file.read_text().splitlines()) == 2  # the refusal, and this read
    handler.close()
