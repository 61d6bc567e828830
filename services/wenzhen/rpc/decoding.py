"""Turning a request's bytes into its message, in bounded memory."""

from google.protobuf.message import DecodeError, Message

from wenzhen.common.limits import MAX_MESSAGE_BYTES, check_count
from wenzhen.errors import InvalidInput
from wenzhen.rpc.routes import Route

BULK = {"QaService/Rank", "SimulatorService/JudgeInterviews", "SimulatorService/RunCases"}
MAX_ORDINARY_BYTES = 256 * 1024
# Two bytes on the wire can become a hundred in memory, so the entries of a bulk request are capped too.
# Its lists are among fields 1 to 4, so each entry has one of these bytes in its tag (0 in a padded tag).
# Text hardly ever holds them, and counting them gives an upper bound with no parsing.
TAG_BYTES = b"\x00\x0a\x12\x1a\x22"
MAX_TAGS = 2_000_000


def max_bytes(route: Route) -> int:
    """The largest request that a route takes."""
    return MAX_MESSAGE_BYTES if route.name in BULK else MAX_ORDINARY_BYTES


def decode(route: Route, payload: bytes) -> Message:
    """The request that a route's binary payload holds."""
    check_count(f"bytes in a {route.method} request", len(payload), max_bytes(route))
    if len(payload) > MAX_TAGS:
        check_count(f"values in a {route.method} request", sum(map(payload.count, TAG_BYTES)), MAX_TAGS)
    try:
        return route.request_type.FromString(payload)
    except DecodeError:
        raise InvalidInput(f"the request is not a well-formed {route.request_type.__name__}") from None
