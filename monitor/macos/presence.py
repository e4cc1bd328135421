"""Idleness, sleep and lock. None needs a permission."""

from monitor.macos.system import session, workspace
from monitor.shared.probe import Unavailable
from monitor.shared.wakeup import Wakeup
from monitor.source import CallbackQueue, IdleCounter, Sink, Source


class QuartzIdle(IdleCounter):
    detail = "Quartz's time since the last input"

    def seconds_idle(self) -> float:
        return session.seconds_idle()


class SleepAndLock(Source):
    detail = "NSWorkspace reports sleep and user switching, and the login window the lock"

    def __init__(self) -> None:
        self._queue: CallbackQueue[workspace.Notice] = self.own(CallbackQueue())
        wanted: set[workspace.Notice] = {"sleep", "wake", "user", "lock", "unlock"}
        self.own(workspace.Subscription(wanted, self._queue.put))

    def look(self, sink: Sink) -> None:
        if (state := session.state()) is None:
            raise Unavailable("The desktop session has ended.")
        sink.away("sleep", "lock", state.locked or not state.on_console)

    def step(self, sink: Sink, wakeup: Wakeup) -> None:
        for notice in self._queue.take(wakeup):
            if notice in ("lock", "unlock"):  # believed, as the session's state may lag behind
                sink.away("sleep", "lock", notice == "lock")
            elif notice != "sleep":
                self.look(sink)  # first, so that waking to a lock screen is no return
            if notice in ("sleep", "wake", "unlock"):  # a sleep that is called off has no wake
                sink.away("sleep", "sleep", notice == "sleep")
