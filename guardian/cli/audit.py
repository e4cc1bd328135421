"""`guardian log`."""

import time
from argparse import Namespace
from contextlib import closing
from math import inf

from guardian.cli.output import Commands, add_command, print_json, say
from guardian.durations import parse_duration, spell_duration
from guardian.system.home import Home


def register(commands: Commands) -> None:
    log = add_command(commands, "log", "show priority changes and escalations", _log)
    log.add_argument("--all", action="store_true", help="deliveries, answers and endings too")
    log.add_argument("--last", metavar="DURATION", default="30d", help="how far back; default: 30d")


def _log(args: Namespace, home: Home) -> None:
    from guardian.engine.wall_clock import iso_time
    from guardian.settings.file import load_settings
    from guardian.settings.zones import effective_zone
    from guardian.store.database import open_for_reading
    from guardian.store.reminders import load_audit

    zone, span = effective_zone(load_settings(home.config)), parse_duration(args.last)
    with closing(open_for_reading(home)) as connection:
        found = load_audit(
            connection,
            time.time() - span,
            inf,
            () if args.all else ("priority", "escalated", "ladder"),
        )
    entries = [
        {
            "t": iso_time(entry.t, zone),
            "id": entry.reminder_id,
            "title": entry.title,
            "priority": entry.priority,
            "event": entry.event,
            "detail": f"for {spell_duration(entry.seconds)}" if entry.seconds else entry.detail,
            "reason": entry.reason,
        }
        for entry in found
    ]
    if args.json:
        print_json(entries)
        return
    if not entries:
        what = "Nothing happened" if args.all else "No priority changed and nothing escalated"
        say(f"{what} in the last {spell_duration(span)}.")
    for entry in entries:
        when, detail = str(entry["t"])[:16].replace("T", " "), entry["detail"]
        id = entry["id"] if isinstance(entry["id"], str) else f"#{entry['id']}"
        line = f"{when}  {entry['event']:9}  {id} {entry['title']}"
        say(f"{line}: {detail}" if detail else line, str(entry["priority"]))
