"""Training the default engine.

Each member of a committee is blind to one fold of the cases, and holds three models: naive Bayes, a
logistic regression and a small MLP. Out-of-fold predictions then say how to weigh the three (stacking), which
both calibrates the engine and spares a new data set any tuning. The served engine is the members' mean.
"""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from wenzhen_models.diagnosis.bayes import Counts
from wenzhen_models.diagnosis.cohort import UNKNOWN, Cohort
from wenzhen_models.diagnosis.engine import AnswerFeatures, Engine
from wenzhen_models.diagnosis.interviews import Constraints
from wenzhen_models.diagnosis.recipes import DefaultRecipe
from wenzhen_models.diagnosis.runs import Run, descend

BATCH = 128
STACKING_CASES = 4096

# What the engine's features have in common. The learned models see these, so that they share weights.
# The columns are: told yes, told no; then yes, no, not sure and maybe, if hesitant and if firm.
SHARED_FEATURES = (
    (1.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0),  # present
    (0.7, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0),  # volunteered
    (0.0, 1.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0),  # denied
    (0.0, 0.0, 0.7, 0.7, 0.0, 0.7, 0.7, 0.0, 0.0, 0.7),  # came up in the consultation
    (0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 1.0, 0.0, 0.0),  # never came up
    (0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0),  # suspected
    (0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.7, 0.0),  # doubted by someone who seldom doubts
    (0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.7, 0.0, 0.0, 0.0),  # may be a slip
)
COUNT_SCALE = 0.3  # of one more input for each shared feature: its sum over all symptoms


class Committee(nn.Module):
    """K members side by side, so that one matrix product serves them all."""

    sharing: Tensor
    bayes_weights: Tensor
    bayes_bias: Tensor
    stacking: Tensor

    def __init__(self, counts: Sequence[Counts], hidden: int) -> None:
        super().__init__()
        weights, bias = map(torch.stack, zip(*(each.weights() for each in counts), strict=True))
        members, conditions, _, columns = weights.shape
        self.features = AnswerFeatures()
        self.register_buffer("sharing", torch.tensor(SHARED_FEATURES))
        self.register_buffer("bayes_weights", weights.flatten(2))
        self.register_buffer("bayes_bias", bias)
        self.register_buffer("stacking", torch.full((3,), 1 / 3))
        inputs = len(SHARED_FEATURES) * columns
        self.linear = nn.Parameter(torch.zeros(members, conditions, inputs))
        self.hidden = nn.Parameter(torch.randn(members, hidden, inputs) * 0.1)
        self.hidden_bias = nn.Parameter(torch.zeros(members, hidden))
        self.output = nn.Parameter(torch.randn(members, conditions, hidden) * 0.1)
        self.bias = nn.Parameter(torch.zeros(2, members, conditions))

    def learned(self, known: Tensor, dropout: float = 0.0) -> Tensor:
        """(2, B, K, C) logits of the regression and of the MLP."""
        inputs = self.sharing @ self.features(known)
        inputs[:, :, 0] = inputs.sum(2) * COUNT_SCALE  # the padding column is free
        inputs = inputs.flatten(1)
        hidden = nn.functional.dropout((_apply(self.hidden, inputs) + self.hidden_bias).relu(), dropout)
        logits = [_apply(self.linear, inputs), torch.einsum("bkh,kch->bkc", hidden, self.output)]
        return torch.stack(logits) + self.bias[:, None]

    def forward(self, known: Tensor) -> Tensor:
        """(3, B, K, C) logits of all three models."""
        bayes = _apply(self.bayes_weights, self.features(known).flatten(1)) + self.bayes_bias
        return torch.cat([bayes[None], self.learned(known)])

    @torch.no_grad()
    def engine(self, members: Sequence[int], grams: int) -> Engine:
        """The mean of some members, folded into one network."""
        (_, conditions, width), chosen = self.output.shape, list(members)
        symptoms = self.linear.shape[2] // len(SHARED_FEATURES) - 1
        bayes, linear, mlp = self.stacking
        engine = Engine(symptoms, conditions, width * len(chosen), grams).to(self.stacking.device)
        engine.linear.weight[:] = (bayes * self.bayes_weights + linear * self._untie(self.linear))[
            chosen
        ].mean(0)
        engine.linear.bias[:] = (bayes * self.bayes_bias + linear * self.bias[0] + mlp * self.bias[1])[
            chosen
        ].mean(0)
        engine.hidden.weight[:] = self._untie(self.hidden)[chosen].flatten(0, 1)
        engine.hidden.bias[:] = self.hidden_bias[chosen].flatten()
        engine.output.weight[:] = mlp * self.output[chosen].transpose(0, 1).flatten(1) / len(chosen)
        return engine.requires_grad_(False)

    def _untie(self, weights: Tensor) -> Tensor:
        """Weights on the shared features, as the same function of the engine's features."""
        tied = weights.reshape(*weights.shape[:2], len(SHARED_FEATURES), -1)
        return (self.sharing.T @ (tied + tied[..., :1] * COUNT_SCALE)).flatten(2)


