"""Restarts, explanations, erasure, and what holds whatever happens."""

import json
import random
import sqlite3
import sys
from math import inf

import pytest

from guardian.engine.tasks.profile import Profile
from guardian.engine.tasks.tracker import Tracker
from guardian.settings.schema import Settings
from guardian.store.activity import add_records
from guardian.store.formats import migrate
from monitor import events
from monitor.browser_titles import steady_title
from monitor.privacy import PrivacyRules
from tests.rig.workday import (
    CATALOG,
    HOUR,
    LINUX,
    MINUTE,
    UNSAVED,
    WINDOWS,
    ZONE,
    Window,
    Workday,
    tab,
)


def test_a_suspended_task_outlives_a_restart_and_is_nudged_about_once():
    day = Workday(UNSAVED)
    day.get_interrupted(then_drift=MINUTE)
    (before,) = day.suspended()
    day.restart()
    day.drift(6 * MINUTE)
    assert day.only_nudge().task.id == before.id
    explained = day.why()
    day.restart()
    day.drift(20 * MINUTE)
    assert (len(day.said), day.why()) == (1, explained)


def test_the_last_nudge_is_explained_with_its_sum():
    day = Workday()
    assert day.tracker.explain(None, day.now) is None
    day.write_in(day.apps.paper.titled("*sermon.md — Kate"), 6 * MINUTE)
    day.answer_the_chat(7 * MINUTE)
    assert day.why().splitlines() == [
        "The last nudge, on 2028-05-02 at 09:12, was about sermon.md.",
        "You left it unsaved 7 minutes ago for Element.",
        "Evidence: its window's title.",
        " 0.30  to start with",
        "+0.20  something called you away",
        "+0.20  it had unsaved changes",
        "+0.10  you went to one unrelated place",
        "That makes a confidence of 0.80 out of 1; a nudge needs more than 0.60.",
    ]


def test_silence_is_explained():
    day = Workday(UNSAVED)
    day.get_interrupted(then_drift=MINUTE)
    assert "a nudge waits for 5 minutes" in day.why(day.suspended()[0])
    assert day.tracker.explain("t99", day.now) is None


def test_later_keeps_a_task_for_a_week():
    day = Workday()
    day.get_interrupted()
    assert day.tracker.is_waiting(day.said[0].task.id)
    day.answer("later")
    assert not day.tracker.is_waiting(day.said[0].task.id)
    day.be_away(6 * 24 * HOUR)
    assert [task.state for task in day.suspended()] == ["postponed"]
    day.be_away(25 * HOUR)
    assert day.suspended() == []


def test_a_still_desktop_needs_no_waking():
    day = Workday()
    day.write_in(day.apps.paper, 6 * MINUTE)
    assert day.tracker.wake_at() is None
    day.get_interrupted()
    revision = day.tracker.revision
    day.wait(HOUR)
    assert day.suspended()
    assert day.tracker.revision == revision
    assert day.tracker.wake_at() > day.now + 30 * MINUTE


def everything_kept(day):
    return (
        json.dumps([day.tracker.snapshot(), day.tracker.groups(), day.profile.to_json()]).casefold()
        + repr(day.tracker.take_records()).casefold()
    )


def two_tasks():
    day = Workday()
    day.get_interrupted(day.apps.other_work)
    since = day.now
    for _ in range(3):
        day.write_in(tab("Divorce - Google Docs"), 3 * MINUTE)
        day.look_at(tab("Solicitors - Lawfinder"), 30)
    day.get_interrupted(tab("Divorce - Google Docs"))
    day.answer("dismiss")
    return day, since


@pytest.mark.parametrize("by", ["time", "app", "everything"])
def test_forgetting_leaves_no_trace(by):
    day, since = two_tasks()
    assert "divorce" in json.dumps(day.tracker.snapshot()).casefold()
    day.forget(since + 1 if by == "time" else -inf, app="Chromium" if by == "app" else None)
    kept = everything_kept(day)
    assert [
        word for word in ("divorce", "solicitors", "lawfinder", "google docs") if word in kept
    ] == []
    assert ("allotment" in kept) == (by != "everything")


def test_forgetting_empties_the_caches_of_titles():
    title = tab("Custody").title
    holders = sys.getrefcount(title)
    PrivacyRules().screen(events.Focus(0.0, "chromium", title))
    steady_title(title)
    assert sys.getrefcount(title) > holders
    Workday().forget()
    assert sys.getrefcount(title) == holders


def test_forgetting_a_past_time_keeps_what_came_since():
    day, since = two_tasks()
    day.forget(until=since)
    assert [(task.name, task.summary[-12:]) for task in day.suspended()] == [
        ("Divorce", "for Element.")
    ]
    assert "Divorce" in day.why()
    assert ("Google Docs", "Element") in day.profile.transitions
    assert "allotment" not in everything_kept(day)


@pytest.mark.parametrize(
    ("name", "belongs"), [("chromium", True), ("Twitter", True), ("x", True), ("firefox", False)]
)
def test_a_tab_belongs_to_its_browser_and_its_site(name, belongs):
    assert Workday().tracker.erasure(-inf, inf, name).takes_window(*tab("Home / X")[:2]) == belongs


