"""Linux: have the user's systemd run the program, so that a crash restarts it."""

import os
import subprocess

from guardian.system.children import own_command

_PROPERTIES = (
    "Description=Intent Guardian",
    "Type=exec",  # a program that cannot be started is then an error here
    "Restart=on-failure",
    "RestartSec=3",
    "RestartPreventExitStatus=1",  # a refusal, such as the display having gone
    "StartLimitIntervalSec=300",  # a fault that comes at every start must not loop for ever
    "StartLimitBurst=5",
    "KillMode=process",  # a browser opened from a link outlives us
    "PartOf=graphical-session.target",
)
# The service manager does not always have the session's environment.
_PASSED_ON = {
    *("DISPLAY", "XAUTHORITY", "WAYLAND_DISPLAY", "SWAYSOCK", "DBUS_SESSION_BUS_ADDRESS"),
    *("PATH", "TZ", "XMODIFIERS"),
}
_PASSED_PREFIXES = ("XDG_", "LANG", "LC_", "QT_", "HYPRLAND_", "KDE_", "GUARDIAN_")


def start_as_service() -> bool:
    """False where there is no such manager."""
    names = (name for name in os.environ if name in _PASSED_ON or name.startswith(_PASSED_PREFIXES))
    command = [
        *("systemd-run", "--user", "--collect", "--unit=intent-guardian"),
        *(f"--property={each}" for each in _PROPERTIES),
        *(f"--setenv={name}={os.environ[name]}" for name in names),
        *own_command("run", "--unattended"),
    ]
    try:
        return subprocess.run(command, capture_output=True, timeout=20).returncode == 0
    except (OSError, subprocess.TimeoutExpired):
        return False
