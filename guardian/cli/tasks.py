"""Answers to a task (an id like t3) or a reminder (a number)."""

from argparse import Namespace
from functools import partial

from guardian.app.requests import request, request_running
from guardian.cli.output import Commands, add_command, print_json, report, say, say_all
from guardian.errors import Refusal
from guardian.system.home import Home

_ANY_ID = "a reminder's number, or a task's id such as t3"
_TASK_ID = "a task's id such as t3, from `guardian status`"


def register(commands: Commands) -> None:
    back = add_command(commands, "back", "go back to a task", _back)
    back.add_argument("id", nargs="?", help=f"{_TASK_ID}; default: the first one there")
    for name, action, summary, id_help in (
        ("done", "done", "mark a reminder or a task as done", _ANY_ID),
        ("dismiss", "dismiss", "dismiss a reminder or a nudge", _ANY_ID),
        ("not-a-task", "not_a_task", "never take this document for a task again", _TASK_ID),
    ):
        add_command(commands, name, summary, partial(_answer, action)).add_argument(
            "id", help=id_help
        )
    for name, summary, id_help in (
        ("later", "be reminded of a task later, and not nudged", _TASK_ID),
        ("snooze", "put a reminder off", _ANY_ID),
    ):
        put_off = add_command(commands, name, summary, partial(_answer, name))
        put_off.add_argument("id", help=id_help)
        put_off.add_argument("duration", nargs="*", help="such as 15m, 2h or 1d")
    note = add_command(commands, "note", "leave yourself a line that comes back with a task", _note)
    note.add_argument("id", help=_TASK_ID)
    note.add_argument("text", nargs="*", help="none removes the note")
    why = add_command(commands, "why", "explain the last nudge, or why a task got none", _why)
    why.add_argument("id", nargs="?", help=_TASK_ID)
    never = add_command(commands, "never", "never nudge about this app", _never, json=False)
    never.add_argument("app", help="its name, as `guardian status` shows it")


def _back(args: Namespace, home: Home) -> None:
    task_id = args.id
    if task_id is None:
        suspended = request_running(home, "status")["suspended"]
        if not suspended:
            raise Refusal("Nothing was left open, so there is nothing to go back to.")
        task_id = suspended[0]["id"]
    report(args, request_running(home, "answer", id=task_id, action="resume"))


def _answer(action: str, args: Namespace, home: Home) -> None:
    duration = " ".join(getattr(args, "duration", ())) or None
    report(args, request(home, "answer", id=args.id, action=action, duration=duration))


def _note(args: Namespace, home: Home) -> None:
    report(args, request(home, "note", id=args.id, text=" ".join(args.text)))


def _why(args: Namespace, home: Home) -> None:
    lines = request(home, "why", id=args.id)
    if args.json:
        print_json({"lines": lines})
    else:
        say_all(lines)


def _never(args: Namespace, home: Home) -> None:
    from guardian.settings.never import never_nudge_for
    from guardian.system.control.client import tell_if_running

    never_nudge_for(home.config, args.app)
    tell_if_running(home, "reload")
    say(f"No more nudges about {args.app}. The list is the setting nudges.never_for.")
