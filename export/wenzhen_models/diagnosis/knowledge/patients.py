"""Patients drawn from a knowledge table, each with an opening such as a parent might type."""

import random
import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

from wenzhen.concepts import ConceptTable, Kind
from wenzhen.findings import Status
from wenzhen.policy import Evidence, Observation
from wenzhen.policy.context import AGES, COURSES, SEXES
from wenzhen.reader import Reader
from wenzhen.simulator.cases import Case
from wenzhen_models.diagnosis.knowledge.table import OTHER, Condition, Knowledge
from wenzhen_models.diagnosis.openings import read_opening
from wenzhen_models.diagnosis.specs import ALTERNATIVES

OTHER_SHARE = 0.15  # of the patients, who have none of the table's conditions
RELATED_RATE = 0.1  # of a narrower or near form of a finding, where the table gives none
# What any child may have on the side, and any parent may deny unasked.
EVERYDAY = (
    "发热",
    "咳嗽",
    "鼻流涕",
    "鼻塞",
    "呕吐",
    "腹泻",
    "食欲不振",
    "哭闹",
    "精神软",
    "睡眠障碍",
    "皮疹",
    "痰",
    "普通感冒",
)
EVERYDAY_RATE = 0.025
STRAY_RATE = 0.15  # of one finding that has nothing to do with the illness: a past one, or a misreading
TYPED, WORDED, NAMED, MISNAMED = 0.75, 0.6, 0.1, 0.03  # shares of openings
HEARD = 0.75  # of the findings in a typed opening, which are worded so that the reader knows them
CHATTY = 0.6  # of typed openings, which borrow clauses that name no finding from real ones
MOST_REAL = 2500  # openings to borrow from
_CLAUSE = re.compile(r"[^，。,！!？?；;\s]+")
FILLERS = (
    *("孩子", "宝宝", "小孩", "我家娃", "儿子", "女儿", "今天", "昨天晚上", "最近", "早上起来", "这几天"),
    *("一直", "老是", "有点", "特别", "还有", "两天了", "一个多月了", "半年", "一周", "三岁", "5岁半"),
    *(
        "8个月",
        "十二岁",
        "请问医生",
        "怎么办",
        "是怎么回事",
        "要不要去医院",
        "吃了药",
        "没有好转",
        "以前没有",
    ),
    *("现在", "开始", "发现", "他说", "的时候", "不知道是什么原因", "需要做什么检查", "别的都正常", "越来越"),
)


class Drawn(NamedTuple):
    """A patient's case, and how its interview opens."""

    case: Case
    opening: Evidence


def draw_patients(
    knowledge: Knowledge, concepts: ConceptTable, count: int, seed: int, real: Sequence[str] = ()
) -> list[Drawn]:
    """Conditions and ages come as often as the table has them. `real` openings lend their small talk."""
    drawer = _Drawer(knowledge, concepts, random.Random(seed), real)
    pairs = [(condition, band) for condition in knowledge.conditions for band in AGES]
    others = round(OTHER_SHARE * count)
    chosen = drawer.chance.choices(pairs, [each.prevalence[band] for each, band in pairs], k=count - others)
    return [drawer.patient(*pair) for pair in chosen] + [drawer.other() for _ in range(others)]


