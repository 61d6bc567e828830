"""What `Ask` gives: a checked answer, questions to pick from, or nothing."""

import numpy as np
import pytest

from wenzhen.access.caller import Caller, Role, acting_as
from wenzhen.qa.asking import Shortlist, decide
from wenzhen.qa.entries import Entry
from wenzhen.qa.unanswered import KEPT_SECONDS, UnansweredLog
from wenzhen.v1.common_pb2 import URGENCY_EMERGENCY
from wenzhen.v1.qa_pb2 import AskRequest, ListUnansweredRequest

BANK = """id,问题,回答,相似问法
honey,一岁以上能喝蜂蜜吗,可以少量喝。,
swallowed,孩子误吞了小东西怎么办,在家观察。,
invoice,哪里开发票,一楼。,收据去哪儿打？报销单在哪领
"""


@pytest.fixture
def servicer(serve, tmp_path):
    (tmp_path / "bank.csv").write_text(BANK, "utf-8")
    return serve(tmp_path / "bank.csv")


def decided(chances, conflicts=None, **options):
    """The ids of the answers and of the offers, for entries numbered from 0."""
    count = len(chances)
    entries = [Entry(str(n), f"问{n}", f"答{n}") for n in range(count)]
    found = Shortlist("问", entries, [""] * count, [False] * count, conflicts or [""] * count, {})
    reply = decide(found, np.array(chances), np.zeros(count, bool), **options)
    return "".join(each.entry.id for each in reply.answers), "".join(each.id for each in reply.offered)


def test_an_unsure_match_is_offered_and_not_answered():
    assert decided([0.3, 0.9, 0.6]) == ("12", "")
    assert decided([0.1, 0.4, 0.3, 0.2]) == ("", "123")
    assert decided([0.001]) == ("", "")


def test_a_conflict_overrules_any_confidence_and_another_age_is_not_even_offered():
    assert decided([0.99, 0.99], ["drug", "age"]) == ("", "0")


def test_a_question_that_was_not_read_to_its_end_is_only_offered():
    assert decided([0.99], unread=True) == ("", "0")


async def test_a_look_alike_gets_no_answer(servicer):
    response = await servicer.Ask(AskRequest(question="一岁以下能喝蜂蜜吗"))
    assert "honey" not in [each.id for each in (*response.answers, *response.offered)]


@pytest.mark.parametrize("question", ["哪里开发票？", "哪裡開發票", "收据去哪儿打", "报销单在哪领"])
async def test_any_stored_wording_gets_its_answer(servicer, question):
    answer = (await servicer.Ask(AskRequest(question=question))).answers[0]
    assert (answer.id, answer.question, answer.confidence) == ("invoice", "哪里开发票", 1)


async def test_an_emergency_gets_no_answer_at_any_confidence(servicer):
    response = await servicer.Ask(AskRequest(question="孩子误吞了纽扣电池怎么办", min_confidence=0))
    assert response.triage.urgency == URGENCY_EMERGENCY
    assert not (response.answers or response.offered)


async def test_a_warning_arrives_without_a_bank(serve):
    response = await serve(None).Ask(AskRequest(question="孩子大便带血怎么办"))
    assert response.triage.alarms
    assert "--answers" in response.unavailable


async def test_staff_see_their_own_clinics_unanswered_questions(servicer, caplog):
    async def listed(clinic):
        with acting_as(Caller(Role.STAFF, "nurse", clinic)):
            response = await servicer.ListUnanswered(ListUnansweredRequest())
        return [(each.question, each.count) for each in response.questions]

    with acting_as(Caller(Role.PARENT, "parent", "east")):
        for question in ("水痘要隔离多久", "哪里开发票", "水痘要隔离多久？", "肺炎要住院吗"):
            await servicer.Ask(AskRequest(question=question))
    assert await listed("east") == [("水痘要隔离多久？", 2), ("肺炎要住院吗", 1)]
    assert await listed("west") == []
    assert "水痘" not in caplog.text


def test_unanswered_questions_are_forgotten_after_a_week():
    now = [0.0]
    log = UnansweredLog(lambda: now[0])
    log.add("east", "能游泳吗", [])
    assert len(log.of("east")) == 1
    now[0] += KEPT_SECONDS + 1
    assert log.of("east") == []
