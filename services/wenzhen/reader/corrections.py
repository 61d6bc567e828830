"""Corrections of numbers: 两岁，哦不对，两个月 within a message, and 不是41度，是38度 of an earlier one."""

from collections.abc import Sequence
from dataclasses import replace

from wenzhen.findings import Status
from wenzhen.reader.analysis import Correction, Kind, Measurement, Mention, Quantity
from wenzhen.reader.context import Context
from wenzhen.reader.cues import Category, regex, words
from wenzhen.reader.doc import Doc
from wenzhen.reader.quantities import MONTH, Amount, Unit

_MOST_CORRECTED = 8
_LEADS_TO_A_VALUE = regex("(?:[,了啊哦呀是才只有而]|应该|其实|实际上?|{apology})*")
_RESTATED = regex(
    "(?:{child|pronoun}|,)*+(?:其实|实际上?|应该){child|pronoun}?(?:并?(?:{not}|[有是])|[只才]?(?={numeral}))[^,]{0,8},?"
)
_NOT_THIS_BUT_THAT = regex(
    "(?<!是){is_not}(?![很太特]|{not})[^,]{1,12},?(?:应该|而)?(?<![但可就还只])(?<!{not})是"
    "|(?<![就还])(?<!{not})是[^,]{1,12},?而?{is_not}(?![很太特])|^是{younger}"
)
_INSTEAD = regex("{is_not}(?P<wrong>[^,]{1,24}?),?(?:而|应该)?(?<![就还])是(?P<right>[^,]{1,20})")
_CHANGED = regex("现在|目前|已经|后来|{not}[^,]{1,5}了")
_A_COUNT = regex("{numeral}[多来个]?[次回下颗粒片块个枚口瓶天分秒小度]")
_RETRACTS = regex("(?<!是){is_not}$")


def corrects(context: Context) -> bool:
    """Whether the message says that something was told wrongly, as against having changed since."""
    text = context.doc.flat
    for cue in context.cues:
        # 哦不对 takes something back. 脸色不对 and 药吃错了 do not.
        if cue.says(Category.MISTAKE) and (
            text[cue.start : cue.end] not in words("wrong")
            or text[cue.start - 1 : cue.start] in ",哦啊呀噢嗯对才"
        ):
            return True
    return bool((_NOT_THIS_BUT_THAT.search(text) or _RESTATED.fullmatch(text)) and not _CHANGED.search(text))


def keep_the_thing(doc: Doc, groups: Sequence[list[Mention]]) -> None:
    """不是抽搐一次，是两次 and 不是嘴唇发紫，是脸发紫 take back how much or where, and not the thing itself.

    Such a denial becomes a report. One that the message only casts doubt on is removed from its group.
    """
    instead = {at: found for found in _INSTEAD.finditer(doc.flat) for at in range(*found.span("wrong"))}
    reported = {m.name: m.start for group in groups for m in group if instead and m.status is Status.PRESENT}

    def stays(mention: Mention) -> bool:
        if mention.status is not Status.ABSENT or not (found := instead.get(mention.start)):
            return True
        again = mention.kind is Kind.SIGN and doc.flat[mention.end - 2 : mention.end] in found["right"]
        if again or all(map(_A_COUNT.search, found.groups())):
            mention.status = Status.PRESENT
            return True
        return reported.get(mention.name, -1) < mention.start and found["wrong"][-2:] not in found["right"]

    for group in groups if instead else ():
        group[:] = filter(stays, group)


def retracted(amounts: Sequence[Amount]) -> list[Amount]:
    """The amounts that are said to be wrong: 不是两岁."""
    return [each for each in amounts if _RETRACTS.search(each.before)]


def replacements(context: Context, amounts: Sequence[Amount]) -> list[Amount]:
    """The amounts that follow 不对 or a wrong value with nothing to say what they measure."""
    ends = [cue.end for cue in context.cues if cue.says(Category.MISTAKE)]
    ends += [each.end for each in retracted(amounts)]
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
    wrong = retracted(amounts)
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
