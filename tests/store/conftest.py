from tests.support.stores import raw_redis, redis_server, store, url  # noqa: F401
