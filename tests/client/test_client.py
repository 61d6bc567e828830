import pytest

from tests.support.interviews import OPENING
from tests.support.servers import Service, write_key
from wenzhen.client import AsyncClient
from wenzhen.client.forms import form_of
from wenzhen.errors import Forbidden, InvalidInput
from wenzhen.v1.form_pb2 import Form
from wenzhen.v1.interview_pb2 import Question

QUESTION = Question(
    fields=[
        {"id": "onset", "kind": "FIELD_KIND_DURATION"},
        {"id": "times", "kind": "FIELD_KIND_NUMBER"},
        {"id": "stool", "kind": "FIELD_KIND_SEVERAL", "choices": [{"id": "watery", "label": "像水一样"}]},
    ]
)


@pytest.mark.parametrize(
    ("field", "value", "sent"),
    [
        ("onset", 2, {"days": 2}),
        ("onset", "前天开始", {"text": "前天开始"}),
        ("times", 0, {"number": 0}),
        ("times", None, {"unsure": True}),
        ("stool", "像水一样", {"choices": ["watery"]}),
        ("stool", ["watery"], {"choices": ["watery"]}),
        ("stool", [], {}),
    ],
)
def test_a_plain_value_becomes_the_answer_that_its_field_takes(field, value, sent):
    assert form_of(QUESTION, {field: value}) == Form(answers=[{"field": field, **sent}])


def test_an_unknown_field_lists_the_known_ones():
    with pytest.raises(InvalidInput, match="onset, times, stool"):
        form_of(QUESTION, {"colour": "绿"})


async def test_a_kiosk_goes_on_with_the_parents_token_and_no_further(tmp_path):
    with Service("dialogue", token_key_file=write_key(tmp_path)) as server:
        async with AsyncClient(server.address, token=server.token("kiosk")) as kiosk:
            interview = await kiosk.answer(await kiosk.start(OPENING), "没有")
            assert await kiosk.get((await kiosk.start("孩子拉肚子")).id) != interview
            with pytest.raises(Forbidden):
                await kiosk.handoff(interview.id)
            async with AsyncClient(server.address, token=kiosk.parent_token(interview)) as parent:
                assert await parent.get(interview.id) == interview
