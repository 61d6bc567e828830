"""Warnings about training cases that would make a pack look better than it is."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from wenzhen.concepts import ConceptTable, Kind
from wenzhen.findings import Status
from wenzhen.simulator.cases import Case

FEWEST_CASES = 20

_FEWEST_TO_JUDGE = 5
_GIVEAWAY_COVERAGE, _GIVEAWAY_PURITY = 0.8, 0.95
_PRESENTING = 0.2  # the share of those with a symptom who volunteer it
_MOST_REPEATS = 0.2
_MOST_NAMED = 12


def audit(
    cases: Sequence[Case], concepts: ConceptTable | None = None, rare_matters: bool = True
) -> list[str]:
    """One line for each problem: rare conditions, symptoms that give away the label, repeated cases."""
    concepts = concepts or ConceptTable.load()
    sizes = Counter(case.condition for case in cases)
    rare = _rare(sizes) if rare_matters else ()
    return [*rare, *_giveaways(cases, sizes, concepts), *_repeats(cases), *_unlisted(cases, concepts)]


def _rare(sizes: Counter[str]) -> Iterator[str]:
    rare = [f"{name} ({size})" for name, size in sizes.most_common() if size < FEWEST_CASES]
    if rare:
        yield (
            f"rare conditions, with fewer than {FEWEST_CASES} cases: {_some(rare)}; "
            "add cases, join them with another or drop them"
        )


def _giveaways(cases: Sequence[Case], sizes: Counter[str], concepts: ConceptTable) -> Iterator[str]:
    present: defaultdict[str, Counter[str]] = defaultdict(Counter)
    recorded: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for case in cases:
        for symptom, status in {**case.implicit, **case.explicit}.items():
            recorded[symptom][case.condition] += 1
            present[symptom][case.condition] += status is Status.PRESENT
    conditions = {concepts.canonical(name) for name in sizes}
    volunteered = Counter(symptom for case in cases for symptom in case.explicit)
    unobservable = []
    for symptom in recorded:
        concept = concepts.find(symptom)
        observable = concept is not None and concept.kind is Kind.SYMPTOM
        if observable and volunteered[symptom] >= _PRESENTING * max(present[symptom].total(), 1):
            continue  # what parents come in with is known before the diagnosis
        if condition := _confined_to(present[symptom], sizes):
            yield (
                f"{symptom} gives away the label: it is present in {present[symptom][condition]} of "
                f"{sizes[condition]} cases of {condition} and in almost no others; "
                "drop it unless a parent can tell it before the diagnosis"
            )
        elif condition := _confined_to(recorded[symptom], sizes):
            yield f"{symptom} gives away the label: it is filled in, yes or no, almost only for {condition}"
        elif concepts.canonical(symptom) in conditions:
            yield f"{symptom} may give away the label: it is also the name of a condition"
        elif concept and concept.kind is not Kind.SYMPTOM:
            unobservable.append(symptom)
    if unobservable:
        yield f"a parent cannot observe these diagnoses and tests: {_some(unobservable)}"


def _confined_to(counts: Counter[str], sizes: Counter[str]) -> str | None:
    """The condition that nearly always has the symptom, when nearly no other does."""
    ((condition, count),) = counts.most_common(1)
    covers = count >= max(_FEWEST_TO_JUDGE, _GIVEAWAY_COVERAGE * sizes[condition])
    elsewhere = counts.total() - count
    # Against the other cases too, or every symptom would give away a condition that fills the file.
    is_confined = elsewhere <= (1 - _GIVEAWAY_PURITY) * min(counts.total(), sizes.total() - sizes[condition])
    return condition if covers and is_confined and len(sizes) > 1 else None


def _repeats(cases: Sequence[Case]) -> Iterator[str]:
    distinct = {
        (case.condition, frozenset(case.explicit.items()), frozenset(case.implicit.items()), case.self_report)
        for case in cases
    }
    repeats = len(cases) - len(distinct)
    if repeats > _MOST_REPEATS * len(cases):
        yield f"{repeats:,} of {len(cases):,} cases repeat another; copies inflate held-out figures"


def _unlisted(cases: Sequence[Case], concepts: ConceptTable) -> Iterator[str]:
    names = Counter(name for case in cases for name in (*case.explicit, *case.implicit))
    if unlisted := [name for name, _ in names.most_common() if not concepts.find(name)]:
        yield f"the concept table lacks these, so check that they are symptoms: {_some(unlisted)}"


def _some(names: list[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {more} more" if more > 0 else "")
