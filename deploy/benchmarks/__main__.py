"""Measure what docs/results/speed.md states, and print it as Markdown tables."""

import argparse
import asyncio
import importlib
import sys
from pathlib import Path

from wenzhen.cli.running import Parser, run_command, whole_number
from wenzhen.cli.serve import fast_loop
from wenzhen.cli.token import positive_number
from wenzhen.inference import Repository

PARTS = (
    "release",
    "turns",
    "batching",
    "embedded",
    "memory",
    "stored",
    "desk",
    "fairness",
    "crowding",
    "refusals",
)


def run(args: argparse.Namespace) -> None:
    """Run each part that was asked for."""
    with asyncio.Runner(loop_factory=fast_loop) as runner:
        for part in [args.part] if args.part else PARTS:
            runner.run(importlib.import_module(f"deploy.benchmarks.{part}").measure(args))


parser = Parser(prog="python -m deploy.benchmarks", description=__doc__)
parser.add_argument("part", nargs="?", choices=PARTS, help="all of them when left out")
parser.add_argument("--models", type=Path, default=Repository.shipped().root, metavar="REPOSITORY")
parser.add_argument("--checkpoints", type=Path, default=Path("export/checkpoints"), help="for `embedded`")
parser.add_argument("--baseline", type=Path, metavar="CHECKOUT", help="for `release`: an earlier one")
parser.add_argument("--callers", type=whole_number, nargs="+", default=[1, 32], help="for `release`")
parser.add_argument("--pack", default="paediatrics")
parser.add_argument("--rounds", type=whole_number, default=7, help="each runs every contender once")
parser.add_argument("--seconds", type=positive_number, default=1.0, help="of one contender in one round")
parser.add_argument("--interviews", type=whole_number, default=10_000, help="for `memory`")
parser.add_argument("--stored", type=whole_number, default=100_000, help="for `stored` and `desk`")
parser.set_defaults(run=run)
sys.exit(run_command(parser, None))
