"""Starting this program again, for what is too heavy to live in the resident process."""

import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path

FROZEN = getattr(sys, "frozen", False)


def own_command(*arguments: str, console: bool = True) -> list[str]:
    """Windows has a second program for when no console window should open."""
    program = sys.executable
    if sys.platform == "win32" and not console:
        windowless = Path(program).with_name("IntentGuardian.exe" if FROZEN else "pythonw.exe")
        program = str(windowless) if windowless.exists() else program
    # -P: a folder named `guardian` in the working directory must not stand in for us.
    return [program, *arguments] if FROZEN else [program, "-P", "-m", "guardian", *arguments]


def start_child(*arguments: str) -> None:
    """Returns at once. The child is reaped when it ends."""
    command = own_command(*arguments, console=False)
    child = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
    threading.Thread(target=child.wait, name="reaper", daemon=True).start()


def start_watched_child(argument: str, on_failure: Callable[[str], None]) -> None:
    """For a click, which has no terminal. `on_failure` gets what the child said, on any thread."""

    def run() -> None:
        # Not a pipe: the child may outlive us.
        with tempfile.TemporaryFile() as errors:
            command = own_command(argument, console=False)
            quiet = subprocess.DEVNULL
            if subprocess.call(command, stdin=quiet, stdout=quiet, stderr=errors) > 0:
                errors.seek(0)
                on_failure(errors.read().decode(errors="replace").strip())

    threading.Thread(target=run, name="reaper", daemon=True).start()
