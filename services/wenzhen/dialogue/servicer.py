"""DialogueService: requests in, the store around each turn, responses out."""

import hashlib
import json
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, replace

from wenzhen import limits
from wenzhen.access import current_caller
from wenzhen.access.caller import interview_not_found
from wenzhen.concepts import ConceptTable
from wenzhen.desk.visits import Visits
from wenzhen.dialogue import requests
from wenzhen.dialogue.conversation import Conversation
from wenzhen.dialogue.explaining import explain
from wenzhen.dialogue.knowledge import Knowledge
from wenzhen.dialogue.packs import Packs
from wenzhen.dialogue.reading import Reader, with_advice
from wenzhen.dialogue.record import RECORD_FORMAT, load, view
from wenzhen.errors import Conflict, NotReady, Unavailable, WenzhenError
from wenzhen.findings import Urgency
from wenzhen.handoff.fhir import bundle
from wenzhen.handoff.note import intake_note
from wenzhen.store import Entry, Store
from wenzhen.triage import Rules
from wenzhen.v1 import dialogue_pb2 as pb
from wenzhen.v1.common_pb2 import URGENCY_EMERGENCY
from wenzhen.v1.interview_pb2 import Interview, Turn
from wenzhen.v1.record_pb2 import InterviewRecord
from wenzhen.wire import URGENCY

# Takes an interview's id, its clinic and its expiry time.
TokenIssuer = Callable[[str, str, float], str]


