"""From the reader's mentions to each sign's status: plain, to be asked about, or denied."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from enum import IntEnum

from wenzhen.findings import Status, Urgency
from wenzhen.reader import Analysis, Degree, Kind, Mention, Quantity, When, Whose
from wenzhen.triage.facts import SignMention
from wenzhen.triage.finder import Evidence
from wenzhen.triage.table import Sign

_CHRONIC_DAYS = 14


class _Weight(IntEnum):
    """Where one message says several things of a sign, the weightiest stands."""

    NOTHING = 0
    FAINT = 1
    HINTED = 2
    DENIED = 3
    DOUBTED = 4
    REPORTED = 5


_STATUS = {_Weight.DENIED: Status.ABSENT, _Weight.REPORTED: Status.PRESENT}
_WORDED = (Evidence.WORDING, Evidence.DENIAL, Evidence.LOOKALIKE)


class Judge:
    """Weighs what a message says of each sign of a table."""

    def __init__(self, signs: Mapping[str, Sign]) -> None:
        self._signs = signs
        self.by_finding: dict[str, list[str]] = {}
        for key, sign in signs.items():
            for finding in (*sign.findings, *sign.hint_findings):
                self.by_finding.setdefault(finding, []).append(key)

    def signs_in(self, analysis: Analysis, faint: bool = True) -> list[SignMention]:
        """At most one mention of each sign, in reading order. `faint` keeps the model's weakest finds."""
        by_sign: dict[str, list[Mention]] = {}
        for mention in analysis.of(Kind.SIGN, Kind.SYMPTOM, Kind.DIAGNOSIS):
            keys = [mention.name] if mention.kind is Kind.SIGN else self.by_finding.get(mention.name, [])
            for key in filter(self._signs.__contains__, keys):
                by_sign.setdefault(key, []).append(mention)
        # Words that a wording accounts for are no ground for a guess: 苍白 is pallor, and so is not ashen.
        lesser = _places(
            mention
            for key, mentions in by_sign.items()
            for mention in mentions
            if mention.evidence == Evidence.WORDING and self._signs[key].urgency is Urgency.SOON
        )
        is_longstanding = max(analysis.values(Quantity.DURATION), default=0) >= _CHRONIC_DAYS
        weights = {}
        for key, mentions in by_sign.items():
            weighed = _weigh_all(self._signs[key], mentions, analysis.text, lesser, is_longstanding)
            weights[key] = max(weighed, key=lambda each: each[0], default=(_Weight.NOTHING, mentions[0]))
        # A faint find is a last resort, for a message that would otherwise lead to no question.
        faint = faint and not any(
            weight not in (_Weight.NOTHING, _Weight.FAINT, _Weight.DENIED)
            for key, (weight, _) in weights.items()
            if self._signs[key].urgency is Urgency.EMERGENCY
        )
        found = (
            SignMention(key, _STATUS.get(weight, Status.UNSURE), mention.start, mention.end)
            for key, (weight, mention) in weights.items()
            if weight > (_Weight.NOTHING if faint else _Weight.FAINT)
        )
        return sorted(found, key=lambda mention: mention.start)

    def past_signs_in(self, analysis: Analysis) -> list[SignMention]:
        """The signs that are plainly told of an earlier illness, once each."""
        found = {
            mention.name: SignMention(mention.name, mention.status, mention.start, mention.end)
            for mention in reversed(analysis.of(Kind.SIGN))
            if mention.evidence == Evidence.WORDING
            and mention.is_past_illness
            and mention.status is Status.PRESENT
        }
        return list(reversed(found.values()))


