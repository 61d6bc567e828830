"""The servicers of one process, built from its settings."""

import asyncio
import logging
from contextlib import AsyncExitStack, suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from wenzhen.access import current_caller
from wenzhen.access.tokens import Tokens
from wenzhen.assembly import Assembly, Parts
from wenzhen.client import AsyncClient, Tls
from wenzhen.errors import DeadlineExceeded, NotFound, NotReady, Overloaded, Unavailable
from wenzhen.rpc.logs import log
from wenzhen.server.health import Check
from wenzhen.server.settings import Settings
from wenzhen.staff.servicer import StaffServicer
from wenzhen.store import Store, open_store
from wenzhen.v1.dialogue_pb2 import Simulation, StartInterviewRequest

if TYPE_CHECKING:
    from wenzhen.rpc.tracing import Tracing

SWEEP_EVERY_SECONDS, WARM_UP_SECONDS = 10.0, 20.0
OUTAGES = (Unavailable, DeadlineExceeded, Overloaded, NotFound, TimeoutError)  # none stops a start


class Services:
    """Collects servicers and the checks of what they depend on. `resources` closes whatever is opened."""

    def __init__(
        self, settings: Settings, tokens: Tokens | None, tracing: "Tracing | None", resources: AsyncExitStack
    ) -> None:
        self.servicers: dict[str, Any] = {}
        self.checks: dict[str, Check] = {}
        self.stopping = asyncio.Event()
        self._settings = settings
        self._tokens = tokens
        self._tracing = tracing
        self._resources = resources
        self._headers = tracing.headers if tracing else tuple
        self._model_kinds: list[str] = []
        self._assembly = Assembly(
            Parts(
                models=settings.models,
                triton=settings.triton,
                triton_timeout=settings.triton_timeout_seconds,
                device=settings.device,
                rules=settings.rules,
                concepts=settings.concepts,
                answers=settings.answers,
                encoding=settings.encoding,
                default_pack=settings.pack,
                lifetime_seconds=settings.retention_hours * 3600,
                metadata=self._headers,
            )
        )
        resources.push_async_callback(self._assembly.close)

    async def add_dialogue(self, qa_address: str | None) -> None:
        """DialogueService and StaffService, on the store."""
        self._use_models("pack", "language")
        store = open_store(self._settings.store)
        self._resources.push_async_callback(store.close)
        self._resources.callback(asyncio.create_task(_keep_sweeping(store)).cancel)
        self.checks["store"] = store.ping
        store = self._tracing.store(store) if self._tracing else store
        qa = self._client(qa_address) if qa_address else None
        dialogue = self._assembly.dialogue(store, qa, self._tokens.issue_for_parent if self._tokens else None)
        self.servicers |= {"DialogueService": dialogue, "StaffService": StaffServicer(store, self.stopping)}

        # One turn that nobody sees: it loads the models now, and a GPU that does not work fails the start.
        rehearsal = replace(dialogue, store=open_store("memory"), issue_token=None)
        opening = StartInterviewRequest(text="孩子三岁，咳嗽两天", simulation=Simulation())
        with suppress(*OUTAGES):
            await asyncio.wait_for(rehearsal.StartInterview(opening), WARM_UP_SECONDS)
        await rehearsal.store.close()

    def add_simulator(self, dialogue_address: str) -> None:
        """SimulatorService."""
        self.servicers["SimulatorService"] = self._assembly.simulator(self._client(dialogue_address))

    async def add_qa(self, warm_up: bool) -> None:
        """QaService. Warming up reads the answer bank, so a bad one fails the start."""
        self._use_models("qa")
        self.servicers["QaService"] = qa = self._assembly.qa()
        if not warm_up:
            return
        try:
            with suppress(*OUTAGES):
                await qa.warm_up()
        except NotReady as error:
            if self._assembly.repository.bundles("qa"):
                raise
            log(logging.WARNING, "no QA models", cause=str(error))

    def _use_models(self, *kinds: str) -> None:
        if self._tracing and not self._model_kinds:
            self._assembly.inference = self._tracing.inference(self._assembly.inference)
        self._model_kinds += kinds
        self.checks["models"] = partial(_check_models, self._assembly, self._model_kinds)

    def _client(self, address: str) -> AsyncClient:
        settings = self._settings
        secure = settings.tls_ca and not address.startswith("unix:")
        tls = Tls(settings.tls_ca, settings.tls_cert, settings.tls_key) if secure else None
        client = AsyncClient(address, token=lambda: current_caller().token, tls=tls, metadata=self._headers)
        self._resources.push_async_callback(client.close)
        return client


async def _check_models(assembly: Assembly, kinds: list[str]) -> None:
    repository = assembly.repository
    for release in [repository.release(name) for kind in kinds for name in repository.bundles(kind)]:
        for model in map(release.model, release.roles):
            if not await assembly.inference.ready(model, release.version):
                raise Unavailable(f"version {release.version} of {model} is not being served")


async def _keep_sweeping(store: Store) -> None:
    while True:
        with suppress(Unavailable):  # the health check reports it
            await store.sweep()
        await asyncio.sleep(SWEEP_EVERY_SECONDS)
