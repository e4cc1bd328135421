"""macOS: a launch agent, which launchd loads at the next login."""

import plistlib
from contextlib import suppress
from pathlib import Path

from guardian.errors import Refusal
from guardian.system.children import own_command
from guardian.system.home import Home
from guardian.system.text_files import make_folder, remove_file, write_atomically
from monitor.shared.identity import BUNDLE_ID


def is_on() -> bool:
    return _path().exists()


def turn_on() -> None:
    command = own_command("run", "--unattended")
    # The disk image goes, and so does the place where macOS runs a download that was not moved.
    if command[0].startswith("/Volumes/Intent Guardian") or "/AppTranslocation/" in command[0]:
        raise Refusal("Drag Intent Guardian into Applications and open it there first.")
    agent = {
        "Label": BUNDLE_ID,
        "AssociatedBundleIdentifiers": [BUNDLE_ID],  # so that Login Items shows the app's name
        "ProgramArguments": command,
        "RunAtLoad": True,
        "KeepAlive": {"Crashed": True},
        "AbandonProcessGroup": True,  # open windows outlive it, as on the other systems
        "LimitLoadToSessionType": "Aqua",
        "ProcessType": "Interactive",
    }
    make_folder(_path().parent)
    write_atomically(_path(), plistlib.dumps(agent).decode())


def turn_on_at_first_start(home: Home) -> None:
    """An app has no installer to do it. The welcome window then shows the switch."""
    if not home.database.exists():
        with suppress(Refusal):
            turn_on()


def turn_off() -> None:
    remove_file(_path())


def _path() -> Path:
    return Path.home() / "Library" / "LaunchAgents" / f"{BUNDLE_ID}.plist"
