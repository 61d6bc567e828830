"""`wenzhen-models train diagnosis`, `train packs`, `compare` and `bench diagnosis`."""

import argparse
import importlib
import logging
from collections.abc import Sequence
from pathlib import Path

from wenzhen.cli.running import whole_number
from wenzhen.errors import InvalidInput
from wenzhen.simulator.cases import Case
from wenzhen_models.cli import Commands

TRAIN_EXAMPLES = """examples:
  wenzhen-models train diagnosis data/diagnosis/mz10 --name mz10 --out checkpoints --budget 7.6
  wenzhen-models train diagnosis records.xlsx --name clinic --out checkpoints --for-parents
  wenzhen-models train diagnosis visits.xlsx --start-from shipped --name clinic --out checkpoints
  wenzhen-models train diagnosis --knowledge shipped --name table --out checkpoints
"""
COMPARE_EXAMPLES = """examples:
  wenzhen-models compare visits.xlsx --new checkpoints/clinic
  wenzhen-models compare december.csv --new checkpoints/clinic --current clinic --models models
"""
PACKS_EXAMPLES = """examples:
  wenzhen-models train packs --data data --out export/checkpoints
"""
BENCH_EXAMPLES = """examples:
  wenzhen-models bench diagnosis --data data
  wenzhen-models bench diagnosis --data data --size full --only paediatrics scope
"""
MOST_QUESTIONS = 30
SHIPPED, USUAL_HOLD_OUT = "shipped", 0.2

# Each part of the benchmark: its title, and the module and function that yield its Markdown.
PARTS = {
    "cross-validation": ("Cross-validation on the training splits", "public_sets", "cross_validated"),
    "test": ("Test splits", "public_sets", "on_test"),
    "paper": ("The paper's ablation, and λ", "ablations", "of_paper"),
    "default": ("The default recipe's parts", "ablations", "of_default"),
    "text": ("`dxy` from opening texts", "packs", "of_dxy"),
    "paediatrics": ("`paediatrics`", "packs", "of_paediatrics"),
    "paediatrics-dxy": ("`paediatrics` on Dxy's texts", "packs", "of_paediatrics_on_dxy"),
    "scope": ("From the opening alone", "openings", "of_packs"),
    "first-complaints": ("Release 0.1.0's written complaints", "first_complaints", "of_shipped_pack"),
}


