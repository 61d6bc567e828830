"""What a pack makes of an opening alone: real complaints, and written ones across a clinic's case mix."""

from collections.abc import Iterator
from pathlib import Path

from wenzhen.concepts import ConceptTable
from wenzhen.simulator.cases import Case
from wenzhen.simulator.metrics import summarise
from wenzhen_models.datasets.complaints import Half, read_labelled_complaints
from wenzhen_models.datasets.openings import read_openings
from wenzhen_models.diagnosis import tables
from wenzhen_models.diagnosis.bench.dialogues import repositories, score_typed
from wenzhen_models.diagnosis.bench.plan import Plan
from wenzhen_models.diagnosis.knowledge.table import SHIPPED_TABLE, read_knowledge


def of_packs(plan: Plan) -> Iterator[str]:
    """The quick size scores the development sets, and the full size the held-out ones."""
    half: Half = "held_out" if plan.full else "development"
    columns = {name: _figures(models, plan.data, half) for name, models in repositories(plan).items()}
    rows = zip(columns["Shipped"], *(each.values() for each in columns.values()), strict=True)
    yield tables.table((half.replace("_", " ").capitalize(), *columns), rows)


def _figures(models: Path, data: Path, half: Half) -> dict[str, str]:
    labelled = [
        (each, set(each.labels["conditions"].split()) - {"other"})
        for each in read_labelled_complaints(data, half)
    ]
    real = [(Case(each.id, "", {}, {}, each.text), likely) for each, likely in labelled if likely]
    on_real, ended = score_typed(models, [case for case, _ in real], 0)
    fitting = [
        not likely.isdisjoint(each.name for each in interview.conditions[:3])
        for (_, likely), interview in zip(real, ended, strict=True)
    ]

    written = read_openings(half)
    known, ended = score_typed(models, written, 0)
    unknown, _ = score_typed(models, read_openings(half, known=False), 0)
    dangers = {
        each.name for each in read_knowledge(SHIPPED_TABLE, ConceptTable.load()).conditions if each.dangerous
    }
    shown, warned = [], []
    for case, interview in zip(written, ended, strict=True):
        marked = [each.name for each in interview.conditions if each.not_to_be_missed]
        if case.condition in dangers:
            shown.append(case.condition in (*marked, *(each.name for each in interview.conditions[:3])))
        else:
            warned.append(bool(marked))

    metrics = summarise(known.outcomes)
    figures = [
        ("Real complaints", "a likely condition is in the first three", sum(fitting) / len(real), len(real)),
        ("Real complaints", "no ranking", on_real.unranked(), len(real)),
        ("Written", "first", metrics.accuracy, len(written)),
        ("Written", "in the first three", metrics.top3, len(written)),
        ("Written", "a wrong one is first at 80% or more", known.sure_and_wrong(), len(written)),
        ("Written", "no ranking", known.unranked(), len(written)),
        ("Written, dangerous", "in the first three or not to be missed", sum(shown) / len(shown), len(shown)),
        ("Written, others", "something is marked not to be missed", sum(warned) / len(warned), len(warned)),
        (
            "Unknown conditions",
            "a wrong one is first at 80% or more",
            unknown.sure_and_wrong(),
            len(unknown.cases),
        ),
        ("Unknown conditions", "no ranking", unknown.unranked(), len(unknown.cases)),
    ]
    return {
        f"{group} ({count}): {what}": tables.with_interval(share, count)
        for group, what, share, count in figures
    }
