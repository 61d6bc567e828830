"""An emergency gets its advice in every state that makes a turn fail, and staff hear of it if they can."""

import asyncio
import random
import sqlite3
import time
from contextlib import ExitStack, closing
from dataclasses import replace

import pytest
import redis

from deploy.local import StoreServer, free_port
from tests.support.clinic import EMERGENCY, SOON, TOKENS, Clinic
from tests.support.damage import DAMAGE, copy_of_models
from tests.support.interviews import OPENING, deny_until
from wenzhen.access import Role
from wenzhen.assembly import Assembly, Parts
from wenzhen.common import limits
from wenzhen.desk import alerts
from wenzhen.desk.servicer import DeskServicer
from wenzhen.dialogue import safety_net
from wenzhen.dialogue.turn import Interviewer
from wenzhen.errors import WenzhenError
from wenzhen.findings import Status
from wenzhen.rpc.lanes import Lanes
from wenzhen.rpc.pipeline import Pipeline
from wenzhen.store import open_store, sqlite_file
from wenzhen.v1.common_pb2 import STATUS_ABSENT, URGENCY_EMERGENCY
from wenzhen.v1.desk_pb2 import AcknowledgeAlertRequest
from wenzhen.v1.dialogue_pb2 import AnswerInterviewRequest, StartInterviewRequest
from wenzhen.v1.interview_pb2 import QUESTION_KIND_SCREENING

SAVED = None


class Visit:
    """A family in the middle of an interview. A fault changes the server, or what is sent to it."""

    def __init__(self, assembly, folder, monkeypatch, resources):
        self.assembly, self.folder, self.monkeypatch = assembly, folder, monkeypatch
        self.resources, self.lanes = resources, Lanes()
        self.fields, self.padding = {}, ""

    async def open(self, url, opening=OPENING):
        self.store = open_store(url)
        self.serve(self.assembly)
        kiosk = self.clinic.client("kiosk")
        started = await kiosk.call(StartInterviewRequest(text=opening, visit_id="门诊-1"))
        self.interview, self.token = started.interview, started.token
        self.kiosk_token = TOKENS.issue(Role.KIOSK, "door", "east", time.time() + 60)

    def serve(self, assembly):
        dialogue = assembly.dialogue(self.store, None, TOKENS.issue_for_parent)
        servicers = {"DialogueService": dialogue, "DeskService": DeskServicer(assembly.desk(dialogue))}
        servicers["QaService"] = assembly.qa()
        self.clinic = Clinic(Pipeline(servicers, tokens=TOKENS, lanes=self.lanes))

    async def answer(self, text="", **fields):
        fields = {"interview_id": self.interview.id, "revision": self.interview.revision} | fields
        fields |= {"text": self.padding + text} if text else {}
        request = AnswerInterviewRequest(**fields | self.fields)
        return (await self.clinic.holder(self.token).call(request)).interview

    async def start(self, text):
        request = StartInterviewRequest(text=self.padding + text, visit_id="门诊-2")
        return (await self.clinic.holder(self.kiosk_token).call(request)).interview

    async def alerts(self):
        return await alerts.unacknowledged(self.store, "east", 100)

    def count(self, name):
        return self.clinic.pipeline.metrics.registry.get_sample_value(f"wenzhen_{name}_emergencies_total")

    async def stale_revision(self):
        await self.answer(option=STATUS_ABSENT)

    async def reused_request_id(self):
        self.fields["request_id"] = "1"
        self.interview = await self.answer("没有")

    async def full_interview(self):
        self.monkeypatch.setattr(limits, "MAX_TURNS", 1)

    async def too_long(self):
        self.padding = "咳嗽，" * 1334

    async def overlong_request_id(self):
        self.fields["request_id"] = "1" * 200

    async def deleted_interview(self):
        await self.clinic.holder(self.token).delete(self.interview.id)

    async def damaged_interview(self):
        await self.store.replace(
            replace(await self.store.get(self.interview.id), revision=2, content=b"\xff")
        )

    async def anothers_interview(self):
        self.fields["interview_id"] = (await self.clinic.client("staff").start(OPENING)).id

    async def expired_token(self, days=1):
        expiry = time.time() - days * 24 * 3600
        self.token = TOKENS.issue_for_parent(self.interview.id, "east", expiry)
        self.kiosk_token = TOKENS.issue(Role.KIOSK, "door", "east", expiry)

    async def long_expired_token(self):
        await self.expired_token(days=8)

    async def no_token(self):
        self.token = self.kiosk_token = ""

    async def altered_token(self):
        self.token = self.kiosk_token = self.token[:-6] + "abcdeA"

    async def rate_limit(self):
        self.token = self.kiosk_token = TOKENS.issue(Role.STAFF, "nurse", "east", time.time() + 60, 1e-6)
        await self.clinic.holder(self.token).get(self.interview.id)

    async def overload(self):
        self.lanes.of(self.clinic.pipeline.routes[StartInterviewRequest]).limit = 0

    async def overloaded_safety_net(self):
        await self.overload()
        self.monkeypatch.setattr(safety_net, "MAX_FULL_READINGS", 0)
        self.padding = "咳嗽，" * 100

    async def bug_in_the_turn(self):
        self.monkeypatch.setattr(Interviewer, "plan", lambda *_: 1 / 0)

    async def locked_store(self):
        self.monkeypatch.setattr(sqlite_file, "BUSY_SECONDS", 0.01)
        other = self.resources.enter_context(closing(sqlite3.connect(self.folder / "store")))
        other.execute("BEGIN IMMEDIATE")

    async def removed_store(self):
        (self.folder / "store").unlink()

    async def damaged_store(self):
        await self.store.close()
        with (self.folder / "store").open("r+b") as file:
            file.seek(4096)
            file.write(bytes((self.folder / "store").stat().st_size - 4096))
        self.store = open_store(str(self.folder / "store"))
        self.serve(self.assembly)

    async def overwritten_store(self):
        for path in (self.folder / "store", self.folder / "store-wal"):
            with path.open("r+b") as file:
                file.write(random.Random(0).randbytes(path.stat().st_size))
        with pytest.raises(WenzhenError):
            await self.store.ping()

    async def full_store(self):
        await self.store.close()
        server = self.resources.enter_context(StoreServer())
        await self.open(server.url)
        with redis.Redis.from_url(server.url) as admin:
            admin.config_set("maxmemory", 1)

    async def unreachable_store(self):
        await self.store.close()
        self.store = open_store(f"redis://127.0.0.1:{free_port()}")
        self.serve(self.assembly)


