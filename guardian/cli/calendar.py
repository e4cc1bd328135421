"""`guardian calendar`: the calendars that are followed."""

from argparse import Namespace
from typing import TYPE_CHECKING, Any

from guardian.cli.output import Commands, add_command, print_json, say
from guardian.cli.secret_lists import add_json_action, entered, without
from guardian.errors import Refusal
from guardian.system.home import Home

if TYPE_CHECKING:
    from guardian.settings.schema import Settings

NONE_YET = "No calendar is followed: add one with `guardian calendar add`."


def register(commands: Commands) -> None:
    calendar = add_command(commands, "calendar", "follow your calendars", _list)
    actions = calendar.add_subparsers(metavar="ACTION")
    add = add_json_action(actions, "add", "follow an .ics file or a feed", _add)
    add.add_argument("source", nargs="?", help="leave it out to be asked: an address is a secret")
    remove = add_command(actions, "remove", "stop following one", _remove, json=False)
    remove.add_argument("number", help="from `guardian calendar list`")
    add_json_action(actions, "list", "show each, and what is wrong with it", _list)
    add_json_action(actions, "refresh", "read them all now", _refresh)
    actions.add_parser("worker").set_defaults(run=_work)


def _add(args: Namespace, home: Home) -> None:
    from guardian.integrations.calendars.refresh import read_first_time
    from guardian.integrations.calendars.sources import MOST_SOURCES, normal_form
    from guardian.settings.file import load_settings

    settings = load_settings(home.config)
    source = normal_form(entered(args.source, "The calendar's file or address"))
    sources: list[str] = list(settings.calendar.sources)
    if source in sources:
        raise Refusal(f"That is calendar {sources.index(source) + 1} already.")
    if len(sources) >= MOST_SOURCES:
        raise Refusal(f"{MOST_SOURCES} calendars are the limit: remove one first.")
    read_first_time(home, settings, source)
    report = _reports(home, _follow(home, [*sources, source]))[-1]
    if args.json:
        print_json(report)
    else:
        _describe(report)


def _remove(args: Namespace, home: Home) -> None:
    from guardian.integrations.calendars.cache import keep_only
    from guardian.settings.file import load_settings

    rest = without(load_settings(home.config).calendar.sources, args.number, "calendar")
    _follow(home, rest)
    keep_only(home, rest)
    say(f"Removed calendar {args.number}, with its copy.")


def _list(args: Namespace, home: Home) -> None:
    from guardian.settings.file import load_settings

    _print(args, _reports(home, load_settings(home.config)))


def _refresh(args: Namespace, home: Home) -> int:
    from guardian.integrations.calendars.refresh import refresh_all
    from guardian.settings.file import load_settings
    from guardian.system.control.client import tell_if_running

    settings = load_settings(home.config)
    if not settings.calendar.sources:
        raise Refusal(NONE_YET)
    all_read = refresh_all(home, settings)
    tell_if_running(home, "take_appointments")
    _print(args, _reports(home, settings))
    return 0 if all_read else 1


def _work(args: Namespace, home: Home) -> None:
    from guardian.system.worker import serve

    def read(**job: Any) -> object:
        from guardian.integrations.calendars.reader import read_source

        return read_source(**job)

    serve(read, extra="calendar")


def _follow(home: Home, sources: list[str]) -> "Settings":
    from guardian.settings.file import change_setting, load_settings
    from guardian.system.control.client import tell_if_running

    change_setting(home.config, "calendar.sources", sources)
    tell_if_running(home, "reload")
    return load_settings(home.config)


def _reports(home: Home, settings: "Settings") -> list[dict[str, Any]]:
    import time

    from guardian.engine.wall_clock import iso_time
    from guardian.integrations.calendars.cache import load_reading
    from guardian.integrations.calendars.sources import whereabouts
    from guardian.settings.zones import effective_zone

    readings = [(each, load_reading(home, each)) for each in settings.calendar.sources]
    return [
        {
            "number": number,
            "name": reading.name or whereabouts(source),
            "meetings": sum(each.end > time.time() for each in reading.appointments),
            "read": reading.read_at and iso_time(reading.read_at, effective_zone(settings)),
            "problem": reading.problem,
            "faults": list(reading.faults),
        }
        for number, (source, reading) in enumerate(readings, 1)
    ]


def _print(args: Namespace, reports: list[dict[str, Any]]) -> None:
    if args.json:
        print_json(reports)
        return
    if not reports:
        say(NONE_YET)
    for report in reports:
        _describe(report)


def _describe(report: dict[str, Any]) -> None:
    from guardian.durations import counted
    from guardian.integrations.calendars.cache import DAYS_AHEAD

    state = "not read yet"
    if report["read"]:
        meetings, when = counted(report["meetings"], "meeting"), report["read"][:16]
        state = f"{meetings} in the next {DAYS_AHEAD} days, read {when.replace('T', ' ')}"
    say(f"{report['number']}  {report['name']}: {state}")
    for line in filter(None, [report["problem"], *report["faults"]]):
        say(f"   {line}", "bad")
