"""`guardian calendar` and `guardian push`."""

from __future__ import annotations

import sys
from argparse import Namespace
from typing import TYPE_CHECKING

from guardian.app.api import Api
from guardian.cli.output import Commands, add_action, add_command, print_json, say, stamp
from guardian.durations import counted

if TYPE_CHECKING:
    from guardian.app.connections import CalendarInfo, ServiceInfo


def register(commands: Commands) -> None:
    calendar = add_command(commands, "calendar", "follow your calendars", _list_calendars)
    actions = calendar.add_subparsers(metavar="ACTION")
    add = add_action(actions, "add", "follow an .ics file or a feed", _add_calendar)
    add.add_argument("source", nargs="?", help="leave it out to be asked: an address is a secret")
    remove = add_command(actions, "remove", "stop following one", _remove_calendar, json=False)
    remove.add_argument("number", help="from `guardian calendar list`")
    add_action(actions, "list", "show each, and what is wrong with it", _list_calendars)
    add_action(actions, "refresh", "read them all now", _refresh)

    push = add_command(commands, "push", "have urgent reminders reach your phone", _list_services)
    actions = push.add_subparsers(metavar="ACTION")
    add = add_command(actions, "add", "add a service by its Apprise URL", _add_service, json=False)
    add.add_argument("url", nargs="?", help="leave it out to be asked: it is a secret")
    remove = add_command(actions, "remove", "remove a service", _remove_service, json=False)
    remove.add_argument("number", help="from `guardian push list`")
    add_action(actions, "list", "show each, and how its last message went", _list_services)
    add_action(actions, "test", "send a message through each", _test)


def _add_calendar(args: Namespace, api: Api) -> None:
    from guardian.app.connections import CALENDAR_ADDRESS

    added = api.calendars.add(_entered(args.source, CALENDAR_ADDRESS))
    if args.json:
        print_json(added)
    else:
        _print_calendars(args, [added])


def _remove_calendar(args: Namespace, api: Api) -> None:
    api.calendars.remove(args.number)
    say(f"Removed calendar {args.number}, with its copy.")


def _list_calendars(args: Namespace, api: Api) -> None:
    _print_calendars(args, api.calendars.all())


def _refresh(args: Namespace, api: Api) -> int:
    _print_calendars(args, calendars := api.calendars.refresh())
    return any(each.problem for each in calendars)


def _print_calendars(args: Namespace, calendars: list[CalendarInfo]) -> None:
    from guardian.app.connections import DAYS_AHEAD, NO_CALENDAR

    if args.json:
        print_json(calendars)
        return
    for each in calendars:
        ahead = f"{counted(each.meetings, 'meeting')} in the next {DAYS_AHEAD} days"
        state = f"{ahead}, read {stamp(each.read)}" if each.read else "not read yet"
        say(f"{each.number}  {each.name}: {state}")
        for line in filter(None, [each.problem, *each.faults]):
            say(f"   {line}", "bad")
    if not calendars:
        say(NO_CALENDAR)


def _add_service(args: Namespace, api: Api) -> None:
    from guardian.app.connections import SERVICE_ADDRESS

    number, name = api.phone.add(_entered(args.url, SERVICE_ADDRESS))
    say(f"Service {number} is {name}. Try it with `guardian push test`.")


def _remove_service(args: Namespace, api: Api) -> None:
    api.phone.remove(args.number)
    say(
        f"Removed service {args.number}." + ("" if api.phone.all() else " The push channel is off.")
    )


def _list_services(args: Namespace, api: Api) -> None:
    _print_services(args, api, api.phone.all())


def _test(args: Namespace, api: Api) -> int:
    _print_services(args, api, services := api.phone.test())
    return any(each.problem for each in services)


def _print_services(args: Namespace, api: Api, services: list[ServiceInfo]) -> None:
    from guardian.app.connections import CHANNEL_OFF, NO_SERVICE

    if args.json:
        print_json(services)
        return
    for each in services:
        outcome = "failed" if each.problem else "sent"
        state = f"{outcome} {stamp(each.tried)}" if each.tried else "not tried yet"
        say(f"{each.number}  {each.service}: {state}")
        if each.problem:
            say(f"   {each.problem}", "bad")
    if not services:
        say(NO_SERVICE)
    elif not api.phone.is_on():
        say(CHANNEL_OFF, "bad")


def _entered(given: str | None, what: str) -> str:
    """Asked for if it was not given, which keeps it out of the shell's history and of `ps`."""
    from guardian.app.connections import LONGEST_ADDRESS

    if given is None and sys.stdin:
        if sys.stdin.isatty():
            print(f"{what}: ", end="", file=sys.stderr, flush=True)
        given = sys.stdin.readline(LONGEST_ADDRESS + 1)
    return given or ""
