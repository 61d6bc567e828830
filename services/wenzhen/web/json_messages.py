"""Protobuf's JSON mapping, set for people who write their requests by hand."""

import json
import re

from google.protobuf import json_format
from google.protobuf.message import Message

from wenzhen.common.limits import check_count
from wenzhen.errors import InvalidInput
from wenzhen.rpc.decoding import max_bytes
from wenzhen.rpc.routes import Route

# The mapping runs in Python, on the loop that interviews share, so JSON gets fewer values than binary does.
MAX_VALUES = 20_000
MAX_REASON_CHARACTERS = 300
STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)  # linear, even when the quote is never closed


def write_json(message: Message) -> bytes:
    """Compact UTF-8, with zeros and empty lists written out, so that a reader needs no defaults."""
    fields = json_format.MessageToDict(message, always_print_fields_with_no_presence=True)
    return json.dumps(fields, ensure_ascii=False, separators=(",", ":")).encode()


def read_json(route: Route, payload: bytes) -> Message:
    """The request that a route's JSON payload holds.

    Unknown fields are refused: a misspelt `ageDays`, if ignored, would switch off the rules for infants.
    """
    check_count(f"bytes in a {route.method} request", len(payload), max_bytes(route))
    _check_values(payload)
    try:
        text = payload.decode("utf-8-sig")
        if not text.lstrip().startswith("{"):
            raise InvalidInput("the request is not a JSON object; send {} when it has no fields")
        return json_format.Parse(text, route.request_type())
    except (UnicodeDecodeError, json_format.ParseError) as error:
        # The reason may quote the request, at any length and with half a surrogate pair in it.
        reason = " ".join(str(error)[:MAX_REASON_CHARACTERS].split()).encode(errors="replace").decode()
        raise InvalidInput(f"the request is not a {route.request_type.__name__} in JSON: {reason}") from None


def _check_values(payload: bytes) -> None:
    """Count before parsing. Outside strings, every value follows a comma or an opening bracket."""
    structure = STRING.sub(b"", payload, count=2 * MAX_VALUES)  # at most a name and a string for each value
    check_count("values in a JSON request", sum(map(structure.count, (b",", b"[", b"{"))), MAX_VALUES)
