"""Fitting the two parts of a `KnowledgeEngine`: one to drawn patients, and then one to real records."""

from collections.abc import Callable, Mapping
from typing import cast

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from wenzhen_models.diagnosis.cohort import YES, Cohort
from wenzhen_models.diagnosis.engine import AdditiveEngine, KnowledgeEngine
from wenzhen_models.diagnosis.episodes import draw
from wenzhen_models.diagnosis.generator import BARRED
from wenzhen_models.diagnosis.interviews import Constraints
from wenzhen_models.diagnosis.recipes import KnowledgeRecipe
from wenzhen_models.diagnosis.runs import Run

DRAWN_BATCH, RECORD_BATCH, ANCHOR_BATCH = 384, 128, 48
HALF_WEIGHT_RECORDS = 1500  # with this many, the records get half of the weight that they can
STRANGENESS = 0.8  # in logits: how far real openings lean to "none of these" for a pack that has met none
LEAST_EXPECTED = 0.05  # the rate of a finding from which its denial speaks against a condition
UNASKED = 0.3  # the share of patients who are seen with their opening alone


def fit_table(
    engine: KnowledgeEngine,
    drawn: Cohort,
    records: Cohort | None,
    constraints: Constraints,
    recipe: KnowledgeRecipe,
    run: Run,
) -> None:
    """Cross-entropy on the drawn patients. Of a record it learns only that some recorded condition fits."""
    table = engine.table
    part_way = _PartWay(table, drawn, constraints, recipe)
    # A condition that the table lacks can look like any that it has.
    targets = torch.eye(constraints.conditions, device=drawn.device) * (1 - recipe.mimicry)
    targets[:, -1] += recipe.mimicry
    reliance = len(records) / (len(records) + HALF_WEIGHT_RECORDS) if records else 0.0

    def loss() -> Tensor:
        batch = drawn.sample(DRAWN_BATCH)
        value = cross_entropy(table(part_way(batch), batch.grams), targets[batch.label])
        if records:
            batch = records.sample(RECORD_BATCH)
            lead = recipe.head_start * engine.recorded
            logits = (table(part_way(batch), batch.grams) + lead).log_softmax(1)
            fitting = torch.where(
                engine.recorded[batch.label, None], engine.recorded, targets[batch.label] > 0.5
            )
            weight = recipe.record_weight * reliance
            value = value - weight * logits.masked_fill(~fitting, BARRED).logsumexp(1).mean()
        return value

    ridges = {"findings": recipe.table_ridge, "text": recipe.table_text_ridge, "bias": 0.0}
    denials = table.findings.detach()[2 * len(constraints.askable) :][: len(constraints.askable)]
    expected = (_rates(drawn, constraints) >= LEAST_EXPECTED).T
    if records:
        expected |= (_rates(records, constraints) >= LEAST_EXPECTED).T
    expected[:, -1] = False

    def project() -> None:
        """A denial counts only against conditions that bring the finding. Any other weight is noise."""
        denials.clamp_(max=0).mul_(expected)

    _minimise(loss, table, ridges, "table", recipe.table_steps, recipe.table_rate, run, project)
    for weights in table.parameters():
        weights.mul_(recipe.caution)
    table.bias.add_(recipe.head_start * engine.recorded)
    if not records:
        table.bias[-1] -= STRANGENESS
    engine.trust.detach().fill_(1 - reliance)


@torch.no_grad()
def place_newcomers(table: AdditiveEngine, newcomers: Tensor, records: Cohort, head_start: float) -> None:
    """A condition that only the records have starts just ahead of those that its cases look like."""
    for condition in newcomers.nonzero().flatten().tolist():
        cases = records[records.label == condition][:RECORD_BATCH]
        belief = table(cases.opening(), cases.grams).masked_fill(newcomers, BARRED).softmax(1).mean(0)
        for weights in table.parameters():
            weights[..., condition] = weights @ belief
        table.bias[condition] += head_start


