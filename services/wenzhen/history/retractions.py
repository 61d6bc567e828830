"""What a correction takes back. It need not be understood, so long as it denies words of the record."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from wenzhen.findings import Status
from wenzhen.history import units
from wenzhen.history.chart import Fact, Topic
from wenzhen.history.clauses import Clauses
from wenzhen.history.picture import Picture
from wenzhen.reader import Analysis, Intent, Kind, Quantity
from wenzhen.reader.cues import regex

MOST_DENIALS = 20

_TOPICS = (Topic.SYMPTOM, Topic.DIAGNOSIS, Topic.DETAIL, Topic.DRUG, Topic.PROCEDURE, Topic.TEST, Topic.PAST)
_INSTEAD = regex("{wrong},?(?:应该)?是")
_FIGURE = re.compile(r"\d+")
_EMPTY = re.compile("^[是有用吃过做]+|[了啊呀的吧]+$")
_AMOUNT = regex("[0-9]|{numeral}[次回颗粒片天]")
_NO_DRUG = re.compile("(?:任何|什么)?药")


def retracted(clauses: Clauses, turn: int) -> Iterator[Fact]:
    """没有耸肩 withdraws 耸肩摇头, 胳膊不疼 the site 胳膊或手, and 不是1小时 that length of time."""
    picture, analysis, doc = clauses.picture, clauses.analysis, clauses.doc
    chief = [each.fact for each in picture.complaints[:1]]
    standing = [
        (fact, fact.label if fact.topic is not Topic.SYMPTOM else picture.label(fact.name))
        for fact in picture.chart.about(*_TOPICS)
        if fact.status is Status.PRESENT and fact not in chief and not fact.name[-1:].isdigit()
    ]
    lengths = {each.start: each.value for each in analysis.measurements if each.quantity is Quantity.DURATION}
    afters = []
    for position, end in clauses.denials[:MOST_DENIALS]:
        clause = clauses.at(position)
        before, after = doc.folded(clause.start, position).rstrip("也都并"), doc.folded(end, clause.end)
        afters.append(after)
        denied = _EMPTY.sub("", after)
        if _AMOUNT.search(denied) or any(0 <= start - position <= 3 for start in lengths):
            continue
        for fact, words in standing:
            if fact.topic is Topic.DRUG and _NO_DRUG.fullmatch(denied):
                named = True
            elif before and len(denied) == 1:
                named = before[-2:] in words and (fact.topic is Topic.DETAIL or denied in words)
                named |= fact.topic is Topic.DETAIL and denied in words and before[-2:] in ("大便", "便便")
            else:
                named = bool(denied) and denied[:2] in words
            if named:
                yield replace(fact, turn=turn, withdrawn=True)
    for fact in picture.chart.about(Topic.SYMPTOM, Topic.COMPLAINT, Topic.DURATION):
        if fact.days is not None and any(units.duration(fact.days) in each for each in afters):
            yield from undated(fact, turn)
    yield from _disputed(picture, clauses, any(each[:1] in ("好", "退") for each in afters), turn)
    if analysis.intent is Intent.CORRECTING and _INSTEAD.search(analysis.doc.flat):
        yield from _replaced(picture, analysis, turn)


def contradicted(picture: Picture, doubted: Iterable[Fact], turn: int) -> Iterator[Fact]:
    """An earlier "no" gives way to a report of the symptom, even one that is only quoted."""
    reported = (fact for fact in doubted if fact.topic is Topic.SYMPTOM and fact.status is Status.PRESENT)
    for name in dict.fromkeys(name for fact in reported for name in picture.lineage(fact.name)):
        if (known := picture.chart.find(Topic.SYMPTOM, name)) and known.status is Status.ABSENT:
            yield replace(known, turn=turn, withdrawn=True)


def _disputed(picture: Picture, clauses: Clauses, goes_on: bool, turn: int) -> Iterator[Fact]:
    """A denial or figure that a correction speaks of no longer stands: 耳后是有小包的, 800是以前."""
    asserted = [each.folded for each in clauses.all if not clauses.holds_a_denial(each.start, each.end)]
    chief = [each.fact for each in picture.complaints]
    figures = set(_FIGURE.findall(" ".join(asserted)))
    for fact in picture.chart.about(Topic.SYMPTOM, Topic.DETAIL):
        denial = fact.topic is Topic.SYMPTOM and fact.status is Status.ABSENT
        figure = (fact.number or 0) >= 10 and f"{fact.number:g}" in figures
        if figure or (
            denial and any(units.share_a_word(picture.label(fact.name), each) for each in asserted)
        ):
            yield replace(fact, turn=turn, withdrawn=True)
        elif fact.over and fact in chief and goes_on:  # 烧没好
            yield replace(fact, turn=turn, over=False)


def _replaced(picture: Picture, analysis: Analysis, turn: int) -> Iterator[Fact]:
    """说错了，是头孢过敏 stands in place of the one allergy, or drug, that was named last."""
    for kind, topic in ((Kind.ALLERGY, Topic.ALLERGY), (Kind.DRUG, Topic.DRUG)):
        named = {each.name for each in analysis.of(kind) if each.status is Status.PRESENT}
        known = [fact for fact in picture.chart.about(topic) if fact.status is Status.PRESENT]
        last = [fact for fact in known if fact.turn == max(each.turn for each in known)]
        if named and len(last) == 1 and last[0].name not in named:
            yield replace(last[0], turn=turn, withdrawn=True)


def undated(fact: Fact, turn: int) -> Iterator[Fact]:
    """A fact without its length of time, which a later fact could otherwise only replace."""
    yield replace(fact, turn=turn, withdrawn=True)
    if fact.topic is not Topic.DURATION:
        yield replace(fact, days=None)
