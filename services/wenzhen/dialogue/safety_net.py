"""An emergency is always answered, and staff hear of it, whatever made its turn fail.

Every failure of StartInterview and AnswerInterview ends here, be it a refusal before the servicer or an error
inside it. Nothing here depends on which error it was, and each step goes on without whatever is broken.
"""

import asyncio
import hashlib
import logging
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from wenzhen.access import Caller, Role
from wenzhen.access.rate_limit import RateLimiter
from wenzhen.common.enums import URGENCY
from wenzhen.common.limits import MAX_AGE_DAYS, MAX_NAME_CHARACTERS, MAX_TEXT_CHARACTERS
from wenzhen.common.offloading import INLINE_CHARACTERS, offload
from wenzhen.desk.visits import Visits
from wenzhen.dialogue import requests, wording
from wenzhen.dialogue.conversation import Conversation
from wenzhen.dialogue.record import load, replay
from wenzhen.dialogue.state import Format, State
from wenzhen.dialogue.wire import SETTING
from wenzhen.errors import Overloaded, Unauthenticated, Unavailable, WenzhenError
from wenzhen.triage import Setting, Verdict
from wenzhen.triage.wire import triage_message
from wenzhen.v1 import dialogue_pb2 as pb
from wenzhen.v1.common_pb2 import STATUS_ABSENT, URGENCY_EMERGENCY, URGENCY_SOON, Triage
from wenzhen.v1.interview_pb2 import STOP_REASON_DANGER_SIGN, Interview, Result, Turn

Request = pb.StartInterviewRequest | pb.AnswerInterviewRequest
Response = pb.StartInterviewResponse | pb.AnswerInterviewResponse

STORE_SECONDS = 2.0
SECOND_TRY_SECONDS = 0.5  # after an outage, which the parent has waited for once already
# A refusal must stay cheaper than a turn, or it would not protect the server.
CALLS_PER_SECOND = 5.0  # for each client: so many look-ups, so many alerts, and so many prompt refusals
FLOOD_PAUSE_SECONDS = 0.25  # before any further refusal, to slow a client that retries at once
MAX_FULL_READINGS = 32  # past these, only the two ends of a text are read, and without its interview

log = logging.getLogger(__name__)


class NotSaved(Exception):
    """A turn was worked out, and then could not be stored."""

    def __init__(self, cause: WenzhenError, interview: Interview) -> None:
        self.cause, self.interview = cause, interview


@dataclass
class _Case:
    """What is known of a failed turn. It names only an interview or a visit that the caller may speak for."""

    clinic: str
    setting: Setting
    interview_id: str = ""
    visit_id: str = ""
    alertable: bool = False
    state: State | None = None  # in which the message was sent
    standing: frozenset[str] = frozenset()  # the alarms that the stored interview has already


