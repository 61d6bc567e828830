"""What must hold for the examples of every sign and rule, with the tagger and without."""

import asyncio
import random

import pytest

from wenzhen.findings import Status
from wenzhen.inference import Repository
from wenzhen.inference.embedded import EmbeddedInference
from wenzhen.reader import Doc, Reader
from wenzhen.reader.cues import regex
from wenzhen.triage import Outcome, Rules
from wenzhen.triage.finder import Evidence

RULES = Rules.load()
ENTRIES = (*RULES.table.signs.values(), *RULES.table.rules.values())
EMERGENCIES = [text for entry in ENTRIES for text in entry.examples.emergency]
EXAMPLES = EMERGENCIES + [text for entry in ENTRIES for text in entry.examples.soon]
DENIALS = ("不", "没", "没有", "并不", "也不", "不太", "不怎么", "不是很", "不算", "不显", "未见", "没见")
OPENINGS = ("", "孩子三岁发烧，", "没有，", "宝宝咳嗽两天，")
SMALL_TALK = (
    "医生你好，不好意思这么晚打扰，我们住在郊区，离市里挺远的，想先在这里问一问",
    "麻烦您帮忙看一下，我是第一回用这个软件，写得有些啰嗦，还请多多包涵，谢谢",
)


@pytest.fixture(scope="module", params=["tagged", "listed"])
def facts_in(request):
    if request.param == "listed":
        yield RULES.facts_in
        return
    repository = Repository.shipped()
    read = Reader(None, repository, EmbeddedInference(repository)).read_with_tagger
    with asyncio.Runner() as runner:
        yield lambda text: RULES.facts_in(runner.run(read(text, finders=(RULES.finder,))))


def denied_wordings(text):
    """Each wording of a danger sign, with a denial before a later part of it wherever it still matches."""
    doc = Doc(text)
    for span in RULES.finder(doc):
        words = doc.flat[span.start : span.end]
        if span.evidence != Evidence.WORDING or not RULES.is_danger_sign(span.name):
            continue
        for at in range(1, len(words)):
            if regex("{negator}").search(words, at):  # 不…不 denies nothing
                continue
            for denial in DENIALS:
                denied = words[:at] + denial + words[at:]
                own = (each for each in RULES.finder(Doc(denied)) if each.name == span.name)
                if any(start <= at and end == at + len(denial) for each in own for start, end in each.gaps):
                    yield span.name, denied


def test_a_denial_inside_a_wording_never_reports_the_sign(facts_in):
    choose = random.Random(0).choice
    cases = [(sign, choose(OPENINGS) + words) for text in EXAMPLES for sign, words in denied_wordings(text)]
    assert len({sign for sign, _ in cases}) >= 40
    assert [text for sign, text in cases if facts_in(text).signs.get(sign) is Status.PRESENT] == []


@pytest.mark.parametrize("text", ["孩子三岁发烧，嘴唇不紫", "孩子三岁咳嗽，嘴唇不青", "没有，嘴唇不紫"])
def test_the_tagger_hides_no_denial(facts_in, text):
    assert facts_in(text).signs["cyanosis"] is Status.ABSENT


def test_an_emergency_alarms_however_long_the_message_is(facts_in):
    choose = random.Random(0).choice
    texts = [f"{SMALL_TALK[0]}。{text}。{SMALL_TALK[1] * choose((1, 3))}" for text in EMERGENCIES]
    assert [text for text in texts if RULES.outcome(facts_in(text)) is not Outcome.EMERGENCY] == []
