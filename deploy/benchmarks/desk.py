"""What the desk's lists and searches cost with many visits stored, beside their cost with 1,000."""

import argparse
import asyncio
import secrets
import statistics
import tempfile
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path

from deploy.benchmarks import rig
from deploy.local import Server, StoreServer
from wenzhen.assembly import Assembly, Parts
from wenzhen.desk.context import Desk
from wenzhen.desk.servicer import DeskServicer
from wenzhen.desk.visits import cards_after, first_card
from wenzhen.dialogue.record import load
from wenzhen.store import Entry, open_store
from wenzhen.v1 import desk_pb2 as pb
from wenzhen.v1.dialogue_pb2 import StartInterviewRequest
from wenzhen.v1.visit_pb2 import VISIT_STATE_SEEN, VISIT_STATE_WAITING

FEW, WRITERS, SPAN_SECONDS = 1_000, 64, 12 * 3600
# Interviews of one turn are the quickest to read, so they hide least of the store's own cost.
OPENINGS = ("孩子三岁，咳嗽两天", "孩子五岁，耳朵疼", "孩子两岁，身上起疹子")
Call = Callable[[], Awaitable[object]]


async def measure(args: argparse.Namespace) -> None:
    """Print each call's processor time, in this process and in Valkey together."""
    assembly, scratch = Assembly(Parts(models=args.models)), open_store("memory")
    dialogue = assembly.dialogue(scratch)
    started = [await dialogue.StartInterview(StartInterviewRequest(text=text)) for text in OPENINGS]
    samples = [entry for each in started if (entry := await scratch.get(each.interview.id))]
    rows = []
    for kind in ("SQLite", "Valkey"):
        async with AsyncExitStack() as stack:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            runs: dict[str, dict[str, Callable[[], Awaitable[float]]]] = {}
            for size, count in (("few", FEW), ("many", args.stored)):
                server = stack.enter_context(StoreServer()) if kind == "Valkey" else None
                store = open_store(server.url if server else str(folder / size))
                stack.push_async_callback(store.close)
                desk = assembly.desk(replace(dialogue, store=store))
                await _fill(desk, samples, count)
                for title, call in _calls(desk, count, started[1].interview.department).items():
                    runs.setdefault(title, {})[size] = partial(_cpu_ms, call, server, args.seconds)
            for title, contenders in runs.items():
                cost = await rig.interleave(contenders, args.rounds)
                medians = (f"{statistics.median(cost[size]):.1f}" for size in contenders)
                rows.append([kind, title, *medians, rig.ratio(cost["many"], cost["few"])])
    await assembly.close()
    await scratch.close()
    rig.print_table("The desk", ["Store", "Call", f"{FEW:,}, ms", f"{args.stored:,}, ms", "Ratio"], rows)


def _calls(desk: Desk, count: int, department: str) -> dict[str, Call]:
    servicer, middle = DeskServicer(desk), _visit_id(count // 6 * len(OPENINGS))
    filtered = pb.ListVisitsRequest(states=[VISIT_STATE_SEEN], department=department)
    filtered.start_time.FromSeconds(int(time.time() - SPAN_SECONDS / 2))
    listings = {
        "The first 50 waiting": pb.ListVisitsRequest(states=[VISIT_STATE_WAITING]),
        "50 by state, department and time": filtered,
        "Search for one id's end": pb.ListVisitsRequest(search=middle[2:]),
        "Search that every id matches": pb.ListVisitsRequest(search="MZ"),
    }
    calls: dict[str, Call] = {title: partial(servicer.ListVisits, each) for title, each in listings.items()}
    return calls | {"Fetch by visit id": partial(servicer.GetVisit, pb.GetVisitRequest(visit_id=middle))}


def _visit_id(number: int) -> str:
    return f"MZ{number:07d}"


async def _fill(desk: Desk, samples: list[Entry], count: int) -> None:
    """Visits spread over half a day, every other one seen."""
    numbers, now = iter(range(count)), time.time()

    async def write() -> None:
        for number in numbers:
            sample, began = samples[number % len(samples)], now - SPAN_SECONDS * (1 - number / count)
            record = load(sample.content)
            record.id, record.visit_id = secrets.token_hex(16), _visit_id(number)
            record.turns[0].time.FromMicroseconds(int(began * 1e6))
            entry = replace(sample, id=record.id, create_time=began, content=record.SerializeToString())
            interview = desk.view(entry)
            filed = first_card(entry, interview)
            filed.record.state = VISIT_STATE_SEEN if number % 2 else VISIT_STATE_WAITING
            await desk.store.create(entry, None, cards_after(filed, interview))

    await asyncio.gather(*(write() for _ in range(WRITERS)))


async def _cpu_ms(call: Call, server: Server | None, seconds: float) -> float:
    def used() -> float:
        return time.process_time() + (rig.cpu_seconds(server) if server else 0)

    before, calls, end = used(), 0, time.monotonic() + seconds
    while not calls or time.monotonic() < end:
        await call()
        calls += 1
    return 1000 * (used() - before) / calls
