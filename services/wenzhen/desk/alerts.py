"""Alerts: one card for each emergency, which stays until a member of staff acknowledges it."""

import math
import time
from collections.abc import Iterable, Iterator

from wenzhen.desk.cards import moment, name
from wenzhen.store import LAST, NEXT, Card, Store
from wenzhen.v1.common_pb2 import STATUS_PRESENT, URGENCY_EMERGENCY, Alarm
from wenzhen.v1.interview_pb2 import Interview
from wenzhen.v1.visit_pb2 import Alert

_FAR_FUTURE = 1e11


def emergencies_among(alarms: Iterable[Alarm]) -> list[Alarm]:
    """Those that call for an alert."""
    return [alarm for alarm in alarms if alarm.urgency == URGENCY_EMERGENCY]


def raised_by(interview: Interview, number: int) -> Alert | None:
    """The alert of a turn that brought a new danger sign, or typed one again."""
    turn = interview.turns[number - 1]
    if turn.triage.urgency != URGENCY_EMERGENCY:
        return None
    alarms = emergencies_among(turn.triage.alarms)
    before = {alarm.rule for alarm in _standing_before(interview, number)}
    new = [alarm for alarm in alarms if alarm.rule not in before]
    if not new and not (turn.text and any(sign.status == STATUS_PRESENT for sign in turn.signs)):
        return None
    return Alert(
        id=f"{interview.id}-{number}",
        interview_id=interview.id,
        visit_id=interview.visit_id,
        alarms=new or alarms,
        raise_time=turn.time,
    )


def cards_for(clinic: str, interview: Interview, since: int, new: bool) -> Iterator[tuple[str, Card]]:
    """Each alert from turn `since` on, by id. With `new`, the last turn is being stored now."""
    for number in range(since, len(interview.turns) + 1):
        if alert := raised_by(interview, number):
            # WatchEmergencies tells of an emergency when it begins, and not of each further sign.
            begins = not _standing_before(interview, number)
            # An earlier turn keeps its own time, so a watcher that has had it does not get it again.
            place = (
                NEXT
                if new and number == len(interview.turns)
                else f"{alert.raise_time.ToMicroseconds():017d}"
            )
            yield alert.id, open_card(clinic, alert, 0, place if begins else None)


def open_card(clinic: str, alert: Alert, version: int, sequence: str | None) -> Card:
    """The card of an unacknowledged alert. With a `sequence`, WatchEmergencies streams it too."""
    newest_first = moment(_FAR_FUTURE - alert.raise_time.ToMicroseconds() / 1e6) + alert.id
    places = {name("alerts", clinic): newest_first}
    if sequence:
        places[name("emergencies", clinic)] = sequence
    return Card(name("alert", clinic, alert.id), version, math.inf, alert.SerializeToString(), places)


def closed_card(clinic: str, alert: Alert, card: Card, expire_time: float) -> Card:
    """The card of an alert that has been acknowledged."""
    places = {index: place for index, place in card.places.items() if index != name("alerts", clinic)}
    return Card(card.key, card.version + 1, expire_time, alert.SerializeToString(), places)


def unsaved_alert(alert_id: str, alarms: Iterable[Alarm], interview_id: str, visit_id: str) -> Alert:
    """An alert for a message that no interview holds."""
    alert = Alert(id=alert_id, interview_id=interview_id, visit_id=visit_id, alarms=alarms, unsaved=True)
    alert.raise_time.FromMicroseconds(int(time.time() * 1e6))
    return alert


async def unacknowledged(store: Store, clinic: str, limit: int) -> list[Alert]:
    """The clinic's open alerts, newest first."""
    cards = await store.scan(name("alerts", clinic), "", LAST, limit)
    return [Alert.FromString(card.content) for card in cards]


def _standing_before(interview: Interview, number: int) -> list[Alarm]:
    return emergencies_among(interview.turns[number - 2].triage.alarms) if number > 1 else []
