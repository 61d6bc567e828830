"""The client for programs without asyncio."""

import asyncio
import threading
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from functools import wraps
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

from google.protobuf.message import Message

from wenzhen.client.asynchronous import AsyncClient
from wenzhen.client.transport import Tls
from wenzhen.v1.interview_pb2 import Interview

P = ParamSpec("P")
T = TypeVar("T")


def _blocking(
    method: Callable[Concatenate[AsyncClient, P], Coroutine[Any, Any, T]],
) -> Callable[Concatenate["Client", P], T]:
    @wraps(method)
    def wait(self: "Client", /, *args: P.args, **kwargs: P.kwargs) -> T:
        return self._wait(method(self._client, *args, **kwargs))

    return wait


class Client:
    """`AsyncClient`'s methods, each waiting for its result. Threads may share one client."""

    def __init__(
        self,
        server: str = "127.0.0.1:50051",
        *,
        token: str | Callable[[], str | None] | None = None,
        tls: Tls | None = None,
        timeout: float = 60.0,
    ) -> None:
        self._client = AsyncClient(server, token=token, tls=tls, timeout=timeout)
        # A loop of its own, so that it also works where one is already running, as in a notebook.
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="wenzhen-client", daemon=True)
        self._thread.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the connection."""
        if self._loop.is_closed():
            return
        self._wait(self._client.close())
        self._wait(self._loop.shutdown_asyncgens())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    call = _blocking(AsyncClient.call)
    pack = _blocking(AsyncClient.pack)
    start = _blocking(AsyncClient.start)
    answer = _blocking(AsyncClient.answer)
    fill = _blocking(AsyncClient.fill)
    undo = _blocking(AsyncClient.undo)
    finish = _blocking(AsyncClient.finish)
    get = _blocking(AsyncClient.get)
    delete = _blocking(AsyncClient.delete)
    explain = _blocking(AsyncClient.explain)
    handoff = _blocking(AsyncClient.handoff)
    parse = _blocking(AsyncClient.parse)
    rank = _blocking(AsyncClient.rank)
    ask = _blocking(AsyncClient.ask)

    def parent_token(self, interview: Interview) -> str:
        """The token that opens only this interview, which `start` was given. Empty without authentication."""
        return self._client.parent_token(interview)

    def stream(self, request: Message) -> Iterator[Any]:
        """The responses of an RPC that streams them."""
        responses = self._client.stream(request)
        while (response := self._wait(_next(responses))) is not None:
            yield response

    def _wait(self, work: Coroutine[Any, Any, T]) -> T:
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()


async def _next(responses: AsyncIterator[T]) -> T | None:
    return await anext(responses, None)
