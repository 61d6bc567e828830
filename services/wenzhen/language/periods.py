"""Lengths of time in a message, and whether each is the child's age or how long the illness has lasted."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from wenzhen.common.limits import MAX_AGE_DAYS
from wenzhen.language.numerals import NUMBER, read_number

_YEAR, _MONTH, _WEEK = 365, 30, 7
_UNIT_DAYS: dict[str, float] = {
    **dict.fromkeys(("周岁", "虚岁", "岁", "年"), _YEAR),
    "月": _MONTH,
    **dict.fromkeys(("星期", "礼拜", "周"), _WEEK),
    **dict.fromkeys(("天", "日"), 1),
    **dict.fromkeys(("小时", "钟头"), 1 / 24),
}
_PART = re.compile(
    rf"(?:(?P<lower>{NUMBER})[-~到至、])?(?P<count>{NUMBER}|半) ?[多来]?个?(?P<half>半)?[多来]?"
    rf"(?P<unit>{'|'.join(_UNIT_DAYS)})(?P<and_a_half>半(?![个月夜天年小]))?多?"
)
# 三周3 and 两岁八 leave out 个月.
_CLIPPED_AGE = re.compile(
    r"(?<![0-9孕十])([1-9一二两三四五六])[周岁](1[01]|十一?|[1-9一二三四五六七八九])(?=$|[,。 了]|[男女]?宝)"
)
_JOINT = re.compile(r"[零又加过+ ]?")
_CONTEXT = 14

_CHILD = (
    r"(?:宝宝|宝贝|孩子|小孩|小儿|患儿|婴儿|幼儿|儿童|儿子|女儿|闺女|孙子|孙女|外孙"
    r"|小朋友|弟弟|妹妹|小的|毛毛|bb|[娃伢崽][儿子]?|宝|男孩|女孩|男|女|我家)"
)
_FILLER = r"(?:[ ,:]|现在?|目前|今[年天]|已经?|刚好?|正好|快要?|将近|马上|不到|[未不]?满|[才还有是第])*$"
_AFTER_CHILD = re.compile(_CHILD + _FILLER)
_OPENS_MESSAGE = re.compile(r"^(?:[你您]好|医生|大夫|请问|[ ,!。])*" + _FILLER)
_OPENS_SENTENCE = re.compile(r"(?<=[。!?\n])" + _FILLER)
_AFTER_AGE_WORD = re.compile(r"(?:出生后?|生下来|新生儿|年龄|[月日]龄|早产儿)第?" + _FILLER)
_BEFORE_AGE_WORD = re.compile(rf"(?:左右)?(?:大(?![便概约小量腿哭])|龄|的?(?:小|男|女)?(?:{_CHILD}|新生儿))")
_SOMEONE_ELSE = re.compile(
    r"(?:哥哥?|姐姐?|爸爸?|妈妈?|爷爷|奶奶|姥姥|外婆|老公|老婆|同学|(?<!是)我|本人)(?:今年|现在|已经|都|也|"
    r"才)*$"
)
_ELDER = re.compile(r"(?:老大|大宝|大的|大儿子|大女儿)" + _FILLER)
_FALLS_ILL = re.compile(r"[烧热烫咳吐拉疹喘]|体温|[34][0-9][.度]")
_NOT_THE_PATIENT = re.compile(r"的(?:[哥姐][哥姐]|老大)|[倒都还]?(?:没事|没病|好好的)")
_NOT_NOW = re.compile(
    r"(?:左右|大)?(?:的?时候?(?![不有常而])|[以之]?[前后内](?![天几两段些])|以[上下来]|开始|起(?![了疹红])|"
    r"那)"
)
_LASTING = re.compile(r"了?[都也还]?(?:没|未|不见|不退|不好|不拉|不大便|来|一直|才|一次|[拉大].{0,3}次)")
_UNRELIEVED = re.compile(r"了?[都也还]?(?:没好|不见好|不好|来(?![看医]))")
_NOT_QUITE = re.compile(r"(?:不到|不满|未满|不足|没到|快要?|将近|马上)$")
_NEWBORN = re.compile(r"黄疸|胆红素|发黄|脐带|肚脐|胎便")
_MILESTONE = re.compile(
    r"(?P<short>[没未不快]|不到|没到)?(?:满月|出月子)(?!的?时|[后前以之那])|"
    r"(?P<born>(?:[今昨][天早晚]|早上|凌晨|刚)(?:出生(?![的时就])|[^,。;!? 医发产]{0,6}?生的(?:宝|孩|娃|婴|"
    r"[,。 ])))"
)

_NOT_A_LENGTH = re.compile(r"(?:每|隔|孕|胎龄|早产|提前|有时候?|[这那哪有前后同]一?(?=$)|星期|周)$")
_RATE_OR_DATE = re.compile(
    rf"[^,。;!? 了]{{0,4}}?(?:{NUMBER}|几|多)[多来]?[次回遍顿片包袋]"
    rf"|份|{NUMBER}[日号]|[以之]?后|到晚|比|早产|出生|[顺剖]"
)
_DAY_OF_MONTH = re.compile(rf"份|[初底中]|{NUMBER}(?:[日号]|[^.度°]|$)")
# A span of months is far more often an age or a date, unless it is tied to an illness.
_ILLNESS_BEFORE = re.compile(r"(?:[咳嗽烧热拉泻秘涕疸疼痛塞疹吐喘稀痒炎了]|肚子|持续|反复|已经?)[有快近都]?$")
_LONG_AGO = re.compile(r"[以之]?前[^,。;!? ]{0,8}(?:过|疫苗|预防针)")
_ONSET = re.compile(
    r"(大前天|前天|昨天|昨晚|昨夜|昨日)[^,。;!? ]{0,3}(?:开始|起|就)|从(大前天|前天|昨天|昨晚)"
)
_DAYS_AGO = {"大前天": 3, "前天": 2}


@dataclass(frozen=True)
class _Period:
    """One length of time, such as 一岁三个月, with the words on each side of it."""

    least: float
    most: float
    unit: str
    written: str
    before: str
    after: str


def read_periods(text: str, expecting_age: bool) -> tuple[int | None, float | None]:
    """The child's age and the longest duration in normalised `text`, both in days."""
    age: int | None = None
    durations: list[float] = []
    of_elder = False  # then a younger child who is ill too is the patient, being the more at risk
    newborn = bool(_NEWBORN.search(text))
    text = text.replace("老二", "小的")  # or 老二一个月 would be 21 months
    periods = list(_periods(_CLIPPED_AGE.sub(r"\1岁\2个月", text)))
    if not any(_is_an_age(each, False, newborn, False) and _is_the_childs_age_now(each) for each in periods):
        periods = [_without_earlier_sentences(each) for each in periods]
    for period in periods:
        wanted = age is None or (of_elder and bool(_FALLS_ILL.search(period.after)))
        if _is_an_age(period, expecting_age and age is None, newborn, not wanted):
            if wanted and _is_the_childs_age_now(period):
                of_elder = bool(_ELDER.search(period.before))
                age = max(0, int(period.least) - bool(_NOT_QUITE.search(period.before)))
        elif _is_a_duration(period):
            durations.append(period.most)
    if age is None and (milestone := _MILESTONE.search(text)):
        age = 0 if milestone["born"] else _MONTH - bool(milestone["short"])
    if not durations:
        durations = [_DAYS_AGO.get(onset[1] or onset[2], 1) for onset in _ONSET.finditer(text)]
    return age, round(float(max(durations)), 2) if durations else None


