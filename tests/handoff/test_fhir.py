import base64
import json
import re

import pytest
from fhirclient.models.bundle import Bundle
from fhirclient.models.fhirabstractbase import FHIRValidationError

from wenzhen.handoff.fhir import bundle
from wenzhen.handoff.note import intake_note


def resources(document, kind):
    return [entry["resource"] for entry in document["entry"] if entry["resource"]["resourceType"] == kind]


def observations(document):
    return {each["code"]["text"]: each for each in resources(document, "Observation")}


@pytest.mark.parametrize("name", ["cough", "battery", "corrected"])
def test_the_bundle_is_valid_r4_and_its_references_resolve(name, request, context):
    document = bundle(request.getfixturevalue(name), *context)
    text = json.dumps(document)
    assert Bundle(json.loads(text), strict=True).as_json() == document
    urls = [entry["fullUrl"] for entry in document["entry"]]
    assert len(set(urls)) == len(urls)
    assert set(re.findall(r'"reference": "(.*?)"', text)) <= set(urls)
    assert not re.search(r'""|\[\]|\{\}|null', text)  # FHIR forbids empty values
    assert not resources(document, "Condition")


def test_the_validator_can_fail(cough, context):
    document = bundle(cough, *context)
    del resources(document, "Observation")[0]["status"]
    with pytest.raises(FHIRValidationError):
        Bundle(document, strict=True)


def test_findings_keep_their_status_and_codes(cough, context):
    found = observations(bundle(cough, *context))
    assert found["发热"]["valueBoolean"] is True
    assert {"system": "http://snomed.info/sct", "code": "386661006"} in found["发热"]["code"]["coding"]
    assert found["抽搐或惊厥"]["valueBoolean"] is False
    assert "valueBoolean" not in found["头痛"]
    assert found["头痛"]["dataAbsentReason"]["coding"][0]["code"] == "asked-unknown"
    assert found["最高体温"]["valueQuantity"]["value"] == 39.2
    assert found["年龄"]["valueQuantity"]["value"] == 455


def test_the_response_pairs_each_answer_with_its_question_and_omits_what_was_undone(cough, context):
    (response,) = resources(bundle(cough, *context), "QuestionnaireResponse")
    assert [(item["text"], item["answer"][0]["valueString"]) for item in response["item"]] == [
        ("请描述孩子的情况。", "咳嗽发烧三天"),
        ("孩子有没有喘？", "有"),
        ("孩子有没有流鼻涕？", "没有"),
    ]
    assert response["encounter"]["identifier"]["value"] == "门诊-42"


def test_the_bundle_carries_the_versions_the_ranking_and_the_note(cough, context):
    document = bundle(cough, *context)
    (device,), (ranking,), (note,) = (
        resources(document, kind) for kind in ("Device", "RiskAssessment", "DocumentReference")
    )
    versions = {each["type"]["text"]: each["value"] for each in device["version"]}
    assert (versions["pack paediatrics"], versions["danger-sign rules"]) == ("3", "1-feedbeef")
    assert [each["probabilityDecimal"] for each in ranking["prediction"]] == [62, 0.4]  # R4 takes per cent
    assert base64.b64decode(note["content"][0]["attachment"]["data"]).decode() == intake_note(cough, *context)
    assert bundle(cough, *context) == document


def test_a_withdrawn_alarm_stays_in_the_bundle(corrected, context):
    urgency = observations(bundle(corrected, *context))["紧急程度"]
    assert urgency["valueCodeableConcept"]["coding"][0]["code"] == "routine"
    assert [
        (part["code"]["coding"][0]["code"], part["valueCodeableConcept"]["coding"][0]["code"])
        for part in urgency["component"]
    ] == [("peak-urgency", "emergency"), ("earlier-alarm", "swallowed_object")]
