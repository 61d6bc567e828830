"""From bare spans to an `Analysis`: the context step, then the links, then the reply."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from itertools import chain, islice
from operator import attrgetter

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
    places,
)
from wenzhen.reader.care import with_allergies, with_results
from wenzhen.reader.complaint import main_duration
from wenzhen.reader.context import Context
from wenzhen.reader.corrections import corrects, keep_the_thing, read_corrections, replacements, retracted
from wenzhen.reader.course import Course, since
from wenzhen.reader.cues import Category, regex
from wenzhen.reader.decoding import TAGGED, Decoder
from wenzhen.reader.doc import Doc
from wenzhen.reader.quantities import Amount, Unit, find_amounts
from wenzhen.reader.vitals import read_vitals

FEVER, FEVER_GONE = "发热", "退热"
IMPLIED = "implied"  # the evidence of a mention that no wording names

_START = attrgetter("start")
_NEGATOR = regex("{negator}")
_SEX = regex("(?P<male>(?:^|,|性别:?)男性?(?![^,0-9])|{boy}(?!女))|(?:^|,|性别:?)女性?(?![^,0-9])|{girl}")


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
        used |= {each.start for each in (*retracted(amounts), *replacements(context, amounts))}
    free = [amount for amount in amounts if amount.start not in used]
    age_days = likeliest(doc.flat, ages.found).value if ages.found else None
    # A date from before the birth is when nothing of the child's began.
    free = [a for a in free if a.unit is not Unit.DATE or age_days is None or a.least <= age_days]
    free = [amount for amount in free if amount.unit is not Unit.PLAIN][:MAX_FINDINGS]
    free += since(ages.earlier, age_days, context)

    mentions = list(map(context.describe, _capped(doc, spans)))
    # Each kind of span is read with the plain ones masked, and takes nothing from them.
    beside = _beside_signs(doc, spans, extra)
    own = context if len(beside) == len(spans) else Context(doc, [*beside, *signs], amounts)
    groups = [(own, list(map(own.describe, signs)))]
    details = [span for span in extra if span.kind is Kind.DETAIL]
    for apart in filter(None, (details, [span for span in extra if span.tentative])):
        own = Context(doc, [*beside, *signs, *apart], amounts)
        groups.append((own, list(map(own.describe, apart))))
    keep_the_thing(doc, [mentions, *(others for _, others in groups)])
    mentions += _contested_fevers(context, amounts)
    if not correcting:
        _mark_ends(context, mentions)
    if decoder:
        for each in mentions:
            each.status = decoder.status(each)

    mentions = sorted([*mentions, *_implied(context, mentions, vitals, concepts)], key=_START)
    course = Course(context, mentions)
    measured = sorted([*ages.found, *vitals, *chain.from_iterable(map(course.link, free))], key=_START)
    mentions = list(with_results(context, mentions))
    corrections: list[Correction] = []
    if correcting:
        measured, corrections = read_corrections(context, amounts, measured)
        mentions = list(_corrected(mentions, measured))
    if stated := [each for each in measured if each.quantity is Quantity.AGE]:
        age = likeliest(doc.flat, stated)
        measured = [each for each in measured if each.quantity is not Quantity.AGE or each is age]
    for own, others in groups:
        course = Course(own, others, mentions)
        for amount in free if others else ():
            course.link(amount)

    facts = Analysis(doc.raw, tuple(mentions), tuple(measured), doc=doc)
    duration = main_duration(facts, context, free, concepts)
    mentions = sorted(chain(mentions, *(others for _, others in groups)), key=_START)
    for each in mentions:
        each.start, each.end = doc.source(each.start, each.end)
    return Analysis(
        doc.raw,
        tuple(mentions),
        _as_sent(doc, measured),
        tuple(_as_sent(doc, readings) for readings in ages.ambiguous if not correcting),
        tuple(replace(each, readings=_as_sent(doc, each.readings)) for each in corrections),
        _sex(context),
        Intent.CORRECTING if correcting else Intent.DESCRIBING,
        tagged=decoder is not None,
        duration_days=duration,
        doc=doc,
    )


def _beside_signs(doc: Doc, spans: Sequence[Span], extra: Sequence[Span]) -> list[Span]:
    """The spans, less any guess of the tagger's that would hide a denial from a danger sign: 嘴唇不紫."""
    taken = places(span for span in extra if span.kind is Kind.SIGN)
    return [
        span
        for span in spans
        if span.evidence != TAGGED
        or taken.isdisjoint(range(span.start, span.end))
        or not _NEGATOR.search(doc.flat, span.start, span.end)
    ]


