"""Messages with the level that each should get. The shipped ones are model-written and model-labelled."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from wenzhen.tables import Column, read_table
from wenzhen.triage import Outcome, Rules
from wenzhen.triage.loading import read_rule_table
from wenzhen.triage.table import Rule, Sign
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


def failed_examples(rules: Rules) -> Iterator[str]:
    """A line for each of the table's example messages that does not lead where the table says."""
    entries: dict[str, Sign | Rule] = {**rules.table.signs, **rules.table.rules}
    for key, entry in entries.items():
        is_rule = key in rules.table.rules
        for expected, text in ((expected, text) for expected, texts in entry.examples for text in texts):
            facts = rules.facts_in(text)
            got, question = rules.outcome(facts), rules.clarification(facts)
            causes = question.signs if question else [alarm.rule for alarm in rules.assess(facts).alarms]
            is_own = key in causes or (bool(question) if is_rule else not rules.is_danger_sign(key))
            if got != expected or not (is_own or got is Outcome.ROUTINE):
                yield f"{key}: {text} should lead to {expected}, and leads to {got} {list(causes)}"


def wordings_alone() -> Rules:
    """The built-in table without its paraphrase model, to train that model and to measure what it adds."""
    return Rules(read_rule_table(), check=False)
