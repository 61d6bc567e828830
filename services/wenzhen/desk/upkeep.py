"""The desk's background work: taking over an older store, and tallying visits before they expire."""

import asyncio
import math
import time
from contextlib import suppress
from dataclasses import replace

from wenzhen.access import LOCAL_CALLER, acting_as
from wenzhen.desk.cards import UNTALLIED, Filed, moment
from wenzhen.desk.context import Desk
from wenzhen.desk.outcomes import GIVEN_UP_SECONDS, kept_card, outcome_card, still_going
from wenzhen.errors import NotReady
from wenzhen.store import LAST, Card

BATCH = 100
MIGRATED = "migrated"


async def migrate(desk: Desk) -> None:
    """Put the interviews of store format 1 in the queue, with their alerts.

    Older replicas may still be writing, so the store is marked only once a pass finds nothing to do.
    """
    store, adopted = desk.store, 0
    if await store.card(MIGRATED):
        return
    for clinic in await store.clinics():
        after = ""
        while entries := await store.page(clinic, after, BATCH):
            after = entries[-1].place
            cards = await asyncio.gather(*(Filed.read(store, entry.id) for entry in entries))
            bare = [entry for entry, filed in zip(entries, cards, strict=True) if filed is None]
            await asyncio.gather(*map(desk.adopt, bare))
            adopted += len(bare)
    if not adopted:
        await store.write([Card(MIGRATED, 0, math.inf)])


async def tally(desk: Desk, clinic: str | None = None) -> None:
    """Bring the outcomes up to date: those that are due, or else all of one clinic's."""
    after, before = "", moment(time.time()) if clinic is None else LAST
    done: set[str] = set()  # a visit that is still going comes round again
    while cards := await desk.store.scan(UNTALLIED, after, before, BATCH):
        after = cards[-1].places[UNTALLIED]
        visits = [Filed.of(card) for card in cards if card.key not in done]
        done.update(card.key for card in cards)
        with acting_as(LOCAL_CALLER):
            await asyncio.gather(
                *(_tally(desk, each) for each in visits if clinic in (None, each.record.clinic))
            )


async def _tally(desk: Desk, filed: Filed) -> None:
    record, card = filed.record, filed.card
    places = {index: place for index, place in card.places.items() if index != UNTALLIED}
    cards = []
    if entry := await desk.store.get(record.interview_id):
        with suppress(NotReady):  # stored by a later release
            interview = desk.view(entry)
            cards = [outcome_card(desk, record, interview), await kept_card(desk, record, interview)]
            if still_going(record, interview):
                places[UNTALLIED] = filed.due(GIVEN_UP_SECONDS / 2)
    # If the visit has changed meanwhile this fails, and that change has made it due again.
    await desk.store.write([*cards, replace(card, version=card.version + 1, places=places)])
