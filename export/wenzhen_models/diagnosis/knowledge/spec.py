"""The vocabulary of a pack with a knowledge table: every concept, and the table's conditions."""

from collections import Counter
from collections.abc import Collection, Sequence

from wenzhen.common.limits import check_count
from wenzhen.concepts import Concept, ConceptTable
from wenzhen.findings import Status
from wenzhen.policy.context import AGES, CONTEXT
from wenzhen.policy.evidence import ACTION_CAPACITY, CONDITION_CAPACITY
from wenzhen.policy.spec import Basis, ConditionSpec, PackSpec, SymptomSpec
from wenzhen.policy.vocabulary import Vocabulary
from wenzhen.simulator.cases import Case
from wenzhen_models.diagnosis.knowledge.table import BANDS, RATES, Condition, Knowledge, RedFlag
from wenzhen_models.diagnosis.recipes import KnowledgeRecipe
from wenzhen_models.diagnosis.specs import ALTERNATIVES, MAX_AGE_DAYS, is_general

AGE_SLACK = 1.25  # no illness keeps to the edge of a band
FEWEST_RECORDS = 10  # to add a condition, or to say that it rests on records
# Exposures, triggers, courses, grades and sites, which the history asks in its own words; and examinations.
NOT_FOR_LISTS = {
    *("过敏", "患病接触史", "前驱感染", "虫咬", "耳道进水或挖耳", "季节性发作", "紧张时加重", "受热后加重"),
    *("进奶后加重", "添加奶粉后起病", "进食特定食物后起病", "久咳", "持续发热", "反复发热", "反复腹痛"),
    *("疼痛自行缓解", "白天活动如常", "黄疸消退延迟", "低热", "高热", "面部皮疹", "屈侧皮疹", "躯干皮疹"),
    *("全身皮疹", "臀部皮疹", "躯干水疱", "包块不能回纳", "粗糙呼吸音", "脱水", "肌张力低下", "心率增快"),
}
LEAST_RATE = 0.1  # of a finding among the records of a condition that the table lacks
COMMONPLACE = 0.12  # a finding that this share of the conditions bring is the key to none


def table_spec(knowledge: Knowledge, concepts: ConceptTable, recipe: KnowledgeRecipe) -> PackSpec:
    """It hears every concept, and asks about those that the table names."""
    uses = Counter(name for each in knowledge.conditions for name in each.rates)
    flags = [*knowledge.red_flags, *(flag for each in knowledge.conditions for flag in each.red_flags)]
    flagged = {name for flag in flags for name in flag if name not in BANDS}
    listed = {kin for name in uses for kin in (name, *concepts.broader(name))}
    commonplace = {
        name for name, count in uses.items() if count > max(2, COMMONPLACE * len(knowledge.conditions))
    }
    check_count("concepts in the knowledge table", len(listed | flagged), ACTION_CAPACITY - 1 - len(CONTEXT))
    heard = sorted(concepts, key=lambda each: (each.name not in listed, each.name not in flagged))
    del heard[ACTION_CAPACITY - 1 - len(CONTEXT) :]
    return PackSpec(
        symptoms=tuple(_symptom(each, concepts, each.name in listed) for each in heard),
        conditions=tuple(
            _condition(each, concepts, commonplace, knowledge.red_flags) for each in knowledge.conditions
        ),
        max_questions=recipe.max_questions,
        confidence=recipe.confidence,
        reads_text=True,
        reads_context=True,
        open_set=True,
        doubt_settles=True,
    )


def with_records(spec: PackSpec, cases: Sequence[Case]) -> PackSpec:
    """Mark the conditions that the records support, and add those that only the records have."""
    vocabulary = Vocabulary(spec)
    sizes = Counter(vocabulary.match_case(case.condition, case.icd10) or case.condition for case in cases)
    codes = {case.condition: case.icd10 for case in cases if case.icd10}
    supported = {name for name, size in sizes.items() if size >= FEWEST_RECORDS}
    conditions = [
        *(
            each.model_copy(update={"basis": Basis.RECORDS}) if each.name in supported else each
            for each in spec.conditions
        ),
        *(
            ConditionSpec(
                name=name,
                icd10=codes.get(name, "")[:5],
                max_age_days=max(AGES.values()),
                findings=_rates([case for case in cases if case.condition == name], vocabulary),
            )
            for name in sorted(supported.difference(vocabulary.conditions))
        ),
    ]
    check_count("conditions", len(conditions), CONDITION_CAPACITY - 1)
    return spec.model_copy(update={"conditions": tuple(conditions)})


def _rates(cases: Sequence[Case], vocabulary: Vocabulary) -> dict[str, float]:
    present = Counter(
        vocabulary.match_symptom(name)
        for case in cases
        for name, status in {**case.implicit, **case.explicit}.items()
        if status is Status.PRESENT
    )
    rates = {name: round(count / len(cases), 2) for name, count in present.items() if name}
    return {name: rate for name, rate in rates.items() if rate >= LEAST_RATE}


def _symptom(concept: Concept, concepts: ConceptTable, asked: bool) -> SymptomSpec:
    name = concept.name
    return SymptomSpec(
        name=name,
        question=concept.question if asked else "",
        aliases=concept.aliases,
        implies=concepts.broader(name),
        excludes=tuple(other for group in ALTERNATIVES if name in group for other in group if other != name),
        general=is_general(name, concepts),
        min_age_days=concept.min_age_days,
        max_age_days=concept.max_age_days,
        sex=concept.sex,
        tickable=name not in NOT_FOR_LISTS,
    )


def _condition(
    condition: Condition,
    concepts: ConceptTable,
    commonplace: Collection[str],
    general_flags: Sequence[RedFlag],
) -> ConditionSpec:
    firsts = dict(zip(AGES, (0, *AGES.values()), strict=False))
    bands = [band for band in AGES if condition.prevalence[band]]
    oldest = min(round(AGES[bands[-1]] * AGE_SLACK), max(AGES.values()))
    names = (condition.name, *condition.aliases)
    wordings = [
        *names,
        *(each for concept in filter(None, map(concepts.find, names)) for each in concept.wordings),
    ]
    keys = [
        name for name, rate in condition.rates.items() if rate >= RATES["often"] and name not in commonplace
    ]
    own = {kin for name in condition.rates for kin in (name, *concepts.broader(name))}
    inherited = [flag for flag in general_flags if not condition.dangerous and not own.issuperset(flag)]
    return ConditionSpec(
        name=condition.name,
        aliases=tuple(each for each in dict.fromkeys(wordings) if each != condition.name),
        min_age_days=round(firsts[bands[0]] / AGE_SLACK) or None,
        max_age_days=MAX_AGE_DAYS.get(condition.name, oldest),
        sex=condition.sex,
        icd10=condition.icd10,
        department=condition.department,
        basis=Basis.TABLE,
        dangerous=condition.dangerous,
        key_findings=tuple(keys or condition.rates) if condition.dangerous else (),
        findings=dict(condition.rates),
        red_flags=tuple(dict.fromkeys([*condition.red_flags, *inherited])),
    )
