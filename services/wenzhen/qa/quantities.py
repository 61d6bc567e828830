"""The amounts that a question is about: 10斤 is not 10公斤, and 38度以上 is not 38度以下."""

import math
import re
from dataclasses import dataclass

from wenzhen.reader.cues import regex
from wenzhen.reader.numerals import NUMBER, read_number

_UNITS = {
    **dict.fromkeys(("公斤", "千克", "kg"), ("weight", 1.0)),
    "斤": ("weight", 0.5),
    **dict.fromkeys(("摄氏度", "度", "°c", "°"), ("temperature", 1.0)),
    **dict.fromkeys(("毫升", "ml"), ("volume", 1.0)),
    **dict.fromkeys(("毫克", "mg"), ("dose", 1.0)),
    **dict.fromkeys(("克", "g"), ("dose", 1000.0)),
    **dict.fromkeys(("片", "粒", "袋", "滴"), ("pieces", 1.0)),
    **dict.fromkeys(("周", "星期"), ("time", 168.0)),
    "天": ("time", 24.0),
    "小时": ("time", 1.0),
    "分钟": ("time", 1 / 60),
}
_AMOUNT = regex(
    r"(?P<before>{not}(?:超过|到)|{short_of}|[小低少]于|超过|[大高多]于|[<>≤≥])?"
    rf"(?P<number>{NUMBER}|半)个?多?(?:(?P<unit>{'|'.join(_UNITS)})(?!岁)(?P<tenths>(?<=度)[1-9五])?)?"
    r"(?P<after>[以之]内|及?以[上下])?"
)
_ABOVE = ("超过", "大于", "高于", "多于", ">", "≥", "上")
_BODY_TEMPERATURES = (35, 43)  # a bare number between these is taken for one


@dataclass(frozen=True)
class Quantity:
    """From `low` to `high`, in the usual unit of its `measure`. They differ only for a limit."""

    measure: str
    low: float
    high: float


def quantities(folded: str) -> list[Quantity]:
    """Every amount in a text, other than ages."""
    return [each for found in _AMOUNT.finditer(folded) if (each := _read(found))]


def disagree(asked: list[Quantity], stored: list[Quantity]) -> bool:
    """Whether a stored amount is not the one asked about. A limit or a weight must also be stated."""
    for theirs in stored:
        ours = [each for each in asked if each.measure == theirs.measure]
        needed = ours or theirs.low != theirs.high or theirs.measure == "weight"
        if needed and not any(theirs.low <= each.low and each.high <= theirs.high for each in ours):
            return True
    return False


def _read(found: re.Match[str]) -> Quantity | None:
    number = (0.5, 0.5) if found["number"] == "半" else read_number(found["number"])
    if number is None:
        return None
    value = number[0] + int((found["tenths"] or "0").replace("五", "5")) / 10
    if not (found["unit"] or _BODY_TEMPERATURES[0] <= value <= _BODY_TEMPERATURES[1]):
        return None
    measure, scale = _UNITS[found["unit"] or "度"]
    value = round(value * scale, 6)
    if side := found["before"] or (found["after"] or "")[-1:]:
        return Quantity(measure, value, math.inf) if side in _ABOVE else Quantity(measure, 0, value)
    return Quantity(measure, value, value)
