"""A message in clauses, since a parent answers the several questions of one screen a clause at a time."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import accumulate, pairwise

from wenzhen.common.caching import cached_property
from wenzhen.findings import Status
from wenzhen.history import units
from wenzhen.history.picture import Picture
from wenzhen.history.recording import Entry
from wenzhen.history.seams import seams
from wenzhen.reader import Analysis, Doc, Kind, Mention, When
from wenzhen.reader.analysis import places
from wenzhen.reader.cues import find_cues, regex, words
from wenzhen.reader.decoding import TAGGED
from wenzhen.reader.wordlist import CARE

QUOTED_CHARACTERS = 24
STRAY_CHARACTERS = 2
DENIAL_REACH = 3
MENTIONS_OF_A_WORDING = 4  # enough, and they keep a long text's cost linear

_HAN = re.compile("[\u4e00-\u9fff]")
_DENIAL = regex("{no_denial|but|severe}|(?P<denial>(?={not|none}){denied})")
_FUNCTION_WORDS = {*words("not"), *"的了得地着过有是就也都还很点一些个子上下里在和或像好多少大小时候这那"}
_CARE_ENDING = re.compile("(?:[片散膏剂丸药素林液贴栓浆囊粒菌宁灵唑定检查验超图镜规]|[a-z0-9])$")
_OUTCOME = re.compile("[阴阳]性")
_DENIES_NOTHING = regex("(?!{reply_no}){complement|mild|effect}")
_LONGEST_CUE = 6
_GOES_ON = re.compile(".?了(?:就|又|再)")
_AT_AN_AGE = regex("{numeral}{1,2}(?:岁|个月)[多半]?(?:的时候|时|那年)")
_END = "[的了啊呀呢吧哦啦]*"
_THESE = "(?:(?:上面|以上|下面|后面)?的?(?:[这那][些种]|这几[个样种项])?(?:症状|情况|现象|问题|方面)?)"
_FINE = "[都也还挺很蛮算较比]*(?:{fine|right}|恢复|好好|{about}?就这些|算了|ok)"
_NO = "(?:好像|应该|暂时|目前|那)?[都也倒]*{denied}(?:什么|啥)?(?:变化|过|补充|那样)?"
_SMALL_TALK = regex("{small_talk|doctor|child|about}")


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
    Short.UNSURE: regex("{speaker}?也?(?:{unknown}|{not}记得|记{not}清|忘记?)" + _END),
    Short.NONE: regex(f"{_THESE}[全都]+{_NO}{_END}"),
    Short.NO: regex(f"{_THESE}{_NO}{_THESE}{_END}"),
    Short.FINE: regex(f"{_THESE}{_FINE}{_END}"),
    Short.ALL: regex(f"{_THESE}[全都]+有点?{_END}"),
}
SOUNDS_FINE = regex("(?<!{not}|太)" + f"{_FINE}{_END}$")  # 喝水还可以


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


def sounds_like_care(mention: Mention, doc: Doc) -> bool:
    """The tagger alone may take any odd word for a drug or a test, so the word must look like one."""
    typed = doc.folded(mention.start, mention.end)
    return mention.kind in CARE and bool(
        mention.linked or _CARE_ENDING.search(typed) or _OUTCOME.search(mention.result)
    )


def is_informative(folded: str) -> bool:
    """Whether there is more to some words than courtesy."""
    return bool(_HAN.search(_SMALL_TALK.sub("", folded)))


def quotation(doc: Doc, position: int, cuts: Sequence[int] = ()) -> str:
    """The words around a position as sent, up to any seams. They mean more to a doctor than a scrap."""
    at = bisect_left(doc.origins, position)
    clause, place = doc.clause_at(at), bisect_right(cuts, at)
    first, end = doc.source(
        max([clause.start, *cuts[:place][-1:]]), min([clause.end, *cuts[place : place + 1]])
    )
    start = max(first, min(position - QUOTED_CHARACTERS // 2, end - QUOTED_CHARACTERS))
    typed = doc.raw[start : min(end, start + 2 * QUOTED_CHARACTERS)]
    return units.shortened(units.one_line(typed), QUOTED_CHARACTERS)


def as_typed(clauses: Iterable[Clause]) -> str:
    """Clauses as one quotation, with no comma where the parent typed none."""
    runs: list[str] = []
    end = -1
    for clause in clauses:
        runs.append((runs.pop() if clause.start == end else "") + clause.words)
        end = clause.end
    return "，".join(dict.fromkeys(runs))


def _denials_in(folded: str) -> Iterator[re.Match[str]]:
    return (found for found in _DENIAL.finditer(folded) if found["denial"])


class Clauses:
    """The clauses of one reading, and how much of each is explained. `entries` are the open fields."""

    def __init__(self, picture: Picture, analysis: Analysis, entries: Sequence[Entry]) -> None:
        self.picture, self.analysis, self.entries, self.doc = picture, analysis, entries, analysis.doc
        self.answers = {w for entry in entries for each in entry.options for w in each.answers}
        self._subjects = {cue for entry in entries for cue in entry.slot.cues}
        lists = not any(
            each.slot.records in ("drug", "effect", "test", "allergy", "past") for each in entries
        )
        self.seams = seams(analysis, self.answers, self._subjects, lists)
        self.all = list(self._cut(self.seams))
        self._starts = [clause.start for clause in self.all]
        self._mentions: dict[str, list[Mention]] = {}
        for mention in analysis.of(Kind.DETAIL):
            if len(same := self._mentions.setdefault(mention.name, [])) < MENTIONS_OF_A_WORDING:
                same.append(mention)

    def _cut(self, cuts: Sequence[int]) -> Iterator[Clause]:
        doc = self.doc
        for whole in doc.clauses:
            inner = cuts[bisect_right(cuts, whole.start) : bisect_left(cuts, whole.end)]
            for start, end in pairwise((whole.start, *inner, whole.end)):
                if folded := doc.words(whole._replace(start=start, end=end)):
                    yield Clause(*doc.source(start, end), doc.quote(start, end), folded)

    def at(self, position: int) -> Clause:
        """The clause that holds a position in the text."""
        place = bisect_right(self._starts, position) - 1
        return self.all[max(place, 0)] if self.all else Clause(0, 0, "", "")

    def within(self, clause: Clause, kind: Kind) -> list[Mention]:
        """A clause's mentions of one kind."""
        return [each for each in self.analysis.of(kind) if clause.start <= each.start < clause.end]

    def subject(self, clause: Clause, or_only: bool = False) -> Entry | None:
        """The open field that a clause names (疫苗都打了 is about vaccines), or if asked, the only one."""
        named = (
            (self.doc.folded(mention.start, mention.end) in words("another_day"), mention.start, place)
            for place, entry in enumerate(self.entries)
            for mention in self.mentions(*entry.slot.cues)
            if clause.start <= mention.start < clause.end
        )
        # 以前没发现过敏 is about allergies: a time names a field only when nothing else does.
        first = min(named, default=(0, 0) if or_only and len(self.entries) == 1 else None)
        return self.entries[first[-1]] if first else None

    def asks_for(self, records: str) -> bool:
        """Whether an open field records this."""
        return any(each.slot.records == records for each in self.entries)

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

    def follows_a_seam(self, clause: Clause) -> bool:
        """Whether the parent ran it on from the clause before."""
        return bool(clause.start) and self.at(clause.start - 1).end == clause.start

    def is_only(self, clause: Clause, start: int, end: int) -> bool:
        """Whether a clause is no more than a short answer around a stretch of it: 没有[发烧]."""
        if self.follows_a_seam(clause):  # 吃完奶|没有吐
            return False
        rest = _SMALL_TALK.sub("", self.doc.folded(clause.start, start) + self.doc.folded(end, clause.end))
        return len(rest) <= STRAY_CHARACTERS + 1 and (not rest or bool(_SHORT[Short.NO].fullmatch(rest)))

    def names_something(self, clause: Clause) -> bool:
        """Whether a clause holds a finding, a drug, a number or one of the wordings."""
        return not self._named.isdisjoint(range(clause.start, clause.end))

    def goes_beyond_numbers(self, clause: Clause) -> bool:
        """Whether a clause is more than an age, a number or a courtesy."""
        return not clause.short and is_informative(self._without(self._numbers, clause))

    def besides_care(self, start: int, end: int) -> str:
        """A stretch's folded words, less the names of drugs, tests and procedures."""
        return self._without(self._care, Clause(start, end, "", ""))

    def is_in_an_answer(self, position: int) -> bool:
        """Whether the wording of an open choice takes in this position."""
        return any(each.start <= position < each.end for each in self.mentions(*self.answers))

    def holds_a_denial(self, start: int, end: int) -> bool:
        """Whether a word of denial begins in a stretch."""
        return bisect_left(self._free_denials, start) < bisect_left(self._free_denials, end)

    def is_near_a_denial(self, start: int, end: int, ahead: int = 1) -> bool:
        """没照过蓝光 and 激素不敢用, which the reader may take for a yes."""
        clause = self.at(start)
        ahead += ahead and self.doc.folded(end, end + 1) in ("都", "也")
        after = self.holds_a_denial(end, min(end + ahead, clause.end))
        return after or self.holds_a_denial(max(start - DENIAL_REACH, clause.start), start)

    def has_a_loose_denial(self, clause: Clause) -> bool:
        """没听他说过肚子疼: a denial that the reader gave to nothing may belong to a reported symptom."""
        return bisect_left(self._loose_denials, clause.start) < bisect_left(self._loose_denials, clause.end)

    def is_passing(self, mention: Mention) -> bool:
        """退了就玩 and 退了又烧 tell of what happens each time, and not of how things stand."""
        after = self.doc.folded(mention.end - 1, mention.end + 2)
        return bool(_GOES_ON.match(after))

    def in_context(self, mention: Mention) -> Mention:
        """A wording is denied by a denial just before or after it: 没看过, 胳膊不疼."""
        denied = mention.status is Status.PRESENT and self.is_near_a_denial(mention.start, mention.end)
        inside = any(_denials_in(self.doc.folded(mention.start, mention.end)))
        own = any(_denials_in(mention.name))
        return replace(mention, status=Status.ABSENT) if (denied or inside) and not own else mention

    @cached_property
    def content(self) -> set[str]:
        """The characters that carry the message's meaning, outside its short answers and its findings."""
        named = _listed_symptoms(self.analysis.findings)
        said = "".join(self._without(named, clause) for clause in self.all if not clause.short)
        return set(_HAN.findall(said)) - _FUNCTION_WORDS

    def _without(self, places: Container[int], clause: Clause) -> str:
        """A clause's folded words, less those at some places."""
        return "".join(self.doc.folded(i, i + 1) for i in range(clause.start, clause.end) if i not in places)

    @cached_property
    def denials(self) -> list[tuple[int, int]]:
        """Where each word of denial stands."""
        return [self.doc.source(*found.span()) for found in _denials_in(self.doc.flat)]

    @cached_property
    def _free_denials(self) -> list[int]:
        """Where each begins, but for those inside a finding's own name, as in 睡不好."""
        names = _listed_symptoms(self.analysis.mentions)
        return [start for start, _ in self.denials if start not in names]

    @cached_property
    def _loose_denials(self) -> list[int]:
        denied = places(
            each
            for each in self.analysis.mentions
            if each.kind not in (Kind.SIGN, Kind.DETAIL)
            if each.status is Status.ABSENT or each.when is When.OVER
        )
        spoken_for = denied | _listed_symptoms(self.analysis.mentions) | places(self.mentions(*self.answers))
        return [
            start
            for start, end in self.denials
            if start not in spoken_for and end not in denied
            if not _DENIES_NOTHING.match(self.doc.folded(start, end + _LONGEST_CUE))
        ]

    @cached_property
    def _care(self) -> set[int]:
        return places(self.analysis.of(*CARE))

    @cached_property
    def _numbers(self) -> set[int]:
        corrected = (each for fix in self.analysis.corrections for each in fix.readings)
        return places([*self.analysis.measurements, *corrected])

    @cached_property
    def _named(self) -> set[int]:
        """The places of the numbers, findings and drugs, and of the wordings that mean something here."""
        own = self.answers.union(self._subjects, self.picture.library.lasting_wordings)
        return self._numbers | places(
            each
            for each in self.analysis.mentions
            if (each.name in own if each.kind is Kind.DETAIL else each.kind is not Kind.SIGN)
            if each.evidence != TAGGED or sounds_like_care(each, self.doc)
        )

    @cached_property
    def _unexplained(self) -> list[int]:
        """How many Chinese characters stand before each position that are neither known nor an echo."""
        doc = self.doc
        shown = {text for e in self.entries for text in (e.slot.ask, *(each.label for each in e.options))}
        shown.update(*(each.label[:4] for each in self.picture.complaints))
        pairs = {each[i : i + 2] for each in shown for i in range(len(each) - 1)}
        said = [(cue.start, cue.end) for cue in find_cues(doc.flat)]
        said += (found.span() for form in (_SMALL_TALK, _AT_AN_AGE) for found in form.finditer(doc.flat))
        said += ((i, i + 2) for i in range(len(doc.flat)) if doc.flat[i : i + 2] in pairs)
        known = self._named.union(*(range(*doc.source(*each)) for each in said))
        stray = {doc.origins[each.start()] for each in _HAN.finditer(doc.flat) if each[0] not in shown}
        return list(accumulate((i in stray and i not in known for i in range(len(doc.raw))), initial=0))


def _listed_symptoms(mentions: Iterable[Mention]) -> set[int]:
    """The places of the symptoms that the concept table has words for."""
    return places(each for each in mentions if each.kind is Kind.SYMPTOM and each.evidence != TAGGED)
