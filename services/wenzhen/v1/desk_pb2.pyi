import datetime

from google.protobuf import timestamp_pb2 as _timestamp_pb2
from wenzhen.v1 import dialogue_pb2 as _dialogue_pb2
from wenzhen.v1 import interview_pb2 as _interview_pb2
from wenzhen.v1 import report_pb2 as _report_pb2
from wenzhen.v1 import summary_pb2 as _summary_pb2
from wenzhen.v1 import visit_pb2 as _visit_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class ListVisitsRequest(_message.Message):
    __slots__ = ("search", "states", "department", "start_time", "end_time", "page_size", "page_token")
    SEARCH_FIELD_NUMBER: _ClassVar[int]
    STATES_FIELD_NUMBER: _ClassVar[int]
    DEPARTMENT_FIELD_NUMBER: _ClassVar[int]
    START_TIME_FIELD_NUMBER: _ClassVar[int]
    END_TIME_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    search: str
    states: _containers.RepeatedScalarFieldContainer[_visit_pb2.VisitState]
    department: str
    start_time: _timestamp_pb2.Timestamp
    end_time: _timestamp_pb2.Timestamp
    page_size: int
    page_token: str
    def __init__(self, search: _Optional[str] = ..., states: _Optional[_Iterable[_Union[_visit_pb2.VisitState, str]]] = ..., department: _Optional[str] = ..., start_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., end_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListVisitsResponse(_message.Message):
    __slots__ = ("visits", "next_page_token", "waiting", "being_seen", "seen", "departments")
    VISITS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    WAITING_FIELD_NUMBER: _ClassVar[int]
    BEING_SEEN_FIELD_NUMBER: _ClassVar[int]
    SEEN_FIELD_NUMBER: _ClassVar[int]
    DEPARTMENTS_FIELD_NUMBER: _ClassVar[int]
    visits: _containers.RepeatedCompositeFieldContainer[_visit_pb2.Visit]
    next_page_token: str
    waiting: int
    being_seen: int
    seen: int
    departments: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, visits: _Optional[_Iterable[_Union[_visit_pb2.Visit, _Mapping]]] = ..., next_page_token: _Optional[str] = ..., waiting: _Optional[int] = ..., being_seen: _Optional[int] = ..., seen: _Optional[int] = ..., departments: _Optional[_Iterable[str]] = ...) -> None: ...

class GetVisitRequest(_message.Message):
    __slots__ = ("visit_id", "interview_id")
    VISIT_ID_FIELD_NUMBER: _ClassVar[int]
    INTERVIEW_ID_FIELD_NUMBER: _ClassVar[int]
    visit_id: str
    interview_id: str
    def __init__(self, visit_id: _Optional[str] = ..., interview_id: _Optional[str] = ...) -> None: ...

class GetVisitResponse(_message.Message):
    __slots__ = ("visit", "interview", "note", "alerts")
    VISIT_FIELD_NUMBER: _ClassVar[int]
    INTERVIEW_FIELD_NUMBER: _ClassVar[int]
    NOTE_FIELD_NUMBER: _ClassVar[int]
    ALERTS_FIELD_NUMBER: _ClassVar[int]
    visit: _visit_pb2.Visit
    interview: _interview_pb2.Interview
    note: Note
    alerts: _containers.RepeatedCompositeFieldContainer[_visit_pb2.Alert]
    def __init__(self, visit: _Optional[_Union[_visit_pb2.Visit, _Mapping]] = ..., interview: _Optional[_Union[_interview_pb2.Interview, _Mapping]] = ..., note: _Optional[_Union[Note, _Mapping]] = ..., alerts: _Optional[_Iterable[_Union[_visit_pb2.Alert, _Mapping]]] = ...) -> None: ...

class Note(_message.Message):
    __slots__ = ("sections", "text", "review", "outdated", "handoff")
    SECTIONS_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    REVIEW_FIELD_NUMBER: _ClassVar[int]
    OUTDATED_FIELD_NUMBER: _ClassVar[int]
    HANDOFF_FIELD_NUMBER: _ClassVar[int]
    sections: _containers.RepeatedCompositeFieldContainer[_summary_pb2.Section]
    text: str
    review: _visit_pb2.Review
    outdated: bool
    handoff: _dialogue_pb2.GetHandoffResponse
    def __init__(self, sections: _Optional[_Iterable[_Union[_summary_pb2.Section, _Mapping]]] = ..., text: _Optional[str] = ..., review: _Optional[_Union[_visit_pb2.Review, _Mapping]] = ..., outdated: _Optional[bool] = ..., handoff: _Optional[_Union[_dialogue_pb2.GetHandoffResponse, _Mapping]] = ...) -> None: ...

