"""DeskService."""

import asyncio
import re
import time
from collections.abc import AsyncIterator
from contextlib import suppress

from wenzhen.access import current_caller
from wenzhen.access.caller import interview_not_found
from wenzhen.desk import feed, notes, queue
from wenzhen.desk.acknowledging import acknowledge
from wenzhen.desk.alerts import unacknowledged
from wenzhen.desk.cards import ALL_NOTES, name
from wenzhen.desk.context import Desk, check_names
from wenzhen.desk.report import report
from wenzhen.desk.upkeep import tally
from wenzhen.desk.visits import Visits
from wenzhen.errors import InvalidInput, Overloaded, Unavailable
from wenzhen.store import LAST
from wenzhen.v1 import desk_pb2 as pb
from wenzhen.v1.visit_pb2 import Alert, KeptVisit

POLL_SECONDS = 0.25
ALERTS_HEARTBEAT_SECONDS, NOTES_HEARTBEAT_SECONDS = 5.0, 15.0
MAX_ALERTS, KEPT_PAGE_SIZE, MAX_REPORTS = 100, 200, 4
KEPT_TOKEN = re.compile(r"([\d-]{10}[0-9a-f]{32})?", re.ASCII)


class DeskServicer:
    """The RPCs of `desk.proto`, which documents them. Setting `stopping` ends every stream."""

    def __init__(self, desk: Desk, stopping: asyncio.Event | None = None) -> None:
        self._desk = desk
        self._store = desk.store
        self._stopping = stopping or asyncio.Event()
        self._reports = asyncio.Semaphore(MAX_REPORTS)

    async def ListVisits(
        self, request: pb.ListVisitsRequest, context: object = None
    ) -> pb.ListVisitsResponse:
        return await queue.list_visits(self._desk, current_caller().clinic, request)

    async def GetVisit(self, request: pb.GetVisitRequest, context: object = None) -> pb.GetVisitResponse:
        check_names(visit_id=request.visit_id)
        if not (request.visit_id or request.interview_id):
            raise InvalidInput("give a visit_id or an interview_id")
        interview_id = request.interview_id
        if request.visit_id:
            latest = await Visits(self._store).latest(current_caller().clinic, request.visit_id)
            if latest is None:
                raise interview_not_found()
            interview_id = latest.record.interview_id
        filed, interview = await self._desk.load(interview_id)
        return pb.GetVisitResponse(
            visit=queue.row(filed.record, interview),
            interview=interview,
            note=notes.note(filed.record, interview, await notes.handoff_of(self._desk, interview_id)),
            alerts=await notes.alerts_of(self._desk, filed.record),
        )

    async def MoveVisit(self, request: pb.MoveVisitRequest, context: object = None) -> pb.MoveVisitResponse:
        return pb.MoveVisitResponse(visit=await queue.move(self._desk, request))

    async def ReviewVisit(
        self, request: pb.ReviewVisitRequest, context: object = None
    ) -> pb.ReviewVisitResponse:
        return pb.ReviewVisitResponse(note=await notes.review(self._desk, request))

    async def WatchAlerts(
        self, request: pb.WatchAlertsRequest, context: object = None
    ) -> AsyncIterator[pb.WatchAlertsResponse]:
        clinic, sent, heartbeat_due = current_caller().clinic, "", 0.0
        shown: list[Alert] | None = None
        while True:
            pulse = await self._store.card(name("pulse", clinic))
            change_token = pulse.content.decode() if pulse else ""
            if change_token != sent or time.monotonic() >= heartbeat_due:
                sent, heartbeat_due = change_token, time.monotonic() + ALERTS_HEARTBEAT_SECONDS
                response = await self._alerts(change_token)
                response.changed, shown = list(response.alerts) != shown, list(response.alerts)
                yield response
            await self._pause()

    async def AcknowledgeAlert(
        self, request: pb.AcknowledgeAlertRequest, context: object = None
    ) -> pb.AcknowledgeAlertResponse:
        return pb.AcknowledgeAlertResponse(
            alert=await acknowledge(self._desk, current_caller().clinic, request)
        )

    async def WatchNotes(
        self, request: pb.WatchNotesRequest, context: object = None
    ) -> AsyncIterator[pb.WatchNotesResponse]:
        caller, heartbeat_due = current_caller(), 0.0
        after = await feed.position(self._desk, request.resume_token)
        while True:
            async for event in feed.changes(self._desk, name(ALL_NOTES, caller.clinic), after):
                self._check_open()
                after = event.resume_token
                yield event
            if time.monotonic() >= heartbeat_due:
                heartbeat_due = time.monotonic() + NOTES_HEARTBEAT_SECONDS
                yield pb.WatchNotesResponse(resume_token=after)
            await self._pause()

    async def GetReport(self, request: pb.GetReportRequest, context: object = None) -> pb.GetReportResponse:
        if self._reports.locked():
            raise Overloaded(f"the server is at its limit of {MAX_REPORTS} reports; try again shortly")
        async with self._reports:
            clinic = current_caller().clinic
            await tally(self._desk, clinic)
            response = pb.GetReportResponse(report=await report(self._desk, clinic, request))
            if request.spreadsheet:
                from wenzhen.desk.spreadsheet import report_workbook

                response.spreadsheet = await asyncio.to_thread(report_workbook, response.report)
            return response

    async def ListKeptVisits(
        self, request: pb.ListKeptVisitsRequest, context: object = None
    ) -> pb.ListKeptVisitsResponse:
        if not KEPT_TOKEN.fullmatch(request.page_token):
            raise InvalidInput("page_token is not one that ListKeptVisits gave")
        clinic = current_caller().clinic
        if not request.page_token:
            await tally(self._desk, clinic)
        index = name("kept", clinic)
        cards = await self._store.scan(index, request.page_token, LAST, KEPT_PAGE_SIZE + 1)
        return pb.ListKeptVisitsResponse(
            visits=[KeptVisit.FromString(card.content) for card in cards[:KEPT_PAGE_SIZE]],
            next_page_token=cards[-2].places[index] if len(cards) > KEPT_PAGE_SIZE else "",
            keep_days=self._desk.keep_days_of(clinic),
        )

    async def _alerts(self, change_token: str) -> pb.WatchAlertsResponse:
        caller = current_caller()
        response = pb.WatchAlertsResponse(
            alerts=await unacknowledged(self._store, caller.clinic, MAX_ALERTS),
            total=await self._store.count(name("alerts", caller.clinic), queue.MAX_COUNT),
            change_token=change_token,
            clinic=caller.clinic,
            subject=caller.subject if caller.role else "",
            time_zone=str(self._desk.zone),
        )
        response.time.GetCurrentTime()
        named = [alert for alert in response.alerts if alert.interview_id]
        entries = await asyncio.gather(*(self._store.get(alert.interview_id) for alert in named))
        for alert, entry in zip(named, entries, strict=True):
            alert.interview_gone = entry is None
        return response

    async def _pause(self) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._stopping.wait(), POLL_SECONDS)
        self._check_open()

    def _check_open(self) -> None:
        current_caller().check_unexpired()
        if self._stopping.is_set():
            raise Unavailable(
                "this replica is stopping; call again, with the last resume_token if there is one"
            )
