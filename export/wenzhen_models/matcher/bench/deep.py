"""The deep stage on the light stage's best five: alone, by each term of its score, and in the cascade."""

import numpy as np

from wenzhen.qa.cascade import DEEP_DEPTH
from wenzhen.qa.settings import Linear
from wenzhen_models.checkpoint import load_checkpoint
from wenzhen_models.matcher.bench.report import print_firsts
from wenzhen_models.matcher.bench.setup import Setup
from wenzhen_models.matcher.cache import StateCache
from wenzhen_models.matcher.deep.network import KIND, DeepMatcher
from wenzhen_models.matcher.deep.shortlists import best_few
from wenzhen_models.matcher.deep.training import score
from wenzhen_models.training import best_device


def run(setup: Setup) -> None:
    checkpoint, data = load_checkpoint(setup.checkpoint.path.with_name(KIND)), setup.sets[0]
    network, fusion = DeepMatcher.load(checkpoint).to(best_device()), Linear(**checkpoint.config["fusion"])
    pools = getattr(data, setup.split)
    # No order finds an answer that is not among them, so those are misses without being scored.
    lists = [each for each in best_few(setup.scorer, setup.fusion, pools, DEEP_DEPTH) if any(each.right)]
    scores = score(network, StateCache(setup.cache_folder, network.trunk, best_device()), lists)
    light = [np.array(each.light) for each in lists]
    systems = {
        "The light stage": light,
        "The cascade: light and deep": [
            fusion({"light": first, "deep": each["score"]}) for first, each in zip(light, scores, strict=True)
        ],
        "The deep stage's score alone": [each["score"] for each in scores],
        "Its cosine alone": [each["cosine"] for each in scores],
        "Its [CLS] term alone": [each["[CLS]"] for each in scores],
    }
    title = f"{data.name}, {setup.split}: the light stage's best {DEEP_DEPTH}"
    print_firsts(title, lists, systems, len(pools))
