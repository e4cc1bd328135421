"""What works here: from the running instance if there is one, and else by probing."""

from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import asdict
from typing import Any

from guardian import __version__
from guardian.daemon.live_settings import LiveSettings, watch_options
from guardian.durations import counted
from guardian.errors import Refusal
from guardian.integrations.calendars.cache import load_reading
from guardian.integrations.push.outcomes import CHANNEL_OFF, service_reports
from guardian.settings.file import load_settings
from guardian.settings.schema import Settings
from guardian.store.catalog_file import load_catalog
from guardian.store.database import open_for_reading
from guardian.system.control.client import NotRunning, ask
from guardian.system.home import Home
from monitor import watch
from notifier import survey

Check = dict[str, Any]


def check_up(home: Home) -> dict[str, Any]:
    """Each check has a `topic`, whether it is `ok`, a `detail` and a `remedy`."""
    settings = LiveSettings(home, lenient=True).current
    try:
        live, running = ask(home, "findings"), True
    except NotRunning:
        live, running = [asdict(each) for each in watch.survey(watch_options(settings))], False
    known = {finding["topic"] for finding in live}
    probed = (asdict(each) for each in survey.survey(settings.desktop.portable))
    desktop = [*live, *(finding for finding in probed if finding["topic"] not in known)]
    checks = [
        *({name: each[name] for name in ("topic", "ok", "detail", "remedy")} for each in desktop),
        _file_check("settings", str(home.config), lambda: load_settings(home.config)),
        _file_check("known apps", "The list loads", lambda: load_catalog(home.apps)),
        _file_check("data", str(home.data), lambda: _open_store(home)),
        *_calendar_checks(home, settings),
        *_phone_checks(home, settings),
    ]
    return {"version": __version__, "running": running, "log": str(home.log), "checks": checks}


def _calendar_checks(home: Home, settings: Settings) -> Iterator[Check]:
    """By number and count only, since people paste this into reports."""
    for number, source in enumerate(settings.calendar.sources, 1):
        reading, topic = load_reading(home, source), f"calendar {number}"
        if reading.problem:
            kept = "Its last copy is used meanwhile." if reading.read_at else ""
            yield _check(topic, False, reading.problem, kept)
        elif reading.faults:
            detail = "Read, but not all of it is in order."
            yield _check(topic, False, detail, "`guardian calendar list` names the faults.")
        elif reading.read_at:
            yield _check(
                topic, True, f"Read, with {counted(len(reading.appointments), 'meeting')}."
            )
        else:
            yield _check(topic, False, "Not read yet.", "Run `guardian calendar refresh`.")


def _phone_checks(home: Home, settings: Settings) -> Iterator[Check]:
    active = "push" in settings.delivery.channels
    if active and not settings.push.urls:
        yield _check("phone", False, "No service is set up.", "Run `guardian push add`.")
    for report in service_reports(home, settings):
        topic, test = f"phone {report['number']}", "Try it with `guardian push test`."
        if not active:
            yield _check(topic, False, CHANNEL_OFF)
        elif report["problem"]:
            yield _check(topic, False, report["problem"], test)
        elif report["tried"]:
            yield _check(topic, True, "The last message was taken.")
        else:
            yield _check(topic, True, "Not tried yet.", test)


def _check(topic: str, ok: bool, detail: str, remedy: str = "") -> Check:
    return {"topic": topic, "ok": ok, "detail": detail, "remedy": remedy}


def _open_store(home: Home) -> None:
    with closing(open_for_reading(home)):
        pass


def _file_check(topic: str, detail: str, attempt: Callable[[], object]) -> Check:
    try:
        attempt()
    except Refusal as refusal:
        return _check(topic, False, str(refusal))
    return _check(topic, True, detail)
