"""What a sentence can say beside its time: warnings, nagging, tags, and counting from done."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest

from guardian.engine.data.repeat import AfterDone
from guardian.sentences.understand import Unclear, understand, understand_schedule, understand_title

NOW = datetime(2027, 3, 10, 10, tzinfo=UTC).timestamp()


def read(text):
    return understand(text, NOW, UTC, "mdy").draft


def schedule(at=None, every=None):
    return understand_schedule(at, every, NOW, UTC, "mdy")


def when(draft):
    return f"{datetime.fromtimestamp(draft.next_at, UTC):%m-%d %H:%M}"


@pytest.mark.parametrize(
    ("words", "time", "minutes"),
    [
        ("warn me 45 and 5 minutes before", "15:00", [45, 5]),
        ("also remind me a day before", "15:00", [1440]),
        ("with a warning 2h before", "15:00", [120]),
        ("remind me 10 minutes before and an hour before", "15:00", [60, 10]),
        ("remind me 10 minutes before", "14:50", []),
        ("remind me an hour and 10 minutes before", "13:50", []),
    ],
)
def test_warnings_leave_the_time_where_it_is(words, time, minutes):
    draft = read(f"ferry friday 3pm, {words}")
    assert (draft.title, when(draft)) == ("ferry", f"03-12 {time}")
    assert [seconds / 60 for seconds in draft.warn_before] == minutes


@pytest.mark.parametrize(
    "text", ["ferry, warn me 5 minutes before", "ferry friday 3pm, also remind me the night before"]
)
def test_a_warning_that_cannot_be_placed_is_asked_about(text):
    with pytest.raises(Unclear):
        read(text)


@pytest.mark.parametrize(
    ("text", "repeat", "minutes"),
    [
        ("eye drops daily at 8, nag me every 5 minutes until done", "every day at 08:00", 5),
        ("eye drops daily at 8, then every hour until I do it", "every day at 08:00", 60),
        ("eye drops at 8pm and nag me every 15 min", None, 15),
        ("nag me every 5 minutes until done about eye drops", "every 5 minutes", None),
    ],
)
def test_a_pace_beside_another_time_is_that_of_nagging(text, repeat, minutes):
    draft = read(text)
    assert (draft.title, draft.repeat and draft.repeat.words) == ("eye drops", repeat)
    assert (draft.nag_every / 60 if draft.nag else None) == minutes


@pytest.mark.parametrize(
    ("text", "title", "tags"),
    [
        ("#boat scrub the hull", "scrub the hull", ("boat",)),
        ("scrub the hull #Boat, #лодка #boat", "scrub the hull", ("Boat", "лодка")),
        ("scrub the hull (#monday)", "scrub the hull", ("monday",)),
        ("post in #general #work", "post in #general", ("work",)),
        ("read the #design channel", "read the #design channel", ()),
        ("fix #123 in C#", "fix #123 in C#", ()),
        ("read https://example.com/#top", "read https://example.com/#top", ()),
    ],
)
def test_tags_leave_the_title_unless_it_needs_them(text, title, tags):
    timed = read(f"{text} tomorrow")
    assert when(timed) == "03-11 09:00"
    assert [(each.title, each.tags) for each in (timed, understand_title(text))] == [
        (title, tags)
    ] * 2


@pytest.mark.parametrize(
    "text",
    [
        "ferry at 17:20, warn me 30 and 10 minutes before",
        "ferry tomorrow at 5 with a warning 1h before",
        "the ferry is at 3pm, remind me 10 minutes before",
        "ferry not this Friday but the one after",
    ],
)
def test_a_tag_after_a_time_that_ends_in_a_preposition_changes_nothing_else(text):
    assert read(f"{text} #trip") == replace(read(text), tags=("trip",))


def test_the_new_parts_are_marked():
    text = "ferry at 3pm, warn me 1h before, nag me every 5 minutes until done #trip"
    spans = understand(text, NOW, UTC, "mdy").spans
    assert [(text[span.start : span.end], span.role) for span in spans][1:] == [
        ("warn me 1h before", "time"),
        ("nag me every 5 minutes until done", "repeat"),
        ("#trip", "priority"),
    ]


@pytest.mark.parametrize(
    ("words", "plain", "expected"),
    [
        ("every 4 days after I do it at 7pm", "every 4 days at 7pm", (4, "days", "19:00")),
        ("6 months after done", "every 6 months", (6, "months", "09:00")),
        ("weekly from completion until June", "weekly", (1, "weeks", "09:00")),
        ("every! 2 hours", "every 2 hours", (2, "hours", None)),
    ],
)
def test_a_repeat_can_count_from_when_it_is_done(words, plain, expected):
    draft = read(f"mist the moss {words}")
    repeat = draft.repeat
    assert (draft.title, draft.next_at) == ("mist the moss", schedule(every=plain).next_at)
    assert (repeat.count, repeat.unit, repeat.time) == expected
    assert schedule(every=words).repeat == schedule(every=repeat.words).repeat == repeat


def test_after_a_length_repeats_only_in_the_field_for_repeats():
    assert isinstance(schedule(every="after 10 days").repeat, AfterDone)
    assert schedule("after 10 days").repeat is None


@pytest.mark.parametrize(
    "words",
    [
        "every Monday at 09:00 except in July and August",
        "every weekday at 09:30 until 3 June 2027 except from 15 March 2027 to 21 March 2027",
        "every Thursday at 09:00 except on the last Thursday of the month and on 1 April 2027",
        "every day at 09:00 except on Cyber Monday",
        "every hour from 09:00 to 17:00 except at 12:00 and 13:00",
        "every month on the last working day before the 15th at 09:00",
        "every month on the 2nd to last and last working day at 09:00",
        "every year on the 1st Monday of April and October at 09:00",
    ],
)
def test_the_words_of_a_repeat_read_back(words):
    assert schedule(every=words).repeat.words == words


@pytest.mark.parametrize(
    ("text", "first", "words"),
    [
        ("ev day @ 10", "03-11 10:00", "every day at 10:00"),
        ("every last day", "03-31 09:00", "every month on the last day at 09:00"),
        ("every 2, 15, 27", "03-15 09:00", "every month on the 2nd, 15th and 27th at 09:00"),
        ("every 12 hours starting at 9pm", "03-10 21:00", "every 12 hours"),
        ("tod 4pm", "03-10 16:00", None),
        ("tom", "03-11 09:00", None),
        ("Mar 15 2027 @ 14:00", "03-15 14:00", None),
    ],
)
def test_todoists_dates_are_schedules(text, first, words):
    draft = schedule(text)
    assert (when(draft), draft.repeat and draft.repeat.words) == (first, words)
