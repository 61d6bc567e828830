"""Rewordings and look-alikes through `wenzhen ask`, with its processor time; and the verifier on cMedQQ."""

import csv
import json
import os
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from wenzhen.errors import InvalidInput
from wenzhen.qa.glossary import shipped_glossary
from wenzhen_models.matcher.bench.report import print_table, share
from wenzhen_models.matcher.bench.setup import Setup
from wenzhen_models.matcher.questions import Asked, AskedBank, look_alike_banks
from wenzhen_models.matcher.verifier.pairs import read_pairs

Record = dict[str, Any]


def _ask(command: Sequence[str], bank: AskedBank) -> tuple[list[Record], float]:
    """Each question's record, and the processor seconds that they took, less those of starting up."""

    def run(questions: Sequence[str]) -> tuple[str, float]:
        before = os.times()
        done = subprocess.run(
            [*command, "--json", "--answers", str(path)],
            input="\n".join(questions),
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
        if done.returncode:
            raise InvalidInput(f"`{shlex.join(command)}` failed: {done.stderr.strip()}")
        return done.stdout, sum(os.times()[2:4]) - sum(before[2:4])

    with tempfile.TemporaryDirectory() as folder:
        with (path := Path(folder, "bank.csv")).open("w", encoding="utf-8", newline="") as file:
            rows = ((entry.id, entry.question, entry.answer) for entry in bank.entries)
            csv.writer(file).writerows([("id", "question", "answer"), *rows])
        texts = [asked.text for asked in bank.asked]
        (output, seconds), (_, start_up) = run([texts[0], *texts]), run(texts[:1])
    return [json.loads(line) for line in output.splitlines()[1:]], seconds - start_up


def _row(name: str, command: Sequence[str], banks: Sequence[AskedBank]) -> list[str]:
    replies: list[tuple[Asked, Record]] = []
    seconds = 0.0
    for bank in banks:
        records, taken = _ask(command, bank)
        replies += zip(bank.asked, records, strict=True)
        seconds += taken
    alike = [bool(record["answers"]) for asked, record in replies if not asked.right]
    outcomes = []
    for asked, record in replies:
        given = record["answers"][0]["id"] if record["answers"] else None
        offered = asked.right in [each["id"] for each in record.get("offered", ())]
        if asked.right:
            right = given == asked.right
            outcomes.append((right, right or offered, given is not None and not right))
    reworded = [share(sum(column), len(column)) for column in zip(*outcomes, strict=True)]
    return [name, share(sum(alike), len(alike)), *reworded, f"{1000 * seconds / len(replies):.0f} ms"]


def _rows(setup: Setup, banks: Sequence[AskedBank]) -> Iterator[list[str]]:
    models = str(setup.served()[0].root)
    yield _row("This version", [sys.executable, "-m", "wenzhen", "ask", "--models", models], banks)
    if setup.baseline:
        yield _row("The baseline", shlex.split(setup.baseline), banks)


def run(setup: Setup) -> None:
    split = "held_out" if setup.split == "test" else "development"
    banks = look_alike_banks(split)
    header = [
        "",
        "Look-alikes answered",
        "Rewordings answered",
        "Or offered",
        "Wrongly answered",
        "A question",
    ]
    print_table(f"{sum(len(bank.asked) for bank in banks)} {split} questions", header, _rows(setup, banks))

    if setup.networks.verifier and (path := setup.data / "qa" / "cmedqq" / "dev.txt").exists():
        pairs, standard = read_pairs(path), shipped_glossary().standardise
        found = setup.scorer.verify([standard(p.asked) for p in pairs], [standard(p.stored) for p in pairs])
        hits = int(np.sum((found["verifier"] > 0) == [pair.same for pair in pairs]))
        print_table(
            f"cMedQQ dev: {len(pairs):,} pairs", ["", "Accuracy"], [("Verifier", share(hits, len(pairs)))]
        )
