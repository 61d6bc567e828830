import asyncio
import random
import time

import pytest

from tests.desk.support import SEIZURE, listed, move
from tests.support.clinic import EMERGENCY, SOON, TOKENS
from tests.support.interviews import OPENING
from wenzhen.access import Role
from wenzhen.desk.cards import Filed
from wenzhen.errors import Conflict, Forbidden, InvalidInput, NotFound, NotReady
from wenzhen.v1 import desk_pb2 as pb
from wenzhen.v1.dialogue_pb2 import StartInterviewRequest
from wenzhen.v1.visit_pb2 import VISIT_STATE_BEING_SEEN as BEING_SEEN
from wenzhen.v1.visit_pb2 import VISIT_STATE_SEEN as SEEN
from wenzhen.v1.visit_pb2 import VISIT_STATE_WAITING as WAITING


async def test_emergencies_come_first_and_then_the_longest_wait(clinic, staff):
    texts = [OPENING, SOON, OPENING, EMERGENCY, OPENING]
    started = [await staff.start(text, visit_id=visit) for visit, text in zip("abcde", texts, strict=True)]
    await clinic.client("staff", "west").start(EMERGENCY, visit_id="elsewhere")
    await staff.undo(await staff.answer(started[2], SEIZURE))
    assert await listed(staff) == await listed(staff, page_size=2) == list("cdabe")
    assert await listed(staff, start_time=started[1].create_time, end_time=started[3].create_time) == list(
        "cb"
    )


async def test_a_visit_is_found_by_either_end_of_its_id(staff):
    for visit in ("MZ-1024", "mz-1025", "JZ-1024", "门诊 7", "%"):
        await staff.start(OPENING, visit_id=visit)
    expected = {
        "ＭＺ": ["MZ-1024", "mz-1025"],
        " 1024 ": ["MZ-1024", "JZ-1024"],
        "门诊 7": ["门诊 7"],
        "%": ["%"],
        "nobody": [],
    }
    assert {search: await listed(staff, search=search, page_size=1) for search in expected} == expected
    assert (await staff.call(pb.GetVisitRequest(visit_id="mz-1025"))).visit.visit_id == "mz-1025"
    with pytest.raises(NotFound):
        await staff.call(pb.GetVisitRequest(visit_id="MZ-102"))


async def test_states_are_shared_and_reversible(clinic, staff):
    interview, colleague = await staff.start(OPENING, visit_id="a"), clinic.client("staff", subject="dr.wu")
    for _ in range(2):  # the second time is a retry
        await move(staff, interview, BEING_SEEN, expected_state=WAITING)
    with pytest.raises(Conflict):
        await move(colleague, interview, BEING_SEEN, expected_state=WAITING)
    assert (await move(colleague, interview, SEEN)).moved.name == "dr.wu"
    await staff.answer(interview, SEIZURE)
    page = await staff.call(pb.ListVisitsRequest(states=[WAITING, BEING_SEEN]))
    assert (list(page.visits), page.waiting, page.being_seen, page.seen) == ([], 0, 0, 1)
    await move(staff, interview, WAITING)
    assert await listed(colleague, states=[WAITING]) == ["a"]


async def test_a_turn_and_a_move_at_once_both_count(staff):
    interview = await staff.start(OPENING)
    await asyncio.gather(staff.answer(interview, SEIZURE), move(staff, interview, BEING_SEEN))
    found = await staff.call(pb.GetVisitRequest(interview_id=interview.id))
    assert (found.visit.state, found.visit.revision, len(found.alerts)) == (BEING_SEEN, 2, 1)


