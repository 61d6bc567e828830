"""Every store keeps the same promises."""

import asyncio
import math
import random
import time

import pytest

from tests.support.entries import new_entry, next_revision
from wenzhen.errors import Conflict
from wenzhen.findings import Urgency
from wenzhen.store import LAST, NEXT, Card

ROUTINE, SOON, EMERGENCY = Urgency


async def listed(store, clinic="east", size=100):
    entries, after = [], ""
    while page := await store.page(clinic, after, size):
        assert len(page) <= size
        entries, after = entries + page, page[-1].place
    return entries


def card(key, version=0, seconds=600, **places):
    return Card(key, version, time.time() + seconds, b"\n\x00\xff" + key.encode(), places)


async def keys(store, index="list", after="", before=LAST, limit=100):
    return [each.key for each in await store.scan(index, after, before, limit)]


@pytest.mark.parametrize("clinic", ["", "东院区", "east/tests", 'a "b": c'])
async def test_an_entry_comes_back_exactly(store, clinic):
    entry = new_entry(EMERGENCY, clinic, department="呼吸科")
    assert await store.create(entry) == entry
    assert await store.get(entry.id) == entry
    assert await listed(store, clinic) == [entry]
    assert await store.clinics() == [clinic]
    assert await store.get("unknown") is None


async def test_of_simultaneous_writes_exactly_one_wins(store):
    entry = await store.create(new_entry())
    rivals = [next_revision(entry) for _ in range(20)]
    won = await asyncio.gather(*map(store.replace, rivals))
    assert sum(won) == 1
    assert await store.get(entry.id) == rivals[won.index(True)]


async def test_a_write_cannot_skip_a_revision_or_revive_a_deleted_entry(store):
    entry = await store.create(new_entry())
    assert not await store.replace(next_revision(next_revision(entry)))
    await store.delete(entry.id)
    await store.delete(entry.id)
    assert not await store.replace(next_revision(entry, urgency=EMERGENCY))
    assert (await store.get(entry.id), await listed(store)) == (None, [])


async def test_a_request_key_makes_one_entry_in_each_clinic(store):
    made = await asyncio.gather(*(store.create(new_entry(), "key") for _ in range(10)))
    assert len(set(made)) == len(await listed(store)) == 1
    elsewhere = new_entry(clinic="west")
    assert await store.create(elsewhere, "key") == elsewhere
    await store.delete(made[0].id)
    again = new_entry()
    assert await store.create(again, "key") == again


@pytest.mark.parametrize("swept", [False, True])
async def test_an_expired_entry_is_gone_everywhere(store, swept):
    kept = await store.create(new_entry(EMERGENCY))
    brief = [await store.create(new_entry(EMERGENCY, seconds=0.2), f"key{n}") for n in range(5)]
    await store.write([card("brief", 1, 0.2, list="a"), card("lasting", 1, math.inf, list="b")])
    await asyncio.sleep(0.3)
    if swept:
        await store.sweep()
    assert await store.get(brief[0].id) is None
    assert not await store.replace(next_revision(brief[0]))
    assert await store.page("east", "", 2) == [kept]
    assert (await store.card("brief"), await keys(store, limit=1)) == (None, ["lasting"])
    assert await store.write([card("brief", 1)])
    fresh = new_entry()
    assert await store.create(fresh, "key0") == fresh


async def test_an_entry_and_its_cards_are_written_together_or_not_at_all(store):
    entry, stale = new_entry(), [card("other", list="x"), card("one", 7)]
    with pytest.raises(Conflict):
        await store.create(entry, "key", stale)
    assert await store.get(entry.id) is None
    await store.create(entry, "key", [first := card("one", 1, list="a")])
    assert not await store.replace(next_revision(entry), stale)
    assert not await store.replace(entry, [card("one", 2)])
    assert not await store.delete(entry.id, stale)
    assert (await store.get(entry.id), await store.scan("list", "", LAST, 9)) == (entry, [first])
    assert await store.delete(entry.id, [Card.erasing("one", 2)])
    assert (await store.get(entry.id), await store.card("one"), await keys(store)) == (None, None, [])


async def test_of_simultaneous_cards_exactly_one_wins(store):
    assert sum(await asyncio.gather(*(store.write([card("一 /", 1)]) for _ in range(20)))) == 1


async def test_sequence_numbers_rise_even_when_the_clock_steps_back(store, monkeypatch):
    await store.write([card("b", list=NEXT)])
    given, now = await store.sequence(), time.time()
    monkeypatch.setattr(time, "time", lambda: now - 7200)
    await store.write([Card.erasing("b"), card("a", list=NEXT)])
    entry = await store.create(new_entry())
    assert await keys(store, after=f"{given:017d}") == ["a"]
    assert await store.get(entry.id) == entry


@pytest.mark.parametrize("seed", range(2))
async def test_random_cards_scan_as_a_plain_sort_would(store, seed):
    chance, model = random.Random(seed), {}
    for _ in range(80):
        key = f"k{chance.randrange(20)}"
        places = {index: chance.choice(["", "a", "a.", "ab"]) + key for index in chance.sample("xyz", 2)}
        model[key] = card(key, seconds=chance.choice([-1, 600, math.inf]), **places)
        assert await store.write([model[key]])
    live = [each for each in model.values() if each.expire_time > time.time() and "x" in each.places]
    live.sort(key=lambda each: each.places["x"])
    assert await store.scan("x", "", LAST, 100) == live
    assert await store.scan("x", live[0].places["x"], live[-1].places["x"], 100) == live[1:-1]
    assert (await store.count("x", 100), await store.count("x", 2)) == (len(live), 2)


@pytest.mark.parametrize("seed", range(3))
async def test_random_histories_list_as_a_plain_sort_would(store, seed):
    chance, model = random.Random(seed), {}
    for _ in range(120):
        old = model[chance.choice(list(model))] if model and chance.random() < 0.5 else None
        if old is None:
            clinic, shown = chance.choice(["east", "west"]), chance.random() < 0.8
            # Few distinct times, so that pages break in the middle of a tie.
            created = 1.7e9 + chance.randrange(4)
            entry = new_entry(chance.choice(list(Urgency)), clinic, listed=shown, create_time=created)
            model[entry.id] = await store.create(entry)
        elif chance.random() < 0.2:
            await store.delete(model.pop(old.id).id)
        else:
            model[old.id] = next_revision(old, urgency=chance.choice(list(Urgency)[old.urgency.rank :]))
            assert await store.replace(model[old.id])
    expected = [entry for entry in model.values() if entry.listed and entry.clinic == "east"]
    expected.sort(key=lambda entry: (-entry.urgency.rank, -entry.create_time, entry.id))
    assert await listed(store, size=chance.randint(1, 7)) == expected


async def test_a_cancelled_write_leaves_the_old_entry_or_the_new(store):
    entry = await store.create(new_entry())
    for steps in range(12):
        newer = next_revision(entry)
        writing = asyncio.create_task(store.replace(newer))
        for _ in range(steps):
            await asyncio.sleep(0)
        writing.cancel()
        await asyncio.wait([writing])
        assert await store.get(entry.id) in (entry, newer)
        await store.replace(newer)
        assert await store.get(entry.id) == newer
        entry = newer
