"""Case files: what a simulated patient knows, and the condition that it has."""

import gzip
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from pydantic_core import from_json

from wenzhen.common.limits import check_count
from wenzhen.errors import InvalidInput
from wenzhen.findings import Status

MAX_FILE_BYTES = 256 * 1024 * 1024
STATUS_CODES = {
    **{status.value: status for status in Status},
    "1": Status.PRESENT,
    "0": Status.ABSENT,
    "2": Status.UNSURE,
    "true": Status.PRESENT,
    "false": Status.ABSENT,
}


@dataclass(frozen=True)
class Case:
    """One consultation: symptoms volunteered (explicit), and those that came up later (implicit)."""

    id: str
    condition: str
    explicit: Mapping[str, Status]
    implicit: Mapping[str, Status]
    self_report: str = ""
    age_days: float | None = None
    sex: str = ""  # "male", "female" or unknown
    duration_days: float | None = None
    icd10: str = ""


def read_cases(path: Path) -> list[Case]:
    """Read a JSON list of `{pid, exp_sxs, imp_sxs, label, self_report}`, gzipped if it ends in `.gz`."""
    try:
        with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
        check_count(f"bytes in {path}", len(content), MAX_FILE_BYTES)
        records = from_json(content.decode("utf-8-sig"))  # unlike `json`, it refuses half a surrogate pair
    except OSError as error:
        raise InvalidInput(f"cannot read {path}: {error.strerror or error}") from None
    except (ValueError, EOFError, zlib.error) as error:
        raise InvalidInput(f"{path} is not valid UTF-8 JSON: {error}") from None
    if not isinstance(records, list) or not records:
        raise InvalidInput(f"{path} must hold a JSON list with at least one case")
    return [_case(record, number, f"{path}, case {number}") for number, record in enumerate(records, 1)]


def _case(record: object, number: int, where: str) -> Case:
    if not isinstance(record, dict):
        raise InvalidInput(f"{where}: expected an object with exp_sxs, imp_sxs and label")
    label, text = record.get("label"), record.get("self_report") or ""
    if not isinstance(label, str) or not label.strip():
        raise InvalidInput(f"{where}: `label` must name the condition")
    if not isinstance(text, str):
        raise InvalidInput(f"{where}: `self_report` must be text")
    explicit, implicit = (_symptoms(record.get(key), f"{where}: `{key}`") for key in ("exp_sxs", "imp_sxs"))
    return Case(str(record.get("pid", number)), label.strip(), explicit, implicit, text)


def _symptoms(values: object, where: str) -> dict[str, Status]:
    if not isinstance(values, dict):
        raise InvalidInput(f'{where} must be an object such as {{"咳嗽": "1"}}')
    symptoms = {}
    for name, value in values.items():
        status = STATUS_CODES.get(str(value).strip().lower())
        if status is None or not name.strip():
            raise InvalidInput(
                f"{where} gives {name!r} the value {value!r}; use 1 (yes), 0 (no) or 2 (unsure)"
            )
        symptoms[name.strip()] = status
    return symptoms
