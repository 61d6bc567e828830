"""Chooses the next screen. Nothing is asked that was told, is implied, or is ruled out by age or sex."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from math import ceil

from wenzhen.findings import Status
from wenzhen.history import units
from wenzhen.history.chart import Topic
from wenzhen.history.loading import COMMON
from wenzhen.history.picture import ONSET, Complaint, Picture
from wenzhen.history.schema import OTHER, Option, Slot
from wenzhen.history.screens import Choice, Field, FieldKind, Screen, Stage

FIELDS_ON_A_SCREEN = 4
SYMPTOMS_ON_A_SCREEN = 10
COMPLAINT_FIELD, SYMPTOMS_FIELD = "complaint", "symptoms"
LONGEST_ILLNESS_DAYS = 18 * 366

_ONSETS = {"0.5": "今天刚开始", "1": "1天", "2": "2天", "3": "3天", "7": "1周", "30": "1个月"}
_TITLES = {
    Stage.GENERAL: "孩子这几天的状态",
    Stage.CARE: "用药和看病的情况",
    Stage.BACKGROUND: "其他要了解的情况",
}

_choice = lru_cache(maxsize=4096)(Choice)  # every turn drafts all the screens that are still to come


@dataclass(frozen=True)
class _Draft:
    """A screen that is still to come. When they do not all fit, those of the highest `spare` are dropped."""

    owner: str
    stage: Stage
    title: str
    questions: Sequence[tuple[Field, bool]]  # each with whether 没有 answers it
    spare: int = 0


def next_screen(picture: Picture, stage: Stage, room: int) -> Screen | None:
    """The next screen of a stage, if there is `room` for it beside the later stages."""
    draft = next((each for each in _plan(picture, room) if each.stage is stage), None)
    return _screen(picture, draft) if draft else None


def screens_left(picture: Picture, room: int) -> int:
    """How many screens are still expected, less the list of symptoms, which the policy usually fills."""
    plan = _plan(picture, room)
    unknown_complaint = any(each.stage is Stage.OPENING for each in plan)
    return min(sum(each.stage is not Stage.SYMPTOMS for each in plan) + unknown_complaint, room)


def symptom_screen(picture: Picture, names: Sequence[str]) -> Screen | None:
    """The policy's symptoms as a list to tick, with those that a doctor always asks about this complaint."""
    choices = (each for c in picture.complaints for slot in c.protocol.questions for each in slot.choices)
    own = {each.symptom for each in choices} | {
        name for each in picture.complaints for name in {*each.protocol.concepts} - {*each.protocol.symptoms}
    }
    picked = [name for name in dict.fromkeys(names) if _worth_asking(picture, name) and name not in own]
    covered = {option.symptom for option in _general_options(picture)}
    picked = [name for name in picked if picture.library.concepts.canonical(name) not in covered]
    draft = _symptoms(picture, picked) if picked else None
    return _screen(picture, draft) if draft else None


def _plan(picture: Picture, room: int) -> list[_Draft]:
    drafts: list[_Draft] = picture.memo.get("drafts") or picture.memo.setdefault("drafts", _drafts(picture))
    kept = sorted(range(len(drafts)), key=lambda place: drafts[place].spare)[: max(room, 0)]
    return [drafts[place] for place in sorted(kept)]


def _drafts(picture: Picture) -> list[_Draft]:
    drafts = [*_opening(picture), *_complaints(picture)]
    if not _shown(picture, SYMPTOMS_FIELD) and (symptoms := _symptoms(picture, [])):
        drafts.append(symptoms)
    for stage in _TITLES:
        drafts += _common(picture, stage)
    return drafts


def _shown(picture: Picture, owner: str) -> int:
    """How many screens a protocol or a stage has had."""
    if "shown" not in picture.memo:
        screens = {fact.value for fact in picture.chart.about(Topic.SHOWN)}
        picture.memo["shown"] = [screen.partition(":")[0] for screen in screens]
    return int(picture.memo["shown"].count(owner))


