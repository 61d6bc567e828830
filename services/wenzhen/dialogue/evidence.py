"""The chart in the terms of those who judge it: the danger-sign rules and the policy."""

from collections.abc import Sequence

from wenzhen.concepts import ConceptTable, Kind
from wenzhen.dialogue.state import QuestionKind, State
from wenzhen.findings import Status
from wenzhen.history import Protocols
from wenzhen.history.chart import Chart, Fact, Topic
from wenzhen.policy import Evidence, Observation
from wenzhen.reader import fever_grade
from wenzhen.triage import Facts

FEVER, DIARRHOEA = "发热", "腹泻"
FINDINGS = (Topic.SYMPTOM, Topic.DIAGNOSIS)


def topic_of(name: str, concepts: ConceptTable) -> Topic:
    """Where a finding that comes by name alone belongs."""
    concept = concepts.find(name)
    return Topic.DIAGNOSIS if concept and concept.kind is Kind.DIAGNOSIS else Topic.SYMPTOM


def is_stated(fact: Fact) -> bool:
    """Whether a finding was tapped or sent as such, so that no reading of text stands behind it."""
    return fact.asked or not fact.end


def possible_ages(chart: Chart) -> tuple[int, ...]:
    """The readings of an age that could be taken two ways, for as long as the age is unknown."""
    if chart.age_days is not None:
        return ()
    return tuple(round(fact.number or 0) for fact in chart.about(Topic.AGE) if fact.name)


def duration_days(chart: Chart, protocols: Protocols) -> float | None:
    """How long the chief complaint has lasted."""
    days = next((complaint.days for complaint in protocols.complaints(chart)), None)
    if days is None and (illness := chart.find(Topic.DURATION)):
        return illness.days
    return days


def vital_sign(chart: Chart, name: str) -> float | None:
    """The latest count of breaths, pulse or oxygen."""
    fact = chart.find(Topic.VITAL, name)
    return fact.number if fact else None


def triage_facts(chart: Chart, protocols: Protocols, concepts: ConceptTable) -> Facts:
    """For the rules. What the parent typed reaches them as signs, so that no tagger stands in between."""
    findings, temperatures, breaths = chart.about(*FINDINGS), chart.temperatures, vital_sign(chart, "breaths")
    lasting = [f for f in findings if f.days is not None and f.status is Status.PRESENT and not f.over]

    def days_of(name: str) -> float | None:
        days = (f.days or 0 for f in lasting if f.name == name or name in concepts.broader(f.name))
        return max(days, default=None)

    listed = {fact.turn for fact in chart.about(Topic.SHOWN)}

    def counts(fact: Fact) -> bool:
        """不清楚 to a whole list of symptoms is no report of a doubtful danger sign."""
        return is_stated(fact) and not (fact.status is Status.UNSURE and fact.turn in listed and not fact.end)

    return Facts(
        signs={fact.name: fact.status for fact in chart.about(Topic.SIGN)},
        findings={concepts.canonical(fact.name): fact.status for fact in findings if counts(fact)},
        complaints=tuple(fact.name for fact in findings if fact.status is Status.PRESENT),
        age_days=chart.age_days,
        possible_age_days=possible_ages(chart),
        sex=chart.sex or None,
        temperature_c=max(temperatures, default=None),
        lowest_temperature_c=min(temperatures, default=None),
        duration_days=duration_days(chart, protocols),
        fever_days=days_of(FEVER),
        diarrhoea_days=days_of(DIARRHOEA),
        breaths_per_minute=None if breaths is None else round(breaths),
        heart_rate=vital_sign(chart, "pulse"),
        oxygen_saturation=vital_sign(chart, "oxygen"),
    )


def policy_evidence(state: State, protocols: Protocols, settled: Sequence[str] = ()) -> Evidence:
    """For the policy. A measured fever counts as told, so that 39.5 is never followed by "any fever?"."""
    chart = state.chart
    seen = {f.name: Observation(f.name, f.status, f.asked, f.suspected) for f in chart.about(*FINDINGS)}
    if grade := fever_grade(max(chart.temperatures, default=0.0)):
        for name in (FEVER, grade):
            seen.setdefault(name, Observation(name, Status.PRESENT))
    return Evidence(
        list(seen.values()),
        opening_text=state.complaint_text or state.first_text,
        age_days=chart.age_days,
        questions=state.count(QuestionKind.SYMPTOM),
        settled=settled,
        sex=chart.sex or None,
        duration_days=duration_days(chart, protocols),
    )
