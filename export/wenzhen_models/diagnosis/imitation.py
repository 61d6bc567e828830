"""Pre-training the default generator on interviews of the expected-gain rule."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from wenzhen.policy.evidence import STOP
from wenzhen_models.diagnosis.cohort import Cohort
from wenzhen_models.diagnosis.engine import TextEngine
from wenzhen_models.diagnosis.episodes import Episodes, sample_episodes
from wenzhen_models.diagnosis.generator import BARRED
from wenzhen_models.diagnosis.interviews import Constraints
from wenzhen_models.diagnosis.recipes import GeneratorRecipe
from wenzhen_models.diagnosis.rule import ExpectedGainRule
from wenzhen_models.diagnosis.runs import Run, descend
from wenzhen_models.diagnosis.tally import TEMPERATURE, DefaultInterviewer

BATCH = 32
PLAYED_AT_ONCE = 256
WARMUP = 0.1  # of the steps
ASKING = 0.3  # the weight of the choice and of its gain, beside that of the belief


class Fold(NamedTuple):
    """Some cases, and an engine that never saw them."""

    engine: TextEngine
    cases: Cohort


def imitate(
    interviewer: DefaultInterviewer,
    rule: ExpectedGainRule,
    folds: Sequence[Fold],
    constraints: Constraints,
    recipe: GeneratorRecipe,
    run: Run,
) -> None:
    """Three targets at each turn: the rule's choice of question, its best gain, and the engine's belief."""
    rounds = max(len(folds), recipe.demonstrations // PLAYED_AT_ONCE)
    size = recipe.demonstrations // rounds
    parts = [
        _demonstrate(rule, folds[each % len(folds)], size, constraints, recipe) for each in range(rounds)
    ]
    generator = interviewer.generator
    generator.start_from(rule)
    optimiser = generator.optimiser()
    steps = recipe.imitation_steps
    for step in run.steps("imitation", steps, generator=generator, optimiser=optimiser):
        episodes, beliefs, hints = parts[step % rounds]
        rows = torch.randint(size, (BATCH,), device=beliefs.device)
        batch = Episodes(*(each[rows] for each in episodes))
        logits, guess = generator.head(batch.states(generator), hints[rows, None])
        wanted_gain = _best_gain(batch.logits)
        any_left = batch.logits[..., 1:].amax(2) > BARRED
        # A wrong choice costs little where every question is worth little.
        weights = (wanted_gain / 2).exp() * any_left
        choice = -(batch.logits.softmax(2) * batch.log_policy(logits)).sum(2)
        gain = (_best_gain(batch.only_open(logits)) - wanted_gain).square() * any_left
        asking = (choice * weights).sum() / weights.sum().clamp(min=1e-6) + gain.mean()
        loss = ASKING * asking - (beliefs[rows] * guess).sum(2).mean()
        rate = recipe.imitation_rate * min((step + 1) / (WARMUP * steps), 1 - step / steps)
        descend(optimiser, loss, rate)


def _best_gain(logits: Tensor) -> Tensor:
    """The log of the best question's gain, softened. It decides when to stop."""
    return TEMPERATURE * logits[..., 1:].logsumexp(2)


def _demonstrate(
    rule: ExpectedGainRule, fold: Fold, count: int, constraints: Constraints, recipe: GeneratorRecipe
) -> tuple[Episodes, Tensor, Tensor]:
    """Interviews of the rule, the belief at each of their turns, and the text's part in it."""
    cohort, beliefs = fold.cases.sample(count), []

    def policy(state: Tensor, known: Tensor) -> Tensor:
        beliefs.append(fold.engine(known, cohort.grams).softmax(1))
        logits = rule.scores(beliefs[-1], known, cohort.grams) / TEMPERATURE
        logits[:, STOP] = BARRED
        return logits

    answers = cohort.answers(recipe.patients)
    episodes = sample_episodes(policy, None, cohort, answers, constraints, constraints.max_questions)
    return episodes, torch.stack(beliefs, 1), fold.engine.text_term(cohort.grams).expand(count, -1)
