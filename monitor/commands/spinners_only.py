"""What is left to follow where the system does not describe its processes."""

from monitor.commands.watcher import Commands
from monitor.shared.probe import Unavailable


def spinners_only(silent_part: str) -> Commands:
    shortfall = Unavailable(
        f"{silent_part} does not describe processes here, so jobs in terminals are not seen.",
        "Start Intent Guardian outside any sandbox.",
    )
    return Commands(None, "Spinners in titles", shortfall)
