"""`wenzhen token`."""

import argparse
import math
import os
import time
from pathlib import Path

from wenzhen.access import Role
from wenzhen.cli.running import Subparsers
from wenzhen.errors import InvalidInput

TESTER_RATE_LIMIT = 10_000.0  # simulated patients answer at once
MAX_HOURS = 24 * 366

EXAMPLES = """roles:
  kiosk   starts interviews, and gets a parent's token for each; reads nothing
  staff   holds, reads, lists and deletes the clinic's interviews
  records reads notes, the report and kept visits, for the record system
  tester  runs the simulator and `wenzhen load`, apart from real interviews

example:
  openssl rand -hex 32 > key
  wenzhen token staff --clinic east --subject dr.li --token-key-file key
"""


def register(commands: Subparsers) -> None:
    """Add the command."""
    summary = "print a bearer token for a server that has the same key"
    parser = commands.add_parser("token", help=summary, epilog=EXAMPLES)
    parser.add_argument("role", choices=[role.value for role in Role if role is not Role.PARENT])
    parser.add_argument("--clinic", required=True, help="whose interviews the token reaches")
    parser.add_argument("--subject", required=True, help="who holds it, as the audit trail will name them")
    parser.add_argument(
        "--visit", metavar="ID", help="a kiosk's token for this visit alone, which can rejoin it"
    )
    parser.add_argument("--hours", type=positive_number, default=12, help="how long it lasts (default: 12)")
    parser.add_argument(
        "--rate-limit", type=positive_number, metavar="N", help="its own limit of calls a second"
    )
    parser.add_argument(
        "--token-key-file", type=Path, metavar="FILE", help="(default: $WENZHEN_TOKEN_KEY_FILE)"
    )
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    """Print one token."""
    from wenzhen.access.tokens import Tokens

    key_file = args.token_key_file or os.environ.get("WENZHEN_TOKEN_KEY_FILE")
    if not key_file:
        raise InvalidInput("give the server's key with --token-key-file or WENZHEN_TOKEN_KEY_FILE")
    if args.hours > MAX_HOURS:
        raise InvalidInput(f"--hours can be at most {MAX_HOURS:,}, which is a year")
    role, expire_time = Role(args.role), time.time() + args.hours * 3600
    if args.visit and role is not Role.KIOSK:
        raise InvalidInput("--visit is for a kiosk's token")
    rate = args.rate_limit or (TESTER_RATE_LIMIT if role is Role.TESTER else None)
    print(Tokens.load(Path(key_file)).issue(role, args.subject, args.clinic, expire_time, rate, args.visit))


def positive_number(text: str) -> float:
    """An argument that is finite and above 0."""
    try:
        if 0 < float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a number above 0")
