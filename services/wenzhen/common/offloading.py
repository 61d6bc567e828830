"""Keeping the work on a long text off the event loop, which every caller shares."""

import asyncio
import itertools
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, nullcontext
from queue import PriorityQueue
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

Result = TypeVar("Result")

INLINE_CHARACTERS = 64  # read in a few milliseconds
# A text queues as if it had come this much later, so short ones go first and long ones still get their turn.
HANDICAP_SECONDS_PER_CHARACTER = 0.005

_waiting: PriorityQueue[tuple[float, int, Future[Any], Callable[[], Any]]] = PriorityQueue()
_arrivals = itertools.count()
_worker = ThreadPoolExecutor(1, thread_name_prefix="wenzhen-long-texts")
_turns: WeakKeyDictionary[asyncio.AbstractEventLoop, asyncio.Lock] = WeakKeyDictionary()


async def offload(characters: int, work: Callable[[], Result]) -> Result:
    """Do `work`, which is about a text of that length: here if it is short, and otherwise on one thread."""
    if characters <= INLINE_CHARACTERS:
        return work()
    result: Future[Result] = Future()
    due = time.monotonic() + characters * HANDICAP_SECONDS_PER_CHARACTER
    _waiting.put((due, next(_arrivals), result, work))
    _worker.submit(_do_next)
    return await asyncio.wrap_future(result)


def in_turn(long: bool) -> AbstractAsyncContextManager[None]:
    """Lets the long texts through one at a time, to a model that everyone shares. Others never wait."""
    return _turns.setdefault(asyncio.get_running_loop(), asyncio.Lock()) if long else nullcontext()


def _do_next() -> None:
    *_, result, work = _waiting.get()
    if result.set_running_or_notify_cancel():
        try:
            result.set_result(work())
        except Exception as error:
            result.set_exception(error)
