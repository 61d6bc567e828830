"""The one summary of a chart. The read-back, the note and the Bundle are all drawn from it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from wenzhen.findings import Status
from wenzhen.handoff.phrases import relative
from wenzhen.handoff.present_illness import CONTACT, PresentIllness
from wenzhen.handoff.statements import Section, Statement, Voice, listed, sentence, unknown
from wenzhen.history import Protocols, units
from wenzhen.history.chart import Chart, Fact, Topic
from wenzhen.history.picture import Picture
from wenzhen.history.schema import Heading
from wenzhen.reader.cues import regex

__all__ = ["Section", "Statement", "Summary", "read_back", "summarise"]

_SEXES = {"male": ("男", "男孩"), "female": ("女", "女孩")}
_LAY_TITLES = {
    Heading.CHIEF_COMPLAINT: "主要问题",
    Heading.PRESENT: "这次的情况",
    Heading.PAST: "以前的病",
    Heading.ALLERGY: "过敏",
    Heading.PERSONAL: "出生、喂养和疫苗",
    Heading.FAMILY: "家里人",
    Heading.CONTACT: "身边的人",
    Heading.TESTS: "检查",
}


@dataclass(frozen=True)
class Summary:
    """An outpatient record. A section of which nothing was asked or told is left out."""

    picture: Picture
    sections: tuple[Section, ...]

    @property
    def chief_complaint(self) -> str:
        """Such as 发热2天，咳嗽1天."""
        return "，".join(text for text, _ in self.picture.chief_complaint())

    @property
    def patient(self) -> str:
        """Such as 男，3岁，14kg."""
        return "".join(each.text for each in _patient(Voice(self.picture, lay=False))).removesuffix("。")

    @property
    def record(self) -> str:
        """The sections as one text, to paste into the record system."""
        return "\n".join(f"【{section.title}】{section.text}" for section in self.sections)


def summarise(chart: Chart, protocols: Protocols) -> Summary:
    """The record, in clinical terms."""
    picture = protocols.picture(chart)
    parts = _sections(Voice(picture, lay=False))
    return Summary(picture, tuple(Section.of(heading.value, part) for heading, part in parts if part))


def read_back(chart: Chart, protocols: Protocols) -> tuple[Section, ...]:
    """The same in the parent's terms, less any diagnosis of this illness."""
    picture = protocols.picture(chart)
    if "read_back" not in picture.memo:  # it is shown to be confirmed, and again at the end
        picture.memo["read_back"] = _read_back(Voice(picture, lay=True))
    return tuple(picture.memo["read_back"])


def _read_back(voice: Voice) -> tuple[Section, ...]:
    parts = [("孩子", _patient(voice)), *((_LAY_TITLES[heading], part) for heading, part in _sections(voice))]
    return tuple(Section.of(title, part) for title, part in parts if part)


def _patient(voice: Voice) -> list[Statement]:
    pieces = []
    if (sex := voice.chart.find(Topic.SEX)) and sex.value in _SEXES:
        pieces.append(Statement(_SEXES[sex.value][voice.lay], sex.turns))
    if (age := voice.chart.find(Topic.AGE)) and age.number is not None:
        pieces.append(Statement(units.age(round(age.number)), age.turns))
    if (weight := voice.chart.find(Topic.WEIGHT)) and weight.number is not None:
        pieces.append(Statement(f"{round(weight.number, 2):g}{voice.either('kg', '公斤')}", weight.turns))
    return sentence(pieces)


def _sections(voice: Voice) -> Iterator[tuple[Heading, list[Statement]]]:
    chief = [Statement(*each) for each in voice.picture.chief_complaint(voice.lay)]
    yield Heading.CHIEF_COMPLAINT, sentence(chief)
    yield Heading.PRESENT, PresentIllness(voice).statements()
    for heading, told in (
        (Heading.PAST, _past(voice)),
        (Heading.ALLERGY, _allergies(voice)),
        (Heading.PERSONAL, ()),
        (Heading.FAMILY, _others(voice, Topic.FAMILY)),
        (Heading.CONTACT, _contacts(voice)),
        (Heading.TESTS, _tests(voice)),
    ):
        yield heading, _with_answers(voice, heading, list(told))


