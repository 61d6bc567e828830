"""The store in Redis or Valkey, shared by every replica.

    wenzhen:interview:ID             a line of JSON with the entry's fields, then its content
    wenzhen:request:CLINIC:KEY       the id that a request made
    wenzhen:places:CLINIC            the listed entries, sorted by `Entry.place`
    wenzhen:expiry                   what to take out of those sets, scored by when
    wenzhen:card:KEY                 a line of JSON with the card's fields, then its content
    wenzhen:index:NAME               the place and key of each card in an index, sorted
    wenzhen:card-places              each card's places, as JSON
    wenzhen:card-expiry              which cards to take out of the indexes, scored by when
    wenzhen:sequence                 the latest sequence number

Each change is one script, so it is wholly made or not at all. Concurrent turns share their round trips.
"""

import asyncio
import json
import math
import time
from collections.abc import Awaitable, Sequence
from importlib.resources import files
from typing import Any, TypeVar, cast
from urllib.parse import urlsplit

from redis import asyncio as redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import AuthenticationError, RedisError, ResponseError

from wenzhen.common.batching import Batcher
from wenzhen.errors import Conflict, InvalidInput, NotReady, Unavailable
from wenzhen.findings import Urgency
from wenzhen.store.interface import Card, Entry

Result = TypeVar("Result")

FORMAT = 2
TIMEOUT_SECONDS = 2.0  # how long an emergency can wait on a store that has gone silent
MAX_CONNECTIONS = 64
SWEEP_BATCH, SCAN_BATCH = 500, 5_000
SHARED_TURNS = 64


class RedisStore:
    """Connects on first use, and again after an outage. It needs a single primary, not a cluster."""

    def __init__(self, url: str) -> None:
        try:
            self._where = "the store at " + urlsplit(url).netloc.rpartition("@")[2]  # with no password
            pool = redis.BlockingConnectionPool.from_url(
                url,
                max_connections=MAX_CONNECTIONS,
                timeout=None,  # `_reach` has one deadline for all the steps of a call
                socket_timeout=None,
                retry=Retry(NoBackoff(), 0),  # the caller retries, under its request id
            )
        except ValueError:
            raise InvalidInput("the store's URL should be redis://[:PASSWORD@]HOST:PORT/DATABASE") from None
        self._redis = redis.Redis.from_pool(pool)
        self._script = self._redis.register_script(files(__package__).joinpath("redis.lua").read_text())
        self._reads = Batcher(self._get_all, SHARED_TURNS)
        self._writes = Batcher(self._replace_all, SHARED_TURNS)

    async def create(self, entry: Entry, request_key: str | None = None, cards: Sequence[Card] = ()) -> Entry:
        outcome = await self._run("create", _encode(entry), request_key or "", *map(_encode_card, cards))
        if not outcome:
            raise Conflict("another write came first; try again")
        return _decode(outcome) if isinstance(outcome, bytes) else entry

    async def get(self, interview_id: str) -> Entry | None:
        stored = await self._reads.submit(interview_id)
        return _decode(stored) if stored else None

    async def replace(self, entry: Entry, cards: Sequence[Card] = ()) -> bool:
        if cards:
            return bool(await self._run("replace", _encode(entry), *map(_encode_card, cards)))
        return bool(await self._writes.submit(entry))

    async def delete(self, interview_id: str, cards: Sequence[Card] = ()) -> bool:
        return bool(await self._run("delete", interview_id, *map(_encode_card, cards)))

    async def page(self, clinic: str, after: str, limit: int) -> list[Entry]:
        return [_decode(stored) for stored in await self._run("page", clinic, after, limit)]

    async def clinics(self) -> list[str]:
        prefix, cursor, found = "wenzhen:places:", 0, set[str]()
        while True:
            cursor, keys = await self._reach(self._redis.scan(cursor, prefix + "*", SCAN_BATCH))
            found.update(cast(bytes, key).decode().removeprefix(prefix) for key in keys)
            if not cursor:
                return sorted(found)

    async def write(self, cards: Sequence[Card]) -> bool:
        return bool(await self._run("write", *map(_encode_card, cards)))

    async def card(self, key: str) -> Card | None:
        found = await self._run("card", key)
        return _decode_card(*found) if found else None

    async def scan(self, index: str, after: str, before: str, limit: int) -> list[Card]:
        return [_decode_card(*found) for found in await self._run("scan", index, after, before, limit)]

    async def count(self, index: str, limit: int) -> int:
        return min(limit, int(await self._reach(self._redis.zcard(f"wenzhen:index:{index}"))))

    async def sequence(self) -> int:
        return int(await self._reach(self._redis.get("wenzhen:sequence")) or 0)

    async def sweep(self) -> None:
        while await self._run("sweep", SWEEP_BATCH) == SWEEP_BATCH:
            pass

    async def ping(self) -> None:
        await self._reach(self._redis.set("wenzhen:ping", "", px=1))

    async def close(self) -> None:
        await self._redis.aclose()

    async def _get_all(self, ids: list[str]) -> Sequence[Any]:
        return await self._reach(self._redis.mget([f"wenzhen:interview:{each}" for each in ids]))

    async def _replace_all(self, entries: list[Entry]) -> Sequence[int]:
        replaced: list[int] = await self._run("replace_each", *map(_encode, entries))
        return replaced

    async def _run(self, command: str, *arguments: str | bytes | int) -> Any:
        return await self._reach(self._script(args=[command, *arguments]))

    async def _reach(self, reply: Awaitable[Result]) -> Result:
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                return await reply
        except AuthenticationError:
            raise Unavailable(f"{self._where} refused the password") from None
        except ResponseError as error:  # out of memory, read-only, or unable to save
            raise Unavailable(f"{self._where} refused the command: {error}") from None
        except (RedisError, OSError):  # a timeout is an OSError
            raise Unavailable(f"{self._where} is unavailable") from None


