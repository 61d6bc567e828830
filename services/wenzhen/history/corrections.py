"""A correction replaces a fact and all that followed from it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from wenzhen.findings import Status
from wenzhen.history import units
from wenzhen.history.chart import TEMPERATURE, Fact, Topic
from wenzhen.history.narrative import measured
from wenzhen.history.picture import Picture
from wenzhen.history.retractions import undated
from wenzhen.reader import Analysis, Correction, Intent, Measurement, Quantity, fever_grade

FEVER = "发热"
_GRADES = ("低热", "中等度热", "高热")
_VITALS = {"breaths": "呼吸每分钟{:g}次", "pulse": "心跳每分钟{:g}次", "oxygen": "血氧{:g}%"}


def corrected(
    picture: Picture, analysis: Analysis, facts: Sequence[Fact], turn: int
) -> tuple[list[Fact], list[str]]:
    """`facts` with the withdrawals that they call for, and each new value in words."""
    meant = analysis.intent is Intent.CORRECTING
    pending = [(fact, meant, None) for fact in facts]
    replaced = [(_replacement(picture, each, turn), True, each.wrong) for each in analysis.corrections]
    before: list[Fact] = []
    after: list[Fact] = []
    words: list[str] = []
    for fact, on_purpose, wrong in (*pending, *replaced):
        if fact is None:
            continue
        if fact.topic is Topic.DURATION and on_purpose and picture.complaints:
            lead = picture.complaints[0].fact
            fact = replace(lead, turn=turn, days=fact.days, asked=True, also=())
        if fact.topic is Topic.AGE and not fact.name:  # the age may have been taken for a length of time
            same = (f for f in picture.chart.facts if f.days == fact.number and (f.days or 0) >= 30)
            before += (each for mistaken in same for each in undated(mistaken, turn))
        if not fact.withdrawn and (change := _change(picture, fact, on_purpose)):
            words.append(change)
            before += _consequences(picture, fact, wrong, turn)
        after.append(fact)
    return [*before, *after], list(dict.fromkeys(words))


def _replacement(picture: Picture, correction: Correction, turn: int) -> Fact | None:
    """Of two readings, the one whose old value the parent repeated, or else the one told last."""

    def fit(reading: Measurement) -> tuple[bool, int]:
        known = _known(picture, reading)
        return any(value == correction.wrong for value, _ in known), max((at for _, at in known), default=-1)

    reading = max(correction.readings, key=fit)
    owner = picture.chart.find(Topic.SYMPTOM, reading.about)
    if reading.quantity is Quantity.DURATION and correction.wrong is not None and owner is None:
        owner = next((f for f in picture.chart.about(Topic.SYMPTOM) if f.days == correction.wrong), None)
    if reading.quantity is Quantity.DURATION and owner:
        return replace(owner, turn=turn, days=reading.value, asked=True, also=())
    return measured(reading, turn)


def _known(picture: Picture, reading: Measurement) -> list[tuple[float | None, int]]:
    if reading.quantity is Quantity.DURATION:
        return [(fact.days, max(fact.turns)) for fact in picture.chart.facts if fact.days is not None]
    like = measured(reading, 0)
    same = picture.chart.about(like.topic) if like else []
    return [(fact.number, fact.turn) for fact in same if like and fact.name == like.name]


def _change(picture: Picture, fact: Fact, on_purpose: bool) -> str:
    """The new value in words, if it replaces another. A second temperature does only on purpose."""
    earlier = picture.chart.find(fact.topic, fact.name)
    if earlier is None:
        return ""
    number = fact.number or 0
    match fact.topic:
        case Topic.AGE if fact.number != earlier.number and not fact.name:
            return f"年龄{units.age(round(number))}"
        case Topic.WEIGHT if fact.number != earlier.number:
            return f"体重{number:g}公斤"
        case Topic.SEX if fact.value != earlier.value:
            return "男孩" if fact.value == "male" else "女孩"
        case Topic.VITAL if fact.name == TEMPERATURE:
            return f"体温{number:g}℃" if on_purpose and picture.chart.temperatures != [number] else ""
        case Topic.VITAL if on_purpose and fact.number != earlier.number:
            return _VITALS[fact.name].format(number)
        case Topic.SYMPTOM | Topic.DRUG | Topic.ALLERGY | Topic.PAST | Topic.DURATION:
            name = picture.label(fact.name) + "过敏" * (fact.topic is Topic.ALLERGY)
            name = f"用{fact.label or name}" if fact.topic is Topic.DRUG else name
            if {fact.status, earlier.status} == {Status.PRESENT, Status.ABSENT}:
                if fact.status is Status.ABSENT:
                    return f"没有{name}"
                return f"有{name}" if on_purpose or earlier.asked else ""
            if on_purpose and fact.days is not None and earlier.days not in (None, fact.days):
                return f"{name}{units.duration(fact.days)}"
    return ""


def _consequences(picture: Picture, fact: Fact, wrong: float | None, turn: int) -> Iterator[Fact]:
    chart = picture.chart
    gone: list[Fact] = []
    kept: list[Fact] = []
    temperatures = [each for each in chart.about(Topic.VITAL) if each.name == TEMPERATURE]
    if fact.topic is Topic.VITAL and fact.name == TEMPERATURE:
        last = max(each.turn for each in temperatures)
        mistaken = [each for each in temperatures if each.number == wrong]
        mistaken = mistaken or [max((e for e in temperatures if e.turn == last), key=lambda e: e.number or 0)]
        kept = [each for each in temperatures if each not in mistaken]
        grade = fever_grade(max(each.number or 0 for each in (*kept, fact)))
        gone = [*mistaken, *(f for f in chart.about(Topic.SYMPTOM) if f.name in _GRADES and f.name != grade)]
        fever = chart.find(Topic.SYMPTOM, FEVER)
        if fever and not grade and any((e.turn, e.end) == (fever.turn, fever.end) for e in mistaken):
            gone.append(fever)  # it was read from the number alone
        elif not fever and any(each.topic is Topic.SYMPTOM for each in gone) and grade:
            kept.append(replace(gone[-1], name=FEVER, also=()))
    elif fact.topic is Topic.SYMPTOM and fact.status is Status.ABSENT:
        gone = [each for each in chart.about(Topic.SYMPTOM) if fact.name in picture.lineage(each.name)[1:]]
        gone += temperatures if fact.name == FEVER else []
        for complaint in picture.complaints:
            if fact.name in picture.lineage(complaint.fact.name):
                gone += [each for each in chart.about(Topic.DETAIL) if each.about == complaint.protocol.id]
    yield from (Fact(each.topic, each.name, turn=turn, withdrawn=True) for each in gone)
    yield from kept
