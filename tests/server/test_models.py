"""Damaged models fail their health check, and cannot be activated."""

import shutil

import pytest

from tests.support.damage import DAMAGE, copy_of_models
from wenzhen.errors import NotReady, WenzhenError
from wenzhen.inference.embedded import EmbeddedInference
from wenzhen.server.models import check_current
from wenzhen.server.rollout import activate


@pytest.mark.parametrize("damage", DAMAGE)
async def test_damaged_models_fail_the_check(damage, tmp_path):
    repository = copy_of_models(tmp_path / "models")
    DAMAGE[damage](repository)
    with pytest.raises(WenzhenError):
        await check_current(repository, EmbeddedInference(repository), {"pack", "language"})


@pytest.mark.parametrize("bundle", ["language", "paediatrics"])
@pytest.mark.parametrize("pattern", ["model.onnx", "*.json"])
async def test_only_a_version_that_loads_is_activated(bundle, pattern, tmp_path):
    repository = copy_of_models(tmp_path)
    release, manifest = repository.release(bundle), repository.manifest(bundle)
    sound, damaged = max(manifest.versions) + 1, max(manifest.versions) + 2
    for version in (sound, damaged):
        manifest.versions[version] = manifest.versions[release.version]
        for folder in (release.graph(role).parent for role in release.roles):
            shutil.copytree(folder, folder.with_name(str(version)))
    repository.write_manifest(bundle, manifest)
    file = next(repository.release(bundle, damaged).asset(pattern).parent.glob(pattern))
    file.write_bytes(file.read_bytes()[:1000])

    await activate(repository, bundle, sound, [], 0)
    with pytest.raises(NotReady, match=r"does not load.*nothing was changed"):
        await activate(repository, bundle, damaged, [], 0)
    assert repository.release(bundle).version == sound
