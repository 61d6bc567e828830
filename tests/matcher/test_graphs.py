import re
from functools import partial

import numpy as np
import onnx
import onnxruntime
import pytest
import torch

from deploy.gpu.__main__ import require_gpu_nodes
from deploy.gpu.placement import heavy_nodes_on_cpu, heavy_nodes_without_cuda_kernel
from deploy.gpu.recording import record_calls
from tests.support.tiny_qa import build_tiny_backbone, export_qa
from wenzhen.errors import InvalidInput, NotReady
from wenzhen.inference import Repository
from wenzhen.inference.embedded import CPU, EmbeddedInference, open_session
from wenzhen.qa.cascade import rank
from wenzhen.qa.entries import SAMPLE_BANK
from wenzhen.qa.models import QaModels
from wenzhen.qa.settings import Fusion
from wenzhen.qa.text import pad
from wenzhen_models.datasets.qa import make_pools, read_qa
from wenzhen_models.exporting import ExportError
from wenzhen_models.matcher import graphs
from wenzhen_models.matcher.cache import StateCache
from wenzhen_models.matcher.networks import Networks
from wenzhen_models.matcher.precision import to_fp16, to_int8
from wenzhen_models.matcher.scoring import Scorer, first_stage, rerank

TYPES = {"int8": onnx.TensorProto.INT8, "fp16": onnx.TensorProto.FLOAT16, "fp32": onnx.TensorProto.FLOAT}


@pytest.fixture(scope="module", params=TYPES)
def exported(request, qa_checkpoint, tmp_path_factory):
    """At each precision, with the tiny model's small weights rewritten as BERT's large ones are."""
    with pytest.MonkeyPatch.context() as patch:
        for name, rewrite in (("int8", to_int8), ("fp16", to_fp16)):
            patch.setitem(graphs.REWRITES, name, partial(rewrite, smallest=32 * 32))
        root = export_qa(tmp_path_factory.mktemp("export") / "models", qa_checkpoint.path, request.param)
    release = Repository(root).release("qa")
    assert TYPES[request.param] in {
        w.data_type for w in onnx.load(release.graph("encoder")).graph.initializer
    }
    return release


def test_a_pair_scores_the_same_alone_padded_and_in_any_company(exported):
    encoder, matcher = (open_session(exported.graph(role)) for role in ("encoder", "matcher"))
    question, answer, long = [2, 10, 11, 3], [2, 11, 30, 31, 3], [2, *range(40, 130), 3]

    def scores(answers, length=None):
        inputs = {"question_ids": pad([question] * len(answers), length), "answer_ids": pad(answers, length)}
        for side in ("question", "answer"):
            inputs[f"{side}_states"] = encoder.run(["states"], {"ids": inputs[f"{side}_ids"]})[0]
        return matcher.run(["score"], inputs)[0][:, 0]

    others = scores([answer], 96)[0], scores([answer, long])[0], scores([long, question, answer])[2]
    assert others == pytest.approx([scores([answer])[0]] * 3, abs=1e-4)


async def test_the_benchmarks_score_as_the_service_does(exported, qa_checkpoint, tmp_path):
    networks, fusion = Networks.load(qa_checkpoint), Fusion(**qa_checkpoint.config["fusion"])
    scorer = Scorer(networks, StateCache(tmp_path, networks.trunk, torch.device("cpu")))
    pools = make_pools(read_qa(SAMPLE_BANK).train, 12, seed=0)[:3]
    signals = first_stage(scorer, pools)
    rerank(scorer, pools, signals, fusion.shortlist, 12)
    models = QaModels(exported, EmbeddedInference(Repository(exported.root)))
    for pool, each in zip(pools, signals, strict=True):
        served = np.array([placed.score for placed in await rank(models, pool.question, pool.candidates)])
        assert served == pytest.approx(each.cascade(fusion, 12), abs=0.02 * np.ptp(served))


def test_a_conversion_that_damages_the_encoder_fails_the_export(qa_checkpoint, tmp_path, monkeypatch):
    def damage(model):
        table = max(model.graph.initializer, key=lambda w: len(w.raw_data) * (w.data_type == w.FLOAT))
        table.raw_data = (-onnx.numpy_helper.to_array(table)).tobytes()
        return model

    monkeypatch.setitem(graphs.REWRITES, "int8", damage)
    with pytest.raises(ExportError, match="--precision fp32"):
        export_qa(tmp_path / "models", qa_checkpoint.path)


def test_another_backbone_is_refused(qa_checkpoint, tmp_path):
    with pytest.raises(InvalidInput, match="is not the backbone"):
        Networks.load(qa_checkpoint, str(build_tiny_backbone(tmp_path, seed=1)))


async def test_check_gpu_refuses_only_the_graphs_that_cuda_has_no_kernel_for(exported, monkeypatch):
    monkeypatch.setattr(onnxruntime, "get_available_providers", lambda: [CPU])
    repository = Repository(exported.root)
    calls = await record_calls(repository)
    assert calls.keys() == {"qa_encoder", "qa_matcher", "qa_verifier"}
    with pytest.raises(NotReady, match=r"qa_encoder \(.*MatMul.*--device cuda"):  # with no GPU, all fall back
        require_gpu_nodes(repository, calls, heavy_nodes_on_cpu)
    is_int8 = "MatMulInteger" in {node.op_type for node in onnx.load(exported.graph("encoder")).graph.node}
    assert bool(heavy_nodes_without_cuda_kernel(exported.root, calls["qa_encoder"][0])) == is_int8


def test_triton_is_told_how_many_threads_to_take(exported):
    for role in exported.roles:
        config = (exported.root / exported.model(role) / "config.pbtxt").read_text()
        assert re.search(r'intra_op_thread_count"\s+value {\s+string_value: "[12]"', config)
