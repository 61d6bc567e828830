"""Passing a parent's own question to QaService."""

import asyncio

from wenzhen.client import AsyncClient
from wenzhen.errors import WenzhenError
from wenzhen.v1.interview_pb2 import SideAnswer
from wenzhen.v1.qa_pb2 import AskRequest, AskResponse

PATIENCE_SECONDS = 8.0


async def ask_aside(qa: AsyncClient | None, question: str, age_days: int | None) -> SideAnswer | None:
    """The best answer, an empty one when none is good enough, or None when no answer bank can be reached."""
    if qa is None:
        return None
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            response: AskResponse = await qa.call(AskRequest(question=question, age_days=age_days))
    except (WenzhenError, TimeoutError):
        return None  # the interview matters more than the aside
    if response.unavailable:
        return None
    if not response.answers:
        return SideAnswer(offered_questions=[each.question for each in response.offered])
    best = response.answers[0]
    # A question that is merged over several rows has its answer in parts.
    parts = [each.text for each in response.answers if each.question and each.question == best.question]
    return SideAnswer(text="\n".join(parts) or best.text, source=best.source, question=best.question)
