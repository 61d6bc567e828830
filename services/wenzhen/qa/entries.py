"""The entries of an answer bank, and the files that clinics keep them in."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from wenzhen.errors import InvalidInput
from wenzhen.qa.text import question_key
from wenzhen.tables import Column, Notes, Row, read_table, with_headers

SAMPLE_BANK = Path(__file__).with_name("sample_bank.csv")
MAX_ENTRIES = 500_000
MAX_WORDINGS = 50
COLUMNS = (
    Column(
        "answer",
        ("answers", "回答", "答案", "答复", "解答", "医生回答", "医生回复"),
        required=True,
        otherwise=("标准答案", "参考答案", "标准回答", "答案内容", "回复", "回复内容"),
    ),
    Column(
        "question",
        ("questions", "问题", "提问", "问句", "常见问题", "家长问题", "患者问题", "咨询问题"),
        otherwise=("标准问题", "标准问", "标准问法", "问题描述", "问题内容"),
    ),
    Column("wordings", otherwise=("相似问法", "相似问题", "相似问", "其他问法", "扩展问法")),
    Column("id", ("编号",)),  # not 序号: every sheet counts its rows from 1, so they would replace each other
    Column("source", ("来源", "出处", "参考来源", "资料来源")),
    Column("status", otherwise=("状态", "是否启用", "审核状态")),
)
_MORE_WORDINGS = re.compile(r"(相似问[法题]?|其他问法|扩展问法|wordings?)\s*\d+")
_BETWEEN_WORDINGS = re.compile(r"[\n|;；]|(?<=[?？])")
_IN_USE = re.compile(
    r"已?(启用|啟用|发布|上线|上架|生效|审核|通过)|审核通过|正常|有效|在用|使用中|是|1|y|yes|true|on|active|enabled|published",
    re.IGNORECASE,
)
_FORMULA_ERROR = re.compile(r"#(N/A|NAME\?|(REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC)!)")


@dataclass(frozen=True, slots=True)
class Entry:
    """An answer as the doctor wrote it. `wordings` are other ways to ask `question`, which may be empty."""

    id: str
    question: str
    answer: str
    source: str = ""
    wordings: tuple[str, ...] = ()

    @property
    def has_own_id(self) -> bool:
        """Whether the clinic named it, rather than leaving it to be named by a checksum."""
        return self.id != _checksum(self.question, self.answer)


def plain_id(written: str) -> str:
    """An id without the decimals that a spreadsheet may give it: 1.0 is 1."""
    return re.sub(r"^(\d+)\.0+$", r"\1", written)


def read_entries(
    path: Path, encoding: str = "utf-8", headers: Mapping[str, str] | None = None
) -> list[Entry]:
    """Read a CSV, xlsx or JSON Lines file. `headers` names columns that go by other names than the usual."""
    table = read_table(path, with_headers(COLUMNS, headers or {}), encoding=encoding, max_rows=MAX_ENTRIES)
    wording_keys = ["wordings", *filter(_MORE_WORDINGS.fullmatch, table.others)]
    entries: dict[str, Entry] = {}
    rows: dict[str, int] = {}
    notes = Notes()
    for row in table.rows:
        if not (row["answer"] or row["question"]):
            continue  # numbered ahead, and not yet filled in
        if row["status"] and not _IN_USE.fullmatch(row["status"]):
            notes.add("left out rows whose status is not 启用 or blank", str(row.number))
            continue
        entry = _entry(row, wording_keys)
        if entries.setdefault(entry.id, entry) != entry and row["id"]:
            raise row.error(f"the id {entry.id!r} is already that of row {rows[entry.id]}")
        rows.setdefault(entry.id, row.number)
    by_question = defaultdict(list)
    for key, entry in entries.items():
        by_question[entry.question].append(str(rows[key]))
    shared = ("+".join(numbers[:5]) for text, numbers in by_question.items() if text and len(numbers) > 1)
    notes.add("rows with the same question are all served", *shared)
    if "question" not in table.found:
        notes.add("no column holds the questions; name it with --column question=HEADER", *table.others)
    table.warn_of_others(path, used=[*wording_keys, "序号"])
    notes.warn(path)
    if not entries:
        raise InvalidInput(f"{path} has a header but no answers")
    return list(entries.values())


def updated(known: Mapping[str, Entry], new: Sequence[Entry]) -> dict[str, Entry]:
    """The entries by id, with `new` added. Each replaces that of its id or, with none, of its question."""
    ids, corrected = {entry.id for entry in new}, {question_key(e.question) for e in new if not e.has_own_id}
    asked = {question_key(entry.question) for entry in new} - {""}
    kept, freed = {}, {}
    for key, entry in known.items():
        question = question_key(entry.question)
        if question in asked and (question in corrected or not entry.has_own_id):
            freed[question] = entry
        elif key in ids or plain_id(key) not in ids:
            kept[key] = entry
    for entry in new:
        old = freed.pop(question_key(entry.question), None)
        inherits = old and old.has_own_id and not entry.has_own_id and old.id not in ids
        key = old.id if old and inherits else entry.id
        kept[key] = replace(entry, id=key)
    return kept


def _entry(row: Row, wording_keys: list[str]) -> Entry:
    if not row["answer"]:
        raise row.error("the answer is empty; a CSV file keeps a merged cell's text in its first row only")
    for key in ("answer", "question"):
        if _FORMULA_ERROR.fullmatch(row[key]):
            raise row.error(f"the {key} is the spreadsheet error {row[key]}")
    others = (part.strip() for key in wording_keys for part in _BETWEEN_WORDINGS.split(row[key]))
    question, *wordings = dict.fromkeys(filter(None, (row["question"], *others))) or ("",)
    if len(wordings) > MAX_WORDINGS:
        raise row.error(f"a question may have {MAX_WORDINGS} other wordings, not {len(wordings):,}")
    key = plain_id(row["id"]) or _checksum(question, row["answer"])
    return Entry(key, question, row["answer"], row["source"], tuple(wordings))


def _checksum(question: str, answer: str) -> str:
    return hashlib.sha256(f"{question}\0{answer}".encode()).hexdigest()[:12]
