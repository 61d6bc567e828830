"""The concept table: the shipped rows, and a clinic's own on top of them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from wenzhen.common.limits import MAX_NAME_CHARACTERS
from wenzhen.concepts.concept import Concept, Kind
from wenzhen.concepts.spelling import fold
from wenzhen.errors import InvalidInput
from wenzhen.tables import Column, Row, read_table, split_list

TABLE_FORMAT = 2
MAX_CONCEPTS = 20_000

_SHIPPED = Path(__file__).with_name("concepts.csv")
_COLUMNS = (
    Column("name", ("名称", "标准名", "标准名称", "概念"), required=True),
    Column("id", ("编号", "标识")),
    Column("kind", ("type", "类型", "类别")),
    Column("aliases", ("alias", "synonyms", "别名", "同义词", "俗称")),
    Column("question", ("问题", "问法", "提问")),
    Column("implies", ("上位概念", "蕴含")),
    Column("near", ("相近概念", "近似")),
    Column("hpo"),
    Column("snomed", ("snomed ct",)),
    Column("icd10", ("icd",)),
    Column("term", ("术语", "病历用语")),
    Column("label", ("选项", "选项文字")),
    Column("group", ("分组",)),
    Column("sex", ("性别",)),
    Column("min_age_days", ("最小日龄",)),
    Column("max_age_days", ("最大日龄",)),
    Column("format", ("格式版本",)),
)
_KINDS = {
    **{kind.value: kind for kind in Kind},
    **dict.fromkeys(("症状", "体征"), Kind.SYMPTOM),
    **dict.fromkeys(("诊断", "疾病"), Kind.DIAGNOSIS),
    **dict.fromkeys(("检查", "检验"), Kind.TEST),
}
_SEXES = {"male": "male", "男": "male", "female": "female", "女": "female"}
_FORMATS = ("", *map(str, range(1, TABLE_FORMAT + 1)))
_CHINESE_BLANK = re.compile(r"(?<=[^\x00-\x7f])\s+(?=[^\x00-\x7f])")


class ConceptTable:
    """Finds concepts by name or alias, in any script, width or letter case."""

    def __init__(self, concepts: Iterable[Concept]) -> None:
        self._concepts = tuple(concepts)
        self._by_wording: dict[str, Concept] = {}
        by_id: dict[str, Concept] = {}
        for concept in self._concepts:
            _claim(by_id, concept.id, concept)
            for wording in concept.wordings:
                _claim(self._by_wording, fold(wording), concept)
        self._near = {concept.name: self._resolve(concept, concept.near) for concept in self}
        self._parents = {concept.name: self._resolve(concept, concept.implies) for concept in self}
        try:
            TopologicalSorter(self._parents).prepare()
        except CycleError as error:
            raise InvalidInput(f"concepts imply each other: {' → '.join(error.args[1])}") from None
        self._lineages = {concept.name: (concept.name, *self._ancestors(concept.name)) for concept in self}

    @classmethod
    def load(cls, extension: Path | None = None, *, encoding: str = "utf-8") -> "ConceptTable":
        """The shipped table, with the rows of a clinic's CSV, xlsx or JSON Lines file applied to it.

        A row with a new name adds a concept. A row that names a known one adds to its aliases, `implies`
        and `near`, and replaces its other filled cells. An alias moves to where the clinic puts it.
        """
        if extension is None:
            return _shipped()
        return _shipped()._extended(extension, encoding)

    def __iter__(self) -> Iterator[Concept]:
        return iter(self._concepts)

    def __len__(self) -> int:
        return len(self._concepts)

    def find(self, name: str) -> Concept | None:
        """The concept with this name or alias."""
        return self._by_wording.get(name) or self._by_wording.get(fold(name))

    def canonical(self, name: str) -> str:
        """The table's name for a wording, or the wording itself when the table lacks it."""
        concept = self.find(name)
        return concept.name if concept else name.strip()

    def broader(self, name: str) -> tuple[str, ...]:
        """Every concept that this one implies, nearest first."""
        return self.lineage(name)[1:]

    def term(self, name: str) -> str:
        """A concept as a doctor writes it, or an unknown name as it is."""
        concept = self.find(name)
        return (concept.term or concept.name) if concept else name

    def lineage(self, name: str) -> tuple[str, ...]:
        """The canonical name, and then the broader ones."""
        return self._lineages.get(name) or self._lineages.get(own := self.canonical(name)) or (own,)

    def near(self, name: str) -> tuple[str, ...]:
        """The concepts that may stand in for this one in a pack that lacks it."""
        return self._near.get(self.canonical(name), ())

    def _ancestors(self, name: str) -> list[str]:
        found = list(self._parents[name])
        for known in found:
            found += [parent for parent in self._parents[known] if parent not in found]
        return found

    def _resolve(self, concept: Concept, names: tuple[str, ...]) -> tuple[str, ...]:
        for name in names:
            if self.find(name) is None:
                raise InvalidInput(f"{concept.name} refers to {name!r}, which is not in the concept table")
        found = dict.fromkeys(self.canonical(name) for name in names)
        # A newer concept that a clinic has folded into this one is no relation of it.
        return tuple(name for name in found if name != concept.name or name in names)

    def _extended(self, path: Path, encoding: str) -> "ConceptTable":
        concepts = {fold(concept.name): concept for concept in self}
        owners: dict[str, str] = {}
        own: set[str] = set()
        table = read_table(path, _COLUMNS, encoding=encoding, max_rows=MAX_CONCEPTS)
        table.warn_of_others(path)
        for row in table.rows:
            known = self.find(row["name"])
            if known and fold(row["name"]) != fold(known.name) and _is_newer_alias(row["name"], known):
                known, owners[fold(row["name"])] = None, fold(row["name"])
            key = fold(known.name if known else row["name"])
            concepts[key] = _apply(row, concepts.get(key))
            own.add(key)
            for alias in map(fold, _items(row["aliases"])):
                if owners.setdefault(alias, key) != key:
                    raise row.error(f"{alias!r} is already an alias of {concepts[owners[alias]].name}")
        own_ids = {concepts[key].id for key in own}
        kept = []
        for key, concept in concepts.items():
            # A clinic's table may be older than a shipped concept, which then gives way to it.
            if _is_newer(concept) and key not in own:
                if key in owners:
                    continue
                if concept.id in own_ids:
                    concept = replace(concept, id=concept.name)
            aliases = tuple(alias for alias in concept.aliases if owners.get(fold(alias), key) == key)
            kept.append(replace(concept, aliases=aliases))
        try:
            return ConceptTable(kept)
        except InvalidInput as error:
            raise InvalidInput(f"{path}: {error}") from None


