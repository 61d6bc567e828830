"""Reading a knowledge table: for each condition, who gets it and how often each finding goes with it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from wenzhen.concepts import ConceptTable
from wenzhen.errors import InvalidInput
from wenzhen.policy.context import AGES, COURSES, SEXES
from wenzhen.policy.evidence import CONDITION_CAPACITY
from wenzhen.tables import Column, Row, read_table, split_list

TABLE_FORMAT = 1
SHIPPED_TABLE = Path(__file__).with_name("conditions.csv")
OTHER = "其他"  # the row of wordings that belong to no condition, and of red flags that hold for all
# Closer together than in a real clinic, so that the findings can still bring a rare condition to the top.
PREVALENCES = {"never": 0.0, "rare": 1.0, "uncommon": 2.0, "common": 4.0, "very_common": 8.0}
RATES = {"almost_always": 0.92, "usually": 0.65, "often": 0.35, "sometimes": 0.12}
BANDS = (*AGES, *COURSES)

_COLUMNS = (
    Column("name", ("名称", "疾病"), required=True),
    *(Column(key, required=True) for key in (*AGES, *RATES)),
    *map(Column, ("aliases", "icd10", "department", "not_to_be_missed", "sex", "course", "wordings")),
    *map(Column, ("red_flags", "source", "format")),
)
_JOINER = re.compile(r"\s*[+＋]\s*")
_ICD10 = re.compile(r"[A-Z]\d\d(\.\w{1,4})?")

RedFlag = tuple[str, ...]  # concepts that are present together, with any of `BANDS`


@dataclass(frozen=True)
class Condition:
    """One row. `wordings` are ways in which parents describe it, beyond the names of its findings."""

    name: str
    aliases: tuple[str, ...]
    icd10: str
    department: str
    dangerous: bool
    sex: str
    prevalence: Mapping[str, float]  # by band of age
    courses: tuple[str, ...]
    rates: Mapping[str, float]  # by concept
    wordings: tuple[str, ...]
    red_flags: tuple[RedFlag, ...]


@dataclass(frozen=True)
class Knowledge:
    """The conditions, wordings of complaints that are none of them, and red flags for every harmless one."""

    conditions: tuple[Condition, ...]
    other_wordings: tuple[str, ...]
    red_flags: tuple[RedFlag, ...]


def read_knowledge(path: Path, concepts: ConceptTable, encoding: str = "utf-8") -> Knowledge:
    """The table at `path`, or `InvalidInput` naming the row that cannot be read."""
    conditions, others = [], []
    red_flags: list[RedFlag] = []
    owners: dict[str, int] = {}  # the row of each name
    for row in read_table(path, _COLUMNS, encoding=encoding, max_rows=CONDITION_CAPACITY - 1).rows:
        if row["format"] not in ("", str(TABLE_FORMAT)):
            raise row.error(f"this wenzhen reads format {TABLE_FORMAT} of the table, not {row['format']!r}")
        if row["name"] == OTHER:
            others += split_list(row["wordings"])
            red_flags += _red_flags(row, concepts)
            continue
        condition = _condition(row, concepts)
        for name in dict.fromkeys((condition.name, *condition.aliases)):
            if name in owners:
                raise row.error(f"{name} already stands in row {owners[name]}")
            owners[name] = row.number
        conditions.append(condition)
    if len(conditions) < 2:
        raise InvalidInput(f"{path}: the table must have at least two conditions")
    return Knowledge(tuple(conditions), tuple(others), tuple(red_flags))


def _condition(row: Row, concepts: ConceptTable) -> Condition:
    def one_of(column: str, value: str, allowed: tuple[str, ...]) -> str:
        if value.lower() not in allowed:
            raise row.error(f"{column} is {value!r}; write one of {', '.join(filter(None, allowed))}")
        return value.lower()

    if not row["name"]:
        raise row.error("the name is empty")
    if row["icd10"] and not _ICD10.fullmatch(row["icd10"]):
        raise row.error(f"icd10 is {row['icd10']!r}; write one code, such as J06.9")
    prevalence = {band: PREVALENCES[one_of(band, row[band], tuple(PREVALENCES))] for band in AGES}
    if not any(prevalence.values()):
        raise row.error("it occurs at no age")
    rates: dict[str, float] = {}
    for column, rate in RATES.items():
        for name in split_list(row[column]):
            if rates.setdefault(concept := _concept(name, row, concepts), rate) != rate:
                raise row.error(f"{concept} stands in two columns")
    if not rates:
        raise row.error("it has no findings")
    red_flags = _red_flags(row, concepts)
    for flag in red_flags:
        if len(flag) == 1 and any(flag[0] in (name, *concepts.broader(name)) for name in rates):
            raise row.error(f"{flag[0]} is both a finding and a red flag")
    return Condition(
        name=row["name"],
        aliases=tuple(split_list(row["aliases"])),
        icd10=row["icd10"],
        department=row["department"],
        dangerous=one_of("not_to_be_missed", row["not_to_be_missed"], ("yes", "no", "")) == "yes",
        sex=one_of("sex", row["sex"], (*SEXES, "")),
        prevalence=prevalence,
        courses=tuple(one_of("course", each, tuple(COURSES)) for each in split_list(row["course"])),
        rates=rates,
        wordings=tuple(split_list(row["wordings"])),
        red_flags=red_flags,
    )


def _red_flags(row: Row, concepts: ConceptTable) -> tuple[RedFlag, ...]:
    flags = []
    for flag in split_list(_JOINER.sub("+", row["red_flags"])):
        if not all(parts := flag.split("+")):
            raise row.error(f"the red flag {flag} is incomplete; write one such as 发热+weeks")
        flags.append(
            tuple(each.lower() if each.lower() in BANDS else _concept(each, row, concepts) for each in parts)
        )
    return tuple(flags)


def _concept(name: str, row: Row, concepts: ConceptTable) -> str:
    if (concept := concepts.find(name)) is None:
        raise row.error(f"{name} is not in the concept table; add it there, and give --concepts")
    return concept.name
