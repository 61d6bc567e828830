import re
from contextlib import aclosing

import pytest

from tests.support.clinic import EMERGENCY
from tests.support.commands import ROOT
from tests.support.interviews import OPENING
from wenzhen.errors import Forbidden, NotFound, WenzhenError
from wenzhen.findings import Status
from wenzhen.v1.dialogue_pb2 import Simulation, StartInterviewRequest
from wenzhen.v1.qa_pb2 import AskRequest
from wenzhen.v1.staff_pb2 import ListInterviewsRequest

ROLES = ("parent", "kiosk", "staff", "tester", "records")


def documented_roles():
    """The table of docs/security.md, as the roles that may call each RPC."""
    rows = re.findall(r"^\| (`[A-Z].*?) \|(.*)\|$", (ROOT / "docs/security.md").read_text("utf-8"), re.M)
    return {
        rpc: {role for role, cell in zip(ROLES, cells.split("|"), strict=True) if cell.strip()}
        for rpcs, cells in rows
        for rpc in re.findall(r"`(\w+)`", rpcs)
    }


async def status_of(client, route):
    try:
        if route.streaming:
            async with aclosing(client.stream(route.request_type())) as responses:
                await anext(responses)
        else:
            await client.call(route.request_type())
    except WenzhenError as error:
        return error.status
    return "OK"


async def admit(clinic, text=OPENING, **fields):
    """An interview started at the kiosk, and its parent's client."""
    started = await clinic.client("kiosk").call(StartInterviewRequest(text=text, **fields))
    return started.interview, clinic.holder(started.token)


def ways_in(client, interview):
    yield from (call(interview.id) for call in (client.get, client.explain, client.delete))
    yield client.answer(interview, Status.UNSURE)


async def test_every_rpc_needs_a_token_and_admits_the_roles_that_the_docs_name(clinic):
    clients = {"parent": (await admit(clinic))[1]} | {role: clinic.client(role) for role in ROLES[1:]}
    admitted = {}
    for route in clinic.pipeline.routes.values():
        assert await status_of(clinic.holder(None), route) == "UNAUTHENTICATED"
        statuses = {role: await status_of(client, route) for role, client in clients.items()}
        assert "INTERNAL" not in statuses.values()
        admitted[route.method] = {role for role, status in statuses.items() if status != "PERMISSION_DENIED"}
    assert admitted == documented_roles()


async def test_a_parents_token_opens_one_interview(clinic):
    (own, parent), (other, _) = await admit(clinic), await admit(clinic)
    for call in ways_in(parent, other):
        with pytest.raises(Forbidden):
            await call
    assert (await parent.answer(own, Status.UNSURE)).revision == 2
    assert await clinic.client("staff").get(other.id) == other


@pytest.mark.parametrize(("role", "name"), [("staff", "west"), ("tester", "east")])
async def test_outsiders_cannot_tell_that_an_interview_exists(clinic, role, name):
    (interview, parent), outsider = await admit(clinic, EMERGENCY), clinic.client(role, name)
    with pytest.raises(NotFound) as unknown:
        await outsider.get("0" * 32)
    for call in (*ways_in(outsider, interview), outsider.handoff(interview.id)):
        with pytest.raises(NotFound, match=re.escape(str(unknown.value))):
            await call
    assert await parent.get(interview.id) == interview


async def test_a_reused_request_id_opens_no_one_elses_interview(clinic):
    request = StartInterviewRequest(text=OPENING, request_id="1")
    kiosks = [clinic.client("kiosk", *who) for who in (("east", "a"), ("east", "b"), ("west", "a"))] * 2
    ids = [(await kiosk.call(request)).interview.id for kiosk in kiosks]
    assert ids[:3] == ids[3:] and len(set(ids)) == 3
    assert all(re.fullmatch(r"[0-9a-f]{32}", each) for each in ids)


async def test_only_a_tester_can_hide_an_interview_from_staff(clinic):
    with pytest.raises(Forbidden, match="only a tester"):
        await admit(clinic, EMERGENCY, simulation=Simulation())
    await clinic.client("tester").start(EMERGENCY)
    assert not (await clinic.client("staff").call(ListInterviewsRequest())).interviews


async def test_a_parent_cannot_lower_the_bar_for_an_answer(clinic):
    _, parent = await admit(clinic)
    with pytest.raises(Forbidden, match="how it is answered"):
        await parent.call(AskRequest(question="能洗澡吗", min_confidence=0))