def _opening(picture: Picture) -> Iterator[_Draft]:
    if picture.complaints or _shown(picture, COMPLAINT_FIELD):
        return
    taps = tuple(
        Choice(protocol.id, protocol.label)
        for protocol in picture.library.protocols.values()
        if protocol.tap and picture.status(protocol.tap) is None and picture.can_have(protocol.tap)
    )
    title = "孩子这次主要是哪里不舒服？"
    field = Field(COMPLAINT_FIELD, FieldKind.TEXT, "", taps, placeholder="例如：发烧两天，还有点咳嗽")
    yield _Draft(COMPLAINT_FIELD, Stage.OPENING, title, [(field, False)])


def _complaints(picture: Picture) -> Iterator[_Draft]:
    """Two screens for the chief complaint, unless there are three complaints, and one for each other."""
    complaints = picture.complaints
    if not complaints and _shown(picture, COMPLAINT_FIELD) and not _shown(picture, OTHER):
        questions = list(_questions(picture, OTHER, picture.library.protocols[OTHER].questions, None))
        fields = [(_onset(OTHER, "这次的情况有多久了？"), False)] * (not picture.chart.about(Topic.DURATION))
        yield from _split(OTHER, Stage.COMPLAINT, "这次的情况", [*fields, *questions], [0])
    crowded = sum(each.volunteered for each in complaints) > 2
    for place, complaint in enumerate(complaints):
        owner = complaint.protocol.id
        spares = [0] + [2] * (not crowded) if place == 0 else [0 if place == 1 else 3]
        shown = _shown(picture, owner)
        questions = list(_own_questions(picture, complaint))
        size = FIELDS_ON_A_SCREEN + (
            len(complaints) > 1
        )  # with another complaint waiting, screens are dearer
        title = f"关于{complaint.label}"
        yield from _split(owner, Stage.COMPLAINT, title, questions, spares[shown:], size)


def _own_questions(picture: Picture, complaint: Complaint) -> Iterator[tuple[Field, bool]]:
    protocol = complaint.protocol
    asked = picture.chart.find(Topic.SHOWN, f"{protocol.id}.{ONSET}")
    if protocol.onset and complaint.days is None and not asked:
        wording = "{}是多久前开始的？" if complaint.fact.over else protocol.onset
        yield _onset(protocol.id, wording.replace("{}", complaint.label)), False
    slots = [slot for slot in protocol.questions if not (slot.ongoing and complaint.fact.over)]
    yield from _questions(picture, protocol.id, slots, complaint.days)


def _onset(owner: str, ask: str) -> Field:
    choices = tuple(_choice(*each) for each in _ONSETS.items())
    return Field(f"{owner}.{ONSET}", FieldKind.DURATION, ask, choices, maximum=LONGEST_ILLNESS_DAYS)


def _common(picture: Picture, stage: Stage) -> Iterator[_Draft]:
    wanted = {name for complaint in picture.complaints[:2] for name in complaint.protocol.common}
    unwanted = set(picture.complaints[0].protocol.without) if len(picture.complaints) == 1 else set()
    slots = [
        slot
        for slot in picture.library.common.values()
        if slot.stage is stage and (slot.id in wanted or not slot.optional) and slot.id not in unwanted
    ]
    days = picture.complaints[0].days if picture.complaints else None
    owner = f"{COMMON}-{stage}"
    spares = [1, 4][_shown(picture, owner) :]
    questions = list(islice(_questions(picture, COMMON, slots, days), FIELDS_ON_A_SCREEN * len(spares)))
    yield from _split(owner, stage, _TITLES[stage], questions, spares)


def _split(
    owner: str,
    stage: Stage,
    title: str,
    questions: Sequence[tuple[Field, bool]],
    spares: Sequence[int],
    most: int = FIELDS_ON_A_SCREEN,
) -> Iterator[_Draft]:
    """The first questions, shared evenly among as few of the allowed screens as will hold them."""
    questions = questions[: most * len(spares)]
    if questions:
        size = ceil(len(questions) / ceil(len(questions) / most))
        for start, spare in zip(range(0, len(questions), size), spares, strict=False):
            yield _Draft(owner, stage, title, questions[start : start + size], spare)


