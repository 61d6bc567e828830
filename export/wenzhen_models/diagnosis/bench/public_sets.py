"""Every method on every public set, cross-validated and on the test split."""

from collections.abc import Iterator, Mapping

from wenzhen.simulator.patient import PatientKind
from wenzhen_models.diagnosis import tables
from wenzhen_models.diagnosis.bench.methods import (
    ASKER,
    DEFAULT,
    METHODS,
    PAPER,
    RULE,
    run_default_and_baselines,
    run_recipe,
)
from wenzhen_models.diagnosis.bench.plan import Plan, Results, pooled
from wenzhen_models.diagnosis.bench.plots import plot_accuracy
from wenzhen_models.diagnosis.recipes import PaperRecipe
from wenzhen_models.diagnosis.scoring import lead

HEADER = ("Set", "Method", *tables.MEASURES, "`denying`", "`noisy`")


def cross_validated(plan: Plan) -> Iterator[str]:
    """Five folds of each training split. The paper's recipe has its own part, and the test splits."""
    results = {
        each.title: pooled(
            run_default_and_baselines(plan, plan.folds(each.folder, plan.repeats(each)), each.budget)
        )
        for each in plan.data_sets
    }
    yield from _tables(results)
    yield f"The plot is {plot_accuracy(results, plan.out / 'interview-accuracy.svg')}"


def on_test(plan: Plan) -> Iterator[str]:
    """Trained on each whole training split, once for each seed."""
    yield from _tables(
        {
            each.title: pooled(run_default_and_baselines(plan, plan.tests(each.folder), each.budget))
            | pooled(run_recipe(plan, plan.tests(each.folder), PaperRecipe(), PAPER))
            for each in plan.data_sets
        }
    )


def _tables(results: Mapping[str, Results]) -> Iterator[str]:
    yield tables.table(HEADER, (row for title, found in results.items() for row in _rows(title, found)))
    yield "The default's lead in accuracy, paired by case:"
    yield tables.table(
        ("Set", "Over", *(f"`{kind}`" for kind in PatientKind)),
        (
            (
                title,
                method,
                *(tables.signed(*lead(found[DEFAULT][kind], found[method][kind])) for kind in PatientKind),
            )
            for title, found in results.items()
            for method in (ASKER, RULE)
        ),
    )


def _rows(title: str, results: Results) -> Iterator[tuple[str, ...]]:
    for method in filter(results.__contains__, METHODS):
        recorded, *others = (results[method][kind] for kind in PatientKind)
        measures = tables.measures(recorded, len(recorded.outcomes) // len(set(recorded.cases)))
        yield title if method == METHODS[0] else "", method, *measures, *map(tables.brief, others)
