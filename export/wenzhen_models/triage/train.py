"""Trains the model that finds danger signs in words that the rules do not list."""

import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from sklearn.svm import LinearSVC

from wenzhen.findings import Urgency
from wenzhen.reader import Doc, Span
from wenzhen.tables import Column, read_table
from wenzhen.triage import Outcome, Rules
from wenzhen.triage.finder import Evidence
from wenzhen.triage.paraphrases import CODE_POINT, FORMAT, SHIFTS, Keys, features, scales, windows
from wenzhen_models.datasets.complaints import read_unlabelled_complaints
from wenzhen_models.datasets.nlu import read_cmdd, read_imcs, read_imcs_openings
from wenzhen_models.triage.cases import TriageCase

PHRASES = Path(__file__).with_name("phrases.tsv")
NO_SIGN = "none"

_COLUMNS = (Column("sign", ("征象",), required=True), Column("text", ("内容", "描述"), required=True))
_SMALLEST_WEIGHT = 0.06  # smaller ones are most of the file, and change no verdict that matters

Example = tuple[str, str]  # a sign's id or NO_SIGN, and folded text


def read_phrases(path: Path, encoding: str = "utf-8") -> list[Example]:
    """The rows of a table with the columns `sign` and `text`."""
    rows = read_table(path, _COLUMNS, encoding=encoding).rows
    for row in rows:
        if not (row["sign"] and row["text"]):
            raise row.error(f"give both a text and its sign's id, or {NO_SIGN}")
    return [(row["sign"].lower(), Doc(row["text"]).flat) for row in rows]


def worded_examples(rules: Rules, cases: Iterable[TriageCase], data: Path | None) -> Iterator[Example]:
    """Windows that the wordings label: signs in the emergencies, and none in harmless text.

    The harmless text is the routine cases and, with `data`, real messages less their alarming words.
    """
    for case in cases:
        doc = Doc(case.text)
        if case.expected is Outcome.ROUTINE:
            yield from ((NO_SIGN, doc.flat[start:end]) for start, end in windows(doc))
        elif case.expected is Outcome.EMERGENCY:
            for span in _alarming(rules, doc):
                start, end = doc.clause_at(span.start).start, doc.clause_at(span.end - 1).end
                if span.name and span.evidence == Evidence.WORDING:
                    yield span.name, doc.flat[start:end]
    if data:
        sentences = (*read_cmdd(data, "train"), *read_imcs(data, "train"))
        texts = dict.fromkeys(sentence.text for sentence in sentences if sentence.by_patient)
        openings = (*read_imcs_openings(data, "train").values(), *read_unlabelled_complaints(data))
        for doc in map(Doc, (*texts, *openings)):
            spans = _alarming(rules, doc)
            for start, end in windows(doc):
                if not any(span.start < end and start < span.end for span in spans):
                    yield NO_SIGN, doc.flat[start:end]


def _alarming(rules: Rules, doc: Doc) -> list[Span]:
    return [
        span
        for span in rules.finder(doc)
        if span.evidence in (Evidence.WORDING, Evidence.HINT)
        and rules.table.signs[span.name or ""].urgency is Urgency.EMERGENCY
    ]


def train(examples: Iterable[Example], seed: int = 0) -> bytes:
    """A linear SVM for each sign against the rest, stored as each sign's lead over NO_SIGN."""
    labels, texts = zip(*dict.fromkeys(examples), strict=True)
    ends = list(accumulate(map(len, texts)))
    keys, owners, numbers = features("".join(texts), list(pairwise([0, *ends])))
    matrix = csr_matrix((scales(owners)[owners], (owners, numbers)), shape=(len(texts), len(keys)))
    common = np.flatnonzero(matrix.getnnz(axis=0) > 1)
    matrix, keys = matrix[:, common], keys[common]
    machine = LinearSVC(tol=0.01, random_state=seed).fit(matrix, labels)

    signs: Sequence[str] = machine.classes_.tolist()
    none = signs.index(NO_SIGN)
    weights = np.delete(machine.coef_ - machine.coef_[none], none, axis=0).T / 2
    bias = np.delete(machine.intercept_ - machine.intercept_[none], none) / 2
    kept = np.abs(weights).max(axis=1) >= _SMALLEST_WEIGHT
    return _to_bytes([sign for sign in signs if sign != NO_SIGN], keys[kept], weights[kept], bias)


def _to_bytes(
    signs: Sequence[str], keys: Keys, weights: NDArray[np.floating], bias: NDArray[np.floating]
) -> bytes:
    """A model's file. `weights` is (features, signs), and is kept to eight bits."""
    step = np.abs(weights).max() / 127
    names = (keys[:, None] >> SHIFTS & CODE_POINT).astype("<u4").view("<U3").ravel()
    content = io.BytesIO()
    eight_bits = np.round(weights / step).astype(np.int8)
    np.savez_compressed(
        content, format=FORMAT, signs=signs, features=names, weights=eight_bits, step=step, bias=bias
    )
    return content.getvalue()
