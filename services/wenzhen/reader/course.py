"""Gives each finding its own course: how long it has lasted, or when it began, and how many times."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import replace
from operator import attrgetter

from wenzhen.findings import Status
from wenzhen.reader.analysis import Kind, Measurement, Mention, Quantity, When
from wenzhen.reader.context import Context
from wenzhen.reader.cues import Category, regex
from wenzhen.reader.quantities import MONTH, WEEK, YEAR, Amount, Unit
from wenzhen.reader.wordlist import CARE

_REACH, _MOST_LINKED, _LONGEST, _AN_HOUR = 24, 8, 20 * YEAR, 0.04
_ILLNESS = (Kind.SYMPTOM, Kind.DIAGNOSIS)
# A length after these is the treatment's, or something else's: 吃了三天, 打疫苗一周了.
_OF_CARE = regex("(?:{treatment|life_event}|(?<!前)(?<!前后)后|(?:^|[,刚])好)(?:有|快|{about})?$")
_NOT_A_DURATION = re.compile(
    r"(?:左右)?(?:[以之]?后|[就即才]?[可能]?(?:好[了转]|退|醒|缓|恢复|痊愈)|才[长涨重]|.?(?:加重|减轻)(?:,|了|$))"
)
# A length that comes before its finding is a duration only with such words: 近一个月, 三天没大便.
_SO_FAR_BEFORE = regex("(?:近|这|前|已经?|连续|连着|持续|[有快都]|{about}|反复|[拉咳烧吐疼痛流]了)$")
_SO_FAR_AFTER = regex("(?:左右|时间)?(?:{not}|[了来内都]|以来|一直|总|老|经常|反复|.?(?:,|$))")
_GOES_ON = re.compile(r"还|仍|依然|加重|更|也是")
_ONLY_A_COUNT = regex("(?:^|,)(?:[一每今昨]天|一共|总共|已经?|{about}|最多|[有近都得要能])*$")
_CHANGE = re.compile("退|好|停|加重|严重|厉害|减轻")
_ONLY_JOINERS = re.compile(r"[fjs,]{0,4}")
_FIRST_SEEN = re.compile(".{0,4},?[^,]{0,4}(?:发现|出现|长出)(?!过)")  # 两个月的时候发现, but not 得过
_ANOTHER_TIME = re.compile("[今昨前][天晚早]|现在|然后|后来")


class Course:
    """Links the lengths of time and the counts in a message to its mentions.

    `others` have their course already. They stand between an amount and a mention as any word would.
    """

    def __init__(self, context: Context, mentions: Sequence[Mention], others: Sequence[Mention] = ()) -> None:
        self._context = context
        self._text = context.doc.flat
        self._dated = set(map(id, others))
        self._mentions = sorted([*others, *mentions], key=attrgetter("start"))
        self._starts = [mention.start for mention in self._mentions]
        self._diarrhoea = [each for each in self._mentions if each.name == "腹泻" and each.is_finding][:1]

    def link(self, amount: Amount) -> list[Measurement]:
        """Give the amount to its mentions. Returns what it says of the child's present illness."""
        context, linked = self._context, self._linked(amount)
        if linked is None:
            return []
        value = round(amount.most, 5 if amount.most < 0.1 else 2)
        for mention in linked:
            if id(mention) not in self._dated:
                self._give(mention, amount, value)
        if amount.vague or context.cue(Category.SUPPOSED, amount.start):
            return []
        ill = (each for each in sorted(linked, key=attrgetter("start")) if each.kind in _ILLNESS)
        names = [each.name for each in ill if each.is_finding and each.status is not Status.ABSENT]
        # 耳后有个包三天了 is a duration even if its complaint is in no list.
        names += [""] * (not linked and context.is_ours(amount.start))
        counts = amount.unit is Unit.TIMES
        quantity = Quantity.TIMES if counts else Quantity.DURATION
        least = amount.least if counts and amount.least < value else None
        return [Measurement(quantity, value, amount.start, amount.end, name, least) for name in names]

    def _give(self, mention: Mention, amount: Amount, value: float) -> None:
        if amount.vague:
            mention.habitual |= amount.unit is Unit.LENGTH and value >= MONTH
        elif amount.unit is Unit.TIMES:
            mention.times = max(value, mention.times or 0)
        elif mention.status is not Status.ABSENT:
            mention.days = max(value, mention.days or 0)
            if mention.when is When.EARLIER and mention.kind not in CARE and amount.unit is not Unit.LENGTH:
                mention.result = self._context.doc.quote(amount.start, amount.end)

    def _linked(self, amount: Amount) -> list[Mention] | None:
        """The mentions that an amount belongs to, or None if it is no illness's and no treatment's."""
        if amount.unit is Unit.TIMES:
            return self._counted(amount)
        of_pregnancy = amount.word == "周" and amount.least >= 20 * WEEK
        if not 0 < amount.most <= _LONGEST or amount.is_a_rate or of_pregnancy:
            return None
        if amount.unit in (Unit.AGO, Unit.DATE):
            return self._begun(amount)
        return self._lasted(amount) if amount.unit is Unit.LENGTH else None

    def _counted(self, amount: Amount) -> list[Mention] | None:
        """吐了三次, 三次抽搐; and 拉肚子，一天五六次, where the count stands alone."""
        if found := _same_words(self._before(amount) or self._after(amount)):
            return found
        if re.search("[拉便][^,]*$", amount.before):
            return self._diarrhoea
        alone = _ONLY_A_COUNT.search(amount.before) and re.match("(?:左右|[多了吧])*(?:,|$)", amount.after)
        return _same_words(self._in_clause(amount, -1)[::-1]) if alone else None

    def _lasted(self, amount: Amount) -> list[Mention] | None:
        """咳嗽两天, 拉了三天肚子, 吃了三天头孢, 三天没大便; and 咳嗽，三天了."""
        before, after = self._before(amount), self._after(amount)
        if inside := [each for each in before if each.end >= amount.end]:
            return inside
        touches = before and amount.start - before[0].end <= 1 and before[0].kind not in CARE
        if not touches and _OF_CARE.search(amount.before):
            return next(([each] for each in (*after[:1], *before[:1]) if each.kind in CARE), None)
        if not touches and _NOT_A_DURATION.match(amount.after):
            return None
        if before and (touches or not (after and amount.before.endswith(("近", "这", "前")))):
            # Minutes are one event's: 发烧抽搐了5分钟.
            return _same_words(before) if amount.most < _AN_HOUR else self._run(before)
        a_few_days = amount.word == "天" and amount.least > 1
        so_far = a_few_days or _SO_FAR_BEFORE.search(amount.before) or _SO_FAR_AFTER.match(amount.after)
        if amount.before.endswith("第") or not so_far or (amount.most < _AN_HOUR and not after):
            return [] if len(self._context.doc.clauses) == 1 and not after else None
        if after and after[0].when is When.OVER and regex("[都也]?{not}").match(amount.after):
            return None  # 五天没烧了
        return after or self._in_neighbours(amount, (-1, 1))

    def _begun(self, amount: Amount) -> list[Mention] | None:
        """三天前发烧, 咳嗽是昨天开始的. 今天还在咳 says nothing of when it began."""
        if amount.before.endswith(("到", "至")) and amount.most < 1:  # 到今天 is when it has lasted until
            return None
        rest, after = amount.after.partition(",")[0], self._after(amount)
        begins = self._context.cue(Category.ONSET, amount.start)
        if not begins and (
            (_CHANGE.search(rest) and not after) or (_GOES_ON.search(rest[:8]) and not amount.word)
        ):
            return None
        if after:  # 今天不烧了 is when it ended, but 前天发烧，昨天退了 is not
            ends = regex("{not}|了").search(rest)
            return [each for each in after if not (ends and each.when is When.OVER)] or None
        if begins or len(rest) <= 3:
            steps = (-1, 1) if rest.endswith("的") else (1, -1)
            if found := _same_words(self._before(amount)) or self._in_neighbours(amount, steps):
                return found
        is_the_reply = len(self._context.doc.clauses) == 1 and len(rest) <= 3 and amount.most < 2 * MONTH
        return [] if begins or is_the_reply or self._text.startswith(("这", "近"), amount.start) else None

    def _before(self, amount: Amount) -> list[Mention]:
        """The mentions of the amount's clause that start before it, nearest first."""
        start = max(self._context.doc.clause_at(amount.start).start, amount.start - _REACH)
        return self._between(start, amount.start)[-_MOST_LINKED:][::-1]

    def _after(self, amount: Amount) -> list[Mention]:
        """The mentions after the amount, up to the end of its clause or the next time."""
        end = min(self._context.doc.clause_at(amount.start).end, amount.end + _REACH)
        another = _ANOTHER_TIME.search(self._text, amount.end, end)
        return self._between(amount.start, another.start() if another else end)[:_MOST_LINKED]

    def _run(self, before: list[Mention]) -> list[Mention]:
        """The nearest mention, and those listed with it: 咳嗽、发烧三天."""
        run = before[:1]
        for earlier in before[1:]:
            if not _ONLY_JOINERS.fullmatch(self._context.outline[earlier.end : run[-1].start]):
                break
            if (earlier.kind in CARE) == (run[-1].kind in CARE) and earlier.days is None:
                run.append(earlier)
        return run

    def _in_neighbours(self, amount: Amount, steps: tuple[int, int]) -> list[Mention]:
        """The findings of the clause before or after, for a time whose own clause says little else."""
        context, clause = self._context, self._context.doc.clause_at(amount.start)
        if context.outline.count("x", max(clause.start, amount.start - _REACH), amount.start) > 4:
            return []
        # 昨天退了 and 最近三天加重 look back, but never ahead.
        changes = _CHANGE.search(amount.after.partition(",")[0])
        past = context.when(amount.start) is When.EARLIER
        for step in (-1,) if changes else steps:
            if free := [each for each in self._in_clause(amount, step) if _is_undated(each, past)]:
                return free
        return []

    def _in_clause(self, amount: Amount, step: int) -> list[Mention]:
        doc = self._context.doc
        index = doc.clause_index(amount.start) + step
        clause = doc.clauses[index] if 0 <= index < len(doc.clauses) else None
        return self._between(clause.start, clause.end)[-_MOST_LINKED:] if clause else []

    def _between(self, start: int, end: int) -> list[Mention]:
        return self._mentions[bisect_left(self._starts, start) : bisect_left(self._starts, end)]


def since(earlier_ages: Iterable[Amount], age_days: float | None, context: Context) -> list[Amount]:
    """Each 两个月的时候 as a time ago, where the age now is known."""
    begun = (
        each
        for each in earlier_ages
        if context.when(each.start) is not When.EARLIER or _FIRST_SEEN.match(each.after)
    )
    return [
        replace(each, unit=Unit.AGO, least=age_days - each.most, most=age_days - each.least)
        for each in begun
        if age_days is not None and age_days > each.most
    ]


def _same_words(nearest_first: list[Mention]) -> list[Mention]:
    """The nearest mention, and any that overlap it: a danger sign lies over its symptom."""
    return [m for m in nearest_first if m.start < nearest_first[0].end and nearest_first[0].start < m.end]


def _is_undated(mention: Mention, past: bool) -> bool:
    free = mention.status is not Status.ABSENT and mention.days is None and mention.kind not in CARE
    return free and (past or mention.is_finding)
