import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.triage.test_table import SMALL
from wenzhen.errors import InvalidInput
from wenzhen.findings import Status, Urgency
from wenzhen.reader import Doc
from wenzhen.triage import Rules
from wenzhen.triage.paraphrases import windows
from wenzhen_models.triage.cases import (
    DEVELOPMENT,
    HELD_OUT_MESSAGES,
    HELD_OUT_PHRASES,
    read_triage_cases,
    wordings_alone,
)
from wenzhen_models.triage.train import PHRASES, read_phrases, train

RULES, WORDINGS = Rules.load(), wordings_alone()
TEXTS = [case.text for case in read_triage_cases(DEVELOPMENT)]
OWN_WEIGHTS = "paraphrases: {unsure_above: 0, present_above: 0.1, weights: ours.npz}\n"


@pytest.mark.parametrize(
    ("words", "sign"),
    [
        ("嘴唇颜色跟茄子似的", "cyanosis"),
        ("皮子扯起来缩不回去", "slow_skin_pinch"),
        ("颈杆硬得弯不动", "stiff_neck"),
    ],
)
def test_an_unlisted_wording_is_found_and_read_in_its_context(words, sign):
    assert sign not in WORDINGS.facts_in(words).signs
    assert RULES.clarification(RULES.facts_in(f"发烧两天，{words}")).signs == (sign,)
    assert sign not in RULES.facts_in(f"如果{words}怎么办").signs


@pytest.mark.parametrize("text", ["新生儿黄疸，出生五天了", "孩子生下来4天，全身黄", "从肩膀到手掌都痛"])
def test_an_ordinary_complaint_near_a_sign_stays_routine(text):
    assert RULES.check(text).urgency is Urgency.ROUTINE


def test_a_sure_find_is_asked_about_though_it_lacks_the_words_that_its_sign_needs():
    text = "回来看见孩子脸朝下泡在盆里"
    assert not any(word in text for word in RULES.table.signs["drowning"].paraphrase_needs)
    assert RULES.clarification(RULES.facts_in(text)).signs == ("drowning",)
    assert RULES.check(text).urgency is Urgency.ROUTINE


@given(st.sampled_from(TEXTS), st.sampled_from(TEXTS))
def test_the_model_never_lowers_the_verdict(one, other):
    text = f"{one}，{other}"
    assert RULES.check(text).urgency.rank >= WORDINGS.check(text).urgency.rank


@given(st.text("咳嗽, 。", max_size=200))
def test_windows_are_short_and_no_more_than_the_text_needs(text):
    found = list(windows(Doc(text)))
    assert all(0 <= start < end <= min(len(text), start + 30) for start, end in found)
    assert len(found) <= len(text)


def test_no_held_out_case_was_built_on():
    held_out = {
        case.text for path in (HELD_OUT_MESSAGES, HELD_OUT_PHRASES) for case in read_triage_cases(path)
    }
    assert held_out.isdisjoint([*TEXTS, *(text for _, text in read_phrases(PHRASES))])


def test_a_clinic_can_teach_its_own_sign(tmp_path):
    tools = ("铅笔", "树枝", "剪刀", "竹签", "叉子")
    examples = [
        *(("eye_injury", f"{tool}{hurt}眼珠") for tool in tools for hurt in ("扎进", "划破", "捅了")),
        *(("stiff_neck", f"脖子硬得像{tool}") for tool in tools),
        *(("none", f"{verb}{tool}") for tool in tools for verb in ("在玩", "拿着", "找不到")),
    ]
    (tmp_path / "ours.npz").write_bytes(train(examples))
    (tmp_path / "rules.yaml").write_text(SMALL + OWN_WEIGHTS, encoding="utf-8")
    rules = Rules.load(tmp_path / "rules.yaml")
    assert rules.facts_in("铁丝扎进眼珠").signs == {"eye_injury": Status.UNSURE}
    assert rules.facts_in("在玩铁丝").signs == rules.facts_in("脖子硬得像铅笔").signs == {}


def later_format():
    content = io.BytesIO()
    np.savez(content, format=2)
    return content.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "cannot read"), (b"", "not a file"), (b"PK\3\4", "not a file"), (later_format(), "format 2")],
)
def test_bad_weights_are_refused_by_name(tmp_path, content, cause):
    if content is not None:
        (tmp_path / "ours.npz").write_bytes(content)
    (tmp_path / "rules.yaml").write_text(SMALL + OWN_WEIGHTS, encoding="utf-8")
    with pytest.raises(InvalidInput, match=f"ours.npz.*{cause}"):
        Rules.load(tmp_path / "rules.yaml")
