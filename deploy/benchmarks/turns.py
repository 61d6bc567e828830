"""Whole turns through DialogueService and Triton, beside the same two Triton calls made bare."""

import argparse
import asyncio
import itertools
import statistics
import tempfile
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import tritonclient.grpc.aio as triton
from tritonclient.utils import np_to_triton_dtype

from deploy.benchmarks import rig
from deploy.benchmarks.recording import record_inputs
from deploy.local import Server, StoreServer, TritonServer
from wenzhen.client import AsyncClient
from wenzhen.inference import Release, Repository, Tensors
from wenzhen.load.driver import Measurement, drive, percentile_ms
from wenzhen.load.patients import Patients

BARE = "bare calls"
Run = Callable[[int, float], Awaitable[Measurement]]  # takes the callers and the seconds


@dataclass(frozen=True)
class Round:
    """One contender's figures in one round. `cpu_ms` is for each turn, by process."""

    per_second: float
    p50_ms: float
    p99_ms: float
    cpu_ms: dict[str, float]


async def measure(args: argparse.Namespace) -> None:
    """Print latency and throughput at 1, 32 and 256 callers, and processor time."""
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        repository = Repository(rig.interview_models(args.models, args.pack, folder / "models"))
        server = stack.enter_context(TritonServer(repository.root))
        valkey = stack.enter_context(StoreServer())
        bare = await stack.enter_async_context(triton.InferenceServerClient(server.address))
        inputs = await record_inputs(repository.root, args.pack)

        bare_calls = partial(_call_bare, bare, repository.release(args.pack), inputs)
        runs: dict[str, tuple[Run, dict[str, Server]]] = {BARE: (bare_calls, {"Triton": server})}
        for store, url in {"memory": "memory", "SQLite": folder / "store", "Redis": valkey.url}.items():
            dialogue = rig.service("dialogue", models=repository.root, triton=server.address, store=url)
            client = await stack.enter_async_context(AsyncClient(stack.enter_context(dialogue).address))
            watched = {"Triton": server, "dialogue": dialogue} | (
                {"store": valkey} if store == "Redis" else {}
            )
            variants = {f"turns, {store}": await rig.patients_of(client, args.pack, "nothing")}
            if store == "Redis":
                variants["turns, Redis, all typed"] = await rig.patients_of(client, args.pack, "everything")
            runs |= {name: (partial(_take_turns, client, each), watched) for name, each in variants.items()}

        for callers, names, seconds in (
            (1, list(runs), args.seconds),
            (32, list(runs), 2 * args.seconds),
            (256, [BARE, "turns, Redis"], 4 * args.seconds),
        ):
            contenders = {name: partial(_round, *runs[name], callers, seconds) for name in names}
            _report(callers, await rig.interleave(contenders, args.rounds))


async def _take_turns(client: AsyncClient, patients: Patients, callers: int, seconds: float) -> Measurement:
    return await drive(client, patients, itertools.count(), callers, seconds)


async def _call_bare(
    client: triton.InferenceServerClient,
    release: Release,
    inputs: Sequence[Tensors],
    callers: int,
    seconds: float,
) -> Measurement:
    """Both graphs at once, through tritonclient alone."""
    measured, started, turns = Measurement(callers), time.perf_counter(), itertools.cycle(inputs)

    async def infer(role: str, output: str, arrays: Tensors) -> None:
        tensors = [
            triton.InferInput(name, array.shape, np_to_triton_dtype(array.dtype)).set_data_from_numpy(array)
            for name, array in arrays.items()
        ]
        (await client.infer(release.model(role), tensors, str(release.version))).as_numpy(output)

    async def caller() -> None:
        while (sent := time.perf_counter()) < started + seconds:
            arrays = next(turns)
            await asyncio.gather(
                infer("generator", "actions", arrays), infer("engine", "probabilities", arrays)
            )
            measured.answers.append(time.perf_counter() - sent)

    await asyncio.gather(*(caller() for _ in range(callers)))
    measured.seconds = time.perf_counter() - started
    return measured


async def _round(run: Run, servers: dict[str, Server], callers: int, seconds: float) -> Round:
    def used() -> dict[str, float]:
        return {"caller": time.process_time()} | {
            name: rig.cpu_seconds(each) for name, each in servers.items()
        }

    before, measured, after = used(), await run(callers, seconds), used()
    turns = measured.openings + measured.answers
    return Round(
        per_second=len(turns) / measured.seconds,
        p50_ms=percentile_ms(measured.answers, 50) or float("nan"),
        p99_ms=percentile_ms(measured.answers, 99) or float("nan"),
        cpu_ms={name: 1000 * (after[name] - before[name]) / len(turns) for name in after},
    )


def _report(callers: int, results: dict[str, list[Round]]) -> None:
    def column(name: str, figure: str) -> list[float]:
        return [getattr(each, figure) for each in results[name]]

    def cpu(name: str) -> str:
        used = [each.cpu_ms for each in results[name]]
        return ", ".join(f"{who} {statistics.median(each[who] for each in used):.2f}" for who in used[0])

    rig.print_table(
        f"{callers} at once",
        ["", "A second", "p50 ms", "p99 ms", "Rate / bare", "p50 / bare", "CPU ms for each"],
        (
            [
                name,
                f"{statistics.median(column(name, 'per_second')):.0f}",
                *(f"{statistics.median(column(name, figure)):.1f}" for figure in ("p50_ms", "p99_ms")),
                *(
                    rig.ratio(column(name, figure), column(BARE, figure))
                    for figure in ("per_second", "p50_ms")
                ),
                cpu(name),
            ]
            for name in results
        ),
    )
