"""Taking an alert off every desk."""

import time

from wenzhen.desk.alerts import closed_card
from wenzhen.desk.cards import ATTEMPTS, Filed, name, pulse
from wenzhen.desk.context import Desk, check_names, signature
from wenzhen.desk.outcomes import acknowledgement_card
from wenzhen.desk.visits import overtaken
from wenzhen.errors import NotFound
from wenzhen.v1.desk_pb2 import AcknowledgeAlertRequest
from wenzhen.v1.visit_pb2 import Alert

REPEAT_SECONDS = 60.0  # how long an alert with no interview is remembered, for a repeated request


async def acknowledge(desk: Desk, clinic: str, request: AcknowledgeAlertRequest) -> Alert:
    """The alert then lasts as long as its interview."""
    check_names(alert_id=request.alert_id)
    signed = signature(request.staff_name, required=True)
    for _ in range(ATTEMPTS):
        card = await desk.store.card(name("alert", clinic, request.alert_id))
        if card is None:
            raise NotFound("there is no such alert; it may have been acknowledged already")
        alert = Alert.FromString(card.content)
        if alert.HasField("acknowledged"):
            return alert
        alert.acknowledged.CopyFrom(signed)
        filed = await Filed.read(desk.store, alert.interview_id)
        if filed and not filed.record.deleted:
            # Rewriting the visit's card makes this fail if the interview is deleted meanwhile.
            department, cards = filed.record.department, filed.changed()
            cards.append(closed_card(clinic, alert, card, filed.card.expire_time))
        else:
            alert.visit_id, alert.interview_gone = "", bool(alert.interview_id)
            department, cards = (
                "",
                [pulse(clinic), closed_card(clinic, alert, card, time.time() + REPEAT_SECONDS)],
            )
        if await desk.store.write([*cards, acknowledgement_card(desk, clinic, department, alert)]):
            return alert
    raise overtaken()
