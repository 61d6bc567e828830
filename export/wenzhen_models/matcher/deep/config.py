"""Every setting of the deep stage's training. A checkpoint keeps the ones that made it."""

from dataclasses import dataclass

from wenzhen.errors import InvalidInput
from wenzhen_models.matcher.config import QaConfig, check_settings, setting


@dataclass(frozen=True)
class DeepConfig:
    """The defaults are the shipped recipe, which is sized for one core."""

    backbone: str = setting(QaConfig.backbone, "a BERT-style hub model or local folder")
    frozen_layers: int = setting(1, "backbone layers whose states are computed once and cached", 1)
    adapted_layers: int = setting(11, "backbone layers after those, which get adapters", 1)
    adapter_rank: int = setting(64, "width of the adapters", 1)
    question_length: int = setting(64, "tokens read of a question", 3)
    answer_length: int = setting(128, "tokens read of an answer", 3)

    width: int = setting(128, "of the views; even", 2)
    gru_layers: int = setting(1, "BiGRU layers; 0 leaves it out")
    gcn_layers: int = setting(1, "GCN layers; 0 leaves it out")
    attentive_pooling: bool = setting(True, "pool by attention, rather than by the mean")
    parser: str = setting(QaConfig.parser, "the spaCy pipeline that the arc scorer learns from")
    parsed_pairs: int = setting(400, "pairs that the arc scorer learns from; 0 joins adjacent tokens")

    pairs: int = setting(6400, "training pairs, taken from the data sets in the order given", 2)
    negatives: int = setting(4, "the first stage's best wrong answers, set against each right one", 1)
    epochs: int = setting(2, "passes over the pairs")
    batch_size: int = setting(16, "questions in a step", 1)
    learning_rate: float = setting(1e-3, "at its peak")
    dropout: float = setting(0.1, "on the views")
    held_out: int = setting(400, "of the light stage's held-out questions, to fit the fusion", 2)
    seed: int = setting(0, "of every random choice")

    def __post_init__(self) -> None:
        check_settings(self)
        if self.width % 2 or self.dropout >= 1:
            raise InvalidInput("width must be even, and dropout below 1")
