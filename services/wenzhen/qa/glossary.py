"""The things that parents ask about, each under one name: 美林 is 布洛芬, and 拉肚子 is 腹泻."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from wenzhen.qa.text import fold
from wenzhen.reader.cues import expand, read_rows

GLOSSARY = Path(__file__).with_name("glossary.tsv")
PLAIN_KINDS = ("filler", "word")  # these name nothing that a question could be about
_PUNCTUATION = re.compile(r"(?:(?!(?<=\d)\.\d)[\W_])+")


@dataclass(frozen=True, slots=True)
class Term:
    """A name with its other wordings. `broader` is the name of the term that includes it, if any."""

    kind: str
    name: str
    broader: str
    wordings: tuple[str, ...]


class Glossary:
    """Finds terms by longest match."""

    def __init__(self, terms: Iterable[Term]) -> None:
        self.terms = list(terms)
        self._by_wording = {wording: term for term in self.terms for wording in term.wordings}
        longest_first = sorted(self._by_wording, key=len, reverse=True)
        self._pattern = re.compile("|".join(map(_whole, longest_first)))

    def find(self, text: str) -> list[Term]:
        """The things that a text names."""
        found = (self._by_wording[wording] for wording in self._pattern.findall(fold(text)))
        return [term for term in found if term.kind not in PLAIN_KINDS]

    def broader(self, term: Term) -> Iterator[str]:
        """The names of all that include `term`, nearest first."""
        while term.broader:
            yield term.broader
            term = self._by_wording[term.broader]

    def standardise(self, text: str) -> str:
        """The text with every term under its name, no greetings, and a comma for any punctuation."""
        named = self._pattern.sub(lambda found: self._by_wording[found[0]].name, fold(text))
        return _PUNCTUATION.sub(",", named).strip(",") or text


def _whole(wording: str) -> str:
    """A pattern that does not match inside a Latin word: ct is not in doctor."""
    return re.escape(wording) if not wording.isascii() else f"(?<![a-z]){re.escape(wording)}(?![a-z])"


@cache
def shipped_glossary() -> Glossary:
    """The glossary that comes with wenzhen. The verifier was trained on its names."""
    return Glossary(
        Term(row["kind"], row["name"], row["broader"], (*row["name"].split(), *expand(row["words"])))
        for row in read_rows(GLOSSARY)
    )
