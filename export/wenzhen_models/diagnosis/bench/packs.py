"""The shipped packs, on the openings that real parents typed."""

import asyncio
from collections.abc import Iterator, Mapping
from dataclasses import replace

from wenzhen.concepts import ConceptTable
from wenzhen.policy.vocabulary import Vocabulary
from wenzhen.reader import Reader
from wenzhen.simulator.patient import PatientKind
from wenzhen_models.diagnosis import shipped, tables
from wenzhen_models.diagnosis.bench.dialogues import repositories, score_typed
from wenzhen_models.diagnosis.bench.plan import Plan, Results, Split, pooled
from wenzhen_models.diagnosis.cohort import encode, labelled_opening
from wenzhen_models.diagnosis.interviews import Constraints
from wenzhen_models.diagnosis.openings import read_opening
from wenzhen_models.diagnosis.scoring import Scores, lead, score
from wenzhen_models.diagnosis.served import policy_of, score_served

LABELS, TEXT = "Labelled symptoms", "The parent's text"
TEXT_SEEDS = 3
# For each fold: the whole of the engine's training, and a quarter of the generator's.
SHORTENED = replace(shipped.PAEDIATRICS_RECIPE, demonstrations=1536, imitation_steps=100, tuning_steps=25)


def of_dxy(plan: Plan) -> Iterator[str]:
    """The `dxy` recipe, cross-validated: typed openings against labelled ones, on the same cases."""
    repeats, reader = plan.seeds(TEXT_SEEDS), Reader(ConceptTable.load())

    def run(split: Split) -> Results:
        pack, cases = shipped.train_dxy(split.training, split.seed), split.held_out
        vocabulary = Vocabulary(pack.spec)
        openings = {
            LABELS: [labelled_opening(case) for case in cases],
            TEXT: [read_opening(case.self_report, reader) for case in cases],
        }
        return {
            name: score(pack.interviewer, Constraints.of(vocabulary), encode(cases, vocabulary, each), cases)
            for name, each in openings.items()
        }

    results = pooled([plan.once(split, shipped.DXY_RECIPE, run) for split in plan.folds("dxy-text", repeats)])
    yield _table(
        {f"{name}, `{kind}`": each for name, kinds in results.items() for kind, each in kinds.items()},
        repeats,
    )
    typed, labelled = (results[name][PatientKind.RECORDED] for name in (TEXT, LABELS))
    yield f"With `recorded` patients the text leads by {tables.signed(*lead(typed, labelled))}."


def of_paediatrics(plan: Plan) -> Iterator[str]:
    """IMCS-21's dev split, which no shipped pack is trained on."""
    cases = [case for case in shipped.imcs_cases(plan.data)[1] if case.self_report.strip()]
    results = {name: score_typed(models, cases)[0] for name, models in repositories(plan).items()}
    yield f"{len(cases)} openings of IMCS-21's dev split, with `denying` patients:"
    yield _table(results)
    yield tables.table(
        ("First / first three", *results),
        (
            (name, *(tables.top1_and_top3(scores, name) for scores in results.values()))
            for name in sorted({case.condition for case in cases})
        ),
    )


def of_paediatrics_on_dxy(plan: Plan) -> Iterator[str]:
    """Five packs, each trained without a fifth of Dxy's cases, through the served policy."""
    imcs, concepts = shipped.imcs_cases(plan.data)[0], ConceptTable.load()
    reader = Reader(concepts)

    async def run(split: Split) -> Results:
        retold = shipped.retellings(plan.data, imcs, split.training)
        pack = shipped.train_paediatrics(
            [*imcs, *split.training], split.seed, recipe=SHORTENED, retold=retold
        )
        openings = [(case, read_opening(case.self_report, reader)) for case in split.held_out]
        async with policy_of(pack) as policy:
            scores = await score_served(policy, concepts, openings, PatientKind.DENYING, split.seed)
        return {TEXT: {PatientKind.DENYING: scores}}

    runs = [
        plan.once(split, SHORTENED, lambda each: asyncio.run(run(each))) for split in plan.folds("dxy-text")
    ]
    yield _table({TEXT: pooled(runs)[TEXT][PatientKind.DENYING]})


def _table(results: Mapping[str, Scores], repeats: int = 1) -> str:
    return tables.table(
        ("", *tables.MEASURES, "Sure and wrong", "No ranking"),
        (
            (
                name,
                *tables.measures(each, repeats),
                tables.share(each.sure_and_wrong()),
                tables.share(each.unranked()),
            )
            for name, each in results.items()
        ),
    )
