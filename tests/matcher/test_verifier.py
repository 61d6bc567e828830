import pytest
import torch

from wenzhen.errors import InvalidInput
from wenzhen.qa.glossary import shipped_glossary
from wenzhen_models.checkpoint import load_checkpoint
from wenzhen_models.matcher.networks import encoder_id
from wenzhen_models.matcher.verifier.network import Verifier
from wenzhen_models.matcher.verifier.pairs import PairMaker, QuestionPair, read_pairs


def test_made_pairs_are_seeded_balanced_and_filled_in():
    first, again = (list(PairMaker(shipped_glossary(), ["头晕"], seed=0).make(300)) for _ in range(2))
    assert first == again
    assert 0.45 < sum(pair.same for pair in first) / len(first) < 0.55
    assert not [pair for pair in first if set("<>{}") & set(pair.asked + pair.stored)]


def test_a_file_of_pairs_is_read_or_its_bad_line_named(tmp_path):
    (path := tmp_path / "pairs.txt").write_text("1\t甲\t乙\r\n\r\n0\t甲\t丙\r\n", "utf-8-sig")
    assert read_pairs(path) == [QuestionPair("甲", "乙", True), QuestionPair("甲", "丙", False)]
    path.write_text("1\t甲\t乙\n是\t甲\t丙\n", "utf-8")
    with pytest.raises(InvalidInput, match="line 2"):
        read_pairs(path)


def test_padding_changes_no_verdict():
    torch.manual_seed(0)
    verifier, states = Verifier(8, 8).eval(), torch.randn(2, 1, 7, 8)
    ids = torch.tensor([[[2, 5, 6, 3, -1, -1, -1]], [[2, 5, 7, 3, -1, -1, -1]]])
    padded, bare = (
        verifier(ids[0, :, :n], states[0, :, :n], ids[1, :, :n], states[1, :, :n]) for n in (7, 4)
    )
    torch.testing.assert_close(padded, bare)


def test_adding_a_verifier_keeps_the_encoder_and_so_its_indexes(tiny_qa, qa_checkpoint):
    light = load_checkpoint(tiny_qa / "light/qa")
    assert encoder_id(qa_checkpoint) == encoder_id(light)
    assert all(qa_checkpoint.tensors()[name].equal(weight) for name, weight in light.tensors().items())
