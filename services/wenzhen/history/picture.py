"""What a chart amounts to: which symptoms are told or implied, and what the child came with."""

from dataclasses import dataclass, field
from math import inf
from typing import Any

from wenzhen.common.caching import cached_property
from wenzhen.findings import Status
from wenzhen.history import units
from wenzhen.history.chart import GUESSED, LOWERED, TEMPERATURE, Chart, Fact, Topic
from wenzhen.history.loading import Library
from wenzhen.history.schema import OTHER, Conditional, Heading, Protocol, Slot
from wenzhen.history.screens import FieldKind

MAX_COMPLAINTS = 4
CHIEF_COMPLAINTS = 3
LONGEST_QUOTED_COMPLAINT = 14  # characters; a 主诉 should stay near twenty
ONSET = "onset"
_SUPPLEMENTS = ("维生素", "AD", "D3", "鱼肝油", "钙", "退热贴")  # nobody asks whether these helped
RECORDED_AS = {
    "drug": Topic.DRUG,
    "test": Topic.TEST,
    "allergy": Topic.ALLERGY,
    "past": Topic.PAST,
    "family": Topic.FAMILY,
    "contact": Topic.CONTACT,
}


@dataclass(frozen=True)
class Complaint:
    """A reason for coming. `fact` names it best, and `facts` are all that belong to its protocol."""

    protocol: Protocol
    fact: Fact
    facts: tuple[Fact, ...]
    term: str
    label: str
    days: float | None
    turns: tuple[int, ...]
    volunteered: bool  # the parent came with it, as against naming it during the history


