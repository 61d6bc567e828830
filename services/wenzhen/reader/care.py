"""Allergies, the results of tests and the effects of drugs."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from operator import attrgetter

from wenzhen.findings import Status
from wenzhen.reader.analysis import Kind, Mention, Span, places
from wenzhen.reader.context import Context
from wenzhen.reader.cues import Category, regex, words
from wenzhen.reader.doc import Doc

_LONGEST_RESULT = 24
_ALLERGY = regex(
    r"(?P<between>(?:[以之]?后|{not}|[都也会就有点很]|严重|轻微|好像|可能){0,4})(?:过敏(?![性原源体])|皮试(?:是|呈)?阳性)(?P<history>史)?"
)
_NAMED_AFTER = regex("过敏(?:[原源][是有为:]+|史:)(?P<named>(?:(?!{none})[^,]){1,20})")
_NAMED_BEFORE = re.compile(r"(?:对|吃了?|喝了?|打了?|用了?|输了?|接触)(?P<named>[^,对吃喝]{1,16})$")
_ALLERGENS_BEFORE = regex("(?P<named>(?:(?:{allergen}|§+)类?[、和及与或]?)+)$")
_AN_ALLERGEN = regex("{allergen}$")
_ITEM = re.compile(r"(?:(?!还有|以及)[^、和及与或跟/])+")
_NO_ALLERGEN = re.compile(r"药物?|食物|东西|.{0,2}(?:什么|啥|任何|其[他它]).*")
_OUTCOME = re.compile(r"(?:检[查测]|抗[原体]|核酸|试纸|结果|[是为呈:]){0,3}(?:弱?[阴阳]性|\([-+]\))")
_NOT_GIVEN = regex(
    r"(?:药膏)?(?:[买开配]了,?{but}?)?[都也还]?(?:{not}敢|还{none}|{none}(?=.过|[吃喂抹打做给]))给?{pronoun}?[用吃喂抹涂打做]过?(?![完够好])(?:,|$|(?={has_not}))"
)
_RESULT_LEAD = re.compile(r"(?:检查|化验|结果|显示|提示|发现|查出|[是为说示:了,]|医生)*")
_WHAT_CAME_NEXT = regex(
    "{doctor}|本来|然后|后来|现在|[今昨]天|[就也还都]?{has_not|not}?(?:[给让]{patient}?)?(?:[吃喝喂开打输挂]|用[了过药§])"
)
_READS_AS_A_RESULT = regex("{test_finding}|[0-9§+↑↓]|{none}事")


def with_allergies(doc: Doc, spans: Sequence[Span]) -> list[Span]:
    """`spans`, with 对青霉素过敏 as one allergy in place of a drug and a symptom."""
    if "过敏" not in doc.flat and "皮试" not in doc.flat:
        return list(spans)
    masked = list(doc.flat)
    for span in spans:
        if span.kind is Kind.DRUG and "过敏" not in doc.flat[span.start : span.end]:
            masked[span.start : span.end] = "§" * (span.end - span.start)
    allergies = list(_allergies(doc.flat, "".join(masked)))
    taken = places(allergies)
    # 牛奶蛋白过敏 is a diagnosis as well.
    kept = [
        span
        for span in spans
        if span.start not in taken or (span.kind is Kind.DIAGNOSIS and span.end - span.start > 3)
    ]
    return sorted([*kept, *allergies], key=lambda span: span.start)


def _allergies(text: str, masked: str) -> Iterator[Span]:
    for found in _NAMED_AFTER.finditer(text):
        for item in _ITEM.finditer(text, *found.span("named")):
            yield Span(found.start(), item.end(), item[0], Kind.ALLERGY)
    for found in _ALLERGY.finditer(text):
        floor, word = max(0, found.start() - 20), found.end("between")
        if text.startswith("药", found.end()) and not _AN_ALLERGEN.search(text, floor, word):
            continue  # 过敏药 is a drug, except in 鸡蛋过敏药物没有
        named = _NAMED_BEFORE.search(text, floor, found.start()) or _ALLERGENS_BEFORE.search(
            masked, floor, found.start()
        )
        if named:
            for item in _ITEM.finditer(text, *named.span("named")):
                name = item[0].removeprefix("还有").removeprefix("有").removeprefix("过")
                gaps = ((found.start(), word),) * (found.start() < word)
                yield Span(
                    item.start(),
                    found.end(),
                    "" if _NO_ALLERGEN.fullmatch(name) else name,
                    Kind.ALLERGY,
                    gaps,
                )
        elif (found["history"] or text.endswith(words("none", "not"), 0, word)) and not _NAMED_AFTER.match(
            text, word
        ):
            yield Span(word, found.end(), "", Kind.ALLERGY)


def with_results(context: Context, mentions: Sequence[Mention]) -> Iterator[Mention]:
    """Each test with its result and each drug with its effect, as typed. 甲流阴性 is a test too."""
    doc = context.doc
    tests = [each.start for each in mentions if each.kind is Kind.TEST or _outcome(doc, each)]
    effects = [cue for cue in context.cues if cue.says(Category.EFFECT)]
    for mention in mentions:
        if outcome := _outcome(doc, mention):
            result = "阴性" if re.search("阴|-", outcome[0]) else "阳性"
            name = doc.quote(mention.start, mention.end)
            yield replace(
                mention, name=name, kind=Kind.TEST, linked=False, status=Status.PRESENT, result=result
            )
            mention.status = Status.ABSENT if result == "阴性" else mention.status
        elif mention.kind is Kind.TEST:
            following = bisect_left(tests, mention.end)
            result = _result(
                context, mention.end, tests[following] if following < len(tests) else len(doc.flat)
            )
            if result and not mention.supposed:
                mention.result, mention.status = result, Status.PRESENT
        elif mention.kind in (Kind.DRUG, Kind.PROCEDURE):
            if _NOT_GIVEN.match(doc.flat, mention.end):
                mention.status = Status.ABSENT
            elif context.cue(Category.EFFECT, mention.start):
                effect = effects[bisect_left(effects, mention.start, key=attrgetter("start"))]  # the nearest
                mention.result = doc.quote(effect.start, effect.end)
        yield mention


def _outcome(doc: Doc, mention: Mention) -> re.Match[str] | None:
    return _OUTCOME.match(doc.flat, mention.end) if mention.kind is Kind.DIAGNOSIS else None


def _result(context: Context, after: int, next_test: int) -> str:
    doc = context.doc
    lead = _RESULT_LEAD.match(doc.flat, after, after + 12)
    start = lead.end() if lead else after
    end = min(doc.clause_at(start).end, next_test, start + _LONGEST_RESULT)
    if (found := _READS_AS_A_RESULT.search(context.masked, start, end)) and (
        then := _WHAT_CAME_NEXT.search(context.masked, found.end(), end)
    ):
        end = then.start()
    said = context.masked[start:end]
    introduced = (
        "," not in doc.flat[after:start]
        or re.search("结果|示|说", doc.flat[after:start])
        or (len(said) < 7 and not re.search("[§0-9]", said))
    )
    if start >= end or not (introduced and _READS_AS_A_RESULT.search(said)) or re.search("吗|要|怎么", said):
        return ""
    return doc.quote(start, end).strip("、和")
