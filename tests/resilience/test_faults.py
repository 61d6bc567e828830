"""Interviews go on while a replica, Triton and the store are killed and restarted."""

import asyncio
import itertools
from collections import Counter
from contextlib import aclosing, suppress

import pytest

from tests.resilience.cluster import CALLERS, assert_same_course, interview_all, interview_one, patients_of
from tests.support.clinic import EMERGENCY
from tests.support.servers import Service
from wenzhen.errors import Unavailable
from wenzhen.v1.common_pb2 import URGENCY_EMERGENCY, URGENCY_ROUTINE
from wenzhen.v1.staff_pb2 import ListInterviewsRequest, WatchEmergenciesRequest

PAUSE_SECONDS, PATIENCE_SECONDS = 0.2, 600


class Waiting:
    """A waiting room whose parents send the same request again until it is acknowledged."""

    def __init__(self, client, patients, label):
        self.client, self.patients, self.label = client, patients, label
        self.turns, self.refusals, self.told = 0, Counter(), []

    async def call(self, request):
        async with asyncio.timeout(PATIENCE_SECONDS):
            while True:
                try:
                    interview = (await self.client.call(request)).interview
                    if not interview.unsaved:
                        self.turns += 1
                        return interview
                except Unavailable as error:
                    self.refusals[str(error).partition(" at ")[0]] += 1
                await asyncio.sleep(PAUSE_SECONDS)

    async def visit(self, number):
        opening = self.patients.opening(number)
        opening.ClearField("simulation")
        opening.visit_id = f"{self.label}-{number}"
        if number % 10 == 5:
            opening.text = EMERGENCY
        return await interview_one(self.call, self.patients, number, opening)

    async def keep_watch(self):
        token = ""
        while True:
            with suppress(Unavailable):
                async with aclosing(
                    self.client.stream(WatchEmergenciesRequest(resume_token=token))
                ) as stream:
                    async for event in stream:
                        token = event.resume_token
                        if event.interview.visit_id.startswith(self.label):
                            self.told.append(event.interview.id)
            await asyncio.sleep(PAUSE_SECONDS)

    async def listed(self):
        request, ids = ListInterviewsRequest(page_size=200), []
        while True:
            page = await self.client.call(request)
            ids += [each.id for each in page.interviews if each.visit_id.startswith(self.label)]
            if not page.next_page_token:
                return ids
            request.page_token = page.next_page_token


async def reach(condition):
    async with asyncio.timeout(PATIENCE_SECONDS):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.005)


async def strike(room, victim, after_turns):
    """Kill a server while calls are in flight, and start it again."""
    await reach(lambda: room.turns >= after_turns)
    victim.kill()
    refused = room.refusals.total()
    if not isinstance(victim, Service):  # one replica hides the other's absence
        await reach(lambda: room.refusals.total() > refused + CALLERS)
    victim.start()  # the parents wait too, or they might all be done before the next fault


def read(turn):
    return turn.findings, turn.signs, turn.measurements, turn.question.id, turn.result


async def sabotage(room, victims, turns):
    for number, victim in enumerate(victims, 1):
        await strike(room, victim, number * turns // (len(victims) + 2))


@pytest.mark.parametrize(("count", "rounds"), [(48, 1), pytest.param(1000, 4, marks=pytest.mark.slow)])
async def test_no_turn_is_lost_or_doubled_and_every_result_is_the_undisturbed_one(cluster, count, rounds):
    async with cluster.client() as client:
        patients = await patients_of(client)
        calm, stormy = (Waiting(client, patients, f"{name}-{count}") for name in ("calm", "stormy"))
        expected = await interview_all(calm.visit, range(count))

        replicas = itertools.cycle(cluster.replicas)
        victims = [each for _ in range(rounds) for each in (next(replicas), cluster.triton, cluster.store)]
        async with asyncio.TaskGroup() as group:
            watch = group.create_task(stormy.keep_watch())
            group.create_task(sabotage(stormy, victims, calm.turns))
            seen = await interview_all(stormy.visit, range(count))
            emergencies = [
                each[-1].id for each in seen.values() if each[-1].peak_urgency == URGENCY_EMERGENCY
            ]
            await reach(lambda: set(stormy.told) >= set(emergencies))
            watch.cancel()

        print(f"{stormy.turns} turns, {len(victims)} kills, retries: {dict(stormy.refusals)}")
        assert stormy.refusals["Triton"] and stormy.refusals["the store"]
        assert sorted(stormy.told) == sorted(emergencies) and len(emergencies) >= count // 10
        assert sorted(await stormy.listed()) == sorted(replies[0].id for replies in seen.values())
        for number, replies in seen.items():
            stored = await client.get(replies[0].id)
            assert list(stored.turns) == [reply.turns[-1] for reply in replies]
            opening, undisturbed = stored.turns[0], expected[number][-1]
            if opening.triage.urgency > URGENCY_ROUTINE and read(opening) != read(undisturbed.turns[0]):
                # A danger sign does not wait for Triton, so the word lists alone read this opening.
                assert stored.peak_urgency >= undisturbed.turns[0].triage.urgency
            else:
                assert_same_course(stored, undisturbed)
