from dataclasses import replace

import numpy as np
import onnx
import pytest
import torch
from torch import nn

from wenzhen.errors import InvalidInput, NotFound, Unavailable
from wenzhen.inference import Repository
from wenzhen.inference.embedded import EmbeddedInference
from wenzhen_models.checkpoint import find_checkpoints, load_checkpoint, save_checkpoint
from wenzhen_models.exporting import Bundle, ExportError, ExportOptions, Graph
from wenzhen_models.exporting.publish import publish


class Scale(nn.Module):
    def __init__(self, factor):
        super().__init__()
        self.factor = factor

    def forward(self, x):
        return x.sum(1, keepdim=True) * self.factor


class BakesItsLength(Scale):
    def forward(self, x):
        return x.sum(1, keepdim=True) / int(x.shape[1])


class BakesItsBatch(Scale):
    def forward(self, x):
        return x.sum(1, keepdim=True) / len(x.tolist())


class CountsPadding(Scale):
    def forward(self, x):
        return x.mean(1, keepdim=True)


class Wider(Scale):
    def forward(self, x):
        return super().forward(x).repeat(1, 2)


def ones(rows, length, padding=0):
    return {"x": np.pad(np.ones((rows, length), np.float32), ((0, 0), (0, padding)))}


def build(checkpoint, options):
    module = globals()[checkpoint.config["module"]](float(checkpoint.tensors()["factor"]))
    graph = Graph(
        "net", module, [ones(2, 4), ones(2, 7)], ["y"], {"x": {1: "length"}}, [(ones(1, 2), ones(1, 2, 3))]
    )
    return Bundle([graph], {"note.txt": checkpoint.config["module"]})


@pytest.fixture
def export(tmp_path):
    def run(activate=True, builder=build, **bundles):
        for name, (module, factor) in bundles.items():
            save_checkpoint(
                tmp_path / "checkpoints" / name, "pack", {"module": module}, {"factor": torch.tensor(factor)}
            )
        return publish(
            find_checkpoints(tmp_path / "checkpoints"),
            tmp_path / "models",
            builder,
            ExportOptions(),
            activate,
        )

    return run


def snapshot(root):
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in root.rglob("*") if path.is_file()}


async def test_a_new_checkpoint_adds_a_version_and_the_old_one_still_runs(export, tmp_path):
    export(toy=("Scale", 2.0))
    repository = Repository(tmp_path / "models")
    assert repository.release("toy").version == 1
    export(toy=("Scale", 3.0))
    assert repository.release("toy").version == 2
    inference = EmbeddedInference(repository)
    assert [(await inference.infer("toy_net", version, ones(1, 5)))["y"].item() for version in (1, 2)] == [
        10,
        15,
    ]
    with pytest.raises(NotFound):
        await inference.infer("toy_net", 3, ones(1, 5))


def test_an_unchanged_checkpoint_touches_nothing(export, tmp_path):
    export(toy=("Scale", 2.0))
    before = snapshot(tmp_path / "models")
    assert [result.added for result in export(toy=("Scale", 2.0))] == [False]
    assert snapshot(tmp_path / "models") == before


def test_a_staged_version_waits_to_be_activated(export, tmp_path):
    export(toy=("Scale", 2.0))
    export(activate=False, toy=("Scale", 3.0))
    repository = Repository(tmp_path / "models")
    assert repository.release("toy").version == 1
    repository.activate("toy", 2)
    assert repository.release("toy").version == 2
    with pytest.raises(NotFound, match="versions are 1, 2"):
        repository.activate("toy", 3)


@pytest.mark.parametrize(
    ("module", "cause"),
    [
        ("BakesItsLength", r"differ on y at shape x\[2, 7\]"),
        ("BakesItsBatch", r"differ on y at shape x\[1, 4\]"),
        ("CountsPadding", "changes when the input is padded"),
        ("Wider", "config.pbtxt and the graph disagree on y"),
    ],
)
def test_a_faulty_graph_fails_the_export_and_leaves_the_repository_whole(export, tmp_path, module, cause):
    export(first=("Scale", 1.0), second=("Scale", 1.0))
    before = snapshot(tmp_path / "models")
    with pytest.raises(ExportError, match=cause):
        export(first=("Scale", 5.0), second=(module, 1.0))
    assert snapshot(tmp_path / "models") == before
    assert sorted(path.name for path in tmp_path.iterdir()) == ["checkpoints", "models"]


def test_a_conversion_that_changes_the_result_fails(export):
    def spoil(path):
        model = onnx.load(path)
        next(node for node in model.graph.node if node.op_type == "Mul").op_type = "Add"
        onnx.save(model, path)

    def spoiled(checkpoint, options):
        return Bundle([replace(build(checkpoint, options).graphs[0], convert=spoil)])

    with pytest.raises(ExportError, match="differ"):
        export(builder=spoiled, toy=("Scale", 3.0))


def test_formats_from_a_later_release_are_refused(export, tmp_path):
    export(toy=("Scale", 2.0))
    for file in (tmp_path / "models/toy.json", tmp_path / "checkpoints/toy/config.json"):
        file.write_text(file.read_text().replace('"format": 1', '"format": 2'))
    with pytest.raises(Unavailable, match="upgrade"):
        Repository(tmp_path / "models").release("toy")
    with pytest.raises(InvalidInput, match="upgrade"):
        load_checkpoint(tmp_path / "checkpoints/toy")


def test_a_checkpoint_never_replaces_a_folder_of_other_files(tmp_path):
    (tmp_path / "records.csv").write_text("precious")
    with pytest.raises(InvalidInput, match="other files"):
        save_checkpoint(tmp_path, "pack", {}, {})
    assert (tmp_path / "records.csv").read_text() == "precious"
