"""Text to token ids, the same way in training and in serving."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
import opencc
from numpy.typing import NDArray
from tokenizers import Tokenizer

PADDING = -1  # no backbone uses it, so a graph can find its own mask
BUCKET_STEP = 16
CHARACTERS_PER_TOKEN = 16  # far above any real text
_IDLE_MARKS = re.compile(r"(?<!\d)[^\w<>≤≥+%]|[^\w<>≤≥+%](?!\d)")


@cache
def _simplifier() -> opencc.OpenCC:
    return opencc.OpenCC("t2s")


def fold(text: str) -> str:
    """Fold width, case and Traditional characters: BERT reads CT as unknown, and 發 as unlike 发."""
    plain = unicodedata.normalize("NFKC", text).lower().replace("\0", " ")
    return str(_simplifier().convert(plain))


def question_key(question: str) -> str:
    """What two typings of one question share. Marks between digits stay: 1.5 is not 15, nor 1-2 12."""
    return _IDLE_MARKS.sub("", fold(question))


@dataclass(frozen=True)
class Tokens:
    """One text as `[CLS] ... [SEP]`. The spans point into `folded`."""

    ids: list[int]
    spans: list[tuple[int, int]]
    folded: str
    truncated: bool

    @property
    def pieces(self) -> list[str]:
        """What each token between the two markers says."""
        return [self.folded[start:end] for start, end in self.spans[1:-1]]


class TextEncoder:
    """Tokenises texts and cuts them to a length."""

    def __init__(self, tokenizer_json: str) -> None:
        self._tokenizer = Tokenizer.from_str(tokenizer_json)
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._tokenizer.encode_special_tokens = True  # a typed marker stays text

    @staticmethod
    def head(text: str, limit: int) -> str:
        """All of `text` that can matter to `read`. It bounds the work on a very long text."""
        return text[: limit * CHARACTERS_PER_TOKEN + 1]

    def read(self, text: str, limit: int) -> Tokens:
        """At most `limit` tokens of `text`, the two markers included."""
        head = self.head(text, limit)
        folded = fold(head)
        encoding = self._tokenizer.encode(folded)
        ids, spans = encoding.ids, encoding.offsets
        truncated = len(ids) > limit or len(head) > limit * CHARACTERS_PER_TOKEN
        if len(ids) > limit:
            ids, spans = ids[: limit - 1] + ids[-1:], spans[: limit - 1] + spans[-1:]
        return Tokens(ids, spans, folded, truncated)


def joined(first: Tokens, second: Tokens) -> list[int]:
    """The ids of `[CLS] first [SEP] second [SEP]`."""
    return first.ids + second.ids[1:]


def bucket(length: int) -> int:
    """The padded length for `length` tokens. Triton batches only requests of one shape."""
    return -(-length // BUCKET_STEP) * BUCKET_STEP


def pad(rows: Sequence[Sequence[int]], length: int | None = None) -> NDArray[np.int64]:
    """Rows of ids as one array, `length` wide or as wide as the longest."""
    padded = np.full((len(rows), length or max(map(len, rows))), PADDING, dtype=np.int64)
    for target, row in zip(padded, rows, strict=True):
        target[: len(row)] = row
    return padded
