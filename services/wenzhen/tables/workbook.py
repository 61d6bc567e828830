"""An xlsx file's visible sheets as lines of what their cells show. Whatever is left out is noted."""

import zipfile
import zlib
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError

from openpyxl.utils.cell import column_index_from_string, get_column_letter, range_boundaries

from wenzhen.common.limits import check_count
from wenzhen.errors import InvalidInput
from wenzhen.tables import formats
from wenzhen.tables.formats import Line, Unreadable
from wenzhen.tables.notes import Notes
from wenzhen.tables.numbers import shown_number
from wenzhen.tables.xlsx_parts import Font, Package, child, is_true, local, read_runs, shown_text

_LAST_ROW, _LAST_COLUMN = 1_048_576, 16_384
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ParseError),
    *(LookupError, ValueError, TypeError, ArithmeticError, StopIteration),
)


def sheets(content: bytes) -> Iterator["Sheet"]:
    """Each visible sheet, read when it is asked for."""
    try:
        package = Package(content)
        for name in package.sheets:
            yield Sheet(package, name)
    except InvalidInput:
        raise
    except _DAMAGE as error:
        raise InvalidInput(f"it is damaged or not an .xlsx workbook ({type(error).__name__})") from None


class Sheet:
    """The filled cells of one sheet. Formulas give the values that were saved with them."""

    def __init__(self, package: Package, name: str) -> None:
        self.name, self.notes, self._package = name, Notes(), package
        self._rows: dict[int, dict[int, str]] = {}
        self._left_out: set[int] = set()
        self._struck: set[tuple[int, int]] = set()
        self._cell_count = 0
        merges, hidden_columns = self._read()
        self._spread(merges)
        for row, column in sorted(self._struck):
            self.notes.add("left out the row of a struck-out cell", _place(row, column))
            self._left_out.add(row)
        for column in sorted({column for cells in self._rows.values() for column in cells}):
            if any(first <= column <= last for first, last in hidden_columns):
                self.notes.add("a hidden column is read all the same", get_column_letter(column))

    def lines(self) -> Iterator[Line]:
        """The rows that are shown and not struck out."""
        for number in sorted(self._rows.keys() - self._left_out):
            cells = self._rows[number]
            yield number, [cells.get(column, "") for column in range(1, max(cells) + 1)]

    def _read(self) -> tuple[list[str], list[tuple[int, int]]]:
        merges, hidden_columns, cells = list[str](), list[tuple[int, int]](), dict[int, str]()
        row, column, characters = 1, 0, 0
        tags = ("c", "row", "col", "mergeCell", "drawing")
        for element in self._package.elements(self._package.sheets[self.name], tags):
            match local(element):
                case "c":
                    row, column = _position(element, row, column + 1)
                    check_count(f"columns in row {row}", column, _LAST_COLUMN)
                    if text := self._shown(element, row, column):
                        check_count(f"columns in row {row}", column, formats.MAX_COLUMNS)
                        check_count(
                            "characters", characters := characters + len(text), formats.MAX_FILE_BYTES
                        )
                        cells[column] = text
                case "row":
                    row = int(element.get("r", row))
                    check_count("rows", row, _LAST_ROW)
                    if cells:
                        self._rows[row] = cells
                        self._count(len(cells))
                    if cells and (is_true(element.get("hidden")) or float(element.get("ht", 1)) == 0):
                        self.notes.add("left out a row that is hidden or filtered out", str(row))
                        self._left_out.add(row)
                    row, column, cells = row + 1, 0, {}
                case "col" if is_true(element.get("hidden")) and len(hidden_columns) < _LAST_COLUMN:
                    hidden_columns.append((int(element.attrib["min"]), int(element.attrib["max"])))
                case "mergeCell":
                    merges.append(element.attrib["ref"])
                    check_count("merged ranges", len(merges), _LAST_ROW)
                case "drawing":
                    self.notes.add("pictures and text boxes are not read", self.name)
        return merges, hidden_columns

    def _shown(self, cell: Element, row: int, column: int) -> str:
        styles, kind = self._package.styles, cell.get("t", "n")
        font, code = styles[style] if (style := int(cell.get("s", 0))) < len(styles) else (Font(), "General")
        saved, inline = child(cell, "v"), child(cell, "is")
        value = (saved.text or "") if saved is not None else ""
        if cell.get("vm") and kind == "e":
            return Unreadable("holds a picture, which cannot be read")
        if child(cell, "f") is not None and (saved is None or not (value or kind == "str")):
            return Unreadable("has a formula with no saved value; open the file in Excel or WPS and save it")
        if inline is not None:
            runs = read_runs(inline)
        elif kind == "s" and value:
            runs = self._package.strings[int(value)]
        elif kind == "n" and value:
            shown = shown_number(float(value), code, self._package.from_1904)
            if shown is None:
                self.notes.add("read a number without its format; type it as text", _place(row, column))
            runs = ((f"{float(value):.15g}" if shown is None else shown, None),)
        else:
            runs = ((str(is_true(value)).lower() if kind == "b" else value, None),)
        text, struck = shown_text(runs, font)
        if struck and text:
            self.notes.add("left out struck-out text", _place(row, column))
        elif struck:
            self._struck.add((row, column))
        return text

    def _spread(self, merges: list[str]) -> None:
        """A cell that is merged down counts for each of its rows. What lies under it is not shown."""
        filled = sorted(self._rows)
        for merge in merges:
            left, top, right, bottom = (int(edge or 1) for edge in range_boundaries(merge))
            text = self._rows.get(top, {}).get(left, "")
            for row in filled[bisect_left(filled, top) : bisect_right(filled, bottom)]:
                cells = self._rows[row]
                self._count(len(cells))
                cells |= {column: "" for column in cells if left <= column <= right}
                if text:
                    cells[left] = text
                elif (top, left) in self._struck:
                    self._struck.add((row, left))

    def _count(self, cells: int) -> None:
        self._cell_count += cells
        check_count("cells", self._cell_count, formats.MAX_CELLS)


def _position(cell: Element, row: int, column: int) -> tuple[int, int]:
    """A cell that does not name its place follows the one before."""
    if place := cell.get("r"):
        letters = place.rstrip("0123456789")
        return int(place[len(letters) :]), column_index_from_string(letters)
    return row, column


def _place(row: int, column: int) -> str:
    return f"{get_column_letter(column)}{row}"
