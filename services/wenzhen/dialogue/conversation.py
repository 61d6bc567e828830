"""Around the pure turn: reading the message, calling the policy and QaService, and writing the turn down."""

import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial

from wenzhen.common import limits
from wenzhen.common.enums import STATUS
from wenzhen.common.offloading import offload
from wenzhen.dialogue import transcript, wire, wording
from wenzhen.dialogue.packs import Packs
from wenzhen.dialogue.reading import SafeReader
from wenzhen.dialogue.record import last_change, remember_chart, replay, standing
from wenzhen.dialogue.requests import typed_in
from wenzhen.dialogue.stages import SYMPTOMS_ON_A_SCREEN
from wenzhen.dialogue.state import (
    Finish,
    Form,
    Interjection,
    Message,
    OfferedQuestion,
    Opening,
    Question,
    State,
    Tap,
)
from wenzhen.dialogue.turn import Interviewer, Need, Outcome, Plan
from wenzhen.dialogue.understanding import asks_to_undo, revises_last_answer
from wenzhen.errors import NotFound, NotReady, WenzhenError
from wenzhen.findings import Urgency
from wenzhen.history.chart import Chart, Fact
from wenzhen.policy import Decision, Policy
from wenzhen.reader import Analysis, Expecting
from wenzhen.triage import Verdict
from wenzhen.v1 import form_pb2
from wenzhen.v1.interview_pb2 import ACTION_FINISH, ACTION_UNDO, SideAnswer, Turn
from wenzhen.v1.record_pb2 import InterviewRecord

# Takes a question and the child's age. Gives None when there is no answer bank to ask.
SideAnswers = Callable[[str, int | None], Awaitable[SideAnswer | None]]
Read = Callable[[str, Expecting, int | None], Awaitable[Analysis]]

CONDITIONS_KEPT = 5  # after each question; an ending keeps them all
BARE_REPLY_CHARACTERS = 4
POLICY_ATTEMPTS = 3  # it may pick what the protocols ask elsewhere, or know to be implied


