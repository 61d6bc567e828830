import math
from dataclasses import replace

import pytest
import torch

from tests.diagnosis.conftest import RECIPES, trained
from tests.support.cases import made_up_cases
from wenzhen.concepts import ConceptTable
from wenzhen.errors import InvalidInput
from wenzhen.policy.vocabulary import Vocabulary
from wenzhen.simulator.metrics import summarise
from wenzhen.simulator.patient import NOISE_RATE, Patient, PatientKind
from wenzhen_models.diagnosis import runs
from wenzhen_models.diagnosis.bench.methods import without_lstm
from wenzhen_models.diagnosis.cohort import encode, labelled_opening
from wenzhen_models.diagnosis.interviews import Constraints, play
from wenzhen_models.diagnosis.packs import TrainedPack, train_pack
from wenzhen_models.diagnosis.recipes import PUBLISHED, DefaultRecipe, PaperRecipe, with_settings
from wenzhen_models.diagnosis.rewards import gamp_rewards
from wenzhen_models.diagnosis.scoring import cross_validation
from wenzhen_models.diagnosis.served import interview, policy_of, score_served

SHORT = [
    DefaultRecipe(budget=2, members=2, demonstrations=64, imitation_steps=4, tuning_steps=4),
    PaperRecipe(most_steps=4, pretraining_steps=4, max_questions=3),
]


def same_weights(one, other):
    ours, theirs = one.interviewer.state_dict(), other.interviewer.state_dict()
    return all(torch.equal(ours[name], theirs[name]) for name in ours)


def test_questions_raise_accuracy_on_unseen_cases(pack, unseen):
    scores = pack.score(unseen)[PatientKind.RECORDED]
    (_, right_at_once), *_, (_, right_in_the_end) = scores.capped
    assert right_in_the_end - right_at_once > 0.25 * len(unseen)


def measured(pack, cases, kind=PatientKind.RECORDED):
    return summarise(pack.score(cases)[kind].outcomes)


def test_each_recipe_keeps_to_its_budget(pack, unseen):
    assert pack.recipe.budget / 2 < measured(pack, unseen).questions <= pack.recipe.budget * 1.15


def test_the_default_survives_denials(unseen):
    pack = trained("default")
    assert measured(pack, unseen, PatientKind.DENYING).accuracy > measured(pack, unseen).accuracy - 0.08


def test_reinforce_beats_pretraining_in_the_papers_recipe():
    cases = made_up_cases(1000, seed=2)
    pretrained = train_pack(made_up_cases(240), ConceptTable.load(), replace(RECIPES["paper"], reward="none"))
    assert measured(trained("paper"), cases).accuracy > measured(pretrained, cases).accuracy + 0.01


def test_reinforce_makes_the_default_ask_more_as_doctors_do():
    cases = made_up_cases(1000, seed=2)
    imitator = train_pack(
        made_up_cases(240), ConceptTable.load(), replace(RECIPES["default"], tuning_steps=0)
    )
    before, after = measured(imitator, cases), measured(trained("default"), cases)
    assert after.match_rate > before.match_rate + 0.005
    assert after.accuracy > before.accuracy - 0.02


async def test_the_served_policy_fails_without_its_lstm(unseen):
    whole, results = trained("default"), []
    blank = replace(whole, interviewer=without_lstm(whole.interviewer))
    for pack in (whole, blank):
        async with policy_of(pack) as policy:
            openings = [(case, labelled_opening(case)) for case in unseen]
            scores = await score_served(policy, ConceptTable.load(), openings, PatientKind.DENYING, 0)
        metrics = summarise(scores.outcomes)
        results.append((metrics.accuracy, metrics.questions))
    (right, asked), (right_without, asked_without) = results
    assert right_without < right - 0.1 or asked_without > 1.3 * asked


def test_the_published_settings_can_be_set_one_by_one():
    flags = "stop_action=true budget=none max_questions=20 partial_records=no pretraining_steps=none"
    assert with_settings(PaperRecipe(), [*flags.split(), "policy_rate=1e-4", "baseline=0"]) == PUBLISHED


