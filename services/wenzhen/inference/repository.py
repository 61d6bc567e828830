"""The model repository: Triton's folders, plus a manifest for each bundle.

A bundle (a pack, `language` or `qa`) is a set of graphs and asset files versioned as one:

    dxy.json                        the manifest, which names the current version
    dxy_generator/config.pbtxt
    dxy_generator/1/model.onnx      the first graph's folder also holds the assets
    dxy_engine/...
"""

import re
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel, ValidationError

from wenzhen.common.files import write_atomically
from wenzhen.errors import NotFound, Unavailable

MANIFEST_FORMAT = 1
BUNDLE_NAME = re.compile(r"\w[\w.-]{0,63}", re.ASCII)


class Version(BaseModel):
    """One export of a bundle: the checksum of its checkpoint, and the roles of its graphs."""

    fingerprint: str
    roles: list[str]


class Manifest(BaseModel):
    """Every version of a bundle, and the one that new work uses."""

    format: int = MANIFEST_FORMAT
    kind: str
    current: int
    versions: dict[int, Version]


@dataclass(frozen=True)
class Release:
    """One version of one bundle. Its files never change."""

    root: Path
    bundle: str
    version: int
    fingerprint: str
    roles: tuple[str, ...]

    def model(self, role: str) -> str:
        """The name under which a graph of this bundle is served."""
        return f"{self.bundle}_{role}"

    def graph(self, role: str) -> Path:
        """The ONNX file of a graph."""
        return graph_path(self.root, self.model(role), self.version)

    def asset(self, filename: str) -> Path:
        """A file that was exported with the graphs, such as a vocabulary."""
        return self.graph(self.roles[0]).with_name(filename)


class Repository:
    """Reads manifests, and notices when they change."""

    def __init__(self, root: Path) -> None:
        if not root.is_dir():
            raise NotFound(f"there is no model repository at {root}")
        self.root = root
        self._manifests: dict[str, tuple[tuple[int, int], Manifest]] = {}

    @classmethod
    def shipped(cls) -> "Repository":
        """The models that come with wenzhen: inside the wheel, or at the top of a checkout."""
        package = Path(__file__).resolve().parents[1]
        in_wheel = package / "model_repository"
        return cls(in_wheel if in_wheel.is_dir() else package.parents[1] / "model_repository")

    def bundles(self, kind: str | None = None) -> list[str]:
        """The names of the bundles, or of those of one kind: `pack`, `language` or `qa`."""
        names = sorted(path.stem for path in self.root.glob("*.json"))
        return [name for name in names if (found := self.manifest(name)) and kind in (None, found.kind)]

    def manifest(self, bundle: str) -> Manifest | None:
        """The bundle's manifest as it is now, or None when there is no such bundle."""
        if not BUNDLE_NAME.fullmatch(bundle):
            return None
        path = self.root / f"{bundle}.json"
        try:
            stat = path.stat()
        except FileNotFoundError:
            if not self.root.is_dir():
                raise Unavailable("the model repository has been moved or removed") from None
            return None
        stamp = (stat.st_ino, stat.st_mtime_ns)
        cached = self._manifests.get(bundle)
        if cached is None or cached[0] != stamp:
            cached = self._manifests[bundle] = (stamp, _read_manifest(path))
        return cached[1]

    def release(self, bundle: str, version: int | None = None) -> Release:
        """A version of a bundle, by default the current one."""
        manifest = self.manifest(bundle)
        if manifest is None:
            held = ", ".join(self.bundles()) or "nothing"
            raise NotFound(f"the model repository has no {bundle!r}; it holds {held}")
        version = manifest.current if version is None else version
        if version not in manifest.versions:
            held = ", ".join(map(str, manifest.versions))
            raise NotFound(f"{bundle} has no version {version}; its versions are {held}")
        entry = manifest.versions[version]
        return Release(self.root, bundle, version, entry.fingerprint, tuple(entry.roles))

    def activate(self, bundle: str, version: int) -> None:
        """Make an exported version the current one: the last step of a roll-out or a roll-back."""
        self.release(bundle, version)
        manifest = _read_manifest(self.root / f"{bundle}.json")
        self.write_manifest(bundle, manifest.model_copy(update={"current": version}))

    def write_manifest(self, bundle: str, manifest: Manifest) -> None:
        """Replace a manifest in one step."""
        write_atomically(self.root / f"{bundle}.json", manifest.model_dump_json(indent=2).encode() + b"\n")


def graph_path(root: Path, model: str, version: int) -> Path:
    """Where Triton expects a version of a model."""
    return root / model / str(version) / "model.onnx"


def _read_manifest(path: Path) -> Manifest:
    """Callers may see the errors, which therefore name no folder."""
    try:
        manifest = Manifest.model_validate_json(path.read_bytes())
    except ValidationError as error:
        raise Unavailable(f"the manifest {path.name} is damaged: {error.errors()[0]['msg']}") from None
    if manifest.format > MANIFEST_FORMAT:
        raise Unavailable(
            f"the manifest {path.name} has format {manifest.format}; upgrade wenzhen to read it"
        )
    return manifest
