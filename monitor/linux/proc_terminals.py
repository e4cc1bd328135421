"""Terminals and their processes, from /proc. psutil does not say which job has a terminal."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from io import FileIO
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from monitor.commands.system import Exit, Keyboard, Process, Terminal
from monitor.linux import pidfd

# Other platforms lack some of these calls, and mypy checks this package for them too.
if sys.platform == "linux" or not TYPE_CHECKING:
    import os
    import termios
    import time
else:
    os: Any
    termios: Any
    time: Any

_TICK = 1 / os.sysconf("SC_CLK_TCK")
_PTS_MAJOR = 136
_LISTEN = "0A"
_TIME_STEP = 8  # seconds; a terminal's times are no finer, so that they betray no typing
_STARTING = 2.0  # seconds in which a new terminal may still be without its first process


class _Status(NamedTuple):
    process: Process
    device: int  # of its terminal
    foreground: int  # the group that has that terminal


class ProcTerminals:
    def __init__(self) -> None:
        self._devices: dict[str, float] | None = None  # of which `_terminals` is true
        self._terminals: list[Terminal] = []

    def now(self) -> float:
        return float(time.clock_gettime(time.CLOCK_BOOTTIME))

    def works(self) -> bool:
        own = _status(os.getpid())
        return own is not None and 0 < own.process.started <= self.now()

    def terminals(self) -> list[Terminal]:
        """Processes are gone through only when a terminal has opened or closed."""
        devices = _devices()
        if devices != self._devices:
            self._terminals = _find_terminals()
            found = {terminal.device for terminal in self._terminals}
            unused = (made for device, made in devices.items() if device not in found)
            is_starting = any(0 <= time.time() - made < _STARTING for made in unused)
            self._devices = None if is_starting else devices
        return self._terminals

    def foreground(self, terminal: Terminal) -> list[Process]:
        leader = _status(terminal.leader.pid)
        if leader is None or leader.process != terminal.leader:
            return []
        if leader.foreground == leader.process.group and _is_childless(leader.process.pid):
            return [leader.process]  # as a shell at its prompt is, which spares the search
        members = []
        for pid in _pids():
            with suppress(OSError):
                if os.getpgid(pid) == leader.foreground and (member := _status(pid)):
                    members.append(member.process)
        return sorted(members, key=lambda member: (member.started, member.pid))

    def keyboard(self, terminal: Terminal) -> Keyboard:
        try:
            device = os.open(terminal.device, os.O_RDONLY | os.O_NONBLOCK | os.O_NOCTTY)
        except OSError:
            return "none"
        try:
            modes = termios.tcgetattr(device)[3]
            if not modes & termios.ICANON:
                return "raw"
            # Reading our own terminal from the background would suspend us.
            if modes & termios.ECHO and terminal.leader.pid != os.getsid(0):
                os.read(device, 0)  # takes nothing, but is refused while another waits to read
        except BlockingIOError:
            return "line"
        except (OSError, termios.error):
            pass
        finally:
            os.close(device)
        return "none"

    def typed_at(self, terminal: Terminal) -> float:
        try:
            read_at = Path(terminal.device).stat().st_atime
        except OSError:
            return self.now()
        return (read_at // _TIME_STEP + 1) * _TIME_STEP - float(time.time()) + self.now()

    def command_line(self, process: Process) -> list[str]:
        words = _read(f"/proc/{process.pid}/cmdline").rstrip("\0")
        return words.split("\0") if words else []

    def serves(self, processes: Iterable[Process]) -> bool:
        sockets: dict[str, int] = {}
        for process in processes:
            for number, target in _open_files(process.pid):
                if target.startswith("socket:["):
                    sockets[target[8:-1]] = process.pid
                elif target == "anon_inode:inotify" and _watches(process.pid, number):
                    return True
        return any(inode in sockets for pid in [*sockets.values()][:1] for inode in _listening(pid))

    def lives(self, process: Process) -> bool:
        status = _status(process.pid)
        return status is not None and status.process == process

    def exit_of(self, process: Process) -> Exit | None:
        handle = pidfd.open_exit(process.pid)
        if handle and not self.lives(process):  # the number may be another's by now
            handle.close()
            return None
        return handle


def _read(path: str) -> str:
    try:
        with FileIO(path) as file:
            return file.readall().decode(errors="replace")
    except OSError:
        return ""


def _is_childless(pid: int) -> bool:
    """False if the kernel does not say, or it has threads, whose children are listed apart."""
    tasks = f"/proc/{pid}/task"
    try:
        with FileIO(f"{tasks}/{pid}/children") as children:
            return not children.read(1) and len(os.listdir(tasks)) == 1  # noqa: PTH208
    except OSError:
        return False


def _pids() -> list[int]:
    return [int(name) for name in os.listdir("/proc") if name.isdigit()]  # noqa: PTH208 (faster)


def _status(pid: int) -> _Status | None:
    """None if it has ended, even if its parent has not yet heard of it."""
    head, _, rest = _read(f"/proc/{pid}/stat").rpartition(") ")
    fields = rest.split()
    if len(fields) < 20 or fields[0] in "ZX":
        return None
    parent, group, _, device, foreground = map(int, fields[1:6])
    name, started = head.partition("(")[2], int(fields[19]) * _TICK
    process = Process(pid, started, parent, group, name, is_busy=fields[0] in "RD")
    return _Status(process, device, foreground)


def _devices() -> dict[str, float]:
    """When each was made, since their numbers are used again."""
    made = {}
    with suppress(OSError), os.scandir("/dev/pts") as entries:
        for entry in entries:
            with suppress(OSError):
                made[entry.path] = entry.stat().st_ctime
    return made


def _find_terminals() -> list[Terminal]:
    leaders = {}
    for pid in _pids():
        with suppress(OSError):
            status = _status(pid) if os.getsid(pid) == pid else None
            if status and status.device > 0 and os.major(status.device) == _PTS_MAJOR:
                leaders[pid] = status
    return [
        Terminal(process, f"/dev/pts/{os.minor(device)}", tuple(_hosts(process, leaders)))
        for process, device, _ in leaders.values()
    ]


def _hosts(process: Process, leaders: dict[int, _Status]) -> Iterator[Process]:
    """Up to the next terminal: what was opened from a terminal is not in its window."""
    while process.parent > 1 and (parent := _status(process.parent)):
        process = parent.process
        yield process
        if process.pid in leaders:
            return


def _open_files(pid: int) -> Iterator[tuple[str, str]]:
    with suppress(OSError):
        for link in Path(f"/proc/{pid}/fd").iterdir():
            with suppress(OSError):
                yield link.name, str(link.readlink())


def _watches(pid: int, number: str) -> bool:
    return "inotify wd:" in _read(f"/proc/{pid}/fdinfo/{number}")


def _listening(pid: int) -> Iterator[str]:
    """The inodes of the listening sockets in that process's network."""
    for table in ("tcp", "tcp6"):
        for fields in map(str.split, _read(f"/proc/{pid}/net/{table}").splitlines()):
            if len(fields) > 9 and fields[3] == _LISTEN:
                yield fields[9]
