"""`guardian push`: the services through which urgent reminders reach the phone."""

from argparse import Namespace
from typing import TYPE_CHECKING, Any

from guardian.cli.output import Commands, add_command, print_json, say
from guardian.cli.secret_lists import add_json_action, entered, without
from guardian.errors import Refusal
from guardian.system.home import Home

if TYPE_CHECKING:
    from guardian.settings.schema import Settings

NONE_YET = "No service is set up: add one with `guardian push add`."


def register(commands: Commands) -> None:
    push = add_command(commands, "push", "have urgent reminders reach your phone", _list)
    actions = push.add_subparsers(metavar="ACTION")
    add = add_command(actions, "add", "add a service by its Apprise URL", _add, json=False)
    add.add_argument("url", nargs="?", help="leave it out to be asked: it is a secret")
    remove = add_command(actions, "remove", "remove a service", _remove, json=False)
    remove.add_argument("number", help="from `guardian push list`")
    add_json_action(actions, "list", "show each, and how its last message went", _list)
    add_json_action(actions, "test", "send a message through each", _test)
    actions.add_parser("worker").set_defaults(run=_work)


def _add(args: Namespace, home: Home) -> None:
    from guardian.integrations.push.sending import MOST_SERVICES, service_name
    from guardian.settings.file import load_settings

    settings = load_settings(home.config)
    url = entered(args.url, "The service's Apprise URL")
    urls: list[str] = list(dict.fromkeys([*settings.push.urls, url]))
    if len(urls) > MOST_SERVICES:
        raise Refusal(f"{MOST_SERVICES} services are the limit: remove one first.")
    name = service_name(url)
    _use(home, urls, list(dict.fromkeys([*settings.delivery.channels, "push"])))
    say(f"Service {urls.index(url) + 1} is {name}. Try it with `guardian push test`.")


def _remove(args: Namespace, home: Home) -> None:
    from guardian.settings.file import load_settings

    settings = load_settings(home.config)
    rest = without(settings.push.urls, args.number, "push")
    _use(home, rest, [each for each in settings.delivery.channels if rest or each != "push"])
    say(f"Removed service {args.number}." + ("" if rest else " The push channel is off."))


def _list(args: Namespace, home: Home) -> None:
    from guardian.settings.file import load_settings

    _print(args, home, load_settings(home.config))


def _test(args: Namespace, home: Home) -> int:
    from guardian.integrations.push.sending import send
    from guardian.integrations.push.wording import TEST_MESSAGE
    from guardian.settings.file import load_settings

    settings = load_settings(home.config)
    if not settings.push.urls:
        raise Refusal(NONE_YET)
    problems = send(home, settings.push.urls, TEST_MESSAGE)
    _print(args, home, settings)
    return 1 if any(problems) else 0


def _work(args: Namespace, home: Home) -> None:
    from guardian.system.worker import serve

    def carry_out(**job: Any) -> object:
        import truststore

        truststore.inject_into_ssl()  # an employer's own authority is known only to the system
        from guardian.integrations.push import services

        return (services.notify_all if "body" in job else services.name_of)(**job)

    serve(carry_out, extra="push")


def _use(home: Home, urls: list[str], channels: list[str]) -> None:
    from guardian.settings.file import change_settings
    from guardian.system.control.client import tell_if_running

    home.prepare()
    change_settings(home.config, {"push.urls": urls, "delivery.channels": channels})
    tell_if_running(home, "reload")


def _print(args: Namespace, home: Home, settings: "Settings") -> None:
    from guardian.integrations.push.outcomes import CHANNEL_OFF, service_reports

    reports = service_reports(home, settings)
    if args.json:
        print_json(reports)
        return
    for report in reports:
        tried = (report["tried"] or "")[:16].replace("T", " ")
        state = f"{'failed' if report['problem'] else 'sent'} {tried}" if tried else "not tried yet"
        say(f"{report['number']}  {report['service']}: {state}")
        if report["problem"]:
            say(f"   {report['problem']}", "bad")
    if not reports:
        say(NONE_YET)
    elif "push" not in settings.delivery.channels:
        say(CHANNEL_OFF, "bad")
