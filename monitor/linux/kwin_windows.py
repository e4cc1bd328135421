"""Windows on KDE Plasma, from a script that KWin runs for as long as we do.

A script can call out but cannot be called, so each question is a short run of its own. It reports
to one connection's unique name, which no other program can take over.
"""

import json
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

from monitor.linux import script_reports, session
from monitor.linux.bus_senders import sent_by
from monitor.shared.dbus import CALL_TIMEOUT, Bus, CallFailed, Remote
from monitor.shared.probe import Unavailable
from monitor.shared.wakeup import Wakeup
from monitor.source import Sink, Window, WindowSource

_SERVICE = "org.kde.KWin"
_SCRIPTING = Remote(_SERVICE, "/Scripting", "org.kde.kwin.Scripting")


class KWinWindows(WindowSource):
    detail = "Events from a KWin script"

    def __init__(self, resources: Path) -> None:
        self._code = (resources / "kwin" / "windows.js").read_text(encoding="utf-8")
        self._script = self.own(_Script(self._code, job="watch"))
        self._front = ""  # the latest report of it, to repeat after a pause

    def look(self, sink: Sink) -> None:
        if self._front:
            script_reports.pass_on(self._front, sink)
        self._pass_on(sink)

    def step(self, sink: Sink, wakeup: Wakeup) -> None:
        self._script.wait(wakeup)
        self._pass_on(sink)

    def windows(self) -> list[Window]:
        return script_reports.window_list(self._ask(job="list"))

    def activate(self, window: str) -> bool:
        return self._ask(job="activate", window=window) == "true"

    def _pass_on(self, sink: Sink) -> None:
        while self._script.reports:
            report = self._script.reports.pop(0)
            if report.startswith('{"front"'):
                self._front = report
            script_reports.pass_on(report, sink)

    def _ask(self, **request: str) -> str:
        with closing(_Script(self._code, **request)) as script:
            return script.reports[0]


class _Script:
    """One run of the script. Once this is built, its first report has come."""

    def __init__(self, code: str, **request: str) -> None:
        self.reports: list[str] = []
        self._bus = Bus()
        self._bus.accepts_calls = True
        listener = self._bus.unique_name
        self._name = f"intent-guardian{listener}"
        try:
            self._bus.subscribe_to_owner(_SERVICE)
            self._kwin = self._bus.owner(_SERVICE)
            request |= {"listener": listener, "name": self._name}
            self._start(f"{code}\nmain({json.dumps(request)});\n")
        except (CallFailed, OSError) as problem:
            self.close()
            raise Unavailable(
                f"KWin did not run our script ({problem}).",
                "Start Intent Guardian on the same session bus as KWin, outside any sandbox.",
            ) from problem
        except Unavailable:
            self.close()
            raise

    def wait(self, wakeup: Wakeup | None = None, timeout: float | None = None) -> None:
        signals = self._bus.signals(wakeup, timeout)
        for signal in sent_by(self._kwin, signals, "KWin has restarted."):
            if signal.member == "Report":
                self.reports.append(signal.body[0])

    def close(self) -> None:
        with suppress(CallFailed, OSError):
            self._bus.call(_SCRIPTING, "unloadScript", "s", self._name)
        self._bus.close()

    def _start(self, code: str) -> None:
        with tempfile.NamedTemporaryFile(dir=session.runtime_dir(), suffix=".js") as file:
            file.write(code.encode())
            file.flush()
            self._bus.call(_SCRIPTING, "loadScript", "ss", file.name, self._name)
            # Not the script's own `run`: KWin can give two scripts one number, and so one path.
            self._bus.call(_SCRIPTING, "start")
            deadline = time.monotonic() + CALL_TIMEOUT
            while not self.reports:
                if (left := deadline - time.monotonic()) <= 0:
                    raise CallFailed("it never reported")
                self.wait(timeout=left)
