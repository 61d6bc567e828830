"""Two dialogue replicas on one Triton and one store, and the patients who visit them."""

import asyncio
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

import pytest

from deploy.local import StoreServer, TritonServer
from tests.support.servers import Service, triton_on_interview_models
from wenzhen.client import AsyncClient
from wenzhen.load.patients import Patients

CALLERS = 16


@dataclass
class Cluster:
    triton: TritonServer
    store: StoreServer
    replicas: list[Service]

    def client(self):
        """Takes the replicas in turn, as a client of a headless Service does."""
        return AsyncClient("ipv4:" + ",".join(replica.address for replica in self.replicas))


@contextmanager
def open_cluster(folder, pack="paediatrics", **settings):
    with ExitStack() as stack:
        triton = stack.enter_context(triton_on_interview_models(folder, pack))
        store = stack.enter_context(StoreServer())
        settings |= {"models": triton.repository, "triton": triton.address, "store": store.url}
        yield Cluster(triton, store, [stack.enter_context(Service("dialogue", **settings)) for _ in range(2)])


async def patients_of(client, pack=""):
    found = await client.pack(pack)
    return Patients(found.name, list(found.symptoms))


async def interview_one(call, patients, number, opening=None):
    """Every reply of one patient's interview. `call` sends a request and gives the interview."""
    replies = [await call(opening or patients.opening(number))]
    while replies[-1].HasField("question"):
        replies.append(await call(patients.answer(number, replies[-1])))
    return replies


async def interview_all(visit, numbers, callers=CALLERS):
    """`visit(number)` for each number, several at a time."""
    waiting, results = iter(numbers), {}

    async def caller():
        for number in waiting:
            results[number] = await visit(number)

    async with asyncio.TaskGroup() as group:
        for _ in range(callers):
            group.create_task(caller())
    return results


def assert_same_course(interview, expected):
    """Batches of different sizes round differently, so probabilities need only be close."""

    def course(each):
        return [(turn.option, turn.question.symptom, turn.triage.urgency) for turn in each.turns], each.result

    assert course(interview) == course(expected), (course(interview), course(expected))
    assert {each.name: each.probability for each in interview.conditions} == pytest.approx(
        {each.name: each.probability for each in expected.conditions}, abs=1e-4
    )
