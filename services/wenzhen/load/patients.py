"""Patients made up from a pack's symptoms. They load a service as real ones do, and mean nothing else."""

import random
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from wenzhen.v1.common_pb2 import STATUS_ABSENT, STATUS_PRESENT, STATUS_UNSURE
from wenzhen.v1.dialogue_pb2 import AnswerInterviewRequest, StartInterviewRequest
from wenzhen.v1.form_pb2 import FIELD_KIND_DURATION, FIELD_KIND_NUMBER, FIELD_KIND_SEVERAL, Field, FieldAnswer
from wenzhen.v1.interview_pb2 import QUESTION_KIND_SYMPTOM, Finding, Interview

Typing = Literal["nothing", "opening", "everything"]

AGE_DAYS = 3 * 365
REPLIES = {STATUS_PRESENT: "有一点", STATUS_ABSENT: "没有", STATUS_UNSURE: "不太清楚"}
REPLY_WEIGHTS = (2, 5, 3)
TICK_CHANCE = 0.15
LONGEST_DAYS = 3


@dataclass(frozen=True)
class Patients:
    """Patient `number` always says the same things. `typing` is what they type rather than pick.

    Without `history` they are asked one symptom at a time.
    """

    pack: str
    symptoms: Sequence[str]
    typing: Typing = "opening"
    seed: int = 0
    history: bool = True

    def opening(self, number: int) -> StartInterviewRequest:
        """One or two symptoms. The danger-sign rules run, but staff never see the interview."""
        chance = random.Random(f"{self.seed}/{number}")
        told = chance.sample(self.symptoms, min(chance.randint(1, 2), len(self.symptoms)))
        request = StartInterviewRequest(pack=self.pack, request_id=secrets.token_hex(16))
        request.simulation.triage, request.simulation.history = True, self.history
        if self.typing == "nothing":
            request.age_days = AGE_DAYS
            request.findings.extend(Finding(name=name, status=STATUS_PRESENT) for name in told)
        else:
            request.text = f"医生你好，孩子三岁，这两天{'，还有点'.join(told)}，在家没有吃过药。"
        return request

    def answer(self, number: int, interview: Interview) -> AnswerInterviewRequest:
        """The reply to the open question. Every danger sign is denied, and the read-back confirmed."""
        question, status = interview.question, STATUS_ABSENT
        chance = random.Random(f"{self.seed}/{number}/{question.symptom or question.id}")
        request = AnswerInterviewRequest(
            interview_id=interview.id, revision=interview.revision, request_id=f"turn-{interview.revision}"
        )
        if question.fields and not question.signs and not question.repeated:
            answers = [_fill(field, chance) for field in question.fields]
            if self.typing == "everything":
                request.text = "，".join(filter(None, map(_in_words, question.fields, answers))) or "没有"
            else:
                request.form.answers.extend(answers)
            return request
        if question.kind == QUESTION_KIND_SYMPTOM and not question.fields:
            (status,) = chance.choices(list(REPLIES), REPLY_WEIGHTS)
        if self.typing == "everything":
            request.text = REPLIES[status]
        else:
            request.option = status
        return request


def _fill(field: Field, chance: random.Random) -> FieldAnswer:
    answer = FieldAnswer(field=field.id)
    if field.kind == FIELD_KIND_SEVERAL:
        answer.choices.extend(
            each.id for each in field.choices if not each.exclusive and chance.random() < TICK_CHANCE
        )
    elif field.kind == FIELD_KIND_NUMBER:
        answer.number = round(field.minimum + (field.maximum - field.minimum) / 3)
    elif field.kind == FIELD_KIND_DURATION:
        answer.days = chance.randint(1, LONGEST_DAYS)
    elif field.choices:
        answer.choices.append(chance.choice(field.choices).id)
    else:
        answer.unsure = True
    return answer


def _in_words(field: Field, answer: FieldAnswer) -> str:
    if answer.HasField("number"):
        return f"{answer.number:g}{field.unit}"
    if answer.HasField("days"):
        return f"{answer.days:g}天"
    return "，".join(each.label for each in field.choices if each.id in answer.choices)
