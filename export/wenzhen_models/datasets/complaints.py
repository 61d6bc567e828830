"""Real complaints typed to an online clinic, and the model-written labels of some of them."""

import csv
import gzip
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from wenzhen.errors import InvalidInput

LABELS = Path(__file__).with_name("labels")
COMPLAINTS = Path("consultations/haodf-children.jsonl.gz")

Half = Literal["development", "held_out"]


@dataclass(frozen=True)
class Complaint:
    """A complaint and its row of labels, whose columns labels/README.md explains."""

    id: str
    text: str
    labels: dict[str, str]


def read_labelled_complaints(data: Path, half: Half) -> list[Complaint]:
    """One half of the labelled complaints."""
    texts = _texts(data)
    return [Complaint(row["id"], texts[row["id"]], row) for row in _labels(half)]


def read_unlabelled_complaints(data: Path) -> list[str]:
    """The texts that are in neither half, and so are free to train on."""
    texts = _texts(data)
    labelled = {texts[row["id"]] for row in (*_labels("development"), *_labels("held_out"))}
    return [text for text in texts.values() if text not in labelled]


def labelled_ids() -> list[str]:
    """The ids of both halves, in order."""
    return sorted(row["id"] for row in (*_labels("development"), *_labels("held_out")))


def _labels(half: Half) -> list[dict[str, str]]:
    with (LABELS / f"complaints_{half}.tsv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def _texts(data: Path) -> dict[str, str]:
    try:
        with gzip.open(data / COMPLAINTS, "rt", encoding="utf-8") as file:
            records = map(json.loads, file)
            return {each["id"]: f"{each['diseaseName']}。{each['conditionDesc']}" for each in records}
    except (OSError, EOFError, ValueError, KeyError) as error:
        raise InvalidInput(f"{data / COMPLAINTS}: cannot read it ({error}): run `make data`") from None