def register(commands: Commands) -> None:
    train = commands.train.add_parser(
        "diagnosis", help="a pack, from cases or records", epilog=TRAIN_EXAMPLES
    )
    train.add_argument(
        "cases",
        type=Path,
        nargs="?",
        help="a folder with train_set.json, a case file, or records in CSV or xlsx",
    )
    train.add_argument("--name", required=True, help="of the pack")
    train.add_argument(
        "--recipe",
        choices=["default", "paper", "published"],
        default="default",
        help="paper is GAMP with the changes that make it work, and published is GAMP without them",
    )
    train.add_argument(
        "--knowledge",
        metavar="TABLE",
        help="learn from a knowledge table too, or alone: a file, or `shipped`",
    )
    train.add_argument(
        "--start-from",
        metavar="CHECKPOINT",
        help="sharpen a pack that has a knowledge table: a folder, or `shipped`",
    )
    train.add_argument(
        "--hold-out",
        type=float,
        metavar="SHARE",
        help=f"of the cases, kept for `compare` (default: {USUAL_HOLD_OUT} with a table, or else 0)",
    )
    train.add_argument(
        "--set", action="append", default=[], metavar="NAME=VALUE", help="change a setting of the recipe"
    )
    train.add_argument(
        "--budget",
        type=float,
        help="mean questions (default: 5 for four conditions, 7 for ten, 12 for ninety)",
    )
    train.add_argument(
        "--for-parents",
        action="store_true",
        help="never ask about a diagnosis or a test, and expect 'no' where a record says nothing",
    )
    train.set_defaults(run=run_train)

    compare = commands.top.add_parser(
        "compare", help="a new pack beside the current one, on a clinic's visits", epilog=COMPARE_EXAMPLES
    )
    compare.add_argument("cases", type=Path, help="visits, in any form that `train diagnosis` reads")
    compare.add_argument(
        "--new", required=True, metavar="PACK", help="a checkpoint's folder, or a pack's name"
    )
    compare.add_argument(
        "--current", default="paediatrics", metavar="PACK", help="likewise (default: paediatrics)"
    )
    compare.add_argument(
        "--models", type=Path, help="the repository of named packs (default: the shipped one)"
    )
    compare.set_defaults(run=run_compare)
    for parser in (train, compare):
        parser.add_argument("--concepts", type=Path, help="a clinic's additions to the concept table")
        parser.add_argument("--encoding", default="utf-8", help="of CSV files (default: utf-8)")
        parser.add_argument(
            "--column", action="append", default=[], metavar="KEY=HEADER", help="name a column of the records"
        )

    packs = commands.train.add_parser(
        "packs", help="the shipped packs, dxy and paediatrics", epilog=PACKS_EXAMPLES
    )
    packs.add_argument("--only", choices=["dxy", "paediatrics"], help="train one of them")
    packs.set_defaults(run=run_packs)
    for parser in (train, packs):
        parser.add_argument("--out", type=Path, required=True, help="a checkpoint is written to OUT/NAME")
        parser.add_argument("--seed", type=whole_number, default=0, metavar="N")

    bench = commands.bench.add_parser(
        "diagnosis", help="interviews beside their baselines", epilog=BENCH_EXAMPLES
    )
    for parser in (packs, bench):
        parser.add_argument("--data", type=Path, required=True, help="the folder of the public data sets")
    bench.add_argument(
        "--size", choices=["quick", "full"], default="quick", help="quick keeps to Dxy (the default)"
    )
    bench.add_argument("--only", nargs="+", choices=PARTS, metavar="PART", help=f"of: {', '.join(PARTS)}")
    bench.add_argument(
        "--out",
        type=Path,
        default=Path("runs/diagnosis"),
        help="for plots and finished runs, which are reused until you delete them (default: runs/diagnosis)",
    )
    bench.add_argument("--seeds", type=whole_number, metavar="N", help="the most seeds for any figure")
    bench.add_argument(
        "--sets", nargs="+", choices=["dxy", "muzhi", "mz4", "mz10", "symcat90"], help="instead of the size's"
    )
    bench.add_argument(
        "--beside",
        type=Path,
        nargs="+",
        default=[],
        metavar="MODELS",
        help="score the `paediatrics` of these repositories too",
    )
    bench.set_defaults(run=run_bench)


def run_train(args: argparse.Namespace) -> None:
    from wenzhen.concepts import ConceptTable
    from wenzhen_models.diagnosis.knowledge.table import SHIPPED_TABLE, read_knowledge
    from wenzhen_models.diagnosis.recipes import SHARPENING, KnowledgeRecipe, choose_recipe, with_settings
    from wenzhen_models.diagnosis.sources import read_source

    has_table = bool(args.knowledge or args.start_from)
    _check_train(args, has_table)
    _show_log()
    concepts = ConceptTable.load(args.concepts, encoding=args.encoding)
    cases = read_source(args.cases, args.encoding, concepts, args.column) if args.cases else []
    settings = args.set if args.budget is None else [*args.set, f"budget={args.budget}"]
    if has_table:
        own = args.knowledge not in (None, SHIPPED)
        table = Path(args.knowledge) if own else SHIPPED_TABLE
        knowledge = read_knowledge(table, concepts, args.encoding if own else "utf-8")
        wide = with_settings(SHARPENING if args.start_from else KnowledgeRecipe(), settings)
    else:
        conditions = len({case.condition for case in cases})
        recipe = with_settings(choose_recipe(args.recipe, args.for_parents, conditions), settings)

    # Only now, so that a bad file is refused before torch has loaded.
    from wenzhen_models.diagnosis import card
    from wenzhen_models.diagnosis.delivery import Order, deliver, split
    from wenzhen_models.diagnosis.knowledge.training import Sources, load_start, train_on_knowledge
    from wenzhen_models.diagnosis.packs import TrainedPack, train_pack
    from wenzhen_models.diagnosis.runs import Run

    start = load_start(_checkpoint(args.start_from)) if args.start_from else None

    def train(some: Sequence[Case], seed: int, run: Run) -> TrainedPack:
        if has_table:
            return train_on_knowledge(Sources(knowledge, concepts, some, start), wide, seed, run)
        return train_pack(some, concepts, recipe, seed, run)

    sources = [card.OWN_TABLE.format(table.name)] if has_table else []
    sources += [card.OWN_CASES] * bool(cases)
    sources += [card.OWN_START.format(_checkpoint(args.start_from).name)] if start else []
    share = USUAL_HOLD_OUT * has_table if args.hold_out is None else args.hold_out
    training, held_out = split(cases, share, args.seed)
    path, order = args.out / args.name, Order(train, training, " ".join(sources), held_out, marks_cases=True)
    print(f"{deliver(path, order, concepts, args.seed)}\n\nwrote {path}")


