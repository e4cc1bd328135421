"""Commands that open a window. Qt is imported only once it is clear that one has to be made."""

from argparse import Namespace
from functools import partial

from guardian.cli.output import Commands, add_command
from guardian.system.home import Home

_WINDOWS = {
    "add": "open the quick-add window",
    "today": "open Today: what you were doing, your reminders and your day",
    "insights": "open charts of your focus and interruptions",
    "settings": "open the settings window",
    "welcome": "open the introduction that the first start shows",
}


def register(commands: Commands) -> None:
    for name, summary in _WINDOWS.items():
        add_command(commands, name, summary, partial(_open, name), json=False)
    add_command(commands, "demo", "open the windows on a made-up week", _demo, json=False)


def _open(name: str, args: Namespace, home: Home) -> None:
    from guardian.gui.opening import open_window

    open_window(home, name)


def _demo(args: Namespace, home: Home) -> None:
    from guardian.gui.opening import open_demo

    open_demo()
