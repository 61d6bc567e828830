"""The interview as a FHIR R4 Bundle. Possibilities are a RiskAssessment, never a Condition."""

import base64
import html
from collections.abc import Sequence
from importlib.metadata import version

from wenzhen.common.enums import URGENCY
from wenzhen.concepts import ConceptTable
from wenzhen.handoff import phrases
from wenzhen.handoff.clinical import LOINC, OWN, Clinical, Json, coded
from wenzhen.handoff.note import intake_note
from wenzhen.handoff.summary import Summary
from wenzhen.handoff.wire import summary_of
from wenzhen.history.schema import Heading
from wenzhen.triage import Rules
from wenzhen.v1.dialogue_pb2 import ConditionEvidence
from wenzhen.v1.interview_pb2 import Condition, Interview

_ICD10 = "http://hl7.org/fhir/sid/icd-10"
_NARRATIVE = '<div xmlns="http://www.w3.org/1999/xhtml">{}</div>'
_SECTIONS = {
    Heading.CHIEF_COMPLAINT: "10154-3",
    Heading.PRESENT: "10164-2",
    Heading.PAST: "11348-0",
    Heading.ALLERGY: "48765-2",
    Heading.PERSONAL: "29762-2",
    Heading.FAMILY: "10157-6",
    Heading.CONTACT: "29762-2",
    Heading.TESTS: "30954-2",
}


def bundle(
    interview: Interview,
    evidence: Sequence[ConditionEvidence],
    concepts: ConceptTable,
    rules: Rules,
    summary: Summary | None = None,
) -> Json:
    """A `collection` Bundle, finished or not. The same interview always gives the same one."""
    summary = summary or summary_of(interview, concepts, rules)
    clinical = Clinical(interview, summary, rules)
    build = _Resources(interview, summary, clinical)
    findings = dict(clinical.findings())
    sex = summary.picture.chart.sex
    resources = {
        "patient": {"resourceType": "Patient", **({"gender": sex} if sex else {})},
        "device": build.device(),
        "response": build.response(),
        **findings,
        **dict(clinical.history()),
        "urgency": build.urgency(),
        **({"possibilities": build.possibilities(list(findings))} if interview.conditions else {}),
        **({"record": build.record()} if summary.sections else {}),
        "note": build.document(intake_note(interview, evidence, concepts, rules, summary)),
    }
    return {
        "resourceType": "Bundle",
        "identifier": {"system": f"{OWN}handoff", "value": f"{interview.id}.{interview.revision}"},
        "type": "collection",
        "timestamp": clinical.time,
        "entry": [{"fullUrl": clinical.url(key), "resource": each} for key, each in resources.items()],
    }


