"""A tiny QA model, really trained on the sample bank over a random local BERT. It needs no hub."""

import shutil
from pathlib import Path

from wenzhen.qa.entries import SAMPLE_BANK, read_entries
from wenzhen.qa.text import fold

TINY = {
    "separate_layers": 1,
    "question_length": 32,
    "answer_length": 96,
    "width": 16,
    "arcs": "adjacent",
    "terms": 3000,
    "vector_width": 128,
    "encoder_epochs": 2,
    "epochs": 1,
    "batch_size": 8,
}


def build_tiny_backbone(folder: Path, width=32, seed=0) -> Path:
    """A random two-layer BERT whose vocabulary is the sample bank's characters."""
    import torch
    from transformers import BertConfig, BertForPreTraining, BertTokenizer

    characters = sorted(set(fold("".join(e.question + e.answer for e in read_entries(SAMPLE_BANK)))))
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *characters]
    sizes = {"hidden_size": width, "intermediate_size": 2 * width, "num_attention_heads": 2}
    torch.manual_seed(seed)
    BertForPreTraining(BertConfig(vocab_size=len(tokens), num_hidden_layers=2, **sizes)).save_pretrained(
        folder
    )
    BertTokenizer(vocab={token: number for number, token in enumerate(tokens)}).save_pretrained(folder)
    return folder


def build_tiny_qa(folder: Path) -> None:
    """Writes `backbone`, `light/qa`, `checkpoints/qa`, which adds a verifier to that, and its `models`."""
    from wenzhen_models.datasets.qa import read_qa
    from wenzhen_models.matcher.config import QaConfig
    from wenzhen_models.matcher.training import train
    from wenzhen_models.matcher.verifier import training as verifier
    from wenzhen_models.matcher.verifier.config import VerifierConfig

    config, cache = QaConfig(backbone=str(build_tiny_backbone(folder / "backbone")), **TINY), folder / "cache"
    light = train([read_qa(SAMPLE_BANK)], config, folder / "light/qa", cache)
    small = VerifierConfig(width=16, made_groups=100, epochs=1)
    export_qa(folder / "models", verifier.train([], small, light, folder / "checkpoints/qa", cache).path)


def export_qa(repository: Path, checkpoint: Path, precision="int8") -> Path:
    """Adds a checkpoint's bundle to a model repository."""
    from wenzhen_models.checkpoint import load_checkpoint
    from wenzhen_models.exporting import ExportOptions
    from wenzhen_models.exporting.publish import publish
    from wenzhen_models.families import build_bundle

    publish([load_checkpoint(checkpoint)], repository, build_bundle, ExportOptions(precision=precision))
    return repository


def add_tiny_qa(repository: Path, tiny_qa: Path) -> Path:
    """Copies the `tiny_qa` fixture's bundle into a model repository."""
    return shutil.copytree(tiny_qa / "models", repository, dirs_exist_ok=True)
