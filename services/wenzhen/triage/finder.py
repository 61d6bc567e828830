"""Finds the words of the table's signs. What the text says of them is for the reader to tell."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import replace
from enum import StrEnum
from itertools import chain, pairwise

from wenzhen.errors import InvalidInput
from wenzhen.findings import Urgency
from wenzhen.reader import Doc, Kind, Span
from wenzhen.reader.analysis import places
from wenzhen.reader.cues import regex
from wenzhen.reader.doc import BREAK
from wenzhen.triage.paraphrases import Paraphrase, Paraphrases, Stretch, windows
from wenzhen.triage.table import ParaphraseSettings, RuleTable
from wenzhen.triage.wording import MASK, Key, Wording, WordingIndex


class Evidence(StrEnum):
    """How a span was found. The first seven are the fields of `Patterns`."""

    WORDING = "wordings"
    HINT = "hints"
    DENIAL = "denials"
    LOOKALIKE = "ignore"
    EXPLANATION = "explained_by"
    TOPIC = "topics"
    SEQUEL = "sequels"
    PLAYED_DOWN = "played_down"  # a wording or a hint with half a denial inside it: 脖子不是很硬
    SURE_GUESS = "sure_guess"
    GUESS = "guess"
    FAINT_GUESS = "faint_guess"


WORDED = (Evidence.WORDING, Evidence.PLAYED_DOWN, Evidence.DENIAL, Evidence.LOOKALIKE)
_FIELDS = tuple(Evidence)[:7]
_IGNORE, _FILLERS = ("", "ignore"), ("", "fillers")
_WITHOUT_FILLERS = "without fillers"
_DENIAL = regex("{negator}有?[^,]?$")
_HALF_A_DENIAL = regex(
    "(?:{negator}有?(?:是[很太]|是特别|那么|显得?|见得|觉得|感觉|看出|看到|变|呈)|,{without}(?![力法])[^,])[^,]{0,2}$"
)


class SignFinder:
    """A `Finder` for a table. With `check`, every wording is compiled at once to find any fault."""

    def __init__(self, table: RuleTable, model: Paraphrases | None, check: bool) -> None:
        self._table, self._model = table, model
        fields = {_IGNORE: table.ignore, _FILLERS: table.fillers} | {
            (key, field): getattr(sign, field) for key, sign in table.signs.items() for field in _FIELDS
        }
        wordings: list[Wording] = []
        for (sign, field), texts in fields.items():
            try:
                for text in texts:
                    wordings.append(Wording(text, table.terms, (sign, field)))
                    _ = check and wordings[-1].pattern
            except InvalidInput as error:
                raise InvalidInput(f"{f'signs.{sign}' if sign else field}: {error}") from None
        self._fillers = [each for each in wordings if each.key == _FILLERS]
        self._ignored = [each for each in wordings if each.key == _IGNORE]
        self._compounds = re.compile("|".join(map(re.escape, table.compounds)) or "(?!)")
        self.index = WordingIndex(each for each in wordings if each.key not in (_IGNORE, _FILLERS))

    def __call__(self, doc: Doc) -> Iterator[Span]:
        """Every stretch of the message that has to do with a sign."""
        text = doc.flat
        for each in self._ignored:
            text = each.pattern.sub(lambda match: MASK * len(match[0]), text)
        found = self._matches(text)
        signs = dict.fromkeys(sign for sign, _ in found)
        spans = [span for sign in signs for span in _worded(sign, text, found)]
        spans = [_played_down(span, text) for span in spans]
        if self._model and (above := self._table.paraphrases):
            least = above.unsure_above if above.faint_above is None else above.faint_above
            finds = self._model.find(text, list(windows(doc)), least)
            spans += list(self._guesses(finds, spans, above))
        yield from spans
        for sign in dict.fromkeys(span.name or "" for span in spans):
            yield from _leftmost(found[sign, Evidence.EXPLANATION], text)
            if found[sign, Evidence.SEQUEL]:
                yield from _leftmost(found[sign, Evidence.TOPIC], text)

    def _matches(self, text: str) -> dict[Key, list[Span]]:
        """All of them, by key. A wording is also tried without fillers, so that 很难把他弄醒 is 很难弄醒."""
        fillers = (match for each in self._fillers for match in each.pattern.finditer(text))
        everywhere: Sequence[int] = range(len(text))
        kept = sorted(set(everywhere).difference(*(range(*match.span()) for match in fillers)))
        inside = {at for each in self._compounds.finditer(text) for at in range(each.start() + 1, each.end())}
        shorter, found = "".join(map(text.__getitem__, kept)), defaultdict(list)
        for wording, at in self.index.candidates(text):
            key, origins = wording.key, everywhere
            match = wording.pattern.match(text, at)
            if not match and key[1] == Evidence.WORDING and shorter != text:
                key, origins = (key[0], _WITHOUT_FILLERS), kept
                match = wording.pattern.match(shorter, bisect_left(kept, at))
            if match and not _splits(span := _span(*wording.key, match, origins), inside):
                found[key].append(span)
        return found

    def _guesses(
        self, finds: Mapping[Stretch, Paraphrase], spans: Sequence[Span], above: ParaphraseSettings
    ) -> Iterator[Span]:
        """Words that a wording accounts for are no ground for a guess: 苍白 is pallor, and not ashen."""
        signs, worded = self._table.signs, defaultdict[str | None, set[int]](set)
        by_level = defaultdict[Urgency, set[int]](set)
        for span in spans:
            if span.evidence in WORDED:
                worded[span.name].update(range(span.start, span.end))
            if span.evidence == Evidence.WORDING:
                by_level[signs[span.name or ""].urgency].update(range(span.start, span.end))
        for window, find in finds.items():
            is_free = find.sign in signs and by_level[Urgency.EMERGENCY].isdisjoint(range(*window))
            if is_free and (evidence := _strength(find, signs[find.sign].paraphrase_needs, above)):
                telling = (window[0] + find.telling).tolist()
                gaps = tuple((one + 1, other) for one, other in pairwise(telling) if other > one + 1)
                own = range(telling[0], telling[-1] + 1)
                if worded[find.sign].isdisjoint(own) and not by_level[Urgency.SOON].issuperset(own):
                    yield Span(own.start, own.stop, find.sign, Kind.SIGN, gaps, evidence, tentative=True)


def _span(sign: str, evidence: str, match: re.Match[str], origins: Sequence[int]) -> Span:
    (start, end), *groups = [
        (origins[one], origins[other - 1] + 1) for one, other in match.regs if one < other
    ]
    gaps = tuple(sorted(gap for gap in groups if start <= gap[0] and gap[1] <= end))
    return Span(start, end, sign, Kind.SIGN, gaps, evidence, tentative=evidence != Evidence.WORDING)


def _splits(span: Span, inside: Set[int]) -> bool:
    """Whether a piece of the wording is only part of a word, as 玩 is of 玩具."""
    return bool(inside) and not inside.isdisjoint(chain((span.start, span.end), *span.gaps))


def _played_down(span: Span, text: str) -> Span:
    """The reader takes these for no denial, since between two findings they are none."""
    reports = span.evidence in (Evidence.WORDING, Evidence.HINT)
    if reports and any(_HALF_A_DENIAL.search(text, *gap) for gap in span.gaps):
        return replace(span, evidence=Evidence.PLAYED_DOWN)
    return span


def _strength(find: Paraphrase, needs: Sequence[str], above: ParaphraseSettings) -> Evidence | None:
    """Without any of the words that its sign needs, only a sure find counts, and that faintly."""
    if needs and not any(word in find.words for word in needs):
        return Evidence.FAINT_GUESS if find.score > above.present_above else None
    if find.score > above.present_above:
        return Evidence.SURE_GUESS
    return Evidence.GUESS if find.score > above.unsure_above else Evidence.FAINT_GUESS


def _worded(sign: str, text: str, found: Mapping[Key, list[Span]]) -> Iterator[Span]:
    """A look-alike takes its words from a wording, and a wording takes them from a hint or a denial."""
    for span in _leftmost(found[sign, Evidence.LOOKALIKE], text):
        yield replace(span, gaps=((span.start, span.end),))  # so that it hides no cue from its neighbours
    ignored = places(found[sign, Evidence.LOOKALIKE])
    wordings = list(_leftmost(found[sign, Evidence.WORDING], text, ignored))
    wordings += _leftmost(found[sign, _WITHOUT_FILLERS], text, ignored | places(wordings))
    yield from wordings
    covered = places(wordings)
    sequels = [Evidence.SEQUEL] if found[sign, Evidence.TOPIC] else []
    for evidence in (Evidence.HINT, Evidence.DENIAL, *sequels):
        spans = _leftmost(found[sign, evidence], text, ignored)
        yield from (span for span in spans if span.start not in covered)


def _leftmost(spans: Iterable[Span], text: str, ignored: Set[int] = frozenset()) -> Iterator[Span]:
    """No two overlap, unless a denial of the first might not hold for the second.

    That is so if the second begins in a later clause, or the denial is of the first word: 不发烧突然抽筋.
    """
    position, is_denied = 0, False
    for span in spans:
        clause_end = text.find(BREAK, span.start, span.end) + 1
        if (span.start >= position or (is_denied and not clause_end)) and _is_clear(span, ignored):
            yield span
            position = max(position, clause_end or span.end)
            denial = _DENIAL.search(text, max(0, span.start - 3), span.start)
            is_denied = bool(denial) and span.evidence == Evidence.WORDING


def _is_clear(span: Span, taken: Set[int]) -> bool:
    return taken.isdisjoint(range(span.start, span.end))
