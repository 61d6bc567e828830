"""A pack's vocabulary, drawn from its training cases and the concept table."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence

from wenzhen.common.limits import check_count
from wenzhen.concepts import ConceptTable, Kind
from wenzhen.errors import InvalidInput
from wenzhen.findings import Status
from wenzhen.policy.evidence import ACTION_CAPACITY, CONDITION_CAPACITY
from wenzhen.policy.spec import ConditionSpec, PackSpec, SymptomSpec
from wenzhen.simulator.cases import Case
from wenzhen_models.diagnosis.recipes import Recipe

# Signs of being ill at all. With their narrower forms, they never show that a complaint is in scope.
GENERAL = (
    *("发热", "退热", "寒战", "畏寒", "四肢厥冷", "出汗", "精神软", "嗜睡", "乏力", "口渴", "面色苍白"),
    *("哭闹", "烦躁", "睡眠障碍", "头痛", "头晕", "肌肉酸痛", "食欲不振", "炎症", "病毒感染", "细菌感染"),
)
JUDGEMENTS = ("炎症", "上火", "充血")  # too vague for the concept table, and not for a parent to make
ALTERNATIVES = (("低热", "中等度热", "高热"),)  # once one is present, the others are not worth a question
MAX_AGE_DAYS = {"新生儿黄疸": 120}  # breast-milk jaundice can last about three months
HALLMARKS = {"新生儿黄疸": "黄疸"}  # no other condition of a pack is taken to explain these

# For findings that the table gives no question. As in the table, 没有 means absent.
FALLBACK_QUESTIONS = {
    Kind.SYMPTOM: "有没有“{}”的情况？",
    Kind.DIAGNOSIS: "医生有没有提到过“{}”？",
    Kind.TEST: "做检查时有没有提到“{}”？",
}


def build_spec(cases: Sequence[Case], concepts: ConceptTable, recipe: Recipe) -> PackSpec:
    """Names that share a concept become one symptom, and the rarest are left out."""
    for_parents, min_cases = recipe.for_parents, min(1 + len(cases) // 300, 12)
    labels = sorted({case.condition for case in cases})
    if len(labels) < 2:
        raise InvalidInput("the cases must cover at least two conditions")
    check_count("conditions", len(labels), CONDITION_CAPACITY)
    wordings = _wordings_by_concept(cases, concepts)
    if not wordings:
        raise InvalidInput("the cases record no symptoms")
    ranked = sorted(wordings, key=lambda concept: (-wordings[concept].total(), concept))
    diagnoses = set(map(concepts.canonical, labels))
    kept = [concept for concept in ranked if wordings[concept].total() >= min_cases or concept in diagnoses]
    kept = (kept or ranked)[: ACTION_CAPACITY - 1]
    typical = _typical(cases, concepts)
    stand_ins = _stand_ins(kept, concepts)
    age_limits = {HALLMARKS[label]: MAX_AGE_DAYS[label] for label in labels if label in HALLMARKS}

    def symptom(concept: str) -> SymptomSpec:
        name = concept if for_parents and concepts.find(concept) else wordings[concept].most_common(1)[0][0]
        family = (concept, *concepts.broader(concept))
        return SymptomSpec(
            name=name,
            question=_question(name, concepts, for_parents),
            aliases=_other_names(name, wordings[concept], concepts),
            narrower=tuple(stand_ins[concept]),
            implies=family[1:],
            excludes=tuple(
                other
                for group in ALTERNATIVES
                for other in group
                if for_parents and concept in group and other != concept
            ),
            general=is_general(concept, concepts),
            typical=concept in typical,
            max_age_days=min((age_limits[member] for member in family if member in age_limits), default=None),
        )

    expected = [*GENERAL, *labels, *(concept.name for concept in concepts if concept.kind is Kind.TEST)]
    if not for_parents:
        expected += [name for concept in ranked[len(kept) :] for name in wordings[concept]]
    return PackSpec(
        symptoms=tuple(map(symptom, kept)),
        conditions=tuple(
            ConditionSpec(
                name=label, aliases=_other_names(label, (), concepts), max_age_days=MAX_AGE_DAYS.get(label)
            )
            for label in labels
        ),
        max_questions=recipe.max_questions,
        confidence=recipe.confidence,
        hears_suspicion=not for_parents and any(Status.UNSURE in case.implicit.values() for case in cases),
        doubt_settles=for_parents,
        incidental=tuple(sorted({*expected, *map(concepts.canonical, expected)} - set(kept))),
    )


def _wordings_by_concept(cases: Sequence[Case], concepts: ConceptTable) -> dict[str, Counter[str]]:
    """How many cases use each wording of each concept. Unknown names are joined by letter case alone."""
    uses = Counter(name for case in cases for name in {**case.explicit, **case.implicit})
    wordings: dict[str, Counter[str]] = defaultdict(Counter)
    for name, count in sorted(uses.items()):
        wordings[_concept_of(name, concepts)][name] = count
    return wordings


def _concept_of(name: str, concepts: ConceptTable) -> str:
    concept = concepts.find(name)
    return concept.name if concept else name.casefold()


def is_general(concept: str, concepts: ConceptTable) -> bool:
    return any(member in GENERAL for member in (concept, *concepts.broader(concept)))


def _typical(cases: Sequence[Case], concepts: ConceptTable) -> set[str]:
    """The concepts that some condition often brings, the conditions themselves, and their close kin.

    One that comes with any illness counts only where most cases of a condition have it.
    """
    sizes = Counter(case.condition for case in cases)
    present = Counter(
        (case.condition, name)
        for case in cases
        for name, status in {**case.implicit, **case.explicit}.items()
        if status is Status.PRESENT
    )
    typical = {name for label in sizes for name in (concepts.canonical(label), *concepts.broader(label))}
    for (condition, name), count in present.items():
        concept, size = _concept_of(name, concepts), sizes[condition]
        if count >= (size / 2 if is_general(concept, concepts) else min(3 + size / 25, size / 3)):
            typical.add(concept)
    kinds = {concept.name: concept.kind for concept in concepts}
    return typical | {
        name
        for name, kind in kinds.items()
        if typical.intersection(concepts.broader(name))
        or (
            not is_general(name, concepts)
            and any(kinds[other] is kind and other in typical for other in concepts.near(name))
        )
    }


def _stand_ins(kept: Collection[str], concepts: ConceptTable) -> dict[str, list[str]]:
    """For each kept concept, the wordings of those left out that it is the closest to."""
    stand_ins: dict[str, list[str]] = defaultdict(list)
    for concept in concepts:
        broader = concepts.broader(concept.name)
        near = [other for name in (concept.name, *broader) for other in concepts.near(name)]
        closest = next((other for other in (concept.name, *broader, *near) if other in kept), concept.name)
        if closest != concept.name:
            stand_ins[closest] += concept.wordings
    return stand_ins


def _other_names(name: str, used: Iterable[str], concepts: ConceptTable) -> tuple[str, ...]:
    concept = concepts.find(name)
    names = dict.fromkeys((*used, *(concept.wordings if concept else ())))
    return tuple(other for other in names if other != name)


def _question(name: str, concepts: ConceptTable, for_parents: bool) -> str:
    concept = concepts.find(name)
    if concept and (concept.question or for_parents):
        return concept.question
    if for_parents and name in JUDGEMENTS:
        return ""
    return FALLBACK_QUESTIONS[concept.kind if concept else Kind.SYMPTOM].format(name)
