"""What the benchmarks share: the data, the fixed sample, and the checkpoint in torch and as served."""

import random
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from wenzhen.errors import InvalidInput
from wenzhen.inference import Inference, Release, Repository
from wenzhen.inference.embedded import EmbeddedInference
from wenzhen.inference.triton import TritonInference
from wenzhen.qa.models import current_release
from wenzhen.qa.settings import Fusion
from wenzhen_models.checkpoint import Checkpoint, load_checkpoint
from wenzhen_models.datasets.qa import Pool, QaData, read_cmedqa
from wenzhen_models.exporting import ExportOptions
from wenzhen_models.exporting.publish import publish
from wenzhen_models.matcher.cache import StateCache
from wenzhen_models.matcher.graphs import build_bundle
from wenzhen_models.matcher.networks import Networks, shipped_checkpoint
from wenzhen_models.matcher.scoring import Scorer
from wenzhen_models.training import best_device

USUAL_SETS = ("cmedqa2-subset", "cepilepsyqa")
SAMPLE_SIZE, SEED = 150, 0


@dataclass
class Setup:
    """The command's flags. Everything else is loaded when a benchmark first wants it."""

    data: Path
    folders: list[Path] | None
    checkpoint_folder: Path | None
    cache_folder: Path
    split: str
    triton: str | None = None
    baseline: str | None = None

    @cached_property
    def sets(self) -> list[QaData]:
        """The data sets that are there. The slow benchmarks use the first."""
        usual = [self.data / "qa" / name for name in USUAL_SETS]
        sets = [read_cmedqa(folder) for folder in self.folders or filter(Path.is_dir, usual)]
        if not sets or not all(data.dev for data in sets):
            raise InvalidInput("found no QA sets with dev pools; run `make data`, or name them with --set")
        return sets

    @cached_property
    def sample(self) -> list[Pool]:
        """The fixed sample of dev questions that the slow models share."""
        pools = self.sets[0].dev
        return random.Random(SEED).sample(pools, min(SAMPLE_SIZE, len(pools)))

    @property
    def sample_name(self) -> str:
        return f"{len(self.sample)} dev questions of {self.sets[0].name}"

    @cached_property
    def checkpoint(self) -> Checkpoint:
        return load_checkpoint(self.checkpoint_folder or shipped_checkpoint())

    @cached_property
    def fusion(self) -> Fusion:
        return Fusion.model_validate(self.checkpoint.config["fusion"])

    @cached_property
    def networks(self) -> Networks:
        return Networks.load(self.checkpoint).to(best_device())

    @cached_property
    def cache(self) -> StateCache:
        return StateCache(self.cache_folder, self.networks.trunk, best_device())

    @cached_property
    def scorer(self) -> Scorer:
        return Scorer(self.networks, self.cache)

    def served(self, precision: str = "int8", triton: bool = False) -> tuple[Release, Inference]:
        """The checkpoint exported, on one thread. `--triton` must serve the repository of `make export`."""
        if triton and self.triton:
            return current_release(Repository.shipped()), TritonInference(self.triton, timeout=120)
        root = self.cache_folder / f"{precision}-{self.checkpoint.fingerprint()[:12]}"
        publish([self.checkpoint], root, build_bundle, ExportOptions(precision=precision))
        repository = Repository(root)
        return repository.release(self.checkpoint.name), EmbeddedInference(repository, threads=1)
