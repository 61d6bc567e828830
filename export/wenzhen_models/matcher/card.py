"""The QA checkpoint's model card."""

from collections.abc import Mapping, Sequence
from typing import Any

from wenzhen_models.matcher.config import QaConfig
from wenzhen_models.matcher.deep.config import DeepConfig

CARD_FILE = "README.md"
_PRUNED = """

The matcher and the dual encoder were not trained with the settings now in `config.json`. They come unchanged
from a checkpoint whose matcher also had a `[CLS]` term (as shipped, that of release 04f2cfc).
`wenzhen-models train qa-prune` drops that term with its joint layers, and fits the fusion again."""


def model_card(record: Mapping[str, Any]) -> str:
    """The card for a checkpoint with this config."""
    config = QaConfig(**record["settings"])
    sources = [f"- `{name}`: {count:,} pairs" for name, count in record["pairs"].items()]
    if record["started_from"]:
        sources.append("- The data of the checkpoint that it started from")
    if verifier := record.get("verifier"):
        sources.append(
            f"- The verifier: {verifier['real_pairs']:,} pairs of questions (cMedQQ, as shipped), "
            "and pairs made from model-written frames"
        )
    listed = "\n".join(sources) + (_PRUNED if record.get("pruned_from") else "")
    return f"""# Answer selection

A dual encoder that shortlists answers to a Chinese medical question, a matcher that reranks them and, once
`train verifier` has added it, a model of whether two questions mean the same. They pick among answers that
people wrote, and cannot tell whether an answer is sound. They have had no clinical validation.

The file holds only what was trained. `wenzhen-models export` joins it with the first
{config.separate_layers + config.joint_layers} layers of `{config.backbone}`, whose checksum is in
`config.json` with every setting.

## Trained on

{listed}

The confidence is also fitted on four small banks with model-written, model-labelled questions.

## Terms

Weights carry the terms of their data. cMedQA v1 and v2 (Zhang et al., 2017 and 2018), cMedQQ (Zhang et al.,
2020) and cEpilepsyQA (github.com/chenxichen95/cEpilepsyQA) are **research-only data, not for commercial
use**. So are the weights that come with wenzhen, which were trained on them, and any that start from those.

## Measuring it

`wenzhen-models bench qa --checkpoint FOLDER`. The figures for the weights that come with wenzhen are in
`docs/results/qa.md`.
"""


def deep_card(config: DeepConfig, sets: Sequence[str], questions: int) -> str:
    """The card for a deep stage trained on so many `questions`, taken from `sets` in order."""
    names = ", ".join(f"`{name}`" for name in sets)
    return f"""# Answer selection: the deep stage

The network of Zhang, Kang et al., which reranks the light stage's best few answers. It cannot tell whether an
answer is sound, and has had no clinical validation.

The file holds the adapters of the top {config.adapted_layers} layers, and the heads.
`wenzhen-models export --deep` joins it with `{config.backbone}`.

It was trained on {questions:,} questions, each with its answer and {config.negatives} hard wrong ones, taken
in order from {names}.

Weights carry the terms of their data: those that come with wenzhen are **for research only, not for
commercial use**. Their figures are in `docs/results/qa.md`.
"""
