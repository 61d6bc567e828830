"""The default recipe, top to bottom: the engine, imitation, REINFORCE, then the price of a question."""

import copy
from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn

from wenzhen_models.diagnosis.bayes import Counts
from wenzhen_models.diagnosis.cohort import Cohort
from wenzhen_models.diagnosis.committee import PartialEvidence, train_committee
from wenzhen_models.diagnosis.engine import Engine
from wenzhen_models.diagnosis.imitation import Fold, imitate
from wenzhen_models.diagnosis.interviews import Constraints, join, play
from wenzhen_models.diagnosis.recipes import DefaultRecipe, GeneratorRecipe
from wenzhen_models.diagnosis.rule import ExpectedGainRule
from wenzhen_models.diagnosis.runs import Run
from wenzhen_models.diagnosis.tally import DefaultInterviewer
from wenzhen_models.diagnosis.text import fit_text
from wenzhen_models.diagnosis.tuning import tune

PRICING_CASES = 1500
CLEARANCE = 1e-3  # the search ends on some question's exact value, where rounding would decide whether to ask
BUDGET_MARGIN = 0.97  # the budget is a ceiling, and new patients differ a little from these
# A generator that learned from N cases asks new patients more than them, by a share of about 15 / N.
FAMILIARITY, MOST_FAMILIARITY = 15, 0.1


class Stages(NamedTuple):
    """The default recipe's three askers. They share one engine, and have no price yet."""

    rule: ExpectedGainRule
    imitator: DefaultInterviewer
    tuned: DefaultInterviewer
    folds: list[Fold]


def train_default(
    cohort: Cohort, constraints: Constraints, grams: int, recipe: DefaultRecipe, run: Run
) -> DefaultInterviewer:
    """Train an interviewer."""
    stages = train_stages(cohort, constraints, grams, recipe, run)
    set_price(stages.tuned, stages.folds, constraints, recipe)
    return stages.tuned


def train_stages(
    cohort: Cohort, constraints: Constraints, grams: int, recipe: DefaultRecipe, run: Run
) -> Stages:
    """Every simulated patient meets an engine that never saw its case."""
    engine, folds = train_engines(cohort, constraints, grams, recipe, run)
    rule = ExpectedGainRule(engine, Counts(cohort, constraints.conditions).likelihoods()).to(cohort.device)
    interviewer = DefaultInterviewer(engine, constraints.symptoms, recipe.hidden).to(cohort.device)
    imitate(interviewer, rule, folds, constraints, recipe, run)
    imitator = copy.deepcopy(interviewer, {id(engine): engine})
    tune(interviewer, folds, constraints, recipe.sized_for(len(cohort.consultation.unique())), run)
    return Stages(rule, imitator.eval(), interviewer.eval(), folds)


def train_engines(
    cohort: Cohort, constraints: Constraints, grams: int, recipe: DefaultRecipe, run: Run
) -> tuple[Engine, list[Fold]]:
    """The engine to serve, and for each fold one that never saw it."""
    folds = cohort.folds(recipe.members)
    committee = train_committee(cohort, folds, constraints, recipe, run)
    members, typed = range(recipe.members), cohort.typed
    whole, blind = committee.engine(members, grams), [committee.engine([k], grams) for k in members]
    if grams:
        evidence = PartialEvidence(cohort, constraints, recipe)
        tables = fit_text(cohort[typed], folds[typed], blind, grams, evidence, recipe.text_ridge)
        for engine, table in zip([whole, *blind], [tables.mean(0), *tables], strict=True):
            engine.text = nn.Parameter(table, requires_grad=False)
    return whole, [Fold(engine, cohort[folds == k]) for k, engine in enumerate(blind) if (folds == k).any()]


def set_price(
    interviewer: DefaultInterviewer | ExpectedGainRule,
    folds: Sequence[Fold],
    constraints: Constraints,
    recipe: GeneratorRecipe,
) -> None:
    """For each kind of opening, the lowest price that keeps the commonest patients to the budget."""
    served, kind = interviewer.engine, max(recipe.patients, key=recipe.patients.__getitem__)
    prices, budget = {}, recipe.budget * BUDGET_MARGIN
    if interviewer.generator:  # unlike the engines, it has learned from the cases that it is priced on
        budget *= 1 - min(FAMILIARITY / sum(len(fold.cases) for fold in folds), MOST_FAMILIARITY)
    for typed in (False, True):
        parts = []
        for fold in folds:
            if cases := _some(fold.cases, fold.cases.typed == typed, PRICING_CASES // len(folds)):
                interviewer.engine = fold.engine
                parts.append(play(interviewer, cases, cases.answers(kind), constraints))
        if parts:
            played, (low, high) = join(parts), (-12.0, 12.0)
            for _ in range(24):
                middle = (low + high) / 2
                questions = played.lengths(constraints.confidence, middle).float().mean()
                low, high = (middle, high) if questions > budget else (low, middle)
            prices[typed] = float(interviewer.price[int(typed)]) + high + CLEARANCE
    interviewer.engine = served
    for typed in (False, True):  # a kind of opening that training lacks takes the other's price
        interviewer.price[int(typed)] = prices[typed if typed in prices else not typed]


def _some(cases: Cohort, chosen: Tensor, count: int) -> Cohort:
    rows = chosen.nonzero().flatten()
    return cases[rows[torch.randperm(len(rows), device=cases.device)[:count]]]
