"""Which apps are recording, by CoreAudio's events."""

from monitor.macos.apps import caller_name
from monitor.macos.system.core_audio import CoreAudio
from monitor.shared.probe import Unavailable
from monitor.shared.wakeup import Wakeup
from monitor.source import CallbackQueue, Sink, Source

# While one app holds a device, another can start or stop recording from it with no event.
RECHECK = 10.0
SETTLE = 1.0  # a device is announced as running a moment before its client is


class Microphone(Source):
    detail = "Microphone use, from CoreAudio events"

    def __init__(self) -> None:
        self._queue: CallbackQueue[None] = self.own(CallbackQueue())
        self._audio = self.own(CoreAudio(lambda: self._queue.put(None)))
        self._recheck: float | None = None
        if self._audio.recording_pids() is None:
            self.shortfall = Unavailable(
                "This macOS does not say which app records, so dictation counts as a call, and a "
                "call on a headset may be recognised by its window alone.",
                "Update to macOS 14.2 or later.",
            )

    def look(self, sink: Sink) -> None:
        self._audio.listen()
        running = [device for device in self._audio.microphones() if device.running]
        if (pids := self._audio.recording_pids()) is not None:
            callers = {name for pid in pids if (name := caller_name(pid))}
        else:  # a device that also plays may be running for music
            callers = {"unknown" for device in running if not device.also_plays}
        sink.microphone(callers)
        self._recheck = RECHECK if running or callers else None

    def step(self, sink: Sink, wakeup: Wakeup) -> None:
        changed = self._queue.take(wakeup, self._recheck)
        self.look(sink)
        if changed:
            self._recheck = SETTLE