def _contested_fevers(context: Context, amounts: Sequence[Amount]) -> Iterator[Mention]:
    """The temperature in 宝宝20天我也感冒了体温38.5 is no figure for the record, but must be asked about."""
    readings = (each for each in amounts if each.unit in (Unit.DEGREES, Unit.PLAIN) and 38 <= each.most <= 43)
    spans = (Span(each.start, each.end, FEVER, evidence=IMPLIED) for each in readings if _is_degrees(each))
    return islice((each for each in map(context.describe, spans) if each.contested), 1)


def _is_degrees(amount: Amount) -> bool:
    """A temperature that stands without a word for fever."""
    is_one = amount.unit is Unit.DEGREES or amount.most % 1 > 0 or amount.before.endswith("体温")
    return is_one and not regex("[烧热]").search(amount.before[-3:])


def _mark_ends(context: Context, mentions: Iterable[Mention]) -> None:
    """In 烧过一天，现在不烧 the denial tells that the fever has stopped."""
    reported = set()
    for each in mentions:
        if each.is_finding and each.status is Status.PRESENT:
            reported.add(each.name)
        denied = each.name in reported and each.is_finding and each.status is Status.ABSENT
        if denied and context.cue(Category.NOW, each.start):
            each.status, each.when = Status.PRESENT, When.OVER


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
    told = [each for each in mentions if each.is_finding]
    present = {each.name for each in told if each.status is Status.PRESENT}
    if any(FEVER in (name, *concepts.broader(name)) for name in present):
        return
    denied = any(each.name == FEVER for each in told)  # 不发烧，37.4 stands as the parent put it
    for found in vitals:
        if (
            found.quantity is Quantity.TEMPERATURE
            and fever_grade(found.value)
            and (found.value >= 38 or not denied)
        ):
            yield Mention(
                FEVER, start=found.start, end=found.end, when=context.when(found.start), evidence=IMPLIED
            )
            return


def _corrected(mentions: Sequence[Mention], measured: Sequence[Measurement]) -> Iterator[Mention]:
    """In a correction the last word on a finding stands, and so does its corrected duration."""
    last = {each.name: each.status for each in mentions if each.is_finding and each.evidence != IMPLIED}
    days = {each.about: each.value for each in measured if each.quantity is Quantity.DURATION}
    for mention in mentions:
        if mention.is_finding:
            mention.days = days.get(mention.name, mention.days)
        if not mention.is_finding or last.get(mention.name, mention.status) is mention.status:
            yield mention


def _capped(doc: Doc, spans: Sequence[Span]) -> list[Span]:
    """The spans of the first `MAX_FINDINGS` names. Danger signs are not among them, and are never cut."""
    names = [span.name or doc.flat[span.start : span.end] for span in spans]
    first = set(list(dict.fromkeys(names))[:MAX_FINDINGS])
    return [span for span, name in zip(spans, names, strict=True) if name in first]


def _sex(context: Context) -> str:
    said = (
        each for each in _SEX.finditer(context.doc.flat) if context.whose(each.end() - 1).whose is Whose.CHILD
    )
    found = {each.lastgroup or "female" for each in said}
    return found.pop() if len(found) == 1 else ""


def _as_sent(doc: Doc, measured: Iterable[Measurement]) -> tuple[Measurement, ...]:
    return tuple(
        Measurement(each.quantity, each.value, *doc.source(each.start, each.end), each.about, each.least)
        for each in measured
    )
