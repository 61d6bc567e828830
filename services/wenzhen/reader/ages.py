"""Which lengths of time are ages, and which of those is the child's now."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from wenzhen.limits import MAX_AGE_DAYS
from wenzhen.reader.analysis import Measurement, Quantity, When, Whose
from wenzhen.reader.context import Context
from wenzhen.reader.cues import Category, pattern
from wenzhen.reader.numerals import read_number
from wenzhen.reader.quantities import MONTH, WEEK, YEAR, Amount, Unit

_REACH = 14
_CHILD = rf"(?:{pattern(Category.CHILD, Category.SIBLING)}|[男女]性?)"
_FILLER = r"(?:[,:(]|现在?|目前|如今|今[年天]|已经?|刚[好刚]?|正好|快要?|将近|马上|不到|[未不没]?满|[才还有是第都的])*$"
_AFTER_CHILD = re.compile(_CHILD + _FILLER)
_AFTER_NOW = re.compile(r"(?:现在?|目前|如今|今天)[已经刚好快才满有是都]*$")
_OPENS_MESSAGE = re.compile(r"^(?:[你您]好|医生|大夫|请问|,)*" + _FILLER)
_OPENS_CLAUSE = re.compile(r"(?:^|,)" + _FILLER)
_AFTER_AGE_WORD = re.compile(r"(?:出生后?|生下来|新生儿|年龄|[月日]龄|早产儿|产后)" + _FILLER)
_BEFORE_AGE_WORD = re.compile(rf"(?:左右)?(?:大(?![便概约小量腿哭])|龄|的?小?(?:{_CHILD}))")
_NOT_NOW = re.compile(
    r"(?:左右|大)?(?:的?时候?(?![不有常而])|[以之]?[后内](?![背脑颈面腰])|以[上下来]|就?开始|起(?![了疹红])|那)"
)
_SINCE = re.compile(r"(?:从|自|自从|在|孕|胎龄|到|至)$")
_LASTING = re.compile(
    r"了?[都也还]?(?:没好|不见好|不好|来(?![看医])|一?直|[没未不](?:有|怎么)?(?:大便|拉|解|排|尿|吃|退))"
)
_NOT_QUITE = re.compile(r"(?:不到|不满|未满|没满|不足|没到|快要?|将近|马上)$")
_NEWBORN = re.compile(r"黄疸|胆红素|黄|脐|胎便")
_MILESTONE = re.compile(
    r"(?P<short>[没未不快]|不到|没到)?(?:满月|出月子)(?!的?时|[后前以之那]|开始|就)|(?P<hundred>百天)(?!的?时|[后前])|"
    r"(?P<born>(?:[今昨][天早晚]|早上|凌晨|刚)(?:出生(?![的时就])|[^,医发产]{0,6}?生的(?:宝|孩|娃|婴|,)))"
)
_BARE = re.compile(r"(?:今年|快|刚|满)*([0-9]{1,2}(?:\.5)?|[一二两三四五六七八九十]{1,2})(半)?多?[了啦吧,]*")
_OLDEST_BARE_AGE = 18


@dataclass
class Ages:
    """The child's ages in reading order, the readings of those that are open, and every amount used up."""

    found: list[Measurement] = field(default_factory=list)
    ambiguous: list[tuple[Measurement, ...]] = field(default_factory=list)
    taken: set[Amount] = field(default_factory=set)


def read_ages(context: Context, amounts: Sequence[Amount], expected: bool) -> Ages:
    """With `expected`, as after asking for the age, a bare 三天 is an age and a bare 3 is years."""
    text, ages = context.doc.flat, Ages()
    if expected and (bare := _bare_years(text)):
        return Ages([bare], taken=set(amounts))
    newborn = bool(_NEWBORN.search(text))
    guesses: list[tuple[Amount, tuple[Measurement, ...]]] = []
    for amount in amounts:
        before, after = _around(text, amount)
        if amount.unit is Unit.DATE and amount.least >= 0:
            if (
                re.match("出?生", after)
                or re.search("(?:生日|生于|出生日期|出生时间)[是:]?$", before)
                or (expected and _OPENS_CLAUSE.search(before))
            ):
                guesses.append((amount, (_age(amount, amount.least),)))
        elif (
            amount.unit is Unit.LENGTH
            and not amount.vague
            and 1 <= amount.most <= MAX_AGE_DAYS
            and not is_a_rate(text, amount)
        ):
            current = _is_the_childs_now(context, amount)
            days = max(
                0, int(amount.least) - bool(_NOT_QUITE.search(before) or re.match("[不没未]到", after))
            )
            if _is_plainly_an_age(amount, before, after):
                ages.taken.add(amount)
                ages.found += [_age(amount, days)] * current
            elif current and (readings := _guess(context, amount, days, expected, newborn)):
                guesses.append((amount, readings))
    for amount, readings in sorted(guesses, key=lambda guess: len(guess[1])):
        # 男，1岁…现在16个月 refines the age. Any other length beside a known age is the illness's.
        refines = [
            each
            for each in readings
            if ages.found and each.quantity is Quantity.AGE and _agree(each, ages.found[0])
        ]
        if refines or not (ages.found or ages.ambiguous):
            ages.taken.add(amount)
            if refines or len(readings) == 1:
                ages.found.append((refines or readings)[0])
            else:
                ages.ambiguous.append(readings)
    ages.found.sort(key=lambda age: age.start)
    if (
        not (ages.found or ages.ambiguous)
        and (day := _MILESTONE.search(text))
        and context.whose(day.start())[0] is Whose.CHILD
    ):
        days = 0 if day["born"] else 100 if day["hundred"] else MONTH - bool(day["short"])
        ages.found.append(Measurement(Quantity.AGE, days, *day.span()))
    return ages


