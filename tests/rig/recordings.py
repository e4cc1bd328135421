"""Made-up days, as another tracker would export them."""

import csv
import json
from dataclasses import replace
from datetime import datetime, timedelta

from guardian.analysis.history.progress import unseen
from guardian.analysis.history.recording import read_recording

FIRST_DAY = datetime(2025, 4, 14, 9)
REPORT = "libreoffice-writer", "*Tender.odt - LibreOffice Writer"
CHAT = "Slack", "(2) general - Slack"
VIDEO = "firefox", "Otters holding hands - YouTube — Mozilla Firefox"
# Forty minutes on one document, which is forgotten once on the way.
MORNING = [(REPORT, 20), (CHAT, 10), (VIDEO, 20), (REPORT, 20)]


def tockler_export(*starts, windows=MORNING):
    """The windows, each for its minutes, from each of the starts."""
    lines = ["App;Type;Title;Begin;End"]
    for begin in starts:
        begin += timedelta(seconds=1)  # whole minutes would be taken for rounded ones
        for (app, title), minutes in windows:
            end = begin + timedelta(minutes=minutes)
            lines.append(f"{app};AppTrackItem;{title};{begin:%F %T};{end:%F %T}")
            begin = end
    return "\n".join(lines)


def as_tockler_json(table):
    """The same rows, as Tockler writes them when JSON is chosen."""
    _, *rows = csv.reader(table.splitlines(), delimiter=";")
    keys = "app", "taskName", "title", "beginDate", "endDate"
    items = [
        {"id": number, **dict(zip(keys, row, strict=True)), "url": None, "color": "#0a84ff"}
        for number, row in enumerate(rows, 1)
    ]
    return json.dumps(items, indent=2, ensure_ascii=False)


def days(*numbers):
    return [FIRST_DAY + timedelta(days=number) for number in numbers]


def read_whole(text, zone, order=None):
    """The recording, with its steps in a list."""
    recording = read_recording([text], zone, order, unseen)
    return replace(recording, steps=list(recording.steps))
