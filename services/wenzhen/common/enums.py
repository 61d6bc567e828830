"""Translation between wenzhen's own enums and those of the protos."""

from enum import Enum
from typing import Generic, TypeVar

from wenzhen.errors import InvalidInput
from wenzhen.findings import Status, StopReason, Urgency
from wenzhen.v1 import common_pb2, interview_pb2

Own = TypeVar("Own", bound=Enum)
Wire = TypeVar("Wire", bound=int)


class EnumMap(Generic[Own, Wire]):
    """Pairs the members of an enum with the proto values of the same names."""

    def __init__(self, own: type[Own], wire: type[Wire], prefix: str) -> None:
        self._what = prefix.lower().replace("_", " ")
        self._to_wire: dict[Own, Wire] = {member: getattr(wire, f"{prefix}_{member.name}") for member in own}
        self._from_wire: dict[int, Own] = {value: member for member, value in self._to_wire.items()}

    def encode(self, member: Own) -> Wire:
        """The proto value of a member."""
        return self._to_wire[member]

    def decode(self, value: int) -> Own:
        """The member for a proto value. An unset or unknown one is the caller's mistake."""
        try:
            return self._from_wire[value]
        except KeyError:
            choices = ", ".join(member.name.lower() for member in self._to_wire)
            raise InvalidInput(f"the {self._what} is missing or unknown; use one of {choices}") from None


STATUS = EnumMap(Status, common_pb2.Status, "STATUS")
URGENCY = EnumMap(Urgency, common_pb2.Urgency, "URGENCY")
STOP_REASON = EnumMap(StopReason, interview_pb2.StopReason, "STOP_REASON")
