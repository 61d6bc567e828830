"""Ways of typing that must not change the facts."""

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from wenzhen.common.limits import MAX_FINDINGS
from wenzhen.concepts import ConceptTable
from wenzhen.reader import Expecting, Kind, Quantity
from wenzhen.triage import Outcome, Rules

# One clause from each group, so that no two speak of the same thing.
GROUPS = [
    ["孩子三岁", "宝宝八个月", "女儿5岁半", "宝宝四十天"],
    ["发烧两天", "没有发烧", "体温38.6", "昨天开始发烧", "现在不烧了"],
    ["咳嗽一周了", "不咳嗽", "好像有点咳嗽", "咳得厉害"],
    ["吐了三次", "没有呕吐", "也没吐"],
    ["肚子有点疼", "肚子不疼", "没有皮疹和抽搐"],
    ["去年得过肺炎", "对青霉素过敏", "吃了美林", "血常规正常"],
]
RELATIVES = st.tuples(
    st.sampled_from(["哥哥", "他爸爸", "奶奶", "姐姐也", "舅舅", "同学", "我自己也"]),
    st.sampled_from(
        ["发烧39度", "咳嗽十天了", "有哮喘", "没有发烧", "去年抽搐过", "35岁", "对头孢过敏", "拉肚子"]
    ),
).map("".join)
CLAUSES = st.lists(st.sampled_from(range(len(GROUPS))), min_size=1, unique=True).flatmap(
    lambda groups: st.tuples(*(st.sampled_from(GROUPS[group]) for group in groups)).map(list)
)
MARKS = st.sampled_from(["，", "。", ",", " ", "\n", "！", "；", " ， ", "……", "～", ". ", "\u3000"])
# With no mark at all, clauses may run together in ways that have two readings, so less is promised.
MARKS_OR_NONE = st.just("") | MARKS
ASIDES = RELATIVES | st.sampled_from(
    [
        "医生说如果发烧就吃美林",
        "听说最近流感多",
        "医生交代多喝水",
        "担心是肺炎",
        "去年得过肺炎",
        "他爸小时候抽过",
    ]
)
EMERGENCIES = st.tuples(
    st.sampled_from(["", "今天", "刚才", "现在", "昨天晚上", "孩子"]),
    st.sampled_from(["抽搐了", "叫不醒", "喘不上气", "嘴唇发紫", "吞了纽扣电池", "吐了绿色的水"]),
).map("".join)
seeded = settings(max_examples=150, derandomize=True, deadline=None)


def facts(analysis):
    own = (m for m in analysis.mentions if m.whose == "child")
    numbers = {(each.quantity, each.value, each.about) for each in analysis.measurements}
    return (
        {(m.kind, m.name, m.status, m.is_finding, m.when == "over", m.days, m.times, m.result) for m in own},
        numbers,
        analysis.sex,
    )


@seeded
@given(CLAUSES, st.data())
def test_punctuation_and_spacing_do_not_change_the_facts(read, clauses, data):
    typed = "".join(clause + data.draw(MARKS) for clause in clauses)
    assert facts(read(typed)) == facts(read("，".join(clauses)))


@seeded
@given(CLAUSES, st.data())
def test_the_order_of_clauses_does_not_change_the_facts(listed, clauses, data):
    shuffled = data.draw(st.permutations(clauses))
    assert facts(listed("，".join(shuffled))) == facts(listed("，".join(clauses)))


@seeded
@given(CLAUSES, RELATIVES, st.integers(0, len(GROUPS)))
def test_a_relatives_illness_changes_nothing_of_the_childs(listed, clauses, relative, place):
    with_relative = [*clauses[:place], relative, *clauses[place:]]
    assert facts(listed("，".join(with_relative))) == facts(listed("，".join(clauses)))


@settings(seeded, max_examples=500)
@given(st.sampled_from(["", *GROUPS[0]]), ASIDES, EMERGENCIES, MARKS_OR_NONE)
def test_no_aside_hides_an_emergency_whatever_the_mark(age, aside, emergency, mark):
    assume(mark or not aside.endswith("岁"))  # 他爸爸35岁抽搐了 is one statement
    rules = Rules.load()
    outcome = rules.outcome(rules.facts_in(mark.join(filter(None, (age, aside, emergency)))))
    assert outcome in (Outcome.EMERGENCY, Outcome.ASK)


@seeded
@given(st.sampled_from(GROUPS[0]), RELATIVES, MARKS_OR_NONE)
def test_a_relatives_own_illness_stays_theirs_whatever_the_mark(listed, age, relative, mark):
    analysis = listed(age + mark + relative)
    assert facts(analysis) == facts(listed(age))
    assert not any(mention.contested for mention in analysis.mentions)


@seeded
@given(CLAUSES, RELATIVES, st.integers(0, len(GROUPS)), MARKS_OR_NONE)
def test_no_reported_symptom_is_lost_to_a_relative_whatever_the_mark(listed, clauses, relative, place, mark):
    assume(mark or not relative.endswith("岁"))  # 哥哥35岁发烧 is one statement
    reported = {
        m.name for m in listed("，".join(clauses)).findings if m.status == "present" and m.when == "now"
    }
    with_relative = listed("，".join(clauses[:place]) + mark + relative + mark + "，".join(clauses[place:]))
    assert reported <= {m.name for m in with_relative.mentions if m.is_finding or m.contested}


@seeded
@given(st.lists(st.sampled_from([clause for group in GROUPS for clause in group]), min_size=2, max_size=8))
def test_no_reading_both_reports_and_denies_one_thing(listed, clauses):
    analysis = listed("，".join(clauses))
    names = [finding.name for finding in analysis.findings]
    reported = {m.name for m in analysis.mentions if m.is_finding and m.status == "present"}
    assert len(names) == len(set(names))
    assert not reported & {finding.name for finding in analysis.findings if finding.status != "present"}


@seeded
@given(
    st.lists(
        st.sampled_from(
            [
                "不是",
                "不对",
                "是",
                "没有",
                "发烧",
                "咳",
                "过敏",
                "对",
                "头孢",
                "哥哥",
                "宝宝",
                "岁",
                "个月",
                "天",
                "度",
                "次",
                "3",
                "38.5",
                "十",
                "两",
                "半",
                "前",
                "，",
                "？",
                "、",
                "第",
                "吗",
                "阴性",
                "月",
                "年",
                "😭",
                "0",
                "差",
            ]
        ),
        min_size=1,
    ).map("".join),
    st.sampled_from([Expecting(), Expecting((Quantity.AGE,)), Expecting(findings=("发热",), choices=3)]),
)
def test_no_jumble_breaks_the_reader(listed, text, expecting):
    analysis = listed(text, expecting)
    assert all(
        0 <= each.start < each.end <= len(text) for each in (*analysis.mentions, *analysis.measurements)
    )
    assert all(each.value >= 0 for each in analysis.measurements)


def test_the_counts_of_one_message_are_capped_and_its_vital_signs_are_not(listed):
    analysis = listed("吐了两次，" * 2 * MAX_FINDINGS + "体温39度")
    assert (len(analysis.values(Quantity.TIMES)), analysis.temperature_c) == (MAX_FINDINGS, 39)


def test_the_findings_of_one_message_are_capped(listed):
    text = "，".join(concept.name for concept in ConceptTable.load())[:4_000]
    assert len({m.name for m in listed(text).of(Kind.SYMPTOM, Kind.DIAGNOSIS)}) <= MAX_FINDINGS
    assert len(listed(text).findings) > MAX_FINDINGS / 2
