"""A clinic's own labelled text: a table with one row for each mention."""

from pathlib import Path

from wenzhen.common.limits import MAX_TEXT_CHARACTERS
from wenzhen.concepts import ConceptTable
from wenzhen.errors import InvalidInput
from wenzhen.findings import Status
from wenzhen.reader import Doc
from wenzhen.reader.encoding import INTENTS, LONGEST_MENTION
from wenzhen.tables import Column, Row, read_table
from wenzhen_models.datasets.nlu import Label, Scheme, Sentence

_COLUMNS = (
    Column("text", ("sentence", "message", "文本", "句子", "原文"), required=True),
    Column("mention", ("wording", "提及", "词语", "说法"), required=True),
    Column("name", ("concept", "名称", "标准名", "概念")),
    Column("status", ("状态",)),
    Column("intent", ("意图",)),
)
_STATUSES = {
    **dict.fromkeys(("present", "yes", "true", "1", "有", "是", "阳性"), Status.PRESENT),
    **dict.fromkeys(("absent", "no", "false", "0", "无", "没有", "否", "阴性"), Status.ABSENT),
    **dict.fromkeys(("unsure", "unknown", "不确定", "不清楚"), Status.UNSURE),
}
_INTENTS = {
    **{intent.value: intent for intent in INTENTS},
    **dict(zip(("描述", "回答", "更正", "提问", "感谢", "结束"), INTENTS, strict=True)),
}


def read_clinic_text(path: Path, concepts: ConceptTable, encoding: str = "utf-8") -> list[Sentence]:
    """The sentences of a CSV, xlsx or JSON Lines file, normalised.

    Neighbouring rows with the same text, or with none as under a merged cell, are one sentence. A row
    without a mention is a sentence that has none.
    """
    groups: list[tuple[str, list[Row]]] = []
    for row in read_table(path, _COLUMNS, encoding=encoding).rows:
        if len(row["text"]) > MAX_TEXT_CHARACTERS:
            raise row.error(f"the text is longer than {MAX_TEXT_CHARACTERS:,} characters")
        text = Doc(row["text"]).flat
        if groups and text in ("", groups[-1][0]):
            groups[-1][1].append(row)
        elif text:
            groups.append((text, [row]))
        else:
            raise row.error("there is no text")
    if not groups:
        raise InvalidInput(f"{path}: there are no rows under the header")
    return [_sentence(text, rows, concepts) for text, rows in groups]


def _sentence(text: str, rows: list[Row], concepts: ConceptTable) -> Sentence:
    labels, intent = [], None
    unclaimed = text
    # Longest first, so that 咳 is not placed inside 干咳. Equal wordings keep the order of their rows.
    for row in sorted(rows, key=lambda row: -len(row["mention"])):
        if row["intent"] and (intent := _INTENTS.get(Doc(row["intent"]).flat)) is None:
            raise row.error(f"the intent is {row['intent']!r}; write one of {', '.join(_INTENTS)}")
        if wording := Doc(row["mention"]).flat:
            start = unclaimed.find(wording)
            if start < 0:
                raise row.error("the mention is not in the text, or not as often as it is listed")
            if len(wording) > LONGEST_MENTION:
                raise row.error(f"the mention is longer than {LONGEST_MENTION} characters; mark its core")
            unclaimed = unclaimed.replace(wording, "\0" * len(wording), 1)
            labels.append(Label(start, start + len(wording), _name(row, concepts), _status(row)))
    labels.sort(key=lambda label: label.start)
    return Sentence(text, tuple(labels), Scheme.PAEDIATRIC, intent, source=f"clinic-{text}")


def _name(row: Row, concepts: ConceptTable) -> str | None:
    concept = concepts.find(row["name"] or row["mention"])
    if row["name"] and concept is None:
        raise row.error(f"{row['name']!r} is not in the concept table; add it with --concepts")
    return concept.name if concept else None


def _status(row: Row) -> Status | None:
    status = _STATUSES.get(Doc(row["status"]).flat)
    if row["status"] and status is None:
        raise row.error(f"the status is {row['status']!r}; write one of {', '.join(_STATUSES)}")
    return status
