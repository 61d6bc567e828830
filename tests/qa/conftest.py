import pytest

from wenzhen.inference import Repository
from wenzhen.inference.embedded import EmbeddedInference
from wenzhen.qa.entries import SAMPLE_BANK
from wenzhen.qa.models import QaModels
from wenzhen.qa.servicer import QaServicer
from wenzhen.triage import Rules


@pytest.fixture(scope="session")
def qa_repository(tiny_qa):
    return Repository(tiny_qa / "models")


@pytest.fixture(scope="session")
def qa_inference(qa_repository):
    return EmbeddedInference(qa_repository, threads=1)


@pytest.fixture(scope="session")
def qa_rules():
    return Rules.load()


@pytest.fixture
def models(qa_repository, qa_inference):
    return QaModels(qa_repository.release("qa"), qa_inference)


@pytest.fixture
def serve(qa_repository, qa_inference, qa_rules):
    return lambda answers=SAMPLE_BANK: QaServicer(qa_repository, qa_inference, qa_rules, answers)
