"""The desktop session that this process was started in: its kind, and its Unix sockets."""

import struct
import sys
from pathlib import Path
from socket import SOL_SOCKET, socket
from typing import TYPE_CHECKING, Any

# Other platforms lack some of these calls, and mypy checks this package for them too.
if sys.platform == "linux" or not TYPE_CHECKING:
    import os
    import socket as sockets
else:
    os: Any
    sockets: Any

_CREDENTIALS = struct.Struct("iII")  # the process, its user and its group


def is_wayland() -> bool:
    """Neither variable is proof: each can be left over from an earlier session, or be missing."""
    named = bool(os.environ.get("WAYLAND_DISPLAY"))
    declared = os.environ.get("XDG_SESSION_TYPE") == "wayland"
    return (named and declared) or ((named or declared) and _compositor_listens())


def runtime_dir() -> Path:
    return Path(os.environ.get("XDG_RUNTIME_DIR") or f"/run/user/{user_id()}")


def compositor_socket() -> Path:
    return runtime_dir() / (os.environ.get("WAYLAND_DISPLAY") or "wayland-0")


def connect(path: Path | str, timeout: float = 2.0) -> socket:
    connection = socket(sockets.AF_UNIX)
    connection.settimeout(timeout)
    try:
        connection.connect(str(path))
    except OSError:
        connection.close()
        raise
    return connection


def user_id() -> int:
    return int(os.getuid())


def peer_pid(connection: socket) -> int:
    peer = connection.getsockopt(SOL_SOCKET, sockets.SO_PEERCRED, _CREDENTIALS.size)
    return int(_CREDENTIALS.unpack(peer)[0])


def send_with_credentials(connection: socket, *parts: bytes) -> None:
    sender = _CREDENTIALS.pack(os.getpid(), os.getuid(), os.getgid())
    sockets.socket.sendmsg(connection, parts, [(SOL_SOCKET, sockets.SCM_CREDENTIALS, sender)])


def _compositor_listens() -> bool:
    try:
        connect(compositor_socket()).close()
    except OSError:
        return False
    return True
