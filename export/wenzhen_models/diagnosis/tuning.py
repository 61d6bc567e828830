"""Tuning the default generator by REINFORCE, on the engine's and the discriminator's rewards."""

import copy
import math
from collections.abc import Sequence
from functools import partial

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from wenzhen.policy.evidence import STOP
from wenzhen_models.diagnosis.cohort import TOLD_YES, UNKNOWN, YES
from wenzhen_models.diagnosis.episodes import sample_episodes
from wenzhen_models.diagnosis.generator import BARRED
from wenzhen_models.diagnosis.imitation import Fold
from wenzhen_models.diagnosis.interviews import Constraints
from wenzhen_models.diagnosis.recipes import GeneratorRecipe
from wenzhen_models.diagnosis.rewards import advantages, gamp_rewards
from wenzhen_models.diagnosis.runs import Run, descend
from wenzhen_models.diagnosis.tally import DefaultInterviewer, TallyGenerator

BATCH = 64
DISCRIMINATOR_HIDDEN = 32
DISCRIMINATOR_RATE = 0.02
CUSTOM_SHARE = 40.0  # of the rate; it is one number, a log, with far to go
HORIZON = 1.25  # turns played, over the budget; few interviews go on for longer


class QuestionDiscriminator(nn.Module):
    """Given the opening and the findings confirmed since, would a doctor ask this? It is never served.

    It sorts the generator's own questions into those that the case's doctor asked too, and the rest.
    It starts from the `rates`, (S + 1,), at which each symptom comes up.
    """

    def __init__(self, rates: Tensor) -> None:
        super().__init__()
        output = nn.Linear(DISCRIMINATOR_HIDDEN, len(rates))
        output.bias = nn.Parameter(rates.logit(1e-3))
        self.layers = nn.Sequential(nn.Linear(2 * len(rates), DISCRIMINATOR_HIDDEN), nn.ReLU(), output)

    def forward(self, known: Tensor) -> Tensor:
        """(..., S + 1) a logit for each question."""
        logits: Tensor = self.layers(torch.cat([known == TOLD_YES, known == YES], -1).float())
        return logits


def tune(
    interviewer: DefaultInterviewer,
    folds: Sequence[Fold],
    constraints: Constraints,
    recipe: GeneratorRecipe,
    run: Run,
) -> None:
    """The generator and the discriminator take turns. A KL penalty holds the generator near the imitator."""
    generator, device = interviewer.generator, interviewer.price.device
    imitator = copy.deepcopy(generator).requires_grad_(False)
    mentioned = torch.cat([(cases.record != UNKNOWN) & ~cases.closed for _, cases in folds])
    discriminator = QuestionDiscriminator(mentioned.float().mean(0)).to(device)
    optimiser = generator.optimiser()
    optimiser.add_param_group({"params": [generator.head.custom], "share": CUSTOM_SHARE})
    critic_optimiser = torch.optim.Adam(discriminator.parameters(), DISCRIMINATOR_RATE, fused=True)
    steps, turns = recipe.tuning_steps, min(math.ceil(HORIZON * recipe.budget), constraints.max_questions)
    for step in run.steps(
        "tuning",
        steps,
        generator=generator,
        discriminator=discriminator,
        optimiser=optimiser,
        critic_optimiser=critic_optimiser,
    ):
        engine, cases = folds[step % len(folds)]
        batch = cases.sample(BATCH)
        hint = engine.text_term(batch.grams)
        episodes = sample_episodes(
            partial(_question_logits, generator, hint),
            generator,
            batch,
            batch.answers(recipe.patients),
            constraints,
            turns,
        )
        asked, beliefs = episodes.questions != STOP, episodes.beliefs(engine, batch.grams)
        judged = episodes.chosen(discriminator(episodes.known[:, :-1]))
        doctors = (batch.record.gather(1, episodes.questions) != UNKNOWN).float()
        # Judged at even odds, as in a GAN, however few of the questions are doctors' too.
        odds = (doctors.sum() / asked.sum().clamp(min=1)).logit(0.01)
        rewards = gamp_rewards(beliefs, (judged.detach() - odds).sigmoid(), recipe.discriminator_share, 0.5)

        logits, guess = generator.head(episodes.states(generator), hint[:, None])
        imitated = imitator.head(episodes.states(imitator), hint[:, None]).logits
        log_policy = episodes.log_policy(logits)
        divergence = (log_policy.exp() * (log_policy - episodes.log_policy(imitated))).sum(2)
        loss = recipe.kl_penalty * divergence - episodes.chosen(log_policy) * advantages(rewards, asked)
        loss = loss - (beliefs[:, :-1] * guess).sum(2)  # the guess keeps up with the new questions
        descend(optimiser, (loss * asked).mean(), recipe.tuning_rate * (1 - step / steps))
        descend(critic_optimiser, binary_cross_entropy_with_logits(judged, doctors, asked.float()))


def _question_logits(generator: TallyGenerator, hint: Tensor, state: Tensor, known: Tensor) -> Tensor:
    logits: Tensor = generator.head(state, hint).logits
    logits[:, STOP] = BARRED
    return logits
