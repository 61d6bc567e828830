"""One spelling for every way of typing a character."""

import unicodedata
from functools import cache, lru_cache

import opencc

# Emoji and their modifiers, joiners, controls, and code points that this Python does not know.
_DROPPED_CATEGORIES = frozenset({"So", "Sk", "Mn", "Me", "Cf", "Cc", "Cs", "Co", "Cn"})
_LONGEST_EXPANSION = 4
# OpenCC keeps these because they exist in Simplified text too, though not in a parent's message.
_VARIANTS = dict(zip("著妳痲瞭唔冇º˚", "着你麻了不没°°", strict=True))


def fold(text: str) -> str:
    """Simplified, half-width and lower case, with no emoji and one space for each run of blanks."""
    return " ".join("".join(map(fold_character, text)).split())


@cache
def _converter() -> opencc.OpenCC:
    return opencc.OpenCC("t2s")


@lru_cache(maxsize=16_384)
def fold_character(character: str) -> str:
    """What one character becomes: nothing for an emoji, and `°c` for `℃`."""
    if character.isspace():
        return "\n" if character in "\n\r\u2028\u2029" else " "
    expanded = unicodedata.normalize("NFKC", _VARIANTS.get(character, character)).lower()
    if len(expanded) > _LONGEST_EXPANSION:
        return ""
    kept = "".join(
        part
        for part in expanded
        if part in "°↑↓" or not (part.isspace() or unicodedata.category(part) in _DROPPED_CATEGORIES)
    )
    return kept if kept.isascii() else str(_converter().convert(kept))
