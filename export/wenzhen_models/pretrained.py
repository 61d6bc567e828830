"""Pretrained models, from the hub or a local folder."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from wenzhen.errors import InvalidInput

REVISIONS = {"google-bert/bert-base-chinese": "8f23c25b06e129b6c986331a13d8d025a92cf0ea"}


@contextmanager
def loading(name: str, role: str) -> Iterator[tuple[Any, str]]:
    """Gives `transformers` and the model's revision, and explains a failure. `role` is its option's name."""
    if os.environ.get("HF_ENDPOINT"):  # or the weights would come from the hub's own storage, past the mirror
        os.environ.setdefault("HF_HUB_DISABLE_XET", "1")
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        yield transformers, REVISIONS.get(name, "main")
    except (OSError, ValueError) as error:
        raise InvalidInput(
            f"cannot load the {role} {name}: {str(error).splitlines()[0]} "
            f"Set HF_ENDPOINT to a mirror, or pass a local folder with --{role}"
        ) from error
