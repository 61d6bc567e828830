import os
import shutil
import subprocess
import sys

import pytest

from deploy.local.tools import install_from_conda_forge
from tests.support.commands import CASES, ROOT

EXAMPLES = ROOT / "docs/examples"
AFTER_TWO_TURNS = "关于咳嗽："


def output(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def need(*programs):
    if missing := [program for program in programs if not shutil.which(program)]:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {missing[0]}")


def test_the_blocking_client(service):
    printed = output(sys.executable, EXAMPLES / "interview.py", service.address)
    assert "主诉" in printed and "V-1024" in printed


def test_the_asyncio_client(service):
    loose, sneezy = output(sys.executable, EXAMPLES / "interview_async.py", service.address).splitlines()
    assert loose.endswith(("小儿腹泻", "小儿消化不良"))
    assert sneezy.endswith(("过敏性鼻炎", "上呼吸道感染"))


def test_a_policy_of_ones_own(service):
    assert "accuracy: 0.833" in output(sys.executable, EXAMPLES / "own_policy.py", CASES, service.address)


def test_curl(service):
    need("curl", "jq")
    assert output(EXAMPLES / "curl.sh", service.http_url).startswith(AFTER_TWO_TURNS)


def test_grpcurl(service):
    need("jq")
    path = os.environ["PATH"]
    if not shutil.which("grpcurl"):
        need("micromamba")
        path += os.pathsep + str(install_from_conda_forge("grpcurl", ["grpcurl"]))
    printed = output(EXAMPLES / "grpcurl.sh", service.address, env=os.environ | {"PATH": path})
    assert printed.startswith(AFTER_TWO_TURNS)
