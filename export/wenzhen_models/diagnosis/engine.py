"""Inference engines: from what is known of each symptom to the logits of the conditions.

Both read `known`, (B, S + 1) status codes, and `grams`, (B, G) buckets of the opening text.
"""

import torch
from torch import Tensor, nn

from wenzhen_models.diagnosis.cohort import ANSWERS, CODES, NO, TOLD_NO, TOLD_YES, UNSURE, YES

# An answer's meaning depends on who gives it. Of a symptom that never came up, a hesitant patient says
# "not sure" and a firm one says "no". So each answer has two features, and the answers so far weigh them.
FEATURES = (TOLD_YES, TOLD_NO, *ANSWERS, *ANSWERS)
HESITANT, FIRM = slice(2, 6), slice(6, 10)
HESITANCY_PRIOR, HESITANCY_OF = 1.0, {NO: -1.5, UNSURE: 2.0}  # log odds
_PRESENT_TOLD_ABSENT = ((TOLD_YES, YES), (TOLD_YES,), (TOLD_NO, NO))


class AnswerFeatures(nn.Module):
    """Turns status codes into the features above."""

    codes: Tensor
    votes: Tensor
    if_firm: Tensor
    if_hesitant: Tensor

    def __init__(self) -> None:
        super().__init__()
        votes = torch.tensor([HESITANCY_OF.get(code, 0.0) for code in range(CODES)])
        if_firm, if_hesitant = torch.ones(2, len(FEATURES))
        if_firm[HESITANT] = if_hesitant[FIRM] = 0
        self.register_buffer("codes", torch.tensor(FEATURES, dtype=torch.float)[:, None], persistent=False)
        self.register_buffer("votes", votes, persistent=False)
        self.register_buffer("if_firm", if_firm, persistent=False)
        self.register_buffer("if_hesitant", if_hesitant, persistent=False)

    def forward(self, known: Tensor) -> Tensor:
        """(B, F, S + 1) the features, with each answer shared between its two."""
        marks = (known.float().unsqueeze(1) == self.codes).float()
        return marks * (self.if_firm + self.hesitancy(known) * (self.if_hesitant - self.if_firm)).unsqueeze(2)

    def hesitancy(self, known: Tensor) -> Tensor:
        """(B, 1) the probability that the patient is hesitant."""
        return torch.sigmoid(self.votes[known.long()].sum(1, keepdim=True) + HESITANCY_PRIOR)


class TextEngine(nn.Module):
    """An engine with a linear term on the opening text, of `grams` buckets; or with none."""

    def __init__(self, conditions: int, grams: int) -> None:
        super().__init__()
        self.conditions = conditions
        self.text = nn.Parameter(torch.zeros(grams, conditions)) if grams else None

    def text_term(self, grams: Tensor) -> Tensor:
        """(B, C) what the text adds to the logits. The generator is told this too."""
        if self.text is None:
            return torch.zeros(1, self.conditions, device=grams.device)
        if self.text.dtype == torch.half or torch.onnx.is_in_onnx_export():
            rows = nn.functional.embedding(grams, self.text).float()
            return (gram_weights(grams).unsqueeze(1) @ rows).flatten(1)
        real = grams > 0
        lengths = real.sum(1)
        totals = nn.functional.embedding_bag(grams[real], self.text, lengths.cumsum(0) - lengths, mode="sum")
        return totals / lengths.clamp(min=1).sqrt()[:, None]


class Engine(TextEngine):
    """The default engine: a linear term, one hidden layer beside it, and a linear term on any `grams`."""

    def __init__(self, symptoms: int, conditions: int, hidden: int, grams: int) -> None:
        super().__init__(conditions, grams)
        inputs = len(FEATURES) * (symptoms + 1)
        self.features = AnswerFeatures()
        self.linear = nn.Linear(inputs, conditions)
        self.hidden = nn.Linear(inputs, hidden)
        self.output = nn.Linear(hidden, conditions, bias=False)

    def forward(self, known: Tensor, grams: Tensor) -> Tensor:
        flat = self.features(known).flatten(1)
        logits: Tensor = self.linear(flat) + self.output(self.hidden(flat).relu())
        return logits if self.text is None else logits + self.text_term(grams)


