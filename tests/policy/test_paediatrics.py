"""What the default pack promises, through its committed graphs."""

import random
from dataclasses import replace

import pytest

from wenzhen.assembly import embedded
from wenzhen.concepts import ConceptTable, Kind
from wenzhen.findings import Status, StopReason
from wenzhen.inference import Repository
from wenzhen.inference.embedded import EmbeddedInference
from wenzhen.policy import Basis, Evidence, Observation, Pack, Policy
from wenzhen.simulator.cases import Case
from wenzhen.simulator.metrics import summarise
from wenzhen.v1.interview_pb2 import STOP_REASON_OUT_OF_SCOPE
from wenzhen_models.datasets.openings import read_openings
from wenzhen_models.diagnosis.bench.dialogues import score_typed

PACK = Pack.load(Repository.shipped(), "paediatrics")
WITH_RECORDS = {
    *("上呼吸道感染", "小儿支气管炎", "肺炎", "过敏性鼻炎", "小儿发热", "小儿咳嗽", "小儿腹泻"),
    *("小儿消化不良", "小儿便秘", "小儿手足口病", "新生儿黄疸"),
}


@pytest.fixture
async def policy():
    inference = EmbeddedInference(Repository.shipped(), device="cpu")
    yield Policy(PACK, inference)
    await inference.close()


def told(*names, **rest):
    return Evidence([Observation(name, Status.PRESENT) for name in names], **rest)


def test_it_asks_only_what_a_parent_can_observe():
    concepts = ConceptTable.load()
    kinds = {concepts.find(symptom.name).kind for symptom in PACK.spec.symptoms if symptom.question}
    assert kinds == {Kind.SYMPTOM}


def test_every_condition_has_a_code_and_says_what_it_rests_on():
    assert len(PACK.conditions) >= 60 and all(each.icd10 for each in PACK.spec.conditions)
    assert {each.name for each in PACK.spec.conditions if each.basis is Basis.RECORDS} == WITH_RECORDS


def typed(*texts):
    return score_typed(Repository.shipped().root, [Case("", "?", {}, {}, text) for text in texts], 0)[1]


def test_written_openings_reach_their_conditions():
    scores, _ = score_typed(Repository.shipped().root, read_openings("development")[::2], 0)
    assert summarise(scores.outcomes).top3 >= 0.8
    assert scores.sure_and_wrong() <= 0.03


def test_it_knows_more_than_the_conditions_with_records():
    ended = typed(
        "五岁，身上起了很多水疱，很痒，班里有人出水痘", "六岁，流鼻血", "五岁，耳朵疼了一晚上，发烧"
    )
    assert [each.conditions[0].name for each in ended] == ["水痘", "鼻出血", "中耳炎"]


def test_a_complaint_outside_its_conditions_gets_no_guess():
    for interview in typed("孩子打球崴了脚", "看黑板不清楚，想查视力", "今天天气不错"):
        assert interview.result.stop_reason == STOP_REASON_OUT_OF_SCOPE
        assert not interview.conditions


@pytest.mark.parametrize("text", ["", "你好", "今天天气怎么样", "医生您好，想问一下"])
@pytest.mark.parametrize("age_days", [None, 20, 200, 2000])
async def test_with_nothing_wrong_known_there_is_no_ranking(policy, text, age_days):
    decision = await policy.rank(told(opening_text=text, age_days=age_days))
    assert decision.stop_reason is StopReason.OUT_OF_SCOPE


@pytest.mark.parametrize("others", [(), ("面色苍白",), ("面色苍白", "发热")])
async def test_a_red_flag_takes_a_harmless_condition_off_the_list(policy, others):
    assert (await policy.rank(told("四肢疼痛", age_days=5 * 365))).conditions[0].name == "生长痛"
    decision = await policy.rank(told("四肢疼痛", "易瘀青", *others, age_days=5 * 365))
    assert [each.name for each in decision.conditions] == list(decision.not_to_be_missed)


