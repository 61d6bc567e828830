"""The caller on whose behalf the current task works."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from enum import StrEnum

from wenzhen.errors import Forbidden, NotFound, Unauthenticated


class Role(StrEnum):
    """What a token is for. `wenzhen.access.permissions` lists the calls that each may make."""

    PARENT = "parent"
    KIOSK = "kiosk"
    STAFF = "staff"
    RECORDS = "records"
    TESTER = "tester"


@dataclass(frozen=True)
class Caller:
    """An authenticated client or, with no role, the local caller, who may do anything."""

    role: Role | None
    subject: str
    clinic: str
    interview_id: str = ""  # the one that a parent may open
    rate_limit: float | None = None  # calls a second, when not the server's own limit
    expire_time: float = math.inf  # of the token, in Unix seconds
    token: str = field(default="", repr=False)  # to forward downstream
    visit_id: str = ""  # the one that a kiosk may start or rejoin, when it is made for one

    @property
    def client(self) -> tuple[object, ...]:
        """Whom limits are counted against. Each parent is a client, and all who share a kiosk's token one."""
        return self.role, self.clinic, self.subject, self.interview_id

    def check_unexpired(self) -> None:
        """Refuse a caller whose token has run out."""
        if time.time() >= self.expire_time:
            raise Unauthenticated("the token has expired")

    def check_interview(self, interview_id: str, clinic: str) -> None:
        """Refuse an interview of `clinic` that is not this caller's to open."""
        if self.role is Role.PARENT and interview_id != self.interview_id:
            raise Forbidden("this token opens another interview")
        if self.role is not None and clinic != self.clinic:
            raise interview_not_found()


def interview_not_found() -> NotFound:
    """One error for every cause, so that it tells nothing about another clinic's interviews."""
    return NotFound("there is no such interview; it may have expired or been deleted")


LOCAL_CALLER = Caller(role=None, subject="local", clinic="")
_caller: ContextVar[Caller] = ContextVar("caller", default=LOCAL_CALLER)


def current_caller() -> Caller:
    """The caller of the RPC being served. In process, and with authentication off, the local caller."""
    return _caller.get()


@contextmanager
def acting_as(caller: Caller) -> Iterator[None]:
    """Make `caller` the current one, here and in the tasks started from here."""
    previous = _caller.set(caller)
    try:
        yield
    finally:
        _caller.reset(previous)
