"""Logs as JSON lines that hold no patient's words.

An exception's message may quote a request, so only its type and its stack are written.
"""

import io
import json
import logging
import logging.handlers
import traceback
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from wenzhen.access import audit

LOGGER = logging.getLogger("wenzhen.server")


def log(level: int, event: str, error: BaseException | None = None, **fields: object) -> None:
    """Write one event of the server's own."""
    LOGGER.log(level, event, exc_info=error, extra={"fields": fields})


def _is_ours(record: logging.LogRecord) -> bool:
    return record.name.startswith("wenzhen.")


class JsonFormatter(logging.Formatter):
    """One object a line: the time, level and event, then the event's own fields."""

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            # A library may put a request, or a task that holds one, in its arguments or on later lines.
            "event": (record.getMessage() if _is_ours(record) else str(record.msg)).partition("\n")[0],
            "logger": record.name,
            **getattr(record, "fields", {}),
        }
        if record.exc_info and (error := record.exc_info[1]):
            frames = traceback.extract_tb(error.__traceback__)
            line["error"] = type(error).__name__
            line["stack"] = [f"{frame.filename}:{frame.lineno} {frame.name}" for frame in frames]
        return json.dumps(line, ensure_ascii=False)


class AuditFile(logging.handlers.WatchedFileHandler):
    """Follows logrotate, and raises when a line cannot be written, where `logging` would carry on."""

    def _open(self) -> io.TextIOWrapper:
        Path(self.baseFilename).touch(mode=0o600)
        return super()._open()

    def handleError(self, record: logging.LogRecord) -> None:
        stream, self.stream = self.stream, None
        if stream:
            with suppress(OSError):
                stream.close()  # or the failed lines would pile up in its buffer
        raise  # the error that `emit` is handling


def configure_logging(level: str, audit_file: Path | None) -> None:
    """Send every log to standard error, and the audit trail to its own file when there is one."""
    stream = logging.StreamHandler()
    stream.setFormatter(JsonFormatter())
    # Some libraries lower their own logger's level.
    stream.addFilter(lambda record: _is_ours(record) or record.levelno >= logging.WARNING)
    logging.basicConfig(handlers=[stream], level=logging.WARNING, force=True)
    logging.captureWarnings(True)
    LOGGER.setLevel(level.upper())
    audit.LOGGER.setLevel(logging.INFO)
    if audit_file:
        trail = AuditFile(audit_file, encoding="utf-8")
        trail.setFormatter(JsonFormatter())
        audit.LOGGER.handlers, audit.LOGGER.propagate = [trail], False
