"""What a line typed in the terminal stands for: letters pick choices, and a digit presses a button."""

import re
import unicodedata
from itertools import chain, product
from string import ascii_lowercase

from wenzhen.common.enums import STATUS
from wenzhen.findings import Status
from wenzhen.v1.form_pb2 import FIELD_KIND_DURATION, FIELD_KIND_NUMBER, FieldAnswer, Form
from wenzhen.v1.interview_pb2 import Interview, Question

_LEADING_KEYS = re.compile(r"((?:[a-z]{1,2}(?:[\s,、;]+|$))+)(.*)", re.IGNORECASE | re.DOTALL)


def choice_keys(question: Question) -> dict[tuple[str, str], str]:
    """A letter for each field's choice. They run on from one field to the next, so one line answers all."""
    letters = chain(ascii_lowercase, map("".join, product(ascii_lowercase, repeat=2)))
    choices = ((field.id, choice.id) for field in question.fields for choice in field.choices)
    return dict(zip(choices, letters, strict=False))


def takes_a_number(question: Question) -> bool:
    """Whether a digit is an answer in itself, as 3 is after the question about age."""
    return any(field.kind in (FIELD_KIND_NUMBER, FIELD_KIND_DURATION) for field in question.fields)


def read_line(interview: Interview, line: str) -> Status | Form | str:
    """The button, the choices with any words after them, an offered question, or else the line itself."""
    question, typed = interview.question, unicodedata.normalize("NFKC", line).strip()
    offered = interview.turns[-1].side_answer.offered_questions
    if picked := {f"?{number}": text for number, text in enumerate(offered, 1)}.get(typed):
        return picked
    buttons = {str(number): option for number, option in enumerate(question.options, 1)}
    if typed in buttons and not takes_a_number(question):
        return STATUS.decode(buttons[typed].status)
    choices = {key: choice for choice, key in choice_keys(question).items()}
    found = _LEADING_KEYS.fullmatch(typed)
    keys = re.findall("[a-z]+", found[1].lower()) if found else []
    if not found or not set(keys) <= choices.keys():
        return line
    answers: dict[str, FieldAnswer] = {}
    for field, choice in map(choices.__getitem__, keys):
        answers.setdefault(field, FieldAnswer(field=field)).choices.append(choice)
    return Form(answers=answers.values(), remark=found[2])
