"""Typed openings, as the policy is given them."""

from wenzhen.common.limits import MAX_TEXT_CHARACTERS
from wenzhen.findings import Status
from wenzhen.policy import Evidence, Observation
from wenzhen.reader import Analysis, Reader, fever_grade


def read_opening(text: str, reader: Reader) -> Evidence:
    """Read without the tagger, so that training needs no other model."""
    return evidence_of(reader.read(text.strip()[:MAX_TEXT_CHARACTERS]))


def evidence_of(analysis: Analysis) -> Evidence:
    """The findings of a first message, with the grade of any measured fever."""
    findings = {mention.name: mention.status for mention in analysis.findings}
    if grade := fever_grade(analysis.temperature_c or 0):
        findings.setdefault(grade, Status.PRESENT)
    return Evidence(
        [Observation(*finding) for finding in findings.items()],
        analysis.text,
        analysis.age_days,
        sex=analysis.sex or None,
        duration_days=analysis.duration_days,
    )
