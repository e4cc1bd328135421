"""Just enough of PulseAudio's native protocol, which PipeWire speaks too, to list recordings.

libpulse would do, but brings a dozen codec and X libraries into the resident process.
"""

import os
import struct
from collections.abc import Iterator
from enum import IntEnum
from typing import Any

from monitor.linux import session
from monitor.shared.identity import APP_NAME
from monitor.shared.probe import Unavailable
from monitor.source import closing_on_error

VERSION = 19  # the first to say whether a recording is paused; it fixes the replies' layout
NO_INDEX = 0xFFFFFFFF

_FRAME = struct.Struct(">IIQI")  # length, channel, offset, flags
_COOKIE_LENGTH = 256
_NUMBERS = {"L": ">I", "B": ">B", "R": ">Q", "r": ">q", "U": ">Q", "V": ">I", "a": ">6s"}
_CONSTANTS = {"N": None, "1": True, "0": False}


class Command(IntEnum):
    REPLY = 2
    AUTH = 8
    SET_CLIENT_NAME = 9
    GET_SOURCE_INFO = 23
    GET_SOURCE_OUTPUT_INFO_LIST = 32
    SUBSCRIBE = 35
    SUBSCRIBE_EVENT = 66


def number(value: int) -> bytes:
    return b"L" + struct.pack(">I", value)


def _blob(value: bytes) -> bytes:
    return b"x" + struct.pack(">I", len(value)) + value


class Pulse:
    def __init__(self) -> None:
        self.changed = False  # the server has announced a change; the caller clears this
        self._serial = 0
        try:
            self._socket = session.connect(_socket_path())
            with closing_on_error(self):
                self._introduce()
        except OSError as problem:
            raise Unavailable(
                "No PulseAudio or PipeWire server answers.", "Start pipewire-pulse or PulseAudio."
            ) from problem

    def fileno(self) -> int:
        return self._socket.fileno()

    def close(self) -> None:
        self._socket.close()

    def request(self, command: Command, *arguments: bytes) -> list[Any] | None:
        """The reply's values, or None if the server refused."""
        self._serial += 1
        packet = number(command) + number(self._serial) + b"".join(arguments)
        frame = _FRAME.pack(len(packet), NO_INDEX, 0, 0)
        session.send_with_credentials(self._socket, frame, packet)
        while True:
            kind, serial, *values = self.receive()
            if serial == self._serial:
                return values if kind == Command.REPLY else None

    def receive(self) -> list[Any]:
        length = _FRAME.unpack(self._read(_FRAME.size))[0]
        values = list(_Packet(self._read(length)).values())
        self.changed |= values[0] == Command.SUBSCRIBE_EVENT
        return values

    def _introduce(self) -> None:
        # The server admits its own user by the sender's id, so the cookie can be blank.
        if self.request(Command.AUTH, number(VERSION), _blob(bytes(_COOKIE_LENGTH))) is None:
            raise PermissionError
        name = f"{APP_NAME}\0".encode()
        properties = b"Ptapplication.name\0" + number(len(name)) + _blob(name) + b"N"
        self.request(Command.SET_CLIENT_NAME, properties)

    def _read(self, length: int) -> bytes:
        data = b""
        while len(data) < length:
            if not (more := self._socket.recv(length - len(data))):
                raise Unavailable("The sound server has gone away.")
            data += more
        return data


def _socket_path() -> str:
    for server in os.environ.get("PULSE_SERVER", "").split():
        if (path := server.removeprefix("unix:")).startswith("/"):
            return path
    return str(session.runtime_dir() / "pulse" / "native")


class _Packet:
    """A run of values, each led by a letter that gives its type."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._at = 0

    def values(self) -> Iterator[Any]:
        while self._at < len(self._data):
            yield self._value()

    def _take(self, length: int) -> bytes:
        self._at += length
        return self._data[self._at - length : self._at]

    def _value(self) -> Any:
        tag = self._take(1).decode()
        if tag in _CONSTANTS:
            return _CONSTANTS[tag]
        if layout := _NUMBERS.get(tag):
            return struct.unpack(layout, self._take(struct.calcsize(layout)))[0]
        if tag == "t":
            return _text(self._take(self._data.index(0, self._at) + 1 - self._at))
        if tag == "x":
            return self._take(int.from_bytes(self._take(4)))
        if tag in ("m", "v"):  # a channel map, or a volume for each channel
            return self._take(self._take(1)[0] * (4 if tag == "v" else 1))
        if tag == "P":
            properties = {}
            while (key := self._value()) is not None:
                self._value()  # the length, which the next value repeats
                properties[key] = _text(self._value())
            return properties
        raise ValueError(f"unknown PulseAudio tag {tag!r}")


def _text(raw: bytes) -> str:
    return raw.rstrip(b"\0").decode(errors="replace")
