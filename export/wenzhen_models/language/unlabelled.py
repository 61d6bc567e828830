"""Text with no labels, for the tagger to teach itself on. None of it is in an evaluation set."""

from collections.abc import Iterable, Iterator, Set
from pathlib import Path
from random import Random

from wenzhen.reader import Doc
from wenzhen.reader.doc import BREAK
from wenzhen_models.datasets.complaints import read_unlabelled_complaints
from wenzhen_models.datasets.nlu import Sentence, read_imcs_openings

_LONGEST = 160
_EXCERPT_SHARE, _UNBROKEN_SHARE = 0.4, 0.15


def read_parents(data: Path, dialogues: Set[str]) -> list[str]:
    """Real complaints, and the openings of the given dialogues of IMCS-21, folded."""
    openings = [text for source, text in read_imcs_openings(data, "train").items() if source in dialogues]
    return [Doc(text).flat for text in (*read_unlabelled_complaints(data), *openings)]


def retyped(texts: Iterable[str], chance: Random) -> Iterator[Sentence]:
    """Each text as it might have been typed: whole or a few clauses of it, and at times unpunctuated."""
    for text in texts:
        clauses = text.split(BREAK)
        if len(text) > _LONGEST or chance.random() < _EXCERPT_SHARE:
            first = chance.randrange(len(clauses))
            clauses = clauses[first : first + chance.choice((1, 2, 4, 8, 16))]
        if typed := ("" if chance.random() < _UNBROKEN_SHARE else BREAK).join(clauses)[:_LONGEST]:
            yield Sentence(typed)