@pytest.mark.parametrize(
    "text",
    [
        "六岁，最近老流鼻血，腿上青一块紫一块",
        "7岁，眼皮肿，尿像洗肉水，两周前嗓子发炎",
        "两个月宝宝吃奶费劲，满头大汗，呼吸快，体重不长",
        "10岁，脖子上的包两个月越来越大，不疼，晚上出汗，瘦了",
        "2个月，出生后一直便秘，肚子很胀，还吐",
        "8岁，眼睛发黄，尿黄，没胃口，恶心",
        "3岁，发高烧，左腿不肯动，一碰就哭",
        "4岁，发烧，一只眼睛肿得睁不开",
        "4岁，高烧，嗓子疼，流口水，喘不上气",
        "2岁，洗澡摸到肚子里有个硬块",
        "出生10天，不吃奶，不哭，身上凉",
        pytest.param(
            "2岁，偷吃了奶奶的降压药，吐了一次",
            marks=pytest.mark.xfail(strict=True, reason="only the vomiting is read as a finding"),
        ),
    ],
)
def test_a_serious_illness_that_it_does_not_know_gets_no_harmless_ranking(text):
    dangerous = {each.name for each in PACK.spec.conditions if each.dangerous}
    assert {each.name for each in typed(text)[0].conditions} <= dangerous


def test_doubt_alone_makes_no_dangerous_condition_possible():
    (interview,) = typed("五岁女儿腿疼两周了，身上总有淤青，脸色不好")
    assert "肠套叠" not in [each.name for each in interview.conditions]


@pytest.mark.xfail(strict=True, reason="the engine does not know where a lump is")
def test_a_lump_on_the_thumb_is_no_hernia():
    (interview,) = typed("2岁宝宝大拇指伸不直，根部有个硬疙瘩")
    assert "嵌顿疝" not in [each.name for each in interview.conditions[:3]]


async def test_a_red_flag_can_name_an_age(policy):
    newborn, infant = [await policy.rank(told("发热", "鼻流涕", age_days=days)) for days in (10, 200)]
    assert "上呼吸道感染" not in dict(newborn.conditions)
    assert infant.conditions[0].name == "上呼吸道感染"


async def test_a_complaint_that_fits_many_conditions_gets_a_list(policy):
    assert "瘙痒" in (await policy.decide(told("皮疹", age_days=4 * 365), screen_size=5)).screen


async def test_chickenpox_still_leads_when_the_lists_are_denied():
    async with embedded() as client:
        interview = await client.start("4岁，发烧一天，身上起了水泡")
        while interview.HasField("question"):
            offered = "没有" in interview.question.options
            interview = await client.answer(interview, "没有" if offered else "不清楚")
    assert interview.conditions[0].name == "水痘"


async def test_a_dangerous_condition_that_fits_is_listed_though_unlikely(policy):
    decision = await policy.rank(told("腹泻", "稀便", "呕吐", "右下腹痛", age_days=9 * 365))
    assert "急性阑尾炎" in decision.not_to_be_missed
    assert dict(decision.conditions)["急性阑尾炎"] < 0.15
    assert not (await policy.rank(told("鼻流涕", "打喷嚏", age_days=9 * 365))).not_to_be_missed


@pytest.mark.parametrize(
    ("complaint", "years", "wanted", "unwanted"),
    [
        ("腹痛", 9, {"右下腹痛"}, {"咳嗽", "反复腹痛"}),
        ("语言发育迟缓", 2, {"目光对视少", "呼名反应差"}, {"乳房发育", "肌张力低下", "发热"}),
        ("夜间咳甚", 5, {"喘息", "痰"}, {"局部红肿", "脱皮", "皮疹", "久咳", "过敏"}),
    ],
)
async def test_a_list_holds_only_what_bears_on_the_conditions_in_play(
    policy, complaint, years, wanted, unwanted
):
    screen = set((await policy.decide(told(complaint, age_days=years * 365), screen_size=5)).screen)
    assert screen & wanted and not screen & unwanted


async def test_age_sex_and_duration_move_the_ranking(policy):
    async def share(condition, *names, **context):
        return dict((await policy.rank(told(*names, **context))).conditions).get(condition, 0)

    runny = ("过敏性鼻炎", "鼻流涕", "鼻塞")
    assert await share(*runny, duration_days=90) > 1.5 * await share(*runny, duration_days=1)
    wheezy = ("支气管哮喘", "咳嗽", "喘息")
    assert await share(*wheezy, age_days=8 * 365) > 1.5 * await share(*wheezy, age_days=200)
    assert await share("睾丸扭转", "腹痛", sex="male") > 0 == await share("睾丸扭转", "腹痛", sex="female")


