"""Answering a question from a bank: with an answer that was checked, with questions to pick from, or not."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from wenzhen.qa.bank import Bank
from wenzhen.qa.cascade import best
from wenzhen.qa.entries import Entry
from wenzhen.qa.facts import READ_CHARACTERS, FactReader, Facts, differences
from wenzhen.qa.lexical import overlap, substitution, unmatched
from wenzhen.qa.models import QaModels, Vectors
from wenzhen.qa.settings import Fusion, Linear, Scores

ASK_DEPTH = 8
DEFAULT_CONFIDENCE = 0.5
DEFAULT_ANSWERS = 3
OFFER_CONFIDENCE = 0.02
MOST_OFFERED = 3


@dataclass(frozen=True)
class Answer:
    """An entry, with the chance that it answers the question. `truncated`: the models read only its start."""

    entry: Entry
    confidence: float
    truncated: bool


@dataclass(frozen=True)
class Reply:
    """Answers, best first; or else entries whose questions the asker may have meant."""

    answers: list[Answer] = field(default_factory=list)
    offered: list[Entry] = field(default_factory=list)


@dataclass(frozen=True)
class Shortlist:
    """The likeliest entries, with all that is known of them before the matcher and the verifier run.

    `question` and `stored` are in the glossary's words. Of an entry's wordings, `stored` has the nearest.
    """

    question: str
    entries: list[Entry]
    stored: list[str]
    exact: list[bool]
    conflicts: list[str]
    signals: dict[str, Scores]


async def ask(
    models: QaModels,
    bank: Bank,
    facts: FactReader,
    question: str,
    age_days: int | None = None,
    depth: int = ASK_DEPTH,
    min_confidence: float = DEFAULT_CONFIDENCE,
) -> Reply:
    """Shortlist the entries, check each against the question, and decide."""
    fusion, asked = models.settings.fusion, await models.question(question)
    found = await asyncio.to_thread(
        shortlist, bank, facts, fusion.shortlist, question, asked.vector, age_days, depth
    )
    signals = dict(found.signals)
    signals["matcher"], truncated = await models.score(asked, [entry.answer for entry in found.entries])
    if fusion.confidence_verified and any(found.stored):
        signals |= await models.verify(found.question, found.stored)
    # What was not read may be what makes the difference.
    unread = asked.tokens.truncated or len(question) > READ_CHARACTERS
    return decide(found, confidences(fusion, signals, found.entries), truncated, min_confidence, unread)


def shortlist(
    bank: Bank,
    facts: FactReader,
    by: Linear,
    question: str,
    vector: Vectors,
    age_days: int | None = None,
    depth: int = ASK_DEPTH,
) -> Shortlist:
    """Search the bank, and compare the question's facts with those of each entry found."""
    asked = facts.read(question)
    exact = bank.asking(question)[:depth]
    likely = bank.search(by, f"{question[:READ_CHARACTERS]} {asked.standard}", vector, depth)
    places = list(dict.fromkeys([*exact, *likely.tolist()]))[:depth]
    entries = [bank.entries[place] for place in places]
    stored = [_nearest(facts, asked, entry) for entry in entries]
    sides = [(wording, facts.stored(entry.answer)) for wording, entry in zip(stored, entries, strict=True)]
    compared = [differences(asked, wording, answer, age_days) for wording, answer in sides]
    likeness, encoder = bank.vectors[:, places] @ vector
    signals = {  # those that count against an entry are negative, as every weight is positive
        "encoder": encoder,
        "likeness": likeness,
        "overlap": np.array([overlap(asked.standard, wording.standard) for wording in stored]),
        "substitution": np.array([-substitution(asked.standard, wording.standard) for wording in stored]),
        "unmatched": np.array([-unmatched(asked.standard, w.standard + a.standard) for w, a in sides]),
        "shared": np.array([min(each.shared, 2) for each in compared], float),
        "added": np.array([-min(each.added, 2) for each in compared], float),
        "unknown": np.array([-min(each.unknown, 2) for each in compared], float),
        "dropped": np.array([-min(each.dropped, 2) for each in compared], float),
    }
    texts, conflicts = [wording.standard for wording in stored], [each.conflict for each in compared]
    return Shortlist(asked.standard, entries, texts, [place in exact for place in places], conflicts, signals)


def confidences(fusion: Fusion, signals: dict[str, Scores], entries: Sequence[Entry]) -> Scores:
    """For each entry, the chance that it answers the question."""
    by_question = ("verifier" in signals and fusion.confidence_verified) or fusion.confidence_by_question
    return np.where(
        [bool(entry.question) for entry in entries],
        by_question.probability(signals),
        fusion.confidence_by_answer.probability(signals),
    )


def decide(
    found: Shortlist,
    chances: Scores,
    truncated: NDArray[np.bool_],
    min_confidence: float = DEFAULT_CONFIDENCE,
    unread: bool = False,
) -> Reply:
    """A conflict of facts brings an entry's confidence to 0; unless it is of ages, the entry may be offered.

    A stored question that is asked word for word is certain. That is how an offered one is picked.
    """
    chances = np.where(found.exact, 1.0, chances)
    answers: dict[str, Answer] = {}
    offered: dict[str, Entry] = {}
    for place in best(chances, len(chances)):
        entry, conflict = found.entries[place], found.conflicts[place]
        unsafe = (conflict or (unread and entry.question)) and not found.exact[place]
        confidence = 0.0 if unsafe else float(chances[place])
        if confidence >= min_confidence:
            answers.setdefault(entry.answer, Answer(entry, confidence, bool(truncated[place])))
        elif entry.question and chances[place] >= OFFER_CONFIDENCE and conflict != "age":
            offered.setdefault(entry.question, entry)
    if answers:
        return Reply(sorted(answers.values(), key=lambda answer: -answer.confidence))
    return Reply(offered=list(offered.values())[:MOST_OFFERED])


def _nearest(facts: FactReader, asked: Facts, entry: Entry) -> Facts:
    wordings = map(facts.stored, (entry.question, *entry.wordings))
    return max(wordings, key=lambda wording: overlap(asked.standard, wording.standard))
