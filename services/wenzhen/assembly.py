"""Putting the services together from their parts, for a server and for an embedded command alike.

Each service is imported when it is built, so a process pays only for those that it runs.
"""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal
from zoneinfo import ZoneInfo

from wenzhen.client import AsyncClient
from wenzhen.client.transport import LocalTransport, Metadata
from wenzhen.concepts import ConceptTable
from wenzhen.errors import InvalidInput
from wenzhen.inference import Inference, Repository
from wenzhen.store import Store, open_store
from wenzhen.triage import Rules, Setting

if TYPE_CHECKING:
    from wenzhen.desk.context import Desk
    from wenzhen.dialogue.servicer import DialogueServicer, TokenIssuer
    from wenzhen.qa.servicer import QaServicer
    from wenzhen.simulator.servicer import SimulatorServicer


@dataclass(frozen=True)
class Parts:
    """Where the models and tables are. Each None means the shipped one."""

    models: Path | None = None
    triton: str | None = None  # HOST:PORT; None runs the graphs in this process
    triton_timeout: float = 30.0
    device: Literal["auto", "cpu", "cuda"] = "auto"
    rules: Path | None = None
    concepts: Path | None = None  # extends the shipped table
    answers: Path | None = None  # None means no answer bank
    encoding: str = "utf-8"  # of `concepts`, `answers` and `departments`
    default_pack: str | None = None
    lifetime_seconds: float = 7 * 24 * 3600
    metadata: Callable[[], Metadata] = tuple  # headers for each call to Triton
    protocols: Path | None = None
    departments: Path | None = None
    setting: Literal["home", "waiting_room"] = "home"  # where parents are, unless an opening says
    time_zone: str = "Asia/Shanghai"
    column: Sequence[str] = ()  # of `answers`, each as KEY=HEADER


class Assembly:
    """Builds servicers that share one repository, one inference backend and one set of tables."""

    def __init__(self, parts: Parts) -> None:
        self.parts = parts

    @cached_property
    def repository(self) -> Repository:
        return Repository(self.parts.models) if self.parts.models else Repository.shipped()

    @cached_property
    def inference(self) -> Inference:
        """Assign a wrapper to it before building a service, to trace the calls."""
        if self.parts.triton:
            from wenzhen.inference.triton import TritonInference

            return TritonInference(self.parts.triton, self.parts.triton_timeout, self.parts.metadata)
        from wenzhen.inference.embedded import EmbeddedInference

        return EmbeddedInference(self.repository, self.parts.device)

    @cached_property
    def rules(self) -> Rules:
        return Rules.load(self.parts.rules)

    @cached_property
    def concepts(self) -> ConceptTable:
        return ConceptTable.load(self.parts.concepts, encoding=self.parts.encoding)

    def dialogue(
        self, store: Store, qa: AsyncClient | None = None, issue_token: "TokenIssuer | None" = None
    ) -> "DialogueServicer":
        """DialogueService. Side questions go to `qa`, when there is one."""
        from wenzhen.desk.visits import Visits
        from wenzhen.dialogue.conversation import Conversation
        from wenzhen.dialogue.packs import Packs
        from wenzhen.dialogue.reading import SafeReader
        from wenzhen.dialogue.servicer import DialogueServicer
        from wenzhen.dialogue.side_questions import ask_aside
        from wenzhen.dialogue.turn import Interviewer
        from wenzhen.history import Departments, Protocols
        from wenzhen.reader import Reader

        parts, packs = self.parts, Packs(self.repository, self.inference, self.parts.default_pack)
        if parts.default_pack:
            packs.policy(parts.default_pack)  # a misspelt name fails now
        _check_time_zone(parts.time_zone)
        protocols = Protocols.load(parts.protocols, self.concepts, self.rules.findings_of)
        conversation = Conversation(
            Interviewer(
                self.concepts,
                self.rules,
                protocols,
                Departments.load(parts.departments, protocols, parts.encoding),
            ),
            SafeReader(Reader(self.concepts, self.repository, self.inference), self.rules, protocols.find),
            packs,
            partial(ask_aside, qa),
        )
        return DialogueServicer(
            conversation,
            store,
            Visits(store),
            parts.lifetime_seconds,
            Setting(parts.setting),
            parts.time_zone,
            issue_token,
        )

    def desk(
        self, dialogue: "DialogueServicer", keep_days: int = 0, keeping_clinics: tuple[str, ...] = ()
    ) -> "Desk":
        """The doctor's side of the interviews that `dialogue` holds."""
        from wenzhen.desk.context import Desk
        from wenzhen.dialogue.record import load, view

        return Desk(
            dialogue.store,
            lambda entry: view(load(entry.content), time_zone=dialogue.time_zone),
            dialogue.GetHandoff,
            self.concepts,
            ZoneInfo(dialogue.time_zone),
            keep_days,
            keeping_clinics,
        )

    def simulator(self, dialogue: AsyncClient) -> "SimulatorServicer":
        """SimulatorService, which interviews its patients through `dialogue`."""
        from wenzhen.simulator.servicer import SimulatorServicer

        return SimulatorServicer(dialogue, self.concepts)

    def qa(self) -> "QaServicer":
        """QaService."""
        from wenzhen.qa.servicer import QaServicer
        from wenzhen.tables import named_headers

        parts, headers = self.parts, named_headers(self.parts.column)
        return QaServicer(
            self.repository, self.inference, self.rules, parts.answers, parts.encoding, headers, self.concepts
        )

    async def close(self) -> None:
        """Close the inference backend, if it was ever opened."""
        if "inference" in vars(self):
            await self.inference.close()


def _check_time_zone(name: str) -> None:
    try:
        ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise InvalidInput(f"there is no time zone {name!r}; give one such as Asia/Shanghai") from None


@asynccontextmanager
async def embedded(parts: Parts | None = None) -> AsyncIterator[AsyncClient]:
    """A client of all the services, run in this process with no socket. Its interviews last until it closes.

    >>> async with embedded() as client:
    ...     interview = await client.start("孩子三岁，咳嗽两天")
    """
    assembly, store = Assembly(parts or Parts()), open_store("memory")
    builders: dict[str, Callable[[], object]] = {
        "DialogueService": lambda: assembly.dialogue(store, client),
        "SimulatorService": lambda: assembly.simulator(client),
        "QaService": assembly.qa,
    }
    client = AsyncClient(LocalTransport(builders))
    try:
        yield client
    finally:
        await assembly.close()
        await store.close()
