"""The trunk, the dual encoder, the matcher and the verifier as one module, and its checkpoint."""

from pathlib import Path

from torch import Tensor, nn

from wenzhen.errors import InvalidInput
from wenzhen.qa.text import TextEncoder
from wenzhen_models.checkpoint import Checkpoint, shipped_checkpoints
from wenzhen_models.matcher.backbone import Trunk, load_backbone
from wenzhen_models.matcher.config import QaConfig
from wenzhen_models.matcher.encoder import ANSWER, QUESTION, DualEncoder, summarise
from wenzhen_models.matcher.matcher import Matcher, Text
from wenzhen_models.matcher.terms import Terms
from wenzhen_models.matcher.trained import OnBackbone, saved_settings
from wenzhen_models.matcher.verifier.network import Verifier


def shipped_checkpoint() -> Path:
    """The QA checkpoint that comes with wenzhen."""
    return shipped_checkpoints() / "qa"


class Networks(OnBackbone):
    """Everything that is served. `source` is where to find the backbone, if not where the config says."""

    def __init__(self, config: QaConfig, source: str | None = None) -> None:
        super().__init__()
        self.config = config
        self.backbone = load_backbone(source or config.backbone, config.separate_layers + config.joint_layers)
        lengths = (config.question_length, config.answer_length)
        needed = max(lengths) if config.separate_layers else sum(lengths)
        if needed > self.backbone.positions:
            raise InvalidInput(
                f"the backbone reads {self.backbone.positions} tokens; the lengths need {needed}"
            )
        self.tokenizer = TextEncoder(self.backbone.tokenizer_json)
        self.trunk = Trunk(self.backbone, config.separate_layers)
        self.encoder = DualEncoder(config.terms, self.backbone.width, config.vector_width)
        self.matcher = Matcher(config, self.backbone, Terms(config.terms))
        width = config.verifier_width
        self.verifier = Verifier(self.backbone.width, width) if width else None

    @classmethod
    def load(
        cls, checkpoint: Checkpoint, source: str | None = None, config: QaConfig | None = None
    ) -> "Networks":
        """Join a checkpoint with its backbone. `config` is for training it further with other settings."""
        networks = cls(config or saved_config(checkpoint), source)
        return networks.restore(checkpoint, source or networks.config.backbone)

    def trained(self) -> dict[str, Tensor]:
        """The learned weights, and the counts of terms."""
        terms = self.matcher.terms
        return super().trained() | {"matcher.terms.keys": terms.keys, "matcher.terms.rarity": terms.rarity}

    def load_trained(self, tensors: dict[str, Tensor]) -> None:
        super().load_trained(tensors)
        self.matcher.terms.refresh()


def saved_config(checkpoint: Checkpoint) -> QaConfig:
    """The settings that a checkpoint was trained with."""
    return saved_settings(checkpoint, "qa", QaConfig)


def encoder_id(checkpoint: Checkpoint) -> str:
    """What names the dual encoder. A checkpoint that keeps an earlier one's keeps its indexes too."""
    return str(checkpoint.config.get("encoder") or checkpoint.fingerprint())


class EncoderGraph(nn.Module):
    """What `qa_encoder` computes."""

    def __init__(self, networks: Networks) -> None:
        super().__init__()
        self.trunk, self.encoder, self.terms = networks.trunk, networks.encoder, networks.matcher.terms

    def forward(self, ids: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The states, and the text's vector as a question and as an answer."""
        states = self.trunk(ids)
        return states, *self.vectors(ids, states)

    def vectors(self, ids: Tensor, states: Tensor) -> tuple[Tensor, Tensor]:
        """The two vectors, from states that are already known."""
        summary = summarise(self.terms, ids, states)
        return self.encoder(summary, QUESTION), self.encoder(summary, ANSWER)


class MatcherGraph(nn.Module):
    """What `qa_matcher` computes."""

    def __init__(self, networks: Networks) -> None:
        super().__init__()
        self.matcher = networks.matcher

    def forward(
        self, question_ids: Tensor, question_states: Tensor, answer_ids: Tensor, answer_states: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Scores [batch, 1] and attention maps."""
        score, attention = self.matcher(Text(question_ids, question_states), Text(answer_ids, answer_states))
        return score.view(-1, 1), attention
