"""Which header names which column."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

import opencc

from wenzhen.errors import InvalidInput

_NOISE = re.compile(r"[\s_\-*:#\u200b\ufeff]")
_REMARK = re.compile(r"[(\[【][^()\[\]【】]*[)\]】]$")  # 问题（必填）
_LONGEST = 100


@dataclass(frozen=True)
class Column:
    """A column to look for. Its header is `key` or a synonym, in any case, width, script or spacing.

    Failing those, it is one of `otherwise`, or any of these names with a remark in brackets. A user's own
    `header` replaces them all.
    """

    key: str
    synonyms: tuple[str, ...] = ()
    required: bool = False
    otherwise: tuple[str, ...] = ()
    header: str = ""

    @property
    def names(self) -> tuple[str, ...]:
        return (self.header,) if self.header else (self.key, *self.synonyms)


def named_headers(flags: Sequence[str]) -> dict[str, str]:
    """The headers that `--column KEY=HEADER` flags name, by key."""
    pairs = [flag.partition("=") for flag in flags]
    for flag, (key, _, header) in zip(flags, pairs, strict=True):
        if not (key.strip() and header.strip()):
            raise InvalidInput(f"--column takes KEY=HEADER, such as question=问题描述, not {flag!r}")
    return {key.strip(): header.strip() for key, _, header in pairs}


def with_headers(columns: Sequence[Column], headers: Mapping[str, str]) -> list[Column]:
    """The columns, with the headers that a user named for some of their keys."""
    if unknown := headers.keys() - {column.key for column in columns}:
        keys = ", ".join(column.key for column in columns)
        raise InvalidInput(f"there is no column called {min(unknown)!r} to name; choose from {keys}")
    return [
        replace(column, header=headers[column.key], required=True, otherwise=())
        if column.key in headers
        else column
        for column in columns
    ]


class Headers:
    """Matches rows of headers with the wanted columns."""

    def __init__(self, columns: Sequence[Column]) -> None:
        named_last = sorted(columns, key=lambda column: bool(column.header))
        self._exact = {_fold(name): column.key for column in named_last for name in column.names}
        self._loose = {
            _fold(name): column.key for column in columns for name in column.otherwise
        } | self._exact

    def match(self, headers: Sequence[str]) -> list[str | None]:
        """The key that each header names, if any."""
        folded = [_fold(header) for header in headers]
        exact = [self._exact.get(name) for name in folded]
        loose = [self._loose.get(_REMARK.sub("", name)) for name in folded]
        taken = set(exact)
        return [key or (None if guess in taken else guess) for key, guess in zip(exact, loose, strict=True)]


@cache
def _simplifier() -> opencc.OpenCC:
    return opencc.OpenCC("t2s")


def _fold(header: str) -> str:
    plain = _NOISE.sub("", unicodedata.normalize("NFKC", header[:_LONGEST]).casefold())
    return plain if plain.isascii() or not plain.isprintable() else str(_simplifier().convert(plain))
