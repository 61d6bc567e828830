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
from wenzhen.desk.servicer import DeskServicer
from wenzhen.desk.visits import Visits
from wenzhen.errors import DeadlineExceeded, NotFound, NotReady, Overloaded, Unavailable
from wenzhen.rpc.local import PipelineTransport
from wenzhen.rpc.logs import log
from wenzhen.server.desk import start_desk
from wenzhen.server.health import Check
from wenzhen.server.models import check_current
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
        self._kinds: set[str] = set()  # of the bundles whose health is checked
        self.local = PipelineTransport(self._headers)
        self._assembly = Assembly(
            Parts(
                models=settings.models,
                triton=settings.triton,
                triton_timeout=settings.triton_timeout_seconds,
                device=settings.device,
                rules=settings.rules,
                concepts=settings.concepts,
                protocols=settings.protocols,
                departments=settings.departments,
                setting=settings.setting,
                time_zone=settings.time_zone,
                answers=settings.answers,
                encoding=settings.encoding,
                column=settings.column,
                default_pack=settings.pack,
                lifetime_seconds=settings.retention_hours * 3600,
                metadata=self._headers,
            )
        )
        resources.push_async_callback(self._assembly.close)

    async def add(self, service: str | None) -> None:
        """Build one service, or all of them."""
        settings = self._settings
        if service in (None, "dialogue"):
            with_qa = service is None or settings.qa_address
            await self._add_dialogue(self._client(settings.qa_address) if with_qa else None)
        if service in (None, "simulator"):
            self.servicers["SimulatorService"] = self._assembly.simulator(
                self._client(settings.dialogue_address)
            )
        if service in (None, "qa"):
            await self._add_qa(warm_up=service == "qa" or settings.answers is not None)

    async def _add_dialogue(self, qa: AsyncClient | None) -> None:
        """DialogueService, StaffService and DeskService, on the store."""
        self._use_models("pack", "language")
        store = open_store(self._settings.store)
        self._resources.push_async_callback(store.close)
        self._resources.callback(asyncio.create_task(_keep_sweeping(store)).cancel)
        self.checks["store"] = store.ping
        store = self._tracing.store(store) if self._tracing else store
        dialogue = self._assembly.dialogue(store, qa, self._tokens.issue_for_parent if self._tokens else None)
        self.servicers |= {"DialogueService": dialogue, "StaffService": StaffServicer(store, self.stopping)}
        desk = self._assembly.desk(
            dialogue, self._settings.keep_visits_days, self._settings.keep_visits_clinics
        )
        self.servicers["DeskService"] = DeskServicer(desk, self.stopping)
        self.checks |= await start_desk(desk, self._settings, self._resources)

        # One turn that nobody sees: it loads the models now, and a GPU that does not work fails the start.
        scratch = open_store("memory")
        rehearsal = replace(dialogue, store=scratch, visits=Visits(scratch), issue_token=None)
        opening = StartInterviewRequest(text="孩子三岁，咳嗽两天", simulation=Simulation())
        with suppress(*OUTAGES):
            await asyncio.wait_for(rehearsal.StartInterview(opening), WARM_UP_SECONDS)
        await rehearsal.store.close()

    async def _add_qa(self, warm_up: bool) -> None:
        """QaService. Warming up reads the answer bank, so a bad one fails the start."""
        self._use_models(*(["qa"] if warm_up else []))  # checking them would load them, used or not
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
        assembly = self._assembly
        if "models" not in self.checks:
            # Before it is wrapped, or every check would send a trace.
            self.checks["models"] = partial(
                check_current, assembly.repository, assembly.inference, self._kinds
            )
            if self._tracing:
                assembly.inference = self._tracing.inference(assembly.inference)
        self._kinds.update(kinds)

    def _client(self, address: str | None) -> AsyncClient:
        """A client of the service at an address, or else of this process."""
        if address is None:
            return AsyncClient(self.local)
        settings = self._settings
        secure = settings.tls_ca and not address.startswith("unix:")
        tls = Tls(settings.tls_ca, settings.tls_cert, settings.tls_key) if secure else None
        client = AsyncClient(address, token=lambda: current_caller().token, tls=tls, metadata=self._headers)
        self._resources.push_async_callback(client.close)
        return client


async def _keep_sweeping(store: Store) -> None:
    while True:
        with suppress(Unavailable):  # the health check reports it
            await store.sweep()
        await asyncio.sleep(SWEEP_EVERY_SECONDS)
