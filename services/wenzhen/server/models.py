"""Proving that models work, for health and before a roll-out."""

from contextlib import suppress
from functools import lru_cache
from typing import cast

from wenzhen.errors import Overloaded, Unavailable
from wenzhen.inference import Inference, Release, Repository
from wenzhen.inference.warmup import run_graphs


async def check_release(repository: Repository, release: Release, inference: Inference) -> None:
    """Load a version's assets as a service would, and run each of its graphs."""
    manifest = repository.manifest(release.bundle)
    try:
        _load_assets(manifest.kind if manifest else "", release)
    except Exception as error:  # tokenizers raises the bare class
        raise Unavailable(f"version {release.version} of {release.bundle} does not load: {error}") from None
    with suppress(Overloaded):  # a model with a full queue is at work
        await run_graphs(release, inference)


async def check_current(repository: Repository, inference: Inference, kinds: set[str]) -> None:
    """Check the current version of every bundle of these kinds. Only the tagger may be left out."""
    for kind in sorted(kinds):
        names = repository.bundles(kind)
        if not names and kind != "language":
            raise Unavailable(f"the model repository holds no {kind} models")
        for name in names:
            await check_release(repository, repository.release(name), inference)


@lru_cache  # a service loads them once too, and keeps them
def _load_assets(kind: str, release: Release) -> None:
    # Imported here, since a process pays only for the services that it runs.
    if kind == "pack":
        from wenzhen.policy import Pack

        Pack(release)
    elif kind == "language":
        from wenzhen.reader.encoding import VOCABULARY_FILE, Vocabulary

        Vocabulary.read(release.asset(VOCABULARY_FILE))
    elif kind == "qa":
        from wenzhen.qa.models import QaModels

        QaModels(release, cast(Inference, None))  # it is never asked to run a graph
