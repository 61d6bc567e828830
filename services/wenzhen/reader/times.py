"""Which parts of a message tell of this illness, and which of an earlier one."""

import re
from collections.abc import Iterator, Sequence

from wenzhen.reader.analysis import When
from wenzhen.reader.cues import Category, regex
from wenzhen.reader.quantities import Amount, Unit
from wenzhen.reader.scopes import LONGEST_SCOPE, RECENT_DAYS, Scopes

_LONG_AGO_DAYS = 45
_ALONE = 3  # characters that may follow a time that stands alone: 去年冬天，…
_TIMES = (Category.NOW, Category.LATELY, Category.EARLIER)
_AT_AN_AGE = regex("(?:左右|大)?(?:的?时候?(?!{not}|[有常而间])|那[年会次])")
_FOLLOWED = re.compile("引发|引起|导致|当时|那次")  # 两年前高烧，引发惊厥
_CLOSED = regex("(?<!{not}|[经通])过(?![敏去])|治好了")  # what tells that the story is complete
# These go on with the story, whenever it is set.
_KEEPS_THE_TIME = ("又", "还是", "那次", "当时", "那时", "那时候")


def times(scopes: Scopes, amounts: Sequence[Amount]) -> tuple[dict[int, When], set[int]]:
    """The time of each character, and those that may be of now all the same: 得过肺炎[§了].

    A time holds for its clause, or the next if it stands alone.
    """
    doc, found, perhaps_now = scopes.doc, dict[int, When](), set[int]()
    named = [
        (cue.start, cue.end, When(rule.category.value))
        for cue in scopes.cues
        for rule in cue.rules
        if rule.category in _TIMES and rule.direction == "forward" and scopes.stands_right(cue, rule)
    ]
    back_to_now = max((start for start, _, when in named if when is When.NOW), default=-1)
    for start, end, when in sorted([*named, *_counted(scopes, amounts)]):
        if found.get(start) is When.EARLIER and doc.flat[start:end] in _KEEPS_THE_TIME:
            continue
        index = doc.clause_index(start)
        clause, *following = doc.clauses[index : index + 2]
        reach = min(clause.end, end + LONGEST_SCOPE)
        found.update(dict.fromkeys(range(start, reach), when))
        if when is not When.NOW:
            doubt, turn = scopes.seams(end, reach)
            found.update(dict.fromkeys(range(turn, reach), When.NOW))
            perhaps_now.difference_update(range(start, doubt))
            if closed := _CLOSED.search(doc.flat, start, turn):
                perhaps_now.update(range(max(doubt, closed.end()), turn))
        for later in following if when is not When.NOW else ():
            place = range(later.start, min(later.end, later.start + LONGEST_SCOPE))
            rest = scopes.outline[clause.start : start][-8:] + scopes.outline[end:reach]
            if (reach - end <= _ALONE and not re.search("[TQ]", rest)) or _FOLLOWED.match(
                doc.flat, later.start
            ):
                found.update(dict.fromkeys(place, when))
            elif later.end <= back_to_now:  # 去年高烧，抽过，现在… may go on telling of last year
                found.update(dict.fromkeys(place, When.LATELY))
    return found, perhaps_now


def _counted(scopes: Scopes, amounts: Sequence[Amount]) -> Iterator[tuple[int, int, When]]:
    """五分钟以前 is now and 半年前 is not, unless something began then and goes on."""
    for amount in amounts:
        at_an_age = amount.word in ("岁", "月") and _AT_AN_AGE.match(scopes.doc.flat, amount.end)
        if amount.unit is not Unit.AGO and not at_an_age:
            continue
        rest = scopes.masked[amount.end : amount.end + LONGEST_SCOPE].partition(",")[0]
        goes_on = scopes.cue(Category.ONSET, amount.start) or scopes.cue(Category.HABITUAL, amount.start)
        if amount.least < RECENT_DAYS or (goes_on and "过" not in rest):
            yield amount.start, amount.end, When.NOW
        else:
            earlier = at_an_age or amount.least >= _LONG_AGO_DAYS
            yield amount.start, amount.end, When.EARLIER if earlier else When.LATELY
