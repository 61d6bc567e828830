"""Where a parent who types no punctuation starts a new statement: 晚上咳得厉害|没有喘.

A seam changes no reading. It only keeps one statement's odd words and denials from casting doubt on the next.
"""

from bisect import bisect_left
from collections.abc import Container, Iterable

from wenzhen.reader import Analysis, Doc, Kind, Measurement, Mention, Quantity
from wenzhen.reader.cues import regex
from wenzhen.reader.decoding import TAGGED

_SHORTEST_STATEMENT = 3
_LENGTHS = (Quantity.AGE, Quantity.DURATION)  # these open a statement as often as they end one
_PARTICLES = regex("[了的过啊呢吧啦]{0,2}")
_VERDICT = regex("{effect}|[还都挺很也]{fine}|正常|[阴阳]性|{complement}[来去]")
_OPENS = regex(
    "(?={speaker}?{family|sibling|other}|{but}|[今昨前][天晚]|现在|以前|平时|去年|小时候|出生|本来|{doctor}|{numeral}{1,2}岁)"
)
_LEADS_IN = regex("(?=([也还都]?{denied}[吃用做去过]{0,2}|还?有点|还有|老|一直))")
# These open a statement after any words that could be one.
_PLAINLY_OPENS = regex("(?={pronoun}{family}|(?:其[他它余]|别的)[都也]?{denied|fine})")
_PLAINLY_LEADS_IN = regex("(?=([也还]{none}|(?<![也还都]){none}有|(?<!{not}|还)有点))")
_UNFINISHED = regex("(?:[跟和像被给是比让就,]|{lead_in}|时候?|[前后])$")
_DENIED_LATER = regex("[^,]{0,16}{negator}")
_GOES_ON = regex(
    "[的得是就那这时也都倒了着上已早好、和]|{earlier|lately}|[以之]?[前后]|{numeral}(?!直)|.{0,3}(?:{negator}|,|$)"
)

Stretch = tuple[int, int]


def seams(
    analysis: Analysis, answers: Container[str] = (), subjects: Container[str] = (), lists: bool = True
) -> list[int]:
    """Positions in the folded text, so that 白天不咳 and 头孢没效果 stay whole.

    `answers` are the wordings of the open choices, and `subjects` those of their fields. With `lists`, each
    symptom is a statement of its own, as it is not when the question is what a drug did.
    """
    doc, text = analysis.doc, analysis.doc.flat

    def stretches(found: Iterable[Mention | Measurement]) -> list[Stretch]:
        return [(bisect_left(doc.origins, each.start), bisect_left(doc.origins, each.end)) for each in found]

    details = analysis.of(Kind.DETAIL)
    named = stretches(each for each in analysis.mentions if each.kind not in (Kind.SIGN, Kind.DETAIL))
    worded = _long(stretches(each for each in details if each.name in answers))
    numbers = stretches(each for each in analysis.measurements if each.quantity not in _LENGTHS)
    verdicts = [found.span() for found in _VERDICT.finditer(text)]
    symptoms = stretches(each for each in analysis.of(Kind.SYMPTOM) if lists and each.evidence != TAGGED)
    starts = _starts(named)

    # What follows a drug is its effect: 美林吃了能退, 吃阿莫西林起了疹子.
    topics = _starts([*worded, *stretches(each for each in details if each.name in subjects)])
    openings = topics - _ends(doc, stretches(analysis.of(Kind.DRUG)))
    openings |= _starts(stretches(each for each in analysis.of(Kind.TEST) if each.evidence != TAGGED))
    openings |= {found.start() for found in _OPENS.finditer(text)}
    openings |= {found.start() for found in _LEADS_IN.finditer(text) if found.end(1) in starts}
    # A denial further on may be meant for a whole run of symptoms: 流鼻涕打喷嚏都不明显.
    openings |= {start for start, end in _long(symptoms) if not _DENIED_LATER.match(text, end)}
    cuts = openings & _ends(doc, [*named, *worded, *numbers, *verdicts])

    cuts |= {end for end in _ends(doc, _long(symptoms)) - starts if not _GOES_ON.match(text, end)}
    plain = {found.start() for found in _PLAINLY_OPENS.finditer(text)}
    plain |= {found.start() for found in _PLAINLY_LEADS_IN.finditer(text) if lists and found.end(1) in starts}
    cuts |= {at for at in plain if at >= _SHORTEST_STATEMENT and not _UNFINISHED.search(text, at - 3, at)}

    inside = {at for start, end in (*named, *numbers, *verdicts) for at in range(start + 1, end)}
    return sorted(cuts - inside - _starts(verdicts))


def _long(stretches: Iterable[Stretch]) -> list[Stretch]:
    return [(start, end) for start, end in stretches if end - start >= _SHORTEST_STATEMENT]


def _starts(stretches: Iterable[Stretch]) -> set[int]:
    return {start for start, _ in stretches}


def _ends(doc: Doc, stretches: Iterable[Stretch]) -> set[int]:
    return {tail.end() for _, end in stretches if (tail := _PARTICLES.match(doc.flat, end))}
