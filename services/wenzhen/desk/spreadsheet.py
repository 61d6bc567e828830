"""The report and the kept visits as workbooks. Text is stored as text, so no cell can run as a formula."""

import io
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from wenzhen.desk.notes import with_code
from wenzhen.desk.queue import SEXES
from wenzhen.handoff.phrases import age
from wenzhen.v1.common_pb2 import STATUS_ABSENT, STATUS_PRESENT, STATUS_UNSURE
from wenzhen.v1.report_pb2 import Count, Figures, Report
from wenzhen.v1.visit_pb2 import KeptVisit

Row = Mapping[str, object]
FIRST_WIDTH, OTHER_WIDTH = 30, 18


class Share(float):
    """A number to show as a percentage."""


def report_workbook(report: Report) -> bytes:
    """One sheet for each part of the report."""
    period = {"起始日": report.first_day, "截止日": report.last_day}
    overview = [{"指标": key, "数值": value} for key, value in (period | _figures(report.total)).items()]
    return workbook(
        {
            "总览": overview,
            "每日": [{"日期": each.name, **_figures(each)} for each in report.days],
            "科室": [{"科室": each.name, **_figures(each)} for each in report.departments],
            "中途退出": [{"停在哪一问": each.name, "人次": each.count} for each in report.exits],
            "用时": [{"用时": each.name, "人次": each.count} for each in report.minutes],
            "诊断": _hits(report.diagnoses, "主要诊断", "首位符合"),
            "危险信号": _hits(report.alarms, "危险信号", "属实"),
        }
    )


def training_row(visit: KeptVisit) -> Row:
    """A kept visit, laid out as a hospital's export is."""

    def names(status: int, volunteered: bool = False) -> str:
        found = (
            each for each in visit.findings if each.status == status and not (volunteered and each.asked)
        )
        return "、".join(each.name for each in found)

    return {
        "就诊日期": visit.day,
        "性别": SEXES.get(visit.sex, ""),
        "年龄": age(visit.age_days) if visit.HasField("age_days") else "",
        "主诉": visit.opening,
        "现病史": visit.history,
        "主诉症状": names(STATUS_PRESENT, volunteered=True),
        "症状": names(STATUS_PRESENT),
        "阴性症状": names(STATUS_ABSENT),
        "不确定症状": names(STATUS_UNSURE),
        "诊断": "；".join(map(with_code, visit.diagnoses)),
    }


def workbook(sheets: Mapping[str, Iterable[Row]]) -> bytes:
    """An xlsx file. A sheet's header is the keys of its first row."""
    book = Workbook(write_only=True)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.freeze_panes = "A2"
        for number, row in enumerate(rows):
            if number == 0:
                for column in range(1, len(row) + 1):
                    width = FIRST_WIDTH if column == 1 else OTHER_WIDTH
                    sheet.column_dimensions[get_column_letter(column)].width = width
                sheet.append([_cell(sheet, key, bold=True) for key in row])
            sheet.append([_cell(sheet, value) for value in row.values()])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _cell(sheet: Any, value: Any, bold: bool = False) -> Any:
    if not isinstance(value, str):
        cell = WriteOnlyCell(sheet, float(value) if isinstance(value, Share) else value)
        cell.number_format = "0.0%" if isinstance(value, Share) else "General"
        return cell
    # XML has no way to hold these.
    cell = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub(" ", value).translate({0xFFFE: " ", 0xFFFF: " "}))
    cell.data_type, cell.number_format = "s", "@"
    if bold:
        cell.font = Font(bold=True)
    return cell


def _share(part: float, whole: int) -> Share | None:
    return Share(part / whole) if whole else None


def _figures(each: Figures) -> dict[str, object]:
    return {
        "问诊人次": each.visits,
        "完成人次": each.completed,
        "完成率": _share(each.completed, each.visits),
        "用时中位数（分）": round(each.median_minutes, 1) if each.completed else None,
        "已填诊断": each.diagnosed,
        "首位符合率": _share(each.agreed_first, each.diagnosed),
        "前三位符合率": _share(each.agreed_top3, each.diagnosed),
        "已审阅记录": each.reviewed,
        "有修改的记录": each.edited,
        "平均修改比例": Share(each.mean_edited_share) if each.reviewed else None,
        "危险信号": each.alarms,
        "已判定": each.alarms_judged,
        "属实率": _share(each.alarms_right, each.alarms_judged),
        "已确认的提醒": each.acknowledged,
        "确认用时中位数（秒）": round(each.median_acknowledge_seconds) if each.acknowledged else None,
        "确认用时最长（秒）": round(each.longest_acknowledge_seconds) if each.acknowledged else None,
    }


def _hits(counts: Sequence[Count], title: str, hit: str) -> list[Row]:
    return [
        {title: each.name, "人次": each.count, hit: each.hits, f"{hit}率": _share(each.hits, each.count)}
        for each in counts
    ]