# The status with which the turn goes unsaved, whether staff are told, and whether openings fail too.
FAULTS = {
    "stale_revision": (SAVED, True, False),
    "reused_request_id": (SAVED, True, False),
    "full_interview": (SAVED, True, False),
    "too_long": ("INVALID_ARGUMENT", True, True),
    "overlong_request_id": ("INVALID_ARGUMENT", True, False),
    "deleted_interview": ("NOT_FOUND", True, False),
    "damaged_interview": ("INTERNAL", True, False),
    "anothers_interview": ("PERMISSION_DENIED", True, False),
    "expired_token": ("UNAUTHENTICATED", True, True),
    "long_expired_token": ("UNAUTHENTICATED", False, True),
    "no_token": ("UNAUTHENTICATED", False, True),
    "altered_token": ("UNAUTHENTICATED", False, True),
    "rate_limit": ("RESOURCE_EXHAUSTED", True, True),
    "overload": ("RESOURCE_EXHAUSTED", True, True),
    "overloaded_safety_net": ("RESOURCE_EXHAUSTED", True, True),
    "bug_in_the_turn": ("INTERNAL", True, True),
    "locked_store": ("UNAVAILABLE", False, True),
    "removed_store": ("UNAVAILABLE", False, True),
    "damaged_store": ("UNAVAILABLE", False, True),
    "overwritten_store": ("UNAVAILABLE", False, True),
    "full_store": ("UNAVAILABLE", True, True),  # Valkey lets a script go on that begins by erasing
    "unreachable_store": ("UNAVAILABLE", False, True),
}


@pytest.fixture(scope="module")
def assembly():
    assembly = Assembly(Parts())
    yield assembly
    asyncio.run(assembly.close())


@pytest.fixture
async def visit(assembly, tmp_path, monkeypatch):
    with ExitStack() as resources:
        visit = Visit(assembly, tmp_path, monkeypatch, resources)
        await visit.open(str(tmp_path / "store"))
        yield visit
        await visit.store.close()


def assert_advised(reply, status, alerted):
    assert reply.triage.urgency == reply.peak_urgency == URGENCY_EMERGENCY
    assert reply.triage.advice in reply.reply and "120" in reply.reply and reply.HasField("result")
    assert (reply.unsaved, reply.unsaved_status) == (bool(status), status or "")
    assert reply.staff_alerted == bool(status and alerted)
    assert ("未能送到医生处" in reply.reply) == (not alerted)


