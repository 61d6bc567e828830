"""Every setting of the verifier's training."""

from dataclasses import dataclass

from wenzhen.errors import InvalidInput
from wenzhen_models.matcher.config import check_settings, setting


@dataclass(frozen=True)
class VerifierConfig:
    """The defaults are the shipped recipe."""

    width: int = setting(128, "of its layers; even", 2)
    made_groups: int = setting(9000, "groups of six made pairs, added to those of the files")
    epochs: int = setting(2, "passes over the made pairs", 1)
    repeats: int = setting(2, "times that the files' pairs occur in a pass, in either order", 1)
    batch_size: int = setting(64, "pairs in a step", 1)
    learning_rate: float = setting(1.5e-3, "at its peak")
    seed: int = setting(0, "of every random choice")

    def __post_init__(self) -> None:
        check_settings(self)
        if self.width % 2:
            raise InvalidInput("width must be even")
