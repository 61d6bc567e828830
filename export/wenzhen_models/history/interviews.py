"""Whole interviews with a parent who gives an opening, and then says "no" or "not sure" throughout."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from wenzhen.assembly import Assembly, Parts
from wenzhen.client import AsyncClient
from wenzhen.client.transport import LocalTransport
from wenzhen.dialogue.record import load, replay
from wenzhen.findings import Status
from wenzhen.handoff.summary import summarise
from wenzhen.history import Protocols
from wenzhen.history.picture import Picture
from wenzhen.store import open_store
from wenzhen.v1.common_pb2 import STATUS_ABSENT
from wenzhen.v1.interview_pb2 import Interview, Question


@dataclass(frozen=True)
class Held:
    """A finished interview, with what was known after its opening and at its end."""

    interview: Interview
    opening: Picture
    ending: Picture
    record: str

    @property
    def questions(self) -> list[Question]:
        """Every screen that the parent saw."""
        return [turn.question for turn in self.interview.turns if turn.HasField("question")]


async def hold_interviews(openings: Sequence[str], parts: Parts) -> list[Held]:
    """One interview for each opening, through the real service."""
    assembly, store = Assembly(parts), open_store("memory")
    client = AsyncClient(LocalTransport({"DialogueService": partial(assembly.dialogue, store)}))
    protocols = Protocols.load(parts.protocols, assembly.concepts, assembly.rules.findings_of)
    held = []
    try:
        for opening in openings:
            interview = await client.start(opening)
            while interview.HasField("question"):
                deniable = any(each.status == STATUS_ABSENT for each in interview.question.options)
                interview = await client.answer(interview, Status.ABSENT if deniable else Status.UNSURE)
            entry = await store.get(interview.id)
            assert entry is not None
            stored = load(entry.content)
            summary = summarise(replay(stored).chart, protocols)
            first = protocols.picture(replay(stored, before=2).chart)
            held.append(Held(interview, first, summary.picture, summary.record))
    finally:
        await store.close()
        await assembly.close()
    return held
