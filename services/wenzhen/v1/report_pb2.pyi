from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Report(_message.Message):
    __slots__ = ("first_day", "last_day", "total", "days", "departments", "exits", "minutes", "diagnoses", "alarms")
    FIRST_DAY_FIELD_NUMBER: _ClassVar[int]
    LAST_DAY_FIELD_NUMBER: _ClassVar[int]
    TOTAL_FIELD_NUMBER: _ClassVar[int]
    DAYS_FIELD_NUMBER: _ClassVar[int]
    DEPARTMENTS_FIELD_NUMBER: _ClassVar[int]
    EXITS_FIELD_NUMBER: _ClassVar[int]
    MINUTES_FIELD_NUMBER: _ClassVar[int]
    DIAGNOSES_FIELD_NUMBER: _ClassVar[int]
    ALARMS_FIELD_NUMBER: _ClassVar[int]
    first_day: str
    last_day: str
    total: Figures
    days: _containers.RepeatedCompositeFieldContainer[Figures]
    departments: _containers.RepeatedCompositeFieldContainer[Figures]
    exits: _containers.RepeatedCompositeFieldContainer[Count]
    minutes: _containers.RepeatedCompositeFieldContainer[Count]
    diagnoses: _containers.RepeatedCompositeFieldContainer[Count]
    alarms: _containers.RepeatedCompositeFieldContainer[Count]
    def __init__(self, first_day: _Optional[str] = ..., last_day: _Optional[str] = ..., total: _Optional[_Union[Figures, _Mapping]] = ..., days: _Optional[_Iterable[_Union[Figures, _Mapping]]] = ..., departments: _Optional[_Iterable[_Union[Figures, _Mapping]]] = ..., exits: _Optional[_Iterable[_Union[Count, _Mapping]]] = ..., minutes: _Optional[_Iterable[_Union[Count, _Mapping]]] = ..., diagnoses: _Optional[_Iterable[_Union[Count, _Mapping]]] = ..., alarms: _Optional[_Iterable[_Union[Count, _Mapping]]] = ...) -> None: ...

class Figures(_message.Message):
    __slots__ = ("name", "visits", "completed", "median_minutes", "diagnosed", "agreed_first", "agreed_top3", "reviewed", "edited", "mean_edited_share", "alarms", "alarms_judged", "alarms_right", "acknowledged", "median_acknowledge_seconds", "longest_acknowledge_seconds")
    NAME_FIELD_NUMBER: _ClassVar[int]
    VISITS_FIELD_NUMBER: _ClassVar[int]
    COMPLETED_FIELD_NUMBER: _ClassVar[int]
    MEDIAN_MINUTES_FIELD_NUMBER: _ClassVar[int]
    DIAGNOSED_FIELD_NUMBER: _ClassVar[int]
    AGREED_FIRST_FIELD_NUMBER: _ClassVar[int]
    AGREED_TOP3_FIELD_NUMBER: _ClassVar[int]
    REVIEWED_FIELD_NUMBER: _ClassVar[int]
    EDITED_FIELD_NUMBER: _ClassVar[int]
    MEAN_EDITED_SHARE_FIELD_NUMBER: _ClassVar[int]
    ALARMS_FIELD_NUMBER: _ClassVar[int]
    ALARMS_JUDGED_FIELD_NUMBER: _ClassVar[int]
    ALARMS_RIGHT_FIELD_NUMBER: _ClassVar[int]
    ACKNOWLEDGED_FIELD_NUMBER: _ClassVar[int]
    MEDIAN_ACKNOWLEDGE_SECONDS_FIELD_NUMBER: _ClassVar[int]
    LONGEST_ACKNOWLEDGE_SECONDS_FIELD_NUMBER: _ClassVar[int]
    name: str
    visits: int
    completed: int
    median_minutes: float
    diagnosed: int
    agreed_first: int
    agreed_top3: int
    reviewed: int
    edited: int
    mean_edited_share: float
    alarms: int
    alarms_judged: int
    alarms_right: int
    acknowledged: int
    median_acknowledge_seconds: float
    longest_acknowledge_seconds: float
    def __init__(self, name: _Optional[str] = ..., visits: _Optional[int] = ..., completed: _Optional[int] = ..., median_minutes: _Optional[float] = ..., diagnosed: _Optional[int] = ..., agreed_first: _Optional[int] = ..., agreed_top3: _Optional[int] = ..., reviewed: _Optional[int] = ..., edited: _Optional[int] = ..., mean_edited_share: _Optional[float] = ..., alarms: _Optional[int] = ..., alarms_judged: _Optional[int] = ..., alarms_right: _Optional[int] = ..., acknowledged: _Optional[int] = ..., median_acknowledge_seconds: _Optional[float] = ..., longest_acknowledge_seconds: _Optional[float] = ...) -> None: ...

class Count(_message.Message):
    __slots__ = ("name", "count", "hits")
    NAME_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    HITS_FIELD_NUMBER: _ClassVar[int]
    name: str
    count: int
    hits: int
    def __init__(self, name: _Optional[str] = ..., count: _Optional[int] = ..., hits: _Optional[int] = ...) -> None: ...

class OutcomeRecord(_message.Message):
    __slots__ = ("format", "day", "department", "acknowledge_seconds", "completed", "exit", "minutes", "diagnosis", "rank", "edited_share", "alarms", "right_alarms", "wrong_alarms")
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    DAY_FIELD_NUMBER: _ClassVar[int]
    DEPARTMENT_FIELD_NUMBER: _ClassVar[int]
    ACKNOWLEDGE_SECONDS_FIELD_NUMBER: _ClassVar[int]
    COMPLETED_FIELD_NUMBER: _ClassVar[int]
    EXIT_FIELD_NUMBER: _ClassVar[int]
    MINUTES_FIELD_NUMBER: _ClassVar[int]
    DIAGNOSIS_FIELD_NUMBER: _ClassVar[int]
    RANK_FIELD_NUMBER: _ClassVar[int]
    EDITED_SHARE_FIELD_NUMBER: _ClassVar[int]
    ALARMS_FIELD_NUMBER: _ClassVar[int]
    RIGHT_ALARMS_FIELD_NUMBER: _ClassVar[int]
    WRONG_ALARMS_FIELD_NUMBER: _ClassVar[int]
    format: int
    day: str
    department: str
    acknowledge_seconds: float
    completed: bool
    exit: str
    minutes: float
    diagnosis: str
    rank: int
    edited_share: float
    alarms: int
    right_alarms: _containers.RepeatedScalarFieldContainer[str]
    wrong_alarms: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, format: _Optional[int] = ..., day: _Optional[str] = ..., department: _Optional[str] = ..., acknowledge_seconds: _Optional[float] = ..., completed: _Optional[bool] = ..., exit: _Optional[str] = ..., minutes: _Optional[float] = ..., diagnosis: _Optional[str] = ..., rank: _Optional[int] = ..., edited_share: _Optional[float] = ..., alarms: _Optional[int] = ..., right_alarms: _Optional[_Iterable[str]] = ..., wrong_alarms: _Optional[_Iterable[str]] = ...) -> None: ...
