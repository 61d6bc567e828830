"""An answer bank in memory: building it, and searching it."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from wenzhen.qa.cascade import best
from wenzhen.qa.entries import Entry
from wenzhen.qa.glossary import shipped_glossary
from wenzhen.qa.lexical import SEARCHED_CHARACTERS, Bm25
from wenzhen.qa.models import QaModels, Vectors
from wenzhen.qa.settings import Linear
from wenzhen.qa.text import question_key

ENTRIES_PER_STEP = 256


@dataclass(frozen=True)
class Bank:
    """Entries with a row each in `vectors`: the stored question's vector, then the answer's."""

    entries: Sequence[Entry]
    vectors: Vectors  # 2, entries, width; an entry without a question has its answer's vector twice
    bm25: Bm25
    encoder: str

    @classmethod
    def of(cls, entries: Sequence[Entry], vectors: Vectors, encoder: str) -> "Bank":
        """Add the keyword index, over the stored questions as well as the answers."""
        return cls(entries, vectors, Bm25.of(map(_searched_text, entries)), encoder)

    def asking(self, question: str) -> list[int]:
        """The places of the entries that store this very question, whatever its punctuation."""
        return self._by_question.get(question_key(question), [])

    @cached_property
    def _by_question(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for place, entry in enumerate(self.entries):
            for key in {question_key(wording) for wording in (entry.question, *entry.wordings)} - {""}:
                found[key].append(place)
        return dict(found)

    def search(self, by: Linear, question: str, vector: Vectors, depth: int) -> NDArray[np.intp]:
        """The first stage: the places of the `depth` likeliest entries."""
        signals = {"encoder": (self.vectors @ vector).mean(axis=0), "bm25": self.bm25.scores(question)}
        return best(by(signals), depth)


async def build_bank(
    models: QaModels,
    entries: Sequence[Entry],
    earlier: Bank | None = None,
    advance: Callable[[int], object] = lambda count: None,
) -> Bank:
    """Encode the entries that `earlier` lacks. `advance` hears how many more are done."""
    known: dict[tuple[str, str], Vectors] = {}
    if earlier and earlier.encoder == models.settings.encoder:
        known = {(e.question, e.answer): earlier.vectors[:, place] for place, e in enumerate(earlier.entries)}
    new = [entry for entry in entries if (entry.question, entry.answer) not in known]
    advance(len(entries) - len(new))
    for start in range(0, len(new), ENTRIES_PER_STEP):
        step = new[start : start + ENTRIES_PER_STEP]
        asking = [entry.question for entry in step if entry.question]
        questions = {asking[place]: encoded.vector async for place, encoded in models.questions(asking)}
        async for place, answer in models.answers([entry.answer for entry in step]):
            question = step[place].question
            known[question, step[place].answer] = np.stack(
                [questions.get(question, answer.vector), answer.vector]
            )
            advance(1)

    def assemble() -> Bank:
        vectors = np.stack([known[entry.question, entry.answer] for entry in entries], axis=1)
        return Bank.of(entries, vectors, models.settings.encoder)

    return await asyncio.to_thread(assemble)


def _searched_text(entry: Entry) -> str:
    """The question's wordings, the glossary's names for what they mention, and then the answer."""
    asked = " ".join((entry.question, *entry.wordings))[: SEARCHED_CHARACTERS // 2]
    names = {term.name for term in shipped_glossary().find(asked) if term.name not in asked}
    return " ".join((asked, *sorted(names), entry.answer))
