"""Training the deep stage: the top layers' adapters and the heads, over the cached states of hard pairs."""

import dataclasses
import random
import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F
from torch.nn.utils.rnn import pad_sequence

from wenzhen.qa.cascade import DEEP_DEPTH
from wenzhen.qa.settings import Fusion, Scores
from wenzhen.qa.text import Tokens, joined, pad
from wenzhen_models.checkpoint import Checkpoint, save_checkpoint
from wenzhen_models.datasets.qa import QaData
from wenzhen_models.matcher import stages
from wenzhen_models.matcher.arcs import Parser
from wenzhen_models.matcher.cache import StateCache
from wenzhen_models.matcher.calibration import Judged, fit_ranking
from wenzhen_models.matcher.card import CARD_FILE, deep_card
from wenzhen_models.matcher.deep.config import DeepConfig
from wenzhen_models.matcher.deep.network import KIND, DeepMatcher, ScoreTerms, TokenPair
from wenzhen_models.matcher.deep.shortlists import Shortlist, best_few, mine, random_pools
from wenzhen_models.matcher.matcher import SHARPNESS, Text
from wenzhen_models.matcher.networks import Networks, encoder_id
from wenzhen_models.matcher.scoring import Scorer
from wenzhen_models.matcher.trained import TrainedPart
from wenzhen_models.matcher.training import split_pairs
from wenzhen_models.training import Resumable, best_device, progress, seed_everything

Group = list[TokenPair]  # one question's pairs


def train(
    sets: Sequence[QaData], config: DeepConfig, light: Checkpoint, out: Path, cache_folder: Path
) -> Checkpoint:
    """Train on the candidates of `light`, which must have been trained on the same `sets`."""
    lessons, held_out = shortlists(sets, config, light, cache_folder)
    seed_everything(config.seed)
    network = DeepMatcher(config).to(best_device())
    cache = StateCache(cache_folder, network.trunk, best_device())
    progress_file = out.with_name(f".{out.name}.progress")
    fit(network, cache, cached_groups(network, cache, lessons), progress_file)
    tensors = network.round_for_storage()
    held_out = [each for each in held_out if any(each.right)] or held_out
    judged = [
        Judged({"light": np.array(each.light), "deep": terms["score"]}, np.array(each.right))
        for each, terms in zip(held_out, score(network, cache, held_out), strict=True)
    ]
    record = {
        "settings": dataclasses.asdict(config),
        **network.backbone.checksums,
        "encoder": encoder_id(light),
        "questions": len(lessons),
        "fusion": fit_ranking(judged).model_dump(),
    }
    card = deep_card(config, [data.name for data in sets], len(lessons))
    checkpoint = save_checkpoint(out, KIND, record, tensors, {CARD_FILE: card})
    progress_file.unlink(missing_ok=True)
    return checkpoint


def shortlists(
    sets: Sequence[QaData], config: DeepConfig, light: Checkpoint, cache_folder: Path
) -> tuple[list[Shortlist], list[Shortlist]]:
    """Those to train on, and the light stage's best few for questions that neither stage trained on."""
    networks = Networks.load(light).to(best_device())
    scorer = Scorer(networks, StateCache(cache_folder, networks.trunk, best_device()))
    fusion = Fusion.model_validate(light.config["fusion"])
    training, held_out = split_pairs(sets, networks.config)
    return (
        mine(scorer, fusion, random_pools(training, config.pairs, config.seed), config.negatives),
        best_few(scorer, fusion, random_pools(held_out, config.held_out, config.seed), DEEP_DEPTH),
    )


def cached_groups(network: DeepMatcher, cache: StateCache, lists: Sequence[Shortlist]) -> list[Group]:
    """Each shortlist as tokens, with its frozen states computed."""
    groups = [[network.tokens(each.question, text) for text in each.candidates] for each in lists]
    cache.fill(joined(*pair) for group in groups for pair in group)
    return groups


@torch.no_grad()
def score(network: DeepMatcher, cache: StateCache, lists: Sequence[Shortlist]) -> list[dict[str, Scores]]:
    """For each shortlist, its candidates' `score` and that score's two terms."""
    found = []
    for group in progress(cached_groups(network.eval(), cache, lists), "deep scores", quiet=len(lists) < 50):
        terms = network.terms(*network.read_cached(cache, group))
        named = {"score": terms.score, "cosine": terms.cosine, "[CLS]": terms.log_odds}
        found.append({name: values.cpu().numpy() for name, values in named.items()})
    return found


