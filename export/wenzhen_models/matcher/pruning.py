"""Making a light stage of a checkpoint with joint layers, whose [CLS] term costs time and may not rank."""

import dataclasses
from collections.abc import Sequence
from pathlib import Path

from wenzhen.errors import InvalidInput
from wenzhen_models.checkpoint import Checkpoint, save_checkpoint
from wenzhen_models.datasets.qa import QaData
from wenzhen_models.matcher.cache import StateCache
from wenzhen_models.matcher.calibration import calibrate, fit_verified
from wenzhen_models.matcher.card import CARD_FILE, model_card
from wenzhen_models.matcher.networks import Networks, encoder_id, saved_config
from wenzhen_models.matcher.scoring import Scorer
from wenzhen_models.matcher.training import split_pairs
from wenzhen_models.training import best_device


def prune(sets: Sequence[QaData], start: Checkpoint, out: Path, cache_folder: Path) -> Checkpoint:
    """Drop the joint layers, and fit the fusion again on what `start` held out of the same `sets`."""
    before = saved_config(start)
    if not (before.joint_layers and before.separate_layers):
        raise InvalidInput(f"{start.path} needs both separate and joint layers for the latter to be dropped")
    config = dataclasses.replace(before, joint_layers=0)
    training, held_out = split_pairs(sets, config)
    if [len(pairs) for pairs in training] != list(start.config["pairs"].values()):
        raise InvalidInput(
            f"give the data that {start.path} was trained on: {', '.join(start.config['pairs'])}"
        )
    whole, networks = Networks.load(start).trained(), Networks(config).to(best_device()).eval()
    networks.load_trained({name: whole[name] for name in networks.trained()})
    scorer = Scorer(networks, StateCache(cache_folder, networks.trunk, best_device()))
    fusion = calibrate(scorer, held_out, config.seed)
    fusion.confidence_verified = fit_verified(scorer, fusion.shortlist) if networks.verifier else None
    record = start.config | {
        "settings": dataclasses.asdict(config),
        **networks.backbone.checksums,
        "encoder": encoder_id(start),
        "pruned_from": start.fingerprint(),
        "fusion": fusion.model_dump(),
    }
    return save_checkpoint(out, "qa", record, networks.round_for_storage(), {CARD_FILE: model_card(record)})
