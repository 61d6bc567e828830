"""Age, sex and duration as bands, which the graphs read as they do findings."""

from bisect import bisect_left

from wenzhen.policy.evidence import Evidence

# Each band, and its last day.
AGES = {
    "newborn": 28,
    "infant": 364,
    "toddler": 3 * 365 - 1,
    "preschool": 6 * 365 - 1,
    "school": 12 * 365 - 1,
    "adolescent": 18 * 366,
}
COURSES = {"hours": 1, "days": 9, "weeks": 45, "months": 18 * 366}
SEXES = ("male", "female")
CONTEXT = (*AGES, *SEXES, *COURSES)


def context_of(evidence: Evidence) -> list[int]:
    """The places in `CONTEXT` of what is known."""
    names = (_band(AGES, evidence.age_days), evidence.sex, _band(COURSES, evidence.duration_days))
    return [CONTEXT.index(name) for name in names if name in CONTEXT]


def bands_holding(evidence: Evidence) -> set[str]:
    """For red flags: the band of the child's age, that of the complaint's duration, and all shorter ones."""
    age, course, courses = _band(AGES, evidence.age_days), _band(COURSES, evidence.duration_days), [*COURSES]
    reached = courses[: courses.index(course) + 1] if course else []
    return {*reached, age} if age else set(reached)


def _band(bands: dict[str, int], days: float | None) -> str | None:
    return None if days is None else list(bands)[bisect_left(list(bands.values())[:-1], days)]
