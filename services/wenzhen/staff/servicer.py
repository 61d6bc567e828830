"""StaffService."""

import asyncio
import re
import time
from collections.abc import AsyncIterator
from contextlib import suppress

from wenzhen.access import current_caller
from wenzhen.common.enums import URGENCY
from wenzhen.desk.cards import name
from wenzhen.dialogue.record import load, view
from wenzhen.errors import InvalidInput, Unavailable
from wenzhen.findings import Urgency
from wenzhen.store import LAST, Entry, Store
from wenzhen.v1 import staff_pb2 as pb
from wenzhen.v1.common_pb2 import STATUS_PRESENT, URGENCY_EMERGENCY
from wenzhen.v1.visit_pb2 import Alert

DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE = 50, 200
COMPLAINT_CHARACTERS = 80
POLL_SECONDS, HEARTBEAT_SECONDS = 0.25, 15.0
PAGE_TOKEN = re.compile(r"(\d{17}\w{1,128})?", re.ASCII)
RESUME_TOKEN = re.compile(r"\d{0,17}", re.ASCII)


class StaffServicer:
    """The RPCs of `staff.proto`, which documents them. Setting `stopping` ends every stream."""

    def __init__(self, store: Store, stopping: asyncio.Event | None = None) -> None:
        self._store = store
        self._stopping = stopping or asyncio.Event()

    async def ListInterviews(
        self, request: pb.ListInterviewsRequest, context: object = None
    ) -> pb.ListInterviewsResponse:
        if request.page_size < 0:
            raise InvalidInput("page_size cannot be negative")
        if not PAGE_TOKEN.fullmatch(request.page_token):
            raise InvalidInput("page_token is not one that ListInterviews gave")
        size = min(request.page_size or DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE)
        floor = URGENCY.decode(request.min_urgency) if request.min_urgency else Urgency.ROUTINE
        found = await self._store.page(current_caller().clinic, request.page_token, size + 1)
        entries = [entry for entry in found if entry.urgency.rank >= floor.rank]
        return pb.ListInterviewsResponse(
            interviews=[await _summary(entry) for entry in entries[:size]],
            next_page_token=entries[size - 1].place if len(entries) > size else "",
        )

    async def WatchEmergencies(
        self, request: pb.WatchEmergenciesRequest, context: object = None
    ) -> AsyncIterator[pb.WatchEmergenciesResponse]:
        if not RESUME_TOKEN.fullmatch(request.resume_token):
            raise InvalidInput("resume_token is not one that WatchEmergencies gave")
        caller, sequence, heartbeat_due = current_caller(), int(request.resume_token or 0), 0.0
        index = name("emergencies", caller.clinic)
        if sequence > await self._store.sequence():
            sequence = 0  # the token is from a store that has since been emptied
        while not self._stopping.is_set():
            caller.check_unexpired()
            emergencies = await self._store.scan(index, f"{sequence:017d}", LAST, DEFAULT_PAGE_SIZE)
            for card in emergencies:
                sequence = int(card.places[index])
                summary = await self._summary_of(Alert.FromString(card.content))
                yield pb.WatchEmergenciesResponse(interview=summary, resume_token=str(sequence))
            if len(emergencies) == DEFAULT_PAGE_SIZE:
                continue
            if time.monotonic() >= heartbeat_due:
                heartbeat_due = time.monotonic() + HEARTBEAT_SECONDS
                yield pb.WatchEmergenciesResponse(resume_token=str(sequence))
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stopping.wait(), POLL_SECONDS)
        raise Unavailable("this replica is stopping; call again with the last resume_token")

    async def _summary_of(self, alert: Alert) -> pb.InterviewSummary:
        """An alert outlives its interview, and may have been raised outside it."""
        entry = await self._store.get(alert.interview_id)
        summary = (
            await _summary(entry)
            if entry
            else pb.InterviewSummary(
                id=alert.interview_id,
                visit_id=alert.visit_id,
                create_time=alert.raise_time,
                update_time=alert.raise_time,
            )
        )
        summary.peak_urgency = URGENCY_EMERGENCY
        summary.alarms.extend([alarm for alarm in alert.alarms if alarm not in summary.alarms])
        return summary


async def _summary(entry: Entry) -> pb.InterviewSummary:
    await asyncio.sleep(0)  # a long page must not hold up parents' turns
    interview = view(load(entry.content))
    present = (finding.name for finding in interview.findings if finding.status == STATUS_PRESENT)
    return pb.InterviewSummary(
        id=interview.id,
        visit_id=interview.visit_id,
        revision=interview.revision,
        create_time=interview.create_time,
        update_time=interview.update_time,
        peak_urgency=interview.peak_urgency,
        alarms=interview.alarms,
        measurements=interview.measurements,
        complaint=(interview.turns[0].text or "、".join(present))[:COMPLAINT_CHARACTERS],
        stop_reason=interview.result.stop_reason,
    )
