"""The pattern language of the danger signs: regular expressions that cannot repeat without bound.

`{name}` stands for a term, `~` for a few characters within a clause, `~~` for a longer stretch, `.` for
one character of a clause, and `^` and `$` for the start and end of a run of words. Every match is short,
so reading takes linear time.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, reduce
from itertools import cycle
from operator import and_, or_
from typing import NamedTuple

from wenzhen.concepts.spelling import fold_character
from wenzhen.errors import InvalidInput
from wenzhen.reader.doc import BREAK

MASK = "□"

_MAX_WORDING_CHARACTERS = 2_000
_MAX_GAPS = 4
_LONGEST_MATCH, _LOOK_AHEAD = 48, 28  # characters; a longer match is not sure to be found
_NEEDS_CHECKED = 5
# A gap stops at a change of subject, so that 脖子疼大便硬 is not a stiff neck.
_IN_CLAUSE = r"[^\W便屎粑肚涕痰苔尿]"
_SHORTHAND = {
    "~": rf"([^\w{MASK}]{_IN_CLAUSE}{{0,3}}?|{_IN_CLAUSE}{{0,6}}?)",
    "~~": rf"([^{MASK}]{{0,14}}?)",
    "^": r"(?<!\w)",
    "$": rf"(?![\w{MASK}])",
}
_SHORTHAND_OR_SET = re.compile(r"\[[^\]]+\]|~~?|[$^]|\.(?P<repeat>\{[0-9,]+\}\??)?")
_TERM = re.compile(r"\{([a-z_]+)\}")
_UNBOUNDED = re.compile(r"[*+\\]|\{(?!(?:[0-9],)?[0-9]\})|\)\{|\(\?(?!<?[=!])")
_PLAIN_GROUP = re.compile(r"\((?!\?)")
_TOKEN = re.compile(r"(\(\?<?[=!]|\[[^\]]+\]|.)(\?|\{[0-9,]+\})?")

Needs = list[frozenset[str]]


class Wording:
    """One pattern, whose only groups are its gaps. `key` is the caller's label for it."""

    def __init__(self, text: str, terms: Mapping[str, Iterable[str]], key: tuple[str, str]) -> None:
        self.text, self.key = text, key
        self._source = _spell_out(text, terms)
        self.needs = sorted(_needs(_TOKEN.finditer(self._source)), key=len)
        if not self.needs:
            raise InvalidInput(f"wording {text!r} would match any text")

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """The compiled pattern. Raises `InvalidInput` if it is malformed."""
        try:
            return re.compile(_SHORTHAND_OR_SET.sub(_expand, _PLAIN_GROUP.sub("(?:", self._source)))
        except re.error as error:
            raise InvalidInput(f"wording {self.text!r}: {error.msg}") from None


class Search(NamedTuple):
    """A wording, and a stretch of a text that has the characters which it needs."""

    wording: Wording
    start: int
    end: int


class WordingIndex:
    """Wordings by the characters that they need.

    Compiling a whole table takes about a second, and a stretch of text could match very little of it. So a
    wording is compiled and tried only where a text has those characters.
    """

    def __init__(self, wordings: Iterable[Wording]) -> None:
        self.wordings = list(wordings)
        # One integer holds a row of bits for each rank of need, with a bit in each row for each wording.
        self._rows = [rank * len(self.wordings) for rank in range(_NEEDS_CHECKED)]
        self._met_by: dict[str, int] = defaultdict(int)
        for place, wording in enumerate(self.wordings):
            for row, need in zip(self._rows, cycle(wording.needs)):
                for character in need:
                    self._met_by[character] |= 1 << (row + place)

    def searches(self, text: str) -> dict[tuple[str, str], list[Search]]:
        """By key, and in the table's order, the wordings that could match and where."""
        starts = range(0, len(text), _LONGEST_MATCH)
        blocks = (self._met_by.keys() & set(text[start : start + _LONGEST_MATCH]) for start in starts)
        met = [reduce(or_, map(self._met_by.__getitem__, block), 0) for block in blocks]
        stretches: dict[int, list[list[int]]] = defaultdict(list)
        for start, one, other in zip(starts, met, met[1:] or [0], strict=False):  # a match lies within two
            possible = reduce(and_, ((one | other) >> row for row in self._rows))
            while possible:
                possible ^= 1 << (place := possible.bit_length() - 1)
                if not (own := stretches[place]) or own[-1][1] < start:
                    own.append([start, start])
                own[-1][1] = start + 2 * _LONGEST_MATCH
        found = defaultdict(list)
        for place in sorted(stretches):
            wording = self.wordings[place]
            found[wording.key] += [Search(wording, start, end) for start, end in stretches[place]]
        return dict(found)


