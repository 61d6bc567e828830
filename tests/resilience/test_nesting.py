import pytest

from wenzhen.errors import WenzhenError
from wenzhen.inference import Repository
from wenzhen.policy.spec import read_spec
from wenzhen.qa.entries import read_entries
from wenzhen.simulator.cases import read_cases
from wenzhen_models.checkpoint import load_checkpoint

READERS = {
    "bank.jsonl": read_entries,
    "cases.json": read_cases,
    "pack.json": read_spec,
    "dxy.json": lambda path: Repository(path.parent).release(path.stem),
    "config.json": lambda path: load_checkpoint(path.parent),
}


@pytest.mark.parametrize("name", READERS)
def test_endless_nesting_is_refused_with_the_files_name(tmp_path, name):
    (path := tmp_path / name).write_bytes(b'{"format": ' + b"[" * 100_000)
    with pytest.raises(WenzhenError, match=name):
        READERS[name](path)
