from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest
from dateutil.relativedelta import relativedelta
from hypothesis import given, settings
from hypothesis import strategies as st

from guardian.engine.data.repeat import Calendar, repeat_from_json, repeat_to_json
from guardian.errors import Refusal
from guardian.sentences.anchors import Absolute, Anchor, Clock, Recurring, Relative
from guardian.sentences.calendar_terms import HOLIDAYS
from guardian.sentences.resolver import resolve

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=60)

BERLIN, LORD_HOWE = ZoneInfo("Europe/Berlin"), ZoneInfo("Australia/Lord_Howe")
CLOCK_CHANGES = {
    "Europe/Berlin": ("2027-03-28", "2027-10-31"),
    "America/New_York": ("2027-03-14", "2027-11-07"),
    "Australia/Lord_Howe": ("2027-04-04", "2027-10-03"),  # by half an hour
    "America/Santiago": ("2027-04-04", "2027-09-05"),  # at midnight
    "Asia/Kathmandu": ("2028-02-29", "2027-12-31"),  # none, but odd days
}


@st.composite
def near_a_change(draw):
    name = draw(st.sampled_from(sorted(CLOCK_CHANGES)))
    day = datetime.fromisoformat(draw(st.sampled_from(CLOCK_CHANGES[name])))
    zone = ZoneInfo(name)
    return day.replace(tzinfo=zone).timestamp() + 60 * draw(st.integers(-2880, 360)), zone


hours = st.sampled_from([0, 1, 2, 2, 3, 9, 23])
minutes = st.sampled_from([0, 15, 30, 59])


def at(text, zone=UTC):
    return datetime.fromisoformat(text).replace(tzinfo=zone).timestamp()


def wall(moment, zone):
    return datetime.fromtimestamp(moment, zone).replace(tzinfo=None)


def firings(when, now, zone, count):
    draft = resolve(Anchor(when), now, zone)
    moments = [draft.next_at]
    while len(moments) < count and (following := draft.repeat.after(moments[-1], zone)):
        moments.append(following)
    return moments


def shown(when, now, zone, count):
    moments = firings(when, at(now, zone), zone, count)
    return [datetime.fromtimestamp(m, zone).isoformat(timespec="minutes") for m in moments]


def reaches(moment, zone, wanted):
    """The clock shows `wanted` at this moment, or jumps over it."""
    return wall(moment - 1, zone) < wanted <= wall(moment, zone)


@seeded
@given(near_a_change(), st.integers(1, 5000))
def test_minutes_are_elapsed_time(place, amount):
    now, zone = place
    assert resolve(Anchor(Relative("minute", amount)), now, zone).next_at == now + 60 * amount


@seeded
@given(near_a_change(), st.integers(1, 3))
def test_days_keep_the_time_on_the_clock(place, amount):
    now, zone = place
    moment = resolve(Anchor(Relative("day", amount)), now, zone).next_at
    assert reaches(moment, zone, wall(now, zone) + timedelta(days=amount))


@seeded
@given(near_a_change(), hours, minutes)
def test_a_time_of_day_is_its_next_coming(place, hour, minute):
    now, zone = place
    moment = resolve(Anchor(Absolute(hour=hour, minute=minute)), now, zone).next_at
    assert now < moment <= now + 25 * 3600
    assert reaches(moment, zone, wall(moment, zone).replace(hour=hour, minute=minute))


@seeded
@given(near_a_change())
def test_today_is_always_still_today(place):
    now, zone = place
    moment = resolve(Anchor(Absolute(special="today")), now, zone).next_at
    assert moment > now
    assert wall(moment, zone).date() == wall(now, zone).date()


@seeded
@given(near_a_change(), hours, minutes)
def test_a_daily_repeat_fires_once_each_day_at_its_time(place, hour, minute):
    now, zone = place
    moments = firings(Recurring("daily", hour=hour, minute=minute), now, zone, 5)
    first = wall(moments[0], zone).replace(hour=hour, minute=minute)
    assert now < moments[0] <= now + 25 * 3600
    assert all(reaches(m, zone, first + timedelta(days=n)) for n, m in enumerate(moments))


@seeded
@given(near_a_change(), st.integers(1, 5), st.integers(0, 6), st.integers(0, 3000))
def test_every_few_weeks_keeps_its_stride_for_years(place, interval, weekday, days_later):
    now, zone = place
    draft = resolve(Anchor(Recurring("weekly", interval, (weekday,))), now, zone)
    asked = draft.next_at + days_later * 86400
    later = wall(draft.repeat.after(asked, zone), zone)
    assert (later - wall(draft.next_at, zone)) % timedelta(weeks=interval) == timedelta()
    assert later.isoweekday() % 7 == weekday
    assert later - wall(asked, zone) <= timedelta(weeks=interval)


