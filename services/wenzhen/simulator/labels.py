"""Recorded diagnoses, under the names that a pack has for them."""

import logging
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial

from wenzhen.concepts import ConceptTable
from wenzhen.errors import InvalidInput
from wenzhen.policy.vocabulary import match_diagnosis
from wenzhen.simulator.cases import Case
from wenzhen.simulator.goals import Names
from wenzhen.v1.dialogue_pb2 import Pack

log = logging.getLogger(__name__)

_MOST_NAMED = 8


def in_terms_of(pack: Pack, cases: Sequence[Case], concepts: ConceptTable) -> list[Case]:
    """Cases of conditions that the pack lacks stay, with a warning, unless there are no others."""
    find = Names(concepts, pack.conditions, pack.condition_aliases).find
    cases = relabelled(cases, partial(match_diagnosis, find=find, codes=pack.condition_codes))
    known = set(pack.conditions)
    lacking = Counter(case.condition for case in cases if case.condition not in known)
    named = ", ".join(f"{name} ({count})" for name, count in lacking.most_common(_MOST_NAMED))
    if lacking.total() == len(cases):
        raise InvalidInput(f"the pack {pack.name} has none of these cases' conditions, such as {named}")
    if lacking:
        message = "the pack %s lacks the condition of %d of %d cases, which count as wrong: %s"
        log.warning(message, pack.name, lacking.total(), len(cases), named)
    return cases


def relabelled(cases: Sequence[Case], match: Callable[[str, str], str | None]) -> list[Case]:
    """Each case under the name that `match` finds for its diagnosis and code, or else as it was."""
    match = cache(match)
    return [replace(case, condition=match(case.condition, case.icd10) or case.condition) for case in cases]
