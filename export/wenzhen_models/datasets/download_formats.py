"""The publishers' files, turned into the layout that training reads. Nothing in them is ever run."""

import ast
import csv
import gzip
import hashlib
import io
import json
import pickle
import re
import zipfile
from collections.abc import Iterable, Iterator
from typing import Any, NoReturn

from wenzhen_models.datasets.complaints import COMPLAINTS, labelled_ids

Files = dict[str, bytes]

_SPLITS = ("train", "test")
_FREE_TEXT = {"self_report", "sentence", "text", "content"}
_CMDD_DIALOGUE = re.compile(r"/data/CMDD/(train|dev)/[^/]*\.json$")
_MAX_UNPACKED_BYTES = 512 * 1024 * 1024


class _DataOnly(pickle.Unpickler):
    """Builds lists, dicts, text and numbers. Calling anything would take a lookup, and all are refused."""

    def find_class(self, module: str, name: str) -> NoReturn:
        raise pickle.UnpicklingError(f"the pickle refers to {module}.{name}, and only plain data is accepted")


def muzhi(content: bytes) -> Files:
    """MuZhi's pickle of goals as case files."""
    goals = _DataOnly(io.BytesIO(content)).load()
    return {f"{split}_set.json": _json_list(_cases(goals[split], split)) for split in _SPLITS}


def symcat(content: bytes) -> Files:
    """The same, gzipped. `group_id` is dropped, because it gives away part of the label."""
    return {f"{name}.gz": gzip.compress(cases, mtime=0) for name, cases in muzhi(content).items()}


def dxy_text(content: bytes) -> Files:
    """Dxy's training cases with their opening texts, from lines of `split@` and a Python literal."""
    lines = dict(line.split("@", 1) for line in content.decode().split("\n") if line.strip())
    goals = ast.literal_eval(lines["train"].strip())
    cases = [
        {**case, "pid": f"train-{number}", **_opening(goal)}
        for number, (goal, case) in enumerate(zip(goals, _cases(goals, "train"), strict=True), start=1)
    ]
    return {"train_set.json": _json_list(cases)}


def cmdd(archive: bytes) -> Files:
    """CMDD's training and development dialogues, one a line, from a zip of the repository that holds them."""
    with zipfile.ZipFile(io.BytesIO(archive)) as files:
        members = [each for each in files.infolist() if _CMDD_DIALOGUE.search(each.filename)]
        if not members:
            raise ValueError("the archive has nothing in data/CMDD/train or data/CMDD/dev")
        if sum(member.file_size for member in members) > _MAX_UNPACKED_BYTES:
            raise ValueError("the archive unpacks to far more than the data set")
        members.sort(key=lambda member: (len(member.filename), member.filename))  # train_2 before train_10
        dialogues = [
            each for member in members for each in _json_values(files.read(member).decode("utf-8-sig"))
        ]
    return {
        f"{split}.jsonl.gz": _gzipped_lines(each for each in dialogues if each["data-split"] == split)
        for split in ("train", "dev")
    }


def chip(content: bytes) -> Files:
    """CHIP's dialogues, gzipped."""
    return {"chip-mdcfnpc.jsonl.gz": _gzipped_lines(_json_values(content.decode()))}


def imcs21(train: bytes, dev: bytes) -> Files:
    """IMCS-21's two files, gzipped and otherwise as they are published."""
    return {"train.json.gz": gzip.compress(train, mtime=0), "dev.json.gz": gzip.compress(dev, mtime=0)}


def git_blob_id(name: str, content: bytes) -> str:
    """The id under which git keeps a gzipped file's content."""
    blob = gzip.decompress(content)
    return hashlib.sha1(b"blob %d\0%b" % (len(blob), blob)).hexdigest()


