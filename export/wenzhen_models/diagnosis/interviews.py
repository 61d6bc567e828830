"""The interview loop for a batch of patients. A test holds it to `wenzhen.policy`, question by question."""

from dataclasses import dataclass

import torch
from torch import Tensor

from wenzhen.policy.evidence import STATUS_OF, STOP
from wenzhen.policy.vocabulary import Vocabulary
from wenzhen.simulator.metrics import Outcome
from wenzhen_models.diagnosis.cohort import CODES, UNKNOWN, Cohort
from wenzhen_models.diagnosis.generator import BARRED, Generator, Interviewer


@dataclass(frozen=True)
class Constraints:
    """A pack's masks and stop rules, as tensors."""

    conditions: int  # the engine's outputs, with any for "none of these"
    max_questions: int
    confidence: float
    askable: Tensor  # (S + 1,)
    settles: Tensor  # (S + 1, CODES, S + 1) the questions that each status of each symptom closes

    @classmethod
    def of(cls, vocabulary: Vocabulary, device: torch.device | None = None) -> "Constraints":
        """What the served policy applies to this vocabulary."""
        spec = vocabulary.spec
        askable = torch.zeros(vocabulary.tokens + 1, dtype=torch.bool)
        askable[1 : len(spec.symptoms) + 1] = torch.tensor([bool(each.question) for each in spec.symptoms])
        settles = torch.zeros(len(askable), CODES, len(askable), dtype=torch.bool)
        closures = [
            (symptom, code, closed)
            for symptom in range(1, len(spec.symptoms) + 1)
            for code in STATUS_OF
            for closed in vocabulary.settled_by(symptom, code)
        ]
        settles[tuple(torch.tensor(closures).T)] = True
        return cls(
            len(spec.conditions) + spec.open_set,
            spec.max_questions,
            spec.confidence,
            askable.to(device),
            settles.to(device),
        )

    @property
    def symptoms(self) -> int:
        return len(self.askable) - 1


class Consultations:
    """B interviews under way."""

    def __init__(
        self, generator: Generator | None, cohort: Cohort, answers: Tensor, constraints: Constraints
    ) -> None:
        self._generator, self._answers, self._settles = generator, answers, constraints.settles
        self._rows = torch.arange(len(cohort), device=cohort.device)
        self.known, self.closed = cohort.opening(), cohort.closed | ~constraints.askable
        self._memory = generator.begin(cohort) if generator else (self.known, self.known)

    @property
    def state(self) -> Tensor:
        """The generator's output after the findings so far."""
        return self._memory[0]

    def ask(self, question: Tensor) -> tuple[Tensor, Tensor]:
        """The question and its answer. Both are padding where nothing was left to ask."""
        question = question.masked_fill(self.closed[self._rows, question], STOP)
        answer = self._answers[self._rows, question].masked_fill(question == STOP, UNKNOWN)
        self.known = self.known.scatter(1, question[:, None], answer[:, None])
        self.closed = self.closed | self._settles[question, answer]
        if self._generator:
            self._memory = self._generator.remember(self._memory, question, answer)
        return question, answer


@dataclass(frozen=True)
class Transcript:
    """B interviews, each played for T questions as if it never stopped. `lengths` says where it would."""

    questions: Tensor  # (B, T)
    beliefs: Tensor  # (B, T + 1, C) before each question, and after the last
    stop_margins: Tensor  # (B, T) the score of stopping, less that of the best question

    def lengths(self, confidence: float, price_change: float = 0.0) -> Tensor:
        """(B,) questions asked before the generator stops, the engine is confident, or T is reached."""
        ended = (self.beliefs[:, :-1].amax(2) >= confidence) | (self.stop_margins + price_change >= 0)
        return (ended.cumsum(1) == 0).sum(1)

    def outcomes(self, cohort: Cohort, lengths: Tensor) -> list[Outcome]:
        """How each interview went, had it ended after `lengths` questions."""
        limit = self.questions.shape[1]
        asked = self.questions * (torch.arange(limit, device=cohort.device) < lengths[:, None])
        return cohort.outcomes(self.beliefs[torch.arange(len(cohort)), lengths], asked, limit)


@torch.no_grad()
def play(interviewer: Interviewer, cohort: Cohort, answers: Tensor, constraints: Constraints) -> Transcript:
    """Ask the best question each turn, in batches small enough to stay in the processor's cache."""
    batches = [slice(start, start + 256) for start in range(0, len(cohort), 256)]
    return join([_play(interviewer, cohort[rows], answers[rows], constraints) for rows in batches])


def _play(interviewer: Interviewer, cohort: Cohort, answers: Tensor, constraints: Constraints) -> Transcript:
    running = Consultations(interviewer.generator, cohort, answers, constraints)
    questions, margins, beliefs = [], [], [interviewer.engine(running.known, cohort.grams)]
    for _ in range(constraints.max_questions):
        scores = interviewer(running.state, running.known, cohort.grams)
        best, question = scores.masked_fill(running.closed, BARRED).max(1)
        margins.append(scores[:, STOP] - best)
        questions.append(running.ask(question)[0])
        beliefs.append(interviewer.engine(running.known, cohort.grams))
    return Transcript(torch.stack(questions, 1), torch.stack(beliefs, 1).softmax(2), torch.stack(margins, 1))


def join(parts: list[Transcript]) -> Transcript:
    """One transcript of all the interviews."""
    return Transcript(*map(torch.cat, zip(*(vars(part).values() for part in parts), strict=True)))
