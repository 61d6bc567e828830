"""Posting the feed of notes to the operator's URL: in order, signed, and at least once."""

import asyncio
import base64
import hmac
import json
import math
import secrets
import ssl
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import httpx
from google.protobuf.json_format import MessageToDict

from wenzhen.access.tokens import MIN_KEY_BYTES, SANDBOX_SUFFIX
from wenzhen.desk import feed
from wenzhen.desk.cards import ALL_NOTES, digest, name
from wenzhen.desk.context import Desk
from wenzhen.errors import InvalidInput, Unavailable, WenzhenError
from wenzhen.store import LAST, Card
from wenzhen.v1.desk_pb2 import WatchNotesResponse

POLL_SECONDS, TIMEOUT_SECONDS = 0.5, 10.0
FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 1.0, 60.0


def read_key(file: Path) -> bytes:
    """The first line of the file."""
    try:
        key = file.read_text("utf-8-sig").strip().partition("\n")[0].strip().encode()
    except UnicodeDecodeError:
        raise InvalidInput(f"{file} is not UTF-8 text") from None
    if len(key) < MIN_KEY_BYTES:
        raise InvalidInput(
            f"{file} needs {MIN_KEY_BYTES} characters or more; make it with `openssl rand -hex 32`"
        )
    return key


def sign(key: bytes, message_id: str, timestamp: str, body: bytes) -> str:
    """The value of the `webhook-signature` header."""
    signed = hmac.digest(key, f"{message_id}.{timestamp}.".encode() + body, "sha256")
    return "v1," + base64.b64encode(signed).decode()


class Webhook:
    """Every replica runs one. They share a cursor in the store, and a lease lets one post at a time.

    `delivered` is told of each note that the receiver has taken.
    """

    def __init__(
        self, desk: Desk, url: str, key: bytes, delivered: Callable[[WatchNotesResponse], None]
    ) -> None:
        try:
            self._url = httpx.URL(url)
        except httpx.InvalidURL:
            raise InvalidInput("the webhook's URL should be http://HOST:PORT/PATH or https://...") from None
        self._desk, self._store, self._key, self._delivered = desk, desk.store, key, delivered
        self._cursor, self._lease = (name(kind, digest(url)) for kind in ("cursor", "lease"))
        self._holder = secrets.token_bytes(16)
        self._failure = ""

    async def check(self) -> None:
        """Raise the cause of the last attempt's failure, if it failed."""
        if self._failure:
            raise Unavailable(self._failure)

    async def run(self) -> None:
        """Post until cancelled."""
        retry = FIRST_RETRY_SECONDS
        # No proxy and no redirect is followed: notes go to the address that was set, and nowhere else.
        async with httpx.AsyncClient(
            trust_env=False, timeout=None, verify=ssl.create_default_context()
        ) as client:
            while True:
                try:
                    await self._catch_up(client)
                except WenzhenError as error:
                    retry = min(2 * retry, LONGEST_RETRY_SECONDS) if self._failure else FIRST_RETRY_SECONDS
                    self._failure = str(error)
                await asyncio.sleep(retry if self._failure else POLL_SECONDS)

    async def _catch_up(self, client: httpx.AsyncClient) -> None:
        if not await self._store.scan(ALL_NOTES, await self._position(), LAST, 1):
            self._failure = ""
            return
        if not await self._hold():
            return
        try:
            async for event in feed.changes(self._desk, ALL_NOTES, await self._position()):
                if not event.clinic.endswith(SANDBOX_SUFFIX):
                    await self._post(client, event)
                    self._failure = ""
                    self._delivered(event)
                if not await self._hold(Card(self._cursor, 0, math.inf, event.resume_token.encode())):
                    return
        finally:
            with suppress(WenzhenError):
                await self._hold(seconds=0)

    async def _position(self) -> str:
        cursor = await self._store.card(self._cursor)
        return cursor.content.decode() if cursor else ""

    async def _hold(self, *cards: Card, seconds: float | None = None) -> bool:
        """Take or renew the lease, and write `cards` with it. False when another replica has it."""
        lease = await self._store.card(self._lease)
        if lease and lease.content != self._holder:
            return False
        until = time.time() + (2 * TIMEOUT_SECONDS if seconds is None else seconds)
        return await self._store.write(
            [Card(self._lease, lease.version + 1 if lease else 1, until, self._holder), *cards]
        )

    async def _post(self, client: httpx.AsyncClient, event: WatchNotesResponse) -> None:
        fields = MessageToDict(event, always_print_fields_with_no_presence=True)
        body, timestamp = json.dumps(fields, ensure_ascii=False).encode(), str(int(time.time()))
        headers = {
            "content-type": "application/json",
            "webhook-id": event.resume_token,
            "webhook-timestamp": timestamp,
            "webhook-signature": sign(self._key, event.resume_token, timestamp, body),
        }
        try:
            # The reply's body is never read, so it can be neither slow nor large.
            async with (
                asyncio.timeout(TIMEOUT_SECONDS),
                client.stream("POST", self._url, content=body, headers=headers) as reply,
            ):
                if not reply.is_success:
                    raise Unavailable(f"the webhook's receiver answered {reply.status_code}")
        except TimeoutError:
            raise Unavailable(
                f"the webhook's receiver gave no answer in {TIMEOUT_SECONDS:g} seconds"
            ) from None
        except (httpx.HTTPError, OSError) as error:  # its message may hold the URL, and so a password
            raise Unavailable(f"the webhook's receiver cannot be reached: {type(error).__name__}") from None
