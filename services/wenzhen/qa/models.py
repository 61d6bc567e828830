"""The light stage's graphs, called with texts: the encoder, the matcher and the verifier."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray

from wenzhen.errors import NotReady
from wenzhen.inference import Inference, Release, Repository, Tensors
from wenzhen.qa.settings import SETTINGS_FILE, TOKENIZER_FILE, Scores, Settings
from wenzhen.qa.text import TextEncoder, Tokens, bucket, pad

BUNDLE = "qa"
# A request sends one small batch at a time, so that a long one takes turns with the rest.
TEXTS_PER_CALL = 8
CALLS_IN_FLIGHT = 8
REMEMBERED_ANSWERS = 256  # about 90 MB of BERT-base states
VECTORS_PER_STATE = 32  # a vector is small, so many more of them are remembered

Vectors = NDArray[np.float32]


@dataclass(frozen=True)
class Encoded:
    """One text as the encoder read it. The vector has unit length."""

    tokens: Tokens
    states: Vectors
    vector: Vectors


@dataclass(frozen=True)
class Match:
    """The matcher's score for a pair, and its attention [question tokens, answer tokens] without markers."""

    score: float
    attention: Vectors


def current_release(repository: Repository) -> Release:
    """The QA bundle's current version."""
    if repository.manifest(BUNDLE) is None:
        raise NotReady("the QA models are not built; run `make export` in a checkout (see docs/qa.md)")
    return repository.release(BUNDLE)


