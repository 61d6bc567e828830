"""The pieces of a record, each with the turns that it comes from, and the two voices that word them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from wenzhen.findings import Status
from wenzhen.history import units
from wenzhen.history.chart import Chart, Fact, Topic
from wenzhen.history.picture import Picture
from wenzhen.reader.cues import regex

QUOTING = "家长述“"
_REMARKS = {"remark": "家长述", "correction": "家长核对后更正、补充："}
_AROUND_AN_ALLERGEN = regex("^.?对|(?:[也都会有]|{negator})*过敏.*")


class Statement(NamedTuple):
    """One thing that the parent said. Turn 0 is the registration."""

    text: str
    turns: tuple[int, ...]


@dataclass(frozen=True)
class Section:
    """One part of the record. Its statements, put end to end, are its text."""

    title: str
    text: str
    statements: tuple[Statement, ...] = ()

    @classmethod
    def of(cls, title: str, statements: Sequence[Statement]) -> "Section":
        """A section of statements that have their punctuation."""
        return cls(title, "".join(each.text for each in statements), tuple(statements))


@dataclass(frozen=True)
class Voice:
    """Words for the doctor, or if `lay` for the parent."""

    picture: Picture
    lay: bool

    @property
    def chart(self) -> Chart:
        """The facts."""
        return self.picture.chart

    def either(self, clinical: str, lay: str) -> str:
        """The wording for this voice."""
        return lay if self.lay else clinical

    def name(self, fact: Fact) -> str:
        """A concept's term or label, or else the parent's wording."""
        label = self.picture.label(fact.name).partition("，")[0]  # a comma would end the list that it is in
        return units.one_line(self.either(self.picture.term(fact.name), label))

    def own_name(self, fact: Fact) -> str:
        """A drug or test as the parent named it, with the generic name beside it: 美林（布洛芬）."""
        typed, name = units.one_line(fact.label), units.one_line(fact.name)
        if not typed or name.lower() in typed.lower():
            return typed or name
        return typed if self.lay else f"{typed}（{name}）"

    def allergen(self, fact: Fact) -> str:
        """What the child is allergic to, by the parent's own name for it."""
        return self.own_name(replace(fact, label=_AROUND_AN_ALLERGEN.sub("", fact.label) * bool(fact.name)))

    def is_quoted(self, words: str) -> bool:
        """Whether some of the parent's words stand in the record already, within a quotation."""
        quoting = (f for f in self.chart.about(Topic.DETAIL) if f.name[-1].isdigit())
        return any(words in fact.value for fact in quoting)

    def details(self, place: str) -> list[Fact]:
        """The answers that belong with a heading, a protocol or a stage."""
        return [fact for fact in self.chart.about(Topic.DETAIL) if fact.about == place]

    def phrase(self, fact: Fact) -> Statement:
        """One answer. A remark that answers no question is marked as the parent's words."""
        if lead := _REMARKS.get(fact.name.partition(":")[0]):
            words = units.one_line(fact.value)
            lead = f"问及{fact.label}时{lead}" if fact.label else lead
            return Statement(self.either(f"{lead}“{words}”", words.rstrip("。")), fact.turns)
        return Statement(units.one_line(self.either(fact.value, fact.label or fact.value)), fact.turns)

    def phrases(self, facts: Iterable[Fact]) -> list[Statement]:
        """The answers that say something."""
        return [self.phrase(fact) for fact in facts if fact.status is not Status.UNSURE]


def turns_of(pieces: Iterable[Fact | Statement]) -> tuple[int, ...]:
    """Every turn that any of them comes from."""
    return tuple(sorted({turn for piece in pieces for turn in piece.turns}))


def listed(template: str, facts: Sequence[Fact], name: Callable[[Fact], str]) -> Iterator[Statement]:
    """One statement for several facts, such as 无咳嗽、呕吐, or none for none."""
    if facts:
        yield Statement(template.replace("{}", "、".join(dict.fromkeys(map(name, facts)))), turns_of(facts))


def unknown(voice: Voice, answers: Iterable[Fact]) -> Iterator[Statement]:
    """What was asked, and the parent did not know. The parent need not be told that."""
    unsure = [fact for fact in answers if fact.status is Status.UNSURE and not voice.lay]
    yield from listed("{}不详", unsure, lambda fact: fact.value)


def sentence(pieces: Iterable[Statement], opening: str = "") -> list[Statement]:
    """Pieces joined by commas and ended by a full stop. One that repeats another is dropped."""
    distinct: dict[str, Statement] = {}
    for piece in pieces:
        twin = distinct.get(piece.text)
        distinct[piece.text] = Statement(piece.text, turns_of([twin, piece])) if twin else piece
    joined: list[Statement] = []
    for piece in distinct.values():
        if joined and piece.text.startswith(QUOTING) and joined[-1].text.startswith(QUOTING):
            text = joined[-1].text + piece.text[len(QUOTING) - 1 :]
            joined[-1] = Statement(text, turns_of([joined[-1], piece]))
        else:
            joined.append(piece)
    last = len(joined) - 1
    return [
        Statement(opening * (place == 0) + piece.text + "，。"[place == last], piece.turns)
        for place, piece in enumerate(joined)
    ]
