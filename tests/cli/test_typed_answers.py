import pytest

from wenzhen.cli.typed_answers import read_line
from wenzhen.findings import Status
from wenzhen.v1.form_pb2 import Form
from wenzhen.v1.interview_pb2 import Interview

TICKS = {"id": "signs", "kind": "FIELD_KIND_SEVERAL", "choices": [{"id": "x"}, {"id": "y"}]}
NUMBER = {"id": "peak", "kind": "FIELD_KIND_NUMBER", "choices": [{"id": "z"}]}


def asking(*fields):
    question = {"fields": fields, "options": [{"status": "STATUS_PRESENT"}, {"status": "STATUS_ABSENT"}]}
    return Interview(question=question, turns=[{"side_answer": {"offered_questions": ["水痘的隔离期"]}}])


@pytest.mark.parametrize(
    ("fields", "line", "meant"),
    [
        ([TICKS], "2", Status.ABSENT),
        ([TICKS, NUMBER], "2", "2"),
        ([TICKS], "Ａ，b", Form(answers=[{"field": "signs", "choices": ["x", "y"]}])),
        (
            [TICKS, NUMBER],
            "c 最高39度",
            Form(answers=[{"field": "peak", "choices": ["z"]}], remark="最高39度"),
        ),
        ([TICKS], "b超做过了", "b超做过了"),
        ([TICKS], "ok", "ok"),
        ([TICKS], "？1", "水痘的隔离期"),
    ],
)
def test_a_line_is_a_button_some_choices_or_just_text(fields, line, meant):
    assert read_line(asking(*fields), line) == meant