def _check_train(args: argparse.Namespace, has_table: bool) -> None:
    from wenzhen.inference.repository import BUNDLE_NAME

    if not BUNDLE_NAME.fullmatch(args.name):
        raise InvalidInput(f"{args.name!r} cannot name a pack; use letters, digits, '-', '_' and '.'")
    if args.budget is not None and not 1 <= args.budget <= MOST_QUESTIONS:
        raise InvalidInput(f"--budget must be from 1 to {MOST_QUESTIONS}")
    if args.hold_out is not None and not 0 <= args.hold_out <= 0.5:
        raise InvalidInput("--hold-out must be from 0 to 0.5")
    if not args.cases and (args.start_from or not args.knowledge):
        raise InvalidInput("name a file of cases, or train from a table alone with --knowledge")
    if has_table and args.recipe != "default":
        raise InvalidInput(f"--recipe {args.recipe} learns from cases alone, with no table or earlier pack")


def _checkpoint(name: str) -> Path:
    from wenzhen_models.checkpoint import shipped_checkpoints

    return shipped_checkpoints() / "paediatrics" if name == SHIPPED else Path(name)


def run_packs(args: argparse.Namespace) -> None:
    from wenzhen.concepts import ConceptTable
    from wenzhen_models.diagnosis.delivery import deliver
    from wenzhen_models.diagnosis.shipped import orders

    _show_log()
    for name, order in orders(args.data).items():
        if args.only in (None, name):
            figures = deliver(args.out / name, order, ConceptTable.load(), args.seed)
            print(f"{figures}\n\nwrote {args.out / name}")


async def run_compare(args: argparse.Namespace) -> None:
    from wenzhen.concepts import ConceptTable
    from wenzhen_models.diagnosis.sources import read_source

    _show_log()
    concepts = ConceptTable.load(args.concepts, encoding=args.encoding)
    cases = read_source(args.cases, args.encoding, concepts, args.column)

    from wenzhen_models.diagnosis.comparison import compare

    print(*await compare(args.current, args.new, args.models, cases, concepts), sep="\n\n")


def run_bench(args: argparse.Namespace) -> None:
    from wenzhen_models.diagnosis.bench.plan import Plan

    _show_log()
    args.out.mkdir(parents=True, exist_ok=True)
    plan = Plan(args.data, args.out, args.size == "full", args.seeds, args.sets, args.beside)
    for part in args.only or [part for part in PARTS if plan.full or not part.startswith("paediatrics")]:
        title, module, function = PARTS[part]
        blocks = getattr(importlib.import_module(f"wenzhen_models.diagnosis.bench.{module}"), function)(plan)
        print(f"## {title}", *blocks, sep="\n\n", end="\n\n", flush=True)


def _show_log() -> None:
    logging.basicConfig(format="%(message)s")
    logging.getLogger("wenzhen_models").setLevel(logging.INFO)
