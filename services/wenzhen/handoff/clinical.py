"""The summary's facts as FHIR R4 resources. Each is preliminary or unconfirmed, being a parent's report."""

import uuid
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import Any

from wenzhen.findings import Status
from wenzhen.handoff import phrases
from wenzhen.handoff.statements import Voice
from wenzhen.handoff.summary import Summary
from wenzhen.history.chart import TEMPERATURE, Fact, Topic
from wenzhen.history.schema import Heading
from wenzhen.triage import Rules
from wenzhen.v1.interview_pb2 import Interview

Json = dict[str, Any]

OWN = "urn:wenzhen:"
HL7 = "http://terminology.hl7.org/CodeSystem/"
LOINC, SNOMED = "http://loinc.org", "http://snomed.info/sct"

_CODE_SYSTEMS = {
    "snomed": SNOMED,
    "hpo": "http://human-phenotype-ontology.org",
    "icd10": "http://hl7.org/fhir/sid/icd-10",
}
# A measurement's name, LOINC code and UCUM unit.
_VITALS = {
    "breaths": ("呼吸频率", "9279-1", "/min"),
    "pulse": ("心率", "8867-4", "/min"),
    "oxygen": ("血氧饱和度", "59408-5", "%"),
}
_NO_KNOWN_ALLERGY = "716186003"
_TAKEN = {Status.PRESENT: "unknown", Status.ABSENT: "not-taken", Status.UNSURE: "unknown"}


def coded(system: str, code: str, text: str = "") -> Json:
    """A CodeableConcept."""
    return {"coding": [{"system": system, "code": code}], **({"text": text} if text else {})}


def quantity(value: float, unit: str) -> Json:
    """A Quantity in a UCUM unit."""
    return {"value": round(value, 2), "unit": unit, "system": "http://unitsofmeasure.org", "code": unit}


