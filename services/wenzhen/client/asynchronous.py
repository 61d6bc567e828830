"""The client for asyncio programs."""

import uuid
from collections.abc import AsyncIterator, Callable, Iterator, Mapping, Sequence
from contextvars import ContextVar
from typing import Any, Literal, Self

from google.protobuf.message import Message

from wenzhen.client.forms import Value, form_of, registration_of
from wenzhen.client.transport import GrpcTransport, Metadata, Tls, Transport
from wenzhen.common.enums import STATUS
from wenzhen.errors import Forbidden, NotFound
from wenzhen.findings import Status
from wenzhen.v1 import dialogue_pb2 as dialogue
from wenzhen.v1 import qa_pb2 as qa
from wenzhen.v1.form_pb2 import Form
from wenzhen.v1.interview_pb2 import ACTION_FINISH, ACTION_UNDO, Finding, Interview

PARENT_TOKENS_KEPT = 10_000

_borrowed_token: ContextVar[str] = ContextVar("borrowed_token", default="")


class AsyncClient:
    """The common calls by name, and any other through `call` or `stream`.

    `server` is `HOST:PORT`. `token` is a bearer token, or a function that gives the one to use now.
    `timeout` is the deadline of each call in seconds; streams have none.
    """

    def __init__(
        self,
        server: str | Transport = "127.0.0.1:50051",
        *,
        token: str | Callable[[], str | None] | None = None,
        tls: Tls | None = None,
        timeout: float = 60.0,
        metadata: Callable[[], Metadata] = tuple,
    ) -> None:
        def headers() -> Iterator[tuple[str, str]]:
            yield from metadata()
            if bearer := _borrowed_token.get() or (token() if callable(token) else token):
                yield "authorization", f"Bearer {bearer.strip()}"

        self._transport = GrpcTransport(server, tls, timeout, headers) if isinstance(server, str) else server
        self._parent_tokens: dict[str, str] = {}
        self._only_opens = False

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        """Close the connection."""
        await self._transport.close()

    async def call(self, request: Message) -> Any:
        """Send any request of `wenzhen.v1` to its RPC, and return the response."""
        return await self._transport.call(request)

    def stream(self, request: Message) -> AsyncIterator[Any]:
        """The same, for an RPC that streams its responses."""
        return self._transport.stream(request)

    async def pack(self, name: str = "") -> dialogue.Pack:
        """The symptoms and conditions of a pack, by default the one that interviews start on."""
        listed: dialogue.ListPacksResponse = await self.call(dialogue.ListPacksRequest())
        packs, name = {pack.name: pack for pack in listed.packs}, name or listed.default_pack
        if name not in packs:
            raise NotFound(f"there is no pack {name!r}; the packs are: {', '.join(packs) or 'none'}")
        return packs[name]

    async def start(
        self,
        text: str = "",
        *,
        findings: Mapping[str, Status] | None = None,
        age_days: int | None = None,
        pack: str = "",
        visit_id: str = "",
        sex: Literal["male", "female"] | None = None,
        weight_kg: float | None = None,
        setting: Literal["home", "waiting_room"] | None = None,
    ) -> Interview:
        """Open an interview from the parent's words, from known findings, or at registration with neither."""
        known = [
            Finding(name=name, status=STATUS.encode(status)) for name, status in (findings or {}).items()
        ]
        request = dialogue.StartInterviewRequest(
            text=text, findings=known, age_days=age_days, pack=pack, visit_id=visit_id
        )
        if visit_id or (age_days, sex, weight_kg, setting) != (None, None, None, None):
            request.registration.CopyFrom(registration_of(sex, weight_kg, setting))
        response: dialogue.StartInterviewResponse = await self.call(request)
        if response.token:
            self._parent_tokens[response.interview.id] = response.token
            if len(self._parent_tokens) > PARENT_TOKENS_KEPT:
                del self._parent_tokens[next(iter(self._parent_tokens))]
        return response.interview

    def parent_token(self, interview: Interview) -> str:
        """The token that opens only this interview, which `start` was given. Empty without authentication."""
        return self._parent_tokens.get(interview.id, "")

    async def answer(self, interview: Interview, reply: Status | str | Form) -> Interview:
        """Answer with a button (a `Status`), with text or with a form. The same call is safe to repeat."""
        if isinstance(reply, Status):
            return await self._turn(interview, dialogue.AnswerInterviewRequest(option=STATUS.encode(reply)))
        if isinstance(reply, Form):
            return await self._turn(interview, dialogue.AnswerInterviewRequest(form=reply))
        return await self._turn(interview, dialogue.AnswerInterviewRequest(text=reply))

    async def fill(self, interview: Interview, answers: Mapping[str, Value], remark: str = "") -> Interview:
        """Answer the open question's fields, by id: with choices' ids or labels, a number, days or text.

        An empty list means "none of these", and None that the parent does not know.
        """
        return await self.answer(interview, form_of(interview.question, answers, remark))

    async def undo(self, interview: Interview) -> Interview:
        """Take back the parent's last message."""
        return await self._turn(interview, dialogue.AnswerInterviewRequest(action=ACTION_UNDO))

    async def finish(self, interview: Interview) -> Interview:
        """End now, with the ranking as it stands."""
        return await self._turn(interview, dialogue.AnswerInterviewRequest(action=ACTION_FINISH))

    async def get(self, interview_id: str) -> Interview:
        """Read an interview."""
        response: dialogue.GetInterviewResponse = await self._call_about(
            interview_id, dialogue.GetInterviewRequest(interview_id=interview_id)
        )
        return response.interview

    async def delete(self, interview_id: str) -> None:
        """Forget an interview."""
        await self._call_about(interview_id, dialogue.DeleteInterviewRequest(interview_id=interview_id))

    async def explain(self, interview_id: str) -> dialogue.ExplainInterviewResponse:
        """Why the open question is asked, and the evidence for and against each condition."""
        response: dialogue.ExplainInterviewResponse = await self._call_about(
            interview_id, dialogue.ExplainInterviewRequest(interview_id=interview_id)
        )
        return response

    async def handoff(self, interview_id: str) -> dialogue.GetHandoffResponse:
        """The intake note and FHIR Bundle of an interview, finished or not."""
        response: dialogue.GetHandoffResponse = await self.call(
            dialogue.GetHandoffRequest(interview_id=interview_id)
        )
        return response

    async def parse(self, text: str, *, age_days: int | None = None) -> dialogue.ParseTextResponse:
        """The mentions, measurements and urgency of one text."""
        response: dialogue.ParseTextResponse = await self.call(
            dialogue.ParseTextRequest(text=text, age_days=age_days)
        )
        return response

    async def rank(self, question: str, candidates: Sequence[str], *, depth: int = 0) -> qa.RankResponse:
        """Score candidate answers. The matcher reranks the best `depth` of them; 0 means the default."""
        response: qa.RankResponse = await self.call(
            qa.RankRequest(question=question, candidates=candidates, depth=depth)
        )
        return response

    async def ask(self, question: str, *, age_days: int | None = None) -> qa.AskResponse:
        """The best answers in the service's answer bank, or none when none is good enough."""
        response: qa.AskResponse = await self.call(qa.AskRequest(question=question, age_days=age_days))
        return response

    async def _turn(self, interview: Interview, request: dialogue.AnswerInterviewRequest) -> Interview:
        request.interview_id, request.revision = interview.id, interview.revision
        # The same message to the same revision is the same request, so a repeated call adds no turn.
        request.request_id = str(uuid.uuid5(uuid.NAMESPACE_OID, request.SerializeToString().hex()))
        response: dialogue.AnswerInterviewResponse = await self._call_about(interview.id, request)
        return response.interview

    async def _call_about(self, interview_id: str, request: Message) -> Any:
        """A kiosk's token only opens interviews, so such a client goes on with the parent's own."""
        token = self._parent_tokens.get(interview_id)
        if not (token and self._only_opens):
            try:
                return await self.call(request)
            except Forbidden:
                if not token:
                    raise
                self._only_opens = True
        borrowed = _borrowed_token.set(token)
        try:
            return await self.call(request)
        finally:
            _borrowed_token.reset(borrowed)
