"""The figures of docs/results/history.md. Nothing here is random, and each interval is Wilson's."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from statistics import median

from wenzhen.history.chart import Topic
from wenzhen.history.picture import CHIEF_COMPLAINTS
from wenzhen.v1.common_pb2 import URGENCY_EMERGENCY
from wenzhen.v1.interview_pb2 import QUESTION_KIND_HISTORY
from wenzhen_models.datasets.complaints import Complaint, Half, read_labelled_complaints
from wenzhen_models.history.doctors_questions import DoctorsQuestion, is_covered
from wenzhen_models.history.interviews import Held
from wenzhen_models.intervals import wilson_interval

SAMPLE = 300


def sample_complaints(data: Path, half: Half) -> list[Complaint]:
    """Children with a labelled complaint: the whole random part, made up to size from the alarming one."""
    children = [
        each
        for each in read_labelled_complaints(data, half)
        if each.labels["child"] == "yes" and each.labels["complaint"]
    ]
    return sorted(children, key=lambda each: each.labels["part"] != "random")[:SAMPLE]


def score_complaints(complaints: Sequence[Complaint], held: Sequence[Held], show: bool) -> Iterator[str]:
    """The chief complaint, the drugs and the length. With `show`, also each miss."""
    pairs = list(zip(complaints, held, strict=True))
    matches = [_matches(*pair) for pair in pairs]
    right = [any(each) for each in matches]
    kinds = [each.labels["complaint"].split() for each in complaints]
    ((_, commonest),) = Counter(kind for own in kinds for kind in own).most_common(1)
    drugs = [
        (complaint.text[start:end], _is_in_the_record(each, complaint.text, start, end))
        for complaint, each in pairs
        for start, end in _spans(complaint.labels["drug_spans"])
    ]
    ordinary = [each for each in held if each.interview.peak_urgency != URGENCY_EMERGENCY]
    screens = [len(each.questions) for each in ordinary]
    taken = [any(q.kind == QUESTION_KIND_HISTORY for q in each.questions) for each in ordinary]
    yield _share("chief complaint names a labelled one", right)
    yield _share("  and leads with it", [any(each[:1]) for each in matches])
    yield _share("  is a quotation", ["“" in each.interview.chief_complaint for each in held])
    yield _share("  by always naming the commonest", [n < commonest for n in range(len(kinds))])
    yield _share("drugs named that are in the record", [found for _, found in drugs])
    yield _share("given a history, of those with no alarm", taken)
    yield f"  screens: median {median(screens):g}, most {max(screens)}"
    if show:
        for (complaint, each), is_right in zip(pairs, right, strict=True):
            if not is_right:
                said = each.interview.chief_complaint
                yield f"    {complaint.labels['complaint']} | {said} | {complaint.text[:150]}"
        yield "    " + " ".join(name for name, found in drugs if not found)


def score_coverage(questions: Sequence[DoctorsQuestion], held: Mapping[str, Held]) -> Iterator[str]:
    """The share of doctors' questions that are covered, beside what the opening covers by itself."""
    offered = {name: _offered(each) for name, each in held.items()}
    covered = [is_covered(q, held[q.dialogue_id].ending, offered[q.dialogue_id]) for q in questions]
    yield _share("asked or told", covered)
    yield _share("  told in the opening", [is_covered(q, held[q.dialogue_id].opening) for q in questions])
    for topic, _ in Counter(each.topic for each in questions).most_common(10):
        yield _share(f"  {topic}", [ok for q, ok in zip(questions, covered, strict=True) if q.topic == topic])


def _matches(complaint: Complaint, held: Held) -> list[bool]:
    """For each complaint in 主诉, whether it is of a labelled kind or is read from the labelled words."""
    kinds, spans = complaint.labels["complaint"].split(), _spans(complaint.labels["complaint_spans"])
    return [
        each.protocol.id in kinds
        or any(start < each.fact.end and each.fact.start < end for start, end in spans)
        for each in [each for each in held.ending.complaints if each.volunteered][:CHIEF_COMPLAINTS]
    ]


def _is_in_the_record(held: Held, text: str, start: int, end: int) -> bool:
    facts = held.ending.chart.about(Topic.DRUG, Topic.PROCEDURE, Topic.ALLERGY)
    return text[start:end] in held.record or any(fact.start < end and start < fact.end for fact in facts)


def _offered(held: Held) -> frozenset[str]:
    fields = [field for question in held.questions for field in question.fields]
    return frozenset(name for field in fields for name in (field.id, *(each.id for each in field.choices)))


def _spans(cell: str) -> list[tuple[int, int]]:
    return [(int(start), int(end)) for start, end in (each.split("-") for each in cell.split())]


def _share(name: str, outcomes: Sequence[bool]) -> str:
    hits, total = sum(outcomes), len(outcomes)
    low, high = wilson_interval(hits, total)
    return f"  {name}: {hits / total:.3f} ({low:.3f} to {high:.3f}), {hits} of {total}"
