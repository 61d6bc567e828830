"""A message, folded to one spelling and cut into clauses. No other module knows about punctuation."""

import re
from bisect import bisect_left, bisect_right
from itertools import accumulate
from typing import NamedTuple

from wenzhen.concepts.spelling import fold_character
from wenzhen.reader.cues import regex

BREAK = ","

_HAN = "[\u4e00-\u9fff]"
_NUMERAL = "[0-9零一二两三四五六七八九十]"
# Blanks that part nothing: at either end, in a run, in 3 岁, and in 宝 宝 两 个 月.
_IDLE_BLANKS = re.compile(
    rf"^\s+|(?<!\s)\s+$|(?<=\s) +|(?<! ) +(?=\n)|(?<=[0-9a-z]) +(?={_HAN}|°)|(?<={_HAN}) +(?=[0-9a-z])"
    rf"|(?<=[a-z]) +(?=[0-9])|(?<=[:(、]) +|(?<! ) +(?=[:()、])"
    rf"|(?<={_HAN})(?<!{_HAN}{_HAN})(?:(?<= .) (?={_HAN}(?!{_HAN}))| (?={_HAN} {_HAN}(?!{_HAN})))"
)
# But the blank in 都没有 39周 parts two answers.
_AFTER_AN_ANSWER = regex(rf"(?:{{none}}|(?:都|(?<!{_HAN}))有|[敏好常凉养乳]) (?= *[0-9])")
# The mark in 体温37，8 is a decimal point, but not in 体温37，8天了.
_DECIMAL_MARK = re.compile(
    r"(?<=(?<![0-9.])(?:3[5-9]|4[0-2]))[,。、·'](?=[0-9](?![0-9.个天岁月周次点号日小分多来斤]))"
)
_LETTER_FOR_ZERO = re.compile("(?<=[0-9])o(?![a-z])")  # 2O个月
_FULL_STOP = re.compile(rf"[\n!;。]|(?<!{_NUMERAL})\.|\.(?!{_NUMERAL})")
_PAUSE = re.compile(rf'[ "“”「」【】|]|(?<!{_NUMERAL})[~—]|[~—](?!{_NUMERAL})')
_LIST_NUMBER = re.compile("^[0-9][、:)](?![0-9])")
_CLAUSE = re.compile(r"([^,。?]+)([,。?]*)")


class Clause(NamedTuple):
    """The words between two marks, the number of their sentence, and whether a question mark follows."""

    start: int
    end: int
    sentence: int
    question_mark: bool


class Doc:
    """One message. `text`, `flat` and `origins` have one length, and every offset in the reader is into them.

    `text` is Simplified, half-width and lower case. `flat` is the same with a comma for every mark that
    ends a clause or a sentence; 、, colons, brackets and decimal points stay.
    """

    def __init__(self, raw: str) -> None:
        pieces = list(map(fold_character, raw))
        text = "".join(pieces)
        origins = [position for position, piece in enumerate(pieces) for _ in piece]
        if idle := {i for blanks in _IDLE_BLANKS.finditer(text) for i in range(*blanks.span())}:
            idle -= {answer.end() - 1 for answer in _AFTER_AN_ANSWER.finditer(text)}
            origins = [origin for i, origin in enumerate(origins) if i not in idle]
            text = "".join(character for i, character in enumerate(text) if i not in idle)
        self.raw = raw
        self.text = _DECIMAL_MARK.sub(".", _LETTER_FOR_ZERO.sub("0", text))
        self.origins = origins
        marked = _PAUSE.sub(BREAK, _FULL_STOP.sub("。", self.text))
        self.flat = marked.replace("。", BREAK).replace("?", BREAK)
        found = list(_CLAUSE.finditer(marked))
        sentences = accumulate((bool(match[2].strip(BREAK)) for match in found), initial=0)
        self.clauses = [
            Clause(*match.span(1), sentence, "?" in match[2])
            for match, sentence in zip(found, sentences, strict=False)
        ] or [Clause(0, 0, 0, False)]
        self._starts = [clause.start for clause in self.clauses]

    def clause_index(self, position: int) -> int:
        """The number of the clause that holds `position`. A mark goes with the clause before it."""
        return max(0, bisect_right(self._starts, position) - 1)

    def clause_at(self, position: int) -> Clause:
        """The clause that holds `position`."""
        return self.clauses[self.clause_index(position)]

    def source(self, start: int, end: int) -> tuple[int, int]:
        """The code points of the text as sent that a stretch, not empty, came from."""
        return self.origins[start], self.origins[end - 1] + 1

    def folded(self, start: int, end: int) -> str:
        """What a stretch of the text as sent became in `flat`."""
        return self.flat[bisect_left(self.origins, start) : bisect_left(self.origins, end)]

    def words(self, clause: Clause) -> str:
        """A clause's words, less the 1、 that may number it."""
        return _LIST_NUMBER.sub("", self.flat[clause.start : clause.end])

    def quote(self, start: int, end: int) -> str:
        """A stretch, not empty, as it was typed."""
        return self.raw[slice(*self.source(start, end))]
