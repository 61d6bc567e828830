"""Invented families, and how they answer an interview."""

import csv
from dataclasses import dataclass
from pathlib import Path

from wenzhen.dialogue.servicer import DialogueServicer
from wenzhen.v1.common_pb2 import STATUS_ABSENT, STATUS_UNSURE
from wenzhen.v1.dialogue_pb2 import AnswerInterviewRequest, StartInterviewRequest
from wenzhen.v1.form_pb2 import (
    FIELD_KIND_CHOICE,
    FIELD_KIND_DURATION,
    FIELD_KIND_SEVERAL,
    Field,
    FieldAnswer,
    Form,
)
from wenzhen.v1.interview_pb2 import Interview

TABLE = Path(__file__).with_name("families.tsv")
MAX_SCREENS, LATER_SYMPTOM_DAYS = 40, 2


@dataclass(frozen=True)
class Family:
    """What a parent types first, the choices that they tick when offered, and what the doctor finds."""

    opening: str
    answers: tuple[str, ...]
    diagnosis: str

    async def interview(self, dialogue: DialogueServicer) -> Interview:
        """Answer to the end."""
        interview = (await dialogue.StartInterview(StartInterviewRequest(text=self.opening))).interview
        days = min(interview.measurements.duration_days or 1, LATER_SYMPTOM_DAYS)
        while interview.HasField("question") and interview.revision <= MAX_SCREENS:
            request, fields = AnswerInterviewRequest(interview_id=interview.id), interview.question.fields
            if answers := [answer for field in fields if (answer := self._answer(field, days))]:
                request.form.CopyFrom(Form(answers=answers))
            else:
                request.option = STATUS_UNSURE if fields else STATUS_ABSENT
            interview = (await dialogue.AnswerInterview(request)).interview
        return interview

    def _answer(self, field: Field, days: float) -> FieldAnswer | None:
        ticked = [choice.id for choice in field.choices if choice.id in self.answers]
        if field.kind == FIELD_KIND_SEVERAL:
            return FieldAnswer(field=field.id, choices=ticked)
        if field.kind == FIELD_KIND_DURATION:
            return FieldAnswer(field=field.id, days=days)
        picked = ticked or [choice.id for choice in field.choices if choice.exclusive]
        if field.kind == FIELD_KIND_CHOICE:
            picked = picked[:1]
        return FieldAnswer(field=field.id, choices=picked) if picked else None


def read_families() -> list[Family]:
    """The shipped ones."""
    with TABLE.open(encoding="utf-8", newline="") as file:
        return [
            Family(row["opening"], tuple(row["answers"].split("、")), row["diagnosis"])
            for row in csv.DictReader(file, delimiter="\t")
        ]