@seeded
@given(near_a_change(), st.integers(27, 31))
def test_a_monthly_repeat_skips_no_short_month(place, day):
    now, zone = place
    rule = Recurring("monthly", days_of_month=(day,))
    days = [wall(moment, zone).date() for moment in firings(rule, now, zone, 14)]
    assert all(b == a + relativedelta(months=1, day=day) for a, b in pairwise(days))


RULES = [
    Recurring("minutely", 50),
    Recurring("minutely", 30, between=(Clock(1), Clock(4))),
    Recurring("daily", 3, times=(Clock(2, 15), Clock(2, 45))),
    Recurring("weekly", days_of_week=(0, 6), hour=2, minute=30),
]


@seeded
@given(near_a_change(), st.sampled_from(RULES), st.integers(1, 12), st.data())
def test_counting_and_catching_up_agree_with_stepping(place, rule, count, data):
    now, zone = place
    endless = firings(rule, now, zone, count + 1)
    assert all(a < b for a, b in pairwise([now, *endless]))
    assert firings(replace(rule, count=count), now, zone, 99) == endless[:count]
    repeat = resolve(Anchor(replace(rule, count=count)), now, zone).repeat
    assert repeat_from_json(repeat_to_json(repeat)) == repeat
    woken = data.draw(st.integers(int(endless[0]), int(endless[-1]) + 10**6))
    assert repeat.latest(endless[0], woken, zone) == max(m for m in endless[:count] if m <= woken)


def test_a_skipped_time_fires_after_the_gap_and_is_itself_again_next_day():
    assert shown(Recurring("daily", hour=2, minute=30), "2027-03-27T12:00", BERLIN, 2) == [
        "2027-03-28T03:00+02:00",
        "2027-03-29T02:30+02:00",
    ]


def test_a_doubled_time_fires_once():
    assert shown(Recurring("daily", hour=2, minute=30), "2027-10-30T12:00", BERLIN, 2) == [
        "2027-10-31T02:30+02:00",
        "2027-11-01T02:30+01:00",
    ]


def test_lord_howe_skips_only_half_an_hour():
    rule = Recurring("daily", hour=2, minute=15)
    assert shown(rule, "2027-10-02T12:00", LORD_HOWE, 1) == ["2027-10-03T02:30+11:00"]


def test_29_february_waits_for_a_leap_year_once_but_repeats_every_year():
    once = resolve(Anchor(Absolute(month=2, day=29)), at("2096-03-01"), UTC)
    assert wall(once.next_at, UTC).date() == date(2104, 2, 29)
    rule = Recurring("yearly", months=(2,), days_of_month=(29,))
    assert [day[:10] for day in shown(rule, "2027-03-01", UTC, 2)] == ["2028-02-29", "2029-02-28"]


@pytest.mark.parametrize("name", HOLIDAYS)
def test_a_yearly_holiday_falls_on_the_same_days_as_the_single_ones(name):
    moments = firings(Recurring("yearly", holiday=name), at("2027-01-01"), UTC, 7)
    days = [wall(moment, UTC).date() for moment in moments]
    assert days == [HOLIDAYS[name].in_year(year) for year in range(2027, 2034)]


def test_a_repeat_in_a_named_zone_ignores_where_the_person_is():
    draft = resolve(
        Anchor(Recurring("daily", hour=9), timezone="Asia/Tokyo"), at("2027-03-10T10:00"), BERLIN
    )
    assert draft.repeat.after(draft.next_at, LORD_HOWE) == at("2027-03-12T00:00")


def test_a_repeat_stored_without_the_later_fields_still_loads():
    stored = {"words": "", "first_day": "2027-01-01", "rules": ["FREQ=DAILY"], "times": ["09:00"]}
    assert repeat_from_json(stored) == Calendar("", "2027-01-01", ("FREQ=DAILY",), ("09:00",))


@pytest.mark.parametrize(
    "rule",
    [
        Recurring("yearly", months=(2,), days_of_month=(30,)),
        Recurring("daily", 7, days_of_week=(1,)),
        Recurring("monthly", 12, months=(5,)),
        Recurring("weekly", days_of_month=(3,)),
        Recurring("monthly", days_of_month=(1,), days_of_week=(1,), weeks_of_month=(3,)),
        Recurring("daily", count=1001),
        Recurring("daily", until=Absolute(year=2020)),
    ],
)
def test_a_repeat_that_may_never_come_is_refused(rule):
    with pytest.raises(Refusal):
        resolve(Anchor(rule), at("2027-01-10"), UTC)
