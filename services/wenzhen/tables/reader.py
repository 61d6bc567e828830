"""Finds a table's header under any title rows, and gives its rows by column."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from wenzhen.common.limits import check_count
from wenzhen.errors import InvalidInput
from wenzhen.tables import formats
from wenzhen.tables.formats import Line, Unreadable
from wenzhen.tables.headers import Column, Headers
from wenzhen.tables.notes import Notes

MAX_ROWS = 500_000

_HEADER_SEARCH_ROWS = 30
_HEADER_SEARCH_CHARACTERS = 100_000
_LIST_SEPARATOR = re.compile(r"[,，、;；|\n]")
_WPS_PICTURE = re.compile(r"=(_xlfn\.)?DISPIMG\(")


@dataclass(frozen=True, slots=True)
class Row:
    """One row. `row[key]` is a cell's stripped text: empty if it is blank or its column is missing."""

    path: Path
    number: int
    cells: dict[str, str]

    def __getitem__(self, key: str) -> str:
        return self.cells.get(key, "")

    def error(self, cause: str) -> InvalidInput:
        """An error to raise that names the file and this row."""
        return InvalidInput(f"{self.path}: row {self.number}: {cause}")


@dataclass(frozen=True)
class Table:
    """The rows, the keys of the wanted columns that were found, and the other headers as written."""

    rows: list[Row]
    found: tuple[str, ...]
    others: tuple[str, ...]

    def warn_of_others(self, path: Path, used: Iterable[str] = ()) -> None:
        """Tell the user of the other columns that hold something, but for those that the caller `used`."""
        filled, notes = {key for row in self.rows for key in row.cells} - set(used), Notes()
        notes.add("these columns are not used", *(header for header in self.others if header in filled))
        notes.warn(path)


def read_table(
    path: Path, columns: Sequence[Column], *, encoding: str = "utf-8", max_rows: int = MAX_ROWS
) -> Table:
    """Read a CSV, TSV, xlsx or JSON Lines file whose header has every required one of `columns`.

    Title rows, empty rows and repeats of the header are skipped. Raises `InvalidInput`, naming
    the file, the row and the cause, for whatever cannot be read without guessing. Whatever is left out,
    such as hidden rows and struck-out text, is logged as a warning that names its place.
    """
    reader = _Reader(path, columns, max_rows)
    try:
        content = formats.read_bytes(path)
        if formats.is_workbook(content):
            table = reader.from_workbook(content)
        else:
            text = formats.decode(content, encoding)
            is_json = path.suffix.lower() in {".jsonl", ".ndjson", ".json"} or re.match(r'\s*\{\s*"', text)
            table = reader.from_json_lines(text) if is_json else reader.from_delimited(text)
    except InvalidInput as error:
        raise InvalidInput(f"{path}: {error}") from None
    reader.notes.warn(path)
    return table


def split_list(cell: str) -> list[str]:
    """The items of a cell that holds a list, such as `发热、咳嗽; 流涕`."""
    return [item for part in _LIST_SEPARATOR.split(cell) if (item := part.strip())]


def _filled(lines: Iterable[Line]) -> Iterator[Line]:
    return (line for line in lines if any(line[1]))


