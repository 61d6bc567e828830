"""GAMP, top to bottom: the engine, likelihood pre-training, adversarial REINFORCE, then the threshold.

`PaperRecipe` lists where its settings depart from the published ones.
"""

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from wenzhen.policy.evidence import STOP
from wenzhen.simulator.patient import PatientKind
from wenzhen_models.diagnosis.cohort import UNKNOWN, Cohort, pad_last
from wenzhen_models.diagnosis.episodes import sample_episodes
from wenzhen_models.diagnosis.generator import PaperInterviewer
from wenzhen_models.diagnosis.interviews import Constraints, play
from wenzhen_models.diagnosis.recipes import PaperRecipe
from wenzhen_models.diagnosis.rewards import advantages, discriminator_loss, gamp_rewards
from wenzhen_models.diagnosis.runs import Run, descend

ENGINE_BATCH, PRETRAINING_BATCH, POLICY_BATCH = 64, 128, 128
DISCRIMINATOR_WARMUP = 20  # steps before the generator first listens to it
FITTING_CASES = 2000
IGNORED = -100


class Discriminator(nn.Module):
    """An MLP on the symptoms of a sequence: is it a doctor's? It is never served."""

    def __init__(self, symptoms: int, hidden: int) -> None:
        super().__init__()
        self.volunteered = nn.Embedding(symptoms + 1, hidden, padding_idx=0)
        self.asked = nn.Embedding(symptoms + 1, hidden, padding_idx=0)
        self.layers = nn.Sequential(nn.ReLU(), nn.Linear(hidden, hidden), nn.ReLU(), nn.Linear(hidden, 1))

    def forward(self, opening: Tensor, questions: Tensor) -> Tensor:
        """(B, T) a logit for the sequence up to and including each question."""
        sequences = self.volunteered(opening).sum(1, keepdim=True) + self.asked(questions).cumsum(1)
        logits: Tensor = self.layers(sequences).squeeze(2)
        return logits


def train_paper(
    cohort: Cohort, constraints: Constraints, recipe: PaperRecipe, run: Run
) -> tuple[PaperInterviewer, float]:
    """An interviewer trained against `recorded` patients, and the threshold τ to serve it with."""
    interviewer = PaperInterviewer(
        constraints.symptoms, constraints.conditions, recipe.hidden, recipe.engine_hidden, recipe.stop_action
    ).to(cohort.device)
    _train_engine(interviewer, cohort, recipe, run)
    interviewer.engine.requires_grad_(False)
    _pretrain(interviewer, cohort, recipe, run)
    if recipe.reward != "none":
        _reinforce(interviewer, cohort, constraints, recipe, run)
    interviewer.eval()
    if recipe.budget is None:
        return interviewer, recipe.confidence
    return interviewer, _fit_threshold(interviewer, cohort, constraints, recipe.budget)


def _train_engine(interviewer: PaperInterviewer, cohort: Cohort, recipe: PaperRecipe, run: Run) -> None:
    """Cross-entropy on whole records or, so that it knows when it knows too little, on parts of them."""
    engine = interviewer.engine
    optimiser = torch.optim.Adam(engine.parameters(), recipe.engine_rate, fused=True)
    for _ in run.steps("engine", recipe.steps(len(cohort), ENGINE_BATCH), engine=engine, optimiser=optimiser):
        batch = cohort.sample(ENGINE_BATCH)
        known = batch.record.long()
        if recipe.partial_records:
            extent = torch.rand(len(batch), 1, device=batch.device)
            known = known.where(torch.rand(known.shape, device=batch.device) < extent, batch.opening())
        descend(optimiser, cross_entropy(engine(known, batch.grams), batch.label))


