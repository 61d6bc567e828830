"""What a parent's message changes, given the state of the interview. No model runs here."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from wenzhen.common import limits
from wenzhen.concepts import ConceptTable
from wenzhen.dialogue import questions, signs, wording
from wenzhen.dialogue.caution import cautiously
from wenzhen.dialogue.evidence import FINDINGS, possible_ages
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
from wenzhen.findings import Status, Urgency
from wenzhen.history import Protocols
from wenzhen.history.chart import Fact, Topic
from wenzhen.history.hearing import Occasion
from wenzhen.history.schema import Heading
from wenzhen.history.screens import Answer
from wenzhen.reader import Analysis, Expecting, Intent, Quantity
from wenzhen.triage import Rules, SignQuestion

YOUNG_INFANT, YOUNG_INFANT_DAYS = "young_infant", 90
NAMED_TOPICS = (
    *FINDINGS,
    Topic.DRUG,
    Topic.TEST,
    Topic.PROCEDURE,
    Topic.ALLERGY,
    Topic.PAST,
    Topic.FAMILY,
    Topic.CONTACT,
)
REMARK_CHARACTERS = 200
SHORT_REPLY_CHARACTERS = 8


@dataclass(frozen=True)
class Understanding:
    """Turns each kind of message into an `Update`. `turn` is always the number of the turn being taken."""

    concepts: ConceptTable
    rules: Rules
    protocols: Protocols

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
                return _capped(state, self.form(state, message, turn))
            case Analysis():
                return replace(_capped(state, self.text(state, message, turn)), questions=message.questions)
            case OfferedQuestion():
                return Update(questions=(message.text,))
            case Interjection():
                return _capped(state, self._interjection(state, message.analysis, turn))
            case Opening():
                return self._opening(state, message, turn)
        return Update(stops=state.question is not None)

    def _opening(self, state: State, opening: Opening, turn: int) -> Update:
        if opening.analysis is None:
            return Update(
                opening.known, remark="" if any(fact.turn for fact in opening.known) else wording.WELCOME
            )
        registered = state.after(Update(opening.known))
        told = _capped(registered, self._statement(registered, opening.analysis, turn))
        greets = opening.analysis.intent is Intent.GREETING and not told.facts
        remark = wording.GREETING if greets else told.remark
        return Update((*opening.known, *told.facts), remark=remark, questions=opening.analysis.questions)

    def _interjection(self, state: State, analysis: Analysis, turn: int) -> Update:
        if analysis.stop:
            return Update(stops=state.question is not None)
        if analysis.bare or analysis.undo:
            return Update(remark=wording.UNSEEN_QUESTION if analysis.reply and state.question else "")
        told = self._statement(replace(state, step=None), analysis, turn)
        facts = told.facts or (() if _says_something(analysis) else _verbatim(state, analysis, turn))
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
        return Update(self._admit(state, self._whole_answer(state, question, tap, turn)), tap.status)

    def form(self, state: State, form: Form, turn: int) -> Update:
        """The open question's fields. Text in or beside them is searched for danger signs too."""
        question = _open_question(state)
        if not question.fields:
            raise InvalidInput("the open question has no fields: answer it with an option or in text")
        if screen := question.screen:
            facts = list(self.protocols.answer(state.chart, screen, form.answers, turn, form.readings))
        else:
            facts = self._own_fields(state, question, form, turn)
        told = [sign for each in form.readings.values() for sign in signs.from_text(each, self.rules, turn)]
        given = [each for each in form.answers if not each.unsure]
        filled = any(each.choices or each.text or (each.number, each.days) != (None, None) for each in given)
        answer = Status.PRESENT if filled else Status.ABSENT if given else Status.UNSURE
        update = Update(self._admit(state, [*facts, *signs.merge((), told)]), answer)
        if form.remark is None:
            return update
        # The remark may answer the fields that were left out, as 39度 does after two taps.
        left = tuple(each for each in question.fields if each.id not in {a.field for a in form.answers})
        rest = replace(question, fields=left) if left and question.stage else None
        beside = self._statement(replace(state.after(update), step=rest), form.remark, turn)
        kept = beside.facts or _verbatim(state, form.remark, turn)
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
            if kept := _verbatim(state, analysis, turn):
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
            answer, answered = self._answer_in(state, question, analysis, [*facts, *told], turn)
        may_lower = correcting or (answer is None and signs.only_denies(analysis.text, told))
        merged = signs.merge((fact for fact in answered if fact.topic is Topic.SIGN), told)
        others = [fact for fact in answered if fact.topic is not Topic.SIGN]
        admitted = self._admit(state, [*facts, *others, *merged], may_lower)
        unprompted = _occasion(state) is Occasion.HISTORY and not (question and question.stage)
        if unprompted and any(fact.status is Status.PRESENT and fact.label for fact in told):
            admitted += (_quotation(analysis, turn),)  # with a danger sign, every word may matter
        elif admitted or answer or state.at(QuestionKind.SUMMARY) or state.question is None:
            asked = question.signs if question and question.kind is QuestionKind.CLARIFICATION else ()
            subject = self.rules.sign_name(asked[0]) if len(asked) == 1 else ""
            admitted += tuple(replace(fact, label=subject) for fact in heard.remark)

        if changes := [*heard.corrected, *self._lowered(state, admitted, heard.corrected)]:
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

    def _answer_in(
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
        return reply, self._whole_answer(state, question, Tap(reply), turn) if reply else []

    def _picked(self, question: Question, analysis: Analysis, turn: int) -> tuple[Status | None, list[Fact]]:
        """第二个有. Denying only some of the list leaves the rest open."""
        picked = {question.signs[place]: status for place, status in analysis.picks}
        if set(picked.values()) == {Status.ABSENT}:
            done = len(picked) == len(question.signs)
            return (Status.ABSENT if done else None), signs.from_answer(picked, self.rules, turn)
        rest = dict.fromkeys(question.signs if analysis.reply is Status.ABSENT else (), Status.ABSENT)
        answer = Status.PRESENT if Status.PRESENT in picked.values() else Status.UNSURE
        return answer, signs.from_answer(rest | picked, self.rules, turn)

    def _whole_answer(self, state: State, question: Question, tap: Tap, turn: int) -> list[Fact]:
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

    def _own_fields(self, state: State, question: Question, form: Form, turn: int) -> list[Fact]:
        """The age, the sex or the ticked danger signs."""
        facts: list[Fact] = []
        for name, answer in _checked(question, form.answers).items():
            if name == questions.SIGNS_FIELD and answer.unsure and not answer.choices:
                facts += self._whole_answer(state, question, Tap(Status.UNSURE), turn)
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

    def _unclear(self, state: State, turn: int, request: str = wording.NOT_UNDERSTOOD) -> Update:
        """The question is put once more, and then skipped."""
        if state.question is None:
            return Update()
        if state.question.last_try:
            return self.tap(state, Tap(Status.UNSURE), turn)
        return Update(remark=request, last_try=True)

    def _admit(self, state: State, facts: Sequence[Fact], may_lower: bool = False) -> tuple[Fact, ...]:
        return signs.admit(state, [*self._outdated(state, facts), *facts], self.rules, may_lower)

    def _outdated(self, state: State, facts: Sequence[Fact]) -> list[Fact]:
        """What gives way to `facts`: a denied 发热 to 高热, and a pack's alias to its concept."""
        news = [fact for fact in facts if fact.topic in FINDINGS and not fact.withdrawn]
        if not (news and (state.format.takes_history or any(fact.end for fact in news))):
            return []  # a simulated patient's answers stand as they were recorded
        names = {fact.name for fact in news}
        implied = {
            name
            for fact in news
            if fact.status is Status.PRESENT
            for name in self.concepts.broader(fact.name)
        }
        return [
            Fact(known.topic, known.name, withdrawn=True)
            for known in state.chart.about(*FINDINGS)
            if known.name not in names
            if (name := self.concepts.canonical(known.name)) in names
            or (name in implied and known.status is not Status.PRESENT)
        ]

    def _lowered(self, state: State, facts: Sequence[Fact], named: Sequence[str]) -> list[str]:
        """The danger signs that are taken back, in words, unless the correction is `named` already."""
        lowered = (
            f"{'没有' if fact.status is Status.ABSENT else '不确定有没有'}{fact.value}"
            for fact in facts
            if fact.topic is Topic.SIGN
            and fact.status is not Status.PRESENT
            and self.rules.is_danger_sign(fact.name)
            if (earlier := state.chart.find(Topic.SIGN, fact.name)) and earlier.status is Status.PRESENT
        )
        return [] if named else list(lowered)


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


def _capped(state: State, update: Update) -> Update:
    """Past the limit, what a text names stays in the transcript alone, but for signs and numbers."""
    room = limits.MAX_FINDINGS - len(state.chart.about(*NAMED_TOPICS))
    if len(update.facts) <= room:
        return update
    known = {(fact.topic, fact.name, fact.about) for fact in state.chart.facts}
    new = [
        fact
        for fact in update.facts
        if fact.topic in NAMED_TOPICS and not fact.asked and (fact.topic, fact.name, fact.about) not in known
    ]
    if not (surplus := set(new[max(room, 0) :])):
        return update
    kept = tuple(fact for fact in update.facts if fact not in surplus)
    return replace(update, facts=kept, remark=wording.TOO_MUCH)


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


def _verbatim(state: State, analysis: Analysis, turn: int) -> tuple[Fact, ...]:
    """Words that give no fact still reach the doctor, as they were typed."""
    words = analysis.text.strip()[:REMARK_CHARACTERS]
    wanted = state.format.takes_history and state.urgency is not Urgency.EMERGENCY
    if (
        not wanted
        or analysis.bare
        or analysis.questions
        or any(fact.value == words for fact in state.chart.about(Topic.DETAIL))
    ):
        return ()
    return (_quotation(analysis, turn),)


def _quotation(analysis: Analysis, turn: int) -> Fact:
    words = analysis.text.strip()[:REMARK_CHARACTERS]
    return Fact(Topic.DETAIL, f"remark:{turn}", turn=turn, value=words, about=Heading.PRESENT)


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
