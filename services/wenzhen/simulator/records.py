"""A clinic's own records, as a tidy sheet or as a hospital exports them: CSV, xlsx or JSON Lines."""

import logging
import random
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from wenzhen.common.limits import MAX_NAME_CHARACTERS, MAX_TEXT_CHARACTERS
from wenzhen.concepts import ConceptTable, Kind
from wenzhen.concepts.spelling import fold
from wenzhen.errors import InvalidInput
from wenzhen.findings import Status
from wenzhen.reader import Kind as MentionKind
from wenzhen.reader import Reader, fever_grade
from wenzhen.reader.cues import regex, words
from wenzhen.simulator.cases import Case, read_cases
from wenzhen.simulator.cells import age_in_days, days_between, main_diagnosis, sex_of
from wenzhen.tables import Column, Row, Table, named_headers, read_table, split_list, with_headers

log = logging.getLogger(__name__)

_COLUMNS = (
    Column(
        "diagnosis",
        (
            *("诊断", "诊断结果", "诊断名称", "最终诊断", "主要诊断", "门诊诊断", "初步诊断", "临床诊断"),
            *(
                "西医诊断",
                "疾病",
                "疾病名称",
                "病名",
                "标签",
                "condition",
                "disease",
                "label",
                "dx",
                "disease_tag",
            ),
        ),
        required=True,
    ),
    Column("id", ("编号", "就诊号", "门诊号", "病例号", "pid", "case id", "visit id")),
    Column("complaint", ("主诉", "自述", "家长自述", "病情描述", "chief complaint", "self_report", "text")),
    Column("illness", ("现病史", "病史", "简要病史", "present illness", "history of present illness", "hpi")),
    Column(
        "icd10", ("icd", "icd编码", "icd10编码", "icd码", "诊断编码", "诊断代码", "疾病编码", "主要诊断编码")
    ),
    Column("sex", ("性别", "患者性别", "患儿性别", "gender")),
    Column("age", ("年龄", "年龄(岁)", "患者年龄", "患儿年龄", "就诊年龄")),
    Column("age_months", ("月龄", "年龄(月)")),
    Column("age_days", ("日龄", "年龄(天)")),
    Column("born", ("出生日期", "date of birth")),
    Column("seen", ("就诊日期", "visit date")),
    Column("volunteered", ("主诉症状", "自述症状", "显性症状", "explicit", "explicit symptoms", "exp_sxs")),
    Column(
        "present",
        ("症状", "阳性症状", "伴随症状", "其他症状", "symptoms", "implicit", "implicit symptoms", "imp_sxs"),
    ),
    Column(
        "absent",
        ("阴性症状", "否认症状", "否认", "denied", "denied symptoms", "absent symptoms", "negatives"),
    ),
    Column("unsure", ("不确定症状", "不确定", "unsure symptoms", "uncertain")),
)
_LISTS = {"present": Status.PRESENT, "absent": Status.ABSENT, "unsure": Status.UNSURE}
# Such columns may hold 1 and 0 too, and are still no symptoms.
_ABOUT_THE_VISIT = regex(
    r"({charted_patient}|patient ?)?(性别|男|女|[年月日]龄|姓名|名字|序号|医生|科室|备注|体重|身高|"
    r".*(日期|时间|[编历案]号|电话|史|诊断)|{whether}?([初复转]诊|住院|输液|医保)"
    r"|sex|gender|age|name|no\.?|index|row|doctor|date|time|notes?|remarks?|weight|height|.*[ _]id)([ _(].*)?"
)
_VALUES = {
    **dict.fromkeys(
        ("有", "是", "阳性", "1", "1.0", "yes", "y", "true", "t", "present", "+", "√"), Status.PRESENT
    ),
    **dict.fromkeys(
        (*words("charted_no"), "0", "0.0", "no", "n", "false", "f", "absent", "×"), Status.ABSENT
    ),
    **dict.fromkeys((*words("charted_unsure"), "?", "unsure", "unknown"), Status.UNSURE),
}
_TICKS = str.maketrans("✓✔✅☑✗✘❌", "√√√√×××")
_NOT_RECORDED = {"", "-", "--", "—", "/", "na", "n/a", "#n/a", "nan", "null", "none", *words("not_charted")}
_TOTALS = {"合计", "总计", "total"}
_DENIED_ITEM = regex("(?i)(?:({charted_denial}|no )|{negator})(.+)")
_AFFIRMED_ITEM = re.compile(
    r"(?:伴有|[伴有])?(.+?)(?:[\d.一二两三四五六七八九十半数]+余?个?(?:小时|[天日周月年次])余?)?"
)
_AGE_UNITS = {"age_days": "天", "age_months": "月", "age": "岁"}
_MOST_UNDIAGNOSED = 0.5  # of an export's rows; past this, the column is probably the wrong one
_SIGNED_ITEM = re.compile(r"(.+?)[(（]([-+－＋—])[)）]")
_HEADER = regex(r"(?s)(?:{whether}有?|有{negator})?(.+?)(?: ?[(（][^()（）]*[/=／][^()（）]*[)）])?[?？]?")
_TABLES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".jsonl", ".ndjson")
_MOST_ERRORS_SHOWN = 5


