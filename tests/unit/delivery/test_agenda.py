from guardian.settings.schema import Settings
from monitor.events import Away, Back
from tests.rig.desk import Desk, clock


def agendas(desk):
    return [(clock(each.t), each.body) for each in desk.shown if each.kind == "agenda"]


def test_it_waits_for_first_contact_covers_eighteen_hours_and_comes_once():
    desk = Desk(settings=Settings())
    desk.add("vet", "05-05 15:00")
    desk.add("night train", "05-06 01:30", priority="urgent")
    desk.add("too far off", "05-06 02:30")
    desk.see(Away, "lock")
    desk.until("05-05 09:10")
    for minute in (20, 30):
        desk.see(Back)
        desk.see(Away, "lock")
        desk.until(f"05-05 09:{minute}")
    assert agendas(desk) == [("05-05 09:10", "15:00 vet\ntomorrow 01:30 [!] night train")]


def test_what_is_unanswered_or_for_sometime_is_mentioned_and_then_rests():
    desk = Desk(settings=Settings())
    desk.add("parcel", "11:00")
    desk.add("learn to juggle")
    desk.until("05-09 12:00")
    assert agendas(desk) == [
        ("05-05 08:00", "Sometime: learn to juggle\n1 reminder still unanswered")
    ]


def test_an_empty_day_passes_in_silence():
    desk = Desk(settings=Settings())
    desk.until("05-09 12:00")
    assert desk.shown == []


def test_what_was_missed_on_earlier_days_is_not_said_twice():
    desk = Desk(settings=Settings())
    desk.add("parcel", "15:00")
    desk.add("vet", "05-07 15:00")
    desk.see(Away, "sleep")
    desk.until("05-07 09:10")
    desk.see(Back)
    desk.until("05-07 09:20")
    assert agendas(desk) == [("05-07 09:10", "15:00 vet")]
