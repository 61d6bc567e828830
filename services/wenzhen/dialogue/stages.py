"""Which step comes next. Rules outrank the protocols, and both outrank the policy."""

from dataclasses import dataclass
from typing import NamedTuple

from wenzhen.dialogue import questions
from wenzhen.dialogue.state import Ending, Question, QuestionKind, State, Step
from wenzhen.findings import StopReason, Urgency
from wenzhen.handoff.summary import read_back
from wenzhen.history import Protocols
from wenzhen.history.screens import Stage
from wenzhen.policy import Decision, Pack
from wenzhen.triage import Facts, Rules, Verdict

MAX_SCREENS = 14
POLICY_SCREENS = 2
SYMPTOMS_ON_A_SCREEN = 5
LATER_STAGES = (Stage.SYMPTOMS, Stage.GENERAL, Stage.CARE, Stage.BACKGROUND)


class Progress(NamedTuple):
    """Screens answered, and screens still expected, the open one included."""

    answered: int
    remaining: int


@dataclass(frozen=True)
class Stages:
    """The order of an interview, in two halves, since the policy's turn comes between them."""

    rules: Rules
    protocols: Protocols

    def urgent(self, state: State, facts: Facts, verdict: Verdict, may_ask: bool) -> Step | None:
        """An emergency ends the interview, and a doubtful danger sign is asked about before all else."""
        if verdict.urgency is Urgency.EMERGENCY:
            return Ending(StopReason.DANGER_SIGN)
        if not (may_ask and state.format.triage):
            return None
        asked = {each.id for each in state.answered}
        doubt = self.rules.clarification(facts, asked, state.format.setting)
        return questions.clarification(doubt) if doubt else None

    def before_policy(self, state: State, facts: Facts) -> Question | None:
        """What is wrong, the age, the danger signs to tick, and then the complaint itself."""
        if not state.format.takes_history:
            return self._safety(state, facts) if state.format.triage and state.chart.facts else None
        return (
            self._screen(state, Stage.OPENING)
            or self._safety(state, facts)
            or self._screen(state, Stage.COMPLAINT)
        )

    def consults_policy(self, state: State) -> bool:
        """Whether the policy may choose the next question."""
        return not state.format.takes_history or self._policy_screens_left(state) > 0

    def after_policy(self, state: State, decision: Decision | None, pack: Pack | None) -> Question | None:
        """The policy's question if it has one, or else the rest of the history. None is the end."""
        if not state.format.takes_history:
            symptom = decision.symptom if decision else None
            return questions.one_symptom(symptom, pack.question(symptom)) if symptom and pack else None
        if (
            decision
            and decision.screen
            and (screen := self.protocols.symptom_screen(state.chart, decision.screen))
        ):
            listed = [choice.id for field in screen.fields for choice in field.choices]
            return questions.from_screen(screen, next((n for n in decision.screen if n in listed), listed[0]))
        for stage in LATER_STAGES:
            if question := self._screen(state, stage):
                return question
        if state.count(QuestionKind.SUMMARY) or state.screens >= MAX_SCREENS:
            return None
        return questions.summary(read_back(state.chart, self.protocols))

    def ending(self, state: State, decision: Decision, pack: Pack, early: bool) -> Ending:
        """Why the interview is over. A history goes on after the policy has stopped, whatever its reason."""
        reason = decision.stop_reason or StopReason.QUESTION_LIMIT
        if state.format.takes_history and decision.conditions and not early:
            confident = decision.conditions[0].probability >= pack.spec.confidence
            reason = StopReason.CONFIDENT if confident else StopReason.POLICY
        return Ending(reason, early)

    def progress(self, state: State, step: Step) -> Progress:
        """How far the interview has come, with `step` in front of the parent."""
        done = state.screens
        if isinstance(step, Ending):
            return Progress(done, 0)
        safety = int(step.kind is QuestionKind.CLARIFICATION) + self._safety_screens_left(state, step)
        if not state.format.takes_history:
            return Progress(
                done, max(safety + state.format.max_questions - state.count(QuestionKind.SYMPTOM), 1)
            )
        if step.kind is QuestionKind.SUMMARY:
            return Progress(done, 1)
        history = self.protocols.screens_left(state.chart, max(_room(state) - safety, 0))
        past_policy = step.kind is QuestionKind.HISTORY and step.stage in LATER_STAGES
        policy = 0 if past_policy else self._policy_screens_left(state)
        left = safety + history + policy + (not state.count(QuestionKind.SUMMARY))
        return Progress(done, max(min(left, MAX_SCREENS - done), 1))

    def _safety(self, state: State, facts: Facts) -> Question | None:
        if state.chart.age_days is None and not state.count(QuestionKind.AGE):
            return questions.age(facts.possible_age_days, sex_known=bool(facts.sex))
        if state.count(QuestionKind.SCREENING) or (state.format.takes_history and _room(state) <= 0):
            return None
        listed = self.rules.screening(facts)
        return questions.screening(listed) if listed else None

    def _safety_screens_left(self, state: State, step: Question) -> int:
        if (
            not state.format.triage
            or (step.stage not in (None, Stage.OPENING))
            or step.kind is QuestionKind.SYMPTOM
        ):
            return 0
        needs_age = state.chart.age_days is None and not state.count(QuestionKind.AGE)
        return needs_age + (not state.count(QuestionKind.SCREENING))

    def _screen(self, state: State, stage: Stage) -> Question | None:
        room = _room(state)
        screen = self.protocols.next_screen(state.chart, stage, room) if room > 0 else None
        return questions.from_screen(screen) if screen else None

    def _policy_screens_left(self, state: State) -> int:
        """The later stages keep their screens, so in a long interview it is the policy that yields."""
        moved_on = (
            each.kind is QuestionKind.HISTORY and each.stage in LATER_STAGES for each in state.answered
        )
        complaints = self.protocols.complaints(state.chart)
        no_illness = complaints and all(each.protocol.event or not each.protocol.onset for each in complaints)
        if any(moved_on) or no_illness or state.count(QuestionKind.SUMMARY):
            return 0
        spare = _room(state) - (len(LATER_STAGES) - 1)
        return max(min(state.format.max_questions - state.count(QuestionKind.SYMPTOM), spare), 0)


def _room(state: State) -> int:
    """Screens that may still be spent, with one kept for the read-back."""
    return MAX_SCREENS - state.screens - (not state.count(QuestionKind.SUMMARY))
