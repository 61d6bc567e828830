"""The desk as the dialogue, the settings and the commands reach it."""

import json
from dataclasses import replace

import pytest
from openpyxl import load_workbook

from deploy.local import Server, free_port
from tests.desk.support import SEIZURE, alerts, listed, notes
from tests.support.commands import WENZHEN, wenzhen
from tests.support.interviews import OPENING
from tests.support.receiver import Receiver
from tests.support.servers import Service, eventually, write_key
from wenzhen.client import Client
from wenzhen.desk.servicer import DeskServicer
from wenzhen.errors import Forbidden
from wenzhen.v1 import desk_pb2 as pb
from wenzhen.v1.common_pb2 import URGENCY_EMERGENCY
from wenzhen.v1.visit_pb2 import VISIT_STATE_WAITING


async def test_a_visit_follows_its_interview_from_registration_to_an_emergency(staff):
    interview = await staff.answer(await staff.start(visit_id="a", age_days=1500), "耳朵疼两天了")
    assert await listed(staff, department="耳鼻喉科") == ["a"]
    assert (await notes(staff))[0] == []
    await staff.answer(interview, "没有")
    await staff.answer(interview, SEIZURE)  # on a stale revision
    assert [alert.visit_id for alert in await alerts(staff)] == ["a"]
    assert (await listed(staff, department="耳鼻喉科"), await listed(staff, department="急诊")) == ([], ["a"])
    (event,), _ = await notes(staff)
    assert event.visit.urgency == URGENCY_EMERGENCY and "抽搐" in event.note.text


async def test_each_role_makes_only_its_own_calls(clinic):
    reads = {"GetVisit", "WatchNotes", "GetReport"}
    methods = pb.DESCRIPTOR.services_by_name["DeskService"].methods
    allowed = {
        "records": reads | {"ListKeptVisits"},
        "staff": {each.name for each in methods} - {"ListKeptVisits"},
    }
    for role in ("kiosk", "tester", "records", "staff"):
        client = clinic.client(role)
        for method in (each for each in methods if each.name not in allowed.get(role, ())):
            request = getattr(pb, method.input_type.name)()
            with pytest.raises(Forbidden):
                await (anext(client.stream(request)) if method.server_streaming else client.call(request))


async def test_the_desk_keeps_the_clinics_time_zone(assembly, dialogue):
    servicer = DeskServicer(assembly.desk(replace(dialogue, time_zone="Asia/Urumqi")))
    assert (await anext(servicer.WatchAlerts(pb.WatchAlertsRequest()))).time_zone == "Asia/Urumqi"


def test_a_note_that_was_refused_is_posted_after_a_crash(tmp_path):
    with Receiver(*[500] * 1000) as receiver:
        hook = {"webhook_url": receiver.url, "webhook_key_file": write_key(tmp_path)}
        with Service("dialogue", store=tmp_path / "store.sqlite", **hook) as service:
            with Client(service.address) as client:
                client.finish(client.start(OPENING, visit_id="a"))
            eventually(lambda: not service.serving("webhook"))
            assert service.serving()
            service.kill()
            receiver.script.clear()
            service.start()
            assert eventually(lambda: receiver.taken)[0]["visit"]["visitId"] == "a"


def test_the_demo_fills_the_queue_the_report_and_the_export_and_leaves_nothing(tmp_path):
    port, temporary, real = free_port(), tmp_path / "tmp", tmp_path / "real.sqlite"
    temporary.mkdir()
    command = [*WENZHEN, "demo", "--waiting=5", "--days=2", f"--port={port}", "--http-port=0"]
    with Server(
        "wenzhen demo", command, [port], env={"TMPDIR": str(temporary), "WENZHEN_STORE": str(real)}
    ) as demo:
        with Client(demo.address) as client:
            page = client.call(pb.ListVisitsRequest(states=[VISIT_STATE_WAITING]))
        assert (page.waiting, page.visits[0].urgency) == (5, URGENCY_EMERGENCY) and page.seen
        assert all(visit.complaint and visit.patient for visit in page.visits)
        for name, file in (("report", "report.xlsx"), ("export-visits", "visits.jsonl")):
            done = wenzhen(name, "--server", demo.address, "--out", tmp_path / file)
            assert done.returncode == 0, done.stderr
        assert demo.stop() == 0
    assert not real.exists() and not list(temporary.glob("wenzhen-demo-*"))

    book = load_workbook(tmp_path / "report.xlsx")
    assert all(sheet.max_row > 1 for sheet in book) and all(value for _, value in book["总览"].values)
    rows = [json.loads(line) for line in (tmp_path / "visits.jsonl").read_text("utf-8").splitlines()]
    assert len(rows) > page.seen and all(row["主诉"] and row["诊断"] and row["年龄"] for row in rows)
