"""A message in clauses, since a parent answers the several questions of one screen a clause at a time."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from wenzhen.history import units
from wenzhen.reader import Analysis, Doc, Kind, Mention
from wenzhen.reader.cues import Category, find_cues, pattern

QUOTED_CHARACTERS = 24
MENTIONS_OF_A_WORDING = 4  # enough, and they keep a long text's cost linear

_HAN = re.compile("[\u4e00-\u9fff]")
_NUMBERING = re.compile(r"^\d[.、:)]")
_END = "[的了啊呀呢吧哦]*"
_THESE = "(?:(?:上面|以上|下面)?的?(?:这些|这几[个样种项])?(?:症状|情况|问题|方面)?)"
_FINE = "[都也还挺很蛮算较比]*(?:正常|好|行|可以|不错|没问题|没事|ok|[和跟]平[时常](?:一样|差不多))"
_NO = f"(?:好像|应该|暂时|目前)?[都也倒]*{pattern(Category.DENIED)}(?:什么|啥)?(?:变化|过)?"
_SMALL_TALK = re.compile(
    "你好|您好|医生|大夫|请问|谢谢|嗯|哦|好的?|是的?|有的?|对了?|怎么办|孩子|宝宝|小[孩儿]|我家|[男女][孩宝]?|现在|[啊呢吧了呀]"
)


class Short(Enum):
    """A clause that is an answer and nothing more."""

    NO = auto()
    FINE = auto()
    UNSURE = auto()
    ALL = auto()  # 都有
    NOT_THE_REST = auto()  # 其他都没有


_SHORT = {
    Short.NOT_THE_REST: re.compile(f"(?:其[他它余]|别|剩下)的?{_THESE}(?:{_NO}|{_FINE}).*"),
    Short.UNSURE: re.compile(f"我?也?(?:{pattern(Category.UNKNOWN)}|不记得|记不清|忘){_END}"),
    Short.NO: re.compile(f"{_THESE}{_NO}{_THESE}{_END}"),
    Short.FINE: re.compile(f"{_THESE}{_FINE}{_END}"),
    Short.ALL: re.compile(f"{_THESE}[全都]+有点?{_END}"),
}
_ENDS_FINE = re.compile(f"(?<![不太没]){_FINE}{_END}$")


@dataclass(frozen=True)
class Clause:
    """`words` are as typed, and `folded` as the reader spells them."""

    start: int
    end: int
    words: str
    folded: str

    @cached_property
    def short(self) -> Short | None:
        """Which short answer it is, if it is one."""
        return next((kind for kind, form in _SHORT.items() if form.fullmatch(self.folded)), None)

    @property
    def sounds_fine(self) -> bool:
        """喝水还可以."""
        return bool(_ENDS_FINE.search(self.folded))

    @property
    def says_something(self) -> bool:
        """Whether it is worth a doctor's reading."""
        return not self.short and is_informative(self.folded)


def is_informative(words: str) -> bool:
    """Whether there is more to some words than courtesy."""
    return bool(_HAN.search(_SMALL_TALK.sub("", words)))


class Clauses:
    """The clauses of one reading, and where the protocols' wordings stand in them."""

    def __init__(self, analysis: Analysis) -> None:
        doc = Doc(analysis.text)
        self.all = []
        for clause in doc.clauses:
            start, end = doc.source(clause.start, clause.end)
            if folded := _NUMBERING.sub("", doc.text[clause.start : clause.end]):
                self.all.append(Clause(start, end, analysis.text[start:end], folded))
        self._starts = [clause.start for clause in self.all]
        self._text = analysis.text
        self._mentions: dict[str, list[Mention]] = {}
        for mention in analysis.of(Kind.DETAIL):
            if len(same := self._mentions.setdefault(mention.name, [])) < MENTIONS_OF_A_WORDING:
                same.append(mention)

    def at(self, position: int) -> Clause:
        """The clause that holds a position in the text."""
        place = bisect_right(self._starts, position) - 1
        return self.all[max(place, 0)] if self.all else Clause(0, 0, "", "")

    def quotation(self, position: int) -> str:
        """The words around a position, which mean more to a doctor than a scrap of them."""
        clause = self.at(position)
        start = (
            max(clause.start, position - QUOTED_CHARACTERS // 2)
            if len(clause.words) > QUOTED_CHARACTERS
            else clause.start
        )
        return units.shortened(
            units.one_line(self._text[start : clause.end][: 2 * QUOTED_CHARACTERS]), QUOTED_CHARACTERS
        )

    def mentions(self, *wordings: str) -> list[Mention]:
        """Where these wordings occur."""
        return [mention for wording in wordings for mention in self._mentions.get(wording, ())]

    def is_denied_after(self, mention: Mention) -> bool:
        """家里没人咳: a denial later in the clause makes a word the subject, and no answer."""
        rest = self._text[mention.end : self.at(mention.start).end]
        return any(cue.says(Category.DENIED) and cue.start < 3 for cue in find_cues(rest[:8]))

    def has(self, short: Short) -> bool:
        """Whether any clause is this short answer."""
        return any(clause.short is short for clause in self.all)
