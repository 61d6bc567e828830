import asyncio
import io
import time
from dataclasses import replace

import pytest
from openpyxl import load_workbook

from tests.desk.support import KEEP_DAYS, acknowledge, alerts, move, review
from tests.support.clinic import EMERGENCY
from tests.support.interviews import OPENING, deny_to_the_end
from wenzhen.desk import outcomes
from wenzhen.desk.servicer import DeskServicer
from wenzhen.desk.upkeep import tally
from wenzhen.v1 import desk_pb2 as pb
from wenzhen.v1.dialogue_pb2 import StartInterviewRequest
from wenzhen.v1.visit_pb2 import VISIT_STATE_BEING_SEEN

FORMULA = '=HYPERLINK("x")\x07'


async def kept(clinic, name="east"):
    return list((await clinic.client("records", name).call(pb.ListKeptVisitsRequest())).visits)


async def test_the_report_counts_what_happened(clinic, staff, monkeypatch):
    right, wrong = [await deny_to_the_end(staff, await staff.start(OPENING)) for _ in range(2)]
    await review(staff, right, edits={"主诉": "改写"}, diagnoses=["自拟", right.conditions[0].name])
    await review(staff, wrong, diagnoses=[FORMULA])
    urgent = await staff.start(EMERGENCY)
    await review(staff, urgent, verdicts={alarm.rule: alarm == urgent.alarms[0] for alarm in urgent.alarms})
    await acknowledge(staff, *await alerts(staff))
    await move(staff, await staff.start(OPENING), VISIT_STATE_BEING_SEEN)
    await staff.start("咳嗽")
    await clinic.client("staff", "west").start(OPENING)

    report = (await staff.call(pb.GetReportRequest())).report
    total = report.total
    assert (total.visits, total.completed, total.diagnosed, total.agreed_first) == (5, 3, 2, 1)
    assert (total.reviewed, total.edited, total.acknowledged) == (3, 1, 1)
    assert (total.alarms, total.alarms_judged, total.alarms_right) == (2, 2, 1)
    assert 0 < total.mean_edited_share < 0.34 and 0 < total.median_acknowledge_seconds < 60
    assert [(each.name, each.count) for each in report.exits] == [(outcomes.CALLED_IN, 1)]
    assert (len(report.days), sum(day.visits for day in report.days), report.minutes[0].count) == (30, 5, 3)
    assert (await staff.call(pb.GetReportRequest(last_day="2020-01-01"))).report.total.visits == 0
    assert (await staff.call(pb.GetReportRequest(department="无此科"))).report.total.visits == 0

    monkeypatch.setattr(outcomes, "GIVEN_UP_SECONDS", 0)
    response = await staff.call(pb.GetReportRequest(spreadsheet=True))
    assert (response.report.total.visits, sum(each.count for each in response.report.exits)) == (5, 2)
    book = load_workbook(io.BytesIO(response.spreadsheet))
    assert dict(book["总览"].values)["完成率"] == 0.6
    cells = {cell.value: cell.data_type for cell in book["诊断"]["A"]}
    assert cells[FORMULA.replace("\x07", " ")] == "s"


async def test_counts_and_kept_visits_outlive_the_interview(dialogue, desk):
    desk = replace(desk, keeping_clinics=())
    servicer, brief = DeskServicer(desk), replace(dialogue, lifetime_seconds=2, issue_token=None)
    await brief.StartInterview(StartInterviewRequest(text=OPENING, simulation={}))  # loads the models
    interview = (await brief.StartInterview(StartInterviewRequest(text=OPENING))).interview
    await servicer.ReviewVisit(pb.ReviewVisitRequest(interview_id=interview.id, diagnoses=[{"name": "肺炎"}]))
    await tally(desk)
    await asyncio.sleep(interview.expire_time.ToMilliseconds() / 1000 - time.time() + 0.05)
    await desk.store.sweep()
    assert await desk.store.get(interview.id) is None
    assert (await servicer.GetReport(pb.GetReportRequest())).report.total.diagnosed == 1
    assert len((await servicer.ListKeptVisits(pb.ListKeptVisitsRequest())).visits) == 1


async def test_only_confirmed_visits_are_kept_and_with_no_ids(clinic, staff, desk):
    west = clinic.client("staff", "west")
    await review(west, await west.start(OPENING), diagnoses=["肺炎"])
    await review(staff, await staff.start(OPENING))
    interview = await staff.start(f"{OPENING}，门诊号mz-77，电话138 0000 0000", visit_id="MZ-77")
    await review(staff, interview, edits={"现病史": "MZ-77咳嗽两天"}, diagnoses=["肺炎"])
    (visit,) = await kept(clinic)
    assert (visit.history, visit.diagnoses[0].name) == ("咳嗽两天", "肺炎") and visit.opening.startswith(
        OPENING
    )
    assert "咳嗽" in [finding.name for finding in visit.findings]
    stored = visit.SerializeToString().lower()
    assert not any(each.encode() in stored for each in ("mz-77", "0000", interview.id, "dr.li"))
    (card,) = await desk.store.scan("kept/east", "", "~", 9)
    assert card.expire_time == pytest.approx(time.time() + (KEEP_DAYS + 0.5) * 86_400, abs=43_300)
    assert await kept(clinic, "west") == []

    await review(staff, interview, 1)
    assert await kept(clinic) == []
    await review(staff, interview, 2, diagnoses=["肺炎"])
    assert await kept(clinic)
    await staff.delete(interview.id)
    assert await kept(clinic) == []


def test_keeping_is_off_by_default(assembly, dialogue):
    assert assembly.desk(dialogue).keep_days_of("east") == 0
