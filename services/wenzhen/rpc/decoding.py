"""Turning a request's bytes into its message, in bounded memory."""

from functools import cache
from typing import NamedTuple, cast

from google.protobuf.descriptor import Descriptor
from google.protobuf.message import DecodeError, Message

from wenzhen.errors import InvalidInput
from wenzhen.limits import MAX_CANDIDATES, MAX_CASES, MAX_MESSAGE_BYTES, check_count
from wenzhen.rpc.routes import Route


class Bulk(NamedTuple):
    """A request that may be large: its list, and how many entries and how many values in all it may hold."""

    field: str
    max_entries: int
    max_values: int


MAX_ORDINARY_BYTES = 256 * 1024
# Two bytes on the wire can become a hundred in memory, so a large request is counted before it is parsed.
BULK = {
    "QaService/Rank": Bulk("candidates", MAX_CANDIDATES, 2 * MAX_CANDIDATES),
    "SimulatorService/JudgeInterviews": Bulk("transcripts", MAX_CASES, 20 * MAX_CASES),
    "SimulatorService/RunCases": Bulk("goals", MAX_CASES, 20 * MAX_CASES),
}
OTHER_FIELDS = 32  # more than any request has beside its list
VARINT, LENGTH_DELIMITED, FIXED_WIDTHS = 0, 2, {1: 8, 5: 4}


def max_bytes(route: Route) -> int:
    """The largest request that a route takes."""
    return MAX_MESSAGE_BYTES if route.name in BULK else MAX_ORDINARY_BYTES


def decode(route: Route, payload: bytes) -> Message:
    """The request that a route's binary payload holds."""
    check_count(f"bytes in a {route.method} request", len(payload), max_bytes(route))
    try:
        if len(payload) > MAX_ORDINARY_BYTES:
            _check_bulk(route, payload)
        return route.request_type.FromString(payload)
    except (DecodeError, IndexError, KeyError):
        raise InvalidInput(f"the request is not a well-formed {route.request_type.__name__}") from None


def _check_bulk(route: Route, payload: bytes) -> None:
    bulk, message = BULK[route.name], cast(Descriptor, route.request_type.DESCRIPTOR)
    # The list alone is far quicker to count, and is nearly always the culprit.
    if (
        _count_entries(payload, message.fields_by_name[bulk.field].number, bulk.max_entries)
        > bulk.max_entries
    ):
        raise InvalidInput(f"too many {bulk.field}: the limit is {bulk.max_entries:,}")
    if _count_values(payload, 0, len(payload), message, bulk.max_values) > bulk.max_values:
        raise InvalidInput(f"too many values in a {route.method} request: the limit is {bulk.max_values:,}")


def _count_entries(payload: bytes, number: int, limit: int) -> int:
    """How often a field occurs among the first values of a message, enough of them to pass `limit`."""
    at = entries = 0
    for _ in range(limit + OTHER_FIELDS):
        if at >= len(payload):
            break
        tag, size, at = _read_header(payload, at)
        entries, at = entries + (tag >> 3 == number), at + size
    return entries


def _count_values(payload: bytes, at: int, end: int, message: Descriptor, limit: int) -> int:
    """Count a message's values, and those of its parts that hold lists. Stop once past `limit`."""
    containers = _containers(message)
    count = 0
    while at < end and count <= limit:
        tag, size = payload[at], payload[at + 1]
        if (tag | size) < 0x80 and tag & 7 == LENGTH_DELIMITED:
            at += 2  # nearly every value, and three times as fast
        else:
            tag, size, at = _read_header(payload, at)
        if size and tag >> 3 in containers:
            count += _count_values(payload, at, at + size, containers[tag >> 3], limit - count)
        count, at = count + 1, at + size
    return count


@cache
def _containers(message: Descriptor) -> dict[int, Descriptor]:
    parts = {field.number: field.message_type for field in message.fields if field.message_type}
    return {
        number: part
        for number, part in parts.items()
        if _containers(part) or any(field.is_repeated for field in part.fields)
    }


def _read_header(payload: bytes, at: int) -> tuple[int, int, int]:
    """A value's tag, and the size and start of its content."""
    tag, at = _read_varint(payload, at)
    if tag & 7 not in (VARINT, LENGTH_DELIMITED):
        return tag, FIXED_WIDTHS[tag & 7], at
    number, at = _read_varint(payload, at)
    return tag, number if tag & 7 == LENGTH_DELIMITED else 0, at


def _read_varint(payload: bytes, at: int) -> tuple[int, int]:
    value = 0
    for place in range(10):
        value |= (payload[at + place] & 0x7F) << 7 * place
        if payload[at + place] < 0x80:
            return value, at + place + 1
    raise DecodeError("a varint is too long")
