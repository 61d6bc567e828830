"""Fixtures that run a test on every kind of store."""

import pytest
import redis

from deploy.local import StoreServer
from wenzhen.store import open_store


@pytest.fixture(scope="session")
def redis_server():
    with StoreServer() as server:
        yield server


@pytest.fixture
def raw_redis(redis_server):
    with redis.Redis.from_url(redis_server.url) as client:
        client.flushall()
        yield client


@pytest.fixture(params=["memory", "file", "redis"])
def url(request, tmp_path):
    if request.param == "redis":
        request.getfixturevalue("raw_redis")
        return request.getfixturevalue("redis_server").url
    return "memory" if request.param == "memory" else str(tmp_path / "state" / "interviews.sqlite")


@pytest.fixture
async def store(url):
    opened = open_store(url)
    yield opened
    await opened.close()
