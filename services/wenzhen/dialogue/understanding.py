"""What a parent's message changes, given the state of the interview. No model runs here."""

from dataclasses import replace

from wenzhen.concepts import ConceptTable
from wenzhen.dialogue import signs, wording
from wenzhen.dialogue.admission import Admission, capped
from wenzhen.dialogue.answers import Answers
from wenzhen.dialogue.caution import cautiously
from wenzhen.dialogue.quotations import quotation, verbatim
from wenzhen.dialogue.state import (
    Ending,
    Form,
    Interjection,
    Message,
    OfferedQuestion,
    Opening,
    Question,
    QuestionKind,
    State,
    Tap,
    Update,
)
from wenzhen.errors import InvalidInput, NotReady
from wenzhen.findings import Status
from wenzhen.history import Protocols
from wenzhen.history.chart import Fact, Topic
from wenzhen.history.hearing import Occasion
from wenzhen.reader import Analysis, Expecting, Intent, Quantity
from wenzhen.triage import Rules

SHORT_REPLY_CHARACTERS = 8


class Understanding:
    """Turns each kind of message into an `Update`. `turn` is always the number of the turn being taken."""

    def __init__(self, concepts: ConceptTable, rules: Rules, protocols: Protocols) -> None:
        self.concepts, self.rules, self.protocols = concepts, rules, protocols
        self._answers = Answers(concepts, rules, protocols)
        self._admission = Admission(concepts, rules)

    def expecting(self, question: Question | None, field: str = "") -> Expecting:
        """What the reader should know of the open question, or of one of its fields."""
        if question is None:
            return Expecting()
        if screen := question.screen:
            fields = tuple(each for each in screen.fields if each.id == field)
            return self.protocols.expecting(replace(screen, fields=fields or screen.fields))
        match question.kind:
            case QuestionKind.AGE:
                return Expecting(quantities=(Quantity.AGE,))
            case QuestionKind.SYMPTOM:
                return Expecting(
                    findings=(self.concepts.canonical(question.symptom),), question=question.text
                )
            case QuestionKind.CLARIFICATION:
                return Expecting(question=question.text, grave=True)
            case QuestionKind.SCREENING:
                return Expecting(choices=len(question.signs))
        return Expecting()

    def update(self, state: State, message: Message, turn: int) -> Update:
        """What any message changes."""
        match message:
            case Tap():
                return self.tap(state, message, turn)
            case Form():
                return capped(state, self.form(state, message, turn))
            case Analysis():
                return replace(capped(state, self.text(state, message, turn)), questions=message.questions)
            case OfferedQuestion():
                return Update(questions=(message.text,))
            case Interjection():
                return capped(state, self._interjection(state, message.analysis, turn))
            case Opening():
                return self._opening(state, message, turn)
        return Update(stops=state.question is not None)

    def _opening(self, state: State, opening: Opening, turn: int) -> Update:
        if opening.analysis is None:
            return Update(
                opening.known, remark="" if any(fact.turn for fact in opening.known) else wording.WELCOME
            )
        registered = state.after(Update(opening.known))
        told = capped(registered, self._statement(registered, opening.analysis, turn))
        greets = opening.analysis.intent is Intent.GREETING and not told.facts
        remark = wording.GREETING if greets else told.remark
        return Update((*opening.known, *told.facts), remark=remark, questions=opening.analysis.questions)

    def _interjection(self, state: State, analysis: Analysis, turn: int) -> Update:
        if analysis.stop:
            return Update(stops=state.question is not None)
        if analysis.bare or analysis.undo:
            return Update(remark=wording.UNSEEN_QUESTION if analysis.reply and state.question else "")
        told = self._statement(replace(state, step=None), analysis, turn)
        facts = told.facts or (() if _says_something(analysis) else verbatim(state, analysis, turn))
        remark = told.remark or (wording.NOTED if facts else "")
        return Update(facts, remark=remark, correction=told.correction, questions=analysis.questions)

    def tap(self, state: State, tap: Tap, turn: int) -> Update:
        """One of the open question's options."""
        question = _open_question(state)
        if tap.status is Status.PRESENT and question.kind is QuestionKind.AGE:
            raise InvalidInput(
                "the open question asks for an age: answer it in text, or with the option unsure"
            )
        if tap.status is Status.PRESENT and (request := _request_for_more(question)):
            return Update(remark=request, last_try=True)
        if question.kind is QuestionKind.CLOSING:
            return Update(answer=tap.status, stops=tap.status is Status.ABSENT)
        return Update(
            self._admission.admit(state, self._answers.whole(state, question, tap, turn)), tap.status
        )

    def form(self, state: State, form: Form, turn: int) -> Update:
        """The open question's fields. Text in or beside them is searched for danger signs too."""
        question = _open_question(state)
        if not question.fields:
            raise InvalidInput("the open question has no fields: answer it with an option or in text")
        if screen := question.screen:
            facts = list(self.protocols.answer(state.chart, screen, form.answers, turn, form.readings))
        else:
            facts = self._answers.filled_in(state, question, form, turn)
        told = [sign for each in form.readings.values() for sign in signs.from_text(each, self.rules, turn)]
        given = [each for each in form.answers if not each.unsure]
        filled = any(each.choices or each.text or (each.number, each.days) != (None, None) for each in given)
        answer = Status.PRESENT if filled else Status.ABSENT if given else Status.UNSURE
        update = Update(self._admission.admit(state, [*facts, *signs.merge((), told)]), answer)
        if form.remark is None:
            return update
        # The remark may answer the fields that were left out, as 39度 does after two taps.
        left = tuple(each for each in question.fields if each.id not in {a.field for a in form.answers})
        rest = replace(question, fields=left) if left and question.stage else None
        beside = self._statement(replace(state.after(update), step=rest), form.remark, turn)
        kept = beside.facts or verbatim(state, form.remark, turn)
        remark = beside.remark if beside.correction else ""
        return Update(
            (*update.facts, *kept), answer, remark, beside.correction, questions=form.remark.questions
        )

    def text(self, state: State, analysis: Analysis, turn: int) -> Update:
        """Typed text, which may at once answer, add findings, correct earlier ones and ask something."""
        question = state.question
        goodbye = analysis.intent is Intent.CLOSING and len(analysis.text) <= SHORT_REPLY_CHARACTERS
        if analysis.stop or (goodbye and not (state.after_aside or analysis.reply)):
            confirms = state.at(QuestionKind.SUMMARY)
            return Update(answer=Status.ABSENT) if confirms else Update(stops=question is not None)
        if analysis.bare:
            return self._bare(state, analysis, turn)
        update = self._statement(state, analysis, turn)
        if update.facts or update.answer or update.last_try or analysis.questions:
            return update
        if analysis.intent is Intent.CORRECTING:
            return Update(
                remark=wording.ALREADY_NOTED if _says_something(analysis) else wording.WHAT_TO_CORRECT
            )
        if question is None or question.kind is QuestionKind.SUMMARY:
            if question and analysis.reply and len(analysis.text) <= SHORT_REPLY_CHARACTERS:
                return Update(answer=Status.ABSENT)
            if kept := verbatim(state, analysis, turn):
                return Update(kept, remark=wording.NOTED)
        if question and _says_something(analysis) and not question.last_try:
            return Update(remark=wording.ALREADY_NOTED, last_try=True)
        return self._unclear(state, turn)

    def _bare(self, state: State, analysis: Analysis, turn: int) -> Update:
        """A message that is nothing but yes, no, "don't know", a greeting or thanks."""
        question, reply = state.question, analysis.reply
        at_summary = state.at(QuestionKind.SUMMARY)
        if analysis.intent is Intent.CORRECTING and (at_summary or not (question and reply)):
            return Update(remark=wording.WHAT_TO_CORRECT)
        if analysis.intent is Intent.GREETING and reply is None:
            return Update(remark=wording.GREETING)
        thanks = analysis.intent in (Intent.THANKING, Intent.CLOSING)
        if question is None:
            return Update(remark=wording.YOU_ARE_WELCOME if thanks else "")
        # 嗯 and 好的 agree with what was last said. Only 有 says that there is something.
        nods = reply is None or (reply is Status.PRESENT and "有" not in analysis.text)
        if nods and state.after_aside:
            return Update(remark=wording.YOU_ARE_WELCOME if thanks else "")
        if nods and at_summary:
            return Update(answer=Status.ABSENT)
        if nods and thanks and question.kind is not QuestionKind.CLARIFICATION:
            return Update(stops=True) if question.kind is QuestionKind.CLOSING else Update(sounds_final=True)
        if reply is None or (reply is Status.PRESENT and question.kind is QuestionKind.AGE):
            return self._unclear(state, turn)
        if nods and question.kind is QuestionKind.SCREENING:
            return self._unclear(state, turn, wording.WHICH_ONES)
        return self.tap(state, Tap(reply), turn)

    def _statement(self, state: State, analysis: Analysis, turn: int) -> Update:
        """Text with something in it, and whether that answers the open question."""
        analysis = cautiously(state, analysis)
        correcting = analysis.intent is Intent.CORRECTING and bool(state.chart.facts)
        only_asks = bool(analysis.questions) and not (
            analysis.reply or analysis.picks or _says_something(analysis)
        )
        question = None if correcting or only_asks else state.question
        heard = self.protocols.hear(
            state.chart, analysis, turn, question.screen if question else None, _occasion(state)
        )
        if heard.only_agrees and state.at(QuestionKind.SUMMARY) and not correcting:
            return Update(answer=Status.ABSENT)
        told = signs.from_text(analysis, self.rules, turn)
        facts = list(heard.facts)
        if _occasion(state) is not Occasion.READ_BACK:  # there, 不是以前的病 is the likelier sense
            facts += signs.from_earlier_illness(analysis, heard.facts, self.rules, turn)
        if state.chart.age_days is None and analysis.age_days is None:
            facts += [
                Fact(Topic.AGE, str(d), Status.UNSURE, turn, number=d) for d in analysis.possible_age_days
            ]

        answer, answered = None, list[Fact]()
        if question and question.stage:
            answer = (analysis.reply or Status.PRESENT) if heard.answered else None
        elif question:
            if heard.denies and question.signs and analysis.reply is None:
                analysis = replace(analysis, reply=Status.ABSENT)
            answer, answered = self._answers.typed(state, question, analysis, [*facts, *told], turn)
        may_lower = correcting or (answer is None and signs.only_denies(analysis.doc, told))
        merged = signs.merge((fact for fact in answered if fact.topic is Topic.SIGN), told)
        others = [fact for fact in answered if fact.topic is not Topic.SIGN]
        admitted = self._admission.admit(state, [*facts, *others, *merged], may_lower)
        unprompted = _occasion(state) is Occasion.HISTORY and not (question and question.stage)
        if unprompted and any(fact.status is Status.PRESENT and fact.label for fact in told):
            admitted += (quotation(analysis, turn),)  # with a danger sign, every word may matter
        elif admitted or answer or state.at(QuestionKind.SUMMARY) or state.question is None:
            asked = question.signs if question and question.kind is QuestionKind.CLARIFICATION else ()
            subject = self.rules.sign_name(asked[0]) if len(asked) == 1 else ""
            admitted += tuple(replace(fact, label=subject) for fact in heard.remark)

        if changes := [*heard.corrected, *self._admission.lowered(state, admitted, heard.corrected)]:
            return Update(admitted, answer, wording.corrected(changes), correction=True)
        if (
            question
            and question.kind is QuestionKind.SCREENING
            and not answer
            and analysis.reply is Status.PRESENT
        ):
            return Update(admitted, remark=wording.WHICH_ONES, last_try=not question.last_try)
        if not admitted or answer or state.step is None:
            return Update(admitted, answer)
        if question and question.screen and question.last_try:  # a parent with other things to say is let on
            skipped = self.protocols.skip(state.chart.adding(admitted), question.screen, Status.UNSURE, turn)
            shown = (fact for fact in skipped if fact.topic is Topic.SHOWN)
            return Update((*admitted, *shown), Status.UNSURE, wording.NOTED)
        return Update(
            admitted,
            remark=wording.NOTED,
            last_try=bool(question and question.stage and not analysis.questions),
        )

    def _unclear(self, state: State, turn: int, request: str = wording.NOT_UNDERSTOOD) -> Update:
        """The question is put once more, and then skipped."""
        if state.question is None:
            return Update()
        if state.question.last_try:
            return self.tap(state, Tap(Status.UNSURE), turn)
        return Update(remark=request, last_try=True)


