"""Adding checkpoints to a model repository: all of them, or none."""

import hashlib
import shutil
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from wenzhen.errors import InvalidInput
from wenzhen.inference.repository import BUNDLE_NAME, Manifest, Release, Repository, Version
from wenzhen_models.checkpoint import Checkpoint
from wenzhen_models.exporting.bundle import Bundle, ExportOptions
from wenzhen_models.exporting.onnx_graph import write_graph
from wenzhen_models.exporting.triton_config import check_config, make_config

CONFIG_FILE = "config.pbtxt"
Builder = Callable[[Checkpoint, ExportOptions], Bundle]


@dataclass(frozen=True)
class Exported:
    """The version that a checkpoint has in the repository, and whether this export added it."""

    bundle: str
    version: int
    added: bool


def publish(
    checkpoints: Sequence[Checkpoint],
    root: Path,
    build: Builder,
    options: ExportOptions,
    activate: bool = True,
) -> list[Exported]:
    """Give each changed checkpoint a new version. With `activate`, it becomes the current one."""
    root.mkdir(parents=True, exist_ok=True)
    repository, report, staged = Repository(root), [], []
    # Beside the repository, because Triton takes every folder inside it for a model.
    with tempfile.TemporaryDirectory(prefix=".export-", dir=root.resolve().parent) as staging:
        for checkpoint in checkpoints:
            fingerprint = _fingerprint(checkpoint, options)
            newest = _newest(repository, checkpoint)
            if (
                newest
                and newest.fingerprint == fingerprint
                and all(newest.graph(r).exists() for r in newest.roles)
            ):
                report.append(Exported(checkpoint.name, newest.version, added=False))
                continue
            bundle = build(checkpoint, options)
            version, roles = newest.version + 1 if newest else 1, tuple(graph.role for graph in bundle.graphs)
            release = Release(Path(staging), checkpoint.name, version, fingerprint, roles)
            _stage(bundle, release, root)
            staged.append((release, checkpoint.kind))
            report.append(Exported(checkpoint.name, version, added=True))
        for release, kind in staged:
            _move_in(release, root)
            _record(repository, release, kind, activate)
    return report


def _fingerprint(checkpoint: Checkpoint, options: ExportOptions) -> str:
    if checkpoint.kind not in ("qa", "qa-deep"):
        return checkpoint.fingerprint()
    return hashlib.sha256(f"{checkpoint.fingerprint()}/{options.precision}".encode()).hexdigest()


def _newest(repository: Repository, checkpoint: Checkpoint) -> Release | None:
    if not BUNDLE_NAME.fullmatch(checkpoint.name):
        raise InvalidInput(f"{checkpoint.name!r} cannot name a model; use letters, digits, '-', '_' and '.'")
    manifest = repository.manifest(checkpoint.name)
    if manifest and manifest.kind != checkpoint.kind:
        raise InvalidInput(f"{checkpoint.name} already names a {manifest.kind} bundle in {repository.root}")
    return repository.release(checkpoint.name, max(manifest.versions)) if manifest else None


def _stage(bundle: Bundle, release: Release, root: Path) -> None:
    for graph in bundle.graphs:
        model, path = release.model(graph.role), release.graph(graph.role)
        path.parent.mkdir(parents=True)
        write_graph(graph, path)
        # A config in use is kept: changing it makes Triton reload, and operators may have tuned it.
        in_use = root / model / CONFIG_FILE
        config = in_use.read_text("utf-8") if in_use.exists() else make_config(model, graph, path)
        check_config(config, path)
        (release.root / model / CONFIG_FILE).write_text(config, "utf-8")
    for name, content in bundle.assets.items():
        release.asset(name).write_bytes(content.encode() if isinstance(content, str) else content)


def _move_in(release: Release, root: Path) -> None:
    for model in map(release.model, release.roles):
        whole = not (root / model / CONFIG_FILE).exists()
        part = Path(model) if whole else Path(model, str(release.version))
        shutil.rmtree(root / part, ignore_errors=True)  # left by an export that died before its manifest
        shutil.move(release.root / part, root / part)


def _record(repository: Repository, release: Release, kind: str, activate: bool) -> None:
    earlier = repository.manifest(release.bundle)
    entry = Version(fingerprint=release.fingerprint, roles=list(release.roles))
    manifest = Manifest(
        kind=kind,
        current=earlier.current if earlier and not activate else release.version,
        versions={**(earlier.versions if earlier else {}), release.version: entry},
    )
    repository.write_manifest(release.bundle, manifest)
