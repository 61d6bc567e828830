"""The resident memory of each service process on Triton, as interviews add up."""

import argparse
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Any

from deploy.benchmarks import rig
from deploy.local import StoreServer, TritonServer, free_port
from wenzhen.client import AsyncClient
from wenzhen.errors import Unavailable
from wenzhen.inference import Repository
from wenzhen.load.driver import drive
from wenzhen.qa.entries import SAMPLE_BANK
from wenzhen.v1.simulator_pb2 import Goal, RunCasesRequest

STEPS, CALLERS = 5, 32
CASES_A_STEP, QUESTIONS_A_STEP = 40, 5
STORE = "the store"

Readings = dict[int, dict[str, float]]  # each process's megabytes, by the interviews held so far


async def measure(args: argparse.Namespace) -> None:
    """Print each process's memory at the start, and after each fifth of the interviews."""
    report(await soak(args.models, args.pack, args.interviews))


def report(readings: Readings) -> None:
    """Print the readings of a soak."""
    rows = ([f"{done:,}", *(f"{each:.0f}" for each in used.values())] for done, used in readings.items())
    rig.print_table("Resident memory, MB", ["Interviews", *readings[0]], rows)


async def soak(source: Path, pack: str, interviews: int) -> Readings:
    """Hold interviews, with some simulated runs and QA calls between them. A refused call is an error."""
    shipped = Repository(source)
    async with AsyncExitStack() as stack:
        models = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        for bundle in (pack, *shipped.bundles("language"), *shipped.bundles("qa")):
            rig.copy_bundle(source, bundle, models)
        triton, store = stack.enter_context(TritonServer(models)), stack.enter_context(StoreServer())
        on_triton: dict[str, Any] = {"models": models, "triton": triton.address}
        servers = {"dialogue": rig.service("dialogue", **on_triton, store=store.url, http_port=free_port())}
        servers["simulator"] = rig.service("simulator", dialogue_address=servers["dialogue"].address)
        if shipped.bundles("qa"):
            servers["qa"] = rig.service("qa", **on_triton, answers=SAMPLE_BANK)
        clients = {
            name: await stack.enter_async_context(AsyncClient(stack.enter_context(server).address))
            for name, server in servers.items()
        }
        patients = await rig.patients_of(clients["dialogue"], pack, "opening")

        def read() -> dict[str, float]:
            return {name: rig.megabytes(server) for name, server in (servers | {STORE: store}).items()}

        readings, step = {0: read()}, interviews // STEPS
        for done in range(0, STEPS * step, step):
            measured = await drive(clients["dialogue"], patients, iter(range(done, done + step)), CALLERS)
            if measured.errors:
                raise Unavailable(f"turns were refused during the soak: {dict(measured.errors)}")
            openings = [patients.opening(done + number).text for number in range(CASES_A_STEP)]
            goals = [Goal(condition="肺炎", self_report=text) for text in openings]
            run = RunCasesRequest(goals=goals, pack=pack, open_with_text=True)
            async for _ in clients["simulator"].stream(run):
                pass
            for text in openings[:QUESTIONS_A_STEP] if "qa" in clients else ():
                await clients["qa"].ask(f"{text}怎么办？")
            readings[done + step] = read()
    return readings
