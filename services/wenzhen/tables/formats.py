"""The text formats as numbered lines of cells, within limits."""

import csv
import json
import re
from collections.abc import Iterator
from pathlib import Path

from wenzhen.common.limits import check_count
from wenzhen.errors import InvalidInput

MAX_FILE_BYTES = 256 * 1024 * 1024
MAX_COLUMNS = 2_000
MAX_CELLS = 30_000_000
MAX_LINES = 5_000_000
MAX_ROW_CHARACTERS = 1_000_000
SEPARATORS = (",", "\t", ";", "|", "，", "；")
NO_SEPARATOR = "\x1f"

_ZIP_MAGIC = b"PK\x03\x04"
_OLE_MAGIC = b"\xd0\xcf\x11\xe0"
_LINE = re.compile(r"(?=[\s\S])([^\r\n]*)(?:\r\n?|\n)?")

Line = tuple[int, list[str]]


class Unreadable(str):
    """In place of a cell's text, why there is none to read."""


def read_bytes(path: Path) -> bytes:
    """The file's content, unless it is too large or in Excel's old format."""
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InvalidInput(f"cannot read it: {error.strerror}") from None
    if len(content) > MAX_FILE_BYTES:
        raise InvalidInput(f"it is larger than the limit of {MAX_FILE_BYTES:,} bytes")
    if content.startswith(_OLE_MAGIC):
        raise InvalidInput("it is an old .xls workbook or has a password: save it as a plain .xlsx or CSV")
    return content


def is_workbook(content: bytes) -> bool:
    """Whether this is an xlsx file, whatever it is called."""
    return content.startswith(_ZIP_MAGIC)


def decode(content: bytes, encoding: str) -> str:
    """The text, without a byte order mark."""
    try:
        return content.decode(encoding).removeprefix("\ufeff")
    except LookupError:
        raise InvalidInput(f"there is no text encoding called {encoding!r}") from None
    except UnicodeError:
        raise InvalidInput(
            f"it is not {encoding} text: save it as UTF-8, or name its encoding "
            "(--encoding gb18030 for CSV from Chinese Excel, --encoding utf-16 for its Unicode text)"
        ) from None


def delimited_lines(text: str, separator: str, *, strict: bool = True) -> Iterator[Line]:
    """The records of a CSV file, numbered as a spreadsheet would show them."""
    number = characters = cell_count = 0

    def lines() -> Iterator[str]:
        nonlocal characters
        for line in _lines(text):  # a record may run over many
            check_count(
                f"characters in row {number + 1}", characters := characters + len(line), MAX_ROW_CHARACTERS
            )
            yield line

    records = csv.reader(lines(), delimiter=separator, skipinitialspace=True, strict=strict)
    try:
        for number, cells in enumerate(records, start=1):
            characters = 0
            check_count("cells", cell_count := cell_count + len(cells), MAX_CELLS)
            if any(cells):
                yield number, [cell.strip() for cell in cells]
    except csv.Error as error:
        raise InvalidInput(
            f"row {number + 1}: a quotation mark is unclosed or misplaced, or a cell is too long ({error})"
        ) from None


def _lines(text: str) -> Iterator[str]:
    for number, line in enumerate(_LINE.finditer(text), start=1):
        check_count("lines", number, MAX_LINES)
        check_count(f"characters in line {number}", line.end(1) - line.start(1), MAX_ROW_CHARACTERS)
        yield line[1] + "\n"


def json_objects(text: str) -> Iterator[tuple[int, dict[str, str]]]:
    """The objects of a JSON Lines file with their line numbers. A list becomes one item a line."""
    for number, line in enumerate(_lines(text), start=1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
            if not isinstance(record, dict):
                raise ValueError("found another kind of value")
            cells = {key: _json_cell(key, value) for key, value in record.items()}
            "".join([*cells, *cells.values()]).encode()  # JSON can spell half of a surrogate pair
        except (ValueError, RecursionError) as error:
            cause = error.msg if isinstance(error, json.JSONDecodeError) else error
            raise InvalidInput(f"row {number}: expected one flat JSON object a line ({cause})") from None
        yield number, cells


def _json_cell(key: str, value: object) -> str:
    items = value if isinstance(value, list) else [value]
    if any(isinstance(item, dict | list) for item in items):
        raise ValueError(f"{key!r} is nested")
    return "\n".join(_cell_text(item) for item in items)


def _cell_text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value).strip()