def _periods(text: str) -> Iterator[_Period]:
    group: list[re.Match[str]] = []
    for part in _PART.finditer(text):
        if group and not _continues(group[-1], part, text):
            yield from _join(group, text)
            group = []
        group.append(part)
    if group:
        yield from _join(group, text)


def _continues(previous: re.Match[str], part: re.Match[str], text: str) -> bool:
    """Whether `part` refines `previous`, as in 一岁三个月 but not in 三岁两天没大便."""
    larger, smaller = _UNIT_DAYS[previous["unit"]], _UNIT_DAYS[part["unit"]]
    joint = text[previous.end() : part.start()]
    if not _JOINT.fullmatch(joint):
        return False
    if smaller == _MONTH:
        return larger in (_YEAR, _WEEK) and not text.startswith("前", part.end())
    explicit = bool(joint.strip()) or part["count"].startswith("零")
    stands_apart = _LASTING.match(text, part.end()) or text.startswith("前", part.end())
    ends_clause = text[part.end() : part.end() + 1] in ("", ",", "。")
    return (
        smaller == 1 and larger > 1 and (explicit or ends_clause or (larger == _MONTH and not stands_apart))
    )


def _join(parts: list[re.Match[str]], text: str) -> Iterator[_Period]:
    first, end = parts[0], parts[-1].end()
    # In much of China 两周半 and 一周三个月 count years (周岁), not weeks.
    years = first["unit"] == "周" and (
        parts[-1]["unit"] == "月"
        or bool(first["and_a_half"] and _AFTER_CHILD.search(text[: first.start()][-_CONTEXT:]))
    )
    least = most = 0.0
    for part in parts:
        count = (0.5, 0.5) if part["count"] == "半" else read_number(part["count"].lstrip("零") or "零")
        if count is None:
            return
        lower = (read_number(part["lower"]) if part["lower"] else None) or count
        extra = 0.5 * bool(part["half"] or part["and_a_half"]) - (part["unit"] == "虚岁")
        days = _YEAR if years and part is first else _UNIT_DAYS[part["unit"]]
        least += (min(lower[0], count[0]) + extra) * days
        most += (count[1] + extra) * days
    before = text[max(0, first.start() - _CONTEXT) : first.start()]
    unit = "岁" if years or first["unit"].endswith("岁") else first["unit"]
    yield _Period(least, most, unit, text[first.start() : end], before, text[end : end + _CONTEXT])


