import asyncio
import random
from functools import partial

import pytest

from tests.support.interviews import OPENING, first_policy_question
from wenzhen.client import AsyncClient
from wenzhen.client.transport import LocalTransport
from wenzhen.common import limits
from wenzhen.dialogue.record import RECORD_FORMAT, load
from wenzhen.errors import Conflict, InvalidInput, NotFound, NotReady
from wenzhen.findings import Status
from wenzhen.store import open_store
from wenzhen.v1.common_pb2 import STATUS_ABSENT, STATUS_PRESENT, URGENCY_EMERGENCY
from wenzhen.v1.dialogue_pb2 import AnswerInterviewRequest, StartInterviewRequest
from wenzhen.v1.interview_pb2 import ACTION_UNDO, Finding
from wenzhen.v1.record_pb2 import InterviewRecord


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({}, "empty"),
        ({"text": " \n"}, "empty"),
        ({"text": "咳" * (limits.MAX_TEXT_CHARACTERS + 1)}, "4,000"),
        ({"findings": [Finding(name="咳嗽")]}, "status"),
        ({"findings": [Finding(status=STATUS_PRESENT)]}, "no name"),
        ({"text": OPENING, "age_days": -1}, "age_days"),
        ({"text": OPENING, "max_questions": -1}, "max_questions"),
        ({"text": OPENING, "visit_id": "v" * 200}, "visit_id"),
    ],
)
async def test_a_bad_opening_names_its_fault(client, fields, cause):
    with pytest.raises(InvalidInput, match=cause):
        await client.call(StartInterviewRequest(**fields))


@pytest.mark.parametrize("pack", ["dermatology", "../dxy", "language"])
async def test_an_unknown_pack_lists_the_known_ones(client, pack):
    with pytest.raises(NotFound, match="paediatrics"):
        await client.start(OPENING, pack=pack)


async def test_a_refused_answer_changes_nothing(client):
    interview = await client.start("孩子咳嗽")
    for fields in (
        {},
        {"text": " "},
        {"option": 0},
        {"option": 99},
        {"action": 0},
        {"option": STATUS_PRESENT},
    ):
        with pytest.raises(InvalidInput):
            await client.call(AnswerInterviewRequest(interview_id=interview.id, **fields))
    with pytest.raises(NotReady, match="no answer to take back"):
        await client.undo(interview)
    assert await client.get(interview.id) == interview


async def test_an_option_after_the_end_is_refused(client):
    with pytest.raises(NotReady, match="has ended"):
        await client.answer(await client.finish(await client.start(OPENING)), Status.PRESENT)


async def test_a_deleted_interview_is_gone(client):
    interview = await client.start(OPENING)
    await client.delete(interview.id)
    for call in (client.get, client.delete, client.explain):
        with pytest.raises(NotFound):
            await call(interview.id)


async def test_a_repeated_opening_gives_the_first_reply_but_another_text_never_does(client):
    request = StartInterviewRequest(text=OPENING, request_id="1")
    first = (await client.call(request)).interview
    await client.answer(first, Status.ABSENT)
    assert (await client.call(request)).interview == first
    assert (
        await client.call(StartInterviewRequest(text="孩子拉肚子", request_id="1"))
    ).interview.id != first.id


async def test_of_two_answers_to_one_question_one_wins(client):
    asking = await first_policy_question(client)
    outcomes = await asyncio.gather(
        client.answer(asking, Status.PRESENT), client.answer(asking, Status.ABSENT), return_exceptions=True
    )
    assert sum(isinstance(outcome, Conflict) for outcome in outcomes) == 1
    assert await client.get(asking.id) in outcomes


async def test_an_emergency_is_taken_though_its_revision_is_stale_and_nothing_else_is(client):
    stale = await client.start(OPENING)
    await client.answer(stale, Status.ABSENT)
    with pytest.raises(Conflict, match="revision"):
        await client.answer(stale, "还有点流鼻涕")
    alarmed = await client.answer(stale, "孩子抽搐了")
    assert (alarmed.revision, alarmed.peak_urgency) == (3, URGENCY_EMERGENCY)
    assert await client.answer(stale, "孩子抽搐了") == alarmed == await client.get(stale.id)


