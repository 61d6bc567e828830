"""`wenzhen simulate`."""

import argparse
from dataclasses import fields
from pathlib import Path
from typing import Any

from wenzhen.cli import backend
from wenzhen.cli.lines import write_json
from wenzhen.cli.running import Subparsers, whole_number
from wenzhen.simulator.metrics import Metrics
from wenzhen.simulator.patient import PatientKind

EXAMPLES = """examples:
  wenzhen simulate data/diagnosis/dxy/test_set.json --pack dxy
  wenzhen simulate visits.xlsx --text --patient denying
  wenzhen simulate cases.json --patient denying --max-questions 5 --json --server 127.0.0.1:50051
"""


def register(commands: Subparsers) -> None:
    parser = commands.add_parser("simulate", help="score a pack on a file of cases", epilog=EXAMPLES)
    parser.add_argument("cases", type=Path, help="a clinic's records in CSV or xlsx, or a JSON list of cases")
    parser.add_argument(
        "--column", action="append", default=[], metavar="KEY=HEADER", help="name a column of the records"
    )
    parser.add_argument("--encoding", default="utf-8", help="of CSV files (default: utf-8)")
    parser.add_argument("--json", action="store_true", help="write one record")
    parser.add_argument("--pack", default="", help="the pack to score (default: paediatrics)")
    parser.add_argument(
        "--patient",
        choices=[kind.value for kind in PatientKind],
        default=PatientKind.RECORDED,
        help="on an unrecorded symptom: recorded says 'not sure', denying says 'no', noisy also errs",
    )
    parser.add_argument(
        "--max-questions", type=whole_number, metavar="N", help="instead of the pack's own limit"
    )
    parser.add_argument("--text", action="store_true", help="open with each case's self_report")
    parser.add_argument("--triage", action="store_true", help="run the danger-sign rules too")
    parser.add_argument("--history", action="store_true", help="play the whole interview, as a parent has it")
    parser.add_argument("--seed", type=whole_number, default=0, metavar="N", help="of the noisy patient")
    parser.add_argument("--details", action="store_true", help="add each case's result")
    backend.add_arguments(parser)
    parser.set_defaults(run=run)


async def run(args: argparse.Namespace) -> None:
    from rich.console import Console
    from rich.progress import Progress

    from wenzhen.common.enums import STOP_REASON
    from wenzhen.concepts import ConceptTable
    from wenzhen.errors import WenzhenError
    from wenzhen.simulator.goals import goal_of
    from wenzhen.simulator.labels import in_terms_of
    from wenzhen.simulator.records import read_consultations
    from wenzhen.simulator.servicer import PATIENT_KIND
    from wenzhen.v1.simulator_pb2 import RunCasesRequest

    concepts = ConceptTable.load(args.concepts, encoding=args.encoding)
    cases = read_consultations(args.cases, args.encoding, concepts, args.column)
    request = RunCasesRequest(
        pack=args.pack,
        patient=PATIENT_KIND.encode(PatientKind(args.patient)),
        seed=args.seed,
        max_questions=args.max_questions,
        open_with_text=args.text,
        triage=args.triage,
        history=args.history,
    )
    report: dict[str, Any] = {}
    results: dict[int, dict[str, Any]] = {}
    console = Console(stderr=True)
    async with backend.connect(args) as client:
        try:
            named = in_terms_of(await client.pack(args.pack), cases, concepts)
        except WenzhenError as error:
            if type(error) is not WenzhenError:
                raise
            named = list(cases)  # `serve simulator` by itself has no ListPacks
        request.goals.extend(map(goal_of, named))
        with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
            bar = progress.add_task("Interviewing", total=len(cases))
            async for event in client.stream(request):
                if event.HasField("metrics"):
                    report = {field.name: getattr(event.metrics, field.name) for field in fields(Metrics)}
                    report |= {"screens": event.metrics.screens} if args.history else {}
                    continue
                verdict = event.verdict
                results[verdict.index] = {
                    "id": cases[verdict.index].id,
                    "conditions": list(verdict.conditions),
                    "questions": len(verdict.questions),
                    "asked": list(verdict.questions),
                    "rank": verdict.rank or None,
                    "stop_reason": STOP_REASON.decode(verdict.stop_reason),
                }
                progress.advance(bar)
    details = [results[index] for index in sorted(results)] if args.details else []
    if args.json:
        write_json(report | {"results": details} if args.details else report)
        return
    for result in details:
        leading, asked = "、".join(result["conditions"][:3]) or "-", "、".join(result["asked"]) or "nothing"
        print(f"{result['id']}: {leading} (true one at {result['rank'] or '-'}); asked {asked}")
    for name, value in report.items():
        print(f"{name:<13}{value if name == 'cases' else format(value, '.3f')}")
