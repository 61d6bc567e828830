"""What parents really type under a question, which is often not its answer."""

from datetime import date

import pytest

from tests.support.interviews import deny_to_the_end, findings, say
from wenzhen.findings import Status
from wenzhen.v1 import interview_pb2 as pb
from wenzhen.v1.common_pb2 import URGENCY_EMERGENCY, URGENCY_ROUTINE
from wenzhen.v1.dialogue_pb2 import AnswerInterviewRequest


@pytest.mark.parametrize(
    ("opening", "reply"),
    [
        ("2岁发烧，身上起了疹子", "没有，疹子按下去会褪色"),
        ("1岁拉肚子，吐了两次", "没有，吐的是奶"),
        ("孩子3岁，感冒流鼻涕", "胃口不太好"),
        ("孩子3岁，咳嗽", "有，晚上咳得多"),
        ("孩子3岁，咳嗽", "嗯"),
    ],
)
async def test_a_remark_beside_the_screening_list_is_never_yes_to_all_of_it(client, opening, reply):
    interview = await say(client, opening, reply)
    assert interview.turns[0].question.kind == pb.QUESTION_KIND_SCREENING
    assert interview.peak_urgency == URGENCY_ROUTINE


@pytest.mark.parametrize("greeting", ["医生你好", "你好", "在吗", "今天天气真好"])
async def test_a_greeting_is_asked_what_is_wrong(client, greeting):
    assert (await client.start(greeting)).question.kind == pb.QUESTION_KIND_COMPLAINT


@pytest.mark.parametrize(
    "asides",
    [
        ["布洛芬一次吃多少"],
        ["发烧怎么物理降温", "几天能好", "能吃鸡蛋吗？", "嗯嗯，谢谢"],
        ["能洗澡吗", "好的"],
    ],
)
async def test_side_questions_and_thanks_never_use_up_the_open_question(client, asides):
    asking = await say(client, "3岁发烧两天", "没有")
    interview = asking
    for aside in asides:
        interview = await client.answer(interview, aside)
        assert interview.turns[-1].HasField("side_answer") == (aside not in ("嗯嗯，谢谢", "好的"))
        assert (interview.question.id, interview.question.last_try) == (asking.question.id, False)
        assert interview.reply.endswith(asking.question.text)
    assert (await client.handoff(interview.id)).record == (
        await client.handoff((await say(client, "3岁发烧两天", "没有")).id)
    ).record


@pytest.mark.parametrize(
    ("opening", "asks"), [("孩子3岁发烧38.5，能洗澡吗？", True), ("孩子3岁咳嗽两天了怎么办", False)]
)
async def test_a_question_in_the_opening_gets_a_response_unless_it_is_the_complaint(client, opening, asks):
    interview = await client.start(opening)
    assert ("问医生" in interview.reply) == asks
    assert interview.question.kind == pb.QUESTION_KIND_SCREENING


async def test_what_was_told_is_not_asked(client):
    ended = await deny_to_the_end(
        client, await client.start("孩子2岁发烧两天，最高39度，胃口很好，精神也好，大便正常")
    )
    asked = "".join(
        turn.question.text
        for turn in ended.turns
        if turn.question.kind in (pb.QUESTION_KIND_HISTORY, pb.QUESTION_KIND_SYMPTOM)
    )
    assert not [word for word in ("胃口", "精神", "大便和平时", "多久", "最高") if word in asked]


async def test_an_answer_in_the_parents_own_words_moves_on(client):
    asking = await say(client, "1岁半咳嗽4天有点喘", "没有")
    assert (await client.answer(asking, "有痰咳不出来")).question.text != asking.question.text


async def test_history_told_under_another_question_is_filed(client):
    interview = await say(client, "5岁全身起风团特别痒", "没有", "以前吃芒果过敏过")
    sections = {each.title: each.text for each in (await client.handoff(interview.id)).sections}
    assert "芒果" in sections["过敏史"] and "没有听明白" not in interview.reply


async def test_a_birth_date_with_a_short_year_answers_the_age(client):
    interview = await say(client, "孩子发烧38度5", "23年5月6日")
    assert interview.measurements.age_days == pytest.approx((date.today() - date(2023, 5, 6)).days, abs=1)


@pytest.mark.parametrize("messages", [("孩子发烧38度5", "一周半"), ("发烧38.5，2个月",)])
async def test_an_age_that_can_be_read_two_ways_is_asked_about(client, messages):
    doubt = await say(client, *messages)
    assert doubt.question.kind == pb.QUESTION_KIND_CLARIFICATION
    assert not doubt.measurements.HasField("age_days")
    assert (await client.answer(doubt, Status.PRESENT)).triage.urgency == URGENCY_EMERGENCY
    assert (
        await client.answer(await client.undo(await client.get(doubt.id)), Status.ABSENT)
    ).triage.urgency != URGENCY_EMERGENCY


async def test_a_school_year_is_no_age(client):
    again = await say(client, "孩子发烧38度5", "三年级")
    assert (again.question.kind, again.measurements.HasField("age_days")) == (pb.QUESTION_KIND_AGE, False)


async def test_a_confirmed_doubt_is_one_alarm_and_is_not_called_withdrawn(client):
    alarmed = await say(client, "孩子三岁，发烧，好像抽了一下", "有")
    assert [alarm.urgency for alarm in alarmed.alarms] == [URGENCY_EMERGENCY]


async def test_text_written_before_the_question_was_seen_never_answers_it(client):
    asking = await client.start("孩子三岁，咳嗽")
    for text in ("没有", "还有点流鼻涕", "没有，阿巴阿巴", "没有"):
        interview = (
            await client.call(AnswerInterviewRequest(interview_id=asking.id, text=text, aside=True))
        ).interview
        assert (interview.question.kind, interview.question.last_try) == (pb.QUESTION_KIND_SCREENING, False)
    assert findings(interview)["鼻流涕"] is Status.PRESENT


@pytest.mark.xfail(strict=True, reason="大便正常 is not taken to deny diarrhoea")
async def test_normal_stools_rule_out_questions_about_them(client):
    opening = "孩子2岁发烧两天，最高39度，胃口很好，精神也好，大便正常"
    ended = await deny_to_the_end(client, await client.start(opening))
    kinds = (pb.QUESTION_KIND_HISTORY, pb.QUESTION_KIND_SYMPTOM)
    asked = "".join(turn.question.text for turn in ended.turns if turn.question.kind in kinds)
    assert "大便" not in asked and "拉肚子" not in asked
