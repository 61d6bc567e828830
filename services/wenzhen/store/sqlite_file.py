"""One SQLite database: its format, its connections, and writes whose wait is bounded."""

import asyncio
import sqlite3
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from wenzhen.common.batching import Batcher
from wenzhen.errors import InvalidInput, Unavailable

Result = TypeVar("Result")
Change = Callable[[sqlite3.Connection], Result]

APPLICATION_ID = int.from_bytes(b"WZHN")
BUSY_SECONDS = 2.0  # for each write, counted from when it is asked for
CHECKPOINT_BUSY_SECONDS = 0.05
SHARED_WRITES = 256

# The statements that make each format from the one before.
MIGRATIONS = (
    """
    CREATE TABLE interviews (
        id TEXT PRIMARY KEY, revision INTEGER NOT NULL, clinic TEXT NOT NULL, urgency TEXT NOT NULL,
        place TEXT, create_time REAL NOT NULL, expire_time REAL NOT NULL, request_key TEXT,
        emergency INTEGER, content BLOB NOT NULL
    );
    CREATE INDEX by_expiry ON interviews (expire_time);
    CREATE INDEX by_request ON interviews (clinic, request_key) WHERE request_key IS NOT NULL;
    CREATE INDEX by_place ON interviews (clinic, place) WHERE place IS NOT NULL
    """,
    """
    ALTER TABLE interviews ADD COLUMN department TEXT NOT NULL DEFAULT '';
    CREATE TABLE cards (
        key TEXT PRIMARY KEY, version INTEGER NOT NULL, expire_time REAL NOT NULL,
        places TEXT NOT NULL, content BLOB NOT NULL
    );
    CREATE INDEX cards_by_expiry ON cards (expire_time);
    CREATE TABLE places (name TEXT, place TEXT, key TEXT NOT NULL, PRIMARY KEY (name, place)) WITHOUT ROWID;
    CREATE TABLE counters (sequence INTEGER NOT NULL, pings INTEGER NOT NULL);
    INSERT INTO counters SELECT coalesce(max(emergency), 0), 0 FROM interviews;
    DROP INDEX IF EXISTS by_emergency
    """,
)
FORMAT = len(MIGRATIONS)


class Database:
    """Writes to a file reach the disk before they return. They wait for it on a thread; reads never do."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._lock: sqlite3.Connection | None = None
        try:
            self._writer = _connect(path)
            version = _format_of(self._writer, path)
            if path:
                self._inode = path.stat().st_ino
                self._lock = _connect(path.resolve().with_name(path.resolve().name + "-lock"))
                self._lock.execute("PRAGMA journal_mode = MEMORY")
            with self._alone(time.monotonic() + BUSY_SECONDS):
                self._writer.executescript(
                    "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;"
                )
                if version < FORMAT:
                    _migrate(self._writer, path)
            self._reader = _connect(path) if path else self._writer
        except (sqlite3.Error, OSError) as error:
            raise InvalidInput(f"{path} cannot be used as the store: {error}") from None
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="wenzhen-store") if path else None
        self._commits = Batcher(self._commit, SHARED_WRITES)  # concurrent writes wait for the disk once

    def read(self, query: Change[Result]) -> Result:
        """Run a query."""
        try:
            return query(self._reader)
        except sqlite3.DatabaseError as error:
            raise Unavailable(f"the store cannot be read: {error}") from None

    async def write(self, change: Change[Result]) -> Result:
        """Make a change in a transaction."""
        timed = (change, time.monotonic() + BUSY_SECONDS)
        result: Result = await self._commits.submit(timed) if self._thread else self._transact([timed])[0]
        return result

    async def empty_log(self) -> None:
        """Erased words stay in the write-ahead log until this is done."""
        if self._thread:
            await asyncio.wrap_future(self._thread.submit(self._checkpoint))

    async def close(self) -> None:
        """Finish the writes under way, and close the file."""
        if self._thread:
            await asyncio.to_thread(self._thread.shutdown)
        for connection in filter(None, (self._reader, self._writer, self._lock)):
            connection.close()

    async def _commit(self, changes: list[tuple[Change[Any], float]]) -> list[Any]:
        return await asyncio.get_running_loop().run_in_executor(self._thread, self._transact, changes)

    def _checkpoint(self) -> None:
        with suppress(sqlite3.DatabaseError), self._alone(time.monotonic() + CHECKPOINT_BUSY_SECONDS):
            self._writer.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()  # or else at the next sweep

    def _transact(self, changes: list[tuple[Change[Any], float]]) -> list[Any]:
        self._check_in_place()
        try:
            with self._alone(changes[0][1]), self._writer:
                if self._path:  # cached pages would hide damage to the file, and the write would be lost
                    self._writer.execute("PRAGMA shrink_memory")
                self._writer.execute("BEGIN IMMEDIATE")
                return [change(self._writer) for change, _ in changes]
        except sqlite3.DatabaseError as error:
            raise Unavailable(f"the store cannot be written: {error}") from None

    def _check_in_place(self) -> None:
        """SQLite would go on writing to a removed file, which nobody else can see."""
        with suppress(OSError):
            if self._path is None or self._path.stat().st_ino == self._inode:
                return
        raise Unavailable("the store's file has been removed or replaced; restart the service")

    @contextmanager
    def _alone(self, deadline: float) -> Iterator[None]:
        """Keep other processes from writing or checkpointing.

        SQLite before 3.51.3 can lose a commit that meets another connection's checkpoint (the WAL-reset bug).
        The lock is an empty database, since SQLite's own locks work on every platform.
        """
        if self._lock is None:
            yield
            return
        _wait_until(self._lock, deadline)
        self._lock.execute("BEGIN IMMEDIATE")
        try:
            _wait_until(self._writer, deadline)
            yield
        finally:
            self._lock.execute("ROLLBACK")


def _wait_until(db: sqlite3.Connection, deadline: float) -> None:
    db.execute(f"PRAGMA busy_timeout = {max(0, int((deadline - time.monotonic()) * 1000))}")


def _connect(path: Path | None) -> sqlite3.Connection:
    if path and not path.exists():
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(mode=0o600)
    return sqlite3.connect(path or ":memory:", BUSY_SECONDS, isolation_level=None, check_same_thread=False)


def _format_of(db: sqlite3.Connection, path: Path | None) -> int:
    """0 for an empty database. One that holds anything but a store is refused."""
    tables, application, version = db.execute(
        "SELECT (SELECT count(*) FROM sqlite_master), * FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if tables and application != APPLICATION_ID:
        raise InvalidInput(f"{path} is another program's database; give the store a file of its own")
    if version > FORMAT:
        raise InvalidInput(f"{path} has format {version}; upgrade wenzhen to read it")
    return int(version) if tables else 0


def _migrate(db: sqlite3.Connection, path: Path | None) -> None:
    with db:
        db.execute("BEGIN IMMEDIATE")
        for migration in MIGRATIONS[_format_of(db, path) :]:  # another process may have come first
            for statement in migration.split(";"):
                db.execute(statement)
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        db.execute(f"PRAGMA user_version = {FORMAT}")
