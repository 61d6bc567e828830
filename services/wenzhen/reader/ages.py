"""Which lengths of time are ages, and which of those is the child's now."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from wenzhen.common.limits import MAX_AGE_DAYS
from wenzhen.reader.analysis import Measurement, Quantity, Whose
from wenzhen.reader.context import Context
from wenzhen.reader.cues import Category, regex, words
from wenzhen.reader.numerals import read_number
from wenzhen.reader.quantities import MONTH, WEEK, YEAR, Amount, Unit

_CHILD = "(?:{child|sibling}(?!园)|[男女]性?)"
_NOW = r"(?<![发出表])现在?|目前|如今|今[年天]"
_FILLER = f"(?:[,:()]|{_NOW}" + "|已经?|刚[好刚]?|正好|快要?|将近|马上|月底|{short_of}|[满才还有是第都的])*$"
_AFTER_CHILD = regex(f"(?:{_CHILD}" + "|(?:^|,)(?:{pronoun}|孩|{speaker}们是)){about}?" + _FILLER)
_AFTER_NOW = regex(f"(?:{_NOW}){_CHILD}?[已经刚好快才满有是都]*$")
_OPENS_MESSAGE = regex("^(?:[你您]好|{doctor}|请问|,)*" + _FILLER)
_OPENS_CLAUSE = regex("(?:^|[,(])" + _FILLER)
_AFTER_AGE_WORD = regex("(?:{birth}[后到了]?|年龄|[月日]龄|[纠矫]正(?:胎龄|后)?)" + _FILLER)
_OF_AGE = "龄|大(?![便概约小量腿哭姨夫部])"
_BEFORE_AGE_WORD = regex(f"(?:左右)?(?:{_OF_AGE}|的?(?:小|新生)?{_CHILD}|了{_CHILD}(?:,|$))")
# What a child can do or weighs is told at an age: 九个月还不会坐, 八个月才十斤.
_BEFORE_GROWTH = regex("了?,?(?:[^,]{0,4}?{milestone}|才(?:{numeral}|[.点])+(?:斤|公斤|kg))")
_UNTIL_NOW = regex("(?:到现在|至今)(?:{about}|[已经快有都约])*$")
_FROM_BIRTH = regex("(?:从{birth}|早产)(?:(?!{treatment|life_event}).)*$")
_THEN = regex(
    r"(?:左右|[大龄])?(?:的?时候?(?!{not}|[有常而间])|那[年会]|[以之]?后(?![背脑颈面腰])|就?开始|就有(?!点)|到现在|起(?![了疹红]))"
)
_SINCE = regex("(?:从|自|[等要]到|(?<![现存龄])在)" + _CHILD + "?$")
_NOT_THE_PATIENTS = regex("以[上下内]|的{family}|[倒都还]?(?:{none}[事病]|好好的)")
_LASTING = regex(
    "了?[都也还]?(?:{unrelieved}|来(?![看医])|{none}[^,]{1,4}过|{not}来|[以之]?内|才.{0,2}了|{not}(?:有|怎么)?(?:大便|拉|解|排|尿|吃|退))"
)
_NOT_QUITE = regex("(?:{short_of}|快要?|将近|马上)$")
_NEWBORN = re.compile(r"黄|胆红素|脐|胎便")
_MILESTONE = regex(
    r"(?P<short>{not}到?|快)?(?:(?P<month>满月|出月子)|(?P<hundred>百天)|(?P<year>周岁))"
    r"(?!的?时|[后前以之那]|开始|就)"
    r"|(?:[今昨][天早晚]|早上|凌晨|刚)(?:出生(?![的时就到发])|[^,医发产]{0,6}?生的(?:{child}|,))"
)
_OF_THE_YEAR = regex("(?:今年|年龄:?|(?:^|,){child}(?=1[0-8]))(1[0-8]|[1-9])(?=了?(?:,|$))")  # 今年16了
_BARE = re.compile(r"(?:今年|快|刚|满)*([0-9]{1,2}(?:\.5)?|[一二两三四五六七八九十]{1,2})(半)?多?[了啦吧,]*")
_OLDEST_BARE_AGE = 18


@dataclass
class Ages:
    """What the ages in a message come to."""

    found: list[Measurement] = field(default_factory=list)  # the child's, in reading order
    ambiguous: list[tuple[Measurement, ...]] = field(default_factory=list)
    earlier: list[Amount] = field(default_factory=list)  # the child's age when something happened
    taken: set[int] = field(default_factory=set)  # where each amount starts that is anyone's age


def read_ages(context: Context, amounts: Sequence[Amount], expected: bool) -> Ages:
    """With `expected`, as after asking for the age, a bare 三天 is an age and a bare 3 is years."""
    text, ages = context.doc.flat, Ages()
    if expected and (bare := _bare_years(text)):
        return Ages([bare], taken={amount.start for amount in amounts})
    newborn = bool(_NEWBORN.search(text))
    guesses: list[tuple[Measurement, ...]] = []
    from_birth: list[Amount] = []
    for amount in amounts:
        before, after = amount.before, amount.after
        if amount.unit is Unit.DATE and amount.least >= 0:
            born = re.match("出?生", after) or re.search("(?:生日|生于|出生[日期时间]*)[是:]?$", before)
            if born or (expected and _OPENS_CLAUSE.search(before)):
                guesses.append((_age(amount, amount.least),))
        elif amount.unit is Unit.LENGTH and not amount.vague and not amount.is_a_rate:
            own = _is_the_childs(context, amount, after)
            short = _NOT_QUITE.search(before) or regex("{not}到").match(after)
            days = max(0, int(amount.least) - bool(short))
            if _is_an_earlier_age(amount, before, after):
                ages.taken.add(amount.start)
                ages.earlier += [amount] * (context.whose(amount.start).whose is Whose.CHILD)
            elif _is_plainly_an_age(context, amount, before, after):
                ages.taken.add(amount.start)
                ages.found += [_age(amount, days)] * own
                from_birth += [amount] * bool(own and regex("{birth}后?$").search(before))
            elif own and (readings := _guess(context, amount, days, expected, newborn, bool(ages.earlier))):
                guesses.append(readings)
    for readings in sorted(guesses, key=len):
        # Beside a known age, a length is the illness's unless it agrees or is plainly said of the child.
        agreeing = [each for each in readings if each.quantity is Quantity.AGE and _agree(each, ages.found)]
        restated = len(readings) == 1 and readings[0].value >= MONTH
        if agreeing or restated or not (ages.found or ages.ambiguous):
            ages.taken.add(readings[0].start)
            if agreeing or len(readings) == 1:
                ages.found.append((agreeing or readings)[0])
            else:
                ages.ambiguous.append(readings)
    ages.found.sort(key=lambda age: age.start)
    if ages.found:  # 生下来23天得了肺炎，现在四个月
        now = likeliest(text, ages.found).value
        ages.earlier += [each for each in from_birth if each.most < now / 2]
    elif not ages.ambiguous and (year := _OF_THE_YEAR.search(text)) and context.is_ours(year.start(1)):
        ages.found.append(Measurement(Quantity.AGE, int(year[1]) * YEAR, *year.span(1)))
    day = None if ages.found or ages.ambiguous else _MILESTONE.search(text)
    if day and context.whose(day.start()).whose is Whose.CHILD and not text[: day.start()][-1:].isnumeric():
        days = MONTH if day["month"] else 100 if day["hundred"] else YEAR if day["year"] else 0
        ages.found.append(Measurement(Quantity.AGE, days - bool(day["short"]), *day.span()))
    return ages


def likeliest(text: str, ages: Sequence[Measurement]) -> Measurement:
    """Of several ages: one that is said to be so now, or else of the child, in its most exact wording."""

    def firmness(age: Measurement) -> int:
        before, after = text[max(0, age.start - 12) : age.start], text[age.end : age.end + 6]
        if _AFTER_NOW.search(before):
            return 3
        if re.search("(?:出生后?|正(?:胎龄)?)$", before) or regex("天{not}").match(text, age.end - 1):
            return 0
        named = regex("{child}" + _FILLER).search(before) or _BEFORE_AGE_WORD.match(after)
        return 2 if named else 1

    first = max(ages, key=firmness)
    if first in (sized := [age for age in ages if text.startswith(("身高", "体重"), age.end)]):
        first = max(sized, key=lambda age: age.value)  # 3个月身高57，6个月身高63
    same = (age for age in ages if age is first or _agree(age, [first]))
    return max(same, key=lambda age: (age.value % YEAR > 0, age.value % YEAR % MONTH > 0, age is first))


def _is_an_earlier_age(amount: Amount, before: str, after: str) -> bool:
    """从两岁开始, 三个月的时候. 咳嗽三个月后 is no age."""
    then = _THEN.match(after)
    if amount.word == "岁" or _AFTER_AGE_WORD.search(before):
        return bool(then or _SINCE.search(before))
    if _AFTER_CHILD.search(before) and then and "时" in then[0]:
        return True
    if before.endswith(("近", "这")):  # 最近一个月开始
        return False
    since = _SINCE.search(before) and (amount.word == "月" or (amount.word == "天" and amount.least >= 10))
    return bool(since or (amount.word == "月" and then and "后" not in then[0]))


def _is_plainly_an_age(context: Context, amount: Amount, before: str, after: str) -> bool:
    """Whether this is anyone's age."""
    if amount.word == "岁" or _AFTER_AGE_WORD.search(before):
        return True
    if amount.word in ("月", "周") and re.match(_OF_AGE, after):
        return True
    # 咳嗽一个月的宝宝 is a cough of a month.
    of_illness = context.outline[max(0, amount.start - 2) : amount.start].lower().rstrip("f").endswith("t")
    of_illness |= before.endswith(("前", "这", "近")) and not before.endswith(("目前", "将近"))  # 前两天宝宝…
    of_illness |= bool(_UNTIL_NOW.search(before))
    of_illness |= amount.least < 10 and before.endswith(("了", "今天", "昨天"))  # 吃了三天小儿…
    return bool(
        _BEFORE_AGE_WORD.match(after) and not of_illness and amount.word != "周" and amount.least >= 1
    )


