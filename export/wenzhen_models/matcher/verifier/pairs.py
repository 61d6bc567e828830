"""Made pairs of questions: rewordings, and look-alikes that change one thing."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from wenzhen.errors import InvalidInput
from wenzhen.qa.glossary import Glossary, Term
from wenzhen.reader.cues import expand

FRAMES = Path(__file__).with_name("frames.txt")
_SLOT = re.compile(r"<([a-z]+2?)>")
_AGES = (
    *(
        Term("age", f"{n}个月", "", (f"{n}个月", f"{word}个月"))
        for n, word in enumerate("一两三四五六七八九十", 1)
    ),
    *(
        Term("age", f"{n}岁", "", (f"{n}岁", f"{word}岁", f"{n}周岁"))
        for n, word in enumerate("一两三四五六七八", 1)
    ),
    *(
        Term("age", age + side, "", tuple(form.format(age) for form in forms))
        for age in ("6个月", "一岁", "两岁", "3岁")
        for side, forms in (("以上", ("{}以上", "满{}", "过了{}")), ("以下", ("{}以下", "不满{}", "不到{}")))
    ),
)
_OPENINGS = (
    "",
    "",
    "",
    "孩子",
    "孩子",
    "给孩子",
    "孩子{age}，",
    "医生，孩子",
    "急，",
    "孩子最近",
    "新手妈妈不懂，",
)
_ENDINGS = ("", "", "", "", "", "", "", "，有点担心", "，急死了", "，求解答", "，我不太懂")
_OTHER_PEOPLE = ("孕妇", "大人", "老人", "我老公", "我自己", "早产儿", "小狗", "哺乳期妈妈")
_ADDED = ("有{}的孩子", "孩子有{}，", "{}患者", "得过{}，")
_DENIED = ("没有{}", "不{}", "没{}", "不是{}")
_OPPOSITES = (
    ("前", "后"),
    ("多", "少"),
    ("高", "低"),
    ("早", "晚"),
    ("冷", "热"),
    ("开始", "停止"),
    ("第一", "最后一"),
)

Meaning = list[list[str]]  # its wordings, each with all its spellings
Filling = Mapping[str, Term]


@dataclass(frozen=True)
class QuestionPair:
    """What was asked, a stored question, and whether they mean the same."""

    asked: str
    stored: str
    same: bool


def read_pairs(path: Path) -> list[QuestionPair]:
    """A file in cMedQQ's layout: 1 or 0, then the two questions, between tabs."""
    try:
        rows = [line.split("\t") for line in path.read_text("utf-8-sig").splitlines() if line.strip()]
    except (OSError, UnicodeError) as error:
        raise InvalidInput(f"cannot read {path} as UTF-8 text: {error}") from None
    for number, row in enumerate(rows, 1):
        if len(row) != 3 or row[0] not in ("0", "1"):
            raise InvalidInput(f"{path}, line {number}: expected 1 or 0 and two questions, between tabs")
    return [QuestionPair(asked, stored, label == "1") for label, asked, stored in rows]


