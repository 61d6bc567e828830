"""The weights that come with wenzhen, on the real backbone."""

from dataclasses import replace

import numpy as np
import pytest
import torch

from wenzhen.errors import InvalidInput
from wenzhen.qa.asking import confidences, decide
from wenzhen.qa.entries import SAMPLE_BANK, Entry, read_entries
from wenzhen.qa.settings import Fusion
from wenzhen_models.checkpoint import load_checkpoint
from wenzhen_models.matcher.cache import StateCache
from wenzhen_models.matcher.calibration import judge_banks
from wenzhen_models.matcher.config import QaConfig
from wenzhen_models.matcher.deep.config import DeepConfig
from wenzhen_models.matcher.deep.network import KIND, DeepMatcher
from wenzhen_models.matcher.deep.shortlists import Shortlist
from wenzhen_models.matcher.deep.training import score
from wenzhen_models.matcher.networks import Networks, encoder_id, saved_config, shipped_checkpoint
from wenzhen_models.matcher.questions import Asked, AskedBank
from wenzhen_models.matcher.scoring import Scorer
from wenzhen_models.matcher.verifier.config import VerifierConfig

CPU = torch.device("cpu")
ENTRIES = read_entries(SAMPLE_BANK)  # neither stage was trained on these
# Sixteen questions, each with its own answer first and three others: chance is a quarter.
QUESTIONS = [entry.question for entry in ENTRIES[:16]]
CANDIDATES = [[ENTRIES[n + step].answer[:48] for step in (0, 3, 7, 12)] for n in range(16)]
WELL_ABOVE_CHANCE = 0.6  # guessing reaches it twice in a thousand
LOOK_ALIKES = {
    "一岁以下能喝蜂蜜吗": ("一岁以上能喝蜂蜜吗", "可以少量喝。"),
    "2个月能吃布洛芬吗": ("6个月以上能吃布洛芬吗", "可以，按体重服用。"),
    "妈妈有艾滋病还能喂母乳吗": ("妈妈感冒了还能喂母乳吗", "可以继续喂，注意洗手。"),
    "水痘要隔离多久": ("手足口病要隔离多久", "到症状消失后一周。"),
    "拉肚子有血要化验吗": ("拉肚子没有血要化验吗", "一般不用化验。"),
}
REWORDINGS = {
    "布洛芬隔几个小时能再吃": ("布洛芬两次之间要间隔多久", "至少间隔六小时。"),
    "验血之前能不能吃早饭": ("抽血需要空腹吗", "血常规不用空腹，肝功能需要。"),
}


@pytest.fixture(scope="module")
def light():
    return load_checkpoint(shipped_checkpoint())


@pytest.fixture(scope="module")
def networks(light):
    try:
        return Networks.load(light)
    except InvalidInput as error:
        if "cannot load the backbone" not in str(error):
            raise
        pytest.skip("needs bert-base-chinese from the model hub")


@pytest.fixture(scope="module")
def scorer(networks, tmp_path_factory):
    return Scorer(networks, StateCache(tmp_path_factory.mktemp("states"), networks.trunk, CPU))


def accuracy(scores):
    return np.mean([each[0] > each[1:].max() for each in scores])


def test_they_have_the_default_settings(light):
    assert saved_config(light) == QaConfig(verifier_width=VerifierConfig.width)


@pytest.mark.parametrize("without", ["cosine", "coverage"])
def test_each_term_of_the_light_stage_ranks_alone(networks, scorer, monkeypatch, without):
    monkeypatch.setattr(networks.matcher, "config", replace(networks.config, **{without: False}))
    assert accuracy(scorer.match(QUESTIONS, CANDIDATES)) > WELL_ABOVE_CHANCE


@pytest.mark.usefixtures("networks")
def test_each_term_of_the_deep_stage_ranks_alone(light, tmp_path):
    network = DeepMatcher.load(checkpoint := load_checkpoint(light.path.with_name(KIND)))
    assert (network.config, checkpoint.config["encoder"]) == (DeepConfig(), encoder_id(light))
    lists = [Shortlist(*each, [], []) for each in zip(QUESTIONS, CANDIDATES, strict=True)]
    scores = score(network, StateCache(tmp_path, network.trunk, CPU), lists)
    for term in ("cosine", "[CLS]"):
        assert accuracy(each[term] for each in scores) > WELL_ABOVE_CHANCE


def test_look_alikes_get_no_answer_and_rewordings_get_theirs(light, scorer):
    fusion, stored = Fusion(**light.config["fusion"]), LOOK_ALIKES | REWORDINGS
    entries = [Entry(asked, *entry) for asked, entry in stored.items()]
    bank = AskedBank("", entries, [Asked(asked, "") for asked in stored])
    given = {}
    for asked, found in judge_banks(scorer, fusion.shortlist, [bank], verify=True):
        reply = decide(found, confidences(fusion, found.signals, found.entries), np.zeros(len(entries), bool))
        given[asked.text] = [answer.entry.id for answer in reply.answers]
    assert given == {asked: [asked] * (asked in REWORDINGS) for asked in stored}
