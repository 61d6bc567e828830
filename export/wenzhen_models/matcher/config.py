"""Every setting of a QA training run. A checkpoint keeps the ones that made it."""

from dataclasses import dataclass, field, fields
from typing import Any

from wenzhen.errors import InvalidInput

ARCS = ("predicted", "parsed", "adjacent")


def setting(default: Any, help: str, least: float = 0) -> Any:
    """A field that is also a flag of the training command."""
    return field(default=default, metadata={"help": help, "least": least})


def check_settings(config: Any) -> None:
    """Refuse a number below its setting's least."""
    for each in fields(config):
        value, least = getattr(config, each.name), each.metadata["least"]
        if not isinstance(value, str) and not value >= least:
            raise InvalidInput(f"{each.name} must be at least {least}, not {value}")


@dataclass(frozen=True)
class QaConfig:
    """The defaults are the shipped recipe."""

    backbone: str = setting("google-bert/bert-base-chinese", "a BERT-style hub model or local folder")
    separate_layers: int = setting(3, "frozen backbone layers that read each text alone, and are cached")
    joint_layers: int = setting(0, "backbone layers after those, which read the pair and add a [CLS] term")
    adapter_rank: int = setting(32, "width of the joint layers' adapters; 0 trains the layers themselves")
    question_length: int = setting(96, "tokens read of a question", 3)
    answer_length: int = setting(160, "tokens read of an answer", 3)

    width: int = setting(128, "of the matcher's views; even", 2)
    gru_layers: int = setting(1, "BiGRU layers; 0 leaves it out")
    gcn_layers: int = setting(1, "GCN layers; 0 leaves it out")
    attentive_pooling: bool = setting(True, "pool by attention, rather than by the mean")
    cosine: bool = setting(True, "add the cosine of the pooled views to the score")
    coverage: bool = setting(True, "add how much of each text the other one matches (not in the paper)")
    arcs: str = setting("predicted", f"the GCN's arcs in training: {', '.join(ARCS)} (needs no parser)")
    parser: str = setting("zh_core_web_sm", "the spaCy pipeline, by name or folder")
    parsed_texts: int = setting(2000, "texts that the arc scorer learns from", 1)

    terms: int = setting(30_000, "characters and bigrams that have a vector and a rarity", 2)
    vector_width: int = setting(256, "of the dual encoder's vectors", 1)
    encoder_epochs: int = setting(12, "passes over the pairs for the dual encoder")

    verifier_width: int = setting(0, "of the verifier, which `train verifier` adds and sets")

    epochs: int = setting(2, "passes over the pairs for the matcher")
    batch_size: int = setting(48, "pairs in a step of each process; their answers are the negatives", 2)
    negatives: int = setting(3, "hardest wrong answers set against each right one", 1)
    learning_rate: float = setting(2e-3, "at its peak, for what starts untrained")
    backbone_learning_rate: float = setting(1e-5, "at its peak, for pretrained weights")
    dropout: float = setting(0.1, "on the matcher's views")
    held_out: int = setting(500, "pairs kept to fit the fusion and the confidence; a fifth at most", 2)
    seed: int = setting(0, "of every random choice")

    def __post_init__(self) -> None:
        check_settings(self)
        if self.arcs not in ARCS:
            raise InvalidInput(f"arcs must be one of {', '.join(ARCS)}, not {self.arcs!r}")
        if not self.separate_layers + self.joint_layers:
            raise InvalidInput("separate_layers and joint_layers cannot both be 0")
        if self.width % 2 or self.dropout >= 1:
            raise InvalidInput("width must be even, and dropout below 1")


RECIPES = {
    "shipped": QaConfig(),
    # Zhang et al.: the pair goes through all of BERT-base, which is fine-tuned on triplets at 1e-5.
    "paper": QaConfig(
        separate_layers=0,
        joint_layers=12,
        adapter_rank=0,
        question_length=192,
        answer_length=256,
        width=768,
        coverage=False,
        arcs="parsed",
        parsed_texts=20_000,
        batch_size=16,
        negatives=1,
        learning_rate=1e-5,
        held_out=2000,
    ),
}
