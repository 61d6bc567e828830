"""`wenzhen-models train qa`, `qa-prune`, `qa-deep` and `verifier`, and `wenzhen-models bench qa`."""

import argparse
import dataclasses
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from wenzhen.errors import InvalidInput
from wenzhen_models.matcher.config import RECIPES, QaConfig
from wenzhen_models.matcher.deep.config import DeepConfig
from wenzhen_models.matcher.verifier.config import VerifierConfig

if TYPE_CHECKING:
    from wenzhen_models.checkpoint import Checkpoint
    from wenzhen_models.cli import Commands
    from wenzhen_models.datasets.qa import QaData

Config = TypeVar("Config", QaConfig, DeepConfig, VerifierConfig)

TRAIN_EXAMPLES = """examples:
  wenzhen-models train qa answers.xlsx --start-from shipped --out checkpoints
  wenzhen-models train qa data/qa/cepilepsyqa --out checkpoints
  torchrun --standalone --nproc-per-node gpu --no-python \\
    wenzhen-models train qa cMedQA2 --recipe paper --out paper
"""
BENCHMARKS = (
    "accuracy",
    "lookalikes",
    "deep",
    "baselines",
    "cascade",
    "abstention",
    "speed",
    "search",
    "studies",
)
CACHE = Path(".cache/qa")


def register(commands: "Commands") -> None:
    train = commands.train.add_parser("qa", help="the matcher and the dual encoder", epilog=TRAIN_EXAMPLES)
    train.add_argument(
        "data", nargs="+", type=Path, help="folders in cMedQA's layout, or answer banks' files"
    )
    train.add_argument("--out", type=Path, required=True, metavar="CHECKPOINTS", help="writes CHECKPOINTS/qa")
    train.add_argument("--encoding", default="utf-8", help="of a bank's file, such as gb18030")
    origin = train.add_mutually_exclusive_group()
    origin.add_argument("--recipe", choices=RECIPES, default="shipped", help="the settings to start from")
    origin.add_argument(
        "--start-from", metavar="CHECKPOINT", help="go on from a checkpoint, or from `shipped`"
    )
    _add_settings(train, QaConfig)
    train.set_defaults(run=run_train)

    prune = commands.train.add_parser("qa-prune", help="drop a QA checkpoint's joint layers and [CLS] term")
    prune.add_argument("data", nargs="+", type=Path, help="what the QA checkpoint was trained on, in order")
    prune.add_argument("--encoding", default="utf-8", help="of a bank's file, such as gb18030")
    prune.add_argument("--start-from", required=True, metavar="CHECKPOINT", help="one with joint layers")
    prune.add_argument("--out", type=Path, required=True, metavar="CHECKPOINTS", help="writes CHECKPOINTS/qa")
    prune.set_defaults(run=run_prune)

    deep = commands.train.add_parser("qa-deep", help="the deep stage, which reranks a QA checkpoint's best")
    deep.add_argument("data", nargs="+", type=Path, help="what the QA checkpoint was trained on, in order")
    deep.add_argument("--encoding", default="utf-8", help="of a bank's file, such as gb18030")
    verifier = commands.train.add_parser("verifier", help="add to a QA checkpoint its check of look-alikes")
    verifier.add_argument("pairs", nargs="*", type=Path, help="files in cMedQQ's layout")
    for parser, config, run in ((deep, DeepConfig, run_deep), (verifier, VerifierConfig, run_verifier)):
        parser.add_argument(
            "--out", type=Path, required=True, metavar="CHECKPOINTS", help="the folder to write in"
        )
        parser.add_argument(
            "--start-from",
            metavar="CHECKPOINT",
            help="a QA checkpoint, or `shipped` (default: CHECKPOINTS/qa)",
        )
        _add_settings(parser, config)
        parser.set_defaults(run=run)

    bench = commands.bench.add_parser("qa", help="answer selection: accuracy, look-alikes and speed")
    bench.add_argument("--only", nargs="+", choices=BENCHMARKS, default=BENCHMARKS, help="default: all")
    bench.add_argument("--data", type=Path, default=Path("data"), help="the folder that holds qa/")
    bench.add_argument("--checkpoint", type=Path, help="default: the shipped one")
    bench.add_argument(
        "--set", nargs="+", type=Path, help="folders in cMedQA's layout, instead of the usual two"
    )
    bench.add_argument("--split", choices=["dev", "test"], default="dev", help="`test` is the held-out data")
    bench.add_argument("--parser", help=argparse.SUPPRESS)  # accepted for older scripts; nothing is parsed
    bench.add_argument(
        "--baseline", metavar="COMMAND", help="for `lookalikes`: another version's `wenzhen ask`"
    )
    bench.add_argument("--triton", metavar="HOST:PORT", help="for `cascade`: a Triton from `make serve`")
    bench.set_defaults(run=run_bench)
    for parser in (train, prune, deep, verifier, bench):
        parser.add_argument("--cache", type=Path, default=CACHE, help=f"for frozen states (default: {CACHE})")


