"""From cases to a checkpoint with its model card, resuming whatever an earlier attempt finished."""

import logging
import random
import shutil
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from wenzhen.concepts import ConceptTable
from wenzhen.policy.vocabulary import Vocabulary
from wenzhen.simulator.cases import Case
from wenzhen.simulator.labels import relabelled
from wenzhen_models.datasets.audit import audit
from wenzhen_models.diagnosis import card
from wenzhen_models.diagnosis.knowledge.spec import FEWEST_RECORDS
from wenzhen_models.diagnosis.packs import TrainedPack
from wenzhen_models.diagnosis.runs import Run

log = logging.getLogger(__name__)

_MOST_NAMED = 12


@dataclass(frozen=True)
class Order:
    """A pack to train. With no `held_out` cases, those of a pack without a table are cross-validated."""

    train: Callable[[Sequence[Case], int, Run], TrainedPack]
    cases: Sequence[Case]
    source: str  # for the model card
    held_out: Sequence[Case] = ()
    marks_cases: bool = False  # so that a comparison can leave them out


def split(cases: Sequence[Case], share: float, seed: int) -> tuple[list[Case], list[Case]]:
    """The cases to train on, and a random `share` to hold out."""
    held = set(random.Random(seed).sample(range(len(cases)), int(share * len(cases))))
    return [case for row, case in enumerate(cases) if row not in held], [cases[row] for row in sorted(held)]


def deliver(path: Path, order: Order, concepts: ConceptTable, seed: int) -> str:
    """Write the checkpoint at `path`, and return its held-out figures."""
    resume_folder = path.with_name(f".{path.name}.resume")
    pack = order.train(order.cases, seed, Run(resume_folder))
    match = Vocabulary(pack.spec).match_case
    cases, wide = relabelled(order.cases, match), pack.spec.open_set
    warnings = [*_lacking(pack, cases), *audit(cases, concepts, rare_matters=not wide)] if cases else []
    for warning in warnings:
        log.warning("warning: %s", warning)
    if order.held_out or wide:
        held_out = pack.score(relabelled(order.held_out, match)) if order.held_out else {}
    else:
        log.info("training again without some of the cases, for the model card")
        held_out = card.cross_validated(cases, lambda some: order.train(some, seed, Run(resume_folder)), seed)
    text = card.model_card(path.name, pack, cases, held_out, order.source, warnings)
    pack.save(path, text, order.cases if order.marks_cases else ())
    shutil.rmtree(resume_folder)
    return card.figures(held_out)


def _lacking(pack: TrainedPack, cases: Sequence[Case]) -> list[str]:
    known = {each.name for each in pack.spec.conditions}
    sizes = Counter(case.condition for case in cases if case.condition not in known)
    named = ", ".join(f"{name} ({size})" for name, size in sizes.most_common(_MOST_NAMED))
    cause = f"are not in the knowledge table, and have fewer than {FEWEST_RECORDS} cases each"
    return [f"the diagnoses of {sizes.total():,} cases {cause}: {named}"] if sizes else []
