"""The XML parts of an xlsx file, streamed within limits: its sheets' names, its styles and its strings.

openpyxl's streaming mode hides what changes a cell's meaning (hidden rows, merges, struck-out runs), and its
full mode builds an object for every empty formatted cell.
"""

import io
import posixpath
import re
import zipfile
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from xml.etree.ElementTree import Element, XMLPullParser

from wenzhen.common.limits import check_count
from wenzhen.tables import formats
from wenzhen.tables.numbers import STANDARD_FORMATS

_CHUNK_BYTES = 1 << 18
_MOST_ELEMENTS, _MOST_HELD = 20_000_000, 500_000
# Formatting whole columns leaves millions of these, and a pattern drops them far faster than a parser would.
_EMPTY_CELL = re.compile(rb'<c r="[^>]*/>')
_EMPTY_ROW = re.compile(rb'<row r="[^>]*(?:/>|></row>)')
_ESCAPE = re.compile(r"_x(00[0-7][0-9A-Fa-f])_")
_RAISED = str.maketrans("0123456789+-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻")


@dataclass(frozen=True, slots=True)
class Font:
    """What of a font changes the meaning of its text."""

    struck: bool = False
    raised: bool = False


Runs = tuple[tuple[str, Font | None], ...]  # a run without a font of its own has the cell's


def local(element: Element) -> str:
    """The tag without its namespace, which differs between the format's two flavours."""
    return element.tag.rpartition("}")[2]


def child(element: Element, tag: str) -> Element | None:
    """The first child with this tag."""
    return next((each for each in element if local(each) == tag), None)


def is_true(flag: str | None) -> bool:
    """XML's two spellings of true."""
    return flag in ("1", "true")


def read_runs(string: Element) -> Runs:
    """A shared or inline string, without its pronunciation guides, which are not shown."""
    runs: list[tuple[str, Font | None]] = []
    for part in string:
        if local(part) == "t":
            runs.append((part.text or "", None))
        elif local(part) == "r" and (text := child(part, "t")) is not None:
            font = child(part, "rPr")
            runs.append((text.text or "", None if font is None else _font(font)))
    return tuple(runs)


def shown_text(runs: Runs, cell_font: Font) -> tuple[str, bool]:
    """The text that stands, and whether any was struck out. 10 with a raised 9 is 10⁹, and never 109."""
    kept, struck = [], False
    for text, own in runs:
        font = own or cell_font
        if font.struck:
            struck |= bool(text.strip())
        elif font.raised and len(runs) > 1:
            kept.append(text.translate(_RAISED))
        else:
            kept.append(text)
    text = _ESCAPE.sub(lambda found: chr(int(found[1], 16)), "".join(kept))
    return text.replace("\r", "").strip(), struck


def _font(element: Element) -> Font:
    strike, position = child(element, "strike"), child(element, "vertAlign")
    return Font(
        struck=strike is not None and is_true(strike.get("val", "1")),
        raised=position is not None and position.get("val") == "superscript",
    )


class Package:
    """An opened workbook. `sheets` maps visible ones to parts; `styles` holds fonts and format codes."""

    def __init__(self, content: bytes) -> None:
        self._archive = zipfile.ZipFile(io.BytesIO(content))
        # zipfile never unpacks more than a member declares, so the declared sizes can be trusted.
        unpacked = sum(member.file_size for member in self._archive.infolist())
        check_count("bytes in the unpacked workbook", unpacked, formats.MAX_FILE_BYTES)
        book = next(part for kind, part in self._links("").values() if kind == "officeDocument")
        links = self._links(book)
        self.sheets: dict[str, str] = {}
        self.from_1904 = False
        for element in self.elements(book, ("sheet", "workbookPr")):
            if local(element) == "workbookPr":
                self.from_1904 |= is_true(element.get("date1904"))
            elif element.get("state", "visible") == "visible":
                kind, part = links[next(v for name, v in element.items() if name.endswith("}id"))]
                if kind == "worksheet" and part not in self.sheets.values():
                    self.sheets[element.attrib["name"]] = part
        parts = dict(links.values())
        self.styles = self._styles(parts["styles"]) if "styles" in parts else []
        shared = self.elements(parts["sharedStrings"], ("si",)) if "sharedStrings" in parts else ()
        self.strings = [read_runs(string) for string in shared]

    def elements(self, part: str, tags: Collection[str]) -> Iterator[Element]:
        """The part's elements with these tags, each emptied once the caller has seen it."""
        parser: XMLPullParser[Element] = XMLPullParser(("end",))
        count = held = 0
        for chunk in self._chunks(part):
            parser.feed(_EMPTY_ROW.sub(b"", _EMPTY_CELL.sub(b"", chunk)))
            for *_, element in parser.read_events():
                assert isinstance(element, Element)
                count, held = count + 1, held + 1
                if local(element) in tags:
                    yield element
                    element.clear()
                    held = 0
            check_count("XML elements", count, _MOST_ELEMENTS)
            check_count("XML elements in one place", held, _MOST_HELD)
        parser.close()

    def _chunks(self, part: str) -> Iterator[bytes]:
        with self._archive.open(part) as file:
            yield from iter(lambda: file.read(_CHUNK_BYTES), b"")

    def _links(self, part: str) -> dict[str, tuple[str, str]]:
        """What a part refers to, by id: the kind of thing, and its part."""
        folder, name = posixpath.split(part)
        return {
            link.attrib["Id"]: (
                link.attrib["Type"].rpartition("/")[2],
                posixpath.normpath(posixpath.join(folder, link.attrib["Target"])).lstrip("/"),
            )
            for link in self.elements(posixpath.join(folder, "_rels", f"{name}.rels"), ("Relationship",))
        }

    def _styles(self, part: str) -> list[tuple[Font, str]]:
        codes, fonts, used = dict(STANDARD_FORMATS), [], []
        for group in self.elements(part, ("numFmts", "fonts", "cellStyleXfs", "cellXfs", "dxfs")):
            if local(group) == "numFmts":
                codes |= {int(each.attrib["numFmtId"]): each.get("formatCode", "") for each in group}
            elif local(group) == "fonts":
                fonts = [_font(each) for each in group]
            elif local(group) == "cellXfs":
                used = [(int(each.get("fontId", 0)), int(each.get("numFmtId", 0))) for each in group]
        return [
            (fonts[font] if font < len(fonts) else Font(), codes.get(code, "General")) for font, code in used
        ]
