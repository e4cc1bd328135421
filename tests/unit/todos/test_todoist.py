from datetime import datetime

import pytest

from guardian.durations import DAY
from guardian.engine.reminders.checks import LONGEST_BODY
from guardian.errors import Refusal
from tests.rig.todos import BERLIN, NOW, firings, from_table, table


def dated(words, language="en", zone="Europe/Berlin", **more):
    (todo,) = from_table(table(f'task,Pay,,4,1,"{words}",{language},{zone}'), **more).todos
    return todo


def test_sections_labels_notes_links_and_parents():
    contents = from_table(
        table(
            "meta,view_style=list",
            ",,,",
            "section,Back garden",
            'task,* Read [the guide](https://example.org/a_(b)) at 5pm @home,"One\ntwo",1,1',
            'note,"See [[file {""file_name"":""a.pdf"",""file_url"":""https://example.org/a""}]]"',
            "task,Ask @shop about a@example.org tomorrow,,4,2",
            "task,Dig,,4,1,,,,2027-04-01",
        )
    )
    guide, ask, dig = (todo.fitted() for todo in contents.todos)
    assert (guide.title, guide.link) == ("Read the guide at 5pm", "https://example.org/a_(b)")
    assert guide.body == "One\ntwo\nSee a.pdf: https://example.org/a"
    assert (guide.tags, guide.priority, guide.next_at) == (("Back-garden", "home"), "normal", None)
    assert (ask.title, ask.next_at) == ("Ask @shop about a@example.org tomorrow", None)
    assert (ask.body, ask.priority) == ("Part of: Read the guide at 5pm", "low")
    assert (firings(dig), dig.priority) == ("27-04-01 09:00", "normal")
    assert [todo.line for todo in contents.todos] == [5, 8, 9]
    assert contents.notes == []


@pytest.mark.parametrize(
    ("words", "times"),
    [
        ("2026-05-01", "26-05-01 09:00"),
        ("2027-03-11T16:00:00Z", "27-03-11 17:00"),
        ("Mar 15 2027 @ 5:00", "27-03-15 05:00"),
        ("15 Mar 12:30 AM", "27-03-15 00:30"),
        ("Mar 15 10 am", "27-03-15 10:00"),
        ("March 15th, 2027 at noon", "27-03-15 12:00"),
        ("15-Mar-27", "27-03-15 09:00"),
        ("Mar 15 17", "27-03-15 17:00"),
        ("ev last workday @ 14:00", "27-03-31 14:00, 27-04-30 14:00, 27-05-31 14:00"),
        ("15.03.2027 14:00", "27-03-15 14:00"),
        ("46461,75", "27-03-15 18:00"),
        ("Nov 26", "27-11-26 09:00"),
        ("every day at 5:00", "27-03-11 05:00, 27-03-12 05:00, 27-03-13 05:00"),
        ("every friday at 4pm", "27-03-12 16:00, 27-03-19 16:00, 27-03-26 16:00"),
        ("every 1st wed jan", "28-01-05 09:00, 29-01-03 09:00, 30-01-02 09:00"),
        ("ev last fri june 17:00", "27-06-25 17:00, 28-06-30 17:00, 29-06-29 17:00"),
        ("every 2 at 8pm", "27-04-02 20:00, 27-05-02 20:00, 27-06-02 20:00"),
        ("every 2 weeks starting Mon Jan 4 2027", "27-03-15 09:00, 27-03-29 09:00, 27-04-12 09:00"),
        ("every 2 weeks starting Jan 4 2027", "27-03-15 09:00, 27-03-29 09:00, 27-04-12 09:00"),
    ],
)
def test_a_date_that_is_sure(words, times):
    todo = dated(words)
    assert (firings(todo.draft), todo.chosen, todo.unread) == (times, [], [])


@pytest.mark.parametrize(
    ("words", "first", "said"),
    [
        ("Mar 3", "27-03-03 09:00", "has no year"),
        ("1-Mar-15", "15-03-01 09:00", 'made that of "Mar 15"'),
        ("on the 3rd of March", "27-03-03 09:00", "has no year"),
        ("3/15/27 0:00", "27-03-15 09:00", "a day without a time"),
        ("Mar 15 at 5", "27-03-15 17:00", "no am or pm"),
        ("every! 3 days", "27-03-13 09:00", "does not say from when"),
        ("after 3 days", "27-03-13 09:00", "does not say from when"),
        ("every day until Mar 3", "27-03-11 09:00", "until 3 March 2028"),
        ("every day starting tomorrow", "27-03-11 09:00", "does not say from when"),
        ("today at 08:30", "27-03-10 08:30", "counted from 10 March"),
        ("yesterday", "27-03-09 09:00", "counted from 10 March"),
        ("in 2 days", "27-03-12 09:00", "counted from 10 March"),
        ("in 2 hours", "27-03-10 12:00", "counted from 10 March"),
        ("every month", "27-04-10 09:00", "does not say from when"),
        ("every other friday", "27-03-12 09:00", "does not say from when"),
        ("every day starting Mar 3", "27-03-11 09:00", "start in 2027"),
    ],
)
def test_a_date_that_had_to_be_chosen_is_listed(words, first, said):
    todo = dated(words)
    assert firings(todo.draft, 1) == first
    assert said in todo.chosen[0]


