"""Installing programs into the checkout's `.tools/` folder, once each."""

import fcntl
import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from wenzhen.errors import NotReady

CHECKOUT = Path(__file__).resolve().parents[2]
TOOLS = (CHECKOUT / ".tools").resolve()  # checkouts that link to one folder share its installs
STAMP = ".installed"


def install_once(name: str, recipe: str, install: Callable[[Path], None]) -> Path:
    """The folder that `install` fills. It runs again only if it was cut short or `recipe` has changed."""
    folder = TOOLS / name
    stamp, wanted = folder / STAMP, f"{folder}\n{recipe}\n"  # environments break when they are moved
    TOOLS.mkdir(exist_ok=True)
    with (TOOLS / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not stamp.exists() or stamp.read_text("utf-8") != wanted:
            print(f"Installing {name} into {folder}", file=sys.stderr)
            shutil.rmtree(folder, ignore_errors=True)
            install(folder)
            stamp.write_text(wanted, "utf-8")
    return folder


def install_from_conda_forge(name: str, packages: Sequence[str]) -> Path:
    """The `bin` folder of an environment that holds `packages`. Needs micromamba."""

    def install(folder: Path) -> None:
        channel = ["--override-channels", "--channel", "conda-forge"]
        run("micromamba", "create", "--yes", "--quiet", "--prefix", folder, *channel, *packages)

    return install_once(name, " ".join(packages), install) / "bin"


def run(*command: str | Path, cwd: Path | None = None) -> str:
    """The command's output. A failure raises NotReady with the end of what it printed."""
    done = subprocess.run(command, cwd=cwd, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if done.returncode:
        raise NotReady(f"`{' '.join(map(str, command))}` failed: {last_lines(done.stderr or done.stdout)}")
    return done.stdout


def last_lines(text: str, count: int = 12) -> str:
    """The end of a log, where the cause of a failure usually is."""
    return "\n".join(text.strip().splitlines()[-count:])
