"""The context step: gives every span its modifiers, from the cues that reach it."""

import re
from collections.abc import Sequence
from operator import itemgetter

from wenzhen.findings import Status
from wenzhen.reader.analysis import Degree, Kind, Mention, Span, When, Whose
from wenzhen.reader.cues import Category, Cue, Rule, find_cues, regex, words
from wenzhen.reader.doc import Doc
from wenzhen.reader.persons import Owner, other_peoples
from wenzhen.reader.quantities import Amount, Unit
from wenzhen.reader.scopes import LONGEST_SCOPE, Scopes
from wenzhen.reader.times import times

_EMPHASIS = re.compile(r"过?[得的成]?(?:那么|这么|这样|如此)|[得的](?:[很太重]|厉害)")
_BEFORE_IT = re.compile("[以之]前|前(?![天晚几两些段])")  # 没拉肚子之前
_AT_THE_START = re.compile("[刚一最]开始[^,]{0,4}$")
_IN_THE_PAST = regex("{earlier|lately}")
_GENERAL_QUESTION = regex(
    r"(?:的?时候?|期间|的{child})?(?:是什么[病意]|有什么症|有哪些|([可能会]){not}\1|传染吗|怎么物理|多少度"
    r"|(?:能|可以|会|一般|是怎么).{0,10}(?:[吗么?]|多久|几天|症状|表现))"
)
_MAY_ASK = regex("{negator}|[多几是有可能会传怎一的时期]")  # what `_asked_by_itself` needs beside a span
# A whole message that asks for first aid and tells of nobody: 热性惊厥怎么急救, but not 孩子抽搐了怎么急救.
_FIRST_AID = re.compile(r"(?:请问,?)?[^,]{0,3}§+[^,了]{0,3}?(?:怎么|如何|怎样)(?:急救|处理|护理|做),*")
_CHRONIC = regex("{chronic}")
_END = itemgetter(1)
_NOT, _NONE, _IS_NOT = words("not"), words("none"), words("is_not")
_A_NEGATION = regex("{not}")
_EITHER_OR = regex(r".{0,12}?((?!{not})[^,]){not}\1(?![^,]{0,2}{not})")  # 能不能喝, 褪没褪色
_OR_NOT = regex("了?{none}")  # 发烧没有？
_ALREADY_SAID = regex("{is_not}说")
_DEGREES = [(Category(degree.value), degree) for degree in Degree]
_OF_SOMEONE = frozenset(map(Category, ("child", "sibling", "now", "sudden", "severe", "onset")))
_THE_CHILD = Owner()
_AS_A_RULE = regex("(?:(?<![这那一])会|容易|可能|[引导造][起致成发])[^,]{0,3}$")  # 听说高烧会§
_A_FRESH_START = regex("{child|just_now}")
_HAS_HAD = regex("(?<!{not})过(?![敏来去])|史")
_RUN_OF_FINDINGS = re.compile(rf"f{{0,4}}([Tt]{{1,{LONGEST_SCOPE}}})")
_JUST_NOW = Rule(Category.SUDDEN, "forward", "clause")


