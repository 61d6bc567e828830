"""Text with no labels, for a teacher to label. None of it is in an evaluation set."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from pathlib import Path
from random import Random

from wenzhen.reader import Doc
from wenzhen.reader.doc import BREAK
from wenzhen.reader.encoding import CARE_TAGS
from wenzhen_models.datasets.complaints import read_unlabelled_complaints
from wenzhen_models.datasets.nlu import Sentence, read_imcs_openings
from wenzhen_models.datasets.qa import read_cmedqa, without_held_out

_LONGEST = 160
_EXCERPT_SHARE, _UNBROKEN_SHARE = 0.4, 0.15
_MOST_GENERAL = 30_000


def read_parents(data: Path, dialogues: Set[str]) -> list[str]:
    """Real complaints, and the openings of the given dialogues of IMCS-21, folded."""
    openings = [text for source, text in read_imcs_openings(data, "train").items() if source in dialogues]
    return _folded([*read_unlabelled_complaints(data), *openings])


def read_general(data: Path) -> list[str]:
    """The training questions and answers of whichever sets in cMedQA's layout are there, folded."""
    sets = [read_cmedqa(folder) for folder in sorted({file.parent for file in data.glob("qa/*/question*")})]
    pairs = without_held_out((pair for each in sets for pair in each.train), sets)
    texts = list(dict.fromkeys(text for pair in pairs for text in (pair.question, pair.answer)))
    return _folded(Random(0).sample(texts, min(len(texts), _MOST_GENERAL)))


def retyped(texts: Iterable[str], chance: Random) -> Iterator[Sentence]:
    """Each text as it might have been typed: whole or a few clauses of it, and at times unpunctuated."""
    for text in texts:
        clauses = text.split(BREAK)
        if len(text) > _LONGEST or chance.random() < _EXCERPT_SHARE:
            first = chance.randrange(len(clauses))
            clauses = clauses[first : first + chance.choice((1, 2, 4, 8, 16))]
        if typed := ("" if chance.random() < _UNBROKEN_SHARE else BREAK).join(clauses)[:_LONGEST]:
            yield Sentence(typed)


def with_other_care(sentences: Sequence[Sentence], chance: Random) -> Iterator[str]:
    """Each sentence that names a drug, a test or a procedure, with another of its kind in its place."""
    tagged = [(s.text, tag) for s in sentences for tag in s.tags or () if tag.name in CARE_TAGS]
    found = defaultdict(set)
    for text, tag in tagged:
        found[tag.name].add(text[tag.start : tag.end])
    wordings = {name: sorted(each) for name, each in found.items()}
    for text, tag in tagged:
        yield text[: tag.start] + chance.choice(wordings[tag.name]) + text[tag.end :]


def _folded(texts: Iterable[str]) -> list[str]:
    return [Doc(text).flat for text in texts]
