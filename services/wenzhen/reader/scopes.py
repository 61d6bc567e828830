"""How far each cue reaches (ConText, Harkema et al. 2009).

Scopes are read from an outline of the message, which has one letter for each character:

    T, t  a finding or a drug: its first character, and the rest     j  a joiner: 、 和
    Q     a number with its unit                                     s  a word that ends a scope: 但是
    f     a filler or a cue, which a scope passes over               x  any other word
    ,     the end of a clause

The rules therefore hold for any wording, and the 不 of 吃不下 can never deny its neighbour.

Many parents type no marks, so a clause may hold several statements. A cue that sets a finding aside (as
someone else's, supposed or past) is therefore sure only of its own statement: see `Scopes.seams`.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from wenzhen.reader.analysis import Kind, Span
from wenzhen.reader.cues import Category, Cue, Rule, find_cues, regex
from wenzhen.reader.doc import BREAK, Doc
from wenzhen.reader.quantities import Amount, Unit

LONGEST_SCOPE = 40
RECENT_DAYS = 5

_ITEMS = rf"[Tt]{{1,{LONGEST_SCOPE}}}"
_JOINED = rf"(?:x{{0,4}}j[fj]{{0,2}}(?:x{{1,4}}j){{0,3}}{_ITEMS})"
_ONE = "(?:Tt*|t+T?)"  # the second is for an outline read backwards
SCOPES = {
    "close": re.compile(rf"[fQ]{{0,12}}{_ONE}"),
    "next": re.compile(rf"f{{0,10}}(?:{_ONE}{_JOINED}{{0,12}}|Q+)"),
    "list": re.compile(rf"f{{0,10}}(?:(?:x{{1,4}}j){{0,3}}{_ITEMS}(?:f{_ITEMS}|{_JOINED}){{0,12}}|Q+)"),
    "near": re.compile(rf"(?:[fQ]{{0,16}}x){{0,2}}[fQs]{{0,16}}[TtQ][TtfjQ]{{0,{LONGEST_SCOPE}}}"),
    "previous": re.compile(rf"[fQs]{{0,10}},[fQ]{{0,8}}{_ITEMS}"),
    "clause": re.compile(rf"[^,]{{0,{LONGEST_SCOPE}}}"),
    "sentence": re.compile(rf".{{0,{LONGEST_SCOPE}}}"),
}
# 没有§，§，§等症状
_CLOSED_LIST = re.compile(
    r"(?:[,、][发流打起拉]?§{1,12}){1,8}(?:等(?![了到一会])|这些|之类|什么的|的?(?:症状|情况|现象))"
)
_DESCRIBED = regex("[得的个]?(?:{severe}|比较|有点|一直|{not}退)")
_CLAUSE_ENDS = regex("[了过的啊呀哦啦吧呢)]{0,4}(?:$|[,、]|{but})")
_QUESTION_ENDS = re.compile(r"(?:[吗么嘛]|还是§+)$")
_HOW_IT_COMES = regex("{habitual|sudden}")
_A_STATEMENT = regex("^有|^{body_part}..|{not}")
_OWN_FINDING = re.compile(r"[^T,]*Tt*(?:f?j[fj]{0,2}Tt*)*")
_GOES_ON = regex("得(?![了过])|的?时(?!{not}时)|[出成]|引[起发]|导致|到(?!现在)|一[^,]{1,3}就")  # 疼得§
_JUST_NOW = regex("{just_now}")
_CONDITION = regex("{condition}")
_HEARSAY = regex("{hearsay}")
_OTHER_WORDS = re.compile("(?:[fs]*x){2}")
_CONSEQUENCE = regex("{consequence}(?!{numeral}?次|[会能是]|可能|容易)[^,]")
_SOMEBODY = regex("{child|sibling|other|pronoun}")
_SAYS_SOMETHING = re.compile("[^TtQx]*(?:[TtQ]|x[^x]*x[^x]*x)")
_COMPLETED = regex("(?<!{not}|{has_had})过(?![敏去来程的])")  # 抽过 is complete, and 得过 is not yet
_ALLERGIC = re.compile("过敏(?![性反史])")  # ends its statement, though a wording may run on: 过敏喘
_NEW_SUBJECT = regex("(?<![的个些])(?:{child})(?!们)")
# 宝宝30天 and 两个月的宝宝 begin a story, and 三岁的孩子容易 does not.
_AGED_CHILD = regex(
    "(?:(?:{child}|出生)[才刚第快]?{numeral}{1,3}个?半?[岁月周天]|{numeral}{1,3}个?半?[岁月周天]半?大?的?{child})"
    "(?![^,]{0,4}(?:[会能都时前]|容易|可以))"
)


class Seams(NamedTuple):
    """Where a mark may be missing after a cue. Each is the end of the stretch, if there is no such place."""

    doubt: int  # the cue's own statement may have ended
    turn: int  # the present, or the child's age, begins a new one: 今天, 宝宝30天


class Scopes:
    """The cues of one message, and the characters that each of them reaches.

    `masked` is the text with § for the own words of every span. Cues are sought in that.
    """

    def __init__(self, doc: Doc, spans: Sequence[Span], amounts: Sequence[Amount]) -> None:
        self.doc = doc
        masked, outline = list(doc.flat), list(BREAK.join("x" * len(each) for each in doc.flat.split(BREAK)))
        for span in spans:
            for start, end in _own_words(span) if span.gaps else [(span.start, span.end)]:
                masked[start:end] = "§" * (end - start)
                outline[start:end] = ("t" if outline[start] == "t" else "T").ljust(end - start, "t")
        self.masked = "".join(masked)
        for amount in amounts:
            _fill(outline, amount.start, amount.end, "Q")
        self.cues = [
            cue for cue in find_cues(self.masked) if outline[cue.start] != "Q" or cue.says(Category.MILD)
        ]
        for cue in self.cues:
            _fill(outline, cue.start, cue.end, cue.letter)
        self.outline = "".join(outline)
        self._backwards = self.outline[::-1]
        # A wording that is a lack, or holds a subject or a gap, is no item of a list: 没有发烧不吃奶.
        self._statements = {
            span.start
            for span in spans
            if span.gaps or _A_STATEMENT.search(doc.flat[span.start : span.end])
            if span.kind is not Kind.ALLERGY and not doc.flat.endswith(("、", "或", "或者"), 0, span.start)
        }
        recent = (each.start for each in amounts if each.unit is Unit.AGO and each.least < RECENT_DAYS)
        worded = chain(_JUST_NOW.finditer(doc.flat), _AGED_CHILD.finditer(doc.flat))
        self._turns = sorted([*recent, *(each.start() for each in worded)])
        self._within_wordings = {at for span in spans for at in range(span.start, span.end - 1)}
        self.perhaps_real: set[int] = set()  # supposed, but past the cue's own statement
        self.reached: dict[Category, dict[int, Cue]] = defaultdict(dict)
        for cue in (*self.cues, *self._inside_wordings()):
            for rule in cue.rules:
                if rule.direction and self.stands_right(cue, rule):
                    self.reach(cue, rule)

    def cue(self, category: Category, position: int) -> Cue | None:
        """A cue of this category that reaches the character at `position`."""
        return self.reached[category].get(position)

    def stands_right(self, cue: Cue, rule: Rule) -> bool:
        """Whether a cue has the place in its clause that its rule asks for."""
        if not rule.place:
            return True
        if rule.place == "first":  # 以前, but not 睡觉以前
            return self.outline[cue.start - 1 : cue.start] not in ("x", "t", "T")
        clause = self.doc.clause_at(cue.start)
        asks = clause.question_mark or _QUESTION_ENDS.search(self.masked, max(0, clause.end - 12), clause.end)
        if rule.place == "last":
            return bool(_CLAUSE_ENDS.match(self.masked, cue.end)) and not (asks and cue.end >= clause.end - 1)
        return bool(asks) and not self.masked.endswith(tuple("还老总就但可只"), 0, cue.start)

    def reach(self, cue: Cue, rule: Rule) -> None:
        """Mark the characters in a cue's scope."""
        scope, size, reached = SCOPES[rule.scope], len(self.outline), self.reached[rule.category]
        if rule.direction != "backward" and (found := scope.match(self.outline, cue.end)):
            end = self._end_of_list(cue, found.end()) if rule.scope in ("list", "next") else found.end()
            if rule.category is Category.SUPPOSED:
                end = self._end_of_supposition(cue, end)
            reached.update(dict.fromkeys(range(cue.end, end), cue))
        if rule.direction != "forward" and (found := scope.match(self._backwards, size - cue.start)):
            start = size - found.end()
            # 咳嗽发烧好了 may be either or both; 咳嗽发烧都好了 is both.
            if rule.scope == "list" and not re.search("[都均全]", self.masked[start : cue.start]):
                start = max(start, self.outline.rfind("T", start, cue.start))
            reached.update(dict.fromkeys(range(start, cue.start), cue))

    def seams(self, start: int, end: int) -> Seams:
        """The seams in the stretch after a cue. 他爸今天发烧 has none: at 今天, nothing is said yet."""
        first = bisect_left(self._turns, start)
        turns = (at for at in self._turns[first : first + 3] if at < end)
        verbs = _COMPLETED.finditer(self.doc.flat, start, end)
        completed = next((each for each in verbs if each.start() not in self._within_wordings), None)
        enough = filter(None, (completed, _SAYS_SOMETHING.match(self.outline, start, end)))
        said = min((each.end() for each in enough), default=end)
        turn = next((at for at in turns if at >= said), end)
        own = _OWN_FINDING.match(self.outline, start, turn)
        while own and _GOES_ON.match(self.doc.flat, own.end()):
            own = _OWN_FINDING.match(self.outline, own.end(), turn)
        ends = filter(None, (completed, own, _ALLERGIC.search(self.doc.flat, start, turn)))
        subject = _NEW_SUBJECT.search(self.masked, said, turn)
        return Seams(min(subject.start() if subject else turn, turn, *(each.end() for each in ends)), turn)

    def _end_of_supposition(self, cue: Cue, end: int) -> int:
        """如果§就吃药今天§ turns to what is so. 如果§今晚§怎么办 and 听说有个孩子§今天§ only may."""
        doubt, turn = self.seams(cue.end, end)
        is_whole = "T" in self.outline[cue.end : turn] and not _SOMEBODY.search(self.masked, cue.end, turn)
        if _CONDITION.fullmatch(self.masked, cue.start, cue.end):
            then = _CONSEQUENCE.search(self.masked, cue.end + 1, turn)
            doubt, is_whole = then.end() if then else turn, bool(then)
        elif _HEARSAY.match(self.masked, cue.start) and (
            told := _OTHER_WORDS.match(self.outline, cue.end, doubt)
        ):
            doubt = told.end()  # 医生交代多喝水§
        self.perhaps_real.difference_update(range(cue.end, doubt))
        self.perhaps_real.update(range(doubt, end))
        return turn if is_whole else end

    def _inside_wordings(self) -> list[Cue]:
        """经常肚子疼 may be one wording, and is habitual all the same."""
        inside = (each for each in _HOW_IT_COMES.finditer(self.doc.flat) if self.masked[each.start()] == "§")
        return [
            Cue(at.start(), at.start(), cue.rules) for at in inside if at[0][1:] for cue in find_cues(at[0])
        ]

    def _end_of_list(self, cue: Cue, end: int) -> int:
        """A list may run over commas to 等. It stops short of a described item: §得厉害, §三天."""
        if closed := _CLOSED_LIST.match(self.masked, end):
            return closed.end()
        first, last = self.outline.find("T", cue.end, end), self.outline.rfind("T", cue.end, end)
        if first == last:
            return end
        if self.outline.startswith(("Q", "fQ"), end) or _DESCRIBED.match(self.masked, end):
            end = last
        return next((at for at in range(first + 1, end) if at in self._statements), end)


def _own_words(span: Span) -> list[tuple[int, int]]:
    edges = chain((span.start,), *span.gaps, (span.end,))
    return [(start, end) for start, end in zip(edges, edges, strict=True) if start < end]


def _fill(outline: list[str], start: int, end: int, letter: str) -> None:
    for at in range(start, end):
        if outline[at] == "x":
            outline[at] = letter
