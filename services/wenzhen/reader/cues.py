"""The cues: words that say something of the findings near them. A new cue is a new word in cues.tsv.

The table is the one list of persons and of negations. A pattern elsewhere names its rows, through `regex`.
A row whose direction is `term` reaches nothing, and is there only to be named so.
"""

import csv
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from itertools import groupby, product
from pathlib import Path
from typing import NamedTuple

_ROW_NAMES = re.compile(r"\{([a-z_|]+)\}")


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


class Cue(NamedTuple):
    """A word of the table in a message, with every rule that lists it and its letter in the outline."""

    start: int
    end: int
    rules: tuple[Rule, ...] = ()
    categories: frozenset[Category] = frozenset()
    letter: str = "f"

    def says(self, *categories: Category) -> bool:
        """Whether the word is listed under one of these."""
        return not self.categories.isdisjoint(categories)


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


_ROWS = read_rows(Path(__file__).with_name("cues.tsv"))


@cache
def words(*names: str) -> tuple[str, ...]:
    """The words of these categories and terms."""
    if unknown := set(names) - {row["category"] for row in _ROWS}:
        raise ValueError(f"cues.tsv has no row named {min(unknown)}")
    return tuple(word for row in _ROWS if row["category"] in names for word in expand(row["words"]))


@cache
def regex(template: str) -> re.Pattern[str]:
    """A regular expression for folded text, in which `{child|sibling}` is any word of those rows."""
    return re.compile(_ROW_NAMES.sub(lambda names: _any_of(words(*names[1].split("|"))), template))


def find_cues(text: str) -> Iterator[Cue]:
    """The cues in folded text, from left to right, by longest match."""
    any_cue, meanings = _table()
    return (Cue(found.start(), found.end(), *meanings[found[0]]) for found in any_cue.finditer(text))


@cache
def _table() -> tuple[re.Pattern[str], dict[str, tuple[tuple[Rule, ...], frozenset[Category], str]]]:
    rules = defaultdict[str, tuple[Rule, ...]](tuple)
    for row in _ROWS:
        if row["direction"] != "term":
            rule = Rule(Category(row["category"]), row["direction"], row["scope"], row["place"])
            for word in set(expand(row["words"])):
                rules[word] += (rule,)
    categories = {word: frozenset(rule.category for rule in own) for word, own in rules.items()}
    meanings = {word: (rules[word], own, _letter(own)) for word, own in categories.items()}
    return re.compile(_any_of(rules)), meanings


def _letter(categories: frozenset[Category]) -> str:
    if Category.PSEUDO in categories or categories == {Category.AGENT}:
        return "x"
    return "j" if Category.JOINER in categories else "s" if Category.STOP in categories else "f"


def _any_of(choices: Iterable[str]) -> str:
    """Longest first, and grouped by first character so that a search tries only the words that could fit."""
    ordered = sorted(set(choices), key=lambda word: (word[0], -len(word), word))
    branches = []
    for first, group in groupby(ordered, key=lambda word: word[0]):
        rests = "|".join(re.escape(word[1:]) for word in group)
        branches.append(re.escape(first) + (rests and f"(?:{rests})"))
    return f"(?:{'|'.join(branches)})"
