"""Cases as tensors, and the simulated patients who answer from them, a batch at a time."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace

import numpy as np
import torch
from torch import Tensor

from wenzhen.concepts import ConceptTable
from wenzhen.findings import Status
from wenzhen.policy import Evidence, Observation
from wenzhen.policy.evidence import ANSWERED, SUSPECTED, VOLUNTEERED, hash_grams
from wenzhen.policy.vocabulary import Vocabulary
from wenzhen.reader import Reader
from wenzhen.simulator.cases import Case
from wenzhen.simulator.metrics import Outcome
from wenzhen.simulator.patient import NOISE_RATE, PatientKind
from wenzhen_models.diagnosis.openings import read_opening

UNKNOWN = 0
TOLD_YES, TOLD_NO = VOLUNTEERED[Status.PRESENT], VOLUNTEERED[Status.ABSENT]
YES, NO, UNSURE = (ANSWERED[status] for status in Status)
ANSWERS = (YES, NO, UNSURE, SUSPECTED)
CODES = SUSPECTED + 1
KINDS = tuple(PatientKind)


@dataclass(frozen=True)
class Cohort:
    """N patients. A table over symptoms has S + 1 columns, since id 0 is padding and holds nothing."""

    symptoms: Tensor  # (N, L) ids of the opening findings, in order
    statuses: Tensor  # (N, L) their codes
    grams: Tensor  # (N, G) the opening text; all padding when there is none
    closed: Tensor  # (N, S + 1) what the opening leaves no need to ask
    record: Tensor  # (N, S + 1) the true answer, or UNKNOWN where the case has none
    implicit: Tensor  # (N, Q) ids that came up later, in the record's order
    findable: Tensor  # (N,) how many symptoms came up later, in the pack or not
    label: Tensor  # (N,) the condition; when the pack lacks it, "none of these" or else -1
    consultation: Tensor  # (N,) equal for two tellings of one case, which must share a fold

    def __len__(self) -> int:
        return len(self.label)

    def __getitem__(self, rows: Tensor | slice) -> "Cohort":
        return Cohort(*(getattr(self, field.name)[rows] for field in fields(self)))

    def to(self, device: torch.device) -> "Cohort":
        return Cohort(*(getattr(self, field.name).to(device) for field in fields(self)))

    @property
    def device(self) -> torch.device:
        return self.label.device

    @property
    def typed(self) -> Tensor:
        """(N,) who opens with text."""
        return self.grams[:, 0] > 0

    def sample(self, count: int) -> "Cohort":
        """Patients drawn at random, with replacement."""
        return self[torch.randint(len(self), (count,), device=self.device)]

    def opening(self) -> Tensor:
        """(N, S + 1) the code of each symptom before any question."""
        return torch.zeros_like(self.record, dtype=torch.long).scatter(1, self.symptoms, self.statuses)

    def answers(self, kind: PatientKind | Mapping[PatientKind, float], asked: Tensor | None = None) -> Tensor:
        """Each patient's answers to everything, or to `asked`. Given shares of kinds, each draws one."""
        record = self.record if asked is None else self.record.gather(1, asked)
        shares = {kind: 1.0} if isinstance(kind, PatientKind) else kind
        weights = torch.tensor([shares.get(each, 0.0) for each in KINDS], device=self.device)
        drawn = torch.multinomial(weights, len(self), replacement=True)[:, None]
        unrecorded = torch.where(drawn == KINDS.index(PatientKind.RECORDED), UNSURE, NO)
        truth = torch.where(record == UNKNOWN, unrecorded, record.long())
        if not shares.get(PatientKind.NOISY):
            return truth
        chance = torch.rand(truth.shape, device=self.device) + (drawn != KINDS.index(PatientKind.NOISY))
        shift = (chance < NOISE_RATE).long() + (chance < NOISE_RATE / 2)  # to either other answer
        return truth.where(shift == 0, YES + (truth.clamp(max=UNSURE) - YES + shift) % len(Status))

    def outcomes(self, belief: Tensor, asked: Tensor, limit: float) -> list[Outcome]:
        """Judge each final `belief`, (N, C), and the padded ids `asked`. At `limit` it timed out."""
        places = belief.argsort(dim=1, descending=True, stable=True) == self.label[:, None]
        ranks = (places.long().argmax(1) + 1) * places.any(1)
        found = (self.record.gather(1, asked) != UNKNOWN).sum(1)
        rows = torch.stack([ranks, (asked > 0).sum(1), found, self.findable], 1).tolist()
        return [
            Outcome(rank or None, count, hits, total, count == limit) for rank, count, hits, total in rows
        ]

    def folds(self, count: int) -> Tensor:
        """(N,) a random fold for each consultation, balanced by condition."""
        ids, consultation = self.consultation.unique(return_inverse=True)
        label = torch.zeros_like(ids).scatter(0, consultation, self.label)
        order = (label + torch.rand(len(ids), device=self.device) / 2).argsort()
        return (order.argsort() % count)[consultation]


