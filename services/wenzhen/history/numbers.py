"""The number in a message that answers a field: a length of time, a count or a plain figure."""

import re
from collections.abc import Sequence

from wenzhen.history import narrative
from wenzhen.history.chart import Fact
from wenzhen.history.clauses import Clauses
from wenzhen.history.recording import Entry
from wenzhen.history.screens import FieldKind
from wenzhen.reader import Measurement, Quantity
from wenzhen.reader.analysis import places
from wenzhen.reader.cues import regex

_FIGURE = re.compile(r"\d{1,6}(?:\.\d+)?")
_ORDINAL_DAY = re.compile("[头第].天")
_ANOTHER_DAY = regex("{another_day}|[头第].天")


def is_length_of_time(found: Measurement, clauses: Clauses) -> bool:
    """After "how long?", 半个月 is no age, though it could be one anywhere else."""
    return found.quantity is Quantity.DURATION or (
        found.quantity is Quantity.AGE
        and not clauses.goes_beyond_numbers(clauses.at(found.start))
        and "岁" not in clauses.at(found.start).folded
    )


def number_for(clauses: Clauses, entry: Entry, told: Sequence[Fact]) -> tuple[int, list[Fact]] | None:
    """Where the field's number stands, and its facts. `told` is what the message says anyway."""
    slot = entry.slot
    if slot.kind is FieldKind.DURATION and entry.asked:
        dated = {fact.name for fact in told if fact.days is not None}
        for found in clauses.analysis.measurements:
            clause = clauses.at(found.start)
            plain = clauses.is_plain(clause) and not _ORDINAL_DAY.search(clause.folded)
            ours = not found.about or entry.name.startswith(entry.picture.protocol_for(found.about).id)
            if is_length_of_time(found, clauses) and found.about not in dated and plain and ours:
                return found.start, list(entry.days(found.value))
    elif slot.records == "times" and (times := _times(clauses, entry)):
        told_as = f"{times.least:g}～{times.value:g}" if times.least else ""  # 五六次 is 5～6, not 6
        return times.start, list(entry.number(times.value, told_as))
    elif slot.kind is FieldKind.NUMBER and slot.records is None:
        return _figure(clauses, entry)
    return None


def _times(clauses: Clauses, entry: Entry) -> Measurement | None:
    """A count of this complaint. Unasked, it must also be over the period that the note gives."""
    owner = entry.name.partition(".")[0]
    low, high = entry.slot.range or (0, 0)
    cued = {clauses.at(each.start) for each in clauses.mentions(*entry.slot.words)}
    counts = [each for each in clauses.analysis.measurements if each.quantity is Quantity.TIMES]
    for found in counts if len({each.about for each in counts}) == len(counts) else ():  # 昨天三次今天一次
        today = not _ANOTHER_DAY.search(clauses.at(found.start).folded)
        if low <= found.value <= high and today:
            ours = bool(found.about) and entry.picture.protocol_for(found.about).id == owner
            if (ours or not found.about) if entry.asked else (ours and clauses.at(found.start) in cued):
                return found
    return None


def _figure(clauses: Clauses, entry: Entry) -> tuple[int, list[Fact]] | None:
    low, high = entry.slot.range or (0, 0)
    cues = [each for each in clauses.mentions(*entry.slot.words) if narrative.holds(each)]
    if not (entry.asked or cues):
        return None
    taken, doc = places(clauses.analysis.measurements), clauses.doc
    figures = [
        (start, value)
        for start, value in ((doc.origins[f.start()], float(f[0])) for f in _FIGURE.finditer(doc.flat))
        if entry.asked or any(0 <= start - each.end <= 3 for each in cues)
        if low <= value <= high and start not in taken
        if not _ANOTHER_DAY.search(clauses.at(start).folded)
    ]
    if len(figures) != 1:  # 以前800，现在500
        return None
    return figures[0][0], list(entry.number(figures[0][1]))
