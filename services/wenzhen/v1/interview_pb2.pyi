import datetime

from google.protobuf import timestamp_pb2 as _timestamp_pb2
from wenzhen.v1 import common_pb2 as _common_pb2
from wenzhen.v1 import form_pb2 as _form_pb2
from wenzhen.v1 import summary_pb2 as _summary_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Action(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    ACTION_UNSPECIFIED: _ClassVar[Action]
    ACTION_UNDO: _ClassVar[Action]
    ACTION_FINISH: _ClassVar[Action]

class QuestionKind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    QUESTION_KIND_UNSPECIFIED: _ClassVar[QuestionKind]
    QUESTION_KIND_SYMPTOM: _ClassVar[QuestionKind]
    QUESTION_KIND_AGE: _ClassVar[QuestionKind]
    QUESTION_KIND_SCREENING: _ClassVar[QuestionKind]
    QUESTION_KIND_CLARIFICATION: _ClassVar[QuestionKind]
    QUESTION_KIND_COMPLAINT: _ClassVar[QuestionKind]
    QUESTION_KIND_HISTORY: _ClassVar[QuestionKind]
    QUESTION_KIND_SUMMARY: _ClassVar[QuestionKind]
    QUESTION_KIND_CLOSING: _ClassVar[QuestionKind]

class StopReason(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    STOP_REASON_UNSPECIFIED: _ClassVar[StopReason]
    STOP_REASON_CONFIDENT: _ClassVar[StopReason]
    STOP_REASON_POLICY: _ClassVar[StopReason]
    STOP_REASON_QUESTION_LIMIT: _ClassVar[StopReason]
    STOP_REASON_DANGER_SIGN: _ClassVar[StopReason]
    STOP_REASON_OUT_OF_SCOPE: _ClassVar[StopReason]

class Basis(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    BASIS_UNSPECIFIED: _ClassVar[Basis]
    BASIS_RECORDS: _ClassVar[Basis]
    BASIS_TABLE: _ClassVar[Basis]
ACTION_UNSPECIFIED: Action
ACTION_UNDO: Action
ACTION_FINISH: Action
QUESTION_KIND_UNSPECIFIED: QuestionKind
QUESTION_KIND_SYMPTOM: QuestionKind
QUESTION_KIND_AGE: QuestionKind
QUESTION_KIND_SCREENING: QuestionKind
QUESTION_KIND_CLARIFICATION: QuestionKind
QUESTION_KIND_COMPLAINT: QuestionKind
QUESTION_KIND_HISTORY: QuestionKind
QUESTION_KIND_SUMMARY: QuestionKind
QUESTION_KIND_CLOSING: QuestionKind
STOP_REASON_UNSPECIFIED: StopReason
STOP_REASON_CONFIDENT: StopReason
STOP_REASON_POLICY: StopReason
STOP_REASON_QUESTION_LIMIT: StopReason
STOP_REASON_DANGER_SIGN: StopReason
STOP_REASON_OUT_OF_SCOPE: StopReason
BASIS_UNSPECIFIED: Basis
BASIS_RECORDS: Basis
BASIS_TABLE: Basis

class Interview(_message.Message):
    __slots__ = ("id", "revision", "visit_id", "pack", "pack_version", "create_time", "update_time", "expire_time", "reply", "question", "result", "conditions", "findings", "signs", "measurements", "triage", "peak_urgency", "alarms", "policy_questions", "max_questions", "safety_questions", "turns", "unsaved", "staff_alerted", "unsaved_status", "unsaved_reason", "sex", "setting", "progress", "chief_complaint", "department", "time_zone")
    ID_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    VISIT_ID_FIELD_NUMBER: _ClassVar[int]
    PACK_FIELD_NUMBER: _ClassVar[int]
    PACK_VERSION_FIELD_NUMBER: _ClassVar[int]
    CREATE_TIME_FIELD_NUMBER: _ClassVar[int]
    UPDATE_TIME_FIELD_NUMBER: _ClassVar[int]
    EXPIRE_TIME_FIELD_NUMBER: _ClassVar[int]
    REPLY_FIELD_NUMBER: _ClassVar[int]
    QUESTION_FIELD_NUMBER: _ClassVar[int]
    RESULT_FIELD_NUMBER: _ClassVar[int]
    CONDITIONS_FIELD_NUMBER: _ClassVar[int]
    FINDINGS_FIELD_NUMBER: _ClassVar[int]
    SIGNS_FIELD_NUMBER: _ClassVar[int]
    MEASUREMENTS_FIELD_NUMBER: _ClassVar[int]
    TRIAGE_FIELD_NUMBER: _ClassVar[int]
    PEAK_URGENCY_FIELD_NUMBER: _ClassVar[int]
    ALARMS_FIELD_NUMBER: _ClassVar[int]
    POLICY_QUESTIONS_FIELD_NUMBER: _ClassVar[int]
    MAX_QUESTIONS_FIELD_NUMBER: _ClassVar[int]
    SAFETY_QUESTIONS_FIELD_NUMBER: _ClassVar[int]
    TURNS_FIELD_NUMBER: _ClassVar[int]
    UNSAVED_FIELD_NUMBER: _ClassVar[int]
    STAFF_ALERTED_FIELD_NUMBER: _ClassVar[int]
    UNSAVED_STATUS_FIELD_NUMBER: _ClassVar[int]
    UNSAVED_REASON_FIELD_NUMBER: _ClassVar[int]
    SEX_FIELD_NUMBER: _ClassVar[int]
    SETTING_FIELD_NUMBER: _ClassVar[int]
    PROGRESS_FIELD_NUMBER: _ClassVar[int]
    CHIEF_COMPLAINT_FIELD_NUMBER: _ClassVar[int]
    DEPARTMENT_FIELD_NUMBER: _ClassVar[int]
    TIME_ZONE_FIELD_NUMBER: _ClassVar[int]
    id: str
    revision: int
    visit_id: str
    pack: str
    pack_version: int
    create_time: _timestamp_pb2.Timestamp
    update_time: _timestamp_pb2.Timestamp
    expire_time: _timestamp_pb2.Timestamp
    reply: str
    question: Question
    result: Result
    conditions: _containers.RepeatedCompositeFieldContainer[Condition]
    findings: _containers.RepeatedCompositeFieldContainer[Finding]
    signs: _containers.RepeatedCompositeFieldContainer[Finding]
    measurements: _common_pb2.Measurements
    triage: _common_pb2.Triage
    peak_urgency: _common_pb2.Urgency
    alarms: _containers.RepeatedCompositeFieldContainer[_common_pb2.Alarm]
    policy_questions: int
    max_questions: int
    safety_questions: int
    turns: _containers.RepeatedCompositeFieldContainer[Turn]
    unsaved: bool
    staff_alerted: bool
    unsaved_status: str
    unsaved_reason: str
    sex: _common_pb2.Sex
    setting: _common_pb2.Setting
    progress: Progress
    chief_complaint: str
    department: str
    time_zone: str
    def __init__(self, id: _Optional[str] = ..., revision: _Optional[int] = ..., visit_id: _Optional[str] = ..., pack: _Optional[str] = ..., pack_version: _Optional[int] = ..., create_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., update_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., expire_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., reply: _Optional[str] = ..., question: _Optional[_Union[Question, _Mapping]] = ..., result: _Optional[_Union[Result, _Mapping]] = ..., conditions: _Optional[_Iterable[_Union[Condition, _Mapping]]] = ..., findings: _Optional[_Iterable[_Union[Finding, _Mapping]]] = ..., signs: _Optional[_Iterable[_Union[Finding, _Mapping]]] = ..., measurements: _Optional[_Union[_common_pb2.Measurements, _Mapping]] = ..., triage: _Optional[_Union[_common_pb2.Triage, _Mapping]] = ..., peak_urgency: _Optional[_Union[_common_pb2.Urgency, str]] = ..., alarms: _Optional[_Iterable[_Union[_common_pb2.Alarm, _Mapping]]] = ..., policy_questions: _Optional[int] = ..., max_questions: _Optional[int] = ..., safety_questions: _Optional[int] = ..., turns: _Optional[_Iterable[_Union[Turn, _Mapping]]] = ..., unsaved: _Optional[bool] = ..., staff_alerted: _Optional[bool] = ..., unsaved_status: _Optional[str] = ..., unsaved_reason: _Optional[str] = ..., sex: _Optional[_Union[_common_pb2.Sex, str]] = ..., setting: _Optional[_Union[_common_pb2.Setting, str]] = ..., progress: _Optional[_Union[Progress, _Mapping]] = ..., chief_complaint: _Optional[str] = ..., department: _Optional[str] = ..., time_zone: _Optional[str] = ...) -> None: ...

class Progress(_message.Message):
    __slots__ = ("answered", "remaining")
    ANSWERED_FIELD_NUMBER: _ClassVar[int]
    REMAINING_FIELD_NUMBER: _ClassVar[int]
    answered: int
    remaining: int
    def __init__(self, answered: _Optional[int] = ..., remaining: _Optional[int] = ...) -> None: ...

class Turn(_message.Message):
    __slots__ = ("number", "time", "text", "option", "action", "form", "said", "findings", "signs", "measurements", "correction", "undoes", "undone", "reply", "remark", "advice", "progress", "question", "result", "conditions", "triage", "side_answer", "answer", "withdrawn", "suspected")
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    TIME_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    OPTION_FIELD_NUMBER: _ClassVar[int]
    ACTION_FIELD_NUMBER: _ClassVar[int]
    FORM_FIELD_NUMBER: _ClassVar[int]
    SAID_FIELD_NUMBER: _ClassVar[int]
    FINDINGS_FIELD_NUMBER: _ClassVar[int]
    SIGNS_FIELD_NUMBER: _ClassVar[int]
    MEASUREMENTS_FIELD_NUMBER: _ClassVar[int]
    CORRECTION_FIELD_NUMBER: _ClassVar[int]
    UNDOES_FIELD_NUMBER: _ClassVar[int]
    UNDONE_FIELD_NUMBER: _ClassVar[int]
    REPLY_FIELD_NUMBER: _ClassVar[int]
    REMARK_FIELD_NUMBER: _ClassVar[int]
    ADVICE_FIELD_NUMBER: _ClassVar[int]
    PROGRESS_FIELD_NUMBER: _ClassVar[int]
    QUESTION_FIELD_NUMBER: _ClassVar[int]
    RESULT_FIELD_NUMBER: _ClassVar[int]
    CONDITIONS_FIELD_NUMBER: _ClassVar[int]
    TRIAGE_FIELD_NUMBER: _ClassVar[int]
    SIDE_ANSWER_FIELD_NUMBER: _ClassVar[int]
    ANSWER_FIELD_NUMBER: _ClassVar[int]
    WITHDRAWN_FIELD_NUMBER: _ClassVar[int]
    SUSPECTED_FIELD_NUMBER: _ClassVar[int]
    number: int
    time: _timestamp_pb2.Timestamp
    text: str
    option: _common_pb2.Status
    action: Action
    form: _form_pb2.Form
    said: str
    findings: _containers.RepeatedCompositeFieldContainer[Finding]
    signs: _containers.RepeatedCompositeFieldContainer[Finding]
    measurements: _common_pb2.Measurements
    correction: bool
    undoes: int
    undone: bool
    reply: str
    remark: str
    advice: str
    progress: Progress
    question: Question
    result: Result
    conditions: _containers.RepeatedCompositeFieldContainer[Condition]
    triage: _common_pb2.Triage
    side_answer: SideAnswer
    answer: _common_pb2.Status
    withdrawn: _containers.RepeatedScalarFieldContainer[str]
    suspected: bool
    def __init__(self, number: _Optional[int] = ..., time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., text: _Optional[str] = ..., option: _Optional[_Union[_common_pb2.Status, str]] = ..., action: _Optional[_Union[Action, str]] = ..., form: _Optional[_Union[_form_pb2.Form, _Mapping]] = ..., said: _Optional[str] = ..., findings: _Optional[_Iterable[_Union[Finding, _Mapping]]] = ..., signs: _Optional[_Iterable[_Union[Finding, _Mapping]]] = ..., measurements: _Optional[_Union[_common_pb2.Measurements, _Mapping]] = ..., correction: _Optional[bool] = ..., undoes: _Optional[int] = ..., undone: _Optional[bool] = ..., reply: _Optional[str] = ..., remark: _Optional[str] = ..., advice: _Optional[str] = ..., progress: _Optional[_Union[Progress, _Mapping]] = ..., question: _Optional[_Union[Question, _Mapping]] = ..., result: _Optional[_Union[Result, _Mapping]] = ..., conditions: _Optional[_Iterable[_Union[Condition, _Mapping]]] = ..., triage: _Optional[_Union[_common_pb2.Triage, _Mapping]] = ..., side_answer: _Optional[_Union[SideAnswer, _Mapping]] = ..., answer: _Optional[_Union[_common_pb2.Status, str]] = ..., withdrawn: _Optional[_Iterable[str]] = ..., suspected: _Optional[bool] = ...) -> None: ...

class Question(_message.Message):
    __slots__ = ("kind", "symptom", "text", "options", "repeated", "last_try", "signs", "id", "title", "fields", "read_back")
    KIND_FIELD_NUMBER: _ClassVar[int]
    SYMPTOM_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    REPEATED_FIELD_NUMBER: _ClassVar[int]
    LAST_TRY_FIELD_NUMBER: _ClassVar[int]
    SIGNS_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    FIELDS_FIELD_NUMBER: _ClassVar[int]
    READ_BACK_FIELD_NUMBER: _ClassVar[int]
    kind: QuestionKind
    symptom: str
    text: str
    options: _containers.RepeatedCompositeFieldContainer[Option]
    repeated: bool
    last_try: bool
    signs: _containers.RepeatedScalarFieldContainer[str]
    id: str
    title: str
    fields: _containers.RepeatedCompositeFieldContainer[_form_pb2.Field]
    read_back: _containers.RepeatedCompositeFieldContainer[_summary_pb2.Section]
    def __init__(self, kind: _Optional[_Union[QuestionKind, str]] = ..., symptom: _Optional[str] = ..., text: _Optional[str] = ..., options: _Optional[_Iterable[_Union[Option, _Mapping]]] = ..., repeated: _Optional[bool] = ..., last_try: _Optional[bool] = ..., signs: _Optional[_Iterable[str]] = ..., id: _Optional[str] = ..., title: _Optional[str] = ..., fields: _Optional[_Iterable[_Union[_form_pb2.Field, _Mapping]]] = ..., read_back: _Optional[_Iterable[_Union[_summary_pb2.Section, _Mapping]]] = ...) -> None: ...

class Option(_message.Message):
    __slots__ = ("status", "label")
    STATUS_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    status: _common_pb2.Status
    label: str
    def __init__(self, status: _Optional[_Union[_common_pb2.Status, str]] = ..., label: _Optional[str] = ...) -> None: ...

class Result(_message.Message):
    __slots__ = ("stop_reason", "ended_early", "safety_advice", "next_step", "read_back")
    STOP_REASON_FIELD_NUMBER: _ClassVar[int]
    ENDED_EARLY_FIELD_NUMBER: _ClassVar[int]
    SAFETY_ADVICE_FIELD_NUMBER: _ClassVar[int]
    NEXT_STEP_FIELD_NUMBER: _ClassVar[int]
    READ_BACK_FIELD_NUMBER: _ClassVar[int]
    stop_reason: StopReason
    ended_early: bool
    safety_advice: str
    next_step: str
    read_back: _containers.RepeatedCompositeFieldContainer[_summary_pb2.Section]
    def __init__(self, stop_reason: _Optional[_Union[StopReason, str]] = ..., ended_early: _Optional[bool] = ..., safety_advice: _Optional[str] = ..., next_step: _Optional[str] = ..., read_back: _Optional[_Iterable[_Union[_summary_pb2.Section, _Mapping]]] = ...) -> None: ...

class Condition(_message.Message):
    __slots__ = ("name", "probability", "icd10", "basis", "not_to_be_missed")
    NAME_FIELD_NUMBER: _ClassVar[int]
    PROBABILITY_FIELD_NUMBER: _ClassVar[int]
    ICD10_FIELD_NUMBER: _ClassVar[int]
    BASIS_FIELD_NUMBER: _ClassVar[int]
    NOT_TO_BE_MISSED_FIELD_NUMBER: _ClassVar[int]
    name: str
    probability: float
    icd10: str
    basis: Basis
    not_to_be_missed: bool
    def __init__(self, name: _Optional[str] = ..., probability: _Optional[float] = ..., icd10: _Optional[str] = ..., basis: _Optional[_Union[Basis, str]] = ..., not_to_be_missed: _Optional[bool] = ...) -> None: ...

class Finding(_message.Message):
    __slots__ = ("name", "status", "asked", "turn", "start", "end", "suspected", "duration_days", "resolved")
    NAME_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    ASKED_FIELD_NUMBER: _ClassVar[int]
    TURN_FIELD_NUMBER: _ClassVar[int]
    START_FIELD_NUMBER: _ClassVar[int]
    END_FIELD_NUMBER: _ClassVar[int]
    SUSPECTED_FIELD_NUMBER: _ClassVar[int]
    DURATION_DAYS_FIELD_NUMBER: _ClassVar[int]
    RESOLVED_FIELD_NUMBER: _ClassVar[int]
    name: str
    status: _common_pb2.Status
    asked: bool
    turn: int
    start: int
    end: int
    suspected: bool
    duration_days: float
    resolved: bool
    def __init__(self, name: _Optional[str] = ..., status: _Optional[_Union[_common_pb2.Status, str]] = ..., asked: _Optional[bool] = ..., turn: _Optional[int] = ..., start: _Optional[int] = ..., end: _Optional[int] = ..., suspected: _Optional[bool] = ..., duration_days: _Optional[float] = ..., resolved: _Optional[bool] = ...) -> None: ...

class SideAnswer(_message.Message):
    __slots__ = ("text", "source", "question", "offered_questions", "notice")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    QUESTION_FIELD_NUMBER: _ClassVar[int]
    OFFERED_QUESTIONS_FIELD_NUMBER: _ClassVar[int]
    NOTICE_FIELD_NUMBER: _ClassVar[int]
    text: str
    source: str
    question: str
    offered_questions: _containers.RepeatedScalarFieldContainer[str]
    notice: str
    def __init__(self, text: _Optional[str] = ..., source: _Optional[str] = ..., question: _Optional[str] = ..., offered_questions: _Optional[_Iterable[str]] = ..., notice: _Optional[str] = ...) -> None: ...
