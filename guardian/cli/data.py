"""Commands about the stored data: replay, import, export, forget, restore."""

import sys
from argparse import Namespace
from collections import Counter
from contextlib import closing
from datetime import date, datetime
from pathlib import Path

from guardian.app.api import Api
from guardian.cli.output import Commands, add_command, print_json, report, say, say_all, stamp, warn
from guardian.cli.progress import ProgressBar
from guardian.durations import counted
from guardian.errors import Refusal

_KINDS = {
    "note": "end-of-day offer",
    "missed": "missed-reminder notice",
    "drift": "drift alarm",
    "focus_end": "end-of-focus notice",
}
_ACTIVITY = "an ActivityWatch or Tockler export, or a trace"
_TODOS = "Todoist's CSV or backup, iCalendar to-dos, "
_STOPPED = "The import was stopped. All or none of it was saved, so it is safe to run it again."


def register(commands: Commands) -> None:
    for name, summary, run, files in (
        ("replay", "show which nudges recorded activity would have brought", _replay, _ACTIVITY),
        ("import", "add to-dos, or learn from recorded activity", _import, _TODOS + _ACTIVITY),
    ):
        parser = add_command(commands, name, summary, run)
        parser.add_argument("file", type=Path, help=files)
        parser.add_argument(
            "--date-order", choices=("dmy", "mdy"), help="how to read a date such as 6-3-2023"
        )
    summary = "write all your data to one zip, or your reminders to an .ics file"
    export = add_command(commands, "export", summary, _export, json=False)
    export.add_argument(
        "file", nargs="?", type=Path, help="NAME.ics for to-dos; default: intent-guardian-DATE.zip"
    )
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


def _replay(args: Namespace, api: Api) -> None:
    with closing(ProgressBar()) as progress:
        replayed = api.history.replay(args.file, args.date_order, progress)
    for warning in replayed.warnings:
        warn(warning)
    for shown in replayed.shown:
        if args.json:
            print_json(shown)
        else:
            text = ": ".join(filter(None, (shown.title, shown.body)))
            say(f"{stamp(shown.t)}  {shown.kind:9}  {text}", shown.priority)
    if not args.json:
        kinds = Counter(_KINDS.get(shown.kind, shown.kind) for shown in replayed.shown)
        total = ", ".join(counted(count, kind) for kind, count in kinds.most_common())
        say(replayed.about)
        say(f"It would have shown {total or 'nothing'}. Nothing was saved.")


def _import(args: Namespace, api: Api) -> None:
    try:
        _take_in(args, api)
    except KeyboardInterrupt as interruption:
        warn(str(interruption) or _STOPPED)
        raise


def _take_in(args: Namespace, api: Api) -> None:
    if api.todos.can_import(args.file):
        todos = api.todos.take_in(args.file, args.date_order)
        undo = ["`guardian undo` takes the import back."] if todos.added else []
        report(args, todos, todos.summary, *todos.details, *undo)
        return
    with closing(ProgressBar()) as progress:
        imported = api.history.take_in(args.file, args.date_order, progress)
    for warning in imported.warnings:
        warn(warning)
    report(args, imported.totals, *imported.lines)


def _export(args: Namespace, api: Api) -> None:
    path = args.file or Path(f"intent-guardian-{datetime.now().astimezone():%Y-%m-%d-%H%M%S}.zip")
    if path.exists():
        raise Refusal(f"{path} exists already: name a new file.")
    if api.todos.can_export(path):
        exported = api.todos.export(path)
        say_all([exported.summary, *exported.details])
    else:
        say(api.data.export(path))


def _forget(args: Namespace, api: Api) -> None:
    if args.everything and not args.yes and not _confirmed():
        raise Refusal("Nothing was deleted. To delete everything, reminders too, add --yes.")
    report(args, api.forget(args.last, args.day, args.app, args.everything))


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


def _restore(args: Namespace, api: Api) -> None:
    if args.day:
        api.backups.restore_day(args.day)
        say(f"Restored the backup of {args.day}. What it replaced is kept in {api.home.data}.")
    elif days := ", ".join(map(str, api.backups.days())):
        say(f"Backups: {days}. Go back to one with: guardian restore DAY")
    else:
        say("There is no backup yet: one is made each day that the program runs.")
