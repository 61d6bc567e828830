"""The facts in anything that a parent types, whatever was asked."""

from collections.abc import Iterator
from dataclasses import replace

from wenzhen.findings import Status
from wenzhen.history.asking import SYMPTOMS_FIELD
from wenzhen.history.chart import GUESSED, LOWERED, TEMPERATURE, Fact, Topic
from wenzhen.history.clauses import Clauses, quotation, sounds_like_care
from wenzhen.history.picture import Picture
from wenzhen.history.schema import OTHER
from wenzhen.reader import Analysis, Kind, Measurement, Mention, Quantity, When, Whose
from wenzhen.reader.cues import regex
from wenzhen.reader.decoding import TAGGED
from wenzhen.reader.wordlist import CARE

_LOWERED_TO = regex("[退降][下来了]{0,2}[到至]了?$")
_HAS = regex("{child|pronoun}?有")
_AROUND_A_DENIED_WORD = regex("^(?:{not}|[有了])+|(?:{not}|[有了])+$")
_VITALS = {
    Quantity.TEMPERATURE: TEMPERATURE,
    Quantity.BREATHS: "breaths",
    Quantity.PULSE: "pulse",
    Quantity.OXYGEN: "oxygen",
}
_CARE = {Kind.DRUG: Topic.DRUG, Kind.TEST: Topic.TEST, Kind.PROCEDURE: Topic.PROCEDURE}


def told(clauses: Clauses, turn: int) -> list[Fact]:
    """The child's numbers, findings, care and background, in the order in which they were typed."""
    picture, analysis = clauses.picture, clauses.analysis
    standing = {mention.name: mention for mention in analysis.findings}
    placed: list[tuple[int, Fact]] = []
    for mention in analysis.mentions:
        if (
            mention.kind in CARE
            and mention.evidence == TAGGED
            and not sounds_like_care(mention, analysis.doc)
        ):
            continue
        if mention.kind is Kind.DIAGNOSIS and holds(mention) and _is_lasting(mention, clauses):
            placed.append((mention.start, _base(Topic.PAST, mention, analysis, turn)))
        if mention.kind in (Kind.SYMPTOM, Kind.DIAGNOSIS) and mention.is_finding:
            if stands := standing.pop(mention.name, None):
                fact = _finding(stands, clauses, turn)
                if fact.topic is Topic.SYMPTOM and _is_guessed(
                    picture, stands, analysis.doc.folded(fact.start, fact.end)
                ):
                    fact = replace(
                        fact, label=quotation(clauses.doc, stands.start, clauses.seams), about=GUESSED
                    )
                placed.append((mention.start, fact))
        elif other := _other(mention, analysis, turn):
            placed.append((mention.start, other))
    worded = list(_complaints(picture, analysis, turn))
    placed = [each for each in placed if not any(_narrows(picture, own, each[1]) for own in worded)]
    placed += ((fact.start, fact) for fact in worded)
    facts = [fact for _, fact in sorted(placed, key=lambda each: each[0])]
    facts += _subject(clauses, facts, turn)
    numbers = [measured(each, turn) for each in analysis.measurements if not _is_linked(each, facts)]
    facts += (_as_measured(fact, analysis) for fact in numbers if fact)
    if analysis.sex:
        facts.append(Fact(Topic.SEX, turn=turn, value=analysis.sex))
    return facts


def measured(found: Measurement, turn: int) -> Fact | None:
    """A number as a fact. A count of times means nothing without its question."""
    fact = Fact(Topic.VITAL, turn=turn, number=found.value, start=found.start, end=found.end)
    if found.quantity in _VITALS:
        return replace(fact, name=_VITALS[found.quantity])
    if found.quantity is Quantity.DURATION:
        return replace(fact, topic=Topic.DURATION, number=None, days=found.value)
    topic = {Quantity.AGE: Topic.AGE, Quantity.WEIGHT: Topic.WEIGHT}.get(found.quantity)
    return replace(fact, topic=topic) if topic else None


def _as_measured(fact: Fact, analysis: Analysis) -> Fact:
    """能退到37度5 is no peak."""
    lowered = _LOWERED_TO.search(analysis.doc.folded(max(0, fact.start - 6), fact.start))
    return replace(fact, about=LOWERED) if fact.name == TEMPERATURE and lowered else fact


def holds(mention: Mention) -> bool:
    """Whether a mention says that something is so of this child, as against wondering or denying."""
    return mention.status is Status.PRESENT and mention.is_finding


def _is_lasting(mention: Mention, clauses: Clauses) -> bool:
    """他有哮喘."""
    before = clauses.doc.folded(clauses.at(mention.start).start, mention.start)
    return mention.habitual or bool(_HAS.fullmatch(before))


def _is_linked(found: Measurement, facts: list[Fact]) -> bool:
    """A duration that belongs to a symptom or a drug is not the whole illness's."""
    names = {fact.name for fact in facts if fact.topic is not Topic.DIAGNOSIS}
    return found.quantity is Quantity.DURATION and found.about in names


def _base(topic: Topic, mention: Mention, analysis: Analysis, turn: int) -> Fact:
    typed = analysis.text[mention.start : mention.end]
    return Fact(topic, mention.name, mention.status, turn, start=mention.start, end=mention.end, label=typed)