def run_train(args: argparse.Namespace) -> None:
    from wenzhen_models.matcher.networks import saved_config
    from wenzhen_models.matcher.training import FURTHER_LEARNING_RATE, train

    config, start = RECIPES[args.recipe], None
    if args.start_from:
        config = saved_config(start := _start(args))
        config = dataclasses.replace(config, learning_rate=min(config.learning_rate, FURTHER_LEARNING_RATE))
    if checkpoint := train(_sets(args), _configured(config, args), args.out / "qa", args.cache, start):
        _wrote(checkpoint, args)


def run_prune(args: argparse.Namespace) -> None:
    from wenzhen_models.matcher.pruning import prune

    _wrote(prune(_sets(args), _start(args), args.out / "qa", args.cache), args)


def run_deep(args: argparse.Namespace) -> None:
    from wenzhen_models.matcher.deep.training import train

    start = _start(args)
    config = _configured(DeepConfig(backbone=start.config["settings"]["backbone"]), args)
    _wrote(train(_sets(args), config, start, args.out / "qa-deep", args.cache), args, " --deep")


def run_verifier(args: argparse.Namespace) -> None:
    from wenzhen_models.matcher.verifier.pairs import read_pairs
    from wenzhen_models.matcher.verifier.training import train

    pairs = [pair for path in args.pairs for pair in read_pairs(path)]
    _wrote(train(pairs, _configured(VerifierConfig(), args), _start(args), args.out / "qa", args.cache), args)


def run_bench(args: argparse.Namespace) -> None:
    import importlib

    from wenzhen_models.matcher.bench.setup import Setup

    setup = Setup(args.data, args.set, args.checkpoint, args.cache, args.split, args.triton, args.baseline)
    for name in args.only:
        importlib.import_module(f"wenzhen_models.matcher.bench.{name}").run(setup)


def _add_settings(
    parser: argparse.ArgumentParser, config: type[QaConfig | DeepConfig | VerifierConfig]
) -> None:
    settings = parser.add_argument_group("settings (the defaults are the shipped recipe's)")
    for setting in dataclasses.fields(config):
        flag, text = f"--{setting.name.replace('_', '-')}", f"{setting.metadata['help']} ({setting.default})"
        if isinstance(setting.default, bool):
            settings.add_argument(flag, action=argparse.BooleanOptionalAction, help=text)
        else:
            settings.add_argument(flag, type=type(setting.default), metavar="X", help=text)


def _configured(config: Config, args: argparse.Namespace) -> Config:
    given = {name: value for name in vars(config) if (value := getattr(args, name)) is not None}
    return dataclasses.replace(config, **given)


def _start(args: argparse.Namespace) -> "Checkpoint":
    from wenzhen_models.checkpoint import load_checkpoint
    from wenzhen_models.matcher.networks import saved_config, shipped_checkpoint

    path = shipped_checkpoint() if args.start_from == "shipped" else Path(args.start_from or args.out / "qa")
    saved_config(checkpoint := load_checkpoint(path))  # refuses any other kind
    return checkpoint


def _sets(args: argparse.Namespace) -> list["QaData"]:
    from wenzhen_models.datasets.qa import read_qa

    if missing := [path for path in args.data if not path.exists()]:
        raise InvalidInput(f"there is no data at {missing[0]}")
    return [read_qa(path, args.encoding) for path in args.data]


def _wrote(checkpoint: "Checkpoint", args: argparse.Namespace, flags: str = "") -> None:
    export = f"wenzhen-models export --checkpoints {args.out} --out REPOSITORY{flags}"
    print(f"Wrote {checkpoint.path}. Next: {export}")
