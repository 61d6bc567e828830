"""Sentences as padded tensors, with a target for each head."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from wenzhen.findings import Status
from wenzhen.reader.encoding import INTENTS, LONGEST_MENTION, Vocabulary, mark
from wenzhen.reader.wordlist import WordList
from wenzhen_models.datasets.nlu import Scheme, Sentence
from wenzhen_models.language.model import TAGS

IGNORED = -100
_HEADS = {Scheme.PAEDIATRIC: 0, Scheme.OPEN: 1}
# Some wordings are hidden from the tagger, so that it learns to find those that the table lacks.
_HIDDEN_WORDINGS = 0.2


class Batch(NamedTuple):
    """Targets are IGNORED, and span weights 0, wherever a source does not tell."""

    characters: Tensor  # (B, T)
    marks: Tensor  # (B, T)
    spans: Tensor  # (B, T, W, 2)
    span_weights: Tensor  # (B, T, W, 2)
    statuses: Tensor  # (B, T)
    names: Tensor  # (B, T)
    intents: Tensor  # (B,)
    tags: Tensor  # (B, T, W, tags)
    tag_weights: Tensor  # (B, T, 1, 1)


def group(sentences: Sequence[Sentence], characters: int, chance: Random) -> list[list[Sentence]]:
    """Batches of like length and about `characters` in all, in random order."""
    groups: list[list[Sentence]] = [[]]
    for sentence in sorted(sentences, key=lambda sentence: len(sentence.text) * chance.uniform(0.9, 1.1)):
        if len(groups[-1]) * len(sentence.text) >= characters:
            groups.append([])
        groups[-1].append(sentence)
    chance.shuffle(groups)
    return groups


def batches(
    groups: Sequence[Sequence[Sentence]], vocabulary: Vocabulary, words: WordList, chance: Random
) -> Iterator[Batch]:
    """The tensors of each group."""
    name_ids = {name: index for index, name in enumerate(vocabulary.names)}
    for sentences in groups:
        shape = (len(sentences), max(len(sentence.text) for sentence in sentences))
        characters, marks = np.zeros((2, *shape), dtype=np.int64)
        statuses, names = np.full((2, *shape), IGNORED)
        spans, weights = np.zeros((2, *shape, LONGEST_MENTION, len(_HEADS)), dtype=np.float32)
        intents = np.array([INTENTS.index(s.intent) if s.intent else IGNORED for s in sentences])
        tags = np.zeros((*shape, LONGEST_MENTION, len(TAGS)), dtype=np.float32)
        tag_weights = np.zeros((*shape, 1, 1), dtype=np.float32)
        for row, sentence in enumerate(sentences):
            length, head = len(sentence.text), _HEADS.get(sentence.scheme)
            listed = [span for span in words.find_in(sentence.text) if chance.random() > _HIDDEN_WORDINGS]
            characters[row, :length] = vocabulary.encode(sentence.text)
            marks[row, :length] = mark(length, listed)
            if head is not None:
                weights[row, :length, :, head] = 1
            tag_weights[row, :length] = sentence.tags is not None
            for tag in sentence.tags or ():
                if tag.end - tag.start <= LONGEST_MENTION:
                    tags[row, tag.start, tag.end - tag.start - 1, TAGS.index(tag.name)] = 1
            for label in sentence.labels:
                if label.end - label.start <= LONGEST_MENTION:
                    # A partly labelled sentence still shows what a finding looks like.
                    place = (
                        row,
                        label.start,
                        label.end - label.start - 1,
                        _HEADS[Scheme.OPEN] if head is None else head,
                    )
                    spans[place] = weights[place] = 1
                if label.status is not None:
                    statuses[row, label.start : label.end] = list(Status).index(label.status)
                if label.name is not None:
                    names[row, label.start : label.end] = name_ids[label.name]
        arrays = (characters, marks, spans, weights, statuses, names, intents, tags, tag_weights)
        yield Batch(*map(torch.from_numpy, arrays))
