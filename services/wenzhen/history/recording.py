"""The facts that one answer to one field amounts to, whether it was tapped or typed."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from wenzhen.findings import Status
from wenzhen.history import units
from wenzhen.history.asking import COMPLAINT_FIELD, SYMPTOMS_FIELD
from wenzhen.history.chart import TEMPERATURE, Fact, Topic
from wenzhen.history.loading import COMMON
from wenzhen.history.picture import ONSET, RECORDED_AS, Picture
from wenzhen.history.schema import OTHER, VALUE, CommonSlot, Heading, Option, Slot
from wenzhen.history.screens import Field, FieldKind, Stage

QUOTED_CHARACTERS = 200
COMPLAINT_CHARACTERS = 30


@dataclass(frozen=True)
class Entry:
    """A field of the record, to be filled in at `turn`. `options` are what could be chosen."""

    picture: Picture
    name: str
    slot: Slot
    options: tuple[Option, ...]
    turn: int
    asked: bool = True

    @classmethod
    def of(cls, picture: Picture, field: Field, turn: int) -> "Entry":
        """A field as it was shown. If its protocol has since been edited, the screen's words are kept."""
        slot = picture.library.slots.get(field.id)
        known = {option.id: option for option in slot.choices} if slot else {}
        options = tuple(
            known.get(each.id) or _option(each.label, each.id if _is_keyed(field) else None)
            for each in field.choices
        )
        options += tuple(option for option in known.values() if option.unlisted)
        if slot is None or slot.kind is not field.kind:
            own = _is_keyed(field)
            slot = Slot.model_construct(
                id=field.id,
                ask=field.label,
                kind=field.kind,
                note=VALUE if own else f"{field.label}{VALUE}{field.unit}",
                records=ONSET if field.id.endswith(f".{ONSET}") else None,
            )
        return cls(picture, field.id, slot, options, turn)

    @property
    def usual(self) -> list[str]:
        """The choice that 正常 picks, if there is one."""
        return [option.id for option in self.options if option.usual]

    def beside(self) -> "Entry":
        """The place for words that were typed on this field's screen, but answer none of its fields."""
        plain = {"topic": None, "label": None, "note": VALUE, "section": Heading.PRESENT}
        plain |= {"stage": Stage.GENERAL} if self.slot.section is not Heading.PRESENT else {}
        return replace(self, slot=self.slot.model_copy(update=plain), name=f"{self.name}_remark")

    def takes_no(self, fields_on_screen: int) -> bool:
        """Whether a bare 没有 answers it. Beside other questions, it is no count of zero."""
        return self.slot.deniable and (fields_on_screen == 1 or self.slot.kind is not FieldKind.NUMBER)

    def picked(self, ids: Collection[str], rest_denied: bool) -> Iterator[Fact]:
        """Some choices. In a tick list the rest are denied, if the parent has been through it all."""
        for option in self.options:
            if option.id in ids:
                yield from self._present(option)
            elif rest_denied and self.slot.kind is FieldKind.SEVERAL:
                yield from self.absent(option)

    def absent(self, option: Option) -> Iterator[Fact]:
        """One item of a tick list, denied."""
        if option.symptom:
            yield Fact(Topic.SYMPTOM, option.symptom, Status.ABSENT, self.turn, asked=True)
        elif option.denied:
            yield self._detail(option.denied, option.denied, option, Status.ABSENT)

    def denied(self) -> Iterator[Fact]:
        """没有."""
        nothing = next((option for option in self.options if option.none), None)
        yield from self.picked([nothing.id] if nothing else [], rest_denied=True)
        if self.slot.denied and not nothing and not self.picture.details(self.name):
            yield self._detail(self.slot.denied, self.slot.denied, status=Status.ABSENT)

    def unsure(self) -> Iterator[Fact]:
        """不清楚."""
        if self.slot.kind is FieldKind.SEVERAL:
            for option in self.options:
                if option.symptom and (self.name == SYMPTOMS_FIELD or option.denied):
                    yield Fact(Topic.SYMPTOM, option.symptom, Status.UNSURE, self.turn, asked=True)
        if self.slot.records == ONSET:
            yield self._detail("起病时间", "", status=Status.UNSURE)
        elif self.slot.topic:
            yield self._detail(self.slot.topic, "", status=Status.UNSURE)

    def number(self, value: float, said: str = "") -> Iterator[Fact]:
        """A number within the field's range. `said` keeps a range such as 5～6."""
        if self.slot.records == "temperature":
            yield Fact(Topic.VITAL, TEMPERATURE, turn=self.turn, number=value, asked=True)
        elif self.slot.records == "weight":
            yield Fact(Topic.WEIGHT, turn=self.turn, number=value, asked=True)
        else:
            shown = said or f"{value:g}"
            phrase = self.slot.denied if self.slot.denied and not value else self._noted(shown)
            yield replace(self._detail(phrase, phrase), number=value)

    def days(self, days: float) -> Iterator[Fact]:
        """A length of time."""
        if self.slot.records != ONSET:
            phrase = self._noted(units.duration(days))
            yield replace(self._detail(phrase, phrase), days=days)
            return
        owner = self.name.partition(".")[0]
        lead = next((each.fact for each in self.picture.complaints if each.protocol.id == owner), None)
        topic, name = (lead.topic, lead.name) if lead else (Topic.DURATION, "")
        yield Fact(topic, name, turn=self.turn, days=days, asked=True, over=bool(lead and lead.over))

    def quoted(self, words: str) -> Iterator[Fact]:
        """Words that were not understood. They reach the doctor as they were typed."""
        words = units.one_line(words)
        if self.name == COMPLAINT_FIELD:
            short = units.shortened(words, COMPLAINT_CHARACTERS)
            yield Fact(Topic.COMPLAINT, OTHER, turn=self.turn, value=f"“{short}”", label=f"“{short}”")
            return
        words = units.shortened(words, QUOTED_CHARACTERS)
        about = f"{self.slot.topic}：" if self.slot.topic and self.slot.section is Heading.PRESENT else ""
        phrase = self._noted(f"“{words}”") if self.slot.kind is FieldKind.TEXT else VALUE
        if phrase in (VALUE, f"“{words}”"):
            phrase = f"{about}家长述“{words}”"
        yield replace(self._detail(phrase, self._labelled(words)), name=f"{self.name}:{self.turn}")

    def _present(self, option: Option) -> Iterator[Fact]:
        if self.name == COMPLAINT_FIELD:
            protocol = self.picture.library.protocols.get(option.id)
            yield Fact(Topic.SYMPTOM, (protocol and protocol.tap) or option.label, turn=self.turn)
        elif option.symptom:
            yield Fact(Topic.SYMPTOM, option.symptom, turn=self.turn, asked=True)
        elif option.none:
            earlier = (fact for fact in self.picture.details(self.name) if not fact.name[-1].isdigit())
            yield from (
                replace(fact, turn=self.turn, withdrawn=True) for fact in earlier if fact.name != self.name
            )
            yield self._detail(option.phrase, self._labelled(option.label), status=Status.ABSENT)
        elif self.slot.records in ("drug", "allergy"):
            topic = RECORDED_AS[self.slot.records]
            yield Fact(topic, option.phrase, turn=self.turn, asked=True, label=option.label)
        else:
            one_of_many = option if self.slot.kind is not FieldKind.CHOICE else None
            phrase = option.phrase if self.slot.kind is FieldKind.TEXT else self._noted(option.phrase)
            label = phrase if option.usual and not self.slot.label else self._labelled(option.label)
            yield self._detail(phrase, label, one_of_many)

    def _noted(self, value: str) -> str:
        return self.slot.note.replace(VALUE, value)

    def _labelled(self, value: str) -> str:
        return self.slot.label.replace(VALUE, value) if self.slot.label else value

    def _detail(
        self, phrase: str, label: str, option: Option | None = None, status: Status = Status.PRESENT
    ) -> Fact:
        name = f"{self.name}:{option.id}" if option else self.name
        return Fact(Topic.DETAIL, name, status, self.turn, phrase, self._place, asked=self.asked, label=label)

    @property
    def _place(self) -> str:
        """A heading; or within 现病史, the protocol or the stage that the phrase belongs with."""
        if self.slot.section is not Heading.PRESENT:
            return self.slot.section
        owner = self.name.partition(".")[0]
        if isinstance(self.slot, CommonSlot):
            return self.slot.stage
        return Heading.PRESENT if owner in (COMMON, SYMPTOMS_FIELD) else owner


@lru_cache(maxsize=1024)
def _option(label: str, symptom: str | None) -> Option:
    return Option.model_construct(label=label, symptom=symptom)


def _is_keyed(field: Field) -> bool:
    """Whether the choices' ids are symptoms, protocols or days, and so mean something by themselves."""
    return field.id in (SYMPTOMS_FIELD, COMPLAINT_FIELD) or field.id.endswith(f".{ONSET}")
