"""Steps that many tests take through an interview."""

from wenzhen.common.enums import STATUS
from wenzhen.findings import Status
from wenzhen.v1.interview_pb2 import QUESTION_KIND_AGE, QUESTION_KIND_SYMPTOM

OPENING = "孩子三岁，咳嗽两天，有点发烧"


async def deny(client, interview):
    """Say no, or "not sure" when asked for an age."""
    return await client.answer(
        interview, Status.UNSURE if interview.question.kind == QUESTION_KIND_AGE else Status.ABSENT
    )


async def deny_to_the_end(client, interview):
    while interview.HasField("question"):
        interview = await deny(client, interview)
    return interview


async def deny_until(client, interview, kind):
    """Go on to the first question of this kind."""
    while interview.question.kind != kind:
        interview = await deny(client, interview)
    return interview


async def first_policy_question(client, opening=OPENING, pack=""):
    return await deny_until(client, await client.start(opening, pack=pack), QUESTION_KIND_SYMPTOM)


async def say(client, opening, *replies):
    """The interview after these messages."""
    interview = await client.start(opening)
    for reply in replies:
        interview = await client.answer(interview, reply)
    return interview


def findings(interview):
    return {finding.name: STATUS.decode(finding.status) for finding in interview.findings}
