"""The whole interview, from registration to the read-back."""

import random

import pytest

from tests.support.interviews import (
    OPENING,
    deny,
    deny_to_the_end,
    deny_until,
    findings,
    first_policy_question,
    say,
)
from wenzhen.common import limits
from wenzhen.dialogue.stages import MAX_SCREENS
from wenzhen.errors import InvalidInput
from wenzhen.findings import Status
from wenzhen.load.patients import Patients
from wenzhen.v1 import interview_pb2 as pb
from wenzhen.v1.common_pb2 import SEX_FEMALE, URGENCY_EMERGENCY, URGENCY_ROUTINE
from wenzhen.v1.dialogue_pb2 import AnswerInterviewRequest
from wenzhen.v1.form_pb2 import FieldAnswer, Form

CROWDED = "发烧，咳嗽，拉肚子，呕吐，起疹子，眼睛红，耳朵疼"


def kinds(interview):
    names = (
        pb.QuestionKind.Name(turn.question.kind) for turn in interview.turns if turn.HasField("question")
    )
    return [name.removeprefix("QUESTION_KIND_").lower() for name in names]


async def test_the_steps_come_in_order_and_the_parent_is_shown_no_disease(client):
    ended = await deny_to_the_end(client, await client.start("你好"))
    assert kinds(ended)[:2] == ["complaint", "age"]
    ended = await deny_to_the_end(client, await say(client, "你好", "咳嗽两天"))
    assert list(dict.fromkeys(kinds(ended))) == [
        "complaint",
        "age",
        "screening",
        "history",
        "symptom",
        "summary",
    ]
    assert ended.conditions and ended.result.read_back and ended.result.next_step in ended.reply
    assert not [each.name for each in ended.conditions if each.name in ended.reply]


async def test_registration_opens_an_interview_before_any_text(client):
    opened = await client.start(age_days=1100, sex="female", weight_kg=14.5, visit_id="V-1")
    assert opened.question.kind == pb.QUESTION_KIND_COMPLAINT
    assert (opened.sex, opened.measurements.weight_kg) == (SEX_FEMALE, 14.5)
    ended = await deny_to_the_end(client, await client.fill(opened, {opened.question.fields[0].id: "咳嗽"}))
    assert "age" not in kinds(ended)
    assert ended.chief_complaint == "咳嗽" and ended.department
    assert "14.5" in (await client.handoff(ended.id)).patient


@pytest.mark.parametrize(
    "known", [{"weight_kg": 0}, {"weight_kg": float("nan")}, {"sex": "boy"}, {"setting": "bus"}]
)
async def test_a_bad_registration_names_its_fault(client, known):
    with pytest.raises(InvalidInput, match=next(iter(known))):
        await client.start(**known)


@pytest.mark.parametrize("opening", [OPENING, "孩子三岁，抽搐了"])
async def test_the_advice_depends_on_where_the_parent_is(client, opening):
    home = await deny_to_the_end(client, await client.start(opening))
    waiting = await deny_to_the_end(client, await client.start(opening, setting="waiting_room"))
    assert "120" in home.reply and "护士" not in home.reply
    assert "护士" in waiting.reply and "120" not in waiting.reply


async def test_ticks_on_the_screening_list_name_the_signs(client):
    screen = await client.start(OPENING)
    (field,) = screen.question.fields
    ticked = field.choices[1]
    alarmed = await client.fill(screen, {field.id: [ticked.id]})
    assert ticked.id in [alarm.rule for alarm in alarmed.alarms]
    assert alarmed.turns[-1].said == ticked.label
    calm = await client.fill(await client.undo(alarmed), {field.id: []}, remark="胃口不太好")
    assert (calm.triage.urgency, calm.question.kind) == (URGENCY_ROUTINE, pb.QUESTION_KIND_HISTORY)
    assert findings(calm)["食欲不振"] is Status.PRESENT


async def test_a_danger_sign_typed_into_a_form_raises_the_alarm(client):
    asking = await deny_until(client, await client.start(OPENING), pb.QUESTION_KIND_HISTORY)
    for form in (
        Form(remark="刚才抽搐了"),
        Form(answers=[{"field": asking.question.fields[0].id, "text": "叫不醒了"}]),
    ):
        alarmed = await client.answer(asking, form)
        assert alarmed.triage.urgency == URGENCY_EMERGENCY
        asking = await client.undo(alarmed)


async def test_an_age_from_the_picker_meets_the_fever(client):
    alarmed = await client.fill(await client.start("孩子发烧38度5"), {"age": 60, "sex": "女孩"})
    assert (alarmed.triage.urgency, alarmed.sex) == (URGENCY_EMERGENCY, SEX_FEMALE)
    assert alarmed.turns[-1].said == "年龄：2个月；性别：女孩"


