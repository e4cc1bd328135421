"""Which apps are recording from a microphone, by the sound server's own events."""

from typing import Any, NamedTuple

from monitor.linux.pulse import NO_INDEX, Command, Pulse, number
from monitor.shared.wakeup import Wakeup
from monitor.source import Sink, Source

_RECORDING_EVENTS = 0x0008
_MONITORED_SINK = 8  # its place among the values that describe a source

# Mixers and filters hold the microphone open whether or not anyone is in a call.
_NOT_CALLERS = frozenset(
    {
        "org.pulseaudio.pavucontrol",
        "org.gnome.volumecontrol",
        "org.mate.volumecontrol",
        "org.kde.kmixd",
        "org.kde.plasma-pa",
        "com.github.wwmm.easyeffects",
        "com.github.wwmm.pulseeffects",
    }
)
_METER_FLAGS = ("resample.peaks", "stream.monitor", "node.passive", "node.virtual")  # PipeWire


class Recording(NamedTuple):
    id: int
    name: str | None
    module: int
    client: int
    source: int
    sample_format: bytes
    channels: bytes
    buffer_latency: int
    source_latency: int
    resampler: str | None
    driver: str | None
    properties: dict[str, str]
    paused: bool


class Microphone(Source):
    detail = "Microphone use, from PulseAudio or PipeWire events"

    def __init__(self) -> None:
        self._pulse = self.own(Pulse())
        self._pulse.request(Command.SUBSCRIBE, number(_RECORDING_EVENTS))

    def look(self, sink: Sink) -> None:
        self._pulse.changed = False
        values: list[Any] = self._pulse.request(Command.GET_SOURCE_OUTPUT_INFO_LIST) or []
        width = len(Recording._fields)
        recordings = [Recording(*values[at : at + width]) for at in range(0, len(values), width)]
        sink.microphone({_app(found) for found in recordings if self._is_call(found)})

    def step(self, sink: Sink, wakeup: Wakeup) -> None:
        if not self._pulse.changed and wakeup.wait(self._pulse):
            self._pulse.receive()
        if self._pulse.changed:
            self.look(sink)

    def _is_call(self, recording: Recording) -> bool:
        properties = recording.properties
        if (
            recording.paused
            or recording.client == NO_INDEX  # the server's own loopback or echo canceller
            or recording.resampler == "peaks"
            or any(properties.get(flag) == "true" for flag in _METER_FLAGS)
            or properties.get("application.id", "").lower() in _NOT_CALLERS
        ):
            return False
        # Recording what the speakers play, as a visualiser does, is no use of the microphone.
        source = self._pulse.request(Command.GET_SOURCE_INFO, number(recording.source), b"N")
        return source is not None and source[_MONITORED_SINK] == NO_INDEX


def _app(recording: Recording) -> str:
    name = recording.properties.get("application.name", "").removesuffix(" input")
    # Apps built on Chromium or WebRTC give the engine's name, not their own.
    if name in ("", "Chromium", "WEBRTC VoiceEngine"):
        return recording.properties.get("application.process.binary") or name or "unknown"
    return name
