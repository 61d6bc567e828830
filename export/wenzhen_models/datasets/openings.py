"""Model-written first messages, each with its condition. See labels/README.md."""

import csv

from wenzhen.simulator.cases import Case
from wenzhen_models.datasets.complaints import LABELS, Half


def read_openings(half: Half, known: bool = True) -> list[Case]:
    """Openings of the shipped knowledge table's conditions, or of others."""
    name = f"openings_{half}" if known else "openings_unknown" + "_development" * (half == "development")
    with (LABELS / f"{name}.tsv").open(encoding="utf-8", newline="") as file:
        rows = enumerate(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
        return [Case(f"{name}-{number}", row["condition"], {}, {}, row["text"]) for number, row in rows]
