"""The client's connection, and the signals that stop a server."""

import asyncio
import signal
from unittest.mock import Mock

import pytest

from tests.support.servers import Service, paused
from wenzhen.client import AsyncClient, transport
from wenzhen.errors import Unavailable
from wenzhen.server.signals import stop_signals
from wenzhen.v1.staff_pb2 import WatchEmergenciesRequest


@pytest.fixture(scope="module")
def server():
    with Service("dialogue") as server:
        yield server


def test_one_client_serves_two_event_loops_in_turn(server):
    client = AsyncClient(server.address)
    assert asyncio.run(client.pack()) == asyncio.run(client.pack())
    asyncio.run(client.close())


async def test_a_stream_notices_a_server_that_has_vanished(server, monkeypatch):
    # The client's own options, with each of its waits made twenty times shorter.
    quick = [
        (name, value // 20 if name.endswith("_ms") else value) for name, value in transport.CHANNEL_OPTIONS
    ]
    monkeypatch.setattr(transport, "CHANNEL_OPTIONS", quick)
    async with AsyncClient(server.address) as client, asyncio.timeout(30):
        await anext(watching := client.stream(WatchEmergenciesRequest()))
        with paused(server), pytest.raises(Unavailable):
            async for _heartbeat in watching:
                pass


async def test_signals_arrive_on_a_loop_that_takes_no_handlers_as_on_windows(monkeypatch):
    monkeypatch.setattr(
        asyncio.get_running_loop(), "add_signal_handler", Mock(side_effect=NotImplementedError)
    )
    before = {number: signal.getsignal(number) for number in (signal.SIGTERM, signal.SIGINT)}
    try:
        received = stop_signals()
        signal.raise_signal(signal.SIGTERM)
        assert await received.get() == signal.SIGTERM
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
