"""The store in SQLite: in memory, or in a file that the processes of one machine can share."""

import asyncio
import json
import time
from collections.abc import Sequence
from pathlib import Path
from sqlite3 import Connection
from typing import Any

from wenzhen.errors import Conflict
from wenzhen.findings import Urgency
from wenzhen.store.interface import NEXT, Card, Entry
from wenzhen.store.sqlite_file import Database

SWEEP_BATCH = 500
# The + keeps the planner off the index of expiry times, which nearly every row matches.
LIVE_ENTRIES = """
SELECT id, revision, clinic, urgency, place IS NOT NULL, create_time, expire_time, content, department
FROM interviews WHERE +expire_time > ? AND
"""
LIVE_CARD = "SELECT key, version, expire_time, content, places FROM cards WHERE +expire_time > ? AND key = ?"
SCAN = """
SELECT key, version, expire_time, content, cards.places FROM places CROSS JOIN cards USING (key)
WHERE +expire_time > ? AND name = ? AND place > ? AND place < ? ORDER BY place LIMIT ?
"""
INSERT = """
INSERT INTO interviews
(revision, urgency, place, expire_time, content, department, id, clinic, create_time, request_key)
VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
"""
UPDATE = """
UPDATE interviews SET revision = ?, urgency = ?, place = ?, expire_time = ?, content = ?, department = ?
WHERE id = ? AND revision = ? AND expire_time > ?
"""


class SqliteStore:
    """The `Store` at `path`, or in memory."""

    def __init__(self, path: Path | None = None) -> None:
        self._database = Database(path)

    async def create(self, entry: Entry, request_key: str | None = None, cards: Sequence[Card] = ()) -> Entry:
        def insert(db: Connection) -> Entry | None:
            by_request = "clinic = ? AND request_key = ?"
            if request_key and (earlier := _entries(db, by_request, entry.clinic, request_key)):
                return earlier[0]
            if not _up_to_date(db, cards):
                return None
            db.execute(INSERT, (*_columns(entry), entry.clinic, entry.create_time, request_key or None))
            _file(db, cards)
            return entry

        if kept := await self._database.write(insert):
            return kept
        raise Conflict("another write came first; try again")

    async def get(self, interview_id: str) -> Entry | None:
        return next(iter(self._database.read(lambda db: _entries(db, "id = ?", interview_id))), None)

    async def replace(self, entry: Entry, cards: Sequence[Card] = ()) -> bool:
        def update(db: Connection) -> bool:
            values = (*_columns(entry), entry.revision - 1, time.time())
            if not (_up_to_date(db, cards) and db.execute(UPDATE, values).rowcount):
                return False
            _file(db, cards)
            return True

        return await self._database.write(update)

    async def delete(self, interview_id: str, cards: Sequence[Card] = ()) -> bool:
        def erase(db: Connection) -> bool:
            if written := _write(db, cards):
                db.execute("DELETE FROM interviews WHERE id = ?", (interview_id,))
            return written

        return await self._database.write(erase)

    async def page(self, clinic: str, after: str, limit: int) -> list[Entry]:
        condition = "clinic = ? AND place > ? ORDER BY place LIMIT ?"
        return self._database.read(lambda db: _entries(db, condition, clinic, after, limit))

    async def clinics(self) -> list[str]:
        return [row[0] for row in self._rows("SELECT DISTINCT clinic FROM interviews WHERE place NOT NULL")]

    async def write(self, cards: Sequence[Card]) -> bool:
        return await self._database.write(lambda db: _write(db, cards))

    async def card(self, key: str) -> Card | None:
        return next(map(_card, self._rows(LIVE_CARD, time.time(), key)), None)

    async def scan(self, index: str, after: str, before: str, limit: int) -> list[Card]:
        return [_card(row) for row in self._rows(SCAN, time.time(), index, after, before, limit)]

    async def count(self, index: str, limit: int) -> int:
        query = "SELECT count(*) FROM (SELECT 1 FROM places WHERE name = ? LIMIT ?)"
        return int(self._rows(query, index, limit)[0][0])

    async def sequence(self) -> int:
        return int(self._rows("SELECT sequence FROM counters")[0][0])

    async def sweep(self) -> None:
        erased = SWEEP_BATCH
        while erased == SWEEP_BATCH:
            erased = await self._database.write(_erase_expired)
            await asyncio.sleep(0)  # a store in memory would otherwise never let a turn in
        await self._database.empty_log()

    async def ping(self) -> None:
        def probe(db: Connection) -> None:
            # Every table is touched, so that damage to any shows. The count makes it a write to the disk.
            now = time.time()
            db.execute(INSERT, (0, "", "", now, b"", "", "", "", now, ""))
            db.execute("DELETE FROM interviews WHERE id = ''")
            _file(db, [Card("", 0, now + 60, places={"": ""}), Card.erasing("")])
            db.execute("UPDATE counters SET pings = pings + 1")

        await self._database.write(probe)

    async def close(self) -> None:
        await self._database.close()

    def _rows(self, query: str, *values: object) -> list[Any]:
        return self._database.read(lambda db: db.execute(query, values).fetchall())


