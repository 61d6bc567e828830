"""`wenzhen-models train triage` and `wenzhen-models bench triage`."""

import argparse
from collections.abc import Iterable
from pathlib import Path

from wenzhen_models.cli import Commands

TRAIN_EXAMPLES = """examples:
  wenzhen-models train triage --data data --out paraphrases.npz
  wenzhen-models train triage --phrases ours.xlsx --out paraphrases.npz
"""
BENCH_EXAMPLES = """examples:
  wenzhen-models bench triage --data data
  wenzhen-models bench triage --rules our-rules.yaml --cases our-cases.xlsx --show
"""


def register(commands: Commands) -> None:
    train = commands.train.add_parser(
        "triage", help="the model that finds reworded danger signs", epilog=TRAIN_EXAMPLES
    )
    train.add_argument("--data", type=Path, help="the public data sets, for real harmless sentences")
    train.add_argument("--phrases", type=Path, metavar="FILE", help="a table of `sign` and `text` to add")
    train.add_argument("--encoding", default="utf-8", help="of that table (default: utf-8)")
    train.add_argument("--out", type=Path, required=True, metavar="FILE", help="the weights to write")
    train.set_defaults(run=run_train)

    parser = commands.bench.add_parser("triage", help="the danger-sign rules", epilog=BENCH_EXAMPLES)
    parser.add_argument("--data", type=Path, help="the public data sets, to score real texts too")
    parser.add_argument("--rules", type=Path, metavar="FILE", help="a clinic's own rules")
    parser.add_argument(
        "--cases", type=Path, metavar="FILE", help="a table of `expected` and `text` to score instead"
    )
    parser.add_argument("--encoding", default="utf-8", help="of that table (default: utf-8)")
    parser.add_argument("--show", action="store_true", help="list the wrong cases, unless they are held out")
    parser.add_argument(
        "--baseline", type=Path, metavar="PYTHON", help="the Python of another installation to compare with"
    )
    parser.set_defaults(run=run_bench)


def run_train(args: argparse.Namespace) -> None:
    from wenzhen.common.files import write_atomically
    from wenzhen_models.triage.cases import DEVELOPMENT, read_triage_cases, wordings_alone
    from wenzhen_models.triage.train import PHRASES, read_phrases, train, worded_examples

    examples = read_phrases(PHRASES) + (read_phrases(args.phrases, args.encoding) if args.phrases else [])
    examples += worded_examples(wordings_alone(), read_triage_cases(DEVELOPMENT), args.data)
    print(f"training on {len(examples):,} phrases", flush=True)
    write_atomically(args.out, train(examples))
    print(f"wrote {args.out}")


def run_bench(args: argparse.Namespace) -> None:
    """Print each figure with its 95% Wilson interval. Nothing here is random."""
    from wenzhen.triage import Rules
    from wenzhen_models.datasets.complaints import read_labelled_complaints
    from wenzhen_models.triage import benchmark, cases

    def report(title: str, lines: Iterable[str]) -> None:
        print(title, *lines, sep="\n", flush=True)

    rules = Rules.load(args.rules)
    files = {"Development cases (fitted to)": cases.DEVELOPMENT}
    files |= {"Held-out phrases": cases.HELD_OUT_PHRASES, "Held-out messages": cases.HELD_OUT_MESSAGES}
    sets = {
        title: cases.read_triage_cases(path, args.encoding if args.cases else "utf-8")
        for title, path in ({str(args.cases): args.cases} if args.cases else files).items()
    }
    ours = benchmark.in_process(rules)
    systems = {"": ours}
    if not (args.cases or args.rules):
        systems[", without the paraphrase model"] = benchmark.in_process(cases.wordings_alone())
    if args.baseline:
        systems[", by the baseline"] = baseline = benchmark.installed_at(args.baseline)
    print(f"Rules {rules.version}")
    report(
        "The table's own examples", [f"  {line}" for line in cases.failed_examples(rules)] or ["  none fails"]
    )
    for name, system in systems.items():
        for title, each in sets.items():
            may_show = system is ours and not title.startswith("Held-out")  # or they would be fitted to
            report(title + name, benchmark.score_cases(system, each, args.show and may_show))
        for half in ("development", "held_out") if args.data else ():
            complaints = read_labelled_complaints(args.data, half)
            report(f"Real complaints, {half}{name}", benchmark.score_complaints(system, complaints))
    if args.baseline:
        development = cases.read_triage_cases(cases.DEVELOPMENT)
        report("Processor time, against the baseline's", benchmark.score_speed(ours, baseline, development))
