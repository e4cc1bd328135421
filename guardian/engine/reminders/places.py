"""Whether a window is the place that a context reminder names."""

import re
import unicodedata
from functools import lru_cache

from monitor.events import Focus

# In "the budget sheet", only "budget" can be expected in the title.
_KINDS_OF_PLACE = frozenset(
    "a an the my our that this app application program window tab page site website file folder "  # noqa: SIM905
    "document doc sheet spreadsheet deck presentation project repo channel".split()
)
_OTHER_NAMES = {
    "vscode": ("visual studio code", "vscodium"),
    "browser": ("firefox", "chrome", "chromium", "safari", "edge", "brave", "vivaldi", "opera"),
    "terminal": ("konsole", "xterm", "iterm2", "alacritty", "kitty", "foot", "wezterm", "ghostty"),
    "word": ("winword",),
    "powerpoint": ("powerpnt",),
    "mail": ("inbox", "thunderbird", "outlook", "gmail"),
    "email": ("inbox", "thunderbird", "outlook", "gmail", "mail"),
}


def is_place(context: str, focus: Focus) -> bool:
    # Many shells show the running command, and so the reminder's own words, in their title.
    if "guardian remind" in focus.title:
        return False
    present = set(_words(f"{focus.app} {focus.title}"))
    return any(name <= present for name in _names(context))


@lru_cache(maxsize=256)
def _names(context: str) -> tuple[frozenset[str], ...]:
    """Each set of words that would identify the place."""
    words = [word for word in _words(context) if word not in _KINDS_OF_PLACE] or _words(context)
    joined = "".join(words)
    others = (_words(name) for name in _OTHER_NAMES.get(joined, ()))
    return tuple(frozenset(name) for name in (words, [joined], *others) if name)


def _words(text: str) -> list[str]:
    """macOS writes the accent of a file's name apart from its letter; a keyboard does not."""
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).casefold())
