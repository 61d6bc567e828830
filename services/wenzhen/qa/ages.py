"""The ages that a question is about: 一岁以上 and 不满六个月 are ranges, and 两个月 is one child's."""

import math
import re
from dataclasses import dataclass

from wenzhen.reader.cues import regex
from wenzhen.reader.numerals import NUMBER, read_number

_DAYS = {"岁": 365, "月": 30}
_RANGE = regex(
    r"(?P<before>{short_of}|小于|低于|满|超过|大于|过了)?"
    rf"(?:(?P<least>{NUMBER})(?P<least_unit>岁|个月)?[-~到至])?"
    rf"(?P<number>{NUMBER}|半)个?[多周]?(?P<unit>岁|月(?!份))龄?(?P<half>半)?"
    r"(?P<after>[以之]?[内前后]|及?以[上下])?"
)
_OLDER = ("满", "超过", "大于", "过了", "上", "后")


@dataclass(frozen=True)
class AgeRange:
    """Days from `low` up to, but not including, `high`. `bound` is whether the text set a limit."""

    low: float
    high: float
    bound: bool = False

    @classmethod
    def of_child(cls, days: float) -> "AgeRange":
        return cls(days, days + 1)

    def within(self, other: "AgeRange") -> bool:
        """Whether what holds for `other` holds for this age. One child's age stands for those near it."""
        slack = 0 if other.bound else max(15, other.low / 5)
        return other.low - slack <= self.low and self.high <= other.high + slack


def age_bound(folded: str) -> AgeRange | None:
    """The range that a text limits itself to, if it does. Several limits narrow each other."""
    ranges = [each for found in _RANGE.finditer(folded) if (each := _read(found))]
    if not ranges:
        return None
    low, high = max(each.low for each in ranges), min(each.high for each in ranges)
    return AgeRange(low, high, bound=True) if low < high else ranges[0]


def names_an_age(folded: str) -> bool:
    """Whether a text says anything of age."""
    return bool(_RANGE.search(folded) or regex("{infant}|[月年]龄|出生").search(folded))


def _read(found: re.Match[str]) -> AgeRange | None:
    unit = _DAYS[found["unit"]]
    number = (0.5, 0.5) if found["number"] == "半" else read_number(found["number"])
    if number is None:
        return None
    days = _days(number[0] + 0.5 * bool(found["half"]), unit)
    if found["least"] and (least := read_number(found["least"])):
        return AgeRange(_days(least[0], _DAYS[(found["least_unit"] or found["unit"])[-1]]), days + unit)
    if side := found["before"] or (found["after"] or "")[-1:]:
        return AgeRange(days, math.inf) if side in _OLDER else AgeRange(0, days)
    return None


def _days(count: float, unit: int) -> float:
    """Twelve months are a year, and half a year is six months."""
    years, months = divmod(count * 12 if unit == _DAYS["岁"] else count, 12)
    return years * _DAYS["岁"] + months * _DAYS["月"]
