"""Gathers the sources into one corpus with the concept table's names, and draws each epoch from it."""

import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random

from wenzhen.concepts import ConceptTable
from wenzhen.reader import Intent
from wenzhen.reader.encoding import CARE_TAGS, NO_CONCEPT, Vocabulary
from wenzhen_models.datasets.nlu import (
    Label,
    Scheme,
    Sentence,
    read_chip,
    read_cmdd,
    read_dxy_texts,
    read_imcs,
)
from wenzhen_models.language.composed import compose
from wenzhen_models.language.intents import vary, written_intents
from wenzhen_models.language.swapped import swapped
from wenzhen_models.language.unlabelled import read_parents, retyped

# The share of each kind of public sentence that an epoch sees: (with a mention, without one).
_PARENT_SHARES = (1.0, 0.25)
_TAUGHT_PARENT_SHARES = (1.0, 0.6)
_DOCTOR_SHARES = (0.25, 0.02)
_DOCTOR_CARE_SHARE = 0.6
_OPEN_SHARES = (0.35, 0.05)
_JOINED_SHARE = 0.04
_INTENT_REPEATS = 5


def is_held_out(sentence: Sentence, share: float) -> bool:
    """Whether a sentence's dialogue is in the split on which choices are made."""
    return zlib.crc32(sentence.source.encode()) % 1000 < share * 1000


@dataclass
class Corpus:
    """Normalised training sentences, and the patients' sentences that were held out as they were typed."""

    concepts: ConceptTable
    public: list[Sentence] = field(default_factory=list)
    clinic: list[Sentence] = field(default_factory=list)
    held_out: list[Sentence] = field(default_factory=list)
    unlabelled: list[str] = field(default_factory=list)
    intents: list[Sentence] = field(
        default_factory=lambda: [sentence.normalised() for sentence in written_intents(held_out=False)]
    )

    def add_public(self, data: Path, held_out_share: float) -> None:
        """Add CMDD's and IMCS-21's training splits, CHIP's patients and half of Dxy's opening texts."""
        for sentence in consultations(data):
            if not is_held_out(sentence, held_out_share):
                self.public.append(self._from_consultation(_with_intent(sentence).normalised()))
            elif sentence.by_patient:
                self.held_out.append(sentence)
        self.public += [_with_intent(each).normalised() for each in _acts_of_dev(data)]
        for sentence in (*read_chip(data), *read_dxy_texts(data)):
            folded = sentence.normalised()
            self.public.append(replace(folded, labels=tuple(self._named(folded, x) for x in folded.labels)))
        self.public = [sentence for sentence in self.public if sentence.text]

    def add_unlabelled(self, data: Path) -> None:
        """Add text with no labels, with the openings of only those dialogues that give it spans."""
        dialogues = {sentence.source for sentence in self.public if sentence.tags is not None}
        self.unlabelled += read_parents(data, dialogues)

    def add_clinic(self, sentences: Iterable[Sentence], held_out_share: float) -> None:
        """Add a clinic's sentences, of which every epoch sees all."""
        for sentence in sentences:
            (self.held_out if is_held_out(sentence, held_out_share) else self.clinic).append(sentence)

    def vocabulary(self, earlier: Vocabulary | None) -> Vocabulary:
        """Every character seen twice and every concept, after those of `earlier`, whose ids stay."""
        composed = compose(self.concepts, 2_000, Random(0))
        counts = Counter("".join(s.text for s in (*self.public, *self.clinic, *self.intents * 2, *composed)))
        counts.update(2 * "".join(wording for concept in self.concepts for wording in concept.wordings))
        characters = sorted(character for character, count in counts.items() if count > 1)
        names = [NO_CONCEPT, *(concept.name for concept in self.concepts)]
        earlier = earlier or Vocabulary(characters="", names=[])
        return Vocabulary(
            characters="".join(dict.fromkeys([*earlier.characters, *characters])),
            names=list(dict.fromkeys([*earlier.names, *names])),
        )

    def epoch(self, composed: int, chance: Random) -> list[Sentence]:
        """One epoch's sentences, with fresh composed ones. It skips most that have no mention."""
        return self._draw(composed, chance, _PARENT_SHARES)

    def taught_epoch(self, composed: int, chance: Random) -> list[Sentence]:
        """An epoch that skips fewer, and has the text that only a teacher can label."""
        return [*self._draw(composed, chance, _TAUGHT_PARENT_SHARES), *retyped(self.unlabelled, chance)]

    def _draw(self, composed: int, chance: Random, parents: tuple[float, float]) -> list[Sentence]:
        drawn = [each for each in self.public if chance.random() < _share(each, parents)] + self.clinic
        marked = [s for s in drawn if s.by_patient and s.scheme is Scheme.PAEDIATRIC]
        tagged = [s for s in drawn if s.by_patient and s.tags is not None]
        joined = [
            _join(chance.choices(pool, k=5))
            for pool in (marked, tagged)
            for _ in range(int(_JOINED_SHARE * len(pool)))
        ]
        intents = vary(self.intents * _INTENT_REPEATS, chance)
        # Composed sentences show the open head only what is a finding. A clinic's also show what is none.
        drawn += [replace(sentence, scheme=Scheme.OPEN) for sentence in self.clinic]
        return [
            *drawn,
            *joined,
            *intents,
            *swapped(self.public, chance),
            *compose(self.concepts, composed, chance),
        ]

    def _from_consultation(self, sentence: Sentence) -> Sentence:
        labels = tuple(
            # The status of a symptom in a doctor's question is the answer that came after it.
            Label(x.start, x.end, self._known(x.name), x.status if sentence.by_patient else None)
            for x in sentence.labels
        )
        return replace(sentence, labels=labels)

    def _named(self, sentence: Sentence, label: Label) -> Label:
        name = self._known(sentence.text[label.start : label.end]) or self._known(label.name)
        return replace(label, name=name or (NO_CONCEPT if label.name else None))

    def _known(self, name: str | None) -> str | None:
        concept = self.concepts.find(name) if name else None
        return concept.name if concept else None


