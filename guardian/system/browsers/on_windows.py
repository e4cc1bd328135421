"""Windows: a key in the registry names the manifest, and the launcher is a batch file."""

import os
import sys
import winreg
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from guardian.errors import Refusal
from guardian.system.browsers.extension import HOST
from guardian.system.browsers.found import Browser, Name

assert sys.platform == "win32"

LAUNCHER = "host.bat"

_USER = winreg.HKEY_CURRENT_USER
_ROOTS = ("ProgramFiles", "ProgramFiles(x86)", "LOCALAPPDATA", "APPDATA")
# What shows, in one of those folders, that it is installed; and its keys under Software.
_BROWSERS: dict[Name, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "chrome": (("Google/Chrome*/Application/chrome.exe",), (r"Google\Chrome",)),
    "chromium": (("Chromium/Application/chrome.exe", "Chromium/User Data"), ("Chromium",)),
    "edge": (("Microsoft/Edge*/Application/msedge.exe",), (r"Microsoft\Edge",)),
    "brave": (("BraveSoftware/*/Application/brave.exe",), (r"Google\Chrome",)),  # it reads Chrome's
    "firefox": (
        ("*Firefox*/firefox.exe", "Mozilla/Firefox/profiles.ini", "Packages/Mozilla.Firefox_*"),
        ("Mozilla",),
    ),
}


@dataclass(frozen=True)
class HostKey:
    path: str

    def has(self, manifest: Path) -> bool:
        with suppress(OSError):
            return winreg.QueryValue(_USER, self.path) == str(manifest)
        return False

    def missing_parents(self) -> list[str]:
        parents = map(str, PureWindowsPath(self.path).parents[:-1])
        return [each for each in parents if _entries_in(each) is None]

    def add(self, manifest: Path) -> None:
        try:
            winreg.SetValue(_USER, self.path, winreg.REG_SZ, str(manifest))
        except OSError as error:
            raise Refusal(
                f"Windows refused the key {self.path} ({error.strerror}): ask your administrator."
            ) from error

    def remove(self) -> None:
        with suppress(FileNotFoundError):
            winreg.DeleteKey(_USER, self.path)


def browsers() -> Iterator[Browser]:
    roots = [Path(folder) for name in _ROOTS if (folder := os.environ.get(name))]
    for name, (signs, keys) in _BROWSERS.items():
        installed = any(any(root.glob(sign)) for root in roots for sign in signs)
        paths = (rf"Software\{key}\NativeMessagingHosts\{HOST}" for key in keys)
        yield Browser(name, installed, [*map(HostKey, paths)])


def remove_if_empty(key: str) -> None:
    if _entries_in(key) == 0:
        with suppress(OSError):
            winreg.DeleteKey(_USER, key)


def launcher_script(command: list[str], home: Path) -> str:
    words = ['"' + word.replace("%", "%%") + '"' for word in command]
    lines = (
        "@echo off",
        "rem Browsers start this for Intent Guardian. If that was uninstalled, it does nothing.",
        "chcp 65001 <nul >nul",  # this file is UTF-8; and chcp would swallow the first message
        f"if not exist {words[0]} exit /b 0",
        f'set "GUARDIAN_HOME={str(home).replace("%", "%%")}"',
        f"{' '.join(words)} %*",
    )
    return "\r\n".join(lines) + "\r\n"


def _entries_in(path: str) -> int | None:
    with suppress(OSError), winreg.OpenKey(_USER, path) as key:
        return sum(winreg.QueryInfoKey(key)[:2])
    return None
