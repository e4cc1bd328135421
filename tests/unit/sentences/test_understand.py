from contextlib import suppress
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from guardian.errors import Refusal
from guardian.sentences.anchors import anchor_from_json
from guardian.sentences.resolver import resolve
from guardian.sentences.understand import (
    Unclear,
    understand,
    understand_schedule,
    understand_title,
)

BERLIN = ZoneInfo("Europe/Berlin")
NOW = datetime(2027, 3, 10, 10, tzinfo=BERLIN).timestamp()
LINES = Path(__file__).with_name("sentences.txt").read_text(encoding="utf-8").splitlines()
SENTENCES = [line.partition(" | ")[0] for line in LINES if " | " in line and line[0] != "#"]
WORDS = sorted({word for sentence in SENTENCES for word in sentence.split()})


def read(text, order="dmy", now=NOW, **options):
    return understand(text, now, BERLIN, order, **options)


def when(draft):
    return draft.next_at and f"{datetime.fromtimestamp(draft.next_at, BERLIN):%Y-%m-%d %H:%M}"


def test_spans_mark_each_kind_of_word():
    text = "urgent: water the ferns every Monday at 9am"
    marked = [(text[span.start : span.end], span.role) for span in read(text).spans]
    assert marked == [("urgent", "priority"), ("every Monday", "repeat"), ("at 9am", "time")]
    assert [span.role for span in read("export it when I open Krita").spans] == ["context"]


def test_words_taken_back_stay_in_the_title():
    draft = read("watch Friday tomorrow", literal=[(6, 12)]).draft
    assert (draft.title, when(draft)) == ("watch Friday", "2027-03-11 09:00")


@pytest.mark.parametrize(
    ("text", "order", "day"),
    [
        ("pay 03-01-2028", "dmy", "2028-01-03"),
        ("pay 03-01-2028", "mdy", "2028-03-01"),
        ("pay on 4/5", "dmy", "2027-05-04"),
        ("pay on 4/25", "dmy", "2027-04-25"),
        ("pay 2028-03-01", "dmy", "2028-03-01"),
        ("pay daily starting 4/5", "dmy", "2027-05-04"),
    ],
)
def test_figures_follow_the_date_order_where_both_would_do(text, order, day):
    assert when(read(text, order).draft) == f"{day} 09:00"


@pytest.mark.parametrize(
    ("text", "choices"),
    [
        ("call Sam Monday or Tuesday", ["2027-03-15 09:00", "2027-03-16 09:00"]),
        ("call Sam today at 8am", ["2027-03-11 08:00", None]),
        (
            "remind me at 5pm that the rent is due on Friday",
            ["2027-03-10 17:00", "2027-03-12 17:00"],
        ),
        ("tea 5 min", [None, "2027-03-10 10:05"]),
        ("remind me when I get home to call Sam", [None]),
    ],
)
def test_what_is_unclear_comes_with_choices(text, choices):
    with pytest.raises(Unclear) as caught:
        read(text)
    assert [when(choice.draft) for choice in caught.value.choices] == choices
    assert caught.value.spans


@pytest.mark.parametrize(
    ("clock", "text", "expected"),
    [
        ("22:00", "stretch at 7", "2027-03-11 07:00"),
        ("22:00", "stretch at 3", "2027-03-11 15:00"),
        ("23:30", "stretch at 1", "2027-03-11 01:00"),
        ("00:30", "stretch tonight at 2", "2027-03-10 02:00"),
        ("21:10", "stretch tonight", "2027-03-10 22:00"),
        ("23:50", "stretch today", "2027-03-10 23:55"),
        ("08:00", "stretch on Wednesday", "2027-03-10 09:00"),
        ("10:00", "stretch on Wednesday", "2027-03-17 09:00"),
        ("10:00", "stretch this Wednesday", "2027-03-10 11:00"),
    ],
)
def test_the_hour_of_asking_settles_what_was_left_open(clock, text, expected):
    now = datetime.fromisoformat(f"2027-03-10T{clock}").replace(tzinfo=BERLIN).timestamp()
    assert when(read(text, now=now).draft) == expected


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("every weekday 2:30am", "every weekday at 02:30"),
        ("every other Monday", "every 2 weeks on Monday at 09:00"),
        ("the last Friday of every month", "every month on the last Friday at 09:00"),
        ("every 20 minutes 3 times", "every 20 minutes (3 times)"),
        ("every hour from 9 to 5 on weekdays", "every hour on weekdays from 09:00 to 17:00"),
        ("daily at 8am and 8pm until June 3", "every day at 08:00 and 20:00 until 3 June 2027"),
        ("every year on 9 August", "every year on the 9th of August at 09:00"),
    ],
)
def test_a_repeat_is_said_back_in_full(text, words):
    assert read(text).draft.repeat.words == words