def complaints(train: bytes, test: bytes) -> Files:
    """The complaints about people under 20, from the contest's two workbooks."""
    from openpyxl import load_workbook  # slow to import

    records = []
    for split, workbook in (("train", train), ("test", test)):
        sheet = load_workbook(io.BytesIO(workbook), read_only=True).worksheets[0]
        sheet.reset_dimensions()  # some writers declare a wrong size, which would drop rows
        header, *rows = sheet.iter_rows(values_only=True)
        for row in (dict(zip(header, cells, strict=False)) for cells in rows):
            texts = {key: str(row.get(key) or "") for key in ("age", "diseaseName", "conditionDesc")}
            if texts["age"] in ("0+", "10+") and all(texts.values()):
                records.append({"id": f"{split}-{row['id']}", **texts})
    return {COMPLAINTS.name: _gzipped_lines(records)}


def labelled_checksum(name: str, content: bytes) -> str:
    """The SHA-256 of the labelled complaints' ids and lengths, on which the labels' offsets depend."""
    lengths = {
        each["id"]: (len(each["diseaseName"]), len(each["conditionDesc"]))
        for each in _json_values(gzip.decompress(content).decode())
    }
    return hashlib.sha256(json.dumps([(key, lengths[key]) for key in labelled_ids()]).encode()).hexdigest()


def pairs_checksum(name: str, content: bytes) -> str:
    """The SHA-256 of cMedQQ's labels and its questions' lengths, in order, which masking leaves alone."""
    rows = [line.split("\t") for line in content.decode("utf-8-sig").splitlines() if line.strip()]
    pairs = [(label, len(first), len(second)) for label, first, second in rows]
    return hashlib.sha256(json.dumps(pairs).encode()).hexdigest()


def content_checksum(name: str, content: bytes) -> str:
    """The SHA-256 of a data file's records, whatever their order and layout.

    Free text counts by its length alone, so a copy with names and numbers masked has the same
    checksum. Case ids and `group_id` do not count.
    """
    text = (gzip.decompress(content) if name.endswith(".gz") else content).decode("utf-8-sig")
    records = _json_values(text) if ".json" in name else csv.DictReader(io.StringIO(text, newline=None))
    lines = sorted(json.dumps(_masked(record), sort_keys=True) for record in records)
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()


def _masked(value: Any) -> Any:
    if isinstance(value, list):
        return [_masked(item) for item in value]
    if not isinstance(value, dict):
        return value
    kept = ((key, item) for key, item in value.items() if key not in {"pid", "group_id"})
    return {key: len(item) if key in _FREE_TEXT else _masked(item) for key, item in kept}


def _cases(goals: Iterable[dict[str, Any]], split: str) -> Iterator[dict[str, Any]]:
    for number, goal in enumerate(goals, start=1):
        explicit, implicit = (
            {name: "1" if value else "0" for name, value in goal["goal"][f"{kind}_inform_slots"].items()}
            for kind in ("explicit", "implicit")
        )
        pid = str(goal.get("consult_id", f"{split}-{number}"))
        yield {"pid": pid, "exp_sxs": explicit, "imp_sxs": implicit, "label": goal["disease_tag"]}


def _opening(goal: dict[str, Any]) -> dict[str, Any]:
    """The text and its marked phrases, told by their shape. The checksum confirms the choice."""
    values = [value for key, value in {**goal, **goal["goal"]}.items() if key != "disease_tag"]
    text = max((value for value in values if isinstance(value, str) and not value.isascii()), key=len)
    lists = [value for value in values if isinstance(value, list) and all(isinstance(x, str) for x in value)]
    phrases = max(
        lists, key=lambda items: sum(item in text and item != text for item in items) - len(items) / 2
    )
    return {"self_report": text.strip(), "self_report_phrases": phrases}


def _json_values(text: str) -> Iterator[Any]:
    """The records of a JSON list, of JSON Lines, or of a file that holds just one."""
    decoder, position = json.JSONDecoder(), 0
    while start := re.compile(r"\S").search(text, position):
        value, position = decoder.raw_decode(text, start.start())
        yield from value if isinstance(value, list) else [value]


def _json_list(records: Iterable[Any]) -> bytes:
    lines = ",\n".join(json.dumps(record, ensure_ascii=False) for record in records)
    return f"[\n{lines}\n]\n".encode()


def _gzipped_lines(records: Iterable[Any]) -> bytes:
    lines = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)
    return gzip.compress(lines.encode(), mtime=0)
