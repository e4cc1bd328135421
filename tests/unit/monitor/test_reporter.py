from dataclasses import astuple

import pytest

from monitor.privacy import PrivacyRules
from monitor.reporter import Reporter
from monitor.source import Window

EDITOR = Window("1", "Gedit", "plan.txt")


@pytest.fixture
def posted():
    return []


@pytest.fixture
def reporter(posted):
    def post(event):
        posted.append((type(event).__name__, *astuple(event)[1:3]))

    return Reporter(PrivacyRules(), post, lambda: None)


def test_back_comes_only_when_idle_lock_and_sleep_are_all_over(reporter, posted):
    reporter.away("idle", "idle", True)
    reporter.away("screensaver", "lock", True)
    reporter.away("sleep", "lock", True)
    for _ in range(2):
        reporter.away("sleep", "sleep", True)
        reporter.away("sleep", "sleep", False)
    reporter.away("idle", "idle", False)
    reporter.away("screensaver", "lock", False)
    assert [event[1] for event in posted] == ["idle", "lock", "sleep", "lock", "sleep", "lock"]
    reporter.away("sleep", "lock", False)
    assert posted[-1] == ("Back",)


def test_a_lock_screen_is_an_absence_and_its_password_is_not_counted(reporter, posted):
    reporter.front(Window("9", "LockApp.exe", "Windows Default Lock Screen"))
    reporter.count(keys=12)
    reporter.front(EDITOR)
    assert posted == [("Away", "lock"), ("Back",), ("Focus", "Gedit", "plan.txt")]


def test_input_ends_idleness_first_and_is_flushed_before_a_gesture(reporter, posted):
    reporter.away("idle", "idle", True)
    reporter.count(keys=2, clicks=1)
    reporter.gesture("save")
    assert posted[1:] == [("Back",), ("Input", 2, 1), ("Gesture", "save")]


def test_repeats_gaps_and_private_retitles_are_silent(reporter, posted):
    for window in (
        EDITOR,
        None,
        EDITOR,
        Window("2", "Bitwarden", "a"),
        Window("2", "Bitwarden", "b"),
    ):
        reporter.front(window)
    assert posted == [("Focus", "Gedit", "plan.txt"), ("Focus", "Bitwarden", "")]


def test_a_reading_begun_during_a_pause_is_not_posted_after_it(reporter, posted):
    reporter.front(Window("1", "Gedit", None))
    assert posted == []


def test_our_own_windows_have_one_name(reporter, posted):
    reporter.front(Window("1", "Intent Guardian", "Today"))
    assert posted == [("Focus", "intent-guardian", "Today")]


def test_a_call_lasts_until_the_last_app_lets_go(reporter, posted):
    for apps in (["Zoom"], ["Zoom", "OBS"], ["OBS"], []):
        reporter.microphone(apps)
    assert posted == [("Call", True, "Zoom"), ("Call", False, "Zoom")]


def test_a_window_that_opened_as_incognito_is_private_until_it_closes(reporter, posted):
    reporter.front(Window("5", "Chromium", "New Incognito Tab - Chromium"))
    reporter.front(Window("5", "Chromium", "Clinic - Chromium"))
    reporter.closed("5")
    reporter.front(Window("5", "Chromium", "News - Chromium"))
    assert posted == [
        ("Focus", "Chromium", ""),
        ("Closed", "5"),
        ("Focus", "Chromium", "News - Chromium"),
    ]


@pytest.fixture
def pile(reporter):
    """Keys that a source has not yet read, as what reading each would do."""
    waiting = []

    def read():
        while waiting:
            waiting.pop(0)()

    reporter.read_input_with(read)
    return waiting


def test_input_that_piled_up_comes_before_what_followed_it(reporter, posted, pile):
    reporter.front(EDITOR)
    pile += [lambda: reporter.count(keys=3), lambda: reporter.gesture("save")]
    pile += [lambda: reporter.count(keys=4)]
    reporter.front(Window("2", "Slack", "general"))
    pile.append(lambda: reporter.gesture("close"))
    reporter.closed("1")
    assert [event[:2] for event in posted] == [
        ("Focus", "Gedit"),
        ("Input", 3),
        ("Gesture", "save"),
        ("Input", 4),
        ("Focus", "Slack"),
        ("Gesture", "close"),
        ("Closed", "1"),
    ]


def test_a_source_that_closes_late_leaves_its_successor_reading(reporter, posted):
    def old():
        reporter.count(keys=1)

    def new():
        reporter.count(keys=2)

    reporter.read_input_with(old)
    reporter.read_input_with(new)
    reporter.stop_reading_with(old)
    reporter.flush()
    assert posted == [("Input", 1, 0), ("Input", 2, 0)]
    reporter.stop_reading_with(new)
    posted.clear()
    reporter.flush()
    assert posted == []


def test_a_password_that_piled_up_is_not_counted_after_the_unlocking(reporter, posted, pile):
    pile.append(lambda: reporter.count(keys=2))
    reporter.away("screensaver", "lock", True)
    pile.append(lambda: reporter.count(keys=12))
    reporter.away("screensaver", "lock", False)
    reporter.flush()
    assert posted == [("Input", 2, 0), ("Away", "lock"), ("Back",)]


def test_keys_that_piled_up_are_a_prompts_only_if_it_held_them(reporter, pile):
    taken = []
    for holding in (True, False):
        pile.append(lambda: taken.append(reporter.prompts.takes("a")))
        reporter.prompts.set_holding(holding)
    assert taken == [False, True]


def test_questions_about_the_last_keys_count_those_that_piled_up(reporter, pile):
    pile.append(lambda: reporter.count(clicks=1))
    assert reporter.last_command_at() > 0
    pile.append(lambda: reporter.count(keys=9))
    assert reporter.has_open_line()