class MoveVisitRequest(_message.Message):
    __slots__ = ("interview_id", "state", "expected_state", "staff_name")
    INTERVIEW_ID_FIELD_NUMBER: _ClassVar[int]
    STATE_FIELD_NUMBER: _ClassVar[int]
    EXPECTED_STATE_FIELD_NUMBER: _ClassVar[int]
    STAFF_NAME_FIELD_NUMBER: _ClassVar[int]
    interview_id: str
    state: _visit_pb2.VisitState
    expected_state: _visit_pb2.VisitState
    staff_name: str
    def __init__(self, interview_id: _Optional[str] = ..., state: _Optional[_Union[_visit_pb2.VisitState, str]] = ..., expected_state: _Optional[_Union[_visit_pb2.VisitState, str]] = ..., staff_name: _Optional[str] = ...) -> None: ...

class MoveVisitResponse(_message.Message):
    __slots__ = ("visit",)
    VISIT_FIELD_NUMBER: _ClassVar[int]
    visit: _visit_pb2.Visit
    def __init__(self, visit: _Optional[_Union[_visit_pb2.Visit, _Mapping]] = ...) -> None: ...

class ReviewVisitRequest(_message.Message):
    __slots__ = ("interview_id", "revision", "edits", "diagnoses", "verdicts", "staff_name", "interview_revision")
    INTERVIEW_ID_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    EDITS_FIELD_NUMBER: _ClassVar[int]
    DIAGNOSES_FIELD_NUMBER: _ClassVar[int]
    VERDICTS_FIELD_NUMBER: _ClassVar[int]
    STAFF_NAME_FIELD_NUMBER: _ClassVar[int]
    INTERVIEW_REVISION_FIELD_NUMBER: _ClassVar[int]
    interview_id: str
    revision: int
    edits: _containers.RepeatedCompositeFieldContainer[_summary_pb2.Section]
    diagnoses: _containers.RepeatedCompositeFieldContainer[_visit_pb2.Diagnosis]
    verdicts: _containers.RepeatedCompositeFieldContainer[_visit_pb2.AlarmVerdict]
    staff_name: str
    interview_revision: int
    def __init__(self, interview_id: _Optional[str] = ..., revision: _Optional[int] = ..., edits: _Optional[_Iterable[_Union[_summary_pb2.Section, _Mapping]]] = ..., diagnoses: _Optional[_Iterable[_Union[_visit_pb2.Diagnosis, _Mapping]]] = ..., verdicts: _Optional[_Iterable[_Union[_visit_pb2.AlarmVerdict, _Mapping]]] = ..., staff_name: _Optional[str] = ..., interview_revision: _Optional[int] = ...) -> None: ...

class ReviewVisitResponse(_message.Message):
    __slots__ = ("note",)
    NOTE_FIELD_NUMBER: _ClassVar[int]
    note: Note
    def __init__(self, note: _Optional[_Union[Note, _Mapping]] = ...) -> None: ...

class WatchAlertsRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class WatchAlertsResponse(_message.Message):
    __slots__ = ("alerts", "total", "change_token", "clinic", "subject", "time_zone", "time", "changed")
    ALERTS_FIELD_NUMBER: _ClassVar[int]
    TOTAL_FIELD_NUMBER: _ClassVar[int]
    CHANGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    CLINIC_FIELD_NUMBER: _ClassVar[int]
    SUBJECT_FIELD_NUMBER: _ClassVar[int]
    TIME_ZONE_FIELD_NUMBER: _ClassVar[int]
    TIME_FIELD_NUMBER: _ClassVar[int]
    CHANGED_FIELD_NUMBER: _ClassVar[int]
    alerts: _containers.RepeatedCompositeFieldContainer[_visit_pb2.Alert]
    total: int
    change_token: str
    clinic: str
    subject: str
    time_zone: str
    time: _timestamp_pb2.Timestamp
    changed: bool
    def __init__(self, alerts: _Optional[_Iterable[_Union[_visit_pb2.Alert, _Mapping]]] = ..., total: _Optional[int] = ..., change_token: _Optional[str] = ..., clinic: _Optional[str] = ..., subject: _Optional[str] = ..., time_zone: _Optional[str] = ..., time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., changed: _Optional[bool] = ...) -> None: ...