def true_answers(case: Case, vocabulary: Vocabulary) -> dict[int, int]:
    """What the case records of each of the pack's symptoms, as the code of an answer."""
    findings = {**case.implicit, **case.explicit}
    observations = [
        Observation(name, status, asked=True, suspected=True) for name, status in findings.items()
    ]
    return vocabulary.read(Evidence(observations)).history


def labelled_opening(case: Case) -> Evidence:
    """The opening as the papers have it: the volunteered symptoms, and no text."""
    told = [Observation(name, status) for name, status in case.explicit.items()]
    return Evidence(told, age_days=case.age_days, sex=case.sex or None, duration_days=case.duration_days)


def encode(
    cases: Sequence[Case], vocabulary: Vocabulary, openings: Sequence[Evidence] | None = None
) -> Cohort:
    """Encode cases just as the served policy would. One case may come twice, with two openings."""
    shape = (len(cases), vocabulary.tokens + 1)
    closed, record = np.zeros(shape, bool), np.zeros(shape, np.uint8)
    histories, grams, implicit, labels = [], [], [], []
    label_of: dict[str | None, int] = {name: label for label, name in enumerate(vocabulary.conditions)}
    unknown = len(label_of) if vocabulary.spec.open_set else -1
    for row, (case, opening) in enumerate(zip(cases, openings or map(labelled_opening, cases), strict=True)):
        reading, answers = vocabulary.read(opening), true_answers(case, vocabulary)
        closed[row, reading.closed] = True
        record[row, list(answers)] = list(answers.values())
        histories.append(reading.inputs())
        grams.append(hash_grams(opening.opening_text).tolist() if opening.opening_text else [])
        implicit.append([symptom for symptom in answers if symptom not in reading.history])
        labels.append(label_of.get(vocabulary.match_case(case.condition, case.icd10), unknown))
    first_row: dict[int, int] = {}
    return Cohort(
        symptoms=_padded([list(history) for history in histories]),
        statuses=_padded([list(history.values()) for history in histories]),
        grams=_padded(grams),
        closed=torch.from_numpy(closed),
        record=torch.from_numpy(record),
        implicit=_padded(implicit),
        findable=torch.tensor([len(case.implicit.keys() - case.explicit.keys()) for case in cases]),
        label=torch.tensor(labels),
        consultation=torch.tensor([first_row.setdefault(id(case), row) for row, case in enumerate(cases)]),
    )


def encode_records(
    cases: Sequence[Case], vocabulary: Vocabulary, concepts: ConceptTable, retellings: Sequence[Case] = ()
) -> Cohort:
    """Every case from its labelled symptoms and, if the pack reads text, again from any that it has.

    Any `retellings` come last, from their text alone.
    """
    typed = [case for case in cases if vocabulary.spec.reads_text and case.self_report.strip()]
    typed += retellings
    openings = [labelled_opening(case) for case in cases]
    if typed:
        reader = Reader(concepts)
        openings += [typed_opening(case, read_opening(case.self_report, reader)) for case in typed]
    return encode([*cases, *typed], vocabulary, openings)


def typed_opening(case: Case, read: Evidence) -> Evidence:
    """What was `read` in the case's text, with any age and sex that it records apart."""
    age_days = read.age_days if case.age_days is None else case.age_days
    return replace(read, age_days=age_days, sex=case.sex or read.sex)


def _padded(rows: Sequence[Sequence[int]]) -> Tensor:
    table = np.zeros((len(rows), max(1, *map(len, rows))), np.int64)
    for cells, row in zip(table, rows, strict=True):
        cells[: len(row)] = row
    return torch.from_numpy(table)


def pad_last(symptoms: Tensor, statuses: Tensor) -> tuple[Tensor, Tensor]:
    """Both sequences, with their padding moved to the end."""
    order = (symptoms == 0).long().argsort(dim=1, stable=True)
    return symptoms.gather(1, order), statuses.gather(1, order)
