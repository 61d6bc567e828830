"""The default generator among many conditions, where no fixed list of questions will do."""

import copy
import random

import pytest
import torch

from wenzhen.concepts import ConceptTable
from wenzhen.findings import Status
from wenzhen.policy.vocabulary import Vocabulary
from wenzhen.simulator.cases import Case
from wenzhen.simulator.metrics import summarise
from wenzhen.simulator.patient import PatientKind
from wenzhen_models.diagnosis.bench.methods import without_lstm
from wenzhen_models.diagnosis.cohort import encode, labelled_opening
from wenzhen_models.diagnosis.default import train_stages
from wenzhen_models.diagnosis.interviews import Constraints
from wenzhen_models.diagnosis.packs import TrainedPack
from wenzhen_models.diagnosis.recipes import DefaultRecipe
from wenzhen_models.diagnosis.runs import QUIET
from wenzhen_models.diagnosis.served import policy_of, score_served
from wenzhen_models.diagnosis.specs import build_spec
from wenzhen_models.training import seed_everything

CONDITIONS, SYMPTOMS, SYMPTOMS_EACH = 40, 50, 6
RECIPE = DefaultRecipe(budget=4, demonstrations=768, imitation_steps=60, tuning_steps=30)


def drawn(count, seed):
    """Each condition has its own few symptoms, and a patient volunteers one of them."""
    chance, cases = random.Random(seed), []
    for number in range(count):
        condition = number % CONDITIONS
        usual = random.Random(condition).sample(range(SYMPTOMS), SYMPTOMS_EACH)
        told, *others = chance.sample([f"征象{each}" for each in usual], SYMPTOMS_EACH - 1)
        findings = (dict.fromkeys(names, Status.PRESENT) for names in ([told], others))
        cases.append(Case(f"{seed}-{number}", f"病{condition}", *findings))
    return cases


@pytest.fixture(scope="module")
def packs():
    """The rule, the generator and the generator without its LSTM, each with the same few free questions."""
    cases = drawn(800, seed=0)
    spec = build_spec(cases, ConceptTable.load(), RECIPE)
    vocabulary = Vocabulary(spec)
    constraints = Constraints.of(vocabulary)
    seed_everything(0)
    rule, _, tuned, _ = train_stages(encode(cases, vocabulary), constraints, 0, RECIPE, QUIET)
    askers = {"rule": rule, "whole": tuned, "blank": without_lstm(tuned)}
    for each in askers.values():
        each.price.fill_(-20)
    spec = spec.model_copy(update={"max_questions": 4})
    return {name: TrainedPack(spec, each, RECIPE, 0) for name, each in askers.items()}


def test_it_keeps_up_with_the_rule(packs):
    cases = drawn(800, seed=1)
    rule, whole = (
        summarise(packs[name].score(cases)[PatientKind.RECORDED].outcomes) for name in ("rule", "whole")
    )
    assert whole.accuracy > rule.accuracy - 0.02


async def test_served_without_its_lstm_it_is_far_less_accurate(packs):
    openings, results = [(case, labelled_opening(case)) for case in drawn(120, seed=1)], []
    for name in ("whole", "blank"):
        async with policy_of(packs[name]) as policy:
            scores = await score_served(policy, ConceptTable.load(), openings, PatientKind.RECORDED, 0)
        results.append(summarise(scores.outcomes))
    whole, blank = results
    assert blank.questions >= whole.questions
    assert blank.accuracy < whole.accuracy - 0.2


def test_it_asks_without_the_engine(packs):
    whole, cases = packs["whole"].interviewer, drawn(40, seed=1)
    cohort, ruined = encode(cases, Vocabulary(packs["whole"].spec)), copy.deepcopy(whole)
    for weights in ruined.engine.parameters():
        weights.data.fill_(torch.nan)
    inputs = whole.generator.begin(cohort)[0], cohort.opening(), cohort.grams
    assert torch.equal(ruined(*inputs), whole(*inputs))
