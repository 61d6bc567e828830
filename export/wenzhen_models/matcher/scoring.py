"""Scoring many pools in torch, each text read once. Calibration and the benchmarks rest on it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
import torch

from wenzhen.qa.cascade import best, final_scores
from wenzhen.qa.lexical import Bm25
from wenzhen.qa.models import Vectors
from wenzhen.qa.settings import Fusion, Linear, Scores
from wenzhen.qa.text import Tokens
from wenzhen_models.datasets.qa import Pool
from wenzhen_models.matcher.arcs import Parser
from wenzhen_models.matcher.cache import StateCache
from wenzhen_models.matcher.encoder import ANSWER, QUESTION, summarise
from wenzhen_models.matcher.matcher import Side, Text
from wenzhen_models.matcher.networks import Networks

TEXTS_PER_BATCH = 32
ANSWERS_IN_MEMORY = 1024


class Scorer:
    """The networks on cached states. With a `parser`, the GCN takes its arcs instead of predicted ones."""

    def __init__(self, networks: Networks, cache: StateCache, parser: Parser | None = None) -> None:
        self._networks, self._cache, self._parser = networks.eval(), cache, parser
        self._lengths = networks.config.question_length, networks.config.answer_length
        self._read = lru_cache(maxsize=100_000)(networks.tokenizer.read)

    @torch.no_grad()
    def vectors(self, texts: Sequence[str], side: int) -> Vectors:
        """The dual encoder's vector for each text."""
        tokens, found = self._prepare(texts, side), []
        for start in range(0, len(tokens), TEXTS_PER_BATCH):
            text = self._cache.get([each.ids for each in tokens[start : start + TEXTS_PER_BATCH]])
            summary = summarise(self._networks.matcher.terms, text.ids, text.states)
            found.append(self._networks.encoder(summary, side))
        return torch.cat(found).cpu().numpy()

    @torch.no_grad()
    def match(self, questions: Sequence[str], candidates: Sequence[Sequence[str]]) -> list[Scores]:
        """The matcher's score for each candidate of each question."""
        matcher, scores = self._networks.matcher, []
        separate = self._networks.config.separate_layers > 0
        self._prepare(questions, QUESTION)
        for group, texts in _groups(candidates):
            tokens = dict(zip(texts, self._prepare(texts, ANSWER), strict=True))
            readings = self._readings([*tokens.values()]) if separate else None
            rows = {text: row for row, text in enumerate(texts)}
            for number in group:
                asked, parts = self._load([self._read(questions[number], self._lengths[QUESTION])]), []
                reading = matcher.read(asked, QUESTION) if separate else None
                for start in range(0, len(candidates[number]), TEXTS_PER_BATCH):
                    batch = candidates[number][start : start + TEXTS_PER_BATCH]
                    answers = self._load([tokens[text] for text in batch])
                    again = torch.zeros_like(answers.ids[:, 0])
                    if reading is None or readings is None:
                        parts.append(matcher(asked[again], answers)[0])
                        continue
                    chosen = readings[again.new_tensor([rows[text] for text in batch])]
                    probability = matcher.read_jointly(asked[again], answers)[0]
                    parts.append(matcher.compare(reading[again], chosen)[0] + probability)
                scores.append(torch.cat(parts).cpu().numpy())
        return scores

    @torch.no_grad()
    def verify(self, questions: Sequence[str], stored: Sequence[str]) -> dict[str, Scores]:
        """What `QaModels.verify` gives, for each pair of a question and a stored one."""
        verifier, log_odds = self._networks.verifier, []
        assert verifier is not None
        sides = [self._prepare(texts, QUESTION) for texts in (questions, stored)]
        for start in range(0, len(questions), TEXTS_PER_BATCH):
            first, second = (self._load(side[start : start + TEXTS_PER_BATCH]) for side in sides)
            log_odds.append(verifier(first.ids, first.states, second.ids, second.states)[:, 0])
        likeness = (self.vectors(questions, QUESTION) * self.vectors(stored, QUESTION)).sum(1)
        return {"verifier": torch.cat(log_odds).cpu().numpy(), "likeness": likeness}

    def _prepare(self, texts: Sequence[str], side: int) -> list[Tokens]:
        tokens = [self._read(text, self._lengths[side]) for text in texts]
        self._cache.fill(each.ids for each in tokens)
        if self._parser:
            self._parser.parse(tokens)
        return tokens

    def _load(self, tokens: Sequence[Tokens], length: int | None = None) -> Text:
        text = self._cache.get([each.ids for each in tokens], length)
        return replace(text, heads=self._parser.lookup(text.ids)) if self._parser else text

    def _readings(self, tokens: Sequence[Tokens]) -> Side:
        batches = (
            tokens[start : start + TEXTS_PER_BATCH] for start in range(0, len(tokens), TEXTS_PER_BATCH)
        )
        parts = [self._networks.matcher.read(self._load(b, self._lengths[ANSWER]), ANSWER) for b in batches]
        return Side(*map(torch.cat, zip(*(vars(part).values() for part in parts), strict=True)))


def _groups(candidates: Sequence[Sequence[str]]) -> Iterator[tuple[list[int], list[str]]]:
    """Runs of pools, with the answers that they hold between them."""
    group: list[int] = []
    texts: set[str] = set()
    for number, pool in enumerate(candidates):
        group.append(number)
        texts.update(pool)
        if len(texts) >= ANSWERS_IN_MEMORY or number == len(candidates) - 1:
            yield group, sorted(texts)
            group, texts = [], set()


@dataclass
class Signals:
    """What the cascade knows of a pool. `matcher` is NaN where it has not looked."""

    first: dict[str, Scores]
    matcher: Scores

    def cascade(self, fusion: Fusion, depth: int) -> Scores:
        """The scores that `Rank` gives at this depth."""
        shortlist = best(fusion.shortlist(self.first), depth)
        return final_scores(fusion, self.first, shortlist, self.matcher[shortlist])


def first_stage(scorer: Scorer, pools: Sequence[Pool]) -> list[Signals]:
    """BM25 and the dual encoder on every candidate."""
    texts = sorted({text for pool in pools for text in pool.candidates}, key=len)
    answers = dict(zip(texts, scorer.vectors(texts, ANSWER), strict=True))
    signals = []
    for pool, asked in zip(pools, scorer.vectors([pool.question for pool in pools], QUESTION), strict=True):
        first = {
            "encoder": np.stack([answers[text] for text in pool.candidates]) @ asked,
            "bm25": Bm25.of(pool.candidates).scores(pool.question),
        }
        signals.append(Signals(first, np.full(len(pool.candidates), np.nan)))
    return signals


def rerank(scorer: Scorer, pools: Sequence[Pool], signals: Sequence[Signals], by: Linear, depth: int) -> None:
    """Fill in the matcher's scores for the best `depth` of each pool."""
    shortlists = [best(by(each.first), depth) for each in signals]
    texts = [
        [pool.candidates[place] for place in places] for pool, places in zip(pools, shortlists, strict=True)
    ]
    scores = scorer.match([pool.question for pool in pools], texts)
    for each, places, found in zip(signals, shortlists, scores, strict=True):
        each.matcher[places] = found
