"""How much can be told of the commands in terminals on this Linux."""

from monitor.commands.spinners_only import spinners_only
from monitor.commands.watcher import Commands
from monitor.linux import pidfd
from monitor.source import Source


def commands() -> Source:
    from monitor.linux.proc_terminals import ProcTerminals  # Windows has no termios

    system = ProcTerminals()
    if not system.works():
        return spinners_only("/proc")
    if not pidfd.works():
        detail = "Jobs in terminals, polled while one runs (no pidfd here), and spinners in titles"
        return Commands(system, detail)
    return Commands(system, "Jobs in terminals, by /proc and pidfd, and spinners in titles")
