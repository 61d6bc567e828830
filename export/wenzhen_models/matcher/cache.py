"""What is frozen is computed once: the trunk's states for each text, kept on disk between runs."""

import hashlib
import io
import sqlite3
import warnings
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor

from wenzhen.qa.text import pad
from wenzhen_models.matcher.backbone import PairTrunk, Trunk
from wenzhen_models.matcher.matcher import Text
from wenzhen_models.matcher.precision import to_int8
from wenzhen_models.training import progress

TOKENS_PER_BATCH = 768


def _key(ids: Sequence[int]) -> bytes:
    return hashlib.blake2b(np.array(ids, np.int32).tobytes(), digest_size=16).digest()


def _int8_runner(trunk: Trunk | PairTrunk) -> Callable[[Tensor], Tensor]:
    """The trunk as it is served on a CPU: faster, and the heads learn on the states that they will get."""
    import onnxruntime

    exported = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            trunk,
            (torch.ones(2, 8, dtype=torch.long),),
            exported,  # type: ignore[arg-type]
            dynamo=False,
            opset_version=20,
            input_names=["ids"],
            dynamic_axes={"ids": {0: "batch", 1: "length"}},
        )
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = torch.get_num_threads()
    graph = to_int8(onnx.load_from_string(exported.getvalue())).SerializeToString()
    session = onnxruntime.InferenceSession(graph, options)
    return lambda ids: torch.from_numpy(session.run(None, {"ids": ids.numpy()})[0])


class StateCache:
    """Half-precision states by token ids. Filling it can be interrupted and taken up again."""

    def __init__(self, folder: Path, trunk: Trunk | PairTrunk, device: torch.device) -> None:
        self._trunk, self._device = trunk, device
        # Word vectors are not worth storing, and a GPU computes states faster than a disk gives them back.
        self._stores = bool(trunk.layers) and device.type == "cpu"
        if not self._stores:
            return
        folder.mkdir(parents=True, exist_ok=True)
        self._run: Callable[[Tensor], Tensor] | None = None
        digest = hashlib.sha256()
        for weight in self._trunk.parameters():
            digest.update(weight.detach().contiguous().numpy().data)
        self._db = sqlite3.connect(folder / f"states-{digest.hexdigest()[:16]}.sqlite", timeout=600)
        self._db.executescript(
            "PRAGMA page_size = 65536; PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF;"
            "CREATE TABLE IF NOT EXISTS states (key BLOB PRIMARY KEY, value BLOB)"
        )

    def fill(self, texts: Iterable[Sequence[int]], quiet: bool = False) -> None:
        """Compute the states that are missing, texts of a like length together."""
        if not self._stores:
            return
        missing = {key: ids for ids in texts if not self._has(key := _key(ids))}
        batches: list[list[Sequence[int]]] = []
        for ids in sorted(missing.values(), key=len):
            if not batches or len(batches[-1]) * len(ids) > TOKENS_PER_BATCH:
                batches.append([])
            batches[-1].append(ids)
        for batch in progress(batches, "frozen layers", quiet=quiet or len(batches) < 10):
            self._run = self._run or _int8_runner(self._trunk)
            states = self._run(torch.from_numpy(pad(batch))).half().numpy()
            rows = [(_key(ids), row[: len(ids)].tobytes()) for ids, row in zip(batch, states, strict=True)]
            with self._db:
                self._db.executemany("INSERT OR IGNORE INTO states VALUES (?, ?)", rows)

    def get(self, texts: Sequence[Sequence[int]], length: int | None = None) -> Text:
        """Texts that were filled in, padded, on the device."""
        ids = torch.from_numpy(pad(texts, length)).to(self._device)
        if not self._stores:
            with torch.autocast("cuda", torch.float16, enabled=ids.is_cuda):  # as it is served there
                return Text(ids, self._trunk(ids).float())
        states = np.zeros((*ids.shape, self._trunk.embeddings.word_embeddings.embedding_dim), np.float16)
        for row, text in zip(states, texts, strict=True):
            (value,) = self._db.execute("SELECT value FROM states WHERE key = ?", (_key(text),)).fetchone()
            row[: len(text)] = np.frombuffer(value, np.float16).reshape(len(text), -1)
        return Text(ids, torch.from_numpy(states).float())

    def _has(self, key: bytes) -> bool:
        return self._db.execute("SELECT 1 FROM states WHERE key = ?", (key,)).fetchone() is not None
