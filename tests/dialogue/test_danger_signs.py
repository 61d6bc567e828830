from datetime import date, timedelta

import pytest

from tests.support.interviews import OPENING, deny, deny_to_the_end, findings, first_policy_question
from wenzhen.findings import Status
from wenzhen.v1 import interview_pb2 as pb
from wenzhen.v1.common_pb2 import URGENCY_EMERGENCY, URGENCY_ROUTINE


def is_emergency(interview):
    return (interview.result.stop_reason, interview.triage.urgency) == (
        pb.STOP_REASON_DANGER_SIGN,
        URGENCY_EMERGENCY,
    )


async def test_an_emergency_ends_the_interview_at_once(client):
    interview = await client.start("孩子发烧，刚才抽搐了")
    assert is_emergency(interview)
    assert interview.reply.startswith(interview.triage.advice)
    assert not interview.conditions


@pytest.mark.parametrize(
    "reply", ["没有，但是叫不醒", "嘴唇发紫了，能吃鸡蛋吗", "谢谢，他现在在抽搐，再见", "说错了，他抽搐了"]
)
async def test_the_rules_read_every_kind_of_message(client, reply):
    assert is_emergency(await client.answer(await first_policy_question(client), reply))


async def test_the_rules_still_listen_after_the_end(client):
    ended = await deny_to_the_end(client, await client.start(OPENING))
    assert is_emergency(await client.answer(ended, "孩子突然抽搐了"))


async def test_an_age_in_the_first_turn_meets_a_temperature_in_the_third(client):
    interview = await deny(client, await client.start("宝宝四十天，有点咳嗽"))
    assert interview.triage.urgency == URGENCY_ROUTINE
    assert is_emergency(await client.answer(interview, "刚量了一下38度2"))


async def test_a_missing_age_is_asked_for_and_counts_apart(client):
    interview = await client.start("孩子发烧38度5")
    assert interview.question.kind == pb.QUESTION_KIND_AGE
    assert (interview.policy_questions, interview.safety_questions) == (0, 1)
    assert is_emergency(await client.answer(interview, "两个月"))


async def test_a_given_age_is_not_asked_for_nor_replaced_by_a_siblings(client):
    interview = await client.start("孩子有点咳嗽", age_days=40)
    assert interview.question.kind == pb.QUESTION_KIND_SCREENING
    assert (await client.answer(interview, "没有，他姐姐5岁也在咳嗽")).measurements.age_days == 40


@pytest.mark.parametrize("reply", [Status.PRESENT, "有", "叫不醒"])
async def test_a_yes_to_the_screen_is_an_emergency(client, reply):
    screen = await client.start(OPENING)
    assert screen.question.kind == pb.QUESTION_KIND_SCREENING
    assert is_emergency(await client.answer(screen, reply))


async def test_the_screen_is_asked_once(client):
    ended = await deny_to_the_end(client, await client.start(OPENING))
    assert [turn.question.kind for turn in ended.turns].count(pb.QUESTION_KIND_SCREENING) == 1
    assert (ended.safety_questions, ended.peak_urgency) == (1, URGENCY_ROUTINE)


async def test_an_unsure_sign_is_asked_about(client):
    doubt = await client.start("孩子两岁，发烧，不确定是不是抽搐了")
    assert doubt.question.kind == pb.QUESTION_KIND_CLARIFICATION
    assert is_emergency(await client.answer(doubt, Status.PRESENT))


@pytest.mark.parametrize("correction", ["说错了，没有抽搐", "撤销"])
async def test_a_correction_resumes_but_the_alarm_stays_in_the_record(client, correction):
    alarmed = await client.answer(await first_policy_question(client), "孩子抽搐了")
    resumed = await client.answer(alarmed, correction)
    assert resumed.HasField("question")
    assert (resumed.triage.urgency, resumed.peak_urgency) == (URGENCY_ROUTINE, URGENCY_EMERGENCY)
    assert resumed.alarms == alarmed.alarms
    ended = await client.finish(resumed)
    assert alarmed.alarms[0].name in (await client.handoff(ended.id)).note


@pytest.mark.parametrize(
    ("opening", "later"),
    [
        ("孩子两岁，刚才抽搐了", "现在不抽搐了"),
        ("宝宝一个月，发烧38度5", "现在37度"),
        ("孩子两岁，刚才抽搐了", "没有"),
        ("孩子三岁，刚才抽搐了", "醒了，没有抽搐"),
        ("孩子三岁，刚才抽搐了", "到医院了没有抽搐"),
        ("孩子三岁，刚才抽搐了", "没有抽搐\n在路上"),
        ("宝宝40天，发烧38.5", "应该是哥哥传染的，他3岁了"),
        ("宝宝40天，发烧38.5", "不对，是他哥哥先病的，3岁"),
        ("宝宝40天，发烧38.5", "刚量了37度，其实精神还好"),
        ("宝宝40天，发烧38.5", "应该是穿多了，脱了衣服量37度"),
        ("宝宝40天，发烧38.5", "是有点烫，不是很厉害，37度"),
    ],
)
async def test_getting_better_does_not_take_back_an_emergency(client, opening, later):
    assert is_emergency(await client.answer(await client.start(opening), later))


@pytest.mark.parametrize(
    "opening", ["老大三岁，老二一个月，老二发烧38.3", "大宝5岁感冒了，传染给弟弟，弟弟才两个月，现在38.5"]
)
async def test_of_two_ill_children_the_rules_judge_the_younger(client, opening):
    assert is_emergency(await client.start(opening))


async def test_a_well_baby_does_not_lend_its_age_to_an_ill_elder(client):
    assert (await client.start("大宝5岁发烧39度，二宝两个月")).measurements.age_days == 5 * 365


@pytest.mark.parametrize(
    ("reply", "place"),
    [
        ("第二个有", 1),
        ("前面几个没有，最后一个有", -1),
        ("第一个没有\n第二个有", 1),
        ("除了第一个都没有", 0),
        ("倒数第2条", -2),
    ],
)
async def test_a_sign_can_be_picked_from_the_screen_by_its_place(client, reply, place):
    screen = await client.start(OPENING)
    alarmed = await client.answer(screen, reply)
    assert is_emergency(alarmed)
    assert [alarm.rule for alarm in alarmed.alarms] == [screen.question.signs[place]]


async def test_a_doubt_about_one_sign_of_the_screen_is_asked_about(client):
    screen = await client.start(OPENING)
    doubt = await client.answer(screen, "没有，就第三个有点像")
    assert doubt.question.kind == pb.QUESTION_KIND_CLARIFICATION
    assert doubt.question.signs == screen.question.signs[2:3]


async def test_not_sure_of_the_screen_reaches_the_doctor(client):
    ended = await client.finish(await client.answer(await client.start(OPENING), Status.UNSURE))
    handoff = await client.handoff(ended.id)
    assert "危险信号未能确认" in handoff.note
    assert "dataAbsentReason" in handoff.fhir_bundle


async def test_a_symptom_that_has_stopped_is_not_noted_as_denied(client):
    interview = await client.start("孩子2岁，拉肚子三天，昨天吐了，今天不吐了")
    assert findings(interview)["呕吐"] is Status.PRESENT


async def test_the_rooms_temperature_is_no_fever(client):
    assert not is_emergency(await client.start("宝宝28天，黄疸，室温38度"))


async def test_a_date_of_birth_answers_the_question_about_age(client):
    born = date.today() - timedelta(days=35)
    asked = await client.start("孩子有点咳嗽")
    answered = await client.answer(asked, f"{born.year}年{born.month}月{born.day}日生的")
    assert answered.measurements.age_days == 35
