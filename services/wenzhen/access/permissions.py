"""Which role may make which call. A call that is not listed is refused to every token."""

from google.protobuf.message import Message

from wenzhen.access.caller import Caller, Role
from wenzhen.errors import Forbidden
from wenzhen.v1.dialogue_pb2 import StartInterviewRequest
from wenzhen.v1.qa_pb2 import AskRequest

PARENT, KIOSK, STAFF, TESTER = Role.PARENT, Role.KIOSK, Role.STAFF, Role.TESTER
RECORDS = Role.RECORDS

ALLOWED: dict[str, set[Role]] = {
    "DialogueService/ListPacks": {PARENT, KIOSK, STAFF, TESTER},
    "DialogueService/StartInterview": {KIOSK, STAFF, TESTER},
    "DialogueService/AnswerInterview": {PARENT, STAFF, TESTER},
    "DialogueService/GetInterview": {PARENT, STAFF, TESTER},
    "DialogueService/DeleteInterview": {PARENT, STAFF, TESTER},
    "DialogueService/ExplainInterview": {PARENT, STAFF, TESTER},
    "DialogueService/GetHandoff": {STAFF, TESTER},
    "DialogueService/ParseText": {STAFF, TESTER},
    "StaffService/ListInterviews": {STAFF},
    "StaffService/WatchEmergencies": {STAFF},
    "DeskService/ListVisits": {STAFF},
    "DeskService/GetVisit": {STAFF, RECORDS},
    "DeskService/MoveVisit": {STAFF},
    "DeskService/ReviewVisit": {STAFF},
    "DeskService/WatchAlerts": {STAFF},
    "DeskService/AcknowledgeAlert": {STAFF},
    "DeskService/WatchNotes": {STAFF, RECORDS},
    "DeskService/GetReport": {STAFF, RECORDS},
    "DeskService/ListKeptVisits": {RECORDS},
    # A side question arrives with the token of whoever took the turn, and an opening may hold one.
    "QaService/Ask": {PARENT, KIOSK, STAFF, TESTER},
    "QaService/ListUnanswered": {STAFF},
    "QaService/Rank": {STAFF, TESTER},
    "QaService/Explain": {STAFF, TESTER},
    "SimulatorService/OpenCase": {TESTER},
    "SimulatorService/AskPatient": {TESTER},
    "SimulatorService/JudgeInterviews": {TESTER},
    "SimulatorService/RunCases": {TESTER},
}


def authorise(caller: Caller, rpc: str, request: Message) -> None:
    """Refuse a request that the caller's role does not allow. `rpc` is `Service/Method`."""
    role = caller.role
    if role is None:
        return
    if role not in ALLOWED.get(rpc, ()):
        raise Forbidden(f"a {role} token may not call {rpc}")
    if isinstance(request, StartInterviewRequest) and request.HasField("simulation") and role is not TESTER:
        raise Forbidden("only a tester token may start a simulated interview, since staff never see one")
    if isinstance(request, StartInterviewRequest) and request.another and role is KIOSK:
        raise Forbidden("only staff may start another interview for a visit")
    if isinstance(request, StartInterviewRequest) and caller.visit_id not in ("", request.visit_id):
        raise Forbidden("this token is for another visit")
    if isinstance(request, AskRequest) and role in (PARENT, KIOSK):
        chosen = {field.name for field, _ in request.ListFields()}
        if chosen - {"question", "age_days"}:
            raise Forbidden(f"a {role} token may ask a question, but not change how it is answered")
