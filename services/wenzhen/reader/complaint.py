"""How long the main complaint has lasted."""

from collections.abc import Sequence

from wenzhen.reader.analysis import Analysis, Kind, Quantity, When
from wenzhen.reader.context import Context
from wenzhen.reader.cues import regex
from wenzhen.reader.quantities import Amount

_OF_THE_ILLNESS = regex("(?:[发患得生]病|病程|病了)(?:[已己]经?|{about|short_of}|[有快近约了])*$")


def main_duration(facts: Analysis, context: Context, amounts: Sequence[Amount], concepts) -> float | None:
    durations = [found for found in facts.measurements if found.quantity is Quantity.DURATION]
    for found in durations:
        if _OF_THE_ILLNESS.search(facts.doc.flat, max(0, found.start - 8), found.start):
            return found.value
    timed = {found.about for found in durations} - {"退热"}
    complaints = sorted(
        facts.findings, key=lambda each: (each.when is When.OVER, each.kind is not Kind.SYMPTOM)
    )
    main = next((each.name for each in complaints if each.name in timed), "")
    return max((found.value for found in durations if found.about == main), default=None)