def _without_earlier_sentences(period: _Period) -> _Period:
    """A length that opens a sentence as its own clause reads as it would first: 没咳嗽。七周，有点烧."""
    opening = _OPENS_SENTENCE.search(period.before)
    return replace(period, before=opening[0]) if opening and period.after.startswith((",", " ")) else period


def _is_an_age(period: _Period, expected: bool, newborn: bool, already_known: bool) -> bool:
    """Whether this is anyone's age, at any time."""
    if period.unit == "岁" or _AFTER_AGE_WORD.search(period.before):
        return True
    if period.unit == "月" and re.match("大?的?时候?(?![不有常而])", period.after):
        return True
    opens = len(period.before) < _CONTEXT and bool(_OPENS_MESSAGE.search(period.before))
    follows_child = bool(_AFTER_CHILD.search(period.before))
    begins_clause = opens or follows_child or period.before[-1] in ",。!? 家是个才刚"
    if begins_clause and _BEFORE_AGE_WORD.match(period.after):
        return True
    if already_known or _NOT_NOW.match(period.after) or _is_a_rate_or_date(period):
        return False
    if expected:
        return begins_clause
    if not (opens or follows_child) or period.unit in ("年", "小时", "钟头"):
        return False
    if period.unit == "月":
        if _UNRELIEVED.match(period.after):
            return False
        return follows_child or not (period.after.startswith("了") or _LASTING.match(period.after))
    if _UNIT_DAYS[period.unit] == _WEEK:
        only_just = follows_child and period.before.endswith(("才", "刚", "不到", "不满"))
        return only_just or (period.after.startswith(",") and not _may_count_years(period))
    if period.unit != "天" or _LASTING.match(period.after):
        return False
    # A few days are nearly always the illness: 孩子三天了，一直发烧.
    if period.least >= 10:
        return follows_child or not period.after.startswith("了")
    return follows_child and (newborn or period.after[:1] in ("", ",", "。", " "))


def _may_count_years(period: _Period) -> bool:
    """孩子三周 is three years in much of China and three weeks elsewhere, so it is left to be asked."""
    if period.unit != "周" or period.after[:1] not in ("", ",", "。", " "):
        return False
    child = _AFTER_CHILD.search(period.before)
    return bool(child and (period.most <= 4 * _WEEK or "孩" in child[0]))


def _is_the_childs_age_now(period: _Period) -> bool:
    return not (
        period.least > MAX_AGE_DAYS
        or _SOMEONE_ELSE.search(period.before)
        or _NOT_THE_PATIENT.match(period.after)
        or _NOT_NOW.match(period.after)
    )


def _is_a_rate_or_date(period: _Period) -> bool:
    if period.unit == "月" and "个" not in period.written:
        return bool(_DAY_OF_MONTH.match(period.after) or re.search("[日号]", period.written))
    return (
        period.most <= _MONTH
        and period.least in (1, _WEEK, _MONTH)
        and bool(_RATE_OR_DATE.match(period.after))
    )


def _is_a_duration(period: _Period) -> bool:
    is_date = (period.unit in ("月", "日") and not re.search("[个半俩]|[一两]月", period.written)) or (
        period.most > 20 * _YEAR
    )
    tied = _ILLNESS_BEFORE.search(period.before) or re.match("了|[以之]?[前来]|没好|不见好", period.after)
    return not (
        is_date
        or (period.most >= 2 * _MONTH and not tied)
        or _may_count_years(period)
        or _NOT_A_LENGTH.search(period.before)
        or _is_a_rate_or_date(period)
        or _LONG_AGO.match(period.after)
        or re.match("早产|出生|[顺剖]|一次", period.after)
    )
