"""What must hold with the tagger and with the word list alike."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wenzhen.common.limits import MAX_TEXT_CHARACTERS
from wenzhen.errors import InvalidInput
from wenzhen.reader import Intent, Kind, When, Whose

SIGNS = {"present": "+", "absent": "-", "unsure": "?"}


def findings(analysis):
    told = (m for m in analysis.of(Kind.SYMPTOM, Kind.DIAGNOSIS) if m.is_finding)
    return " ".join(dict.fromkeys(m.name + ("." if m.when is When.OVER else SIGNS[m.status]) for m in told))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("孩子三岁，咳嗽两天，有点发烧", "咳嗽+ 发热+"),
        ("没有感冒、发烧等不适，但是心慌", "普通感冒- 发热- 心悸+"),
        ("未出现发热", "发热-"),
        ("无发热、咳嗽", "发热- 咳嗽-"),
        ("没有发烧，呕吐，腹泻等症状", "发热- 呕吐- 腹泻-"),
        ("否认发热、呕吐、寒战", "发热- 呕吐- 寒战-"),
        ("发烧咳嗽都没有", "发热- 咳嗽-"),
        ("不发烧但咳嗽", "发热- 咳嗽+"),
        ("不咳嗽，流鼻涕", "咳嗽- 鼻流涕+"),
        ("没发烧，不过痰很多", "发热- 痰+"),
        ("不发烧不咳嗽就是拉肚子", "发热- 咳嗽- 腹泻+"),
        ("没有发烧咳嗽三天了", "发热- 咳嗽+"),
        ("发烧没有咳嗽", "发热+ 咳嗽-"),
        ("咳嗽没痰", "咳嗽+ 痰-"),
        ("咳嗽有，发烧没有", "咳嗽+ 发热-"),
        ("肚子不疼鼻子有点堵", "腹痛- 鼻塞+"),
        ("不是发烧就是咳嗽", "发热+ 咳嗽+"),
        ("不是没有发烧", "发热+"),
        ("没听到孩子咳嗽", "咳嗽-"),
        ("孩子怕打针一直哭", "哭闹+"),
        ("三个月不到发烧了", "发热+"),
        ("咳不出痰", "咳嗽+ 痰+"),
        ("宝宝5个月前天发烧", "发热+"),
        ("6个月时不时咳嗽", "咳嗽+"),
        ("比以前咳得厉害", "咳嗽+"),
        ("吃了妈咪爱还是拉肚子", "腹泻+"),
        ("在奶奶家发烧了", "发热+"),
        ("打完预防针发烧了", "发热+"),
        ("没有发烧不吃奶", "发热- 厌食+"),
        ("没有发烧没有呕吐精神也不好", "发热- 呕吐- 精神软+"),
        ("咳嗽两天，现在好了", "咳嗽."),
        ("我不知道他有没有发烧", "发热?"),
        ("爸爸抱着的时候吐了", "呕吐+"),
        ("被哥哥传染了感冒", "普通感冒+"),
        ("我13岁，肚子疼", "腹痛+"),
        ("不咳了", "咳嗽."),
        ("没有出现抽搐", "抽搐-"),
        ("还不至于呼吸困难", "呼吸困难-"),
        ("没有咳嗽、不吃奶", "咳嗽- 厌食?"),
        ("抽搐了，我也说不好", "抽搐?"),
        ("网上说会抽搐，我家的只是咳嗽", "咳嗽+"),
        ("抽搐是什么样的", ""),
        ("同事家孩子昨天晚上抽搐了", ""),
        ("担心死了孩子抽搐", "抽搐+"),
        ("能不能先吃药孩子抽搐了", "抽搐+"),
        ("去年抽搐过，今晚又犯了", "抽搐+"),
        ("哥哥上周感冒，弟弟今天抽搐了", "抽搐+"),
        ("咳嗽没好又发烧了", "咳嗽+ 发热+"),
        ("咳个不停", "咳嗽+"),
        ("高烧不退", "持续发热+"),
        ("烧退不下来", "发热+"),
        ("吃不下睡不着", "食欲不振+ 睡眠障碍+"),
        ("不吃奶，叫不醒", "厌食+ 昏迷+"),
        ("没精神、呕吐", "精神软+ 呕吐+"),
        ("不停打喷嚏揉眼睛", "打喷嚏+ 揉眼睛+"),
        ("好像有点发烧", "发热?"),
        ("可能有点发烧吧", "发热?"),
        ("不知道有没有发烧", "发热?"),
        ("不知道为什么老是吐", "呕吐+"),
        ("好像没有发烧", "发热-"),
        ("吃了感冒灵和退烧药", ""),
        ("喝了止咳糖浆还是咳", "咳嗽+"),
        ("吃了红烧肉", ""),
        ("奶奶说孩子发烧了", "发热+"),
        ("我发现他发烧了", "发热+"),
        ("一个月前开始咳嗽", "咳嗽+"),
        ("孩子发烧了能洗澡吗", "发热+"),
        ("小儿咳嗽怎么办", "咳嗽+"),
        ("拉了三天肚子，发了两天烧", "腹泻+ 发热+"),
    ],
)
def test_status(read, text, expected):
    assert findings(read(text)) == expected


@pytest.mark.parametrize(
    ("text", "name", "flag", "value"),
    [
        ("哥哥上周得了手足口，宝宝今天也咳嗽", "手足口病", "whose", Whose.FAMILY),
        ("我自己感冒了，孩子咳嗽", "普通感冒", "whose", Whose.FAMILY),
        ("班里好几个小朋友拉肚子。他有点咳嗽", "腹泻", "whose", Whose.OTHER),
        ("去年得过肺炎，这次咳嗽两天", "肺炎", "when", When.EARLIER),
        ("去年冬天，他得了肺炎。现在咳嗽", "肺炎", "when", When.EARLIER),
        ("有哮喘病史，咳嗽两天", "哮喘", "when", When.EARLIER),
        ("孩子咳嗽，会不会是肺炎", "肺炎", "asked", True),
        ("孩子咳嗽，如果发烧怎么办", "发热", "supposed", True),
        ("有点咳嗽。请问拉肚子能吃鸡蛋吗", "腹泻", "asked", True),
    ],
)
def test_what_is_not_the_childs_present_illness_is_a_mention_but_no_finding(read, text, name, flag, value):
    analysis = read(text)
    assert [getattr(m, flag) for m in analysis.mentions if m.name == name] == [value]
    assert findings(analysis) == "咳嗽+"


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("孩子咳嗽两天了，还流鼻涕", Intent.DESCRIBING),
        ("宝宝发烧了怎么办", Intent.DESCRIBING),
        ("没有", Intent.ANSWERING),
        ("刚才说错了，他不咳嗽", Intent.CORRECTING),
        ("这个严重不严重", Intent.ASKING),
        ("能吃鸡蛋吗", Intent.ASKING),
        ("谢谢医生", Intent.THANKING),
        ("就这样吧，再见", Intent.CLOSING),
    ],
)
def test_intent(read, text, intent):
    assert read(text).intent is intent


def test_script_width_case_and_emoji_change_nothing(read):
    plain = read("宝宝发烧38.5°c,做了ct,没有呕吐")
    typed = "😭寶寶發😷燒３８．５℃，做了ＣＴ，沒有嘔吐👍🏽"
    analysis = read(typed)
    assert (findings(analysis), analysis.intent, analysis.temperature_c) == (
        findings(plain),
        plain.intent,
        plain.temperature_c,
    )
    assert typed[analysis.mentions[0].start :].startswith("發😷燒")
    assert typed[analysis.mentions[-1].start : analysis.mentions[-1].end] == "嘔吐"


@settings(max_examples=60)
@given(st.text("℃Ⅱ３😭 A§¿"), st.sampled_from(["發燒", "咳嗽", "腹瀉", "皮疹"]))
def test_a_span_points_into_the_text_as_sent(read, noise, wording):
    text = f"{noise}，孩子{wording}，{noise}"
    mentions = read(text).mentions
    assert wording in [text[m.start : m.end] for m in mentions]


@given(st.text(st.characters() | st.sampled_from("不没有发烧咳嗽痰、，吗我爸"), min_size=1).filter(str.strip))
def test_mentions_of_any_text_are_in_order_and_inside_it(read, text):
    mentions = read(text).mentions
    assert all(0 <= m.start < m.end <= len(text) for m in mentions)
    assert [m.start for m in mentions] == sorted(m.start for m in mentions)


@pytest.mark.parametrize("repeats", [2, 7, 17, 18, 29, 266])
def test_a_long_message_is_read_to_its_end(read, repeats):
    sentence = "孩子今天有点咳嗽，但没有呕吐。"
    analysis = read(sentence * repeats)
    assert [(m.name, m.status, m.start % len(sentence)) for m in analysis.mentions] == [
        ("咳嗽", "present", 6),
        ("呕吐", "absent", 12),
    ] * repeats


@pytest.mark.parametrize("unit", ["咳", "没有", "咳、", "1", "三十", "一天", "肚子有点", "㍿", "😭", "宝宝,"])
def test_the_longest_repetitive_text_is_read(read, unit):
    analysis = read(unit * ((MAX_TEXT_CHARACTERS - 3) // len(unit)) + "。腹泻")
    assert analysis.mentions[-1].name == "腹泻"


@pytest.mark.parametrize(("text", "cause"), [(" \n", "empty"), ("咳" * (MAX_TEXT_CHARACTERS + 1), "limit")])
def test_blank_or_overlong_text_is_refused(read, text, cause):
    with pytest.raises(InvalidInput, match=cause):
        read(text)


def test_emoji_alone_mention_nothing(read):
    assert read("😭").mentions == ()


@pytest.mark.parametrize(
    ("text", "findings"),
    [
        ("今天抽搐以前没有", [("抽搐", "present")]),
        ("没拉肚子之前就吐", [("腹泻", "present"), ("呕吐", "present")]),
        ("没发烧前天吐的", [("发热", "absent"), ("呕吐", "present")]),
        ("刚开始没有咳嗽", []),
        ("之前没有腹泻", []),
        ("那时没现在咳得重", [("咳嗽", "present")]),
        ("我也不知道算不算便秘", [("便秘", "unsure")]),
        ("他本人经常便秘", [("便秘", "present")]),
    ],
)
def test_a_denial_of_another_time_and_a_parents_doubt(read, text, findings):
    assert [(m.name, m.status) for m in read(text).findings] == findings
