import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import torch

from tests.support.tiny_qa import TINY, export_qa
from wenzhen.errors import InvalidInput
from wenzhen.qa.entries import SAMPLE_BANK
from wenzhen_models.checkpoint import load_checkpoint
from wenzhen_models.cli import main
from wenzhen_models.datasets.qa import Pair, Pool, QaData, make_pools, read_qa
from wenzhen_models.matcher import stages
from wenzhen_models.matcher.bench.report import ranks
from wenzhen_models.matcher.cache import StateCache
from wenzhen_models.matcher.calibration import Judged, fit_confidence, fit_ranking
from wenzhen_models.matcher.networks import Networks
from wenzhen_models.matcher.scoring import Scorer, first_stage
from wenzhen_models.matcher.training import make_corpus, split_pairs, train

SAMPLE = read_qa(SAMPLE_BANK)
CPU = torch.device("cpu")


def riddles():
    """Each question's cue calls for an answer that shares no character with it."""
    cues, replies, fillers = "烧咳吐泻疹牙睡奶", "水湿勺盐霜刷床粉", "孩子宝家在的了是"
    return [Pair(fillers[n] + cues[k], replies[k] + fillers[(n + k) % 8]) for k in range(8) for n in range(8)]


def test_both_networks_learn_what_keywords_cannot_tell(configure, tmp_path):
    def accuracy(epochs):
        config = configure(epochs=epochs, encoder_epochs=epochs * 4, batch_size=16, learning_rate=1e-2)
        networks = Networks.load(train([QaData("", riddles())], config, tmp_path / f"{epochs}/qa", tmp_path))
        scorer, replies = Scorer(networks, StateCache(tmp_path, networks.trunk, CPU)), riddles()[::8]
        right = np.eye(8, dtype=bool)
        pools = [
            Pool(p.question, [r.answer for r in replies], right[n // 8]) for n, p in enumerate(riddles())
        ]
        matcher = scorer.match([pool.question for pool in pools], [pool.candidates for pool in pools])
        encoder = [each.first["encoder"] for each in first_stage(scorer, pools)]
        return [(ranks(pools, scores) == 1).mean() for scores in (matcher, encoder)]

    assert max(accuracy(0)) < 0.4
    assert min(accuracy(30)) > 0.8


def test_the_arc_scorer_learns_a_parsers_heads(configure, tmp_path):
    from wenzhen_models.matcher.arcs import Parser

    class TwoAhead(Parser):
        def __init__(self):
            self.heads = {}

        def parse(self, texts):
            self.heads |= {
                tuple(t.ids): [min(n + 2, len(t.ids) - 1) for n in range(len(t.ids))] for t in texts
            }

    torch.manual_seed(0)
    networks = Networks(configure())
    corpus = make_corpus(networks, [SAMPLE.train * 8], StateCache(tmp_path, networks.trunk, CPU), quiet=True)
    assert stages.train_arcs(networks, corpus, TwoAhead(), quiet=True) > 0.9


def test_a_stopped_run_ends_as_a_whole_one_does(configure, tiny_qa, tmp_path, monkeypatch):
    step, taken = stages.take_step, []

    def stop_at_the_third(*arguments):
        taken.append(1)
        if len(taken) == 3:
            raise KeyboardInterrupt
        step(*arguments)

    monkeypatch.setattr(stages, "take_step", stop_at_the_third)
    with pytest.raises(KeyboardInterrupt):
        train([SAMPLE], configure(), tmp_path / "qa", tmp_path / "cache")
    assert (tmp_path / ".qa.progress").exists()
    resumed = train([SAMPLE], configure(), tmp_path / "qa", tmp_path / "cache")
    assert resumed.fingerprint() == load_checkpoint(tiny_qa / "light/qa").fingerprint()
    assert not (tmp_path / ".qa.progress").exists()


def test_a_checkpoint_holds_nothing_frozen(qa_checkpoint):
    names = qa_checkpoint.tensors()
    assert {name.split(".")[0] for name in names} == {"encoder", "matcher", "verifier"}
    assert not any("embeddings" in name or "next_sentence" in name for name in names)


def test_a_clinic_goes_on_from_a_checkpoint_with_one_command(qa_checkpoint, tmp_path):
    flags = ["--start-from", qa_checkpoint.path, "--out", tmp_path, "--cache", tmp_path / ".cache"]
    assert main(["train", "qa", *map(str, [SAMPLE_BANK, *flags])]) == 0
    further = load_checkpoint(tmp_path / "qa")
    change = (further.tensors()["matcher.bilinear"] - qa_checkpoint.tensors()["matcher.bilinear"]).abs().max()
    assert further.config["started_from"] == qa_checkpoint.fingerprint()
    assert 0 < change < 0.01
    assert further.config["fusion"] == qa_checkpoint.config["fusion"]  # too few pairs to fit it again


@pytest.mark.slow
def test_the_papers_recipe_runs_under_torchrun_in_two_processes_and_exports(backbone, tmp_path):
    small = {name: TINY[name] for name in TINY.keys() - {"separate_layers"}}
    settings = small | {"joint_layers": 2, "backbone": backbone, "backbone_learning_rate": 1e-2}
    flags = [part for name, value in settings.items() for part in (f"--{name.replace('_', '-')}", value)]
    launcher = [sys.executable, "-m", "torch.distributed.run", "--standalone", "--local-addr", "127.0.0.1"]
    command = [
        *launcher,
        "--nproc-per-node",
        2,
        "--no-python",
        Path(sys.executable).with_name("wenzhen-models"),
    ]
    command += ["train", "qa", SAMPLE_BANK, "--recipe", "paper", "--out", "out", *flags]
    done = subprocess.run(list(map(str, command)), cwd=tmp_path, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("Wrote") == 1
    checkpoint = load_checkpoint(tmp_path / "out/qa")
    untrained = Networks(Networks.load(checkpoint).config).matcher.joint[0].query.weight
    assert (checkpoint.tensors()["matcher.joint.0.query.weight"] - untrained).abs().max() > 1e-3
    assert (export_qa(tmp_path / "models", checkpoint.path) / "qa.json").exists()


def test_held_out_questions_are_never_trained_on(configure):
    pairs = SAMPLE.train + [Pair(pair.question, "请看医生") for pair in SAMPLE.train]
    (training,), (held_out,) = split_pairs([QaData("", pairs, dev=make_pools(pairs[:1], 5, 0))], configure())
    questions = [{pair.question for pair in part} for part in (training, held_out)]
    usable = len(SAMPLE.train) - 1
    assert [len(each) for each in questions] == [usable - usable // 5, usable // 5]
    assert not questions[0] & questions[1]
    assert pairs[0].question not in questions[0] | questions[1]


def test_too_few_pairs_are_refused(configure):
    with pytest.raises(InvalidInput, match="needs 20 questions"):
        split_pairs([QaData("", SAMPLE.train[:5])], configure())


def test_calibration_recovers_the_weights_that_made_the_data():
    chance, picked, labelled = np.random.default_rng(0), [], []
    for _ in range(400):
        signals = {"useful": chance.normal(size=10), "noise": chance.normal(size=10)}
        picked.append(
            Judged(signals, np.arange(10) == np.argmax(2 * signals["useful"] + chance.gumbel(size=10)))
        )
        labelled.append(Judged(signals, 2 * signals["useful"] - 1 + chance.logistic(size=10) > 0))
    confidence = fit_confidence(labelled)
    for fitted in (fit_ranking(picked), confidence):
        assert fitted.weights == pytest.approx({"useful": 2, "noise": 0}, abs=0.3)
    assert confidence.bias == pytest.approx(-1, abs=0.2)


def test_a_tie_is_a_miss():
    pool = Pool("", ("a", "b", "c"), (True, False, False))
    assert ranks([pool] * 3, np.array([[2, 1, 0], [1, 1, 0], [np.nan, 0, 0]])).tolist() == [1, 2, 3]