def most_exact(ages: Sequence[Measurement]) -> Measurement:
    """The first age, or a later one that says the same more exactly: 3岁, and then 3岁5个月."""
    return max(
        (age for age in ages if age is ages[0] or _agree(age, ages[0])),
        key=lambda age: (age.value % YEAR > 0, age.value % MONTH > 0),
    )


def is_a_rate(text: str, amount: Amount) -> bool:
    """一天五次, 每隔两小时, 孕38周 and 三年级 are neither ages nor durations."""
    before, after = _around(text, amount)
    if re.search(r"(?:每|隔|孕|胎龄|早产|提前|有时候?|[那哪某同]|没有?一?|星期|礼拜)$", before):
        return amount.word != "岁"
    counted = re.match(r"[^,了]{0,4}?(?:[0-9一二两三四五六七八九十几多半])[多来]?[次回遍顿片包袋]", after)
    return bool(
        (counted and (amount.least in (1, WEEK, MONTH) or counted[0] == "一次") and amount.most <= MONTH)
        or (re.match("级|到晚|比|早产|出生|[顺剖]", after) and amount.word != "岁")
    )


def _is_plainly_an_age(amount: Amount, before: str, after: str) -> bool:
    """Whether this is anyone's age, at any time."""
    if amount.word == "岁" or _AFTER_AGE_WORD.search(before):
        return True
    if amount.word == "月" and re.match("大?的?时候?(?![不有常而])|龄|大(?![便概约小量腿哭])", after):
        return True
    begins = _OPENS_CLAUSE.search(before) or _AFTER_CHILD.search(before) or before.endswith(tuple("家是个问"))
    return bool(begins and _BEFORE_AGE_WORD.match(after) and amount.word != "周")


def _is_the_childs_now(context: Context, amount: Amount) -> bool:
    before, after = _around(context.doc.flat, amount)
    return not (
        context.whose(amount.start)[0] is not Whose.CHILD
        or context.when(amount.start) is When.EARLIER
        or context.cue(Category.SUPPOSED, amount.start)
        or _NOT_NOW.match(after)
        or (_SINCE.search(before) and not before.endswith(("现在", "不到", "没到")))
        or re.match(rf"的{pattern(Category.FAMILY)}|[倒都还]?(?:没事|没病|好好的)", after)
    )


def _guess(
    context: Context, amount: Amount, days: int, expected: bool, newborn: bool
) -> tuple[Measurement, ...]:
    """The readings of a length that may be the child's age: 宝宝两个月, 孩子三周, 发烧，2个月."""
    before, after = _around(context.doc.flat, amount)
    age, lasted = _age(amount, days), Measurement(Quantity.DURATION, amount.most, amount.start, amount.end)
    follows_child = bool(_AFTER_CHILD.search(before) or _BEFORE_AGE_WORD.match(after))
    opens = amount.start <= _REACH and bool(_OPENS_MESSAGE.search(before))
    own_clause = bool(_OPENS_CLAUSE.search(before))
    if amount.word not in ("月", "周", "星期", "礼拜", "天", "日") or _LASTING.match(after):
        return ()
    if (
        amount.word == "周"
        and amount.least <= 14 * WEEK
        and (follows_child or (expected and own_clause) or amount.least % WEEK)
    ):
        # In much of China 两周半 and 孩子三周 count years (周岁), and elsewhere weeks.
        years = _age(amount, int(amount.least / WEEK * YEAR))
        if before.endswith(("才", "刚", "不到", "不满")) and not amount.least % WEEK:
            return (age,)
        if follows_child or own_clause:
            return (years,) if amount.least % WEEK and amount.least > 2 * WEEK else (age, years)
    if expected:
        return (age,) if own_clause or follows_child else ()
    # A few days are nearly always the illness: 孩子三天了，一直发烧.
    if amount.word in "天日" and amount.least < 10:
        return (age,) if follows_child and (newborn or after[:1] in ("", ",")) else ()
    if follows_child or (amount.word == "月" and _AFTER_NOW.search(before) and own_clause):
        return (age,) if amount.word in "月天日" or before.endswith(("才", "刚")) or after[:1] == "," else ()
    if (
        not own_clause
        or after.startswith("了")
        or (amount.word != "月" and amount.least < 3 * WEEK and not opens)
    ):
        return ()
    previous = context.doc.clauses[max(0, context.doc.clause_index(amount.start) - 1)]
    told = [
        at
        for at in range(previous.start, min(previous.end, previous.start + 40))
        if context.outline[at] == "T"
    ]
    if opens or (
        all(context.cue(Category.DENIED, at) or context.cue(Category.ASKED, at) for at in told) and told
    ):
        return (age,) if amount.word in "月天日" or after[:1] == "," else ()
    return (age, lasted) if amount.word == "月" or after[:1] in ("", ",") else ()


def _bare_years(text: str) -> Measurement | None:
    bare = _BARE.fullmatch(text)
    years = read_number(bare[1]) if bare else None
    if not (bare and years and 0 < years[0] <= _OLDEST_BARE_AGE):
        return None
    return Measurement(Quantity.AGE, int((years[0] + 0.5 * bool(bare[2])) * YEAR), *bare.span(1))


def _agree(exact: Measurement, rough: Measurement) -> bool:
    step = YEAR if rough.value % YEAR == 0 else MONTH
    return rough.value >= MONTH and -step / 3 <= exact.value - rough.value < step


def _age(amount: Amount, days: float) -> Measurement:
    return Measurement(Quantity.AGE, days, amount.start, amount.end)


def _around(text: str, amount: Amount) -> tuple[str, str]:
    return text[max(0, amount.start - _REACH) : amount.start], text[amount.end : amount.end + _REACH]