def test_forgetting_takes_the_window_that_has_been_in_front_all_along():
    day = Workday()
    day.write_in(day.apps.paper, 30 * MINUTE)
    day.forget(day.now - MINUTE)
    day.answer_the_chat()
    assert "sermon" not in everything_kept(day)


def test_a_window_that_closed_to_an_empty_desktop_is_not_in_front_and_stays_forgotten():
    day = Workday()
    day.write_in(day.apps.paper, 30 * MINUTE)
    day.close(day.apps.paper)
    assert day.tracker.current is None
    day.forget()
    assert "sermon" not in everything_kept(day)
    day.answer_the_chat()
    assert day.tracker.current.app == day.apps.chat.app


@pytest.mark.parametrize("saved", [{"clock": 1}, {"open": []}])
def test_a_damaged_snapshot_is_refused(saved):
    with pytest.raises(ValueError, match="damaged"):
        Tracker(Settings(), ZONE, CATALOG, Profile(), saved)


def test_records_are_stored_and_leave_out_absence_and_private_titles():
    day = Workday(UNSAVED)
    day.look_at(Window("firefox", "", "p"), MINUTE, private=True)
    day.be_away(10 * MINUTE, "idle")
    day.get_interrupted(then_drift=5 * MINUTE)
    day.answer("resume")
    day.look_at(day.apps.paper)
    database = sqlite3.connect(":memory:", isolation_level=None)
    migrate(database)
    add_records(database, day.tracker.take_records())
    stays = database.execute("SELECT end - start, document, kind FROM stays LIMIT 3").fetchall()
    assert stays == [(60, "", "private"), (660, "sermon.md", "work"), (80, "Choir", "chat")]
    ((task, left_for, features),) = database.execute(
        "SELECT task, left_for, features FROM suspensions"
    )
    assert (task, left_for, json.loads(features)["low_completion"]) == ("sermon.md", "Element", 1)
    database.close()


def test_memory_is_bounded_whatever_the_history():
    day, sizes = Workday(hears=False), []
    for number in range(1800):
        day.write_in(Window(f"app{number}", f"paper{number}.txt", str(number)), 200)
        if number in (899, 1799):
            day.tracker.take_records()
            sizes.append(len(everything_kept(day)))
    assert sizes[1] < 1.05 * sizes[0]


def do_anything(day, dice, windows):
    window, tracker = dice.choice(windows), day.tracker
    tasks = day.suspended()
    answer = dice.choice(["resume", "later", "done", "dismiss", "note"])
    state = dice.choice(["running", "running", "ended", "dropped"])
    dice.choice(
        [
            *[lambda: day.write_in(window, dice.choice([0, 4, 130]))] * 4,
            *[lambda: day.look_at(window, dice.choice([0, 20]), fullscreen=dice.random() < 0.1)]
            * 4,
            lambda: day.wait(dice.choice([1, 400, 9000])),
            lambda: day.press(dice.choice(["save", "submit", "close"])),
            lambda: day.close(window),
            lambda: day.send(events.Attention, window.app),
            lambda: day.send(events.Away, dice.choice(["idle", "lock", "sleep"])),
            *[lambda: day.send(events.Back)] * 3,
            lambda: day.send(events.Call, dice.random() < 0.3, "zoom"),
            lambda: tasks and tracker.answer(dice.choice(tasks).id, answer, day.now),
            lambda: dice.random() < 0.2 and day.restart(),
            lambda: (
                dice.random() < 0.2
                and day.forget(day.now - 600, app=dice.choice([None, window.app]))
            ),
            lambda: day.look_at(window, 20, tab=window.id, address=f"https://{window.id}.example"),
            lambda: day.send(events.Unsent, window.id, dice.random() < 0.6),
            lambda: day.send(events.TabClosed, window.id),
            lambda: day.send(events.FileShown, window.id, "/a.txt"),
            lambda: day.send(events.FileWritten, "/a.txt", dice.random() < 0.5),
            *[lambda: day.send(events.Command, window.id, state, "make", 99)] * 2,
            lambda: tracker.advance(set_back(day, dice.choice([0, 4000]))),
        ]
    )()


def set_back(day, seconds):
    day.now -= seconds
    return day.now


@pytest.mark.parametrize("seed", range(4))
def test_any_order_of_events_keeps_the_promises(seed):
    day, dice = Workday(), random.Random(seed)
    windows = [
        LINUX.paper,
        LINUX.draft,
        LINUX.chat,
        LINUX.call,
        WINDOWS.other_work,
        *LINUX.pastimes,
    ]
    windows += [Window("kate", "*Untitled — Kate", "w0"), Window("kate", "", "d"), tab("Google")]
    for _ in range(700):
        do_anything(day, dice, windows)
        for task in day.suspended():
            assert 0 <= task.confidence <= 1
            assert day.why(task)
    nudged = [task.id for said in day.said for task in said.offer.tasks]
    assert len(nudged) == len(set(nudged))
    assert all(said.task.confidence > 0.6 for said in day.said)