class SafetyNet:
    """Judges the message of a failed turn with the danger-sign rules alone."""

    def __init__(self, conversation: Conversation, visits: Visits, setting: Setting) -> None:
        self._conversation = conversation
        self._rules = conversation.interviewer.rules
        self._visits = visits
        self._setting = setting
        self._limiter = RateLimiter()
        self._readings = 0

    async def catch(self, request: Request, failure: Exception, caller: Caller | None) -> Response:
        """An `unsaved` reply if the message is an emergency. Otherwise the failure is raised, with advice.

        `caller` is None when no token says who it is.
        """
        error, interview = failure, None
        if isinstance(failure, NotSaved):
            error, interview = failure.cause, failure.interview
        if isinstance(request, pb.StartInterviewRequest) and request.HasField("simulation"):
            raise error from None
        if isinstance(error, Overloaded | Unauthenticated) and not self._within_budget(caller, "refusal"):
            await asyncio.sleep(FLOOD_PAUSE_SECONDS)
        patience = SECOND_TRY_SECONDS if isinstance(error, Unavailable) else STORE_SECONDS
        case, crowded = self._case(request, caller), self._readings >= MAX_FULL_READINGS
        self._readings += 1
        try:
            if caller and not crowded and _may_alarm(request) and self._allowed(caller, "look-up"):
                await self._look_up(case, request, caller, patience)
            triage, is_news = await self._judge(case, request, interview, crowded)
        finally:
            self._readings -= 1
        if not is_news:
            raise _with_advice(error, triage) from None

        if not isinstance(error, WenzhenError):
            log.error("fault", exc_info=error)
            error = WenzhenError("the server failed; its log has the details")
        alerted = False
        if caller and case.alertable and self._allowed(caller, "alert"):
            alerted = await self._alert(case, request, triage, caller, patience)
        if interview is None or interview.triage.urgency != URGENCY_EMERGENCY:
            interview = self._bare_reply(case, request, triage)
        return _response(request, interview, error, alerted)

    async def advise(self, question: str, error: WenzhenError) -> Exception:
        """The refusal of a question to QaService, with advice. It is in no interview, so alerts nobody."""
        crowded, self._readings = self._readings >= MAX_FULL_READINGS, self._readings + 1
        try:
            triage = await self._check_text(pb.StartInterviewRequest(text=question), self._setting, crowded)
        finally:
            self._readings -= 1
        return _with_advice(error, triage)

    def _case(self, request: Request, caller: Caller | None) -> _Case:
        case = _Case(caller.clinic if caller else "", self._setting)
        if isinstance(request, pb.StartInterviewRequest):
            case.visit_id, case.state = request.visit_id, State()
            with suppress(WenzhenError):
                case.setting = SETTING.decode(request.registration.setting)
        else:
            case.interview_id = request.interview_id
        if caller and caller.role is Role.PARENT:
            case.interview_id, case.visit_id = caller.interview_id, ""
        elif caller and caller.role is Role.KIOSK:
            case.interview_id, case.visit_id = "", caller.visit_id or case.visit_id
        case.alertable = caller is not None and caller.role in (None, Role.PARENT, Role.KIOSK, Role.STAFF)
        return case

    def _allowed(self, caller: Caller, purpose: str) -> bool:
        """With authentication off, all parents are one caller, who is therefore not limited."""
        return caller.role is None or self._within_budget(caller, purpose)

    def _within_budget(self, caller: Caller | None, purpose: str) -> bool:
        try:
            self._limiter.spend((caller and caller.client, purpose), CALLS_PER_SECOND)
        except Overloaded:
            return False
        return True

    async def _look_up(self, case: _Case, request: Request, caller: Caller, patience: float) -> None:
        """The interview gives the child's age, and the question that a tap answers."""
        if not (isinstance(request, pb.AnswerInterviewRequest) and case.interview_id == request.interview_id):
            return
        with suppress(Exception):
            if caller.role is Role.RECORDS:
                return
            async with asyncio.timeout(patience):
                entry = await self._visits.store.get(case.interview_id[:MAX_NAME_CHARACTERS])
            if entry is None:
                return
            caller.check_interview(entry.id, entry.clinic)
            case.clinic, case.alertable = entry.clinic, case.alertable and entry.listed
            record = load(entry.content)
            case.standing = _emergencies(record.turns[-1].triage)
            case.state = replay(record, request.revision + 1 if request.revision > 0 else None)
            case.setting = case.state.format.setting

    async def _judge(
        self, case: _Case, request: Request, interview: Interview | None, crowded: bool
    ) -> tuple[Triage, bool]:
        """The verdict, and whether it is an emergency that the stored interview does not hold yet."""
        if case.state and not case.state.format.triage:
            return Triage(), False
        if interview and len(interview.turns) > 1:
            case.standing = _emergencies(interview.turns[-2].triage)
        if interview and _emergencies(interview.triage) - case.standing:
            return interview.triage, True
        alone = await self._check_text(request, case.setting, crowded)
        if alone.urgency == URGENCY_EMERGENCY:
            return alone, True
        in_context = interview.triage if interview else Triage()
        if case.state and not (interview or crowded):
            with suppress(Exception):
                in_context = self._triage(await self._check_in_context(request, case.state, case.setting))
        triage = max(in_context, alone, key=lambda each: each.urgency)
        return triage, bool(_emergencies(triage) - case.standing)

    async def _check_text(self, request: Request, setting: Setting, crowded: bool) -> Triage:
        """It needs no store, no model and no protocol. Both ends of a text that is too long are read."""
        text, age_days = requests.typed_in(request), None
        if isinstance(request, pb.StartInterviewRequest) and request.HasField("age_days"):
            age_days = request.age_days if 0 <= request.age_days <= MAX_AGE_DAYS else None
        most, found = INLINE_CHARACTERS if crowded else MAX_TEXT_CHARACTERS, Triage()
        for end in filter(str.strip, dict.fromkeys((text[-most:], text[:most]))):
            facts = await offload(len(end), partial(self._rules.facts_in, end, age_days, may_ask=False))
            triage = self._triage(self._rules.assess(facts, setting))
            found = max(found, triage, key=lambda each: each.urgency)
            if found.urgency == URGENCY_EMERGENCY:
                break
        return found

    async def _check_in_context(self, request: Request, state: State, setting: Setting) -> Verdict:
        if isinstance(request, pb.AnswerInterviewRequest):
            return await self._conversation.judge(state, requests.next_turn(request), request.aside)
        known = requests.known_facts(request, self._conversation.interviewer.concepts, rename=True)
        turn = requests.opening_turn(request)
        return await self._conversation.judge(State(Format(setting=setting)), turn, known=known)

    async def _alert(
        self, case: _Case, request: Request, triage: Triage, caller: Caller, patience: float
    ) -> bool:
        # Not the request's id: a client may send the same message again under a new one.
        message = hashlib.sha256(requests.typed_in(request).encode()).hexdigest()
        ids = case.interview_id, case.visit_id
        try:
            async with asyncio.timeout(patience):
                return await self._visits.raise_alert(
                    case.clinic, triage.alarms, *ids, sender=caller.subject, message=message
                )
        except TimeoutError:
            return False
        except Exception as error:
            log.error("fault", exc_info=error)
            return False

    def _triage(self, verdict: Verdict) -> Triage:
        return triage_message(verdict, self._rules.version)

    def _bare_reply(self, case: _Case, request: Request, triage: Triage) -> Interview:
        """An interview of this one message. It shows nothing that is stored but the verdict."""
        safety = self._rules.safety_advice_for(case.setting)
        reply = wording.lines(triage.advice, safety, wording.NOT_A_DIAGNOSIS)
        result = Result(stop_reason=STOP_REASON_DANGER_SIGN, next_step=triage.advice, safety_advice=safety)
        text = requests.typed_in(request)[:MAX_TEXT_CHARACTERS]
        interview = Interview(
            reply=reply,
            result=result,
            triage=triage,
            peak_urgency=triage.urgency,
            alarms=triage.alarms,
            setting=SETTING.encode(case.setting),
            turns=[Turn(number=1, text=text, reply=reply, result=result, triage=triage)],
        )
        if isinstance(request, pb.AnswerInterviewRequest):
            interview.id = request.interview_id[:MAX_NAME_CHARACTERS]
        return interview


