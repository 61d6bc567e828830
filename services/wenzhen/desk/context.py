"""What the parts of the desk share."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import date, datetime, tzinfo

from wenzhen.access import current_caller
from wenzhen.access.caller import interview_not_found
from wenzhen.common.limits import MAX_NAME_CHARACTERS, check_count
from wenzhen.concepts import ConceptTable
from wenzhen.desk.cards import Filed
from wenzhen.desk.visits import cards_after, first_card
from wenzhen.errors import InvalidInput
from wenzhen.store import Entry, Store
from wenzhen.v1.dialogue_pb2 import GetHandoffRequest, GetHandoffResponse
from wenzhen.v1.interview_pb2 import Interview
from wenzhen.v1.visit_pb2 import Signature


@dataclass(frozen=True)
class Desk:
    """The store, how to read what is in it, and the clinic's choices."""

    store: Store
    view: Callable[[Entry], Interview]
    handoff: Callable[[GetHandoffRequest], Awaitable[GetHandoffResponse]]
    concepts: ConceptTable
    zone: tzinfo
    keep_days: int = 0  # of confirmed visits
    keeping_clinics: tuple[str, ...] = ()  # all of them when empty

    def keep_days_of(self, clinic: str) -> int:
        """For how long a clinic keeps its confirmed visits. 0 when it keeps none."""
        return self.keep_days if not self.keeping_clinics or clinic in self.keeping_clinics else 0

    def day_of(self, seconds: float) -> date:
        """The clinic's date at a time."""
        return datetime.fromtimestamp(seconds, self.zone).date()

    def start_of(self, day: date) -> float:
        """The time at which the clinic's day begins."""
        return datetime(day.year, day.month, day.day, tzinfo=self.zone).timestamp()

    async def load(self, interview_id: str) -> tuple[Filed, Interview]:
        """A visit that the caller may open."""
        check_names(interview_id=interview_id)
        filed, entry = await Filed.read(self.store, interview_id), await self.store.get(interview_id)
        if entry is None or not entry.listed:
            raise interview_not_found()
        current_caller().check_interview(entry.id, entry.clinic)
        interview = self.view(entry)
        if filed is None:
            await self.adopt(entry)
            filed = await Filed.read(self.store, interview_id)
        if filed is None or filed.record.deleted:
            raise interview_not_found()
        return filed, interview

    async def adopt(self, entry: Entry) -> None:
        """Give an interview of store format 1 its visit and its alerts, unless another writer just has."""
        interview = self.view(entry)
        await self.store.write(cards_after(first_card(entry, interview), interview, new_turn=False))


def check_names(**fields: str) -> None:
    """Refuse an id or a name that is too long."""
    for field, value in fields.items():
        check_count(f"characters in {field}", len(value), MAX_NAME_CHARACTERS)


def signature(staff_name: str, required: bool = False) -> Signature:
    """The caller, now. With no token to name them, a name may be `required`."""
    check_names(staff_name=staff_name)
    caller, name = current_caller(), " ".join(staff_name.split())
    subject = caller.subject if caller.role else ""
    if required and not (name or subject):
        raise InvalidInput("staff_name is empty: say who is acknowledging the alert")
    signed = Signature(name=name or subject, subject=subject)
    signed.time.GetCurrentTime()
    return signed
