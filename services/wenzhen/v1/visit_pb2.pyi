import datetime

from google.protobuf import timestamp_pb2 as _timestamp_pb2
from wenzhen.v1 import common_pb2 as _common_pb2
from wenzhen.v1 import interview_pb2 as _interview_pb2
from wenzhen.v1 import summary_pb2 as _summary_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class VisitState(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    VISIT_STATE_UNSPECIFIED: _ClassVar[VisitState]
    VISIT_STATE_WAITING: _ClassVar[VisitState]
    VISIT_STATE_BEING_SEEN: _ClassVar[VisitState]
    VISIT_STATE_SEEN: _ClassVar[VisitState]
VISIT_STATE_UNSPECIFIED: VisitState
VISIT_STATE_WAITING: VisitState
VISIT_STATE_BEING_SEEN: VisitState
VISIT_STATE_SEEN: VisitState

class Visit(_message.Message):
    __slots__ = ("interview_id", "visit_id", "state", "moved", "create_time", "revision", "urgency", "peak_urgency", "alarms", "patient", "complaint", "department", "finished", "diagnoses")
    INTERVIEW_ID_FIELD_NUMBER: _ClassVar[int]
    VISIT_ID_FIELD_NUMBER: _ClassVar[int]
    STATE_FIELD_NUMBER: _ClassVar[int]
    MOVED_FIELD_NUMBER: _ClassVar[int]
    CREATE_TIME_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    URGENCY_FIELD_NUMBER: _ClassVar[int]
    PEAK_URGENCY_FIELD_NUMBER: _ClassVar[int]
    ALARMS_FIELD_NUMBER: _ClassVar[int]
    PATIENT_FIELD_NUMBER: _ClassVar[int]
    COMPLAINT_FIELD_NUMBER: _ClassVar[int]
    DEPARTMENT_FIELD_NUMBER: _ClassVar[int]
    FINISHED_FIELD_NUMBER: _ClassVar[int]
    DIAGNOSES_FIELD_NUMBER: _ClassVar[int]
    interview_id: str
    visit_id: str
    state: VisitState
    moved: Signature
    create_time: _timestamp_pb2.Timestamp
    revision: int
    urgency: _common_pb2.Urgency
    peak_urgency: _common_pb2.Urgency
    alarms: _containers.RepeatedCompositeFieldContainer[_common_pb2.Alarm]
    patient: str
    complaint: str
    department: str
    finished: bool
    diagnoses: _containers.RepeatedCompositeFieldContainer[Diagnosis]
    def __init__(self, interview_id: _Optional[str] = ..., visit_id: _Optional[str] = ..., state: _Optional[_Union[VisitState, str]] = ..., moved: _Optional[_Union[Signature, _Mapping]] = ..., create_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., revision: _Optional[int] = ..., urgency: _Optional[_Union[_common_pb2.Urgency, str]] = ..., peak_urgency: _Optional[_Union[_common_pb2.Urgency, str]] = ..., alarms: _Optional[_Iterable[_Union[_common_pb2.Alarm, _Mapping]]] = ..., patient: _Optional[str] = ..., complaint: _Optional[str] = ..., department: _Optional[str] = ..., finished: _Optional[bool] = ..., diagnoses: _Optional[_Iterable[_Union[Diagnosis, _Mapping]]] = ...) -> None: ...

class Signature(_message.Message):
    __slots__ = ("name", "subject", "time")
    NAME_FIELD_NUMBER: _ClassVar[int]
    SUBJECT_FIELD_NUMBER: _ClassVar[int]
    TIME_FIELD_NUMBER: _ClassVar[int]
    name: str
    subject: str
    time: _timestamp_pb2.Timestamp
    def __init__(self, name: _Optional[str] = ..., subject: _Optional[str] = ..., time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class Alert(_message.Message):
    __slots__ = ("id", "interview_id", "visit_id", "alarms", "raise_time", "unsaved", "interview_gone", "acknowledged")
    ID_FIELD_NUMBER: _ClassVar[int]
    INTERVIEW_ID_FIELD_NUMBER: _ClassVar[int]
    VISIT_ID_FIELD_NUMBER: _ClassVar[int]
    ALARMS_FIELD_NUMBER: _ClassVar[int]
    RAISE_TIME_FIELD_NUMBER: _ClassVar[int]
    UNSAVED_FIELD_NUMBER: _ClassVar[int]
    INTERVIEW_GONE_FIELD_NUMBER: _ClassVar[int]
    ACKNOWLEDGED_FIELD_NUMBER: _ClassVar[int]
    id: str
    interview_id: str
    visit_id: str
    alarms: _containers.RepeatedCompositeFieldContainer[_common_pb2.Alarm]
    raise_time: _timestamp_pb2.Timestamp
    unsaved: bool
    interview_gone: bool
    acknowledged: Signature
    def __init__(self, id: _Optional[str] = ..., interview_id: _Optional[str] = ..., visit_id: _Optional[str] = ..., alarms: _Optional[_Iterable[_Union[_common_pb2.Alarm, _Mapping]]] = ..., raise_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., unsaved: _Optional[bool] = ..., interview_gone: _Optional[bool] = ..., acknowledged: _Optional[_Union[Signature, _Mapping]] = ...) -> None: ...

class Review(_message.Message):
    __slots__ = ("revision", "signed", "edits", "draft", "interview_revision", "edited_share", "diagnoses", "verdicts")
    REVISION_FIELD_NUMBER: _ClassVar[int]
    SIGNED_FIELD_NUMBER: _ClassVar[int]
    EDITS_FIELD_NUMBER: _ClassVar[int]
    DRAFT_FIELD_NUMBER: _ClassVar[int]
    INTERVIEW_REVISION_FIELD_NUMBER: _ClassVar[int]
    EDITED_SHARE_FIELD_NUMBER: _ClassVar[int]
    DIAGNOSES_FIELD_NUMBER: _ClassVar[int]
    VERDICTS_FIELD_NUMBER: _ClassVar[int]
    revision: int
    signed: Signature
    edits: _containers.RepeatedCompositeFieldContainer[_summary_pb2.Section]
    draft: _containers.RepeatedCompositeFieldContainer[_summary_pb2.Section]
    interview_revision: int
    edited_share: float
    diagnoses: _containers.RepeatedCompositeFieldContainer[Diagnosis]
    verdicts: _containers.RepeatedCompositeFieldContainer[AlarmVerdict]
    def __init__(self, revision: _Optional[int] = ..., signed: _Optional[_Union[Signature, _Mapping]] = ..., edits: _Optional[_Iterable[_Union[_summary_pb2.Section, _Mapping]]] = ..., draft: _Optional[_Iterable[_Union[_summary_pb2.Section, _Mapping]]] = ..., interview_revision: _Optional[int] = ..., edited_share: _Optional[float] = ..., diagnoses: _Optional[_Iterable[_Union[Diagnosis, _Mapping]]] = ..., verdicts: _Optional[_Iterable[_Union[AlarmVerdict, _Mapping]]] = ...) -> None: ...

class Diagnosis(_message.Message):
    __slots__ = ("name", "icd10")
    NAME_FIELD_NUMBER: _ClassVar[int]
    ICD10_FIELD_NUMBER: _ClassVar[int]
    name: str
    icd10: str
    def __init__(self, name: _Optional[str] = ..., icd10: _Optional[str] = ...) -> None: ...

class AlarmVerdict(_message.Message):
    __slots__ = ("rule", "right")
    RULE_FIELD_NUMBER: _ClassVar[int]
    RIGHT_FIELD_NUMBER: _ClassVar[int]
    rule: str
    right: bool
    def __init__(self, rule: _Optional[str] = ..., right: _Optional[bool] = ...) -> None: ...

class KeptVisit(_message.Message):
    __slots__ = ("day", "age_days", "sex", "opening", "history", "findings", "diagnoses")
    DAY_FIELD_NUMBER: _ClassVar[int]
    AGE_DAYS_FIELD_NUMBER: _ClassVar[int]
    SEX_FIELD_NUMBER: _ClassVar[int]
    OPENING_FIELD_NUMBER: _ClassVar[int]
    HISTORY_FIELD_NUMBER: _ClassVar[int]
    FINDINGS_FIELD_NUMBER: _ClassVar[int]
    DIAGNOSES_FIELD_NUMBER: _ClassVar[int]
    day: str
    age_days: int
    sex: _common_pb2.Sex
    opening: str
    history: str
    findings: _containers.RepeatedCompositeFieldContainer[_interview_pb2.Finding]
    diagnoses: _containers.RepeatedCompositeFieldContainer[Diagnosis]
    def __init__(self, day: _Optional[str] = ..., age_days: _Optional[int] = ..., sex: _Optional[_Union[_common_pb2.Sex, str]] = ..., opening: _Optional[str] = ..., history: _Optional[str] = ..., findings: _Optional[_Iterable[_Union[_interview_pb2.Finding, _Mapping]]] = ..., diagnoses: _Optional[_Iterable[_Union[Diagnosis, _Mapping]]] = ...) -> None: ...

class VisitRecord(_message.Message):
    __slots__ = ("format", "interview_id", "clinic", "visit_id", "create_microseconds", "department", "emergency", "state", "moved", "review", "alert_ids", "opener", "request_key", "published", "deleted", "call_time")
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    INTERVIEW_ID_FIELD_NUMBER: _ClassVar[int]
    CLINIC_FIELD_NUMBER: _ClassVar[int]
    VISIT_ID_FIELD_NUMBER: _ClassVar[int]
    CREATE_MICROSECONDS_FIELD_NUMBER: _ClassVar[int]
    DEPARTMENT_FIELD_NUMBER: _ClassVar[int]
    EMERGENCY_FIELD_NUMBER: _ClassVar[int]
    STATE_FIELD_NUMBER: _ClassVar[int]
    MOVED_FIELD_NUMBER: _ClassVar[int]
    REVIEW_FIELD_NUMBER: _ClassVar[int]
    ALERT_IDS_FIELD_NUMBER: _ClassVar[int]
    OPENER_FIELD_NUMBER: _ClassVar[int]
    REQUEST_KEY_FIELD_NUMBER: _ClassVar[int]
    PUBLISHED_FIELD_NUMBER: _ClassVar[int]
    DELETED_FIELD_NUMBER: _ClassVar[int]
    CALL_TIME_FIELD_NUMBER: _ClassVar[int]
    format: int
    interview_id: str
    clinic: str
    visit_id: str
    create_microseconds: int
    department: str
    emergency: bool
    state: VisitState
    moved: Signature
    review: Review
    alert_ids: _containers.RepeatedScalarFieldContainer[str]
    opener: str
    request_key: str
    published: bool
    deleted: bool
    call_time: _timestamp_pb2.Timestamp
    def __init__(self, format: _Optional[int] = ..., interview_id: _Optional[str] = ..., clinic: _Optional[str] = ..., visit_id: _Optional[str] = ..., create_microseconds: _Optional[int] = ..., department: _Optional[str] = ..., emergency: _Optional[bool] = ..., state: _Optional[_Union[VisitState, str]] = ..., moved: _Optional[_Union[Signature, _Mapping]] = ..., review: _Optional[_Union[Review, _Mapping]] = ..., alert_ids: _Optional[_Iterable[str]] = ..., opener: _Optional[str] = ..., request_key: _Optional[str] = ..., published: _Optional[bool] = ..., deleted: _Optional[bool] = ..., call_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...
