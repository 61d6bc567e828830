import logging.handlers
import os
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import HealthCheck, settings

ROOT = Path(__file__).resolve().parents[1]

# The models are tiny and the cores are shared, so a second thread of torch or numpy would only spin and wait.
os.environ.setdefault("OMP_NUM_THREADS", "1")

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data_dir():
    """The public data sets, which `make data` downloads. Tests that need them are extra."""
    folder = Path(os.environ.get("DATA", ROOT / "data"))
    if not (folder / "diagnosis").is_dir():
        pytest.skip("needs the public data sets: set DATA")
    return folder


@pytest.fixture(scope="session")
def tiny_qa(tmp_path_factory):
    """The folder of a tiny QA model, which is trained once for all of a run's workers. Do not change it."""
    from tests.support.tiny_qa import build_tiny_qa

    own = tmp_path_factory.getbasetemp()
    folder = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "tiny-qa"
    with FileLock(folder.with_suffix(".lock")):
        if not (folder / "models/qa.json").exists():
            build_tiny_qa(folder)
    return folder


@pytest.fixture(autouse=True)
def rescued_faults():
    """The safety net answers an emergency whose turn has crashed, which would let such a test pass."""
    logger, handler = (
        logging.getLogger("wenzhen.dialogue.safety_net"),
        logging.handlers.BufferingHandler(1000),
    )
    logger.addHandler(handler)
    yield handler.buffer
    logger.removeHandler(handler)
    for record in handler.buffer:
        raise record.exc_info[1]


def pytest_make_parametrize_id(val, argname):
    """Archives hold the time, and every worker must give a test the same name."""
    return argname if isinstance(val, bytes) else None
