"""One turn of an interview: run both graphs, apply the masks and the stop rules."""

import asyncio
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wenzhen.findings import Status, StopReason
from wenzhen.inference import Inference, Tensors
from wenzhen.policy import scope
from wenzhen.policy.evidence import ANSWERED, STATUS_OF, STOP, Evidence, History, fit_history, to_tensors
from wenzhen.policy.explanations import ConditionEvidence, Separation, separations, weigh_findings
from wenzhen.policy.pack import Pack


class RankedCondition(NamedTuple):
    """A condition and its probability."""

    name: str
    probability: float


class Decision(NamedTuple):
    """A symptom to ask about, or a reason to stop. Conditions are best first, and none when out of scope."""

    symptom: str | None
    stop_reason: StopReason | None
    conditions: Sequence[RankedCondition]
    screen: Sequence[str] = ()  # `symptom`, then related symptoms that are worth asking with it
    not_to_be_missed: Sequence[str] = ()  # dangerous conditions that fit, wherever they rank


OUT_OF_SCOPE = Decision(None, StopReason.OUT_OF_SCOPE, ())


class Policy:
    """Decides turns for one pack. It holds nothing of any patient, so one serves them all."""

    def __init__(self, pack: Pack, inference: Inference) -> None:
        self.pack = pack
        self._inference = inference
        askable = [True, *(bool(symptom.question) for symptom in pack.spec.symptoms)]
        self._barrier = np.where(askable, 0, -np.inf).astype(np.float32)
        limits = [
            math.inf if each.max_age_days is None else each.max_age_days for each in pack.spec.conditions
        ]
        self._age_limits, self._youngest_limit, self._oldest_limit = (
            np.array(limits),
            min(limits),
            max(limits),
        )

    async def decide(
        self, evidence: Evidence, max_questions: int | None = None, screen_size: int = 1
    ) -> Decision:
        """The next step. `max_questions` replaces the pack's own limit."""
        pack, spec = self.pack, self.pack.spec
        reading = pack.read(evidence)
        if self._is_too_old(evidence) or scope.is_off_topic(evidence, reading):
            return OUT_OF_SCOPE
        inputs = self._inputs([reading.history], evidence)
        if evidence.questions >= (spec.max_questions if max_questions is None else max_questions):
            conditions = self._rank((await self._probabilities(inputs, evidence))[0])
            reason = StopReason.QUESTION_LIMIT
        else:
            actions, probabilities = await self._run_both(inputs, evidence)
            conditions = self._rank(probabilities[0])
            scores = actions[0, : len(self._barrier)] + self._barrier
            scores[reading.closed] = -np.inf
            action = int(scores.argmax())
            if conditions[0].probability >= spec.confidence:
                reason = StopReason.CONFIDENT
            elif action == STOP:
                reason = StopReason.POLICY
            else:
                screen = self._screen(scores, screen_size)
                return Decision(screen[0], None, conditions, screen)
        if scope.is_unexplained(evidence, reading, spec):
            return OUT_OF_SCOPE
        return Decision(None, reason, conditions)

    async def rank(self, evidence: Evidence) -> Decision:
        """The ranking as it stands, with no further question."""
        return await self.decide(evidence, max_questions=0)

    async def explain_question(self, evidence: Evidence, symptom: str) -> list[Separation]:
        """The conditions that an answer about `symptom` would move most."""
        asked, history = self.pack.require_symptom(symptom), self.pack.read(evidence).history
        if self._is_too_old(evidence):
            return []
        outcomes = [{**history, asked: ANSWERED[status]} for status in (Status.PRESENT, Status.ABSENT)]
        if_present, if_absent = await self._probabilities(self._inputs(outcomes, evidence), evidence)
        return separations(self.pack.conditions, if_present, if_absent)

    async def explain_conditions(self, evidence: Evidence) -> list[ConditionEvidence]:
        """For each condition, best first, what leaving out each yes or no would change."""
        if self._is_too_old(evidence):
            return []
        history = fit_history(self.pack.read(evidence).history)
        definite = [symptom for symptom, code in history.items() if STATUS_OF[code] is not Status.UNSURE]
        findings = [(self.pack.symptoms[symptom - 1], STATUS_OF[history[symptom]]) for symptom in definite]
        variants = [{id_: code for id_, code in history.items() if id_ != left_out} for left_out in definite]
        table = await self._probabilities(self._inputs([history, *variants], evidence), evidence)
        without = dict(zip(self.pack.conditions, table[1:].T.tolist(), strict=True))
        return [weigh_findings(name, share, findings, without[name]) for name, share in self._rank(table[0])]

    def _screen(self, scores: NDArray[np.float32], size: int) -> list[str]:
        """The best question, and the next best of its group."""
        best, *others = (
            self.pack.spec.symptoms[index]
            for index in np.argsort(-scores[1:], kind="stable")
            if scores[index + 1] > -np.inf
        )
        related = [each for each in others if best.group and each.group == best.group]
        return [each.name for each in (best, *related)][:size]

    def _is_too_old(self, evidence: Evidence) -> bool:
        return evidence.age_days is not None and evidence.age_days > self._oldest_limit

    def _inputs(self, histories: Sequence[History], evidence: Evidence) -> Tensors:
        return to_tensors(histories, evidence.opening_text if self.pack.spec.reads_text else "")

    async def _run_both(
        self, inputs: Tensors, evidence: Evidence
    ) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """Both graphs at once, so that a turn waits for one round trip. One task is cheaper than `gather`."""
        engine = asyncio.create_task(self._probabilities(inputs, evidence))
        try:
            generated = await self._inference.infer(self.pack.generator, self.pack.version, inputs)
        except BaseException:
            engine.cancel()  # on a task that has failed too, this marks its error as seen
            raise
        return generated["actions"], await engine

    async def _probabilities(self, inputs: Tensors, evidence: Evidence) -> NDArray[np.float32]:
        outputs = await self._inference.infer(self.pack.engine, self.pack.version, inputs)
        table: NDArray[np.float32] = outputs["probabilities"][:, : len(self.pack.conditions)]
        if evidence.age_days is not None and evidence.age_days > self._youngest_limit:
            table = (table + np.float32(1e-12)) * (evidence.age_days <= self._age_limits)
            table /= table.sum(axis=1, keepdims=True)
        return table

    def _rank(self, probabilities: NDArray[np.float32]) -> list[RankedCondition]:
        shares, names = probabilities.tolist(), self.pack.conditions
        order = sorted(range(len(shares)), key=shares.__getitem__, reverse=True)
        return [RankedCondition(names[index], shares[index]) for index in order if shares[index] > 0]