@dataclass(frozen=True)
class Conversation:
    """Adds turns to records. It holds nothing of any interview, so any replica can take any turn.

    Each method completes a `turn` that holds only the message, appends it, and returns the chart after it.
    """

    interviewer: Interviewer
    reader: SafeReader
    packs: Packs
    side_answers: SideAnswers

    async def open(
        self,
        record: InterviewRecord,
        turn: Turn,
        known: tuple[Fact, ...] = (),
        refusal: WenzhenError | None = None,
    ) -> Chart:
        """The first turn. With a `refusal`, that is raised unless the opening is an emergency."""
        age_days = Chart().adding(known).age_days
        analysis = await self.reader.read(turn.text, Expecting(), age_days) if turn.text else None
        return await self._take(record, turn, replay(record), Opening(known, analysis), refusal)

    async def answer(self, record: InterviewRecord, turn: Turn) -> Chart:
        """Any later turn."""
        if turn.action == ACTION_UNDO:
            return self._undo(record, turn)
        state, read = replay(record), self.reader.read
        picked = turn.text.strip() in record.turns[-1].side_answer.offered_questions
        message = OfferedQuestion(turn.text.strip()) if picked else await self._message(state, turn, read)
        if isinstance(message, Analysis):
            if asks_to_undo(state, message):
                return self._undo(record, turn)
            if message.reply and revises_last_answer(state, message):
                changed = last_change(record)
                if changed and changed.answer:
                    turn.undoes, state, message = (
                        changed.number,
                        replay(record, changed.number),
                        Tap(message.reply),
                    )
                elif changed:
                    message = replace(message, reply=None)
        return await self._take(record, turn, state, message)

    async def interject(
        self, record: InterviewRecord, turn: Turn, refusal: WenzhenError | None = None
    ) -> Chart:
        """Text that answers no question. A `refusal` is raised unless the text makes an emergency."""
        state = replay(record)
        analysis = await self.reader.read(turn.text, Expecting(), state.chart.age_days)
        return await self._take(record, turn, state, Interjection(analysis), refusal)

    async def judge(
        self, state: State, turn: Turn, aside: bool = False, known: tuple[Fact, ...] = ()
    ) -> Verdict:
        """The verdict that the message would get, with no model and no record."""
        read = self.reader.read_without_tagger
        message: Message
        if state.step is None or aside:
            analysis = await read(turn.text, Expecting(), None) if turn.text else None
            message = Interjection(analysis) if aside and analysis else Opening(known, analysis)
        else:
            message = await self._message(state, turn, read)
        return (await self._plan(state, message, turn, limits.MAX_TURNS)).verdict

    def policy(self, record: InterviewRecord) -> Policy:
        """The policy that the interview began on or, once that version is removed, the current one."""
        try:
            return self.packs.policy(record.pack, record.pack_version or None)
        except NotFound:
            return self.packs.policy(record.pack)

    async def _message(self, state: State, turn: Turn, read: Read) -> Message:
        if turn.action == ACTION_FINISH:
            return Finish()
        if turn.option:
            return Tap(STATUS.decode(turn.option), turn.suspected)
        if turn.HasField("form"):
            return await self._form(state, turn.form, read)
        expecting = self.interviewer.understanding.expecting(state.question)
        if len(turn.text) <= BARE_REPLY_CHARACTERS:
            plain = await self.reader.read_without_tagger(turn.text, expecting, state.chart.age_days)
            if plain.bare and plain.reply:  # 没有 and nothing else: the tagger has nothing to find
                return plain
        return await read(turn.text, expecting, state.chart.age_days)

    async def _form(self, state: State, form: form_pb2.Form, read: Read) -> Form:
        answers, age_days = wire.read_answers(form), state.chart.age_days
        expecting = self.interviewer.understanding.expecting
        readings = {
            each.field: await read(each.text, expecting(state.question, each.field), age_days)
            for each in answers
            if each.text
        }
        beside = expecting(state.question) if state.question and state.question.stage else Expecting()
        remark = await read(form.remark, beside, age_days) if form.remark.strip() else None
        return Form(answers, readings, remark)

    async def _take(
        self,
        record: InterviewRecord,
        turn: Turn,
        state: State,
        message: Message,
        refusal: WenzhenError | None = None,
    ) -> Chart:
        plan = await self._plan(state, message, turn, len(record.turns) + 1)
        urgency = plan.verdict.urgency
        if refusal and (urgency is not Urgency.EMERGENCY or state.urgency is Urgency.EMERGENCY):
            raise refusal
        if plan.need is Need.NOTHING:
            outcome = self.interviewer.conclude(plan)
            if record.turns and urgency is not Urgency.EMERGENCY:
                turn.conditions.extend(standing([*record.turns, turn])[-2].conditions)
        else:
            policy = self.policy(record)
            decision = await self._consult(policy, plan)
            outcome = self.interviewer.conclude(plan, decision, policy.pack)
            most = CONDITIONS_KEPT if isinstance(outcome.step, Question) else None
            turn.conditions.extend(wire.conditions(decision, policy.pack, most))
        if aside := await self._aside(plan, outcome):
            turn.side_answer.CopyFrom(aside)
        _number(record, turn)
        kept = transcript.write(turn, state.question, outcome, self.interviewer.rules.version)
        record.turns.append(turn)
        record.turn_records.append(kept)
        remember_chart(record, outcome.state.chart)
        return outcome.state.chart

    async def _plan(self, state: State, message: Message, turn: Turn, number: int) -> Plan:
        work = partial(self.interviewer.plan, state, message, number)
        return await offload(len(typed_in(turn)), work)

    async def _consult(self, policy: Policy, plan: Plan) -> Decision:
        evidence, held = self.interviewer.evidence(plan.state, plan.facts), plan.state.format
        if plan.need is Need.RANKING:
            return await policy.rank(evidence)
        if not held.takes_history:
            return await policy.decide(evidence, held.max_questions)
        for _ in range(POLICY_ATTEMPTS):
            decision = await policy.decide(evidence, held.max_questions, SYMPTOMS_ON_A_SCREEN)
            if not decision.screen or self.interviewer.protocols.symptom_screen(
                plan.state.chart, decision.screen
            ):
                break
            evidence = replace(evidence, settled=[*evidence.settled, *decision.screen])
        return decision

    async def _aside(self, plan: Plan, outcome: Outcome) -> SideAnswer | None:
        """The response to the parent's own questions. None of it may distract from a danger sign."""
        asked = plan.update.questions
        if not asked or plan.verdict.urgency is Urgency.EMERGENCY or not plan.state.format.triage:
            return None
        if plan.urgent:
            return SideAnswer(notice=wording.ANSWER_FIRST)
        answer = await self.side_answers(" ".join(asked), outcome.state.chart.age_days)
        if answer is None:
            return SideAnswer(notice=wording.NO_ANSWER_BANK)
        offers = wording.DID_YOU_MEAN if answer.offered_questions else wording.NO_ANSWER
        answer.notice = answer.notice or (wording.REFERENCE if answer.text else offers)
        return answer

    def _undo(self, record: InterviewRecord, turn: Turn) -> Chart:
        if changed := last_change(record):
            turn.undoes = changed.number
        elif turn.action:
            raise NotReady("there is no answer to take back")
        _number(record, turn)
        earlier = standing([*record.turns, turn])[-2]
        turn.remark = wording.UNDONE if changed else wording.NOTHING_TO_UNDO
        kept = transcript.repeat(turn, earlier, record.turn_records[earlier.number - 1])
        record.turns.append(turn)
        record.turn_records.append(kept)
        return replay(record).chart


def _number(record: InterviewRecord, turn: Turn) -> None:
    turn.number = len(record.turns) + 1
    turn.time.FromNanoseconds(time.time_ns())