def _encode(entry: Entry) -> bytes:
    header = {
        "format": FORMAT,
        "id": entry.id,
        "revision": entry.revision,
        "clinic": entry.clinic,
        "urgency": entry.urgency,
        "place": entry.place if entry.listed else "",
        "created": entry.create_time,
        "expires": entry.expire_time,
        "lifetime": _milliseconds_until(entry.expire_time),
        "department": entry.department,
    }
    return _line(header) + entry.content


def _decode(stored: bytes) -> Entry:
    line, _, content = stored.partition(b"\n")
    header = json.loads(line)
    if header["format"] > FORMAT:
        raise NotReady(f"the interview was stored in format {header['format']}; upgrade wenzhen to read it")
    return Entry(
        id=header["id"],
        revision=header["revision"],
        clinic=header["clinic"],
        urgency=Urgency(header["urgency"]),
        listed=bool(header["place"]),
        create_time=header["created"],
        expire_time=header["expires"],
        content=content,
        department=header.get("department", ""),
    )


def _encode_card(card: Card) -> bytes:
    """The script takes out the second line, since it has yet to number the places."""
    header: dict[str, object] = {"key": card.key, "version": card.version}
    if math.isfinite(card.expire_time):
        header |= {"expires": card.expire_time, "lifetime": _milliseconds_until(card.expire_time)}
    return _line(header) + _line(dict(card.places)) + card.content


def _decode_card(stored: bytes, places: bytes) -> Card:
    line, _, content = stored.partition(b"\n")
    header = json.loads(line)
    expire_time = header.get("expires", math.inf)
    return Card(header["key"], header["version"], expire_time, content, dict(json.loads(places)))


def _line(fields: object) -> bytes:
    return json.dumps(fields, separators=(",", ":")).encode() + b"\n"


def _milliseconds_until(moment: float) -> int:
    return max(0, math.ceil((moment - time.time()) * 1000))
