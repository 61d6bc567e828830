"""Finds listed wordings by longest match, also with words inside them: 肚子[有点]疼."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from wenzhen import concepts
from wenzhen.concepts.spelling import fold
from wenzhen.reader.analysis import Kind, Span
from wenzhen.reader.cues import expand, read_rows, regex
from wenzhen.reader.doc import Doc

CARE = (Kind.DRUG, Kind.TEST, Kind.PROCEDURE)

_INSERTED = regex(
    "{hardly}|{is_not}很|{for_no_reason}|{not}有?"
    "|(?<=[了过])(?:{numeral}|[好多]){1,3}(?:[天次回周]|个?(?:星期|礼拜|月))的?"
    "|{inserted}"
)
_MOST_INSERTIONS = 3
_OTHER_SENSES = regex("{other_sense}")  # ordinary words that hold a short wording
_REMEDY_AFTER = regex(
    "(?:止咳|清热|的|类|口服|特)?(?:{remedy}|灵(?!活)|针(?![对尖])|(?P<other>(?:(?<=[感口病痘状毒咳肝冠核泻冒菌流])|(?<=[肺腺脑膜]炎|[麻风疱]疹))疫苗|门诊|奶粉))"
)
_REMEDY_BEFORE = regex("(?:(?<!{not}|防)止|(?<![消雾变])化|[祛镇抗]|(?<!水)平)$")
_DOSAGE_FORM = regex("{dosage_form}")
# A bare 拉 is any stool. Paired with 吐, as in 又吐又拉 and 连拉带吐, it is diarrhoea.
_BESIDE_VOMITING = regex("(?<=吐)[又带边]拉(?![着住开了]|{not})|拉[又带边](?=吐)")


def names_a_remedy(text: str, start: int, end: int) -> bool:
    """Whether a symptom's wording is part of a medicine's name or use: 感冒灵, 退烧药, 止咳."""
    if text.endswith("奶瓣", 0, end):  # 奶瓣颗粒 are curds
        return False
    return bool(_REMEDY_BEFORE.search(text, max(0, start - 1), start) or _REMEDY_AFTER.match(text, end))


def kind_of(concept: concepts.Concept) -> Kind:
    """A concept of the kind "test" is what a test found, and stands in the record as a diagnosis does."""
    return Kind.SYMPTOM if concept.kind is concepts.Kind.SYMPTOM else Kind.DIAGNOSIS


@dataclass(slots=True)
class _Node:
    entry: tuple[str | None, Kind] | None = None
    children: dict[str, "_Node"] = field(default_factory=dict)


class WordList:
    """Wordings, each with its name and kind, as a trie, so that a search takes time linear in the text."""

    def __init__(self, entries: Iterable[tuple[str, str | None, Kind]]) -> None:
        self._root = _Node()
        for wording, name, kind in entries:
            node = self._root
            for character in Doc(wording).flat:
                node = node.children.setdefault(character, _Node())
            node.entry = name, kind

    @classmethod
    def of(cls, table: concepts.ConceptTable) -> "WordList":
        """The common drugs, tests and procedures, and every wording of the concept table."""
        return cls([*_care_entries(), *_concept_entries(table)])

    def find(self, doc: Doc) -> list[Span]:
        """The wordings in a message, from left to right, none overlapping."""
        return self.find_in(doc.flat)

    def find_in(self, text: str) -> list[Span]:
        """The same for text that is folded already."""
        spans: list[Span] = []
        other_senses = {found.start(): found.end() for found in _OTHER_SENSES.finditer(text)}
        paired = {text.index("拉", each.start()): each.span() for each in _BESIDE_VOMITING.finditer(text)}
        firsts, reached = self._root.children, 0
        for start, character in enumerate(text):
            if start < reached:
                continue
            reached = other_senses.get(start, 0)
            if character not in firsts:
                continue
            matches = self._walk(firsts[character], text, start, start + 1, ())
            span = max(matches, key=lambda span: span.end, default=None)
            if span is None and (pair := paired.get(start)):
                span = Span(*pair, "腹泻", Kind.SYMPTOM)
            if span is None or span.end < reached:
                continue
            reached = span.end
            if span.kind is Kind.DRUG and (form := _DOSAGE_FORM.match(text, span.end)):
                span, reached = Span(start, form.end(), span.name, Kind.DRUG), form.end()
            if span.kind in CARE or not names_a_remedy(text, start, span.end):
                spans.append(span)
            elif (remedy := _REMEDY_AFTER.match(text, span.end)) and not remedy["other"]:
                first = start - bool(_REMEDY_BEFORE.search(text, max(0, start - 1), start))
                spans.append(Span(first, reached := remedy.end(), None, Kind.DRUG))
        return spans

    def _walk(
        self, node: _Node, text: str, start: int, position: int, gaps: tuple[tuple[int, int], ...]
    ) -> Iterator[Span]:
        """Of two matches as long, the one without insertions comes first."""
        if node.entry:
            yield Span(start, position, *node.entry, gaps)
        while node.children:
            if child := node.children.get(text[position : position + 1]):
                yield from self._walk(child, text, start, position + 1, gaps)
            # One character alone is too weak a start, unless it is a verb or a part of the body: 流了鼻涕.
            weak = position == start + 1 and text[start] not in "头脸眼腿脚手嘴痰尿"
            if len(gaps) == _MOST_INSERTIONS or (weak and text[start] not in "发流打拉出起放抽验查拍输照"):
                return
            inserted = _INSERTED.match(text, position)
            if not inserted or (weak and inserted[0] not in "了过着个"):
                return
            position, gaps = inserted.end(), (*gaps, inserted.span())


@cache
def _care_entries() -> list[tuple[str, str | None, Kind]]:
    return [
        (fold(wording), row["name"] or None, Kind(row["kind"]))
        for row in read_rows(Path(__file__).with_name("care.tsv"))
        for wording in (*row["name"].split(), *expand(row["words"]))
    ]


def _concept_entries(table: concepts.ConceptTable) -> Iterator[tuple[str, str, Kind]]:
    for concept in table:
        kind = kind_of(concept)
        for wording in concept.wordings:
            # 小儿咳嗽 is a condition in a case file, but "the child coughs" in a message.
            if not (kind is Kind.DIAGNOSIS and wording.startswith("小儿") and table.find(wording[2:])):
                yield wording, concept.name, kind
