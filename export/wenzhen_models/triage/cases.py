"""Messages with the level that each should get. The shipped ones are model-written and model-labelled."""

from dataclasses import dataclass
from pathlib import Path

from wenzhen.tables import Column, read_table
from wenzhen.triage import Outcome, Rules
from wenzhen_models.datasets.complaints import LABELS

__all__ = ["Outcome", "TriageCase", "outcome_of", "read_triage_cases"]

DEVELOPMENT = Path(__file__).with_name("development.tsv")
HELD_OUT_PHRASES = Path(__file__).with_name("held_out.tsv")
HELD_OUT_MESSAGES = LABELS / "danger_signs_held_out.tsv"

_COLUMNS = (
    Column("expected", ("级别", "预期", "urgency"), required=True),
    Column("text", ("内容", "描述"), required=True),
    Column("known_failure", ()),
)


@dataclass(frozen=True)
class TriageCase:
    """A parent's message, and what should follow. A case that fails stays in its file, and is marked."""

    text: str
    expected: Outcome
    known_failure: bool = False


def read_triage_cases(path: Path, encoding: str = "utf-8") -> list[TriageCase]:
    """The cases in a table with the columns `expected` and `text`."""
    cases = []
    for row in read_table(path, _COLUMNS, encoding=encoding).rows:
        try:
            cases.append(
                TriageCase(row["text"], Outcome(row["expected"].lower()), bool(row["known_failure"]))
            )
        except ValueError:
            raise row.error(f"expected is {row['expected']!r}: write one of {', '.join(Outcome)}") from None
    return cases


def outcome_of(rules: Rules, text: str) -> Outcome:
    """What the rules make of an opening message, read without the tagger."""
    return rules.outcome(rules.facts_in(text))
