"""The protocols' own wordings, found in a message for the reader to put in context.

In a wording, `(早上|早晨)` is either word, `<not>` any word of that row of the reader's cue table, and
`~` up to four other characters of the same clause.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from wenzhen.concepts.spelling import fold
from wenzhen.reader import Doc, Kind, Span
from wenzhen.reader.cues import regex, words

_MAX_GAPS = 2
_MAX_GROUPS = 5
_WORDING = re.compile(r"(?:[^()|]|\([^()~]+\))+")
_PIECE = re.compile(r"\([^()]*\)|[^()~]")
_ANY = ""  # stands for a character that every text has
_MARKS = {"(": "(?:", ")": ")", "|": "|", "~": "([^,]{0,4}?)"}


def check_wordings(wordings: tuple[str, ...]) -> tuple[str, ...]:
    """The wordings with their rows spelt out. One that cannot be sought, or fits any text, is refused."""
    wordings = tuple(re.sub("<([a-z_]+)>", lambda row: f"({'|'.join(words(row[1]))})", w) for w in wordings)
    for entry in wordings:
        wording = entry.partition("=")[0]
        simple = wording.count("~") <= _MAX_GAPS and wording.count("(") <= _MAX_GROUPS
        if not (_WORDING.fullmatch(wording) and simple) or _compile(wording).match(""):
            raise ValueError(f"{entry!r} is no wording; write one such as (早上|早晨)~咳, with at most two ~")
    return wordings


def parts_of_label(label: str) -> tuple[str, ...]:
    """What a parent may type back of a choice: 干咳 and 没有痰 of 干咳，没有痰."""
    plain = re.sub(r"\(.*?\)|[()|~=]", "", fold(label))
    return tuple(part for part in re.split(r"[,、/或]", plain) if not regex("都?{none}?有?").fullmatch(part))


class Wordings:
    """A finder for the reader. Each span is named by the wording that it matches."""

    def __init__(self, wordings: Iterable[str]) -> None:
        self._wordings = [(wording, _needs(wording)) for wording in dict.fromkeys(wordings)]
        self._by_character: dict[str, list[int]] = {}
        for place, (_, needs) in enumerate(self._wordings):
            for character in min(needs, key=len, default=[_ANY]):
                self._by_character.setdefault(character, []).append(place)

    def __call__(self, doc: Doc) -> Iterator[Span]:
        """Of a thousand wordings, only those whose characters the message has are compiled and tried."""
        characters = {_ANY, *doc.flat}
        places = {place for character in characters for place in self._by_character.get(character, ())}
        for wording, needs in map(self._wordings.__getitem__, sorted(places)):
            if any(map(characters.isdisjoint, needs)):
                continue
            pattern = _compile(wording)
            for found in pattern.finditer(doc.flat):
                gaps = tuple(found.span(n) for n in range(1, pattern.groups + 1) if found[n])
                yield Span(*found.span(), wording, Kind.DETAIL, gaps)


def _needs(wording: str) -> list[set[str]]:
    """Sets of characters. A text that the wording matches has one from each."""
    pieces = (piece.strip("()").split("|") for piece in _PIECE.findall(fold(wording)))
    return [{word[0] for word in choices} for choices in pieces if all(choices)]


@lru_cache(maxsize=8192)
def _compile(wording: str) -> re.Pattern[str]:
    return re.compile("".join(_MARKS.get(each) or re.escape(each) for each in fold(wording)))