class Context(Scopes):
    """One message's cues, persons and times."""

    def __init__(self, doc: Doc, spans: Sequence[Span], amounts: Sequence[Amount]) -> None:
        super().__init__(doc, spans, amounts)
        self._whose = other_peoples(self)
        self._when, self._perhaps_now = times(self, amounts)
        for amount in amounts:
            if amount.unit is Unit.AGO and amount.least < 1:
                self.reach(Cue(amount.start, amount.end, (_JUST_NOW,)), _JUST_NOW)
        self._reaching = [(kind, marks) for kind, marks in self.reached.items() if marks]
        self._asks_for_first_aid = bool(
            _FIRST_AID.fullmatch(self.masked)
            and not (amounts or "了" in doc.flat or any(cue.says(*_OF_SOMEONE) for cue in self.cues))
        )

    def whose(self, position: int) -> Owner:
        """Whom the words at `position` are said of."""
        return self._whose.get(position, _THE_CHILD)

    def when(self, position: int) -> When:
        """Whether the words at `position` tell of this illness."""
        return self._when.get(position, When.NOW)

    def is_ours(self, position: int) -> bool:
        """Whether the words at `position` tell of the child, in this illness."""
        return position not in self._whose and self._when.get(position) is not When.EARLIER

    def describe(self, span: Span) -> Mention:
        """A span with all its modifiers. Its offsets are still the `Doc`'s."""
        edges = [span.start, span.end - 1, *map(_END, span.gaps)]
        said = {kind: marks[at] for kind, marks in self._reaching for at in edges if at in marks}
        name = self.doc.flat[span.start : span.end] if span.name is None else span.name
        mention = Mention(name, start=span.start, end=span.end, kind=span.kind, evidence=span.evidence)
        mention.linked, mention.asked = span.name is not None, self._asked_by_itself(span)
        if said or mention.asked or span.start in self._whose or span.start in self._when:
            self._modify(mention, span, said)
        return mention

    def _modify(self, mention: Mention, span: Span, said: dict[Category, Cue]) -> None:
        mention.whose, mention.person, _ = self.whose(span.start)
        denied, mention.when = self._denied_or_over(span, said)
        mention.supposed = self._supposed(span, said)
        if mention.asked or Category.ASKED in said:
            mention.asked = not _ALREADY_SAID.search(self.doc.flat, max(0, span.start - 8), span.start)
        unknown = mention.asked or mention.supposed or Category.UNKNOWN in said
        if denied and not (unknown or self._may_stand_alone(span)):  # 好像没有发烧 leans to no
            mention.status = Status.ABSENT
        elif denied or unknown or Category.DOUBTED in said:
            mention.status = Status.UNSURE
        if denied or mention.when is When.OVER:
            mention.contested = self._may_have_happened(span, said.get(Category.DENIED))
        else:
            mention.contested = self._is_contested(mention, span)
        lasting = mention.whose is Whose.FAMILY and _CHRONIC.search(span.name or "")
        mention.degree = next((degree for cue, degree in _DEGREES if cue in said), None)
        mention.nearly, mention.sudden = Category.NEARLY in said, Category.SUDDEN in said
        mention.habitual = Category.HABITUAL in said or bool(lasting)

    def _is_contested(self, mention: Mention, span: Span) -> bool:
        """Whether every cue that sets it aside may belong to an earlier statement."""
        start, doubts = mention.start, []
        # A wording with gaps may lie across a seam: 吃[美林]吞了电池.
        across = _A_FRESH_START.search(self.doc.flat, start + 1, span.end) or any(
            "T" in self.outline[slice(*gap)] for gap in span.gaps
        )
        last = mention.end - 1 if across else start
        if mention.whose is not Whose.CHILD:
            doubts.append(self.whose(start).contested or self.whose(last).contested)
        if mention.supposed:
            as_a_rule = _AS_A_RULE.search(self.masked, max(0, start - 5), start)
            doubts.append(not (as_a_rule or self.perhaps_real.isdisjoint((start, last))))
        if mention.when is When.EARLIER:
            doubts.append(
                last in self._perhaps_now and not _HAS_HAD.search(self.doc.flat, last, mention.end + 1)
            )
        return bool(doubts) and all(doubts)

    def _may_have_happened(self, span: Span, denial: Cue | None) -> bool:
        """没发烧抽搐了 is either the end of both, or a fit with no fever."""
        if denial is None or denial.end >= span.start:
            return False
        run = _RUN_OF_FINDINGS.match(self.outline, denial.end)
        is_later = run and run.start(1) < span.start < run.end()
        return bool(run and is_later and self.doc.flat.startswith("了", run.end()))

    def _supposed(self, span: Span, said: dict[Category, Cue]) -> bool:
        """A new subject ends a question that has no mark after it: 能不能吃药孩子抽搐了."""
        cue = said.get(Category.SUPPOSED)
        if cue is None or any(rule.scope == "clause" for rule in cue.rules):
            return cue is not None
        return not any(each.says(Category.CHILD) for each in find_cues(self.masked[cue.end + 2 : span.start]))

    def _may_stand_alone(self, span: Span) -> bool:
        """The 没有 of 没有咳嗽、不吃奶 may not reach a lack, unless the list is closed: …的情况."""
        text = self.doc.flat
        is_a_lack = text.endswith("、", 0, span.start) and _A_NEGATION.search(text, span.start, span.end)
        return bool(is_a_lack) and not re.search(
            "等|情况|症状|现象", text[span.end : span.end + LONGEST_SCOPE]
        )

    def _denied_or_over(self, span: Span, said: dict[Category, Cue]) -> tuple[bool, When]:
        """不烧了 has stopped, and so has been. 没抽得这么厉害 and 不是发烧就是咳嗽 deny nothing."""
        text, when = self.doc.flat, self.when(span.start)
        history, denial = said.get(Category.EARLIER), said.get(Category.DENIED)
        if (history and history.start >= span.end) or (
            when is When.LATELY and text.startswith("过", span.end) and span.kind is not Kind.SIGN
        ):  # 之前抽过 may be this illness, so a danger sign is asked about
            when = When.EARLIER
        if when is When.EARLIER and Category.NOW in said and said[Category.NOW].start >= span.end:
            when = When.NOW  # 去年抽过，今晚又犯了
        word = text[denial.start : denial.end] if denial and denial.start < span.end else ""
        if denial and _IN_THE_PAST.search(text, span.end, denial.start):  # 今天抽搐以前没有
            return False, when
        if word in _NOT and word in _NONE and _BEFORE_IT.match(text, span.end):
            return False, when
        either = word in _IS_NOT and text.startswith("就是", span.end)
        if (word and _EMPHASIS.match(text, span.end)) or (
            either and self.outline.startswith("T", span.end + 2)
        ):
            return False, when
        stopped = word and word not in _IS_NOT and re.search("[了啦]", text[span.end - 1 : span.end + 1])
        if stopped or Category.OVER in said:
            return False, when if when is When.EARLIER else When.OVER
        if word and span.kind is Kind.SYMPTOM:  # 刚开始没有咳嗽 says nothing of now
            at_first = when is When.LATELY or _AT_THE_START.search(text, max(0, span.start - 9), span.start)
            return True, When.EARLIER if at_first else when
        return denial is not None, when

    def _asked_by_itself(self, span: Span) -> bool:
        """咳不咳, 发烧没有？, and a question of nobody in particular: 拉肚子能吃鸡蛋吗."""
        text = self.doc.flat
        if not (self._asks_for_first_aid or _MAY_ASK.search(text, max(0, span.start - 1), span.end + 2)):
            return False  # as for nearly every span
        clause = self.doc.clause_at(span.start)
        wording, rest = text[span.start : span.end], text[span.end : min(clause.end, span.end + 24)]
        before = text[max(clause.start, span.start - 4) : span.start]
        if rest.startswith(("多少度", "几度")) or (self._asks_for_first_aid and span.kind is Kind.SIGN):
            return True
        if before.endswith(_NOT) and before[-2:-1] == wording[0]:  # 发不发烧, but not 不咳不咳
            return not before[:-2].endswith(_NOT)
        repeats = (wording[-1],) if rest.startswith(_NONE) else (wording[0], wording[-1])  # 有痰没有鼻涕
        if rest.startswith(_NOT) and rest[1:2] in repeats:
            return not before.endswith(_NOT)
        if _EITHER_OR.match(before[-1:] + wording) or (clause.question_mark and _OR_NOT.fullmatch(rest)):
            return True
        general = before in ("", "请问", "一般", "那")
        return general and bool(_GENERAL_QUESTION.match(rest + "?" * clause.question_mark))
