"""Reads a rules table with the files that it names."""

from pathlib import Path
from typing import TypeVar

from pydantic import ValidationError

from wenzhen.common.yaml_files import faults_of, read_at_most, read_yaml
from wenzhen.errors import InvalidInput
from wenzhen.triage import paraphrases
from wenzhen.triage.paraphrases import Paraphrases
from wenzhen.triage.table import FORMAT, PatternTable, RuleTable

BUILT_IN = Path(__file__).with_name("rules.yaml")
BUILT_IN_PATTERNS = Path(__file__).with_name("patterns.yaml")
MAX_WEIGHTS_BYTES = 32 * 1024 * 1024

_Table = TypeVar("_Table", RuleTable, PatternTable)


def read_rule_table(path: Path = BUILT_IN) -> RuleTable:
    """A table of either format, with its patterns in it."""
    table = _read(path, RuleTable)
    if table.format == 1:
        return table
    patterns = path.parent / table.patterns if table.patterns else BUILT_IN_PATTERNS
    table = table.with_patterns(_read(patterns, PatternTable))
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
        return Paraphrases(read_at_most(path, MAX_WEIGHTS_BYTES))


def _read(path: Path, kind: type[_Table]) -> _Table:
    with faults_of(path):
        content = read_yaml(path)
        if not isinstance(content, dict):
            raise InvalidInput("it is not a rules table: start from a copy of the built-in one")
        if isinstance(given := content.get("format"), int) and given > FORMAT:
            raise InvalidInput(f"it is in format {given}, and this wenzhen reads {FORMAT}: upgrade")
        try:
            return kind.model_validate(content)
        except ValidationError as error:
            first = error.errors()[0]
            where = ".".join(map(str, first["loc"]))
            cause = first["msg"].removeprefix("Value error, ")
            raise InvalidInput(f"{where}: {cause}" if where else cause) from None