def read_consultations(
    path: Path, encoding: str = "utf-8", concepts: ConceptTable | None = None, columns: Sequence[str] = ()
) -> list[Case]:
    """The cases in a table, if the file's name says that it is one, or else in a case file."""
    if path.suffix.lower() in _TABLES or columns:
        return read_records(path, encoding, concepts, columns)
    return read_cases(path)


def read_records(
    path: Path, encoding: str = "utf-8", concepts: ConceptTable | None = None, columns: Sequence[str] = ()
) -> list[Case]:
    """The consultations in a table, or `InvalidInput` naming the rows that cannot be read and why.

    A symptom is a column of yes and no, an item in a column of lists, or a mention in the prose.
    A blank means "not recorded". What is left out gets a warning in the log.
    `columns` are `KEY=HEADER` flags.
    """
    table = read_table(path, with_headers(_COLUMNS, named_headers(columns)), encoding=encoding)
    reader = _RecordReader(table, concepts or ConceptTable.load())
    table.warn_of_others(path, used=reader.symptom_columns)
    rows, cases, faults = reader.rows, [], []
    undiagnosed = [row.number for row in rows if _fold(row["diagnosis"]) in _NOT_RECORDED]
    if reader.reads_prose and 0 < len(undiagnosed) <= _MOST_UNDIAGNOSED * len(rows):
        _warn("have no diagnosis, and are left out", undiagnosed)
        rows = [row for row in rows if _fold(row["diagnosis"]) not in _NOT_RECORDED]
    for row in rows:
        try:
            cases.append(reader.case(row))
        except InvalidInput as error:
            faults.append(f"row {row.number}: {error}")
    _warn("have an age that cannot be read, and are used without it", reader.unreadable_ages)
    if faults:
        more = len(faults) - _MOST_ERRORS_SHOWN
        rest = f"; and {more:,} more rows" if more > 0 else ""
        raise InvalidInput(f"{path}: {'; '.join(faults[:_MOST_ERRORS_SHOWN])}{rest}")
    if not cases:
        raise InvalidInput(f"{path}: there are no consultations under the header")
    if not any(case.explicit or case.implicit for case in cases):
        raise InvalidInput(
            f"{path}: no symptoms: give each a column of 有/无 or 1/0, list them under 症状, or add 现病史"
        )
    return cases


def _warn(what: str, rows: Sequence[int]) -> None:
    if rows:
        shown = ", ".join(map(str, rows[:_MOST_ERRORS_SHOWN])) + ", …" * (len(rows) > _MOST_ERRORS_SHOWN)
        log.warning("%s rows %s (row %s)", f"{len(rows):,}", what, shown)


class _Prose(NamedTuple):
    symptoms: dict[str, Status]
    duration_days: float | None


def _bare_header(column: str) -> str:
    """是否发热 and 咳嗽（有/无） name 发热 and 咳嗽."""
    found = _HEADER.fullmatch(column)
    return found[1] if found else column


def _fold(text: str) -> str:
    return fold(text.translate(_TICKS))


