"""Commands about the stored data: export, forget, restore."""

import sys
from argparse import Namespace
from datetime import date
from pathlib import Path

from guardian.app.requests import request
from guardian.cli.output import Commands, add_command, report, say
from guardian.errors import Refusal
from guardian.system.home import Home


def register(commands: Commands) -> None:
    export = add_command(commands, "export", "write all your data to one zip", _export, json=False)
    export.add_argument("file", nargs="?", type=Path, help="default: intent-guardian-DATE.zip")
    forget = add_command(commands, "forget", "delete recorded activity for good", _forget)
    scope = forget.add_mutually_exclusive_group(required=True)
    scope.add_argument("--last", metavar="DURATION", help="such as 1h")
    scope.add_argument("--day", metavar="DATE", help="such as 2027-03-10")
    scope.add_argument("--app", metavar="NAME", help="an app, or a site in a browser")
    scope.add_argument(
        "--everything", action="store_true", help="with reminders and what was learned"
    )
    forget.add_argument("--yes", action="store_true", help="do not ask before deleting everything")
    restore = add_command(commands, "restore", "go back to a daily backup", _restore, json=False)
    restore.add_argument("day", nargs="?", type=date.fromisoformat, help="without it, list them")


def _export(args: Namespace, home: Home) -> None:
    from datetime import datetime

    from guardian.app.export import export_data

    path = args.file or Path(f"intent-guardian-{datetime.now().astimezone():%Y-%m-%d-%H%M%S}.zip")
    if path.exists():
        raise Refusal(f"{path} exists already: name a new file.")
    export_data(home, path)
    say(f"Wrote {path}. It holds window titles: keep it private.")


def _forget(args: Namespace, home: Home) -> None:
    if args.everything and not args.yes and not _confirmed():
        raise Refusal("Nothing was deleted. To delete everything, reminders too, add --yes.")
    scope = {name: getattr(args, name) for name in ("last", "day", "app", "everything")}
    report(args, request(home, "forget", **scope))


def _confirmed() -> bool:
    if not (sys.stdin and sys.stdin.isatty()):
        return False
    print(
        "Delete all activity, reminders and backups for good? [y/N] ",
        end="",
        file=sys.stderr,
        flush=True,
    )
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def _restore(args: Namespace, home: Home) -> None:
    from guardian.store.backups import list_backups, restore
    from guardian.system.control.locks import Busy, writer_lock

    if args.day is None:
        days = ", ".join(str(backup.day) for backup in list_backups(home))
        say(
            f"Backups: {days}. Go back to one with: guardian restore DAY"
            if days
            else "There is no backup yet: one is made each day that the program runs."
        )
        return
    try:
        with writer_lock(home, wait=2):
            restore(home, args.day)
    except Busy:
        raise Refusal("Intent Guardian is running: `guardian quit` it first.") from None
    say(f"Restored the backup of {args.day}. What it replaced is kept in {home.data}.")