@dataclass(frozen=True)
class DialogueServicer:
    """The RPCs of `dialogue.proto`, which documents them."""

    conversation: Conversation
    packs: Packs
    reader: Reader
    concepts: ConceptTable
    rules: Rules
    store: Store
    lifetime_seconds: float
    issue_token: TokenIssuer | None = None

    async def StartInterview(
        self, request: pb.StartInterviewRequest, context: object = None
    ) -> pb.StartInterviewResponse:
        turn = requests.opening_turn(request)
        policy = self.packs.policy(request.pack or self.packs.default)
        caller, simulated, now = current_caller(), request.HasField("simulation"), time.time()
        record = InterviewRecord(
            format=RECORD_FORMAT,
            id=secrets.token_hex(16),
            visit_id=request.visit_id,
            pack=policy.pack.name,
            pack_version=policy.pack.version,
            max_questions=request.max_questions
            if request.HasField("max_questions")
            else policy.pack.spec.max_questions,
            skip_triage=simulated and not request.simulation.triage,
        )
        record.expire_time.FromMilliseconds(int((now + self.lifetime_seconds) * 1000))
        interview = view(record, knowledge=await self.conversation.take_turn(record, turn, policy))
        entry = Entry(
            id=record.id,
            revision=1,
            clinic=caller.clinic,
            urgency=URGENCY.decode(interview.peak_urgency),
            listed=not simulated,
            create_time=now,
            expire_time=now + self.lifetime_seconds,
            content=record.SerializeToString(),
        )
        visits, key = Visits(self.store), _request_key(request, caller.clinic, caller.subject)
        try:
            kept = await visits.open(
                entry, interview, key, request_id=request.request_id, another=request.another
            )
        except Unavailable as outage:
            return pb.StartInterviewResponse(interview=_unsaved(interview, outage))
        if kept.id != entry.id and await visits.repeats(kept, key):
            interview = view(load(kept.content), revision=1)
        elif kept.id != entry.id and request.text:
            more = pb.AnswerInterviewRequest(interview_id=kept.id, text=request.text, request_id=key or "")
            interview = (await self.AnswerInterview(more)).interview
        elif kept.id != entry.id:
            interview = view(load(kept.content))
        token = self.issue_token(kept.id, kept.clinic, kept.expire_time) if self.issue_token else ""
        return pb.StartInterviewResponse(interview=interview, token=token)

    async def AnswerInterview(
        self, request: pb.AnswerInterviewRequest, context: object = None
    ) -> pb.AnswerInterviewResponse:
        turn = requests.next_turn(request)
        try:
            entry, record = await self._load(request.interview_id)
            if request.request_id in record.requests:
                return pb.AnswerInterviewResponse(interview=view(record, record.requests[request.request_id]))
            if request.revision not in (0, entry.revision):
                raise Conflict(
                    f"the interview is at revision {entry.revision}, not {request.revision}; read it again"
                )
            limits.check_count("turns in one interview", entry.revision + 1, limits.MAX_TURNS)
        except WenzhenError as error:
            return pb.AnswerInterviewResponse(
                interview=await self._answer_without_record(request, turn, error)
            )
        policy = self.packs.policy(record.pack, record.pack_version)
        knowledge = await self.conversation.take_turn(record, turn, policy)
        if request.request_id:
            record.requests[request.request_id] = turn.number
        interview = await self._save(entry, record, view(record, knowledge=knowledge), request.request_id)
        response = pb.AnswerInterviewResponse()
        response.interview.CopyFrom(interview)  # the constructor would serialise it and parse it back
        return response

    async def GetInterview(
        self, request: pb.GetInterviewRequest, context: object = None
    ) -> pb.GetInterviewResponse:
        _, record = await self._load(request.interview_id)
        return pb.GetInterviewResponse(interview=view(record))

    async def DeleteInterview(
        self, request: pb.DeleteInterviewRequest, context: object = None
    ) -> pb.DeleteInterviewResponse:
        entry, _ = await self._load(request.interview_id)
        await Visits(self.store).delete(entry)
        return pb.DeleteInterviewResponse()

    async def ExplainInterview(
        self, request: pb.ExplainInterviewRequest, context: object = None
    ) -> pb.ExplainInterviewResponse:
        _, record = await self._load(request.interview_id)
        return await explain(Knowledge.of(record.turns), self.packs.policy(record.pack, record.pack_version))

    async def GetHandoff(
        self, request: pb.GetHandoffRequest, context: object = None
    ) -> pb.GetHandoffResponse:
        _, record = await self._load(request.interview_id)
        knowledge = Knowledge.of(record.turns)
        interview = view(record, knowledge=knowledge)
        if not interview.HasField("result"):
            raise NotReady("the interview has not ended; answer its questions, or finish it early")
        reasons = await explain(knowledge, self.packs.policy(record.pack, record.pack_version))
        parts = interview, reasons.conditions, self.concepts, self.rules
        return pb.GetHandoffResponse(
            note=intake_note(*parts), fhir_bundle=json.dumps(bundle(*parts), ensure_ascii=False)
        )

    async def ParseText(self, request: pb.ParseTextRequest, context: object = None) -> pb.ParseTextResponse:
        limits.check_text("text", request.text)
        return await self.reader.describe(request.text, requests.known_age(request))

    async def ListPacks(self, request: pb.ListPacksRequest, context: object = None) -> pb.ListPacksResponse:
        return self.packs.describe()

    async def _load(self, interview_id: str) -> tuple[Entry, InterviewRecord]:
        requests.check_names(interview_id=interview_id)
        entry = await self.store.get(interview_id)
        if entry is None:
            raise interview_not_found()
        current_caller().check_interview(entry.id, entry.clinic)
        return entry, load(entry.content)

    async def _save(
        self, entry: Entry, record: InterviewRecord, interview: Interview, request_id: str
    ) -> Interview:
        urgency, content = URGENCY.decode(interview.peak_urgency), record.SerializeToString()
        try:
            if await Visits(self.store).save(
                replace(entry, revision=interview.revision, urgency=urgency, content=content), interview
            ):
                return interview
        except Unavailable as outage:
            return _unsaved(interview, outage)
        _, winner = await self._load(entry.id)
        if request_id in winner.requests:  # a retry that overtook its original
            return view(winner, winner.requests[request_id])
        conflict = Conflict("another answer reached the interview first; read it again")
        raise with_advice(conflict, URGENCY.decode(interview.triage.urgency))

    async def _answer_without_record(
        self, request: pb.AnswerInterviewRequest, turn: Turn, error: WenzhenError
    ) -> Interview:
        """With the store down, text that is an emergency on its own is still answered. All else fails."""
        urgency = self.rules.check(turn.text).urgency if turn.text else Urgency.ROUTINE
        if not (isinstance(error, Unavailable) and urgency is Urgency.EMERGENCY):
            raise with_advice(error, urgency) from None
        record = InterviewRecord(id=request.interview_id)
        knowledge = await self.conversation.take_turn(record, turn, self.packs.policy(self.packs.default))
        interview = _unsaved(view(record, knowledge=knowledge), error)
        interview.revision = request.revision
        return interview


def _unsaved(interview: Interview, outage: WenzhenError) -> Interview:
    """An emergency goes to the parent even though it could not be stored."""
    if interview.triage.urgency != URGENCY_EMERGENCY:
        raise with_advice(outage, URGENCY.decode(interview.triage.urgency))
    interview.unsaved = True
    return interview


def _request_key(request: pb.StartInterviewRequest, clinic: str, subject: str) -> str | None:
    """The caller and the whole request go in, so a guessed or reused id never opens another's interview."""
    if not request.request_id:
        return None
    return hashlib.sha256(json.dumps([clinic, subject]).encode() + request.SerializeToString()).hexdigest()
