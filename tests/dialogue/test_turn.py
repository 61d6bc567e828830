"""The turn alone: dataclasses in and out, with no store, no model and no event loop."""

from copy import deepcopy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wenzhen.concepts import ConceptTable
from wenzhen.dialogue.stages import MAX_SCREENS
from wenzhen.dialogue.state import Format, Opening, QuestionKind, State, Tap
from wenzhen.dialogue.turn import Interviewer, Need
from wenzhen.findings import Status, Urgency
from wenzhen.history import Departments, Protocols
from wenzhen.history.chart import Topic
from wenzhen.reader import Reader
from wenzhen.triage import Rules

MESSAGES = (
    *(
        "没有",
        "没有",
        "不清楚",
        "有",
        "嗯",
        "三岁",
        "39度",
        "两天了",
        "咳嗽",
        "不咳嗽",
        "高烧",
        "没有发烧",
        "现在不烧了",
    ),
    *(
        "说错了，没有发烧",
        "抽搐了",
        "没有抽搐",
        "说错了，没有抽搐",
        "好像抽了一下",
        "还吐了",
        "不吐",
        "能洗澡吗",
    ),
)


@pytest.fixture(scope="module")
def interviewer():
    concepts, rules = ConceptTable.load(), Rules.load()
    protocols = Protocols.load(None, concepts, rules.findings_of)
    return Interviewer(concepts, rules, protocols, Departments.load(None, protocols))


def read(interviewer, state, text):
    expecting = interviewer.understanding.expecting(state.question)
    analysis = Reader().read(text, expecting, (interviewer.rules.finder, interviewer.protocols.find))
    return analysis if state.step else Opening(analysis=analysis)


def test_a_turn_changes_nothing_that_it_is_given_and_always_gives_the_same(interviewer):
    start = State(Format(max_questions=0))
    state = interviewer.conclude(interviewer.plan(start, read(interviewer, start, "三岁，咳嗽"), 1)).state
    before = deepcopy(state)
    first, second = (interviewer.plan(state, Tap(Status.ABSENT), 2) for _ in range(2))
    assert state == before and first == second and first.need is Need.NOTHING
    assert interviewer.conclude(first).step.kind is QuestionKind.HISTORY


@settings(max_examples=60)
@given(st.lists(st.sampled_from(MESSAGES), min_size=2, max_size=20))
def test_no_chart_both_reports_and_denies_and_only_a_denial_lowers_an_emergency(interviewer, texts):
    state = State(Format(max_questions=0))
    for number, text in enumerate(texts, 1):
        plan = interviewer.plan(state, read(interviewer, state, text), number)
        if plan.step is None:
            break
        was, state = state.urgency, interviewer.conclude(plan).state
        findings = state.chart.findings
        present = {name for name, status in findings.items() if status is Status.PRESENT}
        implied = {broader for name in present for broader in interviewer.concepts.broader(name)}
        assert not [name for name in implied if findings.get(name) is Status.ABSENT]
        for sign in state.chart.about(Topic.SIGN):
            same = {findings.get(name) for name in interviewer.rules.findings_of(sign.name)[:1]}
            assert {sign.status, *same} != {Status.PRESENT, Status.ABSENT}, sign.name
        assert was is not Urgency.EMERGENCY or state.urgency is was or ("没有" in text and text != "没有")
        assert state.screens - state.count(QuestionKind.CLARIFICATION) <= MAX_SCREENS
