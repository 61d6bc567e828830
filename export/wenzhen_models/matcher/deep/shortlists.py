"""What the deep stage learns from and is judged on: the candidates that the light stage finds hardest."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wenzhen.qa.cascade import RANK_DEPTH, best
from wenzhen.qa.lexical import Bm25
from wenzhen.qa.settings import Fusion
from wenzhen_models.datasets.qa import Pair, Pool, make_pools
from wenzhen_models.matcher.calibration import POOL_SIZE
from wenzhen_models.matcher.encoder import ANSWER, QUESTION
from wenzhen_models.matcher.scoring import Scorer, first_stage, rerank


@dataclass(frozen=True)
class Shortlist:
    """A question's few candidates, with the light stage's score for each."""

    question: str
    candidates: list[str]
    right: list[bool]
    light: list[float]


def best_few(scorer: Scorer, fusion: Fusion, pools: Sequence[Pool], count: int) -> list[Shortlist]:
    """What the deep stage is given in service. The right answer may not be among them."""
    signals = first_stage(scorer, pools)
    rerank(scorer, pools, signals, fusion.shortlist, RANK_DEPTH)
    found = []
    for pool, each in zip(pools, signals, strict=True):
        scores = each.cascade(fusion, RANK_DEPTH)
        found.append(_shortlist(pool, best(scores, count).tolist(), scores))
    return found


def random_pools(sets: Sequence[Sequence[Pair]], count: int, seed: int) -> list[Pool]:
    """Pools for the first `count` pairs. A larger count only adds pools, so cached states stay of use."""
    return [pool for pairs in sets for pool in make_pools(list(pairs), POOL_SIZE, seed)][:count]


def mine(scorer: Scorer, fusion: Fusion, pools: Sequence[Pool], negatives: int) -> list[Shortlist]:
    """Each pool's right answer first, then the wrong ones that the first stage likes best."""
    texts = sorted({text for pool in pools for text in pool.candidates}, key=lambda text: (len(text), text))
    rows, found = {text: row for row, text in enumerate(texts)}, []
    answers, index = (
        scorer.vectors(texts, ANSWER),
        Bm25.of(texts),
    )  # an index for each pool would take minutes
    for pool, asked in zip(pools, scorer.vectors([pool.question for pool in pools], QUESTION), strict=True):
        chosen = [rows[text] for text in pool.candidates]
        lexical = index.scores(pool.question)[chosen]
        scores = fusion.shortlist(
            {"encoder": answers[chosen] @ asked, "bm25": lexical / (lexical.max() or 1)}
        )
        wrong = [place for place in best(scores, negatives + 1).tolist() if not pool.right[place]]
        found.append(_shortlist(pool, [pool.right.index(True), *wrong[:negatives]], scores))
    return found


def _shortlist(pool: Pool, places: list[int], scores: np.ndarray) -> Shortlist:
    candidates, right = [pool.candidates[p] for p in places], [pool.right[p] for p in places]
    return Shortlist(pool.question, candidates, right, scores[places].tolist())
