from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wenzhen.findings import Status, Urgency
from wenzhen.reader import Mention
from wenzhen.triage import Facts, Rules, Setting

RULES = Rules.load()
TABLE = RULES.table
YES, NO, UNSURE = Status.PRESENT, Status.ABSENT, Status.UNSURE
EMERGENCY, SOON, ROUTINE = Urgency.EMERGENCY, Urgency.SOON, Urgency.ROUTINE


def answered(facts, question, status):
    return replace(facts, signs={**facts.signs, **RULES.answer(question, status)})


@pytest.mark.parametrize(
    ("facts", "urgency"),
    [
        (Facts(age_days=89, temperature_c=38.0), EMERGENCY),
        (Facts(age_days=89, temperature_c=37.9), ROUTINE),
        (Facts(age_days=90, temperature_c=38.9), ROUTINE),
        (Facts(age_days=90, temperature_c=39.0), SOON),
        (Facts(age_days=59, temperature_c=37.5), EMERGENCY),
        (Facts(age_days=59, temperature_c=35.4), EMERGENCY),
        (Facts(age_days=59, temperature_c=35.5), ROUTINE),
        (Facts(temperature_c=38.5), ROUTINE),
        (Facts({"fever": YES}, age_days=40), EMERGENCY),
        (Facts({"fever": YES}, age_days=40, temperature_c=36.8), EMERGENCY),
        (Facts({"fever": YES, "newborn": YES}), EMERGENCY),
        (Facts({"fever": YES, "newborn": YES}, age_days=900), ROUTINE),
        (Facts(findings={"发热": YES}, age_days=40), EMERGENCY),
        (Facts({"convulsion": NO}, findings={"抽搐": YES}), EMERGENCY),
        (Facts({"convulsion": NO}, findings={"抽搐": UNSURE}), ROUTINE),
        (Facts(breaths_per_minute=60), EMERGENCY),
        (Facts(age_days=200, breaths_per_minute=50), SOON),
        (Facts(age_days=200, breaths_per_minute=49), ROUTINE),
        (Facts(age_days=365, breaths_per_minute=40), SOON),
        (Facts({"fever": YES}, fever_days=5), SOON),
        (Facts({"fever": YES, "cough": YES}, duration_days=10, fever_days=4), ROUTINE),
        (Facts(age_days=20, temperature_c=36.8, lowest_temperature_c=35.0), EMERGENCY),
        (Facts(oxygen_saturation=96), ROUTINE),
        (Facts(oxygen_saturation=95), SOON),
        (Facts(oxygen_saturation=91), EMERGENCY),
        *(
            (Facts(age_days=age, heart_rate=limit + over), SOON if over else ROUTINE)
            for age, limit in ((364, 160), (365, 150), (730, 140))
            for over in (0, 1)
        ),
        (Facts({"fever": YES, "rash": YES, "red_eyes": YES}), ROUTINE),
        (Facts({"fever": YES, "rash": YES, "red_eyes": YES, "red_mouth": YES}), SOON),
        (Facts({"diarrhoea": YES, "dehydration": YES}, diarrhoea_days=14), EMERGENCY),
        (Facts({"poor_feeding": YES}, age_days=30), EMERGENCY),
        (Facts({"poor_feeding": YES}, age_days=60), SOON),
        (Facts({"from_an_older_table": YES}), ROUTINE),
    ],
)
def test_levels_and_their_boundaries(facts, urgency):
    assert RULES.assess(facts).urgency is urgency


def test_the_highest_alarm_wins_and_is_named_with_its_source():
    verdict = RULES.check("大便带血，还抽搐了")
    assert [(alarm.rule, alarm.urgency) for alarm in verdict.alarms] == [
        ("convulsion", EMERGENCY),
        ("blood_in_stool", SOON),
    ]
    assert "IMCI" in verdict.alarms[0].source
    assert "抽搐" in verdict.advice and "120" in verdict.advice


@pytest.mark.parametrize(
    ("text", "tagged", "status"),
    [
        ("孩子抽搐了", Mention("抽搐", NO, 2, 4), YES),
        ("娃儿在发那个病", Mention("抽搐", YES, 3, 7), UNSURE),
        ("没有抽搐", Mention("抽搐", YES, 2, 4), NO),
        ("如果抽搐怎么办", Mention("抽搐", YES, 2, 4), None),
    ],
)
def test_the_tagger_can_prompt_a_question_but_never_overrule_a_wording(text, tagged, status):
    analysis = RULES.analyse(text)
    analysis = replace(analysis, mentions=(*analysis.mentions, tagged))
    assert RULES.facts_in(analysis).signs.get("convulsion") is status


def test_a_question_says_what_to_do_where_the_parent_is():
    facts = RULES.facts_in("好像抽了一下")
    assert "120" in RULES.clarification(facts).text
    assert "护士" in RULES.clarification(facts, setting=Setting.WAITING_ROOM).text


@pytest.mark.parametrize(("status", "urgency"), [(YES, EMERGENCY), (NO, ROUTINE), (UNSURE, SOON)])
def test_an_age_that_reads_two_ways_is_asked_about_where_it_matters(status, urgency):
    facts = Facts(possible_age_days=(10, 547), temperature_c=38.5)
    question = RULES.clarification(facts)
    assert question.signs == ("young_infant",)
    assert RULES.assess(answered(facts, question, status)).urgency is urgency
    assert RULES.clarification(replace(facts, temperature_c=36.5)) is None
    assert RULES.clarification(replace(facts, age_days=547)) is None


