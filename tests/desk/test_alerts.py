import asyncio
from contextlib import aclosing
from dataclasses import replace

import pytest

from tests.desk.support import SEIZURE, acknowledge, alerts, listed
from tests.support.clinic import EMERGENCY
from tests.support.interviews import OPENING
from wenzhen.desk.servicer import DeskServicer
from wenzhen.desk.visits import Visits
from wenzhen.errors import InvalidInput, NotFound, Unavailable
from wenzhen.store import open_store
from wenzhen.v1 import desk_pb2 as pb
from wenzhen.v1.common_pb2 import URGENCY_EMERGENCY, Alarm
from wenzhen.v1.dialogue_pb2 import StartInterviewRequest
from wenzhen.v1.staff_pb2 import WatchEmergenciesRequest

CONVULSION = Alarm(rule="convulsion", name="抽搐", urgency=URGENCY_EMERGENCY)


async def test_an_alert_stays_on_every_desk_until_someone_acknowledges_it(clinic, staff, stopping):
    other, west = clinic.client("staff", subject="nurse"), clinic.client("staff", "west")
    watching = other.stream(pb.WatchAlertsRequest())
    assert not (await anext(watching)).alerts
    await staff.start(EMERGENCY, visit_id="a")
    (alert,) = (await anext(watching)).alerts
    assert (alert.visit_id, await alerts(staff), await alerts(west)) == ("a", [alert], [])
    with pytest.raises(NotFound):
        await acknowledge(west, alert)
    both = await asyncio.gather(acknowledge(staff, alert, staff_name="李医生"), acknowledge(other, alert))
    assert both[0] == both[1]
    assert (both[0].acknowledged.name, both[0].acknowledged.subject) in [
        ("李医生", "dr.li"),
        ("nurse", "nurse"),
    ]
    assert not (await anext(watching)).alerts
    assert list((await staff.call(pb.GetVisitRequest(visit_id="a"))).alerts) == both[:1]
    stopping.set()
    with pytest.raises(Unavailable):
        await anext(watching)


async def test_with_no_token_an_acknowledgement_needs_a_name(desk):
    with pytest.raises(InvalidInput, match="who"):
        await DeskServicer(desk).AcknowledgeAlert(pb.AcknowledgeAlertRequest(alert_id="x", staff_name=" "))


async def test_each_new_emergency_of_an_interview_alerts_again(staff):
    interview = await staff.undo(await staff.answer(await staff.start(OPENING), SEIZURE))
    await acknowledge(staff, *await alerts(staff))
    interview = await staff.answer(interview, SEIZURE)
    interview = await staff.answer(interview, "好的")
    (again,) = await alerts(staff)
    await staff.answer(interview, "现在叫不醒了")
    newest, older = await alerts(staff)
    assert older == again and newest.alarms and again.alarms[0] not in newest.alarms


async def test_a_deleted_interview_leaves_its_visit_id_and_sign_until_acknowledged(clinic, staff):
    started = await clinic.client("kiosk").call(StartInterviewRequest(text=EMERGENCY, visit_id="a"))
    await clinic.holder(started.token).delete(started.interview.id)
    (alert,) = await alerts(staff)
    assert (alert.visit_id, alert.interview_gone, await listed(staff)) == ("a", True, [])
    assert alert.alarms == started.interview.alarms
    async with aclosing(staff.stream(WatchEmergenciesRequest())) as stream:
        assert (await anext(stream)).interview.visit_id == "a"
    assert (await acknowledge(staff, alert)).visit_id == ""
    assert await alerts(staff) == []


async def test_an_alert_outlasts_its_interviews_expiry(dialogue, desk):
    brief = replace(dialogue, lifetime_seconds=0.3, issue_token=None)
    await brief.StartInterview(StartInterviewRequest(text=EMERGENCY, visit_id="a"))
    await asyncio.sleep(0.35)
    await desk.store.sweep()
    (alert,) = (await anext(DeskServicer(desk).WatchAlerts(pb.WatchAlertsRequest()))).alerts
    assert (alert.visit_id, alert.interview_gone) == ("a", True)


async def test_a_turn_that_was_not_saved_still_alerts_once(clinic, staff, desk):
    await staff.start(OPENING, visit_id="earlier")
    interview, visits = await staff.start(OPENING, visit_id="a"), Visits(desk.store)
    for _ in range(2):
        assert await visits.raise_alert("east", [CONVULSION], interview_id=interview.id)
    (alert,) = await alerts(staff)
    assert (alert.visit_id, alert.unsaved, await listed(staff)) == ("a", True, ["a", "earlier"])
    await acknowledge(staff, alert)
    assert await visits.raise_alert("east", [CONVULSION], visit_id="a")
    assert [each.interview_id for each in await alerts(staff)] == [interview.id]

    assert await visits.raise_alert("west", [CONVULSION], interview_id=interview.id)
    (foreign,) = await alerts(clinic.client("staff", "west"))
    assert (foreign.visit_id, foreign.interview_id) == ("", "")


async def test_a_broken_store_says_that_staff_were_not_told(tmp_path):
    store = open_store(str(tmp_path / "store"))
    (tmp_path / "store").unlink()
    assert not await Visits(store).raise_alert("east", [CONVULSION], visit_id="a")
    await store.close()
