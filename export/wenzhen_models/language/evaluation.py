"""Scores readings against labelled sentences."""

from collections import defaultdict
from collections.abc import Callable, Container, Hashable, Iterable, Sequence, Set
from dataclasses import dataclass, replace

import numpy as np

from wenzhen.concepts import ConceptTable
from wenzhen.findings import Status
from wenzhen.reader import Analysis, Kind, Mention, Quantity, When, Whose, fever_grade
from wenzhen.reader.encoding import CARE_TAGS
from wenzhen.reader.facts import IMPLIED
from wenzhen_models.datasets.nlu import Label, Sentence
from wenzhen_models.intervals import wilson_interval

_RESAMPLES = 1_000
# What must agree for a mention to be right. A measure compares two sets a sentence, leaving out None.
MEASURES: dict[str, Callable[[Label], Hashable]] = {
    "exact spans": lambda label: (label.start, label.end),
    "names": lambda label: label.name,
    "name and status": lambda label: (label.name, label.status),
    "denied names": lambda label: label.name if label.status is Status.ABSENT else None,
}
# Words for testing that name no test. IMCS-21 dev tags them, and some copies of its training split do not.
GENERIC_TESTS = ("检查", "化验", "复查", "查")
AGE_TOLERANCE, DURATION_TOLERANCE = 0.1, 0.25


@dataclass(frozen=True)
class Figure:
    """A score with its 95% interval, and how many labelled things it rests on."""

    value: float
    low: float
    high: float
    count: int

    def __str__(self) -> str:
        return f"{self.value:.3f} ({self.low:.3f}-{self.high:.3f})" if self.count else "-"


def findings_of(analysis: Analysis) -> list[Label]:
    """A reading as CMDD labels: the child's alone, a temperature as its grade, what has stopped as absent."""
    named = [
        Label(m.start, m.end, m.name, Status.ABSENT if m.when is When.OVER and m.name != "退热" else m.status)
        for m in analysis.of(Kind.SYMPTOM, Kind.DIAGNOSIS)
        if m.evidence != IMPLIED and m.whose is Whose.CHILD
    ]
    degrees = (each for each in analysis.measurements if each.quantity is Quantity.TEMPERATURE)
    grades = (Label(each.start, each.end, fever_grade(each.value), Status.PRESENT) for each in degrees)
    return [*named, *(grade for grade in grades if grade.name)]


def within(labels: Iterable[Label], names: Set[str | None], concepts: ConceptTable) -> list[Label]:
    """Each label under its nearest name among `names`: 流清涕 is 鼻流涕. One that has none is left out."""
    nearest = ((x, [n for n in (x.name, *concepts.broader(x.name or "")) if n in names]) for x in labels)
    return [replace(label, name=found[0]) for label, found in nearest if found]


def score_findings(sentences: Sequence[Sentence], found: Sequence[Sequence[Label]], measure: str) -> Figure:
    """Micro-averaged F1 by one of `MEASURES`."""
    key = MEASURES[measure]
    return _f1(
        (sentence.source, {key(x) for x in sentence.labels} - {None}, {key(x) for x in labels} - {None})
        for sentence, labels in zip(sentences, found, strict=True)
    )


def score_care(
    sentences: Sequence[Sentence], analyses: Sequence[Analysis], kind: Kind, without: Container[str] = ()
) -> Figure:
    """Micro-averaged F1 of the exact spans of drugs, tests or procedures, less the wordings in `without`."""

    def places(text: str, spans: Iterable[Label | Mention]) -> set[tuple[int, int]]:
        return {(each.start, each.end) for each in spans if text[each.start : each.end] not in without}

    return _f1(
        (
            sentence.source,
            places(sentence.text, (x for x in sentence.tags or () if CARE_TAGS.get(x.name or "") is kind)),
            places(sentence.text, analysis.of(kind)),
        )
        for sentence, analysis in zip(sentences, analyses, strict=True)
    )


def score_questions(sentences: Sequence[Sentence], analyses: Sequence[Analysis]) -> Figure:
    """F1 of taking a sentence for a side question, against the dialogue acts that request something."""
    return _f1(
        (sentence.source, {True} & {sentence.act.startswith("Request")}, {True} & {bool(analysis.questions)})
        for sentence, analysis in zip(sentences, analyses, strict=True)
    )


def score_intents(sentences: Sequence[Sentence], analyses: Sequence[Analysis]) -> Figure:
    """Accuracy on the sentences that have an intent."""
    return share([s.intent is read.intent for s, read in zip(sentences, analyses, strict=True) if s.intent])


def is_close(found: float | None, labelled: float, tolerance: float) -> bool:
    """Whether a number of days is within a share of the label, or within half a day."""
    return found is not None and abs(found - labelled) <= max(tolerance * labelled, 0.5)


def share(hits: Sequence[bool]) -> Figure:
    """A share with Wilson's interval."""
    if not hits:
        return Figure(0, 0, 0, 0)
    return Figure(sum(hits) / len(hits), *wilson_interval(sum(hits), len(hits)), len(hits))


def _f1(cases: Iterable[tuple[str, Set[Hashable], Set[Hashable]]]) -> Figure:
    """Each case is a dialogue, what is labelled and what was found. Intervals resample whole dialogues."""
    tallies: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(3))  # right, labelled, found
    for source, labelled, found in cases:
        tallies[source] += (len(labelled & found), len(labelled), len(found))
    counts = np.array(list(tallies.values()))
    draws = np.random.default_rng(0).integers(len(counts), size=(_RESAMPLES, len(counts)))
    totals = np.vstack([counts.sum(axis=0), counts[draws].sum(axis=1)])
    scores = 2 * totals[:, 0] / np.maximum(totals[:, 1] + totals[:, 2], 1)
    low, high = np.percentile(scores[1:], [2.5, 97.5])
    return Figure(float(scores[0]), float(low), float(high), int(totals[0, 1]))
