"""Other parents' turns alone, beside the same turns while one caller sends long messages flat out."""

import argparse
import asyncio
import itertools
import statistics
import tempfile
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from deploy.benchmarks import rig
from deploy.local import StoreServer, TritonServer
from wenzhen.client import AsyncClient
from wenzhen.common.limits import MAX_TEXT_CHARACTERS
from wenzhen.concepts import ConceptTable
from wenzhen.errors import Overloaded
from wenzhen.load.driver import drive, percentile_ms
from wenzhen.load.patients import Patients
from wenzhen.triage import Outcome, Rules

ALONE = "Alone"
EMERGENCY = "孩子三岁，抽搐了，叫不醒"
TURNS_OF_A_SENDER = 8


@dataclass(frozen=True)
class Round:
    """What the other parents saw."""

    p50_ms: float
    mean_ms: float
    p99_ms: float
    unsaved: bool  # the emergency that one of them sent


async def measure(args: argparse.Namespace) -> None:
    """Print the latency of one parent's turns beside each sender, on Triton with Valkey."""
    denials = ("不发烧不抽" * MAX_TEXT_CHARACTERS)[:MAX_TEXT_CHARACTERS]
    complaints = "，".join(each.name for each in ConceptTable.load() if not _sounds_dangerous(each.name))
    complaints = (complaints * 10)[:MAX_TEXT_CHARACTERS]
    async with AsyncExitStack() as stack:
        models = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        rig.interview_models(args.models, args.pack, models)
        triton, store = stack.enter_context(TritonServer(models)), stack.enter_context(StoreServer())
        server = stack.enter_context(
            rig.service("dialogue", models=models, triton=triton.address, store=store.url)
        )
        parents, sender = [
            await stack.enter_async_context(AsyncClient(server.address, timeout=600)) for _ in range(2)
        ]
        patients = await rig.patients_of(parents, args.pack, "opening")
        senders = {
            ALONE: ("", 0),
            "Denials, one message at a time": (denials, 1),
            "Complaints, one at a time": (complaints, 1),
            "Denials, 8 at a time": (denials, 8),
        }
        runs = {
            name: partial(_beside, parents, patients, sender, *load, 3 * args.seconds)
            for name, load in senders.items()
        }
        results = await rig.interleave(runs, args.rounds)

    def column(name: str, figure: Callable[[Round], float]) -> list[float]:
        return list(map(figure, results[name]))

    figures: list[Callable[[Round], float]] = [lambda r: r.p50_ms, lambda r: r.mean_ms, lambda r: r.p99_ms]
    rig.print_table(
        f"Beside a sender of {MAX_TEXT_CHARACTERS:,} characters",
        ["", "p50 ms", "p50 / alone", "Mean / alone", "p99 / alone", "Unsaved emergencies"],
        (
            [
                name,
                f"{statistics.median(column(name, figures[0])):.1f}",
                *(rig.ratio(column(name, figure), column(ALONE, figure)) for figure in figures),
                f"{sum(each.unsaved for each in rounds)} of {len(rounds)}",
            ]
            for name, rounds in results.items()
        ),
    )


def _sounds_dangerous(name: str) -> bool:
    """An emergency would end the sender's interview, which makes its later turns cheap."""
    return Rules.load().outcome(Rules.load().facts_in(name)) is not Outcome.ROUTINE


async def _beside(
    parents: AsyncClient, patients: Patients, sender: AsyncClient, text: str, at_once: int, seconds: float
) -> Round:
    turns = asyncio.create_task(drive(parents, patients, itertools.count(), 1, seconds))

    async def keep_sending() -> None:
        while not turns.done():
            with suppress(Overloaded):
                interview = await sender.start(text, pack=patients.pack)
                for _ in range(TURNS_OF_A_SENDER - 1):
                    interview = interview if turns.done() else await sender.answer(interview, text)

    async def raise_alarm() -> bool:
        await asyncio.sleep(seconds / 2)
        return (await parents.start(EMERGENCY, pack=patients.pack)).unsaved

    alarm = asyncio.create_task(raise_alarm())
    await asyncio.gather(*(keep_sending() for _ in range(at_once)))
    measured = await turns
    taken = measured.openings + measured.answers
    p50, p99 = (percentile_ms(taken, percent) or float("nan") for percent in (50, 99))
    return Round(p50, 1000 * statistics.mean(taken), p99, await alarm)
