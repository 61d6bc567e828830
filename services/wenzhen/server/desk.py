"""DeskService and its background work, built from a process's settings."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, suppress

from wenzhen.access.audit import audit_delivery
from wenzhen.desk import upkeep
from wenzhen.desk.context import Desk
from wenzhen.errors import Unavailable
from wenzhen.rpc.logs import log
from wenzhen.server.health import Check
from wenzhen.server.settings import Settings

UPKEEP_EVERY_SECONDS, MIGRATE_EVERY_SECONDS, MIGRATE_AT_START_SECONDS = 10.0, 30.0, 5.0


async def start_desk(desk: Desk, settings: Settings, resources: AsyncExitStack) -> dict[str, Check]:
    """Start the work, which `resources` ends. Returns the checks of what it depends on."""

    def keep_doing(work: Callable[[], Awaitable[None]], seconds: float) -> None:
        resources.push_async_callback(_end, asyncio.create_task(_repeat(work, seconds)))

    with suppress(Unavailable, TimeoutError):  # a large store is finished while the service runs
        await asyncio.wait_for(upkeep.migrate(desk), MIGRATE_AT_START_SECONDS)
    keep_doing(lambda: upkeep.migrate(desk), MIGRATE_EVERY_SECONDS)
    keep_doing(lambda: upkeep.tally(desk), UPKEEP_EVERY_SECONDS)
    if not (settings.webhook_url and settings.webhook_key_file):
        return {}
    from wenzhen.desk.webhook import Webhook, read_key

    webhook = Webhook(desk, settings.webhook_url, read_key(settings.webhook_key_file), audit_delivery)
    keep_doing(webhook.run, UPKEEP_EVERY_SECONDS)
    return {"webhook": webhook.check}


async def _repeat(work: Callable[[], Awaitable[None]], seconds: float) -> None:
    while True:
        try:
            await work()
        except Unavailable:
            pass  # the health check reports it
        except Exception as error:
            log(logging.ERROR, "fault", error, task="desk")
        await asyncio.sleep(seconds)


async def _end(task: asyncio.Task[None]) -> None:
    """Wait for it, so that it is done with the store before that closes."""
    task.cancel()
    await asyncio.wait([task])
