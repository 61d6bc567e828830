"""Kinds of message that were once misread, each with its right reading."""

import pytest

from wenzhen.reader import Expecting, Intent, Kind, Quantity, Span

SIGNS = {"present": "+", "absent": "-", "unsure": "?"}


def told(analysis):
    """The child's findings: 发热+2 is two days of fever, and 发热. is one that has gone."""
    return " ".join(
        f"{m.name}{'.' if m.when == 'over' else SIGNS[m.status]}{f'{m.days:g}' if m.days else ''}"
        for m in analysis.findings
        if m.name != "退热"
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        # When
        ("三岁，睡觉以前抽搐了一次", "抽搐+"),
        ("孩子三岁，去年烧到41度，现在只是流鼻涕", "鼻流涕+"),
        ("2岁发烧流鼻涕，1岁的时候高热惊厥过一次", "发热+ 鼻流涕+"),
        ("现在不烧了", "发热."),
        ("前天发烧，昨天退了", "发热.2"),
        ("烧退了，今天又烧了", "发热+0.5"),
        ("两年前发高烧，引起抽搐，现在流鼻涕", "鼻流涕+"),
        ("以前挺健康的，这两天咳嗽，家里没人拉肚子", "咳嗽+2"),
        ("好三四天又咳", "咳嗽+"),
        # Two children
        ("我家妹妹十个月，烧了三天", "发热+3"),
        ("大宝发烧，二宝没有发烧", "发热+"),
        ("老大咳嗽，老二拉肚子", "腹泻+"),
        # Ordinary words
        ("家里烧煤炉子", ""),
        ("很少哭", "哭闹?"),
        ("奶吃得很少吐了", "食欲不振+ 呕吐+"),
        # Emphasis and denial
        ("急死我了孩子三岁三天没拉屎了吃喝正常", "便秘+3"),
        ("咳嗽吃喝都正常", "咳嗽+"),
        ("没有眼屎嘴唇干裂", "眼分泌物- 口唇皲裂+"),
        ("三岁，从来没抽搐得这么厉害", "抽搐+"),
        ("三岁，这几天没有一晚不发烧", "发热+"),
        ("患儿3岁，3天前无明显诱因出现发热", "发热+3"),
        ("三岁，发热：无，咳嗽：有", "发热- 咳嗽+"),
        ("三岁，咳嗽，呼吸困难（-），呕吐（-）", "咳嗽+ 呼吸困难- 呕吐-"),
        ("三岁，发烧，甲流阴性", "发热+ 流感-"),
        ("孩子三岁，咳嗽两天，木有抽搐", "咳嗽+2 抽搐-"),
        ("三歲，冇發燒，有咳", "发热- 咳嗽+"),
        ("三歲，叫唔醒", "昏迷+"),
        # Whose
        ("宝宝五十天，鼻塞，哥哥发烧39度", "鼻塞+"),
        ("三岁，咳嗽，舅舅有哮喘", "咳嗽+"),
        ("妈妈感冒了，咳嗽发烧，宝宝现在流鼻涕", "鼻流涕+"),
        # Each has its own course
        ("2岁发烧38.8半天", "发热+0.5"),
        ("发烧两天，吃了三天头孢，打疫苗一周了", "发热+2"),
        ("三岁，咳嗽十天，今天开始发烧", "咳嗽+10 发热+0.5"),
        ("三岁，上个礼拜开始发烧到现在", "发热+7"),
        ("7岁肚子疼有两三个月了", "腹痛+90"),
        ("7岁经常说肚子疼有两三个月了", "反复腹痛+90"),
        ("已经五天没烧了", "发热."),
        ("刚开始烧过一天，现在不烧", "发热.1"),
        ("便秘，三四天才拉一回", "便秘+"),
        ("不是说了没发烧吗", "发热-"),
        ("4岁昨天发烧", "发热+1"),
        ("宝宝三个月差五天，发烧38度5", "发热+"),
        ("3岁咳嗽，对青霉素过敏", "咳嗽+"),
        # Corrections
        ("不是拉肚子，是便秘", "腹泻- 便秘+"),
        ("说错了，没有发烧", "发热-"),
        ("不是呕吐三次，是五次", "呕吐+"),
        ("咳嗽三天，不对，五天", "咳嗽+5"),
        ("有点发烧，哦不对，没有发烧", "发热-"),
    ],
)
def test_findings(read, text, expected):
    assert told(read(text)) == expected


