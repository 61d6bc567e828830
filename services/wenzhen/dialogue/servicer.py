"""DialogueService: requests in, the store around each turn, responses out."""

import hashlib
import json
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import cast

from wenzhen.access import current_caller
from wenzhen.access.caller import interview_not_found
from wenzhen.common import limits
from wenzhen.common.caching import Recent
from wenzhen.common.enums import URGENCY
from wenzhen.common.offloading import offload
from wenzhen.desk.visits import Visits
from wenzhen.dialogue import requests
from wenzhen.dialogue.conversation import Conversation
from wenzhen.dialogue.explaining import explain, hand_off
from wenzhen.dialogue.opening import new_record
from wenzhen.dialogue.parsing import describe
from wenzhen.dialogue.record import load, view
from wenzhen.dialogue.safety_net import NotSaved, SafetyNet
from wenzhen.errors import Conflict, InvalidInput, WenzhenError
from wenzhen.history.chart import Chart
from wenzhen.reader import Expecting
from wenzhen.store import Entry, Store
from wenzhen.triage import Setting
from wenzhen.v1 import dialogue_pb2 as pb
from wenzhen.v1.interview_pb2 import ACTION_FINISH, Interview, Turn
from wenzhen.v1.record_pb2 import InterviewRecord

# Takes an interview's id, its clinic and its expiry time.
TokenIssuer = Callable[[str, str, float], str]

SAVE_ATTEMPTS = 5
REMEMBERED_ENTRIES, LARGEST_REMEMBERED_BYTES = 256, 40_000


