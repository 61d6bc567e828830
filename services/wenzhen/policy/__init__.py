"""The interview's core: evidence in, the next question or a ranking out. It keeps no state."""

from wenzhen.policy.evidence import Evidence, Observation
from wenzhen.policy.explanations import ConditionEvidence, Contribution, Separation
from wenzhen.policy.pack import Pack
from wenzhen.policy.policy import Decision, Policy, RankedCondition
from wenzhen.policy.spec import Basis, ConditionSpec

__all__ = [
    "Basis",
    "ConditionEvidence",
    "ConditionSpec",
    "Contribution",
    "Decision",
    "Evidence",
    "Observation",
    "Pack",
    "Policy",
    "RankedCondition",
    "Separation",
]
