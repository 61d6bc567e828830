"""The public text that the tagger learns from: CMDD, IMCS-21, CHIP-MDCFNPC and Dxy's opening texts."""

import gzip
import json
import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import Path
from typing import Any

from wenzhen.errors import InvalidInput
from wenzhen.findings import Status
from wenzhen.reader import Doc, Intent

_CMDD_STATUSES = {"1": Status.PRESENT, "2": Status.ABSENT, "3": Status.UNSURE}
_CHIP_STATUSES = {"阳性": Status.PRESENT, "阴性": Status.ABSENT}
_PATIENT = "患者"


class Scheme(Enum):
    """Which mentions a sentence's labels cover, and so what an unlabelled stretch of it means."""

    PAEDIATRIC = auto()  # all that CMDD would mark
    OPEN = auto()  # every clinical finding
    PARTIAL = auto()  # only some


@dataclass(frozen=True)
class Label:
    """A labelled mention. Its name or status is None where the source does not tell."""

    start: int
    end: int
    name: str | None = None
    status: Status | None = None


@dataclass(frozen=True)
class Sentence:
    """A labelled text. `source` names its dialogue, so that a split keeps a dialogue together.

    `tags` are IMCS-21's spans, each named by its tag, and `act` its dialogue act, where it has them.
    """

    text: str
    labels: tuple[Label, ...] = ()
    scheme: Scheme = Scheme.PARTIAL
    intent: Intent | None = None
    by_patient: bool = True
    source: str = ""
    turn: int = 0
    tags: tuple[Label, ...] | None = None
    act: str = ""

    def normalised(self) -> "Sentence":
        """The sentence as the tagger sees it, with its labels moved to match."""
        doc = Doc(self.text)

        def moved(labels: Iterable[Label]) -> tuple[Label, ...]:
            places = ((x, bisect_left(doc.origins, x.start), bisect_left(doc.origins, x.end)) for x in labels)
            return tuple(replace(x, start=start, end=end) for x, start, end in places if start < end)

        return replace(self, text=doc.flat, labels=moved(self.labels), tags=self.tags and moved(self.tags))


def read_cmdd(data: Path, split: str) -> list[Sentence]:
    """Both speakers' sentences of `train` or `dev`, but for the few whose tags and names do not line up."""
    sentences = []
    for dialogue in _json_lines(data / "nlu" / "cmdd" / f"{split}.jsonl.gz"):
        for number, turn in enumerate(dialogue["dialogue-content"]):
            spans = [match.span() for match in re.finditer("BI*", turn["label"])]
            aligned = len(turn["label"]) == len(turn["sentence"]) and len(spans) == len(
                turn["normalized"]
            ) == len(turn["type"])
            if aligned and turn["sentence"].strip():
                labels = tuple(
                    Label(*span, name, _CMDD_STATUSES.get(status))
                    for span, name, status in zip(spans, turn["normalized"], turn["type"], strict=True)
                )
                by_patient = turn["speaker"] == _PATIENT
                sentences.append(
                    Sentence(
                        turn["sentence"],
                        labels,
                        Scheme.PAEDIATRIC,
                        None,
                        by_patient,
                        str(dialogue["example-id"]),
                        number,
                    )
                )
    return sentences


def read_imcs(data: Path, split: str) -> list[Sentence]:
    """Both speakers' sentences of IMCS-21's `train` or `dev`. Its dialogues have the same ids as CMDD's."""
    (dialogues,) = _json_lines(data / "consultations" / "imcs21" / f"{split}.json.gz", whole=True)
    return [
        Sentence(
            turn["sentence"],
            by_patient=turn["speaker"] == _PATIENT,
            source=source,
            turn=number,
            tags=tuple(_imcs_tags(turn["BIO_label"].split())),
            act=turn.get("dialogue_act", ""),
        )
        for source, dialogue in dialogues.items()
        for number, turn in enumerate(dialogue["dialogue"])
        if turn["sentence"].strip() and len(turn["BIO_label"].split()) == len(turn["sentence"])
    ]


def read_imcs_openings(data: Path, split: str) -> dict[str, str]:
    """The parent's first message in each of IMCS-21's dialogues, by id."""
    (dialogues,) = _json_lines(data / "consultations" / "imcs21" / f"{split}.json.gz", whole=True)
    return {source: dialogue["self_report"] for source, dialogue in dialogues.items()}


def _imcs_tags(labels: list[str]) -> Iterator[Label]:
    for match in re.finditer("BI*", "".join(label[0] for label in labels)):
        yield Label(*match.span(), labels[match.start()][2:])


def read_chip(data: Path) -> list[Sentence]:
    """The patients' sentences. Names are CHIP's own."""
    return [
        Sentence(turn["text"], tuple(_chip_labels(turn)), Scheme.OPEN, source=f"chip-{dialogue['dialog_id']}")
        for dialogue in _json_lines(data / "nlu" / "chip-mdcfnpc.jsonl.gz")
        for turn in dialogue["dialog_info"]
        if turn["sender"] == _PATIENT
    ]


def is_left_unseen(pid: str) -> bool:
    """Whether the tagger never trains on this Dxy text, so that interviews can be scored on it fairly."""
    return int(pid.rpartition("-")[2]) % 2 == 1


def read_dxy_texts(data: Path) -> list[Sentence]:
    """Half of Dxy's opening texts with their marked phrases. Their labels are never read."""
    path = data / "diagnosis" / "dxy-text" / "train_set.json"
    try:
        cases = json.loads(path.read_bytes())
    except (OSError, ValueError) as error:
        raise _unreadable(path, error) from None
    sentences = []
    for case in cases:
        phrases = sorted(filter(None, case["self_report_phrases"]), key=len, reverse=True)
        if phrases and not is_left_unseen(case["pid"]):
            matches = re.finditer("|".join(map(re.escape, phrases)), case["self_report"])
            labels = tuple(Label(*match.span()) for match in matches)
            sentences.append(Sentence(case["self_report"], labels, source=case["pid"]))
    return sentences


def _chip_labels(turn: dict[str, Any]) -> Iterable[Label]:
    for finding in turn["ner"]:
        start, end = finding["range"]
        if turn["text"][start:end] == finding["mention"]:
            name = None if finding["name"] == "undefined" else finding["name"]
            yield Label(start, end, name, _CHIP_STATUSES.get(finding["attr"]))


def _json_lines(path: Path, whole: bool = False) -> Iterator[Any]:
    try:
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            yield from map(json.loads, [lines.read()] if whole else lines)
    except (OSError, EOFError, ValueError) as error:
        raise _unreadable(path, error) from None


def _unreadable(path: Path, error: Exception) -> InvalidInput:
    return InvalidInput(f"cannot read {path} ({type(error).__name__}); `make data` downloads it")
