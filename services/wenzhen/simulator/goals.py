"""A goal in the vocabulary of whoever interviews it, and the verdict on that interview."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from wenzhen.common import limits
from wenzhen.common.enums import STATUS
from wenzhen.concepts import ConceptTable
from wenzhen.errors import InvalidInput
from wenzhen.findings import Status
from wenzhen.simulator.cases import Case
from wenzhen.simulator.metrics import Outcome
from wenzhen.simulator.patient import Patient, PatientKind
from wenzhen.v1.common_pb2 import SEX_FEMALE, SEX_MALE
from wenzhen.v1.interview_pb2 import Finding
from wenzhen.v1.simulator_pb2 import Goal


def goal_of(case: Case) -> Goal:
    """A case from a file, as SimulatorService takes it."""

    def findings(symptoms: Mapping[str, Status]) -> list[Finding]:
        return [Finding(name=name, status=STATUS.encode(status)) for name, status in symptoms.items()]

    return Goal(
        id=case.id,
        condition=case.condition,
        explicit_findings=findings(case.explicit),
        implicit_findings=findings(case.implicit),
        self_report=case.self_report,
        age_days=None if case.age_days is None else round(case.age_days),
        sex={"male": SEX_MALE, "female": SEX_FEMALE}.get(case.sex),
    )


def check_goal(goal: Goal) -> None:
    """Refuse a goal with no condition, too many findings or a finding with no status."""
    if not goal.condition.strip():
        raise InvalidInput("a goal must name its condition")
    findings = [*goal.explicit_findings, *goal.implicit_findings]
    limits.check_count("findings in a goal", len(findings), limits.MAX_FINDINGS)
    for finding in findings:
        STATUS.decode(finding.status)


class Names:
    """Maps any name to an interviewer's own: as it is, by an alias, or through its concept."""

    def __init__(
        self, concepts: ConceptTable, own: Iterable[str], aliases: Mapping[str, str] | None = None
    ) -> None:
        self._concepts = concepts
        self._own = {**(aliases or {}), **{name: name for name in own}}
        self._by_concept = {concepts.canonical(name): own_name for name, own_name in self._own.items()}

    def find(self, name: str, status: Status | None = None) -> str | None:
        """A symptom that is present also counts as a broader one, when the interviewer has only that."""
        found = self._own.get(name) or self._by_concept.get(self._concepts.canonical(name))
        if found is None and status is Status.PRESENT:
            return next(filter(None, map(self._by_concept.get, self._concepts.broader(name))), None)
        return found


@dataclass(frozen=True)
class Role:
    """A goal made ready to be played and judged."""

    goal: Goal
    symptoms: Names
    conditions: Names

    def patient(self, kind: PatientKind, seed: int) -> Patient:
        """The patient knows what it volunteered too, in case a typed opening was not fully understood."""
        known = {
            **self._translate(self.goal.implicit_findings),
            **self._translate(self.goal.explicit_findings),
        }
        return Patient(known, kind, f"{seed}/{self.goal.id}")

    def judge(self, questions: Sequence[str], ranking: Sequence[str], timed_out: bool) -> Outcome:
        """The rank of the true condition, and how many hidden symptoms the questions found."""
        told = {finding.name for finding in self.goal.explicit_findings}
        hidden = [finding for finding in self.goal.implicit_findings if finding.name not in told]
        truth = self.conditions.find(self.goal.condition)
        return Outcome(
            rank=ranking.index(truth) + 1 if truth is not None and truth in ranking else None,
            questions=len(questions),
            found=len(self._translate(hidden).keys() & set(questions)),
            findable=len(hidden),
            timed_out=timed_out,
        )

    def _translate(self, findings: Iterable[Finding]) -> dict[str, Status]:
        statuses: dict[str, Status] = {}
        for finding in findings:
            status = STATUS.decode(finding.status)
            name = self.symptoms.find(finding.name, status)
            if name and statuses.get(name) is not Status.PRESENT:
                statuses[name] = status
        return statuses
