import re

import pytest
import yaml

from deploy.local import Server, TritonServer, free_port
from deploy.local.store import DURABILITY, install_store
from deploy.local.tools import CHECKOUT
from tests.deploy.objects import main, pods
from tests.support.servers import read_settings
from wenzhen.server.settings import unknown_variables

COMPOSE = yaml.safe_load((CHECKOUT / "deploy/compose.yaml").read_text())
SERVICES = COMPOSE["services"]


def command(service, **replacements):
    pattern = "|".join(map(re.escape, replacements))
    return [re.sub(pattern, lambda m: str(replacements[m[0]]), word) for word in SERVICES[service]["command"]]


def test_the_services_settings_match_the_other_containers():
    wenzhen = SERVICES["wenzhen"]
    settings = read_settings(None, {}, wenzhen["environment"])
    assert unknown_variables(wenzhen["environment"]) == []
    assert f"--grpc-port={settings.triton.removeprefix('triton:')}" in SERVICES["triton"]["command"]
    assert settings.store == f"redis://store:{SERVICES['store']['command'][1]}/0"
    assert (
        wenzhen["volumes"] == SERVICES["triton"]["volumes"] == [f"../model_repository:{settings.models}:ro"]
    )
    assert (CHECKOUT / wenzhen["build"]["dockerfile"]).is_file()


def test_only_the_services_are_published_and_only_on_loopback():
    settings = read_settings(None, {}, SERVICES["wenzhen"]["environment"])
    assert SERVICES["wenzhen"]["ports"] == [f"127.0.0.1:{p}:{p}" for p in (settings.port, settings.http_port)]
    assert settings.http_hosts == ("localhost",)
    assert COMPOSE["networks"]["private"]["internal"]
    for hidden in (SERVICES["triton"], SERVICES["store"]):
        assert "ports" not in hidden and hidden["networks"] == ["private"]


@pytest.mark.parametrize("name", ["triton", "store"])
def test_it_pins_the_same_images_as_kubernetes(manifests, name):
    assert SERVICES[name]["image"] == main(pods(manifests("cpu"))[name])["image"]


def test_real_triton_starts_with_its_arguments(needs_triton, one_pack):
    port, metrics = free_port(), free_port()
    flags = command("triton", **{"/models": one_pack, "8001": port, "8002": metrics})
    with TritonServer(one_pack, port, metrics, flags) as triton:
        assert triton.ready()


def test_a_real_store_starts_with_its_arguments_and_keeps_a_log(tmp_path):
    port = free_port()
    flags = command("store", **{"/data": tmp_path, "6379": port})
    assert " ".join(DURABILITY) in " ".join(flags)
    with Server("the store", [install_store(), *flags, "--bind", "127.0.0.1"], [port]) as store:
        assert store.stop() == 0
    assert list(tmp_path.rglob("*.aof"))
