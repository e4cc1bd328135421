"""Tells Windows whose the toasts are. It needs no installer, shortcut or administrator."""

import sys
import winreg

from platformdirs import user_cache_path

from monitor.shared.identity import APP_ID, APP_NAME, WINDOWS_APP_ID
from notifier.icons import app_icon

assert sys.platform == "win32"

KEY = rf"Software\Classes\AppUserModelId\{WINDOWS_APP_ID}"
ICON_SIZE = 96


def register() -> None:
    # Not among the program's files: those move with each upgrade, and old toasts still need it.
    icon = user_cache_path(APP_ID, appauthor=False, ensure_exists=True) / "icon.png"
    if not icon.exists():
        app_icon(ICON_SIZE).save(icon)
    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, KEY) as key:
        winreg.SetValueEx(key, "DisplayName", 0, winreg.REG_SZ, APP_NAME)
        winreg.SetValueEx(key, "IconUri", 0, winreg.REG_SZ, str(icon))
