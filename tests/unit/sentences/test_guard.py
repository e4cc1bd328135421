"""A clause that changes the time is followed or asked about, and never dropped in silence."""

from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from guardian.sentences.understand import Unclear, understand

NOW = datetime(2027, 3, 10, 10, tzinfo=UTC).timestamp()
REPEATS = (
    "feed the hens every day at 7am",
    "remind me every weekday at 8:15 to badge in",
    "every Monday and Friday at noon, air the cellar",
    "oil the loom daily at 6pm",
)
ONCE = ("ring the vet tomorrow at 4pm", "remind me on Friday to post the parcel")
EXCEPTING = (
    "except",
    "but not",
    "apart from",
    "other than",
    "excluding",
    "skip",
    "not",
    "never",
    "with the exception of",
)
DAYS = {
    "Fridays": lambda day: day.weekday() == 4,
    "on Monday": lambda day: day.weekday() == 0,
    "in April": lambda day: day.month == 4,
    "next week": lambda day: day.isocalendar()[:2] == (2027, 11),
    "on 19 March": lambda day: (day.month, day.day) == (3, 19),
    "the last Friday of the month": lambda day: day.weekday() == 4 and day.day > 24,
}
UNKNOWN_DAYS = (
    "on school holidays",
    "when it snows",
    "during Lent",
    "in odd weeks",
    "the next one",
)
CONDITIONS = (
    "unless Ines objects",
    "only if the van is back",
    "only when it is dry",
    "as long as the gate is open",
    "weather permitting",
    "and again at dusk",
    "from harvest onwards",
    "übermorgen",
    "el jueves",
    "завтра",
    "来週",
)
few = settings(derandomize=True, deadline=None, database=None, max_examples=25)
commas = st.sampled_from([" ", ", "])


def read(text):
    return understand(text, NOW, UTC, "mdy").draft


def walls(draft, most):
    return [datetime.fromtimestamp(moment, UTC) for moment in draft.firings(UTC, most)]


def choices(text):
    with pytest.raises(Unclear) as caught:
        read(text)
    return [choice.draft for choice in caught.value.choices]


@few
@given(st.sampled_from(REPEATS), commas, st.sampled_from(EXCEPTING), st.sampled_from(list(DAYS)))
def test_days_that_are_excepted_are_left_out_or_asked_about(good, comma, word, days):
    usual = walls(read(good), 40)
    try:
        wanted, draft = [w for w in usual if not DAYS[days](w)], read(f"{good}{comma}{word} {days}")
    except Unclear as unclear:
        wanted, draft = usual, unclear.choices[0].draft
    wanted = [wall for wall in wanted if wall.month < 5]
    assert walls(draft, len(wanted)) == wanted


@few
@given(st.sampled_from(REPEATS), commas, st.sampled_from(EXCEPTING), st.sampled_from(UNKNOWN_DAYS))
def test_an_exception_that_has_no_dates_is_asked_about(good, comma, word, days):
    offered = choices(f"{good}{comma}{word} {days}")[0]
    assert walls(offered, 3) == walls(read(good), 3)
    assert offered.title.endswith(days)


@few
@given(st.sampled_from(REPEATS + ONCE), commas, st.sampled_from(CONDITIONS))
def test_a_condition_or_a_foreign_day_is_asked_about(good, comma, clause):
    assert walls(choices(f"{good}{comma}{clause}")[0], 3) == walls(read(good), 3)


@pytest.mark.parametrize(
    "text",
    [
        "row every day, I rest on Sundays",
        "row daily, holidays excluded",
        "row every day sans Fridays",
        "row every day except weekends and holidays",
        "row every hour except at 12 on Fridays",
        "row every day until the regatta",
        "row every day in summer",
        "row next week except Monday",
        "row not before 5pm",
        "row before next week",
        "row Friday or the day after",
        "row at first light",
        "row on payday at 5",
        "row in a jiffy",
        "row every day at 1pm once the ice melts",
        "row on Fridays except the first of the month",
        "row after the lecture",
        "row tomorrow after the lecture",
        "row after the lecture tomorrow",
        "on Friday row once the fog lifts",
        "row late tomorrow",
        "row most mornings",
        "row every Monday except the first",
        "row on the 2nd school day after the 20th",
        "забрать посылку 18:00",
        "sacar la basura a las 21:00",
        "कल 18:00 दवा",
    ],
)
def test_a_time_that_is_read_in_part_is_asked_about(text):
    assert choices(text)


@pytest.mark.parametrize(
    "text",
    [
        "ask Ines if she is coming tomorrow at 5",
        "every day at 6pm skip rope",
        "meet José at the Café de la Gare at 3",
        "call Domingo tomorrow",
        "write to 田中 at 3",
        "pico de gallo 18:00",
        'look up "bis morgen" at 3',
        "pack everything except socks tomorrow",
        "every Monday water all plants except the cactus",
        "remind me every day not to slouch",
        "tell Ines I'm not in tomorrow",
        "take every Friday off",
        "reflect on the week every Friday",
        "half day friday",
        "stretch every morning when I wake up",
        "call Gran every week, she's free on Sundays",
        "look after the hens",
        "find out when the bins go",
        "work late tomorrow",
        "when is the regatta tomorrow",
        "buy crisps tomorrow for after the game",
        "ask Ines tomorrow when she is free",
        "tell Ines tomorrow to ring when she lands",
    ],
)
def test_the_same_words_in_a_subject_are_not_asked_about(text):
    assert read(text).title != "Reminder"


@pytest.mark.parametrize(
    "text", ["row next week except Monday", "row Friday, not before 5pm", "row before next week"]
)
def test_the_time_that_was_ruled_out_is_not_offered(text):
    assert [(each.title, each.next_at) for each in choices(text)] == [(text, None)]


@pytest.mark.parametrize(
    "clause", ["except in Lent and on Fridays", "unless it snows, or on 3 May"]
)
def test_days_listed_after_a_condition_are_not_offered_as_the_repeat(clause):
    (offered,) = choices(f"row every day {clause}")
    assert (offered.title, walls(offered, 3)) == (f"row {clause}", walls(read("row every day"), 3))
