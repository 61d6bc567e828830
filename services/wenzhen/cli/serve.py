"""`wenzhen serve`."""

import argparse
import asyncio
import logging
import os
import sys

from wenzhen.cli.running import Subparsers
from wenzhen.server.settings import SERVICES, Settings, flag_of, unknown_variables

TABLES = ("rules", "concepts", "protocols", "departments")
EXAMPLES = """Every flag is also a variable: --http-port is WENZHEN_HTTP_PORT. The flag wins.

examples:
  wenzhen serve
  wenzhen serve dialogue --triton 127.0.0.1:8001 --store redis://127.0.0.1:6379/0
  wenzhen serve --host 0.0.0.0 --token-key-file key --tls-cert cert.pem --tls-key key.pem
"""


def register(commands: Subparsers) -> None:
    """Add the command, with a flag for each field of `Settings`."""
    summary = "serve gRPC and the console: one service, or all in one process"
    parser = commands.add_parser("serve", help=summary, epilog=EXAMPLES)
    parser.add_argument("service", nargs="?", choices=SERVICES, help="all of them when left out")
    parser.add_argument(
        "--check", action="store_true", help="check the flags, variables and tables, then exit"
    )
    for name, field in Settings.model_fields.items():
        shown = f" (default: {field.default})" if field.default else ""
        kind = {"action": "store_true"} if field.annotation is bool else {"metavar": field.title}
        parser.add_argument(flag_of(name), default=None, help=f"{field.description}{shown}", **kind)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    """Serve until SIGTERM or SIGINT."""
    flags = {name: value for name in Settings.model_fields if (value := getattr(args, name)) is not None}
    settings = Settings.read(args.service, flags)

    from wenzhen.rpc.logs import configure_logging, log

    configure_logging(settings.log_level, None if args.check else settings.audit_log)
    for variable in unknown_variables(os.environ):
        log(logging.WARNING, "unknown variable", variable=variable)
    if args.check:
        _check_tables(settings)
        return
    settings.check_files()

    from wenzhen.server.process import serve

    with asyncio.Runner(loop_factory=fast_loop) as runner:
        runner.run(serve(args.service, settings))


def _check_tables(settings: Settings) -> None:
    """A missing file only gets a warning, since the settings may be meant for another machine."""
    from wenzhen.rpc.logs import log

    found = {}
    for name in TABLES:
        if (path := getattr(settings, name)) and path.exists():
            found[name] = path
        elif path:
            log(logging.WARNING, "not checked", flag=flag_of(name), cause=f"there is no {path}")
    if found:
        from wenzhen.assembly import Assembly, Parts
        from wenzhen.history import Departments, Protocols

        tables = Assembly(Parts(encoding=settings.encoding, **found))
        protocols = Protocols.load(tables.parts.protocols, tables.concepts, tables.rules.findings_of)
        Departments.load(tables.parts.departments, protocols)


def fast_loop() -> asyncio.AbstractEventLoop:
    """uvloop's event loop, where there is one."""
    if sys.platform == "win32":
        return asyncio.new_event_loop()
    import uvloop

    return uvloop.new_event_loop()