class _Drawer:
    def __init__(
        self, knowledge: Knowledge, concepts: ConceptTable, chance: random.Random, real: Sequence[str]
    ) -> None:
        self.chance, self._knowledge = chance, knowledge
        self._read = cache(partial(read_opening, reader=Reader(concepts)))
        self._wordings = {concept.name: concept.wordings for concept in concepts}
        self._broader = {name: concepts.broader(name) for name in self._wordings}
        self._symptoms = [concept.name for concept in concepts if concept.kind is Kind.SYMPTOM]
        self._related: dict[str, list[str]] = defaultdict(list)
        for name in self._symptoms:
            for other in (*self._broader[name][:1], *concepts.near(name)):
                self._related[other].append(name)
        named = (name for each in knowledge.conditions for name in (each.name, *each.aliases, *each.rates))
        covered = {kin for name in map(concepts.canonical, named) for kin in (name, *concepts.broader(name))}
        self._unexplained = [
            name
            for name in self._wordings
            if covered.isdisjoint((name, *self._broader[name], *concepts.near(name)))
        ]
        phrases = [wording for each in knowledge.conditions for wording in each.wordings]
        self._characters = "".join([*phrases, *knowledge.other_wordings, *self._wordings])
        # Without these, the engine learns that whoever types like a real parent has a condition with records.
        clauses = (clause for text in real[:MOST_REAL] for clause in _CLAUSE.findall(text))
        self._small_talk = [each for each in clauses if not self._read(each).observations]

    def patient(self, condition: Condition, band: str) -> Drawn:
        chance = self.chance
        present = {name: rate for name, rate in condition.rates.items() if chance.random() < rate}
        present = present or dict([max(condition.rates.items(), key=lambda item: item[1])])
        phrases = []
        if condition.wordings and chance.random() < WORDED:
            phrases += chance.choices(condition.wordings, k=chance.choice((1, 1, 2, 3)))
        if chance.random() < NAMED:
            phrases.append(chance.choice((condition.name, *condition.aliases)))
        elif chance.random() < MISNAMED:
            phrases.append(chance.choice(self._knowledge.conditions).name)
        course = chance.choice(
            condition.courses if condition.courses and chance.random() < 0.9 else [*COURSES]
        )
        context = self._context(band, condition.sex, course)
        return self._open(condition.name, self._widen(present, condition.rates), phrases, context)

    def other(self) -> Drawn:
        """A finding that the table does not explain, a few that do not go together, or words alone."""
        chance, wordings = self.chance, self._knowledge.other_wordings
        present, phrases, kind = [], [], chance.random()
        if kind < 0.16 and self._unexplained:
            present = [chance.choice(self._unexplained)]
        elif kind < 0.21:
            present = chance.sample(self._symptoms, 2)
        elif kind < 0.97 and wordings:
            phrases = chance.choices(wordings, k=chance.choice((1, 1, 2)))
        context = self._context(chance.choice([*AGES]), "", chance.choice([*COURSES]))
        return self._open(OTHER, self._widen(dict.fromkeys(present, 1.0), ()), phrases, context)

    def _context(self, band: str, sex: str, course: str) -> Evidence:
        """Age, sex and duration, each of which may be unknown."""
        chance = self.chance
        return Evidence(
            age_days=AGES[band] if chance.random() < 0.7 else None,
            sex=(sex or chance.choice(SEXES)) if chance.random() < 0.4 else None,
            duration_days=COURSES[course] if chance.random() < 0.5 else None,
        )

    def _widen(self, present: dict[str, float], listed: Collection[str]) -> dict[str, float]:
        """Add what a table leaves unsaid. Each finding's value is how readily a parent brings it up."""
        chance = self.chance
        present |= {name: 0.3 for name in EVERYDAY if name not in present and chance.random() < EVERYDAY_RATE}
        for name, salience in list(present.items()):
            for kin in self._broader.get(name, ()):
                present.setdefault(kin, salience / 2)
        for name, salience in list(present.items()):
            for kin in self._related[name]:
                if kin not in listed and chance.random() < RELATED_RATE:
                    present.setdefault(kin, salience / 2)
        for grades in ALTERNATIVES:
            if present.keys().isdisjoint(grades) and self._broader[grades[0]][0] in present:
                present[chance.choice(grades)] = 0.3
        return present

    def _open(self, name: str, present: dict[str, float], phrases: list[str], context: Evidence) -> Drawn:
        chance = self.chance
        typed = chance.random() < TYPED
        count = chance.choice((0, 0, 1, 1, 2, 4) if typed and phrases else (1, 1, 2, 2, 3, 4, 6))
        told = sorted(present, key=lambda each: -(chance.random() ** (1 / present[each])))[:count]
        heard = {each: Status.PRESENT for each in told if not typed or chance.random() < HEARD}
        words = [chance.choice(self._wordings[each]) for each in told]
        if name != OTHER and chance.random() < STRAY_RATE:
            heard[chance.choice([*self._wordings])] = Status.PRESENT
        for phrase in phrases if typed else ():
            words.append(phrase)
            if chance.random() < HEARD:
                heard |= {each.symptom: each.status for each in self._read(phrase).observations}
        if (denied := chance.choice(EVERYDAY[:6])) not in {*present, *heard} and chance.random() < 0.25:
            heard[denied] = Status.ABSENT
            words.append(chance.choice(("不", "没", "没有")) + chance.choice(self._wordings[denied][:2]))
        opening = replace(
            context,
            observations=[Observation(*item) for item in heard.items()],
            opening_text=self._text(words) if typed else "",
        )
        return Drawn(Case("", name, heard, dict.fromkeys(present, Status.PRESENT)), opening)

    def _text(self, words: Sequence[str]) -> str:
        """The words, with characters lost and strays added, since no parent talks as the table does."""
        chance = self.chance
        parts = ["".join(each for each in word if chance.random() > 0.15) for word in words]
        extent = chance.choice((1, 2, 3, 4, 8, 16))
        parts += chance.choices(FILLERS, k=extent)
        parts += ["".join(chance.choices(self._characters, k=2)) for _ in range(extent)]
        if self._small_talk and chance.random() < CHATTY:
            parts += chance.choices(self._small_talk, k=chance.choice((1, 2, 3, 5, 8)))
        chance.shuffle(parts)
        return "".join(part + chance.choice(("", "，")) for part in parts)
