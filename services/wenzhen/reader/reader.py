"""Reads a message once: finders, then the context step, then the links."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache, partial

from wenzhen.common.limits import check_text
from wenzhen.common.offloading import offload
from wenzhen.concepts import ConceptTable
from wenzhen.errors import DeadlineExceeded, NotFound, Overloaded, Unavailable
from wenzhen.inference import Inference, Repository
from wenzhen.reader.analysis import Analysis, Expecting, Finder, Span
from wenzhen.reader.decoding import Decoder
from wenzhen.reader.doc import Doc
from wenzhen.reader.facts import read_facts
from wenzhen.reader.intent import read_purpose
from wenzhen.reader.tagger import Tagger
from wenzhen.reader.wordlist import CARE, WordList

BUNDLE = "language"
_NOTHING = Expecting()


class Reader:
    """Reads with the concept table's wordings, and with the repository's `language` bundle if it has one."""

    def __init__(
        self,
        concepts: ConceptTable | None = None,
        repository: Repository | None = None,
        inference: Inference | None = None,
    ) -> None:
        self.concepts = concepts or ConceptTable.load()
        self._words = _word_list(self.concepts)
        self._repository = repository
        self._inference = inference
        self._tagger: Tagger | None = None

    def read(self, text: str, expecting: Expecting = _NOTHING, finders: Sequence[Finder] = ()) -> Analysis:
        """All that `text` says, with no model. Blank or overlong text is refused."""
        check_text("text", text)
        return self._analyse(*self._look_up(text), expecting, finders)

    async def read_with_tagger(
        self,
        text: str,
        expecting: Expecting = _NOTHING,
        finders: Sequence[Finder] = (),
        on_scored: Callable[[], object] = lambda: None,
    ) -> Analysis:
        """The same with the tagger's spans too. If it cannot be reached, `tagged` is false in the result.

        `on_scored` is called when the wait for the tagger is over, and only this process's work is left.
        """
        check_text("text", text)
        doc, listed = await offload(len(text), partial(self._look_up, text))
        try:
            tagger = self._current_tagger()
            scores = await tagger.score(doc.flat, listed) if tagger and doc.flat else None
        except (Unavailable, DeadlineExceeded, Overloaded, NotFound):
            tagger = scores = None
        on_scored()

        def analyse() -> Analysis:
            if not (tagger and scores):
                return self._analyse(doc, listed, expecting, finders)
            decoder = Decoder(doc.flat, listed, scores, tagger.vocabulary, self.concepts, self._words)
            spans = decoder.spans()
            if expecting.findings:  # a lone unknown word answers a question on symptoms, and is no drug
                spans = [
                    s
                    for s in spans
                    if not (s.kind in CARE and s.evidence and s.end - s.start == len(doc.flat))
                ]
            return self._analyse(doc, spans, expecting, finders, decoder)

        return await offload(len(text), analyse)

    def _look_up(self, text: str) -> tuple[Doc, Sequence[Span]]:
        doc = Doc(text)
        return doc, self._words.find(doc)

    def _analyse(
        self,
        doc: Doc,
        spans: Sequence[Span],
        expecting: Expecting,
        finders: Sequence[Finder],
        decoder: Decoder | None = None,
    ) -> Analysis:
        extra = [span for finder in finders for span in finder(doc) if span.start < span.end]
        facts = read_facts(doc, spans, extra, expecting, self.concepts, decoder)
        named = [span.name for span in self._words.find(Doc(expecting.question)) if span.kind not in CARE]
        topics = tuple(map(self.concepts.canonical, expecting.findings)) or tuple(filter(None, named))
        concept = self.concepts.find(topics[0]) if len(topics) == 1 else None
        question = expecting.question or (concept.question if concept else "")
        asking = replace(expecting, findings=topics, question=question)
        return read_purpose(doc, facts, asking, self.concepts, decoder is not None and decoder.asks())

    def _current_tagger(self) -> Tagger | None:
        """The version that the manifest names now, so that a roll-out needs no restart."""
        if self._repository is None or self._inference is None or not self._repository.manifest(BUNDLE):
            return None
        release = self._repository.release(BUNDLE)
        if self._tagger is None or self._tagger.release != release:
            self._tagger = Tagger(release, self._inference)
        return self._tagger


@lru_cache(maxsize=4)
def _word_list(concepts: ConceptTable) -> WordList:
    return WordList.of(concepts)