@pytest.mark.parametrize("fault", FAULTS)
async def test_an_emergency_is_answered_and_staff_are_told_if_they_can_be(visit, fault, rescued_faults):
    status, alerted, fails_openings = FAULTS[fault]
    await getattr(visit, fault)()
    with pytest.raises(WenzhenError) as refusal:
        await visit.answer("还有点流鼻涕")
    assert "就医" not in str(refusal.value) and status in (SAVED, refusal.value.status)

    replies = [await visit.answer(EMERGENCY), *([await visit.start(EMERGENCY)] if fails_openings else [])]
    for reply in replies:
        assert_advised(reply, status, alerted)
    assert len(rescued_faults) == (len(replies) if status == "INTERNAL" else 0)
    rescued_faults.clear()
    assert visit.count("unsaved") == (len(replies) if status else 0)
    assert visit.count("unalerted") == (0 if alerted else len(replies))
    if alerted or status != "UNAVAILABLE":
        expected = ["" if fault == "deleted_interview" else "门诊-1", "门诊-2"][: len(replies) * alerted]
        assert sorted(alert.visit_id for alert in await visit.alerts()) == expected


@pytest.mark.parametrize("damage", DAMAGE)
async def test_an_emergency_is_saved_whatever_is_wrong_with_the_models(visit, damage):
    models = copy_of_models(visit.folder / "models")
    damaged = Assembly(Parts(models=models.root))
    damaged.concepts = visit.assembly.concepts
    visit.serve(damaged)
    DAMAGE[damage](models)
    for reply in (await visit.answer(EMERGENCY), await visit.start(EMERGENCY)):
        assert_advised(reply, SAVED, alerted=True)
    assert len(await visit.alerts()) == 2
    await damaged.close()


@pytest.mark.parametrize(
    ("fault", "status"),
    [
        ("stale_revision", "ABORTED"),
        ("expired_token", "UNAUTHENTICATED"),
        ("overload", "RESOURCE_EXHAUSTED"),
        ("locked_store", "UNAVAILABLE"),
    ],
)
async def test_a_tap_on_a_danger_sign_is_an_emergency_too(visit, fault, status):
    parent = visit.clinic.holder(visit.token)
    visit.interview = await deny_until(parent, visit.interview, QUESTION_KIND_SCREENING)
    await getattr(visit, fault)()
    parent = visit.clinic.holder(visit.token)
    assert_advised(await parent.answer(visit.interview, Status.PRESENT), status, status != "UNAVAILABLE")


@pytest.mark.parametrize(
    ("fault", "status"), [("overload", "RESOURCE_EXHAUSTED"), ("expired_token", "UNAUTHENTICATED")]
)
async def test_a_refused_message_is_judged_with_what_its_interview_knows(visit, fault, status):
    await visit.store.close()
    await visit.open("memory", "宝宝出生20天，有点吐奶")
    await getattr(visit, fault)()
    assert_advised(await visit.answer("刚量了体温38.6度"), status, alerted=True)


async def test_an_error_says_when_the_child_needs_a_doctor_soon(visit):
    await visit.expired_token()
    with pytest.raises(WenzhenError, match=r"expired.*尽快"):
        await visit.answer(SOON)
    assert not await visit.alerts()


async def test_a_refused_question_gets_advice_too(visit):
    await visit.expired_token()
    with pytest.raises(WenzhenError, match=r"expired.*120"):
        await visit.clinic.holder(visit.token).ask("孩子抽搐了怎么办")


async def test_a_resend_raises_no_second_alert_even_once_the_first_is_acknowledged(visit):
    await visit.expired_token()
    for number in range(3):
        assert (await visit.answer(EMERGENCY, request_id=str(number))).staff_alerted
    (alert,) = await visit.alerts()
    await visit.clinic.client("staff").call(AcknowledgeAlertRequest(alert_id=alert.id))
    assert (await visit.answer(EMERGENCY, request_id="3", revision=0, aside=True)).staff_alerted
    assert not await visit.alerts()

    assert (await visit.answer("又抽搐了，还是叫不醒")).staff_alerted
    assert len(await visit.alerts()) == 1


async def test_one_client_cannot_flood_the_desk(visit, monkeypatch):
    monkeypatch.setattr(safety_net, "CALLS_PER_SECOND", 1e-6)
    await visit.expired_token()
    replies = [await visit.answer(text) for text in ("孩子抽搐了", "孩子叫不醒")]
    assert [reply.staff_alerted for reply in replies] == [True, False]
    assert len(await visit.alerts()) == 1


async def test_an_unsaved_reply_shows_nothing_of_the_stored_interview(visit):
    await visit.expired_token()
    reply = await visit.answer("孩子抽搐了")
    assert OPENING.encode() not in reply.SerializeToString() and not reply.findings and not reply.visit_id
