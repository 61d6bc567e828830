"""Storing interviews, so that the queue, the alerts and the feed change in the same step."""

import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace

from wenzhen.access import Role, current_caller
from wenzhen.common.limits import MAX_NAME_CHARACTERS
from wenzhen.desk import alerts
from wenzhen.desk.cards import ATTEMPTS, FORMAT, Filed, digest, name, pulse, searchable
from wenzhen.errors import Conflict, NotReady, WenzhenError
from wenzhen.store import NEXT, Card, Entry, Store
from wenzhen.v1.common_pb2 import URGENCY_EMERGENCY, Alarm
from wenzhen.v1.interview_pb2 import Interview
from wenzhen.v1.visit_pb2 import VISIT_STATE_WAITING, Alert, VisitRecord

CLAIM_SECONDS = 60.0
RESEND_SECONDS = 120.0  # a page that is waiting sends again every 15 s, or every minute when it is hidden
MAX_NAMESAKES = 50  # interviews whose visit ids differ only in case or width


def overtaken() -> Conflict:
    """For a write that lost every attempt."""
    return Conflict("others kept changing this visit; try again")


@dataclass(frozen=True)
class Visits:
    """Every write of an interview goes through here."""

    store: Store

    async def open(
        self,
        entry: Entry,
        interview: Interview,
        request_key: str | None = None,
        *,
        request_id: str = "",
        another: bool = False,
    ) -> Entry:
        """Keep a new interview, or return the one that its request or its visit has already."""
        entry = replace(entry, department=interview.department)
        if not entry.listed:
            return await self.store.create(entry, request_key)
        opener = digest(current_caller().subject, request_id) if request_id else ""
        for _ in range(ATTEMPTS):
            cards = []
            if interview.visit_id and not another:
                # Read before the search: of two simultaneous openings, the later then fails on its version.
                key = name("claim", digest(entry.clinic, interview.visit_id))
                claim = await self.store.card(key)
                earlier = await self.latest(entry.clinic, interview.visit_id)
                if earlier and (kept := await self.store.get(earlier.record.interview_id)):
                    _check_may_rejoin(earlier.record, opener)
                    return kept
                cards.append(Card(key, claim.version + 1 if claim else 1, time.time() + CLAIM_SECONDS))
            filed = first_card(entry, interview)
            filed.record.opener, filed.record.request_key = opener, request_key or ""
            with suppress(Conflict):
                return await self.store.create(entry, request_key, cards + cards_after(filed, interview))
        raise overtaken()

    async def repeats(self, kept: Entry, request_key: str | None) -> bool:
        """Whether the request with this key is the one that opened `kept`, which `open` returned."""
        filed = await Filed.read(self.store, kept.id) if kept.listed else None
        if filed is None or not filed.record.visit_id:
            return True  # with no visit to go by, `open` can only have found it by its request
        return filed.record.request_key == request_key

    async def save(self, entry: Entry, interview: Interview) -> bool:
        """Keep the next revision. False when another came first, or the interview is gone."""
        unseen = not entry.listed
        if entry.listed and not _changes_the_desk(entry, interview):
            known = await Filed.read(self.store, entry.id)  # a doctor may have published the note unfinished
            unseen = not (known and known.record.published)
        entry = replace(entry, department=interview.department)
        if unseen:
            return await self.store.replace(entry)
        for _ in range(ATTEMPTS):
            filed = await Filed.read(self.store, entry.id) or first_card(entry, interview)
            if await self.store.replace(entry, cards_after(filed, interview)):
                return True
            stored = await self.store.get(entry.id)
            if stored is None or stored.revision != entry.revision - 1:
                return False
        raise overtaken()

    async def delete(self, entry: Entry) -> None:
        """Forget an interview and all that came of it, but for its open alerts and the report's counts."""
        for _ in range(ATTEMPTS):
            filed = await Filed.read(self.store, entry.id) if entry.listed else None
            if await self.store.delete(entry.id, await self._erasures(filed) if filed else ()):
                return
        raise overtaken()

    async def raise_alert(
        self,
        clinic: str,
        alarms: Iterable[Alarm],
        interview_id: str = "",
        visit_id: str = "",
        *,
        sender: str = "",
        message: str = "",
    ) -> bool:
        """Tell staff of an emergency whose turn could not be saved. Returns whether they were told.

        The same signs add nothing while their alert is unacknowledged. Nor does a resend, even after that:
        `message` stands for what was sent, and is remembered for as long as it keeps coming.
        """
        found = alerts.emergencies_among(alarms)
        interview_id, visit_id = interview_id[:MAX_NAME_CHARACTERS], visit_id[:MAX_NAME_CHARACTERS]
        sender = "" if interview_id or visit_id else sender
        key = name("sent", clinic, digest(interview_id, visit_id, sender, message, *_rules_of(found)))
        memo = [Card(key, 0, time.time() + RESEND_SECONDS)] if message else []
        told = False
        with suppress(WenzhenError):
            if memo and await self.store.card(key):
                told = True
                await self.store.write(memo)
            for _ in range(ATTEMPTS):
                told = told or await self._try_alert(clinic, found, interview_id, visit_id, sender, memo)
        return told

    async def latest(self, clinic: str, visit_id: str) -> Filed | None:
        """The visit's latest interview."""
        place = searchable(visit_id)
        cards = await self.store.scan(name("starts", clinic), place + ".", place + "/", MAX_NAMESAKES)
        return next((each for each in map(Filed.of, cards) if each.record.visit_id == visit_id), None)

    async def _try_alert(
        self,
        clinic: str,
        alarms: list[Alarm],
        interview_id: str,
        visit_id: str,
        sender: str,
        memo: list[Card],
    ) -> bool:
        filed = await Filed.read(self.store, interview_id) if interview_id else None
        if filed is None and visit_id:
            filed = await self.latest(clinic, visit_id)
        if filed and (filed.record.clinic != clinic or filed.record.deleted):
            filed = None
        if filed:
            interview_id, visit_id = filed.record.interview_id, filed.record.visit_id
        alert_id = digest(interview_id, visit_id, sender, *_rules_of(alarms))
        earlier = await self.store.card(name("alert", clinic, alert_id))
        if earlier and not Alert.FromString(earlier.content).HasField("acknowledged"):
            with suppress(WenzhenError):
                await self.store.write(memo)
            return True
        alert = alerts.unsaved_alert(alert_id, alarms, interview_id if filed else "", visit_id)
        cards = [alerts.open_card(clinic, alert, earlier.version + 1 if earlier else 1, NEXT), *memo]
        if filed is None:
            return await self.store.write([*cards, pulse(clinic)])
        filed.record.emergency = True
        if alert_id not in filed.record.alert_ids:
            filed.record.alert_ids.append(alert_id)
        return await self.store.write(cards + filed.changed())

    async def _erasures(self, filed: Filed) -> list[Card]:
        record, cards = filed.record, [Card.erasing(name("kept", digest(filed.record.interview_id)))]
        for alert_id in record.alert_ids:
            card = await self.store.card(name("alert", record.clinic, alert_id))
            if card and Alert.FromString(card.content).HasField("acknowledged"):
                cards.append(Card.erasing(card.key, card.version + 1))
        if not record.published:
            return [*cards, Card.erasing(filed.card.key, filed.card.version + 1), pulse(record.clinic)]
        left = VisitRecord(
            format=FORMAT, interview_id=record.interview_id, clinic=record.clinic, deleted=True
        )
        return cards + Filed(left, filed.card).changed(publish=True)