def fit_records(
    engine: KnowledgeEngine,
    teacher: Callable[[Tensor, Tensor], Tensor],
    records: Cohort,
    drawn: Cohort,
    constraints: Constraints,
    recipe: KnowledgeRecipe,
    run: Run,
) -> None:
    """Cross-entropy on the records. On drawn patients, the engine is held to what `teacher` believed."""
    records = records[engine.recorded[records.label]]
    drawn = drawn[engine.recorded[drawn.label]] or drawn
    if not records:
        return
    part_way = _PartWay(engine, records, constraints, recipe)

    def loss() -> Tensor:
        batch, anchors = records.sample(RECORD_BATCH), drawn.sample(ANCHOR_BATCH)
        known = part_way(anchors)
        believed = teacher(known, anchors.grams).softmax(1)
        drift = cross_entropy(engine(known, anchors.grams), believed)
        fit = cross_entropy(engine(part_way(batch), batch.grams), batch.label)
        return fit + drift * recipe.anchor / len(records)

    ridges = {
        "records.findings": recipe.records_ridge / len(records),
        "records.text": recipe.records_text_ridge / len(records),
        "records.bias": 0.0,
        "trust": recipe.trust_ridge,
    }
    _minimise(loss, engine, ridges, "records", recipe.records_steps, recipe.records_rate, run)


class _PartWay:
    """The opening, and some answers. What is asked follows from the opening, never from the label."""

    def __init__(
        self, engine: nn.Module, cohort: Cohort, constraints: Constraints, recipe: KnowledgeRecipe
    ) -> None:
        self._engine, self._recipe = engine, recipe
        self._rates = (_rates(cohort, constraints) + 0.002) * constraints.askable

    @torch.no_grad()
    def __call__(self, batch: Cohort) -> Tensor:
        opening, most = batch.opening(), self._recipe.most_answers
        likely = (self._engine(opening, batch.grams) / 2).softmax(1) @ self._rates
        extent = (torch.rand(len(batch), 1, device=batch.device) - UNASKED) / (1 - UNASKED)
        asked = draw(likely, most) * (torch.arange(most, device=batch.device) < extent * most)
        asked = asked.masked_fill(batch.closed.gather(1, asked), 0)
        return opening.scatter(1, asked, batch.answers(self._recipe.patients, asked) * asked.sign())


def _rates(cohort: Cohort, constraints: Constraints) -> Tensor:
    """(C, S + 1) the share of each condition's patients who have each finding."""
    totals = torch.zeros(constraints.conditions, constraints.symptoms + 1, device=cohort.device)
    totals.index_add_(0, cohort.label, (cohort.record == YES).float())
    return totals / cohort.label.bincount(minlength=constraints.conditions).clamp(min=1)[:, None]


def _minimise(
    loss: Callable[[], Tensor],
    model: nn.Module,
    ridges: Mapping[str, float],
    stage: str,
    steps: int,
    rate: float,
    run: Run,
    project: Callable[[], None] = lambda: None,
) -> None:
    """Train the parameters that `ridges` names, each pulled towards where it began."""
    model.requires_grad_(False)
    starts = {name: model.get_parameter(name).clone() for name in ridges}
    trained = {name: model.get_parameter(name).requires_grad_() for name in ridges}
    optimiser = torch.optim.Adam(trained.values(), fused=True)
    for step in run.steps(stage, steps, model=model, optimiser=optimiser):
        optimiser.zero_grad()
        loss().backward()
        for name, weights in trained.items():  # far cheaper here than in the loss
            gradient = cast(Tensor, weights.grad)
            gradient.add_(weights.detach(), alpha=ridges[name]).sub_(starts[name], alpha=ridges[name])
        optimiser.param_groups[0]["lr"] = rate * (1 - step / steps)
        optimiser.step()
        project()
    model.requires_grad_(False)
