"""`wenzhen-models bench history`."""

import argparse
import asyncio
from pathlib import Path

from wenzhen_models.cli import Commands

EXAMPLES = """examples:
  wenzhen-models bench history --data data
  wenzhen-models bench history --data data --protocols ours.yaml --development
"""


def register(commands: Commands) -> None:
    parser = commands.bench.add_parser("history", help="the interview and its note", epilog=EXAMPLES)
    parser.add_argument("--data", type=Path, required=True, help="the public data sets")
    parser.add_argument("--protocols", type=Path, metavar="PATH", help="a clinic's own protocols")
    parser.add_argument(
        "--development", action="store_true", help="score the development complaints, and list each miss"
    )
    parser.set_defaults(run=run_bench)


def run_bench(args: argparse.Namespace) -> None:
    from wenzhen.assembly import Parts
    from wenzhen_models.datasets.nlu import read_imcs_openings
    from wenzhen_models.history import benchmark
    from wenzhen_models.history.doctors_questions import read_doctors_questions
    from wenzhen_models.history.interviews import hold_interviews

    parts = Parts(protocols=args.protocols)
    complaints = benchmark.sample_complaints(args.data, "development" if args.development else "held_out")
    held = asyncio.run(hold_interviews([each.text for each in complaints], parts))
    print(f"{len(complaints)} {'development' if args.development else 'held-out'} real complaints")
    print(*benchmark.score_complaints(complaints, held, show=args.development), sep="\n", flush=True)
    if args.development:
        return
    questions, openings = read_doctors_questions(), read_imcs_openings(args.data, "dev")
    names = sorted({each.dialogue_id for each in questions})
    held = asyncio.run(hold_interviews([openings[name] for name in names], parts))
    print(f"Doctors' questions in {len(names)} of IMCS-21's dev dialogues")
    print(*benchmark.score_coverage(questions, dict(zip(names, held, strict=True))), sep="\n")
