"""Links numbers to the vital signs that they measure: temperature, weight, breathing, pulse and oxygen."""

import re
from collections.abc import Iterator, Sequence

from wenzhen.reader.analysis import Measurement, Quantity, When, Whose
from wenzhen.reader.context import Context
from wenzhen.reader.cues import Category
from wenzhen.reader.quantities import UNIT_DAYS, Amount, Unit

_REACH = 20
_RANGES = {
    Quantity.TEMPERATURE: (33, 43.5),
    Quantity.WEIGHT: (0.5, 150),
    Quantity.BREATHS: (10, 200),
    Quantity.PULSE: (30, 320),
    Quantity.OXYGEN: (50, 100),
}
# The last of these before a number says what it measures.
_LABEL = re.compile(
    r"(?P<breaths>呼吸(?!道)|喘|起伏|[出吸口]气)|(?P<pulse>心[跳率]|脉)|(?P<oxygen>血氧|氧饱和|饱和度|spo)"
    r"|(?P<weight>体重)|(?P<temperature>烧|[发高低]热|温|[量测]|最高)"
    r"|(?P<other>[头胸腹]围|身[长高]|黄疸|胆红素|蛋白|细胞|crp|血沉|奶量|[咳拉吐抽嗝](?=了?$))"
)
_PER_TIME = re.compile(r"(?P<minute>[每一1]分钟?(?![钟以之前后])|/分|/min)|(?P<half>半分钟)")
_OTHER_UNIT = re.compile(r"[多来]?(?:[个号元块克点%+*×米]|毫|厘米|公分|[a-z]|分(?!钟))")
_A_LIMIT_BEFORE = re.compile(r"(?:[没不未]有?(?:超过|高于|[烧上]?到|过|上)|低于)[^,]{0,2}$")
_A_LIMIT_AFTER = re.compile(r"以[上下内](?:再|才|就?要|可以|就?给?吃)|(?:左右|多)?的[温热]?奶")
_NOT_THE_WEIGHT = re.compile(r"(?:出生|生下来|早产|[长瘦轻重掉胖增减少]了|[增涨长掉瘦])[^,]{0,4}$")


def read_vitals(
    context: Context, amounts: Sequence[Amount], expected: Sequence[Quantity]
) -> Iterator[Measurement]:
    """The child's own, in this illness. `expected` says what a number with no label is."""
    text = context.doc.flat
    for index, amount in enumerate(amounts):
        if amount.unit not in (Unit.DEGREES, Unit.KILOGRAMS, Unit.TIMES, Unit.PLAIN):
            continue
        before = text[max(0, amount.start - _REACH) : amount.start]
        after = text[amount.end : amount.end + _REACH]
        quantity = _measured(amount, before, after, expected)
        if quantity is None or not _is_a_reading(context, amount, before, after):
            continue
        value = amount.most
        if quantity in (Quantity.BREATHS, Quantity.PULSE):
            value = round(value * 60 / _seconds(amounts[max(0, index - 1) : index + 2], amount))
        if quantity is Quantity.TEMPERATURE and _of_the_surroundings(context, amount, before):
            continue
        if _RANGES[quantity][0] <= value <= _RANGES[quantity][1]:
            yield Measurement(
                quantity, round(value, 2 if quantity is Quantity.WEIGHT else 1), amount.start, amount.end
            )


def _measured(amount: Amount, before: str, after: str, expected: Sequence[Quantity]) -> Quantity | None:
    if amount.unit is Unit.DEGREES:
        return Quantity.TEMPERATURE
    if amount.unit is Unit.KILOGRAMS:
        return None if _NOT_THE_WEIGHT.search(before.replace("身长", "")) else Quantity.WEIGHT
    label = next(reversed(list(_LABEL.finditer(before))), None)
    name = label.lastgroup if label else None
    close = label is not None and "," not in before[label.end() : -1] and len(before) - label.end() <= 8
    timed = bool(_PER_TIME.search(before[-10:] + "," + after[:7]) or "秒" in before[-5:])
    if name == "oxygen" and close:
        return Quantity.OXYGEN
    if amount.unit is Unit.PLAIN and _OTHER_UNIT.match(after):
        return None
    if timed and name in (None, "temperature") and (following := _LABEL.search(after[:8])):
        name = following.lastgroup
    if name in ("breaths", "pulse"):
        counted = amount.unit is Unit.TIMES and ("喘" not in before[-3:] or timed)
        if timed or counted or (close and amount.most.is_integer() and "喘" not in before[-3:]):
            return Quantity(name)
    if amount.unit is Unit.PLAIN and 33 <= amount.most <= 43.5 and name != "other":
        has_tenths = not amount.most.is_integer() or amount.end - amount.start > 3
        if (name == "temperature" and close) or (has_tenths and not (name == "weight" and close)):
            return Quantity.TEMPERATURE
    if (
        name == "other"
        and not close
        and amount.unit is Unit.PLAIN
        and before.endswith(",")
        and amount.most % 1
    ):
        return Quantity.TEMPERATURE
    fits = (
        each for each in expected if each in _RANGES and _RANGES[each][0] <= amount.most <= _RANGES[each][1]
    )
    return (
        next(fits, None)
        if name is None and (amount.unit is Unit.PLAIN or Quantity.TIMES not in expected)
        else None
    )


def _is_a_reading(context: Context, amount: Amount, before: str, after: str) -> bool:
    """Someone else's, an old one and a level at which to act are not."""
    return not (
        context.whose(amount.start)[0] is not Whose.CHILD
        or context.when(amount.start) is When.EARLIER
        or ((cue := context.cue(Category.SUPPOSED, amount.start)) and cue.end <= amount.start)
        or _A_LIMIT_BEFORE.search(before)
        or _A_LIMIT_AFTER.match(after)
    )


def _of_the_surroundings(context: Context, amount: Amount, before: str) -> bool:
    """The weather's or the bath's, unless the words just before it are about the body: 在外面烧到39度."""
    of_body = re.search(r"(?:(?<!水)烧|发热|[体耳额腋肛]温)[^,水]{0,4}$", before)
    return bool(context.cue(Category.SURROUNDINGS, amount.start, amount.end) and not of_body)


def _seconds(neighbours: Sequence[Amount], amount: Amount) -> float:
    """How long a count took: a minute, unless 半分钟 or 15秒 stands beside it."""
    for other in neighbours:
        near = other.start - amount.end < 4 and amount.start - other.end < 8
        if other.unit is Unit.LENGTH and near and 10 <= (seconds := other.most / UNIT_DAYS["秒"]) < 59:
            return seconds
    return 60
