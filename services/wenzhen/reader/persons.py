"""Whom each part of a message is said of. It is the child, unless someone else is plainly its subject."""

import re
from typing import NamedTuple

from wenzhen.reader.analysis import Whose
from wenzhen.reader.cues import Category, Cue, find_cues, regex
from wenzhen.reader.doc import Clause
from wenzhen.reader.scopes import SCOPES, Scopes

_PERSONS = (Category.CHILD, Category.SELF, Category.SIBLING, Category.FAMILY, Category.OTHER)
_UNREAL = (Category.DENIED, Category.SUPPOSED, Category.ASKED)
_FURTHER_CLAUSES = 3
_AGE_OF_CHILD = regex("[^,§]{1,6}[岁月天]多?大?的{child}")  # 我两岁的儿子
_GAVE_BIRTH = re.compile("[^,]{1,10}生的(?:,|$)")  # 我上周生的
_PATIENT_TYPES = regex(
    "{speaker}(?:今年|现在|已经|[才刚快是男女,]){0,4}(?:1[0-8]|十[一二三四五六七八]?)周?岁"
)
_ONLY_DEGREES = re.compile(r"(?:最高|烧到)?[34][0-9][.0-9度°c多]{0,5}了?")
_A_VITAL = re.compile("(?:3[3-9]|4[0-2]|三十.)[.度°点]|呼吸|心[跳率]|血氧")
_CHILDS_TURN = re.compile(r"[^,]{0,3}(?:也|现在|被|跟着)")
_FAMILY_HISTORY = regex("{chronic|earlier}|过(?!敏)")
_WITH = regex("(?P<another>{self|family})?[跟和与]$")  # 我和他爸 are both subjects
_ONLY_AN_AGE = re.compile("[fx]{1,5}Q+f?(?:,|$)")  # …，孩子三岁
_THEIRS_AGAIN = re.compile("[^,§]{0,5}[也又]")  # 他爸有哮喘今天也犯了
_DESCRIPTION = re.compile("[fx]{0,8}(?:Q+|t*T)?")  # read backwards


class Owner(NamedTuple):
    """Who something is said of, the parent's word for them, and whether it may be the child after all."""

    whose: Whose = Whose.CHILD
    person: str = ""
    contested: bool = False


def other_peoples(scopes: Scopes) -> dict[int, Owner]:
    """The owner of each character that is said of someone else."""
    doc, found = scopes.doc, dict[int, Owner]()
    persons = [cue for cue in scopes.cues if cue.says(*_PERSONS)]
    siblings = {cue.start for cue in persons if cue.says(Category.SIBLING)}  # 我家妹妹 is one child
    child = next((cue.start for cue in persons if cue.says(Category.CHILD) and cue.end not in siblings), None)
    first_fact = re.search("[TQ]", scopes.outline)
    first = min(
        len(doc.flat) if child is None else child, first_fact.start() if first_fact else len(doc.flat)
    )
    gives_the_age = child is not None and bool(_ONLY_AN_AGE.match(scopes.outline, child))
    patient_types = child is None and bool(_PATIENT_TYPES.search(doc.flat))
    the_other = _the_other_of_two(scopes, persons)
    for cue, following in zip(persons, [*persons[1:], None], strict=False):
        limit, word = following.start if following else len(doc.flat), doc.flat[cue.start : cue.end]
        if the_other and cue.says(Category.ELDER, Category.YOUNGER):
            if cue.says(the_other):
                start = _start_of_description(scopes, cue, persons)
                found.update(dict.fromkeys(range(start, limit), Owner(Whose.FAMILY, word, contested=True)))
            continue
        # A bare 弟弟 or 我13岁 is the patient.
        sibling = cue.says(Category.SIBLING) and child is None and persons[0].start < first
        if (sibling and not doc.flat.startswith("也", cue.end)) or (
            cue.says(Category.SELF) and patient_types
        ):
            continue
        if cue.says(Category.CHILD) or not _is_the_subject(scopes, cue):
            continue
        who = Owner(Whose.OTHER if cue.says(Category.OTHER) else Whose.FAMILY, word)
        index = doc.clause_index(cue.start)
        # In 妈妈感冒了，咳嗽发烧，宝宝现在也… all that comes before the child is the mother's.
        childs_turn = following and following.start == child and _CHILDS_TURN.match(doc.flat, following.end)
        end = own_clause_end = doc.clauses[index].end
        for clause in doc.clauses[index + 1 : index + 1 + _FURTHER_CLAUSES]:
            told_first = (
                childs_turn and cue.start < first and "Q" not in scopes.outline[clause.start : clause.end]
            )
            if not (told_first or _is_their_temperature(scopes, cue, clause)) or clause.end > limit:
                break
            end = clause.end
        end = min(end, limit)
        doubt, turn = scopes.seams(cue.end, min(end, own_clause_end))
        # A relative's history is an aside, and the child's story goes on after it: 三岁他爸有哮喘今天§.
        is_aside = first < cue.start and _FAMILY_HISTORY.search(doc.flat, cue.end, turn)
        if is_aside and turn < own_clause_end and not _THEIRS_AGAIN.match(scopes.masked, turn):
            end = turn
        if child is not None and child > own_clause_end and cue.start < first and not gives_the_age:
            doubt = turn  # the child has a story of its own, later
        found.update(dict.fromkeys(range(cue.start, end), who))
        found.update(dict.fromkeys(range(doubt, min(end, own_clause_end)), who._replace(contested=True)))
    return found


