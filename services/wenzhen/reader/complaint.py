"""How long the main complaint has lasted: the one figure that the rules and the ranking go by."""

from collections.abc import Iterator, Sequence
from math import inf

from wenzhen.concepts import ConceptTable
from wenzhen.findings import Status
from wenzhen.reader.analysis import Analysis, Kind, Measurement, Quantity, When, Whose
from wenzhen.reader.context import Context
from wenzhen.reader.cues import Category, regex
from wenzhen.reader.quantities import MONTH, Amount, Unit

_OF_THE_ILLNESS = regex(
    "(?:[发患得生]病|病[程发了]|这样|这种[情状症病][况态状])(?:时[长间]|[已己]经?|持续|{about|short_of}|[有快近约了的:])*$"
)
_STILL_ILL = regex("[^,]{0,6}(?:,[^,]{0,5})?(?:{unrelieved}|还是|仍|依[然旧]|还[在有咳拉烧发一]|又?复发)")
_SINCE_BIRTH = regex(
    "(?:{birth}|(?P<month>满月))(?:(?:[以之]?后|,)*[^,0-9时]{0,2}(?:就|一直)|[以之]?后?(?:以?来|开始|起)|[到至](?:现在|今)(?!,?快?{numeral}+[个多天]))"
)
_SO_FAR = regex("(?:近|过去的?|这|连续|持续|反复|已经?有?|有|病了?|[拉咳]了?)(?:{about}|快)?$")
_APPEARS = regex("[^,过]{0,8},?[^,]{0,4}(?:发现|出现|长出|开始|就|突然)(?!{not}|过)")
_AN_EVENT = regex("{life_event}[^,]{0,3}$")
_A_VISIT = regex("[^,]{0,8}{visit}")
_A_MISHAP = regex("[^,]{0,10}{mishap}")


def main_duration(
    facts: Analysis, context: Context, amounts: Sequence[Amount], concepts: ConceptTable
) -> float | None:
    """The illness's own duration, or that of the first complaint that has one, or else the least it can be.

    `facts` still has the offsets of its `doc`, and `amounts` are those that are no age and no vital sign.
    """
    durations = [m for m in facts.measurements if m.quantity is Quantity.DURATION and m.about != "退热"]
    for each in durations:
        if _OF_THE_ILLNESS.search(facts.doc.flat, max(0, each.start - 10), each.start):
            return each.value
    dates = {amount.start for amount in amounts if amount.unit is Unit.DATE}
    own, leads = _of_the_first_complaint(facts, durations, concepts)
    # 耳后有个包十天了，前天发烧 opens with a complaint that is in no list.
    if durations and not durations[0].about and durations[0].value > 1 and durations[0].start not in dates:
        own = [each for each in durations if not each.about]
    # A length that the parent gives outranks one that is counted from a date.
    days = max((each.value for each in [m for m in own if m.start not in dates] or own), default=0)
    if days >= 1 or (days and leads):
        return days
    # 感冒。烧了两天，今天嗓子哑了 is no illness of half a day.
    known = [*(each.value for each in durations), *_lower_bounds(facts, context, amounts)]
    return max(known or _unlinked(facts, context, amounts), default=None)


def _of_the_first_complaint(
    facts: Analysis, durations: Sequence[Measurement], concepts: ConceptTable
) -> tuple[list[Measurement], bool]:
    """The durations of the first complaint that has any, and whether the message opens with that one."""
    families = {name: {name, *concepts.broader(name)} for name in {each.about for each in durations}}
    told = [each for each in facts.findings if each.status is not Status.ABSENT]
    for complaint in sorted(told, key=lambda each: (each.when is When.OVER, each.kind is not Kind.SYMPTOM)):
        family = {complaint.name, *concepts.broader(complaint.name)}  # 流清涕 is timed by 流鼻涕五天
        if timed := {name for name, its in families.items() if its & family}:
            return [each for each in durations if each.about in timed], complaint is told[0]
    return [each for each in durations if not each.about], False


def _lower_bounds(facts: Analysis, context: Context, amounts: Sequence[Amount]) -> Iterator[float]:
    """输了一周液还是烧, 昨天被打了耳光, 从出生到现在一直这样."""
    text = facts.doc.flat
    if facts.age_days and (birth := _SINCE_BIRTH.search(text)) and context.is_ours(birth.start()):
        yield max(1, facts.age_days - MONTH * bool(birth["month"]))
    for amount in amounts:
        if amount.vague or not context.is_ours(amount.start) or context.cue(Category.SUPPOSED, amount.start):
            continue
        if amount.unit is Unit.AGO and _A_MISHAP.match(text, amount.end):
            yield amount.most
        elif amount.unit is Unit.LENGTH and amount.least >= 1 and not amount.is_a_rate:
            nth_day = amount.before.endswith("第") and amount.after.startswith("了")
            if nth_day or _STILL_ILL.match(text, amount.end):
                yield amount.most


def _unlinked(facts: Analysis, context: Context, amounts: Sequence[Amount]) -> Iterator[float]:
    """Times that stand too far from a finding to be its own: 最近三周大便五天一次, 昨天起床的时候，就有痰."""
    ill = any(each.status is not Status.ABSENT and each.when is not When.OVER for each in facts.findings)
    for amount in amounts if ill else ():
        theirs = context.whose(amount.start).whose is not Whose.CHILD
        if amount.vague or amount.is_a_rate or theirs or not 0 < amount.most < (facts.age_days or inf):
            continue
        if amount.unit is Unit.LENGTH and amount.least > 1 and context.is_ours(amount.start):
            so_far = _SO_FAR.search(amount.before) or amount.after.startswith("了")
            if so_far and not _AN_EVENT.search(amount.before):
                yield amount.most
        elif amount.unit is Unit.AGO and amount.most >= 1:
            began = _APPEARS.match(amount.after) or amount.before.endswith("从")
            if began and not _A_VISIT.match(amount.after):
                yield amount.most
