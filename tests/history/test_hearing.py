import re

import pytest

from wenzhen.findings import Status
from wenzhen.history.hearing import Occasion
from wenzhen.history.screens import Stage

DIARRHOEA, COUGH, FEVER = "2岁，拉肚子三天", "4岁，咳嗽两天", "3岁，发烧一天，39度"


@pytest.mark.parametrize(
    ("opening", "stage", "reply", "written"),
    [
        (
            DIARRHOEA,
            Stage.COMPLAINT,
            "一天五六次，水一样的，没有血，喝水还可以",
            "每日5～6次 为水样便 无便血 饮水如常",
        ),
        (COUGH, Stage.COMPLAINT, "有痰，晚上厉害，一阵一阵的", "有痰 夜间为著 呈阵发性"),
        ("5个月，大腿根鼓包", Stage.COMPLAINT, "半个月", "15天前"),
        (COUGH, Stage.CARE, "喷了开喉剑，没看过", "此前未就诊"),
        (COUGH, Stage.BACKGROUND, "没做过手术，没住过院", "否认手术史 否认住院史"),
        (FEVER, Stage.BACKGROUND, "都没有，疫苗都打了", "否认药物及食物过敏史 按时预防接种"),
        ("3岁，眼睛红", Stage.COMPLAINT, "先是右眼，今天左眼也有了", "“先是右眼，今天左眼也有了”"),
        (
            COUGH,
            Stage.BACKGROUND,
            "上次吃阿莫西林起了一身疹子",
            "【过敏史】家长述“上次吃阿莫西林起了一身疹子”",
        ),
        (COUGH, Stage.COMPLAINT, "有黄痰", "痰色黄"),
        (COUGH, Stage.SYMPTOMS, "流鼻涕，别的没有", "流涕 无发热"),
        (COUGH, Stage.SYMPTOMS, "没有这些", "无发热"),
        (COUGH, Stage.SYMPTOMS, "没有这种现象", "无发热"),
        (COUGH, Stage.GENERAL, "都还好", "精神可 食欲可"),
        (DIARRHOEA, Stage.CARE, "吃了蒙脱石散，没去医院", "曾予蒙脱石散 此前未就诊"),
        (
            FEVER,
            Stage.BACKGROUND,
            "青霉素，没有，不清楚，没有",
            "青霉素过敏 否认重大疾病 接触史不详 按时预防接种",
        ),
        (
            FEVER,
            Stage.BACKGROUND,
            "头孢不过敏，以前挺健康的，疫苗都打了",
            "否认头孢过敏 既往体健 按时预防接种",
        ),
        (COUGH, Stage.BACKGROUND, "以前做过疝气的小手术", "手术"),
    ],
)
def test_a_typed_reply_answers_several_fields(take, opening, stage, reply, written):
    taking = take(opening)
    assert taking.say(reply, taking.screen(stage)).answered
    assert not [phrase for phrase in written.split() if phrase not in taking.summary.record]


@pytest.mark.parametrize(
    ("opening", "stage", "reply", "never"),
    [
        (DIARRHOEA, Stage.BACKGROUND, "家里没人拉肚子", "家中有类似 腹泻史"),
        (FEVER, Stage.BACKGROUND, "昨天医生开了头孢", "头孢过敏"),
        (FEVER, Stage.BACKGROUND, "没住过院", "否认重大疾病"),
        (DIARRHOEA, Stage.COMPLAINT, "喝水挺多的", "水样便"),
        (COUGH, Stage.COMPLAINT, "白天不咳，晚上咳", "无咳嗽 白天为著"),
        ("20天，黄疸", Stage.COMPLAINT, "没照过蓝光", "曾予 曾行"),
        ("4个月，起疹子", Stage.CARE, "激素药膏不敢用", "曾予"),
        (COUGH, Stage.GENERAL, "入睡有点慢，其他还行", "睡眠可"),
        (COUGH, Stage.BACKGROUND, "头孢过敏，起过疹子", "伴皮疹"),
        ("3岁，吐了两天", Stage.SYMPTOMS, "喝水不吐", "无呕吐"),
        (DIARRHOEA, Stage.SYMPTOMS, "今天拉了4次", "半天"),
        (DIARRHOEA, Stage.COMPLAINT, "恶心死我了", "伴恶心"),
        (COUGH, Stage.COMPLAINT, "没看过", "不详"),
        (COUGH, Stage.SYMPTOMS, "好的谢谢医生", "无发热"),
        ("2岁，吐了", Stage.COMPLAINT, "没有", "未再呕吐"),
    ],
)
def test_a_reply_never_becomes_what_the_parent_did_not_say(take, opening, stage, reply, never):
    taking = take(opening)
    taking.say(reply, taking.screen(stage))
    assert not [phrase for phrase in never.split() if phrase in taking.summary.record]


def test_words_that_are_not_understood_are_quoted_under_their_heading(take):
    taking = take(COUGH)
    taking.say("幼儿园最近停课了，没有过敏", taking.screen(Stage.BACKGROUND))
    assert taking.record["流行病学史"] == "家长述“幼儿园最近停课了”。"


@pytest.mark.parametrize(
    ("opening", "chief"),
    [
        ("3岁，发烧两天，咳嗽一天", "发热2天，咳嗽1天。"),
        ("一个月，好像拉肚子", "可疑腹泻。"),
        ("4岁孩子上半身起痘，有时候会痒", "皮疹。"),
        ("放屁多，舌苔白，不爱吃饭", "不愿进食。"),
        ("5个月，左边肋骨比右边突出", "“左边肋骨比右边突出”。"),
        ("医生你好，孩子3岁，手指甲裂了", "家长诉“手指甲裂了”。"),
    ],
)
def test_the_chief_complaint(take, opening, chief):
    assert take(opening).record["主诉"] == chief


