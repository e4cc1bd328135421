import pytest

from monitor.shared.probe import Unavailable
from monitor.shortcuts import Chord, gesture_of, is_typing, parse_hotkey
from monitor.text import bare_title
from monitor.way_back import tab_likeness


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("● a.py - Code", "a.py - Code"),
        ("(3) Inbox", "(99+) Inbox"),
        ("Inbox (1,204) - Mail", "Inbox - Mail"),
        ("a.txt + (~/notes) - VIM", "a.txt (~/notes) - VIM"),
        ("⠋ build", "⠙ build"),
        ("Plan — Edited", "Plan"),
    ],
)
def test_counters_and_marks_make_no_difference(one, other):
    assert bare_title(one) == bare_title(other)


def test_numbers_in_a_name_do():
    assert bare_title("Chapter 1") != bare_title("Chapter 2")


@pytest.mark.parametrize(
    ("tab", "title", "fits"),
    [
        ("Budget - Docs", "Budget - Docs - Chromium", True),
        ("Budget - Docs - Memory usage - 20 MB", "Budget - Docs - Chromium", True),
        ("Budget - Sheets", "Budget - Docs - Chromium", False),
        ("plan.txt", "*/home/me/plan.txt - Mousepad", True),
        ("plan.txt", "plan.txt (~/notes) - gedit", True),
        ("plan.txt", "/home/me/old plan.txt - Mousepad", False),
        ("", "Budget - Chromium", False),
    ],
)
def test_a_tab_fits_only_its_own_title(tab, title, fits):
    assert bool(tab_likeness(tab, title)) == fits


def test_hotkeys_are_read_leniently():
    assert parse_hotkey("Control + Win + R") == Chord(frozenset({"ctrl", "super"}), "r")


@pytest.mark.parametrize("text", ["r", "shift+r", "ctrl+", "ctrl+alt", "hyper+r"])
def test_an_unusable_hotkey_is_refused(text):
    with pytest.raises(Unavailable, match="cannot be a hotkey"):
        parse_hotkey(text)


def test_shortcuts_follow_the_platforms_command_key():
    command_s = Chord(frozenset({"super"}), "s")
    assert gesture_of(command_s, "super") == "save"
    assert gesture_of(command_s, "ctrl") is None
    assert gesture_of(Chord(frozenset({"ctrl", "alt"}), "s"), "ctrl") is None  # AltGr types ś
    assert not is_typing(Chord(frozenset({"alt"}), "tab"), "ctrl")
    assert is_typing(Chord(frozenset({"ctrl"}), "v"), "ctrl")
