"""Caches for the work of a turn."""

from collections import OrderedDict
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")

__all__ = ["Recent", "cached_property"]

if TYPE_CHECKING:
    from functools import cached_property
else:

    class cached_property:
        """As in Python 3.12. That of 3.11 has one lock for all instances, so one thread stalls another."""

        def __init__(self, compute: Callable[[Any], Any]) -> None:
            self._compute, self.__doc__ = compute, compute.__doc__

        def __get__(self, instance: object, owner: type | None = None) -> Any:
            if instance is None:
                return self
            value = instance.__dict__[self._compute.__name__] = self._compute(instance)
            return value


class Recent(Generic[Key, Value]):
    """What one turn leaves for the next. The oldest entry makes room for a new one."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._entries: OrderedDict[Key, Value] = OrderedDict()

    def put(self, key: Key, value: Value) -> None:
        """Keep a value."""
        self._entries[key] = value
        if len(self._entries) > self._size:
            self._entries.popitem(last=False)

    def take(self, key: Key) -> Value | None:
        """The value, which is then forgotten."""
        return self._entries.pop(key, None)
