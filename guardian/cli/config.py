"""`guardian config`: show and change the settings."""

import json
import re
from argparse import Namespace

from guardian.app.api import Api
from guardian.cli.output import Commands, add_action, add_command, print_json, warn


def register(commands: Commands) -> None:
    config = add_command(commands, "config", "show or change the settings", _show)
    actions = config.add_subparsers(metavar="ACTION")
    add_action(actions, "show", "list every setting with its value", _show)
    get = add_action(actions, "get", "print one setting", _get)
    change = add_command(actions, "set", "change one setting", _set, json=False)
    for action in (get, change):
        action.add_argument("key", metavar="KEY", help="such as nudges.after")
    change.add_argument("value", metavar="VALUE", help="a list is written with commas: mon,tue")
    # Before Python 3.14, argparse takes the offset -05:30 for an option.
    change._negative_number_matcher = re.compile(r"-\d")
    add_command(actions, "path", "print where config.toml is", _path, json=False)


def _show(args: Namespace, api: Api) -> None:
    values = api.config.show()
    if args.json:
        print(json.dumps(values, indent=2))
    else:
        print("\n".join(f"{key} = {_as_toml(value)}" for key, value in values.items()))


def _get(args: Namespace, api: Api) -> None:
    value = api.config.get(args.key)
    if args.json:
        print_json(value)
    else:
        print(value if isinstance(value, str) and value.isprintable() else _as_toml(value))


def _set(args: Namespace, api: Api) -> None:
    values = api.config.set(args.key, args.value)
    print(f"{args.key} = {_as_toml(values.by_key[args.key])}")
    for problem in values.problems:
        warn(f"Saved, but: {problem}")


def _path(args: Namespace, api: Api) -> None:
    print(api.home.config)


def _as_toml(value: object) -> str:
    """JSON and TOML write these values alike. Anything a terminal might obey is escaped."""
    text = json.dumps(value, ensure_ascii=False)
    return "".join(letter if letter.isprintable() else f"\\U{ord(letter):08x}" for letter in text)
