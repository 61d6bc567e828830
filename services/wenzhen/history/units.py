"""Ages, lengths of time and a parent's own words, as they are written in a record."""

from wenzhen.reader import cues

_YEAR, _MONTH, _WEEK = 365, 30, 7
_IN_DAYS_BELOW = 90  # the rules for young infants turn on the day
_SMALL_WORDS = {*cues.words("not"), *"的了得有或时一"}
_BRACKETS = str.maketrans("【】", "[]")


def age(days: int, for_parent: bool = False) -> str:
    """An age as a paediatrician writes it: 40天, 8个月, 1岁3个月. A parent counts months from the first."""
    if days < (_MONTH if for_parent else _IN_DAYS_BELOW):
        return f"{days}天" if days else "不满1天"
    years, rest = divmod(days, _YEAR)
    years, months = divmod(years * 12 + rest // _MONTH, 12)
    return (f"{years}岁" if years else "") + (f"{months}个月" if months else "")


def duration(days: float) -> str:
    """How long a complaint has lasted: 6小时, 半天, 3天, 2周, 2个月, 1年."""
    if days * 24 < 1:
        return "不到1小时"
    if days < 1:
        return "半天" if days == 0.5 else f"{round(days * 24)}小时"
    if days >= _YEAR:
        return age(round(days)).replace("岁", "年")
    if days >= 2 * _MONTH or days == _MONTH:
        return f"{round(2 * days / _MONTH) / 2:g}个月"
    return f"{days / _WEEK:g}周" if days % _WEEK == 0 else f"{round(days, 1):g}天"


def one_line(text: str) -> str:
    """A parent's words with no line break, control character or 【, so they cannot pass for a heading."""
    printable = "".join(each if each.isprintable() else " " for each in text)
    return " ".join(printable.translate(_BRACKETS).split())


def shortened(text: str, limit: int) -> str:
    """At most `limit` characters, with a mark where some were cut."""
    return text if len(text) <= limit else text[: limit - 1] + "…"


def share_a_word(label: str, words: str) -> bool:
    """Whether two neighbouring characters of a label, small words apart, occur in a parent's words."""
    pairs = (label[i : i + 2] for i in range(len(label) - 1))
    return any(pair in words for pair in pairs if pair.isalpha() and _SMALL_WORDS.isdisjoint(pair))
