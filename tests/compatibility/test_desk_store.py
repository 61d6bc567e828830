"""Stores that release 0.1.0 wrote, on the desk. `04f2cfc/desk/write.py` says what is in them."""

import base64
import json
import shutil
from contextlib import aclosing
from pathlib import Path

import pytest

from tests.desk.conftest import assembly, clinic, desk, dialogue, staff, stopping  # noqa: F401
from tests.desk.support import acknowledge, alerts, listed, notes, review
from tests.support.stores import raw_redis, redis_server, store  # noqa: F401
from wenzhen.desk.upkeep import migrate
from wenzhen.v1.staff_pb2 import ListInterviewsRequest, WatchEmergenciesRequest

# ruff: noqa: F811
WRITTEN = Path(__file__).parent / "04f2cfc" / "desk"
VALKEY = json.loads((WRITTEN / "valkey.json").read_text())


@pytest.fixture(params=["sqlite", "valkey"])
def url(request, tmp_path):
    if request.param == "sqlite":
        return str(shutil.copy(WRITTEN / "interviews.sqlite", tmp_path))
    raw = request.getfixturevalue("raw_redis")
    for key, value in VALKEY.items():
        if isinstance(value, str):
            raw.set(key, base64.b64decode(value))
        else:
            raw.zadd(key, value)
    return request.getfixturevalue("redis_server").url


async def test_its_interviews_join_the_queue_with_their_alerts_and_notes(clinic, staff, desk):
    before = await staff.call(ListInterviewsRequest())
    await migrate(desk)
    assert await staff.call(ListInterviewsRequest()) == before and len(before.interviews) == 3
    assert await listed(staff) == ["undone", "finished", "open"]
    assert await listed(clinic.client("staff", "west"), search="else") == ["elsewhere"]
    assert [each.visit.visit_id for each in (await notes(staff))[0]] == ["finished"]
    (alert,) = await alerts(staff)
    await acknowledge(staff, alert)
    await migrate(desk)
    assert (alert.visit_id, await alerts(staff)) == ("undone", [])
    assert (await staff.start("还吐了一次", visit_id="open")).revision == 2


async def test_a_watcher_that_had_an_emergency_does_not_get_it_again(staff, desk):
    await migrate(desk)
    (token,) = VALKEY["wenzhen:emergencies:east"].values()  # written after the SQLite file
    for resume_token, expected in (("", "undone"), (str(int(token)), "")):
        async with aclosing(staff.stream(WatchEmergenciesRequest(resume_token=resume_token))) as stream:
            assert (await anext(stream)).interview.visit_id == expected


async def test_an_interview_can_be_reviewed_before_the_migration_reaches_it(staff):
    oldest = (await staff.call(ListInterviewsRequest())).interviews[-1]
    assert (await review(staff, oldest, diagnoses=["肺炎"])).review.revision == 1
    assert await listed(staff) == ["finished"]
