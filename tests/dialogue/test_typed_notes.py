"""The record after replies as parents type them, with the tagger and without punctuation."""

import re

import pytest

from tests.support.interviews import deny

COUGH, FEVER, DIARRHOEA, PAIN = (
    "孩子三岁咳嗽三天",
    "孩子三岁发烧两天",
    "孩子一岁拉肚子两天",
    "孩子七岁肚子疼一个月",
)
# Words of the screen that a reply is typed on.
COURSE, PHLEGM, LIST, STATE, CARE, BACKGROUND = (
    "烧得怎么样",
    "有痰吗",
    "发烧",
    "精神变差",
    "什么药",
    "食物过敏",
)


def known_failure(*case, reason):
    return pytest.param(*case, marks=pytest.mark.xfail(reason=reason, strict=True))


async def note_after(client, opening, screen, reply):
    interview = await client.start(opening)
    while screen not in interview.question.text:
        interview = await deny(client, interview)
    await client.answer(interview, reply)
    return (await client.handoff(interview.id)).note.partition("【家长原话】")[0]


@pytest.mark.parametrize(
    ("opening", "screen", "reply", "written", "never"),
    [
        (COUGH, BACKGROUND, "鸡蛋过敏药物没发现", "【过敏史】鸡蛋过敏", "未用鸡蛋"),
        ("孩子一岁吐了两天", "吐出来", "吐了三四次，喝水还行", "3～4次", "呕吐物为"),
        ("孩子一岁吐了两天", "吐出来", "三四次，吃奶还行", "3～4次", "呕吐物为"),
        ("孩子一岁吐了两天", "吐出来", "三四次，都是水", "呕吐物为清水", "胃内容物"),
        (COUGH, CARE, "吃了过敏药", "曾予过敏药", "【过敏史】"),
        (PAIN, BACKGROUND, "她奶奶有胃病查出来幽门螺杆菌", "【家族史】家长述“她奶奶", "曾予"),
        (COUGH, CARE, "西替利嗪买了还没吃", "未用西替利嗪", "曾予 未用药"),
        (COUGH, CARE, "买了西替利嗪，还没吃", "“买了西替利嗪，还没吃”", "曾予 未用药"),
        (FEVER, CARE, "吃了布洛芬家里还有奥司他韦", "曾予布洛芬，", "、奥司他韦"),
        (COUGH, CARE, "医生开了头孢还没开始吃血常规白细胞有点高", "白细胞：有点高", "曾予 未查"),
        (COUGH, CARE, "吃了阿奇没什么用，做了雾化好一点", "（阿奇霉素），家长述“没什么用”", "、雾化"),
        (FEVER, COURSE, "吃了退烧药能退到37度5，过四五个小时又烧", "37.5℃ 又烧", "热峰 现已热退"),
        (FEVER, COURSE, "吃了美林退了，过四五个小时又烧", "又烧", "现已热退"),
        (FEVER, COURSE, "退了就玩", "“退了就玩”", "现已热退"),
        (FEVER, STATE, "烧的时候蔫，退了就玩", "精神欠佳", "现已热退"),
        (COUGH, PHLEGM, "有痰咳不出来晚上咳得厉害没有喘", "有痰 夜间为著 无喘息", "无夜间咳甚"),
        (PAIN, STATE, "哦对了她是八岁刚过完生日", "患儿：8岁", "7岁"),
        (PAIN, BACKGROUND, "他是三岁上的幼儿园", "患儿：7岁", "3岁"),
        (PAIN, CARE, "饭吃得少人看着都瘦了一圈", "瘦了一圈", "食欲可"),
        (PAIN, CARE, "做过B超说有淋巴结肿大没吃药本来想给她吃健胃消食片", "：有淋巴结肿大（ 未用药", "曾予"),
        (PAIN, STATE, "脸色也不太好", "面色欠佳", "萎黄"),
        (COUGH, LIST, "从来没听他说过肚子疼", "“从来没听他说过肚子疼”", "腹痛"),
        (COUGH, LIST, "流鼻涕打喷嚏这些好像都不明显", "都不明显”", "伴流涕"),
        (COUGH, LIST, "白天在幼儿园没有咳嗽", "“白天在幼儿园没有咳嗽”", "无咳嗽"),
        (COUGH, LIST, "他姐姐流鼻涕打喷嚏他没有", "姐姐近期有流涕", "姐姐无"),
        (COUGH, LIST, "不发烧鼻子有点堵老揉鼻子", "伴鼻塞、揉鼻 无发热", "家长述"),
        (DIARRHOEA, LIST, "昨天吐了两次今天没吐肚子有点胀屁股红了", "腹胀 尿布区发红", "发红半天"),
        (COUGH, STATE, "吃饭睡觉都正常精神也好", "精神可，食欲可，睡眠可", "家长述"),
        (
            FEVER,
            CARE,
            "美林吃了能退查了血常规说是病毒感染支原体阴性",
            "“能退” 支原体：阴性",
            "称无 感染支原体",
        ),
        (DIARRHOEA, CARE, "吃了蒙脱石散大便化验轮状病毒阳性", "轮状病毒：阳性", "用药：“"),
        (COUGH, BACKGROUND, "以前没发现过敏他妈妈有哮喘", "【过敏史】否认 母亲有哮喘", "【既往史】"),
        (PAIN, BACKGROUND, "没有过敏三岁做过疝气手术", "【既往史】有疝气史，有手术史 患儿：7岁", "家长述"),
        (PAIN, BACKGROUND, "他爸爸对头孢过敏两岁得过肺炎", "父亲有头孢过敏 肺炎", "过敏、肺炎"),
        (FEVER, BACKGROUND, "一岁的时候有过高热惊厥", "有热性惊厥史", "有抽搐史"),
        (DIARRHOEA, BACKGROUND, "他哥哥也拉肚子疫苗都按时打的", "哥哥近期有腹泻 按时预防接种", "家长述"),
        known_failure(
            FEVER,
            BACKGROUND,
            "有过一次高热惊厥疫苗都打了",
            "有热性惊厥史",
            "有抽搐史",
            reason="the tagger takes 高热惊厥疫苗 for a drug",
        ),
        known_failure(PAIN, STATE, "大便两三天一次很干", "大便干结", "家长述", reason="it is only quoted"),
    ],
)
async def test_the_note_has_what_was_said_and_nothing_else(client, opening, screen, reply, written, never):
    note = await note_after(client, opening, screen, reply)
    assert not [phrase for phrase in written.split() if phrase not in note]
    assert not [phrase for phrase in never.split() if phrase in note]


