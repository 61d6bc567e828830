"""Where a command's work is done: by a running service, through Triton, or in this process."""

import argparse
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from wenzhen.errors import InvalidInput

if TYPE_CHECKING:
    from wenzhen.client import AsyncClient

LOCAL_FLAGS = ("triton", "models", "rules", "concepts", "protocols", "departments", "answers")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The flags that `connect` reads. It also reads `--answers` and `--encoding` where a command has them."""
    local = parser.add_argument_group("in this process (the default)")
    local.add_argument(
        "--models", type=Path, metavar="REPOSITORY", help="a model repository, instead of the shipped one"
    )
    local.add_argument(
        "--triton", metavar="HOST:PORT", help="run the graphs on a Triton that serves the same repository"
    )
    local.add_argument(
        "--device", choices=["auto", "cpu", "cuda"], default="auto", help="for graphs run here"
    )
    local.add_argument("--rules", type=Path, metavar="FILE", help="the clinic's own danger-sign rules")
    local.add_argument(
        "--concepts", type=Path, metavar="FILE", help="the clinic's additions to the concept table"
    )
    local.add_argument("--protocols", type=Path, metavar="PATH", help="the clinic's own history protocols")
    local.add_argument(
        "--departments", type=Path, metavar="FILE", help="the clinic's own table of departments"
    )
    add_server_arguments(parser)


def add_server_arguments(parser: argparse.ArgumentParser, required: bool = False) -> None:
    """The flags that name a running service, and prove who is calling."""
    remote = parser.add_argument_group("through a running service")
    remote.add_argument("--server", metavar="HOST:PORT", required=required, help="such as 127.0.0.1:50051")
    remote.add_argument("--token", help="a bearer token (default: $WENZHEN_TOKEN)")
    remote.add_argument("--tls", action="store_true", help="use TLS, trusting the system's authorities")
    remote.add_argument("--ca", type=Path, metavar="PEM", help="use TLS, trusting this authority")
    remote.add_argument("--cert", type=Path, metavar="PEM", help="our certificate, for mutual TLS")
    remote.add_argument("--key", type=Path, metavar="PEM", help="its private key")


@asynccontextmanager
async def connect(args: argparse.Namespace) -> AsyncIterator["AsyncClient"]:
    """A client of the services that the flags describe."""
    if args.server:
        async with _remote(args) as client:
            yield client
        return
    from wenzhen.assembly import Parts, embedded

    given = {
        flag: value
        for flag in (*LOCAL_FLAGS, "device", "encoding", "column")
        if (value := getattr(args, flag, None))
    }
    async with embedded(Parts(**given)) as client:
        yield client


def _remote(args: argparse.Namespace) -> "AsyncClient":
    from wenzhen.client import AsyncClient, Tls

    for flag in LOCAL_FLAGS:
        if getattr(args, flag, None):
            raise InvalidInput(f"--{flag} has no effect with --server; give it to `wenzhen serve` instead")
    if bool(args.cert) != bool(args.key):
        raise InvalidInput("mutual TLS needs both --cert and --key")
    tls = Tls(args.ca, args.cert, args.key) if args.tls or args.ca or args.cert else None
    return AsyncClient(args.server, token=args.token or os.environ.get("WENZHEN_TOKEN"), tls=tls)
