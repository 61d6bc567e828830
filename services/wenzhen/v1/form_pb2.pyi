from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class FieldKind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    FIELD_KIND_UNSPECIFIED: _ClassVar[FieldKind]
    FIELD_KIND_CHOICE: _ClassVar[FieldKind]
    FIELD_KIND_SEVERAL: _ClassVar[FieldKind]
    FIELD_KIND_NUMBER: _ClassVar[FieldKind]
    FIELD_KIND_DURATION: _ClassVar[FieldKind]
    FIELD_KIND_TEXT: _ClassVar[FieldKind]
FIELD_KIND_UNSPECIFIED: FieldKind
FIELD_KIND_CHOICE: FieldKind
FIELD_KIND_SEVERAL: FieldKind
FIELD_KIND_NUMBER: FieldKind
FIELD_KIND_DURATION: FieldKind
FIELD_KIND_TEXT: FieldKind

class Field(_message.Message):
    __slots__ = ("id", "kind", "label", "choices", "unit", "minimum", "maximum", "step", "placeholder")
    ID_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    CHOICES_FIELD_NUMBER: _ClassVar[int]
    UNIT_FIELD_NUMBER: _ClassVar[int]
    MINIMUM_FIELD_NUMBER: _ClassVar[int]
    MAXIMUM_FIELD_NUMBER: _ClassVar[int]
    STEP_FIELD_NUMBER: _ClassVar[int]
    PLACEHOLDER_FIELD_NUMBER: _ClassVar[int]
    id: str
    kind: FieldKind
    label: str
    choices: _containers.RepeatedCompositeFieldContainer[Choice]
    unit: str
    minimum: float
    maximum: float
    step: float
    placeholder: str
    def __init__(self, id: _Optional[str] = ..., kind: _Optional[_Union[FieldKind, str]] = ..., label: _Optional[str] = ..., choices: _Optional[_Iterable[_Union[Choice, _Mapping]]] = ..., unit: _Optional[str] = ..., minimum: _Optional[float] = ..., maximum: _Optional[float] = ..., step: _Optional[float] = ..., placeholder: _Optional[str] = ...) -> None: ...

class Choice(_message.Message):
    __slots__ = ("id", "label", "exclusive")
    ID_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    EXCLUSIVE_FIELD_NUMBER: _ClassVar[int]
    id: str
    label: str
    exclusive: bool
    def __init__(self, id: _Optional[str] = ..., label: _Optional[str] = ..., exclusive: _Optional[bool] = ...) -> None: ...

class Form(_message.Message):
    __slots__ = ("answers", "remark")
    ANSWERS_FIELD_NUMBER: _ClassVar[int]
    REMARK_FIELD_NUMBER: _ClassVar[int]
    answers: _containers.RepeatedCompositeFieldContainer[FieldAnswer]
    remark: str
    def __init__(self, answers: _Optional[_Iterable[_Union[FieldAnswer, _Mapping]]] = ..., remark: _Optional[str] = ...) -> None: ...

class FieldAnswer(_message.Message):
    __slots__ = ("field", "choices", "number", "days", "text", "unsure")
    FIELD_FIELD_NUMBER: _ClassVar[int]
    CHOICES_FIELD_NUMBER: _ClassVar[int]
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    DAYS_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    UNSURE_FIELD_NUMBER: _ClassVar[int]
    field: str
    choices: _containers.RepeatedScalarFieldContainer[str]
    number: float
    days: float
    text: str
    unsure: bool
    def __init__(self, field: _Optional[str] = ..., choices: _Optional[_Iterable[str]] = ..., number: _Optional[float] = ..., days: _Optional[float] = ..., text: _Optional[str] = ..., unsure: _Optional[bool] = ...) -> None: ...
