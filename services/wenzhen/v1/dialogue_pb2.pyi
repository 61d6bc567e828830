from wenzhen.v1 import common_pb2 as _common_pb2
from wenzhen.v1 import form_pb2 as _form_pb2
from wenzhen.v1 import interview_pb2 as _interview_pb2
from wenzhen.v1 import summary_pb2 as _summary_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class MentionKind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    MENTION_KIND_UNSPECIFIED: _ClassVar[MentionKind]
    MENTION_KIND_SYMPTOM: _ClassVar[MentionKind]
    MENTION_KIND_DIAGNOSIS: _ClassVar[MentionKind]
    MENTION_KIND_SIGN: _ClassVar[MentionKind]
    MENTION_KIND_DRUG: _ClassVar[MentionKind]
    MENTION_KIND_TEST: _ClassVar[MentionKind]
    MENTION_KIND_PROCEDURE: _ClassVar[MentionKind]
    MENTION_KIND_ALLERGY: _ClassVar[MentionKind]

class Intent(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    INTENT_UNSPECIFIED: _ClassVar[Intent]
    INTENT_DESCRIBING: _ClassVar[Intent]
    INTENT_ANSWERING: _ClassVar[Intent]
    INTENT_CORRECTING: _ClassVar[Intent]
    INTENT_ASKING: _ClassVar[Intent]
    INTENT_THANKING: _ClassVar[Intent]
    INTENT_CLOSING: _ClassVar[Intent]
    INTENT_GREETING: _ClassVar[Intent]
MENTION_KIND_UNSPECIFIED: MentionKind
MENTION_KIND_SYMPTOM: MentionKind
MENTION_KIND_DIAGNOSIS: MentionKind
MENTION_KIND_SIGN: MentionKind
MENTION_KIND_DRUG: MentionKind
MENTION_KIND_TEST: MentionKind
MENTION_KIND_PROCEDURE: MentionKind
MENTION_KIND_ALLERGY: MentionKind
INTENT_UNSPECIFIED: Intent
INTENT_DESCRIBING: Intent
INTENT_ANSWERING: Intent
INTENT_CORRECTING: Intent
INTENT_ASKING: Intent
INTENT_THANKING: Intent
INTENT_CLOSING: Intent
INTENT_GREETING: Intent

class StartInterviewRequest(_message.Message):
    __slots__ = ("text", "findings", "age_days", "pack", "max_questions", "visit_id", "request_id", "simulation", "registration", "another")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    FINDINGS_FIELD_NUMBER: _ClassVar[int]
    AGE_DAYS_FIELD_NUMBER: _ClassVar[int]
    PACK_FIELD_NUMBER: _ClassVar[int]
    MAX_QUESTIONS_FIELD_NUMBER: _ClassVar[int]
    VISIT_ID_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    SIMULATION_FIELD_NUMBER: _ClassVar[int]
    REGISTRATION_FIELD_NUMBER: _ClassVar[int]
    ANOTHER_FIELD_NUMBER: _ClassVar[int]
    text: str
    findings: _containers.RepeatedCompositeFieldContainer[_interview_pb2.Finding]
    age_days: int
    pack: str
    max_questions: int
    visit_id: str
    request_id: str
    simulation: Simulation
    registration: Registration
    another: bool
    def __init__(self, text: _Optional[str] = ..., findings: _Optional[_Iterable[_Union[_interview_pb2.Finding, _Mapping]]] = ..., age_days: _Optional[int] = ..., pack: _Optional[str] = ..., max_questions: _Optional[int] = ..., visit_id: _Optional[str] = ..., request_id: _Optional[str] = ..., simulation: _Optional[_Union[Simulation, _Mapping]] = ..., registration: _Optional[_Union[Registration, _Mapping]] = ..., another: _Optional[bool] = ...) -> None: ...

class Registration(_message.Message):
    __slots__ = ("sex", "weight_kg", "setting")
    SEX_FIELD_NUMBER: _ClassVar[int]
    WEIGHT_KG_FIELD_NUMBER: _ClassVar[int]
    SETTING_FIELD_NUMBER: _ClassVar[int]
    sex: _common_pb2.Sex
    weight_kg: float
    setting: _common_pb2.Setting
    def __init__(self, sex: _Optional[_Union[_common_pb2.Sex, str]] = ..., weight_kg: _Optional[float] = ..., setting: _Optional[_Union[_common_pb2.Setting, str]] = ...) -> None: ...

class Simulation(_message.Message):
    __slots__ = ("triage", "history")
    TRIAGE_FIELD_NUMBER: _ClassVar[int]
    HISTORY_FIELD_NUMBER: _ClassVar[int]
    triage: bool
    history: bool
    def __init__(self, triage: _Optional[bool] = ..., history: _Optional[bool] = ...) -> None: ...

class StartInterviewResponse(_message.Message):
    __slots__ = ("interview", "token")
    INTERVIEW_FIELD_NUMBER: _ClassVar[int]
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    interview: _interview_pb2.Interview
    token: str
    def __init__(self, interview: _Optional[_Union[_interview_pb2.Interview, _Mapping]] = ..., token: _Optional[str] = ...) -> None: ...

class AnswerInterviewRequest(_message.Message):
    __slots__ = ("interview_id", "text", "option", "action", "form", "request_id", "revision", "suspected", "aside")
    INTERVIEW_ID_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    OPTION_FIELD_NUMBER: _ClassVar[int]
    ACTION_FIELD_NUMBER: _ClassVar[int]
    FORM_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    SUSPECTED_FIELD_NUMBER: _ClassVar[int]
    ASIDE_FIELD_NUMBER: _ClassVar[int]
    interview_id: str
    text: str
    option: _common_pb2.Status
    action: _interview_pb2.Action
    form: _form_pb2.Form
    request_id: str
    revision: int
    suspected: bool
    aside: bool
    def __init__(self, interview_id: _Optional[str] = ..., text: _Optional[str] = ..., option: _Optional[_Union[_common_pb2.Status, str]] = ..., action: _Optional[_Union[_interview_pb2.Action, str]] = ..., form: _Optional[_Union[_form_pb2.Form, _Mapping]] = ..., request_id: _Optional[str] = ..., revision: _Optional[int] = ..., suspected: _Optional[bool] = ..., aside: _Optional[bool] = ...) -> None: ...

class AnswerInterviewResponse(_message.Message):
    __slots__ = ("interview",)
    INTERVIEW_FIELD_NUMBER: _ClassVar[int]
    interview: _interview_pb2.Interview
    def __init__(self, interview: _Optional[_Union[_interview_pb2.Interview, _Mapping]] = ...) -> None: ...

class GetInterviewRequest(_message.Message):
    __slots__ = ("interview_id",)
    INTERVIEW_ID_FIELD_NUMBER: _ClassVar[int]
    interview_id: str
    def __init__(self, interview_id: _Optional[str] = ...) -> None: ...

class GetInterviewResponse(_message.Message):
    __slots__ = ("interview",)
    INTERVIEW_FIELD_NUMBER: _ClassVar[int]
    interview: _interview_pb2.Interview
    def __init__(self, interview: _Optional[_Union[_interview_pb2.Interview, _Mapping]] = ...) -> None: ...

class DeleteInterviewRequest(_message.Message):
    __slots__ = ("interview_id",)
    INTERVIEW_ID_FIELD_NUMBER: _ClassVar[int]
    interview_id: str
    def __init__(self, interview_id: _Optional[str] = ...) -> None: ...

class DeleteInterviewResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class ExplainInterviewRequest(_message.Message):
    __slots__ = ("interview_id",)
    INTERVIEW_ID_FIELD_NUMBER: _ClassVar[int]
    interview_id: str
    def __init__(self, interview_id: _Optional[str] = ...) -> None: ...

class ExplainInterviewResponse(_message.Message):
    __slots__ = ("separations", "conditions")
    SEPARATIONS_FIELD_NUMBER: _ClassVar[int]
    CONDITIONS_FIELD_NUMBER: _ClassVar[int]
    separations: _containers.RepeatedCompositeFieldContainer[Separation]
    conditions: _containers.RepeatedCompositeFieldContainer[ConditionEvidence]
    def __init__(self, separations: _Optional[_Iterable[_Union[Separation, _Mapping]]] = ..., conditions: _Optional[_Iterable[_Union[ConditionEvidence, _Mapping]]] = ...) -> None: ...

class Separation(_message.Message):
    __slots__ = ("condition", "if_present", "if_absent")
    CONDITION_FIELD_NUMBER: _ClassVar[int]
    IF_PRESENT_FIELD_NUMBER: _ClassVar[int]
    IF_ABSENT_FIELD_NUMBER: _ClassVar[int]
    condition: str
    if_present: float
    if_absent: float
    def __init__(self, condition: _Optional[str] = ..., if_present: _Optional[float] = ..., if_absent: _Optional[float] = ...) -> None: ...

class ConditionEvidence(_message.Message):
    __slots__ = ("condition", "probability", "supporting", "opposing")
    CONDITION_FIELD_NUMBER: _ClassVar[int]
    PROBABILITY_FIELD_NUMBER: _ClassVar[int]
    SUPPORTING_FIELD_NUMBER: _ClassVar[int]
    OPPOSING_FIELD_NUMBER: _ClassVar[int]
    condition: str
    probability: float
    supporting: _containers.RepeatedCompositeFieldContainer[Contribution]
    opposing: _containers.RepeatedCompositeFieldContainer[Contribution]
    def __init__(self, condition: _Optional[str] = ..., probability: _Optional[float] = ..., supporting: _Optional[_Iterable[_Union[Contribution, _Mapping]]] = ..., opposing: _Optional[_Iterable[_Union[Contribution, _Mapping]]] = ...) -> None: ...

class Contribution(_message.Message):
    __slots__ = ("symptom", "status", "change")
    SYMPTOM_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    CHANGE_FIELD_NUMBER: _ClassVar[int]
    symptom: str
    status: _common_pb2.Status
    change: float
    def __init__(self, symptom: _Optional[str] = ..., status: _Optional[_Union[_common_pb2.Status, str]] = ..., change: _Optional[float] = ...) -> None: ...

class GetHandoffRequest(_message.Message):
    __slots__ = ("interview_id",)
    INTERVIEW_ID_FIELD_NUMBER: _ClassVar[int]
    interview_id: str
    def __init__(self, interview_id: _Optional[str] = ...) -> None: ...

class GetHandoffResponse(_message.Message):
    __slots__ = ("note", "fhir_bundle", "sections", "finished", "department", "conditions", "record", "patient")
    NOTE_FIELD_NUMBER: _ClassVar[int]
    FHIR_BUNDLE_FIELD_NUMBER: _ClassVar[int]
    SECTIONS_FIELD_NUMBER: _ClassVar[int]
    FINISHED_FIELD_NUMBER: _ClassVar[int]
    DEPARTMENT_FIELD_NUMBER: _ClassVar[int]
    CONDITIONS_FIELD_NUMBER: _ClassVar[int]
    RECORD_FIELD_NUMBER: _ClassVar[int]
    PATIENT_FIELD_NUMBER: _ClassVar[int]
    note: str
    fhir_bundle: str
    sections: _containers.RepeatedCompositeFieldContainer[_summary_pb2.Section]
    finished: bool
    department: str
    conditions: _containers.RepeatedCompositeFieldContainer[_interview_pb2.Condition]
    record: str
    patient: str
    def __init__(self, note: _Optional[str] = ..., fhir_bundle: _Optional[str] = ..., sections: _Optional[_Iterable[_Union[_summary_pb2.Section, _Mapping]]] = ..., finished: _Optional[bool] = ..., department: _Optional[str] = ..., conditions: _Optional[_Iterable[_Union[_interview_pb2.Condition, _Mapping]]] = ..., record: _Optional[str] = ..., patient: _Optional[str] = ...) -> None: ...

class ParseTextRequest(_message.Message):
    __slots__ = ("text", "age_days")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    AGE_DAYS_FIELD_NUMBER: _ClassVar[int]
    text: str
    age_days: int
    def __init__(self, text: _Optional[str] = ..., age_days: _Optional[int] = ...) -> None: ...

class ParseTextResponse(_message.Message):
    __slots__ = ("mentions", "intent", "measurements", "triage", "other_mentions", "sex", "questions", "possible_age_days")
    MENTIONS_FIELD_NUMBER: _ClassVar[int]
    INTENT_FIELD_NUMBER: _ClassVar[int]
    MEASUREMENTS_FIELD_NUMBER: _ClassVar[int]
    TRIAGE_FIELD_NUMBER: _ClassVar[int]
    OTHER_MENTIONS_FIELD_NUMBER: _ClassVar[int]
    SEX_FIELD_NUMBER: _ClassVar[int]
    QUESTIONS_FIELD_NUMBER: _ClassVar[int]
    POSSIBLE_AGE_DAYS_FIELD_NUMBER: _ClassVar[int]
    mentions: _containers.RepeatedCompositeFieldContainer[Mention]
    intent: Intent
    measurements: _common_pb2.Measurements
    triage: _common_pb2.Triage
    other_mentions: _containers.RepeatedCompositeFieldContainer[Mention]
    sex: _common_pb2.Sex
    questions: _containers.RepeatedScalarFieldContainer[str]
    possible_age_days: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, mentions: _Optional[_Iterable[_Union[Mention, _Mapping]]] = ..., intent: _Optional[_Union[Intent, str]] = ..., measurements: _Optional[_Union[_common_pb2.Measurements, _Mapping]] = ..., triage: _Optional[_Union[_common_pb2.Triage, _Mapping]] = ..., other_mentions: _Optional[_Iterable[_Union[Mention, _Mapping]]] = ..., sex: _Optional[_Union[_common_pb2.Sex, str]] = ..., questions: _Optional[_Iterable[str]] = ..., possible_age_days: _Optional[_Iterable[int]] = ...) -> None: ...

