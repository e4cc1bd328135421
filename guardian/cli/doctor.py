"""`guardian doctor`."""

from argparse import Namespace

from guardian.cli.output import Commands, add_command, print_json, say
from guardian.system.home import Home


def register(commands: Commands) -> None:
    add_command(
        commands, "doctor", "show what works on this desktop, and how to mend the rest", _doctor
    )


def _doctor(args: Namespace, home: Home) -> None:
    from guardian.app.checkup import check_up

    checkup = check_up(home)
    if args.json:
        print_json(checkup)
        return
    state = "running" if checkup["running"] else "not running"
    say(f"Intent Guardian {checkup['version']}, {state}")
    for check in checkup["checks"]:
        verdict = "ok     " if check["ok"] else "MISSING"
        say(f"{verdict}  {check['topic']}: {check['detail']}", "" if check["ok"] else "bad")
        if check["remedy"]:
            say(f"{'':9}{check['remedy']}")
