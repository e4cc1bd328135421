"""`guardian config`: show and change the settings."""

from __future__ import annotations

import argparse
import json
import re
import sys

from guardian.errors import Refusal
from guardian.system.home import Home


def register(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    config = commands.add_parser("config", help="show or change the settings")
    config.add_argument("--json", action="store_true", help="print JSON")
    config.set_defaults(run=_show)
    actions = config.add_subparsers(metavar="ACTION")

    show = actions.add_parser("show", help="list every setting with its value")
    get = actions.add_parser("get", help="print one setting")
    get.add_argument("key", metavar="KEY", help="such as nudges.after")
    get.set_defaults(run=_get)
    for reader in (show, get):
        # A default here would undo `config --json show`.
        reader.add_argument(
            "--json", action="store_true", default=argparse.SUPPRESS, help="print JSON"
        )

    change = actions.add_parser("set", help="change one setting")
    change.add_argument("key", metavar="KEY", help="such as nudges.after")
    change.add_argument("value", metavar="VALUE", help="a list is written with commas: mon,tue")
    change.set_defaults(run=_set)
    # Before Python 3.14, argparse takes the offset -05:30 for an option.
    change._negative_number_matcher = re.compile(r"-\d")

    actions.add_parser("path", help="print where config.toml is").set_defaults(run=_path)


def _show(args: argparse.Namespace, home: Home) -> None:
    from guardian.settings.file import flatten, load_settings

    flat = flatten(load_settings(home.config), masked=True)
    if args.json:
        print(json.dumps(flat, indent=2))
    else:
        print("\n".join(f"{key} = {_as_toml(value)}" for key, value in flat.items()))


def _get(args: argparse.Namespace, home: Home) -> None:
    from guardian.settings.file import flatten, load_settings
    from guardian.settings.values import KEYS, unknown_key

    if args.key not in KEYS:
        raise unknown_key(args.key)
    value = flatten(load_settings(home.config), masked=True)[args.key]
    if args.json:
        print(json.dumps(value))
    else:
        print(value if isinstance(value, str) and value.isprintable() else _as_toml(value))


def _set(args: argparse.Namespace, home: Home) -> None:
    from guardian.settings.file import UnsafeSettings, change_setting, flatten, load_leniently
    from guardian.system.control.client import tell_if_running

    home.prepare()
    change_setting(home.config, args.key, args.value)
    try:
        settings, problems = load_leniently(home.config)
    except UnsafeSettings as unsafe:
        settings, problems = unsafe.settings, unsafe.problems
    print(f"{args.key} = {_as_toml(flatten(settings, masked=True)[args.key])}")
    try:
        tell_if_running(home, "reload")
    except Refusal as refusal:
        problems = problems or [f"The running instance may not have taken it up. {refusal}"]
    for problem in problems:
        print(f"Saved, but: {problem}", file=sys.stderr)


def _path(args: argparse.Namespace, home: Home) -> None:
    print(home.config)


def _as_toml(value: object) -> str:
    """JSON and TOML write these values alike. Anything a terminal might obey is escaped."""
    text = json.dumps(value, ensure_ascii=False)
    return "".join(letter if letter.isprintable() else f"\\U{ord(letter):08x}" for letter in text)
