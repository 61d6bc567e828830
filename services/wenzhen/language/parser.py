"""Parses a message into mentions, an intent and quantities."""

from collections.abc import Iterable

from wenzhen.common.limits import check_text
from wenzhen.concepts import ConceptTable
from wenzhen.findings import Status
from wenzhen.inference import Inference, Repository
from wenzhen.language.context import Context, read_contexts
from wenzhen.language.decoding import Decoder
from wenzhen.language.intent import read_intent
from wenzhen.language.linker import Linker
from wenzhen.language.mentions import Intent, Mention, Parse, Span
from wenzhen.language.quantities import read_quantities
from wenzhen.language.tagger import Tagger
from wenzhen.language.wordlist import WordList
from wenzhen.normalise import Normalised, normalise

__all__ = ["BUNDLE", "Intent", "Mention", "Parse", "Parser"]

BUNDLE = "language"


class Parser:
    """Reads messages with the repository's `language` bundle, or by word list when there is none."""

    def __init__(
        self, concepts: ConceptTable, repository: Repository | None = None, inference: Inference | None = None
    ) -> None:
        self._words = WordList(concepts)
        self._linker = Linker(concepts, self._words)
        self._repository = repository
        self._inference = inference
        self._tagger: Tagger | None = None

    async def parse(self, text: str) -> Parse:
        """Every mention in `text`, with its intent and numbers. Blank or overlong text is refused."""
        check_text("text", text)
        tagger, folded = self._current_tagger(), normalise(text)
        if tagger is None or not folded.text:
            return self.parse_by_word_list(text)
        listed = self._words.find(folded.text)
        scores = await tagger.score(folded.text, listed)
        found = Decoder(folded.text, listed, scores, tagger.vocabulary, self._linker).decode()
        intent = list(Intent)[int(scores.intents.argmax())]
        if intent is Intent.ANSWERING and read_intent(folded.text, False) is Intent.ASKING:
            intent = Intent.ASKING  # taken for an answer, the 不 of a question would deny a symptom
        return Parse(_mentions(folded, found), intent, read_quantities(text))

    def parse_by_word_list(self, text: str) -> Parse:
        """The same without any model, so that it still answers when inference is down."""
        check_text("text", text)
        folded = normalise(text)
        listed = self._words.find(folded.text)
        mentions = _mentions(folded, zip(listed, read_contexts(folded.text, listed), strict=True))
        reported = any(mention.is_finding and mention.status is Status.PRESENT for mention in mentions)
        return Parse(mentions, read_intent(folded.text, reported), read_quantities(text))

    def _current_tagger(self) -> Tagger | None:
        """The version that the manifest names now, so that a roll-out needs no restart."""
        if self._repository is None or self._inference is None or not self._repository.manifest(BUNDLE):
            return None
        release = self._repository.release(BUNDLE)
        if self._tagger is None or self._tagger.release != release:
            self._tagger = Tagger(release, self._inference)
        return self._tagger


def _mentions(folded: Normalised, found: Iterable[tuple[Span, Context]]) -> tuple[Mention, ...]:
    return tuple(
        Mention(
            span.name or folded.text[span.start : span.end],
            context.status,
            *folded.span(span.start, span.end),
            linked=span.name is not None,
            about_child=context.about_child,
            current=context.current,
            asked_about=context.asked_about,
        )
        for span, context in found
    )
