"""What the tests of files, pages and commands share. They take a `Workday`."""

import json

from monitor import events
from tests.rig.workday import MINUTE, Window

LETTER = Window("libreoffice-writer", "Letter.odt - LibreOffice Writer", "office")
PATH = "/home/me/Letter.odt"


def write_the_letter(day):
    day.look_at(LETTER)
    day.send(events.FileShown, LETTER.id, PATH)
    day.write_in(LETTER, 6 * MINUTE)


def get_called_away(day, minutes=25):
    left = day.answer_the_chat()
    day.drift(minutes * MINUTE)
    return left


def minutes_after(left, day):
    return round((day.only_nudge().at - left) / MINUTE)


def kept(day):
    return json.dumps([day.tracker.snapshot(), day.tracker.groups(), day.profile.to_json()])
