"""Where interviews are kept between turns."""

from pathlib import Path

from wenzhen.errors import InvalidInput
from wenzhen.store.interface import LAST, NEXT, Card, Entry, Store

__all__ = ["LAST", "NEXT", "Card", "Entry", "Store", "open_store"]


def open_store(url: str) -> Store:
    """The store at `memory`, the path of a SQLite file, or a `redis://` or `rediss://` URL."""
    scheme, is_url, _ = url.partition("://")
    if not is_url:
        from wenzhen.store.sqlite import SqliteStore

        return SqliteStore(None if url == "memory" else Path(url).expanduser())
    if scheme not in ("redis", "rediss"):
        raise InvalidInput(f"the store cannot be {scheme}://; give `memory`, a file, redis:// or rediss://")

    from wenzhen.store.redis import RedisStore

    return RedisStore(url)
