"""Fitting the few weights that join the signals, on questions that the networks never trained on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import logsumexp

from wenzhen.qa.asking import Shortlist, shortlist
from wenzhen.qa.bank import Bank
from wenzhen.qa.cascade import RANK_DEPTH
from wenzhen.qa.facts import FactReader
from wenzhen.qa.settings import Fusion, Linear, Scores
from wenzhen_models.datasets.qa import Pair, make_pools
from wenzhen_models.matcher.encoder import ANSWER, QUESTION
from wenzhen_models.matcher.questions import Asked, AskedBank, calibration_banks
from wenzhen_models.matcher.scoring import Scorer, first_stage, rerank

POOL_SIZE = 100
BY_QUESTION = (
    *("encoder", "likeness", "matcher"),
    *("overlap", "substitution", "unmatched"),
    *("shared", "added", "unknown", "dropped"),
)
# A wrong answer is far worse than none: the confidence is shifted so that this share of the questions that a
# bank cannot answer reach 0.5. Most of those in the calibration banks were written to look like a stored one.
MOST_WRONGLY_ANSWERED = 0.05
SHRINKAGE = 0.01  # keeps the weights finite when a few questions are all answered rightly


@dataclass(frozen=True)
class Judged:
    """The signals of one question's candidates, and which of them are right."""

    signals: dict[str, Scores]
    right: NDArray[np.bool_]


def calibrate(scorer: Scorer, held_out: Sequence[Sequence[Pair]], seed: int) -> Fusion:
    """Fit both stages of the ranking, and both kinds of confidence."""
    pools = [pool for pairs in held_out for pool in make_pools(list(pairs), POOL_SIZE, seed)]
    signals = first_stage(scorer, pools)
    by = fit_ranking([Judged(s.first, np.array(p.right)) for s, p in zip(signals, pools, strict=True)])
    rerank(scorer, pools, signals, by, RANK_DEPTH)
    reranked = []
    for each, pool in zip(signals, pools, strict=True):
        seen, known = ~np.isnan(each.matcher), each.first | {"matcher": each.matcher}
        reranked.append(
            Judged({name: values[seen] for name, values in known.items()}, np.array(pool.right)[seen])
        )
    return Fusion(
        shortlist=by,
        final=fit_ranking(reranked),
        # Halving the right answers' weight stands for a bank that cannot answer half of what it is asked.
        confidence_by_answer=fit_confidence(reranked, ["encoder", "matcher"], right_weight=0.5),
        confidence_by_question=fit_checked(judge_banks(scorer, by, calibration_banks()), BY_QUESTION),
    )


def fit_verified(scorer: Scorer, by: Linear) -> Linear:
    """The confidence of models that have a verifier."""
    judged = judge_banks(scorer, by, calibration_banks(), verify=True)
    return fit_checked(judged, (*BY_QUESTION, "verifier"))


def judge_banks(
    scorer: Scorer, by: Linear, banks: Sequence[AskedBank], verify: bool = False
) -> list[tuple[Asked, Shortlist]]:
    """Each question, with the shortlist and all the signals that `Ask` would weigh for it."""
    facts, judged = FactReader(), list[tuple[Asked, Shortlist]]()
    for each in banks:
        answers = scorer.vectors([entry.answer for entry in each.entries], ANSWER)
        stored = scorer.vectors([entry.question for entry in each.entries], QUESTION)
        stored = np.where([[bool(entry.question)] for entry in each.entries], stored, answers)
        bank, texts = Bank.of(each.entries, np.stack([stored, answers]), ""), [q.text for q in each.asked]
        queries = zip(texts, scorer.vectors(texts, QUESTION), strict=True)
        lists = [shortlist(bank, facts, by, *query) for query in queries]
        matches = scorer.match(texts, [[entry.answer for entry in found.entries] for found in lists])
        for found, matcher in zip(lists, matches, strict=True):
            found.signals["matcher"] = matcher
            if verify:
                found.signals.update(scorer.verify([found.question] * len(found.stored), found.stored))
        judged += zip(each.asked, lists, strict=True)
    return judged


def fit_checked(judged: Sequence[tuple[Asked, Shortlist]], names: Sequence[str]) -> Linear:
    """The confidence in an entry with a stored question, fitted on those with no conflict of facts."""
    questions, unanswerable = [], []
    for asked, found in judged:
        left = np.array([not conflict for conflict in found.conflicts])
        right = np.array([entry.id == asked.right for entry in found.entries])
        questions.append(Judged({name: found.signals[name][left] for name in names}, right[left]))
        unanswerable += [questions[-1]] * (not asked.right)
    fitted = fit_confidence(questions, names)
    tempting = [fitted(each.signals).max(initial=-100) for each in unanswerable]
    fitted.bias -= round(float(np.quantile(tempting, 1 - MOST_WRONGLY_ANSWERED)), 4)
    return fitted


def fit_ranking(questions: Sequence[Judged]) -> Linear:
    """The weights under which a softmax over each question's candidates best finds the right ones."""
    names = list(questions[0].signals)
    tables = [(_table(each, names), each.right) for each in questions if each.right.any()]

    def loss(weights: Scores) -> float:
        return sum(logsumexp(table @ weights) - logsumexp(table[right] @ weights) for table, right in tables)

    return _fit(loss, names, with_bias=False)


def fit_confidence(
    questions: Sequence[Judged], names: Sequence[str] = (), right_weight: float = 1.0
) -> Linear:
    """Logistic regression on whether a candidate is right."""
    names = names or list(questions[0].signals)
    table = np.concatenate([_table(each, names) for each in questions])
    right = np.concatenate([each.right for each in questions])

    def loss(weights: Scores) -> float:
        logits = table @ weights[:-1] + weights[-1]
        return float(np.where(right, right_weight * np.logaddexp(0, -logits), np.logaddexp(0, logits)).sum())

    return _fit(loss, names, with_bias=True)


def _table(question: Judged, names: Sequence[str]) -> Scores:
    return np.stack([question.signals[name] for name in names], axis=1).astype(np.float64)


def _fit(loss: Callable[[Scores], float], names: Sequence[str], with_bias: bool) -> Linear:
    """Every weight stays above zero: more of a signal is never worse, and a noisy one still breaks ties."""
    count = len(names)
    bounds = [(1e-3, None)] * count + [(None, None)] * with_bias
    fitted = minimize(
        lambda w: loss(w) + SHRINKAGE * (w[:count] ** 2).sum(), np.ones(len(bounds)), bounds=bounds
    ).x
    values = [round(float(value), 4) for value in fitted]
    return Linear(weights=dict(zip(names, values[:count], strict=True)), bias=values[-1] if with_bias else 0)
