"""The summary of an interview for a caller that has only the `Interview` message, and so no chart."""

from collections.abc import Iterator

from wenzhen.common.enums import STATUS
from wenzhen.concepts import ConceptTable, Kind
from wenzhen.handoff.summary import Summary, summarise
from wenzhen.history import Protocols
from wenzhen.history.chart import TEMPERATURE, Chart, Fact, Topic
from wenzhen.triage import Rules
from wenzhen.v1.interview_pb2 import Interview


def summary_of(interview: Interview, concepts: ConceptTable, rules: Rules) -> Summary:
    """Findings, danger signs and measurements. The message does not carry the rest of the history."""
    chart = Chart().adding(_facts(interview, concepts, rules))
    return summarise(chart, Protocols.load(None, concepts, rules.findings_of))


def _facts(interview: Interview, concepts: ConceptTable, rules: Rules) -> Iterator[Fact]:
    for each in interview.findings:
        concept = concepts.find(each.name)
        yield Fact(
            Topic.SYMPTOM if concept is None or concept.kind is Kind.SYMPTOM else Topic.DIAGNOSIS,
            concepts.canonical(each.name),
            STATUS.decode(each.status),
            each.turn,
            days=each.duration_days if each.HasField("duration_days") else None,
            asked=each.asked,
            suspected=each.suspected,
            over=each.resolved,
        )
    for each in interview.signs:
        if rules.is_danger_sign(each.name):
            status, name = STATUS.decode(each.status), rules.sign_name(each.name)
            yield Fact(Topic.SIGN, each.name, status, each.turn, name, asked=each.asked)
    for field, value in interview.measurements.ListFields():
        yield {
            "age_days": Fact(Topic.AGE, number=value),
            "weight_kg": Fact(Topic.WEIGHT, number=value),
            "duration_days": Fact(Topic.DURATION, days=value),
            "temperature_c": Fact(Topic.VITAL, TEMPERATURE, number=value),
            "breaths_per_minute": Fact(Topic.VITAL, "breaths", number=value),
        }[field.name]
