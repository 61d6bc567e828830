"""`trained_on.txt`: a line with its format, then a digest of each visit that a pack was trained on."""

import hashlib
import re
from collections.abc import Sequence
from pathlib import Path

from wenzhen.errors import InvalidInput
from wenzhen.simulator.cases import Case

SEEN_FILE = "trained_on.txt"
SEEN_FORMAT = 1  # covers `digest` too: with other digests, trained-on visits would pass for unseen ones


def digest(case: Case) -> str:
    """Identifies a visit in any export, wherever its row is and whatever its diagnosis is called."""
    id_ = "" if re.fullmatch(r"row-\d+", case.id) else case.id
    findings = sorted((name, status.value) for name, status in {**case.implicit, **case.explicit}.items())
    return hashlib.sha256(repr((id_, case.self_report, case.age_days, findings)).encode()).hexdigest()[:16]


def list_seen(cases: Sequence[Case]) -> str:
    """The file's content."""
    return "".join(f"{line}\n" for line in (f"format {SEEN_FORMAT}", *sorted(set(map(digest, cases)))))


def read_seen(path: Path) -> set[str]:
    """The digests in a file, refusing one from a later wenzhen."""
    content = path.read_text("utf-8-sig", "replace")
    header = re.match(r"format (\d{1,9})\s", content)
    if header and int(header[1]) > SEEN_FORMAT:
        raise InvalidInput(f"{path} has format {header[1]}; upgrade wenzhen to read it")
    digests = set(content[header.end() :].split()) if header else set()
    if not digests or not all(re.fullmatch("[0-9a-f]{16}", each) for each in digests):
        raise InvalidInput(f"{path} is not a list of the visits that a pack was trained on; train it again")
    return digests
