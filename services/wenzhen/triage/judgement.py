"""From the reader's mentions to each sign's status: plain, to be asked about, or denied."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum

from wenzhen.findings import Status, Urgency
from wenzhen.reader import Analysis, Degree, Kind, Mention, Quantity, When, Whose
from wenzhen.reader.analysis import places
from wenzhen.reader.cues import regex
from wenzhen.reader.decoding import TAGGED
from wenzhen.reader.doc import BREAK
from wenzhen.triage.facts import SignMention
from wenzhen.triage.finder import WORDED, Evidence
from wenzhen.triage.table import Sign

_CHRONIC_DAYS = 14
_TAKES = regex("(?:[也都就还又刚才在是]|今天|昨天|昨晚|最近|自己){0,3}[吃喝服][了过着]")
_WITH = tuple("跟和学趁着")  # 学奶奶吃了…
_A_CHILD = regex("{young_one}")  # not 女生, as a patient calls herself
_ANOTHER_CHILD = regex("[哥姐弟妹]|{sibling}")


class _Weight(IntEnum):
    """Where one message says several things of a sign, the weightiest stands."""

    NOTHING = 0
    FAINT = 1
    HINTED = 2
    DENIED = 3
    DOUBTED = 4
    REPORTED = 5


_STATUS = {_Weight.DENIED: Status.ABSENT, _Weight.REPORTED: Status.PRESENT}


class Judge:
    """Weighs what a message says of each sign of a table."""

    def __init__(self, signs: Mapping[str, Sign]) -> None:
        self._signs = signs
        self.by_finding: dict[str, list[str]] = {}
        for key, sign in signs.items():
            for finding in (*sign.findings, *sign.hint_findings):
                self.by_finding.setdefault(finding, []).append(key)

    def signs_in(self, analysis: Analysis, may_ask: bool = True) -> list[SignMention]:
        """At most one mention of each sign, in reading order.

        Unless a question may follow, the model's weakest finds are dropped.
        """
        by_sign = defaultdict[str, list[Mention]](list)
        for mention in analysis.of(Kind.SIGN, Kind.SYMPTOM, Kind.DIAGNOSIS):
            keys = [mention.name] if mention.kind is Kind.SIGN else self.by_finding.get(mention.name, [])
            for key in filter(self._signs.__contains__, keys):
                by_sign[key].append(mention)
        is_longstanding = max(analysis.values(Quantity.DURATION), default=0) >= _CHRONIC_DAYS
        best = {
            key: max(_weigh_all(self._signs[key], own, analysis, is_longstanding), key=lambda each: each[0])
            for key, own in by_sign.items()
        }
        grave = {best[key][0] for key in best if self._signs[key].urgency is Urgency.EMERGENCY}
        # A faint find is a last resort, for a message that would otherwise lead to no question.
        faint = may_ask and grave <= {_Weight.NOTHING, _Weight.FAINT, _Weight.DENIED}
        found = (
            SignMention(key, _STATUS.get(weight, Status.UNSURE), mention.start, mention.end)
            for key, (weight, mention) in best.items()
            if weight > (_Weight.NOTHING if faint else _Weight.FAINT)
        )
        return sorted(found, key=lambda mention: mention.start)


def past_signs_in(analysis: Analysis) -> list[SignMention]:
    """The signs that are plainly told of an earlier illness, once each."""
    found: dict[str, SignMention] = {}
    for each in analysis.of(Kind.SIGN):
        if each.evidence == Evidence.WORDING and each.is_past_illness and each.status is Status.PRESENT:
            found.setdefault(each.name, SignMention(each.name, each.status, each.start, each.end))
    return list(found.values())


def _weigh_all(
    sign: Sign, mentions: Sequence[Mention], analysis: Analysis, is_longstanding: bool
) -> Iterator[tuple[_Weight, Mention]]:
    """Each mention counts for what its context allows, and for no more than its evidence does."""
    worded = places(each for each in mentions if each.evidence in WORDED)
    hints = [each for each in mentions if each.evidence == Evidence.HINT and each.status is not Status.ABSENT]
    told = {analysis.text[each.start : each.end] for each in hints if _weigh(sign, each) is _Weight.REPORTED}
    has_topic = any(each.evidence == Evidence.TOPIC and each.status is not Status.ABSENT for each in mentions)
    ceilings: dict[str, _Weight] = {
        Evidence.SEQUEL: _Weight.REPORTED if has_topic else _Weight.NOTHING,
        Evidence.HINT: _Weight.REPORTED if sign.hints_add_up and len(told) > 1 else _Weight.HINTED,
        Evidence.SURE_GUESS: _Weight.REPORTED if hints else _Weight.DOUBTED,
        Evidence.GUESS: _Weight.HINTED,
        Evidence.FAINT_GUESS: _Weight.FAINT,
    }
    # A heading names the sign bare, and the text goes on to say that it is usual or slight.
    plain = [each for each in mentions if each.evidence == Evidence.WORDING]
    is_longstanding |= any(each.habitual for each in plain)
    is_explained = (sign.graded and any(each.degree is Degree.MILD for each in plain)) or any(
        each.evidence == Evidence.EXPLANATION and each.status is not Status.ABSENT for each in mentions
    )
    for mention in mentions:
        weight = _Weight.NOTHING if _is_an_adults_dose(mention, analysis) else _weigh(sign, mention)
        if mention.kind is not Kind.SIGN:
            is_own_words = worded.isdisjoint(range(mention.start, mention.end))
            weight = _as_a_concept(sign, mention, weight) if is_own_words else _Weight.NOTHING
        elif mention.evidence == Evidence.DENIAL:
            is_of_now = weight is _Weight.REPORTED and not mention.habitual  # unlike 平时一碰就醒
            weight = _Weight.DENIED if is_of_now else _Weight.NOTHING
        elif mention.evidence == Evidence.PLAYED_DOWN:
            weight = min(weight, _Weight.DOUBTED)
        elif mention.evidence != Evidence.WORDING:
            weight = _at_most(weight, ceilings.get(mention.evidence, _Weight.NOTHING))
        if weight is _Weight.REPORTED and not _is_pressing(mention):
            is_old = is_longstanding if mention.days is None else mention.days >= _CHRONIC_DAYS
            if is_explained or (sign.can_be_chronic and (mention.habitual or is_old)):
                weight = _Weight.DOUBTED
        yield weight, mention


def _weigh(sign: Sign, mention: Mention) -> _Weight:
    """What a plain wording of the sign would count for in this context."""
    if mention.contested:
        return _Weight.DOUBTED
    when = When.NOW if sign.lifelong else mention.when
    if when is When.EARLIER or mention.supposed or mention.whose is Whose.OTHER:
        return _Weight.NOTHING
    if mention.whose is Whose.FAMILY:  # in 吞了姐姐的磁力珠, the relative may only be the owner
        may_be_the_childs = sign.suspicion_counts and mention.status is not Status.ABSENT
        return _Weight.DOUBTED if may_be_the_childs and sign.accident else _Weight.NOTHING
    if mention.status is Status.ABSENT:
        return _Weight.NOTHING if when is When.LATELY else _Weight.DENIED
    if mention.nearly:
        return _Weight.DENIED if sign.accident else _Weight.DOUBTED
    if when is When.OVER:
        return _Weight.DOUBTED if sign.counts_when_over or sign.accident else _Weight.DENIED
    if when is When.LATELY:
        return _Weight.DOUBTED
    if mention.status is Status.UNSURE or mention.asked:
        return _Weight.REPORTED if sign.suspicion_counts and not mention.asked else _Weight.DOUBTED
    return _Weight.DOUBTED if sign.graded and mention.degree is Degree.MILD else _Weight.REPORTED


def _is_an_adults_dose(mention: Mention, analysis: Analysis) -> bool:
    """In 我吃了降压药 the adult is plainly who took it, if the message also speaks of a child."""
    if mention.whose is not Whose.FAMILY or _ANOTHER_CHILD.search(mention.person):
        return False
    before = analysis.doc.folded(max(0, mention.start - 10), mention.start)
    _, named, between = before.rpartition(mention.person or BREAK)
    words = between + analysis.doc.folded(mention.start, mention.end)
    is_alone = not (_A_CHILD.search(words) or before.removesuffix(named + between).endswith(_WITH))
    return bool(named and is_alone and _TAKES.match(words) and _A_CHILD.search(analysis.doc.flat))


def _as_a_concept(sign: Sign, mention: Mention, weight: _Weight) -> _Weight:
    """A concept's wordings are too loose to raise an emergency, and the tagger's to raise any level."""
    most = Urgency.ROUTINE if mention.evidence == TAGGED else Urgency.SOON
    is_believed = weight is _Weight.DENIED or sign.urgency.rank <= most.rank
    return weight if is_believed and mention.name in sign.findings else _at_most(weight, _Weight.HINTED)


def _is_pressing(mention: Mention) -> bool:
    return mention.sudden or (mention.degree is Degree.SEVERE and (mention.days or 0) < _CHRONIC_DAYS)


def _at_most(weight: _Weight, most: _Weight) -> _Weight:
    """Vague words can raise a sign, but their denial says nothing of it."""
    return min(weight, most) if weight > _Weight.DENIED else _Weight.NOTHING
