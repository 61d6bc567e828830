"""The paper's network: the true pair through every layer, then the views, and cosine plus [CLS]."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from wenzhen.errors import InvalidInput
from wenzhen.qa.text import TextEncoder, Tokens, joined, pad
from wenzhen_models.checkpoint import Checkpoint
from wenzhen_models.matcher.backbone import PairTrunk, load_backbone
from wenzhen_models.matcher.cache import StateCache
from wenzhen_models.matcher.config import QaConfig
from wenzhen_models.matcher.deep.config import DeepConfig
from wenzhen_models.matcher.encoder import ANSWER, QUESTION
from wenzhen_models.matcher.matcher import Matcher, Text
from wenzhen_models.matcher.terms import Terms
from wenzhen_models.matcher.trained import OnBackbone, half_precision, saved_settings

KIND = "qa-deep"
TokenPair = tuple[Tokens, Tokens]


@dataclass(frozen=True)
class ScoreTerms:
    """The two terms of the paper's score, for each pair."""

    cosine: Tensor
    log_odds: Tensor  # of a match, from [CLS]

    @property
    def score(self) -> Tensor:
        return self.cosine + self.log_odds.sigmoid()


class DeepMatcher(OnBackbone):
    """`source` is where to find the backbone, if not where the config says."""

    def __init__(self, config: DeepConfig, source: str | None = None) -> None:
        super().__init__()
        self.config = config
        self.backbone = load_backbone(source or config.backbone, config.frozen_layers + config.adapted_layers)
        if (needed := config.question_length + config.answer_length) > self.backbone.positions:
            raise InvalidInput(
                f"the backbone reads {self.backbone.positions} tokens; the lengths need {needed}"
            )
        self.tokenizer = TextEncoder(self.backbone.tokenizer_json)
        self.trunk = PairTrunk(self.backbone, config.frozen_layers, self.tokenizer.read("", 2).ids[-1])
        top = QaConfig(
            separate_layers=config.frozen_layers,  # the matcher takes the layers after these
            joint_layers=config.adapted_layers,
            adapter_rank=config.adapter_rank,
            width=config.width,
            gru_layers=config.gru_layers,
            gcn_layers=config.gcn_layers,
            attentive_pooling=config.attentive_pooling,
            dropout=config.dropout,
            coverage=False,
        )
        self.top = Matcher(top, self.backbone, Terms(2))

    @classmethod
    def load(cls, checkpoint: Checkpoint, source: str | None = None) -> "DeepMatcher":
        """Join a checkpoint with its backbone."""
        config = saved_settings(checkpoint, KIND, DeepConfig)
        return cls(config, source).restore(checkpoint, source or config.backbone)

    def forward(self, question_ids: Tensor, answer_ids: Tensor) -> Tensor:
        """Scores [batch, 1] from ids alone, as it is served."""
        states, length = self.trunk(torch.cat([question_ids, answer_ids[:, 1:]], 1)), question_ids.shape[1]
        answer = Text(answer_ids, torch.cat([states[:, :1], states[:, length:]], dim=1))
        read = self.top.read_pair(Text(question_ids, states[:, :length]), answer)
        return self.terms(*read).score.view(-1, 1)

    def terms(self, log_odds: Tensor, question: Text, answer: Text) -> ScoreTerms:
        """The views and the poolings, on the last layer's states."""
        cosine, _ = self.top.compare(self.top.read(question, QUESTION), self.top.read(answer, ANSWER))
        return ScoreTerms(cosine, log_odds)

    def tokens(self, question: str, answer: str) -> TokenPair:
        """A pair, cut to the lengths that are read."""
        read, config = self.tokenizer.read, self.config
        return read(question, config.question_length), read(answer, config.answer_length)

    def read_cached(self, cache: StateCache, pairs: Sequence[TokenPair]) -> tuple[Tensor, Text, Text]:
        """The adapted layers, on pairs whose frozen states are in the cache."""
        states = cache.get([joined(*pair) for pair in pairs]).states
        questions, answers = [], []
        for row, (question, answer) in zip(states, pairs, strict=True):
            questions.append(row[: len(question.ids)])
            answers.append(torch.cat([row[:1], row[len(question.ids) :][: len(answer.ids) - 1]]))
        sides = [
            Text(
                torch.from_numpy(pad([pair[side].ids for pair in pairs])).to(states.device),
                pad_sequence(rows, batch_first=True),
            )
            for side, rows in enumerate((questions, answers))
        ]
        with half_precision(states.device):
            log_odds, *read = self.top.read_pair(*sides)
        asked, given = (Text(text.ids, text.states.float()) for text in read)
        return log_odds, asked, given
