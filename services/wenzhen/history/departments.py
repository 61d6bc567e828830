"""Suggests a department, from a table in which the first row that fits wins."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from wenzhen.errors import InvalidInput
from wenzhen.findings import Urgency
from wenzhen.history.chart import Chart
from wenzhen.history.protocols import Protocols
from wenzhen.history.schema import Conditional, Period
from wenzhen.tables import Column, Row, read_table, split_list

FORMAT = 1
MAX_ROWS = 1_000

_SHIPPED = Path(__file__).with_name("departments.csv")
_COLUMNS = (
    Column("department", ("科室", "推荐科室"), required=True),
    Column("complaints", ("complaint", "主诉")),
    Column("symptoms", ("symptom", "症状")),
    Column("age", ("年龄",)),
    Column("sex", ("性别",)),
    Column("lasted", ("病程",)),
    Column("urgency", ("紧急程度",)),
    Column("format", ("格式版本",)),
)
_SEXES = {"": None, "male": "male", "female": "female", "男": "male", "女": "female"}
_URGENCIES = {"": None, "紧急": Urgency.EMERGENCY, "尽快": Urgency.SOON, "常规": Urgency.ROUTINE}
_URGENCIES |= {urgency.value: urgency for urgency in Urgency}


@dataclass(frozen=True)
class _Route:
    department: str
    complaints: frozenset[str]
    condition: Conditional
    urgency: Urgency | None


class Departments:
    """A clinic's own table replaces the shipped one whole, since its departments are its own."""

    def __init__(self, routes: Sequence[_Route], protocols: Protocols) -> None:
        self._routes = routes
        self._protocols = protocols

    @classmethod
    def load(cls, path: Path | None, protocols: Protocols, encoding: str = "utf-8") -> "Departments":
        """A CSV or xlsx file, or the shipped table, whose rows for protocols that were removed never fit."""
        table = read_table(
            path or _SHIPPED, _COLUMNS, max_rows=MAX_ROWS, encoding=encoding if path else "utf-8"
        )
        if not table.rows:
            raise InvalidInput(f"{path}: the table of departments has no rows")
        return cls([_route(row, protocols, strict=path is not None) for row in table.rows], protocols)

    def suggest(self, chart: Chart, urgency: Urgency = Urgency.ROUTINE) -> str:
        """Empty when no row fits, and before the parent has said what is wrong."""
        picture = self._protocols.picture(chart)
        chief = next(iter(picture.complaints), None)
        if urgency is not Urgency.EMERGENCY and not picture.chief_complaint():
            return ""
        for route in self._routes:
            if (
                route.urgency in (None, urgency)
                and (not route.complaints or (chief and chief.protocol.id in route.complaints))
                and picture.applies(route.condition, chief.days if chief else None)
            ):
                return route.department
        return ""


def _route(row: Row, protocols: Protocols, strict: bool) -> _Route:
    library = protocols.library
    if row["format"] not in ("", str(FORMAT)):
        raise row.error(f"this wenzhen reads format {FORMAT} of the table, not {row['format']!r}")
    if not row["department"]:
        raise row.error("the department is empty")
    ids = {name: each.id for each in library.protocols.values() for name in (each.id, each.name, each.label)}
    complaints, symptoms = split_list(row["complaints"]), split_list(row["symptoms"])
    for name in complaints if strict else ():
        if name not in ids:
            raise row.error(f"{name!r} is no protocol's id or name")
    for name in symptoms:
        if library.concepts.find(name) is None:
            raise row.error(f"{name!r} is not in the concept table")
    for column, allowed in (("sex", _SEXES), ("urgency", _URGENCIES)):
        if row[column].lower() not in allowed:
            raise row.error(
                f"the {column} is {row[column]!r}; write one of {', '.join(filter(None, allowed))}"
            )
    try:
        age, lasted = (Period.parse(row[column]) if row[column] else None for column in ("age", "lasted"))
    except ValueError as error:
        raise row.error(str(error)) from None
    sex = _SEXES[row["sex"].lower()]
    condition = Conditional.model_construct(when=tuple(symptoms), age=age, lasted=lasted, sex=sex)
    wanted = frozenset(ids.get(name, name) for name in complaints)
    return _Route(row["department"], wanted, condition, _URGENCIES[row["urgency"].lower()])