def _questions(
    picture: Picture, owner: str, slots: Sequence[Slot], days: float | None
) -> Iterator[tuple[Field, bool]]:
    for slot in slots:
        name = f"{owner}.{slot.id}"
        if (
            picture.chart.find(Topic.SHOWN, name)
            or not picture.applies(slot, days)
            or picture.is_told(name, slot)
        ):
            continue
        options = [each for each in slot.choices if not each.unlisted and _is_open(picture, name, each, days)]
        least = {FieldKind.CHOICE: 2, FieldKind.SEVERAL: 1}.get(slot.kind, 0)
        if len(options) >= least:
            choices = tuple(_choice(each.id, each.label, each.none) for each in options)
            low, high = slot.range or (0, LONGEST_ILLNESS_DAYS if slot.kind is FieldKind.DURATION else 0)
            field = Field(name, slot.kind, slot.ask, choices, slot.unit, low, high, slot.step, slot.example)
            yield field, slot.deniable


def _is_open(picture: Picture, field: str, option: Option, days: float | None) -> bool:
    if not picture.applies(option, days) or picture.chart.find(Topic.DETAIL, f"{field}:{option.id}"):
        return False
    return not option.symptom or (picture.status(option.symptom) is None and picture.can_have(option.symptom))


def _general_options(picture: Picture) -> list[Option]:
    """Spirits, feeding, sleep and urine have a screen of their own."""
    slots = (slot for slot in picture.library.common.values() if slot.stage is Stage.GENERAL)
    return [option for slot in slots for option in slot.choices]


def _worth_asking(picture: Picture, name: str) -> bool:
    unsure_of_kind = any(picture.status(each) not in (None, Status.PRESENT) for each in picture.lineage(name))
    if picture.status(name) is not None or not picture.can_have(name) or unsure_of_kind:
        return False
    if picture.chart.find(Topic.SHOWN, f"{SYMPTOMS_FIELD}.{name}"):
        return False
    # The parent may have told of it in words that were only quoted, and would now answer "nothing else".
    return not (picture.quoted and units.share_a_word(picture.label(name), picture.quoted))


def _symptoms(picture: Picture, picked: Sequence[str]) -> _Draft | None:
    protocols = [each.protocol for each in picture.complaints[:2]] or [picture.library.protocols[OTHER]]
    lists = [[name for name in each.symptoms if _worth_asking(picture, name)] for each in protocols]
    usual = [names[i] for i in range(SYMPTOMS_ON_A_SCREEN) for names in lists if i < len(names)]
    by_label: dict[str, str] = {}
    for name in (*picked, *usual):
        by_label.setdefault(picture.label(name), name)
    broader = {picture.lineage(name)[0] for name in by_label.values()}
    names = [name for name in by_label.values() if not broader & set(picture.lineage(name)[1:])]
    if not names:
        return None
    choices = tuple(Choice(name, picture.label(name)) for name in names[:SYMPTOMS_ON_A_SCREEN])
    title = "还有没有下面这些情况？" if _shown(picture, SYMPTOMS_FIELD) else "孩子有没有下面这些情况？"
    field = Field(SYMPTOMS_FIELD, FieldKind.SEVERAL, "", choices)
    return _Draft(SYMPTOMS_FIELD, Stage.SYMPTOMS, title, [(field, True)], 1)


def _screen(picture: Picture, draft: _Draft) -> Screen:
    fields = tuple(field for field, _ in draft.questions)
    deniable = all(deniable for _, deniable in draft.questions)
    lines = [field.label + _hint(field) for field in fields]
    if not fields[0].label:
        text = draft.title + lines[0]
    else:
        text = "\n".join([f"{draft.title}：", *lines]) if len(lines) > 1 else f"{draft.title}：{lines[0]}"
    name = f"{draft.owner}:{_shown(picture, draft.owner) + 1}"
    return Screen(name, draft.stage, draft.title, text, fields, deniable)


def _hint(field: Field) -> str:
    """What a client with no widgets shows in their place."""
    labels = [choice.label for choice in field.choices]
    match field.kind:
        case FieldKind.CHOICE:
            return f"（{' / '.join(labels)}）"
        case FieldKind.SEVERAL:
            return f"（{' / '.join(labels)}；有的请写出来）"
        case FieldKind.DURATION:
            return "（例如：半天、3天、2周）"
    return f"（{field.placeholder}）" if field.placeholder else ""