def matches(searches: Iterable[Search], text: str) -> Iterator[re.Match[str]]:
    """The leftmost matches, which do not overlap within a clause.

    A match may begin in the later clauses of a long one, which could be denied in its first.
    """
    position = 0
    for match in sorted(_all_matches(searches, text), key=re.Match.start):
        if match.start() >= position:
            yield match
            position = text.find(BREAK, *match.span()) + 1 or match.end()


def mask(searches: Iterable[Search], text: str) -> str:
    """The text, of the same length, with every match blanked out."""
    for search in searches:
        for match in _all_matches((search,), text):
            text = text[: match.start()] + MASK * len(match[0]) + text[match.end() :]
    return text


def _all_matches(searches: Iterable[Search], text: str) -> list[re.Match[str]]:
    """The search runs on past its stretch, so that a look ahead sees what follows."""
    return [
        match
        for wording, start, end in searches
        for match in wording.pattern.finditer(text, start, end + _LOOK_AHEAD)
        if match.end() <= end
    ]


def _spell_out(wording: str, terms: Mapping[str, Iterable[str]]) -> str:
    def alternatives(term: re.Match[str]) -> str:
        if term[1] not in terms:
            raise InvalidInput(f"wording {wording!r}: there is no term called {term[1]!r}")
        return f"({'|'.join(terms[term[1]])})"

    source = _TERM.sub(alternatives, wording)
    if len(source) > _MAX_WORDING_CHARACTERS or len(re.findall("~~?", source)) > _MAX_GAPS:
        raise InvalidInput(f"wording {wording[:40]!r} is too long or has too many gaps: split it")
    source = "^".join("".join(map(fold_character, part)) for part in source.split("^"))  # it drops a caret
    source = source.replace("。", BREAK)  # format 1 told a sentence's end from a clause's
    if _UNBOUNDED.search(source):
        raise InvalidInput(
            f"wording {wording!r}: *, +, backslashes, flags, repeated groups and terms within terms "
            "are not allowed; write ~ for a gap"
        )
    if source.count("(") != source.count(")") or source.count("[") != source.count("]"):
        raise InvalidInput(f"wording {wording!r}: its brackets do not pair up")
    if source.count("(") > _MAX_WORDING_CHARACTERS // 10:
        raise InvalidInput(f"wording {wording[:40]!r} has too many brackets: split it")
    return source


def _expand(sign: re.Match[str]) -> str:
    if sign[0].startswith("."):
        return f"([^{BREAK}]{sign['repeat']})" if sign["repeat"] else f"[^{BREAK}]"
    return _SHORTHAND.get(sign[0], sign[0])


def _needs(tokens: Iterator[re.Match[str]]) -> Needs:
    """Sets of characters, of each of which a match must hold one. Reads up to the end of the open group."""
    alternatives: list[Needs] = [[]]
    for token in tokens:
        atom, optional = token[1], (token[2] or "").startswith(("?", "{0"))
        if atom == ")":
            if optional:
                return []
            break
        if atom == "|":
            alternatives.append([])
        elif atom.startswith("("):
            inner = _needs(tokens)
            alternatives[-1] += inner if atom == "(" else []  # a lookaround matches nothing itself
        elif not optional and atom not in "~$^." and not atom.startswith("[^"):
            alternatives[-1].append(_characters(atom))
    if len(alternatives) == 1:
        return alternatives[0]
    return [frozenset().union(*(min(needs, key=len) for needs in alternatives))] if all(alternatives) else []


def _characters(atom: str) -> frozenset[str]:
    if len(atom) == 1:
        return frozenset(atom)
    spans = (range(ord(first), ord(last) + 1) for first, last in re.findall("(.)-(.)", atom[1:-1]))
    return frozenset(atom[1:-1]).union(*(map(chr, span) for span in spans))
