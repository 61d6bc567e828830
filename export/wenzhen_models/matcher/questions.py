"""Model-written banks, each with other ways to ask what it answers, and questions that it does not answer."""

from dataclasses import dataclass
from pathlib import Path

from wenzhen.qa.entries import SAMPLE_BANK, Entry, read_entries
from wenzhen.tables import Column, read_table

BANKS = Path(__file__).with_name("banks")
LABELS = Path(__file__).parents[1] / "datasets" / "labels"


@dataclass(frozen=True)
class Asked:
    """A question, with the id of the entry that answers it, or an empty one."""

    text: str
    right: str


@dataclass(frozen=True)
class AskedBank:
    """A bank and what it is asked."""

    name: str
    entries: list[Entry]
    asked: list[Asked]


def calibration_banks() -> list[AskedBank]:
    """Those that the confidence is fitted on."""
    return [
        _by_id(SAMPLE_BANK, BANKS / "child_care_questions.csv"),
        _by_id(BANKS / "outpatients.csv", BANKS / "outpatients_questions.csv"),
        _by_id(BANKS / "mixed_styles.csv", BANKS / "mixed_styles_questions.csv"),
        *look_alike_banks("development"),
    ]


def look_alike_banks(split: str) -> list[AskedBank]:
    """The banks of `development` or `held_out`, whose unanswerable questions all resemble a stored one."""
    columns = [Column(key, required=True) for key in ("bank", "kind", "text", "stored_question")]
    rows, banks = read_table(LABELS / f"lookalikes_{split}.tsv", columns).rows, []
    for name in sorted({row["bank"] for row in rows}):
        entries = read_entries(LABELS / name)
        ids = {entry.question: entry.id for entry in entries}
        asked = [
            Asked(row["text"], ids[row["stored_question"]] if row["kind"] == "rewording" else "")
            for row in rows
            if row["bank"] == name
        ]
        banks.append(AskedBank(Path(name).stem, entries, asked))
    return banks


def _by_id(bank: Path, questions: Path) -> AskedBank:
    rows = read_table(questions, [Column("id"), Column("question", required=True)]).rows
    return AskedBank(bank.stem, read_entries(bank), [Asked(row["question"], row["id"]) for row in rows])
