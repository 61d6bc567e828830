"""`wenzhen handoff`."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from wenzhen.cli import backend
from wenzhen.cli.running import Subparsers

if TYPE_CHECKING:
    from wenzhen.v1.dialogue_pb2 import GetHandoffResponse

EXAMPLES = """examples:
  wenzhen handoff INTERVIEW_ID --server 127.0.0.1:50051
  wenzhen handoff INTERVIEW_ID --server 127.0.0.1:50051 --fhir > bundle.json

Without a server, `wenzhen chat --note FILE --fhir FILE` saves the same.
"""


def register(commands: Subparsers) -> None:
    parser = commands.add_parser("handoff", help="print an interview's intake note", epilog=EXAMPLES)
    parser.add_argument("interview_id")
    parser.add_argument("--fhir", action="store_true", help="print the FHIR R4 Bundle instead")
    backend.add_server_arguments(parser, required=True)
    parser.set_defaults(run=run)


async def run(args: argparse.Namespace) -> None:
    async with backend.connect(args) as client:
        handoff = await client.handoff(args.interview_id)
    print(handoff.fhir_bundle if args.fhir else handoff.note)


def save_handoff(handoff: "GetHandoffResponse", note: Path | None, fhir: Path | None) -> None:
    """Write whichever of the two files was asked for."""
    for path, content in ((note, handoff.note), (fhir, handoff.fhir_bundle)):
        if path:
            path.write_text(content + "\n", encoding="utf-8")
