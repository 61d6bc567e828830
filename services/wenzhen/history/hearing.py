"""A typed message as facts: what it tells of its own accord, and how it answers the open fields.

Nothing is guessed. A clause that no wording explains reaches the doctor as it was typed.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from wenzhen.findings import Status
from wenzhen.history import narrative, units
from wenzhen.history.asking import COMPLAINT_FIELD, SYMPTOMS_FIELD
from wenzhen.history.chart import Fact, Topic
from wenzhen.history.clauses import Clause, Clauses, Short, is_informative
from wenzhen.history.loading import COMMON
from wenzhen.history.numbers import Numbers
from wenzhen.history.picture import ONSET, RECORDED_AS, Picture
from wenzhen.history.recording import COMPLAINT_CHARACTERS, Entry
from wenzhen.history.schema import Heading, Option
from wenzhen.history.screens import FieldKind
from wenzhen.reader import Analysis, Intent, Kind, Mention, Quantity, When, Whose

QUANTITIES = {"temperature": Quantity.TEMPERATURE, "weight": Quantity.WEIGHT, "times": Quantity.TIMES}
OPENING_WORDS = "opening"

_COURTESIES = (Intent.GREETING, Intent.THANKING, Intent.CLOSING, Intent.CORRECTING)
_FINDINGS = (Topic.SYMPTOM, Topic.DIAGNOSIS)
_NOT_THE_CHILDS_ILLNESS = ("family", "contact", "allergy")
_BESIDE_A_NAME = re.compile("[对有和跟与及还就是的、]")


class Message:
    """One text. `entries` are the fields that it may answer."""

    def __init__(
        self, picture: Picture, analysis: Analysis, turn: int, entries: Sequence[Entry] = ()
    ) -> None:
        self._picture, self._analysis, self._turn, self._entries = picture, analysis, turn, entries
        self._clauses = Clauses(analysis)
        self._numbers = Numbers(analysis, self._clauses)
        self._facts: list[Fact] = []
        self._answered: dict[str, None] = {}
        self._understood: set[Clause] = set()

    def facts(self) -> tuple[list[Fact], list[str]]:
        """What it says, and the names of the fields that it answers."""
        told = narrative.told(self._picture, self._analysis, self._clauses, self._turn)
        self._facts = list(self._in_context(told))
        self._understand(fact.start for fact in self._facts if fact.end)
        for entry in self._entries:
            own = list(self._answer(entry))
            if own or self._is_told(entry):
                self._answered[entry.name] = None
            self._facts += own
        self._facts += self._unasked_details()
        if self._entries:
            self._short_answers()
            self._leftovers()
        else:
            self._facts += self._opening_words()
        return self._facts, list(self._answered)

    @property
    def _after(self) -> Picture:
        return Picture(self._picture.chart.adding(self._facts), self._picture.library)

    @property
    def _waiting(self) -> list[Entry]:
        return [entry for entry in self._entries if entry.name not in self._answered]

    def _understand(self, positions: Iterable[int]) -> None:
        self._understood.update(map(self._clauses.at, positions))

    def _subject_of(self, clause: Clause) -> Entry | None:
        """The open field that a clause names: 疫苗都打了 is about vaccines."""
        named = (
            (mention.start, place)
            for place, entry in enumerate(self._entries)
            for mention in self._clauses.mentions(*entry.slot.cues)
            if clause.start <= mention.start < clause.end
        )
        first = min(named, default=None)
        return self._entries[first[1]] if first else None

    def _in_context(self, facts: list[Fact]) -> Iterator[Fact]:
        """The question decides what a bare name is: 青霉素 is an allergy, and 肺炎 a past illness."""
        entries = self._entries
        records = {entry.slot.records for entry in entries}
        listed = {option.symptom for entry in entries for option in entry.options}
        lists = any(entry.name == SYMPTOMS_FIELD for entry in entries) and bool(self._picture.complaints)
        qualifies = any(self._matches(entry) for entry in entries)
        only = entries[0].slot.records if len(entries) == 1 else None
        for fact in facts:
            finding, clause = fact.topic in _FINDINGS, self._clauses.at(fact.start)
            subject = self._subject_of(clause) if entries and fact.end else None
            about = subject.slot.records if subject else None
            alone = not _BESIDE_A_NAME.sub("", clause.words.replace(fact.label, ""))
            about = about or (only if alone else None)
            if fact.topic is Topic.DRUG and "allergy" in records and alone:
                yield replace(fact, topic=Topic.ALLERGY, value="")
            elif (finding or fact.topic is Topic.PAST) and about in _NOT_THE_CHILDS_ILLNESS:
                continue
            elif finding and "past" in records and (about == "past" or fact.topic is Topic.DIAGNOSIS):
                yield replace(fact, topic=Topic.PAST, value="", days=None, over=False)
            elif fact.topic is Topic.DURATION and entries and entries[0].name != COMPLAINT_FIELD:
                continue
            elif fact.topic is Topic.AGE and entries and self._picture.chart.age_days is not None:
                continue  # 6个月加的辅食 answers the question; a new age comes as a correction
            elif finding and fact.status is Status.ABSENT and qualifies and self._picture.has(fact.name):
                continue  # 白天不咳
            else:
                yield replace(fact, asked=True) if finding and (fact.name in listed or lists) else fact

    def _answer(self, entry: Entry) -> Iterator[Fact]:
        if entry.name == COMPLAINT_FIELD:
            return
        yield from self._number(entry)
        chosen: dict[str, Status] = {}
        if len(self._entries) == 1:
            picks = self._analysis.picks
            chosen = {
                entry.options[place].id: status for place, status in picks if place < len(entry.options)
            }
            if entry.slot.kind is FieldKind.SEVERAL and self._clauses.has(Short.ALL):
                chosen = {option.id: Status.PRESENT for option in entry.options if not option.none}
        matches = self._matches(entry)
        chosen |= {option.id: mention.status for option, mention in matches}
        picked = list(_chosen(entry, chosen))
        if picked:
            self._understand(mention.start for _, mention in matches)
        named = {fact.name for fact in self._facts}
        yield from (fact for fact in picked if fact.name not in named)

    def _number(self, entry: Entry) -> list[Fact]:
        found = self._numbers.answer(entry, self._facts)
        self._understand(found[:1] if found else ())
        return found[1] if found else []

    def _is_told(self, entry: Entry) -> bool:
        after = self._after
        if entry.name == COMPLAINT_FIELD:
            return bool(after.complaints)
        if entry.slot.records == ONSET:
            owner = entry.name.partition(".")[0]
            return any(each.days is not None for each in after.complaints if each.protocol.id == owner)
        if any(option.symptom and after.status(option.symptom) for option in entry.options):
            return True
        if entry.slot.records in RECORDED_AS:
            return any(fact.topic is RECORDED_AS[entry.slot.records] for fact in self._facts)
        if entry.slot.records == "temperature":
            return bool(self._analysis.values(Quantity.TEMPERATURE))
        return after.is_told(entry.name, entry.slot)

    def _unasked_details(self) -> list[Fact]:
        """晚上咳得厉害 answers a question that has not been put, so that it never will be."""
        after = self._after
        fields = [(each.protocol.id, slot) for each in after.complaints for slot in each.protocol.questions]
        found: list[Fact] = []
        for owner, slot in (*fields, *((COMMON, slot) for slot in after.library.common.values())):
            name = f"{owner}.{slot.id}"
            spoken_of = slot.words or any(self._clauses.mentions(*o.words, *o.normal) for o in slot.choices)
            is_open = any(entry.name == name for entry in self._entries)
            if is_open or not spoken_of or not after.applies(slot, 0, hopeful=True):
                continue
            options = tuple(each for each in slot.choices if after.applies(each, 0, hopeful=True))
            entry = Entry(after, name, slot, options, self._turn, asked=False)
            matches = [
                (option, mention)
                for option, mention in self._matches(entry)
                if not (option.symptom and after.status(option.symptom))
                if owner == COMMON or self._is_about(after, mention, owner)
            ]
            if picked := list(_chosen(entry, {option.id: mention.status for option, mention in matches})):
                self._understand(mention.start for _, mention in matches)
            found += [*picked, *self._number(entry)]
        return found

    def _matches(self, entry: Entry) -> list[tuple[Option, Mention]]:
        """The choices that the text names. Of two wordings in one place, the longer counts."""
        lasting, clauses = entry.slot.section is not Heading.PRESENT, self._clauses
        found = [
            (option, mention)
            for option in entry.options
            for mention in clauses.mentions(*(option.answers if entry.asked else option.words))
            if not (mention.supposed or mention.asked) and (lasting or mention.when is not When.EARLIER)
            if mention.whose is Whose.CHILD or entry.slot.section in (Heading.FAMILY, Heading.CONTACT)
            if mention.name in option.words or self._may_reply(entry, mention)
        ]
        found += (
            (option, replace(mention, status=Status.ABSENT))
            for option in entry.options
            for mention in clauses.mentions(*option.normal)
            if mention.status is Status.PRESENT and (mention.is_finding or lasting)
        )
        rivals = [mention for _, mention in found]
        if entry.asked:  # 没有痰 is no 有痰, whichever field each belongs to
            rivals += clauses.mentions(
                *{w for e in self._entries for each in e.options for w in each.answers}
            )
        stretches = {(each.start, each.end) for each in rivals}
        inner = {a for a in stretches for b in stretches if a != b and b[0] <= a[0] and a[1] <= b[1]}
        return [(option, mention) for option, mention in found if (mention.start, mention.end) not in inner]

    def _may_reply(self, entry: Entry, mention: Mention) -> bool:
        """A short reply such as 水 or 家里 counts only in a clause that is not about something else."""
        clause = self._clauses.at(mention.start)
        subject = self._subject_of(clause)
        elsewhere = subject is not None and subject.name != entry.name
        only_names_it = mention.name in entry.slot.cues and clause.folded != mention.name
        return not (elsewhere or only_names_it) and not self._clauses.is_denied_after(mention)

    def _is_about(self, picture: Picture, mention: Mention, owner: str) -> bool:
        """A detail belongs to a complaint unless its clause names only other complaints."""
        clause = self._clauses.at(mention.start)
        named = {
            picture.protocol_for(each.name).id
            for each in self._analysis.of(Kind.SYMPTOM)
            if clause.start <= each.start < clause.end and each.status is Status.PRESENT
        }
        return owner in named or not named & {each.protocol.id for each in picture.complaints}

    def _short_answers(self) -> None:
        """没有, 正常 and 不清楚 go by place when each field has its clause, or else to the one left."""
        clauses, entries = self._clauses.all, self._entries
        if len(clauses) == len(entries) > 1:
            for clause, entry in zip(clauses, entries, strict=True):
                if clause.short and entry.name not in self._answered:
                    self._take_short(entry, clause.short)
        elif shorts := [each.short for each in clauses if each.short in (Short.NO, Short.FINE, Short.UNSURE)]:
            fitting = [entry for entry in self._waiting if self._short(entry, shorts[-1])]
            alone = len(shorts) == len(clauses)
            for entry in fitting if alone or len(fitting) == 1 else ():
                self._take_short(entry, shorts[-1])
        for entry in entries if self._clauses.has(Short.NOT_THE_REST) else ():
            if entry.name not in self._answered or entry.slot.kind is FieldKind.SEVERAL:
                self._take_short(entry, Short.NO)

    def _take_short(self, entry: Entry, short: Short) -> None:
        facts = self._short(entry, short)
        if facts or short is Short.UNSURE or entry.slot.kind is FieldKind.SEVERAL:
            after, named = self._after, {fact.name for fact in self._facts}
            self._facts += (
                fact
                for fact in facts
                if fact.name not in named and not (fact.topic is Topic.SYMPTOM and after.status(fact.name))
            )
            self._answered[entry.name] = None

    def _short(self, entry: Entry, short: Short) -> list[Fact]:
        usual = [option.id for option in entry.options if option.usual]
        if short is Short.UNSURE:
            return list(entry.unsure())
        if short is Short.FINE and usual:
            return list(entry.picked(usual, rest_denied=False))
        denies = short in (Short.NO, Short.NOT_THE_REST) and entry.takes_no(len(self._entries))
        if denies or (short is Short.FINE and entry.slot.kind is FieldKind.SEVERAL):
            return list(replace(entry, picture=self._after).denied())
        return []

    def _leftovers(self) -> None:
        """A clause that gave no fact goes with the field that it names, or else with the screen."""
        analysis = self._analysis
        if analysis.intent in _COURTESIES or analysis.picks:
            return
        on_topic = not self._facts or self._answered
        waiting = self._waiting
        lone = waiting[0] if len(waiting) == 1 and on_topic and len(self._entries) == 1 else None
        words: dict[str, list[str]] = {}
        for clause in self._clauses.all:
            asks = any(clause.words in question for question in analysis.questions)
            if clause in self._understood or asks or not clause.says_something:
                continue
            entry = self._subject_of(clause) or lone
            if entry and entry in waiting and clause.sounds_fine and any(o.usual for o in entry.options):
                self._take_short(entry, Short.FINE)
            else:
                words.setdefault(entry.name if entry else "", []).append(clause.words)
        for entry in self._entries:
            if entry.name in words and (entry.name != COMPLAINT_FIELD or entry in waiting):
                self._facts += entry.quoted("，".join(words[entry.name]))
                self._answered |= {} if entry.name == SYMPTOMS_FIELD else {entry.name: None}
        if "" in words and self._entries[0].name != COMPLAINT_FIELD:
            if not self._facts:  # it is all that the parent has to say to this screen
                self._answered |= dict.fromkeys(entry.name for entry in waiting)
            self._facts += self._entries[0].beside().quoted("，".join(words[""]))

    def _opening_words(self) -> list[Fact]:
        """The first thing said stands in for the chief complaint, should the parent give no other."""
        analysis = self._analysis
        if self._picture.complaints or self._picture.details(OPENING_WORDS) or analysis.intent in _COURTESIES:
            return []
        numbers = {position for each in analysis.measurements for position in range(each.start, each.end)}
        for clause in self._clauses.all:
            rest = "".join(analysis.text[i] for i in range(clause.start, clause.end) if i not in numbers)
            if not clause.short and is_informative(rest):
                words, heading = units.shortened(clause.words, COMPLAINT_CHARACTERS), Heading.CHIEF_COMPLAINT
                return [Fact(Topic.DETAIL, OPENING_WORDS, turn=self._turn, value=words, about=heading)]
        return []


def _chosen(entry: Entry, statuses: dict[str, Status]) -> Iterator[Fact]:
    present = [name for name, status in statuses.items() if status is Status.PRESENT]
    something = [name for name in present if not any(each.none and each.id == name for each in entry.options)]
    present = something or present
    if entry.slot.kind is FieldKind.CHOICE and len(present) > 1:
        entry = replace(entry, slot=entry.slot.model_copy(update={"kind": FieldKind.SEVERAL}))
    yield from entry.picked(present, rest_denied=False)
    for option in entry.options:
        if statuses.get(option.id) is Status.ABSENT:
            yield from entry.absent(option)
