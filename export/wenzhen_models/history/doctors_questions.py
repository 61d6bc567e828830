"""Whether an interview asks, or was told, what a doctor asked in the same consultation."""

import csv
from dataclasses import dataclass
from fnmatch import fnmatch

from wenzhen.history.chart import Topic
from wenzhen.history.picture import Picture
from wenzhen_models.datasets.complaints import LABELS

# What covers each of the labels' topics: a field that was shown or answered, a kind of fact, or a finding.
# `{}` is the protocol of the symptom that the doctor asked about. Nothing covers a topic that is not here.
_FIELDS = {
    "allergy": ["common.allergy"],
    "birth": ["common.birth"],
    "character": ["{}.character", "{}.features"],
    "chief_complaint": ["complaint"],
    "chill": ["common.diet", "common.chill"],
    "contacts": ["common.contacts"],
    "diet_change": ["common.diet"],
    "drug_effect": ["common.drug_effect"],
    "drugs": ["common.drugs"],
    "examination": ["sore_throat.character"],
    "family": ["common.family*"],
    "feeding": ["common.state", "feeding.*"],
    "feeding_method": ["common.feeding"],
    "frequency": ["{}.frequency"],
    "growth": ["growth.*"],
    "mothers_diet": ["common.mothers_diet"],
    "onset_duration": ["{}.onset"],
    "other_symptoms": ["symptoms"],
    "past_illness": ["common.past"],
    "progress": ["*.progress"],
    "severity": ["{}.severity", "{}.frequency"],
    "sleep": ["common.state"],
    "spirits": ["common.state"],
    "stool": ["common.state", "diarrhoea.*", "stool.*", "constipation.*"],
    "temperature": ["fever.temperature"],
    "tests": ["common.visits", "*.tests"],
    "timing_trigger": ["{}.timing", "{}.trigger"],
    "urine": ["common.state"],
    "vaccines": ["common.vaccines"],
    "visits": ["common.visits"],
    "weight": ["*.weight"],
}
_FACTS = {
    "age": Topic.AGE,
    "allergy": Topic.ALLERGY,
    "contacts": Topic.CONTACT,
    "drugs": Topic.DRUG,
    "family": Topic.FAMILY,
    "past_illness": Topic.PAST,
    "sex": Topic.SEX,
    "temperature": Topic.VITAL,
    "tests": Topic.TEST,
    "weight": Topic.WEIGHT,
}
_FINDINGS = {"feeding": "食欲不振", "sleep": "睡眠障碍", "spirits": "精神软", "urine": "尿量减少"}


@dataclass(frozen=True)
class DoctorsQuestion:
    """One thing that a doctor asked. labels/README.md explains the topics."""

    dialogue_id: str
    topic: str
    symptom: str


def read_doctors_questions() -> list[DoctorsQuestion]:
    """The model-labelled questions of a sample of IMCS-21's dev dialogues."""
    with (LABELS / "doctors_questions.tsv").open(encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return [DoctorsQuestion(row["dialogue_id"], row["topic"], row["symptom"] or "") for row in rows]


def is_covered(question: DoctorsQuestion, picture: Picture, offered: frozenset[str] = frozenset()) -> bool:
    """`offered` has the ids of the fields and choices that the interview showed."""
    topic, symptom = question.topic, question.symptom
    if topic == "symptom":
        implied = {name for each in offered for name in picture.lineage(each)}
        return picture.status(symptom) is not None or picture.lineage(symptom)[0] in implied
    if topic in ("age", "sex") and topic in offered:
        return True
    if topic in _FACTS and picture.chart.about(_FACTS[topic]):
        return True
    if topic in _FINDINGS and picture.status(_FINDINGS[topic]) is not None:
        return True
    owner = picture.protocol_for(symptom).id if symptom else "*"
    complaints = [each for each in picture.complaints if fnmatch(each.protocol.id, owner)]
    if topic == "chief_complaint" and complaints:
        return True
    if topic == "onset_duration" and any(each.days is not None for each in complaints):
        return True
    told = {
        f"{each.protocol.id}.{slot.id}"
        for each in complaints
        for slot in each.protocol.questions
        if picture.is_told(f"{each.protocol.id}.{slot.id}", slot)
    }
    told |= {fact.name.partition(":")[0] for fact in picture.chart.about(Topic.DETAIL)}
    patterns = [pattern.replace("{}", owner) for pattern in _FIELDS.get(topic, ())]
    return any(fnmatch(field, pattern) for field in told | offered for pattern in patterns)
