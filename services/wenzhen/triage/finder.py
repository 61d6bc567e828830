"""Finds the words of the table's signs. What the text says of them is for the reader to tell."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum

from wenzhen.errors import InvalidInput
from wenzhen.findings import Urgency
from wenzhen.reader import Doc, Kind, Span
from wenzhen.triage.paraphrases import Paraphrases, windows
from wenzhen.triage.table import RuleTable
from wenzhen.triage.wording import Search, Wording, WordingIndex, mask, matches


class Evidence(StrEnum):
    """How a span was found. The first five are the fields of `Patterns`."""

    WORDING = "wordings"
    HINT = "hints"
    DENIAL = "denials"
    LOOKALIKE = "ignore"
    EXPLANATION = "explained_by"
    SURE_GUESS = "sure_guess"
    GUESS = "guess"
    FAINT_GUESS = "faint_guess"


_FIELDS = tuple(Evidence)[:5]
_IGNORE, _FILLERS = ("", "ignore"), ("", "fillers")

_Searches = Mapping[tuple[str, str], Sequence[Search]]


class SignFinder:
    """A `Finder` for a table. With `check`, every wording is compiled at once to find any fault."""

    def __init__(self, table: RuleTable, paraphrases: Paraphrases | None, check: bool) -> None:
        self._table, self._paraphrases = table, paraphrases
        fields = {_IGNORE: table.ignore, _FILLERS: table.fillers} | {
            (key, field.value): getattr(sign, field) for key, sign in table.signs.items() for field in _FIELDS
        }
        wordings: list[Wording] = []
        for (sign, field), texts in fields.items():
            try:
                for text in texts:
                    wordings.append(Wording(text, table.terms, (sign, field)))
                    _ = check and wordings[-1].pattern
            except InvalidInput as error:
                raise InvalidInput(f"{f'signs.{sign}' if sign else field}: {error}") from None
        self.index = WordingIndex(wordings)

    def __call__(self, doc: Doc) -> Iterator[Span]:
        """Every stretch of the message that has to do with a sign."""
        searches = self.index.searches(doc.flat)
        text = mask(searches.get(_IGNORE, ()), doc.flat)
        edges = [edge for match in matches(searches.get(_FILLERS, ()), text) for edge in match.span()]
        pieces = list(map(slice, [0, *edges[1::2]], [*edges[::2], None])) if edges else []
        kept = [place for piece in pieces for place in range(len(text))[piece]]
        signs = dict.fromkeys(sign for sign, _ in searches if sign)
        spans = [span for sign in signs for span in _worded(sign, searches, text, pieces, kept)]
        spans += list(self._guesses(doc, text, spans))
        yield from spans
        for sign in dict.fromkeys(span.name or "" for span in spans):
            for match in matches(searches.get((sign, Evidence.EXPLANATION), ()), text):
                yield _span(sign, match, Evidence.EXPLANATION)

    def _guesses(self, doc: Doc, text: str, worded: Sequence[Span]) -> Iterator[Span]:
        """The model is asked only about stretches in which the wordings found no emergency."""
        if not (self._paraphrases and (above := self._table.paraphrases)):
            return
        least = above.unsure_above if above.faint_above is None else above.faint_above
        taken = bytearray(len(text))
        for span in worded:
            is_grave = self._table.signs[span.name or ""].urgency is Urgency.EMERGENCY
            if is_grave and span.evidence == Evidence.WORDING:
                taken[span.start : span.end] = b"\1" * (span.end - span.start)
        free = [window for window in windows(doc) if taken.find(1, *window) < 0]
        for found in self._paraphrases.find(text, free, least):
            sign = self._table.signs.get(found.sign)
            if sign and any(word in found.window for word in sign.paraphrase_needs or ("",)):
                evidence = Evidence.GUESS if found.score > above.unsure_above else Evidence.FAINT_GUESS
                evidence = Evidence.SURE_GUESS if found.score > above.present_above else evidence
                yield Span(*found.span, found.sign, Kind.SIGN, found.gaps, evidence, tentative=True)


def _worded(
    sign: str, searches: _Searches, text: str, pieces: Sequence[slice], kept: Sequence[int]
) -> Iterator[Span]:
    """The `pieces` between fillers have the places `kept`, so that 很难把他弄醒 can be read as 很难弄醒."""
    lookalikes = searches.get((sign, Evidence.LOOKALIKE), ())
    for match in matches(lookalikes, text):  # all gap, so that it hides no cue from its neighbours
        yield Span(*match.span(), sign, Kind.SIGN, (match.span(),), Evidence.LOOKALIKE, tentative=True)
    text = mask(lookalikes, text)
    wordings = searches.get((sign, Evidence.WORDING), ())
    covered: set[int] = set()
    for match in matches(wordings, text):
        covered.update(range(*match.span()))
        yield _span(sign, match, Evidence.WORDING)
    if wordings and kept:
        closer = (
            Search(each, bisect_left(kept, start), bisect_left(kept, end)) for each, start, end in wordings
        )
        for match in matches(closer, "".join(map(text.__getitem__, pieces))):
            span = _span(sign, match, Evidence.WORDING, kept)
            if covered.isdisjoint(range(span.start, span.end)):
                covered.update(range(span.start, span.end))
                yield span
    for evidence in (Evidence.HINT, Evidence.DENIAL):
        for match in matches(searches.get((sign, evidence), ()), text):
            if match.start() not in covered:
                yield _span(sign, match, evidence)


def _span(sign: str, match: re.Match[str], evidence: Evidence, places: Sequence[int] = ()) -> Span:
    if not (places or match.lastindex):
        return Span(*match.span(), sign, Kind.SIGN, (), evidence, tentative=evidence is not Evidence.WORDING)
    whole, *groups = (
        (places[start], places[end - 1] + 1) if places else (start, end)
        for start, end in map(match.span, range(match.re.groups + 1))
        if start < end
    )
    gaps = tuple(sorted(gap for gap in groups if whole[0] <= gap[0] and gap[1] <= whole[1]))
    return Span(*whole, sign, Kind.SIGN, gaps, evidence, tentative=evidence is not Evidence.WORDING)
