"""Reads the shipped protocol files and a clinic's own, and checks all of them before any is used."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from wenzhen.common.yaml_files import faults_of, read_yaml
from wenzhen.concepts import ConceptTable
from wenzhen.errors import InvalidInput
from wenzhen.history.schema import FORMAT, OTHER, CommonSlot, Conditional, Protocol, ProtocolFile, Slot

SHIPPED = Path(__file__).with_name("data")
COMMON = "common"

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


def _read(path: Path) -> ProtocolFile:
    with faults_of(path):
        content = read_yaml(path)
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise InvalidInput(f"{path}: a protocol file for this wenzhen begins with `format: {FORMAT}`")
    try:
        return ProtocolFile.model_validate(content)
    except ValidationError as error:
        first = error.errors()[0]
        cause = "no such key" if first["type"] == "extra_forbidden" else first["msg"]
        place = ": ".join([str(path), *_place(content, first["loc"])])
        raise InvalidInput(f"{place}: {cause.removeprefix('Value error, ')}") from None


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
