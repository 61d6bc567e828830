"""A typed message as facts: what it tells of its own accord, and how it answers the open fields.

Nothing is guessed. A clause that the wordings do not wholly explain reaches the doctor as it was typed.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from enum import Enum, auto

from wenzhen.findings import Status
from wenzhen.history import narrative, units
from wenzhen.history.asking import COMPLAINT_FIELD
from wenzhen.history.chart import Fact, Topic
from wenzhen.history.choices import chosen, named_choices
from wenzhen.history.clauses import SOUNDS_FINE, Clause, Clauses, Short, as_typed, is_informative
from wenzhen.history.filtering import FactFilter
from wenzhen.history.loading import COMMON
from wenzhen.history.numbers import number_for
from wenzhen.history.picture import ONSET, RECORDED_AS, Picture
from wenzhen.history.recording import COMPLAINT_CHARACTERS, QUOTED_CHARACTERS, Entry
from wenzhen.history.retractions import contradicted, retracted
from wenzhen.history.schema import Heading, Option
from wenzhen.history.screens import FieldKind
from wenzhen.reader import Analysis, Intent, Kind, Mention, Quantity, When
from wenzhen.reader.cues import regex, words

QUANTITIES = {"temperature": Quantity.TEMPERATURE, "weight": Quantity.WEIGHT, "times": Quantity.TIMES}
OPENING_WORDS = "opening"
QUOTED_OF_AN_OPENING = 80

_NUMBERS = (Topic.AGE, Topic.WEIGHT, Topic.DURATION)
_NEVER_IMPLIED = (Topic.DRUG, Topic.TEST, Topic.FAMILY, Topic.CONTACT)
_TIME = re.compile(r"\d|开始|[天周月年点前后晚]|早上|上午|下午")
_OF_A_RELATIVE = regex("{speaker}?{family}")
_COURTESIES = (Intent.GREETING, Intent.THANKING)
_ASKED_AGAIN = ("temperature", "allergy", "drug")  # if a reply passes over them


class Occasion(Enum):
    """Where in an interview a message comes."""

    HISTORY = auto()
    READ_BACK = auto()  # what it says of anything known is a correction
    NO_HISTORY = auto()  # there is no record to protect, so the reader is believed


class Message:
    """One text. `entries` are the fields that it may answer."""

    def __init__(
        self,
        picture: Picture,
        analysis: Analysis,
        turn: int,
        entries: Sequence[Entry] = (),
        occasion: Occasion = Occasion.HISTORY,
    ) -> None:
        self._picture, self._analysis, self._turn, self._entries = picture, analysis, turn, entries
        self._occasion = occasion
        asks_what = any(entry.name == COMPLAINT_FIELD for entry in entries)
        self._is_reply = not asks_what and bool(entries or picture.complaints or picture.history_began)
        self._clauses = Clauses(picture, analysis, entries)
        self._used: set[Clause] = set()
        self._doubted: set[Clause] = set()
        self.facts: list[Fact] = []
        self.answered: dict[str, None] = {}  # the fields that are done with
        self.remark: list[Fact] = []  # words that belong with no field
        self._hear()

    @property
    def only_agrees(self) -> bool:
        """Whether it is all 可以了, 没问题 and the like."""
        return all(clause.short in (Short.FINE, Short.NO, Short.NONE) for clause in self._clauses.all)

    @property
    def denies(self) -> bool:
        """Whether one of its clauses is a plain no, such as 那倒没有 or 别的没."""
        return any(map(self._clauses.has, (Short.NO, Short.NONE, Short.NOT_THE_REST)))

    def _hear(self) -> None:
        told = narrative.told(self._clauses, self._turn)
        if self._occasion is Occasion.NO_HISTORY:
            self.facts = told
            return
        correcting = self._occasion is Occasion.READ_BACK or self._analysis.intent is Intent.CORRECTING
        admitted = list(map(FactFilter(self._clauses, self._is_reply, correcting).admit, told))
        self.facts = list(filter(None, admitted))
        doubted = [fact for fact, kept in zip(told, admitted, strict=True) if kept is None and fact.end]
        self._doubted = {self._clauses.at(fact.start) for fact in doubted if fact.topic not in _NUMBERS}
        self._use(fact.start for fact in self.facts if fact.end)
        self._use(each.start for fix in self._analysis.corrections for each in fix.readings)
        if self._analysis.corrections:  # the clause with the old value
            self._use(each.start for each in self._clauses.all if each.folded.startswith(words("is_not")))
        for entry in self._entries:
            own = list(self._answer(entry))
            if own or self._is_told(entry):
                self.answered[entry.name] = None
            self.facts += own
        self.facts += self._unasked_details()
        if correcting:
            self.facts[:0] = retracted(self._clauses, self._turn)
        if not self._is_reply:
            self.facts += self._opening_words()
        unexplained = self._unexplained(self._with_something_lost(doubted))
        self._short_answers(all_understood=not unexplained)
        self._quote(unexplained)
        self.facts[:0] = contradicted(self._picture, doubted, self._turn)
        if self._is_reply and (self.answered or (unexplained and not self.facts)):
            dated = any(_TIME.search(clause.folded) for clause in unexplained)
            again = _ASKED_AGAIN if dated else (ONSET, *_ASKED_AGAIN)
            passed_over = (each for each in self._entries if each.slot.records not in again)
            self.answered |= dict.fromkeys(each.name for each in passed_over)

    @property
    def _after(self) -> Picture:
        return Picture(self._picture.chart.adding(self.facts), self._picture.library)

    def _use(self, positions: Iterable[int]) -> None:
        self._used.update(map(self._clauses.at, positions))

    def _answer(self, entry: Entry) -> Iterator[Fact]:
        if entry.name == COMPLAINT_FIELD:
            return
        yield from self._number(entry)
        statuses: dict[str, Status] = {}
        if len(self._entries) == 1:
            listed = dict(enumerate(option.id for option in entry.options))
            statuses = {listed[place]: status for place, status in self._analysis.picks if place in listed}
            if entry.slot.kind is FieldKind.SEVERAL and self._clauses.has(Short.ALL):
                statuses = {option.id: Status.PRESENT for option in entry.options if not option.none}
        named = {fact.name for fact in self.facts}
        picked = self._picked(entry, statuses, named_choices(self._clauses, entry))
        yield from (fact for fact in picked if fact.name not in named)

    def _picked(
        self, entry: Entry, statuses: dict[str, Status], named: Sequence[tuple[Option, Mention]]
    ) -> list[Fact]:
        for option, mention in named:
            if any(chosen(entry, {option.id: mention.status})) or mention.status is Status.ABSENT:
                self._use([mention.start])
        return list(chosen(entry, statuses | {option.id: mention.status for option, mention in named}))

    def _number(self, entry: Entry) -> list[Fact]:
        found = number_for(self._clauses, entry, self.facts)
        self._use(found[:1] if found else ())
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
            return any(fact.topic is RECORDED_AS[entry.slot.records] for fact in self.facts)
        if entry.slot.records == "temperature":
            return bool(self._analysis.values(Quantity.TEMPERATURE))
        return after.is_told(entry.name, entry.slot)

    def _fields(self, picture: Picture) -> Iterator[tuple[str, Entry]]:
        """The fields of this history that are not open, each with its protocol's id."""
        own = [(each.protocol.id, slot) for each in picture.complaints for slot in each.protocol.questions]
        for owner, slot in (*own, *((COMMON, slot) for slot in picture.library.common.values())):
            name = f"{owner}.{slot.id}"
            if all(entry.name != name for entry in self._entries) and picture.applies(slot, 0, hopeful=True):
                yield owner, Entry(picture, name, slot, slot.choices, self._turn, asked=False)

    def _unasked_details(self) -> list[Fact]:
        """晚上咳得厉害 answers a question that has not been put, so that it never will be."""
        after = self._after
        found: list[Fact] = []
        for owner, entry in self._fields(after):
            named = [
                (option, mention)
                for option, mention in named_choices(self._clauses, entry)
                if after.applies(option, 0, hopeful=True)
                if owner == COMMON or self._is_about(after, mention, owner)
                if not (option.symptom and after.status(option.symptom))
                or self._occasion is Occasion.READ_BACK
            ]
            found += self._picked(entry, {}, named) if named else ()
            found += self._number(entry) if entry.slot.words else ()
        return found

    def _is_about(self, picture: Picture, mention: Mention, owner: str) -> bool:
        """A detail belongs to a complaint unless its clause names only other complaints."""
        beside = self._clauses.within(self._clauses.at(mention.start), Kind.SYMPTOM)
        named = {picture.protocol_for(each.name).id for each in beside if each.status is Status.PRESENT}
        return owner in named or not named & {each.protocol.id for each in picture.complaints}

    def _with_something_lost(self, doubted: Sequence[Fact]) -> set[Clause]:
        """The clauses that tell of something that the chart lacks, whatever else they gave."""
        clauses, after = self._clauses, self._after if doubted else self._picture
        lost = [
            fact.start
            for fact in doubted
            if fact.topic in _NEVER_IMPLIED
            or (fact.topic is Topic.SYMPTOM and fact.status is Status.PRESENT and not after.has(fact.name))
            if not clauses.is_in_an_answer(fact.start)
        ]
        ended = (each for each in self._analysis.mentions if each.when is When.OVER)
        return set(map(clauses.at, [*lost, *(each.start for each in ended if clauses.is_passing(each))]))

    def _unexplained(self, lossy: set[Clause]) -> list[Clause]:
        """The clauses that say more than their facts do."""
        analysis, clauses = self._analysis, self._clauses
        if analysis.intent in _COURTESIES or analysis.picks:
            return []
        found = []
        for clause in clauses.all:
            if clause.short or any(clause.words in question for question in analysis.questions):
                continue
            entry = clauses.subject(clause, or_only=True)
            if (
                entry
                and entry.name not in self.answered
                and entry.usual
                and SOUNDS_FINE.search(clause.folded)
            ):
                self._take_short(entry, Short.FINE)
            elif analysis.corrections and clause in self._used:
                continue
            elif (
                clause in lossy
                or not clauses.is_plain(clause, strictly=self._is_reply)
                or self._says_more(clause)
            ):
                found.append(clause)
            elif self._is_reply and clause not in self._used and is_informative(clause.folded):
                found += [clause] * (clauses.names_something(clause) or entry is not None or not self.facts)
        return found

    def _says_more(self, clause: Clause) -> bool:
        """Whether it names an illness or a figure that no fact has kept."""
        named = {each.start for each in self._clauses.within(clause, Kind.DIAGNOSIS)}
        doubted = clause in self._doubted and clause not in self._used
        if doubted or named - {fact.start for fact in self.facts if fact.end}:
            return True
        return self._is_reply and clause not in self._used and any(map(str.isdigit, clause.folded))

    def _short_answers(self, all_understood: bool) -> None:
        """没有, 正常 and 不清楚 go by place when each field has its clause, or else to the one left."""
        clauses, entries = self._clauses.all, self._entries
        if len(clauses) == len(entries) > 1 and clauses[0].short is not Short.NONE:
            for clause, entry in zip(clauses, entries, strict=True):
                if clause.short and entry.name not in self.answered:
                    self._take_short(entry, clause.short)
        elif shorts := [
            each.short for each in clauses if each.short not in (None, Short.ALL, Short.NOT_THE_REST)
        ]:
            short = shorts[0] or Short.NO
            spoken_of = {each.name for each in map(self._clauses.subject, clauses) if each}
            waiting = (each for each in entries if each.name not in spoken_of | self.answered.keys())
            fitting = [entry for entry in waiting if self._short(entry, short)]
            sweeping = len(shorts) == len(clauses) or short is Short.NONE
            for entry in fitting if sweeping or len(fitting) == 1 else ():
                self._take_short(entry, short)
        for entry in entries if self._clauses.has(Short.NOT_THE_REST) else ():
            if not all_understood:  # what was not understood may be the answer
                self.answered |= {entry.name: None} if entry.slot.kind is FieldKind.SEVERAL else {}
            elif entry.slot.kind is FieldKind.SEVERAL or entry.name not in self.answered:
                self._take_short(entry, Short.NO)

    def _take_short(self, entry: Entry, short: Short) -> None:
        """没睡好，其他还行 denies nothing that shares a word with what was said, understood or not."""
        said = self._clauses.content
        untouched = tuple(each for each in entry.options if each.none or said.isdisjoint(each.label))
        several = entry.slot.kind is FieldKind.SEVERAL
        facts = self._short(replace(entry, options=untouched) if several else entry, short)
        if facts or short is Short.UNSURE or several:
            after, named = self._after, {fact.name for fact in self.facts}
            self.facts += (
                fact
                for fact in facts
                if fact.name not in named and not (fact.topic is Topic.SYMPTOM and after.status(fact.name))
            )
            self.answered[entry.name] = None

    def _short(self, entry: Entry, short: Short) -> list[Fact]:
        if short is Short.UNSURE:
            return list(entry.unsure())
        if short is Short.FINE and entry.usual:
            return list(entry.picked(entry.usual, rest_denied=False))
        denies = short in (Short.NO, Short.NONE, Short.NOT_THE_REST) and entry.takes_no(len(self._entries))
        if denies or (short is Short.FINE and entry.slot.kind is FieldKind.SEVERAL):
            return list(replace(entry, picture=self._after).denied())
        return []

    def _quote(self, unexplained: Sequence[Clause]) -> None:
        """A clause goes with the field that it names or follows on from, or else with the screen."""
        if unexplained and self._entries and self._entries[0].name == COMPLAINT_FIELD and not self.answered:
            self.facts += self._entries[0].quoted(unexplained[0].words)
            self.answered[COMPLAINT_FIELD] = None
            return
        lone = self._entries[0] if len(self._entries) == 1 and (self.answered or not self.facts) else None
        if lone and lone.slot.kind is FieldKind.TEXT and self._is_reply:
            tells_a_story = lone.slot.records in (None, "test") and not named_choices(self._clauses, lone)
            unexplained = (
                [c for c in self._clauses.all if not c.short] if unexplained or tells_a_story else []
            )
        typed: dict[str, list[Clause]] = {}
        homes = {each.name: each for each in self._entries}
        entry, quoted = lone, set(unexplained)
        for clause in self._clauses.all:
            entry = (
                (self._clauses.subject(clause) or self._family(clause) or entry) if clause in quoted else lone
            )
            if clause in quoted:
                typed.setdefault(entry.name if entry and self._is_reply else "", []).append(clause)
                homes |= {entry.name: entry} if entry else {}
        for each in homes.values():
            if each.name in typed:
                self.facts += each.quoted(as_typed(typed[each.name]))
                self.answered[each.name] = None
        rest = as_typed(typed.get("", ()))
        if rest and self._entries and self._is_reply:
            self.answered |= {} if self.facts else dict.fromkeys(each.name for each in self._entries)
            self.facts += self._entries[0].beside().quoted(rest)
        elif rest:
            if self._occasion is Occasion.READ_BACK:  # part of a correction may say the opposite of the whole
                rest = self._analysis.text.strip()
            rest = units.shortened(rest, QUOTED_CHARACTERS if self._is_reply else QUOTED_OF_AN_OPENING)
            name = f"{'correction' if self._occasion is Occasion.READ_BACK else 'remark'}:{self._turn}"
            self.remark = [Fact(Topic.DETAIL, name, turn=self._turn, value=rest, about=Heading.PRESENT)]

    def _family(self, clause: Clause) -> Entry | None:
        """Among the questions on the background, words about a relative are family history, asked or not."""
        slot = self._picture.library.common.get("family")
        in_the_background = any(each.slot.section is Heading.PAST for each in self._entries)
        if slot and in_the_background and _OF_A_RELATIVE.match(clause.folded):
            return Entry(self._picture, f"{COMMON}.{slot.id}", slot, (), self._turn, asked=False)
        return None

    def _opening_words(self) -> list[Fact]:
        """The first thing said stands in for the chief complaint, should the parent give no other."""
        if self._picture.details(OPENING_WORDS) or self._analysis.intent in _COURTESIES:
            return []
        for clause in filter(self._clauses.goes_beyond_numbers, self._clauses.all):
            first, heading = units.shortened(clause.words, COMPLAINT_CHARACTERS), Heading.CHIEF_COMPLAINT
            return [Fact(Topic.DETAIL, OPENING_WORDS, turn=self._turn, value=first, about=heading)]
        return []
