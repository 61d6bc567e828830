"""Describes the stable surface. At a release, save what this prints as RELEASE/surface.json."""

import argparse
import enum
import importlib
import inspect
import json

# A module, and the names in it that are promised; None stands for all that it defines or exports.
STABLE = {
    "wenzhen.client": None,
    "wenzhen.errors": None,
    "wenzhen.findings": None,
    "wenzhen.assembly": ["embedded", "Parts"],
    "wenzhen.simulator.cases": ["read_cases"],
    "wenzhen.simulator.goals": ["goal_of"],
}
COMMANDS = {"wenzhen": "wenzhen.cli", "wenzhen-models": "wenzhen_models.cli"}


def parameters(function):
    """Each parameter's name, its kind, and whether it is required."""
    variable = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)
    return [
        [each.name, each.kind.name, each.default is each.empty and each.kind not in variable]
        for each in inspect.signature(function).parameters.values()
    ]


def _describe(path, thing):
    if isinstance(thing, enum.EnumType):
        for member in thing:
            yield f"{path}.{member.name}={member.value}", []
    elif inspect.isclass(thing):
        for base in thing.__mro__[1:-1]:
            if issubclass(thing, Exception):
                yield f"{path} is a {base.__name__}", []
        for name, member in inspect.getmembers(thing, inspect.isfunction):
            if not name.startswith("_") or name in ("__init__", "__enter__", "__aenter__"):
                yield f"{path}.{name}", parameters(member)
    elif inspect.isfunction(thing):
        yield path, parameters(thing)


def python_surface():
    """Every promised function, method and enum member, with its parameters."""
    found = {}
    for path, names in STABLE.items():
        module = importlib.import_module(path)
        own = [name for name, each in vars(module).items() if getattr(each, "__module__", "") == path]
        for name in names or getattr(module, "__all__", own):
            if not name.startswith("_"):
                found.update(_describe(f"{path}.{name}", getattr(module, name)))
    return found


def _flags(command, parser):
    words, required = [], []
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for name, child in action.choices.items():
                yield from _flags(f"{command} {name}", child)
            continue
        for name in action.option_strings or [action.dest.upper()]:
            words += [name, *(f"{name}={choice}" for choice in action.choices or ())]
        if action.required and action.option_strings:
            required.append(action.option_strings[0])
    yield command, {"accepts": " ".join(words), "requires": " ".join(required)}


def command_surface():
    """Every command, with its flags and their choices."""
    parsers = {name: importlib.import_module(path).build_parser() for name, path in COMMANDS.items()}
    return {command: flags for name, parser in parsers.items() for command, flags in _flags(name, parser)}


if __name__ == "__main__":
    rows = {**python_surface(), **command_surface()}.items()
    print("{\n" + ",\n".join(f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in rows) + "\n}")
