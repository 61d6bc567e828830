"""A message in clauses, since a parent answers the several questions of one screen a clause at a time."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import accumulate, islice

from wenzhen.common.caching import cached_property
from wenzhen.findings import Status
from wenzhen.history import units
from wenzhen.reader import Analysis, Doc, Kind, Mention
from wenzhen.reader.cues import Category, find_cues, pattern
from wenzhen.reader.decoding import TAGGED

QUOTED_CHARACTERS = 24
STRAY_CHARACTERS = 2
DENIAL_REACH = 3
MOST_DENIALS = 20
MENTIONS_OF_A_WORDING = 4  # enough, and they keep a long text's cost linear

_HAN = re.compile("[\u4e00-\u9fff]")
_PIECE = re.compile(r".+?(?:(?<=[有敏好常凉养乳]) +(?=\d)|$)", re.DOTALL)
_NUMBERING = re.compile(r"^\d[.、:)]")
_DENIAL = re.compile(f"(?<!有)(?=[没无未不])(?!不过|不是有|不停|不断|不错){pattern(Category.DENIED)}")
_FUNCTION_WORDS = set("的了得地着过有没不是就也都还很点一些个子上下里在和或像好多少大小时候这那")
CARE = (Kind.DRUG, Kind.TEST, Kind.PROCEDURE)
_CARE_ENDING = re.compile("(?:[片散膏剂丸药素林液贴栓浆囊粒菌宁灵唑定检查验超图镜规]|[a-zA-Z0-9])$")
_END = "[的了啊呀呢吧哦]*"
_THESE = "(?:(?:上面|以上|下面|后面)?的?(?:[这那]些|这几[个样种项])?(?:症状|情况|问题|方面)?)"
_FINE = (
    "[都也还挺很蛮算较比]*(?:正常|好|行|可以|不错|没问题|没事|对|没错|无误"
    "|恢复|好好|正确|确认(?:无误)?|是的没错|(?:差不多)?就这些|算了|ok|[和跟]平[时常](?:一样|差不多))"
)
_NO = f"(?:好像|应该|暂时|目前|那)?[都也倒]*{pattern(Category.DENIED)}(?:什么|啥)?(?:变化|过|补充|那种|那样)?"
_SMALL_TALK = re.compile(
    "你好|您好|医生|大夫|请问|谢谢|嗯|哦|好的?|是的?|有的?|对了?|是这样|怎么办|补充一下|其实|大概|左右|差不多|主要|比较|一下|刚好|孩子|宝宝|小[孩儿]|我家|[男女][孩宝]?|现在|[啊呢吧了呀]"
)


class Short(Enum):
    """A clause that is an answer and nothing more."""

    NO = auto()
    NONE = auto()  # 都没有
    FINE = auto()
    UNSURE = auto()
    ALL = auto()  # 都有
    NOT_THE_REST = auto()  # 其他都没有


_SHORT = {
    Short.NOT_THE_REST: re.compile(f"(?:其[他它余]|别|剩下)的?{_THESE}(?:{_NO}|{_FINE}).*"),
    Short.UNSURE: re.compile(f"我?也?(?:{pattern(Category.UNKNOWN)}|不记得|记不清|忘){_END}"),
    Short.NONE: re.compile(f"{_THESE}[全都]+{_NO}{_END}"),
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


def sounds_like_care(mention: Mention, text: str) -> bool:
    """The tagger alone may take any odd word for a drug or a test, so the word must look like one."""
    typed = text[mention.start : mention.end]
    return mention.kind in CARE and (mention.linked or bool(_CARE_ENDING.search(typed)))


def is_informative(words: str) -> bool:
    """Whether there is more to some words than courtesy."""
    return bool(_HAN.search(_SMALL_TALK.sub("", words)))


class Clauses:
    """The clauses of one reading, and how much of each is explained.

    `wordings` are the protocols' words that mean something here, and `shown` is what the parent may echo.
    """

    def __init__(self, analysis: Analysis, wordings: Container[str] = (), shown: Iterable[str] = ()) -> None:
        self._doc = doc = Doc(analysis.text)
        self.all = []
        for clause in doc.clauses if doc.text else ():
            start, end = doc.source(clause.start, clause.end)
            # To the reader the blank in 都没有 39周 parts nothing, as in 体温 39度.
            for piece in _PIECE.finditer(analysis.text, start, end):
                words = piece[0].strip()
                if folded := _NUMBERING.sub(
                    "",
                    Doc(words).text if piece.span() != (start, end) else doc.text[clause.start : clause.end],
                ):
                    self.all.append(Clause(*piece.span(), words, folded))
        self._starts = [clause.start for clause in self.all]
        self._analysis, self._text, self._wordings, self._shown = analysis, analysis.text, wordings, shown
        self._mentions: dict[str, list[Mention]] = {}
        for mention in analysis.of(Kind.DETAIL):
            if len(same := self._mentions.setdefault(mention.name, [])) < MENTIONS_OF_A_WORDING:
                same.append(mention)

    def at(self, position: int) -> Clause:
        """The clause that holds a position in the text."""
        place = bisect_right(self._starts, position) - 1
        return self.all[max(place, 0)] if self.all else Clause(0, 0, "", "")

    def holding(self, words: str, after: int) -> Clause | None:
        """The clause in which some words come soon after a position."""
        found = self._text.find(words, after, after + 4 * QUOTED_CHARACTERS) if words else -1
        return self.at(found) if found >= 0 else None

    def quotation(self, position: int) -> str:
        """The words around a position, which mean more to a doctor than a scrap of them."""
        clause = self.at(position)
        start = max(clause.start, min(position - QUOTED_CHARACTERS // 2, clause.end - QUOTED_CHARACTERS))
        words = self._text[start : min(clause.end, start + 2 * QUOTED_CHARACTERS)]
        return units.shortened(units.one_line(words), QUOTED_CHARACTERS)

    def mentions(self, *wordings: str) -> list[Mention]:
        """Where these wordings occur."""
        return [mention for wording in wordings for mention in self._mentions.get(wording, ())]

    def has(self, short: Short) -> bool:
        """Whether any clause is this short answer."""
        return any(clause.short is short for clause in self.all)

    def stray(self, clause: Clause) -> int:
        """How many characters of a clause are left once its known words are taken out."""
        return self._unexplained[clause.end] - self._unexplained[clause.start]

    def is_plain(self, clause: Clause, strictly: bool = False) -> bool:
        """Whether hardly any are."""
        return self.stray(clause) <= (STRAY_CHARACTERS if strictly else STRAY_CHARACTERS + 1)

    def denials(self) -> Iterator[tuple[int, str, str]]:
        """Where each of the first few denials stands, and the words of its clause before and after it."""
        for found in islice(_DENIAL.finditer(self._text), MOST_DENIALS):
            clause = self.at(found.start())
            after = self._text[found.end() : clause.end]
            yield found.start(), self._text[clause.start : found.start()].rstrip("也都并"), after

    def is_only(self, clause: Clause, start: int, end: int) -> bool:
        """Whether a clause is no more than a short answer around a stretch of it: 没有[发烧]."""
        rest = _SMALL_TALK.sub("", self._text[clause.start : start] + self._text[end : clause.end])
        return len(rest) <= STRAY_CHARACTERS + 1 and (not rest or bool(_SHORT[Short.NO].fullmatch(rest)))

    def names_something(self, clause: Clause) -> bool:
        """Whether a clause holds a finding, a drug, a number or one of the wordings."""
        return clause in self._naming

    def goes_beyond_numbers(self, clause: Clause) -> bool:
        """Whether a clause is more than an age, a number or a courtesy."""
        rest = "".join(self._text[i] for i in range(clause.start, clause.end) if i not in self._numbers)
        return not clause.short and is_informative(rest)

    def holds_a_denial(self, start: int, end: int) -> bool:
        """Whether a word of denial begins in a stretch."""
        return bisect_left(self._denials, start) < bisect_left(self._denials, end)

    def is_near_a_denial(self, start: int, end: int, ahead: int = 1) -> bool:
        """没照过蓝光 and 激素不敢用, which the reader may take for a yes."""
        clause = self.at(start)
        ahead += ahead and self._text.startswith(("都", "也"), end)
        after = self.holds_a_denial(end, min(end + ahead, clause.end))
        return after or self.holds_a_denial(max(start - DENIAL_REACH, clause.start), start)

    def in_context(self, mention: Mention) -> Mention:
        """A wording is denied by a denial just before or after it: 没看过, 胳膊不疼."""
        denied = mention.status is Status.PRESENT and self.is_near_a_denial(mention.start, mention.end)
        inside = bool(_DENIAL.search(self._text, mention.start, mention.end))
        own = bool(_DENIAL.search(mention.name))
        return replace(mention, status=Status.ABSENT) if (denied or inside) and not own else mention

    @cached_property
    def content(self) -> set[str]:
        """The characters that carry the message's meaning, outside its short answers and its findings."""
        named = {
            i
            for m in self._analysis.findings
            if m.kind is Kind.SYMPTOM
            for i in range(m.start, m.end)
            if m.evidence != TAGGED
        }
        said = "".join(
            self._text[i] for c in self.all if not c.short for i in range(c.start, c.end) if i not in named
        )
        return set(_HAN.findall(said)) - _FUNCTION_WORDS

    @cached_property
    def _denials(self) -> list[int]:
        """Where each begins, but for those inside a finding's own name, as in 睡不好."""
        names = {
            i
            for m in self._analysis.mentions
            if m.kind is Kind.SYMPTOM and m.evidence != TAGGED
            for i in range(m.start, m.end)
        }
        return [found.start() for found in _DENIAL.finditer(self._text) if found.start() not in names]

    @cached_property
    def _numbers(self) -> set[int]:
        analysis = self._analysis
        readings = (each for fix in analysis.corrections for each in fix.readings)
        return {i for each in (*analysis.measurements, *readings) for i in range(each.start, each.end)}

    @cached_property
    def _named(self) -> list[tuple[int, int]]:
        return [
            (each.start, each.end)
            for each in self._analysis.mentions
            if (each.name in self._wordings if each.kind is Kind.DETAIL else each.kind is not Kind.SIGN)
            if each.evidence != TAGGED or sounds_like_care(each, self._text)
        ]

    @cached_property
    def _naming(self) -> set[Clause]:
        return {self.at(start) for start in (*self._numbers, *(start for start, _ in self._named))}

    @cached_property
    def _unexplained(self) -> list[int]:
        """How many Chinese characters that nothing explains stand before each position."""
        text, shown = self._text, set(self._shown)
        pairs = {words[i : i + 2] for words in shown for i in range(len(words) - 1)}
        stretches = [
            *self._named,
            *(self._doc.source(cue.start, cue.end) for cue in find_cues(self._doc.flat)),
        ]
        stretches += (found.span() for found in _SMALL_TALK.finditer(text))
        stretches += ((i, i + 2) for i in range(len(text)) if text[i : i + 2] in pairs)
        known = self._numbers.union(*(range(*each) for each in stretches))
        stray = (
            i not in known and each not in shown and bool(_HAN.match(each)) for i, each in enumerate(text)
        )
        return list(accumulate(stray, initial=0))
