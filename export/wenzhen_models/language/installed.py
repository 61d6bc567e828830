"""`ParseText` in any installation of wenzhen, in a process of its own, so that releases can be compared.

The other process runs this file, and so it imports only what every release has.
"""

import asyncio
import json
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from wenzhen.errors import InvalidInput
from wenzhen.v1 import common_pb2

_DAYS = ("age_days", "duration_days")
_STATUSES = {number: name.removeprefix("STATUS_").lower() for name, number in common_pb2.Status.items()}


@dataclass(frozen=True)
class Parsed:
    """What was read, and the processor time that it took. A finding is its start, end, name and status."""

    seconds: float
    age_days: float | None
    duration_days: float | None
    findings: list[tuple[int, int, str, str]]


@dataclass(frozen=True)
class Installed:
    """A running installation."""

    python: Path
    requests: IO[str]
    replies: IO[str]

    def parse(self, text: str) -> Parsed:
        """Read one message."""
        try:
            print(json.dumps(text), file=self.requests, flush=True)
            return Parsed(*json.loads(self.replies.readline()))
        except (OSError, ValueError):
            raise InvalidInput(f"{self.python} gave no reading: is wenzhen installed there?") from None


@contextmanager
def installed(python: Path) -> Iterator[Installed]:
    """The wenzhen that an interpreter has, on its shipped models."""
    try:
        # Isolated, so that neither this folder nor PYTHONPATH can stand in for that installation.
        process = subprocess.Popen(
            [python, "-I", __file__], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
    except OSError as error:
        raise InvalidInput(f"cannot run {python}: {error.strerror}") from None
    with process:
        assert process.stdin and process.stdout
        yield Installed(python, process.stdin, process.stdout)


async def _serve() -> None:
    from wenzhen.assembly import embedded

    async with embedded() as client:
        for line in sys.stdin:
            started = time.process_time()
            reply = await client.parse(json.loads(line))
            seconds = time.process_time() - started
            numbers = reply.measurements
            days = [getattr(numbers, key) if numbers.HasField(key) else None for key in _DAYS]
            findings = [
                (each.start, each.end, each.name, _STATUSES[each.status])
                for each in reply.mentions
                if each.about_child
            ]
            print(json.dumps([seconds, *days, findings]), flush=True)


if __name__ == "__main__":
    asyncio.run(_serve())
