"""Reading and writing one record a line, in UTF-8."""

import asyncio
import json
import sys
import threading
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future
from itertools import count

from wenzhen.common.limits import MAX_MESSAGE_BYTES, check_count
from wenzhen.errors import InvalidInput


async def read_lines() -> AsyncIterator[str]:
    """The lines of standard input as they arrive, blank ones included, without their endings."""
    # A reader of our own: one blocked on sys.stdin would hold a lock that Python needs in order to exit.
    stream = open(sys.stdin.fileno(), "rb", closefd=False)  # noqa: ASYNC230, SIM115
    for number in count(1):
        line = await _in_background(lambda: stream.readline(MAX_MESSAGE_BYTES + 1))
        if not line:
            return
        check_count(f"bytes in line {number}", len(line), MAX_MESSAGE_BYTES)
        try:
            yield line.decode("utf-8-sig").rstrip("\r\n")
        except UnicodeDecodeError:
            raise InvalidInput(f"line {number} of the input is not UTF-8") from None


def write_json(record: object) -> None:
    """Print one record, at once."""
    print(json.dumps(record, ensure_ascii=False), flush=True)


async def _in_background(read: Callable[[], bytes]) -> bytes:
    """Not `asyncio.to_thread`: Ctrl-C would then wait for the read to end."""
    result: Future[bytes] = Future()

    def work() -> None:
        if result.set_running_or_notify_cancel():
            try:
                result.set_result(read())
            except OSError as error:
                result.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    return await asyncio.wrap_future(result)
