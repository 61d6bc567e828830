"""The manifests' containers, run with the real programs."""

import secrets
import shutil
import time
from contextlib import ExitStack

import pytest
import redis
import trustme

from deploy.check.overlays import COMPONENTS
from tests.deploy import objects as k8s
from tests.deploy.pods import Node
from tests.support.commands import CASES, records, wenzhen
from tests.support.interviews import OPENING, deny_to_the_end
from tests.support.servers import eventually
from tests.support.tiny_qa import add_tiny_qa
from wenzhen.access import Role
from wenzhen.access.tokens import Tokens
from wenzhen.client import AsyncClient, Tls
from wenzhen.errors import Unauthenticated, Unavailable
from wenzhen.qa.entries import SAMPLE_BANK, read_entries


@pytest.fixture(scope="module")
def node(manifests, needs_triton, one_pack, tiny_qa, tmp_path_factory):
    """The `cpu` overlay with every component, running."""
    folder, authority = tmp_path_factory.mktemp("node"), trustme.CA()
    models, index = add_tiny_qa(shutil.copytree(one_pack, folder / "models"), tiny_qa), folder / "index"
    assert wenzhen("index", SAMPLE_BANK, "--out", index, "--models", models).returncode == 0
    leaf = authority.issue_cert("127.0.0.1")
    pems = {"tls.crt": leaf.cert_chain_pems[0], "tls.key": leaf.private_key_pem, "ca.crt": authority.cert_pem}
    keys = {
        "wenzhen": {"token-key": secrets.token_hex(32), "store-password": secrets.token_hex(32)},
        "wenzhen-tls": {name: pem.bytes().decode() for name, pem in pems.items()},
    }
    node = Node(
        manifests("cpu", *COMPONENTS), folder, {"wenzhen-models": models, "wenzhen-answers": index}, keys
    )
    with ExitStack() as stack:
        order = ("store", "triton", "qa", "dialogue", "simulator")
        node.running = {name: stack.enter_context(node.server(name)) for name in order}
        yield node


def token(node, role):
    return Tokens.load(node.folder / "dialogue/secrets/token-key").issue(
        role, "me", "east", time.time() + 600, 1e4
    )


def client(node, service, role):
    tls = Tls(node.folder / "dialogue/tls/ca.crt")
    return AsyncClient(node.address(service, 50051), token=role and token(node, role), tls=tls)


def test_every_probe_passes(node):
    assert node.running.keys() == node.pods.keys()
    for name, pod in node.pods.items():
        for probe in [key for key in k8s.main(pod) if key.endswith("Probe")]:
            assert node.passes(name, probe), (name, probe)


def test_the_stores_readiness_probe_fails_on_an_error_reply(node, monkeypatch):
    monkeypatch.setitem(node.secrets["wenzhen"], "store-password", "wrong")
    assert not node.passes("store", "readinessProbe")


async def test_an_interview_runs_through_triton_and_the_store(node):
    async with client(node, "dialogue", Role.STAFF) as staff:
        interview = await deny_to_the_end(staff, await staff.start(OPENING))
    assert interview.conditions
    eventually(lambda: node.running["triton"].metric("nv_inference_request_success", model="dxy_engine"))
    url = f"redis://:{node.secrets['wenzhen']['store-password']}@{node.address('store', 6379)}"
    assert redis.Redis.from_url(url).keys(f"*{interview.id}*")


async def test_neither_the_services_nor_the_store_take_strangers(node):
    async with client(node, "dialogue", None) as stranger:
        with pytest.raises(Unauthenticated):
            await stranger.start(OPENING)
    with pytest.raises(redis.AuthenticationError):
        redis.Redis.from_url(f"redis://{node.address('store', 6379)}").ping()


async def test_qa_answers_from_the_index_in_its_image(node):
    entry = read_entries(SAMPLE_BANK)[0]
    async with client(node, "qa", Role.STAFF) as staff:
        assert entry.answer in [answer.text for answer in (await staff.ask(entry.question)).answers]


def test_the_simulator_reaches_dialogue(node):
    flags = ["--server", node.address("simulator", 50051), "--ca", node.folder / "dialogue/tls/ca.crt"]
    (served,) = records("simulate", CASES, *flags, "--token", token(node, Role.TESTER))
    (embedded,) = records("simulate", CASES, "--pack", "dxy")
    assert (served["accuracy"], served["questions"]) == (embedded["accuracy"], embedded["questions"])


def test_the_gpu_overlays_triton_refuses_to_start_without_a_gpu(manifests, needs_triton, one_pack, tmp_path):
    node = Node(manifests("gpu"), tmp_path, {"wenzhen-models": one_pack}, {})
    with pytest.raises(Unavailable, match="KIND_GPU but no GPUs are available"), node.server("triton"):
        pass
