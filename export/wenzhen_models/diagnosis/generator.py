"""The generator, an LSTM over the findings so far, and the paper's interviewer, which is built on it."""

from abc import ABC, abstractmethod

import torch
from torch import Tensor, nn

from wenzhen_models.diagnosis.cohort import CODES, Cohort
from wenzhen_models.diagnosis.engine import PaperEngine

BARRED = -1e9  # finite, so that a softmax over nothing but barred questions has a gradient
NEVER = -1e6  # as the score of stopping: below any question that may be asked
Memory = tuple[Tensor, Tensor]  # the LSTM's output and cell, (B, H) each


class Generator(nn.Module, ABC):
    """Reads a padding token first, so that an empty opening has a state too."""

    lstm: nn.LSTM
    head: nn.Module

    @abstractmethod
    def embed(self, symptoms: Tensor, statuses: Tensor) -> Tensor:
        """The LSTM's input for each finding."""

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


class PlainGenerator(Generator):
    """Embeds a finding as its symptom plus its status."""

    def __init__(self, symptoms: int, hidden: int, head: nn.Module) -> None:
        super().__init__()
        self.symptom = nn.Embedding(symptoms + 1, hidden)
        self.status = nn.Embedding(CODES, hidden)
        self.lstm = nn.LSTM(hidden, hidden, batch_first=True)
        self.head = head

    def embed(self, symptoms: Tensor, statuses: Tensor) -> Tensor:
        inputs: Tensor = self.symptom(symptoms) + self.status(statuses)
        return inputs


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
        self.generator = PlainGenerator(symptoms, hidden, nn.Linear(hidden, self.stop_actions + symptoms))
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
