"""Windows: a value under the user's Run key."""

import subprocess
import sys
import winreg
from contextlib import suppress

from guardian.errors import Refusal
from guardian.system.children import own_command

assert sys.platform == "win32"

NAME = "Intent Guardian"
_RUN = r"Software\Microsoft\Windows\CurrentVersion\Run"
# Task Manager switches an entry off here, by making the first byte odd.
_APPROVED = r"Software\Microsoft\Windows\CurrentVersion\Explorer\StartupApproved\Run"


def is_on() -> bool:
    approval = _read(_APPROVED)
    switched_off = isinstance(approval, bytes) and approval and approval[0] % 2
    return _read(_RUN) is not None and not switched_off


def turn_on() -> None:
    command = subprocess.list2cmdline(own_command("run", "--unattended", console=False))
    try:
        with winreg.CreateKey(winreg.HKEY_CURRENT_USER, _RUN) as key:
            winreg.SetValueEx(key, NAME, 0, winreg.REG_SZ, command)
    except OSError as error:
        raise Refusal(
            f"Windows refused the entry ({error.strerror}): put a shortcut in shell:startup."
        ) from error
    _remove(_APPROVED)


def turn_off() -> None:
    _remove(_RUN)
    _remove(_APPROVED)


def _read(path: str) -> object:
    with suppress(OSError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, path) as key:
        return winreg.QueryValueEx(key, NAME)[0]
    return None


def _remove(path: str) -> None:
    with (
        suppress(FileNotFoundError),
        winreg.OpenKey(winreg.HKEY_CURRENT_USER, path, 0, winreg.KEY_SET_VALUE) as key,
    ):
        winreg.DeleteValue(key, NAME)