def test_part_of_a_picture_prompts_a_question_that_suits_the_age():
    facts = Facts({"crying_in_bouts": YES}, age_days=240)
    question = RULES.clarification(facts)
    assert question.signs == ("intussusception",)
    assert RULES.assess(answered(facts, question, YES)).urgency is EMERGENCY
    assert RULES.assess(answered(facts, question, NO)).urgency is ROUTINE
    assert RULES.clarification(replace(facts, age_days=3_000)) is None


def test_an_old_sign_goes_into_the_history():
    analysis = RULES.analyse("两岁，发烧，去年抽搐过一次")
    assert [found.sign for found in RULES.past_signs_in(analysis)] == ["convulsion"]
    assert "convulsion" not in RULES.facts_in(analysis).signs


@pytest.mark.parametrize(("status", "urgency"), [(YES, EMERGENCY), (NO, ROUTINE), (UNSURE, SOON)])
def test_an_unsure_sign_is_asked_about_once(status, urgency):
    facts = RULES.facts_in("好像抽了一下")
    assert RULES.assess(facts).urgency is SOON
    question = RULES.clarification(facts)
    assert question.signs == ("convulsion",)
    facts = answered(facts, question, status)
    assert RULES.assess(facts).urgency is urgency
    assert RULES.clarification(facts, {question.id}) is None


def test_doubt_is_asked_about_only_where_the_answer_matters():
    assert RULES.clarification(Facts({"fever": UNSURE}, age_days=40)).signs == ("fever",)
    assert RULES.clarification(Facts({"fever": UNSURE}, age_days=400)) is None
    assert RULES.clarification(Facts({"cyanosis": UNSURE, "convulsion": YES})) is None
    assert RULES.clarification(Facts({"rigors": UNSURE, "cyanosis": UNSURE})).signs == ("cyanosis",)


@pytest.mark.parametrize(
    ("complaint", "sign"),
    [
        ("咳嗽三天", "chest_indrawing"),
        ("拉肚子", "vomits_everything"),
        ("出疹子", "non_blanching_rash"),
        ("黄疸", "yellow_palms"),
        ("八个月，发烧", "bulging_fontanelle"),
        ("五岁，发烧", "stiff_neck"),
        ("耳朵疼", "mastoid_swelling"),
        ("男孩，肚子疼", "testicular_pain"),
        ("嗓子疼", "cannot_swallow"),
        ("个子矮", "unrousable"),
    ],
)
def test_the_screen_fits_the_complaint_and_each_answer_leads_to_its_verdict(complaint, sign):
    facts = RULES.facts_in(complaint)
    question = RULES.screening(facts)
    assert sign in question.signs
    levels = {status: RULES.assess(answered(facts, question, status)).urgency for status in Status}
    assert levels == {YES: EMERGENCY, NO: ROUTINE, UNSURE: ROUTINE}
    assert RULES.screening(answered(facts, question, NO)) is None


def test_the_screen_covers_each_complaint_and_leaves_out_what_cannot_be():
    signs = RULES.screening(RULES.facts_in("女孩八岁，发烧，咳嗽，肚子疼")).signs
    assert {"convulsion", "breathing_difficulty", "acute_abdomen"} <= set(signs)
    assert "testicular_pain" not in RULES.screening(RULES.facts_in("女孩八岁，肚子疼")).signs
    assert "bulging_fontanelle" not in RULES.screening(RULES.facts_in("八岁，发烧")).signs


@given(signs=st.sets(st.sampled_from(list(TABLE.signs)), max_size=8), age=st.none() | st.integers(0, 5_400))
def test_the_screen_fits_a_phone(signs, age):
    question = RULES.screening(Facts(dict.fromkeys(signs, YES), age_days=age))
    labels = question.labels if question else ()
    assert len(labels) <= 6 and all(len(label) <= 18 for label in labels)


def test_a_tick_raises_its_own_sign_and_denies_the_rest():
    question = RULES.screening(RULES.facts_in("咳嗽"))
    facts = Facts(RULES.ticked(question, ["cyanosis"]))
    assert [alarm.rule for alarm in RULES.assess(facts).alarms] == ["cyanosis"]
    assert facts.signs["chest_indrawing"] is NO


def test_a_yes_to_the_screen_invents_no_sign_and_can_be_corrected():
    facts = RULES.facts_in("咳嗽，没有抽搐")
    question = RULES.screening(facts)
    assert "抽搐" not in question.text
    facts = answered(facts, question, YES)
    (alarm,) = RULES.assess(facts).alarms
    assert alarm.name.startswith("以下至少一项：呼吸困难")
    assert not set(question.signs) & set(facts.signs)
    assert RULES.assess(answered(facts, question, NO)).urgency is ROUTINE


@given(
    signs=st.dictionaries(st.sampled_from(list(TABLE.signs)), st.sampled_from(Status), max_size=6),
    added=st.sampled_from(list(TABLE.signs)),
    age=st.none() | st.integers(0, 2_000),
    temperature=st.none() | st.floats(34, 42),
)
def test_one_more_sign_never_lowers_the_verdict(signs, added, age, temperature):
    before = Facts(signs, age_days=age, temperature_c=temperature)
    if age is None and TABLE.signs[added].implies_age_days:
        before = replace(before, age_days=20)
    after = replace(before, signs={**signs, added: YES})
    assert RULES.assess(after).urgency.rank >= RULES.assess(before).urgency.rank
