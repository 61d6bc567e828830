"""`wenzhen demo`."""

import argparse
import sys
import tempfile
from pathlib import Path

from wenzhen.cli.running import Subparsers, whole_number
from wenzhen.common.limits import check_count

MAX_WAITING, MAX_DAYS = 500, 60
EXAMPLES = """It listens on this machine alone, and its store is a temporary file that is removed at the end.
It ignores WENZHEN_* variables, so it never touches a real store or webhook.

example:
  wenzhen demo
"""


def register(commands: Subparsers) -> None:
    """Add the command."""
    summary = "serve the console, with a desk full of simulated visits"
    parser = commands.add_parser("demo", help=summary, epilog=EXAMPLES)
    for flag, default, meaning in (
        ("--waiting", 60, "children in the queue"),
        ("--days", 29, "earlier days in the report"),
        ("--http-port", 8080, "for the console"),
        ("--port", 50051, "for gRPC"),
    ):
        parser.add_argument(
            flag, type=whole_number, default=default, metavar="N", help=f"{meaning} (default: {default})"
        )
    parser.set_defaults(run=run)


async def run(args: argparse.Namespace) -> None:
    """Fill a store, then serve it until SIGTERM or SIGINT."""
    from wenzhen.assembly import Assembly, Parts
    from wenzhen.demo.clinic import DAY, KEEP_DAYS, fill
    from wenzhen.qa.entries import SAMPLE_BANK
    from wenzhen.rpc.logs import configure_logging
    from wenzhen.server.process import serve
    from wenzhen.server.settings import Settings
    from wenzhen.store import open_store

    check_count("waiting children", args.waiting, MAX_WAITING)
    check_count("days", args.days, MAX_DAYS)
    with tempfile.TemporaryDirectory(prefix="wenzhen-demo-") as folder:
        assembly = Assembly(Parts(setting="waiting_room", lifetime_seconds=DAY))
        defaults = {name: field.default for name, field in Settings.model_fields.items()}
        chosen = {
            "store": str(Path(folder, "demo.sqlite")),
            "port": args.port,
            "http_port": args.http_port,
            "setting": "waiting_room",
            "keep_visits_days": KEEP_DAYS,
            "answers": SAMPLE_BANK if assembly.repository.bundles("qa") else None,
        }
        settings = Settings.read(None, defaults | chosen)
        print("Interviewing simulated families...", file=sys.stderr, flush=True)
        store = open_store(settings.store)
        try:
            await fill(assembly, store, args.waiting, args.days)
        finally:
            await assembly.close()
            await store.close()
        configure_logging(settings.log_level, None)
        if settings.http_port:
            print(
                f"Open http://127.0.0.1:{settings.http_port}/#view=doctor (Ctrl+C ends it)", file=sys.stderr
            )
        await serve(None, settings)
