"""The ranking as a doctor reads it. The note and the terminal both lay out these words."""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, repeat
from typing import NamedTuple

from wenzhen.handoff import phrases
from wenzhen.v1.common_pb2 import STATUS_ABSENT, STATUS_PRESENT, STATUS_UNSURE
from wenzhen.v1.dialogue_pb2 import ConditionEvidence, Contribution
from wenzhen.v1.interview_pb2 import BASIS_TABLE, Condition, Result

TITLE = "可能的疾病（供医生参考）"

# The probability that each place needs. Below it, the order says more about the model than the child.
_LEAST_SHOWN = (0.0, 0.01, 0.01, 0.03, 0.03)
_SHOWN_CONDITIONS = len(_LEAST_SHOWN)
_SHOWN_CONTRIBUTIONS = 4
_ONLY_DANGERS = "常见病不能解释现有表现，未做排序。以下仅为不可漏诊的疾病，也须考虑本系统未覆盖的疾病。"
_KEY = "概率只在本问诊包覆盖的疾病之间比较；括号内是该项使概率改变的百分点。"
_PREFIXES = {STATUS_ABSENT: "无", STATUS_UNSURE: "不确定有无"}


class Row(NamedTuple):
    """One condition, with each part in words. A part is empty if there is nothing to say."""

    condition: Condition
    percent: str
    marks: str
    reasons: dict[str, str]  # the findings for and against, by their heading


class Ranking(NamedTuple):
    """The conditions, and the lines that stand before and after them."""

    before: list[str]
    rows: list[Row]
    after: list[str]


def shown_conditions(ranking: Sequence[Condition]) -> list[Condition]:
    """The likeliest, and any others that are not to be missed."""
    places = zip(ranking, chain(_LEAST_SHOWN, repeat(math.inf)), strict=False)
    return [each for each, least in places if each.probability >= least or each.not_to_be_missed]


def word_ranking(
    shown: Sequence[Condition],
    evidence: Iterable[ConditionEvidence],
    result: Result,
    term: Callable[[str], str],
) -> Ranking:
    """With no conditions, it says why. `term` gives a symptom as a doctor writes it."""
    if not shown:
        return Ranking([f"未给出：{phrases.STOP_REASON.get(result.stop_reason, '问诊尚未完成')}。"], [], [])
    reasons = {each.condition: each for each in evidence}
    only_dangers = all(each.not_to_be_missed for each in shown)
    unsure = sum(each.probability for each in shown) < 0.5
    grave = "；".join(each.name for each in shown[_SHOWN_CONDITIONS:] if each.not_to_be_missed)
    return Ranking(
        [_ONLY_DANGERS] if only_dangers and unsure else [],
        [_row(each, reasons.get(each.name, ConditionEvidence()), term) for each in shown[:_SHOWN_CONDITIONS]],
        [f"另需排除：{grave}。", _KEY] if grave else [_KEY],
    )


def _row(condition: Condition, reasons: ConditionEvidence, term: Callable[[str], str]) -> Row:
    marks = {"不可漏诊": condition.not_to_be_missed, "仅据知识表": condition.basis == BASIS_TABLE}
    supporting, opposing = _worded(reasons.supporting, 1, term), _worded(reasons.opposing, -1, term)
    sides = {
        "支持": list(supporting.values()),
        "不支持": [text for name, text in opposing.items() if name not in supporting],
    }
    return Row(
        condition,
        _percent(condition.probability),
        " ".join(f"[{mark}]" for mark, holds in marks.items() if holds),
        {label: "、".join(texts[:_SHOWN_CONTRIBUTIONS]) for label, texts in sides.items() if texts},
    )


def _percent(probability: float) -> str:
    return "<1%" if probability < 0.01 else ">99%" if probability > 0.99 else f"{probability:.0%}"


def _worded(contributions: Iterable[Contribution], sign: int, term: Callable[[str], str]) -> dict[str, str]:
    """By name, strongest first. A condition's own finding that does not raise it stands without a figure."""
    worded: dict[str, str] = {}  # a grade of fever shares the fever's term
    for each in sorted(contributions, key=lambda each: -sign * each.change):
        name = _PREFIXES.get(each.status, "") + phrases.one_line(term(each.symptom))
        points = round(each.change * 100)
        if sign * points > 0:
            worded.setdefault(name, f"{name}（{points:+d}）")
        elif sign > 0 and each.status == STATUS_PRESENT:
            worded.setdefault(name, name)
    return worded
