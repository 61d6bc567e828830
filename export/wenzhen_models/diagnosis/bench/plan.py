"""What the benchmark runs at each size, and its store of finished runs."""

import hashlib
import logging
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from pydantic import TypeAdapter

from wenzhen.common.files import write_atomically
from wenzhen.simulator.cases import Case
from wenzhen.simulator.patient import PatientKind
from wenzhen_models.diagnosis.scoring import Scores, cross_validation, pool
from wenzhen_models.diagnosis.sources import read_split

log = logging.getLogger(__name__)

Results = dict[str, dict[PatientKind, Scores]]  # by method, then by kind of patient
_RESULTS = TypeAdapter(Results)


class DataSet(NamedTuple):
    """A public set, its mean-question budget, and how often the full size repeats its cross-validation."""

    title: str
    folder: str
    budget: float
    repeats: int


DXY, MZ10 = DataSet("Dxy", "dxy", 5, 5), DataSet("MZ-10", "mz10", 7.6, 2)
DATA_SETS = (
    DXY,
    DataSet("MuZhi", "muzhi", 5, 5),
    DataSet("MZ-4", "mz4", 7, 3),
    MZ10,
    DataSet("SymCat-90", "symcat90", 12, 1),
)
TEST_SEEDS = 5


class Split(NamedTuple):
    """One run's cases and seed."""

    name: str
    training: list[Case]
    held_out: list[Case]
    seed: int


@dataclass(frozen=True)
class Plan:
    """The quick size keeps to Dxy, one cross-validation and one test seed."""

    data: Path
    out: Path
    full: bool
    most_seeds: int | None = None
    folders: Sequence[str] | None = None  # of the sets to run, instead of the size's
    beside: Sequence[Path] = ()  # repositories whose `paediatrics` is scored beside the shipped one
    _cases: dict[tuple[str, str], list[Case]] = field(default_factory=dict)

    @property
    def data_sets(self) -> tuple[DataSet, ...]:
        if self.folders:
            return tuple(each for each in DATA_SETS if each.folder in self.folders)
        return DATA_SETS if self.full else (DXY,)

    @property
    def test_seeds(self) -> int:
        return self.seeds(TEST_SEEDS)

    def seeds(self, usual: int) -> int:
        """How many seeds a figure gets, of which the full size has `usual`."""
        return min(usual, self.most_seeds or (usual if self.full else 1))

    def repeats(self, data_set: DataSet) -> int:
        """How many times to cross-validate, each time with other folds."""
        return self.seeds(data_set.repeats)

    def cases(self, folder: str, split: str) -> list[Case]:
        """A published split, read once."""
        if (folder, split) not in self._cases:
            self._cases[folder, split] = read_split(self.data / "diagnosis" / folder, split)
        return self._cases[folder, split]

    def folds(self, folder: str, repeats: int = 1) -> Iterator[Split]:
        """Cross-validation on the training split."""
        for seed in range(repeats):
            for fold, parts in enumerate(cross_validation(self.cases(folder, "train"), seed)):
                yield Split(f"{folder}-seed{seed}-fold{fold}", *parts, seed)

    def tests(self, folder: str) -> Iterator[Split]:
        """The published splits, once for each seed."""
        for seed in range(self.test_seeds):
            yield Split(
                f"{folder}-seed{seed}-test", self.cases(folder, "train"), self.cases(folder, "test"), seed
            )

    def once(self, split: Split, settings: object, run: Callable[[Split], Results]) -> Results:
        """Run, unless the results for this split and these settings are stored already."""
        path = (
            self.out
            / "finished"
            / f"{split.name}-{hashlib.sha256(repr(settings).encode()).hexdigest()[:12]}.json"
        )
        if not path.exists():
            log.info("running %s", path.stem)
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, _RESULTS.dump_json(run(split)))
        return _RESULTS.validate_json(path.read_bytes())


def pooled(runs: list[Results]) -> Results:
    """Each method's scores over all the runs."""
    return {
        method: {kind: pool(run[method][kind] for run in runs) for kind in kinds}
        for method, kinds in runs[0].items()
    }