class _Resources:
    """What the Bundle says of the interview itself."""

    def __init__(self, interview: Interview, summary: Summary, clinical: Clinical) -> None:
        self._interview = interview
        self._summary = summary
        self._clinical = clinical
        self._reference = clinical.reference
        self._time = clinical.time

    def device(self) -> Json:
        interview = self._interview
        versions = {
            "software": version("wenzhen"),
            f"pack {interview.pack}": str(interview.pack_version),
            "danger-sign rules": interview.triage.rules_version,
            "protocols": self._summary.picture.library.version,
        }
        return {
            "resourceType": "Device",
            "deviceName": [{"name": "wenzhen", "type": "model-name"}],
            "version": [
                {"type": {"text": part}, "value": value} for part, value in versions.items() if value
            ],
        }

    def response(self) -> Json:
        interview = self._interview
        items, asked = [], "请描述孩子的情况。"
        for turn in interview.turns:
            said = phrases.one_line(turn.text or turn.said) or phrases.ANSWER.get(turn.option)
            if said and not turn.undone:
                items.append(
                    {"linkId": f"turn-{turn.number}", "text": asked, "answer": [{"valueString": said}]}
                )
            asked = turn.question.text or "还有要补充的吗？"
        visit = {"system": f"{OWN}visit", "value": phrases.one_line(interview.visit_id)}
        ended = "stopped" if interview.result.ended_early else "completed"
        return {
            "resourceType": "QuestionnaireResponse",
            "identifier": {"system": f"{OWN}interview", "value": interview.id},
            "status": ended if interview.HasField("result") else "in-progress",
            "subject": self._reference("patient"),
            **({"encounter": {"identifier": visit}} if visit["value"] else {}),
            "authored": self._time,
            "author": self._reference("device"),
            **({"item": items} if items else {}),
        }

    def urgency(self) -> Json:
        interview = self._interview
        level, peak = (
            coded(f"{OWN}urgency", URGENCY.decode(urgency).value, phrases.URGENCY[urgency])
            for urgency in (interview.triage.urgency, max(interview.peak_urgency, interview.triage.urgency))
        )
        standing = {alarm.rule for alarm in interview.triage.alarms}
        alarms = [
            *((alarm, "alarm") for alarm in interview.triage.alarms),
            *((alarm, "earlier-alarm") for alarm in interview.alarms if alarm.rule not in standing),
        ]
        components = [
            {"code": coded(f"{OWN}item", "peak-urgency"), "valueCodeableConcept": peak},
            *(
                {
                    "code": coded(f"{OWN}item", kind),
                    "valueCodeableConcept": coded(
                        f"{OWN}rule", alarm.rule, f"{alarm.name}（{alarm.source}）"
                    ),
                }
                for alarm, kind in alarms
            ),
        ]
        value = {"valueCodeableConcept": level, "device": self._reference("device"), "component": components}
        return self._clinical.observation(coded(f"{OWN}item", "urgency", "紧急程度"), value)

    def possibilities(self, basis: list[str]) -> Json:
        return {
            "resourceType": "RiskAssessment",
            "status": "preliminary",
            "subject": self._reference("patient"),
            "occurrenceDateTime": self._time,
            "performer": self._reference("device"),
            "basis": [self._reference(key) for key in ("response", *basis)],
            "prediction": [
                {"outcome": self._outcome(each), "probabilityDecimal": round(100 * each.probability, 2)}
                for each in self._interview.conditions
            ],
            "note": [{"text": phrases.NOT_A_DIAGNOSIS}],
        }

    def document(self, note: str) -> Json:
        attachment = {
            "contentType": "text/plain; charset=utf-8",
            "language": "zh-CN",
            "title": phrases.TITLE,
            "data": base64.b64encode(note.encode()).decode(),
        }
        return {
            "resourceType": "DocumentReference",
            "status": "current",
            "docStatus": "preliminary",
            "subject": self._reference("patient"),
            "date": self._time,
            "author": [self._reference("device")],
            "content": [{"attachment": attachment}],
        }

    def record(self) -> Json:
        """The sections of the outpatient record, for a system that files them apart."""
        sections = [
            {
                "title": each.title,
                "code": coded(LOINC, _SECTIONS[Heading(each.title)]),
                "text": {"status": "additional", "div": _NARRATIVE.format(html.escape(each.text))},
            }
            for each in self._summary.sections
        ]
        return {
            "resourceType": "Composition",
            "status": "preliminary",
            "type": coded(LOINC, "34117-2"),
            "subject": self._reference("patient"),
            "date": self._time,
            "author": [self._reference("device")],
            "title": phrases.TITLE,
            "section": sections,
        }

    def _outcome(self, condition: Condition) -> Json:
        """The pack's own ICD-10 code outranks the concept table's."""
        outcome: Json = self._clinical.concept(condition.name) | {"text": condition.name}
        if condition.icd10:
            others = [each for each in outcome.get("coding", ()) if each["system"] != _ICD10]
            outcome["coding"] = [{"system": _ICD10, "code": condition.icd10}, *others]
        return outcome
