"""The ways in which a model repository gets damaged."""

import shutil

from deploy.benchmarks.rig import copy_bundle
from wenzhen.inference import Repository

PACK = "paediatrics"


def copy_of_models(folder):
    """A repository of the default pack and the tagger."""
    folder.mkdir(exist_ok=True)
    for bundle in (PACK, "language"):
        copy_bundle(Repository.shipped().root, bundle, folder)
    return Repository(folder)


def cut_short(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])


def first_graph(repository, bundle):
    release = repository.release(bundle)
    return release.graph(release.roles[0])


DAMAGE = {
    "tagger cut short": lambda models: cut_short(first_graph(models, "language")),
    "pack cut short": lambda models: cut_short(first_graph(models, PACK)),
    "pack.json missing": lambda models: models.release(PACK).asset("pack.json").unlink(),
    "manifest half written": lambda models: cut_short(models.root / f"{PACK}.json"),
    "manifest missing": lambda models: (models.root / f"{PACK}.json").unlink(),
    "version removed": lambda models: shutil.rmtree(first_graph(models, PACK).parent),
    "repository moved": lambda models: models.root.rename(models.root.with_name("elsewhere")),
}
