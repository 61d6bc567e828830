"""Plain Python values as the messages that a request carries."""

from collections.abc import Mapping, Sequence

from wenzhen.errors import InvalidInput
from wenzhen.v1.dialogue_pb2 import Registration
from wenzhen.v1.form_pb2 import FIELD_KIND_DURATION, FieldAnswer, Form
from wenzhen.v1.interview_pb2 import Question

Value = str | Sequence[str] | float | None


def form_of(question: Question, answers: Mapping[str, Value], remark: str = "") -> Form:
    """A string is a choice if it is one's id or label, and otherwise text."""
    fields = {field.id: field for field in question.fields}
    form = Form(remark=remark)
    for name, value in answers.items():
        if name not in fields:
            raise InvalidInput(
                f"the open question has no field {name!r}; it has: {', '.join(fields) or 'none'}"
            )
        field, answer = fields[name], FieldAnswer(field=name, unsure=value is None)
        ids = {key: choice.id for choice in field.choices for key in (choice.label, choice.id)}
        if isinstance(value, int | float):
            setattr(answer, "days" if field.kind == FIELD_KIND_DURATION else "number", value)
        elif isinstance(value, str) and value not in ids:
            answer.text = value
        elif value is not None:
            answer.choices.extend(
                ids.get(each, each) for each in ([value] if isinstance(value, str) else value)
            )
        form.answers.append(answer)
    return form


def registration_of(sex: str | None, weight_kg: float | None, setting: str | None) -> Registration:
    """What the clinic knows of the child, beside the age."""
    if sex not in (None, "male", "female"):
        raise InvalidInput(f"the sex is {sex!r}; use male or female")
    if setting not in (None, "home", "waiting_room"):
        raise InvalidInput(f"the setting is {setting!r}; use home or waiting_room")
    return Registration(
        sex=sex and f"SEX_{sex.upper()}",
        weight_kg=weight_kg,
        setting=setting and f"SETTING_{setting.upper()}",
    )
