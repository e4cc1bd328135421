"""Idleness from any counter of the time since the last input."""

from abc import abstractmethod

from monitor import events
from monitor.shared.wakeup import Wakeup
from monitor.source import Sink, Source, Untrustworthy

RETURN_POLL = 2.0
# A fast mouse can make a few readings exactly zero, but not this many a minute apart.
ZEROS_WHEN_STUCK = 10


class IdleCounter(Source):
    """Sleeps until the earliest moment at which the person could have become idle."""

    _zeros = 0

    @abstractmethod
    def seconds_idle(self) -> float: ...

    def wait_for_input(self, wakeup: Wakeup) -> None:
        """Return once there may have been input. Polls, unless the platform has an event."""
        wakeup.wait(timeout=RETURN_POLL)

    def step(self, sink: Sink, wakeup: Wakeup) -> None:
        idle = self.seconds_idle()
        self._zeros = self._zeros + 1 if idle == 0 else 0
        if self._zeros >= ZEROS_WHEN_STUCK:
            raise Untrustworthy(
                "The desktop's idle time is always zero.",
                "Quit any program that simulates input to keep the screen awake, then restart.",
            )
        sink.away("idle", "idle", idle >= events.IDLE_AFTER)
        if idle >= events.IDLE_AFTER:
            self.wait_for_input(wakeup)
        else:
            wakeup.wait(timeout=events.IDLE_AFTER - idle)
