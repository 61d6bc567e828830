"""The signals that ask a server to stop."""

import asyncio
import signal
import sys


def stop_signals() -> asyncio.Queue[int]:
    """A queue that receives each such signal from now on."""
    loop = asyncio.get_running_loop()
    received: asyncio.Queue[int] = asyncio.Queue()
    numbers = [signal.SIGTERM, signal.SIGINT]
    if sys.platform == "win32":
        numbers.append(signal.SIGBREAK)  # what service managers send
    for number in numbers:
        try:
            loop.add_signal_handler(number, received.put_nowait, number)
        except NotImplementedError:  # on Windows
            signal.signal(number, lambda caught, _: loop.call_soon_threadsafe(received.put_nowait, caught))
    return received
