"""The reader with the tagger, beside the word list alone and beside another release."""

import tempfile
from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path

from wenzhen.concepts import ConceptTable
from wenzhen.findings import Status
from wenzhen.inference import Repository
from wenzhen.inference.embedded import EmbeddedInference
from wenzhen.reader import Analysis, Kind, Reader
from wenzhen.reader.wordlist import CARE
from wenzhen_models.checkpoint import Checkpoint
from wenzhen_models.datasets.complaints import Complaint
from wenzhen_models.datasets.nlu import Label, Scheme, Sentence, read_cmdd, read_imcs
from wenzhen_models.exporting import ExportOptions
from wenzhen_models.exporting.publish import publish
from wenzhen_models.language import evaluation
from wenzhen_models.language.corpus import consultations, gives_acts, is_held_out
from wenzhen_models.language.evaluation import Figure, is_close, share
from wenzhen_models.language.graphs import build_bundle
from wenzhen_models.language.installed import Installed, Parsed
from wenzhen_models.language.intents import cmdd_dev_intents

BASELINE, WORD_LIST, TAGGER = COLUMNS = ("Baseline", "Word list", "Tagger")
# For each measure, each column's figure.
Comparison = dict[str, dict[str, Figure]]


@asynccontextmanager
async def reader_for(checkpoint: Checkpoint, concepts: ConceptTable) -> AsyncIterator[Reader]:
    """A reader on a passing export of `checkpoint`."""
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder) / "repository"
        publish([checkpoint], root, lambda found, _: build_bundle(found), ExportOptions())
        repository = Repository(root)
        inference = EmbeddedInference(repository)
        try:
            yield Reader(concepts, repository, inference)
        finally:
            await inference.close()


async def compare(
    reader: Reader,
    sentences: Sequence[Sentence],
    baseline: Installed | None = None,
    names: set[str | None] | None = None,
) -> Comparison:
    """Every measure that the sentences have labels for. `names` are those that their labellers could give."""
    comparison: Comparison = defaultdict(dict)
    marked = [
        _with_our_names(each, reader.concepts) for each in sentences if each.scheme is Scheme.PAEDIATRIC
    ]
    read = await _read_both_ways(reader, [sentence.text for sentence in marked])
    found = {column: list(map(evaluation.findings_of, analyses)) for column, analyses in read.items()}
    if baseline:
        parsed = (baseline.parse(sentence.text).findings for sentence in marked)
        found[BASELINE] = [[Label(*each[:3], Status(each[3])) for each in findings] for findings in parsed]
    for column, labels in found.items() if marked else ():
        known = [evaluation.within(each, names, reader.concepts) for each in labels] if names else labels
        for measure in evaluation.MEASURES:
            comparison[f"{measure}, F1"][column] = evaluation.score_findings(marked, known, measure)
        if names:
            figure = evaluation.score_findings(marked, labels, "name and status")
            comparison["name and status, every mention as named, F1"][column] = figure
    if tagged := [sentence for sentence in sentences if sentence.tags is not None]:
        for column, analyses in (await _read_both_ways(reader, [each.text for each in tagged])).items():
            for kind in CARE:
                comparison[f"{kind}s, exact spans, F1"][column] = evaluation.score_care(
                    tagged, analyses, kind
                )
            figure = evaluation.score_care(tagged, analyses, Kind.TEST, evaluation.GENERIC_TESTS)
            comparison["tests less generic words, exact spans, F1"][column] = figure
            if acts := [index for index, each in enumerate(tagged) if each.act and not gives_acts(each)]:
                figure = evaluation.score_questions([tagged[i] for i in acts], [analyses[i] for i in acts])
                comparison["side questions, F1"][column] = figure
    if meant := [sentence for sentence in sentences if sentence.intent]:
        for column, analyses in (await _read_both_ways(reader, [each.text for each in meant])).items():
            comparison["intent, accuracy"][column] = evaluation.score_intents(meant, analyses)
    return comparison


async def compare_on_public(
    reader: Reader, data: Path, held_out_share: float | None, baseline: Installed | None = None
) -> Comparison:
    """The parents' sentences of CMDD dev and IMCS-21 dev, or of the held-out share of the training text."""
    train = (_with_our_names(sentence, reader.concepts) for sentence in read_cmdd(data, "train"))
    names = {label.name for sentence in train for label in sentence.labels}
    if held_out_share is None:
        dev = read_cmdd(data, "dev")
        meant = {(each.source, each.turn): each for each in cmdd_dev_intents(dev)}
        scored = [*(meant.get((each.source, each.turn), each) for each in dev), *read_imcs(data, "dev")]
    else:
        scored = [sentence for sentence in consultations(data) if is_held_out(sentence, held_out_share)]
    return await compare(reader, [sentence for sentence in scored if sentence.by_patient], baseline, names)


async def compare_on_complaints(
    reader: Reader, complaints: Sequence[Complaint], baseline: Installed | None = None
) -> Comparison:
    """The age, and the duration of the main complaint, in the complaints that are not an adult's."""
    children = [each for each in complaints if each.labels["child"] != "no"]
    read: dict[str, Sequence[Analysis | Parsed]] = dict(
        await _read_both_ways(reader, [c.text for c in children])
    )
    if baseline:
        read[BASELINE] = [baseline.parse(each.text) for each in children]
    comparison: Comparison = defaultdict(dict)
    for name, tolerance in (("age", evaluation.AGE_TOLERANCE), ("duration", evaluation.DURATION_TOLERANCE)):
        for column, readings in read.items():
            pairs = [
                (getattr(r, f"{name}_days"), c.labels[f"{name}_days"])
                for r, c in zip(readings, children, strict=True)
            ]
            right = [is_close(found, float(label), tolerance) for found, label in pairs if label]
            comparison[f"stated {name} read right"][column] = share(right)
            comparison[f"{name} given where none is labelled"][column] = share(
                [found is not None for found, label in pairs if not label]
            )
    return comparison


def as_markdown(comparison: Comparison) -> str:
    """A table for the terminal, a model card or the docs."""
    columns = [column for column in COLUMNS if any(column in figures for figures in comparison.values())]
    rows = [
        [name, str(figures[TAGGER].count), *(str(figures.get(column, "-")) for column in columns)]
        for name, figures in comparison.items()
    ]
    head = ["Measure (95% interval)", "Labelled", *columns]
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows))


def _with_our_names(sentence: Sentence, concepts: ConceptTable) -> Sentence:
    """CMDD has two names for a few concepts, such as 喷嚏 and 打喷嚏."""
    labels = (replace(label, name=label.name and concepts.canonical(label.name)) for label in sentence.labels)
    return replace(sentence, labels=tuple(labels))


async def _read_both_ways(reader: Reader, texts: Sequence[str]) -> dict[str, list[Analysis]]:
    return {
        WORD_LIST: [reader.read(text) for text in texts],
        TAGGER: [await reader.read_with_tagger(text) for text in texts],
    }
