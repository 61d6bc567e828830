from wenzhen.v1 import common_pb2 as _common_pb2
from wenzhen.v1 import form_pb2 as _form_pb2
from wenzhen.v1 import interview_pb2 as _interview_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class PatientKind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    PATIENT_KIND_UNSPECIFIED: _ClassVar[PatientKind]
    PATIENT_KIND_RECORDED: _ClassVar[PatientKind]
    PATIENT_KIND_DENYING: _ClassVar[PatientKind]
    PATIENT_KIND_NOISY: _ClassVar[PatientKind]
PATIENT_KIND_UNSPECIFIED: PatientKind
PATIENT_KIND_RECORDED: PatientKind
PATIENT_KIND_DENYING: PatientKind
PATIENT_KIND_NOISY: PatientKind

class Goal(_message.Message):
    __slots__ = ("id", "condition", "explicit_findings", "implicit_findings", "self_report", "age_days", "sex")
    ID_FIELD_NUMBER: _ClassVar[int]
    CONDITION_FIELD_NUMBER: _ClassVar[int]
    EXPLICIT_FINDINGS_FIELD_NUMBER: _ClassVar[int]
    IMPLICIT_FINDINGS_FIELD_NUMBER: _ClassVar[int]
    SELF_REPORT_FIELD_NUMBER: _ClassVar[int]
    AGE_DAYS_FIELD_NUMBER: _ClassVar[int]
    SEX_FIELD_NUMBER: _ClassVar[int]
    id: str
    condition: str
    explicit_findings: _containers.RepeatedCompositeFieldContainer[_interview_pb2.Finding]
    implicit_findings: _containers.RepeatedCompositeFieldContainer[_interview_pb2.Finding]
    self_report: str
    age_days: int
    sex: _common_pb2.Sex
    def __init__(self, id: _Optional[str] = ..., condition: _Optional[str] = ..., explicit_findings: _Optional[_Iterable[_Union[_interview_pb2.Finding, _Mapping]]] = ..., implicit_findings: _Optional[_Iterable[_Union[_interview_pb2.Finding, _Mapping]]] = ..., self_report: _Optional[str] = ..., age_days: _Optional[int] = ..., sex: _Optional[_Union[_common_pb2.Sex, str]] = ...) -> None: ...

class OpenCaseRequest(_message.Message):
    __slots__ = ("goal",)
    GOAL_FIELD_NUMBER: _ClassVar[int]
    goal: Goal
    def __init__(self, goal: _Optional[_Union[Goal, _Mapping]] = ...) -> None: ...

class OpenCaseResponse(_message.Message):
    __slots__ = ("findings", "text")
    FINDINGS_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    findings: _containers.RepeatedCompositeFieldContainer[_interview_pb2.Finding]
    text: str
    def __init__(self, findings: _Optional[_Iterable[_Union[_interview_pb2.Finding, _Mapping]]] = ..., text: _Optional[str] = ...) -> None: ...

class AskPatientRequest(_message.Message):
    __slots__ = ("goal", "symptom", "patient", "seed", "question")
    GOAL_FIELD_NUMBER: _ClassVar[int]
    SYMPTOM_FIELD_NUMBER: _ClassVar[int]
    PATIENT_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    QUESTION_FIELD_NUMBER: _ClassVar[int]
    goal: Goal
    symptom: str
    patient: PatientKind
    seed: int
    question: _interview_pb2.Question
    def __init__(self, goal: _Optional[_Union[Goal, _Mapping]] = ..., symptom: _Optional[str] = ..., patient: _Optional[_Union[PatientKind, str]] = ..., seed: _Optional[int] = ..., question: _Optional[_Union[_interview_pb2.Question, _Mapping]] = ...) -> None: ...

class AskPatientResponse(_message.Message):
    __slots__ = ("status", "text", "suspected", "form")
    STATUS_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    SUSPECTED_FIELD_NUMBER: _ClassVar[int]
    FORM_FIELD_NUMBER: _ClassVar[int]
    status: _common_pb2.Status
    text: str
    suspected: bool
    form: _form_pb2.Form
    def __init__(self, status: _Optional[_Union[_common_pb2.Status, str]] = ..., text: _Optional[str] = ..., suspected: _Optional[bool] = ..., form: _Optional[_Union[_form_pb2.Form, _Mapping]] = ...) -> None: ...

class Transcript(_message.Message):
    __slots__ = ("goal", "questions", "conditions", "timed_out")
    GOAL_FIELD_NUMBER: _ClassVar[int]
    QUESTIONS_FIELD_NUMBER: _ClassVar[int]
    CONDITIONS_FIELD_NUMBER: _ClassVar[int]
    TIMED_OUT_FIELD_NUMBER: _ClassVar[int]
    goal: Goal
    questions: _containers.RepeatedScalarFieldContainer[str]
    conditions: _containers.RepeatedScalarFieldContainer[str]
    timed_out: bool
    def __init__(self, goal: _Optional[_Union[Goal, _Mapping]] = ..., questions: _Optional[_Iterable[str]] = ..., conditions: _Optional[_Iterable[str]] = ..., timed_out: _Optional[bool] = ...) -> None: ...

