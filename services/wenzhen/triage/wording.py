"""The pattern language of the danger signs: regular expressions that cannot repeat without bound.

The header of patterns.yaml explains it. Every match is short, so reading takes linear time.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, reduce
from itertools import cycle, repeat
from operator import and_, or_

from wenzhen.concepts.spelling import fold_character
from wenzhen.errors import InvalidInput
from wenzhen.reader.cues import words
from wenzhen.reader.doc import BREAK

MASK = "□"

_MAX_WORDING_CHARACTERS = 2_000
_MAX_GAPS = 4
_LONGEST_MATCH, _BLOCK = 48, 12  # characters; a longer match is not sure to be found
_ANY = ""  # stands for every character
_NEEDS_CHECKED = 5
# A gap stops at a change of subject, so that 脖子疼大便硬 is not a stiff neck.
_IN_CLAUSE = r"[^\W便屎粑肚涕痰苔尿]"
_SHORTHAND = {
    "~": rf"([^\w{MASK}]{_IN_CLAUSE}{{0,3}}?|{_IN_CLAUSE}{{0,6}}?)",
    "~~": f"([^{MASK}]{{0,14}}?)",
    "^": r"(?<!\w)",
    "$": rf"(?![\w{MASK}])",
}
_SHORTHAND_OR_SET = re.compile(r"\[[^\]]+\]|~~?|[$^]|\.(?P<repeat>\{[0-9,]+\}\??)?")
_TERM = re.compile(r"\{([a-z_]+)\}")
_UNBOUNDED = re.compile(r"[*+\\]|\{(?!(?:[0-9],)?[0-9]\})|\)\{|\(\?(?!<?[=!])")
_PLAIN_GROUP = re.compile(r"\((?!\?)")
_TOKEN = re.compile(r"(\(\?<?[=!]|\[[^\]]+\]|.)(\?|\{[0-9,]+\})?")

Key = tuple[str, str]
Needs = list[frozenset[str]]


class Wording:
    """One pattern, whose only groups are its gaps. `key` is the caller's label for it."""

    def __init__(self, text: str, terms: Mapping[str, Iterable[str]], key: Key) -> None:
        self.text, self.key = text, key
        self._source = _spell_out(text, terms)
        self.first, self.needs = _characters_of(_TOKEN.finditer(self._source))
        if not self.needs:
            raise InvalidInput(f"wording {text!r} would match any text")

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """The compiled pattern. Raises `InvalidInput` if it is malformed."""
        try:
            return re.compile(_SHORTHAND_OR_SET.sub(_expand, _PLAIN_GROUP.sub("(?:", self._source)))
        except re.error as error:
            raise InvalidInput(f"wording {self.text!r}: {error.msg}") from None


class WordingIndex:
    """Wordings by their characters, as integers with a bit for each wording.

    Compiling a whole table takes about a second, and a place in a text could match very little of it. So a
    wording is compiled and tried only at a character that can begin it, and if those that it needs follow.
    """

    def __init__(self, wordings: Iterable[Wording]) -> None:
        self.wordings = list(wordings)[::-1]  # the highest bit is the quickest to take
        self._begun_by: dict[str, int] = defaultdict(int)
        self._met_by: dict[str, int] = defaultdict(int)
        self._rows = [rank * len(self.wordings) for rank in range(_NEEDS_CHECKED)]  # of bits, in `_met_by`
        for place, wording in enumerate(self.wordings):
            for character in wording.first:
                self._begun_by[character] |= 1 << place
            for row, need in zip(self._rows, cycle(sorted(wording.needs, key=len))):
                for character in need:
                    self._met_by[character] |= 1 << (row + place)

    def candidates(self, text: str) -> Iterator[tuple[Wording, int]]:
        """Each wording with a place where it could match, from left to right and in the table's order."""
        starts, anywhere = range(0, len(text), _BLOCK), self._begun_by.get(_ANY, 0)
        met = [reduce(or_, map(self._met_by.get, text[at : at + _BLOCK], repeat(0))) for at in starts]
        for block, start in enumerate(starts):
            ahead = reduce(or_, met[block : block + 1 + _LONGEST_MATCH // _BLOCK])
            possible = reduce(and_, (ahead >> row for row in self._rows))
            for at, character in enumerate(text[start : start + _BLOCK] if possible else "", start):
                left = possible & (self._begun_by.get(character, 0) | anywhere)
                while left:
                    left ^= 1 << (place := left.bit_length() - 1)
                    yield self.wordings[place], at


def _spell_out(wording: str, terms: Mapping[str, Iterable[str]]) -> str:
    def alternatives(term: re.Match[str]) -> str:
        try:
            return f"({'|'.join(terms[term[1]] if term[1] in terms else words(term[1]))})"
        except ValueError:
            raise InvalidInput(f"wording {wording!r}: there is no term called {term[1]!r}") from None

    source = wording
    for _ in range(2):  # a table's term may name one of the reader's
        source = _TERM.sub(alternatives, source)
        if len(source) > _MAX_WORDING_CHARACTERS or len(re.findall("~~?", source)) > _MAX_GAPS:
            raise InvalidInput(f"wording {wording[:40]!r} is too long or has too many gaps: split it")
    source = "^".join("".join(map(fold_character, part)) for part in source.split("^"))  # it drops a caret
    source = source.replace("。", BREAK)  # format 1 told a sentence's end from a clause's
    if _UNBOUNDED.search(source):
        raise InvalidInput(
            f"wording {wording!r}: *, +, backslashes, flags, repeated groups and deeply nested terms "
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


def _characters_of(tokens: Iterator[re.Match[str]]) -> tuple[frozenset[str], Needs]:
    """Those that can begin a match, and sets of each of which it must hold one. Reads to the group's end."""
    first: frozenset[str] = frozenset()
    alternatives: list[Needs] = [[]]
    for token in tokens:
        atom, optional = token[1], (token[2] or "").startswith(("?", "{0"))
        if atom == ")":
            alternatives += [[]] * optional
            break
        if atom == "|":
            alternatives.append([])
            continue
        begins, needs = _characters_of(tokens) if atom.startswith("(") else _characters_of_atom(atom)
        if not atom.startswith("(?"):  # a lookaround matches nothing itself
            first |= frozenset() if alternatives[-1] else begins
            alternatives[-1] += [] if optional else needs
    if len(alternatives) == 1 or not all(alternatives):
        return first, min(alternatives, key=len)
    return first, [frozenset().union(*(min(needs, key=len) for needs in alternatives))]


def _characters_of_atom(atom: str) -> tuple[frozenset[str], Needs]:
    if atom in "^$~." or atom.startswith("[^"):
        return frozenset(() if atom in "^$" else (_ANY,)), []
    spans = (range(ord(first), ord(last) + 1) for first, last in re.findall("(.)-(.)", atom[1:-1]))
    characters = frozenset(atom[1:-1] or atom).union(*(map(chr, span) for span in spans))
    return characters, [characters]
