import functools
import shutil

import pytest
import yaml

from deploy.benchmarks.rig import copy_bundle
from deploy.check.overlays import render
from deploy.local.triton import unsupported_reason
from wenzhen.inference import Repository


@pytest.fixture(scope="session")
def needs_triton():
    if reason := unsupported_reason():
        pytest.skip(f"Triton cannot run here: {reason}")


@pytest.fixture(scope="session")
def manifests():
    """`manifests("gpu", "tls")` gives the objects of an overlay with components."""
    if not (shutil.which("micromamba") or shutil.which("kubectl")):
        pytest.skip("needs kubectl, or micromamba to install it")
    return functools.cache(lambda overlay, *parts: list(yaml.safe_load_all(render(overlay, parts))))


@pytest.fixture(scope="session")
def one_pack(tmp_path_factory):
    """A repository with only the `dxy` pack, which Triton loads quickly."""
    copy_bundle(Repository.shipped().root, "dxy", root := tmp_path_factory.mktemp("models"))
    return root