def _finding(mention: Mention, clauses: Clauses, turn: int) -> Fact:
    analysis = clauses.analysis
    ended = (each for each in analysis.mentions if each.name == mention.name and each.when is When.OVER)
    topic = Topic.SYMPTOM if mention.kind is Kind.SYMPTOM else Topic.DIAGNOSIS
    present = mention.status is Status.PRESENT
    return replace(
        _base(topic, mention, analysis, turn),
        value=(mention.degree or "") if present else "",
        days=mention.days if present else None,
        over=mention.when is When.OVER and not all(map(clauses.is_passing, ended)),
        suspected=mention.status is Status.UNSURE,
    )


def _other(mention: Mention, analysis: Analysis, turn: int) -> Fact | None:
    if mention.kind in (Kind.SIGN, Kind.DETAIL) or mention.supposed or mention.asked or mention.nearly:
        return None
    fact = replace(_base(Topic.PAST, mention, analysis, turn), value=mention.result)
    if mention.whose is not Whose.CHILD:
        if mention.kind in _CARE or not (mention.is_family_history or mention.is_contact):
            return None
        topic = Topic.FAMILY if mention.is_family_history else Topic.CONTACT
        name = f"{mention.name}过敏" if mention.kind is Kind.ALLERGY else mention.name
        return replace(fact, topic=topic, name=name, about=mention.person, value="")
    if mention.kind is Kind.ALLERGY:
        return replace(fact, topic=Topic.ALLERGY)
    if mention.is_past_illness:
        about = Topic.DRUG.value if mention.kind is Kind.DRUG else ""
        return replace(fact, about=about) if mention.kind is not Kind.TEST else None
    return replace(fact, topic=_CARE[mention.kind]) if mention.kind in _CARE else None


def _is_guessed(picture: Picture, mention: Mention, typed: str) -> bool:
    """Whether the name goes beyond the words: 烧 is 发烧, but 抠鼻子 need not be 揉鼻子."""
    common = picture.protocol_for(mention.name).concepts[:1] == (mention.name,)
    if not mention.linked or (regex("(?!{none}){not}?.").fullmatch(typed) and not common):
        return True
    names = f"{mention.name} {picture.label(mention.name)}"
    denied = mention.status is Status.ABSENT or mention.when is When.OVER
    core = _AROUND_A_DENIED_WORD.sub("", typed) if denied else typed
    return mention.evidence == TAGGED and core not in names


def _narrows(picture: Picture, complaint: Fact, symptom: Fact) -> bool:
    """肚脐渗水 is about the navel, and no oozing rash."""
    inside = (
        symptom.topic is Topic.SYMPTOM and complaint.start < symptom.end and symptom.start < complaint.end
    )
    own = complaint.name if complaint.topic is Topic.COMPLAINT else picture.protocol_for(complaint.name).id
    return inside and picture.protocol_for(symptom.name).id != own


def _complaints(picture: Picture, analysis: Analysis, turn: int) -> Iterator[Fact]:
    """Reasons for coming that only the protocols have words for, such as 复查."""
    symptoms = [each for each in analysis.of(Kind.SYMPTOM) if each.linked]
    seen: set[str] = set()
    for mention in analysis.of(Kind.DETAIL):
        protocol, term = picture.library.complaint_words.get(mention.name, (None, ""))
        if protocol is None or protocol.id in seen or not picture.suits(protocol):
            continue
        overlapping = (
            each
            for each in symptoms
            if each.start < mention.end and mention.start < each.end
            if each.end - each.start >= mention.end - mention.start and each.evidence != TAGGED
        )
        if holds(mention) and all(picture.protocol_for(each.name).id == OTHER for each in overlapping):
            seen.add(protocol.id)
            fact = _base(Topic.COMPLAINT, mention, analysis, turn)
            if concept := picture.library.concepts.find(term):
                yield replace(fact, topic=Topic.SYMPTOM, name=concept.name, days=mention.days)
            else:
                yield replace(fact, name=protocol.id, value=term or fact.label, days=mention.days)


def _subject(clauses: Clauses, facts: list[Fact], turn: int) -> list[Fact]:
    """With no complaint that has a protocol, 鼻孔一个大一个小 is still about the nose."""
    picture, analysis = clauses.picture, clauses.analysis
    subjects = picture.library.subjects
    named = [
        mention
        for mention in analysis.of(Kind.DETAIL)
        if mention.name in subjects and mention.whose is Whose.CHILD and picture.suits(subjects[mention.name])
    ]
    if not named or picture.chart.find(Topic.SHOWN, SYMPTOMS_FIELD) or _has_protocol(picture):
        return []
    if _has_protocol(Picture(picture.chart.adding(facts), picture.library)):
        return []
    named.sort(key=lambda mention: subjects[mention.name].onset is None)  # an illness before a request
    clause, quoted = clauses.at(named[0].start), f"“{quotation(clauses.doc, named[0].start)}”"
    fact = Fact(Topic.COMPLAINT, subjects[named[0].name].id, turn=turn, value=quoted, label=quoted)
    return [replace(fact, start=clause.start, end=clause.end)]


def _has_protocol(picture: Picture) -> bool:
    in_passing = (
        each for each in picture.complaints if each.fact.about == GUESSED and not each.protocol.concepts
    )
    return bool(
        {each.protocol.id for each in picture.complaints} - {OTHER, *(e.protocol.id for e in in_passing)}
    )
