"""The `dxy` pack, and stored interviews of format 1, take no history."""

import pytest

from tests.support.interviews import OPENING, deny, deny_to_the_end, findings, first_policy_question
from wenzhen.findings import Status
from wenzhen.v1 import interview_pb2 as pb


async def test_an_opening_leads_through_questions_to_a_ranking(client):
    interview = await deny_to_the_end(client, await client.start(OPENING, pack="dxy"))
    asked = [
        turn.question.symptom for turn in interview.turns if turn.question.kind == pb.QUESTION_KIND_SYMPTOM
    ]
    probabilities = [condition.probability for condition in interview.conditions]
    assert len(asked) == len(set(asked)) == interview.policy_questions > 0
    assert not {"咳嗽", "发热"} & set(asked)
    assert probabilities == sorted(probabilities, reverse=True)
    assert sum(probabilities) == pytest.approx(1, abs=1e-3)
    assert "不是诊断" in interview.reply
    assert interview.result.safety_advice in interview.reply


async def test_findings_point_into_the_parents_words(client):
    text = "寶寶３歲😷  咳嗽，沒有嘔吐"
    interview = await client.start(text)
    assert {each.name: text[each.start : each.end] for each in interview.findings} == {
        "咳嗽": "咳嗽",
        "呕吐": "嘔吐",
    }


@pytest.mark.parametrize(
    ("reply", "status"),
    [
        ("嗯", Status.PRESENT),
        ("有一点", Status.PRESENT),
        ("没", Status.ABSENT),
        ("没有，谢谢", Status.ABSENT),
        ("不清楚", Status.UNSURE),
    ],
)
async def test_a_short_reply_answers_the_open_question(client, reply, status):
    asking = await first_policy_question(client, pack="dxy")
    answered = await client.answer(asking, reply)
    assert findings(answered)[asking.question.symptom] is status
    assert not answered.result.ended_early


async def test_a_reply_may_answer_and_add(client):
    asking = await first_policy_question(client, pack="dxy")
    known = findings(await client.answer(asking, "没有，不过有点肚子疼"))
    assert (known[asking.question.symptom], known["腹痛"]) == (Status.ABSENT, Status.PRESENT)


async def test_news_of_another_symptom_is_not_taken_for_a_yes(client):
    asking = await first_policy_question(client, pack="dxy")
    known = findings(await client.answer(asking, "有点肚子疼"))
    assert known["腹痛"] is Status.PRESENT
    assert asking.question.symptom not in known


async def test_an_unclear_reply_is_asked_again_once(client):
    asking = await first_policy_question(client, pack="dxy")
    again = await client.answer(asking, "阿巴阿巴")
    assert (again.question.symptom, again.question.repeated) == (asking.question.symptom, True)
    assert again.policy_questions == asking.policy_questions
    assert asking.question.symptom not in findings(again)
    moved_on = await client.answer(again, "阿巴阿巴")
    assert findings(moved_on)[asking.question.symptom] is Status.UNSURE
    assert moved_on.question.symptom != asking.question.symptom


@pytest.mark.parametrize("typed", [None, "撤销", "上一题", "不好意思，我点错了"])
async def test_undo_restores_the_earlier_state(client, typed):
    asking = await first_policy_question(client, pack="dxy")
    aside = await client.answer(await client.answer(asking, Status.PRESENT), "能吃鸡蛋吗")
    undone = await (client.answer(aside, typed) if typed else client.undo(aside))
    for field in ("question", "findings", "conditions", "policy_questions"):
        assert getattr(undone, field) == getattr(asking, field)
    assert [turn.undone for turn in undone.turns[-4:]] == [False, True, True, False]


@pytest.mark.parametrize("typed", [None, "结束", "不用问了", "谢谢医生，再见"])
async def test_a_parent_can_stop_early_and_change_their_mind(client, typed):
    asking = await first_policy_question(client, pack="dxy")
    ended = await (client.answer(asking, typed) if typed else client.finish(asking))
    assert ended.result.ended_early
    assert ended.conditions[0] == asking.conditions[0]
    assert asking.question.symptom not in findings(ended)
    assert (await client.undo(ended)).question == asking.question


async def test_thanks_may_be_a_goodbye_so_the_parent_is_asked(client):
    asking = await first_policy_question(client, pack="dxy")
    closing = await client.answer(asking, "好的，谢谢")
    assert closing.question.kind == pb.QUESTION_KIND_CLOSING
    resumed = await client.answer(closing, Status.PRESENT)
    assert (resumed.question.symptom, findings(resumed)) == (asking.question.symptom, findings(asking))
    assert (await client.answer(await client.answer(resumed, "谢谢"), "没有")).result.ended_early


async def test_without_an_answer_bank_a_side_question_is_declined_and_the_interview_resumes(client):
    asking = await first_policy_question(client, pack="dxy")
    aside = await client.answer(asking, "能吃鸡蛋吗")
    assert "不能回答" in aside.reply
    assert aside.reply.endswith(asking.question.text)
    assert findings(aside) == findings(asking)
    thanked = await client.answer(aside, "谢谢")
    assert thanked.question.symptom == asking.question.symptom


async def test_others_illness_is_not_the_childs(client):
    interview = await client.start("孩子三岁，咳嗽两天。他爸爸在拉肚子")
    assert findings(interview) == {"咳嗽": Status.PRESENT}


async def test_a_measured_fever_is_not_asked_about(client):
    interview = await deny_to_the_end(client, await client.start("孩子三岁，咳嗽，体温39度5", pack="dxy"))
    assert not {turn.question.symptom for turn in interview.turns} & {"发热", "低热", "中等度热", "高热"}


@pytest.mark.parametrize("opening", ["今天天气真好", "孩子五岁，踢球把脚扭了"])
async def test_out_of_scope_gives_no_guess_and_no_reassurance(client, opening):
    interview = await deny_to_the_end(client, await client.start(opening, pack="dxy"))
    assert interview.result.stop_reason == pb.STOP_REASON_OUT_OF_SCOPE
    assert not interview.conditions
    assert "不代表没有问题" in interview.reply


async def test_a_complaint_after_a_greeting_starts_the_interview(client):
    greeted = await client.start("你好", pack="dxy")
    interview = await deny_to_the_end(client, await client.answer(greeted, OPENING))
    assert interview.policy_questions > 0
    assert interview.conditions


async def test_explanations_follow_the_open_question(client):
    asking = await first_policy_question(client, pack="dxy")
    reasons = await client.explain(asking.id)
    after_yes = await client.answer(asking, Status.PRESENT)
    predicted = max(reasons.separations, key=lambda each: each.if_present)
    actual = {each.name: each.probability for each in after_yes.conditions}
    assert actual[predicted.condition] == pytest.approx(predicted.if_present, abs=1e-4)
    assert reasons.conditions[0].condition == asking.conditions[0].name


async def test_an_interview_can_start_from_findings_under_any_alias(client):
    interview = await client.start(
        findings={"发烧": Status.PRESENT, "流涕": Status.PRESENT}, age_days=1000, pack="dxy"
    )
    assert interview.question.kind == pb.QUESTION_KIND_SCREENING
    ended = await deny_to_the_end(client, await deny(client, interview))
    assert not {turn.question.symptom for turn in ended.turns} & {"发热", "鼻流涕"}
