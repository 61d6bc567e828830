"""The settings of each recipe. A checkpoint records the ones that made it."""

import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import ClassVar, Literal, TypeVar

from pydantic import TypeAdapter, ValidationError

from wenzhen.errors import InvalidInput
from wenzhen.simulator.patient import PatientKind

PARENTS = {PatientKind.DENYING: 0.45, PatientKind.NOISY: 0.35, PatientKind.RECORDED: 0.2}


@dataclass(frozen=True)
class PaperRecipe:
    """GAMP (Xia, Zhou et al., AAAI 2020). The first block departs from the paper: see `PUBLISHED`."""

    name: ClassVar[str] = "paper"
    # A question's reward is usually below zero and stopping's is zero, so a generator that may stop, does.
    stop_action: bool = False
    budget: float | None = (
        2.4  # mean questions on the training cases, to which τ is fitted; new ones take more
    )
    max_questions: int = 10  # T
    partial_records: bool = True  # an engine that saw only whole records is sure at once
    pretraining_steps: int | None = 40  # longer, it learns the training sequences by heart
    policy_rate: float = 1e-3
    baseline: bool = True  # subtract each turn's mean reward over the batch

    for_parents: bool = False  # hear diagnoses and test results, but never ask about them
    confidence: float = 0.8  # τ, in training, and in serving too where there is no budget
    discriminator_share: float = 0.5  # λ
    discriminator_offset: float = 0.5  # ε
    # For the ablation, "success" is plain policy gradient, and "none" the LSTM alone.
    reward: Literal["gamp", "success", "none"] = "gamp"
    epochs: int = 100
    most_steps: int = 600  # of any stage, so that large data sets get fewer epochs
    hidden: int = 48
    engine_hidden: int = 64
    pretraining_rate: float = 0.01
    discriminator_rate: float = 0.01
    engine_rate: float = 0.001

    def steps(self, cases: int, batch: int) -> int:
        """How many batches a stage runs for."""
        return min(math.ceil(self.epochs * cases / batch), self.most_steps)


PUBLISHED = PaperRecipe(
    stop_action=True,
    budget=None,
    max_questions=20,
    partial_records=False,
    pretraining_steps=None,
    policy_rate=1e-4,
    baseline=False,
)


@dataclass(frozen=True)
class GeneratorRecipe:
    """How the generator learns from the rule and is then tuned. Only `budget` is meant to be set."""

    budget: float  # mean questions an interview
    for_parents: bool = False
    confidence: float = 0.98
    patients: dict[PatientKind, float] = field(
        default_factory=lambda: {PatientKind.RECORDED: 0.6, PatientKind.DENYING: 0.2, PatientKind.NOISY: 0.2}
    )
    hidden: int = 16  # the LSTM's cells beyond one for each condition
    demonstrations: int = 2048  # interviews of the rule
    imitation_steps: int = 150
    imitation_rate: float = 0.02
    tuning_steps: int = 60
    tuning_rate: float = 0.005
    discriminator_share: float = 0.7  # λ
    kl_penalty: float = 0.09  # towards the generator as imitation left it

    @property
    def max_questions(self) -> int:
        """T: room for the hard cases, which the easy ones pay for."""
        return min(math.ceil(2.5 * self.budget), 40)


