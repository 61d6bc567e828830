import datetime

from google.protobuf import timestamp_pb2 as _timestamp_pb2
from wenzhen.v1 import common_pb2 as _common_pb2
from wenzhen.v1 import interview_pb2 as _interview_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class InterviewRecord(_message.Message):
    __slots__ = ("format", "id", "visit_id", "pack", "pack_version", "max_questions", "skip_triage", "expire_time", "turns", "requests", "turn_records", "takes_history", "setting")
    class RequestsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: int
        def __init__(self, key: _Optional[str] = ..., value: _Optional[int] = ...) -> None: ...
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    VISIT_ID_FIELD_NUMBER: _ClassVar[int]
    PACK_FIELD_NUMBER: _ClassVar[int]
    PACK_VERSION_FIELD_NUMBER: _ClassVar[int]
    MAX_QUESTIONS_FIELD_NUMBER: _ClassVar[int]
    SKIP_TRIAGE_FIELD_NUMBER: _ClassVar[int]
    EXPIRE_TIME_FIELD_NUMBER: _ClassVar[int]
    TURNS_FIELD_NUMBER: _ClassVar[int]
    REQUESTS_FIELD_NUMBER: _ClassVar[int]
    TURN_RECORDS_FIELD_NUMBER: _ClassVar[int]
    TAKES_HISTORY_FIELD_NUMBER: _ClassVar[int]
    SETTING_FIELD_NUMBER: _ClassVar[int]
    format: int
    id: str
    visit_id: str
    pack: str
    pack_version: int
    max_questions: int
    skip_triage: bool
    expire_time: _timestamp_pb2.Timestamp
    turns: _containers.RepeatedCompositeFieldContainer[_interview_pb2.Turn]
    requests: _containers.ScalarMap[str, int]
    turn_records: _containers.RepeatedCompositeFieldContainer[TurnRecord]
    takes_history: bool
    setting: _common_pb2.Setting
    def __init__(self, format: _Optional[int] = ..., id: _Optional[str] = ..., visit_id: _Optional[str] = ..., pack: _Optional[str] = ..., pack_version: _Optional[int] = ..., max_questions: _Optional[int] = ..., skip_triage: _Optional[bool] = ..., expire_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., turns: _Optional[_Iterable[_Union[_interview_pb2.Turn, _Mapping]]] = ..., requests: _Optional[_Mapping[str, int]] = ..., turn_records: _Optional[_Iterable[_Union[TurnRecord, _Mapping]]] = ..., takes_history: _Optional[bool] = ..., setting: _Optional[_Union[_common_pb2.Setting, str]] = ...) -> None: ...

class TurnRecord(_message.Message):
    __slots__ = ("facts", "stage", "chief_complaint", "department", "duration_days")
    FACTS_FIELD_NUMBER: _ClassVar[int]
    STAGE_FIELD_NUMBER: _ClassVar[int]
    CHIEF_COMPLAINT_FIELD_NUMBER: _ClassVar[int]
    DEPARTMENT_FIELD_NUMBER: _ClassVar[int]
    DURATION_DAYS_FIELD_NUMBER: _ClassVar[int]
    facts: str
    stage: str
    chief_complaint: str
    department: str
    duration_days: float
    def __init__(self, facts: _Optional[str] = ..., stage: _Optional[str] = ..., chief_complaint: _Optional[str] = ..., department: _Optional[str] = ..., duration_days: _Optional[float] = ...) -> None: ...