class QaModels:
    """One release of the QA bundle. It remembers states of the bank's texts, and never of what was asked."""

    def __init__(self, release: Release, inference: Inference, remembered: int = REMEMBERED_ANSWERS) -> None:
        self.release = release
        self.settings = Settings.parse(release.asset(SETTINGS_FILE).read_bytes())
        self.tokenizer = TextEncoder(release.asset(TOKENIZER_FILE).read_text("utf-8"))
        self._inference = inference
        self._turns = asyncio.Semaphore(CALLS_IN_FLIGHT)
        self._recent: LRUCache[str, Encoded] = LRUCache(remembered)
        self._stored: LRUCache[str, Encoded] = LRUCache(remembered)
        self._vectors: LRUCache[str, tuple[Vectors, bool]] = LRUCache(remembered * VECTORS_PER_STATE)

    async def question(self, text: str) -> Encoded:
        """Encode one question."""
        (encoded,) = [encoded async for _, encoded in self.questions([text])]
        return encoded

    def questions(self, texts: Sequence[str]) -> AsyncIterator[tuple[int, Encoded]]:
        """Encode questions, giving each with its place in `texts`, in no set order."""
        return self._encode(texts, self.settings.question_length, "question_vector")

    async def answers(self, texts: Sequence[str]) -> AsyncIterator[tuple[int, Encoded]]:
        """Encode answers, giving each with its place in `texts`, in no set order."""
        length, new = self.settings.answer_length, []
        keys = [TextEncoder.head(text, length) for text in texts]
        for place, key in enumerate(keys):
            if key in self._recent:
                yield place, self._recent[key]
            else:
                new.append(place)
        async for index, encoded in self._encode([texts[place] for place in new], length, "answer_vector"):
            self._recent[keys[new[index]]] = encoded
            yield new[index], encoded

    async def answer_vectors(self, texts: Sequence[str]) -> tuple[Vectors, list[bool]]:
        """Each answer's vector, and whether it was truncated."""
        keys = [TextEncoder.head(text, self.settings.answer_length) for text in texts]
        found = {key: self._vectors[key] for key in keys if key in self._vectors}
        new = [key for key in keys if key not in found]
        async for place, answer in self.answers(new):
            found[new[place]] = self._vectors[new[place]] = answer.vector, answer.tokens.truncated
        return np.stack([found[key][0] for key in keys]), [found[key][1] for key in keys]

    async def match(self, question: Encoded, answers: Sequence[Encoded]) -> list[Match]:
        """Score each answer against the question."""
        matches = {}
        for places in _batches([answer.tokens for answer in answers]):
            inputs = {
                **_side("question", [question] * len(places)),
                **_side("answer", [answers[place] for place in places]),
            }
            outputs = await self._infer("matcher", inputs)
            for place, score, attention in zip(places, outputs["score"], outputs["attention"], strict=True):
                inner = attention[1 : len(question.states) - 1, 1 : len(answers[place].states) - 1]
                matches[place] = Match(float(score[0]), inner.copy())
        return [matches[place] for place in range(len(answers))]

    async def score(self, question: Encoded, texts: Sequence[str]) -> tuple[Scores, NDArray[np.bool_]]:
        """The matcher's score for each text, and whether it was truncated. Memory does not grow with them."""
        scores, truncated = np.zeros(len(texts)), np.zeros(len(texts), bool)
        for start in range(0, len(texts), 8 * TEXTS_PER_CALL):
            chunk = texts[start : start + 8 * TEXTS_PER_CALL]
            encoded = {start + place: answer async for place, answer in self.answers(chunk)}
            scores[list(encoded)] = [match.score for match in await self.match(question, [*encoded.values()])]
            truncated[list(encoded)] = [answer.tokens.truncated for answer in encoded.values()]
        return scores, truncated

    async def verify(self, question: str, stored: Sequence[str]) -> dict[str, Scores]:
        """For each stored question, the `verifier`'s log-odds that it means the same, and its `likeness`."""
        known = {text: self._stored[text] for text in stored if text in self._stored}
        new = [question, *(set(stored) - known.keys())]
        encoded = {place: each async for place, each in self.questions(new)}
        for place, text in enumerate(new[1:], 1):
            known[text] = self._stored[text] = encoded[place]
        asked, others, log_odds = encoded[0], [known[text] for text in stored], np.zeros(len(stored))
        for places in _batches([other.tokens for other in others]):
            inputs = {
                **_side("question", [asked] * len(places)),
                **_side("stored", [others[place] for place in places]),
            }
            log_odds[places] = (await self._infer("verifier", inputs))["log_odds"][:, 0]
        return {"verifier": log_odds, "likeness": np.array([other.vector @ asked.vector for other in others])}

    async def _encode(
        self, texts: Sequence[str], length: int, output: str
    ) -> AsyncIterator[tuple[int, Encoded]]:
        if not texts:
            return
        tokens = await asyncio.to_thread(lambda: [self.tokenizer.read(text, length) for text in texts])
        for places in _batches(tokens):
            rows = [tokens[place].ids for place in places]
            outputs = await self._infer("encoder", {"ids": pad(rows, bucket(len(rows[0])))})
            for place, states, vector in zip(places, outputs["states"], outputs[output], strict=True):
                yield place, Encoded(tokens[place], states[: len(tokens[place].ids)].copy(), vector.copy())

    async def _infer(self, role: str, inputs: Tensors) -> Tensors:
        async with self._turns:
            return await self._inference.infer(self.release.model(role), self.release.version, inputs)


def _batches(texts: Sequence[Tokens]) -> Iterator[list[int]]:
    """The texts' places, in batches that share a padded length."""
    by_length = defaultdict(list)
    for place, tokens in enumerate(texts):
        by_length[bucket(len(tokens.ids))].append(place)
    for places in by_length.values():
        for start in range(0, len(places), TEXTS_PER_CALL):
            yield places[start : start + TEXTS_PER_CALL]


def _side(name: str, texts: Sequence[Encoded]) -> Tensors:
    ids = pad([text.tokens.ids for text in texts], bucket(len(texts[0].states)))
    states = np.zeros((*ids.shape, texts[0].states.shape[1]), np.float32)
    for row, text in zip(states, texts, strict=True):
        row[: len(text.states)] = text.states
    return {f"{name}_ids": ids, f"{name}_states": states}
