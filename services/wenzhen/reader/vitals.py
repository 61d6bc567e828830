"""Links numbers to the vital signs that they measure: temperature, weight, breathing, pulse and oxygen."""

import re
from collections.abc import Iterator, Sequence

from wenzhen.reader.analysis import Measurement, Quantity
from wenzhen.reader.context import Context
from wenzhen.reader.cues import Category, regex
from wenzhen.reader.quantities import UNIT_DAYS, Amount, Unit

_RANGES = {
    Quantity.TEMPERATURE: (33, 43.5),
    Quantity.WEIGHT: (0.5, 150),
    Quantity.BREATHS: (10, 200),
    Quantity.PULSE: (30, 320),
    Quantity.OXYGEN: (50, 100),
}
# The last of these before a number says what it measures.
_LABEL = re.compile(
    r"(?P<breaths>呼吸(?!道)|喘|起伏|[出吸口]气)|(?P<pulse>心[跳率]|脉)|(?P<oxygen>血氧|饱和度|spo|(?<![吸缺])氧(?![气化氟]))"
    r"|(?P<weight>体重)|(?P<temperature>烧|[发高低]热|温|[量测]|最高)"
    r"|(?P<size>[头胸腹]围|身[长高])|(?P<other>黄疸|胆红素|蛋白|细胞|crp|血沉|奶量|[咳拉吐抽嗝](?=了?$))"
)
_PER_TIME = re.compile(r"[每一1]分钟?(?![钟以之前后])|/分|/min|半分钟|秒")
_OTHER_UNIT = re.compile(r"[多来]?(?:[个号元块克点%+*×米]|毫|厘米|公分|[a-z]|分(?!钟))")
_A_LIMIT_BEFORE = regex("(?:{not}有?(?:超过|高于|[烧上]?到|过|上)|低于)[^,]{0,2}$")
_A_LIMIT_AFTER = re.compile(r"以[上下内](?:再|才|就?要|可以|就?给?吃)|(?:左右|多)?的[温热]?奶")
_OF_THE_BODY = re.compile(r"(?:(?<!水)烧|发热|[体耳额腋肛]温|体重|呼吸|心[率跳]|血氧)[^,水]{0,4}$")
_STANDS_ALONE = regex("(?:{small_talk|doctor|child|about}|[多来])*")
_NOT_THE_WEIGHT = regex("(?:{delivery}[^,]{0,2}|[长瘦轻重掉胖增减少]了|(?<!身)[增涨长掉瘦])[^,]{0,4}$")


def read_vitals(
    context: Context, amounts: Sequence[Amount], asked: Sequence[Quantity]
) -> Iterator[Measurement]:
    """The child's own, in this illness. What was `asked` says what a number with no label is."""
    if any(amount.unit is Unit.KILOGRAMS for amount in amounts):  # 22斤，85
        asked = [each for each in asked if each is not Quantity.WEIGHT]
    for index, amount in enumerate(amounts):
        quantity, value = _measured(amount, asked), amount.most
        if quantity in (Quantity.BREATHS, Quantity.PULSE):
            value = round(value * 60 / _seconds(amounts[max(0, index - 1) : index + 2], amount))
        if quantity and _fits(quantity, value) and _is_a_reading(context, amount):
            digits = 2 if quantity is Quantity.WEIGHT else 1
            yield Measurement(quantity, round(value, digits), amount.start, amount.end)


def _measured(amount: Amount, asked: Sequence[Quantity]) -> Quantity | None:
    before, after, plain = amount.before, amount.after, amount.unit is Unit.PLAIN
    if amount.unit is Unit.DEGREES:
        return Quantity.TEMPERATURE
    if amount.unit is Unit.KILOGRAMS:
        return None if _NOT_THE_WEIGHT.search(before) else Quantity.WEIGHT
    if not (plain or amount.unit is Unit.TIMES):
        return None
    label = next(reversed(list(_LABEL.finditer(before))), None)
    name = label.lastgroup if label else None
    close = label is not None and "," not in before[label.end() : -1] and len(before) - label.end() <= 8
    timed = _PER_TIME.search(before[-10:] + "," + after[:7])
    if name == "oxygen" and close:
        return Quantity.OXYGEN
    if plain and _OTHER_UNIT.match(after):
        return None
    if timed and name in (None, "temperature") and (following := _LABEL.search(after[:8])):
        name = following.lastgroup
    counted = "喘" not in before[-3:] and amount.most.is_integer() and (close or not plain)
    if name in ("breaths", "pulse") and (timed or counted):
        return Quantity(name)
    # With its tenths, a number in this range is a temperature unless it is labelled as something else.
    has_tenths = (
        amount.end - amount.start > 3 and name != "size" and not (close and name in ("weight", "other"))
    )
    if (
        plain
        and _fits(Quantity.TEMPERATURE, amount.most)
        and (has_tenths or (close and name == "temperature"))
    ):
        return Quantity.TEMPERATURE
    if plain and close and name == "weight" and Quantity.WEIGHT in asked:
        return Quantity.WEIGHT
    if not _STANDS_ALONE.fullmatch(before.rpartition(",")[2] + after.partition(",")[0]):
        asked = [each for each in asked if each is not Quantity.WEIGHT]
    unlabelled = name is None and (plain or Quantity.TIMES not in asked)
    return next((each for each in asked if unlabelled and _fits(each, amount.most)), None)


def _fits(quantity: Quantity, value: float) -> bool:
    return quantity in _RANGES and _RANGES[quantity][0] <= value <= _RANGES[quantity][1]


def _is_a_reading(context: Context, amount: Amount) -> bool:
    """Someone else's, an old one, the weather's and a level at which to act are not."""
    supposed = context.cue(Category.SUPPOSED, amount.start)
    too_cold = amount.unit is Unit.DEGREES and amount.most <= 35  # 不到35度 is at best that
    return context.is_ours(amount.start) and not (
        (supposed and supposed.end <= amount.start)
        or (context.cue(Category.SURROUNDINGS, amount.start) and not _OF_THE_BODY.search(amount.before))
        or (_A_LIMIT_BEFORE.search(amount.before) and not too_cold)
        or _A_LIMIT_AFTER.match(amount.after)
    )


def _seconds(neighbours: Sequence[Amount], amount: Amount) -> float:
    """How long a count took: a minute, unless 半分钟 or 15秒 stands beside it."""
    for other in neighbours:
        near = other.start - amount.end < 4 and amount.start - other.end < 8
        if other.unit is Unit.LENGTH and near and 10 <= (seconds := other.most / UNIT_DAYS["秒"]) < 59:
            return seconds
    return 60
