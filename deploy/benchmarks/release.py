"""The processor time of a turn beside an earlier release's, each on Triton with Valkey."""

import argparse
import statistics
import tempfile
from contextlib import AsyncExitStack
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from deploy.benchmarks import rig
from deploy.local import Server, StoreServer, TritonServer
from wenzhen.client import AsyncClient
from wenzhen.load.driver import drive
from wenzhen.load.patients import Patients, Typing
from wenzhen.v1.dialogue_pb2 import StartInterviewRequest

TYPING: dict[str, Typing] = {"Tapped": "nothing", "Typed": "everything"}
INTERVIEWS_A_SECOND = 12  # of `--seconds`; every round interviews the same patients
BASELINE, NOW = "baseline", "now"


@dataclass(frozen=True)
class Cost:
    """Milliseconds of processor time for a turn, by process."""

    turn_ms: dict[str, float]
    turns_an_interview: float

    @property
    def total_ms(self) -> float:
        return sum(self.turn_ms.values())


class Visitors(Patients):
    """Unlike simulated patients they join the doctor's queue, which costs the store more."""

    def opening(self, number: int) -> StartInterviewRequest:
        request = super().opening(number)
        request.ClearField("simulation")
        return request


async def measure(args: argparse.Namespace) -> None:
    """Print what a turn and a whole interview cost the dialogue service, Triton and the store together."""
    if args.baseline is None:
        print("\nNo release is compared: give --baseline, a checkout of it in which `make run` has been run")
        return
    own_code = ["env", "-u", "PYTHONPATH", args.baseline / ".venv/bin/python"]
    checkouts = {
        BASELINE: ([*own_code, "-m", "wenzhen"], args.baseline / "model_repository"),
        NOW: (None, args.models),
    }
    async with AsyncExitStack() as stack:
        sides = {}
        for name, (program, source) in checkouts.items():
            models = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            rig.interview_models(source, args.pack, models)
            triton, store = stack.enter_context(TritonServer(models)), stack.enter_context(StoreServer())
            dialogue = rig.service("dialogue", program, models=models, triton=triton.address, store=store.url)
            client = await stack.enter_async_context(AsyncClient(stack.enter_context(dialogue).address))
            sides[name] = client, {"dialogue": dialogue, "Triton": triton, "store": store}
        # The symptoms of the baseline's pack, so that both hear the same openings.
        patients = Visitors(args.pack, list((await sides[BASELINE][0].pack(args.pack)).symptoms))

        for callers in args.callers:
            count = max(round(INTERVIEWS_A_SECOND * args.seconds), 2 * callers)
            contenders = {
                (kind, name): partial(cost_of, *side, replace(patients, typing=typing), count, callers)
                for kind, typing in TYPING.items()
                for name, side in sides.items()
            }
            _report(callers, await rig.interleave(contenders, args.rounds))


async def cost_of(
    client: AsyncClient, servers: dict[str, Server], patients: Patients, count: int, callers: int
) -> Cost:
    """What the servers spend on a turn of the first `count` patients."""
    before = {name: rig.cpu_seconds(each) for name, each in servers.items()}
    measured = await drive(client, patients, iter(range(count)), callers)
    turns = len(measured.openings) + len(measured.answers)
    used = {name: 1000 * (rig.cpu_seconds(each) - before[name]) / turns for name, each in servers.items()}
    return Cost(used, turns / count)


def _report(callers: int, results: dict[tuple[str, str], list[Cost]]) -> None:
    def parts(costs: list[Cost]) -> str:
        shares = (
            f"{who} {statistics.median(each.turn_ms[who] for each in costs):.1f}" for who in costs[0].turn_ms
        )
        total = statistics.median(each.total_ms for each in costs)
        return f"{total:.1f} ({', '.join(shares)}) x {costs[0].turns_an_interview:.1f} turns"

    def row(kind: str) -> list[str]:
        then, now = results[kind, BASELINE], results[kind, NOW]
        turn = rig.ratio(*([each.total_ms for each in costs] for costs in (now, then)))
        whole = rig.ratio(
            *([each.total_ms * each.turns_an_interview for each in costs] for costs in (now, then))
        )
        return [kind, parts(then), parts(now), turn, whole]

    header = ["", "Baseline, ms", "Now, ms", "A turn / baseline", "An interview / baseline"]
    rig.print_table(f"Processor time, {callers} at once", header, map(row, TYPING))
