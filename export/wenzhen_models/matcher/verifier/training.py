"""Adding a verifier to a QA checkpoint. The encoder stays as it is, and so do the indexes made with it."""

import dataclasses
import random
from collections.abc import Sequence
from pathlib import Path

import torch
from torch.nn import functional as F

from wenzhen.concepts import ConceptTable
from wenzhen.errors import InvalidInput
from wenzhen.qa.glossary import shipped_glossary
from wenzhen.qa.settings import Fusion
from wenzhen_models.checkpoint import Checkpoint, save_checkpoint
from wenzhen_models.matcher import stages
from wenzhen_models.matcher.cache import StateCache
from wenzhen_models.matcher.calibration import fit_verified
from wenzhen_models.matcher.card import CARD_FILE, model_card
from wenzhen_models.matcher.networks import Networks, encoder_id
from wenzhen_models.matcher.scoring import Scorer
from wenzhen_models.matcher.verifier.config import VerifierConfig
from wenzhen_models.matcher.verifier.network import Verifier
from wenzhen_models.matcher.verifier.pairs import PairMaker, QuestionPair
from wenzhen_models.training import Resumable, best_device, progress, seed_everything

# So many made texts keep their own wording, as a parent's will where the glossary lacks it.
LEFT_AS_TYPED = 0.2
LABEL_SMOOTHING = 0.02
STEPS_BETWEEN_SAVES = 200

Example = tuple[list[int], list[int], bool]


def train(
    real: Sequence[QuestionPair], config: VerifierConfig, start: Checkpoint, out: Path, cache_folder: Path
) -> Checkpoint:
    """Train on `real` pairs and made ones, and write `start` with the verifier and its confidence added."""
    networks = Networks.load(start).to(best_device())
    if not networks.config.separate_layers:
        raise InvalidInput(f"{start.path} has no layers that read a text alone, which a verifier needs")
    cache = StateCache(cache_folder, networks.trunk, best_device())
    examples = make_examples(networks, real, config)
    cache.fill(ids for *texts, _ in examples for ids in texts)
    seed_everything(config.seed)
    networks.config = dataclasses.replace(networks.config, verifier_width=config.width)
    networks.verifier = Verifier(networks.backbone.width, config.width).to(best_device())
    progress_file = out.with_name(f".{out.name}.verifier.progress")
    fit(networks.verifier, cache, examples, config, progress_file)
    tensors = networks.round_for_storage()
    fusion = Fusion.model_validate(start.config["fusion"])
    fusion.confidence_verified = fit_verified(Scorer(networks, cache), fusion.shortlist)
    record = start.config | {
        "settings": dataclasses.asdict(networks.config),
        **networks.backbone.checksums,
        "encoder": encoder_id(start),
        "verifier": dataclasses.asdict(config) | {"real_pairs": len(real)},
        "fusion": fusion.model_dump(),
    }
    checkpoint = save_checkpoint(out, "qa", record, tensors, {CARD_FILE: model_card(record)})
    progress_file.unlink(missing_ok=True)
    return checkpoint


def make_examples(networks: Networks, real: Sequence[QuestionPair], config: VerifierConfig) -> list[Example]:
    """One pass of pairs, as token ids."""
    glossary, chance, known = shipped_glossary(), random.Random(config.seed), dict[str, list[int]]()
    maker = PairMaker(glossary, [concept.name for concept in ConceptTable.load()], config.seed)

    def ids(text: str, as_typed: float) -> list[int]:
        if text not in known:
            wording = text if chance.random() < as_typed else glossary.standardise(text)
            known[text] = networks.tokenizer.read(wording, networks.config.question_length).ids
        return known[text]

    examples = []
    for pair in real:
        both = ids(pair.asked, 0), ids(pair.stored, 0)
        examples += [(both[turn % 2], both[1 - turn % 2], pair.same) for turn in range(config.repeats)]
    made = maker.make(config.made_groups)
    examples += [(ids(p.asked, LEFT_AS_TYPED), ids(p.stored, LEFT_AS_TYPED), p.same) for p in made]
    if not examples:
        raise InvalidInput("there are no pairs to train on")
    return examples


def fit(
    verifier: Verifier,
    cache: StateCache,
    examples: Sequence[Example],
    config: VerifierConfig,
    progress_file: Path | None,
) -> None:
    """Train, or take up a stopped run."""
    batches = _batches(examples, config)
    optimiser = torch.optim.AdamW(verifier.parameters(), lr=config.learning_rate, weight_decay=0.05)
    schedule = stages.warm_then_decay(optimiser, len(batches))
    identity = (config, hash(tuple((*asked, *stored, same) for asked, stored, same in examples)))
    run = Resumable(progress_file, identity, {"model": verifier, "adam": optimiser, "rate": schedule})
    verifier.train()
    for step in (bar := progress(range(run.restore(), len(batches)), "verifier")):
        asked, stored, same = zip(*batches[step], strict=True)
        first, second = cache.get(asked), cache.get(stored)
        log_odds = verifier(first.ids, first.states, second.ids, second.states)[:, 0]
        targets = log_odds.new_tensor(same) * (1 - 2 * LABEL_SMOOTHING) + LABEL_SMOOTHING
        stages.take_step(F.binary_cross_entropy_with_logits(log_odds, targets), optimiser, schedule, bar)
        if step % STEPS_BETWEEN_SAVES == 0 or step == len(batches) - 1:
            run.save(step + 1)
    verifier.eval()


def _batches(examples: Sequence[Example], config: VerifierConfig) -> list[list[Example]]:
    """Pairs of like lengths go together, to save padding."""
    chance, batches = random.Random(config.seed), []
    for _ in range(config.epochs):
        order = sorted(examples, key=lambda pair: (len(pair[0]) // 4, len(pair[1]) + 4 * chance.random()))
        epoch = [order[at : at + config.batch_size] for at in range(0, len(order), config.batch_size)]
        batches += chance.sample(epoch, len(epoch))
    return batches
