"""NVIDIA's Triton without Docker: the server from its wheel, with our stand-in for the ONNX backend."""

import os
import platform
import sys
import sysconfig
import uuid
from collections.abc import Sequence
from http.client import HTTPConnection
from pathlib import Path

import tritonclient.grpc as triton
from prometheus_client.parser import text_string_to_metric_families
from tritonclient.utils import InferenceServerException

from deploy.local.process import LOOPBACK, Server, free_port
from deploy.local.tools import install_once, last_lines, run
from wenzhen.common.files import write_atomically
from wenzhen.errors import NotFound, NotReady

TRITON_WHEEL = "nvidia-pytriton==0.7.0"
# The ONNX Runtime of the image that we deploy. Under numpy 2 this Triton answers with empty tensors.
BACKEND_REQUIREMENTS = ("onnxruntime==1.27.0", "numpy<2")
PYTHONS, OLDEST_GLIBC = ("3.11", "3.12"), (2, 35)
BACKEND = Path(__file__).parent / "backend" / "model.py"
SHARED_MEMORY = Path("/dev/shm")
# As in the compose file. One version that fails to load must not make the whole server unready.
SERVING_FLAGS = ("--disable-auto-complete-config", "--model-control-mode=poll", "--strict-readiness=false")


class TritonServer(Server):
    """Triton on loopback ports, serving `repository` and loading new versions as they appear."""

    def __init__(
        self,
        repository: Path,
        port: int | None = None,
        metrics_port: int | None = None,
        flags: Sequence[str] = (),
    ) -> None:
        if not repository.is_dir():
            raise NotFound(f"there is no model repository at {repository}; `make export` writes one")
        self.repository = repository
        venv = install_triton()
        home = _triton_home(venv)
        port, self._metrics_port = port or free_port(), metrics_port or free_port()
        self.region_prefix = f"wenzhen_{uuid.uuid4().hex}_"
        command = [
            str(home / "bin" / "tritonserver"),
            f"--model-repository={repository.resolve()}",
            f"--backend-directory={home / 'backends'}",
            f"--backend-config=python,shm-region-prefix-name={self.region_prefix}",
            f"--grpc-address={LOOPBACK}",
            f"--grpc-port={port}",
            f"--metrics-address={LOOPBACK}",
            f"--metrics-port={self._metrics_port}",
            "--allow-http=false",
            "--allow-gpu-metrics=false",
            "--repository-poll-secs=1",
            *SERVING_FLAGS,
            *flags,
        ]
        env = {
            "PATH": f"{venv / 'bin'}{os.pathsep}{os.defpath}",  # how the backend's Python finds its packages
            "PYTHONPATH": "",
            "PYTHONDONTWRITEBYTECODE": "",  # or each model would compile numpy again
            "LD_LIBRARY_PATH": sysconfig.get_config_var("LIBDIR"),
            "AWS_EC2_METADATA_DISABLED": "true",
            "ORT_DISABLE_TELEMETRY": "1",
        }
        super().__init__("Triton", command, [port, self._metrics_port], env=env)

    def ready(self) -> bool:
        if not super().ready():
            return False
        try:
            with triton.InferenceServerClient(
                self.address, channel_args=[("grpc.enable_http_proxy", 0)]
            ) as client:
                return bool(client.is_server_ready(client_timeout=2))
        except InferenceServerException:
            return False

    def metric(self, name: str, **labels: str) -> float:
        """The sum of a Prometheus metric, such as `nv_inference_exec_count`, over samples with `labels`."""
        connection = HTTPConnection(LOOPBACK, self._metrics_port, timeout=10)
        try:
            connection.request("GET", "/metrics")
            families = text_string_to_metric_families(connection.getresponse().read().decode())
        finally:
            connection.close()
        samples = [sample for family in families if family.name == name for sample in family.samples]
        return sum(sample.value for sample in samples if labels.items() <= sample.labels.items())

    def kill(self) -> None:
        super().kill()
        for region in SHARED_MEMORY.glob(f"{self.region_prefix}*"):
            region.unlink(missing_ok=True)

    def _failure(self) -> str:
        errors = [line.partition("] ")[2] for line in self.log().splitlines() if "failed to load" in line]
        return last_lines("\n".join(errors)) or super()._failure()


def install_triton() -> Path:
    """The virtual environment that holds Triton, made if need be."""
    if reason := unsupported_reason():
        raise NotReady(
            f"Triton cannot run here without a container: {reason}. "
            "Use `wenzhen serve`, which needs no Triton, or deploy/compose.yaml"
        )
    recipe = " ".join([sys.base_prefix, sys.version, TRITON_WHEEL, *BACKEND_REQUIREMENTS])
    venv = install_once("triton", recipe, _install)
    # A copy, since a link would break once the checkout that made it was removed.
    backend = _triton_home(venv) / "backends/onnxruntime" / BACKEND.name
    if backend.is_symlink() or not backend.exists() or backend.read_bytes() != BACKEND.read_bytes():
        write_atomically(backend, BACKEND.read_bytes())
    return venv


def unsupported_reason() -> str | None:
    """Why Triton's wheel cannot run on this machine and this Python, if it cannot."""
    system, machine, (libc, version) = platform.system(), platform.machine(), platform.libc_ver()
    if (system, machine) != ("Linux", "x86_64"):
        return f"it needs Linux on x86_64, and this is {system} on {machine}"
    if libc != "glibc" or tuple(map(int, version.split(".")[:2])) < OLDEST_GLIBC:
        return f"it needs glibc {'.'.join(map(str, OLDEST_GLIBC))} or later"
    if (python := sysconfig.get_python_version()) not in PYTHONS:
        return f"it needs Python {' or '.join(PYTHONS)}, and this is {python}"
    if not Path(sysconfig.get_config_var("LIBDIR"), library := f"libpython{python}.so.1.0").exists():
        return f"it needs {library}, which this Python was built or installed without"
    return None


def _triton_home(venv: Path) -> Path:
    return venv / "lib" / f"python{sysconfig.get_python_version()}" / "site-packages/pytriton/tritonserver"


def _install(venv: Path) -> None:
    run(sys.executable, "-m", "venv", venv)
    pip = (str(venv / "bin" / "python"), "-m", "pip", "install", "--no-compile")
    run(*pip, *BACKEND_REQUIREMENTS)
    run(*pip, "--no-deps", TRITON_WHEEL)
    home, stub = _triton_home(venv), "triton_python_backend_stub"
    backends = home / "backends"
    (backends / "python" / stub).symlink_to(
        home / "python_backend_stubs" / sysconfig.get_python_version() / stub
    )
    (backends / "onnxruntime").mkdir()