def test_until_done_is_no_part_of_the_title():
    draft = read("take the pill at 8pm until done").draft
    assert (draft.title, draft.until_done, draft.repeat) == ("take the pill", True, None)


@pytest.mark.parametrize("text", ["", " \n", "remind me", "x" * 1001])
def test_nothing_or_too_much_is_refused(text):
    with pytest.raises(Refusal):
        read(text)


@pytest.mark.parametrize(
    ("at", "every", "first", "repeat"),
    [
        ("2027-03-11T17:00", None, "2027-03-11 17:00", None),
        ("2027-03-11T05:00", None, "2027-03-11 05:00", None),
        ("2027-03-11T17:00:00.250Z", None, "2027-03-11 18:00", None),
        ("2027-03-11 17:00:00-05:00", None, "2027-03-11 23:00", None),
        ("2027-03-10T11:00+0530", None, None, None),
        ("20270311T170000Z", None, "2027-03-11 18:00", None),
        ("2027-03-11", None, "2027-03-11 09:00", None),
        ("friday 5pm", None, "2027-03-12 17:00", None),
        ("17", None, "2027-03-10 17:00", None),
        ("2h", None, "2027-03-10 12:00", None),
        (None, "2h", "2027-03-10 12:00", "every 2 hours"),
        (None, "weekday", "2027-03-11 09:00", "every weekday at 09:00"),
        (None, "daily", "2027-03-11 09:00", "every day at 09:00"),
        (None, "every monday 9am", "2027-03-15 09:00", "every Monday at 09:00"),
        ("tomorrow 7am", "2h", "2027-03-11 07:00", "every 2 hours"),
        ("2027-04-30T18:00", "month", "2027-04-30 18:00", "every month on the 30th at 18:00"),
        ("1 April", "monday 8am", "2027-04-05 08:00", "every Monday at 08:00"),
        ("friday pizza", None, None, None),
        ("yesterday", None, None, None),
        ("", None, None, None),
        (None, "tomorrow", None, None),
        (None, "0h", None, None),
        ("every day", "2h", None, None),
    ],
)
def test_a_schedule_is_all_time_words_or_refused(at, every, first, repeat):
    if first is None:
        with pytest.raises(Refusal):
            understand_schedule(at, every, NOW, BERLIN, "dmy")
        return
    draft = understand_schedule(at, every, NOW, BERLIN, "dmy")
    assert (draft.title, when(draft), draft.repeat and draft.repeat.words) == ("", first, repeat)


def test_a_title_alone_keeps_its_time_words():
    draft = understand_title("remind me urgently to move Monday to 25:00")
    assert (draft.title, draft.priority, draft.next_at) == ("move Monday to 25:00", "urgent", None)


def check_reading(text):
    with suppress(Refusal):
        reading = read(text)
        assert reading.draft.title.strip()
        assert all(0 <= span.start < span.end <= len(text) for span in reading.spans)
        if reading.anchor:
            again = resolve(anchor_from_json(reading.anchor.to_json()), NOW, BERLIN)
            assert (again.next_at, again.repeat) == (reading.draft.next_at, reading.draft.repeat)
    with suppress(Refusal):
        assert understand_title(text).title.strip()


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(st.text() | st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join))
def test_any_text_is_read_or_refused(text):
    check_reading(text)


@pytest.mark.parametrize("piece", ["mon ", "1, ", "1 h ", "and 5pm ", "1st ", "9", "remind me "])
def test_an_endless_list_is_read_or_refused(piece):
    check_reading(("every " + piece * 1000)[:1000])


def test_a_number_that_may_be_the_hour_offers_both_readings():
    with pytest.raises(Unclear) as unclear:
        read("tomorrow 7 gym", "mdy")
    drafts = [choice.draft for choice in unclear.value.choices]
    readings = [(d.title, datetime.fromtimestamp(d.next_at, BERLIN).hour) for d in drafts]
    assert readings == [("gym", 7), ("7 gym", 9)]
