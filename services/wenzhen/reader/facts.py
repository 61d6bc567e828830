"""From bare spans to an `Analysis`: the context step, then the links, then the reply."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from typing import TypeVar

from wenzhen.common.limits import MAX_FINDINGS
from wenzhen.concepts import ConceptTable
from wenzhen.findings import Status
from wenzhen.reader.ages import likeliest, read_ages
from wenzhen.reader.analysis import (
    Analysis,
    Correction,
    Expecting,
    Intent,
    Kind,
    Measurement,
    Mention,
    Quantity,
    Span,
    When,
    Whose,
    fever_grade,
)
from wenzhen.reader.care import with_allergies, with_results
from wenzhen.reader.context import Context
from wenzhen.reader.corrections import corrects, read_corrections, replacements, retracted
from wenzhen.reader.course import Course, since
from wenzhen.reader.cues import Category
from wenzhen.reader.decoding import Decoder
from wenzhen.reader.doc import Doc
from wenzhen.reader.quantities import Amount, Unit, find_amounts
from wenzhen.reader.vitals import read_vitals

FEVER, FEVER_GONE = "发热", "退热"
IMPLIED = "implied"  # the evidence of a mention that no wording names

_Placed = TypeVar("_Placed", Mention, Measurement)
_SEXES = {
    "male": re.compile(r"(?:^|,|性别:?)男性?(?=,|$|[0-9])|男(?:孩|宝|娃|婴|童|生)|儿子|孙子|外孙(?!女)|小伙"),
    "female": re.compile(r"(?:^|,|性别:?)女性?(?=,|$|[0-9])|女(?:孩|宝|娃|婴|童|生|儿)|闺女|孙女|姑娘"),
}


def read_facts(
    doc: Doc,
    spans: Sequence[Span],
    extra: Sequence[Span],
    expecting: Expecting,
    concepts: ConceptTable,
    decoder: Decoder | None,
) -> Analysis:
    """The mentions and the numbers. `extra` are the spans of other finders, which may overlap anything."""
    amounts = find_amounts(doc, date.today())
    spans = with_allergies(doc, spans)
    signs = [span for span in extra if span.kind is not Kind.DETAIL and not span.tentative]
    context = Context(doc, [*spans, *signs], amounts)
    correcting = corrects(context)

    ages = read_ages(context, amounts, Quantity.AGE in expecting.quantities)
    vitals = list(read_vitals(context, amounts, expecting.quantities))
    used = {each.start for each in vitals} | ages.taken
    if correcting:
        used |= {each.start for each in (*retracted(context, amounts), *replacements(context, amounts))}
    free = [amount for amount in amounts if amount.start not in used]
    age_days = likeliest(doc.flat, ages.found).value if ages.found else None
    # A date from before the birth is when nothing of the child's began.
    free = [a for a in free if a.unit is not Unit.DATE or age_days is None or a.least <= age_days]
    free += since(ages.earlier, age_days, context)
    mentions = list(map(context.describe, spans))
    mentions = mentions if correcting else list(_with_ends(context, mentions))
    if decoder:
        mentions = [
            each if (status := decoder.status(each)) is each.status else replace(each, status=status)
            for each in mentions
        ]
    course = Course(context, sorted([*mentions, *_implied(context, mentions, vitals, concepts)], key=_start))
    measured = sorted(
        [*ages.found, *vitals, *(each for amount in free for each in course.link(amount))], key=_start
    )
    mentions = list(with_results(context, course.mentions))

    corrections: list[Correction] = []
    if correcting:
        measured, corrections = read_corrections(context, amounts, measured)
        mentions = list(_corrected(mentions, measured))
    if stated := [each for each in measured if each.quantity is Quantity.AGE]:
        age = likeliest(doc.flat, stated)
        measured = [each for each in measured if each.quantity is not Quantity.AGE or each is age]

    others = _described(context, signs, mentions, free)
    details = [span for span in extra if span.kind is Kind.DETAIL]
    for apart in filter(None, (details, [span for span in extra if span.tentative])):
        others += _described(Context(doc, [*spans, *signs, *apart], amounts), apart, mentions, free)
    return Analysis(
        doc.raw,
        tuple(_as_sent(doc, each) for each in sorted([*_capped(mentions), *others], key=_start)),
        tuple(_as_sent(doc, each) for each in measured),
        tuple(
            tuple(_as_sent(doc, each) for each in readings) for readings in ages.ambiguous if not correcting
        ),
        tuple(replace(each, readings=tuple(_as_sent(doc, r) for r in each.readings)) for each in corrections),
        _sex(context),
        Intent.CORRECTING if correcting else Intent.DESCRIBING,
        tagged=decoder is not None,
    )


def _with_ends(context: Context, mentions: Iterable[Mention]) -> Iterator[Mention]:
    """In 烧过一天，现在不烧 the denial tells that the fever has stopped."""
    reported = set()
    for each in mentions:
        if each.is_finding and each.status is Status.PRESENT:
            reported.add(each.name)
        stopped = each.name in reported and each.is_finding and each.status is Status.ABSENT
        if stopped and context.cue(Category.NOW, each.start):
            each = replace(each, status=Status.PRESENT, when=When.OVER)
        yield each


def _implied(
    context: Context, mentions: Sequence[Mention], vitals: Sequence[Measurement], concepts: ConceptTable
) -> Iterator[Mention]:
    """38.5 is a fever, and 烧退了 is one that has gone."""
    text = context.doc.flat
    for mention in mentions:
        gone = mention.name == FEVER_GONE and (
            mention.when is When.OVER or "了" in text[mention.end - 1 : mention.end + 3]
        )
        if gone and mention.is_finding and mention.status is Status.PRESENT:
            yield replace(mention, name=FEVER, when=When.OVER, evidence=IMPLIED)
    fevers = (each for each in mentions if each.name == FEVER or FEVER in concepts.broader(each.name))
    if not any(each.is_finding and each.status is Status.PRESENT for each in fevers):
        for found in vitals:
            if found.quantity is Quantity.TEMPERATURE and fever_grade(found.value):
                # 不发烧，37.4 stands as the parent put it.
                denied = any(each.name == FEVER and each.is_finding for each in mentions)
                if found.value >= 38 or not denied:
                    yield Mention(
                        FEVER,
                        Status.PRESENT,
                        found.start,
                        found.end,
                        when=context.when(found.start),
                        evidence=IMPLIED,
                    )
                    return


def _corrected(mentions: Sequence[Mention], measured: Sequence[Measurement]) -> Iterator[Mention]:
    """In a correction the last word on a finding stands, and so does its corrected duration."""
    last = {
        (each.name, each.whose): each for each in mentions if each.is_finding and each.evidence != IMPLIED
    }
    days = {each.about: each.value for each in measured if each.quantity is Quantity.DURATION}
    for mention in mentions:
        if (
            not mention.is_finding
            or last.get((mention.name, mention.whose), mention).status is mention.status
        ):
            yield (
                replace(mention, days=days.get(mention.name, mention.days)) if mention.is_finding else mention
            )


def _described(
    context: Context, spans: Sequence[Span], mentions: Sequence[Mention], amounts: Sequence[Amount]
) -> list[Mention]:
    """Another finder's spans, each with its course, which takes nothing from the reader's own mentions."""
    if not spans:
        return []
    merged = sorted([*mentions, *map(context.describe, spans)], key=_start)
    course = Course(context, merged)
    for amount in amounts:
        course.link(amount)
    own = set(map(id, mentions))
    return [linked for linked, given in zip(course.mentions, merged, strict=True) if id(given) not in own]


def _capped(mentions: Sequence[Mention]) -> list[Mention]:
    """The mentions of the first `MAX_FINDINGS` names. Danger signs are not among them, and are never cut."""
    names = set(list(dict.fromkeys(each.name for each in mentions))[:MAX_FINDINGS])
    return [each for each in mentions if each.name in names]


def _sex(context: Context) -> str:
    found = [
        sex
        for sex, words in _SEXES.items()
        if any(context.whose(each.end() - 1)[0] is Whose.CHILD for each in words.finditer(context.doc.flat))
    ]
    return found[0] if len(found) == 1 else ""


def _as_sent(doc: Doc, placed: _Placed) -> _Placed:
    start, end = doc.source(placed.start, placed.end)
    return placed if (start, end) == (placed.start, placed.end) else replace(placed, start=start, end=end)


def _start(placed: Mention | Measurement) -> int:
    return placed.start
