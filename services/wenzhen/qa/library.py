"""Keeps the QA models and the answer bank loaded, and follows both when they change on disk."""

import asyncio
import logging
import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

from wenzhen.errors import InvalidInput, NotReady
from wenzhen.inference import Inference, Repository
from wenzhen.qa.bank import Bank, build_bank
from wenzhen.qa.deep import DEEP_BUNDLE, DeepModel
from wenzhen.qa.entries import Entry, read_entries
from wenzhen.qa.index import check_encoder, current_version, read_index, versions
from wenzhen.qa.models import QaModels, current_release
from wenzhen.tables.formats import is_workbook

LOGGER = logging.getLogger("wenzhen.qa")
MOST_LOST, FEW_ENTRIES = 0.25, 3  # a changed file may lose this share of its entries, or this many

Stamp = tuple[object, ...]


class Library:
    """`answers` is an index, or a bank's file, which is read at once and encoded on first use.

    When what is on disk cannot be read, the last good bank goes on serving, and `warning` says why.
    """

    def __init__(
        self,
        repository: Repository,
        inference: Inference,
        answers: Path | None = None,
        encoding: str = "utf-8",
        headers: Mapping[str, str] | None = None,
    ) -> None:
        self._repository, self._inference = repository, inference
        self._path, self._encoding, self._headers = answers, encoding, headers
        self._is_index = bool(answers and answers.is_dir())
        self._models: QaModels | None = None
        self._deep: DeepModel | None = None
        self._good: Bank | None = None
        self._loading: tuple[Stamp, asyncio.Task[Bank]] | None = None
        self._read_at = self._stamp()
        self._had_last_break = bool(answers and _ends_with_break(answers))
        self.entries: list[Entry] = []
        self.warning = ""
        if answers and self._is_index:
            current_version(answers)  # a wrong folder is refused at start-up
        elif answers:
            self.entries = read_entries(answers, encoding, headers)

    async def models(self) -> QaModels:
        """The current release of the QA models."""
        release = current_release(self._repository)
        if self._models is None or self._models.release != release:
            self._models = await asyncio.to_thread(QaModels, release, self._inference)
        return self._models

    def deep(self, models: QaModels) -> DeepModel | None:
        """The deep stage, if the repository has one that was fitted to these models."""
        if self._repository.manifest(DEEP_BUNDLE) is None:
            return None
        release = self._repository.release(DEEP_BUNDLE)
        if self._deep is None or self._deep.release != release:
            self._deep = DeepModel(release, self._inference)
        return self._deep if self._deep.settings.encoder == models.settings.encoder else None

    async def bank(self, models: QaModels, advance: Callable[[int], object] = lambda count: None) -> Bank:
        """The bank as `models` encode it. Callers share one load, which outlives any that gives up."""
        if self._path is None:
            raise NotReady("this service has no answer bank; start it with --answers FILE_OR_INDEX")
        wanted = (models.settings.encoder, self._stamp())
        if self._loading is None or self._loading[0] != wanted or _failed(self._loading[1]):
            earlier = self._loading[1] if self._loading else None
            self._loading = wanted, asyncio.create_task(self._load(self._path, models, advance, earlier))
        return await asyncio.shield(self._loading[1])

    async def _load(
        self,
        path: Path,
        models: QaModels,
        advance: Callable[[int], object],
        earlier: asyncio.Task[Bank] | None,
    ) -> Bank:
        if earlier and not earlier.done():
            await asyncio.wait([earlier])  # or it could finish last, and leave an older bank as the good one
        if self._is_index:
            bank = await asyncio.to_thread(self._read_index, path, models.settings.encoder)
        else:
            await asyncio.to_thread(self._read_file, path)
            bank = await build_bank(models, self.entries, self._good, advance)
        await asyncio.to_thread(bank.asking, "")  # the first look-up builds its table
        self._good = bank
        return bank

    def _read_file(self, path: Path) -> None:
        if (stamp := self._stamp()) != self._read_at:
            self._read_at = stamp
            try:
                entries = read_entries(path, self._encoding, self._headers)
                self._check_whole(path, entries)
                self.entries, self.warning, self._had_last_break = entries, "", _ends_with_break(path)
                LOGGER.info("read the changed answer bank: %d entries", len(self.entries))
            except InvalidInput as error:
                self._warn(f"{error}. The last good answers are still served")

    def _check_whole(self, path: Path, entries: list[Entry]) -> None:
        """A text file that is cut short still parses, so it is judged against the one before."""
        last, lost = entries[-1], len(self.entries) - len(entries)
        shortened = any(
            old.question == last.question and old.answer != last.answer and old.answer.startswith(last.answer)
            for old in self.entries
        )
        if not _ends_with_break(path) and (self._had_last_break or shortened):
            raise InvalidInput(
                f"{path} seems cut off in its last row; if it is whole, end it with a line break"
            )
        if lost > max(FEW_ENTRIES, len(self.entries) * MOST_LOST):
            raise InvalidInput(
                f"{path} has lost {lost:,} of {len(self.entries):,} entries; restart if that is meant"
            )

    def _read_index(self, index: Path, encoder: str) -> Bank:
        def read(version: int) -> Bank:
            bank = read_index(index, version)
            check_encoder(index, bank, encoder, self._repository.root)
            return bank

        try:
            bank, self.warning = read(current_version(index)), ""
            return bank
        except (InvalidInput, NotReady, OSError) as error:
            cause = str(error)
        good = self._good if self._good and self._good.encoder == encoder else None
        with suppress(InvalidInput, NotReady, OSError, IndexError):
            good = good or read(versions(index)[-2])
        self._warn(f"{cause}. The last good answers are still served" if good else cause)
        if good is None:
            raise NotReady(cause)
        return good

    def _warn(self, warning: str) -> None:
        if warning != self.warning:
            # The cause can quote a clinic's own sheet, but never a parent.
            LOGGER.warning("%s", warning)
        self.warning = warning

    def _stamp(self) -> Stamp:
        """What changes whenever the bank on disk does, even when it is rebuilt under the same version."""
        if self._path is None:
            return ()
        try:
            files = [self._path]
            if self._is_index:
                files += sorted((self._path / str(current_version(self._path))).rglob("*"))
            return tuple((s.st_ino, s.st_size, s.st_mtime_ns, s.st_ctime_ns) for s in map(Path.stat, files))
        except (OSError, InvalidInput) as error:
            return (str(error),)


def _ends_with_break(path: Path) -> bool:
    """A workbook counts as ending with one, since it cannot be read at all when it is cut."""
    try:
        with path.open("rb") as file:
            start = file.read(4)
            file.seek(-2, os.SEEK_END)
            return is_workbook(start) or file.read().rstrip(b"\0").endswith((b"\n", b"\r"))
    except OSError:
        return False


def _failed(task: asyncio.Task[Bank]) -> bool:
    return task.done() and (task.cancelled() or task.exception() is not None)
