"""A workbook's numbers as their cells show them: 75%, 2.50, 5ml, 2026-11-04."""

import re
from datetime import datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal

from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format
from openpyxl.utils.datetime import CALENDAR_MAC_1904, CALENDAR_WINDOWS_1900, from_excel

# Chinese Excel and WPS number their own date and time formats, and do not spell them out in the file.
_LOCAL_DATES = dict.fromkeys((*range(27, 37), *range(50, 59)), "yyyy-mm-dd")
STANDARD_FORMATS: dict[int, str] = {**_LOCAL_DATES, **BUILTIN_FORMATS}

_TOKEN = re.compile(
    r'"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|\[\$(?P<currency>[^\]-]*)[^\]]*\]|\[[^\]<>=]*\]|[_*].'
    r"|(?P<general>general|g/通用格式|@)|(?P<digits>[#0?][#0?,]*(?:\.[#0?]*)?|\.[#0?]+)|(?P<other>.)",
    re.IGNORECASE,
)
_EXACT = Context(prec=400, rounding=ROUND_HALF_UP)


def shown_number(value: float, code: str, from_1904: bool = False) -> str | None:
    """What a cell with this format code shows, with dates in ISO order. None if the code is beyond this."""
    if is_date_format(code):
        return _date(value, from_1904)
    sections = code.split(";")
    own = 1 if value < 0 else 2 if value == 0 else 0
    code, value = (sections[own], abs(value)) if own < len(sections) else (sections[0], value)
    tokens = list(_TOKEN.finditer(code))
    marks = "".join(token["other"] or "" for token in tokens)
    if sum(bool(token["digits"]) for token in tokens) > 1 or "[" in marks:
        return None  # a fraction, an exponent, a telephone number or a condition
    number = Decimal(f"{value:.15g}") * 100 ** marks.count("%")
    shown = (
        _digits(number, token["digits"])
        if token["digits"]
        else f"{number.normalize():f}"
        if token["general"]
        else token["quoted"] or token["escaped"] or token["currency"] or token["other"] or ""
        for token in tokens
    )
    return None if re.search(r"[#0?],+(?![#0?,])", code) else "".join(shown).strip()  # in thousands


def _digits(number: Decimal, pattern: str) -> str:
    whole, _, fraction = pattern.partition(".")
    rounded = _EXACT.quantize(abs(number), Decimal(1).scaleb(-min(len(fraction), 30)))
    before, _, after = format(rounded, ",f" if "," in whole else "f").partition(".")
    after = after.rstrip("0").ljust(fraction.count("0"), "0")
    return "-" * (number < 0) + before.zfill(whole.count("0")) + "." * bool(after) + after


def _date(serial: float, from_1904: bool) -> str | None:
    try:
        moment: datetime | time | timedelta = from_excel(
            serial, CALENDAR_MAC_1904 if from_1904 else CALENDAR_WINDOWS_1900
        )
    except (ValueError, OverflowError):
        return None
    if isinstance(moment, datetime) and moment.time() == time.min:
        return moment.date().isoformat()
    return str(moment)
