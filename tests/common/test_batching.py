import asyncio
import random

import pytest

from wenzhen.common.batching import Batcher


class Doubler:
    def __init__(self):
        self.batches = []

    async def __call__(self, items):
        self.batches.append(list(items))
        await asyncio.sleep(0)
        if "stuck" in items:
            await asyncio.Event().wait()
        return [2 * item for item in items]


async def test_a_lone_caller_never_waits(monkeypatch):
    monkeypatch.setattr("wenzhen.common.batching.LINGER_SECONDS", 3600)
    batcher = Batcher(run := Doubler(), limit=8)
    assert [await batcher.submit(item) for item in range(3)] == [0, 2, 4]
    assert run.batches == [[0], [1], [2]]


async def test_a_crowd_shares_batches_up_to_the_limit_and_the_wait_ends_with_it(monkeypatch):
    batcher = Batcher(run := Doubler(), limit=8)
    assert await asyncio.gather(*map(batcher.submit, range(20))) == list(range(0, 40, 2))
    assert list(map(len, run.batches)) == [1, 8, 8, 3]
    await batcher.submit(0)
    monkeypatch.setattr("wenzhen.common.batching.LINGER_SECONDS", 3600)
    assert await batcher.submit(1) == 2


async def test_a_stuck_or_failed_batch_touches_only_its_own_callers():
    batcher = Batcher(Doubler(), limit=2)
    stuck, *others = (asyncio.create_task(batcher.submit(item)) for item in ("stuck", None, 1, 2, 3))
    outcomes = await asyncio.gather(*others, return_exceptions=True)
    assert [type(outcome) for outcome in outcomes[:2]] == [TypeError, TypeError]
    assert outcomes[2:] == [4, 6] and stuck.cancel()


@pytest.mark.parametrize("seed", range(5))
async def test_whoever_leaves_the_rest_get_their_own_results_and_nothing_runs_twice(seed):
    chance, batcher, calls = random.Random(seed), Batcher(run := Doubler(), limit=5), []
    for item in range(200):
        calls.append(asyncio.create_task(batcher.submit(item)))
        await asyncio.sleep(chance.choice([0, 0, 0, 0.002]))
        if chance.random() < 0.3:
            chance.choice(calls[-4:]).cancel()
    await asyncio.wait(calls)
    results = {item: call.result() for item, call in enumerate(calls) if not call.cancelled()}
    ran = [item for batch in run.batches for item in batch]
    assert len(results) > 100 and all(result == 2 * item for item, result in results.items())
    assert len(ran) == len(set(ran))


def test_it_outlives_a_loop_that_ended_with_a_batch_open():
    batcher = Batcher(Doubler(), limit=8)

    async def abandon():
        calls = [asyncio.create_task(batcher.submit(item)) for item in ("stuck", 1)]
        await asyncio.wait(calls, timeout=0)

    asyncio.run(abandon())
    assert asyncio.run(batcher.submit(2)) == 4
