import os
import re
from dataclasses import fields, replace
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from guardian.durations import DAY, HOUR
from guardian.engine.data.reminder import Draft, Occurrence, Reminder
from guardian.engine.data.repeat import AfterDone, Calendar
from guardian.engine.reminders.checks import tidy
from guardian.integrations.todos.ical.reading import read_icalendar
from guardian.integrations.todos.ical.writing import write_icalendar
from guardian.sentences.understand import understand_schedule
from tests.rig.todos import BERLIN, NOW, firings

SAID = (
    *("tomorrow 5pm", "every 90 minutes", "every 2 hours 5 times", "every day at 2:30am"),
    *("every other week on monday and sunday", "every day at 8am and 8:30pm until June"),
    *("every month on the 31st", "every month on the 1st and 15th", "every easter"),
    *(
        "every last workday of the month",
        "every friday 9am New York time",
        "every day 9am UTC+5:30",
    ),
    *("every hour from 9am to 5pm on weekdays", "every month on the 15th and the 30th 9 times"),
)
DAILY = Calendar("every day", "2027-03-10", ("FREQ=DAILY",), ("09:00",))
EXCEPTIONS = (
    replace(DAILY, except_days=("2027-03-13",), except_rules=("FREQ=WEEKLY;BYDAY=SU",)),
    replace(DAILY, except_rules=("FREQ=MONTHLY;BYMONTHDAY=12",), until="2027-06-01T09:00:00"),
)
TOMORROW = NOW + 23 * HOUR


def said(words):
    return understand_schedule(words, None, NOW, BERLIN, "dmy")


def reminder_of(draft, **more):
    given = {field.name: getattr(draft, field.name) for field in fields(Draft)}
    return tidy(
        Reminder(1, created_at=NOW, **given | {"title": "Pay", "priority": "normal"} | more)
    )


def written(reminder):
    return write_icalendar([reminder], NOW, BERLIN)[0].replace("\r\n ", "")


def read(text, zone=BERLIN):
    (todo,) = read_icalendar(text.encode(), NOW, zone).todos
    assert todo.unread == []
    return todo.fitted()


TEXT = st.text(st.sampled_from('aN n\\,;:"%2Cé日🙂\n'), max_size=90)
SCHEDULES = st.one_of(
    st.sampled_from(SAID).map(said),
    st.sampled_from(EXCEPTIONS).map(lambda each: Draft("", TOMORROW, each, moved=(NOW + 60,))),
    st.builds(Draft, st.just(""), context=st.sampled_from([None, 'the "a, b" sheet'])),
    st.just(Draft("", TOMORROW, AfterDone("3 days after it is done", 3, "days"))),
    st.sampled_from([None, NOW + 9 * DAY]).map(
        lambda end: Draft("", TOMORROW, DAILY, paused=True, paused_until=end)
    ),
)
DETAILS = st.fixed_dictionaries(
    {
        "title": TEXT.map("T{}".format),
        "body": TEXT,
        "tags": st.lists(TEXT.map(lambda text: text[:9]), max_size=3).map(tuple),
        "priority": st.sampled_from(["urgent", "normal", "low"]),
        "link": st.sampled_from(["", "https://example.org/a,b;c%20", "/a b/é%20#", "C:\\Notes\\a"]),
        "warn_before": st.lists(st.sampled_from([60, 5400, DAY, 21 * DAY]), max_size=3).map(tuple),
        "nag_every": st.sampled_from([1800, 600]),
        **dict.fromkeys(("nag", "until_done", "quiet_exempt"), st.booleans()),
    }
)


@settings(
    max_examples=int(os.environ.get("FUZZ_EXAMPLES", 15)),
    deadline=None,
    database=None,
    derandomize=True,
)
@given(SCHEDULES, DETAILS)
def test_a_reminder_comes_back_the_same(schedule, details):
    reminder = reminder_of(schedule, **details)
    back = read(write_icalendar([reminder], NOW, BERLIN)[0])
    assert tidy(
        Reminder(1, created_at=NOW, **{f.name: getattr(back, f.name) for f in fields(back)})
    ) == replace(reminder, uid=reminder.known_as)


@pytest.mark.parametrize("schedule", [*SAID, *EXCEPTIONS], ids=[*SAID, "sundays", "the 12th"])
def test_the_standard_properties_alone_give_the_same_times(schedule):
    draft = said(schedule) if schedule in SAID else Draft("", TOMORROW, schedule)
    standard = re.sub("X-INTENT-GUARDIAN.*\n", "", written(reminder_of(draft)))
    most = 5 if schedule == "every easter" else 25
    assert firings(read(standard), most) == firings(draft, most)


def test_a_rare_exception_is_written_out_for_five_years():
    repeat = replace(DAILY, except_rules=("FREQ=YEARLY;BYMONTH=12;BYMONTHDAY=25",))
    text = written(reminder_of(Draft("", TOMORROW, repeat)))
    assert re.findall(r"EXDATE.*:(\d{8})", text) == [f"{year}1225" for year in range(2027, 2032)]


def test_what_another_program_changed_wins():
    text = written(reminder_of(said("every friday 5pm"), priority="urgent", nag=True))
    back = read(text.replace("20270312T17", "20270319T18").replace("PRIORITY:1", "PRIORITY:9"))
    assert (firings(back, 2), back.priority, back.nag) == (
        "27-03-19 18:00, 27-03-26 18:00",
        "low",
        True,
    )


def test_a_repeat_follows_the_person_into_another_zone():
    tokyo = ZoneInfo("Asia/Tokyo")
    back = read(written(reminder_of(said("every friday 5pm"))), tokyo)
    assert back.next_at == datetime(2027, 3, 12, 17, tzinfo=tokyo).timestamp()


def test_the_time_that_is_due_or_snoozed_comes_again():
    due = Occurrence(NOW - HOUR, None, NOW)
    text = written(reminder_of(Draft("", TOMORROW, DAILY), occurrence=due))
    assert "DUE;TZID=Europe/Berlin:20270310T090000" in text
    assert firings(read(text), 2) == "27-03-10 09:00, 27-03-11 09:00"
    snoozed = replace(due, show_at=NOW + DAY, snoozed=True)
    back = read(written(reminder_of(Draft("", TOMORROW, DAILY), occurrence=snoozed)))
    assert firings(back, 2) == "27-03-11 10:00, 27-03-12 09:00"
