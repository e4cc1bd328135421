"""`guardian stats` and `guardian learn`."""

import time
from argparse import ArgumentTypeError, Namespace
from contextlib import closing
from datetime import datetime, timedelta

from guardian.cli.output import Commands, add_command, print_json, say, say_all
from guardian.durations import counted
from guardian.system.home import Home

MOST_DAYS = 10_000


def register(commands: Commands) -> None:
    stats = add_command(commands, "stats", "show your focus, interruptions and answers", _stats)
    stats.add_argument(
        "--days", type=_days, default=7, metavar="N", help="how many, today included (default: 7)"
    )
    add_command(commands, "learn", "fit and test your personal model now", _learn)


def _days(text: str) -> int:
    if text.isdecimal() and len(text) < 9 and 1 <= int(text) <= MOST_DAYS:
        return int(text)
    raise ArgumentTypeError(f"give a whole number from 1 to {MOST_DAYS}")


def _stats(args: Namespace, home: Home) -> None:
    from guardian.analysis.learning.account import model_lines, model_report
    from guardian.analysis.learning.evidence import load_examples
    from guardian.analysis.statistics.summary import summarise
    from guardian.analysis.statistics.wording import sections
    from guardian.app.requests import request
    from guardian.engine.wall_clock import moment_of, wall_of
    from guardian.settings.file import load_settings
    from guardian.settings.zones import effective_zone
    from guardian.store.database import open_for_reading
    from guardian.store.faults import explained
    from guardian.store.profile_file import load_profile

    zone = effective_zone(load_settings(home.config))
    request(home, "status")  # whoever writes the store saves, and mends it if need be
    now = time.time()
    first_day = wall_of(now, zone).date() - timedelta(days=args.days - 1)
    since = moment_of(datetime.combine(first_day, datetime.min.time()), zone)
    with explained(), closing(open_for_reading(home)) as connection:
        summary, examples = summarise(connection, since, now, zone), load_examples(connection, zone)
    model = load_profile(home)[0].model
    if args.json:
        print_json(summary.to_json() | {"model": model_report(model, examples)})
        return
    span = f"The last {counted(args.days, 'day')}, from" if args.days > 1 else "Today,"
    say(f"{span} {first_day:%A} {first_day.day} {first_day:%B %Y}")
    for heading, lines in (sections(summary) | {"Learning": model_lines(model, examples)}).items():
        say()
        say(heading, "heading")
        say_all(f"  {line}" for line in lines)


def _learn(args: Namespace, home: Home) -> None:
    from guardian.analysis.learning.account import model_lines, model_report
    from guardian.app.training import train
    from guardian.settings.file import load_settings
    from guardian.settings.zones import effective_zone

    model, examples = train(home, effective_zone(load_settings(home.config)))
    if args.json:
        print_json(model_report(model, examples))
    else:
        say_all(model_lines(model, examples))