@pytest.mark.parametrize(
    ("text", "age", "degrees"),
    [
        ("宝宝两岁，哦不对，两个月，发烧38度5", 60, 38.5),
        ("姑姑25岁帮忙带的，宝宝两个月，体温38.5", 60, 38.5),
        ("宝宝五十天，鼻塞，哥哥发烧39度", 50, None),
        ("宝宝五十天，鼻塞，哥哥也发烧，39度", 50, None),
        ("孩子三岁，去年烧到41度，现在只是流鼻涕", 1095, None),
        ("三岁，发烧38.2，CRP 41.5", 1095, 38.2),
        ("宝宝一个月，鼻塞，今天我们这里39度太热了", 30, None),
        ("宝宝一个月，在外面烧到39度", 30, 39),
        ("2岁发烧38.8半天", 730, 38.8),
        ("刚量了体温35.0度", None, 35),
        ("宝宝三个月不到，发烧38度5", 89, 38.5),
        ("宝宝三个月差五天，发烧38度5", 85, 38.5),
        ("孩子还有一个月满两岁，发烧38度5", 700, 38.5),
        ("孩子一月下旬开始咳嗽，今天发烧38度5", None, 38.5),
        ("3岁后背起疹子", 1095, None),
        ("宝宝廿五天，发烧38度5", 25, 38.5),
        ("宝宝五十天，体温37，8", 50, 37.8),
        ("宝宝五十天，体温101华氏度", 50, 38.3),
        ("宝 宝 两 个 月 发 烧", 60, None),
    ],
)
def test_a_number_goes_to_the_right_person_time_and_thing(read, text, age, degrees):
    analysis = read(text)
    assert (analysis.age_days, analysis.temperature_c) == (age, degrees)


def test_pulse_oxygen_weight_and_counts(listed):
    analysis = listed("两岁，24斤半，心率180，血氧92%，吐了三次，拉肚子，一天五六次")
    assert [(each.quantity, each.value, each.about) for each in analysis.measurements[1:]] == [
        ("weight", 12.25, ""),
        ("pulse", 180, ""),
        ("oxygen", 92, ""),
        ("times", 3, "呕吐"),
        ("times", 6, "腹泻"),
    ]


def test_bare_numbers_answer_the_open_question(listed):
    asked = Expecting((Quantity.DURATION, Quantity.TEMPERATURE, Quantity.TIMES))
    found = [(each.quantity, each.value) for each in listed("三天，39，五六次", asked).measurements]
    assert found == [("duration", 3), ("temperature", 39), ("times", 6)]


@pytest.mark.parametrize(
    ("text", "possible"),
    [("一周半", (10, 547)), ("孩子三周", (21, 1095)), ("三年级", ()), ("好几个月了", ())],
)
def test_an_age_that_could_be_read_two_ways_is_left_open(listed, text, possible):
    analysis = listed(text, Expecting((Quantity.AGE,)))
    assert (analysis.age_days, analysis.possible_age_days) == (None, possible)


def test_a_length_that_may_be_an_age_or_a_duration_is_left_open(listed):
    analysis = listed("发烧38.5，2个月")
    assert (analysis.age_days, analysis.duration_days, analysis.possible_age_days) == (None, None, (60,))


@pytest.mark.parametrize("text", ["不是，忘说了，她两个月", "我也记不清大概两个月"])
def test_an_age_that_was_asked_for_is_found_among_other_words(listed, text):
    assert listed(text, Expecting(quantities=(Quantity.AGE,))).age_days == 60


@pytest.mark.parametrize(("text", "days"), [("我儿9岁，鼻涕多", 3285), ("孩4个月", 120), ("一岁05天", 370)])
def test_an_age_in_clipped_words(listed, text, days):
    assert listed(text).age_days == days


@pytest.mark.parametrize("text", ["我还没给她吃药呢", "现在还39度呢", "说不好多久", "就是不怎么吃饭"])
def test_what_is_no_side_question(read, text):
    assert read(text).questions == ()


@pytest.mark.parametrize("text", ["孩子嗓子疼怎么办？", "孩子便秘怎么办", "咳嗽在家怎么缓解"])
def test_a_plea_in_mid_interview_is_a_side_question(listed, text):
    assert listed(text, Expecting(choices=3)).questions == (text.rstrip("？"),)


def test_minutes_belong_to_one_event(listed):
    assert [bool(m.days) for m in listed("发烧抽搐了5分钟").findings] == [False, True]