def _may_alarm(request: Request) -> bool:
    """A no cannot, nor an undo or a finish. They are most of the messages that a busy server refuses."""
    return isinstance(request, pb.StartInterviewRequest) or not (
        request.option == STATUS_ABSENT or request.action
    )


def _emergencies(triage: Triage) -> frozenset[str]:
    return frozenset(alarm.rule for alarm in triage.alarms if alarm.urgency == URGENCY_EMERGENCY)


def _with_advice(error: Exception, triage: Triage) -> Exception:
    """A turn that fails must still say when the child needs a doctor. It names no sign: errors are logged."""
    if triage.urgency < URGENCY_SOON or not isinstance(error, WenzhenError):
        return error
    advice = (
        "请立即带孩子去急诊就医，或拨打120" if triage.urgency == URGENCY_EMERGENCY else "请尽快带孩子就医"
    )
    urgency = URGENCY.decode(triage.urgency)
    return type(error)(f"{error}. The danger-sign rules rate this as {urgency}: {advice}")


def _response(request: Request, interview: Interview, error: WenzhenError, alerted: bool) -> Response:
    interview.unsaved, interview.staff_alerted = True, alerted
    interview.unsaved_status, interview.unsaved_reason = error.status, str(error)
    interview.reply = wording.lines(interview.reply, wording.ONLY_ALERTED if alerted else wording.NOT_ALERTED)
    if isinstance(request, pb.StartInterviewRequest):
        return pb.StartInterviewResponse(interview=interview)
    interview.revision = request.revision
    return pb.AnswerInterviewResponse(interview=interview)
