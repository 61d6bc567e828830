"""Sets aside the parts of a reading that could lower an alarm by mistake."""

import re
from dataclasses import replace

from wenzhen.dialogue.state import QuestionKind, State
from wenzhen.findings import Status
from wenzhen.reader import Analysis, Doc, Intent, Kind, Measurement, Quantity
from wenzhen.reader.cues import Category, pattern

_SOMEONE_ELSE = re.compile(pattern(Category.SIBLING, Category.FAMILY, Category.OTHER))
_NOT_THIS_BUT = re.compile("不是([^,]{1,24}),而?是([^,]+)")
_AMOUNT = re.compile(r"[\d一两二三四五六七八九十半几]+个?(?:[次回颗粒片块口]|分钟|秒|小时)")


def cautiously(state: State, analysis: Analysis) -> Analysis:
    """The reading, less another child's age and any denial that only corrects an amount or an extent."""
    return _without_others_age(state, _without_partial_denials(analysis))


def _without_partial_denials(analysis: Analysis) -> Analysis:
    """不是抽搐一次，是两次 does not deny the convulsion, nor 不是嘴唇发紫，是整个脸都发紫 the colour."""
    doc = Doc(analysis.text)
    reported = {each.name for each in analysis.mentions if each.status is Status.PRESENT}
    kept = analysis.mentions
    for found in _NOT_THIS_BUT.finditer(doc.flat):
        start, end = doc.source(*found.span())
        counts = bool(_AMOUNT.search(found[1]) and _AMOUNT.search(found[2]))
        counts |= found[1][-2:] in found[2]  # the same thing is said again, of something else
        kept = tuple(
            each
            for each in kept
            if not (
                start <= each.start < end
                and each.status is Status.ABSENT
                and (counts or each.name in reported)
            )
        )
    return replace(analysis, mentions=kept)


def _without_others_age(state: State, analysis: Analysis) -> Analysis:
    """An older age can lower an alarm, so it replaces a known one only if it can be nobody else's."""
    known = state.chart.age_days

    def is_older(found: Measurement) -> bool:
        return found.quantity is Quantity.AGE and known is not None and found.value > known

    corrections = [each for each in analysis.corrections if each.wrong or not is_older(each.readings[0])]
    if len(corrections) == len(analysis.corrections) and not any(map(is_older, analysis.measurements)):
        return analysis
    on_purpose = (
        analysis.intent is Intent.CORRECTING
        or state.at(QuestionKind.SUMMARY)
        or not _names_something(analysis)
    )
    if on_purpose and not _SOMEONE_ELSE.search(Doc(analysis.text).flat):
        return analysis
    measurements = tuple(found for found in analysis.measurements if not is_older(found))
    return replace(analysis, measurements=measurements, corrections=tuple(corrections))


def _names_something(analysis: Analysis) -> bool:
    return any(mention.kind is not Kind.DETAIL for mention in analysis.mentions)
