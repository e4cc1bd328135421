"""Tells Windows whose the toasts are. It needs no installer, shortcut or administrator."""

import sys
import winreg
from pathlib import Path

from platformdirs import user_cache_path

from monitor.shared.identity import APP_ID, APP_NAME, WINDOWS_APP_ID
from notifier.icons import banner_icon
from notifier.message import Urgency

assert sys.platform == "win32"

KEY = rf"Software\Classes\AppUserModelId\{WINDOWS_APP_ID}"
ICON_SIZE = 96
_ICONS: dict[Urgency, str] = {"critical": "urgent.png", "normal": "icon.png", "low": "low.png"}


def register() -> dict[Urgency, Path]:
    """Returns the icon for each urgency."""
    # Not among the program's files: those move with each upgrade, and old toasts still need them.
    folder = user_cache_path(APP_ID, appauthor=False, ensure_exists=True)
    icons = {urgency: folder / name for urgency, name in _ICONS.items()}
    for urgency, icon in icons.items():
        if not icon.exists():
            banner_icon(urgency, ICON_SIZE).save(icon)
    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, KEY) as key:
        winreg.SetValueEx(key, "DisplayName", 0, winreg.REG_SZ, APP_NAME)
        winreg.SetValueEx(key, "IconUri", 0, winreg.REG_SZ, str(icons["normal"]))
    return icons
