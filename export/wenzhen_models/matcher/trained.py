"""Networks on a frozen backbone, whose checkpoints hold only what was trained."""

import dataclasses
from dataclasses import dataclass
from typing import Any, Self, TypeVar

import torch
from torch import Tensor, nn

from wenzhen.errors import InvalidInput
from wenzhen_models.checkpoint import Checkpoint
from wenzhen_models.matcher.backbone import Backbone

Config = TypeVar("Config")


class OnBackbone(nn.Module):
    """Saves and loads the weights that are not the backbone's."""

    backbone: Backbone

    def trained(self) -> dict[str, Tensor]:
        """All but the frozen backbone."""
        return {name: weight.detach() for name, weight in self.named_parameters() if weight.requires_grad}

    def load_trained(self, tensors: dict[str, Tensor]) -> None:
        """The reverse of `trained`."""
        shapes = [{name: tensor.shape for name, tensor in each.items()} for each in (self.trained(), tensors)]
        if differing := sorted(shapes[0].items() ^ shapes[1].items()):
            raise InvalidInput(f"the checkpoint does not fit these settings: {differing[0][0]} differs")
        self.load_state_dict(tensors, strict=False)

    def round_for_storage(self) -> dict[str, Tensor]:
        """The trained weights in half precision. The network takes on the rounded values too."""
        tensors = {name: t.half() if t.is_floating_point() else t for name, t in self.trained().items()}
        self.load_trained(tensors)
        return tensors

    def restore(self, checkpoint: Checkpoint, backbone_name: str) -> Self:
        """Take a checkpoint's weights, if they were trained on this backbone."""
        if any(checkpoint.config.get(name, ours) != ours for name, ours in self.backbone.checksums.items()):
            raise InvalidInput(f"{backbone_name} is not the backbone that {checkpoint.path} was trained on")
        self.load_trained(checkpoint.tensors())
        return self.eval()


@dataclass(frozen=True)
class TrainedPart:
    """What a resumable run saves of a network."""

    network: OnBackbone

    def state_dict(self) -> dict[str, Tensor]:
        return self.network.trained()

    def load_state_dict(self, tensors: dict[str, Tensor]) -> None:
        self.network.load_trained(tensors)


def saved_settings(checkpoint: Checkpoint, kind: str, config: type[Config]) -> Config:
    """The settings that a checkpoint of this kind was trained with."""
    if checkpoint.kind != kind:
        raise InvalidInput(f"{checkpoint.path} is a {checkpoint.kind} checkpoint, not a {kind} one")
    settings: dict[str, Any] = checkpoint.config["settings"]
    if unknown := settings.keys() - {field.name for field in dataclasses.fields(config)}:  # type: ignore[arg-type]
        raise InvalidInput(f"{checkpoint.path} has the setting {min(unknown)}; upgrade wenzhen to read it")
    return config(**settings)


def half_precision(device: torch.device) -> torch.autocast:
    """bfloat16 where the hardware has it, which more than halves the time of a transformer layer."""
    native = (
        torch.cuda.is_bf16_supported() if device.type == "cuda" else torch.cpu._is_avx512_bf16_supported()
    )
    return torch.autocast(device.type, torch.bfloat16, enabled=native)
