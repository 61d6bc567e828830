"""What is particular to SQLite, and to Redis."""

import asyncio
import sqlite3
import time
from contextlib import closing

import pytest
import redis

from deploy.local import StoreServer
from tests.support.entries import new_entry, next_revision
from wenzhen.errors import InvalidInput, NotReady, Unavailable
from wenzhen.findings import Urgency
from wenzhen.store import Card, open_store, sqlite_file


async def test_two_handles_share_a_private_file_that_outlives_them(tmp_path):
    path = tmp_path / "store"
    one, other = open_store(str(path)), open_store(str(path))
    entry = await one.create(new_entry())
    won = await asyncio.gather(one.replace(next_revision(entry)), other.replace(next_revision(entry)))
    await one.close()
    await other.close()
    reopened = open_store(str(path))
    assert sorted(won) == [False, True]
    assert (await reopened.get(entry.id)).revision == 2
    assert path.stat().st_mode & 0o077 == 0
    await reopened.close()


async def test_erased_words_leave_the_files_at_the_next_sweep(tmp_path):
    store = open_store(str(tmp_path / "store"))
    deleted = await store.create(new_entry(content=b"deleted words" * 500))
    await store.create(new_entry(seconds=-1, content=b"expired words"))
    await store.create(new_entry(content=b"kept words"))
    await store.delete(deleted.id)
    await store.sweep()
    on_disk = b"".join(path.read_bytes() for path in tmp_path.iterdir())
    assert [word in on_disk for word in (b"deleted words", b"expired words", b"kept words")] == [0, 0, 1]
    await store.close()


async def test_a_file_that_is_not_ours_is_refused_and_left_alone(tmp_path):
    text, foreign, newer = tmp_path / "notes.txt", tmp_path / "foreign", tmp_path / "newer"
    text.write_text("not a database " * 100)
    await open_store(str(newer)).close()
    for path, change in ((foreign, "CREATE TABLE bills (amount)"), (newer, "PRAGMA user_version = 99")):
        with closing(sqlite3.connect(path)) as db:
            db.execute(change)
    for path, cause in ((text, "not a database"), (foreign, "another program"), (newer, "upgrade wenzhen")):
        before = path.read_bytes()
        with pytest.raises(InvalidInput, match=cause):
            open_store(str(path))
        assert path.read_bytes() == before


@pytest.mark.parametrize("locked", ["store", "store-lock"])
async def test_waits_on_a_locked_file_do_not_add_up(tmp_path, monkeypatch, locked):
    monkeypatch.setattr(sqlite_file, "BUSY_SECONDS", 0.4)
    store = open_store(str(tmp_path / "store"))

    async def wait_of(delay):
        await asyncio.sleep(delay)
        began = time.monotonic()
        with pytest.raises(Unavailable, match="locked"):
            await store.create(new_entry())
        return time.monotonic() - began

    with closing(sqlite3.connect(tmp_path / locked)) as other:
        other.execute("BEGIN IMMEDIATE")
        waits = await asyncio.gather(*(wait_of(0.02 * n) for n in range(30)))
    assert max(waits) < 4  # one after another, the last would wait over 11 seconds
    await store.ping()
    await store.close()


@pytest.mark.parametrize("page", range(1, 11))
async def test_damage_to_any_table_fails_the_ping(tmp_path, page):
    path = tmp_path / "store"
    await open_store(str(path)).close()
    with closing(sqlite3.connect(path)) as db:
        roots = "SELECT rootpage FROM sqlite_master WHERE rootpage > 0 ORDER BY 1"
        root = db.execute(roots).fetchall()[page - 1][0]
    with path.open("r+b") as file:
        file.seek((root - 1) * 4096)
        file.write(bytes(4096))
    store = open_store(str(path))
    with pytest.raises(Unavailable, match="malformed"):
        await store.ping()
    await store.close()


async def test_a_removed_file_takes_no_more_writes(tmp_path):
    store = open_store(str(tmp_path / "store"))
    (tmp_path / "store").unlink()
    for write in (store.create(new_entry()), store.ping()):
        with pytest.raises(Unavailable, match="removed"):
            await write
    await store.close()


@pytest.mark.parametrize("url", ["postgres://user:hunter2@127.0.0.1/x", "redis://:hunter2@127.0.0.1:port/0"])
def test_a_bad_url_is_refused_without_its_password(url):
    with pytest.raises(InvalidInput, match="redis://") as refusal:
        open_store(url)
    assert "hunter2" not in str(refusal.value)


async def test_a_killed_redis_is_unavailable_and_comes_back_with_every_write():
    with StoreServer() as server:
        store = open_store(server.url)
        entries = await asyncio.gather(*(store.create(new_entry()) for _ in range(20)))
        server.kill()
        for call in (store.ping(), store.create(new_entry()), store.replace(next_revision(entries[0]))):
            with pytest.raises(Unavailable, match=server.address):
                await call
        await asyncio.to_thread(server.start)
        assert await asyncio.gather(*(store.get(entry.id) for entry in entries)) == entries
        assert await store.replace(next_revision(entries[0]))
        await store.close()


async def test_a_silent_or_full_redis_is_unavailable():
    with StoreServer() as server, redis.Redis.from_url(server.url) as admin:
        store = open_store(server.url)
        entry = await store.create(new_entry())
        admin.config_set("maxmemory", 1)
        for write in (store.replace(next_revision(entry)), store.ping()):
            with pytest.raises(Unavailable, match="maxmemory"):
                await write
        admin.client_pause(60_000)
        with pytest.raises(Unavailable):
            await store.get(entry.id)
        await store.close()


async def test_a_password_is_sent_and_never_shown():
    with StoreServer() as server, redis.Redis.from_url(server.url) as admin:
        admin.config_set("requirepass", "right")
        right, wrong = (open_store(f"redis://:{word}@{server.address}/0") for word in ("right", "hunter2"))
        await right.ping()
        with pytest.raises(Unavailable, match="refused the password") as refusal:
            await wrong.ping()
        assert "hunter2" not in str(refusal.value)
        await asyncio.gather(right.close(), wrong.close())


async def test_redis_keeps_nothing_of_what_has_expired(redis_server, raw_redis):
    store = open_store(redis_server.url)
    entry = await store.create(new_entry(seconds=0.5), "key")
    await store.replace(next_revision(entry, urgency=Urgency.EMERGENCY))
    await store.delete((await store.create(new_entry(Urgency.EMERGENCY))).id)
    await store.write([Card("card", 1, entry.expire_time, b"words", {"list": "a"})])
    await asyncio.sleep(0.6)
    await store.sweep()
    assert raw_redis.keys() == []
    await store.close()


async def test_redis_refuses_a_newer_format(redis_server, raw_redis):
    raw_redis.set("wenzhen:interview:x", b'{"format":99}\n')
    store = open_store(redis_server.url)
    with pytest.raises(NotReady, match="upgrade wenzhen"):
        await store.get("x")
    await store.close()
