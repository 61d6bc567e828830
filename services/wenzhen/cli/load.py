"""`wenzhen load`."""

import argparse
import itertools

from wenzhen.cli import backend
from wenzhen.cli.lines import write_json
from wenzhen.cli.running import Subparsers, whole_number
from wenzhen.cli.token import positive_number

MAX_CALLERS = 10_000
COLUMNS = {"callers": "callers", "turns_per_second": "turns/s", "p50_ms": "p50 ms", "p99_ms": "p99 ms"}

EXAMPLES = """Its interviews are simulated ones, which staff never see, and it deletes them afterwards.
A server with authentication needs a tester's token.

examples:
  wenzhen load --server 127.0.0.1:50051
  wenzhen load --server 127.0.0.1:50051 --callers 32 --seconds 60 --typing everything --json
"""


def register(commands: Subparsers) -> None:
    """Add the command."""
    summary = "measure turns a second and latency with simulated patients"
    parser = commands.add_parser("load", help=summary, epilog=EXAMPLES)
    parser.add_argument(
        "--callers",
        type=_counts,
        default=[1, 32, 256],
        metavar="N,...",
        help="a run each (default: 1,32,256)",
    )
    parser.add_argument(
        "--seconds", type=positive_number, default=10, metavar="N", help="of a run (default: 10)"
    )
    parser.add_argument(
        "--typing",
        choices=["nothing", "opening", "everything"],
        default="opening",
        help="what patients type, rather than pick (default: opening)",
    )
    parser.add_argument(
        "--no-history", action="store_true", help="ask one symptom at a time, each a model call"
    )
    parser.add_argument("--pack", default="", help="instead of the service's default pack")
    parser.add_argument("--seed", type=whole_number, default=0, metavar="N", help="of the patients")
    parser.add_argument("--json", action="store_true", help="write one record a run")
    backend.add_arguments(parser)
    parser.set_defaults(run=run)


async def run(args: argparse.Namespace) -> None:
    """Measure each number of callers in turn."""
    from wenzhen.load.driver import clear_up, drive
    from wenzhen.load.patients import Patients

    async with backend.connect(args) as client:
        pack = await client.pack(args.pack)
        patients = Patients(pack.name, list(pack.symptoms), args.typing, args.seed, not args.no_history)
        # The first turn connects and loads models, so it is not timed. It also shows an outage at once.
        await client.delete((await client.call(patients.opening(0))).interview.id)
        if not args.json:
            print(*(f"{title:>9}" for title in COLUMNS.values()), " refused")
        for callers in args.callers:
            measured = await drive(client, patients, itertools.count(), callers, args.seconds)
            summary = measured.summary()
            if args.json:
                write_json(summary)
            else:
                refused = ", ".join(f"{count} {status}" for status, count in measured.errors.items()) or "0"
                print(*(f"{summary[key]!s:>9}" for key in COLUMNS), f" {refused}", flush=True)
            await clear_up(client, measured)


def _counts(text: str) -> list[int]:
    counts = [whole_number(part) for part in text.replace(",", " ").split()]
    if not counts or not all(1 <= count <= MAX_CALLERS for count in counts):
        raise argparse.ArgumentTypeError(f"give numbers from 1 to {MAX_CALLERS:,}, such as 1,32,256")
    return counts
