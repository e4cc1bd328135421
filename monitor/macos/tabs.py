"""Selects a tab through the Accessibility API."""

import time
from collections import deque
from collections.abc import Iterator
from contextlib import suppress

from monitor.macos import permission
from monitor.macos.system import accessibility as ax
from monitor.shared.probe import Finding
from monitor.source import Window
from monitor.way_back import tab_likeness

# Content, which can be endless, and whose tabs are the page's and not the window's.
_NOT_SEARCHED = {"AXWebArea", "AXTable", "AXOutline", "AXTextArea", "AXBrowser"}


def select_tab(window: Window, title: str, deadline: float) -> bool:
    if window.pid is None:
        return False
    with suppress(ax.Failure):
        for element in ax.elements(ax.application(window.pid), "AXWindows"):
            if ax.text(element, "AXTitle") == window.title:
                scored = [
                    (tab_likeness(name, title), tab) for name, tab in _tabs(element, deadline)
                ]
                likeness, best = max(scored, key=lambda pair: pair[0], default=(0, None))
                if likeness:
                    return ax.perform(best, "AXPress")
    return False


def finding() -> Finding:
    if permission.is_granted():
        return Finding("tabs", True, "Selected through Accessibility, in apps that show it theirs")
    detail = "Without the Accessibility permission, Take me back only names the tab to pick."
    return Finding("tabs", False, detail, permission.REMEDY)


def _tabs(window: ax.Element, deadline: float) -> Iterator[tuple[str, ax.Element]]:
    waiting = deque([(window, "")])
    while waiting and time.monotonic() < deadline:
        element, parent_role = waiting.popleft()
        with suppress(ax.Gone):
            role = ax.text(element, "AXRole")
            # A plain radio button with a fitting name is a setting, and must not be pressed.
            if role == "AXRadioButton" and (
                parent_role == "AXTabGroup" or ax.text(element, "AXSubrole") == "AXTabButton"
            ):
                yield ax.text(element, "AXTitle") or ax.text(element, "AXDescription"), element
            elif role not in _NOT_SEARCHED:
                waiting.extend((child, role) for child in ax.elements(element, "AXChildren"))
