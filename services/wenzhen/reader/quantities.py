"""Finds numbers with their units. What each one measures, and whose it is, is decided later."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from enum import Enum, auto

from wenzhen.common.caching import cached_property
from wenzhen.reader.cues import regex
from wenzhen.reader.doc import Doc
from wenzhen.reader.numerals import NUMBER, read_number

YEAR, MONTH, WEEK = 365, 30, 7


class Unit(Enum):
    """The kind of a number."""

    LENGTH = auto()  # of time, in days: 两天, 一岁半
    AGO = auto()  # in days: 三天前, 昨晚
    DATE = auto()  # in days ago
    DEGREES = auto()
    KILOGRAMS = auto()
    TIMES = auto()
    PLAIN = auto()


@dataclass(eq=False)
class Amount:
    """A number in a `Doc`. 两三天 has a least and a most. `word` is its largest unit, as typed."""

    start: int
    end: int
    unit: Unit
    least: float
    most: float
    word: str = ""
    vague: bool = False  # 好几天 places a thing in time, but is no figure for the record
    before: str = ""  # the few words on each side
    after: str = ""

    @cached_property
    def is_a_rate(self) -> bool:
        """一天五次, 每隔两小时, 孕38周 and 三年级 are neither ages nor durations."""
        if self.unit is not Unit.LENGTH or self.word == "岁":
            return False
        counted = _SO_MANY_TIMES.match(self.after)
        per = (
            counted
            and "每次" not in counted[0]
            and (self.least in (1, WEEK, MONTH) or counted[0].endswith(("一次", "一回")))
        )
        daily = self.most < 1 and re.search(
            "(?:(?:每[天晚夜]|天天)[^,]*|睡[觉眠]?[也就只有]+|完奶)$", self.before
        )
        return bool(
            per or daily or _NO_LENGTH_BEFORE.search(self.before) or _NO_LENGTH_AFTER.match(self.after)
        )


UNIT_DAYS: dict[str, float] = {
    **dict.fromkeys(("周岁", "虚岁", "岁", "年"), YEAR),
    "月": MONTH,
    **dict.fromkeys(("星期", "礼拜", "周"), WEEK),
    **dict.fromkeys(("天", "日", "晚上", "晚", "夜"), 1),
    **dict.fromkeys(("小时", "钟头"), 1 / 24),
    "分钟": 1 / 1440,
    "秒": 1 / 86_400,
}
_DAYS_AGO = {
    "大前天": 3,
    "前[天晚日]": 2,
    "昨[天晚夜日早儿]": 1,
    "今[天晚早日晨儿]": 0.5,
    "(?<![天晚日号0-9])(?:早上|凌晨|[上中下]午)(?=(?:[0-9一-十两]{1,2}点[多半]?)?(?:开始|突然|发现|就))": 0.5,
    "(?<![天晚日号0-9])(?:[上中下]午|(?:早上|凌晨)(?=[^,]{1,2}点))(?![^,]{0,8}[会都总老])": 0.5,
    "[这近]两天": 2,
    "上上个?(?:周|星期|礼拜)": 14,
    "(?<![晚早马身脸加])上个?(?:周|星期|礼拜)[一二三四五六日天末]?": 7,
    "(?<![晚早马身脸加])上个?月": 30,
    "去年": YEAR,
    "前年|前[几两]年": 2 * YEAR,
}
_NAMED_DAY = "|".join(f"(?P<day{number}>{words})" for number, words in enumerate(_DAYS_AGO))
_COUNT = rf"(?:(?P<lower>{NUMBER})[-~—到至、])?(?P<count>{NUMBER}|半|好?几|数(?=[天日周月年]))"
_AMOUNT = re.compile(
    rf"(?=[0-9零一二两三四五六七八九十廿卅俩仨半几好数大前昨今这近最上去早凌中下虚需本周星礼])(?:{_NAMED_DAY}"
    r"|(?P<year>(?:20)?[0-3][0-9])(?:年|[/.-](?=[0-9]+[/.-]))(?P<month>1[0-2]|0?[1-9])[月/.-](?:(?P<day>[0-3]?[0-9])(?![0-9])[日号]?)?"
    r"|(?<![每下上个同])(?:这个?|本)?(?:周|星期|礼拜)(?P<weekday>[一二三四五六日天])(?![个次回直天点般岁])"
    r"|[虚需]岁(?P<nominal>1?[0-9])(?![0-9个])"
    rf"|(?P<calendar>{NUMBER})月(?:份|[初底]|(?<!近.月)(?=开始)|中旬?|[上下]旬|(?<=年.月)|(?<=年..月)|(?P<date>{NUMBER})(?:[日号]|(?![多来]?[天斤.度个次公k])))"
    # 三周3 and 两岁八 leave out 个月.
    r"|(?<![孕十0-9])(?P<years>[1-9一二两三四五六])[周岁](?P<months>1[01]|十一?|[1-9二三四五六七八九]|一(?=,|$))"
    r"(?![0-9十.点多来个月天日次周度斤号年小公k°]|[一二三四五六七八九][个天次])"
    rf"|{_COUNT}[多来余]?(?:(?:个(?P<half>半)?[多来]?)?(?P<period>{'|'.join(UNIT_DAYS)})(?P<and_a_half>半(?![个月夜天年小]))?(?:多(?![次发汗痰动]))?"
    r"|(?P<mass>公斤|千克|kg|斤)(?P<ounces>半|[1-9一二三四五六七八九](?![0-9十天个岁月次]))?"
    r"|(?P<times>[次回遍](?!性)|下(?![午子去来]))"
    r"|(?P<degrees>华氏度?|°f|摄氏度|度|°c?|c(?![a-z]))"
    r"(?P<tenths>半|[0-9一二三四五六七八九](?![0-9十天次个小岁周月直般样起点夜晚下会整两]))?"
    r"|(?:点(?P<decimal>[0-9])(?![0-9])度?)?))"
)
_JOINT = re.compile(r"[零又加过+]?")
_SHORT_BY = regex("还?(?:差|少|{short_of})")
_UNTIL = re.compile(r"就?[要快]?[满到]?")
_AGO = re.compile(r"(?:左右|时间)?[以之]?前(?![天几两段些一额囟面后臂]|鼻[孔腔庭]|胸(?![闷口]))")
_STANDS_APART = regex("了?[都也还]?(?:{not}|[来才前]|一直|一次|[拉大吐].{0,4}次)")
_SO_MANY_TIMES = regex("[^,了]{0,5}?(?:{numeral}|多)[多来]?[次回遍顿片包袋声]")
_NO_LENGTH_BEFORE = regex("(?:每|隔|孕|(?<!正)胎龄|早产|提前|绕颈|有时候?|[那哪某同]|{none}|每次.{0,5})$")
_NO_LENGTH_AFTER = re.compile("级|板|[掉脱]的|到晚|两头|比|[只才就]睡|总有|早产|出生|[顺剖]")
_NUMBERED_CHILD = regex("{younger}")  # 老二一个月 is not 21 months
_REACH = 16
_SEVERAL = {"半": (0.5, 0.5), "几": (3.0, 3.0), "数": (3.0, 3.0), "好几": (4.0, 4.0)}


def find_amounts(doc: Doc, today: date) -> list[Amount]:
    """Every number, in reading order. 一岁三个月 is one."""
    text, smallest = doc.flat, 0.0
    found: list[Amount] = []
    for amount in _parts(_NUMBERED_CHILD.sub(lambda name: "§" * len(name[0]), text), today):
        joined = _joined(found[-1], smallest, amount, text) if found else None
        smallest = UNIT_DAYS.get(amount.word, 0)
        if joined:
            found.pop()
        found.append(joined or amount)
    for amount in found:
        if amount.unit is Unit.LENGTH and (ago := _AGO.match(text, amount.end)):
            amount.end, amount.unit = ago.end(), Unit.AGO
        amount.before = text[max(0, amount.start - _REACH) : amount.start]
        amount.after = text[amount.end : amount.end + _REACH]
    return found


def _parts(text: str, today: date) -> Iterator[Amount]:
    for match in _AMOUNT.finditer(text):
        place = match.span()
        if match["count"]:
            yield from _counted(match)
        elif match["years"]:
            years, months = (_least(match[name]) for name in ("years", "months"))
            yield Amount(*place, Unit.LENGTH, days := years * YEAR + months * MONTH, days, "岁")
        elif match["nominal"]:
            yield Amount(*place, Unit.LENGTH, days := max(0, int(match["nominal"]) - 1) * YEAR, days, "岁")
        elif match["weekday"]:
            days = (today.weekday() - min("一二三四五六日天".index(match["weekday"]), 6)) % WEEK or 0.5
            yield Amount(*place, Unit.AGO, days, days)
        elif match["year"] or match["calendar"]:
            days = _days_since(match, today)
            yield Amount(*place, Unit.DATE, days, days, "日" if match["day"] or match["date"] else "月")
        else:
            days = list(_DAYS_AGO.values())[int(str(match.lastgroup).removeprefix("day"))]
            yield Amount(*place, Unit.AGO, days, days)


def _counted(match: re.Match[str]) -> Iterator[Amount]:
    count = _SEVERAL.get(match["count"]) or read_number(match["count"])
    if count is None or match[0] == "半夜" or (match["period"] == "日" and count[0] > 10):
        return
    least, most = min(_least(match["lower"]) if match["lower"] else count[0], count[0]), count[1]
    extra, scale, vague = 0.0, 1.0, match["count"] in ("几", "数", "好几")
    if word := match["period"]:
        unit, scale = Unit.LENGTH, UNIT_DAYS[word]
        extra = 0.5 * bool(match["half"] or match["and_a_half"]) - (word == "虚岁")
        word = "岁" if word.endswith("岁") else word
    elif word := match["mass"]:
        unit, scale, extra = Unit.KILOGRAMS, 0.5 if word == "斤" else 1, _tenths(match["ounces"])
    elif word := match["times"]:
        # 3.4次 is three or four times, and neither 看一下 nor 第一次 is a count.
        unit = Unit.TIMES
        if most > 1 and not most.is_integer():
            least, most = int(least), round(most % 1 * 10)
        vague |= match[0] in ("一下", "一两下") or match.string.endswith(("第", "上"), 0, match.start())
    elif word := match["degrees"]:
        unit, extra = Unit.DEGREES, _tenths(match["tenths"]) * most.is_integer()
        of_the_body = re.search("[烧热温]", match.string[max(0, match.start() - 8) : match.start()])
        if word.startswith(("华", "°f")) or (of_the_body and 95 <= most <= 110):
            extra, scale = extra - 32, 5 / 9
    elif most >= 10 or match["count"].isascii():
        unit, word, extra = Unit.PLAIN, "", _tenths(match["decimal"])
    else:
        return  # the 一 of 一直
    least, most = (max(0, value + extra) * scale for value in (least, most))
    yield Amount(*match.span(), unit, least, most, word, vague)


def _joined(first: Amount, smallest: float, second: Amount, text: str) -> Amount | None:
    """The two as one length, where the second refines the first: 一岁三个月, but not 三岁两天没大便."""
    if not (first.unit is second.unit is Unit.LENGTH) or second.start - first.end > 3:
        return None
    joint, smaller = text[first.end : second.start], UNIT_DAYS[second.word]

    def whole(least: float, most: float, word: str = first.word) -> Amount:
        return Amount(first.start, second.end, Unit.LENGTH, least, most, word, first.vague)

    if smaller < smallest and _SHORT_BY.fullmatch(joint):
        return whole(first.least - second.most, first.most - second.least)
    to_go = text.endswith(("差", "还有", "再过"), 0, first.start)  # 还有一个月满两岁
    if to_go and second.least > first.most and _UNTIL.fullmatch(joint):
        return whole(days := second.least - first.most, days, "岁")
    if not _JOINT.fullmatch(joint) or _AGO.match(text, second.end):
        return None
    if smaller == MONTH and first.word == "周":  # in much of China 一周三个月 counts years
        return whole(days := first.least / WEEK * YEAR + second.least, days, "岁")
    explicit = bool(joint) or text[second.start] in "零0" or text[second.end : second.end + 1] in ("", ",")
    fits = explicit or (smallest == MONTH and not _STANDS_APART.match(text, second.end))
    if (smaller == 1 < smallest and fits) or (smaller, smallest) == (MONTH, YEAR):
        return whole(first.least + second.least, first.most + second.most)
    return None


def _days_since(match: re.Match[str], today: date) -> float:
    """How long ago a date was, or -1 for one that is no date or is still to come."""
    month, day = _least(match["month"] or match["calendar"]), _least(match["day"] or match["date"] or "15")
    latest = today.year - ((month, day) > (today.month, today.day))
    year = 2000 + int(match["year"]) % 100 if match["year"] else latest
    try:
        return max(-1, (today - date(year, int(month), int(day))).days)
    except (ValueError, OverflowError):
        return -1


def _least(written: str) -> float:
    return (read_number(written) or (0, 0))[0]


def _tenths(digit: str | None) -> float:
    return 0.5 if digit == "半" else _least(digit) / 10 if digit else 0
