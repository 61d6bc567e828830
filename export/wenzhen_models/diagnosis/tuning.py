"""Tuning the default generator by REINFORCE, on the engine's and the discriminator's rewards."""

import copy
import math
from collections.abc import Sequence
from functools import partial

import torch
from torch import Tensor, nn

from wenzhen.policy.evidence import STOP
from wenzhen_models.diagnosis.cohort import TOLD_YES, UNKNOWN, YES, Cohort
from wenzhen_models.diagnosis.episodes import Episodes, draw, sample_episodes
from wenzhen_models.diagnosis.generator import BARRED, DefaultInterviewer
from wenzhen_models.diagnosis.imitation import Fold
from wenzhen_models.diagnosis.interviews import Constraints
from wenzhen_models.diagnosis.recipes import GeneratorRecipe
from wenzhen_models.diagnosis.rewards import advantages, discriminator_loss, gamp_rewards
from wenzhen_models.diagnosis.runs import Run, descend

BATCH = 64
DISCRIMINATOR_HIDDEN = 32
DISCRIMINATOR_RATE = 0.02
DISCRIMINATOR_WARMUP = 0.15  # of the steps, before the generator first listens to it
HORIZON = 1.25  # turns played, over the budget; few interviews go on for longer


class QuestionDiscriminator(nn.Module):
    """Given the opening and the findings confirmed since, would a doctor ask this? It is never served."""

    def __init__(self, symptoms: int) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            nn.Linear(2 * (symptoms + 1), DISCRIMINATOR_HIDDEN),
            nn.ReLU(),
            nn.Linear(DISCRIMINATOR_HIDDEN, symptoms + 1),
        )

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
    discriminator = QuestionDiscriminator(constraints.symptoms).to(device)
    optimiser = torch.optim.Adam(generator.parameters(), fused=True)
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
            partial(_question_logits, interviewer, hint),
            generator,
            batch,
            batch.answers(recipe.patients),
            constraints,
            turns,
        )
        known, asked = episodes.known[:, :-1], episodes.questions != STOP
        judged = discriminator(known)
        generated = episodes.chosen(judged)

        if step >= DISCRIMINATOR_WARMUP * steps:
            beliefs = episodes.beliefs(engine, batch.grams)
            rewards = gamp_rewards(beliefs, generated.detach().sigmoid(), recipe.discriminator_share, 0.5)
            best_gain, logits = interviewer.propose(episodes.states(generator), known, hint[:, None])
            imitated = imitator.head(episodes.states(imitator), hint[:, None])
            log_policy = episodes.log_policy(logits)
            divergence = (log_policy.exp() * (log_policy - episodes.log_policy(imitated))).sum(2)
            loss = recipe.kl_penalty * divergence - episodes.chosen(log_policy) * advantages(rewards, asked)
            loss = loss + recipe.kl_penalty * (best_gain - imitated[..., :1]).square().squeeze(2)
            descend(optimiser, (loss * asked).mean(), recipe.tuning_rate * (1 - step / steps))

        real, left = _doctors_questions(batch, episodes)
        if left.any():
            real_logits = judged.gather(2, real).squeeze(2)
            descend(critic_optimiser, discriminator_loss(real_logits[left], generated[left]))


def _question_logits(interviewer: DefaultInterviewer, hint: Tensor, state: Tensor, known: Tensor) -> Tensor:
    return interviewer.propose(state, known, hint)[1]


def _doctors_questions(batch: Cohort, episodes: Episodes) -> tuple[Tensor, Tensor]:
    """At each turn, one of the record's open symptoms, (B, T, 1), and whether there was any, (B, T)."""
    unasked = (batch.record != UNKNOWN)[:, None] & (episodes.logits > BARRED)
    return draw(unasked.float()), unasked.any(2)
