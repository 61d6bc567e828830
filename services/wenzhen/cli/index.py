"""`wenzhen index`."""

import argparse
import sys
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from wenzhen.cli.running import Subparsers
from wenzhen.errors import InvalidInput, NotFound

REPEATS_SHOWN = 5
EXAMPLES = """examples:
  wenzhen index answers.xlsx --out clinic.index          build it, or replace its entries
  wenzhen index more.csv --add --out clinic.index        add entries; a known id, or question, is updated
  wenzhen index --remove 17 23 --out clinic.index        remove entries by id
  wenzhen index --out clinic.index                       rebuild it for new QA models
"""


def register(commands: Subparsers) -> None:
    parser = commands.add_parser("index", help="build or change an answer index", epilog=EXAMPLES)
    parser.add_argument("file", nargs="?", type=Path, help="CSV, xlsx or JSON Lines with an answer column")
    parser.add_argument("--out", type=Path, required=True, metavar="INDEX", help="the index's folder")
    parser.add_argument("--add", action="store_true", help="keep the entries that the index has")
    parser.add_argument("--remove", nargs="+", default=[], metavar="ID", help="entries to drop")
    parser.add_argument("--encoding", default="utf-8", help="of the file, such as gb18030 from Chinese Excel")
    parser.add_argument(
        "--column", action="append", default=[], metavar="KEY=HEADER", help="such as question=问题描述"
    )
    parser.add_argument("--models", type=Path, metavar="REPOSITORY", help="instead of the shipped one")
    parser.add_argument("--triton", metavar="HOST:PORT", help="a Triton that serves the same repository")
    parser.add_argument(
        "--device", choices=["auto", "cpu", "cuda"], default="auto", help="for graphs run here"
    )
    parser.set_defaults(run=run)


async def run(args: argparse.Namespace) -> None:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from wenzhen.assembly import Assembly, Parts
    from wenzhen.qa.bank import build_bank
    from wenzhen.qa.entries import MAX_ENTRIES, read_entries, updated
    from wenzhen.qa.index import current_version, read_index, write_index
    from wenzhen.qa.models import QaModels, current_release
    from wenzhen.tables import named_headers

    keeping, version = args.add or not args.file, current_version(args.out)
    try:
        earlier = read_index(args.out, version) if version or not args.file else None
    except InvalidInput:
        if keeping:
            raise
        earlier = None  # the file replaces whatever is there
    entries = {entry.id: entry for entry in earlier.entries} if earlier and keeping else {}
    if args.file:
        entries = updated(entries, read_entries(args.file, args.encoding, named_headers(args.column)))
    for key in dict.fromkeys(args.remove):
        if entries.pop(key, None) is None:
            raise NotFound(f"{args.out} has no entry with the id {key!r}")
    if not 0 < len(entries) <= MAX_ENTRIES:
        raise InvalidInput(f"an index holds from 1 to {MAX_ENTRIES:,} entries; this leaves {len(entries):,}")

    assembly = Assembly(Parts(models=args.models, triton=args.triton, device=args.device))
    try:
        models = QaModels(current_release(assembly.repository), assembly.inference, remembered=1)
        with Progress(
            *Progress.get_default_columns(), MofNCompleteColumn(), console=Console(stderr=True)
        ) as bar:
            task = bar.add_task("Encoding", total=len(entries))
            bank = await build_bank(
                models, [*entries.values()], earlier, lambda count: bar.advance(task, count)
            )
    finally:
        await assembly.close()
    write_index(args.out, bank, version + 1)
    print(f"{args.out}: version {version + 1}, {len(entries):,} entries")
    if earlier:
        print(_changes({entry.id: entry for entry in earlier.entries}, entries))
    for question, count in Counter(entry.question for entry in entries.values()).most_common(REPEATS_SHOWN):
        if args.add and question and count > 1:
            print(f"warning: {count} entries answer {question!r}", file=sys.stderr)


def _changes(before: Mapping[str, object], after: Mapping[str, object]) -> str:
    changed = sum(before[key] != after[key] for key in before.keys() & after.keys())
    return (
        f"{len(after.keys() - before):,} added, {changed:,} updated, {len(before.keys() - after):,} removed"
    )
