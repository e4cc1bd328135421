"""Which events are meetings, and when. It is Monday 22 March 2027, 08:00 in Lisbon, on UTC."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from guardian.errors import Refusal
from guardian.integrations.calendars import meetings
from tests.rig.calendars import calendar, event

NOW = datetime(2027, 3, 22, 8, tzinfo=UTC).timestamp()
TEN = "DTSTART:20270322T100000Z", "DTEND:20270322T103000Z"
THREE_DAYS = event("Standup", *TEN, "RRULE:FREQ=DAILY;COUNT=3", uid="standup")
SECOND_DAY = "RECURRENCE-ID:20270323T100000Z"
OUTLOOK_ZONE = """BEGIN:VTIMEZONE
TZID:Head office
BEGIN:STANDARD
DTSTART:16010101T030000
TZOFFSETFROM:+0200
TZOFFSETTO:+0100
RRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=10
END:STANDARD
BEGIN:DAYLIGHT
DTSTART:16010101T020000
TZOFFSETFROM:+0100
TZOFFSETTO:+0200
RRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=3
END:DAYLIGHT
END:VTIMEZONE"""


def read(*parts, text=None):
    zone, own = ZoneInfo("Europe/Lisbon"), ["Me@Example.org"]
    return meetings.read_meetings(text or calendar(*parts), NOW, zone, own)


def starts(reading):
    return [f"{datetime.fromtimestamp(each.start, UTC):%d %H:%M}" for each in reading.appointments]


def titles(reading):
    return [each.title for each in reading.appointments]


@pytest.mark.filterwarnings("ignore:.*globally unique TZID")
@pytest.mark.parametrize(
    ("zone", "before_and_after_the_clocks_change"),
    [
        (";TZID=Europe/Berlin", ["22 09:00", "29 08:00"]),
        (";TZID=America/New_York", ["22 14:00", "29 14:00"]),
        (";TZID=W. Europe Standard Time", ["22 09:00", "29 08:00"]),
        (';TZID="India Standard Time"', ["22 04:30", "29 04:30"]),
        (";TZID=/mozilla.org/20050126_1/Europe/Berlin", ["22 09:00", "29 08:00"]),
        (';TZID="(UTC+01:00) Amsterdam, Berlin, Bern, Rome"', ["22 10:00", "29 09:00"]),
        (";TZID=Head office", ["22 09:00", "29 08:00"]),
        ("", ["22 10:00", "29 09:00"]),
    ],
)
def test_a_repeat_keeps_to_the_clock_of_its_zone(zone, before_and_after_the_clocks_change):
    weekly = f"DTSTART{zone}:20260105T100000", "DURATION:PT5H", "RRULE:FREQ=WEEKLY;UNTIL=20270401"
    reading = read(event("Review", *weekly), OUTLOOK_ZONE)
    assert starts(reading) == before_and_after_the_clocks_change
    assert any("unknown timezone" in fault for fault in reading.faults) == ("Bern" in zone)


def test_a_time_without_a_zone_is_in_the_calendars_own_if_it_names_one():
    reading = read("X-WR-TIMEZONE:America/Chicago", event("Call", "DTSTART:20270322T100000"))
    assert starts(reading) == ["22 15:00"]


def test_a_zone_of_one_calendar_does_not_carry_over_to_the_next():
    call = event("Call", "DTSTART;TZID=Head office:20270323T100000")
    assert starts(read(OUTLOOK_ZONE, call)) == ["23 09:00"]
    assert starts(read(OUTLOOK_ZONE.replace("+0100", "+0300"), call)) == ["23 07:00"]


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ((SECOND_DAY, "DTSTART:20270326T150000Z"), ["22 10:00", "24 10:00", "26 15:00"]),
        ((SECOND_DAY, "DTSTART:20270101T150000Z"), ["22 10:00", "24 10:00"]),
        ((SECOND_DAY, "DTSTART:20270323T100000Z", "STATUS:CANCELLED"), ["22 10:00", "24 10:00"]),
        ((SECOND_DAY, "STATUS:CANCELLED"), ["22 10:00", "24 10:00"]),
        (
            ("RECURRENCE-ID;TZID=Asia/Tokyo:20270323T190000", "DTSTART:20270323T110000Z"),
            ["22 10:00", "23 11:00", "24 10:00"],
        ),
        (
            ("RECURRENCE-ID;RANGE=THISANDFUTURE:20270323T100000Z", "DTSTART:20270323T120000Z"),
            ["22 10:00", "23 12:00", "24 12:00"],
        ),
    ],
)
def test_an_instance_is_moved_or_cancelled(change, expected):
    reading = read(event("Standup", *change, uid="standup"), THREE_DAYS)
    assert (starts(reading), reading.faults) == (expected, ())


def test_an_instance_of_a_series_that_has_ended_can_be_moved_into_the_future():
    series = event("Old", "DTSTART:20270104T100000Z", "RRULE:FREQ=DAILY;UNTIL=20270106", uid="o")
    moved = event("Old", "RECURRENCE-ID:20270105T100000Z", "DTSTART:20270325T100000Z", uid="o")
    assert starts(read(series, moved)) == ["25 10:00"]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("EXDATE:20270322T100000Z,20270324T100000Z", ["23 10:00"]),
        ("EXDATE;TZID=Europe/Berlin:20270323T110000", ["22 10:00", "24 10:00"]),
        ("EXDATE;VALUE=DATE:20270323", ["22 10:00", "24 10:00"]),
        ("EXDATE:", ["22 10:00", "23 10:00", "24 10:00"]),
        ("RRULE:", ["22 10:00", "23 10:00", "24 10:00"]),
        ("RDATE:20270330T090000Z", ["22 10:00", "23 10:00", "24 10:00", "30 09:00"]),
    ],
)
def test_dates_are_taken_out_and_added(line, expected):
    reading = read(event("Standup", *TEN, "RRULE:FREQ=DAILY;COUNT=3", line))
    assert (starts(reading), reading.faults) == (expected, ())


@pytest.mark.parametrize(
    "lines",
    [
        ("DTSTART;VALUE=DATE:20270323", "DTEND;VALUE=DATE:20270324"),
        ("DTSTART:20270323",),
        ("DTSTART:20270323T000000", "DTEND:20270324T000000"),
        ("DTSTART:20270328T000000", "DTEND:20270328T235900"),  # a short day
        (*TEN, "X-MICROSOFT-CDO-ALLDAYEVENT:TRUE"),
        (*TEN, "TRANSP:TRANSPARENT"),
        (*TEN, "X-MICROSOFT-CDO-BUSYSTATUS:FREE"),
        (*TEN, "status:cancelled"),
        (*TEN, "ATTENDEE;PARTSTAT=DECLINED:MAILTO:me@example.org"),
        (*TEN, "ATTENDEE;EMAIL=me@example.org;PARTSTAT=DECLINED:/principal/1/"),
        (*TEN, 'ATTENDEE;CN="Me: too";PARTSTAT=DECLINED:mailto:named@example.org'),
    ],
)
def test_all_day_free_cancelled_and_declined_events_are_no_meetings(lines):
    reading = read("X-WR-CALNAME:named@example.org", event("No", *lines), event("Yes", *TEN))
    assert (titles(reading), reading.faults) == (["Yes"], ())


@pytest.mark.parametrize(
    "line",
    [
        "STATUS:TENTATIVE",
        "ATTENDEE;PARTSTAT=DECLINED:mailto:other@example.org",
        "ATTENDEE;CN=Declined;PARTSTAT=ACCEPTED:mailto:me@example.org",
        "BEGIN:VALARM\nSUMMARY:Alarm\nDURATION:P2D\nSTATUS:CANCELLED\nEND:VALARM",
        "DTSTAMP:yesterday\nSEQUENCE:first\nno colon here",
    ],
)
def test_these_leave_it_a_meeting(line):
    (found,) = read(event("Yes", line, *TEN)).appointments
    assert (found.title, found.end - found.start) == ("Yes", 1800)


def test_events_that_share_a_uid_are_all_kept_unless_one_is_a_later_version():
    first, second = (event("Maths", f"DTSTART:202703{day}T100000Z", uid="u") for day in (23, 24))
    assert starts(read(first, second)) == ["23 10:00", "24 10:00"]
    assert starts(read(first, second.replace("UID", "SEQUENCE:1\nUID"))) == ["24 10:00"]


def test_a_cancellation_sent_by_mail_holds_no_meeting():
    assert titles(read("METHOD:CANCEL", event("Off", *TEN))) == []


def test_an_endless_rule_from_long_ago_gives_two_weeks():
    daily = event("Tea", "DTSTART:20150105T150000Z", "RRULE:FREQ=WEEKLY;BYDAY=MO, TH")
    assert starts(read(daily)) == ["22 15:00", "25 15:00", "29 15:00", "01 15:00"]


@pytest.mark.parametrize(
    ("lines", "why"),
    [
        ((), "it has no start"),
        (("DTSTART:20270431T100000Z",), "its DTSTART cannot be read"),
        (("DTSTART:20200231T100000Z", "RRULE:FREQ=DAILY"), "its DTSTART cannot be read"),
        ((TEN[0], "DTEND:soon"), "its DTEND cannot be read"),
        ((*TEN, "RRULE:FREQ=SOMETIMES"), "its RRULE cannot be read"),
        ((*TEN, "RRULE:FREQ=SECONDLY"), "it repeats too often"),
        ((*TEN, "rrule:freq=minutely"), "it repeats too often"),
        ((*TEN, "RRULE:FREQ=HOURLY;BYMINUTE=0,30"), "it repeats too often"),
    ],
)
def test_an_event_at_fault_is_named_and_the_rest_load(lines, why):
    reading = read(event("First", *TEN), event("Broken\\, sadly", *lines), event("Last", *TEN))
    assert titles(reading) == ["First", "Last"]
    assert reading.faults == (f'The event "Broken, sadly" is left out: {why}.',)


@pytest.mark.parametrize("rule", ["FREQ=HOURLY;BYMONTH=2;BYMONTHDAY=30", "FREQ=DAILY;INTERVAL=0"])
def test_a_rule_that_never_ends_its_search_is_given_up(monkeypatch, rule):
    monkeypatch.setattr(meetings, "SECONDS_FOR_ONE", 0.1)
    reading = read(event("Never", *TEN, f"RRULE:{rule}"), event("Fine", *TEN))
    assert titles(reading) == ["Fine"]
    assert reading.faults[0].startswith('The event "Never" is left out')


def test_past_the_limit_the_nearest_meetings_are_kept(monkeypatch):
    monkeypatch.setattr(meetings, "MOST_MEETINGS", 2)
    reading = read(THREE_DAYS)
    assert starts(reading) == ["22 10:00", "23 10:00"]
    assert reading.faults == ("Only its next 2 meetings are kept.",)


def test_a_file_that_is_cut_short_gives_what_it_has_and_says_so():
    reading = read(text=calendar(event("Whole", *TEN), event("Half", *TEN))[:-40])
    assert titles(reading) == ["Whole"]
    assert "cut short" in reading.faults[0]


def test_names_are_plain_text_of_one_line():
    reading = read(
        "X-WR-CALNAME:Work\\, mostly", event("R&D\\; <b>\\nnow\x1b", *TEN), event("", *TEN)
    )
    assert (reading.name, titles(reading)) == ("Work, mostly", ["Busy", "R&D; <b> now"])


@pytest.mark.parametrize(
    ("text", "cause"),
    [("<!doctype html>", "a web page"), ("Subject,Start", "not in iCalendar"), ("\n", "empty")],
)
def test_what_is_no_calendar_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text=text)
