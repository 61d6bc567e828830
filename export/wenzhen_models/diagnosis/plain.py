"""The generator of the shipped checkpoints, an LSTM from random weights. Nothing trains it any more."""

import torch
from torch import Tensor, nn

from wenzhen_models.diagnosis.cohort import CODES, UNKNOWN
from wenzhen_models.diagnosis.engine import TextEngine
from wenzhen_models.diagnosis.generator import BARRED, Interviewer, PlainGenerator
from wenzhen_models.diagnosis.tally import TEMPERATURE


class JointGenerator(PlainGenerator):
    """Also embeds each symptom together with its status."""

    def __init__(self, symptoms: int, hidden: int, head: nn.Module) -> None:
        super().__init__(symptoms, hidden, head)
        self.joint = nn.Embedding((symptoms + 1) * CODES, hidden)

    def embed(self, symptoms: Tensor, statuses: Tensor) -> Tensor:
        joint: Tensor = self.joint(symptoms * CODES + statuses)
        return super().embed(symptoms, statuses) + joint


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


class PlainInterviewer(Interviewer):
    """The LSTM alone picks the question, and says whether it is worth its price."""

    generator: JointGenerator
    engine: TextEngine
    unaskable: Tensor
    price: Tensor

    def __init__(self, engine: TextEngine, askable: Tensor, hidden: int) -> None:
        super().__init__()
        symptoms, conditions = len(askable) - 1, engine.conditions
        self.engine = engine
        self.generator = JointGenerator(symptoms, hidden, QuestionHead(symptoms, conditions, hidden))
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