def _weigh_all(
    sign: Sign, mentions: Sequence[Mention], text: str, lesser: set[int], is_longstanding: bool
) -> Iterator[tuple[_Weight, Mention]]:
    worded = _places(mention for mention in mentions if mention.evidence in _WORDED)
    is_hinted = any(mention.evidence == Evidence.HINT for mention in mentions)
    is_explained = any(
        mention.evidence == Evidence.EXPLANATION and mention.status is not Status.ABSENT
        for mention in mentions
    )
    # A heading names the sign bare, and the text goes on to say that it is usual.
    is_longstanding |= any(mention.habitual and mention.evidence == Evidence.WORDING for mention in mentions)
    plain_hints = set()
    for mention in mentions:
        places = range(mention.start, mention.end)
        weight = _weigh(sign, mention)
        if mention.kind is not Kind.SIGN:
            is_grave_guess = mention.evidence == "tagger" and sign.urgency is Urgency.SOON
            is_plain = (
                sign.urgency is not Urgency.EMERGENCY and mention.name in sign.findings and not is_grave_guess
            )
            if not worded.isdisjoint(places):
                continue
            if not (is_plain or (weight is _Weight.DENIED and mention.name in sign.findings)):
                weight = _at_most(weight, _Weight.HINTED)
        elif mention.evidence == Evidence.DENIAL:
            weight = _Weight.DENIED if weight is _Weight.REPORTED else _Weight.NOTHING
        elif mention.evidence == Evidence.HINT:
            if sign.hints_add_up and weight is _Weight.REPORTED:
                plain_hints.add(text[mention.start : mention.end])
            weight = _at_most(weight, _Weight.REPORTED if len(plain_hints) > 1 else _Weight.HINTED)
        elif mention.evidence in (Evidence.SURE_GUESS, Evidence.GUESS, Evidence.FAINT_GUESS):
            if not worded.isdisjoint(places) or lesser.issuperset(places):
                continue
            most = _Weight.FAINT if mention.evidence == Evidence.FAINT_GUESS else _Weight.HINTED
            is_sure = mention.evidence == Evidence.SURE_GUESS and is_hinted
            weight = _at_most(weight, _Weight.REPORTED if is_sure else most)
        elif mention.evidence != Evidence.WORDING:
            continue
        if weight is _Weight.REPORTED and _is_in_question(sign, mention, is_explained, is_longstanding):
            weight = _Weight.DOUBTED
        yield weight, mention


def _weigh(sign: Sign, mention: Mention) -> _Weight:
    """What a plain wording of the sign would count for in this context."""
    if sign.lifelong and mention.when is not When.NOW:
        mention = replace(mention, when=When.NOW)
    if mention.when is When.EARLIER or mention.supposed or mention.whose is Whose.OTHER:
        return _Weight.NOTHING
    if mention.whose is Whose.FAMILY:  # in 吞了姐姐的磁力珠, the relative may only be the owner
        may_be_the_childs = sign.suspicion_counts and mention.status is not Status.ABSENT
        return _Weight.DOUBTED if may_be_the_childs and sign.accident else _Weight.NOTHING
    if mention.status is Status.ABSENT:
        return _Weight.NOTHING if mention.when is When.LATELY else _Weight.DENIED
    if mention.nearly:
        return _Weight.DENIED if sign.accident else _Weight.DOUBTED
    if mention.when is When.OVER:
        return _Weight.DOUBTED if sign.counts_when_over or sign.accident else _Weight.DENIED
    if mention.when is When.LATELY:
        return _Weight.DOUBTED
    if mention.status is Status.UNSURE or mention.asked:
        return _Weight.REPORTED if sign.suspicion_counts and not mention.asked else _Weight.DOUBTED
    return _Weight.DOUBTED if sign.graded and mention.degree is Degree.MILD else _Weight.REPORTED


def _is_in_question(sign: Sign, mention: Mention, is_explained: bool, is_longstanding: bool) -> bool:
    """Whether a reported sign may well be harmless: a blocked nose explains it, or it is months old."""
    if mention.sudden or mention.degree is Degree.SEVERE:
        return False
    if mention.days is not None:
        is_longstanding = mention.days >= _CHRONIC_DAYS
    return is_explained or (sign.can_be_chronic and (mention.habitual or is_longstanding))


def _at_most(weight: _Weight, most: _Weight) -> _Weight:
    """Vague words can raise a sign, but their denial says nothing of it."""
    return min(weight, most) if weight > _Weight.DENIED else _Weight.NOTHING


def _places(mentions: Iterable[Mention]) -> set[int]:
    return {place for mention in mentions for place in range(mention.start, mention.end)}
