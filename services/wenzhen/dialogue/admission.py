"""Which new facts enter the chart, and which old ones give way to them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from wenzhen.common import limits
from wenzhen.concepts import ConceptTable
from wenzhen.dialogue import signs, wording
from wenzhen.dialogue.evidence import FINDINGS
from wenzhen.dialogue.state import (
    State,
    Update,
)
from wenzhen.findings import Status
from wenzhen.history.chart import Fact, Topic
from wenzhen.triage import Rules

NAMED_TOPICS = (
    *FINDINGS,
    Topic.DRUG,
    Topic.TEST,
    Topic.PROCEDURE,
    Topic.ALLERGY,
    Topic.PAST,
    Topic.FAMILY,
    Topic.CONTACT,
)


@dataclass(frozen=True)
class Admission:
    """Keeps the chart free of contradictions."""

    concepts: ConceptTable
    rules: Rules

    def admit(self, state: State, facts: Sequence[Fact], may_lower: bool = False) -> tuple[Fact, ...]:
        """`facts`, after the withdrawal of what they replace. Only `may_lower` takes a danger sign back."""
        return signs.admit(state, [*self._outdated(state, facts), *facts], self.rules, may_lower)

    def lowered(self, state: State, facts: Sequence[Fact], named: Sequence[str]) -> list[str]:
        """The danger signs that are taken back, in words, unless the correction is `named` already."""
        lowered = (
            f"{'没有' if fact.status is Status.ABSENT else '不确定有没有'}{fact.value}"
            for fact in facts
            if fact.topic is Topic.SIGN
            and fact.status is not Status.PRESENT
            and self.rules.is_danger_sign(fact.name)
            if (earlier := state.chart.find(Topic.SIGN, fact.name)) and earlier.status is Status.PRESENT
        )
        return [] if named else list(lowered)

    def _outdated(self, state: State, facts: Sequence[Fact]) -> list[Fact]:
        """What gives way to `facts`: a denied 发热 to 高热, and a pack's alias to its concept."""
        news = [fact for fact in facts if fact.topic in FINDINGS and not fact.withdrawn]
        if not (news and (state.format.takes_history or any(fact.end for fact in news))):
            return []  # a simulated patient's answers stand as they were recorded
        names = {fact.name for fact in news}
        implied = {
            name
            for fact in news
            if fact.status is Status.PRESENT
            for name in self.concepts.broader(fact.name)
        }
        return [
            Fact(known.topic, known.name, withdrawn=True)
            for known in state.chart.about(*FINDINGS)
            if known.name not in names
            if (name := self.concepts.canonical(known.name)) in names
            or (name in implied and known.status is not Status.PRESENT)
        ]


def capped(state: State, update: Update) -> Update:
    """Past the limit, what a text names stays in the transcript alone, but for signs and numbers."""
    room = limits.MAX_FINDINGS - len(state.chart.about(*NAMED_TOPICS))
    if len(update.facts) <= room:
        return update
    known = {(fact.topic, fact.name, fact.about) for fact in state.chart.facts}
    new = [
        fact
        for fact in update.facts
        if fact.topic in NAMED_TOPICS and not fact.asked and (fact.topic, fact.name, fact.about) not in known
    ]
    if not (surplus := set(new[max(room, 0) :])):
        return update
    kept = tuple(fact for fact in update.facts if fact not in surplus)
    return replace(update, facts=kept, remark=wording.TOO_MUCH)