class PairMaker:
    """Fills the frames with the glossary's terms, and with `conditions`, which the glossary may lack."""

    def __init__(self, glossary: Glossary, conditions: Sequence[str], seed: int) -> None:
        self._glossary, self._chance = glossary, random.Random(seed)
        self._terms: dict[str, list[Term]] = defaultdict(list, age=list(_AGES))
        for term in glossary.terms:
            self._terms[term.kind].append(term)
        self._unlisted = [
            Term("symptom", name, "", (name,)) for name in conditions if not glossary.find(name)
        ]
        blocks = re.sub(r"(?m)^#.*\n", "", FRAMES.read_text("utf-8")).strip().split("\n\n")
        families = [
            [[list(expand(wording)) for wording in line.split()] for line in block.splitlines()]
            for block in blocks
        ]
        self._meanings = [(meaning, family) for family in families for meaning in family]
        # A frame with slots can say far more than one without.
        self._weights = [1 + 2 * len(_slots(meaning)) for meaning, _ in self._meanings]

    def make(self, groups: int) -> Iterator[QuestionPair]:
        """Six pairs for each group, half of them rewordings. They share five texts, to save encoding."""
        for meaning, family in self._chance.choices(self._meanings, self._weights, k=groups):
            filling = self._fill()
            frame = self._frame(meaning[:2] if self._chance.random() < 0.8 else meaning)
            stored = self._chance.choice(("", "孩子")) + self._say(frame, filling)
            first, second = (self._ask(self._frame(meaning), self._narrowed(filling)) for _ in range(2))
            near = self._look_alike(meaning, family, frame, filling)
            far = self._look_alike(meaning, family, self._frame(meaning), filling)
            pairs = [
                (first, stored, True),
                (second, stored, True),
                (near, stored, False),
                (far, stored, False),
            ]
            pairs += [(first, second, True), (far, first, False)]
            yield from (QuestionPair(*pair) for pair in pairs if pair[2] or pair[0] != pair[1])

    def _look_alike(self, meaning: Meaning, family: list[Meaning], frame: str, filling: Filling) -> str:
        chance, slots = self._chance, sorted(_slots(meaning))
        draw, text = chance.random(), self._say(frame, filling)
        if slots and draw < 0.38:
            slot = chance.choice(slots)
            return self._ask(frame, {**filling, slot: self._other(filling[slot])})
        if 0.38 <= draw < 0.42:
            return chance.choice(_OTHER_PEOPLE) + text.replace("孩子", "")
        if 0.42 <= draw < 0.46:
            return chance.choice(_ADDED).format(self._other(filling["illness"]).name) + text
        if 0.46 <= draw < 0.49 and (denied := {"trouble", "symptom", "illness"} & set(slots)):
            slot = min(denied)
            return self._ask(frame.replace(f"<{slot}>", chance.choice(_DENIED).format(f"<{slot}>")), filling)
        swaps = [pair for both in _OPPOSITES for pair in (both, both[::-1]) if _stands_alone(pair[0], frame)]
        if 0.49 <= draw < 0.54 and swaps:
            return self._ask(frame.replace(*chance.choice(swaps), 1), filling)
        if not slots and draw < 0.3 and (named := [t for t in self._glossary.find(text) if t.name in text]):
            term = chance.choice(named)
            return text.replace(term.name, self._other(term).name)
        rivals = family if draw < 0.88 else [other for other, _ in self._meanings]
        sharing = [other for other in rivals if other is not meaning and _slots(other) & set(slots)]
        rival = chance.choice(sharing or [other for other in rivals if other is not meaning])
        return self._ask(self._frame(rival), filling)

    def _fill(self) -> dict[str, Term]:
        filling = {kind: self._chance.choice(terms) for kind, terms in self._terms.items()}
        if self._unlisted and self._chance.random() < 0.25:
            filling["symptom"] = self._chance.choice(self._unlisted)
        filling["trouble"] = filling[self._chance.choice(("illness", "symptom"))]
        return filling | {f"{kind}2": self._other(filling[kind]) for kind in ("illness", "drug", "vaccine")}

    def _other(self, term: Term) -> Term:
        """An unrelated term of the same kind. Half of the time it shares a character, where one does."""
        above = {term.name, *self._glossary.broader(term)}
        others = [t for t in self._terms[term.kind] if t.name not in above and t.broader != term.name]
        others = others or self._terms["treatment"]  # every vaccine is a 疫苗
        alike = [other for other in others if set(other.name) & set(term.name)]
        return self._chance.choice(alike if alike and self._chance.random() < 0.5 else others)

    def _narrowed(self, filling: Filling) -> Filling:
        """What holds for antibiotics answers a question about one of them."""
        narrower = [term for term in self._terms["drug"] if term.broader == filling["drug"].name]
        if narrower and self._chance.random() < 0.3:
            return {**filling, "drug": self._chance.choice(narrower)}
        return filling

    def _frame(self, meaning: Meaning) -> str:
        return self._chance.choice(self._chance.choice(meaning))

    def _say(self, frame: str, filling: Filling) -> str:
        def word(slot: re.Match[str]) -> str:
            term = filling[slot[1]]
            return term.name if self._chance.random() < 0.5 else self._chance.choice(term.wordings)

        return _SLOT.sub(word, frame)

    def _ask(self, frame: str, filling: Filling) -> str:
        age = self._chance.choice(_AGES[:18]).name
        opening = "" if "<age>" in frame else self._chance.choice(_OPENINGS).format(age=age)
        return opening + self._say(frame, filling) + self._chance.choice(_ENDINGS)


def _slots(meaning: Meaning) -> set[str]:
    return set(_SLOT.findall(meaning[0][0]))


def _stands_alone(word: str, frame: str) -> bool:
    """Whether the frame has `word`, and not as part of 多久, 多少 or 多大."""
    return bool(re.search(rf"(?<!多){word}(?![久少大长])", frame))