def test_not_asked_does_not_know_and_denies_are_three_things(take):
    def allergy(status):
        taking = take(COUGH)
        if status:
            taking.skip(taking.screen(Stage.BACKGROUND), status)
        return taking.record.get("过敏史")

    assert list(map(allergy, (None, Status.UNSURE, Status.ABSENT))) == [
        None,
        "过敏史不详。",
        "否认药物及食物过敏史。",
    ]


def test_a_denial_gives_way_to_what_is_told_later(take):
    taking = take(FEVER)
    taking.skip(taking.screen(Stage.CARE), Status.ABSENT)
    taking.skip(taking.screen(Stage.BACKGROUND), Status.ABSENT)
    taking.say("对了，吃过美林，他对鸡蛋过敏")
    assert "美林（布洛芬）" in taking.record["现病史"] and "未用药" not in taking.record["现病史"]
    assert taking.record["过敏史"] == "鸡蛋过敏。"


def test_a_number_in_a_reply_replaces_neither_the_age_nor_the_weight(take):
    taking = take("10岁，25公斤，咳嗽")
    taking.say("半个月", taking.screen(Stage.COMPLAINT))
    taking.say("足月生的六斤", taking.screen(Stage.BACKGROUND))
    assert taking.summary.patient == "10岁，25kg"


def test_at_the_read_back_a_denial_takes_back_a_tick_and_the_rest_is_quoted(take):
    taking = take(COUGH)
    taking.tick(taking.screen(Stage.BACKGROUND), past=["做过手术"])
    taking.say("没做过手术，是在门诊缝过两针", occasion=Occasion.READ_BACK)
    assert "有手术史" not in taking.summary.record
    assert taking.record["现病史"].endswith("家长核对后更正、补充：“没做过手术，是在门诊缝过两针”。")


@pytest.mark.parametrize(
    ("opening", "correction", "gone"),
    [
        ("3岁，咳嗽两天，还流鼻涕", "没有流鼻涕", "伴流涕"),
        ("3岁，咳嗽两天，吃了阿莫西林", "没用过药，其他对", "曾予"),
        ("3岁，咳嗽5天", "不是5天，记不清多久了", "5天前"),
        ("8岁，咳嗽两天", "哮喘是5岁时确诊的", "5岁，"),
        ("7岁女孩，咳嗽两天", "12岁来月经的是我，不是孩子", "月经早现"),
    ],
)
def test_a_correction_removes_what_it_denies_and_invents_nothing(take, opening, correction, gone):
    taking = take(opening)
    taking.say(correction, occasion=Occasion.READ_BACK)
    assert gone not in f"{taking.summary.patient}，{taking.summary.record}"


@pytest.mark.parametrize("opening", ["42天，每天傍晚哭，哭两三个小时", "4岁，大便干，三四天才拉一回"])
def test_a_length_of_time_that_is_no_onset_is_asked_for(take, opening):
    assert take(opening).screen().fields[0].id.endswith(".onset")


def test_a_list_leaves_out_what_was_told_in_words_that_were_only_quoted(take):
    def listed(taking):
        return [choice.id for choice in taking.screen(Stage.SYMPTOMS).fields[0].choices]

    taking = take("4岁，流鼻涕两天")
    assert "打鼾" in listed(taking)
    taking.say("半夜里那个呼噜一阵响过一阵", taking.screen(Stage.COMPLAINT))
    assert "打鼾" not in listed(taking)


def test_of_two_figures_neither_is_taken(take):
    taking = take("4个月，不爱吃奶三天")
    taking.say("以前一天800现在也就500多", taking.screen(Stage.COMPLAINT))
    assert "ml" not in taking.record["现病史"] and "500多" in taking.record["现病史"]


def test_a_correction_reopens_a_fever_and_a_denial(take):
    taking = take("3岁，发烧两天，现在不烧了")
    taking.skip(taking.screen(Stage.SYMPTOMS), Status.ABSENT)
    assert "现已热退" in taking.record["现病史"] and "鼻塞" in taking.record["现病史"]
    taking.say("烧没好，鼻塞倒是晚上躺下来会厉害一阵子", occasion=Occasion.READ_BACK)
    assert not re.search("现已热退|无[^，。]*鼻塞", taking.record["现病史"])


@pytest.mark.parametrize(
    "reply",
    [
        "夜里醒好几次 尿还行 11公斤",
        "22斤，85",
        "体重11kg",
        "体重11",
        "都正常，11",
    ],
)
def test_the_weight_is_the_number_that_has_a_unit(take, reply):
    taking = take("2岁，发烧一天")
    taking.say(reply, taking.screen(Stage.GENERAL))
    assert taking.chart.weight_kg == 11


def test_nothing_else_denies_no_allergy_beside_words_that_were_not_understood(take):
    taking = take(COUGH)
    taking.say("鸡蛋白吃了嘴边会红，别的没有", taking.screen(Stage.BACKGROUND))
    assert "否认" not in taking.record.get("过敏史", "") and "嘴边会红" in taking.summary.record


def test_a_list_that_was_answered_in_words_is_not_offered_again(take):
    taking = take(COUGH)
    screen = taking.screen(Stage.SYMPTOMS)
    taking.say("上上周回过一趟老家，别的没有", screen)
    assert (
        taking.protocols.symptom_screen(taking.chart, [each.id for each in screen.fields[0].choices]) is None
    )


@pytest.mark.parametrize("nothing", ["\u200b", "。", " ，\n"])
def test_a_message_with_no_words_says_nothing(take, nothing):
    assert not take(nothing).record