def _is_the_childs(context: Context, amount: Amount, after: str) -> bool:
    return (
        0 < amount.most <= MAX_AGE_DAYS
        and context.is_ours(amount.start)
        and not (context.cue(Category.SUPPOSED, amount.start) and not _BEFORE_AGE_WORD.match(after))
        and not _NOT_THE_PATIENTS.match(after)
    )


def _guess(
    context: Context, amount: Amount, days: int, expected: bool, newborn: bool, since_an_age: bool
) -> tuple[Measurement, ...]:
    """The readings of a length that may be the child's age: 宝宝两个月, 孩子三周, 发烧，2个月."""
    before, after = amount.before, amount.after
    age = _age(amount, days)
    of_child = bool(
        _AFTER_CHILD.search(before) or (regex(f"的?{_CHILD}").match(after) and _OPENS_CLAUSE.search(before))
    )
    opens = amount.start == len(before) and bool(_OPENS_MESSAGE.search(before))
    own_clause, ends_clause = bool(_OPENS_CLAUSE.search(before)), after[:1] in ("", ",")
    if (
        amount.word not in ("月", "周", "星期", "礼拜", "天", "日")
        or _LASTING.match(after)
        or _THEN.match(after)
    ):
        return ()
    if amount.word == "周" and amount.least <= 14 * WEEK:
        # In much of China 两周半 and 孩子三周 count years (周岁), and elsewhere weeks.
        years, half = _age(amount, int(amount.least / WEEK * YEAR)), bool(amount.least % WEEK)
        if before.endswith(("才", "刚", *words("short_of"))) and of_child and not half:
            return (age,)
        if before.endswith("今年"):
            return (years,)
        if of_child or before.endswith(",现在") or (own_clause and (expected or half)):
            return (years,) if half and amount.least > 2 * WEEK else (age, years)
    if expected:
        ill = "T" in context.outline[context.doc.clause_at(amount.start).start : amount.start]
        return (age,) if own_clause or of_child or (ends_clause and amount.word == "月" and not ill) else ()
    # 停药到现在半个月 is no age, but 32周早产，现在48天 is.
    if _UNTIL_NOW.search(before) and not (since_an_age or regex("{birth}|月多?到").search(before)):
        return ()
    if _AFTER_NOW.search(before) and _FROM_BIRTH.search(context.doc.flat, amount.start - 40, amount.start):
        of_child |= amount.least >= 10
    # A few days are nearly always the illness: 孩子三天了，一直发烧.
    if amount.word in "天日" and amount.least < 10:
        return (age,) if of_child and (newborn or ends_clause) else ()
    if of_child or (amount.word == "月" and _AFTER_NOW.search(before)):
        return (age,) if amount.word in "月天日" or before.endswith(("才", "刚")) or ends_clause else ()
    # An illness of more than twelve months is told in years.
    young = ends_clause and (before.endswith("才") or (days > YEAR and "有" not in before[-2:]))
    if own_clause and (young or (amount.word == "月" and _BEFORE_GROWTH.match(after))):
        return (age,)
    if not own_clause or after.startswith("了") or not (amount.word == "月" or ends_clause or opens):
        return ()
    previous = context.doc.clauses[max(0, context.doc.clause_index(amount.start) - 1)]
    told = [
        at for at in range(max(previous.start, previous.end - 40), previous.end) if context.outline[at] == "T"
    ]
    well = told and all(context.cue(Category.DENIED, at) or context.cue(Category.ASKED, at) for at in told)
    to_the_day = amount.word == "月" and amount.least % MONTH not in (0, MONTH / 2)
    if opens or well or to_the_day or (not told and re.search("体重|身高|斤|kg", before)):
        return (age,) if amount.word in "月天日" or after[:1] == "," else ()
    lasted = Measurement(Quantity.DURATION, amount.most, amount.start, amount.end)
    return (age, lasted) if amount.least >= 3 * WEEK else ()


def _bare_years(text: str) -> Measurement | None:
    bare = _BARE.fullmatch(text)
    years = read_number(bare[1]) if bare else None
    if not (bare and years and 0 < years[0] <= _OLDEST_BARE_AGE):
        return None
    return Measurement(Quantity.AGE, int((years[0] + 0.5 * bool(bare[2])) * YEAR), *bare.span(1))


def _agree(exact: Measurement, known: Sequence[Measurement]) -> bool:
    """Whether an age is a more exact wording of the first known one: 16个月 of 1岁."""
    rough = known[0].value if known else -YEAR
    step = YEAR if rough % YEAR == 0 else MONTH if rough >= MONTH else 1
    return rough >= 0 and -step / 3 <= exact.value - rough < step


def _age(amount: Amount, days: float) -> Measurement:
    return Measurement(Quantity.AGE, days, amount.start, amount.end)
