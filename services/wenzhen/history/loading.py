"""Reads the shipped protocol files and a clinic's own, and checks all of them before any is used."""

import hashlib
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError

from wenzhen.concepts import ConceptTable
from wenzhen.errors import InvalidInput
from wenzhen.history.schema import FORMAT, OTHER, CommonSlot, Conditional, Protocol, ProtocolFile, Slot

SHIPPED = Path(__file__).with_name("data")
MAX_FILE_BYTES = 1024 * 1024
COMMON = "common"

_MAX_DEPTH = 12

SignFindings = Callable[[str], Iterable[str]]  # the concepts that mean a danger sign


@dataclass(frozen=True)
class Library:
    """Every protocol and common question in force, with the concepts that they refer to."""

    protocols: dict[str, Protocol]
    common: dict[str, CommonSlot]
    concepts: ConceptTable
    version: str
    findings_of: SignFindings

    @cached_property
    def openers(self) -> dict[str, list[tuple[Protocol, bool]]]:
        """The protocols that each concept opens, a clinic's own first, and whether it is a major symptom."""
        found: dict[str, list[tuple[Protocol, bool]]] = {}
        for protocol in reversed(self.protocols.values()):
            for name in (*protocol.concepts, *protocol.minor):
                found.setdefault(self.concepts.canonical(name), []).append(
                    (protocol, name in protocol.concepts)
                )
        return found

    @cached_property
    def complaint_words(self) -> dict[str, tuple[Protocol, str]]:
        """The protocol that each wording opens, and the complaint's term if it has one."""
        entries = ((p, *entry.partition("=")) for p in self.protocols.values() for entry in p.words)
        return {wording: (protocol, term) for protocol, wording, _, term in entries}

    @cached_property
    def lasting_wordings(self) -> set[str]:
        """The wordings that are understood in any message."""
        options = (option for slot in self.slots.values() for option in slot.choices)
        cues = (wording for slot in self.slots.values() for wording in slot.words)
        return {*self.complaint_words, *cues, *(w for each in options for w in (*each.words, *each.normal))}

    @cached_property
    def subjects(self) -> dict[str, Protocol]:
        """The protocol for each word that only says what a message is about, such as 耳朵."""
        return {word: protocol for protocol in self.protocols.values() for word in protocol.subjects}

    @cached_property
    def slots(self) -> dict[str, Slot]:
        """Each question by its field id, such as `cough.timing` or `common.allergy`."""
        own = {f"{p.id}.{slot.id}": slot for p in self.protocols.values() for slot in p.questions}
        return own | {f"{COMMON}.{slot.id}": slot for slot in self.common.values()}


def load_library(own: Path | None, concepts: ConceptTable, findings_of: SignFindings) -> Library:
    """The shipped files, and then a clinic's file or folder of files."""
    protocols: dict[str, tuple[Path, Protocol]] = {}
    common: dict[str, tuple[Path, CommonSlot]] = {}
    files = [*_shipped(), *((path, _read(path)) for path in (_paths(own) if own else ()))]
    for path, file in files:
        for name in file.remove:
            if name == OTHER or not (protocols.pop(name, None) or common.pop(name, None)):
                raise InvalidInput(f"{path}: remove: {name!r} is no protocol or question that can be removed")
        protocols |= {each.id: (path, each) for each in file.protocols}
        common |= {each.id: (path, each) for each in file.common}
    removed = {name for _, file in files for name in file.remove}
    for path, protocol in protocols.values():
        if protocol.id == COMMON:
            raise InvalidInput(f"{path}: protocols: {COMMON!r} cannot be a protocol's id")
        if unknown := {*protocol.common, *protocol.without} - set(common) - removed:
            raise InvalidInput(
                f"{path}: protocols: {protocol.id}: no common question is called {min(unknown)!r}"
            )
    for group, entries in (("protocols", protocols.values()), (COMMON, common.values())):
        for path, entry in entries:
            for place, name in _concept_names(entry, entry.id):
                if concepts.find(name) is None:
                    raise InvalidInput(f"{path}: {group}: {place}: {name!r} is not in the concept table")
    digest = hashlib.sha256("".join(repr(file) for _, file in files).encode()).hexdigest()[:6]
    version = "+".join(dict.fromkeys(file.version for _, file in files))
    return Library(
        {name: each for name, (_, each) in protocols.items()},
        {name: each for name, (_, each) in common.items()},
        concepts,
        f"{version} ({digest})",
        findings_of,
    )