class AcknowledgeAlertRequest(_message.Message):
    __slots__ = ("alert_id", "staff_name")
    ALERT_ID_FIELD_NUMBER: _ClassVar[int]
    STAFF_NAME_FIELD_NUMBER: _ClassVar[int]
    alert_id: str
    staff_name: str
    def __init__(self, alert_id: _Optional[str] = ..., staff_name: _Optional[str] = ...) -> None: ...

class AcknowledgeAlertResponse(_message.Message):
    __slots__ = ("alert",)
    ALERT_FIELD_NUMBER: _ClassVar[int]
    alert: _visit_pb2.Alert
    def __init__(self, alert: _Optional[_Union[_visit_pb2.Alert, _Mapping]] = ...) -> None: ...

class WatchNotesRequest(_message.Message):
    __slots__ = ("resume_token",)
    RESUME_TOKEN_FIELD_NUMBER: _ClassVar[int]
    resume_token: str
    def __init__(self, resume_token: _Optional[str] = ...) -> None: ...

class WatchNotesResponse(_message.Message):
    __slots__ = ("resume_token", "interview_id", "clinic", "deleted", "visit", "note")
    RESUME_TOKEN_FIELD_NUMBER: _ClassVar[int]
    INTERVIEW_ID_FIELD_NUMBER: _ClassVar[int]
    CLINIC_FIELD_NUMBER: _ClassVar[int]
    DELETED_FIELD_NUMBER: _ClassVar[int]
    VISIT_FIELD_NUMBER: _ClassVar[int]
    NOTE_FIELD_NUMBER: _ClassVar[int]
    resume_token: str
    interview_id: str
    clinic: str
    deleted: bool
    visit: _visit_pb2.Visit
    note: Note
    def __init__(self, resume_token: _Optional[str] = ..., interview_id: _Optional[str] = ..., clinic: _Optional[str] = ..., deleted: _Optional[bool] = ..., visit: _Optional[_Union[_visit_pb2.Visit, _Mapping]] = ..., note: _Optional[_Union[Note, _Mapping]] = ...) -> None: ...

class GetReportRequest(_message.Message):
    __slots__ = ("first_day", "last_day", "department", "spreadsheet")
    FIRST_DAY_FIELD_NUMBER: _ClassVar[int]
    LAST_DAY_FIELD_NUMBER: _ClassVar[int]
    DEPARTMENT_FIELD_NUMBER: _ClassVar[int]
    SPREADSHEET_FIELD_NUMBER: _ClassVar[int]
    first_day: str
    last_day: str
    department: str
    spreadsheet: bool
    def __init__(self, first_day: _Optional[str] = ..., last_day: _Optional[str] = ..., department: _Optional[str] = ..., spreadsheet: _Optional[bool] = ...) -> None: ...

class GetReportResponse(_message.Message):
    __slots__ = ("report", "spreadsheet")
    REPORT_FIELD_NUMBER: _ClassVar[int]
    SPREADSHEET_FIELD_NUMBER: _ClassVar[int]
    report: _report_pb2.Report
    spreadsheet: bytes
    def __init__(self, report: _Optional[_Union[_report_pb2.Report, _Mapping]] = ..., spreadsheet: _Optional[bytes] = ...) -> None: ...

class ListKeptVisitsRequest(_message.Message):
    __slots__ = ("page_token",)
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    page_token: str
    def __init__(self, page_token: _Optional[str] = ...) -> None: ...

class ListKeptVisitsResponse(_message.Message):
    __slots__ = ("visits", "next_page_token", "keep_days")
    VISITS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    KEEP_DAYS_FIELD_NUMBER: _ClassVar[int]
    visits: _containers.RepeatedCompositeFieldContainer[_visit_pb2.KeptVisit]
    next_page_token: str
    keep_days: int
    def __init__(self, visits: _Optional[_Iterable[_Union[_visit_pb2.KeptVisit, _Mapping]]] = ..., next_page_token: _Optional[str] = ..., keep_days: _Optional[int] = ...) -> None: ...
