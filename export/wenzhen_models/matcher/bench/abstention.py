"""Precision against coverage for banks without stored questions, which can answer half of the questions."""

import numpy as np

from wenzhen.qa.entries import Entry
from wenzhen_models.matcher.bench.report import print_table, share
from wenzhen_models.matcher.bench.setup import Setup
from wenzhen_models.matcher.calibration import judge_banks
from wenzhen_models.matcher.questions import Asked, AskedBank

THRESHOLDS = (0.3, 0.5, 0.7, 0.9)
BANK_SIZE = 100


def run(setup: Setup) -> None:
    pools, banks = setup.sets[0].dev, []
    for start in range(0, len(pools), 2 * BANK_SIZE):
        part = list(enumerate(pools[start : start + 2 * BANK_SIZE]))
        entries = [Entry(str(n), "", pool.candidates[pool.right.index(True)]) for n, pool in part[::2]]
        banks.append(AskedBank("", entries, [Asked(p.question, "" if n % 2 else str(n)) for n, p in part]))
    outcomes = []
    for asked, found in judge_banks(setup.scorer, setup.fusion.shortlist, banks):
        chances = setup.fusion.confidence_by_answer.probability(found.signals)
        chances[list(map(bool, found.conflicts))] = 0
        outcomes.append((chances.max(), found.entries[chances.argmax()].id == asked.right, bool(asked.right)))
    confidence, right, answerable = map(np.array, zip(*outcomes, strict=True))
    rows = []
    for threshold in THRESHOLDS:
        given = confidence >= threshold
        precision = share(right[given].sum(), given.sum())
        rows.append((threshold, f"{given.mean():.2f}", precision, f"{given[~answerable].mean():.2f}"))
    title = f"{len(pools)} dev questions of {setup.sets[0].name}, to banks of half of their answers"
    print_table(title, ["Confidence", "Answered", "Precision", "Unanswerable, yet answered"], rows)
