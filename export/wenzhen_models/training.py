"""What every training loop shares: the device, seeds, progress and resuming."""

import io
import random
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Protocol, TypeVar

import numpy as np
import torch
from tqdm import tqdm

from wenzhen.common.files import write_atomically
from wenzhen.errors import InvalidInput

T = TypeVar("T")


class Stateful(Protocol):
    """A module, an optimiser or a scheduler."""

    def state_dict(self) -> Any: ...
    def load_state_dict(self, state_dict: Any, /) -> Any: ...


def best_device() -> torch.device:
    """CUDA when there is one."""
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def seed_everything(seed: int) -> None:
    """Seed Python, NumPy and torch on every device."""
    random.seed(seed)
    np.random.seed(seed)
    torch.manual_seed(seed)


def progress(steps: Iterable[T], title: str, total: int | None = None, quiet: bool = False) -> "tqdm[T]":
    """A progress bar on standard error; `set_postfix(loss=...)` adds figures to it."""
    return tqdm(steps, desc=title, total=total, disable=quiet, mininterval=1.0, dynamic_ncols=True)


class Resumable:
    """Saves a loop's step, its parts and torch's random state, so that stopping changes no result.

    >>> run = Resumable(path, settings, {"model": model, "optimiser": optimiser})
    >>> for step in range(run.restore(), steps):
    ...     train_one_step()
    ...     run.save(step + 1)
    >>> run.finish()

    With no path, nothing is saved. `settings` identifies the run: its config and a checksum of its data.
    """

    def __init__(self, path: Path | None, settings: object, parts: Mapping[str, Stateful]) -> None:
        self._path = path
        self._settings = repr(settings)
        self._parts = parts

    def restore(self) -> int:
        """Load the saved state, if there is any, and return how many steps are done."""
        if self._path is None or not self._path.exists():
            return 0
        state = torch.load(self._path, map_location="cpu", weights_only=True)
        if state["settings"] != self._settings:
            raise InvalidInput(
                f"{self._path} belongs to a run with other settings or data; delete it to restart"
            )
        for name, part in self._parts.items():
            part.load_state_dict(state["parts"][name])
        torch.set_rng_state(state["random"])
        if torch.cuda.is_available():
            torch.cuda.set_rng_state_all(state["cuda_random"])
        return int(state["step"])

    def save(self, step: int) -> None:
        """Record that `step` steps are done."""
        if self._path is None:
            return
        state = {
            "settings": self._settings,
            "step": step,
            "parts": {name: part.state_dict() for name, part in self._parts.items()},
            "random": torch.get_rng_state(),
            "cuda_random": torch.cuda.get_rng_state_all() if torch.cuda.is_available() else [],
        }
        torch.save(state, content := io.BytesIO())
        self._path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(self._path, content.getvalue())

    def finish(self) -> None:
        """Drop the saved state, once the checkpoint is written."""
        if self._path is not None:
            self._path.unlink(missing_ok=True)
