"""Servers as child processes that cannot outlive their parent."""

import itertools
import os
import socket
import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

from deploy.local.tools import last_lines
from wenzhen.errors import NotReady, Unavailable

LOOPBACK = "127.0.0.1"
START_SECONDS, STOP_SECONDS = 180.0, 40.0
# Leads the server's process group, and kills the group when its input closes.
# The kernel closes it for us even if this process is killed outright.
WATCHDOG = ("sh", "-c", "read -r _; kill -KILL 0")

FIRST_PORT, PORT_BLOCKS, PORTS_IN_A_BLOCK = 12_000, 50, 400
_ports_given = itertools.count()


def free_port() -> int:
    """A port that nothing listens on, and that stays free while a server starts.

    It lies below the range of outgoing connections, in a block that depends on the process.
    """
    first = FIRST_PORT + os.getpid() % PORT_BLOCKS * PORTS_IN_A_BLOCK
    for _ in range(PORTS_IN_A_BLOCK):
        port = first + next(_ports_given) % PORTS_IN_A_BLOCK
        with socket.socket() as probe, suppress(OSError):
            probe.bind((LOOPBACK, port))
            return port
    raise Unavailable(f"no port is free near {first}")


def require_free(port: int, purpose: str) -> None:
    """Raise NotReady if the port is taken. gRPC servers would share it in silence."""
    try:
        socket.create_server((LOOPBACK, port)).close()
    except OSError as error:
        cause = os.strerror(error.errno or 0).lower()
        raise NotReady(f"port {port}, needed for {purpose}, cannot be used: {cause}") from None


class Server:
    """A command that listens on loopback ports. `with` starts it and ends it.

    In between it can be stopped or killed, and started again on the same ports.
    """

    def __init__(
        self,
        name: str,
        command: Sequence[str | Path],
        ports: Sequence[int],
        *,
        env: Mapping[str, str] | None = None,
        show_output: bool = False,
    ) -> None:
        """`env` adds to this process's variables. Output goes to `log()` unless `show_output` is set."""
        self.name = name
        self.ports = tuple(ports)
        self._command = list(command)
        self._env = dict(env or {})
        self._show_output = show_output
        self._logs = tempfile.TemporaryDirectory(prefix="wenzhen-log-")
        self._log = Path(self._logs.name, "output")
        self._log.touch()
        self._process: subprocess.Popen[bytes] | None = None
        self._watchdog: subprocess.Popen[bytes] | None = None

    @property
    def address(self) -> str:
        """HOST:PORT of the first port."""
        return f"{LOOPBACK}:{self.ports[0]}"

    @property
    def pid(self) -> int | None:
        """The id of the running process."""
        return self._process.pid if self._process and self.running else None

    @property
    def running(self) -> bool:
        """Whether the process has started and not yet ended."""
        return self._process is not None and self._process.poll() is None

    def ready(self) -> bool:
        """Whether it takes requests. Subclasses ask in their own protocol."""
        try:
            for port in self.ports:
                socket.create_connection((LOOPBACK, port), timeout=1).close()
        except OSError:
            return False
        return True

    def log(self) -> str:
        """All that it has printed, over every start."""
        return self._log.read_text("utf-8", errors="replace")

    def start(self) -> None:
        """Start it, and wait until it is ready."""
        for port in self.ports:
            require_free(port, self.name)
        self.kill()  # whatever a crash left of the last run
        try:
            self._spawn()
            self._wait_until_ready()
        except BaseException:
            self.kill()
            raise

    def stop(self) -> int | None:
        """Send SIGTERM and wait, then kill what is left. Returns the exit status."""
        try:
            if self._process:
                self._process.terminate()
                with suppress(subprocess.TimeoutExpired):
                    self._process.wait(STOP_SECONDS)
        finally:
            self.kill()
        return self._process.returncode if self._process else None

    def kill(self) -> None:
        """End it and its children at once, as a crash would."""
        if self._watchdog:
            self._watchdog.communicate()
            self._watchdog = None
        if self._process:
            self._process.kill()
            self._process.wait()

    def close(self) -> None:
        """Kill it, and delete its temporary files."""
        self.kill()
        self._logs.cleanup()

    def __enter__(self) -> Self:
        try:
            self.start()
        except BaseException:
            self.close()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _spawn(self) -> None:
        self._watchdog = subprocess.Popen(WATCHDOG, stdin=subprocess.PIPE, process_group=0)
        with self._log.open("ab") as log:
            output = None if self._show_output else log
            self._process = subprocess.Popen(
                self._command,
                env=os.environ | self._env,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                process_group=self._watchdog.pid,
            )

    def _wait_until_ready(self) -> None:
        deadline = time.monotonic() + START_SECONDS
        while not self.ready():
            if not self.running:
                raise Unavailable(f"{self.name} stopped while starting. {self._failure()}")
            if time.monotonic() > deadline:
                raise Unavailable(f"{self.name} was not ready after {START_SECONDS:g} s. {self._failure()}")
            time.sleep(0.05)

    def _failure(self) -> str:
        return last_lines(self.log())
