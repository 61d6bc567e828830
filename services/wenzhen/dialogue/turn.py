"""One turn as pure functions: `plan` goes as far as it can without the policy, then `conclude`."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from wenzhen.concepts import ConceptTable
from wenzhen.dialogue import questions, wording
from wenzhen.dialogue.evidence import FINDINGS, policy_evidence, triage_facts
from wenzhen.dialogue.stages import Progress, Stages
from wenzhen.dialogue.state import Ending, Message, Question, QuestionKind, State, Step, Update, typed_text
from wenzhen.dialogue.understanding import Understanding
from wenzhen.findings import StopReason, Urgency
from wenzhen.handoff.summary import Section, read_back
from wenzhen.history import Departments, Protocols
from wenzhen.history.chart import Topic
from wenzhen.policy import Decision, Evidence, Pack
from wenzhen.triage import Facts, Rules, Verdict


class Need(Enum):
    """What a turn wants of the policy."""

    NOTHING = auto()
    RANKING = auto()
    QUESTION = auto()


@dataclass(frozen=True)
class Plan:
    """A turn before the policy has spoken. `state` has taken the message in, and `step` is None if open."""

    state: State
    update: Update
    facts: Facts
    verdict: Verdict
    step: Step | None = None
    need: Need = Need.NOTHING

    @property
    def urgent(self) -> bool:
        """Whether the rules demand this step, so that no outage may hold it up."""
        clarifies = isinstance(self.step, Question) and self.step.kind is QuestionKind.CLARIFICATION
        return clarifies or self.verdict.urgency is Urgency.EMERGENCY


@dataclass(frozen=True)
class Farewell:
    """What the parent is left with."""

    text: str
    next_step: str
    safety_advice: str
    read_back: tuple[Section, ...]


@dataclass(frozen=True)
class Outcome:
    """A finished turn. `state` is where the next one starts."""

    state: State
    step: Step
    update: Update
    verdict: Verdict
    advice: str  # set when the urgency has risen
    progress: Progress
    farewell: Farewell | None
    chief_complaint: str
    department: str
    duration_days: float | None


class Interviewer:
    """Holds the tables, and nothing of any interview. It reads no text, calls no model and has no clock."""

    def __init__(
        self, concepts: ConceptTable, rules: Rules, protocols: Protocols, departments: Departments
    ) -> None:
        self._departments = departments
        self.concepts, self.rules, self.protocols = concepts, rules, protocols
        self.understanding = Understanding(concepts, rules, protocols)
        self._stages = Stages(rules, protocols)

    def plan(self, before: State, message: Message, turn: int) -> Plan:
        """Take the message in, and choose the next step unless that is the policy's to choose."""
        update = self.understanding.update(before, message, turn)
        state = before.after(update, typed_text(message))
        facts = triage_facts(state.chart, self.protocols, self.concepts) if state.format.triage else Facts()
        plan = Plan(state, update, facts, self.rules.assess(facts, state.format.setting))
        if before.step and not update.moves_on:
            return replace(plan, step=before.step)
        if step := self._stages.urgent(state, facts, plan.verdict, may_ask=not update.stops):
            return replace(plan, step=step)
        if update.stops:
            return replace(plan, need=Need.RANKING)
        if update.sounds_final:
            return replace(plan, step=questions.CLOSING)
        question = self._stages.before_policy(state, facts)
        if question is None and self._stages.consults_policy(state):
            return replace(plan, need=Need.QUESTION)
        question = question or self._stages.after_policy(state, None, None)
        told = before.step is None or bool(typed_text(message))
        ranks = question is None or (told and _changes_ranking(update, state))
        return replace(plan, step=question, need=Need.RANKING if ranks else Need.NOTHING)

    def evidence(self, state: State, facts: Facts | None = None) -> Evidence:
        """What the policy is given. A symptom that was denied as a danger sign is not asked about again."""
        return policy_evidence(state, self.protocols, self.rules.findings_denied(facts) if facts else ())

    def conclude(self, plan: Plan, decision: Decision | None = None, pack: Pack | None = None) -> Outcome:
        """The rest of the turn. `decision` and its `pack` are needed unless `plan.need` is nothing."""
        state, update, verdict, step = plan.state, plan.update, plan.verdict, plan.step
        if plan.need is Need.QUESTION:
            step = self._stages.after_policy(state, decision, pack)
        if step is None:
            if decision is None or pack is None:
                raise ValueError("an interview ends with the policy's ranking")
            step = self._stages.ending(state, decision, pack, early=update.stops)
        if isinstance(step, Question):
            still_open = state.question if state.question and state.question.id == step.id else None
            last_try = bool(still_open and not update.answer and (update.last_try or still_open.last_try))
            step = replace(step, repeated=step.id in state.shown, last_try=last_try)
        department = self._departments.suggest(state.chart, verdict.urgency) if state.format.triage else ""
        shown = state.shown | {step.id} if isinstance(step, Question) else state.shown
        return Outcome(
            state=replace(state, step=step, urgency=verdict.urgency, shown=shown),
            step=step,
            update=update,
            verdict=verdict,
            advice=verdict.advice if _advises(state, step, verdict) else "",
            progress=self._stages.progress(state, step),
            farewell=self._farewell(state, step, verdict, department) if isinstance(step, Ending) else None,
            chief_complaint=self.protocols.chief_complaint(state.chart) if state.format.triage else "",
            department=department,
            duration_days=plan.facts.duration_days,
        )

    def _farewell(self, state: State, ending: Ending, verdict: Verdict, department: str) -> Farewell:
        setting, history = state.format.setting, state.format.takes_history
        safety = self.rules.safety_advice_for(setting)
        summary = read_back(state.chart, self.protocols) if history else ()
        if ending.reason is StopReason.DANGER_SIGN:
            text = wording.lines(verdict.advice, safety, wording.NOT_A_DIAGNOSIS)
            return Farewell(text, verdict.advice, safety, summary)
        next_step = wording.next_step(verdict, setting, department)
        unassessed = ending.reason is StopReason.OUT_OF_SCOPE and not (history and state.chart.facts)
        thanks = wording.OUT_OF_SCOPE if unassessed else wording.FINISHED
        return Farewell(
            wording.lines(thanks, next_step, safety, wording.NOT_A_DIAGNOSIS), next_step, safety, summary
        )


def _advises(state: State, step: Step, verdict: Verdict) -> bool:
    """When the urgency rises; but a doubt is asked about first, since "no" is the usual answer."""
    if isinstance(step, Question) and step.kind is QuestionKind.CLARIFICATION:
        return False
    held_back = state.at(QuestionKind.CLARIFICATION) and verdict.urgency is not Urgency.ROUTINE
    return held_back or verdict.urgency.rank > state.urgency.rank


def _changes_ranking(update: Update, state: State) -> bool:
    weighed = (*FINDINGS, Topic.AGE, Topic.VITAL)
    return any(fact.topic in weighed for fact in update.facts) and bool(
        state.chart.about(*FINDINGS, Topic.VITAL)
    )