@cache
def _shipped() -> ConceptTable:
    return ConceptTable(_apply(row, None) for row in read_table(_SHIPPED, _COLUMNS).rows)


def _is_newer(concept: Concept) -> bool:
    return concept.format > 1


def _is_newer_alias(alias: str, concept: Concept) -> bool:
    """A clinic's row of this name added a concept before the alias was shipped, and so it still does."""
    return _is_newer(concept) or fold(alias) not in _aliases_of_format_1()


@cache
def _aliases_of_format_1() -> frozenset[str]:
    listed = _SHIPPED.with_name("aliases_format_1.txt").read_text(encoding="utf-8")
    return frozenset(map(fold, re.split("[、\n]", listed)))


def _claim(owners: dict[str, Concept], key: str, concept: Concept) -> None:
    owner = owners.setdefault(key, concept)
    if owner is not concept:
        raise InvalidInput(f"{key!r} stands for both {owner.name} and {concept.name}")


def _items(cell: str) -> tuple[str, ...]:
    """A list's items. Blanks and slashes part Chinese words too, but not those of `runny nose`."""
    return tuple(split_list(_CHINESE_BLANK.sub("、", cell).replace("/", "、")))


def _apply(row: Row, known: Concept | None) -> Concept:
    """The concept that a row defines, or `known` as the row changes it."""
    if row["format"] not in _FORMATS:
        raise row.error(f"this wenzhen reads the table up to format {TABLE_FORMAT}, not {row['format']!r}")
    for wording in (row["name"], *_items(row["aliases"])):
        if not 0 < len(fold(wording)) <= MAX_NAME_CHARACTERS:
            raise row.error(f"a name or alias needs 1 to {MAX_NAME_CHARACTERS} characters of text")
    base = known or Concept(id=row["name"], name=row["name"], format=int(row["format"] or 1))
    usual = Kind.SYMPTOM if row["question"] and _is_newer(base) else base.kind
    kind = _KINDS.get(fold(row["kind"])) if row["kind"] else usual
    if kind is None:
        raise row.error(f"the kind is {row['kind']!r}; write one of {', '.join(_KINDS)}")
    if row["question"] and kind is not Kind.SYMPTOM:
        raise row.error(f"{base.name} is a {kind}, and a parent is asked only about symptoms")
    if row["sex"] and fold(row["sex"]) not in _SEXES:
        raise row.error(f"the sex is {row['sex']!r}; write one of {', '.join(_SEXES)}, or nothing")
    return replace(
        base,
        id=row["id"] or base.id,
        aliases=tuple(dict.fromkeys(base.aliases + _items(row["aliases"]))),
        kind=kind,
        question=(row["question"] or base.question) if kind is Kind.SYMPTOM else "",
        implies=base.implies + _items(row["implies"]),
        near=base.near + _items(row["near"]),
        hpo=row["hpo"] or base.hpo,
        snomed=row["snomed"] or base.snomed,
        icd10=row["icd10"] or base.icd10,
        term=row["term"] or base.term,
        label=row["label"] or base.label,
        group=row["group"] or base.group,
        sex=_SEXES.get(fold(row["sex"]), base.sex),
        min_age_days=_days(row, "min_age_days", base.min_age_days),
        max_age_days=_days(row, "max_age_days", base.max_age_days),
    )


def _days(row: Row, column: str, default: int | None) -> int | None:
    if not row[column]:
        return default
    if not row[column].isdecimal():
        raise row.error(f"{column} is {row[column]!r}; write a whole number of days")
    return int(row[column])