async def test_a_list_of_symptoms_is_ticked_or_typed_alike(client):
    asking = await first_policy_question(client)
    (field,) = asking.question.fields
    first, *others = (choice for choice in field.choices if not choice.exclusive)
    ticked = await client.fill(asking, {field.id: [first.id]})
    assert findings(ticked)[first.id] is Status.PRESENT
    assert others and {findings(ticked)[choice.id] for choice in others} == {Status.ABSENT}
    typed = await client.answer(await client.undo(ticked), "第一个有，其他都没有")
    assert findings(typed) == findings(ticked)


@pytest.mark.parametrize(
    ("answers", "cause"),
    [
        ([{"field": "nothing"}], "no field"),
        ([{"field": "age", "days": -1}], "from 0"),
        ([{"field": "age", "days": float("inf")}], "finite"),
        ([{"field": "sex", "choices": ["other"]}], "no choice"),
        ([{"field": "sex", "choices": ["male", "female"]}], "one choice"),
        ([{"field": "age"}, {"field": "age"}], "twice"),
        ([{"field": "age", "text": "岁" * 4001}], "4,000"),
    ],
)
async def test_a_bad_form_is_refused_and_changes_nothing(client, answers, cause):
    asking = await client.start("孩子咳嗽")
    with pytest.raises(InvalidInput, match=cause):
        await client.answer(asking, Form(answers=[FieldAnswer(**each) for each in answers]))
    assert await client.get(asking.id) == asking


async def test_the_read_back_can_be_corrected_and_is_then_read_again(client):
    summary = await deny_until(client, await client.start(OPENING), pb.QUESTION_KIND_SUMMARY)
    assert "3岁" in summary.question.text
    again = await client.answer(summary, "不是三岁，是四岁")
    assert again.question.kind == pb.QUESTION_KIND_SUMMARY
    assert "4岁" in again.turns[-1].remark and "4岁" in again.question.text
    added = await client.answer(again, "他特别怕打针")
    ended = await client.answer(added, "对的")
    assert ended.HasField("result") and not ended.result.ended_early
    assert "怕打针" in (await client.handoff(ended.id)).record


async def test_only_the_policys_screens_and_the_ending_call_a_model_on_a_tap(client, assembly):
    interview, calls = await client.start(OPENING), assembly.inference.calls
    silent = 0
    while interview.HasField("question"):
        calls.clear()
        answered, interview = interview.question.kind, await deny(client, interview)
        chose = pb.QUESTION_KIND_SYMPTOM in (answered, interview.question.kind)
        assert not calls or chose or interview.HasField("result")
        assert not [model for model in calls if "language" in model]
        silent += not calls
    assert silent >= 4


@pytest.mark.parametrize("seed", range(8))
async def test_whatever_is_answered_progress_is_true_and_the_screens_are_few(client, seed):
    chance, patients = random.Random(seed), Patients("", [], seed=seed)
    interview = await client.start(chance.choice([CROWDED, "你好", "拉肚子", "两岁，眼睛红，还咳嗽"]))
    while interview.HasField("question"):
        before = interview.progress
        assert 1 <= before.remaining <= MAX_SCREENS - before.answered
        assert (before.remaining == 1) or interview.question.kind != pb.QUESTION_KIND_SUMMARY
        skip = AnswerInterviewRequest(interview_id=interview.id, text="不清楚")
        interview = (
            await client.call(skip if chance.random() < 0.3 else patients.answer(0, interview))
        ).interview
        assert interview.progress.answered == before.answered + 1
    assert interview.progress.remaining == 0


async def test_the_first_estimate_of_the_length_is_close(client):
    opened = await client.start(OPENING)
    ended = await deny_to_the_end(client, opened)
    assert abs(ended.progress.answered - opened.progress.remaining) <= 1


async def test_the_note_of_an_unfinished_interview_holds_what_was_said(client):
    handoff = await client.handoff((await client.start("孩子三岁，咳嗽两天，吃了头孢")).id)
    assert not handoff.finished and handoff.conditions
    assert "咳嗽2天" in handoff.record and "头孢" in handoff.record


async def test_findings_are_capped_but_a_danger_sign_is_always_heard(client):
    known = {f"症状{number}": Status.PRESENT for number in range(limits.MAX_FINDINGS)}
    full = await client.answer(await client.start(findings=known, age_days=1100), "还咳嗽，拉肚子")
    assert len(full.findings) == limits.MAX_FINDINGS and "原话" in full.reply
    assert (await client.answer(full, "抽搐了")).triage.urgency == URGENCY_EMERGENCY


@pytest.mark.parametrize("opening", ["孩子三岁，咳嗽两天", "孩子一岁，拉肚子两天"])
async def test_not_knowing_the_history_raises_no_alarm(client, opening):
    interview = await client.answer(await client.start(opening), Status.ABSENT)
    while interview.HasField("question"):
        assert interview.question.kind != pb.QUESTION_KIND_CLARIFICATION
        interview = await client.answer(interview, Status.UNSURE)
    assert not interview.alarms
