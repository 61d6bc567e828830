"""Ranking in stages: BM25 and the dual encoder pick a shortlist, and the light matcher reranks it.

Where the deep matcher is installed, it then reorders the best few.
"""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from wenzhen.qa.deep import DeepModel
from wenzhen.qa.lexical import Bm25
from wenzhen.qa.models import QaModels
from wenzhen.qa.settings import Fusion, Linear, Scores

# Ranking has encoded every candidate already, so reranking one more costs little.
RANK_DEPTH = 20
DEEP_DEPTH = 5


@dataclass(frozen=True)
class Placed:
    """A candidate's final score, and whether the light matcher and the deep one had a part in it."""

    score: float
    reranked: bool
    truncated: bool
    deep: bool = False


def best(scores: Scores, count: int) -> NDArray[np.intp]:
    """The places of the `count` highest scores, highest first."""
    places = np.argpartition(-scores, count)[:count] if count < len(scores) else np.arange(len(scores))
    return places[np.lexsort((places, -scores[places]))]


def final_scores(
    fusion: Fusion, signals: dict[str, Scores], shortlist: NDArray[np.intp], matcher: Scores
) -> Scores:
    """One score for each candidate. The rest keep their first-stage order, below the whole shortlist."""
    scores = fusion.shortlist(signals).astype(np.float64)
    reranked = fusion.final(
        {name: values[shortlist] for name, values in signals.items()} | {"matcher": matcher}
    )
    scores += reranked.min() - scores[shortlist].min() - 1
    scores[shortlist] = reranked
    return scores


def deep_scores(fusion: Linear, scores: Scores, few: NDArray[np.intp], deep: Scores) -> Scores:
    """The scores with the best `few` reordered. They stay above all the rest."""
    fused, scores = fusion({"light": scores[few], "deep": deep}), scores.copy()
    scores[few] = fused - fused.min() + scores[few].min()
    return scores


async def rank(
    models: QaModels,
    question: str,
    candidates: Sequence[str],
    depth: int = RANK_DEPTH,
    deep: DeepModel | None = None,
) -> list[Placed]:
    """Score the candidates, the best `depth` of them with the matcher. Their order makes no difference."""
    texts = sorted(set(candidates))
    asked = await models.question(question)
    vectors, truncated = await models.answer_vectors(texts)
    cosines = vectors @ asked.vector
    signals = {"encoder": cosines, "bm25": await asyncio.to_thread(lambda: Bm25.of(texts).scores(question))}
    fusion = models.settings.fusion
    shortlist = best(fusion.shortlist(signals), depth)
    matcher, _ = await models.score(asked, [texts[place] for place in shortlist])
    scores, reranked = final_scores(fusion, signals, shortlist, matcher), set(shortlist.tolist())
    few = best(scores, min(DEEP_DEPTH, len(shortlist)) if deep else 0)
    if deep:
        found, cut = await deep.score(models.tokenizer, question, [texts[place] for place in few])
        scores = deep_scores(deep.settings.fusion, scores, few, found)
        for place in few[cut]:
            truncated[place] = True
    placed = {
        text: Placed(float(scores[place]), place in reranked, truncated[place], place in few)
        for place, text in enumerate(texts)
    }
    return [placed[text] for text in candidates]