class _RecordReader:
    def __init__(self, table: Table, concepts: ConceptTable) -> None:
        self._concepts, self._reader = concepts, Reader(concepts)
        self._prose = lru_cache(4096)(self._read_prose)  # chief complaints repeat
        self.unreadable_ages: list[int] = []
        self._says_what_was_volunteered = "volunteered" in table.found
        self._spellings: dict[str, str] = {}
        self.rows = [row for row in table.rows if not _is_summary(row)]
        self._columns = {
            name: meanings for name in table.others if (meanings := self._meanings(name)) is not None
        }
        self.symptom_columns = tuple(self._columns)
        tidy = bool(self._columns) or not {"volunteered", *_LISTS}.isdisjoint(table.found)
        self.reads_prose = "illness" in table.found or not tidy

    def _meanings(self, column: str) -> dict[str, Status | None] | None:
        """What each value in a symptom's column means. None for any other column."""
        if _ABOUT_THE_VISIT.fullmatch(_fold(column)):
            return None
        folded = {cell: _fold(cell) for cell in {row[column] for row in self.rows}}
        values = _VALUES | ({"-": Status.ABSENT} if "+" in folded.values() else {})
        meanings: dict[str, Status | None] = {
            cell: values.get(text) for cell, text in folded.items() if text in values or text in _NOT_RECORDED
        }
        readable = sum(1 for row in self.rows if meanings.get(row[column]))
        unreadable = sum(1 for row in self.rows if row[column] not in meanings)
        concept = self._concepts.find(_bare_header(column))
        if unreadable > readable and not (concept and concept.kind is Kind.SYMPTOM):
            return None
        return meanings

    def case(self, row: Row) -> Case:
        diagnosis = main_diagnosis(row["diagnosis"], row["icd10"])
        if diagnosis is None or _fold(row["diagnosis"]) in _NOT_RECORDED:
            raise InvalidInput("the diagnosis is empty")
        volunteered = dict(self._listed(row["volunteered"], Status.PRESENT))
        recorded: dict[str, tuple[str, Status]] = {}
        for name, status in (*volunteered.items(), *self._findings(row)):
            first, known = recorded.setdefault(self._concepts.canonical(name), (name, status))
            if known is not status:
                fix = f": {name} is the same concept; to keep them apart, see --concepts" * (first != name)
                raise InvalidInput(f"{first} is recorded as both {known.value} and {status.value}{fix}")
        complaint, illness = (self._prose(row[key] * self.reads_prose) for key in ("complaint", "illness"))
        for name, status in (*complaint.symptoms.items(), *illness.symptoms.items()):
            recorded.setdefault(name, (name, status))  # a column or a list says it more plainly
        symptoms = dict(recorded.values())
        told = {*volunteered, *(recorded[name][0] for name in complaint.symptoms)}
        opening = told if told or self._says_what_was_volunteered else set(self._opening(row, symptoms))
        return Case(
            id=row["id"] or f"row-{row.number}",
            condition=self._spelling(diagnosis.name),
            explicit={name: status for name, status in symptoms.items() if name in opening},
            implicit={name: status for name, status in symptoms.items() if name not in opening},
            self_report=row["complaint"],
            age_days=self._age(row),
            sex=sex_of(row["sex"]),
            duration_days=complaint.duration_days or illness.duration_days,
            icd10=diagnosis.icd10,
        )

    def _read_prose(self, text: str) -> _Prose:
        """Symptoms alone: a diagnosis that a doctor's note names would give the label away."""
        symptoms: dict[str, Status] = {}
        duration = None
        for start in range(0, len(text), MAX_TEXT_CHARACTERS):
            if (part := text[start : start + MAX_TEXT_CHARACTERS]).strip():
                analysis = self._reader.read(part)
                found = (
                    each for each in analysis.findings if each.linked and each.kind is MentionKind.SYMPTOM
                )
                symptoms = {each.name: each.status for each in found} | symptoms
                if grade := fever_grade(analysis.temperature_c or 0):
                    symptoms.setdefault(grade, Status.PRESENT)
                duration = duration or analysis.duration_days
        return _Prose(symptoms, duration)

    def _age(self, row: Row) -> float | None:
        for column, unit in _AGE_UNITS.items():
            if (days := age_in_days(row[column], unit)) is not None:
                return days
        days = days_between(row["born"], row["seen"])
        if days is None and any(_fold(row[column]) not in _NOT_RECORDED for column in _AGE_UNITS):
            self.unreadable_ages.append(row.number)
        return days

    def _findings(self, row: Row) -> Iterator[tuple[str, Status]]:
        for column, cell in row.cells.items():
            if column in _LISTS:
                yield from self._listed(cell, _LISTS[column])
            elif (meanings := self._columns.get(column)) is not None:
                if cell not in meanings:
                    raise InvalidInput(
                        f"{column} is {cell[:20]!r}: write 有/无, 是/否, 1/0, 不确定 or nothing"
                    )
                if status := meanings[cell]:
                    yield self._spelling(_bare_header(column)), status

    def _listed(self, cell: str, status: Status) -> Iterator[tuple[str, Status]]:
        """A denial reaches over the bare names that 、 joins to it: 无发热、呕吐、腹泻."""
        for clause in re.split(r"[,，;；。|\n]|(?<=[^\x00-\x7f])\s+", cell):
            current = status
            for item in split_list(clause):
                if _fold(item) in _NOT_RECORDED or _fold(item) in _VALUES:
                    continue
                names, stated = self._item(item, status)
                current = stated or current
                yield from ((self._spelling(name), current) for name in names)
                if _SIGNED_ITEM.fullmatch(item):
                    current = status

    def _item(self, item: str, listed: Status) -> tuple[list[str], Status | None]:
        """The names in an item of a list, and any status that the item gives them itself."""
        if self._concepts.find(item):
            return [item], listed if _DENIED_ITEM.fullmatch(item) else None
        if signed := _SIGNED_ITEM.fullmatch(item):
            return [signed[1]], Status.PRESENT if signed[2] in "+＋" else Status.ABSENT
        if (denied := _DENIED_ITEM.fullmatch(item)) and (
            (names := self._concepts_in(denied[2])) or denied[1]
        ):
            return names or [denied[2]], Status.ABSENT
        if (affirmed := _AFFIRMED_ITEM.fullmatch(item)) and (names := self._concepts_in(affirmed[1])):
            return names, None if affirmed[1] == item else listed
        return [item], None

    def _concepts_in(self, text: str) -> list[str]:
        """The wordings that make up all of `text`, as in 无呕吐腹泻, or none."""
        if self._concepts.find(text):
            return [text]
        mentions = (
            self._reader.read(text).mentions if text.strip() and len(text) <= MAX_NAME_CHARACTERS else ()
        )
        found = [text[mention.start : mention.end] for mention in mentions if mention.linked]
        return found if "".join(found) == text else []

    def _opening(self, row: Row, symptoms: dict[str, Status]) -> dict[str, Status]:
        """The symptoms that the complaint names, or else one that is present, to open an interview."""
        complaint = _fold(row["complaint"])
        named = {
            name: status for name, status in symptoms.items() if complaint and self._names(complaint, name)
        }
        present = sorted(name for name, status in symptoms.items() if status is Status.PRESENT)
        if named or not present:
            return named
        # Seeded by the content, so that the order of rows and columns changes nothing.
        return {random.Random("|".join(present)).choice(present): Status.PRESENT}

    def _names(self, complaint: str, symptom: str) -> bool:
        concept = self._concepts.find(symptom)
        return any(wording.lower() in complaint for wording in (concept.wordings if concept else [symptom]))

    def _spelling(self, name: str) -> str:
        """The first spelling seen of a name, so that letter case and width do not split it in two."""
        if len(name) > MAX_NAME_CHARACTERS:
            raise InvalidInput(f"{name[:20]!r}… is too long for a name: the limit is {MAX_NAME_CHARACTERS}")
        if name not in self._spellings:
            self._spellings[name] = self._spellings.setdefault(_fold(name), name)
        return self._spellings[name]


def _is_summary(row: Row) -> bool:
    """A row of totals, or of dashes under the header."""
    cells = list(row.cells.values())
    return not cells or cells[0].lower() in _TOTALS or all(set(cell) <= set("-:—") for cell in cells)
