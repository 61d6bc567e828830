"""An answer bank on disk: a folder of numbered versions, of which the highest is the current one.

    clinic.index/
        wenzhen-index       marks the folder as ours
        3/                  index.json, entries.jsonl, vectors.npy, bm25/

A version is written under another name and renamed when whole, so an interrupted build changes nothing.
"""

import dataclasses
import json
import shlex
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from wenzhen.errors import Conflict, InvalidInput, NotReady
from wenzhen.qa.bank import Bank
from wenzhen.qa.entries import Entry
from wenzhen.qa.lexical import Bm25

INDEX_FORMAT = 2  # 2 added the entries' other wordings
MARKER = "wenzhen-index"
VERSIONS_KEPT = 2  # a server may still be reading the one before


def current_version(index: Path) -> int:
    """The newest whole version, or 0 where there is none yet."""
    if not index.exists():
        return 0
    if not index.is_dir() or (any(index.iterdir()) and not (index / MARKER).exists()):
        raise InvalidInput(
            f"{index} is not an answer index; `wenzhen index` makes one in a folder of its own"
        )
    return max(versions(index), default=0)


def write_index(index: Path, bank: Bank, version: int) -> None:
    """Add `version`, which the caller counted from the version that it read."""
    index.mkdir(parents=True, exist_ok=True)
    (index / MARKER).touch()
    with tempfile.TemporaryDirectory(prefix=".draft-", dir=index) as scratch:
        draft = Path(scratch, "version")
        draft.mkdir()
        with (draft / "entries.jsonl").open("w", encoding="utf-8") as lines:
            for entry in bank.entries:
                print(json.dumps(dataclasses.asdict(entry), ensure_ascii=False), file=lines)
        np.save(draft / "vectors.npy", bank.vectors)
        bank.bm25.save(draft / "bm25")
        (draft / "index.json").write_text(
            json.dumps({"format": INDEX_FORMAT, "encoder": bank.encoder}), "utf-8"
        )
        if current_version(index) >= version:
            raise Conflict(f"{index} was changed by another build meanwhile; run the command again")
        draft.rename(index / str(version))
    for old in versions(index)[:-VERSIONS_KEPT]:
        shutil.rmtree(index / str(old))


def read_index(index: Path, version: int) -> Bank:
    """Read one version."""
    if not version:
        raise InvalidInput(f"there is no answer index in {index}; build one with `wenzhen index`")
    folder = index / str(version)
    try:
        header = json.loads((folder / "index.json").read_bytes())
        if header["format"] > INDEX_FORMAT:
            raise InvalidInput(f"{index} has index format {header['format']}; upgrade wenzhen to read it")
        with (folder / "entries.jsonl").open("rb") as lines:
            entries = [_entry(**json.loads(line)) for line in lines]
        bank = Bank(entries, np.load(folder / "vectors.npy"), Bm25.load(folder / "bm25"), header["encoder"])
        if bank.vectors.shape[:2] != (2, len(entries)):
            raise ValueError("its entries and vectors differ in number")
    except (OSError, EOFError, ValueError, KeyError, TypeError, RecursionError) as error:
        raise InvalidInput(
            f"{folder} is damaged ({error}); delete it and run `wenzhen index` again"
        ) from None
    return bank


def check_encoder(index: Path, bank: Bank, encoder: str, models: Path) -> None:
    """Refuse an index whose vectors another encoder made."""
    if bank.encoder != encoder:
        command = shlex.join(["wenzhen", "index", "--out", str(index), "--models", str(models)])
        raise NotReady(f"the answer index was made with another encoder; rebuild it with `{command}`")


def versions(index: Path) -> list[int]:
    """The versions that the folder holds, oldest first."""
    return sorted(int(path.name) for path in index.iterdir() if path.name.isdecimal())


def _entry(wordings: Sequence[str] = (), **fields: str) -> Entry:
    return Entry(**fields, wordings=tuple(wordings))
