"""Sharing one round trip among concurrent callers."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

LINGER_SECONDS = 0.004


class Batcher(Generic[Item, Result]):
    """Runs items that come close together as one batch. An item that comes alone never waits.

    `run` gives a result for each item, in order, and its failure is every item's. No batch waits for another,
    so a slow one holds up only its own callers.
    """

    def __init__(self, run: Callable[[list[Item]], Awaitable[Sequence[Result]]], limit: int) -> None:
        self._run = run
        self._limit = limit
        self._running = 0
        self._crowded = False  # the latest batch had company, so the next probably will
        self._open: tuple[list[Item], asyncio.Task[Sequence[Result]]] | None = None

    async def submit(self, item: Item) -> Result:
        """The item's result. An item whose caller is cancelled may still be run."""
        if not (self._running or self._crowded):
            return (await self._run_now([item]))[0]
        if self._open is None or len(self._open[0]) == self._limit or self._open[1].done():
            items: list[Item] = []
            self._open, self._crowded = (items, asyncio.create_task(self._run_soon(items))), True
            self._open[1].add_done_callback(_mark_seen)
        items, batch = self._open
        place = len(items)
        items.append(item)
        return (await asyncio.shield(batch))[place]

    async def _run_soon(self, items: list[Item]) -> Sequence[Result]:
        await asyncio.sleep(LINGER_SECONDS)
        if self._open and self._open[0] is items:
            self._open, self._crowded = None, len(items) > 1
        return await self._run_now(items)

    async def _run_now(self, items: list[Item]) -> Sequence[Result]:
        self._running += 1
        try:
            return await self._run(items)
        finally:
            self._running -= 1


def _mark_seen(batch: asyncio.Task[Sequence[Result]]) -> None:
    """Every caller may have left, and asyncio would then log the failure as lost."""
    if not batch.cancelled():
        batch.exception()
