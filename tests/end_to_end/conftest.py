import pytest

from deploy.benchmarks.rig import copy_bundle
from deploy.local import TritonServer
from deploy.local.triton import unsupported_reason
from tests.support.servers import Service
from tests.support.tiny_qa import add_tiny_qa
from wenzhen.inference import Repository
from wenzhen.qa.entries import SAMPLE_BANK


@pytest.fixture(scope="package")
def models(tiny_qa, tmp_path_factory):
    """The shipped interview and language models, and a QA model trained and exported just now."""
    root = tmp_path_factory.mktemp("repository") / "models"
    for bundle in ("paediatrics", "dxy", "language"):
        copy_bundle(Repository.shipped().root, bundle, root)
    return add_tiny_qa(root, tiny_qa)


@pytest.fixture(scope="package")
def triton(models):
    if reason := unsupported_reason():
        pytest.skip(reason)
    with TritonServer(models) as server:
        yield server


@pytest.fixture(scope="package")
def service(models, triton):
    with Service(http=True, models=models, triton=triton.address, answers=SAMPLE_BANK) as server:
        yield server
