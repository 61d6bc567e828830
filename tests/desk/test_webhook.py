import asyncio
import base64
import hashlib
import hmac
from contextlib import asynccontextmanager

import pytest

from tests.desk.support import review
from tests.support.interviews import OPENING
from tests.support.receiver import Receiver
from tests.support.servers import until
from wenzhen.desk import webhook
from wenzhen.errors import InvalidInput, Unavailable

KEY = b"k" * 32


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    for name in ("POLL_SECONDS", "FIRST_RETRY_SECONDS", "LONGEST_RETRY_SECONDS"):
        monkeypatch.setattr(webhook, name, 0.02)
    monkeypatch.setattr(webhook, "TIMEOUT_SECONDS", 1.0)


@asynccontextmanager
async def posting(desk, receiver, delivered=lambda _: None):
    hook = webhook.Webhook(desk, receiver.url, KEY, delivered)
    task = asyncio.create_task(hook.run())
    try:
        yield hook
    finally:
        task.cancel()
        await asyncio.wait([task])


def visits(receiver):
    """In order of arrival, less the repeats that a slow machine may cause."""
    return [
        each["visit"]["visitId"] for each in {each["resumeToken"]: each for each in receiver.taken}.values()
    ]


async def test_a_receiver_that_fails_hangs_and_recovers_gets_every_note_signed(clinic, staff, desk):
    tester = clinic.client("tester")
    await tester.finish(await tester.start(OPENING, visit_id="sandbox"))
    a, _, _ = [await staff.finish(await staff.start(OPENING, visit_id=visit)) for visit in "abc"]
    delivered = []
    with Receiver(500, 307, "drop", "hang", 204, 503) as receiver:
        async with posting(desk, receiver, delivered.append) as hook:
            await until(lambda: len(receiver.requests) >= 4)
            with pytest.raises(Unavailable, match="receiver"):
                await hook.check()
            await until(lambda: len(delivered) == 3)
            await hook.check()
        await review(staff, a, diagnoses=["肺炎"])
        async with posting(desk, receiver):  # as after a restart
            await until(lambda: len(visits(receiver)) == 4)
    assert visits(receiver) == list("abca")
    assert receiver.taken[-1]["note"]["review"]["diagnoses"][0]["name"] == "肺炎"
    assert len({headers["webhook-id"] for _, headers, _ in receiver.requests[:5]}) == 1
    for path, headers, body in receiver.requests:
        signed = f"{headers['webhook-id']}.{headers['webhook-timestamp']}.".encode() + body
        expected = base64.b64encode(hmac.new(KEY, signed, hashlib.sha256).digest()).decode()
        assert (path, headers["webhook-signature"]) == ("/notes", f"v1,{expected}")


async def test_two_replicas_post_each_note_once_between_them(staff, desk, monkeypatch):
    monkeypatch.setattr(webhook, "TIMEOUT_SECONDS", 60.0)
    with Receiver() as receiver:
        async with posting(desk, receiver), posting(desk, receiver):
            for visit in "abcd":
                await staff.finish(await staff.start(OPENING, visit_id=visit))
            await until(lambda: len(visits(receiver)) == 4)
    assert len(receiver.requests) == 4


def test_a_key_file_may_come_from_windows_and_cannot_be_short(tmp_path):
    (tmp_path / "key").write_bytes(b"\xef\xbb\xbf" + KEY + b"\r\n")
    assert webhook.read_key(tmp_path / "key") == KEY
    (tmp_path / "key").write_text("short")
    with pytest.raises(InvalidInput, match="32"):
        webhook.read_key(tmp_path / "key")