async def test_any_filters_give_what_a_plain_sort_would(staff, desk):
    chance, model = random.Random(0), []
    for number in range(16):
        urgent = chance.random() < 0.3
        interview = await staff.start(EMERGENCY if urgent else OPENING, visit_id=f"{number % 2}v{number}v")
        filed = await Filed.read(desk.store, interview.id)
        filed.record.state, filed.record.department = chance.randint(1, 3), chance.choice(["呼吸科", "a/b"])
        assert await desk.store.write(filed.changed())
        model.append((not urgent, number, filed.record, interview.create_time))
    for _ in range(25):
        states, first = chance.sample([1, 2, 3], chance.randint(1, 3)), chance.randrange(8)
        department, search = chance.choice(["", "呼吸科", "a/b"]), chance.choice(["", "1"])
        expected = [
            record.visit_id
            for _, number, record, _ in sorted(model)
            if record.state in states
            and department in ("", record.department)
            and number >= first
            and record.visit_id.startswith(search)
        ]
        filters = {
            "states": states,
            "department": department,
            "search": search,
            "start_time": model[first][3],
        }
        assert await listed(staff, page_size=chance.randint(1, 4), **filters) == expected


async def test_a_visit_has_one_interview_unless_staff_ask_for_another(staff):
    racing = await asyncio.gather(*(staff.start(OPENING, visit_id="a") for _ in range(2)))
    again = await staff.start("还有点拉肚子", visit_id="a")
    assert {each.id for each in racing} == {again.id} and again.turns[-1].text == "还有点拉肚子"
    second = (await staff.call(StartInterviewRequest(text=OPENING, visit_id="a", another=True))).interview
    assert await listed(staff) == ["a", "a"]
    assert (await staff.call(pb.GetVisitRequest(visit_id="a"))).interview.id == second.id
    for each in (again, second):
        await staff.delete(each.id)
    assert (await staff.start(OPENING, visit_id="a")).revision == 1


async def test_a_kiosk_rejoins_only_a_visit_that_is_its_own(clinic):
    kiosk = clinic.client("kiosk")
    bound = clinic.holder(TOKENS.issue(Role.KIOSK, "app", "east", time.time() + 60, visit="a"))

    async def start(client, text=OPENING, visit_id="a", **fields):
        return (await client.call(StartInterviewRequest(text=text, visit_id=visit_id, **fields))).interview

    first = await start(kiosk, request_id="secret")
    assert (await start(kiosk, "三岁，咳嗽", request_id="secret")).id == (await start(bound)).id == first.id
    for request_id in ("", "guess"):
        with pytest.raises(NotReady, match="already has an interview"):
            await start(kiosk, request_id=request_id)
    for refused in (start(bound, visit_id="b"), start(kiosk, another=True)):
        with pytest.raises(Forbidden):
            await refused


async def test_another_clinic_finds_nothing(clinic, staff):
    interview, west = await staff.start(OPENING, visit_id="a"), clinic.client("staff", "west")
    assert await listed(west, search="a") == []
    for request in (
        pb.GetVisitRequest(visit_id="a"),
        pb.GetVisitRequest(interview_id=interview.id),
        pb.MoveVisitRequest(interview_id=interview.id, state=SEEN),
        pb.ReviewVisitRequest(interview_id=interview.id),
    ):
        with pytest.raises(NotFound):
            await west.call(request)
    assert (await west.start(OPENING, visit_id="a")).id != interview.id


async def test_bad_requests_are_refused_by_name(staff):
    for request, cause in (
        (pb.ListVisitsRequest(page_size=-1), "page_size"),
        (pb.ListVisitsRequest(page_token="第二页"), "page_token"),
        (pb.ListVisitsRequest(states=[9]), "state"),
        (pb.ListVisitsRequest(search="x" * 129), "search"),
        (pb.GetVisitRequest(), "visit_id"),
        (pb.MoveVisitRequest(interview_id="x"), "state"),
        (pb.ReviewVisitRequest(edits=[{"title": "主诉", "text": "咳" * 4001}]), "section"),
        (pb.ReviewVisitRequest(edits=[{"title": "主诉"}] * 2), "title"),
        (pb.ReviewVisitRequest(diagnoses=[{"name": " "}]), "no name"),
        (pb.AcknowledgeAlertRequest(staff_name="x" * 129), "staff_name"),
        (pb.GetReportRequest(first_day="12/01"), "YYYY-MM-DD"),
        (pb.GetReportRequest(last_day="0001-01-01"), "YYYY-MM-DD"),
        (pb.GetReportRequest(first_day="2020-01-01"), "366"),
    ):
        with pytest.raises(InvalidInput, match=cause):
            await staff.call(request)