def first_card(entry: Entry, interview: Interview) -> Filed:
    """The visit of an interview that has none yet."""
    record = VisitRecord(
        format=FORMAT,
        interview_id=entry.id,
        clinic=entry.clinic,
        visit_id=interview.visit_id,
        create_microseconds=interview.create_time.ToMicroseconds(),
        state=VISIT_STATE_WAITING,
    )
    return Filed(record, Card(name("visit", entry.id), 0, entry.expire_time))


def cards_after(filed: Filed, interview: Interview, new_turn: bool = True) -> list[Card]:
    """What to write with an interview's latest turn. A first card covers the earlier turns too."""
    record, cards = filed.record, []
    since = len(interview.turns) if filed.card.version else 1
    for alert_id, card in alerts.cards_for(record.clinic, interview, since, new_turn):
        record.alert_ids.append(alert_id)
        cards.append(card)
    record.emergency |= interview.peak_urgency == URGENCY_EMERGENCY
    if interview.department != record.department:
        record.department = interview.department
        index, place = name("departments", record.clinic), searchable(record.department)
        content = record.department.encode()
        cards.append(Card(name(index, place), 0, filed.card.expire_time, content, {index: place or "."}))
    return cards + filed.changed(publish=record.published or interview.HasField("result"))


def _rules_of(alarms: Iterable[Alarm]) -> list[str]:
    return sorted(alarm.rule for alarm in alarms)


def _changes_the_desk(entry: Entry, interview: Interview) -> bool:
    """False for most turns."""
    *earlier, last = interview.turns
    return (
        entry.department != interview.department
        or last.triage.urgency == URGENCY_EMERGENCY
        or last.triage.urgency != earlier[-1].triage.urgency
        or any(turn.HasField("result") for turn in interview.turns)
    )


def _check_may_rejoin(record: VisitRecord, opener: str) -> None:
    """A kiosk's token may be in every parent's link, and must not open another family's interview."""
    caller = current_caller()
    if caller.role is Role.KIOSK and caller.visit_id != record.visit_id and record.opener != (opener or None):
        raise NotReady("this visit already has an interview; staff can reopen it, or start another")
