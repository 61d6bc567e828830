"""The default generator: an LSTM that keeps a tally of the evidence, and a head that values each question.

From random weights, an LSTM needs far more cases than a clinic has to tell ninety conditions apart. So one
cell for each condition starts by adding up what the engine makes of each finding alone. Training moves on
from there. The served generator never calls the engine: all it knows of the findings is in the LSTM's state.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from wenzhen_models.diagnosis.cohort import CODES, UNKNOWN
from wenzhen_models.diagnosis.engine import HESITANCY_PRIOR, AnswerFeatures, TextEngine
from wenzhen_models.diagnosis.gain import KINDS_OF_ANSWER, expected_gain, mention_rates
from wenzhen_models.diagnosis.generator import Generator, Interviewer
from wenzhen_models.diagnosis.rule import ExpectedGainRule

TEMPERATURE = 0.3  # the generator's logits stand for log gains over this
LOGIT = 1 / 16  # one logit in a tally's cell: small, so that tanh is nearly straight
OPEN = 7.0  # the bias of a gate that lets nearly everything through
SCALE = 3.0  # of the inputs that lie within ±1
WIDTH = 64  # of the head's hidden layer


class Proposal(NamedTuple):
    """What the generator makes of some states."""

    logits: Tensor  # (..., S + 1) of the questions
    guess: Tensor  # (..., C) the log probability of each condition


class QuestionHead(nn.Module):
    """Guesses the condition, values each question under that guess, and adds a learned preference.

    The LSTM reads no text, so the guess is given a `hint`: the engine's term on the opening's wording.
    """

    likelihoods: Tensor
    stakes: Tensor

    def __init__(self, symptoms: int, conditions: int, cells: int) -> None:
        super().__init__()
        self.conditions = conditions
        self.register_buffer("likelihoods", torch.ones(conditions, KINDS_OF_ANSWER * (symptoms + 1)))
        self.register_buffer("stakes", torch.ones(conditions))
        self.prior = nn.Parameter(torch.zeros(conditions))
        self.hidden = nn.Linear(cells + conditions, WIDTH)
        self.revision = nn.Linear(WIDTH, conditions)
        self.preference = nn.Linear(WIDTH, symptoms + 1)
        # The log of what it is worth to ask as doctors usually do: next to nothing, until it is tuned.
        self.custom = nn.Parameter(torch.tensor([-6.0]))
        for weights in (*self.revision.parameters(), *self.preference.parameters()):
            nn.init.zeros_(weights)

    def forward(self, states: Tensor, hint: Tensor) -> Proposal:
        tallies = states[..., : self.conditions + 1] / LOGIT
        first = (tallies[..., :-1] + self.prior + hint).log_softmax(-1)
        hidden = self.hidden(SCALE * torch.cat([states, (first / 2).exp()], -1)).relu()
        guess = (first + self.revision(hidden)).log_softmax(-1)
        preference = self.preference(hidden)
        # The engine's belief teaches the guess. A gradient through the gains costs more, and did no better.
        belief = guess.detach().exp().flatten(0, -2)
        hesitancy = (tallies[..., -1:].detach() + HESITANCY_PRIOR).sigmoid().flatten(0, -2)
        gains = expected_gain(belief * self.stakes, hesitancy, self.likelihoods)
        usual = belief @ mention_rates(self.likelihoods)
        # Added to the gain, so that custom decides only where there is little to gain.
        values = (gains + self.custom.exp() * usual).log() / TEMPERATURE
        return Proposal(values.view_as(preference) + preference, guess)


class TallyGenerator(Generator):
    """Its cells are one for each condition, one for the patient's hesitancy, and some `spare` ones."""

    head: QuestionHead
    scales: Tensor

    def __init__(self, symptoms: int, conditions: int, spare: int) -> None:
        super().__init__()
        self.tallies, cells = conditions + 1, conditions + 1 + spare
        self.findings = nn.Embedding((symptoms + 1) * CODES, cells)
        self.lstm = nn.LSTM(cells, cells, batch_first=True)
        self.head = QuestionHead(symptoms, conditions, cells)
        self.register_buffer(
            "scales", torch.tensor([LOGIT] * self.tallies + [SCALE] * spare), persistent=False
        )

    def embed(self, symptoms: Tensor, statuses: Tensor) -> Tensor:
        inputs: Tensor = self.findings(symptoms * CODES + statuses)
        return inputs * self.scales

    @torch.no_grad()
    def start_from(self, rule: ExpectedGainRule) -> None:
        """Set the weights so that it asks roughly what the rule does."""
        self.head.likelihoods.copy_(rule.likelihoods)
        self.head.stakes.copy_(rule.stakes)
        cells, tallies = self.lstm.hidden_size, self.tallies
        table = self.findings.weight.view(-1, CODES, cells).normal_(std=0.1 / SCALE)
        alone = torch.eye(len(table), dtype=torch.long, device=table.device)
        no_text = torch.zeros_like(alone[:, :1])
        self.head.prior.copy_(rule.engine(alone * UNKNOWN, no_text)[0])
        for code in range(CODES):
            logits = rule.engine(alone * code, no_text)
            evidence = logits - self.head.prior
            # Centred on the conditions that it favours, so that the leaders' cells stay near zero.
            table[:, code, : tallies - 1] = evidence - (logits.softmax(1) * evidence).sum(1, keepdim=True)
        table[:, :, tallies - 1] = AnswerFeatures().votes
        table[0, :, :tallies] = 0

        # torch's order of gates: input, forget, candidate, output.
        inputs, recurrent, bias, other_bias = (each.view(4, cells, -1) for each in self.lstm.parameters())
        for weights in (inputs, recurrent, bias, other_bias):
            weights[:, :tallies] = 0
        inputs[2, :tallies, :tallies] = torch.eye(tallies)
        bias[[0, 1, 3], :tallies] = OPEN
        bias[1, tallies:] += 2  # the spare cells start with a memory of several findings

    def optimiser(self) -> torch.optim.Optimizer:
        """Of all but the head's `custom`, of which the rule has nothing to teach.

        Each part has its share of the rate: a small change to the LSTM moves a tally by many logits.
        """
        head = [each for each in self.head.parameters() if each is not self.head.custom]
        groups = [
            {"params": self.findings.parameters(), "share": 1.0},
            {"params": self.lstm.parameters(), "share": 0.002},
            {"params": head, "share": 0.3},
        ]
        return torch.optim.Adam(groups, betas=(0.9, 0.98), fused=True)


class DefaultInterviewer(Interviewer):
    """The default: the generator values each question, and asks the best if it is worth its price."""

    generator: TallyGenerator
    engine: TextEngine
    price: Tensor

    def __init__(self, engine: TextEngine, symptoms: int, spare: int) -> None:
        super().__init__()
        self.engine = engine
        self.generator = TallyGenerator(symptoms, engine.conditions, spare)
        # The log of the least gain that is worth a question, after a labelled opening and after a typed one.
        self.register_buffer("price", torch.zeros(2))

    def forward(self, state: Tensor, known: Tensor, grams: Tensor) -> Tensor:
        logits = self.generator.head(state, self.engine.text_term(grams)).logits
        return torch.cat([self.price[grams[:, :1].sign()], TEMPERATURE * logits[:, 1:]], 1)
