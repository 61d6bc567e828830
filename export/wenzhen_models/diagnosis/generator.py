"""The generator, an LSTM over the findings so far, and the two interviewers that are built on it."""

from abc import ABC, abstractmethod

import torch
from torch import Tensor, nn

from wenzhen_models.diagnosis.cohort import CODES, UNKNOWN, Cohort
from wenzhen_models.diagnosis.engine import PaperEngine, TextEngine

BARRED = -1e9  # finite, so that a softmax over nothing but barred questions has a gradient
NEVER = -1e6  # as the score of stopping: below any question that may be asked
TEMPERATURE = 0.3  # the default generator's logits stand for log gains over this
Memory = tuple[Tensor, Tensor]  # the LSTM's output and cell, (B, H) each


class Generator(nn.Module):
    """Reads a padding token first, so that an empty opening has a state too."""

    def __init__(self, symptoms: int, hidden: int, head: nn.Module, joint: bool = False) -> None:
        super().__init__()
        self.symptom = nn.Embedding(symptoms + 1, hidden)
        self.status = nn.Embedding(CODES, hidden)
        # A sum of the other two cannot say that a yes and a no to one symptom point opposite ways.
        self.joint = nn.Embedding((symptoms + 1) * CODES, hidden) if joint else None
        self.lstm = nn.LSTM(hidden, hidden, batch_first=True)
        self.head = head

    def embed(self, symptoms: Tensor, statuses: Tensor) -> Tensor:
        """The LSTM's input for each finding."""
        inputs: Tensor = self.symptom(symptoms) + self.status(statuses)
        return inputs if self.joint is None else inputs + self.joint(symptoms * CODES + statuses)

    def states(self, symptoms: Tensor, statuses: Tensor) -> Tensor:
        """(B, L + 1, H) the output after 0, 1, ... L findings."""
        inputs = self.embed(nn.functional.pad(symptoms, (1, 0)), nn.functional.pad(statuses, (1, 0)))
        outputs: Tensor = self.lstm(inputs)[0]
        return outputs

    def begin(self, cohort: Cohort) -> Memory:
        """The memory after each patient's opening, for interviews that go on a finding at a time."""
        blank = torch.zeros(len(cohort), self.lstm.hidden_size, device=cohort.device)
        padding = torch.zeros_like(cohort.label)
        memory = self.remember((blank, blank), padding, padding)
        for symptom, status in zip(cohort.symptoms.T, cohort.statuses.T, strict=True):
            real = (symptom > 0)[:, None]
            if not real.any():
                break
            output, cell = self.remember(memory, symptom, status)
            memory = output.where(real, memory[0]), cell.where(real, memory[1])
        return memory

    def remember(self, memory: Memory, symptom: Tensor, status: Tensor) -> Memory:
        """One step of the LSTM."""
        return torch.lstm_cell(self.embed(symptom, status), memory, *self.lstm.all_weights[0])


class Interviewer(nn.Module, ABC):
    """Whatever can hold an interview. The baselines are interviewers too."""

    generator: Generator | None
    engine: nn.Module

    @abstractmethod
    def forward(self, state: Tensor, known: Tensor, grams: Tensor) -> Tensor:
        """(B, S + 1) the scores of stopping and of each question."""


class PaperInterviewer(Interviewer):
    """GAMP's generator picks a symptom. As published it may also pick a condition, which is to stop."""

    generator: Generator

    def __init__(self, symptoms: int, conditions: int, hidden: int, engine_hidden: int, stops: bool) -> None:
        super().__init__()
        self.stop_actions = conditions if stops else 0
        self.generator = Generator(symptoms, hidden, nn.Linear(hidden, self.stop_actions + symptoms))
        self.engine = PaperEngine(symptoms, conditions, engine_hidden)

    def forward(self, state: Tensor, known: Tensor, grams: Tensor) -> Tensor:
        return self.scores(state)

    def scores(self, states: Tensor) -> Tensor:
        """Stopping, then each question, for states of any shape."""
        logits = self.generator.head(states)
        if not self.stop_actions:
            return nn.functional.pad(logits, (1, 0), value=NEVER)
        conditions, questions = logits[..., : self.stop_actions], logits[..., self.stop_actions :]
        # Sampling stops as often as it would pick any condition; the greedy policy, when one is the best.
        stop = conditions.logsumexp(-1, keepdim=True) if self.training else conditions.amax(-1, keepdim=True)
        return torch.cat([stop, questions], -1)


class QuestionHead(nn.Module):
    """From the LSTM's state to the log of the best gain (column 0) and a logit for each question.

    Which question is best follows from the conditions still in play. So the head first guesses at those,
    and imitation holds that guess to the engine's belief. The LSTM reads no text, so the guess is given a
    `hint`: the engine's term on the opening's wording.
    """

    def __init__(self, symptoms: int, conditions: int, hidden: int) -> None:
        super().__init__()
        self.conditions = nn.Linear(hidden, conditions)
        self.hidden = nn.Linear(hidden + conditions, 2 * hidden)
        self.output = nn.Linear(2 * hidden, symptoms + 1)

    def guess(self, states: Tensor, hint: Tensor) -> Tensor:
        """The log probability of each condition. A state lies within ±1, and logits need more room."""
        logits: Tensor = 3 * self.conditions(states) + hint
        return logits.log_softmax(-1)

    def forward(self, states: Tensor, hint: Tensor) -> Tensor:
        inputs = torch.cat([states, 3 * (self.guess(states, hint) / 2).exp()], -1)
        outputs: Tensor = self.output(self.hidden(inputs).relu())
        return outputs


class DefaultInterviewer(Interviewer):
    """The default: the LSTM alone picks the question, and says whether it is worth its price."""

    generator: Generator
    engine: TextEngine
    unaskable: Tensor
    price: Tensor

    def __init__(self, engine: TextEngine, askable: Tensor, hidden: int) -> None:
        super().__init__()
        symptoms, conditions = len(askable) - 1, engine.conditions
        self.engine = engine
        self.generator = Generator(symptoms, hidden, QuestionHead(symptoms, conditions, hidden), joint=True)
        for table in self.generator.children():
            if isinstance(table, nn.Embedding):
                nn.init.normal_(table.weight, std=0.1)
        self.register_buffer("unaskable", ~askable, persistent=False)
        # The log of the least gain that is worth a question, after a labelled opening and after a typed one.
        self.register_buffer("price", torch.zeros(2))

    def propose(self, states: Tensor, known: Tensor, hint: Tensor) -> tuple[Tensor, Tensor]:
        """The log of the best gain, (..., 1), and the logits of the questions, (..., S + 1)."""
        outputs = self.generator.head(states, hint)
        return outputs[..., :1], outputs.masked_fill(self.unaskable | (known != UNKNOWN), BARRED)

    def forward(self, state: Tensor, known: Tensor, grams: Tensor) -> Tensor:
        best_gain, logits = self.propose(state, known, self.engine.text_term(grams))
        gains = best_gain + TEMPERATURE * (logits - logits.amax(1, keepdim=True))
        return torch.cat([self.price[grams[:, :1].sign()], gains[:, 1:]], 1)