def test_a_birth_date_is_an_age(listed):
    born = listed("23年5月6日", Expecting((Quantity.AGE,))).age_days
    assert born == listed("2023-05-06出生").age_days == listed("生日是2023年5月7号").age_days + 1


@pytest.mark.parametrize(
    ("text", "readings", "wrong"),
    [
        ("不是两岁，是两个月", [("age", 60)], 730),
        ("是两个月，不是两岁", [("age", 60)], 730),
        ("说错了，是两个月", [("age", 60), ("duration", 60)], None),
        ("其实是两个月", [("age", 60), ("duration", 60)], None),
        ("不是41度，是38度", [("temperature", 38)], 41),
        ("说错了，是37.2", [("temperature", 37.2)], None),
        ("不是五天，是两天", [("duration", 2), ("age", 2)], 5),
        ("说错了，咳嗽是两天", [("duration", 2)], None),
    ],
)
def test_a_correction_of_an_earlier_number(listed, text, readings, wrong):
    analysis = listed(text)
    (correction,) = analysis.corrections
    assert ([(each.quantity, each.value) for each in correction.readings], correction.wrong) == (
        readings,
        wrong,
    )
    assert (analysis.intent, analysis.measurements) == (Intent.CORRECTING, ())


@pytest.mark.parametrize(
    "text", ["脸色不对", "不是很严重，就是有点咳", "现在不是39度了，是37度", "不是发烧就是咳嗽"]
)
def test_what_is_no_correction(listed, text):
    assert listed(text).intent is not Intent.CORRECTING


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("吃了两天美林能退", [("drug", "布洛芬", "present", "能退")]),
        (
            "头孢和蒲地蓝都吃了，没效果",
            [("drug", "头孢", "present", "没效果"), ("drug", "蒲地蓝", "present", "没效果")],
        ),
        ("可以吃头孢吗", [("drug", "头孢", "unsure", "")]),
        ("布洛芬一次吃多少", [("drug", "布洛芬", "unsure", "")]),
        ("吃了布洛芬能洗澡吗", [("drug", "布洛芬", "present", "")]),
        ("还没验血", [("test", "血常规", "absent", "")]),
        (
            "白细胞12.5，CRP 41.5",
            [("test", "白细胞", "present", "12.5"), ("test", "C反应蛋白", "present", "41.5")],
        ),
        ("拍了胸片，说是支气管炎", [("test", "胸片", "present", "支气管炎")]),
        ("甲流阴性", [("test", "甲流", "present", "阴性")]),
        ("对青霉素过敏", [("allergy", "青霉素", "present", "")]),
        ("以前吃芒果过敏过", [("allergy", "芒果", "present", "")]),
        ("鸡蛋过敏，头孢不过敏", [("allergy", "鸡蛋", "present", ""), ("allergy", "头孢", "absent", "")]),
        ("过敏原是尘螨和猫毛", [("allergy", "尘螨", "present", ""), ("allergy", "猫毛", "present", "")]),
        ("青霉素皮试阳性", [("allergy", "青霉素", "present", "")]),
        ("没有药物过敏史", [("allergy", "", "absent", "")]),
    ],
)
def test_drugs_tests_and_allergies(read, text, expected):
    found = read(text).of(Kind.DRUG, Kind.TEST, Kind.ALLERGY)
    assert [(m.kind, m.name, m.status, m.result) for m in found] == expected


def test_past_illness_family_history_and_contacts_are_told_apart(read):
    mentions = read("咳嗽，去年得过肺炎，舅舅有哮喘，班上有人出水痘").mentions
    kinds = ("is_finding", "is_past_illness", "is_family_history", "is_contact")
    assert [[kind for kind in kinds if getattr(m, kind)] for m in mentions] == [[kind] for kind in kinds]


@pytest.mark.parametrize(
    ("text", "intent", "reply", "bare", "questions"),
    [
        ("布洛芬一次吃多少", "asking", None, False, ("布洛芬一次吃多少",)),
        ("发烧怎么物理降温", "asking", None, False, ("发烧怎么物理降温",)),
        ("几天能好", "asking", None, False, ("几天能好",)),
        ("孩子3岁发烧38.5，能洗澡吗？", "asking", None, False, ("能洗澡吗",)),
        ("吃什么吐什么", "describing", None, False, ()),
        ("嗯嗯，谢谢", "thanking", None, True, ()),
        ("医生你好", "greeting", None, True, ()),
        ("你好", "greeting", None, True, ()),
        ("不对，没有", "correcting", "absent", True, ()),
        ("没有，疹子按下去会褪色", "answering", "absent", False, ()),
        ("没有，吐的是奶", "answering", "absent", False, ()),
        ("胃口不太好", "describing", None, False, ()),
    ],
)
def test_what_a_message_is_for(read, text, intent, reply, bare, questions):
    analysis = read(text)
    assert (analysis.intent, analysis.reply, analysis.bare, analysis.questions) == (
        intent,
        reply,
        bare,
        questions,
    )


