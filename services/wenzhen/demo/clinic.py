"""Filling a desk with a morning's queue, and its report with the days before.

Each family is interviewed by the real service, out of sight. Copies of those interviews are then filed at
earlier times. The times, and everything that the doctor does, are drawn at random.
"""

import random
import secrets
import time
from dataclasses import dataclass, replace

from wenzhen.access import current_caller
from wenzhen.assembly import Assembly
from wenzhen.demo.families import Family, read_families
from wenzhen.desk import notes, upkeep
from wenzhen.desk.alerts import closed_card
from wenzhen.desk.cards import name
from wenzhen.desk.context import Desk
from wenzhen.desk.outcomes import acknowledgement_card, kept_card, outcome_card
from wenzhen.desk.visits import Visits
from wenzhen.dialogue.record import load
from wenzhen.findings import Urgency
from wenzhen.store import Entry, Store, open_store
from wenzhen.v1.desk_pb2 import ReviewVisitRequest
from wenzhen.v1.summary_pb2 import Section
from wenzhen.v1.visit_pb2 import VISIT_STATE_SEEN, AlarmVerdict, Alert, Diagnosis

DOCTOR, ADDITION = "演示医生", "（已当面核实）"
KEEP_DAYS, DAY = 60, 86_400
SEEN_TODAY, ARRIVAL_SECONDS = 8, 75
GIVING_UP, EDITING, FALSE_ALARMS = 0.12, 0.3, 0.2


@dataclass(frozen=True)
class _Held:
    """A family's interview, answered to its end."""

    family: Family
    entry: Entry


async def fill(assembly: Assembly, store: Store, waiting: int, days: int, seed: int = 0) -> None:
    """File `waiting` children who wait, a few who have been seen, and the outcomes of `days` earlier days."""
    rng, now, backstage = random.Random(seed), time.time(), open_store("memory")
    dialogue, held = assembly.dialogue(backstage), []
    for family in read_families():
        entry = await backstage.get((await family.interview(dialogue)).id)
        held += [_Held(family, entry)] if entry else []
    urgent = [each for each in held if each.entry.urgency is Urgency.EMERGENCY]
    usual = [each for each in held if each not in urgent]
    desk = assembly.desk(replace(dialogue, store=store, visits=Visits(store)), KEEP_DAYS)

    await _report_days(assembly.desk(dialogue, KEEP_DAYS), store, [*usual, *usual, *urgent], days, rng)
    await backstage.close()

    rng.shuffle(usual)
    today = [usual[number % len(usual)] for number in range(SEEN_TODAY + waiting)]
    if waiting:
        today[-1] = urgent[0]
    for number, each in enumerate(today, 1):
        began = now - (len(today) - number + 1) * ARRIVAL_SECONDS
        entry = await _file(desk, each, f"D{number:03d}", began, rng)
        if number <= SEEN_TODAY:
            await _see(desk, store, entry, each.family, rng)
    await upkeep.tally(desk, current_caller().clinic)


async def _report_days(past: Desk, store: Store, held: list[_Held], days: int, rng: random.Random) -> None:
    """Earlier days' interviews would have expired, so only what outlives one reaches the `store`."""
    seen = []
    for each in held if days else ():
        entry = await _file(past, each, "", time.time() - rng.randint(1, days) * DAY, rng)
        await _see(past, store, entry, each.family, rng)
        filed, interview = await past.load(entry.id)
        seen.append((filed.record, interview))
        await store.write([await kept_card(past, filed.record, interview)])
    for day in range(1, days + 1):
        cards = []
        for record, interview in rng.choices(seen, k=rng.randint(45, 85)):
            record.interview_id = secrets.token_hex(16)
            record.create_microseconds = int((time.time() - day * DAY) * 1e6)
            for verdict in record.review.verdicts:
                verdict.right = rng.random() > FALSE_ALARMS
            cards.append(outcome_card(past, record, interview))
        await store.write(cards)


async def _file(desk: Desk, held: _Held, visit_id: str, began: float, rng: random.Random) -> Entry:
    """A copy of an interview, as if it had begun then. A parent may give up, or be answering still."""
    record, pace, now = load(held.entry.content), rng.uniform(8, 30), time.time()
    turns = min(len(record.turns), 1 + int((now - began) / pace))
    if rng.random() < GIVING_UP:
        turns = rng.randint(1, turns)
    del record.turns[turns:], record.turn_records[turns:]
    record.id, record.visit_id = secrets.token_hex(16), visit_id
    for turn in record.turns:
        turn.time.FromMilliseconds(int((began + (turn.number - 1) * pace) * 1000))
    entry = replace(
        held.entry, id=record.id, revision=turns, create_time=began, content=record.SerializeToString()
    )
    return await Visits(desk.store).open(entry, desk.view(entry))


async def _see(desk: Desk, reported: Store, entry: Entry, family: Family, rng: random.Random) -> None:
    """The doctor takes the alerts, gives their word, and moves on."""
    filed, interview = await desk.load(entry.id)
    for alert_id in filed.record.alert_ids:
        if card := await desk.store.card(name("alert", entry.clinic, alert_id)):
            alert = Alert.FromString(card.content)
            alert.acknowledged.name = DOCTOR
            alert.acknowledged.time.FromSeconds(alert.raise_time.seconds + rng.randint(5, 60))
            await desk.store.write([closed_card(entry.clinic, alert, card, entry.expire_time)])
            await reported.write([acknowledgement_card(desk, entry.clinic, interview.department, alert)])

    word = ReviewVisitRequest(
        interview_id=entry.id,
        staff_name=DOCTOR,
        diagnoses=[Diagnosis(name=family.diagnosis)],
        verdicts=[
            AlarmVerdict(rule=each.rule, right=rng.random() > FALSE_ALARMS)
            for each in interview.triage.alarms
        ],
    )
    if rng.random() < EDITING and (handoff := await notes.handoff_of(desk, entry.id)):
        word.edits.extend(
            Section(title=each.title, text=each.text + ADDITION) for each in handoff.sections[1:2]
        )
    await notes.review(desk, word)

    filed, _ = await desk.load(entry.id)
    record = filed.record
    record.state, record.moved.name = VISIT_STATE_SEEN, DOCTOR
    record.moved.time.FromSeconds(int(min(time.time(), entry.create_time + rng.uniform(300, 3000))))
    record.call_time.CopyFrom(record.moved.time)
    await desk.store.write(filed.changed())
