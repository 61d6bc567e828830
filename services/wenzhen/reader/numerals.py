"""Numbers as people write them: 38.5, 三十八点五, 两三, 十几, 廿五."""

import re
from functools import lru_cache

_DIGITS = "零〇一二两三四五六七八九"
# The lookbehinds keep a match from starting inside a number, which also keeps a search linear.
NUMBER = (
    rf"(?:(?<![0-9])(?<![0-9]\.)[0-9]{{1,4}}(?:\.[0-9]{{1,2}})?(?![0-9])"
    rf"|(?<![{_DIGITS}十百廿卅])[{_DIGITS}十百俩仨廿卅]{{1,5}}(?:点[{_DIGITS}]|几)?)"
)
_NEIGHBOURS = re.compile(r"(.*?)(一[两二]|[两二]三|三[四五]|四五|五六|六七|七八|八九)(十?)")
_COLLOQUIAL = str.maketrans({"俩": "两", "仨": "三", "几": None, "廿": "二十", "卅": "三十"})


@lru_cache(maxsize=4_096)
def read_number(written: str) -> tuple[float, float] | None:
    """The least and the most that a match of `NUMBER` means: 两三 is (2, 3). None if it is no number."""
    if written.isascii():
        return float(written), float(written)
    written = written.translate(_COLLOQUIAL).lstrip("零") or "零"
    readings = [written, written]
    if rough := _NEIGHBOURS.fullmatch(written):
        readings = [rough[1] + digit + rough[3] for digit in rough[2]]

    import cn2an  # a quarter of a second, which most commands never need to spend

    try:
        least, most = (float(cn2an.cn2an(reading, "normal")) for reading in readings)
    except (ValueError, KeyError, IndexError):
        return None
    return least, most