@dataclass(frozen=True)
class Picture:
    """A chart, seen through the protocols."""

    chart: Chart
    library: Library
    memo: dict[str, Any] = field(default_factory=dict, compare=False)  # what others derive from it
    _implied: dict[str, Status | None] = field(default_factory=dict, compare=False)

    def term(self, name: str) -> str:
        """A concept as a doctor writes it."""
        return self.library.concepts.term(name)

    def label(self, name: str) -> str:
        """A concept as a parent says it."""
        concept = self.library.concepts.find(name)
        return (concept.label or concept.name) if concept else name

    def sign(self, fact: Fact) -> str:
        """A danger sign in the parent's words if it was typed, since its name may cover more."""
        typed = units.one_line(fact.label)
        return f"“{typed}”" if fact.value and typed and typed != fact.value else fact.value

    def is_unknown(self, fact: Fact) -> bool:
        """Whether a typed symptom fits no concept, so that the record can only quote the parent."""
        return fact.topic is Topic.SYMPTOM and bool(fact.label) and not self.library.concepts.find(fact.name)

    def lineage(self, name: str) -> tuple[str, ...]:
        """A concept's name and all that it implies, nearest first."""
        return self.library.concepts.lineage(name)

    def status(self, name: str) -> Status | None:
        """What is told or implied of a symptom: 高热 implies 发热, and no 发热 means no 高热."""
        if name not in self._implied:
            statuses, lineage = self._statuses, self.library.concepts.lineage(name)
            denied = Status.ABSENT if Status.ABSENT in map(statuses.get, lineage) else None
            self._implied[name] = statuses.get(lineage[0], denied)
        return self._implied[name]

    def has(self, name: str) -> bool:
        """Whether a symptom is present."""
        return self.status(name) is Status.PRESENT

    def may_have(self, name: str) -> bool:
        """Whether a symptom is present, or the parent thinks so: 好像有点发烧."""
        return self.has(name) or self.lineage(name)[0] in self._suspected

    def is_overruled(self, fact: Fact) -> bool:
        """无咳嗽 cannot stand beside 干咳, nor 无发热 beside 39℃."""
        feverish = fact.name == "发热" and any(degrees >= 38 for degrees in self.chart.temperatures)
        return fact.status is not Status.PRESENT and (feverish or self.has(fact.name))

    def can_have(self, name: str) -> bool:
        """Whether the child's age and sex allow a symptom."""
        concept = self.library.concepts.find(name)
        return concept is None or concept.fits(self.chart.age_days, self.chart.sex or None)

    def applies(self, entry: Conditional, days: float | None = None, hopeful: bool = False) -> bool:
        """Whether an entry's conditions hold. An unknown age or sex fails them, unless `hopeful`.

        A complaint of unknown length counts as new.
        """
        if not (entry.when or entry.unless or entry.age or entry.sex or entry.lasted):
            return True
        age, sex = self.chart.age_days, self.chart.sex
        return (
            (not entry.when or any(map(self.may_have, entry.when)))
            and not any(map(self.has, entry.unless))
            and (entry.age is None or (hopeful if age is None else entry.age.holds(age)))
            and (entry.sex is None or (entry.sex == sex if sex else hopeful))
            and (entry.lasted is None or hopeful or entry.lasted.holds(days or 0))
        )

    def suits(self, protocol: Protocol) -> bool:
        """Whether a protocol may be taken. One for some ages is, until the age rules it out."""
        return self.applies(protocol, hopeful=True)

    def details(self, field: str) -> list[Fact]:
        """The answers to one field."""
        return list(self._details.get(field, ()))

    def is_told(self, field: str, slot: Slot) -> bool:
        """Whether a question has its answer already. A tick list has when every item on it has."""
        if any(self.status(name) is not None for name in slot.told_by):
            return True
        if slot.kind is FieldKind.SEVERAL and any(each.symptom or each.denied for each in slot.choices):
            return self.chart.find(Topic.DETAIL, field) is not None
        if self.details(field) or any(each.symptom and self.has(each.symptom) for each in slot.choices):
            return True
        match slot.records:
            case "temperature":
                return self.peak is not None
            case "weight":
                return self.chart.weight_kg is not None
            case "effect":
                drugs = (each for each in self.chart.about(Topic.DRUG) if each.status is Status.PRESENT)
                given = [drug for drug in drugs if not drug.name.upper().startswith(_SUPPLEMENTS)]
                return not given or any(drug.value for drug in given)
            case "drug" | "past":  # 没吃退烧药 leaves other drugs open
                told = self.chart.about(RECORDED_AS[slot.records])
                return any(fact.status is Status.PRESENT for fact in told)
        return slot.records in RECORDED_AS and bool(self.chart.about(RECORDED_AS[slot.records]))

    @cached_property
    def peak(self) -> Fact | None:
        """The highest temperature, if it is a fever and not what one came down to."""
        readings = (fact for fact in self.chart.about(Topic.VITAL) if fact.name == TEMPERATURE)
        highest = max(readings, key=lambda fact: fact.number or 0, default=None)
        return highest if highest and (highest.number or 0) >= 37.3 and highest.about != LOWERED else None

    @cached_property
    def quoted(self) -> str:
        """The parent's words that the record only quotes."""
        return " ".join(fact.value for fact in self.chart.about(Topic.DETAIL) if fact.name[-1].isdigit())

    @cached_property
    def history_began(self) -> int | None:
        """The turn that first answered a question about the complaint, or any later one."""
        shown = (fact for fact in self.chart.about(Topic.SHOWN) if not fact.name.startswith("complaint"))
        return min((fact.turns[0] for fact in shown), default=None)

    @cached_property
    def complaints(self) -> tuple[Complaint, ...]:
        """The chief complaint first. A secondary one counts if it led, and a minor one if alone."""
        placed = [
            (fact, *self._protocol_of(fact))
            for fact in self.chart.about(Topic.SYMPTOM, Topic.COMPLAINT)
            if fact.status is Status.PRESENT or (_is_hedged(fact) and not self.is_overruled(fact))
        ]
        told = [each for each in placed if not each[0].asked]
        told = [each for each in told if each[0].turns[0] < (self.history_began or inf)] or told
        certain = [each for each in told if each[0].about != GUESSED or (each[2] and each is told[0])]
        told = certain if any(major for _, _, major in certain) else told
        told.sort(key=lambda each: (each[0].over, _is_hedged(each[0])))
        main = [protocol for _, protocol, major in told if major]
        notable = [protocol for _, protocol, major in told if major or protocol.secondary]
        minor = sorted((protocol for _, protocol, _ in told), key=lambda protocol: protocol.id == OTHER)
        main = [*notable[:1], *main] if main else list({p.id: p for p in notable}.values())[:2] or minor[:1]
        presenting = {protocol.id for protocol in main}
        main += (
            protocol
            for fact, protocol, _ in placed
            if protocol.follow and protocol.tap in self.lineage(fact.name) and fact.about != GUESSED
            if not fact.over or self.chart.find(Topic.SHOWN, f"{protocol.id}:1")
        )
        chosen = list({protocol.id: protocol for protocol in main}.values())[:MAX_COMPLAINTS]
        return tuple(
            self._complaint(
                protocol,
                [fact for fact, own, _ in placed if own is protocol],
                not place,
                protocol.id in presenting,
            )
            for place, protocol in enumerate(chosen)
        )

    def chief_complaint(self, lay: bool = False) -> list[tuple[str, tuple[int, ...]]]:
        """主诉 in pieces, each with its turns. Complaints that began together share one duration."""
        told = [each for each in self.complaints if each.volunteered][:CHIEF_COMPLAINTS]
        if not told:
            return self._complaint_of_last_resort(lay)
        pieces = []
        for days in dict.fromkeys(each.days for each in told):
            same = [each for each in told if each.days == days]
            names = "、".join(each.label if lay else each.term for each in same)
            turns = tuple(sorted({turn for each in same for turn in each.turns}))
            after = "后" if same[-1].protocol.event else ""
            pieces.append((names + ("" if days is None else after + units.duration(days)), turns))
        return [*pieces, *self._quoted_complaints()[: CHIEF_COMPLAINTS - len(told)]]

    def protocol_for(self, name: str) -> Protocol:
        """The protocol that a symptom belongs to."""
        return self._protocol_of(Fact(Topic.SYMPTOM, name))[0]

    def _quoted_complaints(self) -> list[tuple[str, tuple[int, ...]]]:
        """A rash or a loose stool that was read with too little certainty to name is given as it was said."""
        covered = {each.protocol.id for each in self.complaints if each.volunteered}
        quoted = {}
        for fact in self.chart.about(Topic.SYMPTOM):
            protocol, major = self._protocol_of(fact)
            current = fact.status is Status.PRESENT and not fact.over
            early = fact.turns[0] < (self.history_began or inf)
            if fact.about == GUESSED and current and early and major and protocol.follow:
                words = units.one_line(fact.label)
                if protocol.id not in covered and 0 < len(words) <= LONGEST_QUOTED_COMPLAINT:
                    covered.add(protocol.id)
                    quoted[f"“{words}”"] = fact.turns
        named = "".join(each.term for each in self.complaints)
        return [(words, turns) for words, turns in quoted.items() if words not in named]

    def _complaint_of_last_resort(self, lay: bool) -> list[tuple[str, tuple[int, ...]]]:
        """With no symptom volunteered: a danger sign, an illness, a ticked symptom or the parent's words."""
        chart = self.chart
        whole = chart.find(Topic.DURATION)
        lasted = units.duration(whole.days) if whole and whole.days is not None else ""
        for topic in (Topic.SIGN, Topic.DIAGNOSIS, Topic.SYMPTOM):
            for fact in chart.about(topic):
                worded = self.label if lay else self.term
                name = self.sign(fact) if topic is Topic.SIGN else worded(fact.name)
                if name and fact.status is Status.PRESENT and not (lay and topic is Topic.DIAGNOSIS):
                    name = f"家长诉“{fact.label or name}”" if topic is Topic.DIAGNOSIS else name
                    return [(name + lasted, (*fact.turns, *(whole.turns if whole else ())))]
        words = next(
            (fact for fact in chart.about(Topic.DETAIL) if fact.about == Heading.CHIEF_COMPLAINT), None
        )
        return [(f"家长诉“{units.one_line(words.value)}”", words.turns)] if words and not lay else []

    @cached_property
    def _suspected(self) -> set[str]:
        hedged = filter(_is_hedged, self.chart.about(Topic.SYMPTOM))
        return {name for fact in hedged for name in self.lineage(fact.name)}

    @cached_property
    def _details(self) -> dict[str, list[Fact]]:
        found: dict[str, list[Fact]] = {}
        for fact in self.chart.about(Topic.DETAIL):
            found.setdefault(fact.name.partition(":")[0], []).append(fact)
        return found

    @cached_property
    def _statuses(self) -> dict[str, Status]:
        concepts = self.library.concepts
        named = [(fact.name, fact.status) for fact in self.chart.about(Topic.SYMPTOM, Topic.DIAGNOSIS)]
        signs = [  # a danger sign does not say which of its concepts is present, but none need be asked
            (name, Status.ABSENT if sign.status is Status.ABSENT else Status.UNSURE)
            for sign in self.chart.about(Topic.SIGN)
            if sign.value
            for name in self.library.findings_of(sign.name)
        ]
        statuses = {concepts.canonical(name): status for name, status in (*signs, *named)}
        for name in [name for name, status in statuses.items() if status is Status.PRESENT]:
            statuses |= dict.fromkeys(concepts.broader(name), Status.PRESENT)
        if any(f.name == TEMPERATURE and (f.number or 0) >= 37.3 for f in self.chart.about(Topic.VITAL)):
            statuses.setdefault("发热", Status.PRESENT)
        return statuses

    def _protocol_of(self, fact: Fact) -> tuple[Protocol, bool]:
        """A fact's protocol, and whether it is reason enough to take that history."""
        library = self.library
        if fact.topic is Topic.COMPLAINT:
            protocol = library.protocols.get(fact.name, library.protocols[OTHER])
            return protocol, protocol.id != OTHER and not protocol.secondary
        for name in self.lineage(fact.name):
            for protocol, major in library.openers.get(name, ()):
                if self.suits(protocol):
                    return protocol, major
        return library.protocols[OTHER], False

    def _complaint(self, protocol: Protocol, facts: list[Fact], chief: bool, volunteered: bool) -> Complaint:
        order = [self.library.concepts.canonical(name) for name in (*protocol.concepts, *protocol.minor)]

        def named(fact: Fact) -> str:
            return next((name for name in self.lineage(fact.name) if name in order), fact.name)

        def rank(fact: Fact) -> tuple[bool, ...]:
            """What was volunteered, is certain and gives the protocol its name comes first."""
            worded = fact.topic is Topic.COMPLAINT
            namesake = protocol.name == (fact.value if worded else self.term(named(fact)))
            minor = not self._protocol_of(fact)[1]
            guessed, late = fact.about == GUESSED, fact.turns[0] >= (self.history_began or inf)
            return (
                late,
                _is_hedged(fact),
                guessed,
                not namesake,
                fact.asked,
                minor,
                worded,
                named(fact) != fact.name,
            )

        lead = min(facts, key=rank)
        if lead.topic is Topic.COMPLAINT:
            term, label = lead.value or protocol.name, lead.label or lead.value or protocol.label
        else:
            term, label = self.term(named(lead)), self.label(named(lead))
        illness = next(
            (f for f in self.chart.about(Topic.DIAGNOSIS, Topic.PAST) if f.turn == lead.turn), None
        )
        if term == protocol.name and protocol.onset is None and illness and illness.label:
            term = units.one_line(illness.label) + term  # 支气管炎复诊
        if self.is_unknown(lead):
            term = label = f"“{units.one_line(lead.label)}”"
        if _is_hedged(lead):
            term, label = f"可疑{term}", f"好像{label}"
        whole = self.chart.about(Topic.DURATION) if chief else []
        same = [fact for fact in facts if named(fact) == named(lead)]
        timed = next((fact for fact in (lead, *same, *whole, *facts) if fact.days is not None), None)
        turns = sorted({*lead.turns, *(timed.turns if timed else ())})
        days = timed.days if timed and protocol.onset else None
        return Complaint(
            protocol, lead, tuple(facts), term, label.partition("，")[0], days, tuple(turns), volunteered
        )


def _is_hedged(fact: Fact) -> bool:
    return fact.status is Status.UNSURE and fact.suspected and not fact.asked
