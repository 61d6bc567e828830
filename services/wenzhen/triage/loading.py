"""Reads a rules table with the files that it names."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from wenzhen.errors import InvalidInput
from wenzhen.triage import paraphrases
from wenzhen.triage.paraphrases import Paraphrases
from wenzhen.triage.table import RuleTable, parse_patterns, parse_table

BUILT_IN = Path(__file__).with_name("rules.yaml")
BUILT_IN_PATTERNS = Path(__file__).with_name("patterns.yaml")
MAX_TABLE_BYTES = 1024 * 1024
MAX_WEIGHTS_BYTES = 32 * 1024 * 1024


def read_rule_table(path: Path = BUILT_IN) -> RuleTable:
    """A table of either format, with its patterns in it."""
    with faults_of(path):
        table = parse_table(_content(path, MAX_TABLE_BYTES).decode("utf-8-sig"))
    if table.format == 1:
        return table
    patterns = path.parent / table.patterns if table.patterns else BUILT_IN_PATTERNS
    with faults_of(patterns):
        table = table.with_patterns(parse_patterns(_content(patterns, MAX_TABLE_BYTES).decode("utf-8-sig")))
    for key, sign in table.signs.items():
        if not (sign.wordings or sign.hints or sign.findings or sign.hint_findings or sign.ask_when):
            raise InvalidInput(f"{path}: signs.{key}: nothing would find it: give it `wordings`")
    return table


def read_paraphrases(table: RuleTable, folder: Path) -> Paraphrases | None:
    """The model that the table names, if any."""
    if table.paraphrases is None:
        return None
    path = folder / table.paraphrases.weights if table.paraphrases.weights else paraphrases.BUILT_IN
    with faults_of(path):
        return Paraphrases(_content(path, MAX_WEIGHTS_BYTES))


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


def _content(path: Path, max_bytes: int) -> bytes:
    if path.stat().st_size > max_bytes:
        raise InvalidInput(f"it is larger than the limit of {max_bytes:,} bytes")
    return path.read_bytes()
