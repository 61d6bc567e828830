"""`wenzhen report` and `wenzhen export-visits`: what a clinic takes from its own visits."""

import argparse
import json
import sys
from pathlib import Path

from wenzhen.cli import backend
from wenzhen.cli.running import Subparsers
from wenzhen.common.files import write_atomically
from wenzhen.errors import InvalidInput, NotReady

REPORT_EXAMPLES = """examples:
  wenzhen report --server 127.0.0.1:50051 --out report.xlsx
  wenzhen report --server 127.0.0.1:50051 --from 2026-11-01 --to 2026-11-30 --out november.xlsx
"""
EXPORT_EXAMPLES = """The server needs --keep-visits-days. With tokens, this needs the role `records`.

example:
  wenzhen export-visits --server 127.0.0.1:50051 --out visits.xlsx
"""


def register(commands: Subparsers) -> None:
    """Add the commands."""
    report = commands.add_parser("report", help="save the department head's report", epilog=REPORT_EXAMPLES)
    report.add_argument("--out", type=Path, required=True, metavar="FILE.xlsx")
    report.add_argument(
        "--from", dest="first", default="", metavar="YYYY-MM-DD", help="(default: 30 days in all)"
    )
    report.add_argument("--to", dest="last", default="", metavar="YYYY-MM-DD", help="(default: today)")
    report.add_argument("--department", default="", help="(default: all of them)")
    backend.add_server_arguments(report, required=True)
    report.set_defaults(run=save_report)

    summary = "save the confirmed visits that a clinic keeps, as training records"
    export = commands.add_parser("export-visits", help=summary, epilog=EXPORT_EXAMPLES)
    export.add_argument("--out", type=Path, required=True, metavar="FILE", help="ending in .xlsx or .jsonl")
    backend.add_server_arguments(export, required=True)
    export.set_defaults(run=export_visits)


async def save_report(args: argparse.Namespace) -> None:
    """Write the workbook that the server makes."""
    from wenzhen.v1.desk_pb2 import GetReportRequest

    _check_ending(args.out, ".xlsx")
    request = GetReportRequest(
        first_day=args.first, last_day=args.last, department=args.department, spreadsheet=True
    )
    async with backend.connect(args) as client:
        response = await client.call(request)
    write_atomically(args.out, response.spreadsheet)
    report = response.report
    print(
        f"{args.out}: {report.total.visits:,} visits, {report.first_day} to {report.last_day}",
        file=sys.stderr,
    )


async def export_visits(args: argparse.Namespace) -> None:
    """Write one row for each kept visit, in columns that `wenzhen-models train diagnosis` reads."""
    from wenzhen.desk.spreadsheet import training_row, workbook
    from wenzhen.v1.desk_pb2 import ListKeptVisitsRequest

    _check_ending(args.out, ".xlsx", ".jsonl")
    rows, token = [], None
    async with backend.connect(args) as client:
        while token != "":
            page = await client.call(ListKeptVisitsRequest(page_token=token))
            rows += [training_row(visit) for visit in page.visits]
            token = page.next_page_token
    if not rows:
        cause = "no doctor has recorded a diagnosis" if page.keep_days else "--keep-visits-days is off for it"
        raise NotReady(f"the clinic has kept no visits: {cause}")
    if args.out.suffix.lower() == ".xlsx":
        write_atomically(args.out, workbook({"就诊记录": rows}))
    else:
        write_atomically(
            args.out, "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows).encode()
        )
    print(f"{args.out}: {len(rows):,} visits", file=sys.stderr)


def _check_ending(path: Path, *endings: str) -> None:
    if path.suffix.lower() not in endings:
        raise InvalidInput(f"--out must end in {' or '.join(endings)}")
