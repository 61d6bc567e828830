import asyncio
from functools import partial

import pytest

from wenzhen.assembly import Assembly, Parts
from wenzhen.client import AsyncClient
from wenzhen.client.transport import LocalTransport
from wenzhen.store import open_store


class Counted:
    """The real inference backend, with a note of each model that is called."""

    def __init__(self, inference):
        self._inference = inference
        self.calls = []

    async def infer(self, model, version, inputs):
        self.calls.append(model)
        return await self._inference.infer(model, version, inputs)

    def __getattr__(self, name):
        return getattr(self._inference, name)


@pytest.fixture(scope="session")
def assembly():
    """Shared, so that the graphs and tables are loaded once."""
    assembly = Assembly(Parts())
    assembly.inference = Counted(assembly.inference)
    yield assembly
    asyncio.run(assembly.close())


@pytest.fixture
async def client(assembly):
    store = open_store("memory")
    yield AsyncClient(LocalTransport({"DialogueService": partial(assembly.dialogue, store)}))
    await store.close()
