"""Workbooks as Excel and WPS save them, with what openpyxl will not write patched into their XML."""

import io
import zipfile
from collections.abc import Callable

import openpyxl

SHEET, STYLES = "xl/worksheets/sheet1.xml", "xl/styles.xml"


def saved(rows: list[list], edit: Callable = lambda sheet: None) -> bytes:
    """One sheet of `rows`, after `edit` has formatted it."""
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    edit(book.active)
    book.save(file := io.BytesIO())
    return file.getvalue()


def patched(content: bytes, part: str, old: str, new: str) -> bytes:
    """The workbook with the first `old` in one of its parts replaced."""
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(content)) as source,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as out,
    ):
        for name in source.namelist():
            text = source.read(name).decode()
            assert name != part or old in text
            out.writestr(name, text.replace(old, new, 1) if name == part else text)
    return file.getvalue()
