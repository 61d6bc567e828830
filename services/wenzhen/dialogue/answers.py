"""The facts that an answer to the open question gives, whether it was tapped, filled in or typed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from wenzhen.concepts import ConceptTable
from wenzhen.dialogue import questions, signs
from wenzhen.dialogue.evidence import possible_ages
from wenzhen.dialogue.state import (
    Form,
    Question,
    QuestionKind,
    State,
    Tap,
)
from wenzhen.errors import InvalidInput
from wenzhen.findings import Status
from wenzhen.history import Protocols
from wenzhen.history.chart import Fact, Topic
from wenzhen.history.screens import Answer
from wenzhen.reader import Analysis
from wenzhen.triage import Rules, SignQuestion

YOUNG_INFANT, YOUNG_INFANT_DAYS = "young_infant", 90


@dataclass(frozen=True)
class Answers:
    """Knows what each kind of question asks."""

    concepts: ConceptTable
    rules: Rules
    protocols: Protocols

    def whole(self, state: State, question: Question, tap: Tap, turn: int) -> list[Fact]:
        """What a yes, a no or a "not sure" to the whole question says."""
        if screen := question.screen:
            return list(self.protocols.skip(state.chart, screen, tap.status, turn))
        if question.kind is QuestionKind.SYMPTOM:
            return [
                Fact(Topic.SYMPTOM, question.symptom, tap.status, turn, asked=True, suspected=tap.suspected)
            ]
        if not question.signs:
            return []
        facts = signs.from_answer(self.rules.answer(_sign_question(question), tap.status), self.rules, turn)
        if question.signs == (YOUNG_INFANT,) and tap.status is not Status.UNSURE:
            young = tap.status is Status.PRESENT
            left = [days for days in possible_ages(state.chart) if (days < YOUNG_INFANT_DAYS) == young]
            if len(left) == 1:
                facts.append(Fact(Topic.AGE, turn=turn, number=left[0], asked=True))
            else:
                facts += [replace(fact, withdrawn=True) for fact in state.chart.about(Topic.AGE)]
        return facts

    def filled_in(self, state: State, question: Question, form: Form, turn: int) -> list[Fact]:
        """The age, the sex or the ticked danger signs."""
        facts: list[Fact] = []
        for name, answer in _checked(question, form.answers).items():
            if name == questions.SIGNS_FIELD and answer.unsure and not answer.choices:
                facts += self.whole(state, question, Tap(Status.UNSURE), turn)
            elif name == questions.SIGNS_FIELD:
                ticked = self.rules.ticked(_sign_question(question), answer.choices)
                facts += signs.from_answer(ticked, self.rules, turn)
            elif name == questions.SEX_FIELD and answer.choices:
                facts.append(Fact(Topic.SEX, turn=turn, value=answer.choices[0], asked=True))
            elif (
                name == questions.AGE_FIELD and (days := _age_in(answer, form.readings.get(name))) is not None
            ):
                facts.append(Fact(Topic.AGE, turn=turn, number=days, asked=True))
        return facts

    def typed(
        self, state: State, question: Question, analysis: Analysis, facts: Sequence[Fact], turn: int
    ) -> tuple[Status | None, list[Fact]]:
        """How a statement answers a question that is not the protocols', and what that adds to `facts`."""
        reply = analysis.reply
        match question.kind:
            case QuestionKind.AGE:
                if any(fact.topic is Topic.AGE and not fact.name for fact in facts):
                    return Status.PRESENT, []
                return (reply if reply is Status.UNSURE else None), []
            case QuestionKind.SCREENING:
                if analysis.picks:
                    return self._picked(question, analysis, turn)
                reply = (
                    None if reply is Status.PRESENT else reply
                )  # a remark is never "yes" to the whole list
            case QuestionKind.CLARIFICATION:
                named = {
                    fact.status for fact in facts if fact.topic is Topic.SIGN and fact.name in question.signs
                }
                reply = Status.PRESENT if Status.PRESENT in named else reply or next(iter(named), None)
            case QuestionKind.SYMPTOM:
                asked = self.concepts.canonical(question.symptom)
                reply = next((each.status for each in analysis.findings if each.name == asked), reply)
            case _:
                return None, []
        return reply, self.whole(state, question, Tap(reply), turn) if reply else []

    def _picked(self, question: Question, analysis: Analysis, turn: int) -> tuple[Status | None, list[Fact]]:
        """第二个有. Denying only some of the list leaves the rest open."""
        picked = {question.signs[place]: status for place, status in analysis.picks}
        if set(picked.values()) == {Status.ABSENT}:
            done = len(picked) == len(question.signs)
            return (Status.ABSENT if done else None), signs.from_answer(picked, self.rules, turn)
        rest = dict.fromkeys(question.signs if analysis.reply is Status.ABSENT else (), Status.ABSENT)
        answer = Status.PRESENT if Status.PRESENT in picked.values() else Status.UNSURE
        return answer, signs.from_answer(rest | picked, self.rules, turn)


def _sign_question(question: Question) -> SignQuestion:
    return SignQuestion(question.symptom, question.text, question.signs)


def _checked(question: Question, answers: Sequence[Answer]) -> Mapping[str, Answer]:
    choices = {field.id: {choice.id for choice in field.choices} for field in question.fields}
    for answer in answers:
        if answer.field not in choices:
            raise InvalidInput(f"the open question has no field {answer.field!r}")
        if unknown := set(answer.choices) - choices[answer.field]:
            raise InvalidInput(f"the field {answer.field!r} has no choice {min(unknown)!r}")
        if len(answer.choices) > 1 and answer.field != questions.SIGNS_FIELD:
            raise InvalidInput(f"the field {answer.field!r} takes one choice")
    return {answer.field: answer for answer in answers}


def _age_in(answer: Answer, reading: Analysis | None) -> int | None:
    if answer.choices:
        return int(answer.choices[0])
    if answer.days is not None:
        if not 0 <= answer.days <= questions.OLDEST_CHILD_DAYS:
            raise InvalidInput(f"the age must be from 0 to {questions.OLDEST_CHILD_DAYS:,} days")
        return round(answer.days)
    if answer.number is not None or (reading and reading.age_days is None):
        raise InvalidInput("the age could not be read: send it as `days`, or as text such as 3岁 or 8个月")
    return reading.age_days if reading else None
