"""Checkpoints: a folder with safetensors weights, the config that made them, and any other files."""

import hashlib
import json
import shutil
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import safetensors.torch
from safetensors import SafetensorError
from torch import Tensor

from wenzhen.errors import InvalidInput

CHECKPOINT_FORMAT = 1
CONFIG_FILE, WEIGHTS_FILE = "config.json", "weights.safetensors"


@dataclass(frozen=True)
class Checkpoint:
    """A trained bundle. It takes its name from its folder; `kind` is `pack`, `language` or `qa`."""

    path: Path
    kind: str
    config: dict[str, Any]

    @property
    def name(self) -> str:
        return self.path.name

    def tensors(self) -> dict[str, Tensor]:
        """The weights, on the CPU."""
        try:
            return safetensors.torch.load_file(self.path / WEIGHTS_FILE)
        except (OSError, SafetensorError) as error:
            raise InvalidInput(f"cannot read {self.path / WEIGHTS_FILE}: {error}") from None

    def fingerprint(self) -> str:
        """A checksum of all that can change the exported bundle, which a model card cannot."""
        digest = hashlib.sha256()
        for file in sorted(self.path.iterdir()):
            if file.is_file() and file.suffix != ".md" and not file.name.startswith("."):
                digest.update(file.name.encode() + hashlib.sha256(file.read_bytes()).digest())
        return digest.hexdigest()


def save_checkpoint(
    path: Path,
    kind: str,
    config: Mapping[str, Any],
    tensors: Mapping[str, Tensor],
    files: Mapping[str, str | bytes] | None = None,
) -> Checkpoint:
    """Write a checkpoint beside `path`, then put it in the place of any earlier one."""
    if path.exists() and any(path.iterdir()) and not (path / WEIGHTS_FILE).exists():
        raise InvalidInput(f"{path} holds other files; choose a folder of its own for the checkpoint")
    draft, earlier = path.with_name(f".{path.name}.draft"), path.with_name(f".{path.name}.earlier")
    for leftover in (draft, earlier):
        shutil.rmtree(leftover, ignore_errors=True)
    draft.mkdir(parents=True)
    header = {"format": CHECKPOINT_FORMAT, "kind": kind, "config": config}
    weights = {name: tensor.detach().cpu().clone().contiguous() for name, tensor in tensors.items()}
    contents = {
        CONFIG_FILE: json.dumps(header, ensure_ascii=False, indent=1) + "\n",
        WEIGHTS_FILE: safetensors.torch.save(weights),
        **(files or {}),
    }
    for name, content in contents.items():
        (draft / name).write_bytes(content.encode() if isinstance(content, str) else content)
    if path.exists():
        path.rename(earlier)
    draft.rename(path)
    shutil.rmtree(earlier, ignore_errors=True)
    return load_checkpoint(path)


def load_checkpoint(path: Path) -> Checkpoint:
    """Open the checkpoint in a folder. The weights are read when asked for."""
    try:
        header = json.loads((path / CONFIG_FILE).read_bytes())
        if header["format"] > CHECKPOINT_FORMAT:
            raise InvalidInput(f"{path} has checkpoint format {header['format']}; upgrade wenzhen to read it")
        return Checkpoint(path.resolve(), header["kind"], header["config"])
    except (OSError, ValueError, KeyError, TypeError, RecursionError) as error:
        raise InvalidInput(f"{path} is not a checkpoint: {CONFIG_FILE}: {error}") from None


def shipped_checkpoints() -> Path:
    """The folder of the checkpoints that come with wenzhen: inside the wheel, or in a checkout."""
    package = Path(__file__).resolve().parent
    return package / "checkpoints" if (package / "checkpoints").is_dir() else package.parent / "checkpoints"


def find_checkpoints(path: Path) -> list[Checkpoint]:
    """The checkpoint at `path`, or those in the folders directly below it."""
    folders = (
        [path]
        if (path / CONFIG_FILE).exists()
        else [file.parent for file in path.glob(f"[!.]*/{CONFIG_FILE}")]
    )
    if not folders:
        raise InvalidInput(f"there are no checkpoints in {path}")
    return [load_checkpoint(folder) for folder in sorted(folders)]
