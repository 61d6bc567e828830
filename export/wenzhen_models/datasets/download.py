"""Fetches a public data set at its pinned commit, and keeps it only if its checksums match."""

import hashlib
import http.client
import urllib.request
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from wenzhen.common.files import write_atomically
from wenzhen.errors import InvalidInput, Unavailable
from wenzhen_models.datasets.download_formats import Files, content_checksum

GITHUB = "https://github.com"
MAX_DOWNLOAD_BYTES = 1024 * 1024 * 1024

_TIMEOUT_SECONDS = 60


@dataclass(frozen=True)
class Source:
    """A data set: where it is published, and the files that it becomes under `folder`.

    With `convert`, `path` is the one file to convert, or empty for a zip of the whole repository.
    With `inputs` too, those files of the folder `path` are converted together. Without `convert`, `path` is
    the folder that holds the files. `exact` checksums are of the bytes, and others are by `digest`.
    A file that has more than one good copy has their checksums between blanks.
    """

    folder: str
    terms: str
    repository: str
    commit: str
    path: str
    checksums: Mapping[str, str]
    convert: Callable[..., Files] | None = None
    exact: bool = False
    inputs: tuple[str, ...] = ()
    digest: Callable[[str, bytes], str] = content_checksum

    def is_in(self, data: Path) -> bool:
        """Whether every file is already there, and intact."""
        paths = {name: data / self.folder / name for name in self.checksums}
        return all(path.is_file() and self.matches(name, path.read_bytes()) for name, path in paths.items())

    def matches(self, name: str, content: bytes) -> bool:
        """Whether this is the pinned content of the named file."""
        if self.exact:
            return hashlib.sha256(content).hexdigest() == self.checksums[name]
        try:
            return self.digest(name, content) in self.checksums[name].split()
        except Exception:  # whatever cannot be parsed is not the pinned content
            return False


def download(source: Source, data: Path, mirror: str = GITHUB) -> None:
    """Write the data set's files under `data`. Nothing is written unless all of them are right."""
    if not mirror.startswith(("https://", "http://")):
        raise InvalidInput(f"the mirror must be an http or https address, not {mirror!r}")
    repository = f"{mirror.rstrip('/')}/{source.repository}"
    raw = f"{repository}/raw/{source.commit}/{source.path}".rstrip("/")
    if source.convert is None:
        files = {name: _fetch(f"{raw}/{name}") for name in source.checksums}
    else:
        url = raw if source.path else f"{repository}/archive/{source.commit}.zip"
        contents = [_fetch(f"{url}/{name}") for name in source.inputs] or [_fetch(url)]
        try:
            files = source.convert(*contents)
        except Exception as error:  # the parsers of zip, pickle and literals each fail in many ways
            raise InvalidInput(f"{url} is not in the expected format ({error!r:.200})") from None
    for name in source.checksums:
        if not source.matches(name, files[name]):
            raise InvalidInput(f"{name} from {repository} does not match its checksum, and was not kept")
    (data / source.folder).mkdir(parents=True, exist_ok=True)
    for name in source.checksums:
        write_atomically(data / source.folder / name, files[name])


def _fetch(url: str) -> bytes:
    content = bytearray()
    try:
        with urllib.request.urlopen(url, timeout=_TIMEOUT_SECONDS) as response:
            while chunk := response.read(1024 * 1024):
                content += chunk
                if len(content) > MAX_DOWNLOAD_BYTES:
                    raise InvalidInput(f"{url} is larger than the limit of {MAX_DOWNLOAD_BYTES:,} bytes")
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise Unavailable(f"cannot download {url}: {error}") from None
    return bytes(content)
