"""A pack's model card, and the held-out figures in it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from wenzhen.simulator.cases import Case
from wenzhen.simulator.patient import PatientKind
from wenzhen_models.diagnosis import tables
from wenzhen_models.diagnosis.packs import TrainedPack
from wenzhen_models.diagnosis.scoring import Scores, cross_validation, pool

FEWEST_CASES = 20  # below this, a held-out figure would say nothing
ENOUGH_HELD_OUT = 500  # each fold is one more training run, so large data sets stop after the first
OWN_CASES = (
    "The cases given to `wenzhen-models train diagnosis`. The weights carry their terms: "
    "a pack trained on the public sets is for research only."
)
OWN_TABLE = (
    "Patients drawn from the knowledge table {}. "
    "The shipped table is model-written, and no clinician has checked it."
)
OWN_START = "It started from the pack `{}`, and carries its terms: the shipped packs are for research only."


def cross_validated(
    cases: Sequence[Case], train: Callable[[Sequence[Case]], TrainedPack], seed: int
) -> dict[PatientKind, Scores]:
    """Train again without a fold and interview that fold, until enough cases have been held out."""
    parts: dict[PatientKind, list[Scores]] = defaultdict(list)
    count = 0
    for training, held_out in cross_validation(cases, seed):
        if len(cases) < FEWEST_CASES or count >= ENOUGH_HELD_OUT:
            break
        if len({case.condition for case in training if case.explicit or case.implicit}) > 1:
            for kind, scores in train(training).score(held_out).items():
                parts[kind].append(scores)
            count += len(held_out)
    return {kind: pool(each) for kind, each in parts.items()}


def figures(held_out: dict[PatientKind, Scores]) -> str:
    """The held-out figures, with how they were measured."""
    if not held_out:
        return "None, since no cases were held out. `wenzhen-models compare` scores a pack on later visits."
    rows = [(f"`{kind}`", *tables.measures(scores)) for kind, scores in held_out.items()]
    return (
        "Each of these cases was interviewed from its labelled symptoms, by a pack trained without it: "
        f"{len(held_out[PatientKind.DENYING].outcomes):,} held-out cases in all.\n\n"
        + tables.table(("Patient", *tables.MEASURES), rows)
    )


def model_card(
    name: str,
    pack: TrainedPack,
    cases: Sequence[Case],
    held_out: dict[PatientKind, Scores],
    source: str,
    warnings: Sequence[str],
) -> str:
    """The card of a pack trained on `cases`, which `source` describes."""
    denying, symptoms = held_out.get(PatientKind.DENYING), pack.spec.symptoms
    sizes = Counter(case.condition for case in cases)
    conditions = tables.table(
        ("Condition", "ICD-10", "Rests on", "Cases", "Held-out top 1 / top 3, `denying`"),
        (
            (
                each.name + " (not to be missed)" * each.dangerous,
                each.icd10,
                each.basis.value,
                sizes[each.name],
                tables.top1_and_top3(denying, each.name) if denying else "",
            )
            for each in sorted(pack.spec.conditions, key=lambda each: -sizes[each.name])
        ),
    )
    prior = "in the knowledge table and these cases" if pack.spec.open_set else "in the table below"
    askable = sum(bool(each.question) for each in symptoms)
    listed = "\n".join(f"- {warning}" for warning in warnings) or "None."
    return f"""# The pack `{name}`

An interview that asks about symptoms and ranks {len(pack.spec.conditions)} conditions, for a doctor to read.
It does not diagnose, knows no other condition, and has had no clinical validation.
Its probabilities hold only where the conditions are about as common as {prior}.

It hears {len(symptoms)} findings and can ask about {askable}, in at most {pack.spec.max_questions} questions.
It {"also reads" if pack.spec.reads_text else "does not read"} the wording of the opening text.
The recipe is `{pack.recipe.name}`, with seed {pack.seed}. `config.json` has the settings.

## Trained on

{source}

{conditions}

## Held-out figures

{figures(held_out)}

## Warnings about the cases

{listed}
"""