@cache
def _shipped() -> list[tuple[Path, ProtocolFile]]:
    return [(path, _read(path)) for path in _paths(SHIPPED)]


def _paths(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    found = sorted(p for p in path.iterdir() if p.suffix.lower() in (".yaml", ".yml") and p.name[0] != ".")
    if not found:
        raise InvalidInput(f"{path} holds no .yaml file")
    return found


class _Loader(getattr(yaml, "CSafeLoader", yaml.SafeLoader)):  # type: ignore[misc]
    """PyYAML lets a repeated key hide the first, which would drop a clinic's questions unseen."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        keys = [key.value for key, _ in node.value if isinstance(key, yaml.ScalarNode)]
        if len(set(keys)) < len(keys):
            twice = next(
                key for key, after in zip(sorted(keys), sorted(keys)[1:], strict=False) if key == after
            )
            raise yaml.MarkedYAMLError(problem=f"{twice!r} stands twice", problem_mark=node.start_mark)
        return dict(super().construct_mapping(node, deep))


def _read(path: Path) -> ProtocolFile:
    try:
        content = _parse(_text(path))
    except OSError as error:
        raise InvalidInput(f"cannot read the protocols {path}: {error.strerror}") from None
    except yaml.MarkedYAMLError as error:
        line = f"line {error.problem_mark.line + 1}: " if error.problem_mark else ""
        raise InvalidInput(f"{path}: {line}{error.problem}") from None
    except UnicodeDecodeError:
        raise InvalidInput(f"{path} is not UTF-8; save it as UTF-8") from None
    except (yaml.YAMLError, ValueError, AttributeError, KeyError) as error:  # PyYAML trusts a tag's value
        raise InvalidInput(f"{path}: {str(error).splitlines()[0]}") from None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise InvalidInput(f"{path}: a protocol file for this wenzhen begins with `format: {FORMAT}`")
    try:
        return ProtocolFile.model_validate(content)
    except ValidationError as error:
        first = error.errors()[0]
        cause = "no such key" if first["type"] == "extra_forbidden" else first["msg"]
        place = ": ".join([str(path), *_place(content, first["loc"])])
        raise InvalidInput(f"{place}: {cause.removeprefix('Value error, ')}") from None


def _text(path: Path) -> str:
    with path.open("rb") as file:
        content = file.read(MAX_FILE_BYTES + 1)
    if len(content) > MAX_FILE_BYTES:
        raise ValueError(f"the file is over the limit of {MAX_FILE_BYTES:,} bytes")
    return content.decode("utf-8-sig")


def _parse(text: str) -> Any:
    """Aliases and deep nesting are refused first, since a few lines of either can exhaust the memory."""
    depth = 0
    for event in yaml.parse(text, _Loader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > _MAX_DEPTH or isinstance(event, yaml.AliasEvent):
            line = event.start_mark.line + 1 if event.start_mark else 1
            raise ValueError(f"line {line}: aliases and deep nesting are not allowed")
    return yaml.load(text, _Loader)


def _place(content: Any, location: tuple[int | str, ...]) -> Iterator[str]:
    """The way to an entry, by ids and labels where it has them."""
    for step in location:
        if isinstance(content, list) and isinstance(step, int):
            content = content[step]
            name = content.get("id") or content.get("label") if isinstance(content, dict) else None
            yield str(name or f"entry {step + 1}")
        else:
            content = content.get(step) if isinstance(content, dict) else None
            yield str(step)


def _concept_names(entry: Conditional, place: str) -> Iterator[tuple[str, str]]:
    names = [*entry.when, *entry.unless]
    if isinstance(entry, Protocol):
        names += [*entry.concepts, *entry.minor, *entry.symptoms, *filter(None, [entry.tap])]
        for slot in entry.questions:
            yield from _concept_names(slot, f"{place}: {slot.id}")
    elif isinstance(entry, Slot):
        names += [*entry.told_by, *(choice.symptom for choice in entry.choices if choice.symptom)]
        for choice in entry.choices:
            yield from _concept_names(choice, f"{place}: {choice.label}")
    yield from ((place, name) for name in names)
