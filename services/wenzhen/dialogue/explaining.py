"""What is worked out for the doctor on request: the reasons behind an interview, and its hand-off."""

import json
from collections.abc import Iterable
from contextlib import suppress

from wenzhen.common.enums import STATUS
from wenzhen.dialogue import wire
from wenzhen.dialogue.conversation import Conversation
from wenzhen.dialogue.record import replay, view
from wenzhen.dialogue.state import QuestionKind
from wenzhen.errors import WenzhenError
from wenzhen.handoff.fhir import bundle
from wenzhen.handoff.note import intake_note
from wenzhen.handoff.ranking import shown_conditions
from wenzhen.handoff.summary import summarise
from wenzhen.policy import Contribution
from wenzhen.v1 import dialogue_pb2 as pb
from wenzhen.v1.record_pb2 import InterviewRecord


async def explain(record: InterviewRecord, conversation: Conversation) -> pb.ExplainInterviewResponse:
    """Empty when the interview offers no ranking, as after a danger sign."""
    response = pb.ExplainInterviewResponse()
    if not record.turns[-1].conditions:
        return response
    state, policy = replay(record), conversation.policy(record)
    evidence, question = conversation.interviewer.evidence(state), state.question
    if question and question.kind is QuestionKind.SYMPTOM and policy.pack.symptom_id(question.symptom):
        for each in await policy.explain_question(evidence, question.symptom):
            response.separations.add(
                condition=each.condition, if_present=each.if_present, if_absent=each.if_absent
            )
    listed = {each.name: each.not_to_be_missed for each in record.turns[-1].conditions}
    only_dangers = not question and all(listed.values())  # the rest of the ranking was withheld
    for weighed in await policy.explain_conditions(evidence):
        if only_dangers and weighed.condition not in listed:
            continue
        response.conditions.add(
            condition=weighed.condition,
            probability=weighed.probability,
            supporting=_contributions(weighed.supporting),
            opposing=_contributions(weighed.opposing),
        )
    return response


async def hand_off(
    record: InterviewRecord, conversation: Conversation, time_zone: str
) -> pb.GetHandoffResponse:
    """The record needs no model, so in an outage it goes out with the stored ranking and no reasons."""
    interviewer, state = conversation.interviewer, replay(record)
    interview, reasons = view(record, chart=state.chart, time_zone=time_zone), pb.ExplainInterviewResponse()
    with suppress(WenzhenError):
        if state.question and interview.conditions:  # taps since the last ranking may have added findings
            policy = conversation.policy(record)
            decision = await policy.rank(interviewer.evidence(state))
            del interview.conditions[:]
            interview.conditions.extend(wire.conditions(decision, policy.pack, None))
        if interview.conditions:
            reasons = await explain(record, conversation)
    shown = shown_conditions(interview.conditions)  # so that the note, the Bundle and the desk agree
    del interview.conditions[:]
    interview.conditions.extend(shown)
    summary = summarise(state.chart, interviewer.protocols)
    parts = interview, reasons.conditions, interviewer.concepts, interviewer.rules, summary
    return pb.GetHandoffResponse(
        note=intake_note(*parts),
        fhir_bundle=json.dumps(bundle(*parts), ensure_ascii=False),
        sections=wire.sections(summary.sections),
        finished=state.question is None,
        department=interview.department,
        conditions=interview.conditions,
        record=summary.record,
        patient=summary.patient,
    )


def _contributions(contributions: Iterable[Contribution]) -> list[pb.Contribution]:
    return [
        pb.Contribution(symptom=each.symptom, status=STATUS.encode(each.status), change=each.change)
        for each in contributions
    ]
