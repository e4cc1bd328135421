"""The table for a platform that has none of its own, and the last resort of those that do."""

from monitor.options import WatchOptions
from monitor.probe import Mechanism
from monitor.shared.probe import Finding
from monitor.source import Candidate, Topic, Window


def require_display() -> None:
    """Only the window source can tell."""


def candidates(options: WatchOptions) -> dict[Topic, list[Candidate]]:
    return {
        "windows": [Mechanism("monitor.portable.polled_windows", "PolledWindows")],
        "input": [Mechanism("monitor.portable.input_counts", "InputCounts")],
        "hotkey": [Mechanism("monitor.portable.hotkey", "HeardHotkey", (options.hotkey,))],
        "idle": [],
        "sleep": [],
        "calls": [],
        "dnd": [],
    }


def select_tab(window: Window, title: str, deadline: float) -> bool:
    return False


def tab_finding() -> Finding:
    detail = "No tab can be selected here, so Take me back raises the window and names the tab."
    return Finding("tabs", False, detail, "Nothing needs mending; pick the tab that it names.")
