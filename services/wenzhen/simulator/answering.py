"""How a simulated patient deals with each kind of question in a whole interview."""

from wenzhen.findings import Status
from wenzhen.simulator.patient import Patient
from wenzhen.v1.form_pb2 import FIELD_KIND_SEVERAL, Form
from wenzhen.v1.interview_pb2 import QUESTION_KIND_SYMPTOM, Question


def symptoms_on(question: Question) -> list[str]:
    """The symptoms that the policy's question asks about: one, or a list to tick."""
    if question.kind != QUESTION_KIND_SYMPTOM:
        return []
    listed = [choice.id for field in question.fields for choice in field.choices if not choice.exclusive]
    return listed or [question.symptom]


def respond(patient: Patient, question: Question) -> Status | Form:
    """A case records symptoms alone: no age, course or drugs, and no danger sign beyond its symptoms."""
    if question.kind == QUESTION_KIND_SYMPTOM and not question.fields:
        return patient.answer(question.symptom)
    if question.signs or not question.fields:
        return Status.ABSENT if question.signs or question.read_back else Status.UNSURE
    symptoms, form = symptoms_on(question), Form()
    for field in question.fields:
        known = [each.id for each in field.choices if each.id in symptoms or each.id in patient.symptoms]
        statuses = {name: patient.answer(name) for name in known}
        ticked = [name for name, status in statuses.items() if status is Status.PRESENT]
        if field.kind == FIELD_KIND_SEVERAL and (ticked or (symptoms and Status.ABSENT in statuses.values())):
            form.answers.add(field=field.id, choices=ticked)
    return form if form.answers else Status.UNSURE
