from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Status(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    STATUS_UNSPECIFIED: _ClassVar[Status]
    STATUS_PRESENT: _ClassVar[Status]
    STATUS_ABSENT: _ClassVar[Status]
    STATUS_UNSURE: _ClassVar[Status]

class Urgency(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    URGENCY_UNSPECIFIED: _ClassVar[Urgency]
    URGENCY_ROUTINE: _ClassVar[Urgency]
    URGENCY_SOON: _ClassVar[Urgency]
    URGENCY_EMERGENCY: _ClassVar[Urgency]

class Sex(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    SEX_UNSPECIFIED: _ClassVar[Sex]
    SEX_MALE: _ClassVar[Sex]
    SEX_FEMALE: _ClassVar[Sex]

class Setting(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    SETTING_UNSPECIFIED: _ClassVar[Setting]
    SETTING_HOME: _ClassVar[Setting]
    SETTING_WAITING_ROOM: _ClassVar[Setting]
STATUS_UNSPECIFIED: Status
STATUS_PRESENT: Status
STATUS_ABSENT: Status
STATUS_UNSURE: Status
URGENCY_UNSPECIFIED: Urgency
URGENCY_ROUTINE: Urgency
URGENCY_SOON: Urgency
URGENCY_EMERGENCY: Urgency
SEX_UNSPECIFIED: Sex
SEX_MALE: Sex
SEX_FEMALE: Sex
SETTING_UNSPECIFIED: Setting
SETTING_HOME: Setting
SETTING_WAITING_ROOM: Setting

class Alarm(_message.Message):
    __slots__ = ("rule", "name", "urgency", "source")
    RULE_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    URGENCY_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    rule: str
    name: str
    urgency: Urgency
    source: str
    def __init__(self, rule: _Optional[str] = ..., name: _Optional[str] = ..., urgency: _Optional[_Union[Urgency, str]] = ..., source: _Optional[str] = ...) -> None: ...

class Triage(_message.Message):
    __slots__ = ("urgency", "alarms", "advice", "rules_version")
    URGENCY_FIELD_NUMBER: _ClassVar[int]
    ALARMS_FIELD_NUMBER: _ClassVar[int]
    ADVICE_FIELD_NUMBER: _ClassVar[int]
    RULES_VERSION_FIELD_NUMBER: _ClassVar[int]
    urgency: Urgency
    alarms: _containers.RepeatedCompositeFieldContainer[Alarm]
    advice: str
    rules_version: str
    def __init__(self, urgency: _Optional[_Union[Urgency, str]] = ..., alarms: _Optional[_Iterable[_Union[Alarm, _Mapping]]] = ..., advice: _Optional[str] = ..., rules_version: _Optional[str] = ...) -> None: ...

class Measurements(_message.Message):
    __slots__ = ("age_days", "temperature_c", "duration_days", "breaths_per_minute", "weight_kg")
    AGE_DAYS_FIELD_NUMBER: _ClassVar[int]
    TEMPERATURE_C_FIELD_NUMBER: _ClassVar[int]
    DURATION_DAYS_FIELD_NUMBER: _ClassVar[int]
    BREATHS_PER_MINUTE_FIELD_NUMBER: _ClassVar[int]
    WEIGHT_KG_FIELD_NUMBER: _ClassVar[int]
    age_days: int
    temperature_c: float
    duration_days: float
    breaths_per_minute: int
    weight_kg: float
    def __init__(self, age_days: _Optional[int] = ..., temperature_c: _Optional[float] = ..., duration_days: _Optional[float] = ..., breaths_per_minute: _Optional[int] = ..., weight_kg: _Optional[float] = ...) -> None: ...