@dataclass(frozen=True)
class DialogueServicer:
    """The RPCs of `dialogue.proto`, which documents them."""

    conversation: Conversation
    store: Store
    visits: Visits
    lifetime_seconds: float
    setting: Setting
    time_zone: str
    issue_token: TokenIssuer | None = None
    _saved: Recent[str, Entry] = field(default_factory=lambda: Recent(REMEMBERED_ENTRIES), init=False)

    @cached_property
    def safety_net(self) -> SafetyNet:
        """Where every failed turn ends. A server also hands it the turns that it refuses."""
        return SafetyNet(self.conversation, self.visits, self.setting)

    async def StartInterview(
        self, request: pb.StartInterviewRequest, context: object = None
    ) -> pb.StartInterviewResponse:
        try:
            return await self._start(request)
        except Exception as failure:
            reply = await self.safety_net.catch(request, failure, current_caller())
            return cast(pb.StartInterviewResponse, reply)

    async def AnswerInterview(
        self, request: pb.AnswerInterviewRequest, context: object = None
    ) -> pb.AnswerInterviewResponse:
        try:
            interview = await self._answer(request)
        except Exception as failure:
            reply = await self.safety_net.catch(request, failure, current_caller())
            return cast(pb.AnswerInterviewResponse, reply)
        response = pb.AnswerInterviewResponse()
        response.interview.CopyFrom(interview)  # the constructor would serialise and parse it
        return response

    async def GetInterview(
        self, request: pb.GetInterviewRequest, context: object = None
    ) -> pb.GetInterviewResponse:
        _, record = await self._load(request.interview_id)
        return pb.GetInterviewResponse(interview=self._view(record))

    async def DeleteInterview(
        self, request: pb.DeleteInterviewRequest, context: object = None
    ) -> pb.DeleteInterviewResponse:
        entry, _ = await self._load(request.interview_id)
        self._saved.take(entry.id)
        await self.visits.delete(entry)
        return pb.DeleteInterviewResponse()

    async def ExplainInterview(
        self, request: pb.ExplainInterviewRequest, context: object = None
    ) -> pb.ExplainInterviewResponse:
        _, record = await self._load(request.interview_id)
        return await explain(record, self.conversation)

    async def GetHandoff(
        self, request: pb.GetHandoffRequest, context: object = None
    ) -> pb.GetHandoffResponse:
        _, record = await self._load(request.interview_id)
        return await hand_off(record, self.conversation, self.time_zone)

    async def ParseText(self, request: pb.ParseTextRequest, context: object = None) -> pb.ParseTextResponse:
        limits.check_text("text", request.text)
        age_days = requests.known_age(request)
        analysis = await self.conversation.reader.for_signs_alone().read(request.text, Expecting(), age_days)
        rules = self.conversation.interviewer.rules
        return await offload(len(request.text), partial(describe, analysis, rules, age_days))

    async def ListPacks(self, request: pb.ListPacksRequest, context: object = None) -> pb.ListPacksResponse:
        return self.conversation.packs.describe()

    async def _start(self, request: pb.StartInterviewRequest) -> pb.StartInterviewResponse:
        conversation, caller, now = self.conversation, current_caller(), time.time()
        turn = requests.opening_turn(request)
        record, no_pack = new_record(request, conversation.packs, self.setting)
        known = requests.known_facts(request, conversation.interviewer.concepts, record.takes_history)
        record.id = secrets.token_hex(16)
        record.expire_time.FromMilliseconds(int((now + self.lifetime_seconds) * 1000))
        interview = self._view(record, chart=await conversation.open(record, turn, known, no_pack))
        entry = Entry(
            id=record.id,
            revision=1,
            clinic=caller.clinic,
            urgency=URGENCY.decode(interview.peak_urgency),
            listed=not request.HasField("simulation"),
            create_time=now,
            expire_time=now + self.lifetime_seconds,
            content=record.SerializeToString(),
        )
        key = _request_key(request, caller.clinic, caller.subject)
        try:
            kept = await self.visits.open(
                entry, interview, key, request_id=request.request_id, another=request.another
            )
        except WenzhenError as error:
            raise NotSaved(error, interview) from None
        if kept.id != entry.id:
            interview = await self._rejoin(kept, request, key)
        else:
            self._remember(entry, interview)
        token = self.issue_token(kept.id, kept.clinic, kept.expire_time) if self.issue_token else ""
        return pb.StartInterviewResponse(interview=interview, token=token)

    async def _rejoin(self, kept: Entry, request: pb.StartInterviewRequest, key: str | None) -> Interview:
        """A repeated request gets its first reply. Otherwise the visit's own interview goes on."""
        record = load(kept.content)
        if await self.visits.repeats(kept, key):
            return self._view(record, revision=1)
        if not request.text or request.text == record.turns[-1].text:
            return self._view(record)
        return await self._answer(
            pb.AnswerInterviewRequest(text=request.text, request_id=key, interview_id=kept.id)
        )

    async def _answer(self, request: pb.AnswerInterviewRequest) -> Interview:
        typed, conflict = requests.typed_in(request), None
        for _ in range(SAVE_ATTEMPTS):
            turn = requests.next_turn(request)
            # Saving checks the revision, so the entry that this process saved last needs no reading.
            guess = self._saved.take(request.interview_id)
            guess = guess if guess and guess.revision == request.revision else None
            entry, record = await self._load(request.interview_id, guess)
            first = record.requests.get(request.request_id)
            if first and requests.same_message(turn, record.turns[first - 1]):
                return self._view(record, first)
            if refusal := conflict or _refusal(request, record):
                if not typed:
                    raise refusal
                chart = await self.conversation.interject(record, Turn(text=typed), refusal)
            elif request.aside:
                chart = await self.conversation.interject(record, turn)
            else:
                chart = await self.conversation.answer(record, turn)
            if request.request_id:
                record.requests.setdefault(request.request_id, len(record.turns))
            interview = self._view(record, chart=chart)
            urgency, content = URGENCY.decode(interview.peak_urgency), record.SerializeToString()
            changed = replace(entry, revision=interview.revision, urgency=urgency, content=content)
            try:
                if await self.visits.save(changed, interview):
                    self._remember(changed, interview)
                    return interview
            except WenzhenError as error:
                raise NotSaved(error, interview) from None
            if guess is None:
                conflict = Conflict("another answer reached the interview first; read it again")
        raise Conflict("the interview keeps changing; read it again")

    def _remember(self, entry: Entry, interview: Interview) -> None:
        if interview.HasField("question") and len(entry.content) < LARGEST_REMEMBERED_BYTES:
            self._saved.put(entry.id, entry)

    async def _load(self, interview_id: str, entry: Entry | None = None) -> tuple[Entry, InterviewRecord]:
        requests.check_names(interview_id=interview_id)
        entry = entry or await self.store.get(interview_id)
        if entry is None:
            raise interview_not_found()
        current_caller().check_interview(entry.id, entry.clinic)
        return entry, load(entry.content)

    def _view(
        self, record: InterviewRecord, revision: int | None = None, chart: Chart | None = None
    ) -> Interview:
        return view(record, revision, chart, self.time_zone)


def _refusal(request: pb.AnswerInterviewRequest, record: InterviewRecord) -> WenzhenError | None:
    """Why the message cannot be the next turn, if it cannot. A full interview can still be finished."""
    revision = len(record.turns)
    if request.request_id in record.requests:
        return InvalidInput("the request_id has been used for another message; give each message its own")
    if request.revision not in (0, revision):
        return Conflict(f"the interview is at revision {revision}, not {request.revision}; read it again")
    finishes = request.action == ACTION_FINISH and record.turns[-1].HasField("question")
    if revision >= limits.MAX_TURNS and not finishes:
        return InvalidInput(
            f"too many turns in one interview: {revision + 1}, and the limit is {limits.MAX_TURNS}"
        )
    return None


def _request_key(request: pb.StartInterviewRequest, clinic: str, subject: str) -> str | None:
    """The caller and the whole request go in, so a guessed or reused id never opens another's interview."""
    if not request.request_id:
        return None
    return hashlib.sha256(json.dumps([clinic, subject]).encode() + request.SerializeToString()).hexdigest()
