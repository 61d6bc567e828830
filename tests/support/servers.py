"""The real `wenzhen serve`, as a child process on free loopback ports."""

import asyncio
import json
import os
import secrets
import sys
import time
import urllib.request
from contextlib import contextmanager
from unittest.mock import patch

import grpc
import psutil
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc
from prometheus_client.parser import text_string_to_metric_families

from deploy.benchmarks.rig import copy_bundle
from deploy.local import Server, TritonServer, free_port
from deploy.local.triton import unsupported_reason
from wenzhen.access import Role
from wenzhen.access.tokens import Tokens
from wenzhen.inference import Repository
from wenzhen.server.settings import Settings


class Service(Server):
    """`with Service("dialogue", store=url, triton=address) as replica:`. Keywords are settings.

    The store is `memory` unless given. `http=True` opens the HTTP port, at `http_url`.
    """

    def __init__(self, service=None, *, http=False, env=None, **settings):
        ports = {name: free_port() for name in ("port", "health_port", "metrics_port")}
        ports |= {"http_port": free_port()} if http else {}
        self.settings = {"store": "memory", "http_port": "off", **ports, **settings}
        flags = [f"--{name.replace('_', '-')}={value}" for name, value in self.settings.items()]
        command = [sys.executable, "-m", "wenzhen", "serve", *([service] if service else []), *flags]
        super().__init__("wenzhen serve", command, [self.settings[name] for name in ports], env=env)
        self._starts = 0

    @property
    def http_url(self):
        return (
            f"{'https' if 'tls_cert' in self.settings else 'http'}://127.0.0.1:{self.settings['http_port']}"
        )

    def start(self):
        self._starts = len(self.events("listening")) + 1
        super().start()

    def ready(self):
        return len(self.events("listening")) >= self._starts

    def events(self, event):
        """The log's records of one kind."""
        lines = [line for line in self.log().splitlines() if line.startswith("{") and line.endswith("}")]
        return [record for record in map(json.loads, lines) if record["event"] == event]

    def token(self, role, clinic="east", subject="someone", seconds=3600, rate=None):
        """A token for a server that was given `token_key_file`."""
        tokens = Tokens.load(self.settings["token_key_file"])
        return tokens.issue(Role(role), subject, clinic, time.time() + seconds, rate)

    def serving(self, name=""):
        """What a health name says."""
        with grpc.insecure_channel(f"127.0.0.1:{self.settings['health_port']}") as channel:
            request = health_pb2.HealthCheckRequest(service=name)
            status = health_pb2_grpc.HealthStub(channel).Check(request, timeout=30).status
        return status == health_pb2.HealthCheckResponse.SERVING

    def metrics_page(self):
        with urllib.request.urlopen(f"http://127.0.0.1:{self.settings['metrics_port']}/metrics") as page:
            return page.read().decode()

    def metric(self, name, **labels):
        """The sum of a metric's samples that have these labels."""
        families = text_string_to_metric_families(self.metrics_page())
        samples = [sample for family in families for sample in family.samples if sample.name == name]
        return sum(sample.value for sample in samples if labels.items() <= sample.labels.items())


def triton_on_interview_models(folder, pack="paediatrics", flags=()):
    """A Triton, not yet started, on a copy in `folder` of one shipped pack and the tagger."""
    if reason := unsupported_reason():
        pytest.skip(f"Triton cannot run here: {reason}")
    shipped = Repository.shipped()
    for bundle in (pack, *shipped.bundles("language")):
        copy_bundle(shipped.root, bundle, folder)
    return TritonServer(folder, flags=flags)


def read_settings(service, flags, environ):
    """The settings of a process that has just these variables."""
    with patch.dict(os.environ, environ, clear=True):
        return Settings.read(service, flags)


def write_key(folder):
    """A new file for `token_key_file`."""
    path = folder / "token-key"
    path.write_text(secrets.token_hex(32) + "\n")
    return path


@contextmanager
def paused(server):
    """Freeze a server, so that calls to it stay in flight for as long as a test needs."""
    process = psutil.Process(server.pid)
    process.suspend()
    try:
        eventually(lambda: process.status() == psutil.STATUS_STOPPED)
        yield
    finally:
        process.resume()


async def until(condition):
    """`eventually`, with the event loop left running."""
    return await asyncio.to_thread(eventually, condition)


def eventually(condition, seconds=60):
    """Wait for `condition()` to be true, and return its value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.05)
    return value
