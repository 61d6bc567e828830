"""The cues: words that say something of the findings near them. A new cue is a new word in cues.tsv."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from itertools import product
from pathlib import Path


class Category(StrEnum):
    """What a cue says. Each is described in docs/language.md."""

    DENIED = "denied"
    DOUBTED = "doubted"
    UNKNOWN = "unknown"
    ASKED = "asked"
    SUPPOSED = "supposed"
    NEARLY = "nearly"
    CHILD = "child"
    SELF = "self"
    SIBLING = "sibling"
    ELDER = "elder"
    YOUNGER = "younger"
    FAMILY = "family"
    OTHER = "other"
    NOW = "now"
    OVER = "over"
    LATELY = "lately"
    EARLIER = "earlier"
    ONSET = "onset"
    SUDDEN = "sudden"
    HABITUAL = "habitual"
    MILD = "mild"
    SEVERE = "severe"
    EFFECT = "effect"
    SURROUNDINGS = "surroundings"
    MISTAKE = "mistake"
    # These say nothing themselves, and only shape the scopes of the others.
    FILLER = "filler"
    JOINER = "joiner"
    STOP = "stop"
    AGENT = "agent"
    PSEUDO = "pseudo"


@dataclass(frozen=True, slots=True, eq=False)  # hashed by identity, which is quick
class Rule:
    """One row of the table, without its words. `place` is where in its clause the cue has to stand."""

    category: Category
    direction: str = ""  # forward, backward or both
    scope: str = ""  # a key of scopes.SCOPES
    place: str = ""  # first, last, question or anywhere


@dataclass(frozen=True, slots=True)
class Cue:
    """A word of the table in a message, with every rule that lists it."""

    start: int
    end: int
    rules: tuple[Rule, ...]

    @property
    def letter(self) -> str:
        """What the word is in the outline of a message."""
        return _letter(self.rules)

    def says(self, *categories: Category) -> bool:
        """Whether the word is listed under one of these."""
        return not _categories(self.rules).isdisjoint(categories)


@cache
def _categories(rules: tuple[Rule, ...]) -> frozenset[Category]:
    return frozenset(rule.category for rule in rules)


@cache
def _letter(rules: tuple[Rule, ...]) -> str:
    categories = _categories(rules)
    if Category.PSEUDO in categories or categories == {Category.AGENT}:
        return "x"
    return "j" if Category.JOINER in categories else "s" if Category.STOP in categories else "f"


def read_rows(path: Path) -> list[dict[str, str]]:
    """The rows of one of the reader's own tables."""
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE, restval=""))


def expand(words: str) -> Iterator[str]:
    """The words of a cell. Braces hold choices: {不,没}{,太}好 is four words."""
    for word in words.split():
        parts = re.split(r"\{(.*?)\}", word)
        choices = (part.split(",") if index % 2 else [part] for index, part in enumerate(parts))
        yield from map("".join, product(*choices))


@cache
def _table() -> tuple[dict[str, tuple[Rule, ...]], dict[str, list[int]]]:
    """The rules of each word, and the lengths of the words that each character begins, longest first."""
    rules: dict[str, tuple[Rule, ...]] = {}
    for row in read_rows(Path(__file__).with_name("cues.tsv")):
        rule = Rule(Category(row["category"]), row["direction"], row["scope"], row["place"])
        for word in set(expand(row["words"])):
            rules[word] = (*rules.get(word, ()), rule)
    lengths: dict[str, set[int]] = {}
    for word in rules:
        lengths.setdefault(word[0], set()).add(len(word))
    return rules, {first: sorted(found, reverse=True) for first, found in lengths.items()}


def find_cues(text: str) -> Iterator[Cue]:
    """The cues in folded text, from left to right, by longest match."""
    rules, lengths = _table()
    reached = 0
    for start, character in enumerate(text):
        if start >= reached and character in lengths:
            for length in lengths[character]:
                if (word := text[start : start + length]) in rules:
                    reached = start + len(word)
                    yield Cue(start, reached, rules[word])
                    break


@cache
def pattern(*categories: Category) -> str:
    """A regular expression for any word of these categories, so that no module keeps its own list."""
    words = [
        word for word, rules in _table()[0].items() if any(rule.category in categories for rule in rules)
    ]
    return f"(?:{'|'.join(map(re.escape, sorted(words, key=lambda word: (-len(word), word))))})"
