"""Which model family builds each kind of checkpoint."""

from wenzhen.errors import InvalidInput
from wenzhen_models.checkpoint import Checkpoint
from wenzhen_models.exporting import Bundle, ExportOptions


def build_bundle(checkpoint: Checkpoint, options: ExportOptions) -> Bundle:
    """The graphs and assets of a checkpoint. A family is imported only when it is needed."""
    match checkpoint.kind:
        case "pack":
            from wenzhen_models.diagnosis import graphs as pack

            return pack.build_bundle(checkpoint)
        case "language":
            from wenzhen_models.language import graphs as language

            return language.build_bundle(checkpoint)
        case "qa":
            from wenzhen_models.matcher import graphs as qa

            return qa.build_bundle(checkpoint, options)
        case "qa-deep":
            from wenzhen_models.matcher.deep import graphs as deep

            return deep.build_bundle(checkpoint, options)
    raise InvalidInput(f"{checkpoint.path} is a checkpoint of the unknown kind {checkpoint.kind!r}")
