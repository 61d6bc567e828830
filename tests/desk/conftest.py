import asyncio

import pytest

from tests.desk.support import KEEP_DAYS
from tests.support.clinic import TOKENS, Clinic
from tests.support.stores import raw_redis, redis_server, store  # noqa: F401
from wenzhen.assembly import Assembly, Parts
from wenzhen.desk.servicer import DeskServicer
from wenzhen.rpc.pipeline import Pipeline
from wenzhen.staff.servicer import StaffServicer


@pytest.fixture(params=["sqlite", "valkey"])
def url(request, tmp_path):
    if request.param == "sqlite":
        return str(tmp_path / "interviews.sqlite")
    request.getfixturevalue("raw_redis")
    return request.getfixturevalue("redis_server").url


@pytest.fixture(scope="package")
def assembly():
    return Assembly(Parts(lifetime_seconds=86_400))


@pytest.fixture
def dialogue(assembly, store):  # noqa: F811
    return assembly.dialogue(store, None, TOKENS.issue_for_parent)


@pytest.fixture
def desk(assembly, dialogue):
    """The clinic `east` keeps its confirmed visits, and no other does."""
    return assembly.desk(dialogue, KEEP_DAYS, ("east",))


@pytest.fixture
def stopping():
    return asyncio.Event()


@pytest.fixture
def clinic(dialogue, desk, stopping):
    servicers = {
        "DialogueService": dialogue,
        "DeskService": DeskServicer(desk, stopping),
        "StaffService": StaffServicer(desk.store, stopping),
    }
    return Clinic(Pipeline(servicers, tokens=TOKENS))


@pytest.fixture
def staff(clinic):
    return clinic.client("staff", subject="dr.li")
