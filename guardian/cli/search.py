"""The command that finds reminders and past tasks."""

from argparse import Namespace
from typing import Any

from guardian.cli.output import Commands, add_command, print_json, say, warn
from guardian.system.home import Home


def register(commands: Commands) -> None:
    search = add_command(commands, "search", "find reminders and past tasks", _search)
    search.add_argument("words", nargs="*", help="such as: dentist")
    child = commands.add_parser("likeness")  # the resident's; with no help, it is not listed
    child.add_argument("role", choices=["worker"])
    child.set_defaults(run=_work)


def _work(args: Namespace, home: Home) -> None:
    from guardian.integrations.search.likeness import alike_pairs
    from guardian.system.worker import serve

    serve(alike_pairs, "semantic")


def _search(args: Namespace, home: Home) -> None:
    from guardian.app.search import search
    from guardian.settings.file import load_settings

    found = search(home, load_settings(home.config), " ".join(args.words))
    if found.problem:
        warn(found.problem)
    if args.json:
        print_json(found.results)
    elif not found.results:
        say("Nothing was found. Fewer or shorter words find more.")
    else:
        _print_results(found.results)
        if rest := found.total - len(found.results):
            say(f"and {rest} more: add a word to narrow it down")


def _print_results(results: list[dict[str, Any]]) -> None:
    from guardian.engine.reminders.reminder import MARKS

    width = min(max(len(result["when"]) for result in results), 32)
    for result in results:
        priority = result.get("priority", "")
        words = f"{MARKS.get(priority, ''):3} {result['when']:{width}}  {result['title']}"
        app = f" ({result['app']})" if result["kind"] == "task" else ""
        say(f"{result['id'] or 'task':>5}  {words}{app}", priority)
