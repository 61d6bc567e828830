import pytest

from wenzhen.concepts import ConceptTable
from wenzhen.findings import Status
from wenzhen.reader import Expecting, Reader

TABLE = ConceptTable.load()
YES, NO, UNSURE = Status.PRESENT, Status.ABSENT, Status.UNSURE


def read_reply(text, question, *findings):
    return Reader().read(text, Expecting(findings=findings, question=question)).reply


SHORT = {
    YES: "嗯 嗯嗯 有 有的。 是的 对对对 有一点 有點 一点点 偶尔 有时候会 "
    "好像有 没错 挺厉害的 不严重 YES 有，两天了",
    NO: "没 没有 沒有啊😊 无 不 不是 木有 好像没有 应该没有吧 都没有 "
    "暂时没发现 正常 还好 嗯，没有 没有，谢谢 不确定，应该没有",
    UNSURE: "不清楚 不知道 不太确定 说不准 没注意 记不清了 可能吧 我也不知道啊",
    None: "哦 嗯？ 有吗 有没有 什么意思 今天天气不错 有，没有 能吃鸡蛋吗 👍 好的 谢谢 嗯嗯，谢谢",
}


@pytest.mark.parametrize(("text", "status"), [(t, s) for s, texts in SHORT.items() for t in texts.split()])
def test_a_short_reply_means_the_same_whatever_was_asked(text, status):
    questions = ["", *(concept.question for concept in TABLE if concept.question)][::7]
    assert [question for question in questions if read_reply(text, question) is not status] == []


@pytest.mark.parametrize(
    ("asked", "text", "status"),
    [
        ("咳嗽", "不咳", NO),
        ("咳嗽", "咳", YES),
        ("咳嗽", "嗯，不咳", NO),
        ("咳嗽", "白天不咳，晚上咳", YES),
        ("咳嗽", "有点干咳", YES),
        ("咳嗽", "没有，但是有点拉肚子", NO),
        ("咳嗽", "没有就是有点拉肚子", NO),
        ("咳嗽", "有，还流鼻涕", YES),
        ("咳嗽", "有点拉肚子", None),
        ("咳嗽", "没有发烧", None),
        ("咳嗽", "他爸爸咳嗽", None),
        ("咳嗽", "咳嗽能吃鸡蛋吗", None),
        ("咳嗽", "精神很好", None),
        ("高热", "没发烧", NO),
        ("高热", "38度", NO),
        ("高热", "39度5", YES),
        ("发热", "38度5", YES),
        ("发热", "36.5", NO),
        ("发热", "没量", UNSURE),
        ("精神软", "精神很好", NO),
        ("精神软", "有精神", NO),
        ("精神软", "精神不太好", YES),
        ("精神软", "没精神", YES),
        ("精神软", "不太好", YES),
        ("食欲不振", "吃得挺好", NO),
        ("食欲不振", "不怎么吃", YES),
        ("厌食", "不吃", YES),
        ("厌食", "能吃", NO),
        ("腹痛", "疼", YES),
        ("腹痛", "不疼", NO),
        ("腹泻", "拉了三次", YES),
        ("腹泻", "不拉", NO),
        ("腹泻", "大便正常", NO),
        ("鼻流涕", "不流", NO),
        ("尿量减少", "不少", NO),
        ("尿量减少", "不多", YES),
        ("出汗", "不多", NO),
        ("昏迷", "叫得醒", NO),
        ("昏迷", "能叫醒", NO),
        ("昏迷", "叫不醒", YES),
    ],
)
def test_a_reply_is_read_against_the_question(asked, text, status):
    assert read_reply(text, TABLE.find(asked).question, asked) is status


def test_any_one_of_several_signs_is_a_yes():
    question = "孩子有没有抽搐、呼吸困难或者叫不醒？"
    assert read_reply("没有抽搐，但是呼吸有点困难", question) is YES
    assert read_reply("没有抽搐", question) is None
    assert read_reply("都没有", question) is NO


def test_repeating_a_sign_that_is_a_lack_is_a_yes():
    question = "孩子有没有哭的时候没有眼泪？"
    assert read_reply("没有眼泪", question) is YES
    assert read_reply("有眼泪", question) is NO
    assert read_reply("没有", question) is NO


@pytest.mark.parametrize(
    ("question", "text", "status"),
    [
        ("孩子有没有哭声很弱或很尖，怎么都哄不住？", "哭声挺响亮的，就是晚上哭一阵", None),
        ("孩子有没有哭声很弱或很尖，怎么都哄不住？", "哄不住", YES),
        ("孩子有没有头疼得受不了，同时反复呕吐？", "早上吐了一次", None),
        ("孩子有没有头疼得受不了，同时反复呕吐？", "有", YES),
        ("孩子是不是奶和水都完全喂不进去？", "吃得不太好", None),
    ],
)
def test_part_of_a_grave_question_is_no_yes_to_it(question, text, status):
    assert Reader().read(text, Expecting(question=question, grave=True)).reply is status
