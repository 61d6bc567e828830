"""A program written against any release still runs. `buf breaking` does the same for the RPCs."""

import json
from pathlib import Path

import pytest

from tests.compatibility.surface import command_surface, python_surface

RELEASES = sorted(Path(__file__).parent.glob("*/surface.json"))


@pytest.fixture(params=RELEASES, ids=lambda path: path.parent.name)
def released(request):
    return json.loads(request.param.read_text("utf-8"))


def positional(parameters):
    return [name for name, kind, _ in parameters if kind.startswith("POSITIONAL")]


def required(parameters):
    return {name for name, _, needed in parameters if needed}


def test_every_released_function_takes_the_calls_that_it_took(released):
    today = python_surface()
    functions = {name: then for name, then in released.items() if isinstance(then, list)}
    assert functions and functions.keys() - today.keys() == set()
    for name, then in functions.items():
        now = today[name]
        assert {each[0] for each in then} <= {each[0] for each in now}, name
        assert positional(now)[: len(positional(then))] == positional(then), name
        assert required(now) <= required(then), name


def test_every_released_command_takes_the_flags_that_it_took(released):
    today = command_surface()
    commands = {name: then for name, then in released.items() if isinstance(then, dict)}
    assert commands and commands.keys() - today.keys() == set()
    for name, then in commands.items():
        assert set(then["accepts"].split()) - set(today[name]["accepts"].split()) == set(), name
        assert set(today[name]["requires"].split()) <= set(then["requires"].split()), name
