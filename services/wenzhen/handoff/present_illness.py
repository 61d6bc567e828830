"""现病史: each complaint in the order of onset, other symptoms, negatives, care so far, and general state."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from wenzhen.findings import Status
from wenzhen.handoff.statements import QUOTING, Statement, Voice, listed, sentence, turns_of, unknown
from wenzhen.history import units
from wenzhen.history.chart import GUESSED, TEMPERATURE, Fact, Topic
from wenzhen.history.loading import COMMON
from wenzhen.history.picture import Complaint
from wenzhen.history.schema import OTHER, Heading, Option, Slot
from wenzhen.history.screens import Stage

CONTACT, FEVER, FEVER_GONE = "患病接触史", "发热", "退热"

_GRADES = ("低热", "中等度热", "高热")
_VITALS = {"breaths": "呼吸{:g}次/分", "pulse": "心率{:g}次/分", "oxygen": "血氧饱和度{:g}%"}
_SHARED_OPENINGS = ("见于", "位于", "伤及", "起病前")


class PresentIllness:
    """Each symptom is written once, by the first part of the text that claims it."""

    def __init__(self, voice: Voice) -> None:
        self._voice = voice
        self._picture = picture = voice.picture
        canonical = picture.library.concepts.canonical
        self._left = {
            canonical(fact.name): fact
            for fact in picture.chart.about(Topic.SYMPTOM)
            if fact.name != CONTACT and not picture.is_overruled(fact)
        }
        self._temperatures = [f for f in picture.chart.about(Topic.VITAL) if f.name == TEMPERATURE]
        self._written: set[str] = set()

    def statements(self) -> list[Statement]:
        """The whole section."""
        complaints = self._picture.complaints
        for complaint in complaints:
            self._left.pop(complaint.fact.name, None)
        described = {each.protocol.id: self._complaint(each) for each in complaints}
        in_order = sorted(complaints, key=lambda each: (each.days is None, -(each.days or 0)))
        triggers, general = self._general()
        story = [
            statement
            for place, complaint in enumerate(in_order)
            for statement in sentence(
                described[complaint.protocol.id], self._voice.either("患儿", "") * (not place)
            )
        ]
        return [
            *story,
            *sentence(self._without_complaint()),
            *sentence([*self._accompanying(), *self._measured()]),
            *sentence(self._negatives()),
            *sentence(piece for piece in triggers if not piece.text.startswith(QUOTING)),
            *sentence(self._care()),
            *sentence(general, self._voice.either("起病以来", "") if complaints else ""),
            *sentence([*(piece for piece in triggers if piece.text.startswith(QUOTING)), *self._remarks()]),
            *sentence(self._voice.phrases(filter(_is_correction, self._voice.details(Heading.PRESENT)))),
        ]

    def _complaint(self, complaint: Complaint) -> list[Statement]:
        voice, protocol = self._voice, complaint.protocol
        answers = voice.details(protocol.id)
        self._written.add(protocol.id)
        pieces = [Statement(self._onset(complaint), complaint.turns)]
        if FEVER in self._picture.lineage(complaint.fact.name):
            pieces += self._fever(complaint)
        elif complaint.fact.topic is Topic.SYMPTOM and voice.name(complaint.fact) not in (
            voice.either(complaint.term, complaint.label)
        ):
            self._left[complaint.fact.name] = complaint.fact  # 干咳, which is written as a kind of 咳嗽
        for slot in protocol.questions:
            own = self._answers(f"{protocol.id}.{slot.id}", slot, answers, besides=complaint)
            pieces += own
        kinds = [
            fact
            for fact in complaint.facts
            if fact.name in self._left and fact.status is Status.PRESENT and fact.about != GUESSED
            if fact is complaint.fact
            or (fact.days in (None, complaint.days) and not fact.over and protocol.id != OTHER)
        ]
        for fact in (*kinds, complaint.fact):
            self._left.pop(fact.name, None)
        if complaint.fact in kinds and voice.name(complaint.fact) in (complaint.term, complaint.label):
            kinds.remove(complaint.fact)
        broader = {
            name
            for fact in self._picture.chart.about(Topic.SYMPTOM)
            if fact.status is Status.PRESENT
            for name in self._picture.lineage(fact.name)[1:]
        }
        kinds = [fact for fact in kinds if fact.name not in broader]
        pieces += listed(voice.either("有{}", "{}"), kinds, lambda fact: voice.name(fact).removeprefix("有"))
        asked = {f"{protocol.id}.{slot.id}" for slot in protocol.questions}
        pieces += voice.phrases(fact for fact in answers if fact.name.partition(":")[0] not in asked)
        gone = "现已热退" if complaint.term == FEVER else "现已缓解"
        returned = any(not each.over and each.turn > max(complaint.fact.turns) for each in complaint.facts)
        if complaint.fact.over and not returned and all(fact.value != gone for fact in answers):
            pieces.append(Statement(voice.either(gone, "现在已经好了"), complaint.fact.turns))
        known = self._temperatures and complaint.term == FEVER
        dropped = {"起病时间"} if complaint.days is not None else set()
        dropped |= {"热峰"} if known else set()
        return [*pieces, *unknown(voice, (fact for fact in answers if fact.value not in dropped))]

    def _onset(self, complaint: Complaint) -> str:
        days, protocol = complaint.days, complaint.protocol
        if self._voice.lay:
            return complaint.label + (
                "" if days is None else f"（{units.duration(days)}{'前' * protocol.event}）"
            )
        if protocol.onset is None:
            return (
                f"前来{complaint.term}"
                if complaint.term.endswith(protocol.name)
                else f"因{complaint.term}就诊"
            )
        verb = "" if protocol.event else "发现" if protocol.onset.startswith("发现") else "出现"
        if days is None:
            return f"有{complaint.term}"
        return f"{units.duration(days)}前{verb}{complaint.term}"

    def _fever(self, complaint: Complaint) -> Iterator[Statement]:
        grades = [self._left.pop(name) for name in _GRADES if name in self._left]
        grades = [
            fact
            for fact in (complaint.fact, *grades)
            if fact.name in _GRADES and fact.status is Status.PRESENT
        ]
        if self._temperatures and (peak := self._picture.peak):
            self._temperatures = [fact for fact in self._temperatures if (fact.number or 0) < 36]
            yield Statement(f"{self._voice.either('热峰', '最高')}{peak.number:.1f}℃", peak.turns)
            self._temperatures.append(Fact(Topic.VITAL, withdrawn=True))
        elif grades:
            highest = max(grades, key=lambda fact: _GRADES.index(fact.name))
            words = (
                "体温38～39℃"
                if highest.name == _GRADES[1]
                else self._voice.either("为", "") + self._voice.name(highest)
            )
            yield Statement(words, highest.turns)
        if (gone := self._left.pop(FEVER_GONE, None)) and gone.status is Status.PRESENT:
            yield Statement(self._voice.either("体温曾下降", "退过烧"), gone.turns)

    def _answers(
        self, field: str, slot: Slot, answers: Sequence[Fact], besides: Complaint | None = None
    ) -> list[Statement]:
        """One question's answers: what is there, and then what is not."""
        voice = self._voice
        facts = [fact for fact in answers if fact.name.partition(":")[0] == field]
        pieces = {
            status: voice.phrases(fact for fact in facts if fact.status is status)
            for status in (Status.PRESENT, Status.ABSENT)
        }
        for option in slot.choices:
            name = self._picture.library.concepts.canonical(option.symptom or "")
            fact = self._left.get(name)
            if (
                fact is None
                or fact.status is Status.UNSURE
                or (fact.days is not None and fact is not getattr(besides, "fact", None))
            ):
                continue
            if fact.status is Status.PRESENT or option.denied or fact.asked:
                del self._left[name]
            if words := self._option(option, fact):
                pieces[fact.status].append(Statement(words, fact.turns))
        return [*_joined(pieces[Status.PRESENT]), *_joined(pieces[Status.ABSENT])]

    def _option(self, option: Option, fact: Fact) -> str:
        voice = self._voice
        if fact.status is Status.ABSENT:
            return option.denied or ""
        words = voice.either(option.note or f"伴{voice.name(fact)}", option.label)
        return words + voice.either("（已缓解）", "（已经好了）") * fact.over

    def _without_complaint(self) -> Iterator[Statement]:
        """Answers that no complaint has claimed, since there is none or its protocol has gone."""
        voice = self._voice
        whole = voice.chart.find(Topic.DURATION)
        if whole and whole.days is not None and not self._picture.complaints:
            yield Statement(voice.either("病程", "已经") + units.duration(whole.days), whole.turns)
        if OTHER not in self._written:
            yield from voice.phrases(voice.details(OTHER))
        elsewhere = {OTHER, *Heading, *Stage, *self._written}
        yield from voice.phrases(f for f in voice.chart.about(Topic.DETAIL) if f.about not in elsewhere)

    def _accompanying(self) -> Iterator[Statement]:
        voice = self._voice
        facts = [fact for fact in self._left.values() if fact.status is Status.PRESENT]
        worded = [fact for fact in facts if fact.about == GUESSED]
        written = {each.term for each in self._picture.complaints}
        facts = [f for f in facts if f not in worded and self._picture.term(f.name) not in written]
        implied = {name for fact in facts for name in self._picture.lineage(fact.name)[1:]}
        complaints = self._picture.complaints
        chief = {each.fact.name for each in complaints if each.fact.topic is Topic.COMPLAINT}
        reasons = [f for f in voice.chart.about(Topic.COMPLAINT) if f.name not in chief | self._written]
        facts = [fact for fact in facts if fact.name not in implied or fact.days is not None]

        def with_course(fact: Fact) -> str:
            name = units.one_line(fact.value) if fact.topic is Topic.COMPLAINT else voice.name(fact)
            return name + ("" if fact.days is None or fact.over else units.duration(fact.days))

        leading = "伴{}" if complaints else "家长诉{}"
        ongoing = [fact for fact in facts if not fact.over]
        yield from listed(voice.either(leading, "还有{}"), [*ongoing, *self._signs()], with_course)
        yield from listed(
            voice.either("病程中曾有{}，现已缓解", "{}已经好了"), [f for f in facts if f.over], with_course
        )
        elsewhere = [f for f in voice.chart.facts if f.end and f.topic in (Topic.TEST, Topic.PAST)]
        quoted = [
            fact
            for fact in (*reasons, *worded)
            if not (voice.is_quoted(fact.label) or any(fact.label in each.term for each in complaints))
            if not any(f.turn == fact.turn and f.start < fact.end and fact.start < f.end for f in elsewhere)
        ]
        yield from listed(
            voice.either("家长另述{}", "还提到{}"),
            quoted,
            lambda f: f"“{units.one_line(f.label).strip('“”')}”",
        )

    def _signs(self) -> list[Fact]:
        """Danger signs that no symptom stands for."""
        library, chart = self._picture.library, self._picture.chart
        symptoms = {name for f in chart.about(Topic.SYMPTOM) for name in self._picture.lineage(f.name)}
        chief = "".join(each.term for each in self._picture.complaints)
        stretches = [(f.turn, f.start, f.end) for f in chart.about(Topic.SYMPTOM, Topic.DIAGNOSIS) if f.end]
        return [
            Fact(Topic.SYMPTOM, self._picture.sign(sign), turn=sign.turn, also=sign.also)
            for sign in chart.about(Topic.SIGN)
            if sign.status is Status.PRESENT and sign.value and sign.value not in symptoms
            if not (sign.label and (self._voice.is_quoted(sign.label) or sign.label in chief))
            if not symptoms.intersection(library.findings_of(sign.name))
            if not any(turn == sign.turn and a < sign.end and sign.start < b for turn, a, b in stretches)
        ]

    def _measured(self) -> Iterator[Statement]:
        readings = [fact for fact in self._temperatures if fact.number is not None]
        yield from listed("测得体温{}", readings, lambda fact: f"{fact.number:.1f}℃")
        for fact in self._voice.chart.about(Topic.VITAL):
            if fact.name in _VITALS:
                yield Statement(
                    self._voice.either("家长测", "") + _VITALS[fact.name].format(fact.number), fact.turns
                )

    def _negatives(self) -> Iterator[Statement]:
        voice = self._voice
        by_status = {status: [f for f in self._left.values() if f.status is status] for status in Status}
        denied = {fact.name for fact in by_status[Status.ABSENT]}
        absent = [f for f in by_status[Status.ABSENT] if not denied & set(self._picture.lineage(f.name)[1:])]
        yield from listed(
            voice.either("无{}", "没有{}"),
            [f for f in absent if f.name not in _GRADES[:2]],
            lambda f: voice.name(f).removeprefix("有"),
        )
        unsure = by_status[Status.UNSURE]
        yield from listed(voice.either("可疑{}", "好像有{}"), [f for f in unsure if f.suspected], voice.name)
        doubts = [fact for fact in unsure if not fact.suspected]
        yield from listed(voice.either("家长不清楚有无{}", "不清楚有没有{}"), doubts, voice.name)

    def _remarks(self) -> Iterator[Statement]:
        voice = self._voice
        chief = "".join(text for text, _ in self._picture.chief_complaint())
        yield from voice.phrases(
            fact
            for fact in voice.details(Heading.PRESENT)
            if fact.value not in chief and not _is_correction(fact)
        )
        if not voice.lay:
            tested = {
                (fact.turn, fact.start) for fact in voice.chart.about(Topic.TEST) if fact.end
            }  # 甲流阴性
            facts = [f for f in voice.chart.about(Topic.DIAGNOSIS) if (f.turn, f.start) not in tested]
            for status, template in (
                (Status.PRESENT, "家长提及{}（未核实）"),
                (Status.UNSURE, "家长怀疑{}"),
                (Status.ABSENT, "家长称无{}"),
            ):
                named = [
                    fact
                    for fact in facts
                    if fact.status is status and not voice.is_quoted(fact.label or "\n")
                ]
                yield from listed(template, named, lambda f: f"“{units.one_line(f.label or f.name)}”")

    def _care(self) -> Iterator[Statement]:
        voice = self._voice
        answers = voice.details(Stage.CARE)
        care = voice.chart.about(Topic.DRUG, Topic.PROCEDURE)
        given = [fact for fact in care if fact.status is Status.PRESENT]
        judged = any(fact.name.startswith(f"{COMMON}.drug_effect") for fact in answers)

        def effect_of(fact: Fact) -> str:
            return "" if judged or voice.is_quoted(fact.value) else units.one_line(fact.value)

        for effect, same in groupby(given, key=effect_of):
            template = voice.either("曾予{}", "用过{}")
            for piece in listed(template, list(same), voice.own_name):
                yield Statement(
                    piece.text + (f"，{voice.either('家长述', '')}“{effect}”" if effect else ""), piece.turns
                )
        yield from listed(
            voice.either("未用{}", "没用{}"), [f for f in care if f.status is Status.ABSENT], voice.own_name
        )
        slots = self._picture.library.slots
        told = {
            "drug": bool(given),
            "test": bool(voice.chart.about(Topic.TEST)),
        }

        def stands(fact: Fact) -> bool:
            """未用药 and 不详 give way to a drug that is named before or since."""
            slot = slots.get(fact.name)
            return fact.status is Status.PRESENT or not (slot and told.get(slot.records or ""))

        order = list(slots)
        answers = [fact for fact in answers if stands(fact)]
        answers.sort(
            key=lambda f: order.index(field) if (field := f.name.partition(":")[0]) in slots else len(order)
        )
        yield from voice.phrases(answers)
        yield from unknown(voice, answers)

    def _general(self) -> tuple[list[Statement], list[Statement]]:
        """What came before the illness, and the child's state during it."""
        voice = self._voice
        answers = voice.details(Stage.GENERAL)
        states: list[Statement] = []
        for slot in self._picture.library.common.values():
            if slot.stage is Stage.GENERAL and any(option.symptom for option in slot.choices):
                for option in slot.choices:
                    states += self._state(option, f"{COMMON}.{slot.id}:{option.id}", answers)
                answers = [fact for fact in answers if not fact.name.startswith(f"{COMMON}.{slot.id}:")] + [
                    f for f in answers if f.name.startswith(f"{COMMON}.{slot.id}:") and f.name[-1].isdigit()
                ]
        return [*_joined(voice.phrases(answers)), *unknown(voice, answers)], states

    def _state(self, option: Option, name: str, answers: Sequence[Fact]) -> Iterator[Statement]:
        fact = self._left.get(option.symptom or "")
        if fact and fact.status is not Status.UNSURE and not fact.over:
            del self._left[fact.name]
            normal = fact.status is Status.ABSENT and option.denied
            yield Statement(normal or self._option(option, fact), fact.turns)
        yield from (Statement(each.value, each.turns) for each in answers if each.name == name)


def _is_correction(fact: Fact) -> bool:
    return fact.name.startswith("correction:")


def _joined(pieces: Sequence[Statement]) -> Iterator[Statement]:
    """见于躯干，见于四肢 becomes 见于躯干、四肢, and so with 无."""

    def opening(piece: Statement) -> str:
        shared = next(
            (each for each in (*_SHARED_OPENINGS, "无", "没有", "伴") if piece.text.startswith(each)), ""
        )
        return shared or piece.text

    for shared in dict.fromkeys(map(opening, pieces)):
        same = [piece for piece in pieces if opening(piece) == shared]
        rest = dict.fromkeys(piece.text.removeprefix(shared) for piece in same)
        yield Statement(shared + "、".join(rest), turns_of(same))
