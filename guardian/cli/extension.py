"""`guardian extension`: the Shell extension through which GNOME on Wayland shows its windows."""

import sys
from argparse import Namespace
from dataclasses import asdict

from guardian.cli.output import Commands, add_command, print_json, say
from guardian.errors import Refusal
from guardian.system.home import RESOURCES, Home


def register(commands: Commands) -> None:
    summary = "install, remove or check the extension that GNOME on Wayland needs"
    add_command(commands, "extension", summary, _extension).add_argument(
        "action", nargs="?", choices=("install", "remove", "status"), default="status"
    )


def manage_extension(action: str) -> dict[str, str]:
    """Do `install`, `remove` or `status`, and give the `state`, a `message` and a `remedy`.

    The state is running, log_out, missing, outdated, off, failed or not_needed.
    """
    if sys.platform != "linux":
        message = "Only GNOME on Wayland needs an extension."
        if action == "install":
            raise Refusal(message)
        return {"state": "not_needed", "message": message, "remedy": ""}
    from monitor.linux import gnome_extension
    from monitor.source import Unavailable

    try:
        if action == "install":
            return asdict(gnome_extension.install(RESOURCES))
        if action == "remove":
            outcome = "is removed" if gnome_extension.remove() else "was not installed"
            message = f"The GNOME Shell extension {outcome}."
            return {"state": "missing", "message": message, "remedy": ""}
        return asdict(gnome_extension.standing(RESOURCES))
    except Unavailable as refusal:
        raise Refusal(f"{refusal.reason} {refusal.remedy}") from refusal


def _extension(args: Namespace, home: Home) -> None:
    outcome = manage_extension(args.action)
    if args.json:
        print_json(outcome)
    else:
        say(f"{outcome['message']} {outcome['remedy']}".strip())
