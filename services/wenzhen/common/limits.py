"""Limits on what a caller may send, each well above real use."""

from wenzhen.errors import InvalidInput

MAX_MESSAGE_BYTES = 16 * 1024 * 1024
MAX_TEXT_CHARACTERS = 4_000
MAX_NAME_CHARACTERS = 128
MAX_FINDINGS = 200
MAX_FORM_ENTRIES = 64
MAX_QUESTIONS = 200
MAX_TURNS = 300
MAX_CANDIDATES = 1_000
MAX_CASES = 50_000
MAX_AGE_DAYS = 120 * 366


def check_count(what: str, count: int, limit: int) -> None:
    """Refuse `count` of `what` when it is past `limit`."""
    if count > limit:
        raise InvalidInput(f"too many {what}: {count:,}, and the limit is {limit:,}")


def check_text(what: str, text: str) -> None:
    """Refuse text that is blank or too long."""
    check_count(f"characters in the {what}", len(text), MAX_TEXT_CHARACTERS)
    if not text.strip():
        raise InvalidInput(f"the {what} is empty")
