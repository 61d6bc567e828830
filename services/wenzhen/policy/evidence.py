"""What is known of a patient, and the tensors that stand for it.

No shape depends on a pack's vocabulary, because Triton has one config for all versions of a model.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from wenzhen.findings import Status
from wenzhen.inference import Tensors

HISTORY_LENGTH = 64  # observations that the graphs read
TEXT_CHARACTERS = 192  # of the opening text that the graphs read
GRAMS_LENGTH = 2 * TEXT_CHARACTERS
GRAM_BUCKETS = 2**14
ACTION_CAPACITY = 1024  # the generator scores stopping, then each symptom
CONDITION_CAPACITY = 256
MAX_BATCH = 2 * HISTORY_LENGTH  # room to leave out each observation in turn

PADDING = STOP = 0  # symptom ids and status codes both start at 1
VOLUNTEERED = {Status.PRESENT: 1, Status.ABSENT: 2, Status.UNSURE: 3}
ANSWERED = {Status.PRESENT: 4, Status.ABSENT: 5, Status.UNSURE: 6}
SUSPECTED = 7  # an answer of "maybe", which is more than "I don't know"
STATUS_OF = {code: status for codes in (VOLUNTEERED, ANSWERED) for status, code in codes.items()}
STATUS_OF[SUSPECTED] = Status.UNSURE

History = Mapping[int, int]  # symptom id to status code, oldest first


@dataclass(frozen=True, slots=True)
class Observation:
    """One finding, named as it was in the text or file. It was volunteered unless `asked`.

    `suspected` marks an unsure answer that the case records as such, rather than not at all.
    """

    symptom: str
    status: Status
    asked: bool = False
    suspected: bool = False


@dataclass(frozen=True, slots=True)
class Evidence:
    """All that an interview has learned, oldest first, and how many questions it has spent.

    `settled` names symptoms that another question has covered, so that none is asked twice.
    """

    observations: Sequence[Observation] = ()
    opening_text: str = ""
    age_days: float | None = None
    questions: int = 0
    settled: Sequence[str] = ()
    sex: str | None = None  # "male" or "female"
    duration_days: float | None = None  # of the chief complaint


def hash_grams(text: str) -> NDArray[np.int64]:
    """The distinct characters and character pairs at the start of a text, each as a bucket from 1 up."""
    encoded = text[:TEXT_CHARACTERS].lower().encode("utf-32-le", "surrogatepass")
    points = np.frombuffer(encoded, np.uint32)[:TEXT_CHARACTERS].astype(np.int64)
    keys = np.concatenate([points, points[:-1] * 0x110000 + points[1:]])
    return np.unique(keys % (GRAM_BUCKETS - 3) + 1)  # a prime modulus, so that both characters count


def to_tensors(histories: Sequence[History], text: str = "") -> Tensors:
    """The input of both graphs: a row for each history, all with the same opening text."""
    symptoms = np.zeros((len(histories), HISTORY_LENGTH), np.int64)
    statuses = np.zeros((len(histories), HISTORY_LENGTH), np.int64)
    grams = np.zeros((len(histories), GRAMS_LENGTH), np.int64)
    for row, history in enumerate(map(fit_history, histories)):
        symptoms[row, : len(history)] = list(history)
        statuses[row, : len(history)] = list(history.values())
    if text:
        buckets = hash_grams(text)
        grams[:, : len(buckets)] = buckets
    return {"symptoms": symptoms, "statuses": statuses, "grams": grams}


def fit_history(history: History) -> History:
    """Cut a history to what the graphs read. "Not sure" goes first, then denials, the newest first."""
    if len(history) <= HISTORY_LENGTH:
        return history
    worth = list(Status)
    kept = set(sorted(history, key=lambda symptom: worth.index(STATUS_OF[history[symptom]]))[:HISTORY_LENGTH])
    return {symptom: code for symptom, code in history.items() if symptom in kept}
