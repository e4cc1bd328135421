"""Commands for assistants."""

from argparse import Namespace

from guardian.app.requests import request
from guardian.cli.output import Commands, add_command, print_json, say_all
from guardian.errors import Refusal
from guardian.system.home import Home


def register(commands: Commands) -> None:
    add_command(commands, "brief", "say what is due, for the start of an assistant's turn", _brief)
    add_command(commands, "mcp", "serve an assistant over standard input", _serve, json=False)


def _brief(args: Namespace, home: Home) -> None:
    from guardian.settings.file import load_settings

    share_titles = load_settings(home.config).assistants.share_titles
    text = request(home, "brief", share_titles=share_titles)
    if args.json:
        print_json({"text": text})
    else:
        say_all(text.splitlines())


def _serve(args: Namespace, home: Home) -> None:
    try:
        from guardian.mcp.server import serve
    except ImportError as error:
        from guardian.system.extras import how_to_get

        raise Refusal(how_to_get("mcp")) from error
    serve(home)
