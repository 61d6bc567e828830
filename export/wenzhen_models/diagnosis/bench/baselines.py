"""The interviewers that a learned policy has to beat."""

from dataclasses import replace

import torch
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from torch import Tensor, nn

from wenzhen.simulator.patient import PatientKind
from wenzhen_models.diagnosis.bayes import Counts
from wenzhen_models.diagnosis.cohort import ANSWERS, CODES, TOLD_YES, UNKNOWN, YES, Cohort
from wenzhen_models.diagnosis.generator import NEVER, Interviewer
from wenzhen_models.diagnosis.interviews import Constraints, play

READER_TURNS = (0, 1, 2, 3, 5, 10, 20)  # the partial dialogues that the asker's regression learns from
READER_C = 0.5
MOST_CASES_FOR_READER = 10_000  # the one larger set is synthetic, and naive Bayes is its true model


class RandomAsker(Interviewer):
    """Asks at random, and never stops by itself."""

    def __init__(self, engine: nn.Module) -> None:
        super().__init__()
        self.generator, self.engine = None, engine

    def forward(self, state: Tensor, known: Tensor, grams: Tensor) -> Tensor:
        return _never_stopping(torch.rand(known.shape))


class _Additive(nn.Module):
    """Logits that add one row of `weights`, (CODES, S + 1, C), for each known symptom."""

    def __init__(self, weights: Tensor, bias: Tensor) -> None:
        super().__init__()
        self.weights, self.bias = weights, bias

    def forward(self, known: Tensor, grams: Tensor) -> Tensor:
        rows, symptoms = known.nonzero(as_tuple=True)
        terms = self.weights[known[rows, symptoms], symptoms]
        return self.bias.repeat(len(known), 1).index_add_(0, rows, terms)


class InformationGainAsker(Interviewer):
    """Naive Bayes on `recorded` answers picks the question with the most expected information."""

    def __init__(self, counts: Counts) -> None:
        super().__init__()
        weights, bias = counts.weights()
        table = torch.zeros(CODES, weights.shape[2], len(bias))
        table[[TOLD_YES, *ANSWERS]] = weights[:, [0, *range(2, 2 + len(ANSWERS))]].permute(1, 2, 0)
        self.generator, self.likelihoods = None, counts.hesitant
        self.noise = torch.special.entr(counts.hesitant).sum(0)
        self.bayes = self.engine = _Additive(table, bias)

    def forward(self, state: Tensor, known: Tensor, grams: Tensor) -> Tensor:
        belief = self.bayes(known, grams).softmax(1) + 1e-12
        information = torch.special.entr(belief @ self.likelihoods).sum(0) - belief @ self.noise
        return _never_stopping(information)


def train_asker(
    cohort: Cohort, constraints: Constraints, budget: float
) -> tuple[InformationGainAsker, Constraints]:
    """The asker, and rules that stop it at the highest confidence that keeps to the budget."""
    asker = InformationGainAsker(Counts(cohort, constraints.conditions))
    if len(cohort) <= MOST_CASES_FOR_READER:
        asker.engine = _fit_reader(asker, cohort, replace(constraints, max_questions=max(READER_TURNS)))
    constraints, some = (
        replace(constraints, max_questions=round(2 * budget)),
        cohort[torch.randperm(len(cohort))[:2000]],
    )
    confidence = play(asker, some, some.answers(PatientKind.RECORDED), constraints).beliefs[:, :-1].amax(2)
    thresholds = torch.linspace(-3, 9, 241).sigmoid()
    lengths = (confidence.cummax(1).values < thresholds[:, None, None]).sum(2).float().mean(1)
    return asker, replace(constraints, confidence=float(thresholds[lengths <= budget].max()))


def _fit_reader(asker: InformationGainAsker, cohort: Cohort, constraints: Constraints) -> _Additive:
    """A logistic regression on the asker's own partial dialogues, which ranks better than naive Bayes."""
    answers = cohort.answers(PatientKind.RECORDED)
    questions = play(asker, cohort, answers, constraints).questions
    replies = answers.gather(1, questions) * questions.sign()
    meanings = torch.eye(CODES)  # a feature for each code, with a volunteered yes counting as a yes too
    meanings[UNKNOWN, UNKNOWN], meanings[TOLD_YES, YES] = 0, 1
    dialogues = (cohort.opening().scatter(1, questions[:, :turn], replies[:, :turn]) for turn in READER_TURNS)
    features = sparse.vstack([sparse.csr_matrix(meanings[known].flatten(1).numpy()) for known in dialogues])
    reader = LogisticRegression(C=READER_C / len(READER_TURNS), max_iter=300, tol=1e-3)
    reader.fit(features, cohort.label.repeat(len(READER_TURNS)).numpy())
    weights = torch.tensor(reader.coef_, dtype=torch.float).reshape(constraints.conditions, -1, CODES)
    return _Additive(
        (weights @ meanings.T).permute(2, 1, 0), torch.tensor(reader.intercept_, dtype=torch.float)
    )


def _never_stopping(scores: Tensor) -> Tensor:
    return nn.functional.pad(scores[:, 1:], (1, 0), value=NEVER)
