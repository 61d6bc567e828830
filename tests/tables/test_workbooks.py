"""What is read is what the sheet shows, or the user is told."""

import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

from tests.support.workbooks import SHEET, STYLES, patched, saved
from wenzhen.errors import InvalidInput
from wenzhen.tables import Column, formats, read_table
from wenzhen.tables.numbers import shown_number

COLUMNS = (Column("question", ("问题",)), Column("answer", ("答案",), required=True))
HEADER = ["问题", "答案"]
TWO_ROWS = [HEADER, ["甲", "一"], ["乙", "二"]]


@pytest.fixture
def read(tmp_path):
    def read(content):
        (path := tmp_path / "table.xlsx").write_bytes(content)
        return [(row["question"], row["answer"]) for row in read_table(path, COLUMNS).rows]

    return read


def marked(text, **font):
    return TextBlock(InlineFont(**font), text)


def test_a_struck_out_digit_is_not_part_of_a_dose(read, caplog):
    dose = CellRichText("每次", marked("1", strike=True), "5毫升")
    assert read(saved([HEADER, ["吃多少", dose]])) == [("吃多少", "每次5毫升")]
    assert "struck-out text: B2" in caplog.text


def test_a_raised_digit_stays_raised(read):
    count = CellRichText("10", marked("9", vertAlign="superscript"), "/L")
    assert read(saved([HEADER, ["白细胞", count]])) == [("白细胞", "10⁹/L")]


@pytest.mark.parametrize(
    ("edit", "warning"),
    [
        (lambda sheet: setattr(sheet["B2"], "font", Font(strike=True)), "struck-out cell: B2"),
        (lambda sheet: setattr(sheet["A2"], "font", Font(strike=True)), "struck-out cell: A2"),
        (lambda sheet: setattr(sheet.row_dimensions[2], "hidden", True), "hidden or filtered out: 2"),
    ],
)
def test_a_withdrawn_row_is_left_out_and_named(read, caplog, edit, warning):
    assert read(saved(TWO_ROWS, edit)) == [("乙", "二")]
    assert warning in caplog.text


def test_a_merged_cell_counts_for_each_of_its_rows(read):
    content = saved([HEADER, ["甲", "一"], [None, "二"]], lambda sheet: sheet.merge_cells("A2:A3"))
    assert read(content) == [("甲", "一"), ("甲", "二")]


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (0.75, "0%", "75%"),
        (0.009, "0.0%", "0.9%"),
        (2.5, "0.00", "2.50"),
        (2.5, "0", "3"),
        (5, '0"ml"', "5ml"),
        (1200, "#,##0", "1,200"),
        (7, "000", "007"),
        (-3, "0;(0)", "(3)"),
        (0.1 + 0.2, "General", "0.3"),
        (1.0, "General", "1"),
        (datetime.date(2026, 11, 4), 'yyyy"年"m"月"d"日"', "2026-11-04"),
    ],
)
def test_a_number_is_read_as_it_is_shown(read, caplog, value, code, shown):
    content = saved([HEADER, ["甲", value]], lambda sheet: setattr(sheet["B2"], "number_format", code))
    assert read(content) == [("甲", shown)]
    assert not caplog.text


def test_a_format_that_is_not_followed_is_named(read, caplog):
    content = saved([HEADER, ["甲", 0.5]], lambda sheet: setattr(sheet["B2"], "number_format", "# ?/?"))
    assert read(content) == [("甲", "0.5")]
    assert "without its format; type it as text: B2" in caplog.text


@given(st.floats(allow_nan=False, allow_infinity=False), st.text('0#?.,%;"\\[]$-/dmyE ', max_size=8))
def test_any_number_in_any_format_is_shown_or_declined(value, code):
    assert isinstance(shown_number(value, code), str | None)


def test_a_formula_gives_its_saved_value_and_is_refused_without_one(read):
    content = saved([HEADER, ["甲", "=2+3"]])
    with pytest.raises(InvalidInput, match=r"row 2: column 2 .* a formula with no saved value"):
        read(content)
    assert read(patched(content, SHEET, "</f>", "</f><v>5</v>")) == [("甲", "5")]


def test_a_picture_in_a_cell_is_refused(read):
    content = saved(
        [HEADER, ["甲", '=DISPIMG("ID_1",1)']], lambda sheet: setattr(sheet["B2"], "data_type", "s")
    )
    with pytest.raises(InvalidInput, match=r"row 2: column 2 .* holds a picture"):
        read(content)


def test_a_sheet_with_other_headers_is_named(read, caplog):
    content = saved(TWO_ROWS, lambda sheet: sheet.parent.create_sheet("疫苗").append(["题目", "内容"]))
    assert len(read(content)) == 2
    assert "a sheet with other headers: 疫苗" in caplog.text


def test_formatting_that_excel_accepts_changes_nothing(read):
    clean = saved(TWO_ROWS)
    empty_rows = "".join(f'<row r="{n}" s="0"><c r="A{n}" s="0"/></row>' for n in range(4, 50_000))
    for content in (
        patched(clean, STYLES, "</fills>", "<fill/></fills>"),
        saved(TWO_ROWS, lambda sheet: setattr(sheet["XFD2"], "font", Font(bold=True))),
        patched(clean, SHEET, "</sheetData>", f"{empty_rows}</sheetData>"),
    ):
        assert read(content) == read(clean)


def test_an_endless_row_is_refused(read):
    wide = patched(saved(TWO_ROWS), SHEET, "</sheetData>", f"<row>{'<c/>' * 500_000}</row></sheetData>")
    with pytest.raises(InvalidInput, match="too many columns in row 4"):
        read(wide)
    with pytest.raises(InvalidInput, match="too many characters in line 2"):
        read("答案\n".encode() + b"," * (formats.MAX_ROW_CHARACTERS + 1))


def test_a_cut_off_workbook_is_called_damaged(read):
    with pytest.raises(InvalidInput, match="damaged"):
        read(saved(TWO_ROWS)[:-200])
