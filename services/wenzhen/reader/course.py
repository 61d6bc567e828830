"""Gives each finding its own course: how long it has lasted, or when it began, and how many times."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import replace

from wenzhen.findings import Status
from wenzhen.reader.analysis import Kind, Measurement, Mention, Quantity, When, Whose
from wenzhen.reader.context import Context
from wenzhen.reader.cues import Category
from wenzhen.reader.quantities import MONTH, YEAR, Amount, Unit, around, is_a_rate
from wenzhen.reader.wordlist import CARE

_REACH, _MOST_LINKED, _LONGEST = 24, 8, 20 * YEAR
_ILLNESS = (Kind.SYMPTOM, Kind.DIAGNOSIS)
# A length after these is the treatment's, or something else's: 吃了三天, 打疫苗一周了.
_OF_CARE = re.compile(
    r"(?:[吃喝用打输挂吊住做服涂擦抹停补加睡切]了?|药了?|疫苗|预防针|出院|手术|断奶|辅食|喂养|上学|幼儿园|[过好隔]了|刚好|后)"
    r"(?:有|快|大概|差不多)?$"
)
_NOT_A_DURATION = re.compile(
    r"(?:左右)?(?:[以之]?后|[就即才]?[可能]?(?:好[了转]|退|醒|缓|恢复|痊愈)|才[长涨重])"
)
# A length that comes before its finding is a duration only with such words: 近一个月, 三天没大便.
_SO_FAR_BEFORE = re.compile(r"(?:近|这|前|已经?|连续|连着|持续|[有快都]|大概|大约|差不多|将近|反复)$")
_SO_FAR_AFTER = re.compile(r"(?:左右|时间)?(?:[了来内没不未都]|以来|一直|总|老|经常|反复|.?(?:,|$))")
_GOES_ON = re.compile(r"还|仍|依然|加重|更|也是")
_ONLY_A_COUNT = re.compile(r"(?:^|,)(?:[一每今昨]天|一共|总共|已经?|大[概约]|差不多|最多|[有近都得要能])*$")
_CHANGE = re.compile("退|好|停|加重|严重|厉害|减轻")
_ONLY_JOINERS = re.compile(r"[fjs,]{0,4}")
_ANOTHER_TIME = re.compile("[今昨前][天晚早]|现在|然后|后来")


class Course:
    """Links the lengths of time and the counts in a message to its mentions, which are in reading order."""

    def __init__(self, context: Context, mentions: Sequence[Mention]) -> None:
        self._context = context
        self._text = context.doc.flat
        self.mentions = list(mentions)
        self._starts = [mention.start for mention in mentions]

    def link(self, amount: Amount) -> list[Measurement]:
        """Give the amount to its mentions. Returns what it says of the child's present illness."""
        context, linked = self._context, self._linked(amount)
        if linked is None:
            return []
        value = round(amount.most, 5 if amount.most < 0.1 else 2)
        for index in linked:
            self.mentions[index] = self._with(self.mentions[index], amount, value)
        if amount.vague or context.cue(Category.SUPPOSED, amount.start):
            return []
        quantity = Quantity.TIMES if amount.unit is Unit.TIMES else Quantity.DURATION
        found = [self.mentions[index] for index in sorted(linked)]
        names = [
            m.name for m in found if m.kind in _ILLNESS and m.is_finding and m.status is not Status.ABSENT
        ]
        # 耳后有个包三天了 is a duration even if its complaint is in no list.
        own = context.whose(amount.start)[0] is Whose.CHILD and context.when(amount.start) is not When.EARLIER
        names += [""] * (own and not found)
        return [Measurement(quantity, value, amount.start, amount.end, name) for name in names]

    def _with(self, mention: Mention, amount: Amount, value: float) -> Mention:
        if amount.vague:
            return replace(
                mention, habitual=mention.habitual or (amount.unit is Unit.LENGTH and value >= MONTH)
            )
        if amount.unit is Unit.TIMES:
            return replace(mention, times=max(value, mention.times or 0))
        if mention.status is Status.ABSENT:
            return mention
        dated = mention.when is When.EARLIER and mention.kind not in CARE and amount.unit is not Unit.LENGTH
        told = self._context.doc.quote(amount.start, amount.end) if dated else mention.result
        return replace(mention, days=max(value, mention.days or 0), result=told)

    def _linked(self, amount: Amount) -> list[int] | None:
        """The mentions that an amount belongs to, or None if it is no illness's and no treatment's."""
        if amount.unit is Unit.TIMES:
            return self._counted(amount)
        if not 0 < amount.most <= _LONGEST or is_a_rate(self._text, amount):
            return None
        if amount.unit in (Unit.AGO, Unit.DATE):
            return self._begun(amount)
        return self._lasted(amount) if amount.unit is Unit.LENGTH else None

    def _counted(self, amount: Amount) -> list[int] | None:
        """吐了三次, 三次抽搐; and 拉肚子，一天五六次, where the count stands alone."""
        before, after = around(self._text, amount)
        if found := self._same_words(self._before(amount) or self._after(amount)):
            return found
        if "拉" in before.rpartition(",")[2] or "便" in before.rpartition(",")[2]:
            return [
                index
                for index, each in enumerate(self.mentions[:50])
                if each.name == "腹泻" and each.is_finding
            ][:1]
        if not (_ONLY_A_COUNT.search(before) and re.match("(?:左右|[多了吧])*(?:,|$)", after)):
            return None
        previous = self._context.doc.clause_at(max(0, self._context.doc.clause_at(amount.start).start - 1))
        return self._same_words(list(self._between(previous.start, previous.end))[::-1][:_MOST_LINKED])

    def _lasted(self, amount: Amount) -> list[int] | None:
        """咳嗽两天, 拉了三天肚子, 吃了三天头孢, 三天没大便; and 咳嗽，三天了."""
        before, after = self._before(amount), self._after(amount)
        words_before, words_after = around(self._text, amount)
        if inside := [index for index in before if self.mentions[index].end >= amount.end]:
            return inside
        nearest = self.mentions[before[0]] if before else None
        touches = nearest is not None and amount.start - nearest.end <= 1 and nearest.kind not in CARE
        if not touches and _OF_CARE.search(words_before):
            return [index for index in (*after[:1], *before[:1]) if self.mentions[index].kind in CARE][
                :1
            ] or None
        if _NOT_A_DURATION.match(words_after) and not touches:
            return None
        if before and (touches or not (after and words_before.endswith(("近", "这", "前")))):
            return self._run(before)
        so_far = _SO_FAR_BEFORE.search(words_before) or _SO_FAR_AFTER.match(words_after)
        a_few_days = amount.word == "天" and amount.least > 1
        if words_before.endswith("第") or not (so_far or a_few_days) or (amount.most < 0.04 and not after):
            return None if len(self._context.doc.clauses) > 1 or after else []
        if not after and re.match("[^,]{0,2}(?:加重|减轻)", words_after):
            return None
        return after or self._in_neighbours(amount, next_first=False)

    def _begun(self, amount: Amount) -> list[int] | None:
        """三天前发烧, 咳嗽是昨天开始的. 今天还在咳 says nothing of when it began."""
        clauses = self._context.doc.clauses
        rest = around(self._text, amount)[1].partition(",")[0]
        begins = self._context.cue(Category.ONSET, amount.start)
        after = self._after(amount)
        if not (after or begins) and _CHANGE.search(rest):
            return None
        if not (amount.word or begins) and (_GOES_ON.search(rest[:8]) or amount.most < 1):
            after = [
                index
                for index in after
                if not _GOES_ON.search(rest[:8]) and self.mentions[index].when is When.NOW
            ]
        if after or not (begins or len(rest) <= 3 or amount.most >= 2):
            return after or None
        still = self._text.startswith(("这", "近"), amount.start)
        found = self._same_words(self._before(amount)) or self._in_neighbours(amount, not rest.endswith("的"))
        is_the_reply = len(clauses) == 1 and (amount.unit is Unit.AGO or amount.most < 2 * MONTH)
        return (
            found
            if (found and (begins or len(rest) <= 3))
            else []
            if begins or is_the_reply or still
            else None
        )

    def _same_words(self, nearest_first: list[int]) -> list[int]:
        """The nearest mention, and any that overlap it: a danger sign lies over its symptom."""
        found = [self.mentions[index] for index in nearest_first]
        overlaps = (each.start < found[0].end and found[0].start < each.end for each in found)
        return [index for index, overlap in zip(nearest_first, overlaps, strict=True) if overlap]

    def _before(self, amount: Amount) -> list[int]:
        """The mentions of the amount's clause that start before it, nearest first."""
        start = max(self._context.doc.clause_at(amount.start).start, amount.start - _REACH)
        return list(self._between(start, amount.start)[-_MOST_LINKED:])[::-1]

    def _after(self, amount: Amount) -> list[int]:
        """The mentions after the amount, up to the end of its clause or the next time."""
        end = min(self._context.doc.clause_at(amount.start).end, amount.end + _REACH)
        another = _ANOTHER_TIME.search(self._text, amount.end, end)
        return list(self._between(amount.start, another.start() if another else end)[:_MOST_LINKED])

    def _run(self, before: list[int]) -> list[int]:
        """The nearest mention, and those listed with it: 咳嗽、发烧三天."""
        run = before[:1]
        for index in before[1:]:
            earlier, later = self.mentions[index], self.mentions[run[-1]]
            if not _ONLY_JOINERS.fullmatch(self._context.outline[earlier.end : later.start]):
                break
            if (earlier.kind in CARE) == (later.kind in CARE) and earlier.days is None:
                run.append(index)
        return run

    def _in_neighbours(self, amount: Amount, next_first: bool) -> list[int]:
        """The findings of the clause before or after, for a time that stands in a clause without any."""
        context, clauses = self._context, self._context.doc.clauses
        own, past = context.doc.clause_index(amount.start), context.when(amount.start) is When.EARLIER
        # 昨天退了 and 最近三天加重 look back, but never ahead.
        looks_ahead = not _CHANGE.search(self._text, amount.end, min(clauses[own].end, amount.end + _REACH))
        for index in (own + 1, own - 1) if next_first else (own - 1, own + 1):
            if 0 <= index < len(clauses) and (index < own or looks_ahead):
                found = self._between(clauses[index].start, clauses[index].end)[-_MOST_LINKED:]
                if free := [each for each in found if _may_take_a_duration(self.mentions[each], past)]:
                    return free
        return []

    def _between(self, start: int, end: int) -> range:
        return range(bisect_left(self._starts, start), bisect_left(self._starts, end))


def since(earlier_ages: Iterable[Amount], age_days: float | None, context: Context) -> list[Amount]:
    """Each 两个月的时候 as a time ago, where the age now is known."""
    begun = (each for each in earlier_ages if context.when(each.start) is not When.EARLIER)
    return [
        replace(each, unit=Unit.AGO, least=age_days - each.most, most=age_days - each.least)
        for each in begun
        if age_days is not None and age_days > each.most
    ]


def _may_take_a_duration(mention: Mention, past: bool) -> bool:
    free = mention.status is not Status.ABSENT and mention.days is None and mention.kind not in CARE
    return free and (past or mention.is_finding)
