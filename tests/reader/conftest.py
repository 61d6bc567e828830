import asyncio

import pytest

from wenzhen.inference import Repository
from wenzhen.inference.embedded import EmbeddedInference
from wenzhen.reader import Reader
from wenzhen.reader.reader import BUNDLE


@pytest.fixture(scope="session")
def tagged():
    """Reads with the shipped tagger."""
    repository = Repository.shipped()
    assert BUNDLE in repository.bundles()
    reader = Reader(None, repository, EmbeddedInference(repository))
    with asyncio.Runner() as runner:
        yield lambda *arguments: runner.run(reader.read_with_tagger(*arguments))


@pytest.fixture(scope="session")
def listed():
    """Reads with no model."""
    return Reader().read


@pytest.fixture(scope="session", params=["tagged", "listed"])
def read(request):
    return request.getfixturevalue(request.param)