def _pretrain(interviewer: PaperInterviewer, cohort: Cohort, recipe: PaperRecipe, run: Run) -> None:
    """Maximum likelihood on real sequences: what was volunteered, what was asked, and last any stop."""
    generator = interviewer.generator
    symptoms, statuses = pad_last(
        torch.cat([cohort.symptoms, cohort.implicit], 1),
        torch.cat([cohort.statuses, cohort.record.gather(1, cohort.implicit).long()], 1),
    )
    lengths, told = (symptoms > 0).sum(1, keepdim=True), (cohort.symptoms > 0).sum(1, keepdim=True)
    ending = cohort.label if recipe.stop_action else torch.full_like(cohort.label, IGNORED)
    targets = nn.functional.pad(symptoms + interviewer.stop_actions - 1, (0, 1))
    targets = targets.scatter(1, lengths, ending[:, None])
    places = torch.arange(targets.shape[1], device=cohort.device)
    targets[(places < told) | (places > lengths)] = IGNORED  # the opening is the patient's to choose

    optimiser = torch.optim.Adam(generator.parameters(), recipe.pretraining_rate, fused=True)
    steps = recipe.pretraining_steps or recipe.steps(len(cohort), PRETRAINING_BATCH)
    for _ in run.steps("pretraining", steps, generator=generator, optimiser=optimiser):
        rows = torch.randint(len(cohort), (PRETRAINING_BATCH,), device=cohort.device)
        width = int(lengths[rows].max())
        states = generator.states(symptoms[rows, :width], statuses[rows, :width])
        wanted = targets[rows, : width + 1]
        if (scored := wanted != IGNORED).any():
            descend(optimiser, cross_entropy(generator.head(states[scored]), wanted[scored]))


def _reinforce(
    interviewer: PaperInterviewer, cohort: Cohort, constraints: Constraints, recipe: PaperRecipe, run: Run
) -> None:
    """The generator and the discriminator take turns. The engine stays frozen."""
    generator = interviewer.generator
    discriminator = Discriminator(constraints.symptoms, recipe.hidden).to(cohort.device)
    policy_optimiser = torch.optim.Adam(generator.parameters(), recipe.policy_rate, fused=True)
    critic_optimiser = torch.optim.Adam(discriminator.parameters(), recipe.discriminator_rate, fused=True)
    turns = torch.arange(recipe.max_questions, device=cohort.device)
    for step in run.steps(
        "policy",
        DISCRIMINATOR_WARMUP + recipe.steps(len(cohort), POLICY_BATCH),
        generator=generator,
        discriminator=discriminator,
        policy_optimiser=policy_optimiser,
        critic_optimiser=critic_optimiser,
    ):
        batch = cohort.sample(POLICY_BATCH)
        episodes = sample_episodes(
            lambda state, _: interviewer.scores(state),
            generator,
            batch,
            batch.answers(PatientKind.RECORDED),
            constraints,
            len(turns),
        )
        beliefs = episodes.beliefs(interviewer.engine, batch.grams)
        confident = beliefs[:, :-1].amax(2) >= recipe.confidence
        asked = (confident | (episodes.questions == STOP)).cumsum(1) == 0
        generated = discriminator(batch.symptoms, episodes.questions)

        if step >= DISCRIMINATOR_WARMUP:
            if recipe.reward == "gamp":
                realism = generated.detach().sigmoid()
                rewards = gamp_rewards(
                    beliefs, realism, recipe.discriminator_share, recipe.discriminator_offset
                )
                chose = asked
            else:
                lengths = asked.sum(1, keepdim=True)
                right = beliefs.argmax(2).gather(1, lengths) == batch.label[:, None]
                rewards = torch.where(right, 1.0, -1.0)
                chose = asked | ((turns == lengths) & ~confident)  # a choice to stop counts too
            credit = advantages(rewards, chose) if recipe.baseline else rewards * chose
            log_policy = episodes.log_policy(interviewer.scores(episodes.states(generator)))
            descend(policy_optimiser, -(episodes.chosen(log_policy) * credit).sum(1).mean())

        real = discriminator(batch.symptoms, batch.implicit)[batch.implicit != UNKNOWN]
        if len(real) and asked.any():
            descend(critic_optimiser, discriminator_loss(real, generated[asked]))


def _fit_threshold(
    interviewer: PaperInterviewer, cohort: Cohort, constraints: Constraints, budget: float
) -> float:
    """The highest τ that keeps the training cases' interviews to the budget."""
    some = cohort[torch.randperm(len(cohort), device=cohort.device)[:FITTING_CASES]]
    played = play(interviewer, some, some.answers(PatientKind.RECORDED), constraints)
    thresholds = torch.linspace(-6, 9, 601).sigmoid().tolist()
    within = (each for each in thresholds if played.lengths(each).float().mean() <= budget)
    return float(max(within, default=thresholds[0]))
