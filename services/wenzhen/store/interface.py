"""The one interface to stored interviews, and to the cards that are kept beside them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from wenzhen.findings import Urgency

_END_OF_TIME_MICROSECONDS = 10**16 - 1

NEXT = "next"  # as a card's place: the store's next sequence number, in 17 digits
LAST = "~"  # sorts after every place


@dataclass(frozen=True)
class Entry:
    """A stored interview. The store reads every field but `content`; times are Unix seconds.

    `id`, `clinic`, `listed` and `create_time` never change.
    """

    id: str
    revision: int
    clinic: str
    urgency: Urgency  # the highest ever reached, so it never falls
    listed: bool  # false for simulated patients, whom staff never see
    create_time: float
    expire_time: float
    content: bytes  # a serialised InterviewRecord
    department: str = ""  # whose queue it is in

    @property
    def place(self) -> str:
        """Sorts the most urgent first, then the newest."""
        age = _END_OF_TIME_MICROSECONDS - int(self.create_time * 1e6)
        return f"{Urgency.EMERGENCY.rank - self.urgency.rank}{age:016d}{self.id}"


@dataclass(frozen=True)
class Card:
    """A small record that has a place in any number of sorted indexes, such as an alert.

    A place is ASCII with no space, and unique within its index. A card is written only if the stored one is
    at the version before, a missing one counting as 0. Version 0 is written whatever is stored.
    """

    key: str
    version: int
    expire_time: float  # infinite for a card that stays until it is erased
    content: bytes = b""
    places: Mapping[str, str] = field(default_factory=dict)  # by the name of the index

    @classmethod
    def erasing(cls, key: str, version: int = 0) -> "Card":
        """What to write in order to erase a card."""
        return cls(key, version, 0)


class Store(Protocol):
    """Every method raises Unavailable when the store cannot be reached, is full or is damaged.

    A method that takes `cards` makes its whole change in one step, or none of it.
    """

    async def create(self, entry: Entry, request_key: str | None = None, cards: Sequence[Card] = ()) -> Entry:
        """Keep a new entry and return it or, if `request_key` has made one in its clinic, return that one.

        Raises Conflict when a card is out of date.
        """

    async def get(self, interview_id: str) -> Entry | None:
        """The entry, unless it is unknown, deleted or expired."""

    async def replace(self, entry: Entry, cards: Sequence[Card] = ()) -> bool:
        """Keep the entry if the stored one is at the revision just before it, and no card is out of date."""

    async def delete(self, interview_id: str, cards: Sequence[Card] = ()) -> bool:
        """Forget the entry, if there is one. False when a card is out of date."""

    async def page(self, clinic: str, after: str, limit: int) -> list[Entry]:
        """The clinic's next listed entries whose `place` is past `after`, in that order."""

    async def clinics(self) -> list[str]:
        """The clinics that have listed entries. It may read the whole store."""

    async def write(self, cards: Sequence[Card]) -> bool:
        """Keep the cards. False when one is out of date."""

    async def card(self, key: str) -> Card | None:
        """The card, unless it is unknown, erased or expired."""

    async def scan(self, index: str, after: str, before: str, limit: int) -> list[Card]:
        """The first cards whose places in `index` lie strictly between the two, in order."""

    async def count(self, index: str, limit: int) -> int:
        """How many cards an index holds, up to `limit`. Expired ones count until they are swept."""

    async def sequence(self) -> int:
        """The latest sequence number given out.

        Numbers rise in the order of the writes, whatever the clock does, and are never below the time in
        microseconds, so they go on rising even after the store has been emptied.
        """

    async def sweep(self) -> None:
        """Erase what is left of expired entries and cards."""

    async def ping(self) -> None:
        """Check that the store takes a write."""

    async def close(self) -> None:
        """Release connections."""
