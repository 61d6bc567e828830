"""The real services behind the real pipeline, in this process."""

import time
from contextlib import asynccontextmanager

from wenzhen.access import Role
from wenzhen.access.tokens import Tokens
from wenzhen.assembly import Assembly, Parts
from wenzhen.client import AsyncClient
from wenzhen.desk.servicer import DeskServicer
from wenzhen.rpc.pipeline import Origin, Pipeline
from wenzhen.staff.servicer import StaffServicer
from wenzhen.store import open_store

TOKENS = Tokens([b"k" * 32])
EMERGENCY, SOON = "孩子三岁，抽搐了，叫不醒", "孩子三岁，发烧六天了"


class PipelineTransport:
    def __init__(self, pipeline, token):
        self._pipeline = pipeline
        self._origin = Origin({"authorization": f"Bearer {token}"} if token else {}, "192.0.2.1")

    async def call(self, request):
        return await self._pipeline.call(request, self._origin)

    def stream(self, request):
        return self._pipeline.stream(request, self._origin)


class Clinic:
    def __init__(self, pipeline):
        self.pipeline = pipeline

    def holder(self, token):
        return AsyncClient(PipelineTransport(self.pipeline, token))

    def client(self, role, clinic="east", subject="someone", seconds=3600, rate=None):
        return self.holder(TOKENS.issue(Role(role), subject, clinic, time.time() + seconds, rate))


@asynccontextmanager
async def open_clinic(servicers=(), stopping=None, **options):
    """`servicers` replace the real ones of the same names, and `options` go to the pipeline."""
    assembly, store = Assembly(Parts()), open_store("memory")
    dialogue = assembly.dialogue(store, None, TOKENS.issue_for_parent)
    real = {
        "DialogueService": dialogue,
        "DeskService": DeskServicer(assembly.desk(dialogue), stopping),
        "StaffService": StaffServicer(store, stopping),
        "SimulatorService": assembly.simulator(None),
        "QaService": assembly.qa(),
    }
    try:
        yield Clinic(Pipeline(real | dict(servicers), tokens=TOKENS, **options))
    finally:
        await assembly.close()
        await store.close()