def consultations(data: Path) -> list[Sentence]:
    """CMDD and IMCS-21 share dialogues. A shared sentence has both labels, and dev in either is out."""
    dev = {sentence.source for sentence in (*read_cmdd(data, "dev"), *read_imcs(data, "dev"))}
    merged = {(s.source, s.text, s.by_patient): s for s in read_imcs(data, "train")}
    for sentence in read_cmdd(data, "train"):
        key = sentence.source, sentence.text, sentence.by_patient
        shared = merged.get(key, sentence)
        merged[key] = replace(sentence, tags=shared.tags, act=shared.act)
    return [sentence for sentence in merged.values() if sentence.source not in dev]


def _acts_of_dev(data: Path) -> list[Sentence]:
    """Some copies of IMCS-21 have dialogue acts in dev alone, so half of dev gives its acts, and no spans.

    No sentence that names a drug or a test is taken, nor any dialogue of CMDD dev: those are scored.
    """
    scored = {sentence.source for sentence in read_cmdd(data, "dev")}
    return [
        replace(sentence, tags=None)
        for sentence in read_imcs(data, "dev")
        if sentence.by_patient and gives_acts(sentence) and sentence.source not in scored
        if not any(tag.name in CARE_TAGS for tag in sentence.tags or ())
    ]


def gives_acts(sentence: Sentence) -> bool:
    """Whether a sentence of IMCS-21 dev is in the half whose dialogue acts are trained on."""
    return is_held_out(sentence, 0.5)


def _with_intent(sentence: Sentence) -> Sentence:
    """A parent's request is a question. The act "Other" is too mixed to give an intent."""
    if not sentence.by_patient or not sentence.act.startswith(("Request", "Inform")):
        return sentence
    return replace(
        sentence, intent=Intent.ASKING if sentence.act.startswith("Request") else Intent.DESCRIBING
    )


def _share(sentence: Sentence, parents: tuple[float, float]) -> float:
    if sentence.intent is Intent.ASKING:
        return 1.0
    if not sentence.by_patient and any(tag.name in CARE_TAGS for tag in sentence.tags or ()):
        return _DOCTOR_CARE_SHARE
    shares = parents if sentence.by_patient else _DOCTOR_SHARES
    return (_OPEN_SHARES if sentence.scheme is Scheme.OPEN else shares)[
        not (sentence.labels or sentence.tags)
    ]


def _join(sentences: Sequence[Sentence]) -> Sentence:
    """One long message from several short ones, with the labels that all of them have."""
    text = ""
    labels: list[Label] = []
    tags: list[Label] = []
    for sentence in sentences:
        for moved, given in ((labels, sentence.labels), (tags, sentence.tags or ())):
            moved += [replace(x, start=x.start + len(text), end=x.end + len(text)) for x in given]
        text += sentence.text + ","
    all_tagged = all(sentence.tags is not None for sentence in sentences)
    if all(sentence.scheme is Scheme.PAEDIATRIC for sentence in sentences):
        return Sentence(text[:-1], tuple(labels), Scheme.PAEDIATRIC, tags=tuple(tags) if all_tagged else None)
    return Sentence(text[:-1], tags=tuple(tags))
