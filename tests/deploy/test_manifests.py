"""What an API server accepts without complaint, and a cluster would then get wrong."""

import re
import shutil

import pytest

from deploy.check.overlays import COMPONENTS, KUBERNETES, OVERLAYS, SHIPPED_RULES
from deploy.check.programs import find_program
from deploy.local.store import DURABILITY
from deploy.local.tools import CHECKOUT, run
from tests.deploy.objects import main, of_kind, pods, ports, resolve, selected, variables
from tests.support.servers import read_settings
from wenzhen import __version__
from wenzhen.server.settings import SERVICES, unknown_variables

PROBES = ("startupProbe", "readinessProbe", "livenessProbe")
DNS_CACHE_SECONDS = SECONDS_BETWEEN_LOOKUPS = 30


@pytest.fixture(
    params=[(overlay, *parts) for overlay in OVERLAYS for parts in ([], COMPONENTS)], ids="+".join
)
def objects(request, manifests):
    return manifests(*request.param)


def calls(objects):
    """(caller, Service, port) for every address in a container's variables."""
    return {
        (name, *match.groups())
        for name, pod in pods(objects).items()
        for value in variables(pod).values()
        if (match := re.search(r"[/@]([a-z]+):(\d+)", value))
    }


def settings_of(objects, service):
    return read_settings(service, {}, variables(pods(objects)[service]))


def test_each_service_has_valid_settings_and_declares_the_ports_that_it_opens(objects):
    for service in SERVICES:
        pod, settings = pods(objects)[service], settings_of(objects, service)
        assert main(pod)["args"] == ["serve", service]
        assert main(pod)["image"] == f"wenzhen:{__version__}"
        assert unknown_variables(variables(pod)) == []
        assert settings.token_key_file and not settings.allow_unauthenticated and not settings.loopback
        opened = {"grpc": settings.port, "health": settings.health_port, "metrics": settings.metrics_port}
        assert ports(pod) == opened | ({"http": settings.http_port} if service == "dialogue" else {})


def test_services_and_probes_name_ports_that_exist(objects):
    for name, service in of_kind(objects, "Service").items():
        for port in service["spec"]["ports"]:
            workload, target = resolve(objects, name, port["port"])
            # A headless Service translates nothing, so its number must be the container's.
            assert ports(pods(objects)[workload])[target] == port["port"]
    for pod in pods(objects).values():
        assert {"readinessProbe", "livenessProbe"} <= main(pod).keys()
        for probe in (main(pod).get(kind, {}) for kind in PROBES):
            if check := probe.get("grpc") or probe.get("tcpSocket"):
                assert check["port"] in [*ports(pod), *ports(pod).values()]


def test_budgets_and_autoscalers_name_workloads_that_exist(objects):
    budgets, scalers = of_kind(objects, "PodDisruptionBudget"), of_kind(objects, "HorizontalPodAutoscaler")
    assert budgets.keys() == scalers.keys() == {"dialogue", "qa", "triton"}
    for name, scaler in scalers.items():
        assert selected(objects, budgets[name]["spec"]["selector"]) == {name}
        assert scaler["spec"]["scaleTargetRef"] == {
            "apiVersion": "apps/v1",
            "kind": "Deployment",
            "name": name,
        }
        assert scaler["spec"]["metrics"] and scaler["spec"]["minReplicas"] >= 2
        assert "replicas" not in of_kind(objects, "Deployment")[name]["spec"]  # or each apply would reset it


def test_every_container_has_limits_and_a_read_only_root(objects):
    for pod in pods(objects).values():
        for container in [*pod["spec"].get("initContainers", []), main(pod)]:
            assert container["securityContext"]["readOnlyRootFilesystem"]
            assert {"cpu", "memory"} <= container["resources"]["requests"].keys()
            assert {"cpu", "memory"} <= container["resources"]["limits"].keys()


def test_network_policies_allow_exactly_the_calls_that_are_made(objects):
    policies = {name: policy["spec"] for name, policy in of_kind(objects, "NetworkPolicy").items()}
    assert policies["default"]["podSelector"] == {} and "ingress" not in policies["default"]
    assert policies["default"]["policyTypes"] == ["Ingress", "Egress"]
    assert {"to": [{"podSelector": {}}]} in policies["default"]["egress"]
    allowed, from_outside = set(), set()
    for policy in policies.values():
        for rule in policy.get("ingress", []):
            targets = {
                (name, port["port"])
                for name in selected(objects, policy["podSelector"])
                for port in rule["ports"]
                if port["port"] in ports(pods(objects)[name])
            }
            for peer in rule["from"]:
                if list(peer) == ["podSelector"]:
                    allowed |= {
                        (name, *to) for name in selected(objects, peer["podSelector"]) for to in targets
                    }
                else:
                    from_outside |= targets
    assert allowed == {(caller, *resolve(objects, host, port)) for caller, host, port in calls(objects)}
    assert {target for target in from_outside if target[0] not in SERVICES} == {("triton", "metrics")}
    assert {("dialogue", "grpc"), ("dialogue", "http")} <= from_outside


