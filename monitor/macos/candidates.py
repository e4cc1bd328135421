"""The mechanisms of macOS. pywinctl is none of them: it starts osascript for every title."""

from monitor.hotkeys import Hotkeys
from monitor.platforms import Table, WatchOptions, WithArgument
from monitor.shared.probe import Finding, Unavailable
from monitor.source import Source, Window


def require_display() -> None:
    """The first call also loads AppKit, which should happen on the main thread."""
    from monitor.macos.system import session

    if session.state() is None:
        raise Unavailable(
            "There is no desktop session.", "Start it while logged in at the Mac, not over SSH."
        )


def candidates(options: WatchOptions) -> Table:
    return {
        "windows": [_windows],
        "input": [_input_counts],
        "hotkey": [WithArgument(_hotkeys, options.hotkeys)],
        "idle": [_idle],
        "sleep": [_sleep_and_lock],
        "calls": [_microphone],
        "dnd": [_focus_modes],
        "files": [_files],
        "commands": [_commands],
    }


def select_tab(window: Window, title: str, deadline: float) -> bool:
    from monitor.macos import tabs

    return tabs.select_tab(window, title, deadline)


def tab_finding() -> Finding:
    from monitor.macos import tabs

    return tabs.finding()


def _windows() -> Source:
    from monitor.macos.windows import MacWindows

    return MacWindows()


def _input_counts() -> Source:
    from monitor.macos.listening import InputCounts

    return InputCounts()


def _hotkeys(hotkeys: Hotkeys) -> Source:
    from monitor.macos.hotkey import RegisteredHotkeys

    return RegisteredHotkeys(hotkeys)


def _idle() -> Source:
    from monitor.macos.presence import QuartzIdle

    return QuartzIdle()


def _sleep_and_lock() -> Source:
    from monitor.macos.presence import SleepAndLock

    return SleepAndLock()


def _microphone() -> Source:
    from monitor.macos.microphone import Microphone

    return Microphone()


def _focus_modes() -> Source:
    raise Unavailable(
        "macOS has no dependable way to tell whether a Focus is on.",
        "Use quiet hours for silence. To let reminders through a Focus, add Intent Guardian to "
        "its allowed apps in System Settings > Focus.",
    )


def _files() -> Source:
    from monitor.files import paths
    from monitor.files.writes import FileWrites
    from monitor.macos.documents import document_of, opens_unasked
    from monitor.macos.system.kqueue import FileAlerts

    source = FileWrites(
        (paths.open_files, paths.arguments), FileAlerts(), opens_unasked, document_of
    )
    source.detail = (
        "Files are named by their apps; kqueue reports their writes, "
        "but in Documents and other guarded folders they are checked as you work"
    )
    return source


def _commands() -> Source:
    from monitor.commands.spinners_only import spinners_only
    from monitor.commands.watcher import Commands
    from monitor.macos.terminals import MacTerminals

    system = MacTerminals()
    if not system.works():
        return spinners_only("macOS")
    return Commands(system, "Jobs in terminals, by sysctl and kqueue, and spinners in titles")
