"""The program that owns a window."""

from collections.abc import Sequence

import psutil


def program_name(pid: int | None) -> str:
    """Empty if the process is unknown, gone or off limits."""
    try:
        return psutil.Process(pid).name() if pid else ""
    except (psutil.Error, OSError, OverflowError):
        return ""


def has_quit(pid: int | None) -> bool:
    try:
        return bool(pid) and psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
    except (psutil.Error, OSError, OverflowError):
        return False


def command_line(pid: int) -> list[str]:
    try:
        return psutil.Process(pid).cmdline()
    except (psutil.Error, OSError):
        return []


def python_target(command: Sequence[str]) -> str:
    """The module or script in a Python's command line."""
    return next((word for word in command[1:] if not word.startswith("-")), "")
