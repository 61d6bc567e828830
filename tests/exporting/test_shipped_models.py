import onnx
import pytest

from wenzhen.inference import Repository
from wenzhen_models.checkpoint import find_checkpoints, shipped_checkpoints
from wenzhen_models.exporting.onnx_graph import IR_VERSION, OPSET
from wenzhen_models.exporting.triton_config import check_config

WITH_BACKBONE = ("qa", "qa-deep")  # their graphs are too large to commit, so `make export` builds them
SHIPPED = [each for each in find_checkpoints(shipped_checkpoints()) if each.kind not in WITH_BACKBONE]


@pytest.mark.parametrize("checkpoint", SHIPPED, ids=lambda checkpoint: checkpoint.name)
def test_the_committed_graphs_come_from_the_committed_checkpoints_and_suit_triton(checkpoint):
    release = Repository.shipped().release(checkpoint.name)
    assert release.fingerprint == checkpoint.fingerprint()
    for path in map(release.graph, release.roles):
        model = onnx.load(path)
        assert model.ir_version <= IR_VERSION
        assert all(opset.version <= OPSET for opset in model.opset_import)
        check_config((path.parents[1] / "config.pbtxt").read_text(), path)
