"""The cells of a hospital's export that are not prose: diagnoses with their codes, ages and sex."""

import re
import unicodedata
from datetime import date
from typing import NamedTuple

_CODE = re.compile(
    r"[(\[【]?\s*(?<![A-Za-z生素])([A-Z]\d\d(?:\.[\dxX]+)?)(?:[+*][A-Z\d.*]*)?(?!\w*族)(?!\d)\s*[)\]】]?"
)
_NUMBERING = re.compile(r"(?:^|(?<=[\s)\]】?;,、\u4e00-\u9fff]))(?:\d{1,2}[.、)](?!\d)|\(\d{1,2}\))")
_SEPARATOR = re.compile(r"(?:[、;\n|]|(?<=[^\x00-\x7f]|[?)]) ?[,/ ] *(?=[^\x00-\x7f]))(?![^()]*\))")
_DOUBT = re.compile(r"\(?(?:\?+|待排除?|待查|待诊|可能性?大?)\)?$|^(?:疑似|考虑|可疑)")
_AGE_PART = re.compile(r"(\d+(?:\.\d+)?)\s*(周?岁|个?月|周|天|日|小时|[ymdh])龄?(半)?")
_DAYS_IN = {
    "岁": 365,
    "y": 365,
    "月": 30,
    "m": 30,
    "周": 7,
    "天": 1,
    "日": 1,
    "d": 1,
    "时": 1 / 24,
    "h": 1 / 24,
}
_OLDEST_DAYS = 120 * 365
_DATE = re.compile(r"(\d{4})[-/.年]?(\d\d?)[-/.月]?(\d\d?)")
_SEXES = {
    **dict.fromkeys(("男", "男性", "男孩", "m", "male", "1"), "male"),
    **dict.fromkeys(("女", "女性", "女孩", "f", "female", "2"), "female"),  # 1 and 2 are GB/T 2261.1's codes
}


class Diagnosis(NamedTuple):
    """A name without its code or question mark. The name is the code where the cell has nothing else."""

    name: str
    icd10: str
    doubted: bool


def main_diagnosis(cell: str, codes: str = "") -> Diagnosis | None:
    """The first diagnosis that is not in doubt, or else the first. `codes` is a column of their own."""
    text = _NUMBERING.sub(";", _plain(re.sub("[①-⑳]", ";", cell)))
    found: list[Diagnosis] = []
    for part in _SEPARATOR.split(text):
        code = _CODE.search(part)
        name = _CODE.sub("", part).strip(" .。,:")
        bare = _DOUBT.sub("", name).strip() if not name.endswith("发热待查") else name
        if bare or code:
            found.append(Diagnosis(bare or (code[1] if code else ""), code[1] if code else "", bare != name))
    apart = _CODE.findall(_plain(codes))
    if len(apart) == len(found) or len(apart) == 1:
        found[: len(apart)] = [
            d._replace(icd10=d.icd10 or code) for d, code in zip(found, apart, strict=False)
        ]
    return min(found, key=lambda each: each.doubted, default=None)


def age_in_days(cell: str, unit: str = "岁") -> float | None:
    """2岁9月, 1岁半, 20天, 3Y2M, or a bare number of `unit`. None for anything else."""
    text = _plain(cell).lower().replace("零", "").replace("又", "")
    text += unit if re.fullmatch(r"\d+(\.\d+)?", text) else ""
    parts = _AGE_PART.findall(text)
    if not parts or _AGE_PART.sub("", text).strip(" 余多+"):
        return None
    days = sum((float(number) + 0.5 * bool(half)) * _DAYS_IN[name[-1]] for number, name, half in parts)
    return days if days <= _OLDEST_DAYS else None


def days_between(born: str, seen: str) -> int | None:
    """The age from two dates, or None."""
    first, second = _DATE.match(born), _DATE.match(seen)
    try:
        days = (
            (date(*map(int, second.groups())) - date(*map(int, first.groups()))).days
            if first and second
            else -1
        )
    except ValueError:
        return None
    return days if 0 <= days <= _OLDEST_DAYS else None


def sex_of(cell: str) -> str:
    """ "male", "female", or nothing."""
    return _SEXES.get(_plain(cell).lower(), "")


def _plain(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell).strip()
