"""How the desk lays out its cards in the store.

Each listed interview has one visit card, which expires with it. Its places follow from its record alone.
"""

import hashlib
import json
import secrets
import time
import unicodedata
from dataclasses import dataclass
from urllib.parse import quote

from wenzhen.errors import NotReady
from wenzhen.store import NEXT, Card, Store
from wenzhen.v1.visit_pb2 import VisitRecord

FORMAT = 1
ATTEMPTS = 8  # of a write that other writers keep overtaking
TALLY_AFTER_SECONDS = 60.0

ALL_NOTES, UNTALLIED = "notes", "untallied"  # the indexes that every clinic shares


def name(*parts: object) -> str:
    """A key, or the name of an index."""
    return "/".join(quote(str(part), safe="") for part in parts)


def digest(*parts: str) -> str:
    """Stands for texts that the store should not hold."""
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:32]


def moment(seconds: float) -> str:
    """A time as a place."""
    return f"{max(0, round(seconds * 1e6)):018d}"


def searchable(visit_id: str, backwards: bool = False) -> str:
    """A visit id as a place, whatever its case and width."""
    folded = unicodedata.normalize("NFKC", visit_id).strip().casefold()
    return (folded[::-1] if backwards else folded).encode().hex()


def queue_place(record: VisitRecord) -> str:
    """Emergencies first, then the longest wait."""
    return f"{int(not record.emergency)}{record.create_microseconds:018d}{record.interview_id}"


def pulse(clinic: str) -> Card:
    """Written with each change, so that desks know when to look again."""
    return Card(name("pulse", clinic), 0, time.time() + 3600, secrets.token_hex(8).encode())


@dataclass(frozen=True)
class Filed:
    """A visit's record, and the card that it was read from. Version 0 has yet to be written."""

    record: VisitRecord
    card: Card

    @classmethod
    def of(cls, card: Card) -> "Filed":
        record = VisitRecord.FromString(card.content)
        if record.format > FORMAT:
            raise NotReady(f"the visit was stored in format {record.format}; upgrade wenzhen to read it")
        return cls(record, card)

    @classmethod
    async def read(cls, store: Store, interview_id: str) -> "Filed | None":
        card = await store.card(name("visit", interview_id))
        return cls.of(card) if card else None

    def changed(self, publish: bool = False) -> list[Card]:
        """What to write after changing the record. `publish` moves its note to the end of the feed."""
        record = self.record
        record.published |= publish
        places = {} if record.deleted else self._lookups()
        for feed in (ALL_NOTES, name(ALL_NOTES, record.clinic)) if record.published else ():
            places[feed] = NEXT if publish else self.card.places[feed]
        card = Card(
            self.card.key, self.card.version + 1, self.card.expire_time, record.SerializeToString(), places
        )
        return [card, pulse(record.clinic)]

    def due(self, seconds: float) -> str:
        """Its place among the visits to tally: `seconds` from now, or sooner if it would have expired."""
        return moment(min(time.time() + seconds, self.card.expire_time - 30)) + self.record.interview_id

    def _lookups(self) -> dict[str, str]:
        record = self.record
        places = {UNTALLIED: self.due(TALLY_AFTER_SECONDS)}
        for department in {"", record.department}:
            places[name("queue", record.clinic, record.state, department)] = queue_place(record)
        if record.visit_id:
            newest_first = f".{10**18 - record.create_microseconds:018d}{record.interview_id}"
            places[name("starts", record.clinic)] = searchable(record.visit_id) + newest_first
            places[name("ends", record.clinic)] = searchable(record.visit_id, backwards=True) + newest_first
        return places
