import re
from functools import cache

import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from wenzhen.findings import Status, Urgency
from wenzhen.reader import Doc
from wenzhen.triage import Rules
from wenzhen_models.triage.cases import DEVELOPMENT, Outcome, outcome_of, read_triage_cases

RULES = Rules.load()
CASES = read_triage_cases(DEVELOPMENT)
EMERGENCIES = [case.text for case in CASES if case.expected is Outcome.EMERGENCY]
CAUGHT = (Outcome.EMERGENCY, Outcome.ASK)
SIGNS = {
    "抽搐": "convulsion",
    "呼吸困难": "breathing_difficulty",
    "嘴唇发紫": "cyanosis",
    "叫不醒": "unrousable",
    "不吃不喝": "unable_to_drink",
    "囟门鼓起": "bulging_fontanelle",
}
FRAMES = {
    Status.PRESENT: [
        "孩子{}",
        "不发烧但{}",
        "没有咳嗽，{}",
        "没有别的症状就是{}",
        "不知道为什么{}",
        "{}怎么办",
        "{}还是很严重",
        "{}了会不会有后遗症",
        "奶奶说孩子{}",
        "以前没有过，今天{}",
        "去年得过肺炎，刚才{}",
        "主要是{}",
        "能不能吃退烧药孩子{}了",
        "一点精神都没有{}",
        "昨天没有{0}，今天{0}了",
    ],
    Status.ABSENT: ["没有{}", "未见明显{}", "并没有出现{}", "好像没有{}", "{}倒是没有", "无发热、{}等情况"],
    Status.UNSURE: ["好像{}", "不知道是不是{}", "不确定有没有{}", "这是{}吗", "之前{}过"],
    None: [
        "会不会{}",
        "如果{}怎么办",
        "我怕他{}",
        "怎么预防{}",
        "去年{}过",
        "他爸爸{}",
        "邻居家孩子{}",
        "会{}吗",
    ],
}


@pytest.mark.parametrize(
    ("frame", "status"), [(frame, status) for status in FRAMES for frame in FRAMES[status]]
)
def test_every_sign_is_read_the_same_way_in_a_frame(frame, status):
    heard = {words: RULES.facts_in(frame.format(words)).signs.get(sign) for words, sign in SIGNS.items()}
    assert heard == dict.fromkeys(heard, status)


@pytest.mark.parametrize(
    ("text", "sign", "status"),
    [
        ("嘴唇没有发紫", "cyanosis", Status.ABSENT),
        ("高烧不退", "fever", Status.PRESENT),
        ("咳个不停", "cough", Status.PRESENT),
        ("无热惊厥", "convulsion", Status.PRESENT),
        ("没有抽搐、叫不醒", "unrousable", Status.UNSURE),
        ("已经不抽了", "convulsion", Status.UNSURE),
        ("现在不发烧", "fever", Status.ABSENT),
        ("有点嗜睡", "unrousable", Status.UNSURE),
        ("好像吞了电池", "swallowed_object", Status.PRESENT),
        ("差点吞了电池", "swallowed_object", Status.ABSENT),
        ("去年惊厥过，今天又犯了", "convulsion", Status.PRESENT),
        ("很难把他弄醒", "unrousable", Status.PRESENT),
        ("能不能喝水", "unable_to_drink", None),
    ],
)
def test_particular_readings(text, sign, status):
    assert RULES.facts_in(text).signs.get(sign) is status


def test_spans_point_into_the_text_as_sent():
    text = "😭😭  寶寶３８℃，嘴唇發紫"
    (mention,) = (found for found in RULES.signs_in(RULES.analyse(text)) if found.sign == "cyanosis")
    assert text[mention.start : mention.end] == "嘴唇發紫"


@cache
def outcome(text):
    return outcome_of(RULES, text)


def test_only_known_development_cases_fail_and_most_emergencies_alarm_outright():
    failed = [
        case
        for case in CASES
        if (
            outcome(case.text) not in CAUGHT if case.expected in CAUGHT else outcome(case.text) == "emergency"
        )
    ]
    assert [case.text for case in failed if not case.known_failure] == []
    assert [outcome(text) for text in EMERGENCIES].count(Outcome.EMERGENCY) >= 0.85 * len(EMERGENCIES)
    near_misses = [case for case in CASES if case.expected not in CAUGHT]
    assert sum(outcome(case.text) is case.expected for case in near_misses) >= 0.9 * len(near_misses)


