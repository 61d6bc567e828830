"""Training a pack on a knowledge table and any records: the engine first, then the default's generator."""

import copy
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import cast

import torch
from torch import Tensor

from wenzhen.concepts import ConceptTable
from wenzhen.errors import InvalidInput
from wenzhen.policy.spec import PackSpec
from wenzhen.policy.vocabulary import Vocabulary
from wenzhen.simulator.cases import Case
from wenzhen_models.checkpoint import load_checkpoint
from wenzhen_models.diagnosis.bayes import Counts
from wenzhen_models.diagnosis.cohort import Cohort, encode, encode_records
from wenzhen_models.diagnosis.default import set_price
from wenzhen_models.diagnosis.engine import KnowledgeEngine
from wenzhen_models.diagnosis.imitation import Fold, imitate
from wenzhen_models.diagnosis.interviews import Constraints
from wenzhen_models.diagnosis.knowledge.engine import fit_records, fit_table, place_newcomers
from wenzhen_models.diagnosis.knowledge.inheritance import inherit
from wenzhen_models.diagnosis.knowledge.patients import draw_patients
from wenzhen_models.diagnosis.knowledge.spec import table_spec, with_records
from wenzhen_models.diagnosis.knowledge.table import Knowledge
from wenzhen_models.diagnosis.packs import TrainedPack, untrained
from wenzhen_models.diagnosis.recipes import KnowledgeRecipe
from wenzhen_models.diagnosis.rule import ExpectedGainRule
from wenzhen_models.diagnosis.runs import QUIET, Run
from wenzhen_models.diagnosis.tally import DefaultInterviewer
from wenzhen_models.diagnosis.tuning import tune
from wenzhen_models.training import best_device, seed_everything

RECORD_WORTH = 15  # in drawn patients
DANGER_STAKE = 2.0  # in choosing questions, a dangerous condition counts as this many times as likely


@dataclass(frozen=True)
class Sources:
    """What a pack learns from. With a pack to `start` from, the table only keeps it from forgetting.

    `retellings` are some of the cases again, in the same words or others. They only help to tell the
    conditions with records apart.
    """

    knowledge: Knowledge
    concepts: ConceptTable
    cases: Sequence[Case] = ()
    start: TrainedPack | None = None
    retellings: Sequence[Case] = ()


def load_start(path: Path) -> TrainedPack:
    """A pack that another can start from."""
    checkpoint = load_checkpoint(path)
    if checkpoint.kind != "pack" or checkpoint.config.get("recipe") != KnowledgeRecipe.name:
        raise InvalidInput(f"{path} was not trained with a knowledge table, so no pack can start from it")
    return TrainedPack.load(checkpoint)


def train_on_knowledge(
    sources: Sources, recipe: KnowledgeRecipe, seed: int = 0, run: Run = QUIET
) -> TrainedPack:
    """Train a pack. Records of conditions that it lacks teach it to say "none of these"."""
    knowledge, concepts, cases, start = sources.knowledge, sources.concepts, sources.cases, sources.start
    before = start.spec if start else table_spec(knowledge, concepts, recipe)
    spec = with_records(before, cases).model_copy(update={"max_questions": recipe.max_questions})
    vocabulary, device = Vocabulary(spec), best_device()
    constraints = Constraints.of(vocabulary, device)
    count = recipe.drawn_per_condition * len(knowledge.conditions)
    typed = [case.self_report for case in cases if case.self_report]
    patients = draw_patients(knowledge, concepts, count, seed, typed)
    drawn = encode([each.case for each in patients], vocabulary, [each.opening for each in patients]).to(
        device
    )
    told = encode_records(cases, vocabulary, concepts, sources.retellings).to(device) if cases else None
    records = told[: len(told) - len(sources.retellings)] if told else None
    del patients

    origin = [float(each.sum()) for each in start.interviewer.parameters()] if start else None
    run = run.of(knowledge, cases, sources.retellings, spec, recipe, seed, origin)
    seed_everything(seed)
    interviewer = cast(DefaultInterviewer, untrained(spec, recipe))
    engine = cast(KnowledgeEngine, interviewer.to(device).engine)
    if start:
        teacher = inherit(engine, start)
    else:
        fit_table(engine, drawn, records, constraints, recipe, run)
        teacher = copy.deepcopy(engine.table)
    if told and records and engine.records:
        newcomers = torch.arange(constraints.conditions, device=device) >= len(before.conditions)
        newcomers[-1] = False
        place_newcomers(engine.table, newcomers, records, recipe.head_start)
        fit_records(engine, teacher, told, drawn, constraints, recipe, run)
    engine.requires_grad_(False)

    folds = [Fold(engine, cohort) for cohort in (drawn, drawn, records) if cohort]
    rule = ExpectedGainRule(engine, _likelihoods(drawn, records, constraints), _stakes(spec)).to(device)
    imitate(interviewer, rule, folds, constraints, recipe, run)
    tune(interviewer, folds, constraints, recipe, run)
    _set_price(interviewer, folds[1:], constraints, recipe)
    return TrainedPack(spec, interviewer.cpu().eval(), recipe, seed)


def _set_price(
    interviewer: DefaultInterviewer, folds: Sequence[Fold], constraints: Constraints, recipe: KnowledgeRecipe
) -> None:
    """Keep each fold to the budget. In a mean, the tidy drawn patients would hide how long real ones take."""
    prices = []
    for fold in folds:
        set_price(interviewer, [fold], constraints, recipe)
        prices.append(interviewer.price.clone())
    interviewer.price.copy_(torch.stack(prices).amax(0))


def _likelihoods(drawn: Cohort, records: Cohort | None, constraints: Constraints) -> Tensor:
    """How each condition answers: from its drawn patients and its records, in proportion to their weight."""
    total, weighted = torch.zeros(constraints.conditions, 1, device=drawn.device), []
    for cohort, worth in ((drawn, 1), (records, RECORD_WORTH)):
        if cohort:
            weight = worth * cohort.label.bincount(minlength=constraints.conditions)[:, None] + 0.01
            weighted.append(weight * Counts(cohort, constraints.conditions).likelihoods())
            total += weight
    return torch.stack(weighted).sum(0) / total


def _stakes(spec: PackSpec) -> Tensor:
    return torch.tensor([*(DANGER_STAKE if each.dangerous else 1.0 for each in spec.conditions), 1.0])
