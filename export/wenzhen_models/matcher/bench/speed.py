"""Processor time on one thread, each system in turn on the same input."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import partial

import numpy as np
import torch

from wenzhen.inference import Tensors
from wenzhen.qa.asking import ask
from wenzhen.qa.bank import build_bank
from wenzhen.qa.entries import Entry
from wenzhen.qa.facts import FactReader
from wenzhen.qa.models import TEXTS_PER_CALL, QaModels
from wenzhen.qa.text import pad
from wenzhen_models.datasets.qa import Pool
from wenzhen_models.matcher.bench.report import print_table
from wenzhen_models.matcher.bench.setup import Setup
from wenzhen_models.matcher.networks import EncoderGraph, MatcherGraph, Networks

MATCHER_ROUNDS, MATCHER_PAIRS, ASK_ROUNDS = 5, 16, 2


class _Eager:
    """The graphs' own modules behind the inference interface."""

    def __init__(self, networks: Networks) -> None:
        self._encoder, self._matcher = EncoderGraph(networks), MatcherGraph(networks)

    async def infer(self, model: str, version: int, inputs: Tensors) -> Tensors:
        module, names = self._matcher, ["score", "attention"]
        if model.endswith("encoder"):
            module, names = self._encoder, ["states", "question_vector", "answer_vector"]  # type: ignore[assignment]
        outputs = module(**{name: torch.from_numpy(array) for name, array in inputs.items()})
        return {name: output.numpy() for name, output in zip(names, outputs, strict=True)}

    async def ready(self, model: str, version: int) -> bool:
        return True

    async def close(self) -> None:
        pass


def _score_pairs(networks: Networks, pool: Pool) -> None:
    """As a cross-encoder is usually run: whole pairs, in batches padded to their longest."""
    config, read, matcher = networks.config, networks.tokenizer.read, MatcherGraph(networks)
    for start in range(0, MATCHER_PAIRS, TEXTS_PER_CALL):
        batch = pool.candidates[start : start + TEXTS_PER_CALL]
        asked = torch.from_numpy(pad([read(pool.question, config.question_length).ids] * len(batch)))
        given = torch.from_numpy(pad([read(text, config.answer_length).ids for text in batch]))
        matcher(asked, networks.trunk(asked), given, networks.trunk(given))


def _race(title: str, pools: list[Pool], systems: Mapping[str, Callable[[Pool], object]]) -> None:
    """The first system is ours. A ratio is another's time over it: in total, and from round to round."""
    seconds = defaultdict(list)
    for pool in pools:
        for name, system in systems.items():
            start = time.process_time()
            system(pool)
            seconds[name].append(time.process_time() - start)
    ours, rows = np.array(next(iter(seconds.values()))), []
    for name, times in seconds.items():
        ratios = times / ours
        spread = f"{sum(times) / ours.sum():.2f} ({ratios.min():.2f} to {ratios.max():.2f})"
        rows.append((name, f"{np.mean(times):.3f}", spread))
    print_table(f"{title}, {len(pools)} rounds", ["", "Seconds", "Against the first row"], rows)


@torch.no_grad()
def run(setup: Setup) -> None:
    from sentence_transformers import CrossEncoder

    threads, networks = torch.get_num_threads(), Networks.load(setup.checkpoint)
    torch.set_num_threads(1)
    (release, inference), config = setup.served(), networks.config
    with asyncio.Runner() as loop:

        def score(models: QaModels, pool: Pool) -> None:
            loop.run(models.score(loop.run(models.question(pool.question)), pool.candidates[:MATCHER_PAIRS]))

        forgetful = QaModels(release, inference, remembered=1)
        score(forgetful, setup.sample[-1])  # loads the graphs
        systems = {
            "Served, int8": partial(score, forgetful),
            "Eager torch, whole pairs": partial(_score_pairs, networks),
            "Eager torch behind the service's batching": partial(
                score, QaModels(release, _Eager(networks), 1)
            ),
        }
        _race(f"The matcher on {MATCHER_PAIRS} new answers", setup.sample[:MATCHER_ROUNDS], systems)

        pools, remembering = setup.sample[:ASK_ROUNDS], QaModels(release, inference)
        texts = dict.fromkeys(text for pool in pools for text in pool.candidates)
        bank = loop.run(build_bank(remembering, [Entry(str(n), "", text) for n, text in enumerate(texts)]))

        def cross_encoder(**layers: int) -> Callable[[Pool], object]:
            length = config.question_length + config.answer_length
            model = CrossEncoder(config.backbone, max_length=length, device="cpu", config_kwargs=layers)
            return lambda pool: model.predict(
                [(pool.question, text) for text in pool.candidates], batch_size=8
            )

        depth, facts = config.separate_layers + config.joint_layers, FactReader()
        rivals = {
            "Ask, no answer remembered": lambda pool: loop.run(ask(forgetful, bank, facts, pool.question)),
            "Ask, answers remembered": lambda pool: loop.run(ask(remembering, bank, facts, pool.question)),
            "CrossEncoder, whole backbone": cross_encoder(),
            f"CrossEncoder, its first {depth} layers": cross_encoder(num_hidden_layers=depth),
        }
        _race(f"Ask, against scoring {len(pools[0].candidates)} candidates", pools, rivals)
    torch.set_num_threads(threads)
