import onnxruntime
import pytest

from wenzhen.concepts import ConceptTable
from wenzhen.inference import Repository, embedded
from wenzhen.inference.embedded import CPU, CUDA, EmbeddedInference
from wenzhen.reader import Reader


@pytest.mark.parametrize(("large_from", "wanted"), [(embedded.LARGE_GRAPH_BYTES, [CPU]), (0, [CUDA, CPU])])
async def test_left_to_choose_it_gives_the_gpu_only_large_graphs(monkeypatch, large_from, wanted):
    asked, session = [], onnxruntime.InferenceSession

    def on_the_cpu(path, options, providers):
        asked.append(providers)
        return session(path, options, providers=[CPU])

    monkeypatch.setattr(onnxruntime, "get_available_providers", lambda: [CUDA, CPU])
    monkeypatch.setattr(onnxruntime, "InferenceSession", on_the_cpu)
    monkeypatch.setattr(embedded, "LARGE_GRAPH_BYTES", large_from)
    repository = Repository.shipped()
    inference = EmbeddedInference(repository, "auto")
    await Reader(ConceptTable.load(), repository, inference).read_with_tagger("孩子咳嗽两天")
    await inference.close()
    assert asked == [wanted]
