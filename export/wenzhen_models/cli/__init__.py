"""The `wenzhen-models` command."""

import argparse
import importlib
import pkgutil
import sys
from collections.abc import Sequence
from dataclasses import dataclass

from wenzhen.cli.running import EXIT_BAD_INPUT, Parser, Subparsers, run_command

EXAMPLES = """examples:
  wenzhen-models train diagnosis records.xlsx --name clinic --out checkpoints
  wenzhen-models export --checkpoints checkpoints --out model_repository
  wenzhen-models bench diagnosis --data data
"""
RESEARCH_PACKAGES = {"sentence_transformers", "spacy", "spacy_pkuseg", "threadpoolctl"}


@dataclass(frozen=True)
class Commands:
    """Where a module adds its commands: at the top, under `train` or under `bench`."""

    top: Subparsers
    train: Subparsers
    bench: Subparsers


def build_parser() -> argparse.ArgumentParser:
    """Every module of this package adds its own commands."""
    parser = Parser(
        prog="wenzhen-models", description="Train, export and measure wenzhen's models.", epilog=EXAMPLES
    )
    top = parser.add_subparsers(metavar="COMMAND", required=True)
    commands = Commands(
        top,
        train=top.add_parser("train", help="train a model").add_subparsers(metavar="MODEL", required=True),
        bench=top.add_parser("bench", help="measure a model").add_subparsers(metavar="MODEL", required=True),
    )
    for module in pkgutil.iter_modules(__path__):
        importlib.import_module(f"{__name__}.{module.name}").register(commands)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    try:
        return run_command(build_parser(), argv)
    except ModuleNotFoundError as error:
        package = str(error.name).partition(".")[0]
        if package.startswith("wenzhen"):
            raise
        extras = "models,research" if package in RESEARCH_PACKAGES else "models"
        advice = f"run `pip install '.[{extras}]'`"
        print(f"wenzhen-models: this command needs {package}; in the checkout, {advice}", file=sys.stderr)
        return EXIT_BAD_INPUT
