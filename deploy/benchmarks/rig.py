"""What the benchmarks share: servers, patients, interleaved rounds and tables."""

import shutil
import statistics
import sys
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

import psutil

from deploy.local import Server, free_port
from wenzhen.client import AsyncClient
from wenzhen.inference import Repository
from wenzhen.inference.repository import Manifest, Version
from wenzhen.load.patients import Patients, Typing

Name = TypeVar("Name")
Result = TypeVar("Result")


def service(name: str | None, program: Sequence[str | Path] | None = None, **settings: object) -> Server:
    """`wenzhen serve NAME`, or all the services, on a free port and with no HTTP unless a port is given."""
    port = free_port()
    flags = [f"--{key.replace('_', '-')}={value}" for key, value in {"http_port": "off", **settings}.items()]
    serve = [*(program or [sys.executable, "-m", "wenzhen"]), "serve"]
    command = [*serve, *([name] if name else []), f"--port={port}", *flags]
    return Server("wenzhen serve", command, [port])


def copy_bundle(source: Path, bundle: str, target: Path) -> None:
    """Put a bundle's current version in another repository. Triton would start a process for each other."""
    release = Repository(source).release(bundle)
    for role in release.roles:
        version, model = release.graph(role).parent, target / release.model(role)
        shutil.copytree(version, model / version.name)
        shutil.copy(version.with_name("config.pbtxt"), model)
    entry = Version(fingerprint=release.fingerprint, roles=list(release.roles))
    manifest = Manifest.model_validate_json((source / f"{bundle}.json").read_bytes())
    Repository(target).write_manifest(
        bundle, manifest.model_copy(update={"versions": {release.version: entry}})
    )


def interview_models(source: Path, pack: str, target: Path) -> Path:
    """A repository of one pack and the tagger."""
    for bundle in (pack, *Repository(source).bundles("language")):
        copy_bundle(source, bundle, target)
    return target


async def patients_of(client: AsyncClient, pack: str, typing: Typing) -> Patients:
    """The seeded patients of `wenzhen load`."""
    return Patients(pack, list((await client.pack(pack)).symptoms), typing)


def cpu_seconds(server: Server) -> float:
    """The processor time that a server and its children have used."""
    parent = psutil.Process(server.pid)
    return sum(sum(process.cpu_times()[:2]) for process in (parent, *parent.children(recursive=True)))


def megabytes(server: Server) -> float:
    """A server's resident memory."""
    return float(psutil.Process(server.pid).memory_info().rss / 1e6)


async def interleave(
    contenders: Mapping[Name, Callable[[], Awaitable[Result]]], rounds: int
) -> dict[Name, list[Result]]:
    """Run the contenders in turn, reversing the order each round, after a round that is thrown away."""
    results: dict[Name, list[Result]] = {name: [] for name in contenders}
    for number in range(rounds + 1):
        for name in list(contenders)[:: -1 if number % 2 else 1]:
            results[name].append(await contenders[name]())
    return {name: measured[1:] for name, measured in results.items()}


def spread(values: Iterable[float], digits: int = 2) -> str:
    """The median of the rounds, then the least and the greatest."""
    ordered = sorted(values)
    return f"{statistics.median(ordered):.{digits}f} ({ordered[0]:.{digits}f}-{ordered[-1]:.{digits}f})"


def ratio(above: Iterable[float], below: Iterable[float]) -> str:
    """The spread of a ratio taken within each round."""
    return spread(one / other for one, other in zip(above, below, strict=True))


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a Markdown table."""
    lines = [header, ["---"] * len(header), *rows]
    print(f"\n{title}\n", *(f"| {' | '.join(map(str, line))} |" for line in lines), sep="\n", flush=True)
