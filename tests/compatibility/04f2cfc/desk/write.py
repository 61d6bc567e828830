"""Wrote the two stores in this folder. Run it with release 0.1.0 (04f2cfc), from that checkout."""

import asyncio
import base64
import json
from pathlib import Path

import redis

from deploy.local import StoreServer
from wenzhen.access import Caller, Role, acting_as
from wenzhen.assembly import Assembly, Parts
from wenzhen.client import AsyncClient
from wenzhen.client.transport import LocalTransport
from wenzhen.store import open_store

HERE = Path(__file__).parent
CENTURY = 100 * 365 * 86_400


async def fill(url):
    assembly, store = Assembly(Parts(lifetime_seconds=CENTURY)), open_store(url)
    client = AsyncClient(LocalTransport({"DialogueService": lambda: assembly.dialogue(store)}))
    with acting_as(Caller(Role.STAFF, "nurse", "east")):
        await client.finish(await client.start("孩子三岁，咳嗽两天", visit_id="finished"))
        await client.start("孩子一岁，拉肚子", visit_id="open")
        opened = await client.start("孩子两岁，发烧一天", visit_id="undone")
        await client.undo(await client.answer(opened, "刚才抽搐了"))
    with acting_as(Caller(Role.STAFF, "nurse", "west")):
        await client.start("孩子三岁，叫不醒", visit_id="elsewhere")
    await store.close()
    await assembly.close()


asyncio.run(fill(str(HERE / "interviews.sqlite")))
with StoreServer() as server, redis.Redis.from_url(server.url) as raw:
    asyncio.run(fill(server.url))
    keys = {
        key.decode(): base64.b64encode(raw.get(key)).decode()
        if raw.type(key) == b"string"
        else {member.decode(): score for member, score in raw.zrange(key, 0, -1, withscores=True)}
        for key in sorted(raw.keys())
    }
    (HERE / "valkey.json").write_text(json.dumps(keys, indent=1) + "\n")