@dataclass(frozen=True)
class DefaultRecipe(GeneratorRecipe):
    """For cases alone. Chosen by cross-validation on training splits."""

    name: ClassVar[str] = "default"
    members: int = 5  # of the engine's committee
    engine_hidden: int = 24
    engine_rate: float = 0.02
    weight_decay: float = 0.3
    dropout: float = 0.3
    ridge: float = 1.0
    text_ridge: float = 0.1
    most_answers: int = 80  # in the partial evidence that the engine learns from

    def engine_steps(self, cases: int) -> int:
        """How many batches the engine trains for."""
        return min(max(128, cases // 3), 1200)

    def sized_for(self, cases: int) -> "DefaultRecipe":
        """`kl_penalty` is for 1,000 cases. The more the rule rests on, the more it costs to stray from it."""
        return replace(self, kl_penalty=self.kl_penalty * math.cbrt(cases / 1000))


@dataclass(frozen=True)
class KnowledgeRecipe(GeneratorRecipe):
    """For a knowledge table, with or without records. Chosen on the development sets."""

    name: ClassVar[str] = "knowledge"
    budget: float = 7.5
    for_parents: bool = True
    confidence: float = 0.95
    patients: dict[PatientKind, float] = field(default_factory=PARENTS.copy)
    demonstrations: int = 6144
    imitation_steps: int = 400
    imitation_rate: float = 0.01
    tuning_steps: int = 100
    discriminator_share: float = 0.5
    kl_penalty: float = 0.15
    drawn_per_condition: int = 700  # on average
    most_answers: int = 60  # in the partial evidence that the engine learns from
    table_steps: int = 1000
    table_rate: float = 0.06
    table_ridge: float = 4e-5
    table_text_ridge: float = 1e-6
    mimicry: float = 0.035  # the share of a drawn patient's label that goes to "none of these"
    record_weight: float = 0.5  # of the records in the table's part, at most
    caution: float = 0.8  # scales the table's logits, since drawn patients are tidier than real ones
    head_start: float = 0.7  # in logits, of the conditions that are common enough to have records
    records_steps: int = 500
    records_rate: float = 0.03
    records_ridge: float = 10.0  # both ridges are set against the sum over the records
    records_text_ridge: float = 0.8
    trust_ridge: float = 10.0  # left free, trust in the table comes out higher than new cases bear out
    anchor: float = 50.0  # as many records as the drawn patients count for in the records' part

    @property
    def max_questions(self) -> int:
        """T. A parent has a history to give as well, so the hard cases get less room."""
        return math.ceil(2 * self.budget)


# For a pack that starts from another: less to learn, and more to keep.
SHARPENING = KnowledgeRecipe(
    records_ridge=2.5,
    drawn_per_condition=200,
    records_steps=400,
    records_rate=0.02,
    trust_ridge=0,
    anchor=600,
    demonstrations=4096,
    imitation_steps=250,
)

Recipe = PaperRecipe | DefaultRecipe | KnowledgeRecipe
R = TypeVar("R", bound=Recipe)
_MAY_BE_0 = (
    *("discriminator_share", "discriminator_offset", "tuning_steps", "kl_penalty", "dropout", "weight_decay"),
    *("mimicry", "record_weight", "head_start", "trust_ridge", "anchor"),
)
RECIPES: dict[str, type[Recipe]] = {kind.name: kind for kind in (PaperRecipe, DefaultRecipe, KnowledgeRecipe)}


def choose_recipe(name: str, for_parents: bool, conditions: int) -> PaperRecipe | DefaultRecipe:
    """The recipe that `--recipe` names, for cases alone."""
    if name != DefaultRecipe.name:
        return replace(PUBLISHED if name == "published" else PaperRecipe(), for_parents=for_parents)
    recipe = DefaultRecipe(budget=usual_budget(conditions))
    return replace(recipe, for_parents=True, patients=PARENTS) if for_parents else recipe


def with_settings(recipe: R, flags: Sequence[str]) -> R:
    """The recipe, changed by `NAME=VALUE` flags."""
    settings = asdict(recipe)
    for flag in flags:
        name, _, value = flag.partition("=")
        if name not in settings or name == "patients":
            names = ", ".join(each for each in settings if each != "patients")
            raise InvalidInput(f"the {recipe.name} recipe has no setting {name!r}; it has {names}")
        settings[name] = None if value == "none" and name != "reward" else value
    try:
        changed = TypeAdapter(type(recipe)).validate_python(settings)
    except ValidationError as error:
        first = error.errors()[0]
        raise InvalidInput(f"the setting {first['loc'][0]} is {first['input']!r}: {first['msg']}") from None
    for name, number in asdict(changed).items():
        if type(number) in (int, float) and not (
            0 < number < math.inf or (number == 0 and name in _MAY_BE_0)
        ):
            raise InvalidInput(f"the setting {name} is {number}, and must be above 0")
    return changed


def usual_budget(conditions: int) -> int:
    """A budget for when none is given: 5 questions for a few conditions, 7 for ten, 12 for ninety."""
    return max(5, round(2 + 1.5 * math.log2(max(conditions, 1))))
