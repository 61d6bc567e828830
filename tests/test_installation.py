"""Installed outside the checkout, with no torch, wenzhen holds an interview and answers a question."""

import json
import re
import subprocess
import sys
import tomllib
import zipfile
from itertools import chain

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.commands import ROOT
from tests.support.interviews import OPENING
from wenzhen.qa.entries import SAMPLE_BANK, read_entries


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stderr[-3000:]
    return done.stdout


def install_and_interview(folder, *requirements):
    run(sys.executable, "-m", "venv", folder / "venv")
    python = folder / "venv/bin/python"
    run(python, "-m", "pip", "install", "--no-compile", *requirements)
    chat = run(python.with_name("wenzhen"), "chat", "--json", input=OPENING + "\n没有" * 40, cwd=folder)
    assert json.loads(chat.splitlines()[-1])["conditions"]
    run(python, "-c", "import wenzhen.inference.triton, wenzhen.v1.dialogue_pb2_grpc", cwd=folder)
    assert not re.search(r"^torch", run(python, "-m", "pip", "freeze"), re.MULTILINE)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--wheel", "--outdir", folder, ROOT)
    return next(folder.glob("*.whl"))


def test_the_wheel_holds_the_small_graphs_and_the_qa_adapters_but_no_qa_graph(wheel):
    names = zipfile.ZipFile(wheel).namelist()
    graphs = {name.split("/")[2].split("_")[0] for name in names if name.endswith(".onnx")}
    assert graphs == {"dxy", "paediatrics", "language"}
    assert "wenzhen_models/checkpoints/qa/weights.safetensors" in names


def test_from_a_wheel_with_the_newest_versions_allowed(wheel, tiny_qa, tmp_path):
    install_and_interview(tmp_path, wheel)
    entry, models = read_entries(SAMPLE_BANK)[0], tiny_qa / "models"
    ask = [tmp_path / "venv/bin/wenzhen", "ask", "--json", "--models", models, "--answers", SAMPLE_BANK]
    assert json.loads(run(*ask, input=entry.question, cwd=tmp_path))["answers"][0]["text"] == entry.answer


def test_every_dependency_is_bounded_and_locked_within_its_bounds():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    lines = (ROOT / "requirements.lock").read_text("utf-8").splitlines()
    locked = dict(line.split()[0].split("==") for line in lines if not line.startswith("#"))
    for each in map(Requirement, chain(project["dependencies"], *project["optional-dependencies"].values())):
        assert locked[canonicalize_name(each.name)] in each.specifier, each
        assert each.name.startswith("types-") or {"<", "=="} & {bound.operator for bound in each.specifier}, (
            each
        )


@pytest.mark.slow
def test_from_a_git_url(tmp_path):
    install_and_interview(tmp_path, f"git+{ROOT.as_uri()}")


@pytest.mark.slow
def test_with_the_oldest_grpc_stack_that_we_declare(wheel, tmp_path):
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    stack = [
        each for each in declared if each.startswith(("grpcio", "protobuf", "tritonclient", "onnxruntime"))
    ]
    install_and_interview(tmp_path, wheel, *(each.split(",")[0].replace(">=", "==") for each in stack))
