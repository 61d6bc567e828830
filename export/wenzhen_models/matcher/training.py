"""A whole QA training run: from pairs to a checkpoint, on one device or under torchrun on several."""

import dataclasses
import os
import random
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import torch
from torch import distributed

from wenzhen.errors import InvalidInput
from wenzhen.qa.settings import Fusion
from wenzhen_models.checkpoint import Checkpoint, save_checkpoint
from wenzhen_models.datasets.qa import Pair, QaData, without_held_out
from wenzhen_models.matcher import stages
from wenzhen_models.matcher.arcs import Parser
from wenzhen_models.matcher.cache import StateCache
from wenzhen_models.matcher.calibration import calibrate, fit_verified
from wenzhen_models.matcher.card import CARD_FILE, model_card
from wenzhen_models.matcher.config import QaConfig
from wenzhen_models.matcher.encoder import ANSWER, QUESTION
from wenzhen_models.matcher.networks import Networks
from wenzhen_models.matcher.scoring import Scorer
from wenzhen_models.training import best_device, seed_everything

FEWEST_PAIRS = 20
FEWEST_TO_RECALIBRATE = (
    100  # held-out pairs; on fewer, the starting checkpoint's weights are the better guess
)
FURTHER_LEARNING_RATE = 3e-4  # for going on from a checkpoint, which should not forget what it knows


def split_pairs(sets: Sequence[QaData], config: QaConfig) -> tuple[list[list[Pair]], list[list[Pair]]]:
    """Each set's pairs to train on, and those that are held out. A question is never in both."""
    usable = [without_held_out(data.train, sets) for data in sets]
    questions = sorted({pair.question for pairs in usable for pair in pairs})
    if len(questions) < FEWEST_PAIRS:
        raise InvalidInput(
            f"training needs {FEWEST_PAIRS} questions with answers; there are {len(questions)}"
        )
    held = set(random.Random(config.seed).sample(questions, min(config.held_out, len(questions) // 5)))
    return (
        [[pair for pair in pairs if pair.question not in held] for pairs in usable],
        [[pair for pair in pairs if pair.question in held] for pairs in usable],
    )


def make_corpus(
    networks: Networks, sets: Sequence[Sequence[Pair]], cache: StateCache, quiet: bool
) -> stages.Corpus:
    """Tokenise the pairs, and compute this process's share of their frozen states."""
    config, read, (rank, processes) = networks.config, networks.tokenizer.read, stages.process()
    questions = [read(pair.question, config.question_length) for pairs in sets for pair in pairs]
    answers = [read(pair.answer, config.answer_length) for pairs in sets for pair in pairs]
    cache.fill((text.ids for text in (questions + answers)[rank::processes]), quiet)
    if processes > 1:
        distributed.barrier()
    return stages.Corpus(questions, answers, [n for n, pairs in enumerate(sets) for _ in pairs], cache)


def train(
    sets: Sequence[QaData], config: QaConfig, out: Path, cache_folder: Path, start: Checkpoint | None = None
) -> Checkpoint | None:
    """Train, or go on from `start`, and write the checkpoint. Under torchrun, only the first process does."""
    if config.verifier_width and not start:
        raise InvalidInput("`wenzhen-models train verifier` adds the verifier; leave out --verifier-width")
    training, held_out = split_pairs(sets, config)
    progress_file = out.with_name(f".{out.name}.progress")
    with _launched() as device:
        quiet = stages.process()[0] > 0
        seed_everything(config.seed)
        networks = (Networks.load(start, config=config) if start else Networks(config)).to(device)
        parses = config.arcs == "parsed" or (config.arcs == "predicted" and config.gcn_layers and not start)
        parser = Parser(config.parser) if parses else None
        cache = StateCache(cache_folder, networks.trunk, device)
        corpus = make_corpus(networks, training, cache, quiet)
        if parser and config.arcs == "parsed":
            parser.parse(corpus.questions + corpus.answers)
            corpus = dataclasses.replace(corpus, parser=parser)

        def prepare() -> None:
            if not start:
                networks.matcher.terms.fit([t.ids for t in corpus.questions], [t.ids for t in corpus.answers])
                rows = torch.randperm(len(corpus.questions))[:128].tolist()
                stages.whiten(networks.matcher, [corpus.load(side, rows) for side in (QUESTION, ANSWER)])
            if parser:
                agreement = stages.train_arcs(networks, corpus, parser, quiet)
                print(f"The arc scorer finds {agreement:.1%} of the parser's heads.", file=sys.stderr)

        stages.train_matcher(networks, corpus, prepare, progress_file, quiet)
    if quiet:
        return None
    seed_everything(config.seed)
    stages.train_encoder(networks, corpus, quiet)
    tensors = networks.round_for_storage()  # calibrate the weights as they are stored

    if start and sum(map(len, held_out)) < FEWEST_TO_RECALIBRATE:
        fusion = Fusion.model_validate(start.config["fusion"])
    else:
        fusion = calibrate(scorer := Scorer(networks, cache), held_out, config.seed)
        fusion.confidence_verified = fit_verified(scorer, fusion.shortlist) if networks.verifier else None
    record = {
        "settings": dataclasses.asdict(config),
        **networks.backbone.checksums,
        "started_from": start.fingerprint() if start else None,
        "pairs": {data.name: len(each) for data, each in zip(sets, training, strict=True)},
        "verifier": start.config.get("verifier") if start else None,
        "fusion": fusion.model_dump(),
    }
    checkpoint = save_checkpoint(out, "qa", record, tensors, {CARD_FILE: model_card(record)})
    progress_file.unlink(missing_ok=True)
    return checkpoint


@contextmanager
def _launched() -> Iterator[torch.device]:
    """This process's device, joined with the others that torchrun started."""
    device = best_device()
    if "LOCAL_RANK" not in os.environ:
        yield device
        return
    if device.type == "cuda":
        device = torch.device("cuda", int(os.environ["LOCAL_RANK"]))
        torch.cuda.set_device(device)
    distributed.init_process_group("nccl" if device.type == "cuda" else "gloo")
    try:
        yield device
    finally:
        distributed.destroy_process_group()
