"""Checkpoints of pack format 1, which can still be exported. Nothing trains them any more."""

from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn

from wenzhen.policy.evidence import GRAM_BUCKETS
from wenzhen.policy.spec import PackSpec
from wenzhen_models.diagnosis.cohort import ANSWERS
from wenzhen_models.diagnosis.engine import Engine
from wenzhen_models.diagnosis.generator import Generator, Interviewer, PaperInterviewer, PlainGenerator
from wenzhen_models.diagnosis.rule import ExpectedGainRule


@dataclass(frozen=True)
class FirstRecipe:
    """A recipe as format 1 recorded it."""

    name: str
    settings: dict[str, Any]


class CorrectedRule(ExpectedGainRule):
    """Format 1's default: the expected-gain rule, plus a correction from a small LSTM."""

    generator: Generator

    def __init__(self, engine: Engine, symptoms: int, conditions: int, hidden: int) -> None:
        super().__init__(engine, torch.ones(conditions, 2 * len(ANSWERS) * (symptoms + 1)))
        self.generator = PlainGenerator(symptoms, hidden, nn.Linear(hidden, symptoms + 1))
        self.doubts = nn.Linear(conditions, hidden)  # reads the belief; the name is in the stored weights

    def forward(self, state: Tensor, known: Tensor, grams: Tensor) -> Tensor:
        belief = self.engine(known, grams).softmax(1)
        correction: Tensor = self.generator.head(state + self.doubts(belief.sqrt()).tanh())
        return self.scores(belief, known, grams) + correction


def untrained(spec: PackSpec, recipe: FirstRecipe) -> Interviewer:
    """The network that a format 1 checkpoint's weights fit."""
    symptoms, conditions = len(spec.symptoms), len(spec.conditions)
    settings = recipe.settings
    if recipe.name == "paper":
        return PaperInterviewer(
            symptoms, conditions, settings["hidden"], settings["engine_hidden"], stops=True
        )
    width = settings["members"] * settings["engine_hidden"]
    engine = Engine(symptoms, conditions, width, GRAM_BUCKETS if spec.reads_text else 0)
    return CorrectedRule(engine, symptoms, conditions, settings["hidden"])