class Mention(_message.Message):
    __slots__ = ("name", "status", "start", "end", "linked", "about_child", "current", "asked_about", "kind", "duration_days", "resolved", "result", "person")
    NAME_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    START_FIELD_NUMBER: _ClassVar[int]
    END_FIELD_NUMBER: _ClassVar[int]
    LINKED_FIELD_NUMBER: _ClassVar[int]
    ABOUT_CHILD_FIELD_NUMBER: _ClassVar[int]
    CURRENT_FIELD_NUMBER: _ClassVar[int]
    ASKED_ABOUT_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    DURATION_DAYS_FIELD_NUMBER: _ClassVar[int]
    RESOLVED_FIELD_NUMBER: _ClassVar[int]
    RESULT_FIELD_NUMBER: _ClassVar[int]
    PERSON_FIELD_NUMBER: _ClassVar[int]
    name: str
    status: _common_pb2.Status
    start: int
    end: int
    linked: bool
    about_child: bool
    current: bool
    asked_about: bool
    kind: MentionKind
    duration_days: float
    resolved: bool
    result: str
    person: str
    def __init__(self, name: _Optional[str] = ..., status: _Optional[_Union[_common_pb2.Status, str]] = ..., start: _Optional[int] = ..., end: _Optional[int] = ..., linked: _Optional[bool] = ..., about_child: _Optional[bool] = ..., current: _Optional[bool] = ..., asked_about: _Optional[bool] = ..., kind: _Optional[_Union[MentionKind, str]] = ..., duration_days: _Optional[float] = ..., resolved: _Optional[bool] = ..., result: _Optional[str] = ..., person: _Optional[str] = ...) -> None: ...

class ListPacksRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class ListPacksResponse(_message.Message):
    __slots__ = ("packs", "default_pack")
    PACKS_FIELD_NUMBER: _ClassVar[int]
    DEFAULT_PACK_FIELD_NUMBER: _ClassVar[int]
    packs: _containers.RepeatedCompositeFieldContainer[Pack]
    default_pack: str
    def __init__(self, packs: _Optional[_Iterable[_Union[Pack, _Mapping]]] = ..., default_pack: _Optional[str] = ...) -> None: ...

class Pack(_message.Message):
    __slots__ = ("name", "version", "symptoms", "conditions", "symptom_aliases", "condition_aliases", "condition_codes")
    class SymptomAliasesEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    class ConditionAliasesEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    class ConditionCodesEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    NAME_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    SYMPTOMS_FIELD_NUMBER: _ClassVar[int]
    CONDITIONS_FIELD_NUMBER: _ClassVar[int]
    SYMPTOM_ALIASES_FIELD_NUMBER: _ClassVar[int]
    CONDITION_ALIASES_FIELD_NUMBER: _ClassVar[int]
    CONDITION_CODES_FIELD_NUMBER: _ClassVar[int]
    name: str
    version: int
    symptoms: _containers.RepeatedScalarFieldContainer[str]
    conditions: _containers.RepeatedScalarFieldContainer[str]
    symptom_aliases: _containers.ScalarMap[str, str]
    condition_aliases: _containers.ScalarMap[str, str]
    condition_codes: _containers.ScalarMap[str, str]
    def __init__(self, name: _Optional[str] = ..., version: _Optional[int] = ..., symptoms: _Optional[_Iterable[str]] = ..., conditions: _Optional[_Iterable[str]] = ..., symptom_aliases: _Optional[_Mapping[str, str]] = ..., condition_aliases: _Optional[_Mapping[str, str]] = ..., condition_codes: _Optional[_Mapping[str, str]] = ...) -> None: ...
