"""Whether 03-01-2027 is in January or in March."""

import os
import re
import sys
from typing import Literal

from guardian.settings.schema import Settings

DateOrder = Literal["dmy", "mdy"]

# Where the month comes before the day, with the year last or first.
_MONTH_FIRST = frozenset(
    ("US", "PH", "PR", "GU", "AS", "VI", "FM", "MH", "CN", "TW", "JP", "KR", "HU", "LT", "MN")
)
_LOCALE_SSHORTDATE = 0x1F


def date_order(settings: Settings) -> DateOrder:
    chosen = settings.reminders.date_order
    if chosen != "locale":
        return chosen
    if sys.platform == "win32":
        return order_of_pattern(_windows_short_date())
    named = (os.environ.get(name) for name in ("LC_ALL", "LC_TIME", "LANG"))
    mac = _mac_locale() if sys.platform == "darwin" else ""
    return order_of_locale(mac or next(filter(None, named), "C"))


def order_of_pattern(pattern: str) -> DateOrder:
    """From a date format such as dd/MM/yyyy."""
    fields = re.sub("'[^']*'|d{3,}", "", pattern)  # without fixed text and the weekday
    return "dmy" if 0 <= fields.find("d") < fields.find("M") else "mdy"


def order_of_locale(name: str) -> DateOrder:
    """By the name alone, since a locale is often chosen without being installed."""
    # macOS writes en_US@rg=gbzzzz when the region is not that of the language.
    region = re.search("@rg=([a-z]{2})", name) or re.search(r"[_-]([A-Z]{2})\b", name)
    if region:
        return "mdy" if region[1].upper() in _MONTH_FIRST else "dmy"
    # The C locale writes 12/31/99.
    return "mdy" if name.partition(".")[0] in ("C", "POSIX", "en", "zh", "ja", "ko") else "dmy"


def _windows_short_date() -> str:
    import ctypes

    pattern = ctypes.create_unicode_buffer(80)
    if sys.platform == "win32":
        ctypes.windll.kernel32.GetLocaleInfoEx(None, _LOCALE_SSHORTDATE, pattern, len(pattern))
    return pattern.value


def _mac_locale() -> str:
    """An app started from the Finder has no LANG, so the system's preference comes first."""
    import plistlib
    from pathlib import Path

    try:
        stored = (Path.home() / "Library/Preferences/.GlobalPreferences.plist").read_bytes()
        return str(plistlib.loads(stored).get("AppleLocale", ""))
    except (OSError, ValueError):
        return ""
