"""The command that finds reminders and past tasks."""

from argparse import Namespace

from guardian.app.api import Api
from guardian.cli.output import Commands, add_command, print_json, say, warn


def register(commands: Commands) -> None:
    search = add_command(commands, "search", "find reminders and past tasks", _search)
    search.add_argument("words", nargs="*", help="such as: dentist")


def _search(args: Namespace, api: Api) -> None:
    from guardian.engine.reminders.reminder import MARKS

    found = api.search(" ".join(args.words))
    if found.problem:
        warn(found.problem)
    if args.json:
        print_json(found.results)
        return
    width = min(max((len(result.when) for result in found.results), default=0), 32)
    for result in found.results:
        words = f"{result.when:{width}}  {result.title}"
        if result.kind == "task":
            say(f"{result.id or 'task':>5}      {words} ({result.app})")
        else:
            say(f"{result.id:>5}  {MARKS[result.priority]} {words}", result.priority)
    if not found.results:
        say("Nothing was found. Fewer or shorter words find more.")
    elif rest := found.total - len(found.results):
        say(f"and {rest} more: add a word to narrow it down")
