"""The packs that ship: `dxy`, and `paediatrics` from the knowledge table and the public records."""

import gzip
import json
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from wenzhen.concepts import ConceptTable
from wenzhen.errors import InvalidInput
from wenzhen.policy.evidence import TEXT_CHARACTERS
from wenzhen.simulator.cases import Case
from wenzhen_models.diagnosis.delivery import Order
from wenzhen_models.diagnosis.knowledge.table import SHIPPED_TABLE, read_knowledge
from wenzhen_models.diagnosis.knowledge.training import Sources, train_on_knowledge
from wenzhen_models.diagnosis.packs import TrainedPack, train_pack
from wenzhen_models.diagnosis.recipes import DefaultRecipe, KnowledgeRecipe
from wenzhen_models.diagnosis.runs import QUIET, Run
from wenzhen_models.diagnosis.sources import read_split

PAEDIATRICS = "paediatrics"
DXY_RECIPE = DefaultRecipe(budget=5)
PAEDIATRICS_RECIPE = KnowledgeRecipe()
DXY_TELLINGS = 3  # IMCS-21 has four times as many openings, and would drown Dxy's
JOINED = {"小儿感冒": "上呼吸道感染", "小儿支气管肺炎": "肺炎"}

_DXY = "Dxy's training split, with its opening texts (Xu et al., AAAI 2019)"
_TERMS = "**These are research-only data, and so are these weights.**"
DXY_SOURCE = f"{_DXY}. {_TERMS}"
PAEDIATRICS_SOURCE = (
    "Patients drawn from the knowledge table, which is model-written. Beside them, MZ-10's training split "
    "with IMCS-21's openings and parents' turns, less IMCS-21's dev split "
    f"(Chen et al., Bioinformatics 2022), and {_DXY}. {_TERMS}"
)


def dxy_cases(data: Path) -> list[Case]:
    """Dxy's training cases, with their opening texts."""
    return read_split(data / "diagnosis" / "dxy-text", "train")


def imcs_cases(data: Path) -> tuple[list[Case], list[Case]]:
    """MZ-10's training cases with IMCS-21's openings: those to train on, and IMCS-21's dev split."""
    texts, dev = (
        {id_: each["self_report"] for id_, each in _imcs(data, split).items()} for split in ("train", "dev")
    )
    cases = [
        replace(
            case,
            condition=JOINED.get(case.condition, case.condition),
            self_report=dev.get(case.id) or texts.get(case.id, ""),
        )
        for case in read_split(data / "diagnosis" / "mz10", "train")
    ]
    return [case for case in cases if case.id not in dev], [case for case in cases if case.id in dev]


def retellings(data: Path, imcs: Sequence[Case], dxy: Sequence[Case]) -> list[Case]:
    """IMCS-21's training cases as the parent went on to tell them, and Dxy's openings again."""
    turns = {
        id_: "，".join(turn["sentence"] for turn in each["dialogue"] if turn["speaker"] == "患者")
        for id_, each in _imcs(data, "train").items()
    }
    later = [
        replace(case, self_report=turns[case.id][:TEXT_CHARACTERS]) for case in imcs if turns.get(case.id)
    ]
    return later + list(dxy) * (DXY_TELLINGS - 1)


def _imcs(data: Path, split: str) -> dict[str, Any]:
    path = data / "consultations" / "imcs21" / f"{split}.json.gz"
    if not path.exists():
        raise InvalidInput(f"there is no {path}; `make data` downloads the public sets")
    return dict(json.loads(gzip.decompress(path.read_bytes())))


def train_dxy(cases: Sequence[Case], seed: int, run: Run = QUIET) -> TrainedPack:
    """The default recipe as it comes."""
    return train_pack(cases, ConceptTable.load(), DXY_RECIPE, seed, run)


def train_paediatrics(
    cases: Sequence[Case],
    seed: int,
    run: Run = QUIET,
    recipe: KnowledgeRecipe = PAEDIATRICS_RECIPE,
    retold: Sequence[Case] = (),
) -> TrainedPack:
    """The shipped knowledge table, beside any of the public cases."""
    concepts = ConceptTable.load()
    return train_on_knowledge(
        Sources(read_knowledge(SHIPPED_TABLE, concepts), concepts, cases, retellings=retold),
        recipe,
        seed,
        run,
    )


def orders(data: Path) -> dict[str, Order]:
    """Both packs, by name."""
    dxy, (imcs, dev) = dxy_cases(data), imcs_cases(data)
    return {
        "dxy": Order(train_dxy, dxy, DXY_SOURCE),
        PAEDIATRICS: Order(
            partial(train_paediatrics, retold=retellings(data, imcs, dxy)),
            [*imcs, *dxy],
            PAEDIATRICS_SOURCE,
            dev,
        ),
    }
