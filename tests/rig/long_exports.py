"""Exports of about `size` bytes, of office days up to yesterday, and what importing one costs."""

import json
import os
import subprocess
import sys
import tempfile
import time
from datetime import UTC, datetime
from itertools import count, pairwise
from typing import NamedTuple

from guardian.durations import DAY
from monitor.events import Focus
from tests.rig.office import FIRST_MORNING, office_day

_HOST = "office-desk"
_NEWEST_DAY = 10_000  # any number that leaves room below it
# The peak that a parent is told of is never less than its own size, so the command is asked.
_MEASURING = """
import sys, time
from guardian.cli.main import main
status = main()
print(open("/proc/self/status").read().partition("VmHWM:")[2].split()[0])
print(time.process_time())
sys.exit(status)
"""


def write_activitywatch(path, size):
    """One bucket after the other, each with its newest event first."""
    presence = []

    def windows():
        for day in _days_back():
            start, end = day[0][0], day[-1][1]
            presence.append(_event(end, start + DAY, status="afk"))
            presence.append(_event(start, end, status="not-afk"))
            yield [_event(*times, app=app, title=title) for *times, app, title in day[::-1]]

    with path.open("w", encoding="utf-8") as file:
        file.write('{"buckets": {' + _bucket_opening("aw-watcher-window", "currentwindow"))
        _write_items(file, windows(), size)
        file.write("}, " + _bucket_opening("aw-watcher-afk", "afkstatus"))
        file.write(json.dumps(presence) + "}}}")


def write_tockler_json(path, size):
    keys = "app", "taskName", "title", "beginDate", "endDate"
    days = ([dict(zip(keys, row, strict=True)) for row in day] for day in _tockler_days())
    with path.open("w", encoding="utf-8") as file:
        _write_items(file, days, size)


def write_tockler_csv(path, size):
    with path.open("w", encoding="utf-8") as file:
        file.write("App;Type;Title;Begin;End\n")
        for day in _tockler_days():
            file.writelines(";".join(row) + "\n" for row in day)
            if file.tell() >= size:
                return


def write_trace(path, size):
    """A trace cannot run backwards, so its days are first counted."""
    days, written = 0, 0
    while written < size:
        written += sum(map(len, _trace_lines(days)))
        days += 1
    with path.open("w", encoding="utf-8") as file:
        for back in reversed(range(days)):
            file.writelines(_trace_lines(back))


WRITERS = {
    "activitywatch": write_activitywatch,
    "tockler-csv": write_tockler_csv,
    "tockler-json": write_tockler_json,
    "trace": write_trace,
}


class Measured(NamedTuple):
    said: str
    megabytes: float  # resident, at most
    cpu_seconds: float


def measured_import(export, variables):
    """The whole command, in a new home. It starts no child, and stores the import itself."""
    home = tempfile.mkdtemp(dir=export.parent)
    done = subprocess.run(
        (sys.executable, "-c", _MEASURING, "import", export),
        env=os.environ | variables | {"GUARDIAN_HOME": home, "TZ": "UTC"},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (0, ""), done.stderr  # a pipe gets no progress bar
    *said, kilobytes, seconds = done.stdout.splitlines()
    return Measured("\n".join(said), int(kilobytes) / 2**10, float(seconds))


def _day(back):
    """The start, end, app and title of each window, that many days before yesterday."""
    number = _NEWEST_DAY - back
    shift = (time.time() // DAY - 1 - back - FIRST_MORNING // DAY - number) * DAY
    return [
        (event.t + shift, following.t + shift, event.app, event.title)
        for event, following in pairwise(office_day(number, with_input=False))
        if isinstance(event, Focus)
    ]


def _days_back():
    return map(_day, count())


def _stamp(moment):
    return datetime.fromtimestamp(round(moment, 3), UTC).isoformat()


def _event(start, end, **data):
    return {"timestamp": _stamp(start), "duration": round(end - start, 3), "data": data}


def _bucket_opening(client, kind):
    about = {"id": f"{client}_{_HOST}", "type": kind, "client": client, "hostname": _HOST}
    return f'"{about["id"]}": {json.dumps(about)[:-1]}, "events": '


def _write_items(file, days, size):
    for number, day in enumerate(days):
        file.write((", " if number else "[") + json.dumps(day)[1:-1])
        if file.tell() >= size:
            break
    file.write("]")


def _tockler_days():
    for day in _days_back():
        yield [
            (app, "AppTrackItem", title, *(_stamp(each)[:19].replace("T", " ") for each in times))
            for *times, app, title in day[::-1]
        ]


def _trace_lines(back):
    day = _day(back)
    lines = [
        {"t": _stamp(t), "type": "focus", "app": app, "title": title} for t, _, app, title in day
    ]
    lines.insert(0, {"t": _stamp(day[0][0]), "type": "back"})
    lines.append({"t": _stamp(day[-1][1]), "type": "away", "reason": "sleep"})
    return [json.dumps(line) + "\n" for line in lines]
