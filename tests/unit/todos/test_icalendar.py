import json

import pytest

from guardian.durations import DAY, HOUR
from guardian.errors import Refusal
from guardian.integrations.todos.ical.reading import read_icalendar
from tests.rig.todos import BERLIN, NOW, calendar, firings, from_calendar, valarm, vtodo

FRIDAY = "DUE;TZID=Europe/Berlin:20270312T170000"
START = FRIDAY.replace("DUE", "DTSTART")
OWN_ZONE = """BEGIN:VTIMEZONE
TZID:Office
BEGIN:STANDARD
DTSTART:20200101T000000
TZOFFSETFROM:+0530
TZOFFSETTO:+0530
END:STANDARD
END:VTIMEZONE"""


def one(*lines, before=()):
    (todo,) = from_calendar(*before, vtodo("SUMMARY:Pay", *lines)).todos
    return todo


def test_words_tags_links_and_what_is_finished():
    contents = from_calendar(
        vtodo("SUMMARY:Call at 5pm\\, twice", "PRIORITY:1", "URL:file:///tmp/a%20b.txt"),
        vtodo(
            *("SUMMARY:Chi\n ld", "DESCRIPTION:C:\\\\new\\nline", "RELATED-TO:a", "PRIORITY:9"),
            *("CATEGORIES:at home,b", "CATEGORIES:c", "ATTACH:file://host/a", "URL:\\\\host\\a"),
            uid="b",
        ),
        vtodo("SUMMARY:Done", "STATUS:COMPLETED", uid="c"),
        vtodo("SUMMARY:Off", "STATUS:CANCELLED", uid="d"),
        vtodo("SUMMARY:Done too", "COMPLETED:20270101T000000Z", uid="e"),
    )
    parent, child = (todo.fitted() for todo in contents.todos)
    assert (parent.title, parent.next_at) == ("Call at 5pm, twice", None)
    assert (parent.priority, parent.link) == ("normal", "/tmp/a b.txt")
    assert (child.title, child.tags, child.priority) == ("Child", ("at-home", "b", "c"), "low")
    assert child.body == "C:\\new\nline\nPart of: Call at 5pm, twice\n\\\\host\\a\nfile://host/a"
    assert (child.link, contents.finished, contents.todos[1].line) == ("", 3, 9)


