"""Windows on GNOME, from our Shell extension. It may come and go while we run."""

from contextlib import closing, suppress
from pathlib import Path

from monitor.linux import gnome_extension, script_reports
from monitor.linux.bus_senders import sent_by
from monitor.shared.dbus import Bus, CallFailed
from monitor.shared.probe import Unavailable
from monitor.shared.wakeup import Wakeup
from monitor.source import Sink, Window, WindowSource

_SHELL = gnome_extension.REMOTE.service
_GRACE = 3.0  # seconds; the Shell switches extensions off and on when it reorders them


class GnomeWindows(WindowSource):
    detail = "Events from our GNOME Shell extension"

    def __init__(self, resources: Path) -> None:
        self._resources = resources
        self._bus = self.own(Bus())
        self._shell = self._bus.owner(_SHELL)
        if self._shell is None:
            self.close()
            raise Unavailable(
                "This desktop is built on Mutter, but GNOME Shell is not on the session bus.",
                "Log in to GNOME, or to an X11 session.",
            )
        self._bus.subscribe(sender=_SHELL, interface=gnome_extension.REMOTE.interface)
        self._bus.subscribe_to_owner(_SHELL)
        self._stopped = False
        self._ask_for_reports()

    def look(self, sink: Sink) -> None:
        was_refused = False
        with suppress(Unavailable):  # the old files may serve, and if not, doctor says so
            was_refused = gnome_extension.renew(self._resources)
        if front := self._ask_for_reports():
            script_reports.pass_on(front, sink)
        elif was_refused:  # or an upgrade of GNOME would end the nudges without a word
            raise Unavailable(
                "Our Shell extension has been updated for this GNOME.", "Log out and in again."
            )

    def step(self, sink: Sink, wakeup: Wakeup) -> None:
        signals = self._bus.signals(wakeup, _GRACE if self._stopped else None)
        if self._stopped and not signals:
            standing = gnome_extension.standing(self._resources)
            raise Unavailable("Our GNOME Shell extension has stopped.", standing.remedy)
        for signal in sent_by(self._shell, signals, "GNOME Shell has gone away."):
            if signal.member == "Report":
                script_reports.pass_on(signal.body[0], sink)
            elif signal.member == "Running":
                self._stopped = not signal.body[0]
                if not self._stopped:
                    self.look(sink)

    def windows(self) -> list[Window]:
        if self.shortfall:
            raise Unavailable("Our GNOME Shell extension does not answer.")
        with closing(Bus()) as bus:
            return script_reports.window_list(gnome_extension.call(bus, "List"))

    def activate(self, window: str) -> bool:
        with closing(Bus()) as bus:
            return bool(gnome_extension.call(bus, "Activate", window))

    def _ask_for_reports(self) -> str | None:
        """The report of the window in front, if the extension runs."""
        try:
            front = str(gnome_extension.call(self._bus, "Watch"))
        except (CallFailed, OSError):
            standing = gnome_extension.standing(self._resources)
            self.shortfall = Unavailable(
                f"no window is seen, so there are no nudges. {standing.message}",
                standing.remedy or "Start Intent Guardian outside any sandbox.",
            )
            return None
        self.shortfall = None
        return front