class _Reader:
    def __init__(self, path: Path, columns: Sequence[Column], max_rows: int) -> None:
        self._path = path
        self._columns = columns
        self._max_rows = max_rows
        self._headers = Headers(columns)
        self.notes = Notes()

    def from_delimited(self, text: str) -> Table:
        start = text[:_HEADER_SEARCH_CHARACTERS]
        headers = {
            separator: self._likeliest_header(formats.delimited_lines(start, separator, strict=False))
            for separator in formats.SEPARATORS
        }
        separator = max(headers, key=lambda separator: self._fit(headers[separator]))
        header = headers[separator]
        if len(header[1]) == 1:
            separator = formats.NO_SEPARATOR  # a comma in a lone column is part of the text
        return self._from_lines(header, formats.delimited_lines(text, separator))

    def from_workbook(self, content: bytes) -> Table:
        from wenzhen.tables import workbook  # slow to import, and most files are text

        tables: dict[str, Table] = {}
        nearest: Line = (0, [])
        for sheet in workbook.sheets(content):
            header = self._likeliest_header(sheet.lines())
            nearest = max(nearest, header, key=self._fit)
            if self._is_header(header):
                tables[sheet.name] = self._from_lines(header, sheet.lines())
                self.notes.extend(sheet.notes)
            elif header[1]:
                self.notes.add("left out a sheet with other headers", sheet.name)
        filled = [name for name, table in tables.items() if table.rows]
        if len(filled) > 1:
            raise InvalidInput(
                f"several sheets hold such a table ({', '.join(filled)}): join them or keep one"
            )
        if not tables:
            raise self._no_header(nearest[1])
        return tables[(filled or list(tables))[0]]

    def from_json_lines(self, text: str) -> Table:
        rows: list[Row] = []
        keys: dict[tuple[str, ...], list[str]] = {}  # for each set of names, of which a file has few
        seen: dict[str, None] = {}
        for number, record in formats.json_objects(text):
            if (names := tuple(record)) not in keys:
                keys[names] = self._header_keys((number, list(names)))
                seen |= dict.fromkeys(names)
                check_count("columns", len(seen), formats.MAX_COLUMNS)
            if cells := {key: cell for key, cell in zip(keys[names], record.values(), strict=True) if cell}:
                rows.append(Row(self._path, number, cells))
                check_count("rows", len(rows), self._max_rows)
        if not self._is_header((0, list(seen))):
            raise self._no_header(list(seen))
        return self._table(rows, (key for each in keys.values() for key in each))

    def _from_lines(self, header: Line, lines: Iterable[Line]) -> Table:
        if not self._is_header(header):
            raise self._no_header(header[1])
        keys = self._header_keys(header)
        rows: list[Row] = []
        cell_count = 0
        for number, cells in _filled(lines):
            if number <= header[0] or cells == header[1]:
                continue
            cell_count += len(cells)
            check_count("cells", cell_count, formats.MAX_CELLS)
            rows.append(Row(self._path, number, self._by_key(keys, number, cells)))
            check_count("rows", len(rows), self._max_rows)
        return self._table(rows, keys)

    def _table(self, rows: list[Row], keys: Iterable[str]) -> Table:
        wanted = {column.key for column in self._columns}
        named = [key for key in dict.fromkeys(keys) if key]
        return Table(
            rows,
            found=tuple(key for key in named if key in wanted),
            others=tuple(key for key in named if key not in wanted),
        )

    def _header_keys(self, header: Line) -> list[str]:
        number, names = header
        check_count("columns", len(names), formats.MAX_COLUMNS)
        wanted = {column.key for column in self._columns}
        # A header that is a column's key, where the user named another for it, must not pass for that column.
        others = [f"{name} (unused)" if name in wanted else name for name in map(str.strip, names)]
        keys = [key or other for key, other in zip(self._headers.match(names), others, strict=True)]
        seen: dict[str, str] = {}
        for key, name in zip(keys, names, strict=True):
            if key and key in seen:
                raise InvalidInput(f"row {number}: {seen[key]!r} and {name!r} name the same column: keep one")
            seen[key] = name
        return keys

    def _known(self, names: list[str]) -> set[str]:
        return {key for key in self._headers.match(names[: formats.MAX_COLUMNS]) if key}

    def _missing(self, names: list[str]) -> list[Column]:
        known = self._known(names)
        return [column for column in self._columns if column.required and column.key not in known]

    def _is_header(self, line: Line) -> bool:
        return bool(self._known(line[1])) and not self._missing(line[1])

    def _fit(self, line: Line) -> tuple[bool, int, int]:
        """Orders would-be headers. Width breaks the tie with a title that happens to be a column's name."""
        known = len(self._known(line[1]))
        return self._is_header(line), known, len(line[1]) if known else 0

    def _likeliest_header(self, lines: Iterable[Line]) -> Line:
        return max(islice(_filled(lines), _HEADER_SEARCH_ROWS), key=self._fit, default=(0, []))

    def _no_header(self, names: list[str]) -> InvalidInput:
        if not any(names):
            return InvalidInput("it is empty")
        column = (self._missing(names) or self._columns)[0]
        return InvalidInput(
            f"no column for {column.key!r}: add a header row that calls it one of {', '.join(column.names)}"
        )

    def _by_key(self, keys: list[str], number: int, cells: list[str]) -> dict[str, str]:
        named: dict[str, str] = {}
        for index, cell in enumerate(cells):
            key = keys[index] if index < len(keys) else ""
            if _WPS_PICTURE.match(cell):
                cell = Unreadable("holds a picture, which cannot be read")
            if isinstance(cell, Unreadable):
                if any(column.key == key for column in self._columns):
                    raise InvalidInput(f"row {number}: column {index + 1} ({key}) {cell}")
                self.notes.add(f"left out a cell that {cell}", f"row {number} column {index + 1}")
            elif cell and key:
                named[key] = cell
            elif cell and index > 0:  # exports often number their rows in a first column without a header
                raise InvalidInput(
                    f"row {number}: column {index + 1} has a value but no header "
                    "(text that holds the separator needs quotation marks)"
                )
        return named
