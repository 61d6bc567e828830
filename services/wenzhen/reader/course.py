"""Gives each finding its own course: how long it has lasted, or when it began, and how many times."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace

from wenzhen.findings import Status
from wenzhen.reader.ages import is_a_rate
from wenzhen.reader.analysis import Kind, Measurement, Mention, Quantity, When, Whose
from wenzhen.reader.context import Context
from wenzhen.reader.cues import Category
from wenzhen.reader.quantities import MONTH, YEAR, Amount, Unit
from wenzhen.reader.wordlist import CARE

_REACH, _MOST_LINKED = 24, 8
_ILLNESS = (Kind.SYMPTOM, Kind.DIAGNOSIS)
# A length after these is the treatment's: 吃了三天, 打疫苗一周了.
_OF_CARE = re.compile(
    r"(?:[吃喝用打输挂吊住做服涂擦抹停治看]了?(?:有|快|大概|差不多)?|药了?|疫苗|预防针|出院|手术|术后|断奶|辅食|上学|幼儿园|过了?|好了)$"
)
_NOT_A_DURATION = re.compile(r"(?:左右)?(?:[以之]?[后内]|就?(?:好|退|醒|缓解|恢复)了)")
_GOES_ON = re.compile(r"还|仍|依然|加重|更|也是")
_OUTLINE_OF_A_LIST = re.compile(r"[fjs,]{0,4}")


class Course:
    """Links the lengths of time and the counts in a message to its mentions, which are in reading order."""

    def __init__(self, context: Context, mentions: Sequence[Mention]) -> None:
        self._context = context
        self._text = context.doc.flat
        self.mentions = list(mentions)
        self._starts = [mention.start for mention in mentions]

    def link(self, amount: Amount) -> list[Measurement]:
        """Give the amount to its mentions. Returns what it says of the child's present illness."""
        text, context = self._text, self._context
        linked: list[int] | None
        if amount.unit is Unit.TIMES:
            quantity, linked = Quantity.TIMES, self._same_words(self._before(amount) or self._after(amount))
        elif amount.unit in (Unit.AGO, Unit.DATE) and 0 <= amount.least <= 20 * YEAR:
            quantity, linked = Quantity.DURATION, self._begun(amount)
        elif amount.unit is Unit.LENGTH and amount.most <= 20 * YEAR and not is_a_rate(text, amount):
            if _NOT_A_DURATION.match(text, amount.end) or (
                text.endswith("第", 0, amount.start) and amount.most < 3
            ):
                return []
            quantity, linked = Quantity.DURATION, self._lasted(amount)
        else:
            return []
        if amount.vague:
            lasting = [index for index in linked or () if amount.unit is Unit.LENGTH and amount.most >= MONTH]
            for index in lasting:
                self.mentions[index] = replace(self.mentions[index], habitual=True)
            return []
        value = round(amount.most, 4 if amount.most < 0.1 else 2)
        for index in linked or ():
            mention = self.mentions[index]
            if quantity is Quantity.TIMES:
                self.mentions[index] = replace(mention, times=max(value, mention.times or 0))
            elif mention.status is not Status.ABSENT:
                told = (
                    context.doc.quote(amount.start, amount.end)
                    if mention.when is When.EARLIER and amount.unit is not Unit.LENGTH
                    else ""
                )
                self.mentions[index] = replace(
                    mention, days=max(value, mention.days or 0), result=mention.result or told
                )
        if linked is None or context.cue(Category.SUPPOSED, amount.start):
            return []
        ill = [self.mentions[index] for index in sorted(linked) if self.mentions[index].kind in _ILLNESS]
        names = [each.name for each in ill if each.is_finding and each.status is not Status.ABSENT]
        own = context.whose(amount.start)[0] is Whose.CHILD and context.when(amount.start) is not When.EARLIER
        # 耳后有个包三天了 is a duration even if its complaint is in no list.
        loose = not ill and own and all(self.mentions[index].kind is Kind.SIGN for index in linked)
        return [
            Measurement(quantity, value, amount.start, amount.end, name) for name in names or [""] * loose
        ]

    def _lasted(self, amount: Amount) -> list[int] | None:
        """咳嗽两天, 拉了三天肚子, 吃了三天头孢, 三天没大便; and 咳嗽，三天了. None if it is no illness's."""
        before, after = self._before(amount), self._after(amount)
        if inside := [index for index in before if self.mentions[index].end >= amount.end]:
            return inside
        if _OF_CARE.search(self._text, max(0, amount.start - 6), amount.start) and not self._touches(
            before, amount
        ):
            return [index for index in after[:1] or before[:1] if self.mentions[index].kind in CARE] or None
        if before and not self._text.endswith(("近", "这", "前"), 0, amount.start):
            return self._run(before)
        return after or self._in_neighbour(amount, -1) or self._in_neighbour(amount, 1)

    def _begun(self, amount: Amount) -> list[int] | None:
        """三天前发烧, 咳嗽是昨天开始的. 今天还在咳 says nothing of when it began."""
        clause = self._context.doc.clause_at(amount.start)
        rest = self._text[amount.end : min(clause.end, amount.end + _REACH)]
        begins = self._context.cue(Category.ONSET, amount.start)
        if not amount.word and _GOES_ON.search(rest[:8]) and not begins:
            return None
        after = self._after(amount)
        if after or not (begins or len(rest) <= 3):
            return after or None
        found = (
            self._same_words(self._before(amount))
            or self._in_neighbour(amount, 1)
            or self._in_neighbour(amount, -1)
        )
        is_the_reply = len(self._context.doc.clauses) == 1 and (
            amount.unit is Unit.AGO or amount.most < 2 * MONTH
        )
        return found if found or begins or is_the_reply else None

    def _same_words(self, nearest_first: list[int]) -> list[int]:
        """The nearest mention, and any that overlap it: a danger sign lies over its symptom."""
        found = [self.mentions[index] for index in nearest_first]
        overlaps = (each.start < found[0].end and found[0].start < each.end for each in found)
        return [index for index, overlap in zip(nearest_first, overlaps, strict=True) if overlap]

    def _touches(self, before: list[int], amount: Amount) -> bool:
        """咳嗽了三天 is the cough's, though 吃了三天 is not."""
        return any(
            amount.start - self.mentions[index].end <= 1 and self.mentions[index].kind not in CARE
            for index in before[:1]
        )

    def _before(self, amount: Amount) -> list[int]:
        """The mentions of the amount's clause that start before it, nearest first."""
        clause = self._context.doc.clause_at(amount.start)
        return self._between(max(clause.start, amount.start - _REACH), amount.start)[-_MOST_LINKED:][::-1]

    def _after(self, amount: Amount) -> list[int]:
        """The mentions after the amount, up to the end of its clause or the next time."""
        end = min(self._context.doc.clause_at(amount.start).end, amount.end + _REACH)
        another = re.search("[今昨前][天晚早]|现在|然后|后来", self._text[amount.end : end])
        return self._between(amount.start, amount.end + another.start() if another else end)[:_MOST_LINKED]

    def _run(self, before: list[int]) -> list[int]:
        """The nearest mention, and those listed with it: 咳嗽、发烧三天."""
        run = before[:1]
        for index in before[1:]:
            earlier, later = self.mentions[index], self.mentions[run[-1]]
            if not _OUTLINE_OF_A_LIST.fullmatch(self._context.outline[earlier.end : later.start]):
                break
            if (earlier.kind in CARE) == (later.kind in CARE) and earlier.days is None:
                run.append(index)
        return run

    def _in_neighbour(self, amount: Amount, step: int) -> list[int]:
        """The findings of the clause before or after, for a length that stands in a clause without any."""
        doc = self._context.doc
        index = doc.clause_index(amount.start) + step
        if not 0 <= index < len(doc.clauses):
            return []
        found = self._between(doc.clauses[index].start, doc.clauses[index].end)[-_MOST_LINKED:]
        mentions = self.mentions
        return [
            each
            for each in found
            if mentions[each].status is not Status.ABSENT and mentions[each].days is None
        ]

    def _between(self, start: int, end: int) -> list[int]:
        return list(range(bisect_left(self._starts, start), bisect_left(self._starts, end)))