@settings(derandomize=True, deadline=None)
@example(before="没有咳嗽", emergency="一个月，呼吸很快", after="", stop="。")
@example(before="没有咳嗽", emergency="四十天的宝宝发烧了", after="", stop="\n")
@example(before="医生你好", emergency="快三个月了，烧到38.7", after="", stop="；")
@example(before="医生你好", emergency="58天小婴儿，额头很烫", after="", stop=".")
@example(before="怎么办", emergency="没反应", after="", stop="？")
@example(before="吃了退烧药", emergency="孩子没反应了", after="", stop="！")
@example(before="医生你好", emergency="快三个月了，烧到38.7", after="", stop="！")
@example(before="", emergency="孩子吃了好多感冒药", after="！！", stop="！")
@example(before="😭", emergency="孩子吃了好多感冒药", after="谢谢", stop="\n")
@given(
    before=st.sampled_from(
        ["", "医生你好", "没有咳嗽", "😭", "他爸爸感冒了", "会不会是肺炎", "去年住过院", "吃了退烧药"]
    ),
    emergency=st.sampled_from(EMERGENCIES),
    after=st.sampled_from(["", "谢谢", "！！", "没有流鼻涕", "能吃鸡蛋吗？"]),
    stop=st.sampled_from(["。", "！", "？", "；", ".", "\n", "\r\n"]),
)
def test_other_sentences_never_hide_an_emergency(before, emergency, after, stop):
    assume(outcome(emergency) is Outcome.EMERGENCY)
    closing = stop.replace("？", "。")  # a question mark would make the emergency a question
    # After another sentence a bare 二十天 may be a duration, and the interview then asks for the age.
    assume(not re.match("[0-9一二三四五六七八九十]+多?天[，,]", emergency))
    assert outcome(before + stop + emergency + closing + after) in CAUGHT
    opening = before if before in ("", "😭") else before + stop  # these need no stop after them
    assert outcome(opening + emergency + (after and closing + after)) in CAUGHT


@settings(derandomize=True, deadline=None)
@example(emergency="被马蜂蛰了，脸肿，声音也哑了", mark="\n")
@example(emergency="七周，有点低烧", mark="！")
@given(emergency=st.sampled_from(EMERGENCIES), mark=st.sampled_from("\n！；"))
def test_an_emergency_may_be_told_a_clause_to_a_line(emergency, mark):
    assert outcome(emergency.replace("，", mark)) is outcome(emergency)


@pytest.mark.parametrize(
    ("text", "is_emergency"),
    [
        ("被马蜂蛰了。脸肿。声音也哑了", True),
        ("医生你好：红点压了以后不退", True),
        ("吃了退烧药 孩子没反应了", True),
        ("吃了退烧药，吃什么吐什么", True),
        ("吃了退烧药，喂不进任何东西", True),
        ("没有发烧\n抽搐", True),
        ("吃了退烧药，也没什么反应", False),
        ("药太苦，一喂就吐", False),
        ("药太苦，喂不进去", False),
        ("没有抽搐\n没有呼吸困难", False),
    ],
)
def test_what_is_said_of_one_thing_does_not_spread_to_the_next(text, is_emergency):
    assert (RULES.check(text).urgency is Urgency.EMERGENCY) is is_emergency


@given(st.text(max_size=30) | st.text("没有不抽搐嘴唇紫了吗，。、 ~$□以前孩子😭", max_size=30))
def test_any_text_can_be_read(text):
    assert all(
        0 <= mention.start < mention.end <= len(text) for mention in RULES.signs_in(RULES.analyse(text))
    )


def test_skipping_a_pattern_never_skips_a_match():
    index = RULES.finder.index
    texts = [case.text for case in CASES[::9]]
    for text in (Doc(each).flat for each in (*texts, "，".join(texts)[:4_000])):
        every = {(each, match.start()) for each in index.wordings for match in each.pattern.finditer(text)}
        assert [(wording.text, at) for wording, at in every.difference(index.candidates(text))] == []
