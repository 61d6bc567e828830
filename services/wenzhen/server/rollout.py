"""Switching a bundle to another version, once it has run here and every Triton serves it."""

import asyncio
import socket
import time
from collections.abc import Sequence

from wenzhen.errors import InvalidInput, NotFound, NotReady, WenzhenError
from wenzhen.inference import Release, Repository
from wenzhen.inference.embedded import EmbeddedInference
from wenzhen.server.models import check_release

RECHECK_SECONDS = 0.5


async def activate(
    repository: Repository, bundle: str, version: int, tritons: Sequence[str], wait_seconds: float
) -> None:
    """Make `version` current, or change nothing. A roll-back is the same step, to an earlier version.

    A name in `tritons` stands for every server that it resolves to.
    """
    release = repository.release(bundle, version)
    inference = EmbeddedInference(repository, "cpu")
    try:
        await check_release(repository, release, inference)
    except WenzhenError as error:
        raise NotReady(f"{error}; nothing was changed") from None
    finally:
        await inference.close()
    deadline = time.monotonic() + wait_seconds
    while lagging := [server for name in tritons for server in await _lagging(name, release)]:
        if time.monotonic() >= deadline:
            raise NotReady(
                f"Triton at {', '.join(lagging)} is not serving version {version} of {bundle}; "
                "nothing was changed"
            )
        await asyncio.sleep(RECHECK_SECONDS)
    repository.activate(bundle, version)


async def _lagging(name: str, release: Release) -> list[str]:
    return [server for server in await _resolve(name) if not await _serves(server, release)]


async def _serves(server: str, release: Release) -> bool:
    from wenzhen.inference.triton import TritonInference

    triton = TritonInference(server)
    try:
        return all([await triton.ready(release.model(role), release.version) for role in release.roles])
    finally:
        await triton.close()


async def _resolve(name: str) -> list[str]:
    host, _, port = name.removeprefix("dns:///").rpartition(":")
    if not (host and port.isdecimal() and int(port) <= 65535):
        raise InvalidInput(f"--triton should be HOST:PORT, not {name!r}")
    try:
        found = await asyncio.get_running_loop().getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
    except (socket.gaierror, UnicodeError):
        raise NotFound(f"there is no host named {host!r}") from None
    # A server with both kinds of address, as `localhost` has, may listen on IPv4 alone.
    ipv4 = {f"{address[0]}:{port}" for family, *_, address in found if family == socket.AF_INET}
    return sorted(ipv4 or {f"[{address[0]}]:{port}" for *_, address in found})
