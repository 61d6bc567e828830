"""The queue: listing, searching, and moving a visit from state to state."""

import asyncio
import re

from wenzhen.desk.cards import ATTEMPTS, Filed, name, queue_place, searchable
from wenzhen.desk.context import Desk, check_names, signature
from wenzhen.desk.visits import overtaken
from wenzhen.errors import Conflict, InvalidInput
from wenzhen.handoff.phrases import age
from wenzhen.store import LAST, Store
from wenzhen.v1 import desk_pb2 as pb
from wenzhen.v1 import visit_pb2
from wenzhen.v1.common_pb2 import SEX_FEMALE, SEX_MALE, STATUS_PRESENT, URGENCY_EMERGENCY
from wenzhen.v1.interview_pb2 import Interview
from wenzhen.v1.visit_pb2 import Visit, VisitRecord

STATES = (visit_pb2.VISIT_STATE_WAITING, visit_pb2.VISIT_STATE_BEING_SEEN, visit_pb2.VISIT_STATE_SEEN)
DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE = 50, 200
MAX_COUNT, MAX_MATCHES, MAX_DEPARTMENTS = 999, 200, 100
COMPLAINT_CHARACTERS = 80
PAGE_TOKEN = re.compile(r"([01]\d{18}\w{1,128})?", re.ASCII)
SEXES = {SEX_MALE: "男", SEX_FEMALE: "女"}


async def list_visits(desk: Desk, clinic: str, request: pb.ListVisitsRequest) -> pb.ListVisitsResponse:
    """One page. Each filter is a range of an index, so the cost does not grow with the store."""
    check_names(search=request.search, department=request.department)
    if request.page_size < 0:
        raise InvalidInput("page_size cannot be negative")
    if not PAGE_TOKEN.fullmatch(request.page_token):
        raise InvalidInput("page_token is not one that ListVisits gave")
    store, size = desk.store, min(request.page_size or DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE)
    find = _search if searchable(request.search) else _browse
    records = sorted(await find(store, clinic, request, size + 1), key=queue_place)
    entries = await asyncio.gather(*(store.get(record.interview_id) for record in records[:size]))
    waiting, being_seen, seen = [
        await store.count(name("queue", clinic, state, request.department), MAX_COUNT) for state in STATES
    ]
    departments = await store.scan(name("departments", clinic), "", LAST, MAX_DEPARTMENTS)
    response = pb.ListVisitsResponse(
        next_page_token=queue_place(records[size - 1]) if len(records) > size else "",
        waiting=waiting,
        being_seen=being_seen,
        seen=seen,
        departments=[card.content.decode() for card in departments if card.content],
    )
    for record, entry in zip(records, entries, strict=False):
        if entry:
            await asyncio.sleep(0)  # a long page must not hold up parents' turns
            response.visits.append(row(record, desk.view(entry)))
    return response


async def move(desk: Desk, request: pb.MoveVisitRequest) -> Visit:
    """Put a visit in another state."""
    _check_state(request.state)
    if request.expected_state:
        _check_state(request.expected_state)
    signed = signature(request.staff_name)
    for _ in range(ATTEMPTS):
        filed, interview = await desk.load(request.interview_id)
        record = filed.record
        same_hand = (record.moved.name, record.moved.subject) == (signed.name, signed.subject)
        if record.state == request.state and (same_hand or not request.expected_state):
            return row(record, interview)
        if request.expected_state not in (0, record.state):
            raise Conflict("another desk has moved this visit; read it again")
        record.state = request.state
        record.moved.CopyFrom(signed)
        if not record.HasField("call_time"):
            record.call_time.CopyFrom(signed.time)
        # A child who was seen mid-interview has a note too, as far as it goes.
        if await desk.store.write(filed.changed(publish=not record.published and record.state == STATES[-1])):
            return row(record, interview)
    raise overtaken()


def row(record: VisitRecord, interview: Interview) -> Visit:
    """A visit as the queue shows it."""
    measured = interview.measurements
    patient = [SEXES.get(interview.sex), measured.HasField("age_days") and age(measured.age_days)]
    present = "、".join(finding.name for finding in interview.findings if finding.status == STATUS_PRESENT)
    return Visit(
        interview_id=interview.id,
        visit_id=interview.visit_id,
        state=record.state,
        moved=record.moved if record.HasField("moved") else None,
        create_time=interview.create_time,
        revision=interview.revision,
        urgency=interview.triage.urgency,
        peak_urgency=URGENCY_EMERGENCY if record.emergency else interview.peak_urgency,
        alarms=interview.alarms,
        patient="，".join(part for part in patient if part),
        complaint=(interview.chief_complaint or opening(interview) or present)[:COMPLAINT_CHARACTERS],
        department=interview.department,
        finished=interview.HasField("result"),
        diagnoses=record.review.diagnoses,
    )


def opening(interview: Interview) -> str:
    """The first thing that the parent typed and did not take back."""
    return next((turn.text for turn in interview.turns if turn.text and not turn.undone), "")


async def _browse(store: Store, clinic: str, request: pb.ListVisitsRequest, limit: int) -> list[VisitRecord]:
    start, end = _period(request)
    found: dict[str, VisitRecord] = {}  # by id, since a visit may change its state between two scans
    for group in "01":
        for state in _states(request):
            index = name("queue", clinic, state, request.department)
            for card in await store.scan(index, max(request.page_token, group + start), group + end, limit):
                found[card.key] = Filed.of(card).record
        if len(found) >= limit:
            break
    return list(found.values())


async def _search(store: Store, clinic: str, request: pb.ListVisitsRequest, _: int) -> list[VisitRecord]:
    found: dict[str, VisitRecord] = {}
    for index, backwards in (("starts", False), ("ends", True)):
        part = searchable(request.search, backwards)
        cards = await store.scan(name(index, clinic), part, part + LAST, MAX_MATCHES)
        found |= {card.key: Filed.of(card).record for card in cards}
    (start, end), states = _period(request), _states(request)
    return [
        record
        for record in found.values()
        if record.state in states
        and request.department in ("", record.department)
        and start < queue_place(record)[1:] < end
        and queue_place(record) > request.page_token
    ]


def _period(request: pb.ListVisitsRequest) -> tuple[str, str]:
    def place(field: str, otherwise: str) -> str:
        if not request.HasField(field):
            return otherwise
        given = getattr(request, field)
        return f"{max(0, min(given.seconds, 10**11) * 10**6 + given.nanos // 1000):018d}"

    return place("start_time", ""), place("end_time", LAST)


def _states(request: pb.ListVisitsRequest) -> set[int]:
    return set(map(_check_state, request.states or STATES))


def _check_state(state: int) -> int:
    if state not in STATES:
        raise InvalidInput("the state is missing or unknown; use one of waiting, being_seen, seen")
    return state
