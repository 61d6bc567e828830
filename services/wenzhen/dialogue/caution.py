"""Sets aside the parts of a reading that could lower an alarm by mistake."""

from dataclasses import replace

from wenzhen.dialogue.state import QuestionKind, State
from wenzhen.reader import Analysis, Intent, Kind, Measurement, Quantity
from wenzhen.reader.cues import regex

_SOMEONE_ELSE = regex("{sibling|family|other}")


def cautiously(state: State, analysis: Analysis) -> Analysis:
    """An older age can lower an alarm, so it replaces a known one only if it can be nobody else's."""
    known = state.chart.age_days

    def is_older(found: Measurement) -> bool:
        return found.quantity is Quantity.AGE and known is not None and found.value > known

    corrections = [each for each in analysis.corrections if each.wrong or not is_older(each.readings[0])]
    if len(corrections) == len(analysis.corrections) and not any(map(is_older, analysis.measurements)):
        return analysis
    says_more = any(mention.kind is not Kind.DETAIL for mention in analysis.mentions)
    on_purpose = analysis.intent is Intent.CORRECTING or state.at(QuestionKind.SUMMARY) or not says_more
    if on_purpose and not _SOMEONE_ELSE.search(analysis.doc.flat):
        return analysis
    measurements = tuple(found for found in analysis.measurements if not is_older(found))
    return replace(analysis, measurements=measurements, corrections=tuple(corrections))
