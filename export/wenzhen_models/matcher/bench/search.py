"""The index at size: real texts repeated, with synthetic vectors."""

import asyncio
import tempfile
import time
import tracemalloc
from collections.abc import Sequence
from itertools import cycle, islice
from pathlib import Path

import numpy as np

from wenzhen.qa.asking import ASK_DEPTH, ask
from wenzhen.qa.bank import Bank
from wenzhen.qa.entries import Entry
from wenzhen.qa.facts import FactReader
from wenzhen.qa.index import read_index, write_index
from wenzhen.qa.models import QaModels
from wenzhen_models.matcher.bench.report import print_table
from wenzhen_models.matcher.bench.setup import SEED, Setup

SIZES, QUESTIONS = (10_000, 100_000), 10


def _measure(setup: Setup, loop: asyncio.Runner, models: QaModels, size: int) -> Sequence[object]:
    pairs = islice(cycle(pair for data in setup.sets for pair in data.train), size)
    entries = [Entry(str(number), pair.question, pair.answer) for number, pair in enumerate(pairs)]
    width = setup.checkpoint.config["settings"]["vector_width"]
    vectors = np.random.default_rng(SEED).standard_normal((2, size, width), np.float32) / np.float32(
        width**0.5
    )
    with tempfile.TemporaryDirectory() as folder:
        start = time.process_time()
        write_index(Path(folder), Bank.of(entries, vectors, ""), 1)
        building, stored = time.process_time() - start, sum(f.stat().st_size for f in Path(folder).rglob("*"))
        tracemalloc.start()
        bank = read_index(Path(folder), 1)
        memory = tracemalloc.get_traced_memory()[0]
        tracemalloc.stop()
    searching = asking = 0.0
    facts = FactReader()
    bank.asking("")  # as the service does when it loads a bank
    for pool in setup.sample[:QUESTIONS]:
        vector = loop.run(models.question(pool.question)).vector
        start = time.process_time()
        bank.search(setup.fusion.shortlist, pool.question, vector, ASK_DEPTH)
        middle = time.process_time()
        loop.run(ask(models, bank, facts, pool.question))
        searching, asking = searching + middle - start, asking + time.process_time() - middle
    each = [f"{1000 * seconds / QUESTIONS:.0f} ms" for seconds in (searching, asking)]
    sizes = [f"{count / 1e6:.0f} MB" for count in (stored, memory)]
    return f"{size:,}", f"{building:.0f} s", *sizes, *each, f"{searching / asking:.1%}"


def run(setup: Setup) -> None:
    models = QaModels(*setup.served(), remembered=1)
    header = ["Entries", "Building, less encoding", "On disk", "In memory", "Search", "Ask", "Search's share"]
    with asyncio.Runner() as loop:
        loop.run(models.score(loop.run(models.question("？")), ["。"]))  # loads the graphs
        print_table("The index", header, (_measure(setup, loop, models, size) for size in SIZES))