CHICKENPOX = "孩子两岁，昨天发烧，今天身上起了好多水泡，很痒，头皮上也有"
GASTROENTERITIS = "1岁2个月，又吐又拉两天，蛋花汤样的一天七八次"


@pytest.mark.parametrize(
    ("opening", "condition", "findings"),
    [
        (CHICKENPOX, "水痘", "疱疹 皮肤瘙痒 发热"),
        ("7岁感冒好了一周，这两天说胸闷没力气，心慌，老叹气", "心肌炎", "胸闷 乏力 心悸 叹气样呼吸"),
    ],
)
async def test_the_note_gives_a_conditions_own_findings_as_support(client, opening, condition, findings):
    interview = await client.answer(await client.start(opening), "结束")
    note = (await client.handoff(interview.id)).note
    _, support, following, *_ = note.partition(f"1. {condition}")[2].splitlines()
    assert set(re.sub(r"（\+\d+）", "", support).removeprefix("   支持：").split("、")) == set(
        findings.split()
    )
    assert "不支持" not in following


@pytest.mark.parametrize(
    ("opening", "complaint"),
    [
        (CHICKENPOX, "发热1天，“今天身上起了好多水泡”"),
        (GASTROENTERITIS, "呕吐、腹泻2天"),
        ("2岁，发烧一天，身上没有起什么水泡", "发热1天"),
        ("1岁，又吐又拉两天", "呕吐、腹泻2天"),
        ("1岁，连拉带吐两天", "腹泻、呕吐2天"),
        ("1岁，吐了两天，又吐又拉着我哭", "呕吐2天"),
    ],
)
async def test_the_chief_complaint_keeps_a_second_complaint(client, opening, complaint):
    assert (await client.start(opening)).chief_complaint == complaint


@pytest.mark.xfail(strict=True, reason="a second complaint that is only quoted gets no history of its own")
async def test_blisters_after_a_fever_get_the_history_of_a_rash(client):
    interview, fields = await client.start(CHICKENPOX), []
    while interview.HasField("question"):
        fields += (field.id for field in interview.question.fields)
        interview = await deny(client, interview)
    assert any(field.startswith("rash.") for field in fields)
