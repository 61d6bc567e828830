"""From cases to a trained pack, and to and from a checkpoint."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import torch

from wenzhen.concepts import ConceptTable
from wenzhen.errors import InvalidInput
from wenzhen.policy.evidence import GRAM_BUCKETS
from wenzhen.policy.spec import SPEC_FILE, Basis, PackSpec, read_spec
from wenzhen.policy.vocabulary import Vocabulary
from wenzhen.simulator.cases import Case
from wenzhen.simulator.patient import PatientKind
from wenzhen_models.checkpoint import Checkpoint, save_checkpoint
from wenzhen_models.diagnosis import first_format
from wenzhen_models.diagnosis.cohort import encode, encode_records
from wenzhen_models.diagnosis.default import train_default
from wenzhen_models.diagnosis.engine import Engine, KnowledgeEngine, TextEngine
from wenzhen_models.diagnosis.first_format import FirstRecipe
from wenzhen_models.diagnosis.generator import Interviewer, PaperInterviewer
from wenzhen_models.diagnosis.interviews import Constraints
from wenzhen_models.diagnosis.paper import train_paper
from wenzhen_models.diagnosis.recipes import RECIPES, DefaultRecipe, KnowledgeRecipe, PaperRecipe, Recipe
from wenzhen_models.diagnosis.runs import QUIET, Run
from wenzhen_models.diagnosis.scoring import Scores, score
from wenzhen_models.diagnosis.seen import SEEN_FILE, list_seen
from wenzhen_models.diagnosis.specs import build_spec
from wenzhen_models.diagnosis.tally import DefaultInterviewer
from wenzhen_models.training import best_device, seed_everything

CARD_FILE = "MODEL_CARD.md"


@dataclass(frozen=True)
class TrainedPack:
    """An interviewer with its vocabulary, and the recipe and seed that made it."""

    spec: PackSpec
    interviewer: Interviewer
    recipe: Recipe | FirstRecipe
    seed: int

    def score(self, cases: Sequence[Case]) -> dict[PatientKind, Scores]:
        """Interview the cases from their labelled symptoms, as each kind of patient."""
        vocabulary = Vocabulary(self.spec)
        return score(self.interviewer, Constraints.of(vocabulary), encode(cases, vocabulary), cases)

    def save(self, path: Path, card: str = "", seen: Sequence[Case] = ()) -> Checkpoint:
        """Write the checkpoint, with any model card, and digests of the cases that it has `seen`."""
        weights = self.interviewer.state_dict()
        if isinstance(self.recipe, FirstRecipe):
            settings = self.recipe.settings
        else:
            settings = asdict(self.recipe)
            # The tables of grams are most of a pack's size.
            weights |= {name: each.half() for name, each in weights.items() if name.endswith(".text")}
        config = {"recipe": self.recipe.name, "settings": settings, "seed": self.seed}
        files = {SPEC_FILE: self.spec.model_dump_json() + "\n", **({CARD_FILE: card} if card else {})}
        if seen:
            files[SEEN_FILE] = list_seen(seen)
        return save_checkpoint(path, "pack", config, weights, files)

    @classmethod
    def load(cls, checkpoint: Checkpoint) -> "TrainedPack":
        """The pack in a checkpoint, on the CPU."""
        spec, config = read_spec(checkpoint.path / SPEC_FILE), checkpoint.config
        try:
            recipe: Recipe | FirstRecipe
            if spec.format == 1:
                recipe = FirstRecipe(config["recipe"], config["settings"])
                interviewer = first_format.untrained(spec, recipe)
            else:
                recipe = RECIPES[config["recipe"]](**config["settings"])
                interviewer = untrained(spec, recipe)
            interviewer.load_state_dict(checkpoint.tensors())
            return cls(spec, interviewer.eval().requires_grad_(False), recipe, config["seed"])
        except (KeyError, TypeError, RuntimeError) as error:
            raise InvalidInput(
                f"{checkpoint.path}: the config, weights and {SPEC_FILE} disagree: {error}"
            ) from None


def untrained(spec: PackSpec, recipe: Recipe) -> Interviewer:
    """The network that a recipe trains for a vocabulary."""
    vocabulary = Vocabulary(spec)
    constraints = Constraints.of(vocabulary)
    tokens, conditions = constraints.symptoms, constraints.conditions
    if isinstance(recipe, PaperRecipe):
        return PaperInterviewer(tokens, conditions, recipe.hidden, recipe.engine_hidden, recipe.stop_action)
    engine: TextEngine
    if isinstance(recipe, KnowledgeRecipe):
        recorded = torch.tensor([*(each.basis is Basis.RECORDS for each in spec.conditions), False])
        engine = KnowledgeEngine(_families(vocabulary), recorded, _grams(spec))
    else:
        engine = Engine(tokens, conditions, recipe.members * recipe.engine_hidden, _grams(spec))
    return DefaultInterviewer(engine, tokens, recipe.hidden)


def _families(vocabulary: Vocabulary) -> torch.Tensor:
    members = torch.eye(vocabulary.tokens + 1)
    for id_, symptom in enumerate(vocabulary.spec.symptoms, 1):
        members[id_, list(filter(None, map(vocabulary.symptom_id, symptom.implies)))] = 1
    return members[:, members.sum(0) > 1]


def _grams(spec: PackSpec) -> int:
    return GRAM_BUCKETS if spec.reads_text else 0


def train_pack(
    cases: Sequence[Case],
    concepts: ConceptTable,
    recipe: PaperRecipe | DefaultRecipe,
    seed: int = 0,
    run: Run = QUIET,
) -> TrainedPack:
    """Train a pack. The default recipe sees a case with text twice: as labelled, and as typed."""
    reads_text = isinstance(recipe, DefaultRecipe) and any(case.self_report.strip() for case in cases)
    spec = build_spec(cases, concepts, recipe).model_copy(update={"reads_text": reads_text})
    vocabulary, device = Vocabulary(spec), best_device()
    cohort = encode_records(cases, vocabulary, concepts).to(device)
    constraints, run = Constraints.of(vocabulary, device), run.of(cases, spec, recipe, seed)
    seed_everything(seed)
    if isinstance(recipe, PaperRecipe):
        interviewer, confidence = train_paper(cohort, constraints, recipe, run)
        return TrainedPack(
            spec.model_copy(update={"confidence": confidence}), interviewer.cpu(), recipe, seed
        )
    return TrainedPack(
        spec, train_default(cohort, constraints, _grams(spec), recipe, run).cpu(), recipe, seed
    )