def revises_last_answer(state: State, analysis: Analysis) -> bool:
    """不对，没有 is a new answer to the question before, unless the open one has just been put again."""
    question = state.question
    about_open_question = question is not None and (
        question.last_try or question.kind is QuestionKind.SUMMARY
    )
    corrects = analysis.intent is Intent.CORRECTING and analysis.bare and analysis.reply is not None
    return corrects and not about_open_question


def asks_to_undo(state: State, analysis: Analysis) -> bool:
    """撤销, or a bare 说错了. After the read-back, 错了 means that the read-back is wrong."""
    at_summary = state.at(QuestionKind.SUMMARY)
    return analysis.undo and not (at_summary and analysis.intent is Intent.CORRECTING)


def _occasion(state: State) -> Occasion:
    if not state.format.takes_history:
        return Occasion.NO_HISTORY
    return (
        Occasion.READ_BACK
        if state.at(QuestionKind.SUMMARY) or isinstance(state.step, Ending)
        else Occasion.HISTORY
    )


def _open_question(state: State) -> Question:
    if state.question is None:
        raise NotReady("the interview has ended, so there is no question to answer; send text or undo")
    return state.question


def _request_for_more(question: Question) -> str:
    """A bare yes says nothing of which item on a screen is meant, so the parent is asked, once."""
    if question.last_try:
        return ""
    if question.kind is QuestionKind.SUMMARY:
        return wording.WHAT_TO_CORRECT
    one_tick = len(question.fields) == 1 and len(question.fields[0].choices) == 1
    return wording.WHICH_ONES if question.stage and not one_tick else ""


def _says_something(analysis: Analysis) -> bool:
    return bool(analysis.measurements or analysis.corrections or any(m.is_finding for m in analysis.mentions))