@pytest.mark.parametrize(
    ("today", "words", "day"),
    [
        ((12, 30), "Jan 5", "28-01-05"),
        ((1, 2), "Dec 28", "26-12-28"),
        ((10, 1), "Mar 3", "27-03-03"),
    ],
)
def test_the_year_changes_only_around_new_year(today, words, day):
    todo = dated(words, now=datetime(2027, *today, tzinfo=BERLIN).timestamp())
    assert (firings(todo.draft), len(todo.chosen)) == (f"{day} 09:00", 1)


def test_tomorrow_counts_from_when_the_file_was_saved():
    assert firings(dated("tomorrow", saved=NOW - 3 * DAY).draft) == "27-03-08 09:00"


@pytest.mark.parametrize(
    ("words", "language"),
    [
        ("when it rains", "en"),
        ("Feb 30 2027", "en"),
        ("Mar 15 25:00", "en"),
        ("3 mar", "fi"),
        ("2027", "en"),
    ],
)
def test_an_unread_date_is_kept_in_the_body(words, language):
    todo = dated(words, language)
    assert todo.fitted().next_at is None
    assert words in todo.fitted().body
    assert words in todo.unread[0]


def test_the_timezone_holds_for_times_of_day_alone():
    zone = "America/New_York"
    assert firings(dated("2027-03-12 09:00", "de", zone).draft) == "27-03-12 15:00"
    assert firings(dated("2027-03-12", zone=zone).draft) == "27-03-12 09:00"
    weekly = dated("every friday at 9am", zone=zone).draft
    assert firings(weekly, 2) == "27-03-12 15:00, 27-03-19 14:00"
    assert "Moon" in dated("2027-03-12 09:00", zone="Moon").chosen[0]


def test_the_order_of_day_and_month_is_never_guessed():
    rows = ["task,A,,4,1,4/5/2027", "task,B,,4,1,4/25/2027"]
    assert firings(from_table(table(*rows)).todos[0].draft) == "27-04-05 09:00"
    assert firings(from_table(table(rows[0]), "dmy").todos[0].draft) == "27-05-04 09:00"
    for doubtful in ([rows[0]], [*rows, "task,C,,4,1,25/4/2027"], ["task,A,,4,1,every 4/5"]):
        with pytest.raises(Refusal, match=r"Line 2: .*4/5.* the day or the month first"):
            from_table(table(*doubtful))


def test_its_own_reminders_become_warnings():
    rows = "task,Gym,2027-03-12 18:00", "reminder,,,relative,15", "reminder,,,location"
    text = table(*rows, header="TYPE,CONTENT,DATE,REMINDER_TYPE,REMINDER_OFFSET")
    (todo,) = from_table(text).todos
    assert todo.draft.warn_before == (900,)
    assert '"location"' in todo.unread[0]


def test_a_column_is_read_or_named():
    header = "TYPE,CONTENT,DUE_DATE,DUE_DATE_LANG,LABELS,SPARE"
    contents = from_table(table("task,A,2027-04-01,en,home", "task,B,3 mar,fi", header=header))
    assert [firings(todo.draft) for todo in contents.todos] == ["27-04-01 09:00", ""]
    assert contents.notes == ["The file has columns that are left out: LABELS."]


def test_uids_outlast_a_spreadsheet_and_tell_twins_apart():
    def uids(*days, **more):
        text = table(*(f"task,Pay,,4,1,{day}" for day in days))
        return [todo.draft.uid for todo in from_table(text, **more).todos]

    first = uids("Mar 15", "Mar 15", "2027-04-01 17:00", "tomorrow")
    assert len(set(first)) == 4
    assert uids("15-Mar", "03/15/27", "4/1/27 5:00 PM", "tomorrow", now=NOW + 9 * DAY) == first
    assert uids("Mar 16")[0] not in first


def test_what_does_not_fit_goes_into_the_body_or_is_listed():
    labels = " ".join(f"@t{n}" for n in range(21))
    text = table(
        f"task,{'word ' * 250}[end](ssh://x) {labels}", f"task,B,{'x' * 11_000},4,1,soonish"
    )
    long_title, long_body = from_table(text).todos
    draft = long_title.fitted()
    assert (draft.title + draft.body).count("word") == 250
    assert (draft.link, len(draft.tags)) == ("", 20)
    assert draft.body.endswith("end\nTags: t20\nssh://x")
    body = long_body.fitted().body
    assert (len(body), body[-7:]) == (LONGEST_BODY, "soonish")
    assert "only in the file" in long_body.unread[1]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (table('task,"Open', 'task,"Next",,4'), "Line 2 is not CSV"),
        (table("task,a,b", header="TYPE,CONTENT"), "Line 2 has more columns"),
        (table(header="TYPE,CONTENT,DATE,DATE"), "DATE twice"),
        (table(header="CONTENT,PRIORITY,INDENT,DATE"), "no column TYPE"),
    ],
)
def test_a_broken_table_is_refused(text, fault):
    with pytest.raises(Refusal, match=fault):
        from_table(text)
