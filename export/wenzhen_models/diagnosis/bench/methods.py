"""Training and scoring each method on one split."""

import copy
import math
from collections.abc import Iterable
from dataclasses import replace

import torch

from wenzhen.concepts import ConceptTable
from wenzhen.policy.vocabulary import Vocabulary
from wenzhen.simulator.cases import Case
from wenzhen.simulator.patient import PatientKind
from wenzhen_models.diagnosis.bench.baselines import RandomAsker, train_asker
from wenzhen_models.diagnosis.bench.plan import Plan, Results, Split
from wenzhen_models.diagnosis.cohort import UNKNOWN, Cohort, encode
from wenzhen_models.diagnosis.default import set_price, train_stages
from wenzhen_models.diagnosis.interviews import Constraints
from wenzhen_models.diagnosis.packs import train_pack
from wenzhen_models.diagnosis.recipes import DefaultRecipe, PaperRecipe
from wenzhen_models.diagnosis.rule import ExpectedGainRule
from wenzhen_models.diagnosis.runs import QUIET
from wenzhen_models.diagnosis.scoring import Scores, score
from wenzhen_models.diagnosis.specs import build_spec
from wenzhen_models.diagnosis.tally import DefaultInterviewer
from wenzhen_models.training import best_device, seed_everything

NO_QUESTIONS, RANDOM, ASKER, PAPER, RULE, BLANK, UNTRAINED, IMITATOR, DEFAULT, CEILING = METHODS = (
    "No questions",
    "Random questions",
    "Information-gain asker",
    "`paper`",
    "Expected-gain rule",
    "Default, its LSTM zeroed",
    "Default, before imitation",
    "Default, before REINFORCE",
    "Default",
    "All symptoms",
)


def run_recipe(
    plan: Plan, splits: Iterable[Split], recipe: PaperRecipe | DefaultRecipe, method: str
) -> list[Results]:
    """One recipe on each split, under the name `method`."""

    def run(split: Split) -> Results:
        pack = train_pack(split.training, ConceptTable.load(), recipe, split.seed)
        return {recipe.name: pack.score(split.held_out)}

    return [{method: plan.once(split, recipe, run)[recipe.name]} for split in splits]


def run_default_and_baselines(plan: Plan, splits: Iterable[Split], budget: float) -> list[Results]:
    """The default recipe and the asker. The other baselines rank with the default's engine."""
    recipe = DefaultRecipe(budget=budget)

    def run(split: Split) -> Results:
        vocabulary, cases = (
            Vocabulary(build_spec(split.training, ConceptTable.load(), recipe)),
            split.held_out,
        )
        training, cohort = encode(split.training, vocabulary), encode(cases, vocabulary)
        constraints = Constraints.of(vocabulary)
        seed_everything(split.seed)
        device = best_device()
        on_device = Constraints.of(vocabulary, device)
        rule, imitator, tuned, folds = train_stages(training.to(device), on_device, 0, recipe, QUIET)
        askers: dict[str, DefaultInterviewer | ExpectedGainRule] = {
            DEFAULT: tuned,
            IMITATOR: imitator,
            RULE: rule,
            UNTRAINED: _untrained(rule, tuned, constraints, recipe),
            BLANK: without_lstm(tuned),
        }
        for each in askers.values():
            set_price(each, folds, on_device, recipe)
        for each in askers.values():
            each.cpu()  # where the patients' slips are drawn alike on every machine
        engine = tuned.engine
        never_sure = replace(constraints, confidence=math.inf)
        asker, asker_rules = train_asker(training, never_sure, budget)
        randomly = replace(never_sure, max_questions=round(budget))
        return {
            NO_QUESTIONS: {kind: _at_once(engine, cohort, cases, None) for kind in PatientKind},
            RANDOM: score(RandomAsker(engine), randomly, cohort, cases),
            ASKER: score(asker, asker_rules, cohort, cases),
            **{name: score(each, constraints, cohort, cases) for name, each in askers.items()},
            CEILING: {kind: _at_once(engine, cohort, cases, kind) for kind in PatientKind},
        }

    return [plan.once(split, (recipe, METHODS), run) for split in splits]


def _untrained(
    rule: ExpectedGainRule, tuned: DefaultInterviewer, constraints: Constraints, recipe: DefaultRecipe
) -> DefaultInterviewer:
    with torch.random.fork_rng():
        interviewer = DefaultInterviewer(tuned.engine, constraints.symptoms, recipe.hidden)
        interviewer.to(rule.price.device).generator.start_from(rule)
    return interviewer


def without_lstm(interviewer: DefaultInterviewer) -> DefaultInterviewer:
    """A copy whose generator remembers nothing. Its engine and its head are whole."""
    blank = copy.deepcopy(interviewer)
    for weights in blank.generator.lstm.parameters():
        weights.data.zero_()
    return blank


@torch.no_grad()
def _at_once(engine: torch.nn.Module, cohort: Cohort, cases: list[Case], kind: PatientKind | None) -> Scores:
    """The engine's ranking from the opening alone or, given a kind of patient, from its every answer."""
    known, questions = cohort.opening(), torch.zeros(len(cohort), 0, dtype=torch.long)
    if kind:
        questions = torch.arange(known.shape[1]).expand_as(known)[:, 1:] * (known[:, 1:] == UNKNOWN)
        known = known.scatter(1, questions, cohort.answers(kind).gather(1, questions) * questions.sign())
    belief = engine(known, cohort.grams).softmax(1)
    return Scores.of(cases, cohort.outcomes(belief, questions, math.inf), belief.amax(1).tolist())
