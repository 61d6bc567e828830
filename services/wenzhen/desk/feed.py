"""The feed of notes. Each visit has one place in it, which moves to the end whenever its note changes."""

import re
from collections.abc import AsyncIterator

from wenzhen.desk.cards import Filed
from wenzhen.desk.context import Desk
from wenzhen.desk.notes import note
from wenzhen.desk.queue import row
from wenzhen.errors import DeadlineExceeded, InvalidInput, Overloaded, Unavailable, WenzhenError
from wenzhen.store import LAST
from wenzhen.v1.desk_pb2 import WatchNotesResponse
from wenzhen.v1.dialogue_pb2 import GetHandoffRequest

BATCH = 50
RESUME_TOKEN = re.compile(r"\d{0,17}", re.ASCII)


async def position(desk: Desk, resume_token: str) -> str:
    """Where a token stands in the feed."""
    if not RESUME_TOKEN.fullmatch(resume_token):
        raise InvalidInput("resume_token is not one that WatchNotes gave")
    sequence = int(resume_token or 0)
    # A token past the end is from a store that has since been emptied.
    return f"{sequence if sequence <= await desk.store.sequence() else 0:017d}"


async def changes(desk: Desk, index: str, after: str) -> AsyncIterator[WatchNotesResponse]:
    """All that is past `after`. An outage is raised, so that no note goes out short of what it will have."""
    while cards := await desk.store.scan(index, after, LAST, BATCH):
        for card in cards:
            record, after = Filed.of(card).record, card.places[index]
            event = WatchNotesResponse(
                resume_token=after,
                interview_id=record.interview_id,
                clinic=record.clinic,
                deleted=record.deleted,
            )
            if not record.deleted:
                entry = await desk.store.get(record.interview_id)
                if entry is None:
                    continue  # just deleted, which the feed will say further on
                try:
                    handoff = await desk.handoff(GetHandoffRequest(interview_id=entry.id))
                except (Unavailable, DeadlineExceeded, Overloaded):
                    raise
                except WenzhenError:  # waiting for anything else would stop the feed for good
                    handoff = None
                interview = desk.view(entry)
                event.visit.CopyFrom(row(record, interview))
                event.note.CopyFrom(note(record, interview, handoff))
            yield event