@pytest.mark.parametrize(
    ("lines", "times"),
    [
        ("DUE:20260312T160000Z", "26-03-12 17:00"),
        ("DUE:20270312T160000", "27-03-12 16:00"),
        ("DUE;VALUE=DATE:20270312", "27-03-12 09:00"),
        ('DUE;TZID="Eastern Standard Time":20270315T090000', "27-03-15 14:00"),
        ("DUE;TZID=/mozilla.org/20050126_1/Europe/London:20270315T090000", "27-03-15 10:00"),
        ("DUE;TZID=Office:20270315T143000", "27-03-15 10:00"),
        (f"{START}\nDURATION:PT2H", "27-03-12 19:00"),
        (f"{FRIDAY}\nRRULE:FREQ=DAILY;COUNT=2", "27-03-12 17:00, 27-03-13 17:00"),
        (f"{FRIDAY}\nRRULE:FREQ=WEEKLY;UNTIL=20270319T160000Z", "27-03-12 17:00, 27-03-19 17:00"),
        (f"{FRIDAY}\nRRULE:FREQ=HOURLY;INTERVAL=5;COUNT=2", "27-03-12 17:00, 27-03-12 22:00"),
        (f"{FRIDAY}\nRDATE:20270401T080000Z", "27-03-12 17:00, 27-04-01 10:00"),
        (
            "DUE;VALUE=DATE:20270312\nRRULE:FREQ=DAILY;UNTIL=20270314\nEXDATE;VALUE=DATE:20270313",
            "27-03-12 09:00, 27-03-14 09:00",
        ),
        (
            "DUE:20270326T160000Z\nRRULE:FREQ=WEEKLY;COUNT=2",
            "27-03-26 17:00, 27-04-02 18:00",
        ),
        (
            "DUE:20270331T170000\nRRULE:FREQ=MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1",
            "27-03-31 17:00, 27-04-30 17:00, 27-05-31 17:00",
        ),
        (
            f"{FRIDAY}\nRRULE:FREQ=WEEKLY;INTERVAL=2;BYDAY=FR,SU;WKST=SU",
            "27-03-12 17:00, 27-03-21 17:00, 27-03-26 17:00",
        ),
        (
            f"{FRIDAY}\nRRULE:FREQ=DAILY;BYHOUR=8,17\nEXDATE:20270313T070000Z",
            "27-03-12 17:00, 27-03-13 17:00, 27-03-14 08:00",
        ),
        (
            f"{START}\nDUE:20270314T170000\nRRULE:FREQ=WEEKLY;BYDAY=FR;UNTIL=20270326T160000Z\n"
            "EXDATE:20270319T160000Z",
            "27-03-14 17:00, 27-03-28 17:00",
        ),
        (
            "DUE:20270312T170001\nRRULE:FREQ=DAILY;COUNT=3\nEXDATE:20270313T170001",
            "27-03-12 17:00, 27-03-14 17:00",
        ),
        (
            "DTSTART:20270310T090001\nDUE:20270312T170001\nRRULE:FREQ=WEEKLY;BYDAY=FR",
            "27-03-12 17:00, 27-03-19 17:00, 27-03-26 17:00",
        ),
        (
            "DUE:20200101T080000\nRRULE:FREQ=DAILY",
            "27-03-10 08:00, 27-03-11 08:00, 27-03-12 08:00",
        ),
    ],
)
def test_times(lines, times):
    todo = one(lines, before=[OWN_ZONE] * ("Office" in lines))
    assert (firings(todo.draft), todo.unread) == (times, [])


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("FREQ=WEEKLY;COUNT=2", "every Friday at 17:00 until 19 March 2027"),
        ("FREQ=MONTHLY;BYDAY=2FR", "every month on the 2nd Friday at 17:00"),
        ("FREQ=YEARLY", "every year on the 12th of March at 17:00"),
        ("FREQ=YEARLY;BYYEARDAY=71", "every year at 17:00, on the days of the rule BYYEARDAY=71"),
    ],
)
def test_a_repeat_has_words(rule, words):
    assert one(FRIDAY, f"RRULE:{rule}").draft.repeat.words == words


@pytest.mark.parametrize(
    "rule",
    [
        *("FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=30", "FREQ=DAILY;INTERVAL=7;BYDAY=MO"),
        *("FREQ=DAILY;INTERVAL=0", "FREQ=SECONDLY", "FREQ=MONTHLY;BYDAY=1FR,9MO"),
        *("FREQ=HOURLY;INTERVAL=2;BYHOUR=4", "RSCALE=HEBREW;FREQ=YEARLY"),
    ],
)
def test_a_rule_that_cannot_be_followed_is_listed(rule):
    todo = one(FRIDAY, f"RRULE:{rule}")
    assert firings(todo.draft) == "27-03-12 17:00"
    assert rule in todo.unread[0]
    assert rule in todo.fitted().body


@pytest.mark.parametrize(
    ("due", "triggers", "at", "leads", "unread"),
    [
        (FRIDAY, [":-PT15M", ";RELATED=END:PT0S"], "27-03-12 17:00", (900,), 0),
        (f"{START}\nDUE:20270312T190000", [":-PT1H"], "27-03-12 19:00", (3 * HOUR,), 0),
        (FRIDAY, [";VALUE=DATE-TIME:20270311T160000Z"], "27-03-12 17:00", (DAY,), 0),
        (FRIDAY, [";VALUE=DATE-TIME:19760401T005545Z"], "27-03-12 17:00", (), 0),
        (FRIDAY, [";RELATED=END:P1D", ":soon"], "27-03-12 17:00", (), 2),
        ("DUE;VALUE=DATE:20270312", [":PT0S", ":-P1D"], "27-03-12 09:00", (DAY,), 0),
        ("DUE;VALUE=DATE:20270312", [":PT18H"], "27-03-12 18:00", (), 0),
        ("", [";VALUE=DATE-TIME:20270311T160000Z"], "27-03-11 17:00", (), 0),
        ("DUE:20270230T090000", [], "", (), 1),
        ("DUE;TZID=Moon:20270312T090000", [], "27-03-12 09:00", (), 1),
        (f"{START}\nDUE;TZID=Moon:20270312T190000", [], "27-03-12 19:00", (), 1),
    ],
)
def test_alarms_and_unread_times(due, triggers, at, leads, unread):
    todo = one(due, *(valarm(f"TRIGGER{trigger}") for trigger in triggers))
    assert (firings(todo.draft), todo.draft.warn_before, len(todo.unread)) == (at, leads, unread)