class AdditiveEngine(TextEngine):
    """Each yes and each no adds a row to the logits. "Not sure" adds nothing.

    `families`, (S + 1, P), marks the forms of each symptom that has narrower ones, itself among them.
    """

    families: Tensor
    marks: Tensor

    def __init__(self, families: Tensor, conditions: int, grams: int) -> None:
        super().__init__(conditions, grams)
        marks = [[code in codes for code in range(CODES)] for codes in _PRESENT_TOLD_ABSENT]
        self.register_buffer("marks", torch.tensor(marks).float(), persistent=False)
        self.register_buffer("families", families, persistent=False)
        self.findings = nn.Parameter(torch.zeros(3 * families.shape[0] + families.shape[1], conditions))
        self.bias = nn.Parameter(torch.zeros(conditions))

    def features(self, known: Tensor) -> Tensor:
        """(B, F) what is present, what was volunteered, what is absent, and the families present."""
        present, told, absent = (marks[known.long()] for marks in self.marks.unbind())
        return torch.cat([present, told, absent, (present @ self.families).clamp(max=1)], 1)

    def logits(self, features: Tensor, grams: Tensor) -> Tensor:
        return features @ self.findings + self.bias + self.text_term(grams)

    def forward(self, known: Tensor, grams: Tensor) -> Tensor:
        return self.logits(self.features(known), grams)


class KnowledgeEngine(TextEngine):
    """The table says how likely the `recorded` conditions are together. Records only divide that share.

    Real records differ from drawn patients in ways that mean nothing. One model, fitted closely to both,
    would learn that whoever sounds real has one of the few conditions with records.
    """

    recorded: Tensor
    members: Tensor

    def __init__(self, families: Tensor, recorded: Tensor, grams: int) -> None:
        super().__init__(len(recorded), 0)
        self.register_buffer("recorded", recorded, persistent=False)
        self.register_buffer("members", torch.eye(len(recorded))[recorded], persistent=False)
        self.table = AdditiveEngine(families, len(recorded), grams)
        self.records = AdditiveEngine(families, len(self.members), grams) if recorded.any() else None
        self.trust = nn.Parameter(torch.ones(1))  # in the table, between the recorded conditions

    def forward(self, known: Tensor, grams: Tensor) -> Tensor:
        features = self.table.features(known)
        logits = self.table.logits(features, grams)
        return self._divide(logits, self.records.logits(features, grams)) if self.records else logits

    def text_term(self, grams: Tensor) -> Tensor:
        term = self.table.text_term(grams)
        return self._divide(term, self.records.text_term(grams)) if self.records else term

    def _divide(self, table: Tensor, records: Tensor) -> Tensor:
        inside = table @ self.members.T
        divided = inside.logsumexp(1, keepdim=True) + (self.trust * inside + records).log_softmax(1)
        return table + (divided - inside) @ self.members


class PaperEngine(nn.Module):
    """The paper's engine: an MLP on the confirmed symptoms alone."""

    confirms: Tensor

    def __init__(self, symptoms: int, conditions: int, hidden: int) -> None:
        super().__init__()
        confirms = torch.tensor([float(code in (TOLD_YES, YES)) for code in range(CODES)])
        self.register_buffer("confirms", confirms, persistent=False)
        self.layers = nn.Sequential(nn.Linear(symptoms + 1, hidden), nn.ReLU(), nn.Linear(hidden, conditions))

    def forward(self, known: Tensor, grams: Tensor) -> Tensor:
        logits: Tensor = self.layers(self.confirms[known.long()])
        return logits


def gram_weights(grams: Tensor) -> Tensor:
    """Weights that give every text the same length, and padding none."""
    present = (grams > 0).float()
    return present / present.sum(1, keepdim=True).clamp(min=1).sqrt()
