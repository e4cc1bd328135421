"""The tray icon and its menu. Without a tray it stays unseen, and everything else goes on."""

import threading

from monitor.shared.probe import Finding
from notifier.backend import OnChoice, OnPresence
from notifier.menu import TrayView
from notifier.platforms import build_tray

GRACE = 4.0  # seconds; at login, and when it restarts, the panel may be a little behind us


class Tray:
    """The callbacks may come on any thread, and must not block."""

    def __init__(self, view: TrayView, on_choice: OnChoice, on_presence: OnPresence) -> None:
        self._view = view
        self._presence = Presence(on_presence)
        self._backend = build_tray(view, on_choice, self._presence.observe)

    def run(self) -> None:
        """Block the main thread until `stop`. Signal handlers run meanwhile."""
        self._presence.observe(False)
        try:
            self._backend.run()
        finally:
            self._presence.close()

    def update(self, view: TrayView) -> None:
        """Any thread; never blocks."""
        if view != self._view:
            self._view = view
            self._backend.update(view)

    def stop(self) -> None:
        """Any thread or a signal handler, even before `run`."""
        self._backend.stop()

    def findings(self) -> list[Finding]:
        return [self._backend.finding()]


class Presence:
    """Tells of changes only, and of an absence only once it has outlasted the grace."""

    def __init__(self, tell: OnPresence) -> None:
        self._tell = tell
        self._told: bool | None = None
        self._countdown: threading.Timer | None = None
        self._lock = threading.Lock()

    def observe(self, shown: bool) -> None:
        with self._lock:
            if shown:
                self._cancel()
                self._announce(True)
            elif self._countdown is None:
                self._countdown = threading.Timer(GRACE, self._give_up)
                self._countdown.daemon = True
                self._countdown.start()

    def close(self) -> None:
        with self._lock:
            self._cancel()

    def _cancel(self) -> None:
        if self._countdown:
            self._countdown.cancel()
            self._countdown = None

    def _give_up(self) -> None:
        with self._lock:
            if self._countdown is threading.current_thread():  # else cancelled just too late
                self._announce(False)

    def _announce(self, shown: bool) -> None:
        if shown != self._told:
            self._told = shown
            self._tell(shown)