async def test_what_the_screening_question_covered_is_not_asked_again():
    async with embedded() as client:
        interview, asked = await client.start("孩子三岁，咳嗽两天，发烧，喘"), []
        while interview.HasField("question"):
            asked.append(interview.question.symptom)
            interview = await client.answer(interview, "没有")
    assert asked[0] == "危险征象" and len(asked) > 1
    assert not {"呼吸困难", "抽搐", "口周发青"} & set(asked)


async def test_a_settled_symptom_is_passed_over(policy):
    first = (await policy.decide(told("咳嗽"))).symptom
    assert (await policy.decide(told("咳嗽", settled=[first]))).symptom not in (first, None)


async def test_age_rules_out_newborn_jaundice(policy):
    newborn = await policy.decide(told("黄疸", age_days=10))
    assert newborn.conditions[0].name == "新生儿黄疸"
    older = await policy.decide(told("黄疸", "咳嗽", age_days=5 * 365))
    assert "新生儿黄疸" not in dict(older.conditions)
    unflagged = await policy.decide(told("咳嗽", age_days=5 * 365))
    assert sum(dict(unflagged.conditions).values()) == pytest.approx(1, abs=1e-4)


async def test_it_never_asks_what_is_answered_or_implied(policy):
    concepts, chance = ConceptTable.load(), random.Random(0)
    for _ in range(40):
        evidence = told(chance.choice(["咳嗽", "高热", "腹泻", "呕吐", "皮疹", "鼻流涕"]))
        while symptom := (await policy.decide(evidence)).symptom:
            for known in evidence.observations:
                assert symptom != known.symptom
                if known.status is Status.PRESENT:
                    assert symptom not in concepts.broader(known.symptom)
                else:
                    assert known.symptom not in concepts.broader(symptom)
            answer = Observation(symptom, chance.choices(list(Status), [1, 3, 1])[0], asked=True)
            evidence = replace(
                evidence, observations=[*evidence.observations, answer], questions=evidence.questions + 1
            )
        assert evidence.questions <= PACK.spec.max_questions


async def test_a_caller_can_lower_the_limit_on_questions(policy):
    decision = await policy.decide(told("咳嗽", questions=2), max_questions=2)
    assert (decision.symptom, decision.stop_reason) == (None, StopReason.QUESTION_LIMIT)


async def test_a_question_says_what_each_answer_would_do(policy):
    first, *others = await policy.explain_question(told("发热"), "腹泻")
    answered = Evidence([*told("发热").observations, Observation("腹泻", Status.PRESENT, asked=True)])
    after = dict((await policy.decide(answered)).conditions)
    assert first.if_present == pytest.approx(after[first.condition], abs=1e-5)
    diarrhoea = next(each for each in (first, *others) if each.condition == "小儿腹泻")
    assert diarrhoea.if_present > diarrhoea.if_absent


async def test_a_condition_gives_its_evidence_for_and_against(policy):
    explained = {each.condition: each for each in await policy.explain_conditions(told("腹泻", "咳嗽"))}
    assert [each.symptom for each in explained["小儿腹泻"].supporting] == ["腹泻"]
    assert [each.symptom for each in explained["小儿腹泻"].opposing] == ["咳嗽"]


async def test_a_conditions_own_findings_always_support_it(policy):
    for spec in PACK.spec.conditions:
        own = list(spec.findings)[:6]
        evidence = told(*own, age_days=spec.min_age_days or spec.max_age_days)
        heard = {PACK.symptoms[id_ - 1] for id_ in PACK.read(evidence).history}
        explained = {each.condition: each for each in await policy.explain_conditions(evidence)}
        if reasons := explained.get(spec.name):  # a red flag may have taken it off
            assert ({each.symptom for each in reasons.supporting}, reasons.opposing) == (heard, [])


async def test_a_grade_of_fever_counts_as_fever_but_a_barking_cough_is_no_ordinary_cough(policy):
    async def reasons(condition, *names):
        return next(e for e in await policy.explain_conditions(told(*names)) if e.condition == condition)

    assert not (await reasons("水痘", "疱疹", "瘙痒", "发热", "中等度热")).opposing
    bronchitis = await reasons("小儿支气管炎", "咳嗽", "犬吠样咳嗽")
    assert [each.symptom for each in bronchitis.opposing] == ["犬吠样咳嗽"]
