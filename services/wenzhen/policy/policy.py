"""One turn of an interview: run both graphs, apply the masks and the stop rules."""

import asyncio
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wenzhen.findings import Status, StopReason
from wenzhen.inference import Inference, Tensors
from wenzhen.policy import scope
from wenzhen.policy.candidates import Belief, Candidates
from wenzhen.policy.context import bands_holding
from wenzhen.policy.evidence import ANSWERED, STATUS_OF, Evidence, History, to_tensors
from wenzhen.policy.explanations import ConditionEvidence, Separation, separations, weigh_findings
from wenzhen.policy.pack import Pack
from wenzhen.policy.screens import Screens
from wenzhen.policy.vocabulary import Reading

DANGER_WEIGHT = 0.12  # in choosing a list, what is not to be missed counts as at least this likely


class RankedCondition(NamedTuple):
    """A condition and its probability."""

    name: str
    probability: float


class Decision(NamedTuple):
    """A symptom to ask about, or a reason to stop. Conditions are best first, and none when out of scope.

    When nothing fits well but something is not to be missed, the last decision lists only that.
    """

    symptom: str | None
    stop_reason: StopReason | None
    conditions: Sequence[RankedCondition]
    screen: Sequence[str] = ()  # `symptom`, then others that are worth asking with it
    not_to_be_missed: Sequence[str] = ()  # dangerous conditions that fit, wherever they rank


class _Inputs(NamedTuple):
    tensors: Tensors
    holding: list[set[str]]  # for each row, the symptoms that are present, and the bands of age and course


OUT_OF_SCOPE = Decision(None, StopReason.OUT_OF_SCOPE, ())