def test_grpc_clients_find_new_pods_before_the_old_ones_are_gone(objects):
    unnoticed = DNS_CACHE_SECONDS + SECONDS_BETWEEN_LOOKUPS
    for host in {host for _, host, _ in calls(objects)} - {"store"}:
        assert of_kind(objects, "Service")[host]["spec"]["clusterIP"] == "None"
        assert of_kind(objects, "Deployment")[host]["spec"]["minReadySeconds"] >= unnoticed
    for service in SERVICES:
        settings, spec = settings_of(objects, service), pods(objects)[service]["spec"]
        assert settings.max_connection_seconds
        assert settings.drain_delay_seconds + settings.drain_seconds < spec["terminationGracePeriodSeconds"]
    triton = pods(objects)["triton"]
    flags = dict(flag.partition("=")[::2] for flag in main(triton)["args"])
    serves_on = main(triton)["lifecycle"]["preStop"]["sleep"]["seconds"]
    assert serves_on > unnoticed + int(flags["--grpc-max-connection-age"]) / 1000
    assert serves_on + int(flags["--exit-timeout-secs"]) < triton["spec"]["terminationGracePeriodSeconds"]


def test_the_store_is_as_durable_as_the_one_in_the_fault_tests(objects):
    store = main(pods(objects)["store"])
    assert " ".join(DURABILITY) in " ".join(store["args"])
    (claim,) = of_kind(objects, "StatefulSet")["store"]["spec"]["volumeClaimTemplates"]
    folder = store["args"][store["args"].index("--dir") + 1]
    assert {"name": claim["metadata"]["name"], "mountPath": folder} in store["volumeMounts"]


@pytest.mark.parametrize(("overlay", "gpus"), [("cpu", None), ("gpu", 1)])
def test_triton_has_shared_memory_and_a_gpu_only_in_the_gpu_overlay(manifests, overlay, gpus):
    triton = pods(manifests(overlay))["triton"]
    assert main(triton)["resources"]["limits"].get("nvidia.com/gpu") == gpus
    (name,) = [mount["name"] for mount in main(triton)["volumeMounts"] if mount["mountPath"] == "/dev/shm"]
    (volume,) = [volume for volume in triton["spec"]["volumes"] if volume["name"] == name]
    assert volume["emptyDir"]["medium"] == "Memory"


def test_a_rule_table_is_named_by_its_content_so_that_a_change_restarts_the_pods(manifests):
    objects = manifests("cpu", *COMPONENTS)
    (name,) = of_kind(objects, "ConfigMap")
    assert re.fullmatch(r"rules-\w{10}", name)
    assert {"name": "rules", "configMap": {"name": name}} in pods(objects)["dialogue"]["spec"]["volumes"]


def test_the_overlay_in_the_docs_builds_and_replaces_every_image_of_ours(manifests, tmp_path):
    (example,) = re.findall(r"```yaml\n(.*?)```", (CHECKOUT / "docs/deployment.md").read_text("utf-8"), re.S)
    shutil.copytree(KUBERNETES, tmp_path / "deploy/kubernetes")
    (clinic := tmp_path / "clinic").mkdir()
    (clinic / "kustomization.yaml").write_text(example)
    shutil.copy(SHIPPED_RULES, clinic)
    images = set(re.findall(r"image: (\S*wenzhen\S*)", run(find_program("kubectl"), "kustomize", clinic)))
    assert len(images) == 3 and all(image.startswith("registry.example/") for image in images)


def test_dns_is_reached_on_the_node_and_on_openshift(objects):
    egress = of_kind(objects, "NetworkPolicy")["default"]["spec"]["egress"]
    anywhere = {port["port"] for rule in egress if "to" not in rule for port in rule["ports"]}
    assert anywhere == {53}
    assert any("openshift-dns" in str(rule) and rule["ports"][0]["port"] == 5353 for rule in egress)


def test_tritons_threads_fit_its_cpu_limit(objects):
    triton = main(pods(objects)["triton"])
    options = dict(flag.split(",")[1].split("=") for flag in triton["args"] if "=onnxruntime," in flag)
    assert options["enable-global-threadpool"] == "1"
    assert 0 < int(options["intra_op_thread_count"]) <= int(triton["resources"]["limits"]["cpu"])
