"""The context step (ConText, Harkema et al. 2009): each cue has a scope, and modifies whatever lies in it.

Scopes are read from an outline of the message, which has one letter for each character:

    T, t  a finding or a drug: its first character, and the rest     j  a joiner: 、 和
    Q     a number with its unit                                     s  a word that ends a scope: 但是
    f     a filler or a cue, which a scope passes over               x  any other word
    ,     the end of a clause

The rules therefore hold for any wording, and the 不 of 吃不下 can never deny its neighbour.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from wenzhen.findings import Status
from wenzhen.reader.analysis import Degree, Kind, Mention, Span, When, Whose
from wenzhen.reader.cues import Category, Cue, Rule, find_cues
from wenzhen.reader.doc import Doc
from wenzhen.reader.quantities import Amount, Unit

_ITEM = r"[Tt]+"
_LISTED = rf"(?:x{{0,4}}j[fj]{{0,2}}(?:x{{1,4}}j){{0,3}}{_ITEM})"
SCOPES = {
    "next": re.compile(rf"f{{0,10}}(?:(?:Tt*|t+T?){_LISTED}{{0,12}}|Q+)"),
    "list": re.compile(rf"f{{0,10}}(?:(?:x{{1,4}}j){{0,3}}{_ITEM}(?:f?{_ITEM}|{_LISTED}){{0,12}}|Q+)"),
    "near": re.compile(r"(?:[fQ]{0,16}x){0,2}[fQs]{0,16}[TtQ][TtfjQ]{0,40}"),
    "clause": re.compile(r"[^,]{0,40}"),
    "sentence": re.compile(r".{0,40}"),
}
# 没有§，§，§等症状
_CLOSED_LIST = re.compile(
    r"(?:[,、]?[发流打起拉]?§+){1,8}(?:等(?![了到一会])|这些|之类|什么的|的?(?:症状|情况|现象))"
)
# §得厉害, §三天了: what is described is not part of a denied list, and 没有§得这么厉害 denies nothing.
_DESCRIBED = re.compile(r"[得的]?(?:厉害|严重|很|比较|特别|有点|频繁|加重|个?不[停止退断]|一直)")
_EMPHASIS = re.compile(r"过?[得的成]?(?:那么|这么|这样|如此)|[得的][很太]|就是§")
_CLAUSE_ENDS = re.compile(r"[了过的啊呀哦啦吧呢)]*(?:$|[,、]|但|不过|就是|只是|可是)")
_QUESTION_ENDS = re.compile(r"(?:[吗么嘛]|还是§+)[,?]?$")
_LASTING = re.compile(
    "哮喘|鼻炎|癫痫|湿疹|糖尿病|过敏|先天|贫血|蚕豆|高血压|乙肝|偏头痛|惊厥|心脏病|甲[亢减]"
)
_PERSONS = (Category.CHILD, Category.SELF, Category.SIBLING, Category.FAMILY, Category.OTHER)
_TIMES = (Category.NOW, Category.LATELY, Category.EARLIER)
_LETTERS = {Category.JOINER: "j", Category.STOP: "s", Category.PSEUDO: "x"}
_LATELY_DAYS, _LONG_AGO_DAYS = 5, 45


def own_words(span: Span) -> Iterator[tuple[int, int]]:
    """The stretches of a span between its gaps."""
    edges = [span.start, *(edge for gap in span.gaps for edge in gap), span.end]
    return ((start, end) for start, end in zip(edges[::2], edges[1::2], strict=True) if start < end)


class Context:
    """The cues of one message, and the characters that each of them reaches."""

    def __init__(self, doc: Doc, spans: Sequence[Span], amounts: Sequence[Amount]) -> None:
        self.doc = doc
        self._mark(spans, amounts)
        self._reached: dict[Category, dict[int, Cue]] = defaultdict(dict)
        self._backwards = self.outline[::-1]
        for cue in self.cues:
            for rule in cue.rules:
                if rule.direction and self._stands_right(cue, rule):
                    self._reach(cue, rule)
        self._whose = self._by_person()
        self._when = self._by_time(amounts)

    def cue(self, category: Category, start: int, end: int | None = None) -> Cue | None:
        """A cue of this category that reaches the character at `start`, or the one before `end`."""
        reached = self._reached[category]
        return reached.get(start) or (reached.get(end - 1) if end else None)

    def whose(self, position: int) -> tuple[Whose, str]:
        """Whom the words at `position` are said of, and the word for that person if it is not the child."""
        return self._whose.get(position, (Whose.CHILD, ""))

    def when(self, position: int) -> When:
        """Whether the words at `position` tell of this illness."""
        return self._when.get(position, When.NOW)

    def describe(self, span: Span) -> Mention:
        """A span with all its modifiers. Its offsets are still the `Doc`'s."""
        text = self.doc.flat
        edges = [span.start, span.end - 1, *(end for _, end in span.gaps)]
        said = {
            kind: cue for kind, reached in self._reached.items() for at in edges if (cue := reached.get(at))
        }
        whose, person = self.whose(span.start)
        denial, when = said.get(Category.DENIED), self.when(span.start)
        if denial and denial.start < span.end and _EMPHASIS.match(self.masked, span.end):
            denial = None
        asked = Category.ASKED in said or self._asked_by_itself(span)
        supposed = Category.SUPPOSED in said
        # 不烧了 has stopped, and so has been. 不是发烧了 has not.
        stopped = denial and denial.start < span.end and text.startswith(("了", "啦"), span.end)
        if Category.OVER in said or (denial and stopped and text[denial.start : denial.end] != "不是"):
            denial, when = None, When.EARLIER if when is When.EARLIER else When.OVER
        elif (Category.EARLIER in said and said[Category.EARLIER].start >= span.end) or (
            text.startswith("过", span.end) and when is When.LATELY and span.kind is not Kind.DRUG
        ):
            when = When.EARLIER
        if asked or supposed or Category.UNKNOWN in said:
            status = Status.UNSURE
        else:  # 好像没有发烧 leans to no
            status = (
                Status.ABSENT if denial else Status.UNSURE if Category.DOUBTED in said else Status.PRESENT
            )
        lasting = span.kind is Kind.DIAGNOSIS and bool(_LASTING.search(span.name or ""))
        return Mention(
            span.name or text[span.start : span.end],
            status,
            span.start,
            span.end,
            span.kind,
            linked=span.name is not None,
            whose=whose,
            person=person,
            when=when,
            supposed=supposed,
            asked=asked,
            degree=Degree.MILD
            if Category.MILD in said
            else Degree.SEVERE
            if Category.SEVERE in said
            else None,
            nearly=Category.NEARLY in said,
            habitual=Category.HABITUAL in said or (lasting and whose is Whose.FAMILY),
            sudden=Category.SUDDEN in said,
            evidence=span.evidence,
        )

    def _mark(self, spans: Sequence[Span], amounts: Sequence[Amount]) -> None:
        """Make the outline, and the text in which cues are sought: a finding's own words are § there."""
        masked = list(self.doc.flat)
        outline = ["," if character == "," else "x" for character in masked]
        for span in spans:
            for start, end in own_words(span):
                first = "t" if outline[start] == "t" else "T"
                masked[start:end], outline[start:end] = "§" * (end - start), first + "t" * (end - start - 1)
        self.masked = "".join(masked)
        self.cues = list(find_cues(self.masked))
        for cue in self.cues:
            letter = next((_LETTERS[rule.category] for rule in cue.rules if rule.category in _LETTERS), "f")
            if all(rule.category is Category.AGENT for rule in cue.rules):
                letter = "x"
            outline[cue.start : cue.end] = (
                letter if old == "x" else old for old in outline[cue.start : cue.end]
            )
        for amount in amounts:
            place = slice(amount.start, amount.end)
            outline[place] = (old if old in "Tt" else "Q" for old in outline[place])
        self.outline = "".join(outline)
        self.cues = [cue for cue in self.cues if self.outline[cue.start] != "Q" or cue.says(Category.MILD)]

    def _stands_right(self, cue: Cue, rule: Rule) -> bool:
        if not rule.place:
            return True
        if rule.place == "first":  # 以前, but not 睡觉以前
            return self.outline[cue.start - 1 : cue.start] not in ("x", "t", "T")
        clause = self.doc.clause_at(cue.start)
        tail = self.masked[max(clause.start, clause.end - 12) : clause.end]
        in_question = clause.question_mark or bool(_QUESTION_ENDS.search(tail))
        if rule.place == "last":
            return bool(_CLAUSE_ENDS.match(self.masked, cue.end)) and not (
                in_question and cue.end >= clause.end - 1
            )
        return in_question and not self.masked.endswith(tuple("还老总就但可只"), 0, cue.start)

    def _reach(self, cue: Cue, rule: Rule) -> None:
        scope, size = SCOPES[rule.scope], len(self.outline)
        reached = self._reached[rule.category]
        if rule.direction != "backward" and (found := scope.match(self.outline, cue.end)):
            end = self._end_of_list(cue, found.end()) if rule.scope in ("list", "next") else found.end()
            reached.update(dict.fromkeys(range(cue.end, end), cue))
        if rule.direction != "forward" and (found := scope.match(self._backwards, size - cue.start)):
            start = size - found.end()
            # 咳嗽发烧好了 may be either or both; 咳嗽发烧都好了 is both.
            if rule.scope == "list" and not re.search("[都均全]", self.masked[start : cue.start]):
                start = max(start, self.outline.rfind("T", start, cue.start))
            reached.update(dict.fromkeys(range(start, cue.start), cue))

    def _end_of_list(self, cue: Cue, end: int) -> int:
        """A list may run over commas to 等, and it stops short of an item that is described."""
        if closed := _CLOSED_LIST.match(self.masked, end):
            return closed.end()
        first, last = self.outline.find("T", cue.end, end), self.outline.rfind("T", cue.end, end)
        counted = self.outline.startswith(("Q", "fQ"), end)
        if first < last and (counted or _DESCRIBED.match(self.masked, end)):
            end = last
        # A wording that is a lack begins a statement of its own: 没有发烧不吃奶.
        lacks = (
            at for at in range(first + 1, end) if self.outline[at] == "T" and self.doc.flat[at] in "不没有"
        )
        return next(lacks, end) if first >= 0 else end

    def _asked_by_itself(self, span: Span) -> bool:
        """咳不咳, 发烧没有？, and a question about an illness that nobody is said to have: 拉肚子能吃鸡蛋吗."""
        text, clause = self.doc.flat, self.doc.clause_at(span.start)
        wording, rest = text[span.start : span.end], text[span.end : min(clause.end, span.end + 24)]
        if rest.startswith(f"不{wording[0]}") or text.endswith(f"{wording[0]}不", 0, span.start):
            return (
                not text.endswith(("不", "没"), 0, span.start)
                or text[span.start - 3 : span.start - 2] != "不"
            )
        if clause.question_mark and rest in ("没", "没有", "了没", "了没有"):
            return True
        opens = span.start - clause.start < 4 and text[clause.start : span.start] in (
            "",
            "请问",
            "一般",
            "那",
        )
        return opens and bool(_GENERAL_QUESTION.match(rest + "?" * clause.question_mark))

    def _by_person(self) -> dict[int, tuple[Whose, str]]:
        """Someone else's words reach to the end of their clause. The child is the subject unless one is named."""
        doc, found = self.doc, dict[int, tuple[Whose, str]]()
        persons = [cue for cue in self.cues if cue.says(*_PERSONS)]
        children = [cue.start for cue in persons if cue.says(Category.CHILD)]
        first_fact = re.search("[TQ]", self.outline)
        for cue, following in zip(persons, [*persons[1:], None], strict=False):
            opens = not (
                (first_fact and first_fact.start() < cue.start) or (children and children[0] < cue.start)
            )
            if not self._is_someone_else(cue, opens, bool(children)):
                continue
            index, limit = doc.clause_index(cue.start), following.start if following else len(doc.flat)
            told_first = opens and following is not None and following.says(Category.CHILD)
            for clause in doc.clauses[index : index + 4]:
                words = self.outline[clause.start : clause.end]
                so_far = self.outline[cue.end : clause.start]
                own = clause is doc.clauses[index]
                # 哥哥也病了，39度 goes on, and so does all that comes before the child is named.
                if not (
                    own
                    or (told_first and clause.end < limit)
                    or (
                        "T" not in words and "T" in so_far and _is_degrees(doc.flat, clause.start, clause.end)
                    )
                ):
                    break
                whose = Whose.OTHER if cue.says(Category.OTHER) else Whose.FAMILY
                place = range(max(cue.start, clause.start), min(clause.end, limit))
                found.update(dict.fromkeys(place, (whose, doc.flat[cue.start : cue.end])))
        return found

    def _is_someone_else(self, cue: Cue, opens: bool, child_named: bool) -> bool:
        """奶奶说§, 在奶奶家§ and 被哥哥推倒§ are the child's, and a bare 弟弟 or 我13岁 is often the patient."""
        text = self.masked
        scope = SCOPES["near"].match(self.outline, cue.end)
        if cue.says(Category.CHILD) or not scope:
            return False
        between = text[cue.end : cue.end + len(re.split("[TQ]", scope[0], maxsplit=1)[0])]
        if any(each.says(Category.AGENT, *_PERSONS) for each in find_cues(between)):
            return False
        if text.endswith(tuple("被给让对到"), 0, cue.start) or (
            text.endswith(tuple("跟和像"), 0, cue.start) and "一样" in between
        ):
            return False
        if cue.says(Category.SIBLING):
            return child_named or not opens or "也" in between
        return (
            not cue.says(Category.SELF)
            or child_named
            or not (_PATIENT_TYPES.search(text) or "们" in text[cue.start : cue.end])
        )

    def _by_time(self, amounts: Sequence[Amount]) -> dict[int, When]:
        """A time holds to the end of its clause, or of the next if it stands alone."""
        text = self.doc.flat
        times = [
            (cue.start, cue.end, When(rule.category.value))
            for cue in self.cues
            for rule in cue.rules
            if rule.category in _TIMES and rule.direction == "forward" and self._stands_right(cue, rule)
        ]
        for amount in amounts:
            at_age = amount.unit is Unit.LENGTH and _AT_AGE.match(text, amount.end) and amount.word in "岁月"
            if amount.unit is Unit.AGO or at_age:
                clause = self.doc.clause_at(amount.start)
                begins = self.cue(Category.ONSET, amount.start, amount.end + 1) or self.cue(
                    Category.HABITUAL, amount.end
                )
                if amount.least < _LATELY_DAYS or (
                    begins and "过" not in self.masked[amount.end : min(clause.end, amount.end + 30)]
                ):
                    when = When.NOW
                else:
                    when = When.EARLIER if amount.least >= _LONG_AGO_DAYS or at_age else When.LATELY
                times.append((amount.start, amount.end, when))
                if amount.least < 1:
                    self._reach(Cue(amount.start, amount.end, ()), Rule(Category.SUDDEN, "forward", "clause"))
        times.sort()
        back_to_now = max((start for start, _, when in times if when is When.NOW), default=-1)
        found: dict[int, When] = {}
        for start, end, when in times:
            index = self.doc.clause_index(start)
            clause, *following = self.doc.clauses[index : index + 3]
            if (
                when is not When.EARLIER
                and found.get(start) is When.EARLIER
                and text[start:end] in ("又", "还是", "那次", "当时")
            ):
                continue
            alone = "T" not in self.outline[end : clause.end] and "Q" not in self.outline[end : clause.end]
            for later in following if when is not When.NOW else ():
                if alone and later is following[0]:
                    found.update(dict.fromkeys(range(later.start, min(later.end, later.start + 40)), when))
                elif later.end <= back_to_now and later.sentence == clause.sentence:
                    found.update(
                        dict.fromkeys(range(later.start, min(later.end, later.start + 40)), When.LATELY)
                    )
            found.update(dict.fromkeys(range(start, min(clause.end, end + 40)), when))
        return found


_GENERAL_QUESTION = re.compile(
    r"(?:的?时候?|期间|的孩子|的宝宝)?(?:是什么[病意]|有什么症|有哪些|可不可以|能不能|会不会|传染吗|怎么物理|多少度"
    r"|(?:能|可以|会|一般|是怎么).{0,10}(?:[吗么?]|多久|几天|症状|表现))"
)
_AT_AGE = re.compile(r"(?:左右|大)?(?:的?时候?(?![不有常而])|那[年会次])")
_PATIENT_TYPES = re.compile(r"(?:我|本人)(?:今年|现在)?(?:1[0-8]|十[一二三四五六七八]?)岁")


def _is_degrees(text: str, start: int, end: int) -> bool:
    return end - start < 12 and bool(
        re.fullmatch(r"(?:最高|体温|烧到|到)*[34][0-9][.0-9度°c多]*了?", text[start:end])
    )
