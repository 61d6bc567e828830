"""A correction replaces the fact and all that followed from it. Getting better is no correction."""

import pytest

from tests.support.interviews import findings, say
from wenzhen.findings import Status
from wenzhen.v1 import interview_pb2 as pb
from wenzhen.v1.common_pb2 import URGENCY_EMERGENCY, URGENCY_ROUTINE


@pytest.mark.parametrize(
    "messages",
    [
        ("两岁，发烧38度5", "不是两岁，是两个月"),
        ("两岁，发烧38度5", "说错了，是两个月"),
        ("宝宝两岁，哦不对，两个月，发烧38度5",),
    ],
)
async def test_a_corrected_age_raises_the_alarm(client, messages):
    interview = await say(client, *messages)
    assert (interview.measurements.age_days, interview.triage.urgency) == (60, URGENCY_EMERGENCY)


@pytest.mark.parametrize(
    ("messages", "measure", "value", "named"),
    [
        (("三岁，发烧41度", "不是41度，是38度"), "temperature_c", 38, "38"),
        (("三岁，发烧39度", "说错了，是37度"), "temperature_c", 37, "37"),
        (("三岁，咳嗽五天", "没有", "不是五天，是两天"), "duration_days", 2, "2天"),
        (("三岁，发烧七天", "说错了，是两天"), "duration_days", 2, "2天"),
        (("宝宝两个月，发烧38度5", "打错了，是两岁"), "age_days", 730, "2岁"),
        (("宝宝两个月，发烧38度5", "其实是两岁"), "age_days", 730, "2岁"),
        (("宝宝两个月，发烧38度5", "不是两个月，是两岁"), "age_days", 730, "2岁"),
    ],
)
async def test_a_corrected_number_is_named_and_takes_its_alarm_with_it(
    client, messages, measure, value, named
):
    interview = await say(client, *messages)
    assert getattr(interview.measurements, measure) == value
    assert "已经更正" in interview.reply and named in interview.turns[-1].remark
    assert interview.triage.urgency == URGENCY_ROUTINE and interview.HasField("question")
    assert "高热" not in (await client.handoff(interview.id)).record


@pytest.mark.parametrize("opening", ["三岁，咳嗽，发烧39.5度", "孩子三岁，咳嗽，发高烧"])
async def test_a_fever_that_is_taken_back_leaves_no_temperature_and_no_grade(client, opening):
    interview = await say(client, opening, "没有", "说错了，没有发烧")
    assert findings(interview) == {"咳嗽": Status.PRESENT, "发热": Status.ABSENT}
    assert not interview.measurements.HasField("temperature_c")
    assert interview.chief_complaint == "咳嗽"


async def test_a_corrected_complaint_changes_the_questions(client):
    interview = await say(client, "三岁，拉肚子", "没有", "不是拉肚子，是便秘")
    assert findings(interview)["便秘"] is Status.PRESENT
    assert findings(interview).get("腹泻") is not Status.PRESENT
    assert interview.chief_complaint == "便秘" and interview.question.id.startswith("constipation")


async def test_nothing_is_called_corrected_when_nothing_changed(client):
    for reply in ("说错了，是三岁", "不对"):
        assert "已经更正" not in (await say(client, "三岁，咳嗽两天", "没有", reply)).reply


@pytest.mark.parametrize(
    ("first", "correction", "status"),
    [("有", "不对，没有", Status.ABSENT), ("没有", "刚才说错了，是有的", Status.PRESENT)],
)
async def test_a_bare_correction_changes_the_last_answer_and_not_the_next(client, first, correction, status):
    asking = await client.answer(await client.start("三岁，咳嗽", pack="dxy"), "没有")
    following = await client.answer(asking, first)
    corrected = await client.answer(following, correction)
    assert findings(corrected)[asking.question.symptom] is status
    assert following.question.symptom not in findings(corrected)
    assert corrected.turns[-2].undone and "已经更正" in corrected.reply


async def test_a_wrong_yes_to_the_screening_list_can_be_put_right(client):
    resumed = await say(client, "三岁，咳嗽", Status.PRESENT, "点错了，没有")
    assert (resumed.question.kind, resumed.triage.urgency) == (pb.QUESTION_KIND_HISTORY, URGENCY_ROUTINE)
    assert resumed.peak_urgency == URGENCY_EMERGENCY


async def test_a_fever_that_has_gone_stays_the_complaint(client):
    interview = await say(client, "孩子三岁，发烧两天，最高39度", "没有", "现在不烧了")
    (fever,) = (finding for finding in interview.findings if finding.name == "发热")
    assert (findings(interview)["发热"], fever.resolved) == (Status.PRESENT, True)
    assert (interview.chief_complaint, interview.measurements.temperature_c) == ("发热2天", 39)


async def test_a_low_temperature_reaches_the_record_beside_a_normal_one(client):
    interview = await say(client, "宝宝20天，体温36.8，有点鼻塞", "刚量了体温35.0度")
    assert (interview.measurements.temperature_c, interview.triage.urgency) == (35, URGENCY_EMERGENCY)
    assert "35" in (await client.handoff(interview.id)).record


@pytest.mark.parametrize(
    ("opening", "correction"),
    [
        ("孩子3岁，发烧，抽搐了一次", "不是抽搐一次，是两次"),
        ("孩子3岁，吞了一颗纽扣电池", "说错了，不是吞了一颗电池，是两颗"),
        ("孩子3岁，嘴唇发紫", "不是嘴唇发紫，是整个脸都发紫"),
    ],
)
async def test_correcting_an_amount_or_an_extent_lowers_no_alarm(client, opening, correction):
    assert (await say(client, opening, correction)).triage.urgency == URGENCY_EMERGENCY


@pytest.mark.parametrize(
    ("opening", "correction", "stands", "gone"),
    [
        ("孩子3岁，呕吐了三次", "不是呕吐三次，是五次", "【主诉】呕吐", "无呕吐"),
        ("孩子3岁咳嗽两天，青霉素过敏", "说错了，是头孢过敏", "头孢过敏", "青霉素"),
        ("孩子3岁咳嗽三天", "不是三天，是五天", "咳嗽5天", "三天"),
    ],
)
async def test_a_correction_leaves_only_the_new_fact(client, opening, correction, stands, gone):
    record = (await client.handoff((await say(client, opening, correction)).id)).record
    assert stands in record and gone not in record
