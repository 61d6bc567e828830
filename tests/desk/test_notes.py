import logging

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.desk.support import SEIZURE, acknowledge, alerts, listed, move, notes, review
from tests.support.interviews import OPENING
from wenzhen.desk import feed
from wenzhen.desk.notes import edited_share
from wenzhen.errors import Conflict, InvalidInput
from wenzhen.v1 import desk_pb2 as pb
from wenzhen.v1.summary_pb2 import Section
from wenzhen.v1.visit_pb2 import VISIT_STATE_SEEN


def texts(sections):
    return {section.title: section.text for section in sections}


async def test_edits_stand_beside_the_parents_words_and_the_first_draft(clinic, staff):
    interview = await staff.finish(await staff.start(OPENING, visit_id="a"))
    draft = texts((await staff.handoff(interview.id)).sections)
    await review(staff, interview, edits={"主诉": "咳嗽3天"})
    await staff.answer(interview, "还有点拉肚子")
    assert (await staff.call(pb.GetVisitRequest(visit_id="a"))).note.outdated
    await review(staff, interview, 1, {"主诉": "咳嗽伴腹泻", "查体": "咽红"}, ["肺炎", "自拟诊断"])

    found = await clinic.client("records").call(pb.GetVisitRequest(visit_id="a"))
    note, live = found.note, texts(found.note.handoff.sections)
    assert texts(note.sections) == live | {"主诉": "咳嗽伴腹泻", "查体": "咽红"}
    assert texts(note.review.draft) == draft != live
    assert (found.interview.turns[0].text, note.review.signed.name, note.outdated) == (
        OPENING,
        "dr.li",
        False,
    )
    assert note.text.startswith("主诉：咳嗽伴腹泻\n") and note.text.endswith("诊断：肺炎(J18.9)；自拟诊断")


async def test_a_review_is_safe_to_repeat_and_never_overwrites_a_colleagues(staff):
    interview = await staff.finish(await staff.start(OPENING))
    first = await review(staff, interview, diagnoses=["肺炎"])
    assert (await review(staff, interview, diagnoses=["肺炎"])).review == first.review
    with pytest.raises(Conflict):
        await review(staff, interview, diagnoses=["支气管炎"])
    with pytest.raises(InvalidInput, match="no alarm"):
        await review(staff, interview, 1, verdicts={"convulsion": True})


@given(st.text("咳嗽发热", max_size=80), st.text("咳嗽发热", max_size=80))
def test_the_edited_share_is_that_of_a_plain_alignment(old, new):
    row = [0] * (len(new) + 1)
    for one in old:
        above, row = row, [0]
        for index, other in enumerate(new):
            row.append(above[index] + 1 if one == other else max(row[-1], above[index + 1]))
    expected = 1 - 2 * row[-1] / len(old + new) if old + new else 0
    assert edited_share([Section(title="x", text=old)], [Section(title="x", text=new)]) == expected


async def test_the_feed_resumes_with_none_missed(clinic, staff, monkeypatch):
    monkeypatch.setattr(feed, "BATCH", 2)
    records, west = clinic.client("records"), clinic.client("staff", "west")
    a, b, c = [await staff.finish(await staff.start(OPENING, visit_id=visit)) for visit in "abc"]
    unfinished = await staff.start(OPENING, visit_id="unfinished")
    await west.finish(await west.start(OPENING))
    sent, token = await notes(records)
    assert [each.visit.visit_id for each in sent] == list("abc")
    assert (await notes(records, sent[0].resume_token))[0] == sent[1:]
    assert await notes(records, token) == ([], token)

    await review(staff, b, diagnoses=["肺炎"])
    await staff.delete(c.id)
    await staff.answer(a, SEIZURE)
    await move(staff, b, VISIT_STATE_SEEN)
    await move(staff, unfinished, VISIT_STATE_SEEN)
    sent, _ = await notes(records, token)
    assert [each.interview_id for each in sent] == [b.id, c.id, a.id, unfinished.id]
    assert sent[0].note.review.diagnoses[0].name == "肺炎"
    assert sent[1].deleted and not sent[1].HasField("visit")
    assert len((await notes(records, "9" * 17))[0]) == 4  # as after the store has been emptied
    with pytest.raises(InvalidInput, match="resume_token"):
        await notes(records, "１")


async def test_every_call_leaves_an_audit_line_with_no_patients_words(clinic, staff, caplog):
    interview = await staff.start(OPENING + SEIZURE, visit_id="门诊7")
    with caplog.at_level(logging.INFO, "wenzhen.audit"):
        await listed(staff, search="门诊7")
        await staff.call(pb.GetVisitRequest(visit_id="门诊7"))
        await move(staff, interview, VISIT_STATE_SEEN)
        await review(staff, interview, diagnoses=["热性惊厥"])
        await acknowledge(staff, *await alerts(staff))
        await notes(staff)
        await staff.call(pb.GetReportRequest())
        await clinic.client("records").call(pb.ListKeptVisitsRequest())
    lines = [record.fields for record in caplog.records]
    methods = [method.name for method in pb.DESCRIPTOR.services_by_name["DeskService"].methods]
    assert [line["rpc"] for line in lines] == [f"DeskService/{method}" for method in methods]
    assert [line["interviews"] for line in lines] == [[interview.id]] * 7 + [[], []]
    assert str(lines).isascii()


async def test_a_note_published_unfinished_is_published_again_when_the_parent_goes_on(staff):
    interview = await staff.start("孩子三岁，咳嗽两天", visit_id="a")
    await move(staff, interview, VISIT_STATE_SEEN)
    _, token = await notes(staff)
    await staff.answer(interview, "青霉素过敏")
    (event,), _ = await notes(staff, resume_token=token)
    assert "青霉素过敏" in event.note.text
