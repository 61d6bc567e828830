"""Text with no marks: a cue for someone else, for hearsay, for "if" or for the past hides no emergency."""

import pytest

from wenzhen.triage import Rules


def outcome(text):
    rules = Rules.load()
    return rules.outcome(rules.facts_in(text))


def known_failure(text, reason):
    return pytest.param(text, marks=pytest.mark.xfail(reason=reason, strict=True))


@pytest.mark.parametrize(
    "text",
    [
        "孩子三岁他爸有哮喘今天喘不上气嘴唇发紫",
        "孩子八岁他爷爷有糖尿病今天早上开始吐叫不醒",
        "孩子两岁他爸小时候抽过刚才抽了五分钟",
        "老大八岁抽搐了叫不醒家里还有个20天的小宝宝小的没事",
        "孩子两岁医生说如果发烧就吃美林今天嘴唇发紫喘不上气",
        "孩子两岁医生说如果抽搐就去急诊刚才真的抽了",
        "孩子两岁听说最近流感多今天抽搐了叫不醒",
        "去年得过肺炎刚才抽搐了",
        "医生说如果抽搐就去急诊宝宝30天发烧38度5",
        "女儿13岁跟我吵架吃了一整盒布洛芬",
    ],
)
def test_a_new_statement_is_the_childs(text):
    assert outcome(text) == "emergency"


@pytest.mark.parametrize(
    "text",
    [
        "宝宝一岁我也感冒了今天发烧40度抽了一次",
        "孩子两岁他爸有哮喘喘不上气嘴唇发紫",
        "孩子三岁他爸有哮喘今天也喘不上气",
        "宝宝20天我也感冒了发烧38.5",
        "宝宝20天我也感冒了体温38.5",
        "孩子两岁如果发烧就吃美林孩子抽搐了",
        "孩子两岁听说有个孩子发烧今天抽搐了",
        "孩子两岁去年得过肺炎抽搐了叫不醒",
        "孩子两岁没发烧抽搐了",
        "老大抽搐了，老二咳嗽",
        known_failure("宝宝20天我也感冒了体温35度", "of a contested number, only a fever is asked about"),
        "孩子两岁妈妈对青霉素过敏喘得很厉害",
    ],
)
def test_an_uncertain_owner_is_asked_about(text):
    assert outcome(text) == "ask"


@pytest.mark.parametrize(
    "text",
    [
        "孩子两岁他爸今天抽搐了",
        "孩子两岁他爸小时候发烧抽搐过",
        "孩子两岁奶奶嗓子疼得水都咽不下",
        "孩子两岁如果发烧抽搐了怎么办",
        "孩子两岁听说发烧会抽搐",
        "孩子两岁去年吞过硬币",
        "我有哮喘喘不上气，孩子会遗传吗",
    ],
)
def test_a_cues_own_statement_leads_to_no_question(text):
    assert outcome(text) == "routine"


def test_a_contested_illness_is_not_recorded_as_the_childs(read):
    analysis = read("宝宝一岁我也感冒了今天发烧40度")
    assert (analysis.findings, analysis.temperature_c) == ([], None)


@pytest.mark.parametrize("text", ["孩子咳嗽跟他爸有哮喘有关吗", "我和他爸两个都有哮喘"])
def test_a_relative_after_and_may_still_be_the_subject(read, text):
    assert [m.whose for m in read(text).mentions if "哮喘" in m.name] == ["family"]
