"""Corrections of numbers: 两岁，哦不对，两个月 within a message, and 不是41度，是38度 of an earlier one."""

import re
from collections.abc import Sequence
from dataclasses import replace

from wenzhen.reader.analysis import Correction, Measurement, Quantity
from wenzhen.reader.context import Context
from wenzhen.reader.cues import Category
from wenzhen.reader.quantities import MONTH, Amount, Unit

_MOST_CORRECTED = 8
_LEADS_TO_A_VALUE = re.compile(r"(?:[,了啊哦呀是才只有而]|应该|其实|实际上?|不好意思|抱歉)*")
_RESTATED = re.compile(
    r"(?:孩子|宝宝|[他她,])*(?:其实|实际上?|应该)(?:孩子|宝宝|[他她])?(?:并?[没不有是]|[只才]?(?=[0-9一-十两]))[^,]{0,8},?"
)
_NOT_THIS_BUT_THAT = re.compile(
    r"(?<!是)不是(?![很太特不没])[^,]{1,12},?(?:应该|而)?(?<![不但可就还只])是|(?<![不就还])是[^,]{1,12},?而?不是(?![很太特])|^是(?:弟弟|妹妹|[二小]宝|老二)"
)


def corrects(context: Context) -> bool:
    """Whether the message says that something was told wrongly, as against having changed since."""
    text = context.doc.flat
    if any(
        cue.says(Category.MISTAKE) and _is_about_words(context, cue.start, cue.end) for cue in context.cues
    ):
        return True
    changed = re.search("现在|目前|已经|后来|[不没][^,]{1,5}了", text)
    return bool((_NOT_THIS_BUT_THAT.search(text) or _RESTATED.fullmatch(text)) and not changed)


def _is_about_words(context: Context, start: int, end: int) -> bool:
    """哦不对 takes something back. 脸色不对 and 药吃错了 do not."""
    return (
        context.doc.flat[start:end] not in ("不对", "错了")
        or context.doc.flat[max(0, start - 1) : start] in ",哦啊呀噢嗯对才"
    )


def retracted(context: Context, amounts: Sequence[Amount]) -> list[Amount]:
    """The amounts that are said to be wrong: 不是两岁."""
    text = context.doc.flat
    return [
        a for a in amounts if text.endswith("不是", 0, a.start) and not text.endswith("是不是", 0, a.start)
    ]


def replacements(context: Context, amounts: Sequence[Amount]) -> list[Amount]:
    """The amounts that follow 不对 or a wrong value with nothing to say what they measure."""
    ends = [cue.end for cue in context.cues if cue.says(Category.MISTAKE)]
    ends += [each.end for each in retracted(context, amounts)]
    # 其实是两个月 and 是两个月，不是两岁 open with the value.
    if not ends or context.doc.flat.startswith("是"):
        ends.append(0)
    leads = (_LEADS_TO_A_VALUE.match(context.doc.flat, end, end + 16) for end in ends)
    starts = {lead.end() for lead in leads if lead}
    return [each for each in amounts if each.start in starts]


def read_corrections(
    context: Context, amounts: Sequence[Amount], measured: Sequence[Measurement]
) -> tuple[list[Measurement], list[Correction]]:
    """The measurements that stand as new facts, and the corrections of earlier messages."""
    wrong = retracted(context, amounts)
    marks = [cue.start for cue in context.cues if cue.says(Category.MISTAKE)] + [each.start for each in wrong]
    mark, skipped = min(marks, default=0), set(wrong)
    if wrong and all(amount.start < mark or amount in skipped for amount in amounts):
        mark = 0  # 是两个月，不是两岁 gives the right value first
    by_start = {each.start: each for each in reversed(measured)}
    bare = set(replacements(context, amounts))
    standing = [each for each in measured if each.start < mark]
    corrections: list[Correction] = []
    for amount in [each for each in amounts if each.start >= mark and each not in skipped][:_MOST_CORRECTED]:
        rival = next((each for each in wrong if _same_kind(each, amount)), None)
        readings = _readings(amount, by_start.get(amount.start), rival, amount in bare)
        # What this message has itself just said is replaced at once, and the rest of it is news.
        for earlier in reversed(standing):
            if new := next((each for each in readings if each.quantity is earlier.quantity), None):
                standing[standing.index(earlier)] = replace(new, about=new.about or earlier.about)
                return [*standing, *(each for each in measured if each.start > amount.start)], corrections
        if readings:
            corrections.append(Correction(readings, _value(rival, readings[0].quantity) if rival else None))
    return standing, corrections


def _readings(
    amount: Amount, own: Measurement | None, rival: Amount | None, bare: bool
) -> tuple[Measurement, ...]:
    place = amount.start, amount.end
    if amount.unit is Unit.LENGTH and bare:
        age = Measurement(Quantity.AGE, int(amount.least), *place)
        lasted = Measurement(Quantity.DURATION, round(amount.most, 2), *place)
        if "岁" in (amount.word, rival and rival.word):
            return (age,)
        return (age, lasted) if amount.least >= MONTH else (lasted, age) if amount.least >= 1 else (lasted,)
    if own is None and bare and amount.unit is Unit.PLAIN and 33 <= amount.most <= 43.5:
        return (Measurement(Quantity.TEMPERATURE, amount.most, *place),)
    if own is None and bare and amount.unit is Unit.TIMES:
        return (Measurement(Quantity.TIMES, amount.most, *place),)
    return (own,) if own else ()


def _same_kind(one: Amount, other: Amount) -> bool:
    return one.unit is other.unit or {one.unit, other.unit} == {Unit.DEGREES, Unit.PLAIN}


def _value(amount: Amount, quantity: Quantity) -> float:
    return int(amount.least) if quantity is Quantity.AGE else round(amount.most, 2)
