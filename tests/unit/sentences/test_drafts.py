from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

from guardian.app.drafts import Drafts, FocusDraft
from guardian.engine.data.reminder import AT_THE_DESK
from guardian.errors import Refusal
from guardian.settings.schema import Settings

NOW = datetime(2027, 3, 10, 10, tzinfo=UTC).timestamp()


@pytest.fixture
def drafts(monkeypatch):
    monkeypatch.setattr("guardian.app.drafts.time", SimpleNamespace(time=lambda: NOW))
    return Drafts(Settings(timezone="UTC"))


@pytest.mark.parametrize(
    ("said", "text", "duration"),
    [
        ("focus on the report for 25 minutes", "the report", "25m"),
        ("focus for half an hour", "", "30m"),
        ("focus for a while", "", None),
        ("focus 45m: thesis", "thesis", "45m"),
        ("I’m working on the budget right now", "the budget", None),
        ("focus on chapter 3 until 15:30", "chapter 3", "330m"),
        ("focus on chapter 3 until lunch", "chapter 3", "2h"),
        ("for 25 minutes focus on taxes", "taxes", "25m"),
        ("focus on Friday's 5 minute talk", "Friday's 5 minute talk", None),
        ("work on the slides for Friday for an hour", "the slides for Friday", "1h"),
    ],
)
def test_an_intention_is_a_focus_only_where_one_is_asked_for(drafts, said, text, duration):
    preview = drafts.read(said, may_focus=True)
    assert (preview.focus.text, preview.focus.duration, preview.options) == (text, duration, ())
    assert drafts.read(said).focus is None


@pytest.mark.parametrize(
    "said",
    [
        "remind me to focus on the report",
        "focus on the report, remind me",
        "focus on the report tomorrow at 9",
        "focus on the report for 25 minutes every day",
        "focus on the report when I'm back",
        "focus group at 3",
        "focus group for 2 hours",
        "work on the budget",
    ],
)
def test_a_reminder_stays_one(drafts, said):
    assert drafts.read(said, may_focus=True) == drafts.read(said)


def test_the_marked_words_of_a_focus_can_be_taken_back(drafts):
    said = "focus for an hour on taxes"
    spans = [(span.start, span.end) for span in drafts.read(said, may_focus=True).spans]
    assert [said[start:end] for start, end in spans] == ["focus", "for an hour", "on"]
    assert drafts.read(said, spans[:1], may_focus=True).options[0].draft.title == said


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("write the intro for 25 minutes", ("write the intro", "25m", "Focus for 25 minutes")),
        ("1h30m: taxes", ("taxes", "90m", "Focus for 1 hour 30 minutes")),
        ("read until 3", ("read", "5h", "Focus until 15:00")),
    ],
)
def test_a_length_is_taken_out_of_a_whole_line(drafts, said, expected):
    assert drafts.read_focus(said) == FocusDraft(*expected)


@pytest.mark.parametrize(
    "said", ["", "cut it to 5 minutes", "plan for 2 hours of teaching", "pack for tomorrow at 9"]
)
def test_other_times_stay_in_the_line(drafts, said):
    assert drafts.read_focus(said) == FocusDraft(said, None, "Focus until you end it")


def test_an_end_that_has_passed_is_not_taken_for_tomorrows(drafts):
    assert "12 hours" in drafts.read("focus until 09:00", may_focus=True).question
    with pytest.raises(Refusal, match="12 hours"):
        drafts.read_focus("read until 09:00")


def test_a_return_that_cannot_be_seen_offers_no_time_and_the_desk(drafts):
    preview = drafts.read("when I'm back from holiday check the build")
    assert [(each.draft.title, each.draft.context) for each in preview.options] == [
        ("when I'm back from holiday check the build", None),
        ("check the build", AT_THE_DESK),
    ]


def test_a_reminder_can_be_moved_to_the_return_but_no_repeat_can_start_there(drafts):
    assert drafts.schedule("when I'm back").context == AT_THE_DESK
    with pytest.raises(Refusal, match="one time"):
        drafts.schedule("when I'm back", "day")


def test_an_endless_list_of_lengths_does_not_overflow_the_stack(drafts):
    assert drafts.read_focus("1m " * 330).duration == "1m"


def test_a_time_given_after_a_question_keeps_the_warnings_and_the_nagging(drafts):
    said = "vet yesterday at 3, warn me 10 minutes before, nag me until done #pets"
    draft = drafts.titled(said, drafts.schedule("friday 3pm"), drafts.read(said).spans)
    assert (draft.title, draft.warn_before, draft.nag, draft.tags) == (
        "vet",
        (600,),
        True,
        ("pets",),
    )
