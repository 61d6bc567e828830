"""An interview between two turns, and what one message changes in it."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from wenzhen.findings import Status, StopReason, Urgency
from wenzhen.handoff.summary import Section
from wenzhen.history.chart import Chart, Fact, Topic
from wenzhen.history.screens import Answer, Field, Screen, Stage
from wenzhen.reader import Analysis
from wenzhen.triage import Setting


class QuestionKind(StrEnum):
    """Who wants a question asked. `interview.proto` describes each."""

    SYMPTOM = "symptom"
    AGE = "age"
    SCREENING = "screening"
    CLARIFICATION = "clarification"
    COMPLAINT = "complaint"
    HISTORY = "history"
    SUMMARY = "summary"
    CLOSING = "closing"


SAFETY_KINDS = (QuestionKind.AGE, QuestionKind.SCREENING, QuestionKind.CLARIFICATION)


class Option(NamedTuple):
    """A button that answers a whole question."""

    status: Status
    label: str


@dataclass(frozen=True)
class Question:
    """What the parent is asked. It has a `stage` when it is one of the protocols' screens."""

    kind: QuestionKind
    id: str
    text: str
    options: tuple[Option, ...] = ()
    title: str = ""
    fields: tuple[Field, ...] = ()
    stage: Stage | None = None
    symptom: str = ""
    signs: tuple[str, ...] = ()
    read_back: tuple[Section, ...] = ()
    repeated: bool = False
    last_try: bool = False

    @property
    def screen(self) -> Screen | None:
        """The protocols' screen that this question puts, if it is one."""
        if self.stage is None:
            return None
        deniable = any(option.status is Status.ABSENT for option in self.options)
        return Screen(self.id, self.stage, self.title, self.text, self.fields, deniable)


@dataclass(frozen=True)
class Ending:
    """The end of an interview. More text may still resume it."""

    reason: StopReason
    early: bool = False


Step = Question | Ending


class Answered(NamedTuple):
    """A question that is done with."""

    kind: QuestionKind
    id: str
    stage: Stage | None = None
    signs: tuple[str, ...] = ()


@dataclass(frozen=True)
class Format:
    """How an interview is held, which is fixed when it opens."""

    takes_history: bool = True  # otherwise one symptom at a time, as in the literature
    triage: bool = True
    max_questions: int = 0  # of the policy
    setting: Setting = Setting.HOME


@dataclass(frozen=True)
class Tap:
    """One of the open question's options."""

    status: Status
    suspected: bool = False


@dataclass(frozen=True)
class Form:
    """The open question's fields filled in, with a reading of each text typed into or beside them."""

    answers: tuple[Answer, ...]
    readings: dict[str, Analysis] = field(default_factory=dict)
    remark: Analysis | None = None


@dataclass(frozen=True)
class Opening:
    """What the clinic's app knows, and the parent's first words if there are any."""

    known: tuple[Fact, ...] = ()
    analysis: Analysis | None = None


@dataclass(frozen=True)
class Interjection:
    """Text that answers no question, as when it was typed under one that has since been answered."""

    analysis: Analysis


@dataclass(frozen=True)
class OfferedQuestion:
    """A stored question that the parent picked. Its words say nothing of the child."""

    text: str


@dataclass(frozen=True)
class Finish:
    """The parent stops here."""


Message = Opening | Analysis | Interjection | OfferedQuestion | Tap | Form | Finish


def typed_text(message: Message) -> str:
    """The parent's own words in a message."""
    match message:
        case Analysis(text=text) | Opening(analysis=Analysis(text=text)) | Interjection(Analysis(text=text)):
            return text
        case Form(readings=readings, remark=remark):
            return "\n".join(each.text for each in (*readings.values(), remark) if each)
    return ""


@dataclass(frozen=True)
class Update:
    """What one message changes. `answer` is set when it closes the open question."""

    facts: tuple[Fact, ...] = ()
    answer: Status | None = None
    remark: str = ""  # a word on the message, for the parent
    correction: bool = False
    last_try: bool = False  # it did not do as an answer, and the next such message skips the question
    stops: bool = False
    questions: tuple[str, ...] = ()  # the parent's own
    sounds_final: bool = False  # thanks or the like, which may or may not be a goodbye

    @property
    def moves_on(self) -> bool:
        """Whether the next step has to be chosen afresh."""
        return bool(self.facts or self.answer or self.stops or self.sounds_final)


@dataclass(frozen=True)
class State:
    """All that the next turn depends on. `step` is None before the first turn."""

    format: Format = Format()
    chart: Chart = field(default_factory=Chart)
    step: Step | None = None
    urgency: Urgency = Urgency.ROUTINE
    answered: tuple[Answered, ...] = ()
    shown: frozenset[str] = frozenset()  # the ids of all questions put so far
    first_text: str = ""
    complaint_text: str = ""  # the first text to volunteer a symptom
    after_aside: bool = False  # the last reply dealt with a side question

    @property
    def question(self) -> Question | None:
        """The question that the parent has in front of them."""
        return self.step if isinstance(self.step, Question) else None

    @property
    def screens(self) -> int:
        """How many screens have been answered."""
        return len(self.answered) - self.count(QuestionKind.CLOSING)

    def at(self, kind: QuestionKind) -> bool:
        """Whether the open question is of this kind."""
        return self.question is not None and self.question.kind is kind

    def count(self, *kinds: QuestionKind) -> int:
        """How many questions of these kinds have been answered."""
        return sum(each.kind in kinds for each in self.answered)

    def after(self, update: Update, text: str = "") -> "State":
        """The state once a message is taken in, and before the next step is chosen."""
        answered, question = self.answered, self.question
        if update.answer and question:
            answered += (Answered(question.kind, question.id, question.stage, question.signs),)
        return replace(
            self,
            chart=self.chart.adding(update.facts) if update.facts else self.chart,
            answered=answered,
            first_text=self.first_text or text,
            complaint_text=self.complaint_text or (text if volunteers_a_symptom(update.facts) else ""),
        )


def volunteers_a_symptom(facts: tuple[Fact, ...]) -> bool:
    """Whether the parent named a symptom in their own words."""
    return any(fact.topic is Topic.SYMPTOM and fact.status is Status.PRESENT and fact.end for fact in facts)
