"""Ranking metrics with their intervals, and the tables that show them."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from wenzhen.qa.settings import Scores
from wenzhen_models.datasets.qa import Pool
from wenzhen_models.intervals import wilson_interval
from wenzhen_models.matcher.deep.shortlists import Shortlist

Ranks = NDArray[np.int_]


def ranks(pools: Sequence[Pool], scores: Iterable[Scores]) -> Ranks:
    """The place of each pool's best right answer, from 1. A tie is a miss, and so is a score that is NaN."""
    places = []
    for pool, each in zip(pools, scores, strict=True):
        right = np.array(pool.right)
        places.append(1 + np.sum(~(each[~right] < each[right].max())))
    return np.array(places)


def share(hits: int, total: int) -> str:
    """A share with its 95% Wilson interval."""
    if not total:
        return "none"
    low, high = wilson_interval(hits, total)
    return f"{hits / total:.3f} ({low:.2f} to {high:.2f})"


def mean(values: Scores, sign: str = "") -> str:
    """A mean with the half-width of its normal 95% interval."""
    return f"{values.mean():{sign}.3f} ± {1.96 * values.std(ddof=1) / len(values) ** 0.5:.3f}"


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a Markdown table, each row as soon as it is known."""
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n{'|---' * len(header)}|", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)


def print_ranks(title: str, systems: Mapping[str, Ranks] | Iterable[tuple[str, Ranks]]) -> None:
    """Compare systems on the same pools. The last column pairs each with the first, question by question."""

    def rows() -> Iterable[Sequence[object]]:
        first = None
        for name, places in systems.items() if isinstance(systems, Mapping) else systems:
            hits = (places == 1).astype(float)
            change = "" if first is None else mean(hits - first, "+")
            first = hits if first is None else first
            yield (
                name,
                share(int(hits.sum()), len(hits)),
                mean(1 / places),
                f"{(places <= 10).mean():.3f}",
                change,
            )

    print_table(title, ["", "ACC@1", "MRR", "Top 10", "ACC@1 against the first row"], rows())


def print_firsts(
    title: str, lists: Sequence[Shortlist], systems: Mapping[str, Sequence[Scores]], questions: int
) -> None:
    """How often each system puts a right answer first. The `questions` beyond the lists count as misses."""
    pools = [Pool(each.question, tuple(each.candidates), tuple(each.right)) for each in lists]
    hits = {
        name: np.pad(ranks(pools, each) == 1, (0, questions - len(pools))) for name, each in systems.items()
    }
    first = next(iter(hits.values())).astype(float)
    rows = [(name, share(int(each.sum()), questions), mean(each - first, "+")) for name, each in hits.items()]
    chance = sum(np.mean(pool.right) for pool in pools) / questions
    header = ["", "ACC@1", "Against the first row"]
    print_table(f"{title}, {questions} questions", header, [*rows, ("Chance", f"{chance:.3f}", "")])
