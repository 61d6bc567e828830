"""Finding the cases that a command was pointed at."""

from collections.abc import Sequence
from pathlib import Path

from wenzhen.concepts import ConceptTable
from wenzhen.errors import InvalidInput
from wenzhen.simulator.cases import Case, read_cases
from wenzhen.simulator.records import read_consultations


def read_split(folder: Path, split: str) -> list[Case]:
    """The cases in a data set's `train_set.json` or `test_set.json`, which may be gzipped."""
    for name in (f"{split}_set.json", f"{split}_set.json.gz"):
        if (folder / name).exists():
            return read_cases(folder / name)
    raise InvalidInput(f"there is no {split}_set.json in {folder}; `make data` downloads the public sets")


def read_source(path: Path, encoding: str, concepts: ConceptTable, columns: Sequence[str] = ()) -> list[Case]:
    """The cases in a data set's training split, a case file or a clinic's table."""
    return (
        read_split(path, "train") if path.is_dir() else read_consultations(path, encoding, concepts, columns)
    )
