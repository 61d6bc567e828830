"""Real inputs for every graph of a repository, recorded by using the product on the CPU."""

import random
from collections import defaultdict
from dataclasses import dataclass

from wenzhen.concepts import ConceptTable
from wenzhen.findings import Status
from wenzhen.inference import Repository, Tensors
from wenzhen.inference.embedded import EmbeddedInference
from wenzhen.policy import Evidence, Observation, Pack, Policy
from wenzhen.qa.cascade import rank
from wenzhen.qa.entries import SAMPLE_BANK, read_entries
from wenzhen.qa.library import Library
from wenzhen.reader import Reader

PATIENTS, MOST_FINDINGS, QA_QUESTIONS, QA_CANDIDATES = 32, 8, 2, 12


@dataclass(frozen=True)
class Call:
    """One call of a graph, and what the CPU answered."""

    model: str
    version: int
    inputs: Tensors
    outputs: Tensors


class _Recorder(EmbeddedInference):
    def __init__(self, repository: Repository) -> None:
        super().__init__(repository, "cpu")
        self.calls: dict[str, list[Call]] = defaultdict(list)

    async def infer(self, model: str, version: int, inputs: Tensors) -> Tensors:
        outputs = await super().infer(model, version, inputs)
        self.calls[model].append(Call(model, version, inputs, outputs))
        return outputs


async def record_calls(repository: Repository, seed: int = 0) -> dict[str, list[Call]]:
    """The calls, by model, that seeded patients and the sample answer bank lead to."""
    recorder, chance, entries = _Recorder(repository), random.Random(seed), read_entries(SAMPLE_BANK)
    texts = [entry.question for entry in chance.sample(entries, PATIENTS)]
    try:
        for name in repository.bundles("pack"):
            policy = Policy(Pack.load(repository, name), recorder)
            for text in texts:
                evidence = _patient(policy.pack, text, chance)
                await policy.decide(evidence)
                await policy.explain_conditions(evidence)  # a batch of several rows
        reader = Reader(ConceptTable.load(), repository, recorder)
        for text in texts:
            await reader.read_with_tagger(text)
        if repository.bundles("qa"):
            library = Library(repository, recorder)
            models = await library.models()
            for text in texts[:QA_QUESTIONS]:
                sample = chance.sample(entries, QA_CANDIDATES)
                await rank(models, text, [entry.answer for entry in sample], deep=library.deep(models))
                if "verifier" in models.release.roles:
                    await models.verify(text, [entry.question for entry in sample])
    finally:
        await recorder.close()
    return dict(recorder.calls)


def _patient(pack: Pack, opening: str, chance: random.Random) -> Evidence:
    first, *rest = chance.sample(pack.symptoms, chance.randint(1, min(MOST_FINDINGS, len(pack.symptoms))))
    answers = [Observation(symptom, chance.choice(list(Status)), asked=True) for symptom in rest]
    return Evidence([Observation(first, Status.PRESENT), *answers], opening)
