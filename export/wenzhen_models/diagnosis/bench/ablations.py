"""What each part of the two recipes is worth."""

from collections.abc import Iterator
from dataclasses import replace

from wenzhen.simulator.metrics import Metrics, summarise
from wenzhen.simulator.patient import PatientKind
from wenzhen_models.diagnosis import tables
from wenzhen_models.diagnosis.bench.methods import (
    DEFAULT,
    IMITATOR,
    RULE,
    run_default_and_baselines,
    run_recipe,
)
from wenzhen_models.diagnosis.bench.plan import DXY, MZ10, Plan, pooled
from wenzhen_models.diagnosis.bench.plots import plot_sweep
from wenzhen_models.diagnosis.recipes import PUBLISHED, DefaultRecipe, PaperRecipe

SHARES = {0.0: ": R_M alone", 0.25: "", 0.5: ": both", 0.75: "", 1.0: ": R_D alone"}
PAPER_VARIANTS = {
    "The published settings": PUBLISHED,
    "LSTM alone": PaperRecipe(reward="none"),
    "Policy gradient": PaperRecipe(reward="success"),
    **{f"λ = {share:g}{note}": PaperRecipe(discriminator_share=share) for share, note in SHARES.items()},
}
PAPER_SEEDS = 3


def of_paper(plan: Plan) -> Iterator[str]:
    """The paper's ablation and a sweep of λ, cross-validated on Dxy with `recorded` patients."""
    sweep: dict[float, Metrics] = {}
    rows, repeats = [], plan.seeds(PAPER_SEEDS)
    for name, recipe in PAPER_VARIANTS.items():
        scores = pooled(run_recipe(plan, plan.folds(DXY.folder, repeats), recipe, name))[name][
            PatientKind.RECORDED
        ]
        metrics = summarise(scores.outcomes)
        at_once = tables.share(scores.capped[0][1] / metrics.cases)
        accuracy = tables.with_interval(metrics.accuracy, metrics.cases // repeats)
        rows.append((name, at_once, accuracy, f"{metrics.questions:.1f}", tables.share(metrics.match_rate)))
        if recipe.reward == "gamp" and recipe != PUBLISHED:
            sweep[recipe.discriminator_share] = metrics
    yield tables.table(("Variant", "Its engine, asking nothing", "Accuracy", "Questions", "Match rate"), rows)
    yield f"The plot is {plot_sweep({'Cross-validated': sweep}, plan.out / 'interview-lambda.svg')}"


def of_default(plan: Plan) -> Iterator[str]:
    """The default recipe with one part taken away, in one cross-validation."""
    rows = []
    for data_set in (each for each in plan.data_sets if each in (DXY, MZ10)):
        whole = DefaultRecipe(budget=data_set.budget)
        variants = {
            "No discriminator": replace(whole, discriminator_share=0),
            "`recorded` patients only": replace(whole, patients={PatientKind.RECORDED: 1.0}),
        }
        found = pooled(run_default_and_baselines(plan, plan.folds(data_set.folder), data_set.budget))
        results = {name: found[name] for name in (DEFAULT, IMITATOR, RULE)}
        for name, recipe in variants.items():
            results |= pooled(run_recipe(plan, plan.folds(data_set.folder), recipe, name))
        for name, kinds in results.items():
            matched = tables.share(summarise(kinds[PatientKind.RECORDED].outcomes).match_rate)
            rows.append((data_set.title, name, *map(tables.brief, kinds.values()), matched))
    yield tables.table(("Set", "Variant", *(f"`{kind}`" for kind in PatientKind), "Match rate"), rows)