def fit(network: DeepMatcher, cache: StateCache, groups: Sequence[Group], progress_file: Path | None) -> None:
    """Train on groups whose first pair is the right one, or take up a stopped run."""
    config = network.config
    batches = _batches(groups, config)
    weights = [w for name, w in network.named_parameters() if w.requires_grad and "arc_scorer" not in name]
    optimiser = torch.optim.AdamW(weights, lr=config.learning_rate)
    schedule = stages.warm_then_decay(optimiser, len(batches))
    identity = (config, hash(tuple(tuple(joined(*pair)) for group in groups for pair in group)))
    run = Resumable(
        progress_file, identity, {"model": TrainedPart(network), "adam": optimiser, "rate": schedule}
    )
    if not (done := run.restore()):
        _prepare(network.eval(), cache, groups)
    network.train()
    for step in (bar := progress(range(done, len(batches)), "deep matcher")):
        pairs = [pair for group in batches[step] for pair in group]
        terms = network.terms(*network.read_cached(cache, pairs))
        stages.take_step(_loss(terms, [len(group) for group in batches[step]]), optimiser, schedule, bar)
        if step % stages.STEPS_BETWEEN_SAVES == 0 or step == len(batches) - 1:
            run.save(step + 1)
    network.eval()


def _loss(terms: ScoreTerms, sizes: list[int]) -> Tensor:
    """Each term must find the right answer alone, as their sum must, so that neither leans on the other."""

    def missed(logits: Tensor) -> Tensor:
        return -torch.stack([F.log_softmax(group, 0)[0] for group in logits.split(sizes)]).mean()

    alone = missed(terms.cosine * SHARPNESS) + missed(terms.log_odds)
    centred = terms.log_odds.mean() ** 2  # a probability near 0 or 1 would tell no candidates apart
    return missed(terms.score * SHARPNESS * 2 / 3) + alone / 2 + centred / 20


def _batches(groups: Sequence[Group], config: DeepConfig) -> list[list[Group]]:
    """Groups of a like length go together, to save padding."""
    chance, batches = random.Random(config.seed), []

    def size(group: Group) -> tuple[int, float]:
        return len(group[0][0].ids) // 12, max(len(answer.ids) for _, answer in group) + chance.random() * 12

    for _ in range(config.epochs):
        order = sorted(groups, key=size)
        epoch = [order[at : at + config.batch_size] for at in range(0, len(order), config.batch_size)]
        batches += chance.sample(epoch, len(epoch))
    return batches


def _prepare(network: DeepMatcher, cache: StateCache, groups: Sequence[Group]) -> None:
    """Fit the heads' starting points to the last layer's states, and teach the arc scorer."""
    config, states, odds, sample = network.config, dict[tuple[int, ...], Tensor](), [], []
    pairs = [group[number % len(group)] for number, group in enumerate(groups)]
    for pair in pairs[: max(config.parsed_pairs, 128)]:
        with torch.no_grad():
            log_odds, *sides = network.read_cached(cache, [pair])
        odds.append(log_odds)
        sample += sides
        states |= {tuple(tokens.ids): side.states[0] for tokens, side in zip(pair, sides, strict=True)}
    stages.whiten(network.top, sample[:256])
    with torch.no_grad():  # the pretrained head is all but sure of any answer on the right topic
        head, spread = network.top.next_sentence, torch.cat(odds).std().clamp(min=1)
        head.bias[0] -= torch.cat(odds).median()
        head.weight.div_(spread)
        head.bias.div_(spread)

    def load(texts: Sequence[Tokens]) -> Text:
        rows = pad_sequence([states[tuple(text.ids)] for text in texts], batch_first=True)
        return Text(torch.from_numpy(pad([text.ids for text in texts])).to(rows.device), rows)

    if config.parsed_pairs and config.gcn_layers:
        texts = [text for pair in pairs[: config.parsed_pairs] for text in pair]
        agreement = stages.teach_arcs(network.top.arc_scorer, texts, load, Parser(config.parser))
        print(f"The arc scorer finds {agreement:.1%} of the parser's heads.", file=sys.stderr)