def _with_answers(voice: Voice, heading: Heading, told: list[Statement]) -> list[Statement]:
    """What was told, and then the answers. A blanket "none" gives way to anything told before or since."""
    answers = voice.details(heading)
    slots = voice.picture.library.slots
    topics = {Heading.PAST: Topic.PAST, Heading.ALLERGY: Topic.ALLERGY, Heading.FAMILY: Topic.FAMILY}
    topics |= {Heading.CONTACT: Topic.CONTACT, Heading.TESTS: Topic.TEST}
    something = any(f.status is Status.PRESENT for f in voice.chart.facts if f.topic is topics.get(heading))
    something |= heading is Heading.CONTACT and voice.picture.has(CONTACT)

    def stands(fact: Fact) -> bool:
        blanket = fact.name in slots and slots[fact.name].records is not None
        more = any(each.status is Status.PRESENT for each in voice.picture.details(fact.name))
        return fact.status is Status.PRESENT or not (blanket and (something or more))

    answers = [fact for fact in answers if stands(fact)]
    return sentence([*told, *voice.phrases(answers), *unknown(voice, answers)])


def _past(voice: Voice) -> Iterator[Statement]:
    facts = voice.chart.about(Topic.PAST)
    for fact in _with(Status.PRESENT, facts):
        when, name = units.one_line(fact.value), voice.name(fact)
        yield Statement(f"{when}{name}" if when else voice.either(f"有{name}史", name), fact.turns)
    yield from listed(voice.either("否认{}史", "没有过{}"), _with(Status.ABSENT, facts), voice.name)
    yield from listed("家长不确定有无{}史", _with(Status.UNSURE, facts), voice.name)


def _allergies(voice: Voice) -> Iterator[Statement]:
    facts = voice.chart.about(Topic.ALLERGY)
    named = [fact for fact in facts if fact.name]

    allergen = voice.allergen
    yield from listed("{}过敏", _with(Status.PRESENT, named), allergen)
    yield from listed("可疑{}过敏", _with(Status.UNSURE, named), allergen)
    yield from listed(voice.either("否认{}过敏", "对{}不过敏"), _with(Status.ABSENT, named), allergen)
    for fact in facts:
        if not (fact.name or _with(Status.PRESENT, named) or voice.details(Heading.ALLERGY)):
            phrases = {
                Status.PRESENT: "有过敏史，过敏原未说明",
                Status.ABSENT: voice.either("否认过敏史", "没有"),
                Status.UNSURE: "家长不清楚有无过敏",
            }
            yield Statement(phrases[fact.status], fact.turns)


def _others(voice: Voice, topic: Topic) -> Iterator[Statement]:
    """Other people's illnesses, by the parent's word for each person."""
    facts = voice.chart.about(topic)
    for person in dict.fromkeys(fact.about for fact in facts):
        who = relative(person) or ("家人" if topic is Topic.FAMILY else "身边有人")
        own = [fact for fact in facts if fact.about == person]
        has = "有{}" if topic is Topic.FAMILY else "近期有{}"
        yield from listed(who + has, _with(Status.PRESENT, own), voice.name)
        yield from listed(
            who + ("有{}" if regex("{none}").search(who) else "无{}"), _with(Status.ABSENT, own), voice.name
        )


def _contacts(voice: Voice) -> Iterator[Statement]:
    yield from _others(voice, Topic.CONTACT)
    fact = voice.chart.find(Topic.SYMPTOM, CONTACT)
    if fact and not (voice.chart.about(Topic.CONTACT) or voice.details(Heading.CONTACT)):
        phrases = {
            Status.PRESENT: voice.either("有类似患者接触史", "有人生类似的病"),
            Status.ABSENT: voice.either("否认类似患者接触史", "没有人生类似的病"),
            Status.UNSURE: voice.either("接触史不详", "不清楚"),
        }
        yield Statement(phrases[fact.status], fact.turns)


def _tests(voice: Voice) -> Iterator[Statement]:
    facts = voice.chart.about(Topic.TEST)
    done = _with(Status.PRESENT, facts)
    unreported = voice.either("家长提及{}" + "，未述结果" * all(not fact.value for fact in done), "{}")
    yield from listed(
        unreported, [f for f in done if not (f.value or voice.is_quoted(f.label))], voice.own_name
    )
    for fact in (fact for fact in done if fact.value):
        result = units.one_line(fact.value) + voice.either("（家长转述）", "")
        yield Statement(f"{voice.own_name(fact)}：{result}", fact.turns)
    yield from listed(voice.either("未查{}", "没查{}"), _with(Status.ABSENT, facts), voice.name)


def _with(status: Status, facts: Iterable[Fact]) -> list[Fact]:
    return [fact for fact in facts if fact.status is status]
