"""`pack.json`: everything about a pack but its weights. It needs no concept table to be served."""

import json
from enum import StrEnum
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from wenzhen.errors import InvalidInput
from wenzhen.policy.evidence import ACTION_CAPACITY, CONDITION_CAPACITY

SPEC_FILE = "pack.json"
SPEC_FORMAT = 2


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True)


class Basis(StrEnum):
    """What a pack's knowledge of a condition rests on."""

    RECORDS = "records"  # real consultations
    TABLE = "table"  # the knowledge table alone


class SymptomSpec(_Frozen):
    """A symptom that the graphs read. Without a question it is heard, but never asked."""

    name: str
    question: str = ""
    aliases: tuple[str, ...] = ()
    narrower: tuple[str, ...] = ()  # names outside the pack that, when present, count as this symptom
    implies: tuple[str, ...] = ()  # broader names, in the pack or not
    excludes: tuple[str, ...] = ()  # symptoms not worth asking once this one is present
    general: bool = False  # comes with nearly any illness, so it cannot show that one is in scope
    typical: bool = True  # if not, it shifts a ranking but is no ground for one
    max_age_days: int | None = None  # past this, none of the pack's conditions explains it
    min_age_days: int | None = None  # before this, a parent cannot tell, so it is not asked
    sex: str = ""  # the only sex that is asked about it
    tickable: bool = True  # whether it makes sense to a parent as one item of a list


class ConditionSpec(_Frozen):
    """A condition that the engine ranks."""

    name: str
    aliases: tuple[str, ...] = ()
    max_age_days: int | None = None
    min_age_days: int | None = None
    sex: str = ""  # the only sex that can have it
    icd10: str = ""
    department: str = ""
    basis: Basis = Basis.RECORDS
    dangerous: bool = False  # listed as "not to be missed" when it fits, however unlikely
    key_findings: tuple[str, ...] = ()  # an unlikely dangerous condition fits if one of these is present
    findings: dict[str, float] = Field(default_factory=dict)  # how often each symptom goes with it
    # Each takes it off the list: symptoms that are present together, with any band of age or of course.
    red_flags: tuple[tuple[str, ...], ...] = ()


class PackSpec(_Frozen):
    """A symptom's id is its place in `symptoms`, from 1. Conditions are in the engine's order."""

    format: int = SPEC_FORMAT
    symptoms: tuple[SymptomSpec, ...] = Field(min_length=1, max_length=ACTION_CAPACITY - 1)
    conditions: tuple[ConditionSpec, ...] = Field(min_length=2, max_length=CONDITION_CAPACITY)
    max_questions: int = Field(ge=0)  # the paper's T
    confidence: float = Field(gt=0)  # the paper's τ
    reads_text: bool = False
    reads_context: bool = False  # the ids after the last symptom's stand for age, sex and duration
    open_set: bool = False  # the engine's output after the last condition's is "none of these"
    hears_suspicion: bool = False  # if not, "maybe" is read as "not sure"
    # Whether "not sure" about a symptom also spares the parent its narrower forms.
    doubt_settles: bool = False
    # Names that come up with the pack's conditions. The graphs do not read them, but they are in scope.
    incidental: tuple[str, ...] = ()


def read_spec(path: Path) -> PackSpec:
    """Read a `pack.json`, refusing one from a later wenzhen."""
    try:
        content = json.loads(path.read_bytes())
        if content["format"] > SPEC_FORMAT:
            raise InvalidInput(f"{path} has pack format {content['format']}; upgrade wenzhen to read it")
        return PackSpec.model_validate(content)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))
        raise InvalidInput(f"{path} does not describe a pack: {where}: {first['msg']}") from None
    except (OSError, ValueError, KeyError, TypeError, RecursionError) as error:
        raise InvalidInput(f"{path} does not describe a pack: {error}") from None
