"""A typed message as facts: what it tells of its own accord, and how it answers the open fields."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from wenzhen.findings import Status
from wenzhen.history import narrative, units
from wenzhen.history.asking import COMPLAINT_FIELD, SYMPTOMS_FIELD
from wenzhen.history.chart import Fact, Topic
from wenzhen.history.loading import COMMON
from wenzhen.history.picture import ONSET, RECORDED_AS, Picture
from wenzhen.history.recording import COMPLAINT_CHARACTERS, Entry
from wenzhen.history.schema import Heading, Option
from wenzhen.history.screens import FieldKind
from wenzhen.reader import Analysis, Doc, Intent, Kind, Measurement, Mention, Quantity, When, Whose

QUANTITIES = {"temperature": Quantity.TEMPERATURE, "weight": Quantity.WEIGHT, "times": Quantity.TIMES}
OPENING_WORDS = "opening"

_COURTESIES = (Intent.GREETING, Intent.THANKING, Intent.CLOSING, Intent.CORRECTING)
_HAN = re.compile("[\u4e00-\u9fff]")
_THE_REST = re.compile(
    r"(?:其[他它余]|别|剩下)的?(?:症状|情况|方面)?[都也倒]?(?:没有?|无|不|[还挺很]?(?:正常|好|行|可以))"
)
_ALL_FINE = re.compile(r"[都也还挺很]*(?:没有?|无|正常|好|行|可以)[的了啊呢吧]*")
_ALL_OF_THEM = re.compile(r"[全都]+有[的了啊点]*")
_SMALL_TALK = re.compile(
    r"(?:你好|您好|医生|大夫|请问|谢谢|嗯|哦|好的?|是的?|有的?|对了?|没有?|不[知清确记].{0,3}|怎么办|孩子|宝宝|小孩|我家|[男女][孩宝]?|现在|[啊呢吧了呀])*"
)
_RANGE = re.compile(r"(\d+|[两二三四五六七八九])[-~到至、,]?(\d+|[三四五六七八九十])(?=[次回遍])")
_DIGITS = {
    word: str(value)
    for value, words in enumerate(["两二", "三", "四", "五", "六", "七", "八", "九", "十"], 2)
    for word in words
}

Stretch = tuple[int, int]


@dataclass(frozen=True)
class Message:
    """One text. `entries` are the fields that it may answer."""

    picture: Picture
    analysis: Analysis
    turn: int
    entries: Sequence[Entry] = ()

    def facts(self) -> tuple[list[Fact], list[str]]:
        """What it says, and the names of the fields that it answers."""
        facts = self._in_context(narrative.told(self.picture, self.analysis, self.turn))
        answered: list[str] = []
        for entry in self.entries:
            own = list(self._answer(entry, facts))
            if own or self._is_told_in(entry, facts):
                answered.append(entry.name)
            facts += own
        facts += self._unasked_details(facts)
        waiting = [entry for entry in self.entries if entry.name not in answered]
        if self._denies_the_rest:
            for entry in self.entries:
                if entry.slot.deniable and (entry in waiting or entry.slot.kind is FieldKind.SEVERAL):
                    facts += self._rest_denied(entry, facts)
                    answered.append(entry.name)
        if not self.entries:
            facts += self._opening_words(facts)
        elif words := self._leftover(facts):
            facts += self._kept(words, waiting, answered)
        return facts, list(dict.fromkeys(answered))

    def _in_context(self, facts: list[Fact]) -> list[Fact]:
        """The question decides what a bare name is: 青霉素 is an allergy, and 肺炎 a past illness."""
        records = {entry.slot.records for entry in self.entries}
        listed = {option.symptom for entry in self.entries for option in entry.options}
        qualifies = any(self._matches(entry) for entry in self.entries)
        only = self.entries[0].slot.records if len(self.entries) == 1 else None
        result = []
        for fact in facts:
            finding = fact.topic in (Topic.SYMPTOM, Topic.DIAGNOSIS)
            if fact.topic is Topic.DRUG and "allergy" in records:
                if only == "allergy" or self._stands_alone(fact):
                    result.append(replace(fact, topic=Topic.ALLERGY, value=""))
            elif finding and only in ("family", "contact", "allergy"):
                continue
            elif finding and "past" in records and (only or fact.topic is Topic.DIAGNOSIS):
                result.append(replace(fact, topic=Topic.PAST, value="", days=None, over=False))
            elif fact.topic is Topic.DURATION and self.entries and self.entries[0].name != COMPLAINT_FIELD:
                continue
            elif fact.topic is Topic.AGE and self.entries and self.picture.chart.age_days is not None:
                continue  # 6个月加的辅食 answers the question; a new age comes as a correction
            elif finding and fact.status is Status.ABSENT and qualifies and self.picture.has(fact.name):
                continue  # 白天不咳
            else:
                result.append(replace(fact, asked=True) if finding and fact.name in listed else fact)
        return result

    def _answer(self, entry: Entry, facts: Sequence[Fact]) -> Iterator[Fact]:
        slot = entry.slot
        if entry.name == COMPLAINT_FIELD:
            return
        if slot.kind is FieldKind.DURATION:
            lengths = (each for each in self.analysis.measurements if each.quantity is Quantity.DURATION)
            dated = {fact.name for fact in facts if fact.days is not None}
            if found := next((each for each in lengths if each.about not in dated), None):
                yield from entry.days(found.value)
        elif slot.records == "times" and (found := self._times(entry)):
            yield from entry.number(found.value, self._range(found))
        elif slot.kind is FieldKind.NUMBER and slot.records is None:
            yield from self._plain_number(entry)
        picks = dict(self.analysis.picks) if len(self.entries) == 1 else {}
        chosen = {
            entry.options[place].id: status for place, status in picks.items() if place < len(entry.options)
        }
        if len(self.entries) == 1 and slot.kind is FieldKind.SEVERAL and self._any_clause(_ALL_OF_THEM):
            chosen = {option.id: Status.PRESENT for option in entry.options if not option.none}
        named = {fact.name for fact in facts}
        chosen |= {option.id: mention.status for option, mention in self._matches(entry)}
        yield from (fact for fact in _chosen(entry, chosen) if fact.name not in named)

    def _is_told_in(self, entry: Entry, facts: Sequence[Fact]) -> bool:
        after = Picture(self.picture.chart.adding(facts), self.picture.library)
        if entry.name == COMPLAINT_FIELD:
            return bool(after.complaints)
        if entry.slot.records == ONSET:
            owner = entry.name.partition(".")[0]
            return any(each.days is not None for each in after.complaints if each.protocol.id == owner)
        if any(option.symptom and after.status(option.symptom) for option in entry.options):
            return True
        if entry.slot.records in RECORDED_AS:
            return any(fact.topic is RECORDED_AS[entry.slot.records] for fact in facts)
        if entry.slot.records == "temperature":
            return bool(self.analysis.values(Quantity.TEMPERATURE))
        return after.is_told(entry.name, entry.slot)

    def _unasked_details(self, facts: Sequence[Fact]) -> list[Fact]:
        """晚上咳得厉害 answers a question that has not been put, so that it never will be."""
        after = Picture(self.picture.chart.adding(facts), self.picture.library)
        library = after.library
        fields = [(each.protocol.id, slot) for each in after.complaints for slot in each.protocol.questions]
        found: list[Fact] = []
        for owner, slot in (*fields, *((COMMON, slot) for slot in library.common.values())):
            name = f"{owner}.{slot.id}"
            if any(entry.name == name for entry in self.entries) or not after.applies(slot, 0, hopeful=True):
                continue
            options = tuple(each for each in slot.choices if after.applies(each, 0, hopeful=True))
            entry = Entry(after, name, slot, options, self.turn, asked=False)
            chosen = {
                option.id: mention.status
                for option, mention in self._matches(entry)
                if not (option.symptom and after.status(option.symptom))
                if owner == COMMON or self._is_about(after, mention, owner)
            }
            found += _chosen(entry, chosen)
            if slot.records == "times" and (times := self._times(entry)):
                found += entry.number(times.value, self._range(times))
            elif slot.kind is FieldKind.NUMBER and slot.records is None:
                found += self._plain_number(entry)
        return found

    def _matches(self, entry: Entry) -> list[tuple[Option, Mention]]:
        """The choices that the text names. Of two wordings in one place, the longer counts."""
        lasting = entry.slot.section is not Heading.PRESENT
        found = [
            (option, mention)
            for option in entry.options
            for wording in (option.answers if entry.asked else option.words)
            for mention in self._details.get(wording, ())
            if not (mention.supposed or mention.asked) and (lasting or mention.when is not When.EARLIER)
            if mention.whose is Whose.CHILD or entry.slot.section in (Heading.FAMILY, Heading.CONTACT)
        ]
        found += (
            (option, replace(mention, status=Status.ABSENT))
            for option in entry.options
            for wording in option.normal
            for mention in self._details.get(wording, ())
            if mention.status is Status.PRESENT and (mention.is_finding or lasting)
        )
        rivals = [mention for _, mention in found]
        if entry.asked:  # 没有痰 is no 有痰, whichever field each belongs to
            wordings = {w for other in self.entries for option in other.options for w in option.answers}
            rivals += [mention for wording in wordings for mention in self._details.get(wording, ())]
        stretches = {(each.start, each.end) for each in rivals}
        inner = {a for a in stretches for b in stretches if a != b and b[0] <= a[0] and a[1] <= b[1]}
        return [(option, mention) for option, mention in found if (mention.start, mention.end) not in inner]

    def _is_about(self, picture: Picture, mention: Mention, owner: str) -> bool:
        """A detail belongs to a complaint unless its clause names only other complaints."""
        start, end = self._clause_of(mention.start)
        named = {
            picture.protocol_for(each.name).id
            for each in self.analysis.of(Kind.SYMPTOM)
            if start <= each.start < end and each.status is Status.PRESENT
        }
        return owner in named or not named & {each.protocol.id for each in picture.complaints}

    def _times(self, entry: Entry) -> Measurement | None:
        """A count that belongs to this complaint. Unasked, it must also be over the period that the note gives."""
        owner = entry.name.partition(".")[0]
        low, high = entry.slot.range or (0, 0)
        for found in self.analysis.measurements:
            if found.quantity is Quantity.TIMES and low <= found.value <= high:
                ours = bool(found.about) and self.picture.protocol_for(found.about).id == owner
                start, end = self._clause_of(found.start)
                cued = any(start <= m.start < end for w in entry.slot.words for m in self._details.get(w, ()))
                if (ours or not found.about) if entry.asked else (ours and cued):
                    return found
        return None

    def _range(self, found: Measurement) -> str:
        """五六次 is 5～6, not 6."""
        given = _RANGE.search(self.analysis.text[slice(*self._clause_of(found.start))].replace("～", "~"))
        if given is None or given[0].isdigit():
            return ""
        low, high = (_DIGITS.get(part, part) for part in given.groups())
        return f"{low}～{high}" if int(low) < int(high) and int(low) <= found.value <= int(high) else ""

    def _plain_number(self, entry: Entry) -> Iterator[Fact]:
        low, high = entry.slot.range or (0, 0)
        doc = Doc(self.analysis.text)
        for found in re.finditer(r"\d{1,6}(?:\.\d+)?", doc.text):
            start = doc.source(*found.span())[0]
            taken = any(each.start <= start < each.end for each in self.analysis.measurements)
            cues = (each for wording in entry.slot.words for each in self._details.get(wording, ()))
            cued = any(0 <= start - each.end <= 3 and narrative.holds(each) for each in cues)
            if low <= float(found[0]) <= high and not taken and (entry.asked or cued):
                yield from entry.number(float(found[0]))
                return

    def _rest_denied(self, entry: Entry, facts: Sequence[Fact]) -> list[Fact]:
        after = Picture(self.picture.chart.adding(facts), self.picture.library)
        named = {fact.name for fact in facts}
        return [
            fact
            for fact in replace(entry, picture=after).denied()
            if fact.name not in named and not (fact.topic is Topic.SYMPTOM and after.status(fact.name))
        ]

    def _kept(self, words: str, waiting: Sequence[Entry], answered: list[str]) -> Iterator[Fact]:
        """Words that gave no fact go with the open field if there is only one, and else with the screen."""
        entry = waiting[0] if len(waiting) == 1 else self.entries[0]
        if entry.name == COMPLAINT_FIELD and not waiting:
            return
        if len(waiting) != 1 and len(self.entries) > 1:
            section = Heading.PAST if entry.slot.section is not Heading.PRESENT else Heading.PRESENT
            plain = {"topic": None, "label": None, "note": "{}", "section": section}
            entry = replace(entry, slot=entry.slot.model_copy(update=plain), name=f"{entry.name}_remark")
        if entry.name != SYMPTOMS_FIELD and (len(waiting) == 1 or not answered):
            answered += [each.name for each in waiting]
        yield from entry.quoted(words)

    def _opening_words(self, facts: Sequence[Fact]) -> list[Fact]:
        """The first thing said stands in for the chief complaint, should the parent give no other."""
        after = Picture(self.picture.chart.adding(facts), self.picture.library)
        if after.complaints or after.details(OPENING_WORDS) or self.analysis.intent in _COURTESIES:
            return []
        numbers = {position for each in self.analysis.measurements for position in range(each.start, each.end)}
        for start, end in self._clauses:
            rest = "".join(self.analysis.text[i] for i in range(start, end) if i not in numbers)
            if len(_HAN.findall(_SMALL_TALK.sub("", rest))) > 1:
                words = units.shortened(self.analysis.text[start:end], COMPLAINT_CHARACTERS)
                heading = Heading.CHIEF_COMPLAINT
                return [Fact(Topic.DETAIL, OPENING_WORDS, turn=self.turn, value=words, about=heading)]
        return []

    def _leftover(self, facts: Sequence[Fact]) -> str:
        """The clauses in which nothing was understood."""
        analysis = self.analysis
        if analysis.intent in _COURTESIES:
            return ""
        used = [fact.start for fact in facts if fact.end]
        used += (each.start for each in analysis.measurements if any(f.number or f.days for f in facts))
        used += (mention.start for entry in self.entries for _, mention in self._matches(entry))
        used += (mention.start for mention in analysis.of(Kind.SIGN))
        understood = {self._clause_of(start) for start in used}
        clauses = (analysis.text[slice(*each)] for each in self._clauses if each not in understood)
        return "，".join(
            clause
            for clause in clauses
            if _HAN.search(clause) and not any(clause in question for question in analysis.questions)
            if not (_SMALL_TALK.fullmatch(clause) or _ALL_FINE.fullmatch(clause) or _THE_REST.match(clause))
            if not (analysis.picks or _ALL_OF_THEM.fullmatch(clause))
        )

    def _stands_alone(self, fact: Fact) -> bool:
        start, end = self._clause_of(fact.start)
        return end - start <= fact.end - fact.start + 2 and not re.search(
            "[吃用服打]", self.analysis.text[start:end]
        )

    @property
    def _denies_the_rest(self) -> bool:
        """其他都没有; or a bare 没有 or 正常, where only one field can be meant."""
        if any(_THE_REST.match(self.analysis.text, start) for start, _ in self._clauses):
            return True
        whole = len(self._clauses) == 1 and all(entry.slot.deniable for entry in self.entries)
        return (whole or len(self.entries) == 1) and self._any_clause(_ALL_FINE)

    def _any_clause(self, pattern: re.Pattern[str]) -> bool:
        return any(pattern.fullmatch(self.analysis.text, *each) for each in self._clauses)

    def _clause_of(self, position: int) -> Stretch:
        return next((each for each in reversed(self._clauses) if each[0] <= position), (0, 0))

    @cached_property
    def _clauses(self) -> list[Stretch]:
        doc = Doc(self.analysis.text)
        return [doc.source(clause.start, clause.end) for clause in doc.clauses if clause.end > clause.start]

    @cached_property
    def _details(self) -> dict[str, list[Mention]]:
        """A few of each wording are enough, and keep a long text's cost linear."""
        found: dict[str, list[Mention]] = {}
        for mention in self.analysis.of(Kind.DETAIL):
            if len(same := found.setdefault(mention.name, [])) < 4:
                same.append(mention)
        return found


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
