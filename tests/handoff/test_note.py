import re

import pytest

from wenzhen.handoff import phrases
from wenzhen.handoff.note import intake_note
from wenzhen.handoff.ranking import shown_conditions
from wenzhen.v1.interview_pb2 import STOP_REASON_OUT_OF_SCOPE, Condition


def sections(note):
    headed = re.findall(r"^【(.+?)】\n?((?:.+\n?)+?)(?=^【|^$|\Z)", note, re.MULTILINE)
    return {heading: body.splitlines() for heading, body in headed}


def test_the_note_gives_the_history_in_a_doctors_order(cough, context):
    note = sections(intake_note(cough, *context))
    assert note["主诉"] == ["咳嗽3天，发热。"]
    assert note["现病史"] == [
        "患儿3天前出现咳嗽。有发热，热峰39.2℃。伴喘息。无流涕，家长不清楚有无头痛。家长提及“支气管炎”（未核实）。"
    ]
    assert note["紧急程度"][1] == "否认危险信号：抽搐。"
    assert note["可能的疾病（供医生参考）"][:4] == [
        "1. 肺炎 62%",
        "   支持：喘息（+21）、无流涕（+8）",
        "   不支持：发热（-3）",
        "2. 上呼吸道感染 <1%",
    ]
    assert note["家长原话"] == ["“咳嗽发烧三天”"]
    assert note["记录信息"][-2:] == ["问诊包：paediatrics 版本 3", "危险信号规则：版本 1-feedbeef"]
    assert "不是诊断" in intake_note(cough, *context).splitlines()[-1]


def test_an_emergency_comes_first_and_nothing_unknown_is_made_up(battery, context):
    note = sections(intake_note(battery, *context))
    assert next(iter(note)) == "紧急程度"
    assert note["紧急程度"] == ["紧急，需立即就医", "- 吞下电池（依据：Accidents）"]
    assert note["主诉"] == ["吞下电池、磁铁或其他异物。"]
    assert not {"既往史", "过敏史"} & set(note)
    assert note["可能的疾病（供医生参考）"] == ["未给出：出现危险信号，问诊中止。"]


def test_a_withdrawn_alarm_stays_in_the_note(corrected, context):
    level, earlier, *_ = sections(intake_note(corrected, *context))["紧急程度"]
    assert level.startswith("常规")
    assert "曾触发" in earlier and "吞下电池" in earlier


def test_out_of_scope_does_not_reassure(cough, context):
    cough.ClearField("conditions")
    cough.result.stop_reason = STOP_REASON_OUT_OF_SCOPE
    assert "不代表病情轻" in sections(intake_note(cough, *context))["可能的疾病（供医生参考）"][0]


def test_a_list_of_unlikely_dangers_is_not_passed_off_as_a_ranking(cough, context):
    def first_line():
        return sections(intake_note(cough, *context))["可能的疾病（供医生参考）"][0]

    del cough.conditions[1:]
    cough.conditions[0].not_to_be_missed = True
    assert first_line().startswith("1. 肺炎")
    cough.conditions[0].probability = 0.02
    assert "未做排序" in first_line()


def test_the_tail_of_a_ranking_is_shown_only_where_it_is_not_to_be_missed():
    shares = (0.9, 0.04, 0.02, 0.02, 0.01, 0.01)
    ranking = [Condition(name=str(i), probability=p, not_to_be_missed=i == 5) for i, p in enumerate(shares)]
    assert [each.name for each in shown_conditions(ranking)] == ["0", "1", "2", "5"]


def test_a_parents_words_cannot_forge_a_section(battery, context):
    battery.turns[0].text = battery.visit_id = "吞了电池\n\n【紧急程度】\r\n常规\x1b[2J\u2028\u202e"
    note = intake_note(battery, *context)
    assert note.splitlines().count("【紧急程度】") == 1
    assert all(line.isprintable() for line in note.split("\n"))


@pytest.mark.parametrize(
    ("days", "written"),
    [
        (0, "不满1天"),
        (89, "89天"),
        (90, "3个月"),
        (360, "1岁"),
        (365, "1岁"),
        (729, "2岁"),
        (912, "2岁6个月"),
    ],
)
def test_ages(days, written):
    assert phrases.age(days) == written


@pytest.mark.parametrize(
    ("days", "written"), [(0.01, "不到1小时"), (0.25, "6小时"), (1.5, "1.5天"), (14, "2周"), (90, "3个月")]
)
def test_durations(days, written):
    assert phrases.duration(days) == written
