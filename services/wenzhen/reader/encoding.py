"""The tagger's vocabulary and inputs: one definition for training and serving."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from pydantic import BaseModel, ValidationError

from wenzhen.errors import InvalidInput
from wenzhen.reader.analysis import Intent, Kind, Span

VOCABULARY_FILE = "vocabulary.json"
VOCABULARY_FORMAT = 2  # a tagger of format 1 has no `care_spans`
# The graph's name in each format: Triton wants the same tensors in all versions of one model.
ROLES = {1: "tagger", 2: "reader"}

PADDING, UNKNOWN = 0, 1
# Where a character stands in a wording that the word list found.
OUTSIDE, ALONE, FIRST, INSIDE, LAST = MARKS = range(5)
# The name that the tagger gives to a wording that fits no concept.
NO_CONCEPT = ""
LONGEST_MENTION = 10
# Triton batches only requests of one shape, so every input is padded to one of a few lengths.
BUCKETS = (32, 96, 256)
INTENTS: list[Intent] = [intent for intent in Intent if intent is not Intent.GREETING]
# The last axis of `care_spans`: IMCS-21's tags, and what each is here.
CARE_TAGS = {
    "Drug": Kind.DRUG,
    "Drug_Category": Kind.DRUG,
    "Medical_Examination": Kind.TEST,
    "Operation": Kind.PROCEDURE,
}


class Thresholds(BaseModel, frozen=True):
    """How the tagger's scores become mentions. Chosen on a split of the training data."""

    span: float = 0.4
    open_span: float = 0.97
    care_span: float = 0.5
    link: float = 0.7
    open_link: float = 0.9
    question: float = 0.9
    given: float = 0.75  # that a finding named in a question is reported too


class Vocabulary(BaseModel):
    """The characters that a tagger knows, and the names that it can give."""

    format: int = VOCABULARY_FORMAT
    characters: str
    names: list[str]
    thresholds: Thresholds = Thresholds()

    @classmethod
    def read(cls, path: Path) -> "Vocabulary":
        """The vocabulary in a checkpoint or a model repository."""
        try:
            vocabulary = cls.model_validate_json(path.read_bytes())
        except (OSError, ValidationError) as error:
            raise InvalidInput(f"{path} is not a tagger's vocabulary ({type(error).__name__})") from None
        if vocabulary.format > VOCABULARY_FORMAT:
            raise InvalidInput(f"{path} has format {vocabulary.format}; upgrade wenzhen to read it")
        return vocabulary

    @cached_property
    def _ids(self) -> dict[str, int]:
        return {character: index for index, character in enumerate(self.characters, start=UNKNOWN + 1)}

    @property
    def size(self) -> int:
        """How many character ids there are."""
        return UNKNOWN + 1 + len(self.characters)

    def encode(self, text: str) -> list[int]:
        """An id for each character of folded `text`."""
        ids = self._ids
        return [ids.get(character, UNKNOWN) for character in text]


def mark(length: int, listed: Sequence[Span]) -> list[int]:
    """A mark for each character, which tells the tagger what the word list found."""
    marks = [OUTSIDE] * length
    for span in listed:
        width = span.end - span.start
        marks[span.start : span.end] = [ALONE] if width == 1 else [FIRST, *[INSIDE] * (width - 2), LAST]
    return marks