def _columns(entry: Entry) -> tuple[object, ...]:
    """What a revision may change, and then the id."""
    place = entry.place if entry.listed else None
    urgency = entry.urgency.value
    return entry.revision, urgency, place, entry.expire_time, entry.content, entry.department, entry.id


def _entries(db: Connection, condition: str, *values: object) -> list[Entry]:
    rows = db.execute(LIVE_ENTRIES + condition, (time.time(), *values)).fetchall()
    return [Entry(row[0], row[1], row[2], Urgency(row[3]), bool(row[4]), *row[5:]) for row in rows]


def _card(row: Any) -> Card:
    key, version, expire_time, content, places = row
    return Card(key, version, expire_time, content, json.loads(places))


def _write(db: Connection, cards: Sequence[Card]) -> bool:
    if current := _up_to_date(db, cards):
        _file(db, cards)
    return current


def _up_to_date(db: Connection, cards: Sequence[Card]) -> bool:
    def stored_version(key: str) -> int:
        row = db.execute(LIVE_CARD, (time.time(), key)).fetchone()
        return int(row[1]) if row else 0

    return all(card.version == 0 or stored_version(card.key) == card.version - 1 for card in cards)


def _file(db: Connection, cards: Sequence[Card]) -> None:
    for card in cards:
        row = db.execute("SELECT places FROM cards WHERE key = ?", (card.key,)).fetchone()
        before = json.loads(row[0]) if row else {}
        places = {}
        if card.expire_time > time.time():
            places = {name: _next(db) if place == NEXT else place for name, place in card.places.items()}
            values = (card.key, card.version, card.expire_time, json.dumps(places), card.content)
            db.execute("REPLACE INTO cards VALUES (?, ?, ?, ?, ?)", values)
        else:
            db.execute("DELETE FROM cards WHERE key = ?", (card.key,))
        db.executemany("DELETE FROM places WHERE name = ? AND place = ?", before.items() - places.items())
        added = [(*pair, card.key) for pair in places.items() - before.items()]
        db.executemany("REPLACE INTO places VALUES (?, ?, ?)", added)


def _next(db: Connection) -> str:
    db.execute("UPDATE counters SET sequence = max(sequence + 1, ?)", (int(time.time() * 1e6),))
    return f"{db.execute('SELECT sequence FROM counters').fetchone()[0]:017d}"


def _erase_expired(db: Connection) -> int:
    """One batch. Returns the larger count, of entries or of cards."""
    batch = (time.time(), SWEEP_BATCH)
    keys = db.execute("SELECT key FROM cards WHERE expire_time <= ? LIMIT ?", batch).fetchall()
    _file(db, [Card.erasing(key) for (key,) in keys])
    expired = "SELECT rowid FROM interviews WHERE expire_time <= ? LIMIT ?"
    return max(len(keys), db.execute(f"DELETE FROM interviews WHERE rowid IN ({expired})", batch).rowcount)
