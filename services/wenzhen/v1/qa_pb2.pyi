import datetime

from google.protobuf import timestamp_pb2 as _timestamp_pb2
from wenzhen.v1 import common_pb2 as _common_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Stage(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    STAGE_UNSPECIFIED: _ClassVar[Stage]
    STAGE_RETRIEVAL: _ClassVar[Stage]
    STAGE_MATCHER: _ClassVar[Stage]
    STAGE_DEEP: _ClassVar[Stage]
STAGE_UNSPECIFIED: Stage
STAGE_RETRIEVAL: Stage
STAGE_MATCHER: Stage
STAGE_DEEP: Stage

class RankRequest(_message.Message):
    __slots__ = ("question", "candidates", "depth", "rerank_all", "age_days")
    QUESTION_FIELD_NUMBER: _ClassVar[int]
    CANDIDATES_FIELD_NUMBER: _ClassVar[int]
    DEPTH_FIELD_NUMBER: _ClassVar[int]
    RERANK_ALL_FIELD_NUMBER: _ClassVar[int]
    AGE_DAYS_FIELD_NUMBER: _ClassVar[int]
    question: str
    candidates: _containers.RepeatedScalarFieldContainer[str]
    depth: int
    rerank_all: bool
    age_days: int
    def __init__(self, question: _Optional[str] = ..., candidates: _Optional[_Iterable[str]] = ..., depth: _Optional[int] = ..., rerank_all: _Optional[bool] = ..., age_days: _Optional[int] = ...) -> None: ...

class ScoredCandidate(_message.Message):
    __slots__ = ("score", "stage", "truncated")
    SCORE_FIELD_NUMBER: _ClassVar[int]
    STAGE_FIELD_NUMBER: _ClassVar[int]
    TRUNCATED_FIELD_NUMBER: _ClassVar[int]
    score: float
    stage: Stage
    truncated: bool
    def __init__(self, score: _Optional[float] = ..., stage: _Optional[_Union[Stage, str]] = ..., truncated: _Optional[bool] = ...) -> None: ...

class RankResponse(_message.Message):
    __slots__ = ("candidates", "triage", "model_version", "unavailable")
    CANDIDATES_FIELD_NUMBER: _ClassVar[int]
    TRIAGE_FIELD_NUMBER: _ClassVar[int]
    MODEL_VERSION_FIELD_NUMBER: _ClassVar[int]
    UNAVAILABLE_FIELD_NUMBER: _ClassVar[int]
    candidates: _containers.RepeatedCompositeFieldContainer[ScoredCandidate]
    triage: _common_pb2.Triage
    model_version: int
    unavailable: str
    def __init__(self, candidates: _Optional[_Iterable[_Union[ScoredCandidate, _Mapping]]] = ..., triage: _Optional[_Union[_common_pb2.Triage, _Mapping]] = ..., model_version: _Optional[int] = ..., unavailable: _Optional[str] = ...) -> None: ...

class AskRequest(_message.Message):
    __slots__ = ("question", "age_days", "max_answers", "min_confidence", "depth", "rerank_all")
    QUESTION_FIELD_NUMBER: _ClassVar[int]
    AGE_DAYS_FIELD_NUMBER: _ClassVar[int]
    MAX_ANSWERS_FIELD_NUMBER: _ClassVar[int]
    MIN_CONFIDENCE_FIELD_NUMBER: _ClassVar[int]
    DEPTH_FIELD_NUMBER: _ClassVar[int]
    RERANK_ALL_FIELD_NUMBER: _ClassVar[int]
    question: str
    age_days: int
    max_answers: int
    min_confidence: float
    depth: int
    rerank_all: bool
    def __init__(self, question: _Optional[str] = ..., age_days: _Optional[int] = ..., max_answers: _Optional[int] = ..., min_confidence: _Optional[float] = ..., depth: _Optional[int] = ..., rerank_all: _Optional[bool] = ...) -> None: ...

class BankAnswer(_message.Message):
    __slots__ = ("text", "source", "confidence", "id", "question", "stage", "truncated")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    CONFIDENCE_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    QUESTION_FIELD_NUMBER: _ClassVar[int]
    STAGE_FIELD_NUMBER: _ClassVar[int]
    TRUNCATED_FIELD_NUMBER: _ClassVar[int]
    text: str
    source: str
    confidence: float
    id: str
    question: str
    stage: Stage
    truncated: bool
    def __init__(self, text: _Optional[str] = ..., source: _Optional[str] = ..., confidence: _Optional[float] = ..., id: _Optional[str] = ..., question: _Optional[str] = ..., stage: _Optional[_Union[Stage, str]] = ..., truncated: _Optional[bool] = ...) -> None: ...

class OfferedQuestion(_message.Message):
    __slots__ = ("id", "question")
    ID_FIELD_NUMBER: _ClassVar[int]
    QUESTION_FIELD_NUMBER: _ClassVar[int]
    id: str
    question: str
    def __init__(self, id: _Optional[str] = ..., question: _Optional[str] = ...) -> None: ...

class AskResponse(_message.Message):
    __slots__ = ("answers", "triage", "model_version", "unavailable", "offered", "bank_warning")
    ANSWERS_FIELD_NUMBER: _ClassVar[int]
    TRIAGE_FIELD_NUMBER: _ClassVar[int]
    MODEL_VERSION_FIELD_NUMBER: _ClassVar[int]
    UNAVAILABLE_FIELD_NUMBER: _ClassVar[int]
    OFFERED_FIELD_NUMBER: _ClassVar[int]
    BANK_WARNING_FIELD_NUMBER: _ClassVar[int]
    answers: _containers.RepeatedCompositeFieldContainer[BankAnswer]
    triage: _common_pb2.Triage
    model_version: int
    unavailable: str
    offered: _containers.RepeatedCompositeFieldContainer[OfferedQuestion]
    bank_warning: str
    def __init__(self, answers: _Optional[_Iterable[_Union[BankAnswer, _Mapping]]] = ..., triage: _Optional[_Union[_common_pb2.Triage, _Mapping]] = ..., model_version: _Optional[int] = ..., unavailable: _Optional[str] = ..., offered: _Optional[_Iterable[_Union[OfferedQuestion, _Mapping]]] = ..., bank_warning: _Optional[str] = ...) -> None: ...

class ListUnansweredRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class UnansweredQuestion(_message.Message):
    __slots__ = ("question", "count", "last_ask_time", "offered")
    QUESTION_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    LAST_ASK_TIME_FIELD_NUMBER: _ClassVar[int]
    OFFERED_FIELD_NUMBER: _ClassVar[int]
    question: str
    count: int
    last_ask_time: _timestamp_pb2.Timestamp
    offered: _containers.RepeatedCompositeFieldContainer[OfferedQuestion]
    def __init__(self, question: _Optional[str] = ..., count: _Optional[int] = ..., last_ask_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., offered: _Optional[_Iterable[_Union[OfferedQuestion, _Mapping]]] = ...) -> None: ...

class ListUnansweredResponse(_message.Message):
    __slots__ = ("questions", "bank_warning")
    QUESTIONS_FIELD_NUMBER: _ClassVar[int]
    BANK_WARNING_FIELD_NUMBER: _ClassVar[int]
    questions: _containers.RepeatedCompositeFieldContainer[UnansweredQuestion]
    bank_warning: str
    def __init__(self, questions: _Optional[_Iterable[_Union[UnansweredQuestion, _Mapping]]] = ..., bank_warning: _Optional[str] = ...) -> None: ...

class ExplainRequest(_message.Message):
    __slots__ = ("question", "answer", "age_days")
    QUESTION_FIELD_NUMBER: _ClassVar[int]
    ANSWER_FIELD_NUMBER: _ClassVar[int]
    AGE_DAYS_FIELD_NUMBER: _ClassVar[int]
    question: str
    answer: str
    age_days: int
    def __init__(self, question: _Optional[str] = ..., answer: _Optional[str] = ..., age_days: _Optional[int] = ...) -> None: ...

class ExplainResponse(_message.Message):
    __slots__ = ("question_tokens", "answer_tokens", "attention", "score", "truncated", "triage", "model_version", "unavailable")
    QUESTION_TOKENS_FIELD_NUMBER: _ClassVar[int]
    ANSWER_TOKENS_FIELD_NUMBER: _ClassVar[int]
    ATTENTION_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    TRUNCATED_FIELD_NUMBER: _ClassVar[int]
    TRIAGE_FIELD_NUMBER: _ClassVar[int]
    MODEL_VERSION_FIELD_NUMBER: _ClassVar[int]
    UNAVAILABLE_FIELD_NUMBER: _ClassVar[int]
    question_tokens: _containers.RepeatedScalarFieldContainer[str]
    answer_tokens: _containers.RepeatedScalarFieldContainer[str]
    attention: _containers.RepeatedScalarFieldContainer[float]
    score: float
    truncated: bool
    triage: _common_pb2.Triage
    model_version: int
    unavailable: str
    def __init__(self, question_tokens: _Optional[_Iterable[str]] = ..., answer_tokens: _Optional[_Iterable[str]] = ..., attention: _Optional[_Iterable[float]] = ..., score: _Optional[float] = ..., truncated: _Optional[bool] = ..., triage: _Optional[_Union[_common_pb2.Triage, _Mapping]] = ..., model_version: _Optional[int] = ..., unavailable: _Optional[str] = ...) -> None: ...
