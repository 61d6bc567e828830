"""The stages of one training run, each with a progress bar and a file to resume from."""

import hashlib
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import torch

from wenzhen_models.training import Resumable, Stateful, progress

SAVE_EVERY_SECONDS = 10


@dataclass(frozen=True)
class Run:
    """With a `folder`, a run that was stopped and started again ends as a whole one would."""

    folder: Path | None = None
    quiet: bool = False

    def of(self, *settings: object) -> "Run":
        """The run of these settings and data, which no other run's files can disturb."""
        if self.folder is None:
            return self
        return replace(self, folder=self.folder / hashlib.sha256(repr(settings).encode()).hexdigest()[:16])

    def steps(self, stage: str, count: int, **parts: Stateful) -> Iterator[int]:
        """The steps of a stage that are still to do. `parts` are all that those steps change."""
        path = self.folder / f"{stage}.pt" if self.folder else None
        state = Resumable(path, count, parts)
        saved_at = time.monotonic()
        for step in progress(range(state.restore(), count), stage, quiet=self.quiet):
            yield step
            if step + 1 == count or time.monotonic() - saved_at > SAVE_EVERY_SECONDS:
                state.save(step + 1)
                saved_at = time.monotonic()


QUIET = Run(quiet=True)


def descend(optimiser: torch.optim.Optimizer, loss: torch.Tensor, rate: float | None = None) -> None:
    """One step down `loss`, at `rate` if there is a schedule. A group may take a `share` of it."""
    if rate is not None:
        for group in optimiser.param_groups:
            group["lr"] = rate * group.get("share", 1.0)
    optimiser.zero_grad()
    loss.backward()
    optimiser.step()