def _start_of_description(scopes: Scopes, cue: Cue, persons: list[Cue]) -> int:
    """还有个二十天的小的. A clause that has another person in it gives up only its last number or finding."""
    if not scopes.doc.flat.endswith("的", 0, cue.start):
        return cue.start
    start = scopes.doc.clause_at(cue.start).start
    before = max((each.end for each in persons if start <= each.start < cue.start), default=None)
    described = before and _DESCRIPTION.match(scopes.outline[before : cue.start][::-1])
    return cue.start - described.end() if described else start


def _the_other_of_two(scopes: Scopes, persons: list[Cue]) -> Category | None:
    """Of 大宝 and 二宝, the one who is not the patient. If both are ill, the younger is at more risk."""
    if not all(any(cue.says(which) for cue in persons) for which in (Category.ELDER, Category.YOUNGER)):
        return None
    ends = [*(cue.start for cue in persons[1:]), len(scopes.outline)]
    ill_is_elder = {
        cue.says(Category.ELDER)
        for cue, end in zip(persons, ends, strict=True)
        if cue.says(Category.ELDER, Category.YOUNGER, Category.CHILD)
        for at in range(cue.end, end)
        if scopes.outline[at] == "T" or _A_VITAL.match(scopes.doc.flat, at)
        if not any(scopes.cue(category, at) for category in _UNREAL)
    }
    return Category.YOUNGER if ill_is_elder == {True} else Category.ELDER


def _is_the_subject(scopes: Scopes, cue: Cue) -> bool:
    """奶奶说§, 在奶奶家§, 跟我吵架§ and 被哥哥传染了§ are the child's."""
    text, scope = scopes.masked, SCOPES["near"].match(scopes.outline, cue.end)
    if any(rule.scope == "clause" for rule in cue.rules):  # 同事的孩子, 我怀二胎: no mere helper or witness
        return not text.endswith(tuple("被给让对到跟和"), 0, cue.start)
    of_the_child = _AGE_OF_CHILD.match(text, cue.end) or _GAVE_BIRTH.match(scopes.doc.flat, cue.end)
    if not scope or of_the_child or text.endswith(tuple("被给让对到"), 0, cue.start):
        return False
    between = text[cue.end : cue.end + len(re.split("[TQ]", scope[0], maxsplit=1)[0])]
    acts = any(each.says(Category.AGENT, *_PERSONS) for each in find_cues(between))
    wonders = cue.says(Category.SELF) and regex("{unknown}|怕").search(between)  # 我也不知道是不是§
    joined = _WITH.search(text, max(0, cue.start - 4), cue.start)
    companion = joined and not joined["another"] and "x" in scope[0][: len(between)]
    return not (acts or wonders or companion or regex("{pronoun}").search(between))


def _is_their_temperature(scopes: Scopes, cue: Cue, clause: Clause) -> bool:
    """哥哥也发烧，39度."""
    bare = _ONLY_DEGREES.fullmatch(scopes.doc.flat, clause.start, clause.end)
    return bool(bare and re.search("[烧热]了?,$", scopes.doc.flat[cue.end : clause.start][-4:]))
