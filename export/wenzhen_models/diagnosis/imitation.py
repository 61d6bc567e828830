"""Pre-training the default generator on interviews of the expected-gain rule."""

from collections.abc import Sequence
from typing import NamedTuple, cast

import torch
from torch import Tensor

from wenzhen.policy.evidence import STOP
from wenzhen_models.diagnosis.cohort import Cohort
from wenzhen_models.diagnosis.engine import TextEngine
from wenzhen_models.diagnosis.episodes import Episodes, sample_episodes
from wenzhen_models.diagnosis.generator import BARRED, NEVER, TEMPERATURE, DefaultInterviewer, QuestionHead
from wenzhen_models.diagnosis.interviews import Constraints
from wenzhen_models.diagnosis.recipes import GeneratorRecipe
from wenzhen_models.diagnosis.rule import LEAST_GAIN, ExpectedGainRule
from wenzhen_models.diagnosis.runs import Run, descend

BATCH = 48
PLAYED_AT_ONCE = 256
WARMUP = 0.05  # of the steps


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
    head = cast(QuestionHead, generator.head)
    optimiser = torch.optim.AdamW(generator.parameters(), betas=(0.9, 0.98), fused=True)
    steps = recipe.imitation_steps
    for step in run.steps("imitation", steps, generator=generator, optimiser=optimiser):
        episodes, beliefs, hints = parts[step % rounds]
        rows = torch.randint(size, (BATCH,), device=beliefs.device)
        batch = Episodes(*(each[rows] for each in episodes))
        states, hint = batch.states(generator), hints[rows, None]
        best_gain, logits = interviewer.propose(states, batch.known[:, :-1], hint)
        gains = batch.logits[..., 1:].amax(2)
        wanted_gain = (gains * TEMPERATURE).clamp(min=torch.tensor(LEAST_GAIN).log())
        # A wrong choice costs little where every question is worth little.
        weights = (wanted_gain / 2).exp() * (gains > BARRED)
        choice = -(batch.logits.softmax(2) * logits.log_softmax(2)).sum(2)
        belief = -(beliefs[rows] * head.guess(states, hint)).sum(2)
        loss = (choice * weights).sum() / weights.sum().clamp(min=1e-6)
        loss = loss + belief.mean() + (best_gain.squeeze(2) - wanted_gain).square().mean()
        rate = recipe.imitation_rate * min((step + 1) / (WARMUP * steps), 1 - step / steps)
        descend(optimiser, loss, rate)


def _demonstrate(
    rule: ExpectedGainRule, fold: Fold, count: int, constraints: Constraints, recipe: GeneratorRecipe
) -> tuple[Episodes, Tensor, Tensor]:
    """Interviews of the rule, the belief at each of their turns, and the text's part in it."""
    cohort, beliefs = fold.cases.sample(count), []

    def policy(state: Tensor, known: Tensor) -> Tensor:
        beliefs.append(fold.engine(known, cohort.grams).softmax(1))
        logits = rule.scores(beliefs[-1], known, cohort.grams) / TEMPERATURE
        logits[:, STOP] = NEVER
        return logits

    answers = cohort.answers(recipe.patients)
    episodes = sample_episodes(policy, None, cohort, answers, constraints, constraints.max_questions)
    return episodes, torch.stack(beliefs, 1), fold.engine.text_term(cohort.grams).expand(count, -1)
