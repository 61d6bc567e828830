"""From names to a pack's ids, and which questions an observation settles. Training uses this too."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from wenzhen.errors import NotFound
from wenzhen.findings import Status
from wenzhen.policy.context import CONTEXT, context_of
from wenzhen.policy.evidence import (
    ANSWERED,
    STATUS_OF,
    SUSPECTED,
    VOLUNTEERED,
    Evidence,
    History,
    fit_history,
)
from wenzhen.policy.spec import ConditionSpec, PackSpec, SymptomSpec

_QUALIFIERS = re.compile("^(急性|小儿|儿童|婴幼儿|婴儿|[左右双]侧)+")
PRESENT_CODES = (VOLUNTEERED[Status.PRESENT], ANSWERED[Status.PRESENT])


class Reading(NamedTuple):
    """Evidence in a pack's terms."""

    history: dict[int, int]  # symptom id to status code, oldest first
    closed: list[int]  # symptoms that must not be asked: known, implied, or ruled out by age
    foreign: bool  # something is present that the pack knows nothing of
    context: dict[int, int]  # age, sex and duration, in the same form as `history`

    def inputs(self) -> History:
        """All that the graphs read."""
        return fit_history({**self.context, **self.history})


class Vocabulary:
    """A pack's symptoms and conditions, indexed for the turn-by-turn work."""

    def __init__(self, spec: PackSpec) -> None:
        self.spec = spec
        self.symptoms = tuple(symptom.name for symptom in spec.symptoms)
        self.conditions = tuple(condition.name for condition in spec.conditions)
        self.tokens = len(self.symptoms) + (len(CONTEXT) if spec.reads_context else 0)
        self._symptom_ids = _index(spec.symptoms, first=1)
        self._condition_ids = _index(spec.conditions, first=0)
        self._codes = {condition.name: condition.icd10 for condition in spec.conditions}
        self._incidental = {_fold(name) for name in spec.incidental}
        numbered = list(enumerate(spec.symptoms, 1))
        self._broader_ids = {_fold(name): id_ for id_, symptom in numbered for name in symptom.narrower}
        self._age_limits = {id_: s.max_age_days for id_, s in numbered if s.max_age_days is not None}
        self._least_ages = {id_: s.min_age_days for id_, s in numbered if s.min_age_days}
        self._sexes = {id_: s.sex for id_, s in numbered if s.sex}
        self._narrower_ids: dict[str, list[int]] = defaultdict(list)
        for id_, symptom in numbered:
            for name in symptom.implies:
                self._narrower_ids[_fold(name)].append(id_)
        self._settled = {
            (id_, code): self._settle(id_, status)
            for id_, _ in numbered
            for code, status in STATUS_OF.items()
        }

    def symptom_id(self, name: str, status: Status | None = None) -> int | None:
        """The id for a name or alias. A narrower name counts too, if it is present: 高热 shows 发热."""
        found = self._symptom_ids.get(name) or self._symptom_ids.get(_fold(name))
        if found is None and status is Status.PRESENT:
            return self._broader_ids.get(_fold(name))
        return found

    def match_symptom(self, name: str, status: Status | None = None) -> str | None:
        """The pack's own name for a symptom, or None. Give `status` to let narrower names match."""
        found = self.symptom_id(name, status)
        return None if found is None else self.symptoms[found - 1]

    def match_condition(self, name: str) -> str | None:
        """The pack's own name for a condition, or None."""
        found = self._condition_ids.get(name, self._condition_ids.get(_fold(name)))
        return None if found is None else self.conditions[found]

    def match_case(self, name: str, icd10: str = "") -> str | None:
        """The pack's condition for a recorded diagnosis: by its name, or else by its code."""
        return match_diagnosis(name, icd10, self.match_condition, self._codes)

    def condition(self, name: str) -> ConditionSpec:
        """A condition's code, department and basis."""
        found = self.match_condition(name)
        if found is None:
            raise NotFound(f"the pack has no condition {name!r}")
        return self.spec.conditions[self._condition_ids[found]]

    def require_symptom(self, name: str) -> int:
        """The id of a symptom that the pack must have."""
        found = self.symptom_id(name)
        if found is None:
            raise NotFound(f"the pack has no symptom {name!r}")
        return found

    def question(self, symptom: str) -> str:
        """How to ask about a symptom; empty for one that is never asked."""
        return self.spec.symptoms[self.require_symptom(symptom) - 1].question

    def settled_by(self, symptom: int, code: int) -> tuple[int, ...]:
        """The symptom itself, and all others that this status of it answers."""
        return self._settled[symptom, code]

    def read(self, evidence: Evidence) -> Reading:
        """Match the observations. A later one corrects one of the same name; between aliases, yes wins."""
        age = -math.inf if evidence.age_days is None else evidence.age_days
        outgrown = [symptom for symptom, limit in self._age_limits.items() if age > limit]
        history: dict[int, int] = {}
        closed, foreign = [*outgrown, *filter(None, map(self.symptom_id, evidence.settled))], False
        for observation in {each.symptom: each for each in evidence.observations}.values():
            status = observation.status
            symptom = self.symptom_id(observation.symptom, status)
            if symptom is None or symptom in outgrown:
                name = _fold(observation.symptom)
                if status is Status.PRESENT:
                    foreign = foreign or name not in self._incidental
                elif status is Status.ABSENT:
                    closed += self._narrower_ids.get(name, ())
            elif history.get(symptom) not in PRESENT_CODES:
                code = (ANSWERED if observation.asked else VOLUNTEERED)[status]
                maybe = (
                    observation.suspected and self.spec.hears_suspicion and code == ANSWERED[Status.UNSURE]
                )
                history[symptom] = SUSPECTED if maybe else code
        for entry in history.items():
            closed += self._settled[entry]
        if evidence.age_days is not None:
            closed += [symptom for symptom, limit in self._least_ages.items() if age < limit]
        if evidence.sex:
            closed += [symptom for symptom, sex in self._sexes.items() if sex != evidence.sex]
        places = context_of(evidence) if self.spec.reads_context else ()
        context = {len(self.symptoms) + 1 + place: VOLUNTEERED[Status.PRESENT] for place in places}
        return Reading(history, closed, foreign, context)

    def present(self, reading: Reading) -> set[str]:
        """The names of what is present, with their broader names."""
        found = (
            self.spec.symptoms[id_ - 1] for id_, code in reading.history.items() if code in PRESENT_CODES
        )
        return {name for symptom in found for name in (symptom.name, *symptom.implies)}

    def _settle(self, symptom: int, status: Status) -> tuple[int, ...]:
        spec = self.spec.symptoms[symptom - 1]
        if status is Status.PRESENT:
            return (symptom, *filter(None, map(self.symptom_id, spec.implies + spec.excludes)))
        if status is Status.ABSENT or self.spec.doubt_settles:
            return (symptom, *self._narrower_ids.get(_fold(spec.name), ()))
        return (symptom,)


def match_diagnosis(
    name: str, icd10: str, find: Callable[[str], str | None], codes: Mapping[str, str]
) -> str | None:
    """By name; by the name without 急性 or the like; by the one code that begins `icd10`; or by category."""
    if (found := find(name) or find(_QUALIFIERS.sub("", name))) or not icd10:
        return found
    fitting = [each for each, code in codes.items() if code and icd10.startswith(code)]
    fitting = fitting or [each for each, code in codes.items() if code[:3] == icd10[:3]]
    return fitting[0] if len(fitting) == 1 else None


def _fold(name: str) -> str:
    return name.strip().casefold()


def _index(entries: Sequence[SymptomSpec | ConditionSpec], first: int) -> dict[str, int]:
    """Ids by name. An exact name beats a folded one, which beats an alias."""
    numbered = list(enumerate(entries, first))[::-1]  # so that the earlier of two claims wins
    return {
        **{_fold(alias): id_ for id_, entry in numbered for alias in entry.aliases},
        **{_fold(entry.name): id_ for id_, entry in numbered},
        **{entry.name: id_ for id_, entry in numbered},
    }
