import pytest

from tests.support.tiny_qa import TINY
from wenzhen_models.checkpoint import load_checkpoint
from wenzhen_models.matcher.config import QaConfig


@pytest.fixture(scope="session")
def backbone(tiny_qa):
    return tiny_qa / "backbone"


@pytest.fixture
def configure(backbone):
    return lambda **changes: QaConfig(**{"backbone": str(backbone)} | TINY | changes)


@pytest.fixture(scope="session")
def qa_checkpoint(tiny_qa):
    return load_checkpoint(tiny_qa / "checkpoints/qa")
