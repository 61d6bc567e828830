"""Turns the tagger's scores and the word list's matches into one list of bare spans."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from wenzhen.concepts import ConceptTable
from wenzhen.findings import Status
from wenzhen.inference import Tensors
from wenzhen.reader.analysis import Intent, Kind, Mention, Span
from wenzhen.reader.cues import regex, words
from wenzhen.reader.doc import BREAK
from wenzhen.reader.encoding import CARE_TAGS, INTENTS, Vocabulary
from wenzhen.reader.wordlist import CARE, WordList, kind_of, names_a_remedy

TAGGED = "tagger"  # the evidence of a span that no list holds

# The 不 of 咳个不停 or 咳不出来 belongs to the complement, and denies nothing.
_INNER_DENIAL = regex("(?:{hardly}|(?!{complement}){not|none}(?!退))(?=.)")
_NUMBER = re.compile(r"[0-9]|[三四]十|三[七八九]|[一二两三四五六七八九十半]个?[岁月天周]")
_UNBROKEN_FEVER = regex("^烧?[一直还也都]*(?:{not}会?退|退{not})")
_RECEDING = regex("(?:[一直还也都会]|{not|none})*退(?:[了下去掉完]|{not})*")
_HEAT = "烧热温度"
_WHAT_RECEDES = re.compile(f"[{_HEAT}疹疸黄红肿斑疱瘩]")
_PARTICLES = "个得带在"  # these open what follows a symptom, and never end one
# These say too little of where or what for a shared one to make a link believable.
_VAGUE = frozenset((*words("not"), *"有的了子发部性一点很是小大"))
_SITES = re.compile(
    "(鼻)|(耳)|(眼)|([喉嗓咽扁])|([肚腹胃肠](?!子?脐))|(脐)|((?<!小)便|[屎粑拉屁])|(尿(?!布|.湿)|小便)|([手脚腿])"
)
_SITE_REACH = 20


@dataclass(frozen=True)
class Decoder:
    """Decodes one folded message. The tagger proposes; it cannot lose a symptom that the table lists."""

    text: str
    listed: Sequence[Span]
    scores: Tensors  # `Served`, in wenzhen_models.language.model, describes them
    vocabulary: Vocabulary
    concepts: ConceptTable
    words: WordList

    def spans(self) -> list[Span]:
        """The spans in reading order, none overlapping."""
        thresholds, taken = self.vocabulary.thresholds, bytearray(len(self.text))
        covering = {at: span for span in self.listed for at in range(span.start, span.end)}
        ill = {at for at, span in covering.items() if span.kind is Kind.SYMPTOM}
        left_to_tagger = Kind.PROCEDURE if "care_spans" in self.scores else None

        def widened(span: Span) -> Span:
            """The table knows that 吐 inside 吐泡泡 is another concept, and where 鼻子[不]堵 has its gap."""
            wider = covering.get(span.start)
            return wider if wider and wider.end >= span.end else span

        # These are lazy, so that no time goes into naming a stretch that is taken already.
        tagged = map(widened, self._findings(self.scores["spans"], thresholds.span, taken, strict=False))
        candidates = chain(
            (span for span in tagged if span.kind not in CARE),
            (span for span in self._care(taken) if _spares(span, ill)),
            (span for span in self.listed if span.name or span.kind is not left_to_tagger),
            self._findings(self.scores["open_spans"], thresholds.open_span, taken, strict=True),
        )
        spans = []
        for span in candidates:
            if 1 not in taken[span.start : span.end]:
                taken[span.start : span.end] = b"\1" * (span.end - span.start)
                spans.append(span)
        return sorted(spans, key=lambda span: span.start)

    def status(self, mention: Mention) -> Status:
        """咳嗽能吃这个药吗 takes the cough as given. A finding's status is never the tagger's."""
        if mention.kind not in (Kind.SYMPTOM, Kind.DIAGNOSIS) or not (mention.asked or mention.supposed):
            return mention.status
        present, _, unsure = np.exp(self.scores["statuses"][mention.start : mention.end].mean(axis=0))
        is_given = present > self.vocabulary.thresholds.given * (present + unsure)
        return Status.PRESENT if is_given else Status.UNSURE

    def asks(self) -> bool:
        """Whether the message is a question, as 能洗澡不啦 is with none of the usual words."""
        return bool(
            self.scores["intents"][INTENTS.index(Intent.ASKING)] >= self.vocabulary.thresholds.question
        )

    @cached_property
    def _find(self) -> Callable[[str], list[Span]]:
        """The word list, remembered for this message only."""
        return cache(self.words.find_in)

    def _likely(
        self, probabilities: NDArray[np.float32], threshold: float, taken: bytearray
    ) -> Iterator[tuple[int, int]]:
        """The free stretches inside one clause that reach `threshold`, likeliest first."""
        places = np.flatnonzero(probabilities >= threshold)
        for place in places[np.argsort(-probabilities.ravel()[places], kind="stable")].tolist():
            start, width = divmod(place, probabilities.shape[1])
            end = start + width + 1
            if end <= len(self.text) and 1 not in taken[start:end] and BREAK not in self.text[start:end]:
                yield start, end

    def _care(self, taken: bytearray) -> Iterator[Span]:
        if (scores := self.scores.get("care_spans")) is None:
            return
        kinds, threshold = list(CARE_TAGS.values()), self.vocabulary.thresholds.care_span
        anything = scores.sum(axis=2)
        # Where a name begins is often unsure (多酶片 or 酶片), so the stretches with one end count together.
        ending = np.bincount(np.add(*np.indices(anything.shape)).ravel(), anything.ravel())
        for start, end in self._likely(anything, threshold / 2, taken):
            if ending[end - 1] < threshold:
                continue
            kind = kinds[scores[start, end - start - 1].argmax()]
            known = [each.name for each in self._find(self.text[start:end]) if each.kind is kind]
            yield Span(start, end, known[0] if len(known) == 1 else None, kind, (), "" if known else TAGGED)

    def _findings(
        self, probabilities: NDArray[np.float32], threshold: float, taken: bytearray, strict: bool
    ) -> Iterator[Span]:
        exact = {(span.start, span.end): span for span in self.listed if span.kind not in CARE}
        for start, end in self._likely(probabilities, threshold, taken):
            if known := exact.get((start, end)):
                yield known
                continue
            wording = self.text[start:end].rstrip(_PARTICLES)
            end = start + len(wording)
            # Temperatures and ages are read as numbers, which knows whose they are.
            if (
                not wording
                or wording in words("complement")
                or _NUMBER.search(wording)
                or names_a_remedy(self.text, start, end)
                or self._fades(start, end)
            ):
                continue
            listed = [each for each in self._find(wording) if each.kind not in CARE]
            if listed and listed[0].end - listed[0].start == len(wording):
                gaps = tuple((start + left, start + right) for left, right in listed[0].gaps)
                yield replace(listed[0], start=start, end=end, gaps=gaps)
            elif (name := self._link(start, end, listed, strict)) or len(
                regex("^{none}").sub("", wording)
            ) > 1:
                concept = self.concepts.find(name) if name else None
                kind = kind_of(concept) if concept else Kind.SYMPTOM
                yield Span(start, end, name, kind, self._denial_within(start, end, name), TAGGED)

    def _fades(self, start: int, end: int) -> bool:
        """Whether this is the 退 of 疹子退了, which the training text knows only of a fever."""
        if not _RECEDING.fullmatch(self.text, start, end):
            return False
        named = _WHAT_RECEDES.findall(self.text, max(0, start - _SITE_REACH), end + 1)
        return bool(named and named[-1] not in _HEAT)

    def _link(self, start: int, end: int, listed: Sequence[Span], strict: bool) -> str | None:
        """The tagger's concept, or the table's. With `strict`, it shares a character with the wording."""
        wording, thresholds = self.text[start:end], self.vocabulary.thresholds
        if _UNBROKEN_FEVER.search(wording):
            return "发热"
        votes = np.bincount(self.scores["names"][start:end], self.scores["name_probabilities"][start:end])
        if votes.max() >= (thresholds.open_link if strict else thresholds.link) * len(wording):
            concept = self.concepts.find(self.vocabulary.names[int(votes.argmax())])
            own = "".join(concept.wordings) if concept else ""
            unlike = strict and (set(wording) - _VAGUE).isdisjoint(own)
            if concept and not (unlike or _is_elsewhere(self.text[max(0, start - _SITE_REACH) : end], own)):
                return concept.name
        return max(listed, key=lambda span: span.end - span.start).name if listed else None

    def _denial_within(self, start: int, end: int, name: str | None) -> tuple[tuple[int, int], ...]:
        """The 不 of 喉咙不痒 is a cue, unless the concept is itself worded as a lack, as 不吃饭 is."""
        denial = _INNER_DENIAL.search(self.text, start, end)
        concept = self.concepts.find(name) if name else None
        if not (denial and concept):
            return ()
        is_a_lack = name != "发热" and any(map(regex("{not|none}").search, concept.wordings))
        return () if is_a_lack else (denial.span(),)


def _spares(care: Span, ill: set[int]) -> bool:
    """A drug's name may hold a symptom's and more (咳喘宁), but a test's takes no part of one."""
    shared = len(ill.intersection(range(care.start, care.end)))
    return not shared or (care.kind is Kind.DRUG and shared < care.end - care.start)


def _is_elsewhere(said: str, wordings: str) -> bool:
    """Whether the part of the body named last is none of a concept's: 肚脐有点臭 is no smelly stool."""
    own = _own_sites(wordings)
    named = [site.lastindex for site in _SITES.finditer(said)] if own else []
    return bool(named and named[-1] not in own)


@lru_cache(maxsize=1024)
def _own_sites(wordings: str) -> set[int | None]:
    return {site.lastindex for site in _SITES.finditer(wordings)}
