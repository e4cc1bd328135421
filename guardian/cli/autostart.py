"""`guardian autostart`."""

import os
import sys
from argparse import Namespace

from guardian.cli.output import Commands, add_command, report
from guardian.system.home import Home

# These read no autostart entries by themselves.
_OWN_CONFIGURATION = {
    "SWAYSOCK": "sway also needs this in its config: exec guardian autostart launch",
    "HYPRLAND_INSTANCE_SIGNATURE": "Hyprland also needs its config to run, once at the start: "
    "guardian autostart launch",
}


def register(commands: Commands) -> None:
    parser = add_command(commands, "autostart", "start at login, or not", _autostart)
    parser.add_argument(
        "action",
        nargs="?",
        default="status",
        choices=("on", "off", "status", "launch"),
        help="launch is what the menu entry does: start it, under systemd if there is one, "
        "or open Today if it runs already",
    )


def _autostart(args: Namespace, home: Home) -> None:
    from guardian.system import autostart

    if args.action == "launch":
        _launch(home)
        return
    if args.action != "status":
        (autostart.turn_on if args.action == "on" else autostart.turn_off)()
    on = autostart.is_on()
    message = f"Start at login is {'on' if on else 'off'}."
    for variable, advice in _OWN_CONFIGURATION.items():
        if on and os.environ.get(variable):
            message += f" {advice}"
    report(args, {"on": on, "message": message})


def _launch(home: Home) -> None:
    from guardian.system.autostart.systemd import start_as_service
    from guardian.system.control.client import tell_if_running
    from guardian.system.launch import start_child

    if tell_if_running(home, "status"):
        start_child("today")
        return
    if sys.platform == "darwin":
        from guardian.system.autostart.launch_agent import turn_on_at_first_start

        turn_on_at_first_start(home)
    if sys.platform != "linux" or not start_as_service():
        from guardian.daemon.main import run

        run(home, unattended=True)
