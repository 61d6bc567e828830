"""The protocols, and all that an interview asks of them. Every method is a pure function of the chart."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from wenzhen.concepts import ConceptTable
from wenzhen.findings import Status
from wenzhen.history import asking, forms
from wenzhen.history.chart import Chart, Fact
from wenzhen.history.corrections import corrected
from wenzhen.history.hearing import QUANTITIES, Message, Occasion
from wenzhen.history.loading import Library, SignFindings, load_library
from wenzhen.history.picture import Complaint, Picture
from wenzhen.history.recording import Entry
from wenzhen.history.screens import Answer, FieldKind, Screen, Stage
from wenzhen.history.wordings import Wordings
from wenzhen.reader import Analysis, Expecting, Quantity

REMEMBERED_PICTURES = 128


@dataclass(frozen=True)
class Heard:
    """What a text changes, whether it answers the open screen, and each corrected value in words."""

    facts: tuple[Fact, ...]
    answered: bool = False
    corrected: tuple[str, ...] = ()
    remark: tuple[Fact, ...] = ()  # words that were not understood, and belong with no field
    only_agrees: bool = False
    denies: bool = False


class Protocols:
    """Give `find` to the reader with every text, or the protocols' own wordings go unheard."""

    def __init__(self, library: Library) -> None:
        self.library = library
        self.version = library.version
        self._pictures: dict[int, Picture] = {}
        slots = library.slots.values()
        answers = [
            wording
            for slot in slots
            for option in slot.choices
            for wording in (*option.answers, *option.normal)
        ]
        cues = (wording for slot in slots for wording in (*slot.words, *slot.cues))
        self.find = Wordings([*library.complaint_words, *library.subjects, *answers, *cues])

    @classmethod
    def load(
        cls,
        path: Path | None = None,
        concepts: ConceptTable | None = None,
        findings_of: SignFindings | None = None,
    ) -> "Protocols":
        """The shipped protocols under a clinic's own. `findings_of` keeps a sign from being asked twice."""
        concepts = concepts or ConceptTable.load()
        if path is None:
            return _shipped(concepts, findings_of or _no_findings)
        return cls(load_library(path, concepts, findings_of or _no_findings))

    def picture(self, chart: Chart) -> Picture:
        """The chart, seen through these protocols."""
        # A turn asks about one chart a dozen times. A picture holds its chart, so no id is reused meanwhile.
        if (picture := self._pictures.get(id(chart))) is None:
            if len(self._pictures) >= REMEMBERED_PICTURES:
                self._pictures.clear()
            picture = self._pictures[id(chart)] = Picture(chart, self.library)
        return picture

    def complaints(self, chart: Chart) -> tuple[Complaint, ...]:
        """What the child came with, the chief complaint first."""
        return self.picture(chart).complaints

    def chief_complaint(self, chart: Chart) -> str:
        """Such as 发热2天，咳嗽1天. Empty until the parent has said what is wrong."""
        return "，".join(text for text, _ in self.picture(chart).chief_complaint())

    def next_screen(self, chart: Chart, stage: Stage, room: int) -> Screen | None:
        """The next screen of a stage. `room` is how many screens are left for this and all later stages."""
        return asking.next_screen(self.picture(chart), stage, room)

    def screens_left(self, chart: Chart, room: int) -> int:
        """How many screens are still expected, apart from lists of symptoms."""
        return asking.screens_left(self.picture(chart), room)

    def symptom_screen(self, chart: Chart, names: Sequence[str]) -> Screen | None:
        """A list to tick, if any of `names` is still worth asking. Each choice's id is its symptom."""
        return asking.symptom_screen(self.picture(chart), names)

    def expecting(self, screen: Screen) -> Expecting:
        """What a bare number, or 第二个, would mean in a reply to the screen."""
        quantities, findings = [], []
        for field in screen.fields:
            slot = self.library.slots.get(field.id)
            if field.kind is FieldKind.DURATION:
                quantities.append(Quantity.DURATION)
            elif slot and slot.records in QUANTITIES:
                quantities.append(QUANTITIES[slot.records])
            elif field.id == asking.SYMPTOMS_FIELD:
                findings += [self.library.concepts.canonical(choice.id) for choice in field.choices]
        lone_list = len(screen.fields) == 1 and screen.fields[0].kind in (FieldKind.CHOICE, FieldKind.SEVERAL)
        choices = len(screen.fields[0].choices) if lone_list else 0
        return Expecting(tuple(quantities), tuple(findings) if len(findings) == 1 else (), choices=choices)

    def hear(
        self,
        chart: Chart,
        analysis: Analysis,
        turn: int,
        screen: Screen | None = None,
        occasion: Occasion = Occasion.HISTORY,
    ) -> Heard:
        """All the facts of a text but its danger signs. Fields that it leaves open may be put once more."""
        picture = self.picture(chart)
        entries = [Entry.of(picture, field, turn) for field in (screen.fields if screen else ())]
        message = Message(picture, analysis, turn, entries, occasion)
        facts, changes = corrected(picture, analysis, message.facts, turn)
        if screen and message.answered:
            lists = (field for field in screen.fields if field.id == asking.SYMPTOMS_FIELD)
            listed = (f"{field.id}.{choice.id}" for field in lists for choice in field.choices)
            facts += forms.shown(screen, [*message.answered, *listed], turn)
        remark = tuple(message.remark)
        return Heard(
            tuple(chart.changes(facts)),
            bool(message.answered),
            tuple(changes),
            remark,
            message.only_agrees,
            message.denies,
        )

    def answer(
        self,
        chart: Chart,
        screen: Screen,
        answers: Sequence[Answer],
        turn: int,
        readings: Mapping[str, Analysis] | None = None,
    ) -> list[Fact]:
        """The facts of a filled-in screen. `readings` has the analysis of each field's typed text."""
        return forms.answered(self.picture(chart), screen, answers, turn, readings or {})

    def skip(self, chart: Chart, screen: Screen, status: Status, turn: int) -> list[Fact]:
        """The facts of 没有, 不清楚 or a bare 有 to a whole screen."""
        return forms.skipped(self.picture(chart), screen, status, turn)


def _no_findings(sign: str) -> tuple[str, ...]:
    return ()


@lru_cache(maxsize=4)
def _shipped(concepts: ConceptTable, findings_of: SignFindings) -> Protocols:
    return Protocols(load_library(None, concepts, findings_of))
