"""The deep stage: the paper's network, trained over cached states and served as one graph."""

import dataclasses
import shutil

import numpy as np
import pytest
import torch
from transformers import AutoModelForNextSentencePrediction

from wenzhen.inference import Repository
from wenzhen.inference.embedded import EmbeddedInference
from wenzhen.qa.entries import SAMPLE_BANK, read_entries
from wenzhen.qa.servicer import QaServicer
from wenzhen.qa.text import joined, pad
from wenzhen.triage import Rules
from wenzhen.v1.qa_pb2 import STAGE_DEEP, STAGE_MATCHER, RankRequest
from wenzhen_models.checkpoint import load_checkpoint
from wenzhen_models.cli import main
from wenzhen_models.matcher.cache import StateCache
from wenzhen_models.matcher.deep.config import DeepConfig
from wenzhen_models.matcher.deep.network import DeepMatcher
from wenzhen_models.matcher.deep.shortlists import Shortlist
from wenzhen_models.matcher.deep.training import cached_groups, fit, score

SMALL = {"frozen_layers": 1, "adapted_layers": 1, "adapter_rank": 8, "width": 16, "parsed_pairs": 0}
ENTRIES = read_entries(SAMPLE_BANK)
CPU = torch.device("cpu")


@pytest.fixture(scope="module")
def checkpoints(tiny_qa, tmp_path_factory):
    folder = shutil.copytree(tiny_qa / "checkpoints", tmp_path_factory.mktemp("deep") / "checkpoints")
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in SMALL.items()]
    assert (
        main(["train", "qa-deep", str(SAMPLE_BANK), f"--out={folder}", f"--cache={folder}.cache", *flags])
        == 0
    )
    return folder


def test_it_starts_from_berts_own_reading_of_the_true_pair(backbone, tmp_path):
    network = DeepMatcher(DeepConfig(str(backbone), **SMALL)).eval()
    pairs = [network.tokens("发烧", "多喝水，多休息"), network.tokens("孩子咳嗽怎么办", "远离烟雾")]
    bert = AutoModelForNextSentencePrediction.from_pretrained(backbone)
    sides = [torch.from_numpy(pad([pair[side].ids for pair in pairs])) for side in (0, 1)]
    found = []
    network.terms = lambda log_odds, *texts: (
        found.append(log_odds) or type(network).terms(network, log_odds, *texts)
    )
    network(*sides)
    for (question, answer), ours in zip(pairs, found[0], strict=True):
        segments = torch.tensor([[0] * len(question.ids) + [1] * (len(answer.ids) - 1)])
        (logits,) = bert(torch.tensor([joined(question, answer)]), token_type_ids=segments).logits
        torch.testing.assert_close(ours, logits[0] - logits[1], atol=1e-6, rtol=0)


def test_both_terms_learn(backbone, tmp_path):
    texts = ["多喝水", "勤换尿布", "远离烟雾"]
    lists = [Shortlist(entry.question, texts, [True, False, False], []) for entry in ENTRIES[:16]]
    lists += [Shortlist(entry.question, texts[::2], [True, False], []) for entry in ENTRIES[16:24]]
    torch.manual_seed(0)
    network = DeepMatcher(DeepConfig(str(backbone), **SMALL, epochs=8, learning_rate=1e-2))
    cache = StateCache(tmp_path, network.trunk, CPU)
    fit(network, cache, cached_groups(network, cache, lists), None)
    unseen = [dataclasses.replace(lists[0], question=entry.question) for entry in ENTRIES[24:40]]
    for term in ("cosine", "[CLS]"):
        assert np.mean([each[term].argmax() == 0 for each in score(network, cache, unseen)]) > 0.9


async def test_exported_for_a_gpu_it_reorders_the_best_five_as_training_scored_them(checkpoints, tmp_path):
    assert (
        main(["export", f"--checkpoints={checkpoints}", f"--out={tmp_path / 'models'}", "--device=cuda"]) == 0
    )
    repository = Repository(tmp_path / "models")
    request = RankRequest(question=ENTRIES[0].question, candidates=[entry.answer for entry in ENTRIES[:12]])

    async def ranked():
        servicer = QaServicer(repository, EmbeddedInference(repository, threads=1), Rules.load())
        return (await servicer.Rank(request)).candidates

    deep = await ranked()
    (repository.root / "qa-deep.json").unlink()
    light = np.array([each.score for each in await ranked()])
    few = np.argsort(-light)[:5]
    order = sorted(deep, key=lambda each: -each.score)
    assert [each.stage for each in order] == [STAGE_DEEP] * 5 + [STAGE_MATCHER] * 7

    network = DeepMatcher.load(checkpoint := load_checkpoint(checkpoints / "qa-deep"))
    shortlist = Shortlist(request.question, [request.candidates[place] for place in few], [], [])
    (terms,) = score(network, StateCache(tmp_path, network.trunk, CPU), [shortlist])
    weights = checkpoint.config["fusion"]["weights"]
    expected = weights["light"] * light[few] + weights["deep"] * terms["score"]
    served = np.array([deep[place].score for place in few])
    assert served - served.mean() == pytest.approx(expected - expected.mean(), abs=0.03 * weights["deep"])


def test_on_a_cpu_it_is_left_out_unless_asked_for(checkpoints, tiny_qa, tmp_path, capsys):
    models = shutil.copytree(tiny_qa / "models", tmp_path / "models")
    export = ["export", f"--checkpoints={checkpoints}", f"--out={models}"]
    assert main([*export, "--device=cpu"]) == 0
    assert Repository(models).manifest("qa-deep") is None
    assert main([*export, "--device=cpu", "--deep"]) == 0
    assert Repository(models).manifest("qa-deep")
    assert main([*export, "--device=cuda", "--precision=int8"]) == 2
    assert "CUDA has no kernel" in capsys.readouterr().err