async def test_an_emergency_that_races_a_button_is_kept(client):
    asking = await client.start(OPENING)
    await asyncio.gather(
        client.answer(asking, Status.ABSENT), client.answer(asking, "抽搐了"), return_exceptions=True
    )
    assert (await client.get(asking.id)).triage.urgency == URGENCY_EMERGENCY


async def test_what_a_replica_remembers_never_outranks_the_store(assembly):
    store = open_store("memory")
    one, other = (
        AsyncClient(LocalTransport({"DialogueService": partial(assembly.dialogue, store)})) for _ in range(2)
    )
    first = await one.start(OPENING)
    second = await other.answer(first, Status.ABSENT)
    with pytest.raises(Conflict, match="revision 2"):
        await one.answer(first, Status.UNSURE)
    third = await one.answer(second, Status.ABSENT)
    fourth = await other.answer(third, Status.ABSENT)
    assert await one.answer(third, Status.ABSENT) == fourth == await one.get(first.id)  # a retry
    await one.delete(first.id)
    with pytest.raises(NotFound):
        await other.answer(fourth, Status.ABSENT)
    await store.close()


async def test_a_request_id_stands_for_one_message(client):
    interview = await client.start(OPENING)

    def send(text):
        return client.call(AnswerInterviewRequest(interview_id=interview.id, text=text, request_id="1"))

    first = await send("没有")
    with pytest.raises(InvalidInput, match="request_id"):
        await send("不清楚")
    assert (await send("孩子抽搐了")).interview.triage.urgency == URGENCY_EMERGENCY
    assert await send("没有") == first


async def test_a_full_interview_can_be_finished_and_still_takes_an_emergency(client, monkeypatch):
    monkeypatch.setattr(limits, "MAX_TURNS", 2)
    full = await client.answer(await client.start(OPENING), Status.ABSENT)
    with pytest.raises(InvalidInput, match="too many turns"):
        await client.answer(full, Status.ABSENT)
    alarmed = await client.answer(await client.finish(full), "孩子抽搐了")
    assert alarmed.triage.urgency == URGENCY_EMERGENCY
    refused = await client.answer(alarmed, "还叫不醒")
    assert (refused.unsaved_status, refused.staff_alerted) == ("INVALID_ARGUMENT", True)


MESSAGES = [
    *({"option": option} for option in (STATUS_PRESENT, STATUS_ABSENT, STATUS_ABSENT)),
    {"action": ACTION_UNDO},
    *(
        {"text": text}
        for text in (
            "没有",
            "嗯",
            "啊？",
            "撤销",
            "结束",
            "两岁",
            "39度",
            "还吐了",
            "能洗澡吗",
            "抽搐了",
            "不对，没有",
            "谢谢",
            "说错了，没有抽搐",
        )
    ),
]


@pytest.mark.parametrize("seed", range(12))
async def test_any_conversation_replays_exactly_and_never_forgets_its_peak(client, seed):
    chance = random.Random(seed)
    interview, history = await client.start(chance.choice([OPENING, "孩子拉肚子", "你好"])), []
    for number in range(20):
        request = AnswerInterviewRequest(
            interview_id=interview.id, request_id=str(number), **chance.choice(MESSAGES)
        )
        try:
            following = (await client.call(request)).interview
        except (InvalidInput, NotReady):
            continue
        assert following.revision == interview.revision + 1
        assert following.peak_urgency >= max(interview.peak_urgency, following.triage.urgency)
        assert following.WhichOneof("step") and following.reply
        assert following == await client.get(interview.id)
        history.append((request, interview := following))
    for request, reply in history:
        assert (await client.call(request)).interview == reply


def test_a_record_from_a_later_release_is_refused():
    with pytest.raises(NotReady, match="upgrade"):
        load(InterviewRecord(format=RECORD_FORMAT + 1).SerializeToString())
