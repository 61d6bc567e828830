"""gRPC health. Readiness ignores the store and the models, since danger signs are answered without them."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Iterable, Mapping

from grpc_health.v1.health import aio
from grpc_health.v1.health_pb2 import HealthCheckResponse

from wenzhen.rpc.logs import log
from wenzhen.rpc.metrics import Metrics

Check = Callable[[], Awaitable[None]]  # raises when its dependency is down

LIVENESS, DEPENDENCIES = "liveness", "dependencies"
CHECK_WITHIN_SECONDS = 5.0
# A slow check is made less often, so that checking takes little of the processor.
MIN_PAUSE_SECONDS, MAX_PAUSE_SECONDS, PAUSE_PER_SECOND_SPENT = 1.0, 5.0, 50


class Health:
    """The empty name and each service's say whether to send calls here. `liveness` serves until the exit.

    Each check has a name of its own, and `dependencies` serves while all of them pass.
    """

    def __init__(self, services: Iterable[str], checks: Mapping[str, Check], metrics: Metrics) -> None:
        self.servicer = aio.HealthServicer()
        self._readiness = ["", *services]
        self._checks = checks
        self._metrics = metrics
        self._serving: dict[str, bool] = {}

    async def set_ready(self, ready: bool) -> None:
        """Invite calls, or turn them away."""
        await self._set(LIVENESS, True)
        for name in self._readiness:
            await self._set(name, ready)

    async def check(self) -> None:
        """Run every check once."""
        await asyncio.gather(*map(self._check, self._checks))
        await self._sum_up()

    async def keep_checking(self) -> None:
        """Run the checks until cancelled. One that hangs delays no other."""
        await asyncio.gather(*map(self._repeat, self._checks))

    async def _repeat(self, name: str) -> None:
        pause = MIN_PAUSE_SECONDS
        while True:
            await asyncio.sleep(pause)
            started = time.monotonic()
            up = await self._check(name)
            spent = time.monotonic() - started if up else 0
            pause = min(max(MIN_PAUSE_SECONDS, spent * PAUSE_PER_SECOND_SPENT), MAX_PAUSE_SECONDS)
            await self._sum_up()

    async def _sum_up(self) -> None:
        await self._set(DEPENDENCIES, all(self._serving[name] for name in self._checks))

    async def _check(self, name: str) -> bool:
        cause = ""
        try:
            await asyncio.wait_for(self._checks[name](), CHECK_WITHIN_SECONDS)
        except TimeoutError:
            cause = "it did not answer in time"
        except Exception as error:  # whatever it is, the dependency is not working and the checks must go on
            cause = str(error) or type(error).__name__
        up = not cause
        if up != self._serving.get(name, True):
            if up:
                log(logging.INFO, "dependency up", dependency=name)
            else:
                log(logging.WARNING, "dependency down", dependency=name, cause=cause)
        self._metrics.set_dependency(name, up)
        await self._set(name, up)
        return up

    async def _set(self, name: str, serving: bool) -> None:
        if self._serving.get(name) != serving:
            self._serving[name] = serving
            status = HealthCheckResponse.SERVING if serving else HealthCheckResponse.NOT_SERVING
            await self.servicer.set(name, status)
