"""A full server refuses at once, and one kind of work never takes another's room."""

import asyncio
import threading
from collections import Counter

import pytest

from tests.support.clinic import open_clinic
from tests.support.interviews import OPENING, deny_to_the_end
from tests.support.servers import Service, paused, until
from wenzhen.client import AsyncClient
from wenzhen.common.limits import MAX_TEXT_CHARACTERS
from wenzhen.common.offloading import offload
from wenzhen.dialogue import safety_net
from wenzhen.errors import Overloaded
from wenzhen.inference import Repository, embedded
from wenzhen.policy import Pack
from wenzhen.policy.evidence import to_tensors
from wenzhen.rpc.lanes import Lanes
from wenzhen.server.grpc_server import MAX_PENDING_CALLS
from wenzhen.v1.dialogue_pb2 import StartInterviewRequest, StartInterviewResponse
from wenzhen.v1.staff_pb2 import ListInterviewsRequest

ROOM = 8


@pytest.fixture(scope="module")
def server(triton):
    settings = {"models": triton.repository, "triton": triton.address, "max_turns_in_flight": ROOM}
    with Service("dialogue", triton_timeout_seconds=600, **settings) as server:
        yield server


def in_flight(server):
    return server.metric("wenzhen_calls_in_flight", lane="dialogue")


async def test_turns_past_the_limit_are_refused_while_the_rest_still_wait(server, triton):
    async with AsyncClient(server.address) as client:
        with paused(triton):
            held = [asyncio.create_task(client.start(OPENING)) for _ in range(ROOM)]
            await until(lambda: in_flight(server) == ROOM)
            with pytest.raises(Overloaded, match=f"limit of {ROOM} dialogue calls"):
                await client.start(OPENING)
            assert not (await client.call(ListInterviewsRequest())).interviews
            assert server.serving()

            held.pop().cancel()  # a caller who gives up frees their place
            await until(lambda: in_flight(server) == ROOM - 1)
        assert len({interview.id for interview in await asyncio.gather(*held)}) == ROOM - 1
    assert in_flight(server) == 0


async def test_a_stampede_gets_only_answers_and_errors_that_say_to_retry(server):
    async with AsyncClient(server.address) as client:
        await client.pack()
        with paused(server):
            # Mostly simulated, since a parent's refused opening is still read for danger signs.
            openings = [StartInterviewRequest(text=OPENING, simulation={})] * 31 + [
                StartInterviewRequest(text=OPENING)
            ]
            calls = [
                asyncio.create_task(client.call(each)) for each in openings * (3 * MAX_PENDING_CALLS // 32)
            ]
            await asyncio.sleep(0.1)
        outcomes = Counter(map(type, await asyncio.gather(*calls, return_exceptions=True)))
        assert outcomes.keys() == {StartInterviewResponse, Overloaded}
        assert (await client.start(OPENING)).HasField("question")


async def test_long_messages_leave_room_for_taps_and_for_other_clients(monkeypatch):
    lanes, busy = Lanes(turns=1), threading.Event()
    lanes.long_messages.limit, lanes.long_messages.share = 3, 2
    blocker = asyncio.create_task(offload(MAX_TEXT_CHARACTERS, busy.wait))  # so that the messages wait
    monkeypatch.setattr(safety_net, "MAX_FULL_READINGS", 0)  # or refusals would wait for that thread too
    async with open_clinic(lanes=lanes) as clinic:
        sender, other = (clinic.client("staff", subject=name) for name in ("sender", "other"))
        try:
            long = [asyncio.create_task(each.start(OPENING * 30)) for each in (sender, sender)]
            await asyncio.sleep(0)
            with pytest.raises(Overloaded, match="this client is at its limit of 2 long_message"):
                await sender.start(OPENING * 30)
            long.append(asyncio.create_task(other.start(OPENING * 30)))
            assert (await deny_to_the_end(other, await other.start(OPENING))).conditions
            assert not any(call.done() for call in long)
        finally:
            busy.set()
        assert all(interview.findings for interview in await asyncio.gather(*long)) and await blocker


class StuckQa:
    async def Rank(self, request):
        await asyncio.Event().wait()

    Ask = Explain = ListUnanswered = Rank


async def test_interviews_go_on_while_qa_is_full():
    async with open_clinic({"QaService": StuckQa()}, lanes=Lanes(turns=1, qa=2)) as clinic:
        staff = clinic.client("staff")
        stuck = [asyncio.create_task(staff.rank("怎么办", ["喝水"])) for _ in range(2)]
        await asyncio.sleep(0)
        with pytest.raises(Overloaded, match="qa calls"):
            await staff.ask("怎么办")
        assert (await deny_to_the_end(staff, await staff.start(OPENING))).conditions
        assert all(call.cancel() for call in stuck)


async def test_a_small_graph_never_waits_behind_a_large_one(monkeypatch):
    repository, inputs, release = Repository.shipped(), to_tensors([{1: 1}]), threading.Event()
    inference, pack = embedded.EmbeddedInference(repository), Pack.load(repository, "dxy")
    await inference.infer(pack.engine, pack.version, inputs)
    monkeypatch.setattr(embedded, "LARGE_GRAPH_BYTES", 0)  # so the generator stands in for a QA graph

    class SlowInputs(dict):
        def keys(self):
            assert release.wait(60)
            return super().keys()

    await inference.infer(pack.generator, pack.version, inputs)
    large = asyncio.create_task(inference.infer(pack.generator, pack.version, SlowInputs(inputs)))
    await asyncio.sleep(0.05)
    assert await inference.infer(pack.engine, pack.version, inputs) and not large.done()
    release.set()
    assert await large
    await inference.close()
