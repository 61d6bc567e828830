"""Danger signs as facts of the chart, kept in agreement with the symptoms that mean the same."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from wenzhen.dialogue.evidence import FINDINGS, is_stated
from wenzhen.dialogue.state import QuestionKind, State
from wenzhen.findings import Status, Urgency
from wenzhen.history.chart import Chart, Fact, Topic
from wenzhen.history.clauses import quotation
from wenzhen.history.seams import seams
from wenzhen.reader import Analysis, Doc
from wenzhen.reader.cues import regex
from wenzhen.triage import Rules

# All that may stand beside a sign in a message that does nothing but deny it.
_BESIDE_A_DENIED_SIGN = regex("{child|pronoun|not|none}|其实|[并有是过的啊呀]")


def from_answer(statuses: Mapping[str, Status], rules: Rules, turn: int) -> list[Fact]:
    """The signs that an answer settles."""
    return [
        Fact(Topic.SIGN, sign, status, turn, _name(sign, rules), asked=True)
        for sign, status in statuses.items()
    ]


def from_text(analysis: Analysis, rules: Rules, turn: int) -> list[Fact]:
    """The signs that a text reports, denies or doubts of this illness."""
    told = rules.signs_in(analysis)
    cuts = seams(analysis) if any(rules.is_danger_sign(each.sign) for each in told) else ()
    return [
        Fact(
            Topic.SIGN,
            each.sign,
            each.status,
            turn,
            _name(each.sign, rules),
            start=each.start,
            end=each.end,
            label=quotation(analysis.doc, each.start, cuts) if rules.is_danger_sign(each.sign) else "",
        )
        for each in told
    ]


def from_earlier_illness(analysis: Analysis, known: Sequence[Fact], rules: Rules, turn: int) -> list[Fact]:
    """Old danger signs, such as last year's convulsion, unless `known` has the same words already."""
    past = [fact for fact in known if fact.topic is Topic.PAST]
    return [
        Fact(Topic.PAST, rules.sign_term(each.sign), turn=turn, start=each.start, end=each.end)
        for each in rules.past_signs_in(analysis)
        if each.status is Status.PRESENT
        and rules.is_danger_sign(each.sign)
        and "或" not in rules.sign_term(each.sign)  # one of several things is better left as it was typed
        and not any(fact.start < each.end and each.start < fact.end for fact in past)
    ]


def only_denies(doc: Doc, signs: Sequence[Fact]) -> bool:
    """Whether the whole message is a denial. 到医院了没有抽搐 only reports a change."""
    if not signs or any(sign.status is not Status.ABSENT for sign in signs):
        return False
    start, end = min(sign.start for sign in signs), max(sign.end for sign in signs)
    beside = doc.folded(0, start) + doc.folded(end, len(doc.raw))
    return not any(map(str.isalnum, _BESIDE_A_DENIED_SIGN.sub("", beside)))


def merge(answered: Iterable[Fact], told: Iterable[Fact]) -> list[Fact]:
    """One fact for each sign. A sign named outright beats a short reply: 没反应 is not a "no"."""
    signs = {fact.name: fact for fact in answered}
    for fact in told:
        if fact.name not in signs or fact.status is Status.PRESENT:
            signs[fact.name] = fact
    return list(signs.values())


def admit(state: State, facts: Sequence[Fact], rules: Rules, may_lower: bool) -> tuple[Fact, ...]:
    """A message's facts as they enter the chart, which never both reports and denies one thing.

    Getting better is no correction, so a reported sign stands unless `may_lower`.
    """
    chart = state.chart
    known = {fact.name: fact for fact in chart.about(Topic.SIGN)}
    clarified = {
        sign for each in state.answered if each.kind is QuestionKind.CLARIFICATION for sign in each.signs
    }

    def counts(fact: Fact) -> bool:
        if fact.topic is Topic.SIGN and (earlier := known.get(fact.name)):
            if earlier.status is Status.PRESENT:
                return may_lower and fact.status is not Status.PRESENT
            doubts_again = fact.status is Status.UNSURE and fact.name in clarified
            return fact.asked or (fact.status is not earlier.status and not doubts_again)
        if fact.topic in FINDINGS and fact.status is not Status.PRESENT and not may_lower:
            earlier = chart.find(fact.topic, fact.name) if state.urgency is Urgency.EMERGENCY else None
            return not (earlier and earlier.status is Status.PRESENT and is_stated(earlier))
        return True

    admitted = [fact for fact in facts if counts(fact)]
    if not any(fact.topic in (Topic.SIGN, *FINDINGS) for fact in admitted):
        return tuple(admitted)
    removed = list(_contradicted(chart.adding(admitted), admitted, rules, may_lower))
    gone = {(fact.topic, fact.name) for fact in removed}
    kept = (fact for fact in admitted if (fact.topic, fact.name) not in gone)
    return (*kept, *(replace(fact, withdrawn=True) for fact in removed if chart.find(fact.topic, fact.name)))


def _contradicted(chart: Chart, new: Sequence[Fact], rules: Rules, may_lower: bool) -> Iterator[Fact]:
    """Where a sign and a symptom that means it disagree, the one that has to go."""
    findings = {fact.name: fact for fact in chart.about(*FINDINGS)}
    fresh = {(fact.topic, fact.name) for fact in new}
    for sign in chart.about(Topic.SIGN):
        names = rules.findings_of(sign.name)
        same = [findings[name] for name in names if name in findings]
        sign_is_fresh = (Topic.SIGN, sign.name) in fresh
        if sign.status is Status.ABSENT:
            told = [fact for fact in same if fact.status is not Status.ABSENT]
            if sign_is_fresh and (sign.asked or may_lower):
                yield from told
            elif any(fact.status is Status.PRESENT for fact in told):
                yield sign
        elif sign.status is Status.PRESENT and not any(fact.status is Status.PRESENT for fact in same):
            taken_back = any((topic, name) in fresh for topic in FINDINGS for name in names[:1])
            if taken_back and not sign_is_fresh and (may_lower or not rules.is_danger_sign(sign.name)):
                yield sign
            else:
                yield from (fact for fact in same if fact.status is Status.ABSENT)


def _name(sign: str, rules: Rules) -> str:
    """A sign that only serves a rule, such as "cough or wheeze", has no name in the record."""
    return rules.sign_name(sign) if rules.is_danger_sign(sign) else ""
