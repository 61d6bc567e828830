"""A new pack beside the current one, on visits that neither was trained on."""

import random
from collections import Counter
from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import replace
from pathlib import Path

from wenzhen.concepts import ConceptTable
from wenzhen.errors import InvalidInput
from wenzhen.inference import Repository
from wenzhen.policy import Evidence, Policy
from wenzhen.reader import Reader
from wenzhen.simulator.cases import Case
from wenzhen.simulator.labels import relabelled
from wenzhen.simulator.metrics import summarise
from wenzhen.simulator.patient import PatientKind
from wenzhen_models.checkpoint import load_checkpoint
from wenzhen_models.datasets.openings import read_openings
from wenzhen_models.diagnosis import tables
from wenzhen_models.diagnosis.cohort import labelled_opening, typed_opening
from wenzhen_models.diagnosis.openings import read_opening
from wenzhen_models.diagnosis.scoring import SURE, Scores, is_first, is_in_three, lead
from wenzhen_models.diagnosis.seen import SEEN_FILE, digest, read_seen
from wenzhen_models.diagnosis.served import policy_in, policy_of, score_served

MOST_VISITS = 2000  # more would narrow the margins by little, and take minutes
FEWEST_VISITS = 30  # below this, the margins themselves cannot be trusted
CONDITIONS_SHOWN = 20


async def compare(
    current: str, new: str, models: Path | None, cases: Sequence[Case], concepts: ConceptTable
) -> list[str]:
    """The report, as blocks of Markdown. Each pack is a checkpoint's folder, or a name in `models`."""
    repository = Repository(models) if models else Repository.shipped()
    seen = _seen(current, repository) | _seen(new, repository)
    unseen = [case for case in cases if digest(case) not in seen]
    if not unseen:
        raise InvalidInput(
            "a pack was trained on all of these visits; give later ones, or train with --hold-out"
        )
    visits = random.Random(0).sample(unseen, min(len(unseen), MOST_VISITS))
    visits = [replace(case, id=str(number)) for number, case in enumerate(visits)]  # ids may repeat
    reader = Reader(concepts)
    async with _open(current, repository) as before, _open(new, repository) as after:
        visits = relabelled(
            visits, lambda name, code: before.pack.match_case(name, code) or after.pack.match_case(name, code)
        )
        openings = [(case, _opening(case, reader)) for case in visits]
        old, fresh = [
            await score_served(each, concepts, openings, PatientKind.DENYING, 0) for each in (before, after)
        ]
        breadth = [await _breadth(each, reader) for each in (before, after)]
    return [
        f"{len(visits):,} visits of {len(cases):,}; {len(cases) - len(unseen):,} were trained on, "
        "and are left out. Each opens with its chief complaint, and denies what its record does not mention.",
        _totals(old, fresh, breadth),
        _by_condition(old, fresh),
        _verdict(old, fresh),
    ]


def _open(pack: str, repository: Repository) -> AbstractAsyncContextManager[Policy]:
    if not Path(pack).is_dir():
        return policy_in(repository, pack)
    checkpoint = load_checkpoint(Path(pack))
    if checkpoint.kind != "pack":
        raise InvalidInput(f"{pack} is a {checkpoint.kind} checkpoint, not a pack")
    return policy_of(checkpoint)


def _seen(pack: str, repository: Repository) -> set[str]:
    named = not Path(pack).is_dir() and repository.manifest(pack)
    path = repository.release(pack).asset(SEEN_FILE) if named else Path(pack, SEEN_FILE)
    return read_seen(path) if path.is_file() else set()


def _opening(case: Case, reader: Reader) -> Evidence:
    if not case.self_report.strip():
        return labelled_opening(case)
    return typed_opening(case, read_opening(case.self_report, reader))


async def _breadth(policy: Policy, reader: Reader) -> float:
    """A clinic's visits seldom hold the rarer conditions, so written openings stand in for those."""
    cases, hits = read_openings("development"), 0
    for case in cases:
        ranking = (await policy.rank(read_opening(case.self_report, reader))).conditions[:3]
        hits += policy.pack.match_condition(case.condition) in [each.name for each in ranking]
    return hits / len(cases)


def _totals(old: Scores, new: Scores, breadth: Sequence[float]) -> str:
    both, share = (old, new), tables.share
    metrics = [summarise(each.outcomes) for each in both]
    rows = [
        ("The diagnosis is first", *(share(m.accuracy) for m in metrics), tables.signed(*lead(new, old))),
        (
            "In the first three",
            *(share(m.top3) for m in metrics),
            tables.signed(*lead(new, old, is_in_three)),
        ),
        (
            f"A wrong one is first, at {SURE:.0%} or more",
            *(share(each.sure_and_wrong()) for each in both),
            "",
        ),
        ("No ranking", *(share(each.unranked()) for each in both), ""),
        ("Symptom questions", *(f"{m.questions:.1f}" for m in metrics), ""),
        ("Written openings of 78 conditions, in the first three", *map(share, breadth), ""),
    ]
    return tables.table(("", "Current", "New", "Change, with its 95% margin"), rows)


def _by_condition(old: Scores, new: Scores) -> str:
    return tables.table(
        ("First / first three", "Visits", "Current", "New"),
        (
            (name, count, tables.top1_and_top3(old, name), tables.top1_and_top3(new, name))
            for name, count in Counter(old.conditions).most_common(CONDITIONS_SHOWN)
        ),
    )


def _verdict(old: Scores, new: Scores) -> str:
    if len(new.outcomes) < FEWEST_VISITS:
        return f"These visits are too few to tell the packs apart: that takes {FEWEST_VISITS} or more."
    leads = [lead(new, old, measure) for measure in (is_first, is_in_three)]
    if any(change < -margin for change, margin in leads):
        return "The new pack is worse on these visits."
    if any(change > margin for change, margin in leads):
        return "The new pack is better on these visits."
    return "These visits cannot tell the two packs apart."