class Policy:
    """Decides turns for one pack. It holds nothing of any patient, so one serves them all."""

    def __init__(self, pack: Pack, inference: Inference) -> None:
        self.pack = pack
        self._inference = inference
        askable = [True, *(bool(symptom.question) for symptom in pack.spec.symptoms)]
        self._barrier = np.where(askable, 0, -np.inf).astype(np.float32)
        self._candidates = Candidates(pack.spec)
        self._screens = Screens(pack.spec)

    async def decide(
        self, evidence: Evidence, max_questions: int | None = None, screen_size: int = 1
    ) -> Decision:
        """The next step. `max_questions` replaces the pack's own limit."""
        spec, reading = self.pack.spec, self.pack.read(evidence)
        allowed = self._candidates.allowed(evidence)
        off_topic = scope.is_off_topic(evidence, reading)
        if not allowed.any() or (off_topic and not spec.open_set):
            return OUT_OF_SCOPE
        inputs = self._inputs([reading.history], reading, evidence)
        if evidence.questions >= (spec.max_questions if max_questions is None else max_questions):
            actions, belief = None, await self._believe(inputs, allowed)
        else:
            actions, belief = await self._run_both(inputs, allowed)
        probabilities, present = belief.probabilities[0], self.pack.present(reading)
        conditions = self._rank(probabilities)
        dangers = self._candidates.not_to_be_missed(probabilities - belief.spread[0], present)
        places = self._candidates.in_play(probabilities, present)
        in_play = {self.pack.conditions[place]: float(probabilities[place]) for place in places}
        doubt = float(belief.none_of_these[0])
        lost = spec.open_set and scope.fits_nothing(in_play, doubt)
        # One at a time, questions may still find a lead.
        futile = off_topic or (screen_size > 1 and scope.is_hopeless(in_play, doubt))
        if not conditions or (lost and futile and not dangers):
            return OUT_OF_SCOPE
        if actions is None:
            reason = StopReason.QUESTION_LIMIT
        elif conditions[0].probability >= spec.confidence:
            reason = StopReason.CONFIDENT
        else:
            scores = actions[0, : len(self._barrier)] + self._barrier
            scores[reading.closed] = -np.inf
            in_play |= {name: max(in_play.get(name, 0), DANGER_WEIGHT) for name in dangers}
            if screen := self._screens.choose(scores, in_play, screen_size):
                return Decision(screen[0], None, conditions, screen, dangers)
            reason = StopReason.POLICY
        if not spec.open_set and scope.is_unexplained(evidence, reading, spec):
            return OUT_OF_SCOPE
        if lost:
            if not dangers:
                return OUT_OF_SCOPE
            conditions = [each for each in conditions if each.name in dangers]
        return Decision(None, reason, conditions, (), dangers)

    async def rank(self, evidence: Evidence) -> Decision:
        """The ranking as it stands, with no further question."""
        return await self.decide(evidence, max_questions=0)

    async def explain_question(self, evidence: Evidence, symptom: str) -> list[Separation]:
        """The conditions that an answer about `symptom` would move most."""
        asked, reading = self.pack.require_symptom(symptom), self.pack.read(evidence)
        allowed = self._candidates.allowed(evidence)
        if not allowed.any():
            return []
        outcomes = [{**reading.history, asked: ANSWERED[each]} for each in (Status.PRESENT, Status.ABSENT)]
        belief = await self._believe(self._inputs(outcomes, reading, evidence), allowed)
        return separations(self.pack.conditions, *belief.probabilities)

    async def explain_conditions(self, evidence: Evidence) -> list[ConditionEvidence]:
        """For each condition, best first, what leaving out each yes or no would change."""
        reading, allowed = self.pack.read(evidence), self._candidates.allowed(evidence)
        if not allowed.any():
            return []
        history = {id_: code for id_, code in reading.inputs().items() if id_ not in reading.context}
        definite = [symptom for symptom, code in history.items() if STATUS_OF[code] is not Status.UNSURE]
        findings = [(self.pack.symptoms[symptom - 1], STATUS_OF[history[symptom]]) for symptom in definite]
        variants = [{id_: code for id_, code in history.items() if id_ != left_out} for left_out in definite]
        belief = await self._believe(self._inputs([history, *variants], reading, evidence), allowed)
        table = belief.probabilities
        without = dict(zip(self.pack.conditions, table[1:].T.tolist(), strict=True))
        return [
            weigh_findings(name, share, findings, without[name], self._own_findings[name])
            for name, share in self._rank(table[0])
        ]

    @cached_property
    def _own_findings(self) -> dict[str, set[str]]:
        return {name: self._candidates.own_findings(index) for index, name in enumerate(self.pack.conditions)}

    def _inputs(self, histories: Sequence[History], reading: Reading, evidence: Evidence) -> _Inputs:
        text = evidence.opening_text if self.pack.spec.reads_text else ""
        bands = bands_holding(evidence)
        return _Inputs(
            to_tensors([{**reading.context, **history} for history in histories], text),
            [self.pack.present(reading._replace(history=dict(history))) | bands for history in histories],
        )

    async def _run_both(
        self, inputs: _Inputs, allowed: NDArray[np.bool_]
    ) -> tuple[NDArray[np.float32], Belief]:
        """Both graphs at once, so that a turn waits for one round trip. One task is cheaper than `gather`."""
        engine = asyncio.create_task(self._believe(inputs, allowed))
        try:
            generated = await self._inference.infer(self.pack.generator, self.pack.version, inputs.tensors)
        except BaseException:
            engine.cancel()  # on a task that has failed too, this marks its error as seen
            raise
        return generated["actions"], await engine

    async def _believe(self, inputs: _Inputs, allowed: NDArray[np.bool_]) -> Belief:
        outputs = await self._inference.infer(self.pack.engine, self.pack.version, inputs.tensors)
        return self._candidates.belief(outputs["probabilities"], allowed, inputs.holding)

    def _rank(self, probabilities: NDArray[np.float32]) -> list[RankedCondition]:
        shares, names = probabilities.tolist(), self.pack.conditions
        order = sorted(range(len(shares)), key=shares.__getitem__, reverse=True)
        return [RankedCondition(names[index], shares[index]) for index in order if shares[index] > 0]