def _apply(weights: Tensor, inputs: Tensor) -> Tensor:
    return (inputs @ weights.flatten(0, 1).T).view(len(inputs), *weights.shape[:2])


class PartialEvidence:
    """Draws what an interview might know part-way: the opening, and answers to some likely questions."""

    def __init__(self, cohort: Cohort, constraints: Constraints, recipe: DefaultRecipe) -> None:
        common = ((cohort.record != UNKNOWN) & ~cohort.closed).float().mean(0).sqrt() * constraints.askable
        self._chances = common / common.sum().clamp(min=1e-9) * recipe.most_answers
        self._patients = recipe.patients

    def __call__(self, batch: Cohort) -> Tensor:
        extent = torch.rand(len(batch), 1, device=batch.device)
        asked = torch.rand(batch.record.shape, device=batch.device) < self._chances * extent
        return torch.where(asked & ~batch.closed, batch.answers(self._patients), batch.opening())


def train_committee(
    cohort: Cohort, folds: Tensor, constraints: Constraints, recipe: DefaultRecipe, run: Run
) -> Committee:
    """Member k learns from every fold but k."""
    members = torch.arange(recipe.members, device=cohort.device)
    counts = [Counts(cohort[folds != member], constraints.conditions) for member in members]
    committee = Committee(counts, recipe.engine_hidden).to(cohort.device)
    evidence = PartialEvidence(cohort, constraints, recipe)
    optimiser = torch.optim.AdamW(
        [
            {"params": [committee.linear, committee.bias, committee.hidden_bias], "weight_decay": 0.0},
            {"params": [committee.hidden, committee.output], "weight_decay": recipe.weight_decay},
        ],
        fused=True,
    )
    # The ridge pulls hardest on symptoms whose rates differ least between conditions.
    spread = torch.stack([each.hesitant[0].log().std(0) for each in counts]) + 0.2
    spread[:, 0] = 1
    stiffness = spread.pow(-2).repeat(1, len(SHARED_FEATURES))
    steps = recipe.engine_steps(len(cohort))
    for step in run.steps("engine", steps, committee=committee, optimiser=optimiser):
        rows = torch.randint(len(cohort), (BATCH,), device=cohort.device)
        batch, sighted = cohort[rows], folds[rows, None] != members
        log_probabilities = committee.learned(evidence(batch), recipe.dropout).log_softmax(-1)
        right = log_probabilities.take_along_dim(batch.label.view(1, -1, 1, 1), -1).squeeze(-1)  # (2, B, K)
        penalty = recipe.ridge * (committee.linear.square().sum(1) * stiffness).sum() / len(cohort)
        loss = penalty - (right * sighted).sum() / sighted.sum().clamp(min=1) * recipe.members
        descend(optimiser, loss, recipe.engine_rate * (1 - step / steps))

    rows = torch.arange(STACKING_CASES, device=cohort.device) * len(cohort) // STACKING_CASES
    with torch.no_grad():
        logits = committee(evidence(cohort[rows]))[:, torch.arange(len(rows)), folds[rows]]
    committee.stacking = _fit_stacking(logits.permute(1, 2, 0), cohort.label[rows], len(cohort))
    return committee


def _fit_stacking(logits: Tensor, labels: Tensor, cases: int) -> Tensor:
    """The weights of the models' held-out logits, (N, C, 3). Few cases leave them near equal."""
    stacking = torch.full((3,), 1 / 3, device=logits.device, requires_grad=True)
    optimiser = torch.optim.LBFGS([stacking], max_iter=15, line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        optimiser.zero_grad()
        value = cross_entropy(logits @ stacking, labels) + 20 * (stacking - 1 / 3).square().sum() / cases
        value.backward()
        return value

    optimiser.step(loss)
    return stacking.detach()