@pytest.mark.parametrize("flag", ["speed=2", "hidden=wide", "hidden=0", "policy_rate=nan", "reward=luck"])
def test_a_bad_setting_is_named(flag):
    with pytest.raises(InvalidInput, match=flag.partition("=")[0]):
        with_settings(PaperRecipe(), [flag])


@pytest.mark.parametrize("kind", [PatientKind.RECORDED, PatientKind.DENYING])
async def test_the_served_policy_asks_what_the_training_loop_does(pack, unseen, kind):
    cases, vocabulary = unseen[:60], Vocabulary(pack.spec)
    cohort = encode(cases, vocabulary)
    played = play(pack.interviewer, cohort, cohort.answers(kind), Constraints.of(vocabulary))
    async with policy_of(pack) as policy:
        for row, (case, length) in enumerate(
            zip(cases, played.lengths(pack.spec.confidence).tolist(), strict=True)
        ):
            patient = Patient({**case.implicit, **case.explicit}, kind)
            asked, decision = await interview(policy, labelled_opening(case), patient)
            assert asked == [vocabulary.symptoms[id_ - 1] for id_ in played.questions[row, :length]]
            served = [dict(decision.conditions).get(name, 0) for name in vocabulary.conditions]
            assert served == pytest.approx(played.beliefs[row, length].tolist(), abs=1e-4)


def test_a_checkpoint_gives_back_the_same_pack(pack, tmp_path):
    loaded = TrainedPack.load(pack.save(tmp_path / "pack"))
    assert (loaded.spec, loaded.recipe) == (pack.spec, pack.recipe)
    assert same_weights(loaded, pack)


@pytest.mark.parametrize("recipe", SHORT, ids=lambda recipe: recipe.name)
@pytest.mark.parametrize("saves", [3, -3], ids=["early", "late"])
def test_a_stopped_run_ends_as_a_whole_one_would(recipe, saves, tmp_path, monkeypatch):
    cases, concepts, save, saved = made_up_cases(60), ConceptTable.load(), runs.Resumable.save, []
    stop_after = math.inf

    def save_then_stop(state, step):
        save(state, step)
        saved.append(step)
        if len(saved) == stop_after:
            raise KeyboardInterrupt

    monkeypatch.setattr(runs, "SAVE_EVERY_SECONDS", -1)
    monkeypatch.setattr(runs.Resumable, "save", save_then_stop)
    whole = train_pack(cases, concepts, recipe)
    steps = len(saved)
    stop_after, run = steps + saves % steps, runs.Run(tmp_path, quiet=True)
    with pytest.raises(KeyboardInterrupt):
        train_pack(cases, concepts, recipe, run=run)
    assert same_weights(train_pack(cases, concepts, recipe, run=run), whole)
    assert len(saved) == 2 * steps
    assert not same_weights(train_pack(cases, concepts, recipe, seed=1), whole)


def test_the_reward_mixes_the_fall_in_entropy_with_the_discriminator():
    beliefs = torch.tensor([[[0.5, 0.5], [1.0, 0.0], [0.5, 0.5]]])
    rewards = gamp_rewards(beliefs, torch.tensor([[0.9, 0.1]]), share=0.25, offset=0.5)
    gain = 0.75 * math.log(2) + 0.25 * 0.4
    assert rewards[0].tolist() == pytest.approx([gain, -gain])


def test_noisy_patients_slip_at_the_stated_rate(pack, unseen):
    cohort = encode(unseen * 5, Vocabulary(pack.spec))
    torch.manual_seed(0)
    slips = cohort.answers(PatientKind.NOISY) != cohort.answers(PatientKind.DENYING)
    assert slips.float().mean() == pytest.approx(NOISE_RATE, abs=0.01)


def test_cross_validation_holds_each_case_out_once(unseen):
    folds = list(cross_validation(unseen, seed=3))
    assert sorted(case.id for _, held_out in folds for case in held_out) == sorted(c.id for c in unseen)
    for training, held_out in folds:
        assert {case.id for case in training}.isdisjoint(case.id for case in held_out)


def test_one_condition_is_refused(unseen):
    with pytest.raises(InvalidInput, match="at least two conditions"):
        train_pack([replace(case, condition="甲") for case in unseen], ConceptTable.load(), SHORT[0])