def test_an_alarm_at_a_place_leaves_its_name():
    place = "X-APPLE-STRUCTURED-LOCATION;VALUE=URI;X-TITLE=Corner shop:geo:52.5,13.4"
    todo = one(valarm("X-APPLE-PROXIMITY:ARRIVE", place))
    assert (todo.fitted().body, len(todo.unread)) == ("Place: Corner shop", 1)


def test_single_times_that_were_done_moved_or_reworded():
    def changed(day, *lines):
        return vtodo(f"RECURRENCE-ID:202703{day}T080000", *lines)

    series, other = from_calendar(
        changed("10", "STATUS:COMPLETED"),
        changed("11", "DUE:20270311T150000"),
        changed("12", "SUMMARY:Water twice"),
        vtodo("SUMMARY:Water", "DUE:20270301T080000", "RRULE:FREQ=DAILY"),
    ).todos[::-1]
    assert firings(series.draft) == "27-03-11 15:00, 27-03-13 08:00, 27-03-14 08:00"
    assert (other.title, firings(other.draft)) == ("Water twice", "27-03-12 08:00")


def test_the_latest_version_counts_and_unrelated_ones_both_come():
    old, new = vtodo("SUMMARY:Old"), vtodo("SUMMARY:New", "SEQUENCE:1")
    assert [todo.title for todo in from_calendar(new, old, new).todos] == ["New"]
    todos = from_calendar(old, vtodo("SUMMARY:Other"), *[vtodo("SUMMARY:Twin", uid="")] * 2).todos
    assert len({todo.draft.uid for todo in todos}) == 4


DAILY = {"words": "x", "first_day": "2027-03-12", "rules": ["FREQ=YEARLY"], "times": ["09:00"]}


@pytest.mark.parametrize(
    "fields",
    [
        [],
        {"nag_every": 0},
        {"check": "", "next": "soon"},
        {"check": "", "repeat": {"words": "x", "first": 1, "seconds": 0}},
        {"check": "", "repeat": {"words": "x", "count": 1, "unit": "aeons"}},
        {"check": "", "repeat": DAILY | {"times": []}},
        {"check": "", "repeat": DAILY | {"zone": "Moon"}},
        {"check": "", "repeat": DAILY | {"except_rules": ["FREQ=YEARLY"]}},
        {"check": "", "repeat": DAILY | {"rules": ["FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=30"]}},
    ],
)
def test_our_property_is_not_trusted(fields):
    todo = one(FRIDAY, f"X-INTENT-GUARDIAN:{json.dumps(fields)}")
    assert firings(todo.draft) == "27-03-12 17:00"
    assert "Cannot read its X-INTENT-GUARDIAN" in todo.unread[0]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (calendar("BEGIN:VEVENT\nEND:VEVENT"), "guardian calendar add"),
        (calendar(vtodo(FRIDAY))[:-30], "line 3 is cut short"),
        (calendar(vtodo(FRIDAY)).replace("BEGIN:VTODO", ""), "Line 6 stands outside"),
        (calendar(*["BEGIN:VTODO"] * 10_001), "over 10,000 to-dos"),
    ],
    ids=["events", "cut", "no beginning", "too many"],
)
def test_what_is_refused(text, fault):
    with pytest.raises(Refusal, match=fault):
        read_icalendar(text.encode(), NOW, BERLIN)
