"""QaService: checks a request, runs the danger-sign rules, and translates for the cascade and the bank."""

from collections.abc import Coroutine, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from wenzhen.access.caller import Role, current_caller
from wenzhen.common import limits
from wenzhen.concepts import ConceptTable
from wenzhen.errors import InvalidInput, NotReady, WenzhenError
from wenzhen.inference import Inference, Repository
from wenzhen.qa.asking import ASK_DEPTH, DEFAULT_ANSWERS, DEFAULT_CONFIDENCE, Reply, ask
from wenzhen.qa.cascade import RANK_DEPTH, rank
from wenzhen.qa.deep import DEEP_BUNDLE
from wenzhen.qa.facts import FactReader
from wenzhen.qa.library import Library
from wenzhen.qa.models import BUNDLE
from wenzhen.qa.unanswered import UnansweredLog
from wenzhen.reader import Reader
from wenzhen.triage import Rules
from wenzhen.triage.wire import triage_message
from wenzhen.v1 import common_pb2, qa_pb2

Request = qa_pb2.RankRequest | qa_pb2.AskRequest | qa_pb2.ExplainRequest
Response = TypeVar("Response", qa_pb2.RankResponse, qa_pb2.AskResponse, qa_pb2.ExplainResponse)


class QaServicer:
    """`answers` is an index or a bank's file. Without one, `Rank` and `Explain` still work."""

    def __init__(
        self,
        repository: Repository,
        inference: Inference,
        rules: Rules,
        answers: Path | None = None,
        encoding: str = "utf-8",
        headers: Mapping[str, str] | None = None,
        concepts: ConceptTable | None = None,
    ) -> None:
        self._repository = repository
        self._inference = inference
        self._rules = rules
        self._has_bank = answers is not None
        self._library = Library(repository, inference, answers, encoding, headers)
        self._facts = FactReader(Reader(concepts))
        self._unanswered = UnansweredLog()

    async def ready(self) -> bool:
        """Whether the QA models are built and loaded."""
        if self._repository.manifest(BUNDLE) is None:
            return False
        releases = [
            self._repository.release(n) for n in (BUNDLE, DEEP_BUNDLE) if self._repository.manifest(n)
        ]
        graphs = [(release.model(role), release.version) for release in releases for role in release.roles]
        return all([await self._inference.ready(*graph) for graph in graphs])

    async def warm_up(self) -> None:
        """Load the models and the bank now, rather than during the first request."""
        models = await self._library.models()
        if self._has_bank:
            await self._library.bank(models)

    async def Rank(self, request: qa_pb2.RankRequest, context: object = None) -> qa_pb2.RankResponse:
        """Score the caller's candidates."""
        _check_range("the number of candidates", len(request.candidates), 1, limits.MAX_CANDIDATES)
        _check_range("depth", request.depth, 0, limits.MAX_CANDIDATES)
        for number, text in enumerate(request.candidates, 1):
            if not text.strip():
                raise InvalidInput(f"candidate {number} is empty")
        response = qa_pb2.RankResponse(triage=self._triage(request))
        return await _complete(response, self._rank(request, response), _is_emergency(response))

    async def Ask(self, request: qa_pb2.AskRequest, context: object = None) -> qa_pb2.AskResponse:
        """Answer from the bank, offer stored questions, or give nothing."""
        _check_range("depth", request.depth, 0, limits.MAX_CANDIDATES)
        _check_range("max_answers", request.max_answers, 0, limits.MAX_CANDIDATES)
        _check_range("min_confidence", request.min_confidence, 0, 1)
        response = qa_pb2.AskResponse(triage=self._triage(request))
        if _is_emergency(response):
            return response  # advice on home care would blur the warning
        return await _complete(response, self._ask(request, response), bool(response.triage.alarms))

    async def ListUnanswered(
        self, request: qa_pb2.ListUnansweredRequest, context: object = None
    ) -> qa_pb2.ListUnansweredResponse:
        """What the caller's clinic was lately asked, and had no answer to."""
        with suppress(NotReady):  # looking at the bank brings its warning up to date
            await self.warm_up()
        response = qa_pb2.ListUnansweredResponse(bank_warning=self._library.warning)
        for each in self._unanswered.of(current_caller().clinic):
            listed = response.questions.add(question=each.question, count=each.count)
            listed.last_ask_time.FromSeconds(int(each.last_asked))
            for key, question in each.offered:
                listed.offered.add(id=key, question=question)
        return response

    async def Explain(self, request: qa_pb2.ExplainRequest, context: object = None) -> qa_pb2.ExplainResponse:
        """Give the matcher's attention map for one pair."""
        if not request.answer.strip():
            raise InvalidInput("the answer is empty")
        response = qa_pb2.ExplainResponse(triage=self._triage(request))
        return await _complete(response, self._explain(request, response), _is_emergency(response))

    def _triage(self, request: Request) -> common_pb2.Triage:
        limits.check_text("question", request.question)
        _check_range("age_days", request.age_days, 0, limits.MAX_AGE_DAYS)
        return triage_message(self._rules.check(request.question, _age_days(request)), self._rules.version)

    async def _rank(self, request: qa_pb2.RankRequest, response: qa_pb2.RankResponse) -> None:
        models = await self._library.models()
        depth = len(request.candidates) if request.rerank_all else request.depth or RANK_DEPTH
        deep = self._library.deep(models)
        for placed in await rank(models, request.question, request.candidates, depth, deep):
            light = qa_pb2.STAGE_MATCHER if placed.reranked else qa_pb2.STAGE_RETRIEVAL
            stage = qa_pb2.STAGE_DEEP if placed.deep else light
            response.candidates.add(score=placed.score, stage=stage, truncated=placed.truncated)
        response.model_version = models.release.version

    async def _ask(self, request: qa_pb2.AskRequest, response: qa_pb2.AskResponse) -> None:
        models = await self._library.models()
        bank = await self._library.bank(models)
        count = request.max_answers or DEFAULT_ANSWERS
        depth = len(bank.entries) if request.rerank_all else request.depth or max(ASK_DEPTH, count)
        limits.check_count("entries to rerank", depth, limits.MAX_CANDIDATES)
        floor = request.min_confidence if request.HasField("min_confidence") else DEFAULT_CONFIDENCE
        reply = await ask(models, bank, self._facts, request.question, _age_days(request), depth, floor)
        for answer in reply.answers[:count]:
            response.answers.add(
                text=answer.entry.answer,
                source=answer.entry.source,
                confidence=answer.confidence,
                id=answer.entry.id,
                question=answer.entry.question,
                stage=qa_pb2.STAGE_MATCHER,
                truncated=answer.truncated,
            )
        for entry in reply.offered:
            response.offered.add(id=entry.id, question=entry.question)
        response.model_version = models.release.version
        if current_caller().role not in (Role.PARENT, Role.KIOSK):
            response.bank_warning = self._library.warning
        if not request.HasField("min_confidence"):
            self._note(request.question, reply)

    def _note(self, question: str, reply: Reply) -> None:
        caller = current_caller()
        if reply.answers:
            self._unanswered.remove(caller.clinic, question)
        elif caller.role is not Role.TESTER and any(map(str.isalnum, question)):
            self._unanswered.add(
                caller.clinic, question, [(each.id, each.question) for each in reply.offered]
            )

    async def _explain(self, request: qa_pb2.ExplainRequest, response: qa_pb2.ExplainResponse) -> None:
        models = await self._library.models()
        question = await models.question(request.question)
        (answer,) = [encoded async for _, encoded in models.answers([request.answer])]
        (match,) = await models.match(question, [answer])
        response.question_tokens.extend(question.tokens.pieces)
        response.answer_tokens.extend(answer.tokens.pieces)
        response.attention.extend(match.attention.ravel().tolist())
        response.score = match.score
        response.truncated = question.tokens.truncated or answer.tokens.truncated
        response.model_version = models.release.version


async def _complete(response: Response, work: Coroutine[Any, Any, None], must_deliver: bool) -> Response:
    """Let `work` fill in the response. With `must_deliver`, its verdict goes out whatever becomes of that."""
    try:
        await work
    except WenzhenError as error:
        if not must_deliver:
            raise
        response.unavailable = str(error)
    return response


def _is_emergency(response: Response) -> bool:
    return response.triage.urgency == common_pb2.URGENCY_EMERGENCY


def _age_days(request: Request) -> int | None:
    return request.age_days if request.HasField("age_days") else None


def _check_range(what: str, value: float, low: int, high: int) -> None:
    if not low <= value <= high:
        raise InvalidInput(f"{what} must be from {low} to {high:,}, not {value:,}")
