"""Checking requests, and turning each into the turn that it asks for."""

import math

from wenzhen.common import limits
from wenzhen.common.enums import STATUS
from wenzhen.concepts import ConceptTable
from wenzhen.dialogue.evidence import topic_of
from wenzhen.dialogue.wire import SEXES
from wenzhen.errors import InvalidInput
from wenzhen.history.chart import Fact, Topic
from wenzhen.v1.common_pb2 import STATUS_UNSURE
from wenzhen.v1.dialogue_pb2 import AnswerInterviewRequest, ParseTextRequest, StartInterviewRequest
from wenzhen.v1.form_pb2 import Form
from wenzhen.v1.interview_pb2 import ACTION_FINISH, ACTION_UNDO, Turn

LIGHTEST_KG, HEAVIEST_KG = 0.3, 300


def opening_turn(request: StartInterviewRequest) -> Turn:
    """The first turn, holding the text if there is any."""
    check_names(pack=request.pack, visit_id=request.visit_id, request_id=request.request_id)
    if not 0 <= request.max_questions <= limits.MAX_QUESTIONS:
        raise InvalidInput(f"max_questions must be from 0 to {limits.MAX_QUESTIONS}")
    needs_no_text = request.findings or request.HasField("simulation") or request.HasField("registration")
    if needs_no_text and not request.text:
        return Turn()
    limits.check_text("message", request.text)
    return Turn(text=request.text)


def known_facts(request: StartInterviewRequest, concepts: ConceptTable, rename: bool) -> tuple[Fact, ...]:
    """What the caller sent beside the text. With `rename`, a finding goes under its concept's name."""
    limits.check_count("findings", len(request.findings), limits.MAX_FINDINGS)
    facts, registration = [], request.registration
    if (age_days := known_age(request)) is not None:
        facts.append(Fact(Topic.AGE, number=age_days))
    if registration.sex:
        sex = next((name for name, value in SEXES.items() if value == registration.sex), None)
        if sex is None:
            raise InvalidInput("the sex is unknown; use male or female, or leave it unset")
        facts.append(Fact(Topic.SEX, value=sex))
    if registration.HasField("weight_kg"):
        if not LIGHTEST_KG <= registration.weight_kg <= HEAVIEST_KG:
            raise InvalidInput(f"weight_kg must be from {LIGHTEST_KG} to {HEAVIEST_KG}")
        facts.append(Fact(Topic.WEIGHT, number=registration.weight_kg))
    for finding in request.findings:
        check_names(finding=finding.name)
        status = STATUS.decode(finding.status)
        if not finding.name.strip():
            raise InvalidInput("a finding has no name")
        name = concepts.canonical(finding.name) if rename else finding.name.strip()
        facts.append(Fact(topic_of(name, concepts), name, status, turn=1))
    return tuple(facts)


def next_turn(request: AnswerInterviewRequest) -> Turn:
    """A later turn, holding the one message that was sent."""
    check_names(interview_id=request.interview_id, request_id=request.request_id)
    if request.aside and not request.HasField("text"):
        raise InvalidInput("only text can be sent as an aside")
    match request.WhichOneof("message"):
        case "text":
            limits.check_text("message", request.text)
            return Turn(text=request.text)
        case "option":
            suspected = request.suspected and request.option == STATUS_UNSURE
            return Turn(option=STATUS.encode(STATUS.decode(request.option)), suspected=suspected)
        case "action":
            if request.action not in (ACTION_UNDO, ACTION_FINISH):
                raise InvalidInput("the action is missing or unknown; use undo or finish")
            return Turn(action=request.action)
        case "form":
            _check_form(request.form)
            return Turn(form=request.form)
    raise InvalidInput("the message is empty: send text, an option, a form or an action")


def typed_in(message: Turn | StartInterviewRequest | AnswerInterviewRequest) -> str:
    """All that the parent typed, be it as text or into a form."""
    if isinstance(message, StartInterviewRequest):
        return message.text
    parts = (message.text, *(each.text for each in message.form.answers), message.form.remark)
    return "\n".join(filter(str.strip, parts))


def same_message(one: Turn, other: Turn) -> bool:
    """Whether a request that reuses an id is really a retry."""
    return all(getattr(one, part) == getattr(other, part) for part in ("text", "option", "action", "form"))


def known_age(request: StartInterviewRequest | ParseTextRequest) -> int | None:
    """The age in days that the caller gave, if any."""
    if not 0 <= request.age_days <= limits.MAX_AGE_DAYS:
        raise InvalidInput(f"age_days must be from 0 to {limits.MAX_AGE_DAYS:,}")
    return request.age_days if request.HasField("age_days") else None


def check_names(**fields: str) -> None:
    """Refuse an id or a name that is too long."""
    for field, value in fields.items():
        limits.check_count(f"characters in {field}", len(value), limits.MAX_NAME_CHARACTERS)


def _check_form(form: Form) -> None:
    limits.check_count("answers in the form", len(form.answers), limits.MAX_FORM_ENTRIES)
    typed = len(form.remark) + sum(len(each.text) for each in form.answers)
    limits.check_count("characters in the form", typed, limits.MAX_TEXT_CHARACTERS)
    if len({each.field for each in form.answers}) < len(form.answers):
        raise InvalidInput("the form answers one field twice")
    for answer in form.answers:
        limits.check_count("choices in an answer", len(answer.choices), limits.MAX_FORM_ENTRIES)
        check_names(field=answer.field, choice=max(answer.choices, key=len, default=""))
        if not (math.isfinite(answer.number) and math.isfinite(answer.days)):
            raise InvalidInput(f"the answer to {answer.field!r} is not a finite number")
