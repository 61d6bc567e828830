"""Labelled sentences with another drug, test or procedure put in, so that rare ones are met often."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from wenzhen.reader.encoding import CARE_TAGS
from wenzhen_models.datasets.nlu import Label, Sentence

_PARENT_SHARE, _DOCTOR_SHARE = 0.6, 0.08


def swapped(sentences: Sequence[Sentence], chance: Random) -> Iterator[Sentence]:
    """Some of the sentences, each with one such span replaced by another of its kind."""
    tagged = [(each, tag) for each in sentences for tag in each.tags or () if tag.name in CARE_TAGS]
    found = defaultdict(set)
    for sentence, tag in tagged:
        found[tag.name].add(sentence.text[tag.start : tag.end])
    wordings = {name: sorted(each) for name, each in found.items()}
    for sentence, tag in tagged:
        if chance.random() < (_PARENT_SHARE if sentence.by_patient else _DOCTOR_SHARE):
            yield _with(sentence, tag, chance.choice(wordings[tag.name]))


def _with(sentence: Sentence, old: Label, wording: str) -> Sentence:
    def moved(place: int) -> int:
        return place + len(wording) - (old.end - old.start) if place >= old.end else place

    tags = tuple(replace(tag, start=moved(tag.start), end=moved(tag.end)) for tag in sentence.tags or ())
    return Sentence(sentence.text[: old.start] + wording + sentence.text[old.end :], tags=tags)
