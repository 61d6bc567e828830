"""gRPC health. Readiness ignores the store and the models, since danger signs are answered without them."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable, Mapping

from grpc_health.v1.health import aio
from grpc_health.v1.health_pb2 import HealthCheckResponse

from wenzhen.errors import WenzhenError
from wenzhen.rpc.logs import log
from wenzhen.rpc.metrics import Metrics

Check = Callable[[], Awaitable[None]]  # raises when its dependency is down

LIVENESS, DEPENDENCIES = "liveness", "dependencies"
CHECK_EVERY_SECONDS, CHECK_WITHIN_SECONDS = 1.0, 5.0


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
        passed = await asyncio.gather(*map(self._check, self._checks))
        await self._set(DEPENDENCIES, all(passed))

    async def keep_checking(self) -> None:
        """Run the checks until cancelled."""
        while True:
            await asyncio.sleep(CHECK_EVERY_SECONDS)
            await self.check()

    async def _check(self, name: str) -> bool:
        cause = ""
        try:
            await asyncio.wait_for(self._checks[name](), CHECK_WITHIN_SECONDS)
        except (WenzhenError, OSError) as error:  # a timeout is an OSError
            cause = str(error) or "it did not answer in time"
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
