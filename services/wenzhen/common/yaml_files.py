"""Reads a clinic's YAML files strictly, so that a slip is refused by name and never drops an entry unseen."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import yaml

from wenzhen.errors import InvalidInput

MAX_YAML_BYTES = 1024 * 1024

_MAX_DEPTH = 12


@contextmanager
def faults_of(path: Path) -> Iterator[None]:
    """Reports any fault found in a file with its name."""
    try:
        yield
    except OSError as error:
        raise InvalidInput(f"{path}: cannot read it: {error.strerror}") from None
    except UnicodeError:
        raise InvalidInput(f"{path}: it is not UTF-8 text: save it as UTF-8") from None
    except InvalidInput as error:
        raise InvalidInput(f"{path}: {error}") from None


def read_at_most(path: Path, max_bytes: int) -> bytes:
    """A file's content, unless it is too large."""
    with path.open("rb") as file:
        content = file.read(max_bytes + 1)
    if len(content) > max_bytes:
        raise InvalidInput(f"it is larger than the limit of {max_bytes:,} bytes")
    return content


def read_yaml(path: Path) -> Any:
    """What a YAML file holds. Call it within `faults_of`."""
    text = read_at_most(path, MAX_YAML_BYTES).decode("utf-8-sig")
    try:
        _check_shape(text)
        return yaml.load(text, _Loader)
    except (yaml.YAMLError, ValueError, AttributeError, KeyError) as error:  # PyYAML trusts a tag's value
        raise InvalidInput(f"it is not valid YAML: {' '.join(str(error).split())}") from None


class _Loader(getattr(yaml, "CSafeLoader", yaml.SafeLoader)):  # type: ignore[misc]
    """PyYAML lets a repeated key hide the first."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise InvalidInput(f"line {key.start_mark.line + 1}: {key.value!r} is given twice")
            seen.add(str(key.value))
        return dict(super().construct_mapping(node, deep))


def _check_shape(text: str) -> None:
    """Aliases can blow a small file up, and deep nesting would overflow the parser's stack."""
    depth = 0
    for event in yaml.parse(text, _Loader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if isinstance(event, yaml.AliasEvent) or depth > _MAX_DEPTH:
            line = event.start_mark.line + 1 if event.start_mark else 1
            raise InvalidInput(f"line {line}: YAML aliases and deep nesting are not supported")