class Clinical:
    """Yields each resource under a key that is unique in the Bundle."""

    def __init__(self, interview: Interview, summary: Summary, rules: Rules) -> None:
        self.time = interview.update_time.ToJsonString()
        self._interview = interview
        self._summary = summary
        self._rules = rules
        self._voice = Voice(summary.picture, lay=False)
        self._chart = summary.picture.chart

    def url(self, key: str) -> str:
        """The same for the same interview and key."""
        return uuid.uuid5(uuid.NAMESPACE_URL, f"{OWN}{self._interview.id}:{key}").urn

    def reference(self, key: str) -> Json:
        """A reference to another entry."""
        return {"reference": self.url(key)}

    def concept(self, name: str) -> Json:
        """A finding or condition, with every code that the concept table has for it."""
        concept = self._summary.picture.library.concepts.find(name)
        if concept is None:
            return {"text": phrases.one_line(name) or "?"}
        codes = {system: getattr(concept, column) for column, system in _CODE_SYSTEMS.items()}
        codes[f"{OWN}concept"] = concept.id
        codings = [{"system": system, "code": code} for system, code in codes.items() if code]
        return {"coding": codings, "text": concept.term}

    def observation(self, code: Json, value: Json, category: str = "survey") -> Json:
        """An Observation of the time of the interview, unless `value` gives a period."""
        return {
            "resourceType": "Observation",
            "status": "preliminary",
            "category": [coded(f"{HL7}observation-category", category)],
            "code": code,
            "subject": self.reference("patient"),
            **({} if "effectivePeriod" in value else {"effectiveDateTime": self.time}),
            **value,
            "derivedFrom": [self.reference("response")],
        }

    def findings(self) -> Iterator[tuple[str, Json]]:
        """Symptoms with their courses, danger signs and measurements."""
        onsets = {each.fact.name: each.days for each in self._summary.picture.complaints}
        for fact in self._chart.about(Topic.SYMPTOM, Topic.DIAGNOSIS):
            if not self._summary.picture.is_overruled(fact):
                value = _value(fact) | self._course(fact, onsets.get(fact.name, fact.days))
                yield f"{fact.topic}:{fact.name}", self.observation(self.concept(fact.name), value)
        for sign in self._chart.about(Topic.SIGN):
            unsure_of_screen = sign.status is Status.UNSURE and self._rules.is_screen(sign.name)
            if self._rules.is_danger_sign(sign.name) or unsure_of_screen:
                code = coded(f"{OWN}sign", sign.name, self._rules.sign_name(sign.name))
                yield f"sign:{sign.name}", self.observation(code, _value(sign))
        yield from self._measurements()

    def history(self) -> Iterator[tuple[str, Json]]:
        """Drugs, allergies, procedures, tests, earlier illnesses and the family's."""
        builders = {
            Topic.DRUG: self._drug,
            Topic.PROCEDURE: self._procedure,
            Topic.TEST: self._test,
            Topic.PAST: self._past,
            Topic.FAMILY: self._relative,
        }
        for fact in self._chart.about(*builders):
            if fact.status is Status.PRESENT or fact.topic in (Topic.DRUG, Topic.PAST):
                yield f"{fact.topic}:{fact.name}:{fact.about}", builders[fact.topic](fact)
        yield from self._allergies()

    def _course(self, fact: Fact, days: float | None) -> Json:
        parts = [{"code": coded(f"{OWN}item", "resolved", "已缓解"), "valueBoolean": True}] * fact.over
        if days is None or fact.status is not Status.PRESENT:
            return {"component": parts} if parts else {}
        parts.append(
            {"code": coded(f"{OWN}item", "duration_days", "病程"), "valueQuantity": quantity(days, "d")}
        )
        return {"effectivePeriod": {"start": self._date(days)}, "component": parts}

    def _date(self, days_ago: float) -> str:
        """A date alone, since 三天前 is no more exact than that."""
        now: datetime = self._interview.update_time.ToDatetime(UTC)
        local = now.astimezone(phrases.zone(self._interview.time_zone))
        return (local - timedelta(days=min(days_ago, 365 * 120))).date().isoformat()

    def _measurements(self) -> Iterator[tuple[str, Json]]:
        """None is a vital sign: a record system would chart it as if a nurse had taken it just now."""
        chart, complaints = self._chart, self._summary.picture.complaints
        whole = chart.find(Topic.DURATION)
        days = complaints[0].days if complaints else whole.days if whole else None
        numbers = [
            ("age_days", coded(LOINC, "30525-0", "年龄"), chart.age_days, "d"),
            ("weight", coded(LOINC, "3142-7", "体重（家长自述）"), chart.weight_kg, "kg"),
            ("duration_days", coded(f"{OWN}item", "duration_days", "病程"), days, "d"),
        ]
        for key, (name, code, unit) in _VITALS.items():
            fact = chart.find(Topic.VITAL, key)
            numbers.append((key, coded(LOINC, code, name), fact.number if fact else None, unit))
        for key, code_of, value, unit in numbers:
            if value is not None:
                yield key, self.observation(code_of, {"valueQuantity": quantity(value, unit)})
        if chart.temperatures:
            longest = max((each.days for each in complaints if each.days is not None), default=days)
            period = {"end": self.time} | ({} if longest is None else {"start": self._date(longest)})
            peak = {"effectivePeriod": period, "valueQuantity": quantity(max(chart.temperatures), "Cel")}
            yield TEMPERATURE, self.observation(coded(f"{OWN}item", "peak-temperature", "最高体温"), peak)

    def _drug(self, fact: Fact) -> Json:
        """The parent says that it was given, and seldom whether it still is."""
        effect = phrases.one_line(fact.value)
        return {
            "resourceType": "MedicationStatement",
            "status": _TAKEN[fact.status],
            "medicationCodeableConcept": {"text": self._voice.own_name(fact) or "?"},
            "subject": self.reference("patient"),
            "dateAsserted": self.time,
            "derivedFrom": [self.reference("response")],
            **({"note": [{"text": effect}]} if effect else {}),
        }

    def _procedure(self, fact: Fact) -> Json:
        return {
            "resourceType": "Procedure",
            "status": "unknown",
            "code": {"text": self._voice.own_name(fact) or "?"},
            "subject": self.reference("patient"),
        }

    def _test(self, fact: Fact) -> Json:
        result = phrases.one_line(fact.value)
        absent = {"dataAbsentReason": coded(f"{HL7}data-absent-reason", "unknown")}
        value = {"valueString": result} if result else absent
        return self.observation({"text": f"{self._voice.own_name(fact)}（家长转述）"}, value)

    def _past(self, fact: Fact) -> Json:
        when = phrases.one_line(fact.value)
        value: Json = {"valueCodeableConcept": self.concept(fact.name)}
        if fact.status is not Status.PRESENT:
            value = {"component": [{"code": self.concept(fact.name), **_value(fact)}]}
        note = {"note": [{"text": when}]} if when else {}
        return self.observation(coded(LOINC, "11348-0", Heading.PAST.value), value | note)

    def _relative(self, fact: Fact) -> Json:
        return {
            "resourceType": "FamilyMemberHistory",
            "status": "partial",
            "patient": self.reference("patient"),
            "date": self.time,
            "relationship": {"text": phrases.relative(fact.about) or "家人"},
            "condition": [{"code": self.concept(fact.name)}],
        }

    def _allergies(self) -> Iterator[tuple[str, Json]]:
        """ "No known allergy" is stated only where the record says so, never for a question not put."""
        told = self._chart.about(Topic.ALLERGY)
        answers = self._voice.details(Heading.ALLERGY)
        present = [fact for fact in (*told, *answers) if fact.status is Status.PRESENT]
        suspected = [fact for fact in told if fact.name and fact.status is Status.UNSURE]
        codes = {}
        for fact in (*present, *suspected):
            words = fact.value if fact.topic is Topic.DETAIL else self._voice.allergen(fact)
            codes[fact.name] = {"text": phrases.one_line(words) or "过敏原未说明"}
        blanket = (*answers, *(fact for fact in told if not fact.name))
        if not codes and any(fact.status is Status.ABSENT for fact in blanket):
            codes[""] = coded(SNOMED, _NO_KNOWN_ALLERGY, "否认过敏史")
        for key, code in codes.items():
            yield (
                f"allergy:{key}",
                {
                    "resourceType": "AllergyIntolerance",
                    "clinicalStatus": coded(f"{HL7}allergyintolerance-clinical", "active"),
                    "verificationStatus": coded(f"{HL7}allergyintolerance-verification", "unconfirmed"),
                    "code": code,
                    "patient": self.reference("patient"),
                    "recordedDate": self.time,
                },
            )


def _value(fact: Fact) -> Json:
    if fact.status is Status.UNSURE:
        reason = "asked-unknown" if fact.asked else "unknown"
        return {"dataAbsentReason": coded(f"{HL7}data-absent-reason", reason)}
    return {"valueBoolean": fact.status is Status.PRESENT}
