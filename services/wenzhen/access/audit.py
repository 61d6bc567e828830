"""The audit trail: who saw or erased which interview, and who was turned away."""

import logging
import re

from google.protobuf.message import Message

from wenzhen.access.caller import Caller, Role
from wenzhen.v1 import desk_pb2 as desk
from wenzhen.v1 import dialogue_pb2 as dialogue
from wenzhen.v1 import qa_pb2 as qa
from wenzhen.v1 import staff_pb2 as staff

LOGGER = logging.getLogger("wenzhen.audit")

INTERVIEW_ID = re.compile(r"[0-9a-f]{32}")
REFUSALS = ("UNAUTHENTICATED", "PERMISSION_DENIED")
READS = (
    dialogue.GetInterviewRequest,
    dialogue.ExplainInterviewRequest,
    dialogue.GetHandoffRequest,
    dialogue.DeleteInterviewRequest,
    qa.ListUnansweredRequest,
    staff.ListInterviewsRequest,
    staff.WatchEmergenciesRequest,
    desk.ListVisitsRequest,
    desk.GetVisitRequest,
    desk.MoveVisitRequest,
    desk.ReviewVisitRequest,
    desk.WatchAlertsRequest,
    desk.AcknowledgeAlertRequest,
    desk.WatchNotesRequest,
    desk.GetReportRequest,
    desk.ListKeptVisitsRequest,
)


def audit(
    caller: Caller | None, peer: str, rpc: str, request: Message, response: Message | None, status: str
) -> None:
    """Record one response or failure, if it is of a kind that the trail keeps."""
    if status not in REFUSALS and not (caller and _is_read(caller, request, response)):
        return
    who = {"role": caller.role, "subject": caller.subject, "clinic": caller.clinic} if caller else {}
    what = {"rpc": rpc, "status": status, "interviews": _interviews(request, response)}
    LOGGER.info("audit", extra={"fields": {**who, "peer": peer, **what}})


def audit_delivery(note: desk.WatchNotesResponse) -> None:
    """Record a note that the webhook's receiver has taken."""
    audit(Caller(Role.RECORDS, "webhook", note.clinic), "", "webhook", desk.WatchNotesRequest(), note, "OK")


def _is_read(caller: Caller, request: Message, response: Message | None) -> bool:
    if caller.role is Role.TESTER:
        return False
    if isinstance(response, staff.WatchEmergenciesResponse):
        return response.HasField("interview")
    if isinstance(response, desk.WatchNotesResponse):
        return bool(response.interview_id)
    if isinstance(response, desk.WatchAlertsResponse):
        return response.changed and bool(response.alerts)
    if isinstance(request, dialogue.StartInterviewRequest) and request.visit_id:
        # It may have rejoined an interview that the visit had already.
        return isinstance(response, dialogue.StartInterviewResponse) and response.interview.revision > 1
    # The reply to a turn holds the whole interview, so staff could otherwise read one unrecorded.
    return isinstance(request, READS) or (
        caller.role is Role.STAFF and isinstance(request, dialogue.AnswerInterviewRequest)
    )


def _interviews(request: Message, response: Message | None) -> list[str]:
    if isinstance(response, staff.ListInterviewsResponse):
        return [summary.id for summary in response.interviews]
    if isinstance(response, staff.WatchEmergenciesResponse):
        return [response.interview.id]
    if isinstance(response, dialogue.StartInterviewResponse | desk.GetVisitResponse):
        return [response.interview.id]
    if isinstance(response, desk.ListVisitsResponse):
        return [visit.interview_id for visit in response.visits]
    if isinstance(response, desk.WatchAlertsResponse):
        return [alert.interview_id for alert in response.alerts if alert.interview_id]
    if isinstance(response, desk.AcknowledgeAlertResponse):
        return [response.alert.interview_id] if response.alert.interview_id else []
    if isinstance(response, desk.WatchNotesResponse):
        return [response.interview_id]
    named: str = getattr(request, "interview_id", "")
    # The caller chose this text. Anything but an id could be a patient's words.
    return [named] if INTERVIEW_ID.fullmatch(named) else []