class JudgeInterviewsRequest(_message.Message):
    __slots__ = ("transcripts",)
    TRANSCRIPTS_FIELD_NUMBER: _ClassVar[int]
    transcripts: _containers.RepeatedCompositeFieldContainer[Transcript]
    def __init__(self, transcripts: _Optional[_Iterable[_Union[Transcript, _Mapping]]] = ...) -> None: ...

class JudgeInterviewsResponse(_message.Message):
    __slots__ = ("verdicts", "metrics")
    VERDICTS_FIELD_NUMBER: _ClassVar[int]
    METRICS_FIELD_NUMBER: _ClassVar[int]
    verdicts: _containers.RepeatedCompositeFieldContainer[Verdict]
    metrics: Metrics
    def __init__(self, verdicts: _Optional[_Iterable[_Union[Verdict, _Mapping]]] = ..., metrics: _Optional[_Union[Metrics, _Mapping]] = ...) -> None: ...

class Verdict(_message.Message):
    __slots__ = ("index", "rank", "success", "questions", "conditions", "stop_reason", "safety_questions", "screens")
    INDEX_FIELD_NUMBER: _ClassVar[int]
    RANK_FIELD_NUMBER: _ClassVar[int]
    SUCCESS_FIELD_NUMBER: _ClassVar[int]
    QUESTIONS_FIELD_NUMBER: _ClassVar[int]
    CONDITIONS_FIELD_NUMBER: _ClassVar[int]
    STOP_REASON_FIELD_NUMBER: _ClassVar[int]
    SAFETY_QUESTIONS_FIELD_NUMBER: _ClassVar[int]
    SCREENS_FIELD_NUMBER: _ClassVar[int]
    index: int
    rank: int
    success: bool
    questions: _containers.RepeatedScalarFieldContainer[str]
    conditions: _containers.RepeatedScalarFieldContainer[str]
    stop_reason: _interview_pb2.StopReason
    safety_questions: int
    screens: int
    def __init__(self, index: _Optional[int] = ..., rank: _Optional[int] = ..., success: _Optional[bool] = ..., questions: _Optional[_Iterable[str]] = ..., conditions: _Optional[_Iterable[str]] = ..., stop_reason: _Optional[_Union[_interview_pb2.StopReason, str]] = ..., safety_questions: _Optional[int] = ..., screens: _Optional[int] = ...) -> None: ...

class Metrics(_message.Message):
    __slots__ = ("cases", "accuracy", "top3", "questions", "match_rate", "recall", "success_rate", "timeouts", "screens")
    CASES_FIELD_NUMBER: _ClassVar[int]
    ACCURACY_FIELD_NUMBER: _ClassVar[int]
    TOP3_FIELD_NUMBER: _ClassVar[int]
    QUESTIONS_FIELD_NUMBER: _ClassVar[int]
    MATCH_RATE_FIELD_NUMBER: _ClassVar[int]
    RECALL_FIELD_NUMBER: _ClassVar[int]
    SUCCESS_RATE_FIELD_NUMBER: _ClassVar[int]
    TIMEOUTS_FIELD_NUMBER: _ClassVar[int]
    SCREENS_FIELD_NUMBER: _ClassVar[int]
    cases: int
    accuracy: float
    top3: float
    questions: float
    match_rate: float
    recall: float
    success_rate: float
    timeouts: float
    screens: float
    def __init__(self, cases: _Optional[int] = ..., accuracy: _Optional[float] = ..., top3: _Optional[float] = ..., questions: _Optional[float] = ..., match_rate: _Optional[float] = ..., recall: _Optional[float] = ..., success_rate: _Optional[float] = ..., timeouts: _Optional[float] = ..., screens: _Optional[float] = ...) -> None: ...

class RunCasesRequest(_message.Message):
    __slots__ = ("goals", "pack", "patient", "seed", "max_questions", "open_with_text", "triage", "history")
    GOALS_FIELD_NUMBER: _ClassVar[int]
    PACK_FIELD_NUMBER: _ClassVar[int]
    PATIENT_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    MAX_QUESTIONS_FIELD_NUMBER: _ClassVar[int]
    OPEN_WITH_TEXT_FIELD_NUMBER: _ClassVar[int]
    TRIAGE_FIELD_NUMBER: _ClassVar[int]
    HISTORY_FIELD_NUMBER: _ClassVar[int]
    goals: _containers.RepeatedCompositeFieldContainer[Goal]
    pack: str
    patient: PatientKind
    seed: int
    max_questions: int
    open_with_text: bool
    triage: bool
    history: bool
    def __init__(self, goals: _Optional[_Iterable[_Union[Goal, _Mapping]]] = ..., pack: _Optional[str] = ..., patient: _Optional[_Union[PatientKind, str]] = ..., seed: _Optional[int] = ..., max_questions: _Optional[int] = ..., open_with_text: _Optional[bool] = ..., triage: _Optional[bool] = ..., history: _Optional[bool] = ...) -> None: ...

class RunCasesResponse(_message.Message):
    __slots__ = ("verdict", "metrics")
    VERDICT_FIELD_NUMBER: _ClassVar[int]
    METRICS_FIELD_NUMBER: _ClassVar[int]
    verdict: Verdict
    metrics: Metrics
    def __init__(self, verdict: _Optional[_Union[Verdict, _Mapping]] = ..., metrics: _Optional[_Union[Metrics, _Mapping]] = ...) -> None: ...