@pytest.mark.parametrize(
    ("text", "picks"),
    [
        ("第二个有", {1: "present"}),
        ("1 3", {0: "present", 2: "present"}),
        ("除了最后一条都没有", {3: "present"}),
        ("第一个没有，第三个好像有", {0: "absent", 2: "unsure"}),
        ("第二天就好了", {}),
        ("7", {}),
    ],
)
def test_pointing_into_a_list(listed, text, picks):
    assert dict(listed(text, Expecting(choices=4)).picks) == picks


def test_steering_is_only_ever_a_whole_message(listed):
    texts = ("撤销", "说错了", "不用问了，谢谢", "说错了，是两天", "咳嗽停止了")
    assert [listed(text).undo for text in texts] == [True, True, False, False, False]
    assert [listed(text).stop for text in texts] == [False, False, True, False, False]


def test_another_finders_spans_get_their_context_and_displace_nothing(listed):
    def finder(doc):
        start = doc.flat.index("吞")
        yield Span(start, start + 5, "battery", Kind.SIGN, evidence="plain")
        yield Span(start := doc.flat.index("嘴唇"), start + 6, "blue", Kind.SIGN, ((start + 2, start + 4),))

    text = "两个小时以前吞了个电池，嘴唇没有发紫"
    analysis = listed(text, Expecting(), [finder])
    battery, blue = analysis.of(Kind.SIGN)
    assert (battery.status, battery.when, battery.sudden, battery.evidence) == (
        "present",
        "now",
        True,
        "plain",
    )
    assert (battery.days, blue.status) == (pytest.approx(2 / 24, abs=0.001), "absent")
    assert analysis.findings == listed(text).findings


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("2岁两个眼睛红了两天，眼屎多，黄黄的", ["眼红", "眼分泌物"]),
        ("6个月发烧，尿味很重很臭", ["发热", "尿液浑浊"]),
        ("女孩4岁老要尿尿，尿的时候喊疼", ["尿频", "尿痛"]),
        ("宝宝出生12天，脸和胸口还是黄", ["黄疸消退延迟"]),
        ("10个月左耳朵流黄水有臭味", ["耳流脓"]),
        ("肚脐有点渗水，有点臭", ["脐部渗液"]),
        ("孩子2岁发烧，胃口很好，精神也好，大便正常", ["发热"]),
    ],
)
def test_a_complaint_is_named_for_the_part_of_the_body_that_has_it(read, text, names):
    assert [m.name for m in read(text).findings if m.linked and m.status == "present"] == names


@pytest.mark.parametrize("text", ["激素没用过", "激素不敢用", "美林还没吃", "没照过蓝光"])
def test_a_treatment_that_was_not_given(read, text):
    assert [m.status for m in read(text).of(Kind.DRUG, Kind.PROCEDURE)] == ["absent"]


@pytest.mark.parametrize("text", ["发现半个月了", "哮喘，三个月复查一次", "前两天宝宝发烧", "去了一天幼儿园"])
def test_what_is_no_age(listed, text):
    assert (listed(text).age_days, listed(text).possible_age_days) == (None, ())


@pytest.mark.parametrize(
    ("text", "degrees"), [("量了都不到35度", 35), ("不到38度", None), ("如果低于35度怎么办", None)]
)
def test_a_limit_is_a_temperature_only_where_it_is_too_cold(listed, text, degrees):
    assert listed(text).temperature_c == degrees


@pytest.mark.parametrize(
    ("text", "reply"), [("挺费劲的", "present"), ("很吃力", "present"), ("不费劲", "absent")]
)
def test_another_word_for_effort_answers_the_question(listed, text, reply):
    assert listed(text, Expecting(question="孩子现在是不是呼吸很费力？", grave=True)).reply == reply


def test_a_degree_is_not_hidden_by_the_word_before_it(listed):
    assert listed("跑完就有点喘").findings[0].degree == "mild"
