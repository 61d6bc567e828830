"""The packs that a service interviews with."""

from wenzhen.inference import Inference, Repository
from wenzhen.policy import Pack, Policy
from wenzhen.v1 import dialogue_pb2

SHIPPED_DEFAULT = "paediatrics"


class Packs:
    """Loads each version of a pack once, and follows the manifests as they change."""

    def __init__(self, repository: Repository, inference: Inference, default: str | None = None) -> None:
        self._repository = repository
        self._inference = inference
        self._default = default
        self._policies: dict[tuple[str, int | None], Policy] = {}

    @property
    def default(self) -> str:
        """The pack that was named at start-up, or else `paediatrics`, or else the first by name."""
        if self._default or self._repository.manifest(SHIPPED_DEFAULT):
            return self._default or SHIPPED_DEFAULT
        return next(iter(self._repository.bundles("pack")), SHIPPED_DEFAULT)

    def policy(self, name: str, version: int | None = None) -> Policy:
        """The policy of one version of a pack, by default the current one."""
        if version is None and (manifest := self._repository.manifest(name)):
            version = manifest.current
        if (name, version) not in self._policies:
            self._policies[name, version] = Policy(
                Pack.load(self._repository, name, version), self._inference
            )
        return self._policies[name, version]

    def describe(self) -> dialogue_pb2.ListPacksResponse:
        """The current version of every pack."""
        packs = [self.policy(name).pack for name in self._repository.bundles("pack")]
        return dialogue_pb2.ListPacksResponse(packs=map(_describe, packs), default_pack=self.default)


def _describe(pack: Pack) -> dialogue_pb2.Pack:
    return dialogue_pb2.Pack(
        name=pack.name,
        version=pack.version,
        symptoms=pack.symptoms,
        conditions=pack.conditions,
        symptom_aliases={alias: each.name for each in reversed(pack.spec.symptoms) for alias in each.aliases},
        condition_codes={each.name: each.icd10 for each in pack.spec.conditions if each.icd10},
        condition_aliases={
            alias: each.name for each in reversed(pack.spec.conditions) for alias in each.aliases
        },
    )
