"""A message in clauses, since a parent answers the several questions of one screen a clause at a time."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import accumulate, starmap

from wenzhen.common.caching import cached_property
from wenzhen.findings import Status
from wenzhen.history import units
from wenzhen.reader import Analysis, Doc, Kind, Mention
from wenzhen.reader.cues import find_cues, regex, words
from wenzhen.reader.decoding import TAGGED
from wenzhen.reader.wordlist import CARE

QUOTED_CHARACTERS = 24
STRAY_CHARACTERS = 2
DENIAL_REACH = 3
MOST_DENIALS = 20
MENTIONS_OF_A_WORDING = 4  # enough, and they keep a long text's cost linear

_HAN = re.compile("[\u4e00-\u9fff]")
_DENIAL = regex("{no_denial|but|severe}|(?P<denial>(?={not|none}){denied})")
_FUNCTION_WORDS = {*words("not"), *"的了得地着过有是就也都还很点一些个子上下里在和或像好多少大小时候这那"}
_CARE_ENDING = re.compile("(?:[片散膏剂丸药素林液贴栓浆囊粒菌宁灵唑定检查验超图镜规]|[a-z0-9])$")
_END = "[的了啊呀呢吧哦]*"
_THESE = "(?:(?:上面|以上|下面|后面)?的?(?:[这那]些|这几[个样种项])?(?:症状|情况|问题|方面)?)"
_FINE = "[都也还挺很蛮算较比]*(?:{fine|right}|恢复|好好|{about}?就这些|算了|ok)"
_NO = "(?:好像|应该|暂时|目前|那)?[都也倒]*{denied}(?:什么|啥)?(?:变化|过|补充|那种|那样)?"
_SMALL_TALK = regex(
    "{doctor|child|about}|你好|您好|请问|谢谢|嗯|哦|好的?|是的?|有的?|对了?|是这样|怎么办|补充一下|其实|左右|主要|比较|一下|刚好|[男女]|现在|[啊呢吧了呀]"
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
    Short.NOT_THE_REST: regex(f"(?:其[他它余]|别|剩下)的?{_THESE}(?:{_NO}|{_FINE}).*"),
    Short.UNSURE: regex("{speaker}?也?(?:{unknown}|{not}记得|记{not}清|忘)" + _END),
    Short.NONE: regex(f"{_THESE}[全都]+{_NO}{_END}"),
    Short.NO: regex(f"{_THESE}{_NO}{_THESE}{_END}"),
    Short.FINE: regex(f"{_THESE}{_FINE}{_END}"),
    Short.ALL: regex(f"{_THESE}[全都]+有点?{_END}"),
}
_ENDS_FINE = regex("(?<!{not}|太)" + f"{_FINE}{_END}$")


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


def sounds_like_care(mention: Mention, doc: Doc) -> bool:
    """The tagger alone may take any odd word for a drug or a test, so the word must look like one."""
    typed = doc.folded(mention.start, mention.end)
    return mention.kind in CARE and (mention.linked or bool(_CARE_ENDING.search(typed)))


def is_informative(folded: str) -> bool:
    """Whether there is more to some words than courtesy."""
    return bool(_HAN.search(_SMALL_TALK.sub("", folded)))


def _denials_in(folded: str) -> Iterator[re.Match[str]]:
    return (found for found in _DENIAL.finditer(folded) if found["denial"])


class Clauses:
    """The clauses of one reading, and how much of each is explained.

    `wordings` are the protocols' words that mean something here, and `shown` is what the parent may echo.
    """

    def __init__(self, analysis: Analysis, wordings: Container[str] = (), shown: Iterable[str] = ()) -> None:
        self._doc = doc = analysis.doc
        self.all = [
            Clause(*doc.source(each.start, each.end), doc.quote(each.start, each.end), folded)
            for each in doc.clauses
            if (folded := doc.words(each))
        ]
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

    def holding(self, typed: str, after: int) -> Clause | None:
        """The clause in which some words come soon after a position."""
        found = self._text.find(typed, after, after + 4 * QUOTED_CHARACTERS) if typed else -1
        return self.at(found) if found >= 0 else None

    def quotation(self, position: int) -> str:
        """The words around a position, which mean more to a doctor than a scrap of them."""
        clause = self.at(position)
        start = max(clause.start, min(position - QUOTED_CHARACTERS // 2, clause.end - QUOTED_CHARACTERS))
        typed = self._text[start : min(clause.end, start + 2 * QUOTED_CHARACTERS)]
        return units.shortened(units.one_line(typed), QUOTED_CHARACTERS)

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
        for start, end in self._all_denials[:MOST_DENIALS]:
            clause = self.at(start)
            yield (
                start,
                self._doc.folded(clause.start, start).rstrip("也都并"),
                self._doc.folded(end, clause.end),
            )

    def is_only(self, clause: Clause, start: int, end: int) -> bool:
        """Whether a clause is no more than a short answer around a stretch of it: 没有[发烧]."""
        rest = _SMALL_TALK.sub("", self._doc.folded(clause.start, start) + self._doc.folded(end, clause.end))
        return len(rest) <= STRAY_CHARACTERS + 1 and (not rest or bool(_SHORT[Short.NO].fullmatch(rest)))

    def names_something(self, clause: Clause) -> bool:
        """Whether a clause holds a finding, a drug, a number or one of the wordings."""
        return clause in self._naming

    def goes_beyond_numbers(self, clause: Clause) -> bool:
        """Whether a clause is more than an age, a number or a courtesy."""
        rest = self._without(self._numbers, clause)
        return not clause.short and is_informative(rest)

    def holds_a_denial(self, start: int, end: int) -> bool:
        """Whether a word of denial begins in a stretch."""
        return bisect_left(self._denials, start) < bisect_left(self._denials, end)

    def is_near_a_denial(self, start: int, end: int, ahead: int = 1) -> bool:
        """没照过蓝光 and 激素不敢用, which the reader may take for a yes."""
        clause = self.at(start)
        ahead += ahead and self._doc.folded(end, end + 1) in ("都", "也")
        after = self.holds_a_denial(end, min(end + ahead, clause.end))
        return after or self.holds_a_denial(max(start - DENIAL_REACH, clause.start), start)

    def in_context(self, mention: Mention) -> Mention:
        """A wording is denied by a denial just before or after it: 没看过, 胳膊不疼."""
        denied = mention.status is Status.PRESENT and self.is_near_a_denial(mention.start, mention.end)
        inside = any(_denials_in(self._doc.folded(mention.start, mention.end)))
        own = any(_denials_in(mention.name))
        return replace(mention, status=Status.ABSENT) if (denied or inside) and not own else mention

    @cached_property
    def content(self) -> set[str]:
        """The characters that carry the message's meaning, outside its short answers and its findings."""
        named = _listed_symptoms(self._analysis.findings)
        said = "".join(self._without(named, clause) for clause in self.all if not clause.short)
        return set(_HAN.findall(said)) - _FUNCTION_WORDS

    def _without(self, places: Container[int], clause: Clause) -> str:
        """A clause's folded words, less those at some places."""
        return "".join(self._doc.folded(i, i + 1) for i in range(clause.start, clause.end) if i not in places)

    @cached_property
    def _all_denials(self) -> list[tuple[int, int]]:
        return [self._doc.source(*found.span()) for found in _denials_in(self._doc.flat)]

    @cached_property
    def _denials(self) -> list[int]:
        """Where each begins, but for those inside a finding's own name, as in 睡不好."""
        names = _listed_symptoms(self._analysis.mentions)
        return [start for start, _ in self._all_denials if start not in names]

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
            if each.evidence != TAGGED or sounds_like_care(each, self._doc)
        ]

    @cached_property
    def _naming(self) -> set[Clause]:
        return {self.at(start) for start in (*self._numbers, *(start for start, _ in self._named))}

    @cached_property
    def _unexplained(self) -> list[int]:
        """How many Chinese characters that nothing explains stand before each position."""
        doc, shown = self._doc, set(self._shown)
        pairs = {each[i : i + 2] for each in shown for i in range(len(each) - 1)}
        said = [(cue.start, cue.end) for cue in find_cues(doc.flat)]
        said += (found.span() for found in _SMALL_TALK.finditer(doc.flat))
        said += ((i, i + 2) for i in range(len(doc.flat)) if doc.flat[i : i + 2] in pairs)
        known = self._numbers.union(*(range(*each) for each in (*self._named, *starmap(doc.source, said))))
        stray = {
            doc.origins[each.start()] for each in _HAN.finditer(doc.flat) if each[0] not in shown
        } - known
        return list(accumulate((i in stray for i in range(len(self._text))), initial=0))


def _listed_symptoms(mentions: Iterable[Mention]) -> set[int]:
    """The places of the symptoms that the concept table has words for."""
    listed = (each for each in mentions if each.kind is Kind.SYMPTOM and each.evidence != TAGGED)
    return {i for each in listed for i in range(each.start, each.end)}
